"""The tools, on games other than Three Hearts."""

import json
import re
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
import pyjson5
import pytest

from support import ROOT, Play, write_mod
from threehearts.tooling import Selection
from threehearts_devtools.timeline import Timeline
from threehearts_tools.examining import load_as_shipped
from threehearts_tools.standalone import freezing
from threehearts_tools.standalone.contents import Contents
from tutorial import commands, follow

JUMP = "lily:jump"
KIND = """
from threehearts import Kind, Record, hookimpl

class Level(Record):
    depth: int

@hookimpl
def add_kinds():
    return [Kind("levels", Level)]
"""


@pytest.fixture
def lily(cli, mods, monkeypatch):
    monkeypatch.chdir(mods)
    assert cli("game", "new", "lily").status == 0
    return mods / "lily"


@pytest.fixture
def frozen(monkeypatch):
    """The folders that a build was asked for. tests/release/first_game.py runs the real one."""
    asked = []
    monkeypatch.setattr(freezing, "freeze", lambda built, out: asked.append(out))
    return asked


def passed(*folders):
    arguments = [sys.executable, "-m", "pytest", "-p", "threehearts.testing", "-q", *folders]
    done = subprocess.run(arguments, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return int(re.search(r"(\d+) passed", done.stdout)[1])


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.long
def test_the_tutorial_works_as_written(cli, mods, monkeypatch, frozen):
    monkeypatch.chdir(mods)
    counts = []
    for program, *arguments in commands("first-game.md"):
        if program == "pytest":
            counts.append(passed(*arguments))
        elif arguments[:1] == ["play"]:  # The reader edits while it runs.
            play = Play("lily:still_water", game="lily").step(5)
            follow("first-game.md", mods / "lily")
            assert play.reload(edited=True) and "Try again" in play.texts()
            assert play.game.content["feel"]["lily:frog"].run_speed == 110
        elif program == "threehearts":
            done = cli(*arguments)
            assert done.status == 0 and "warning:" not in done.out + done.err, (arguments, done)
    assert (counts, frozen) == ([5, 1], [mods / "dist/lily"])


@pytest.mark.long
def test_the_starter_game_ends_saves_and_rewinds(lily):
    own = runpy.run_path(str(lily / "tests/test_lily.py"))
    play = Play(game=lily)
    line = Timeline(play)
    play.tap(JUMP).step(70, JUMP, x=1)
    moment, digest = play.ticks, play.game.digest()
    resumed = Play(game=lily, snapshot=play.game.snapshot())
    assert resumed.step(90, JUMP, x=1).game.digest() == play.step(90, JUMP, x=1).game.digest()
    line.seek(moment)
    assert play.game.digest() == digest

    play = Play(game=lily).tap(JUMP)
    for route in own["ROUTES"].values():
        own["follow"](play, route)
        play.step()
    assert "The pond is bright. Good night!" in play.step(120).texts()
    assert len([text for text in play.tap(JUMP).texts() if text.endswith(" s")]) == 2
    assert set(play.build.versions) == {"art", "ui", "display", "devtools", "tools", "lily"}


def test_the_starter_game_is_in_the_projects_style(lily):
    for check in (("check", "--select", "E,F,I,B,UP,SIM,RUF"), ("format", "--check")):
        done = subprocess.run([sys.executable, "-m", "ruff", *check, "--line-length", "120"], capture_output=True)
        assert done.returncode == 0, done.stdout.decode()
    english, korean = (pyjson5.loads((lily / f"locale/{code}.json").read_text("utf-8")) for code in ("en", "ko"))
    assert english.keys() <= korean.keys()


@pytest.mark.parametrize(("id", "status"), [("My Game", 2), ("ui", 2), ("threehearts", 2), ("lily", 1), ("a-b", 0)])
def test_a_new_game_needs_a_good_id_and_a_free_folder(cli, lily, id, status):
    assert cli("game", "new", id).status == status
    assert status or cli("mod", "check", id, "--json").json == []


@pytest.mark.long
def test_a_game_without_a_template_gets_a_mod_that_suits_any(cli, lily, monkeypatch):
    shutil.rmtree(lily / "mod_template")
    monkeypatch.chdir(lily)
    assert cli("mod", "new", "fish", "--game", ".").status == 0 and not list(lily.glob("mods/fish/*.py"))
    assert cli("mod", "new", "visits", "--python", "--game", ".").status == 0
    for mod in ("mods/fish", "mods/visits"):
        assert cli("mod", "check", mod, "--game", ".", "--json").json == []
    assert passed("mods/visits") == 2


def test_checking_a_game_finds_its_own_problems_and_no_others(cli, lily):
    write_mod(lily / "mods", "extra", {"levels": []}, manifest='[requires]\nlily = "*"')
    (lily / "plugins/ui/data").mkdir(parents=True)
    (lily / "plugins/ui/data/more.json").write_text('{"sounds": []}')
    assert cli("mod", "check", lily, "--json").json == []
    assert cli("mod", "check", ROOT / "assets/threehearts", "--json").json == []

    def found():
        return [(one["severity"], one["file"]) for one in cli("mod", "check", lily, "--json").json]

    (lily / "stray.json").write_text("{}")
    assert found() == [("warning", "stray.json")]
    (lily / "plugins/ui/data/more.json").write_text('{"soundz": []}')
    assert ("error", "plugins/ui/data/more.json") in found()
    edit(lily / "mod.toml", "[480, 270]", "[4, 2]")
    assert found() == [("error", "mod.toml")]


@pytest.mark.long
def test_the_commands_work_on_another_game(cli, lily, home):
    def run(*arguments):
        done = cli(*arguments, "--game", lily)
        assert done.status == 0, done
        return done

    run("mod", "new", "glide")
    run("mod", "pack", "glide")
    assert "conftest.py" not in str(zipfile.ZipFile("glide-0.1.0.zip").namelist())
    run("mod", "install", "glide-0.1.0.zip")
    assert (home / "games/lily/mods/glide").is_dir() and "glide" not in cli("mod", "list").out
    assert run("content", "list", "levels", "--json").json[-1]["id"] == "glide:long_glide"
    run("reference", "pages")
    kinds = Path("pages/kinds.md").read_text(encoding="utf-8")
    assert "## levels" in kinds and "monsters" not in kinds
    assert str(lily) in run("doctor").out
    for refused in (("mod", "disable", "lily"), ("mod", "remove", "lily"), ("mod", "install", lily)):
        done = cli(*refused, "--game", lily)
        assert done.status == 1 and "no mod" in done.err

    code = "from threehearts import hookimpl\n@hookimpl\ndef on_tick(game):\n    1 / 0"
    faulty = write_mod(Path(), "faulty", code=code, manifest="")
    cli("sim", "--bot", "idle", "--ticks", 5, "--record", "r.json", "--mods", faulty, "--game", lily)
    assert run("mod", "bisect", "r.json", "--mods", faulty, "--json").json == {"mods": ["faulty"]}


def test_schemas_take_both_names_of_a_kind_that_two_plugins_have(cli, lily):
    caves = write_mod(Path(), "caves", {"levels": [{"id": "pit", "depth": 3}]}, KIND, manifest="")
    assert cli("schema", "schemas", "--game", lily, "--mods", caves).status == 0
    schema = jsonschema.Draft7Validator(json.loads(Path("schemas/data.schema.json").read_bytes()))
    deep, flat = [{"id": "well", "depth": 1}], pyjson5.loads((lily / "data/levels.json").read_text("utf-8"))["levels"]
    patches = [{"kind": kind, "id": "caves:pit", "add": {"depth": 1}} for kind in ("levels", "caves:levels")]
    for good in ({"levels": deep}, {"levels": flat}, {"caves:levels": deep, "lily:levels": flat}, {"patches": patches}):
        schema.validate(good)
    assert not schema.is_valid({"lily:levels": deep}) and not schema.is_valid({"caves:levels": flat})


def test_a_build_lands_outside_the_game_and_needs_it_whole(cli, lily, mods, monkeypatch, frozen):
    monkeypatch.chdir(lily)
    assert cli("game", "build", ".").status == 0
    assert cli("game", "build", ".", "--out", "out").status == 2
    assert cli("game", "build", "nowhere").status == 2
    assert cli("game", "build", ".", "--out", mods).status == 1
    edit(lily / "data/levels.json", '".@.######', '"...######')
    refused = cli("game", "build", "--game", ".")
    assert refused.status == 1 and "lily/data/levels.json:" in refused.err
    assert frozen == [mods / "dist/lily"]


@pytest.mark.long
def test_a_build_holds_only_what_the_game_uses(lily):
    edit(lily / "rules.py", "import math\n", "import math\nimport jsonschema\n")
    edit(lily / "tests/test_lily.py", "JUMP =", "import pytest\nJUMP =")
    contents = Contents(load_as_shipped(Selection(game=lily)))
    unwanted = set(contents.unwanted_modules())
    assert {"numba", "llvmlite", "pytest", "threehearts_arcana", "threehearts_game"} <= unwanted
    assert {"jsonschema", "referencing", "panda3d", "watchdog", "pyjson5", "threehearts_ui"}.isdisjoint(unwanted)
    assert "mod_template/mod.toml.in" in contents.game_files() and "tests/test_lily.py" not in contents.game_files()
    assert "numba" in Contents(load_as_shipped(Selection())).distributions


def test_no_word_of_the_realms_is_in_the_tools():
    files = [*ROOT.glob("plugins/threehearts_tools/**/*.py"), *ROOT.glob("assets/tools/**/*.in")]
    words = re.compile("arcana|edengo|alchemy|monster|wisp|three hearts", re.IGNORECASE)
    assert [file for file in files if words.search(file.read_text(encoding="utf-8"))] == []
