import io
import json
import subprocess
import sys

import pytest

from support import CHAPTER, SPIRIT, TALLY, in_new_process, patch, write_mod


def listed(cli, id):
    return next((mod for mod in cli("mod", "list", "--json").json if mod["id"] == id), None)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("sim", "--bot", "arcana:stroy"), 'Did you mean "arcana:story"?'),
        (("sim", "--bot", "idle", "--scene", "chapter_1"), 'Did you mean "arcana:chapter_1"?'),
        (("sim", "--bot", "idle", "--ticks", "-1"), "whole number"),
        (("sim", "--bot", "idle", "--mods", "nowhere"), "no folder"),
        (("sim",), "--bot"),
        (("content", "list", "monster"), 'Did you mean "monsters"?'),
        (("content", "show", "monsters", "flame_spirit"), f'Did you mean "{SPIRIT}"?'),
        (("profile", "show", "nobody"), "no profile"),
        (("replay", "nowhere.json"), "cannot be read"),
        (("mod", "enable", "frost_hund"), 'Did you mean "frost_hound"?'),
        (("mod", "check", "nowhere"), "no folder or zip"),
    ],
)
def test_a_wrong_call_exits_with_2(cli, arguments, words):
    result = cli(*arguments)
    assert (result.status, words in result.err) == (2, True)


def test_leaving_out_a_misspelt_plugin_is_a_warning(cli):
    result = cli("content", "list", "lions", "--json", "--without", "arcanna")
    assert (result.status, len(result.json), result.err.count('Did you mean "arcana"?')) == (0, 27, 1)


@pytest.mark.long
def test_sim_counts_its_ticks_and_needs_no_graphics():
    script = "import sys; from threehearts.cli import main; main(sys.argv[1:]); "
    script += "print(sorted({'panda3d', 'numpy', 'PIL'} & set(sys.modules)))"
    arguments = ["sim", "--bot", "arcana:story", "--scene", CHAPTER, "--ticks", "1500"]
    summary, imported = subprocess.check_output([sys.executable, "-c", script, *arguments], text=True).splitlines()
    assert (json.loads(summary)["ticks"], json.loads(summary)["outcome"], imported) == (1500, "ticks", "[]")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.long
def test_play_with_no_display_points_to_sim(home):
    result = in_new_process(DISPLAY="", WAYLAND_DISPLAY="")
    assert (result.status, "no display" in result.err, "threehearts sim" in result.err, "Traceback" in result.err) == (
        1,
        True,
        True,
        False,
    )
    assert "Playing with" in (home / "logs/threehearts.log").read_text(encoding="utf-8")


def test_json_stays_clean_when_a_mod_prints(cli, mods):
    write_mod(mods, "noisy", code="print('hello')")
    assert SPIRIT in [record["id"] for record in cli("content", "list", "monsters", "--json", "--mods", mods).json]


def test_the_language_follows_the_option_then_the_setting_then_the_system(cli, home, monkeypatch):
    def name(*more):
        return cli("content", "show", "monsters", SPIRIT, *more).json["name"]

    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert name() == "화염 정령"
    (home / "config").mkdir(parents=True)
    (home / "config/settings.json").write_text('{"lang": "en"}')
    assert (name(), name("--lang", "ko")) == ("Flame Spirit", "화염 정령")


def test_damaged_settings_are_kept_and_replaced_by_defaults(cli, home):
    (home / "config").mkdir(parents=True)
    (home / "config/settings.json").write_text("{oops")
    assert "settings were damaged" in cli("mod", "list").err
    assert [path.read_text() for path in (home / "config").iterdir()] == ["{oops"]


@pytest.mark.long
def test_install_disable_enable_and_remove(cli, mods, home):
    source = write_mod(mods, "rich", patch(set={"gold": 50}))
    assert cli("mod", "install", source).status == 0
    assert cli("content", "show", "monsters", SPIRIT).json["gold"] == 50
    cli("mod", "disable", "rich")
    assert not listed(cli, "rich")["loaded"]
    cli("mod", "enable", "rich")
    cli("mod", "install", write_mod(mods, "rich", version="2.0"))
    assert (listed(cli, "rich")["loaded"], listed(cli, "rich")["version"]) == (True, "2.0")
    assert (cli("mod", "remove", "rich").status, listed(cli, "rich")) == (0, None)
    assert len(list((home / "mods/.removed").iterdir())) == 2
    assert cli("mod", "remove", "arcana").status == 1


def test_a_broken_mod_is_not_installed_over_a_good_one(cli, mods):
    cli("mod", "install", write_mod(mods, "rich", patch(set={"gold": 50})))
    result = cli("mod", "install", write_mod(mods, "rich", patch(set={"gld": 50}), version="2.0"))
    assert (result.status, 'Did you mean "gold"?' in result.err, listed(cli, "rich")["version"]) == (1, True, "1.0.0")


def test_the_shipped_mod_is_off_until_it_is_enabled(cli):
    assert not listed(cli, "frost_hound")["loaded"]
    cli("mod", "enable", "frost_hound")
    assert cli("content", "show", "monsters", "frost_hound:hound", "--lang", "ko").json["name"] == "서리 사냥개"


@pytest.mark.long
def test_code_runs_only_after_consent_and_again_after_it_changes(cli, mods, home, tmp_path, monkeypatch):
    def code(mark):
        return f"open({str(tmp_path / mark)!r}, 'w').close()" + TALLY

    source = write_mod(mods, "tally", code=code("first"))
    for answer in ("", "no\n"):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
        refused = cli("mod", "install", source)
        assert (refused.status, "not sandboxed" in refused.err, listed(cli, "tally")) == (1, True, None)
    assert not (tmp_path / "first").exists()
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    cli("mod", "install", source)
    assert (listed(cli, "tally")["loaded"], (tmp_path / "first").exists()) == (True, True)

    installed = write_mod(home / "mods", "tally", code=code("second"))
    assert "has changed" in cli("sim", "--bot", "idle", "--ticks", 1).err
    assert (cli("mod", "check", installed).status, (tmp_path / "second").exists()) == (1, False)
    cli("mod", "enable", "tally", "--yes")
    assert (listed(cli, "tally")["loaded"], (tmp_path / "second").exists()) == (True, True)


def test_a_recording_cannot_switch_on_untrusted_code(cli, mods, home, tmp_path):
    write_mod(mods, "tally", code=TALLY)
    cli("sim", "--bot", "idle", "--ticks", 5, "--mods", mods, "--record", tmp_path / "run.json")
    write_mod(home / "mods", "tally", code=f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert (cli("replay", tmp_path / "run.json").status, (tmp_path / "ran").exists()) == (1, False)


@pytest.mark.long
def test_doctor(home):
    report = in_new_process("doctor").out
    assert all(word in report for word in ("panda3d", "graphics", "audio", str(home / "saves"), "arcana 0.1.0"))
