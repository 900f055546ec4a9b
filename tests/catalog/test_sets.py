"""Each profile's own mods, and matching a set, a save or a recording."""

import json

import pytest

from support import TALLY
from threehearts.sim.settings import load_settings

SIM = ("sim", "--bot", "idle", "--ticks", 2)


def test_a_profile_follows_the_stored_choice_until_it_has_a_set_of_its_own(player, shelf, home):
    for id in "ab":
        shelf.add(id)
    player.mod("install", "a", "b", "base")
    (home / "games/tiny/config/settings.json").write_text('{"mod_order": ["b", "a"], "mod_enabled": {"base": false}}')
    assert player.loaded("--profile", "One") == ["b 1.0", "a 1.0"]
    player.mod("enable", "base", "--profile", "one")
    assert "one" in player.mod("disable", "a").out.splitlines()[-1]
    shelf.add("c")
    player.mod("install", "c", "--profile", "two")
    assert player.loaded("--profile", "ONE") == ["b 1.0", "a 1.0", "base 1.0"]
    assert (player.loaded("--profile", "two"), player.loaded()) == (["b 1.0", "c 1.0"], ["b 1.0"])
    player.run(*SIM, "--profile", "two")
    assert list(json.loads((home / "games/tiny/saves/two.json").read_bytes())["mods"])[-2:] == ["b", "c"]


def test_a_first_change_in_a_running_game_does_not_undo_a_command():
    playing, command = load_settings()[0], load_settings()[0]
    command.switch_mods({"a": False})
    command.save()
    playing.use_mods_of("p")
    playing.switch_mods({"b": True})
    playing.save()
    assert load_settings()[0].mod_enabled_of == {"p": {"a": False, "b": True}}


@pytest.fixture
def friends_set(player, shelf, home, tmp_path, monkeypatch):
    """The player then moves to a new home, with no source."""
    shelf.add("tally", requires={"base": "*"}, code=TALLY)
    shelf.add("zest")
    player.mod("install", "tally", "zest", "--yes")
    path = home / "games/tiny/config/settings.json"
    own = {"mod_order": ["zest"], "plugins": {"zest": {"rate": 3}, "display": {"volume": 0}}}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | own))
    player.mod("export", tmp_path / "set.json")
    monkeypatch.setenv("THREEHEARTS_HOME", str(home / "mine"))
    return tmp_path / "set.json"


@pytest.mark.long
def test_one_step_matches_a_friends_set_exactly(player, shelf, friends_set, home, tmp_path):
    assert f"used the source {shelf.url}" in player.refused("sync", friends_set, "--yes")
    player.mod("source", "add", shelf.url)
    shelf.add("base", "2.0")
    shelf.add("mine")
    player.mod("install", "base", "mine")
    assert "older version?" in player.refused("sync", friends_set)
    assert 'Switch off "mine"' in player.mod("sync", friends_set, "--yes").out
    assert player.loaded() == ["zest 1.0", "base 1.0", "tally 1.0"] and (home / "mine/games/tiny/mods/mine").is_dir()
    assert json.loads((home / "mine/games/tiny/config/settings.json").read_bytes())["plugins"] == {"zest": {"rate": 3}}
    player.mod("export", tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == friends_set.read_bytes()
    assert "match already" in player.mod("sync", friends_set).out


@pytest.mark.long
def test_a_set_that_cannot_be_matched_changes_nothing(player, shelf, friends_set):
    player.mod("source", "add", shelf.url)
    assert "not sandboxed" in player.refused("sync", friends_set)
    good = json.loads(friends_set.read_bytes())
    for words, change in {
        "hash differs": {"mods": [{"id": "base", "version": "1.0", "sha256": "0" * 64}]},
        'requires "base"': {"mods": [{"id": "tally", "version": "1.0"}]},
        "0.id": {"mods": [{"id": "../base", "version": "1.0"}]},
        "twice": {"mods": [{"id": "base"}] * 2},
        "too long": {"mods": [{"id": "base", "settings": {"a": "x" * 70_000}}]},
        'for the game "other"': {"game": "other"},
    }.items():
        friends_set.write_text(json.dumps(good | change), encoding="utf-16")
        assert words in player.refused("sync", friends_set, "--yes")


def test_a_set_switches_off_only_parts_that_the_game_can_start_without(cli, tmp_path):
    without = ["display", "ui", "hub", "world", "tools", "threehearts", "alchemy"]
    (tmp_path / "s.json").write_text(json.dumps({"format": 1, "game": "threehearts", "without": without, "mods": []}))
    assert cli("mod", "sync", tmp_path / "s.json").status == 0
    assert [id for id in without if load_settings()[0].mod_enabled.get(id) is False] == ["alchemy"]


@pytest.mark.parametrize("what", ["save", "recording"])
def test_a_save_or_a_recording_is_matched_from_the_bin_with_no_network(player, shelf, tmp_path, what):
    player.mod("install", "base")
    player.run(*SIM, "--profile", "p", "--record", tmp_path / "r.json")
    shelf.add("base", "2.0")
    shelf.add("later")
    player.mod("install", "base", "later")
    shelf.requests.clear()
    player.mod("sync", *(("--profile", "p") if what == "save" else (tmp_path / "r.json",)), "--yes")
    assert (player.loaded(), player.loaded("--profile", "p"), shelf.requests) == (["base 1.0"], ["base 1.0"], [])
    assert ("later 1.0" in player.loaded("--profile", "other")) == (what == "save")
