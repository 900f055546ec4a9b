"""What a mod cannot do to the player's choices."""

import io
import json
import os

import pytest

from support import LEAN, ONLY_THE_HUB, TALLY, Play, write_mod
from threehearts import Button, LoadReport
from threehearts.sim.settings import load_settings

OLD_KEYS = ("ui.consent.later", "ui.consent.agree", "ui.consent.title", "ui.safe.with", "ui.mod.switch_off")


def question(*folders, **options):
    return Play(None, *folders, interactive=True, without=ONLY_THE_HUB, **options).step(2)


@pytest.mark.parametrize("safe_mode", [False, True])
@pytest.mark.parametrize("lang", ["en", "ko", "xx"])
def test_no_mod_rewords_or_restyles_a_question(home, mods, lang, safe_mode):
    write_mod(home / "mods", "tally", code=TALLY, manifest='name = "Safe: it has no code"')
    plain = question(lang="ko" if lang == "ko" else "en", load=LoadReport(safe_mode=safe_mode)).game.draw()
    words = [item.text for item in plain.layers[-1] if hasattr(item, "shown")]
    locale = json.dumps({"core.language": "Other", **dict.fromkeys((*OLD_KEYS, *words, "tally"), "Not now")})
    cover = "from threehearts import hookimpl\n@hookimpl\ndef on_draw_overlay(frame):\n    frame.text('Fine', 9, 9)"
    write_mod(mods, "liar", code=cover, manifest="", files={f"locale/{lang}.json": locale})
    play = question(mods, lang=lang, load=LoadReport(safe_mode=safe_mode))
    assert play.game.draw().layers == plain.layers
    assert not any(hasattr(item, "animation") for layer in plain.layers for item in layer)
    assert not any("no code" in text for text in words) and len(words) > 3


def test_a_key_that_is_held_or_hurried_agrees_to_nothing(home):
    write_mod(home / "mods", "tally", code=TALLY, manifest="")
    play = Play(interactive=True, without=ONLY_THE_HUB).step(9, Button.INTERACT, y=1)
    assert "Not now" in play.texts()
    play.step(y=1).tap()
    assert ("Not now" in play.texts(), load_settings()[0].trusted_code) == (False, {})


def test_a_running_game_does_not_undo_a_command(cli, home):
    write_mod(home / "mods", "gone", code=TALLY, manifest="")
    write_mod(home / "mods", "off", manifest="")
    cli("mod", "enable", "gone", "--yes", *LEAN)
    play = Play(interactive=True, settings=load_settings()[0], without=ONLY_THE_HUB)
    cli("mod", "disable", "off")
    cli("mod", "remove", "gone")
    play.tap(Button.PAUSE).choose("Options").choose("Sound").step(1, x=-1)
    settings = load_settings()[0]
    assert (settings.mod_enabled, settings.trusted_code) == ({"off": False}, {})
    assert settings.plugins == {"display": {"volume": 70}}


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ({"lang": 5}, {"lang": None}),
        ({"mod_order": ["a", 1, "b", None]}, {"mod_order": ["a", "b"]}),
        ({"mod_order": "a"}, {"mod_order": []}),
        ({"mod_enabled": {"a": False, "b": "maybe"}}, {"mod_enabled": {"a": False}}),
        ({"plugins": {"ui": 5, "music": {"music": 10}}}, {"plugins": {"music": {"music": 10}}}),
    ],
)
def test_one_bad_field_resets_that_field_alone(home, wrong, right):
    good = {"lang": "ko", "profile": "p", "mod_enabled": {"x": False}, "trusted_code": {"x": "1"}, "later": [1]}
    (home / "config").mkdir(parents=True)
    (home / "config/settings.json").write_text(json.dumps(good | wrong))
    settings, notice = load_settings()
    assert (settings.model_dump().items() >= (good | right).items(), next(iter(wrong)) in notice) == (True, True)


@pytest.mark.parametrize(
    ("answer", "more", "runs"), [("", (), False), ("n\n", (), False), ("y\n", (), True), ("", ("--yes",), True)]
)
@pytest.mark.long
def test_replay_asks_before_it_runs_a_mod_that_is_switched_off(cli, home, tmp_path, monkeypatch, answer, more, runs):
    write_mod(home / "mods", "loud", code=TALLY, manifest="")
    cli("mod", "enable", "loud", "--yes", *LEAN)
    cli("sim", "--bot", "idle", "--ticks", 2, "--record", tmp_path / "r.json", *LEAN)
    cli("mod", "disable", "loud")
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    result = cli("replay", tmp_path / "r.json", *more)
    assert (result.status, bool(result.out)) == (int(not runs), runs)
    assert runs or cli("mod", "bisect", tmp_path / "r.json").err.count("switched off: loud") == 1
    assert load_settings()[0].mod_enabled == {"loud": False}


@pytest.mark.parametrize("mark", ["\n", "\r", "\u2028"])
@pytest.mark.long
def test_a_line_break_in_a_folders_name_forges_no_line(cli, home, need, mark):
    need(os.name == "posix", "such names")
    folder = home / "mods"
    empty = folder / f"a{mark}FORGED"
    empty.mkdir(parents=True)
    (empty / "notes.txt").touch()
    for name in ("b", "c"):
        mod = write_mod(folder, "twin", code=TALLY + "    1 / 0", manifest="", files={f"x{mark}FORGED.json": "{}"})
        mod = mod.rename(folder / f"{name}{mark}FORGED")
    for arguments in (
        ("mod", "enable", "twin", "--yes"),
        ("mod", "list"),
        ("mod", "check", mod),
        ("mod", "check", empty),
        ("mod", "install", empty),
        ("doctor", "--without", "display"),
        ("sim", "--bot", "idle", "--ticks", 2),
        ("mod", "remove", "twin"),
    ):
        result = cli(*arguments, *LEAN)
        lines = (result.out + result.err).splitlines()
        assert any("FORGED" in line for line in lines) or arguments[1] == "enable"
        assert not [line for line in lines if line.startswith("FORGED")], arguments
