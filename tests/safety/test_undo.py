"""A mod's fault leaves nothing behind, and a save is whole."""

import json

import pytest

from support import CHAPTER, LEAN, NOT_THE_KINGDOM, TALLY, Play, in_new_process, write_mod
from threehearts import Button, Input, Refusal
from threehearts.runtime.saves import Profile
from threehearts_arcana import ArcanaState

HEAD = """
from pydantic import BaseModel
from threehearts import Command, hookimpl
from threehearts_arcana import ArcanaState
from threehearts_world import WorldState, hurt
"""
FIGHT = ("sim", "--bot", "arcana:story", "--scene", CHAPTER, *LEAN)


def hooked(body, hook="on_tick", when="game.tick >= 700"):
    lines = "".join(f"        {line}\n" for line in body.splitlines())
    return f"{HEAD}@hookimpl\ndef {hook}(game):\n    if {when}:\n        state = game.state(ArcanaState)\n{lines}"


def named(result):
    return [(fault["mod"], fault["hook"]) for fault in result.summary["faults"]]


@pytest.fixture(scope="module")
def clean():
    play = Play(CHAPTER, without=NOT_THE_KINGDOM)
    play.use_bot("arcana:story")
    return play.step(900).game.digest()


@pytest.mark.parametrize(
    ("statement", "field", "value"),
    [
        ("state.gold = 15; state.gold *= 1.1", "gold", 17),
        ("state.gold = 2.5", "gold", 3),
        ("state.gold = 4.0", "gold", 4),
        ("state.bag['arcana:ember_ash'] = 0.5", "bag", {"arcana:ember_ash": 1}),
        ("state.hearts = [1.4]", "hearts", [1]),
    ],
)
def test_a_fraction_in_a_whole_number_rounds_half_up_at_once(cli, mods, statement, field, value):
    write_mod(mods, "tithe", code=hooked(statement, when="game.tick == 3"))
    live = getattr(Play(None, mods, without=NOT_THE_KINGDOM).step(4).game.state(ArcanaState), field)
    result = cli("sim", "--bot", "idle", "--ticks", 9, "--mods", mods, "--profile", "p", *LEAN)
    assert (result.status, cli("profile", "show", "p", "--json").json["arcana"][field]) == (0, value)
    assert repr(live) == repr(value)


@pytest.mark.parametrize(
    ("hook", "body", "words"),
    [
        ("on_tick", "state.gold += 1000\ngame.player.hp = 1\n1 / 0", "ZeroDivisionError"),
        ("on_tick", "state.cleared = []\nstate.gold = 'lots'", "ArcanaState.gold must be a whole number, not 'lots'"),
        ("on_tick", "game.player.x = float('nan')", "x must be a finite number"),
        ("on_tick", "game.state(WorldState).camera_x = float('inf')", "WorldState.camera_x must be a finite"),
        ("on_tick", "state.run.hero.mode = 'asleep'", "ArcanaState.run.hero.mode must be"),
        ("on_tick", "state.learnt += ['a'] * 300 + [5]", "ArcanaState.learnt."),
        ("on_tick", "game.scene = 'no:where'", "no scene"),
        ("on_tick", "game.tick = 'late'", "tick"),
        ("on_tick", "game.entities.clear()", "player"),
    ],
)
def test_what_a_faulty_hook_did_is_undone_and_the_rest_is_kept(cli, mods, clean, hook, body, words):
    write_mod(mods, "bad", code=hooked(body, hook, "game.tick >= 300"))
    result = cli(*FIGHT, "--ticks", 900, "--mods", mods, "--profile", "p")
    assert (result.status, named(result), Profile("p").read(pytest.fail).digest()) == (1, [("bad", hook)], clean)
    assert words in result.summary["faults"][0]["message"]


def test_a_value_that_another_trips_over_is_the_fault_of_who_wrote_it(cli, mods, clean):
    """It writes through an object that it kept, so nothing notices until another uses the value."""
    code = hooked("kept[:] = [state]", "on_enter", "True") + "kept = []\n"
    code += "@hookimpl\ndef on_tick(game):\n    if game.tick == 400:\n        kept[0].run.hero.mana = 'none'"
    write_mod(mods, "bad", code=code)
    write_mod(mods, "reader", code=hooked("state.gold", when="True"))
    result = cli(*FIGHT, "--ticks", 900, "--mods", mods)
    assert (named(result), result.summary["digest"]) == ([("bad", "on_tick")], clean)


