"""What a sharp player tries, and what the HUD must keep apart."""

import pytest

from boss_fights import BossFight
from road import road
from support import NOT_THE_KINGDOM
from threehearts import Button, Layer, ticks
from threehearts_arcana import ArcanaState, spawn_monster
from threehearts_arcana.build_state import Spilt
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules import bag
from threehearts_arcana.rules.memories import forget_all, gain_memory
from threehearts_arcana.rules.offers import offer_memories
from threehearts_arcana.rules.seeds import reseed
from threehearts_ui import assists
from threehearts_world import Body

OIL = "arcana:lamp_oil"


def drawn(play, **marks):
    screen = play.game.draw().layers[Layer.SCREEN]
    return [one for one in screen if all(getattr(one, name, None) == value for name, value in marks.items())]


def test_a_bag_of_fire_cannot_be_emptied_in_one_moment():
    play = road().afresh().give(OIL, 50).give("arcana:nightwatch_tea")
    for id in [OIL] * 25 + ["arcana:nightwatch_tea"] + [OIL] * 25:  # As from the inventory, while time stands still.
        bag.use_item(play.game, id)
    assert play.state.bag[OIL] == 49
    rest = round(ticks(tuning(play.game).item_rest))
    play.reopened().step(rest - 30).tap(Button.ITEM_1)
    assert play.state.bag[OIL] == 49
    assert play.step(30).tap(Button.ITEM_1).state.bag[OIL] == 48


def test_an_item_is_thrown_the_way_that_the_player_faces():
    play = road().afresh().give(OIL).step(3, x=-1).tap(Button.ITEM_1)
    assert abs(play.game.component(play.game.player, Body).facing) > 3
    assert play.run.cuts[0].zone.x < play.game.player.x - 8


def test_a_memory_that_is_held_changes_few_cards_of_a_seeds_offers():
    play, kept = road().afresh(), 0
    for moment in range(40):
        offers = []
        for held in ("arcana:last_ember", "arcana:singed_sleeve"):
            forget_all(play.game)
            gain_memory(play.game, held)
            gain_memory(play.game, "arcana:new_boots" if offers else "arcana:snowman")
            reseed(play.game, play.run, moment)
            offer_memories(play.game)
            offers.append(set(play.run.offer))
        kept += len(offers[0] & offers[1])
    assert kept >= 0.7 * 3 * 40


def test_a_group_is_explained_one_member_at_a_time():
    play, told = road().afresh(), {}
    play.shell.notices.clear()
    for id in ("postern_warden", "vigil_candle", "muster_drum"):
        spawn_monster(play.game, f"arcana:{id}", play.game.player.position)
    for _ in range(600):
        play.run.hero.guarded_for = 9
        for notice in play.step().shell.notices:
            told.setdefault(notice.text, play.game.tick)
    first, second, third = told.values()
    assert min(second - first, third - second) >= ticks(3)


def test_a_puddle_does_not_follow_the_player_through_an_arch():
    play = road().afresh().win_fight()
    play.run.build.spills.append(Spilt("arcana:oil", [(9, 9), (9, 10), (10, 9)], 600))
    assert not play.through().run.build.spills


def test_a_boss_fight_has_only_the_hint_of_its_rule():
    play = BossFight("arcana:chapter_2", without=NOT_THE_KINGDOM).step(2)
    assert Button.ATTACK.name not in play.game.state(ArcanaState).learnt
    assert "Attack" not in play.texts()


def test_a_key_hint_thins_over_a_fighter():
    play = road().afresh().begin_fight().step(60)
    (hint,) = drawn(play, text="Attack")
    left, top = play.game.draw().camera
    spawn_monster(play.game, "arcana:postern_warden", (left + hint.x, top + hint.y + 8))
    assert (hint.color[3], drawn(play, text="Attack")[0].color[3] < 0.5) == (1, True)


@pytest.mark.parametrize("size", [115, 130])
def test_the_marks_of_vows_keep_off_the_memories_in_large_text(size, monkeypatch):
    play = road().afresh()
    gain_memory(play.game, "arcana:snowman")
    play.run.route.vows = [next(iter(play.game.content["vows"]))]
    monkeypatch.setattr(type(assists(play.game)), "text_scale", size / 100)
    (knot,) = drawn(play, id="arcana:vow_knot")
    (memory,) = drawn(play, id=play.game.content["skills"]["arcana:snowman"].icon)
    assert knot.y - memory.y > 13


def test_a_merchants_weapon_shows_its_class_and_numbers_in_a_size_that_can_be_read():
    play = road().visit("arcana:merchant", "arcana:chapter_3", seed=3)
    play.run.route.visit.turn.wares = ["arcana:tapping_rod"]
    screen = play.walk_up().step(15).game.draw().layers[Layer.SCREEN]
    (row,) = (one for one in screen if "Vigil Spear" in getattr(one, "text", ""))
    assert ("▲ Attack" in row.text, row.size >= 7) == (True, True)


@pytest.mark.parametrize(("item", "left"), [("arcana:unsent_letter", 0), ("arcana:healing_draught", 1)])
def test_full_health_refuses_only_an_item_that_does_nothing_but_heal(item, left):
    play = road().afresh().give(item).tap(Button.ITEM_1).step(60)
    assert play.state.bag.get(item, 0) == left
