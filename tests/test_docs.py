import json
import os
import re
import subprocess
import sys
import zipfile
from importlib.util import find_spec

import pytest

from arena import Arena, striker
from support import CHAPTER, ROOT, SPIRIT, in_new_process, starter_files, write_mod
from threehearts import Button
from threehearts_arcana import ArcanaState
from threehearts_world import hurt, tile_middle
from tutorial import commands, follow, read


@pytest.fixture
def frost(mods):
    return write_mod(mods, "frost", files=starter_files("frost"))


@pytest.mark.long
def test_the_tutorial_and_the_page_on_testing_work_as_written(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for program, *arguments in commands("first-mod.md"):
        if program == "pytest":
            command = [sys.executable, "-m", "pytest", "-p", "threehearts.testing", "-q", *arguments]
            tests = subprocess.run(command, capture_output=True, encoding="utf-8")
            assert tests.returncode == 0 and "6 passed" in tests.stdout, tests.stdout + tests.stderr
        elif arguments[0] == "play":  # The reader edits while it runs.
            assert not list(tmp_path.glob("frost/*.py"))
            follow("testing.md", follow("first-mod.md", tmp_path / "frost"))
        else:
            done = cli(*arguments)
            assert done.status == 0 and "warning" not in done.err, (arguments, done)
    wisp = cli("content", "show", "monsters", "frost:wisp", "--json").json
    assert "arcana:slow" in [attack["inflicts"] for attack in wisp["attacks"]]


@pytest.mark.long
def test_each_start_passes_its_check_and_its_own_tests(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    starts = {"berries": ["--start", "edengo"], "sap": ["--start", "alchemy"], "tally": ["--python"]}
    assert cli("mod", "new", "lost", "--start", "garden").status == 2
    for id, options in starts.items():
        assert cli("mod", "new", id, *options).status == 0
        assert cli("mod", "check", id, "--json").json == []
        assert (tmp_path / id / "plugin.py").exists() == (id == "tally")
    command = [sys.executable, "-m", "pytest", "-p", "threehearts.testing", "-q", "berries", "sap", "tally", "-k"]
    tests = subprocess.run([*command, "not test_tally.py"], capture_output=True, encoding="utf-8")
    assert tests.returncode == 0 and "4 passed" in tests.stdout, tests.stdout + tests.stderr


def test_the_recipes_work_as_written(frost, start_game):
    play = start_game(None, follow("recipes.md", frost)).read_on()
    game = play.game
    assert [problem for mod in play.shell.load.mods if mod.id == "frost" for problem in mod.problems] == []
    spirit = game.content["monsters"][SPIRIT]
    assert (spirit.name, spirit.base_stats.hp) == ("Cinder Sprite", 80)
    assert game.content["monsters"]["frost:wisp"].drops[-1].item == "frost:meltwater"

    game.player.position = tile_middle(25, 14.5)
    play.give("frost:meltwater").step().read_on().tap().read_on()
    assert game.state(ArcanaState).bag["arcana:healing_draught"] == 1

    assert "Somewhere, ice is cracking." not in play.texts()
    game.state(play.plugin("frost").Tally).wisps = 3
    game.go(CHAPTER)
    assert "Somewhere, ice is cracking." in play.step(2).texts()

    hurt(game, game.player, 9999)
    assert play.read_on().tap(Button.ITEM_1).step(60).game.player.hp == 1 + 15


@pytest.mark.long
def test_a_mod_published_for_pip_loads(frost, need, tmp_path):
    need(find_spec("hatchling"), "hatchling")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=follow("mods.md", frost), check=True
    )
    with zipfile.ZipFile(next(frost.glob("dist/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    path = os.pathsep.join((str(tmp_path / "site"), *filter(None, [os.environ.get("PYTHONPATH")])))
    wisp = in_new_process("content", "show", "monsters", "frost:wisp", "--lang", "ko", PYTHONPATH=path)
    assert wisp.json["name"] == "창백한 도깨비불"


def test_the_reference_is_current(cli, tmp_path):
    assert cli("reference", tmp_path / "fresh").status == 0
    fresh = {page.name: page.read_text(encoding="utf-8") for page in (tmp_path / "fresh").iterdir()}
    stale = [name for name, text in fresh.items() if read(f"reference/{name}") != text]
    assert not stale, 'Run "threehearts reference docs/reference".'
    assert "| `chapter` | whole number ≥ 0 | `0` | The number of the chapter whose chests" in fresh["kinds.md"]
    assert "### `arcana:hp_below`" in fresh["words.md"] and "| `lethal` | `bool` |" in fresh["hooks.md"]


def test_the_pattern_and_the_passive_in_the_docs_work(mods):
    def block(page, language, word):
        blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
        return next(found for found in blocks if word in found)

    passive = json.loads(block("content.md", "json", "cold_hands"))
    arena = Arena(mods, striker("cross_fire"), code=block("hooks.md", "python", "CrossFire"), skills=[passive])
    arena.place("lab:striker", dx=60)
    assert len(arena.step(10).state.run.blows) == 4
    assert arena.game.content["skills"]["lab:cold_hands"].stats.defense == 5


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
