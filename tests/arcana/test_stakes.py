"""Healing is limited, and an ultimate has to be earned."""

import pytest

from ring import Ring
from support import Play
from threehearts import Button
from threehearts_arcana import Skill, give_item
from threehearts_arcana.rules.bag import equip
from threehearts_arcana.rules.healing import draughts_left
from threehearts_ui import open_menu

DRAUGHT = "arcana:healing_draught"


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    return Ring(tmp_path_factory.mktemp("mods"))


@pytest.fixture
def ring(loaded):
    give_item(loaded.anew().game, DRAUGHT, 9)
    loaded.game.player.hp = 30
    return loaded


def test_a_drink_takes_a_moment_in_which_the_player_is_slow_and_cannot_attack(ring):
    foe, start = ring.post(dy=20, dx=0), ring.game.player.x
    ring.step(1, Button.ITEM_1).step(10, x=1).step(34, Button.ATTACK)
    assert (ring.game.player.hp, ring.damage_to(foe), ring.game.player.x - start < 10) == (30, [], True)
    assert (ring.step(4).game.player.hp, ring.state.bag[DRAUGHT]) == (70, 8)


def test_a_chapter_allows_three_drinks_however_many_are_held(ring):
    healed = []
    for _ in range(4):
        ring.game.player.hp = 10
        healed.append(ring.tap(Button.ITEM_1).step(60).game.player.hp - 10)
    assert (healed, ring.state.bag[DRAUGHT]) == ([40, 40, 40, 0], 6)
    assert draughts_left(ring.anew().game) == 3


@pytest.mark.parametrize("cause", ["a dash", "a blow", "full health"])
def test_a_drink_that_is_broken_off_or_needless_costs_nothing(ring, cause):
    ring.game.player.hp = 100 if cause == "full health" else 30
    if cause == "a blow":
        ring.place("lab:striker", -40)
        ring.until_blow_in(20)
    ring.tap(Button.ITEM_1).step(10).step(1, Button.DASH * (cause == "a dash")).step(70)
    assert (ring.heard("on_heal"), ring.state.bag[DRAUGHT], draughts_left(ring.game)) == ([], 9, 3)


def test_the_inventory_is_no_way_round_the_moment(ring):
    ring.state.tab = 1
    open_menu(ring.game, "arcana:inventory")
    assert (ring.step().tap().game.panels, ring.game.player.hp, ring.step(50).game.player.hp) == ([], 30, 70)


def test_memories_equipment_and_ultimates_share_one_store_of_healing(ring):
    ring.anew("long_way_home").state.hearts = [2]
    give_item(ring.game, "arcana:wedding_coat")
    for _ in range(4):
        ring.game.player.hp, ring.state.gauge = 1, 100
        ring.clear_room().tap(Button.ULTIMATE).step(30)
    assert sum(event.amount for event in ring.heard("on_heal")) == round(ring.game.player.max_hp / 2)


def test_no_order_of_changing_armour_heals(ring):
    armours = [id for id, item in ring.game.content["items"].items() if item.category == "armors"]
    for start in range(5, 100, 7):
        ring.anew().game.player.hp = start
        for id in (*armours, armours[-1]):
            equip(ring.game, id)
        assert ring.game.player.hp <= start


@pytest.mark.long
@pytest.mark.parametrize("number", [2, 4, 6])
def test_the_hoarder_loses_with_a_bag_full_of_the_best_drink(number):
    play = Play(f"arcana:chapter_{number}").give("arcana:wedding_wine", 99)
    play.use_bot("arcana:hoarder")
    assert play.until(lambda: play.game.outcome).game.outcome == "defeated"
    assert 0 < sum(event.what == "used" for event in play.heard("on_item")) <= 3


def test_only_swings_and_skills_fill_the_gauge(ring):
    ring.anew("afterimage", rank=3).post(burn=20)
    ring.state.hearts, ring.state.gauge = [1], 80
    ring.tap(Button.ULTIMATE).step(40).dash(-1, then=150)
    assert (all(ring.dealt(id) for id in ("afterimage", "burn", "heart_of_memory")), ring.state.gauge) == (True, 0)


def test_no_ultimate_has_a_cooldown(ring):
    assert {one.cooldown for one in ring.game.content.of(Skill).values() if one.type == "ultimate"} == {0}


@pytest.mark.long
@pytest.mark.parametrize(
    ("weapon", "slaughter"), [("gate_guards_sword", False), ("last_light", False), ("last_light", True)]
)
def test_an_ultimate_takes_25_to_60_seconds_however_hard_the_player_hits(ring, weapon, slaughter):
    give_item(ring.anew(*["racing_heart"] * slaughter, rank=3).game, f"arcana:{weapon}")
    ring.post(20)
    began = ring.world.time
    while ring.state.gauge < 80:
        if slaughter:
            ring.place("lab:weak", 16)
            ring.hero.sure_critical = True
        ring.step(20, Button.ATTACK)
    assert 25 <= (ring.world.time - began) / 60 <= 60
