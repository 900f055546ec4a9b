"""A game is a mod with a [game] table, and its controls are content."""

import json

import pytest

from support import ROOT, Play, in_new_process, status, write_mod
from threehearts import Button, Input, user_folder
from threehearts.tooling import Selection, discover
from tutorial import follow

SCENES = """
from pydantic import BaseModel
from threehearts import Bot, Input, Scene, hookimpl

class Count(BaseModel):
    rung: list[int] = []

def tick(game):
    game.state(Count).rung += [at for at, one in enumerate(game.players) if game.pressed("bells:ring", one)]

@hookimpl
def add_scenes():
    return [Scene(name, lambda game: None, tick, lambda game, frame: None) for name in ("tower", "yard")]

@hookimpl
def add_bots():
    return [Bot("ringer", lambda seed: lambda game: Input(buttons=game.button("bells:ring") * (game.tick % 2)))]
"""
RING = {"id": "ring", "name": "Ring", "keys": ["r"]}
TABLE = '[game]\ntitle = "Bells"\nstart = "tower"'


def bells(folder, table=TABLE, requires='ui = "*"', **ring):
    return write_mod(folder, "bells", {"controls": [RING | ring]}, SCENES, f"[requires]\n{requires}\n{table}")


def rung(play):
    return play.game.state(play.plugin("bells").Count).rung


def test_a_game_loads_what_it_names_and_its_players_mods(tmp_path, home):
    write_mod(home / "games/bells/mods", "echo", manifest='[requires]\nbells = "*"')
    write_mod(home / "mods", "of_another_game", manifest="")
    play = Play(game=bells(tmp_path, TABLE + "\nview = [480, 270]"))
    assert {mod.id for mod in play.build.mods} == {"art", "ui", "display", "devtools", "tools", "bells", "echo"}
    assert (play.game.scene, play.game.about.title, play.game.draw().width) == ("bells:tower", "Bells", 480)


def test_each_game_has_its_own_folders_and_three_hearts_keeps_its(cli, tmp_path, home, monkeypatch):
    assert cli("sim", "--bot", "idle", "--ticks", 1, "--profile", "p", "--game", bells(tmp_path)).status == 0
    assert [path.relative_to(home).as_posix() for path in home.rglob("p.json")] == ["games/bells/saves/p.json"]
    monkeypatch.delenv("THREEHEARTS_HOME")
    assert user_folder("saves").parent.name == "threehearts"
    discover(Selection(game=tmp_path / "bells"), Play(game=tmp_path / "bells").shell.settings)
    assert user_folder("saves").parent.name == "bells"


def test_safe_mode_keeps_the_game(tmp_path, home):
    write_mod(home / "games/bells/mods", "echo", manifest="")
    settings = Play(game=bells(tmp_path)).shell.settings
    mods = discover(Selection(game=tmp_path / "bells", safe_mode=True), settings)
    assert {mod.id: mod.loaded for mod in mods if mod.origin != "builtin"} == {"bells": True, "echo": False}


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        ('[game]\nstart = "tower"', 5, 'write title = "Night Shift"'),
        ('[game]\ntitle = "Bells"\nstart = "towre"', 7, 'Did you mean "bells:tower"'),
        (TABLE + "\nview = [10, 10]", 8, "view = [480, 270]"),
        (TABLE + '\ntitel = "x"', 8, 'Did you mean "title"'),
        (TABLE + '\nlanguages = ["en", "fr"]', 8, "locale/fr.json"),
        (TABLE + '\nicon = "bell.png"', 8, 'no file "bell.png"'),
        (TABLE + '\npicture = "dusk"', 8, 'no sprite "bells:dusk"'),
        (TABLE + '\ncredits = ["Mina"]', 8, 'credits = [{name = "Mina"'),
    ],
)
def test_a_bad_table_gets_its_file_line_and_fix(cli, tmp_path, table, line, words):
    result = cli("sim", "--bot", "idle", "--ticks", 1, "--game", bells(tmp_path, table))
    assert result.status != 0 and f"bells/mod.toml:{line}: " in result.err and words in result.err


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"keys": ["spcae"]}, 'Did you mean "space"'),
        ({"keys": ["escape"]}, "Choose another key"),
        ({"pad": "a"}, "face_a"),
        ({"where": ["towre"]}, 'Did you mean "bells:tower"'),
        ({"button": "ring"}, "Write capitals"),
    ],
)
def test_a_bad_control_gets_its_file_line_and_fix(cli, tmp_path, fields, words):
    game = bells(tmp_path, **fields)
    lines = (game / "data/main.json").read_text(encoding="utf-8").splitlines()
    line = next(at for at, text in enumerate(lines, 1) if f'"{next(iter(fields))}"' in text)
    result = cli("sim", "--bot", "idle", "--ticks", 1, "--game", game)
    assert any(f"data/main.json:{at}: " in result.err for at in (line, line + 1)) and words in result.err


