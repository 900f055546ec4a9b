"""Shields, healers, summoners, ambushers, affixes and groups."""

import math

import pytest

from arena import DUMMY, Arena, striker
from support import build, write_mod
from threehearts import Point
from threehearts_arcana import spawn_monster
from threehearts_arcana.kinds.monsters import monster_of
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.waves import spawn_normals
from threehearts_arcana.state import run_of
from threehearts_world import Body
from yard import Yard

WARDEN, CANDLE, DRUM, GARGOYLE = (
    f"arcana:{name}" for name in ("postern_warden", "vigil_candle", "muster_drum", "fallen_gargoyle")
)


def test_a_shield_stops_hits_from_the_front_only():
    yard = Yard()
    warden = yard.still(WARDEN)
    assert yard.strike_from(warden, -20).damage_to(warden) == []
    assert len(yard.strike_from(warden, 20).damage_to(warden)) == 1


def test_heavy_hits_break_a_shield_for_a_while():
    yard = Yard()
    warden = yard.still(WARDEN)
    for _ in range(5):
        yard.strike_from(warden, -20, heavy=True)
    assert yard.damage_to(warden) == []
    assert len(yard.strike_from(warden, -20).damage_to(warden)) == 1
    assert len(yard.step(180).strike_from(warden, -20).damage_to(warden)) == 1


def test_a_shield_bearer_turns_slowly_and_cannot_turn_by_attacking():
    yard = Yard()
    warden = yard.place(WARDEN)
    yard.game.component(warden, Body).facing = 0
    assert yard.step(60).heard("on_telegraph") == []
    assert abs(yard.game.component(warden, Body).facing) == pytest.approx(math.radians(80))
    assert yard.step(70).heard("on_telegraph")


@pytest.mark.parametrize(("struck", "hp"), [(False, 10 + 38), (True, 10)])
def test_a_healer_mends_its_side_unless_it_is_struck(struck, hp):
    yard = Yard()
    sentry, candle = yard.still("arcana:hollow_sentry", -90), yard.place(CANDLE, 60)
    sentry.hp = 10
    yard.until(lambda: yard.mind(candle).mode == "mending", 10)
    if struck:
        yard.strike_from(candle, -15)
    yard.step(80)
    assert sentry.hp == hp


def test_healers_never_mend_one_another():
    yard = Yard()
    yard.place(CANDLE, 60).hp = yard.place(CANDLE, -60).hp = 5
    assert yard.step(200).heard("on_heal") == []


def test_the_summoned_fall_with_their_summoner():
    yard = Yard()
    drum, other = yard.place(DRUM, 90), yard.still("arcana:absentee", -90)
    yard.until(lambda: len(foes_of(yard.game)) == 4, 120)
    drum.hp = 0
    assert [foe.entity for foe in foes_of(yard.step(2).game)] == [other]


def test_an_ambusher_is_out_of_reach_and_announces_its_spring():
    yard = Yard()
    gargoyle = yard.place(GARGOYLE, 90)
    assert yard.step(7).strike_from(gargoyle, 15).damage_to(gargoyle) == []
    yard.until(lambda: yard.heard("on_telegraph"), 120)
    warned = yard.game.tick
    yard.until(lambda: yard.damage_to(yard.game.player), 60)
    assert (yard.heard("on_damage")[-1].attack, yard.game.tick - warned >= 38) == ("stone_spring", True)


def test_an_ambusher_comes_up_dazed_behind_a_player_who_keeps_moving():
    yard = Yard()
    yard.game.player.x -= 120
    gargoyle = yard.place(GARGOYLE, -60)
    yard.step(7).until(lambda: yard.mind(gargoyle).mode != "hiding", 200, x=1)
    assert (yard.mind(gargoyle).mode, yard.heard("on_telegraph")) == ("staggered", [])


def test_a_shield_bearer_screens_a_healer():
    yard = Yard()
    yard.still(CANDLE, 170)
    warden = yard.place(WARDEN, 130, 70)
    yard.step(110)
    assert math.dist(warden.position, (yard.game.player.x + 134, yard.game.player.y)) < 12


@pytest.mark.long
def test_the_story_bot_reaches_the_healer_first_and_a_masher_does_not():
    for mashes in (False, True):
        yard = Yard()
        sentry, candle = yard.still("arcana:hollow_sentry", 40), yard.still(CANDLE, -110)
        yard.fight(90, mashes=mashes)
        assert yard.heard("on_damage")[0].target is (sentry if mashes else candle)


@pytest.mark.long
def test_the_story_bot_gets_behind_a_shield_and_a_masher_does_not():
    for mashes in (False, True):
        yard = Yard()
        warden = yard.still(WARDEN, 50)
        yard.fight(70, mashes=mashes)
        assert bool(yard.damage_to(warden)) != mashes


