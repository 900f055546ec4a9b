import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from endurance import kill_while_saving
from support import CHAPTER, NOT_THE_KINGDOM, TALLY, Play, in_new_process, write_mod
from threehearts import Button, Refusal
from threehearts.runtime import formats
from threehearts.runtime.saves import Profile
from threehearts.sim.snapshot import Snapshot
from threehearts.sim.state import StoredPart
from threehearts_arcana import ArcanaState

IDLE = ("sim", "--bot", "idle", "--profile", "p", "--ticks")


def tally(cli):
    return cli("profile", "show", "p", "--json").json["tally"]


@pytest.mark.long
def test_a_run_resumes_where_it_stopped(cli):
    stopped = cli("sim", "--bot", "arcana:story", "--scene", CHAPTER, "--ticks", 1500, "--profile", "p").summary
    assert cli(*IDLE, 0).summary["digest"] == stopped["digest"]
    assert cli("sim", "--bot", "arcana:story", "--profile", "p", "--ticks", 15_000).summary["ticks"] == 15_000
    assert CHAPTER in cli("profile", "show", "p", "--json").json["arcana"]["cleared"]
    assert cli("profile", "list", "--json").json == ["p"]


def test_without_a_profile_nothing_is_written(cli, home):
    cli("sim", "--bot", "idle", "--ticks", 2000)
    assert not home.exists()


def test_autosave():
    play, profile = Play(), Profile("p")
    profile.claim()
    play._saving.profile = profile
    play.step(1700)._saving._work.result()
    play.step(200)
    profile.release()
    assert Profile("p").read(print).tick == 1800


def test_an_absent_mods_state_and_monsters_come_back_with_it(cli, mods):
    monster = {"id": "it", "name": "It", "spawn_weight": 1e6, "base_stats": {"hp": 10_000}}
    write_mod(mods, "tally", {"monsters": [monster]}, TALLY)
    cli("sim", "--bot", "arcana:story", "--scene", CHAPTER, "--ticks", 1200, "--profile", "p", "--mods", mods)
    before = [entity for entity in Profile("p").read(print).entities if entity.id == "tally:it"]
    assert cli(*IDLE, 20).summary["faults"] == []
    assert [entity.id for entity in Profile("p").read(print).shelved] == ["tally:it"] * len(before) != []
    cli(*IDLE, 0, "--mods", mods)
    assert [entity for entity in Profile("p").read(print).entities if entity.id == "tally:it"] == before
    assert tally(cli) == {"ticks": 1200}


def test_a_switched_off_mods_items_come_back_with_it(mods):
    def resumed(play, *without):
        return Play(None, mods, snapshot=play.game.snapshot(), without=(*NOT_THE_KINGDOM, *without)).step(5)

    def held(play):
        state = play.game.state(ArcanaState)
        return dict(state.bag), dict(state.equipped), list(state.quick_items)

    kinds = {"blade": {"category": "weapons"}, "ash": {}, "tonic": {"extends": "arcana:healing_draught"}}
    items = [{"id": id, "extends": "arcana:ember_ash", **fields} for id, fields in kinds.items()]
    write_mod(mods, "shop", {"items": items})
    first = Play(CHAPTER, mods, without=NOT_THE_KINGDOM).give("shop:blade").give("shop:ash", 3).give("shop:tonic", 2)
    before = held(first.read_on())
    away = resumed(first, "shop").tap(Button.ITEM_1).tap(Button.ITEM_2).tap(Button.ATTACK).tap(Button.INVENTORY)
    assert away.game.panels and away.texts() and not away.faults
    assert (held(resumed(away)), before[0]["shop:ash"], before[1]["weapons"]) == (before, 3, "shop:blade")


@pytest.mark.parametrize("data", [{"chapters": [{"id": "mine", "extends": CHAPTER}]}, None])
def test_a_save_made_in_a_place_that_is_gone_wakes_in_the_hub(cli, mods, data):
    remapped = {
        "maps": [{"id": "m", "extends": "arcana:ashen_gate"}],
        "patches": [{"kind": "chapters", "id": CHAPTER, "set": {"map": "m"}}],
    }
    write_mod(mods, "far", data or remapped)
    cli(*IDLE, 5, "--scene", "far:mine" if data else CHAPTER, "--mods", mods)
    result = cli(*IDLE, 5)
    assert (result.status, "no longer installed" in result.err, Profile("p").read(print).scene) == (0, True, "hub:room")


MIGRATED = TALLY.replace("ticks += 1", "frames += 1").replace(
    "    ticks: int = 0",
    """    state_version: ClassVar[int] = 2
    frames: int = 0
    @classmethod
    def migrate(cls, fields, version):
        return {"frames": fields["ticks"] * 100}""",
)


