"""Kills, two programs at once, and slips of the hand."""

import gc
import json
import os
import shutil
import sys
from contextlib import closing, nullcontext

import pytest

from shelf import files_in
from support import TALLY, write_mod
from threehearts import Refusal
from threehearts.loading.discover import Selection
from threehearts.sim.settings import load_settings
from threehearts_tools.catalog.changes import Change
from threehearts_tools.catalog.index import read_index
from threehearts_tools.catalog.offers import Catalog
from threehearts_tools.catalog.plans import plan_install
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.solving import Need

SIM = ("sim", "--bot", "idle", "--ticks", 2)


def in_force(home):
    return {
        path.relative_to(home): data
        for path, data in files_in(home).items()
        if path.suffix != ".tmp" and not any(part.startswith(".installing-") for part in path.parts)
    }


def as_kills_would_leave(home, work, copies):
    """A copy of the home from just before each rename that `work` makes."""
    replace, homes = os.replace, []

    def copy_first(*arguments):
        homes.append(shutil.copytree(home, copies / str(len(homes))))
        replace(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "replace", copy_first)
        work()
    return homes


@pytest.mark.long
@pytest.mark.parametrize("words", [("update", "--yes"), ("remove", "top")])
def test_a_change_killed_at_any_point_is_undone_even_if_the_undoing_is_killed(
    player, shelf, home, tmp_path, monkeypatch, words
):
    shelf.add("top", requires={"base": "*"})
    player.mod("install", "top")
    shelf.add("base", "2.0")
    shelf.add("new")
    shelf.add("top", "2.0", {"base": ">=2", "new": "*"}, code=TALLY)
    before = in_force(home)
    killed = as_kills_would_leave(home, lambda: player.mod(*words), tmp_path / "killed")
    assert len(killed) > 2 and in_force(home) != before

    def start(home):
        monkeypatch.setenv("THREEHEARTS_HOME", str(home))
        player.mod("source", "list")
        assert in_force(home) == before

    twice = as_kills_would_leave(killed[-1], lambda: start(killed[-1]), tmp_path / "twice")
    for left in (*killed, *twice):
        start(left)


def test_a_running_game_keeps_what_it_stores_after_a_command_was_killed(player, home, tmp_path, monkeypatch):
    playing = load_settings()[0]
    left = as_kills_would_leave(home, lambda: player.mod("install", "base"), tmp_path / "killed")[-1]
    monkeypatch.setenv("THREEHEARTS_HOME", str(left))
    playing.lang = "ko"
    playing.save()
    assert (player.loaded(), load_settings()[0].lang) == ([], "ko")


@pytest.mark.parametrize(("other", "refused"), [("base==2.0", True), ("rival", True), ("apart", False)])
def test_a_plan_that_another_program_has_overtaken_is_refused(player, shelf, game, other, refused):
    plan = plan_install(Catalog(Selection(game=game), load_settings()[0]), [Need("base")], Progress())
    with closing(Change(plan)) as change:
        change.prepare(Progress())
        shelf.add("base", "2.0")
        shelf.add("rival", conflicts={"base": "*"})
        shelf.add("apart")
        player.mod("install", other)
        with pytest.raises(Refusal, match="changed meanwhile") if refused else nullcontext():
            change.commit()
    assert ("base 1.0" in player.loaded()) != refused


@pytest.mark.long
def test_an_update_brings_its_new_needs_to_every_profile_that_has_it_on(player, shelf):
    player.mod("install", "base")
    player.mod("enable", "base", "--profile", "with")
    player.mod("disable", "base", "--profile", "without")
    shelf.add("lib")
    shelf.add("base", "2.0", {"lib": "*"})
    player.mod("update", "--profile", "without")
    assert player.loaded("--profile", "with") == player.loaded() == ["lib 1.0", "base 2.0"]
    assert player.loaded("--profile", "without") == []


