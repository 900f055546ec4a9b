"""Settings that data declares: in patches, on the command line, in the options and in recordings."""

import json
import re

import pytest

import tutorial
from small_game import write_game
from support import CHAPTER, LEAN, NOT_THE_KINGDOM, SPIRIT, Play, patch, status, write_mod
from threehearts import Button, Settings
from threehearts.sim.settings import load_settings
from threehearts_devtools.fault_recordings import FaultRecordings
from threehearts_devtools.timeline import Timeline

SETTINGS = [
    {"id": "fast", "name": "Fast", "default": False},
    {"id": "pace", "name": "Pace", "default": 100, "min": 50, "max": 200, "step": 25, "unit": "%"},
    {"id": "gait", "name": "Gait", "default": "walk", "choices": ["walk", {"id": "limp", "name": "Limping"}]},
    {"id": "luck", "name": "Luck", "default": 7, "min": 1, "max": 1000},
]
PLAYER = {"kind": "avatars", "id": "world:player"}
PATCHES = [
    {**PLAYER, "set": {"move_speed": 100}, "multiply": {"move_speed": {"setting": "pace", "times": 0.01}}},
    {**PLAYER, "if_setting": {"fast": True, "pace": {"at_least": 100}}, "add": {"move_speed": 10}},
    {**PLAYER, "if_setting": {"gait": "limp"}, "add": {"move_speed": -1}},
]
BREAKS = {**PLAYER, "if_setting": {"fast": True}, "set": {"move_speed": "quick"}}
CODE = """
from typing import Literal
from pydantic import BaseModel
from threehearts import Kind, NumberSettingId, Record, hookimpl

class Options(BaseModel):
    level: Literal[1, 2] = 1
    loud: bool = False

class Dial(Record):
    reads: NumberSettingId

@hookimpl
def add_settings():
    return Options

@hookimpl
def add_kinds():
    return [Kind("dials", Dial)]

@hookimpl
def on_tick(game):
    if game.setting("tuned:loud") and game.setting("tuned:fast") and game.input.move_y < 0:
        raise ValueError("too much")
"""


@pytest.fixture
def night(tmp_path, mods):
    """Writes the mod "tuned" for a small game, and returns the options that load both."""
    game = write_game(tmp_path)
    manifest = game / "mod.toml"
    manifest.write_text(manifest.read_text().replace("[requires]\n", '[requires]\nui = "*"\ndevtools = "*"\n'))

    def write(*patches, code=CODE, **data):
        content = {"settings": SETTINGS, "patches": [*PATCHES, *patches], **data}
        write_mod(mods, "tuned", content, code, '[requires]\nworld = "*"')
        return ["--game", game, "--mods", mods]

    return write


def start(options, **more):
    return Play(None, options[3], game=options[1], **more)


def speed(play):
    return play.game.content["avatars"]["world:player"].move_speed


def on_page(play):
    return play.tap(Button.PAUSE).choose("Options").choose("tuned")


def test_the_options_change_patches_at_once_and_are_remembered(night):
    options = night(code=None)
    play = start(options, interactive=True).tap(Button.PAUSE).choose("Mods").choose("tuned").choose("Settings")
    assert [speed(play), *(speed(play.choose(row)) for row in ("Fast", "Pace", "Gait"))] == [100, 110, 135, 134]
    assert {"125%", "Limping"} <= set(play.texts())
    assert "Type a whole number from 1 to 1000." in play.choose("Luck").step(typed="0\r").texts()
    play.step(typed="\b42\r")
    assert load_settings()[0].plugins == {"tuned": {"fast": True, "pace": 125, "gait": "limp", "luck": 42}}
    assert speed(start(options, settings=load_settings()[0])) == 134


def test_set_holds_for_one_run_and_is_never_stored(cli, night):
    given = ["--set", "tuned:pace=150", "--set", "tuned:fast=on", "--set", "tuned:level=2"]
    assert cli("content", "show", "avatars", "world:player", *night(), *given).json["move_speed"] == 160
    settings = load_settings()[0]
    settings._given = {"tuned:pace": "150", "tuned:level": "2"}
    play = on_page(start(night(), settings=settings, interactive=True)).choose("Fast")
    assert (speed(play), play.game.setting("tuned:level")) == (160, 2)
    assert load_settings()[0].plugins == {"tuned": {"fast": True}}
    assert (speed(play.choose("Pace")), load_settings()[0].plugins["tuned"]["pace"]) == (185, 175)


@pytest.mark.parametrize(
    ("given", "exit_status", "words"),
    [
        ("tuned:fats=true", 2, 'Did you mean "tuned:fast"?'),
        ("tuned:pace=5", 2, "a whole number from 50 to 200"),
        ("tuned:level=3", 2, "1 or 2"),
        ("fast=true", 2, "MOD:NAME=VALUE"),
        ("tuned:fast=true", 1, "does not load with that value"),
    ],
)
def test_a_wrong_set_is_refused(cli, night, given, exit_status, words):
    result = cli("sim", "--bot", "idle", "--ticks", 1, *night(BREAKS), "--set", given)
    assert (result.status, words in result.err) == (exit_status, True), result.err


def test_a_recording_holds_the_settings_and_their_changes(cli, night, tmp_path):
    options, path = night(), tmp_path / "run.json"
    play = start(options, settings=Settings(plugins={"tuned": {"pace": 150}}))
    play.record()
    on_page(play.step(20, x=1)).choose("Fast").tap(Button.PAUSE).tap(Button.PAUSE).tap(Button.PAUSE).step(20, x=1)
    play.close()
    play.recording.write(path)
    replayed = cli("replay", path, *options)
    assert (replayed.status, replayed.summary["digest"], speed(play)) == (0, play.game.digest(), 160)
    assert "differs" in cli("replay", path, *options, "--set", "tuned:pace=200").err
    made = cli("sim", "--bot", "random", "--ticks", 9, *options, "--set", "tuned:gait=limp", "--record", path)
    assert (made.status, json.loads(path.read_text())["settings"]) == (0, {"tuned": {"gait": "limp"}})