def test_a_mod_migrates_its_own_part_and_an_older_one_leaves_it_alone(cli, mods):
    write_mod(mods, "tally", code=TALLY)
    cli(*IDLE, 3, "--mods", mods)
    write_mod(mods, "tally", code="from typing import ClassVar" + MIGRATED)
    cli(*IDLE, 1, "--mods", mods)
    assert tally(cli) == {"frames": 301}
    write_mod(mods, "tally", code=TALLY)
    assert 'saved by a newer "tally"' in cli(*IDLE, 1, "--mods", mods).err
    assert tally(cli) == {"frames": 301}


def test_an_older_format_goes_through_each_upgrade(cli, monkeypatch):
    cli(*IDLE, 7)
    monkeypatch.setattr(formats, "FORMAT", 4)
    monkeypatch.setattr(
        formats,
        "UPGRADES",
        {2: lambda state: {**state, "tick": state["tick"] + 1}, 3: lambda state: {**state, "tick": state["tick"] * 2}},
    )
    assert Profile("p").read(print).tick == 16


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:100],
        lambda data: b"",
        lambda data: b"[]",
        lambda data: data.replace(b'"tick": 9', b'"tick": 8'),
    ],
)
def test_a_damaged_save_falls_back_to_its_backup_and_is_kept(cli, home, damage):
    cli(*IDLE, 4)
    cli(*IDLE, 5)
    save = home / "saves/p.json"
    save.write_bytes(damaged := damage(save.read_bytes()))
    result = cli(*IDLE, 0)
    assert (result.status, "backup" in result.err, Profile("p").read(print).tick >= 4) == (0, True, True)
    assert [path.read_bytes() for path in home.glob("saves/p.damaged-*")] == [damaged]


def test_with_no_good_backup_nothing_is_touched(cli, home):
    cli(*IDLE, 1)
    for name in ("p.json", "p.backup"):
        (home / "saves" / name).write_text("oops")
    assert (cli(*IDLE, 1).status, (home / "saves/p.json").read_text()) == (1, "oops")


def test_a_save_from_a_newer_version_is_refused_untouched(cli, home):
    cli(*IDLE, 1)
    save = home / "saves/p.json"
    save.write_text(newer := json.dumps({"format": formats.FORMAT + 1, "future": True}))
    result = cli(*IDLE, 1)
    assert (result.status, "newer" in result.err, save.read_text()) == (1, True, newer)


@pytest.mark.long
def test_a_full_disk_is_a_message_and_the_old_save_stands(cli, home):
    resource = pytest.importorskip("resource")
    cli(*IDLE, 1)
    before = (home / "saves/p.json").read_bytes()
    result = in_new_process(
        *IDLE, 5, before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)), PYTHONDONTWRITEBYTECODE="1"
    )
    assert (result.status, "could not be saved" in result.err, "Traceback" in result.err) == (1, True, False)
    assert (home / "saves/p.json").read_bytes() == before
    assert list(home.glob("saves/.*.tmp")) == []


@pytest.mark.long
def test_a_second_copy_cannot_open_the_same_profile():
    first = Profile("p")
    first.claim()
    second = in_new_process(*IDLE, 1)
    first.release()
    assert (second.status, "another copy" in second.err) == (1, True)
    assert in_new_process(*IDLE, 1).status == 0


@pytest.mark.parametrize("name", ["../up", "a/b", "", "nul", "dot.dot"])
def test_a_profile_name_is_no_path(cli, name):
    assert cli("sim", "--bot", "idle", "--ticks", 1, "--profile", name).status == 2


@pytest.mark.long
def test_kills_while_saving_lose_nothing(tmp_path):
    assert kill_while_saving(5, tmp_path) == {"kills": 5, "lost": 0}


PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)


@given(st.integers(), st.dictionaries(st.text(max_size=5), PLAIN, max_size=3))
@pytest.mark.long
def test_any_state_comes_back_as_it_went(seed, fields):
    snapshot, profile = Snapshot(seed=seed, plugins={"any": StoredPart(fields=fields)}), Profile("p")
    profile.claim()
    profile.write(snapshot).result()
    profile.release()
    assert Profile("p").read(pytest.fail).digest() == snapshot.digest()


@given(st.data())
@pytest.mark.long
def test_any_damage_to_a_save_or_recording_is_caught(cli, home, data):
    if not home.exists():
        cli(*IDLE, 20, "--record", home / "good.json")
    for good, bad in ((home / "saves/p.json", home / "saves/q.json"), (home / "good.json", home / "bad.json")):
        original = good.read_bytes()
        at = data.draw(st.integers(0, len(original) - 1))
        bad.write_bytes(original[:at] + data.draw(st.binary(max_size=2)) + original[at + 1 :])
    try:
        assert Profile("q").read(print) == Profile("p").read(print)
    except Refusal as refusal:
        assert "q.json" in str(refusal)
    assert cli("replay", home / "bad.json").status in (0, 1)


def test_a_renamed_state_field_is_not_lost(cli, mods):
    for code in (TALLY, TALLY.replace("ticks", "beats"), TALLY):
        write_mod(mods, "tally", code=code)
        cli(*IDLE, 3, "--mods", mods)
    assert tally(cli) == {"ticks": 6, "beats": 3}