def test_an_install_switches_on_what_the_updates_that_it_forces_require(player, shelf):
    shelf.add("old", requires={"base": "<2"})
    player.mod("install", "old")
    shelf.add("base", "2.0")
    shelf.add("coded", code=TALLY)
    shelf.add("old", "2.0", {"base": "*", "coded": "*"})
    shelf.add("new", requires={"base": ">=2"})
    player.mod("install", "new", "--yes")
    assert sorted(player.loaded()) == ["base 2.0", "coded 1.0", "new 1.0", "old 2.0"]


def test_a_mod_that_is_only_switched_on_is_tried_too(player, home, tmp_path):
    write_mod(home / "games/tiny/mods", "bad", manifest="", data={"controls": [{"id": "nameless"}]})
    player.mod("disable", "bad")
    (file := tmp_path / "set.json").write_text('{"format": 1, "mods": [{"id": "bad"}]}')
    assert "has errors" in player.refused("sync", file)
    assert "has errors" in player.refused("install", "bad")


def test_no_file_that_a_command_writes_takes_the_place_of_a_save(player, home, tmp_path):
    player.run(*SIM, "--profile", "p", "--record", recording := tmp_path / "run.json")
    save, before = home / "games/tiny/saves/p.json", files_in(home)
    for file in (save, recording, tmp_path):
        assert "holds something else" in player.refused("export", file, status=2)
    for option in ("--record", "--events", "--screenshot"):
        assert (player.run(*SIM, option, save).status, files_in(home)) == (2, before)
    for _ in range(2):
        player.mod("export", tmp_path / "set.json")


@pytest.mark.long
def test_a_set_is_matched_as_people_pass_it_on(player, shelf, home, tmp_path):
    player.mod("install", "base")
    player.run(*SIM, "--profile", "p", "--record", tmp_path / "run.json")
    player.mod("export", file := tmp_path / "set.json")
    text = file.read_text()
    digest = json.loads(text)["mods"][0]["sha256"]
    for data in (
        (home / "games/tiny/saves/p.json").read_bytes(),
        (tmp_path / "run.json").read_text().encode("utf-16"),
        f"// For Friday\n{text.replace(digest, digest.upper()).rstrip()[:-1]},}}".encode("utf-8-sig"),
    ):
        file.write_bytes(data)
        player.mod("disable", "base")
        assert 'Switch on "base" 1.0' in player.mod("sync", file).out
    file.write_text(text.replace('"version"', '"verison"'))
    assert "verison" in player.refused("sync", file)
    assert "is no mod set" in player.refused("sync", shelf.folder / "index.json")


def test_a_refusal_gives_the_true_cause_and_advice_that_helps(player, shelf):
    shelf.add("base", "2.0")
    shelf.add("old", requires={"base": "<2"})
    shelf.add("new", requires={"base": ">=2"})
    player.mod("install", "old")
    advice = [line for line in player.refused("install", "new").splitlines() if "Switching it off" in line]
    assert advice == ['- "old" is switched on. Switching it off may help.']
    assert "mod source add" in player.refused("install", f"{shelf.url}/new-1.0.zip", status=2)
    assert "https://" in player.refused("source", "add", shelf.url.removeprefix("http://"))
    (shelf.folder / "index.json").write_text("<html>")
    assert "There is no mod" not in player.refused("install", "new")


@pytest.mark.parametrize("action", ["disable", "remove"])
def test_the_mods_that_go_along_with_one_are_named(player, shelf, action):
    shelf.add("top", requires={"base": "*"})
    player.mod("install", "top")
    assert 'will not load without it: "top"' in player.mod(action, "base").err


def test_a_long_index_is_read_in_short_steps_and_leaves_no_work_for_the_collector():
    """Frames can run only between two calls into C."""
    release = {"file": "a.zip", "size": 1, "sha256": "0" * 64, "version": "1", "code": False}
    data = json.dumps({"format": 1, "mods": [{"id": f"m{n}", "releases": [release]} for n in range(300)]}).encode()
    calls = []
    sys.setprofile(lambda frame, event, called: event == "c_call" and calls.append(called.__name__))
    try:
        index = read_index(data, "here")
    finally:
        sys.setprofile(None)
    assert (len(index), "validate_json" in calls, calls.count("sleep") > 5) == (300, False, True)
    assert not any(one is index["m0"] for one in gc.get_objects())