def test_a_control_is_pressed_by_id_or_by_name_and_only_where_it_applies(tmp_path):
    play = Play(game=bells(tmp_path, where=["tower"], button="RING"))
    assert rung(play.tap("bells:ring").tap(Button.RING)) == [0, 0]
    play.game.go("bells:yard")
    assert rung(play.step().tap("bells:ring")) == [0, 0]
    with pytest.raises(KeyError, match='Did you mean "bells:ring"'):
        play.game.pressed("bells:rign")
    with pytest.raises(KeyError, match=r"no control is Button\.HEART"):
        play.game.held(Button.HEART)


def test_a_recording_names_its_buttons_since_bits_differ_between_processes(cli, tmp_path):
    game, file = bells(tmp_path), tmp_path / "run.json"
    for spare in range(5):
        Button.named(f"spare:{spare}")
    made = cli("sim", "--bot", "bells:ringer", "--ticks", 20, "--game", game, "--record", file, "--profile", "p")
    assert len(cli("profile", "show", "p", "--json", "--game", game).json["bells"]["rung"]) == 10
    assert in_new_process("replay", file, "--game", game).summary == made.summary
    assert "bells:ring" in json.loads(file.read_text(encoding="utf-8"))["buttons"]


def test_each_player_has_an_input_which_saves_and_scene_changes_keep(tmp_path):
    play = Play(game=bells(tmp_path))
    second, ring = play.game.add_player((5, 5), 3), Input(buttons=play.game.button("bells:ring"))
    play.game.go("bells:yard")
    play.advance(Input(move_x=100), ring)
    assert (rung(play), play.game.input, play.game.input_of(second)) == ([1], Input(move_x=100), ring)
    again = Play(game=tmp_path / "bells", snapshot=play.game.snapshot())
    again.advance(ring, ring)  # The second player's button was down already.
    assert (rung(again), [one.hp for one in again.game.players]) == ([1, 0], [1, 3])


def test_two_plugins_may_each_have_a_kind_called_items(mods):
    code = """
        from threehearts import Kind, Record, hookimpl
        class Curio(Record):
            age: int
        @hookimpl
        def add_kinds():
            return [Kind("items", Curio)]
    """
    write_mod(mods, "museum", {"items": [{"id": "urn", "age": 900}]}, code, manifest="")
    write_mod(mods, "gift", {"items": [{"id": "coin", "age": 3}]}, manifest='[requires]\nmuseum = "*"')
    play = Play(None, mods)
    assert list(play.game.content.of(play.plugin("museum").Curio)) == ["museum:urn", "gift:coin"]
    assert "arcana:healing_draught" in play.game.content["items"] and "gift:coin" in play.game.content["museum:items"]


def test_a_mod_adds_a_command_to_the_program(cli, mods):
    code = """
        from threehearts import Subcommand, hookimpl
        from threehearts.tooling import say
        def count(call):
            say(str(len(call.load().content[call.args.kind])))
            return 3
        @hookimpl
        def add_subcommands():
            return [Subcommand("content count", count, "Count records", lambda parser: parser.add_argument("kind"))]
    """
    write_mod(mods, "census", code=code)
    assert cli("content", "count", "chapters", "--mods", mods)[:2] == (3, f"{len(Play().game.content['chapters'])}\n")
    assert cli("content", "count", "chapters").status == 2


@pytest.mark.parametrize(("manifest", "warned"), [('[requires]\ndice = "*"', False), ("", True)])
@pytest.mark.long
def test_a_library_mod_is_imported_and_one_that_is_not_named_is_reported(cli, mods, manifest, warned):
    write_mod(mods, "dice", code="", manifest="", files={"rolls.py": "SIDES = 6"})
    user = write_mod(mods, "user", code="\n\nfrom threehearts_mods.dice.rolls import SIDES", manifest=manifest)
    assert Play(None, mods).plugin("user").SIDES == 6
    result = cli("mod", "check", user, "--mods", mods)
    words = 'user/plugin.py:1: this imports "dice", which mod.toml does not name. Add dice = "*" under [requires].'
    assert (words in result.out + result.err) == warned