def test_rewind_stops_at_a_change_and_a_fault_replays_with_it(cli, night, home):
    options = night()
    play = start(options, strict=False)
    timeline = Timeline(play)
    FaultRecordings(play)
    on_page(play.step(20, x=1)).choose("Fast").choose("Loud")
    changed = play.ticks - 1
    digest = play.tap(Button.PAUSE).tap(Button.PAUSE).tap(Button.PAUSE).step(20, x=1).game.digest()
    timeline.seek(0)
    assert (play.ticks, speed(play)) == (changed, 110)
    timeline.seek(timeline.end)
    assert play.game.digest() == digest
    play.step(2, y=-1).close()
    replayed = cli("replay", home / "games/night/logs/fault-tuned-on_tick.json", *options)
    assert (replayed.summary["faults"][0]["message"], "differs" in replayed.err) == ("ValueError: too much", False)


def test_a_value_that_breaks_its_mod_never_locks_the_player_out(cli, night, mods):
    options = night(BREAKS)
    play = on_page(start(options, interactive=True)).choose("Pace").choose("Fast")
    assert (play.game.setting("tuned:fast"), speed(play), play.shell.load.errors) == (False, 125, [])
    assert "stays as it was" in play.shell.notices[-1].text
    assert load_settings()[0].plugins == {"tuned": {"pace": 125}}
    later = start(options, settings=Settings(plugins={"tuned": {"pace": 75, "fast": True, "gait": "gone"}}))
    assert (later.game.setting("tuned:fast"), later.game.setting("tuned:gait"), speed(later)) == (False, "walk", 75)
    assert [problem.code for problem in status(later.build, "tuned").problems] == ["setting"]
    (found,) = cli("mod", "check", mods / "tuned", *options[:2], "--json").json
    assert re.match('with tuned:fast=true.*"move_speed" must be a number', found["message"])


def test_each_mistake_with_a_setting_is_found_at_load(cli, night, mods):
    wrong = {
        "none of its choices": {"default": "x", "choices": ["a"]},
        "List the": {"default": "5"},
        "from 1 to 3": {"default": 5, "min": 1, "max": 3},
        "has none": {"default": True, "min": 0},
        "field of that name": {"id": "loud", "default": True},
    }
    patches = {
        'Did you mean "tuned:fast"?': {"if_setting": {"fats": True}},
        'Did you mean "limp"?': {"if_setting": {"gait": "limb"}},
        '"tuned:fast" holds no number': {"multiply": {"move_speed": {"setting": "fast"}}},
        "cannot depend": {"kind": "settings", "id": "luck", "if_setting": {"fast": True}},
    }
    dials = {'Did you mean "tuned:level"?': "levle", '"tuned:gait" holds no number': "gait"}
    options = night(
        *({**PLAYER, **one} for one in patches.values()),
        {**PLAYER, "if_setting": {"absent:x": 1}, "optional": True},
        settings=[*SETTINGS, *({"id": f"s{n}", "name": "S", **one} for n, one in enumerate(wrong.values()))],
        dials=[{"id": id, "reads": id} for id in (*dials.values(), "level", "pace")],
    )
    found = [one["message"] for one in cli("mod", "check", mods / "tuned", *options[:2], "--json").json]
    expected = [*wrong, *patches, *dials]
    assert [words in message for words, message in zip(expected, found, strict=True)] == [True] * len(expected), found


def test_living_monsters_keep_their_share_through_every_change(mods):
    patches = [
        *patch("*", multiply={"base_stats.hp": {"setting": "pace", "times": 0.01}})["patches"],
        *patch("wisp", if_setting={"fast": True}, delete=True)["patches"],
    ]
    write_mod(
        mods, "tuned", {"settings": SETTINGS, "monsters": [{"id": "wisp", "extends": SPIRIT}], "patches": patches}
    )
    play = Play(CHAPTER, mods, without=NOT_THE_KINGDOM)
    spirit, wisp = play.spawn(SPIRIT, 200).uid, play.spawn("tuned:wisp", 200).uid
    play.game.entities[spirit].hp = 16

    def change(**values):
        for name, value in values.items():
            play.game.change_setting(f"tuned:{name}", value)
        return {uid: (one.hp, one.max_hp) for uid, one in play.step().game.entities.items() if uid in (spirit, wisp)}

    assert change(pace=200, fast=True) == {spirit: (32, 128)}
    saved = Play(None, mods, without=NOT_THE_KINGDOM, snapshot=play.live.snapshot()).game.entities
    assert (saved[spirit].hp, saved[wisp].hp) == (16, 64)
    assert change(pace=50, fast=False) == {spirit: (8, 32), wisp: (32, 32)}


@pytest.mark.long
def test_the_examples_in_the_docs_work(cli, mods):
    for id in ("patches", "settings"):
        write_mod(mods, id, re.search(r"```json\n(.*?)```", tutorial.read(f"{id}.md"), re.DOTALL)[1])
    assert cli("mod", "check", mods / "settings", *LEAN, "--json").json == []
    spirit = cli("content", "show", "monsters", SPIRIT, "--mods", mods, *LEAN, "--set", "settings:health=150").json
    assert (spirit["base_stats"]["hp"], spirit["drops"]) == (96, [])
