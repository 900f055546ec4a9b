"""The recipes of the docs work as written, and each realm raises its events."""

import pyjson5
import pytest

from alchemy.lab import Lab
from arena import Arena, striker
from garden import Garden
from ruled import Ruled, rule
from support import SPIRIT, Play, write_mod
from threehearts import Button
from threehearts_arcana import inflict
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_edengo import give_good
from threehearts_edengo.kinds.regions import here, key_of
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.state import Bed
from threehearts_rules import RulesState
from threehearts_world import hurt
from tutorial import NAMED_BLOCK, read

BLOCKS = dict(NAMED_BLOCK.findall(read("rules.md")))


def recipe(name):
    return pyjson5.decode(BLOCKS[f"data/{name}.json"])


def kill(arena, id=SPIRIT, **where):
    hurt(arena.game, arena.place(id, **where), 9999, arena.game.player)
    return arena.step()


def test_a_word_of_ones_own_aims_and_takes_numbers(tmp_path):
    toughen = {"type": "toughen", "who": "killer", "by": {"event": "entity.worth"}}
    assert Ruled(tmp_path, rule("on_death", toughen), code=BLOCKS["plugin.py"]).kill("ogre").game.player.max_hp == 130


@pytest.mark.long
def test_lifesteal_and_thorns(mods):
    arena = Arena(mods, striker({"type": "circle", "radius": 80}), **recipe("lifesteal"))
    foe, player = arena.place("lab:striker"), arena.game.player
    arena.until(lambda: arena.damage_to(player), 200)
    assert arena.damage_to(foe) == [(arena.damage_to(player)[0] + 1) // 2]
    player.hp = 10
    hurt(arena.game, foe, 40, player)
    assert player.hp == 14


@pytest.mark.long
def test_a_glass_cannon_defies_death_once_and_a_god_grows_with_it(mods):
    arena = Arena(mods, rules=[*recipe("defiance")["rules"], *recipe("god_mode")["rules"]])
    game, player = arena.game, arena.game.player
    player.hp = 15
    assert (hurt(game, player, 10), player.hp) == (0, 15 + player.max_hp // 2)
    assert hurt(game, player, 100) == 160
    assert arena.step().game.state(RulesState).counters == {"lab:deaths": 1}
    assert (arena.world.slowed, arena.world.effects[-1].id) == (48, "arcana:fall")
    player.hp = player.max_hp
    assert hurt(game, player, 50, kind="hazard") == 39


@pytest.mark.long
def test_a_kill_streak(mods):
    arena = Arena(mods, **recipe("streak"))
    for _ in range(3):
        kill(arena)
    assert arena.state.gold == 3 * arena.game.content["monsters"][SPIRIT].gold + 3
    assert {"Streak: 3", "3 in a row"} <= set(arena.texts())
    hurt(arena.game, arena.game.player, 1)
    assert "Streak: 3" not in arena.texts()


@pytest.mark.long
def test_twice_the_monsters_with_corpses_that_explode(mods):
    arena = Arena(mods, **recipe("horde"))
    near, far = arena.place(dx=-30), arena.place(dx=90)
    kill(arena, dx=-20)
    assert [foe.entity.id for foe in foes_of(arena.game)].count(SPIRIT) == 1
    arena.step(31)
    assert (arena.damage_to(near), arena.damage_to(far)) == (
        [arena.game.content["monsters"][SPIRIT].base_stats.hp / 2],
        [],
    )
    assert list(arena.mind(near).statuses) == ["arcana:burn"]


@pytest.mark.long
def test_a_gift_regeneration_a_warning_a_striking_dash_and_a_healing_key(mods):
    moves = recipe("moves")
    arena = Arena(mods, rules=[*recipe("care")["rules"], *moves["rules"]], controls=moves["controls"])
    assert [one for mod in arena.shell.load.mods for one in mod.problems] == []
    assert (arena.state.bag["arcana:healing_draught"], len(arena.state.passives)) == (1, 1)
    arena.state.passives, player, foe = [], arena.game.player, arena.place()
    player.hp = 5
    assert "Only 5 health is left." in arena.step(40).texts()
    assert arena.step(80).game.player.hp == 6
    inflict(arena.game, player, "arcana:slow")
    assert (arena.tap("lab:mend").tap("lab:mend").game.player.hp, arena.hero.statuses) == (6 + player.max_hp // 4, {})
    arena.tap(Button.DASH).step(10)
    assert [event.attack for event in arena.heard("on_damage") if event.target is foe] == ["lab:dash_strike"]


@pytest.mark.long
def test_the_depths(mods):
    def on_spell(*then):
        return {"id": "spell", **rule("on_spell", *then, match={"spell": "alchemy:shot"}, once=True)}

    slugs = {"type": "alchemy:spawn_creature", "creature": "alchemy:tar_slug", "count": 2, "offset": [-200, 0]}
    soak, ward = {"type": "alchemy:coat", "coat": "wet"}, {"type": "alchemy:cast", "spell": "alchemy:barrier"}
    wet = {
        "id": "wet",
        **rule(
            "on_tick",
            once=True,
            when=[{"type": "coated", "coat": "wet"}, {"type": "touching", "material": "alchemy:rock"}],
        ),
    }
    lab = Lab(mods, rules=[*recipe("depths")["rules"], on_spell(slugs, soak, ward), wet])
    assert [(event.band, event.number) for event in lab.heard("on_band")] == [("alchemy:upper", 1)]
    lab.fill("oil", -2, -1, 2, 0).fill("flame", -2, -2, 2, -1).until(lambda: lab.heard("on_damage"), 300)
    assert {event.cancelled for event in lab.heard("on_damage") if event.attack == "alchemy:flame"} == {True}
    lab.fill(None, -24, -14, 24, 0)
    hurt(lab.game, lab.spawn("tar_slug", 8), 10, lab.player)
    assert lab.count("water") == 30
    lab.arrange("shot").tap(Button.ATTACK)
    assert (len(lab.game.entities), lab.flesh.burning, lab.hero.barrier > 0) == (4, 0, True)
    assert lab.step(10).game.state(RulesState).counters == {"short:n": 1}


@pytest.mark.long
def test_the_garden(mods):
    write_mod(mods, "lab", recipe("garden"), manifest='[requires]\nedengo = "*"')
    play = Garden("edengo:act_1", mods).at_leisure().step(5).read_on()
    game, state = play.game, play.state
    bed = state.plots[game.scene].beds[key_of(here(game).beds[0])] = Bed(0)
    state.days = 0.9999
    play.until(lambda: bed.wet, 30)
    assert [(event.hour, event.day) for event in play.heard("on_hour")][-1] == (5, 1)
    bed.growth = 0.999
    play.until(lambda: play.heard("on_deed"), 60)
    assert play.heard("on_deed")[0].deed == "bed"

    seeds, mam = state.bag.get("edengo:seed", 0), state.mam
    give_good(game, "edengo:seed", 2)
    assert state.bag["edengo:seed"] == seeds + 4
    lion = next(id for id in game.content["lions"] if id not in state.lions)
    play.console.run(f"summon {lion}")
    assert (play.state.mam, play.state.lions[lion].points) == (mam + 20, 5)
    play.state.lions[lion].cares = dict.fromkeys(("talk", "play", "gift"), 1)
    deepen(play.game, lion, 10_000)
    assert (play.heard("on_bond")[0].subject, play.heard("on_bond")[0].level) == (lion, 2)
    play.game.jump("edengo:act_2")
    play.step().use_bot("edengo:story")
    play.until(lambda: play.heard("on_task_done"), 3000)
    assert {play.game.content["tasks"][event.task].region for event in play.heard("on_task_done")} == {"edengo:act_2"}


@pytest.mark.long
def test_the_kingdom_raises_its_events_and_an_elites_fall_slows_time(mods):
    arena = Arena(mods)
    assert [kill(arena, id).world.slowed for id in (SPIRIT, "lab:dummy")] == [0, 48]
    arena.game.player.hp //= 2
    arena.give("arcana:healing_draught").tap(Button.ITEM_1).step(120)
    assert [(event.what, event.count) for event in arena.heard("on_item")][-2:] == [("gained", 1), ("used", 1)]
    arena.console.run("room elite")
    arena.until(lambda: (arena.console.run("kill"), len(arena.heard("on_fight")) == 2)[1], 2000)
    assert [(event.stage, event.type) for event in arena.heard("on_fight")] == [("begun", "elite"), ("won", "elite")]


def test_the_garden_and_the_hub_are_peaceful(mods):
    smite = {"id": "smite", **rule("on_tick", {"type": "hurt", "who": "everyone", "share": 1})}
    write_mod(mods, "lab", {"rules": [smite]}, manifest='[requires]\nedengo = "*"')
    play = Play(None, mods, without=("arcana", "alchemy", "music", "devtools"))
    for scene in ("hub:room", *play.game.content["regions"]):
        play.game.jump(scene)
        play.events.clear()
        play.step(2).game.panels.clear()
        play.step()
        assert play.game.scene == scene and play.heard("on_rule")
        assert all(entity.hp == entity.max_hp for entity in play.game.entities.values()), scene
        assert play.heard("on_damage") == []