def test_the_hook_counts_until_its_fault_and_is_then_off_until_a_reload(mods):
    write_mod(mods, "tally", code=TALLY + "    assert game.tick != 10")
    play = Play(None, mods, without=NOT_THE_KINGDOM, strict=False).step(30)

    def ticks():
        return play.game.state(play.plugin("tally").Tally).ticks

    assert ticks() == 10
    play.reload(edited=False)
    play.step(5)
    assert ticks() == 15


def test_the_result_does_not_depend_on_when_snapshots_were_taken(mods):
    code = TALLY.replace("ticks: int = 0", "ticks: int = 0\n    many: list[int] = []")
    write_mod(mods, "tally", code=code + "    game.state(Tally).many += [1] * 300 + ['x'] * (game.tick == 20)")
    digests = set()
    for every in (1, 7, 1000):
        play = Play(None, mods, without=NOT_THE_KINGDOM, strict=False)
        for tick in range(1, 50):
            play.advance(Input(move_x=100))
            tick % every or play.live.snapshot()
        digests.add(play.live.snapshot().digest())
        assert (list(play.faults), play.live.snapshot().plugins["tally"].fields["ticks"]) == (
            [("tally", "on_tick")],
            20,
        )
    assert len(digests) == 1


def test_a_mod_that_remembers_in_a_global_is_undone_too(cli, mods, clean):
    code = hooked("calls.append(1)\nif len(calls) == 500:\n    state.gold = 77\n    1 / 0", when="True") + "calls = []"
    write_mod(mods, "bad", code=code)
    result = cli(*FIGHT, "--ticks", 900, "--mods", mods)
    assert (named(result), result.summary["digest"]) == ([("bad", "on_tick")], clean)


def test_an_innocent_mod_that_holds_its_state_loses_nothing(cli, mods):
    holder = TALLY.replace("game.state(Tally).ticks", "held[0].ticks")
    write_mod(
        mods, "holder", code=holder + "held = []\n@hookimpl\ndef on_load(game):\n    held[:] = [game.state(Tally)]"
    )
    write_mod(mods, "bad", code=hooked("1 / 0", when="game.tick == 10"))
    cli("sim", "--bot", "idle", "--ticks", 30, "--mods", mods, "--profile", "p", *LEAN)
    assert cli("profile", "show", "p", "--json").json["holder"] == {"ticks": 30}


def test_a_fault_in_on_load_is_undone(cli, mods):
    saved = cli(*FIGHT, "--ticks", 200, "--profile", "p").summary["digest"]
    write_mod(mods, "bad", code=hooked("state.gold = 5000\ngame.go()\n1 / 0", "on_load", "True"))
    result = cli("sim", "--bot", "idle", "--ticks", 0, "--profile", "p", "--mods", mods, *LEAN)
    assert (named(result), Profile("p").read(pytest.fail).digest()) == ([("bad", "on_load")], saved)


def test_a_fault_while_drawing_is_undone_and_changes_no_rule(mods, clean):
    write_mod(mods, "bad", code=hooked("state.gold = 'x'", "on_draw", "game.tick >= 300"))
    play = Play(CHAPTER, mods, without=NOT_THE_KINGDOM, strict=False)
    play.use_bot("arcana:story")
    for tick in range(900):
        play.advance(Input())
        tick % 50 or play.game.draw()
    assert (list(play.faults), play.live.snapshot().digest()) == ([("bad", "on_draw")], clean)
    assert any(text.isdigit() for text in play.texts())  # The HUD, which tripped over the value, is back.


def test_a_command_that_fails_halfway_is_undone(mods):
    code = f"{HEAD}def rob(game):\n    game.state(ArcanaState).gold = 9\n    1 / 0\n"
    write_mod(mods, "bad", code=code + "@hookimpl\ndef add_commands():\n    return [Command('rob', rob)]")
    play = Play(None, mods, strict=False).step(3)
    with pytest.raises(Refusal, match=r'Mod "bad" failed in rob\.run: ZeroDivisionError'):
        play.console.run("rob")
    assert play.game.state(ArcanaState).gold == 0