LEVELS = """
from threehearts import Kind, Record, Scene, hookimpl
class Level(Record):
    pass
@hookimpl
def add_kinds():
    return [Kind("levels", Level)]
@hookimpl
def add_scenes(content):
    return [Scene(id, *[lambda *given: None] * 3) for id in content["levels"]]
"""


def with_levels(folder, where):
    data = {"levels": [{"id": "tower"}, {"id": "yard"}], "controls": [RING | {"where": where}]}
    return write_mod(folder, "bells", data, LEVELS, f'[requires]\nui = "*"\n{TABLE}')


@pytest.mark.parametrize(
    ("where", "append", "applies"), [("bells", [], True), ("yard", [], False), ("yard", ["loft"], True)]
)
def test_a_control_reaches_a_mods_level_by_its_makers_id_or_by_a_patch(tmp_path, mods, where, append, applies):
    patches = [{"kind": "controls", "id": "bells:ring", "append": {"where": append}}]
    write_mod(mods, "more", {"levels": [{"id": "loft"}], "patches": patches}, manifest='[requires]\nbells = "*"')
    play = Play("more:loft", mods, game=with_levels(tmp_path, [where]))
    assert play.step(1, "bells:ring").game.held("bells:ring") == applies


@pytest.mark.parametrize(
    ("kind", "name", "words"),
    [("levels", "tower", "the game starts there"), ("controls", "ring", "code may ask"), ("levels", "yard", "")],
)
def test_no_deletion_by_a_mod_breaks_the_game(tmp_path, mods, kind, name, words):
    patches = [{"kind": kind, "id": f"bells:{name}", "delete": True}]
    write_mod(mods, "less", {"patches": patches}, manifest='[requires]\nbells = "*"')
    play = Play(None, mods, game=with_levels(tmp_path, ["yard"]), strict=False)
    less = status(play.build, "less")
    assert (play.game.scene, less.loaded, words in (less.reason or "")) == ("bells:tower", not words, True)


def test_a_default_key_that_does_two_things_is_a_warning(cli, tmp_path):
    result = cli("mod", "check", bells(tmp_path, keys=["d"]))
    assert (result.status, '"d" also presses "display:right"' in result.out) == (0, True)
    assert [problem for mod in Play().build.mods for problem in mod.problems if mod.loaded] == []


def test_a_mod_checked_without_its_game_is_told_of_the_option_and_of_nothing_else(cli, mods):
    mod = write_mod(mods, "more", {"levels": [{"id": "loft"}]}, manifest='[requires]\nbells = "*"')
    (problem,) = cli("mod", "check", mod, "--json").json
    assert "add --game" in problem["message"]


def test_a_syntax_error_is_all_that_is_said_even_for_the_games_own_command(cli, tmp_path):
    game = with_levels(tmp_path, [])
    (game / "plugin.py").write_text("def add_kinds()\n", encoding="utf-8")
    assert "bells/plugin.py:1: " in cli("--game", game, "levels").err
    assert [problem["file"] for problem in cli("mod", "check", game, "--json").json] == ["plugin.py"]


def test_the_game_in_the_docs_plays_and_a_wrong_sprite_fails_its_test(tmp_path):
    page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
    (game := tmp_path / "night_shift").mkdir()
    (game / "mod.toml").write_text(page.split("```toml\n")[1].partition("```")[0], encoding="utf-8")
    play = Play(game=follow("games.md", game))
    assert (play.step(10, x=1).game.player.x, play.texts()) == (250, [])
    (game / "plugin.py").write_text((game / "plugin.py").read_text().replace("world:walker", "walker"))
    with pytest.raises(AssertionError, match='Did you mean "world:walker"'):
        Play(game=game).texts()


def test_a_kind_of_a_plugin_that_the_game_lacks_names_that_plugin(cli, tmp_path):
    game = bells(tmp_path)
    (game / "data/talk.json").write_text('{"dialogues": []}', encoding="utf-8")
    assert 'Add story = "*" under [requires]' in cli("mod", "check", game).out


def test_the_games_own_fault_is_not_called_a_mods(cli, tmp_path):
    game = bells(tmp_path)
    (game / "plugin.py").write_text(SCENES.replace("def tick(game):", "def tick(game):\n    1 / 0"), encoding="utf-8")
    assert 'The game "bells" failed in' in cli("sim", "--bot", "idle", "--ticks", 2, "--game", game).err
