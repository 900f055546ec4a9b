import random

import pytest

from person import Person
from support import CHAPTER, LEAN, NOT_THE_KINGDOM, TALLY, write_mod
from threehearts.runtime import points
from threehearts.runtime.saves import Profile

IDLE = ("sim", "--bot", "idle", "--profile", "p", *LEAN, "--ticks")
HOUR, DAY = 3600, 86400


def history(cli):
    return cli("profile", "history", "p", "--json").json


def tick():
    return Profile("p").read(pytest.fail).tick


def test_a_point_is_kept_for_each_sitting_fault_and_change_of_mods_or_version(cli, mods):
    cli(*IDLE, 1)
    cli(*IDLE, 1)
    write_mod(mods, "tally", code=TALLY)
    cli(*IDLE, 1, "--mods", mods)
    write_mod(mods, "tally", code=TALLY + "    assert game.tick != 1805", version="1.1")
    cli(*IDLE, 1900, "--mods", mods)
    found = history(cli)
    assert [(point["reason"], point["mods"].get("tally")) for point in found] == [
        ("fault", "1.1"),
        ("version", "1.0.0"),
        ("mods", None),
        ("sitting", None),
    ]
    assert [Profile("p").point(int(point["point"])).snapshot.tick for point in found] == [1803, 3, 2, 1]
    assert set(found[0]) == {"point", "time", "reason", "mods"}
    assert "tally 1.1" in cli("profile", "history", "p").out


def test_restoring_makes_the_replaced_save_a_point(cli):
    cli(*IDLE, 10)
    cli(*IDLE, 10)
    assert (cli("profile", "restore", "p", history(cli)[0]["point"]).status, tick()) == (0, 10)
    assert history(cli)[0]["reason"] == "restore"
    cli("profile", "restore", "p", history(cli)[0]["point"])
    assert tick() == 20
    assert (cli("profile", "restore", "p", "99").status, cli("profile", "history", "nobody").status) == (2, 2)


def test_a_point_brings_back_a_profile_whose_save_and_backup_are_both_damaged(cli, home):
    cli(*IDLE, 10)
    cli(*IDLE, 10)
    for name in ("p.json", "p.backup"):
        (home / "saves" / name).write_text("oops")
    assert "profile history p" in cli(*IDLE, 1).err
    assert (cli("profile", "restore", "p", "1").status, tick()) == (0, 10)
    assert [path.read_text() for path in home.glob("saves/p.damaged-*")] == ["oops"]


def test_a_damaged_point_or_an_open_profile_is_refused_and_nothing_changes(cli, home):
    cli(*IDLE, 10)
    cli(*IDLE, 10)
    other = Profile("p")
    other.claim()
    assert "another copy" in cli("profile", "restore", "p", "1").err
    other.release()
    point = home / "saves/history/p/1.gz"
    point.write_bytes(point.read_bytes()[:-20])
    assert (cli("profile", "restore", "p", "1").status in (1, 2), tick()) == (True, 20)


@pytest.mark.parametrize("size", [1000, 5 * 2**20])
def test_thinning_leaves_hours_days_and_weeks_within_the_bound(size):
    chance, kept, now = random.Random(1), [], 0
    for number in range(3000):  # Some months of play, which ends in a burst of starts.
        now += 5 if number > 2900 else chance.uniform(0, 2 * HOUR)
        kept = points.thinned(
            [points.RestorePoint(number=number, time=now, reason="sitting", mods={}, size=size), *kept]
        )
        assert kept[0].number == number and len(kept) <= 48 and len(kept) * size <= points.MOST_BYTES
    ages = [now - point.time for point in kept]
    for least, most in ((HOUR, DAY), (DAY, 7 * DAY), (21 * DAY, 200 * DAY)):
        assert any(least <= age < most for age in ages), ages


def test_old_points_leave_the_disk(home):
    kept = points.Points(home)
    for number in range(30):
        kept.keep(b"%d" % number, "sitting", {})
    assert (len(list(home.iterdir())) <= 13, kept.read(1), kept.read(30)) == (True, b"0", b"29")


def test_the_title_screen_lists_them_with_progress_and_mods_and_restores_one(cli, mods):
    write_mod(mods, "tally", code=TALLY)
    cli(*IDLE, 5, "--scene", "arcana:chapter_2", "--mods", mods)
    cli(*IDLE, 5, "--scene", "arcana:chapter_4", "--mods", mods)
    person = Person(None, mods, profile="p", without=NOT_THE_KINGDOM)
    person._show_title()
    assert any("Kingdom 3/6" in text for text in person.texts())
    person.choose("Profiles").choose("p").choose("Restore points")
    assert any("Kingdom 1/6" in text and "tally 1.0.0" in text for text in person.texts())
    person.keys("enter", "enter")  # The first row keeps the present save.
    assert person.live.game.scene == "arcana:chapter_4"
    person.keys("enter").choose("Restore it").choose("Continue").close()
    assert cli("profile", "show", "p", "--json").json["arcana"]["cleared"] == [CHAPTER]
    assert "restore" in [point["reason"] for point in history(cli)]