def test_a_word_that_fails_is_its_mods_fault_and_the_other_actions_run_once(mods):
    code = """
    from threehearts import hookimpl
    from threehearts_arcana import ArcanaState
    from threehearts_story import Action, talk

    class Pay(Action):
        def run(self, game):
            game.state(ArcanaState).gold += 100
            1 / 0

    @hookimpl
    def add_verbs():
        return [Pay]

    @hookimpl
    def on_tick(game):
        if game.tick == 2:
            talk(game, "bad:hello")
    """
    actions = [{"type": "arcana:give_item", "item": "arcana:ember_ash"}, "pay"]
    write_mod(mods, "bad", {"dialogues": [{"id": "hello", "lines": [{"text": "Hello", "actions": actions}]}]}, code)
    play = Play(None, mods, without=NOT_THE_KINGDOM, strict=False).step(5)
    state = play.game.state(ArcanaState)
    assert (list(play.faults), state.gold, state.bag) == ([("bad", "Pay.run")], 0, {"arcana:ember_ash": 1})


def test_a_setting_that_is_changed_in_the_faulty_tick_changes_once(mods):
    write_mod(mods, "bad", code=hooked("1 / 0", when="game.input.move_x"))
    play = Play(None, mods, without=NOT_THE_KINGDOM, strict=False)
    play.tap(Button.PAUSE).choose("Options").choose("Sound").step(1, x=-1)
    assert (list(play.faults), play.shell.settings.plugins) == ([("bad", "on_tick")], {"display": {"volume": 70}})


def test_the_event_file_holds_nothing_that_was_undone(cli, mods, tmp_path):
    write_mod(mods, "bad", code=hooked("hurt(game, game.player, 7)\nstate.learnt += ['a'] * 300 + [5]"))
    cli(*FIGHT, "--ticks", 1200, "--events", tmp_path / "clean")
    cli(*FIGHT, "--ticks", 1200, "--events", tmp_path / "modded", "--mods", mods)
    assert (tmp_path / "modded").read_text() == (tmp_path / "clean").read_text() != ""


@pytest.mark.long
def test_a_recording_replays_the_fault_to_the_same_state_and_bisect_finds_it(cli, mods, tmp_path):
    write_mod(mods, "bad", code=hooked("state.gold += 1\nif game.tick == 450: state.gold = 'x'", when="True"))
    write_mod(mods, "bystander")
    played = cli(*FIGHT, "--ticks", 700, "--mods", mods, "--record", tmp_path / "r.json")
    replayed = cli("replay", tmp_path / "r.json", "--mods", mods)
    assert (replayed.summary, named(played), "differs" in replayed.err) == (played.summary, [("bad", "on_tick")], False)
    assert in_new_process("mod", "bisect", tmp_path / "r.json", "--mods", mods, "--json").json == {"mods": ["bad"]}
    assert len(json.loads((tmp_path / "r.json").read_text())["checkpoints"]) == 3


def test_a_replay_does_not_run_on_load_twice(cli, mods, tmp_path):
    write_mod(mods, "gift", code=hooked("state.gold += 5", "on_load", "True"))
    made = cli("sim", "--bot", "idle", "--ticks", 20, "--mods", mods, "--record", tmp_path / "r.json", *LEAN)
    assert cli("replay", tmp_path / "r.json", "--mods", mods).summary == made.summary


def test_a_fraction_from_numpy_rounds_too(mods):
    write_mod(mods, "tithe", code=hooked("import numpy\nstate.gold = numpy.float32(2.5)", when="game.tick == 1"))
    assert repr(Play(None, mods, without=NOT_THE_KINGDOM).step(3).game.state(ArcanaState).gold) == "3"


def test_a_colour_that_cannot_be_drawn_is_the_fault_of_who_gave_it(cli, mods):
    write_mod(mods, "bad", code=hooked("from threehearts_world import popup\npopup(game, '!', 0, 0, 'red')", when="1"))
    assert named(cli("sim", "--bot", "idle", "--ticks", 5, "--mods", mods, *LEAN)) == [("bad", "on_tick")]


def test_a_fraction_rounds_in_a_model_that_checks_each_assignment(mods):
    code = """
from pydantic import BaseModel, ConfigDict
from threehearts import hookimpl

class Purse(BaseModel):
    model_config = ConfigDict(validate_assignment=True)
    coins: int = 15

@hookimpl
def on_tick(game):
    game.state(Purse).coins *= 1.1
"""
    write_mod(mods, "purse", code=code, manifest="")
    play = Play(None, mods, without=NOT_THE_KINGDOM).step()
    assert play.game.state(play.plugin("purse").Purse).coins == 17
