"""The words that popular sorts of mod need: tests, aiming, measures, teleports, and each realm's own."""

import pyjson5
import pytest

from alchemy.lab import Lab
from arena import Arena
from garden import VILLAGE, Garden
from ruled import Ruled, rule
from support import build, status, write_mod
from threehearts import Button
from threehearts_alchemy import METRE
from threehearts_alchemy.rules.wand import slots_of
from threehearts_alchemy.state import Thing
from threehearts_arcana.rules.offers import draw_offer
from threehearts_edengo.rules.daylight import hour, skip_to
from threehearts_rules import RulesState
from threehearts_world import hurt, tile_middle
from tutorial import NAMED_BLOCK, read

BLOCKS = dict(NAMED_BLOCK.findall(read("rules.md")))
NEEDS_GARDEN, ONLY_GARDEN = '[requires]\nedengo = "*"', ("arcana", "alchemy", "music", "devtools")


def recipe(name):
    return pyjson5.decode(BLOCKS[f"data/{name}.json"])


def test_match_and_where_give_the_same_answers(tmp_path):
    tests = [
        ("id", {"starts_with": "night:o"}, ["ogre"]),
        ("id", {"not": {"starts_with": "night:o"}}, ["rat"]),
        ("size", {"not": ["large", "small"]}, []),
        ("size", {"not": None}, ["rat", "ogre"]),
        ("worth", {"not": {"above": 5}}, ["rat"]),
        ("worth", [2, {"at_least": 30}], ["rat", "ogre"]),
        ("worth", {"above": 1, "not": 30}, ["rat"]),
    ]
    rules = [rule("on_death", match={f"entity.{path}": test}) for path, test, _ in tests]
    play = Ruled(tmp_path, *rules)
    for name in ("rat", "ogre"):
        play.events.clear()
        assert play.kill(name).fired == [f"r{at}" for at, (_, _, passing) in enumerate(tests) if name in passing]
    patches = [
        {"kind": "beasts", "id": "*", "where": {path: test}, "set": {"name": str(at)}, "optional": True}
        for at, (path, test, _) in enumerate(tests)
    ]
    content = Ruled(tmp_path / "patched", data={"patches": patches}).game.content
    for name in ("rat", "ogre"):
        written = [one["new"] for one in content.why("beasts", f"night:{name}", "name")[1:]]
        assert written == [str(at) for at, (_, _, passing) in enumerate(tests) if name in passing]


@pytest.mark.long
def test_a_chosen_memory_arcs_to_the_two_nearest_and_bars_follow_the_monsters(mods):
    more = {"kind": "arcana_tuning", "id": "arcana:standard", "set": {"memories_offered": 5}}
    arena = Arena(mods, patches=[more], **recipe("storm"))
    assert (arena.state.passives, len(draw_offer(arena.game))) == (["lab:storm"], 5)
    far, struck, near, nearer = (arena.place(dx=dx) for dx in (80, 20, 60, 40))
    hurt(arena.game, struck, 5, arena.game.player)
    assert [arena.damage_to(one) for one in (far, struck, near, nearer)] == [[], [5], [8], [8]]
    arena.game.panels.clear()
    assert {f"{one.hp} hp" for one in (far, struck, near)} <= set(arena.texts())


@pytest.mark.long
def test_no_rule_leaves_a_shut_fight_or_keeps_the_player_from_pausing(mods):
    rules = [
        {"id": "back", **rule("on_heal", {"type": "teleport", "offset": [0, 400]})},
        {"id": "shop", **rule("on_tick", "open_shop", "open_forge", when=[{"type": "flag", "name": "trap"}])},
        {"id": "mend", **rule("on_damage", "heal", {"type": "set_flag", "name": "trap"}, match={"target": "player"})},
    ]
    arena = Arena(mods, rules=rules)
    player, start = arena.game.player, arena.game.player.position
    for arena.world.doors_shut in (True, False):
        player.hp = 50
        hurt(arena.game, player, 1)
        assert (player.position == start) == arena.world.doors_shut
    arena.game.panels.clear()
    assert arena.step(2).game.panels == ["arcana:shop"]
    assert arena.tap(Button.PAUSE).game.panels == ["ui:pause"]


@pytest.mark.long
def test_spells_seek_and_teleport_from_a_longer_wand_and_each_creature_spawns_once(mods):
    longer = {"kind": "alchemy_tuning", "id": "alchemy:rules", "append": {"wand.slots": [None, "seeker"]}}
    lab = Lab(mods, longer, **recipe("champions"))
    lab.state.wand = ["short:blink", *[None] * 5]  # As a save from before the patch has it.
    assert [spell and spell.id for spell in slots_of(lab.game)][5:] == [None, None, "short:seeker"]
    lab.step(1, Button.ATTACK, pointer=lab.at(10, 0)).until(lambda: lab.heard("on_impact"), 60)
    assert lab.step(30).player.x > lab.x + 5 * METRE and lab.flesh.grounded

    slug = lab.stand(0).spawn("tar_slug", 12)
    lab.step(60).step(1, Button.SKILL_2, pointer=lab.at(10, -6)).step(40)
    assert lab.heard("on_impact")[-1].target is slug
    lab.game.despawn(slug)

    lab.run.lairs = [Thing(slug.id, lab.x + metres * METRE, lab.floor) for metres in (18, 20, 22)]
    met = [event.entity for event in lab.step(21).heard("on_creature_spawn")]
    assert [one.max_hp for one in met] == [slug.max_hp, slug.max_hp, 2 * slug.max_hp]
    lab.stand(0, -80)
    assert [one.uid in lab.game.entities for one in met] == [False, False, True]
    assert (len(lab.stand(0).step(21).game.entities), len(lab.heard("on_creature_spawn"))) == (4, 3)
    assert "25" in lab.tap(Button.INVENTORY).texts()


@pytest.mark.long
def test_a_garden_tends_itself_and_tells_the_time(mods):
    data = recipe("automatic")
    flowers = {"type": "compare", "value": {"measure": {"type": "good_count", "good": "edengo:flower"}}, "above": 0}
    data["rules"] += [
        {"id": "home", **rule("on_tick", {"type": "teleport", "at": [29, 20]}, when=[flowers], once=True)},
        {"id": "friend", **rule("on_tick", when=[{"type": "bond", "who": "edengo:on", "at_least": 2}], once=True)},
    ]
    write_mod(mods, "lab", data, manifest=NEEDS_GARDEN)
    play = Garden(VILLAGE, mods, without=ONLY_GARDEN).at_leisure().with_company("on")
    play.game.panels.clear()
    play.until(lambda: "lab:home" in [event.rule for event in play.heard("on_rule")], 1500)
    assert play.game.player.position == tile_middle(29, 20) and play.state.bag["edengo:twig"] >= 3
    play.state.companions["edengo:on"].level = 1
    assert not play.step().game.state(RulesState).counters
    play.state.companions["edengo:on"].level = 2
    assert play.step().game.state(RulesState).counters == {"lab:n": 1}
    skip_to(play.game, 23)
    assert round(hour(play.game), 3) == 5 and "Day 2, 5:00" in play.texts()


def test_a_bond_with_nobody_is_an_error(mods):
    deepen = [{"type": "deepen_bond", "subject": id, "points": 1} for id in ("edengo:galbi", "edengo:dassom")]
    write_mod(mods, "lab", {"rules": [{"id": "gift", **rule("on_hour", *deepen)}]}, manifest=NEEDS_GARDEN)
    (error,) = status(build(mods, without=ONLY_GARDEN), "lab").errors
    assert 'Did you mean "edengo:dasom"?' in error.message