def test_every_chapter_has_each_role_and_groups_that_fit_its_waves():
    content = build().content
    for chapter in (one for one in content["chapters"].values() if not one.when):
        own = {id: one for id, one in content["monsters"].items() if chapter.is_home_of(one) and one.spawn_weight}
        assert {one.role for one in own.values()} >= {"shield", "healer", "summoner", "ambusher"}, chapter.id
        sizes = [len(one.members) for one in content["groups"].values() if one.members[0].monster in own]
        assert len(sizes) >= 4
        assert max(sizes) <= max(room.normals[1] for room in chapter.rooms)


def test_liliana_has_advice_after_a_fall_to_any_monster_of_a_wave():
    content = build().content
    advised = {
        getattr(one, "monster", None) for topic in content["residents"]["arcana:liliana"].topics for one in topic.when
    }
    met = {id for id, one in content["monsters"].items() if one.chapter and one.spawn_weight and one.type == "normal"}
    assert met - advised == set()


def test_a_wave_keeps_its_size_and_a_group_arrives_with_its_shield_in_front():
    yard, screened = Yard(), 0
    game, (x, y) = yard.game, yard.game.player.position
    places = [Point(x + dx, y + dy) for dx in range(-240, 241, 16) for dy in range(-80, 81, 16) if abs(dx) > 96]
    for wave in range(40):
        spawn_normals(game, run_of(game), count := 1 + wave % 4, places)
        foes = foes_of(game)
        assert len(foes) == count
        if [foe.monster.id for foe in foes[:2]] in ([WARDEN, CANDLE], [WARDEN, DRUM]):
            front, back = (math.dist(foe.entity.position, (x, y)) for foe in foes[:2])
            screened += back > front + 30
        for foe in foes:
            game.despawn(foe.entity)
    assert screened >= 4


@pytest.mark.long
def test_a_monster_of_no_weight_does_not_come_in_a_group(mods):
    arena = Arena(mods, patches=[{"kind": "monsters", "id": CANDLE, "set": {"spawn_weight": 0}}])
    for _ in range(20):
        spawn_normals(arena.game, arena.state.run, 4, [arena.game.player.position])
    assert CANDLE not in {foe.monster.id for foe in foes_of(arena.game)}


@pytest.mark.long
def test_each_affix_changes_its_bearer_and_is_named_over_it():
    yard = Yard()
    plain, affixes = yard.game.content["monsters"]["arcana:bell_bearer"], yard.game.content["affixes"].values()
    for affix in affixes:
        elite = spawn_monster(yard.game, plain.id, (yard.game.player.x + 60, yard.game.player.y), affix.id)
        yard.mind(elite).timer = 1
        borne = monster_of(yard.step(2).game, elite)
        assert borne.model_dump(exclude={"gold"}) != plain.model_dump(exclude={"gold"})
        assert str(affix.name) in yard.texts()
        yard.game.despawn(elite)
    assert len({affix.color for affix in affixes}) == len({affix.icon for affix in affixes}) == len(affixes) >= 8


@pytest.mark.long
def test_a_mods_affix_echoes_and_its_attack_is_announced_and_lands(mods):
    zap = {"id": "zap", "damage": 0, "multiplier": 2, "telegraph_duration": 0.4, "range": 99, "cooldown": 99}
    zap |= {"knockback": 0, "pattern": {"type": "circle", "at": "player"}}
    affix = {"id": "loud", "name": "Loud", "description": "", "icon": "arcana:affix_rimed", "color": "#ffffff"}
    brute = {**striker("cone"), "base_stats": {**DUMMY["base_stats"], "attack": 21}}
    arena = Arena(mods, brute, affixes=[{**affix, "hp": 2, "echo": 1, "attacks": [zap]}])
    elite = spawn_monster(arena.game, "lab:striker", (arena.game.player.x + 24, arena.game.player.y), "lab:loud")
    arena.until(lambda: len(arena.heard("on_telegraph")) == 2 and not arena.state.run.blows, 500)
    hits = sorted((event.attack, event.amount) for event in arena.heard("on_damage"))
    assert (elite.max_hp, hits) == (2000, [("blow", 40), ("blow", 40), ("zap", 40)])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"monsters": [{**DUMMY, "ambush": {"attack": "pounce"}}]}, 'it has no attack "pounce"'),
    ],
)
@pytest.mark.long
def test_a_wrong_trick_is_refused_at_load(mods, data, message):
    write_mod(mods, "lab", data)
    assert message in next(mod.reason for mod in build(mods).mods if mod.id == "lab")
