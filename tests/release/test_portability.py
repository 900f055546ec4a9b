"""Windows and macOS, as their documentation describes them, simulated on whatever runs the tests."""

import errno
import io
import os
import re
import subprocess
import sys
import unicodedata
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from watchdog import events

from support import ROOT, SPIRIT, TALLY, build, command, loaded, patch, status, wait_until, write_mod
from threehearts import paths, user_folder, write_atomically
from threehearts.cli import main
from threehearts.mods import files
from threehearts.runtime.saves import is_profile_name, profile_names
from threehearts.runtime.watch import Watcher
from threehearts_tools import bisecting as bisect

SMALL = [word for id in ("arcana", "edengo", "alchemy", "endings", "music") for word in ("--without", id)]
SIM = ("sim", "--bot", "idle", "--ticks", 3, *SMALL)
FOR_EVER = 10**6


@pytest.fixture
def hold(monkeypatch):
    """As on Windows, a file that another program has open refuses so many attempts."""
    monkeypatch.setattr(paths, "_OPEN_FILES_ARE_LOCKED", True)
    monkeypatch.setattr(paths, "_WAITS", [0] * len(paths._WAITS))

    def held(method, pattern, attempts, owner=Path):
        real, left = getattr(owner, method), [attempts]

        def refusing(path, *others, **options):
            if left[0] and any(re.search(pattern, Path(place).as_posix()) for place in (path, *others)):
                left[0] -= 1
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return real(path, *others, **options)

        monkeypatch.setattr(owner, method, refusing)
        return left

    return held


def zip_of(tmp_path, id, names):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("mod.toml", f'id = "{id}"\nversion = "1.0.0"')
        archive.writestr("plugin.py", TALLY)
        for name in names:
            archive.writestr(name, name)
    return tmp_path / "download.zip"


@pytest.mark.parametrize("method", ["replace", "read_bytes"])
def test_a_save_outwaits_a_scanner(cli, hold, method):
    cli(*SIM, "--profile", "a")
    before = (user_folder("saves") / "a.json").read_bytes()
    left = hold(method, r"/a\.json$", 3)
    assert cli(*SIM, "--profile", "a").status == 0
    assert left == [0] and (user_folder("saves") / "a.json").read_bytes() != before


def test_a_save_that_stays_locked_is_a_message_and_the_old_one_stands(cli, hold):
    cli(*SIM, "--profile", "a")
    before = (user_folder("saves") / "a.json").read_bytes()
    hold("replace", r"/a\.json$", FOR_EVER)
    hold("unlink", r"\.tmp$", FOR_EVER)
    for _ in range(2):  # The second start finds the draft that the first could not remove.
        done = cli(*SIM, "--profile", "a")
        assert done.status == 1 and "The last save stands" in done.err
    assert (user_folder("saves") / "a.json").read_bytes() == before


def test_damaged_files_that_are_locked_stay_where_they_are(cli, hold):
    cli(*SIM, "--profile", "a")
    damaged = [user_folder("saves") / "a.json", user_folder("config") / "settings.json"]
    for path in damaged:
        write_atomically(path, b"{")
    hold("replace", r"\.damaged-", FOR_EVER)
    done = cli(*SIM, "--profile", "a")
    assert done.status == 1 and "cannot be set aside" in done.err and "settings were damaged" in done.err
    assert [path.read_bytes() for path in damaged] == [b"{", b"{"]


def test_a_load_outwaits_an_editor(mods, hold):
    write_mod(mods, "a", patch(set={"gold": 7}))
    left = hold("bytes_of", r"/a/data/main\.json$", 2, files)
    assert loaded(build(mods)) == ["a"] and left == [0]


def test_an_update_that_cannot_land_puts_the_old_version_back(cli, mods, hold):
    cli("mod", "install", write_mod(mods, "a", manifest=""), *SMALL)
    hold("replace", r"\.installing-", FOR_EVER)
    assert cli("mod", "install", write_mod(mods, "a", manifest="", version="2.0.0"), *SMALL).status == 1
    assert "1.0.0" in (user_folder("mods") / "a" / "mod.toml").read_text(encoding="utf-8")


def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda file, what: asked.append((what, (tmp_path / "a").exists())))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    write_atomically(tmp_path / "a", b"new")
    assert asked == [(51, False)]


@pytest.mark.parametrize("name", ["NUL", "con", "Com1", "lpt²", "a.", "a ", "a:b"])
def test_a_profile_has_no_name_that_windows_reserves(name):
    assert not is_profile_name(name) and is_profile_name(f"a{name.strip('. ').replace(':', '')}")


def test_a_new_mod_has_no_name_that_windows_reserves(cli, mods, monkeypatch):
    monkeypatch.chdir(mods)
    assert cli("mod", "new", "aux").status == 2 and not any(mods.iterdir())


@pytest.mark.parametrize(
    ("stored", "asked"), [("Hana", "hANA"), (unicodedata.normalize("NFD", "하늘" * 12), "하늘" * 12)]
)
def test_a_profile_is_found_however_the_disk_spells_it(cli, stored, asked):
    cli(*SIM, "--profile", "first")
    for path in list(user_folder("saves").iterdir()):
        path.rename(path.with_stem(stored))
    straight = cli("sim", "--bot", "idle", "--ticks", 6, *SMALL).summary["digest"]
    assert cli(*SIM, "--profile", asked).summary["digest"] == straight
    assert profile_names() == [unicodedata.normalize("NFC", stored)]


@pytest.mark.parametrize(
    ("id", "names"),
    [
        ("a", ["notes/aux.txt"]),
        ("a", ["why?.txt"]),
        ("a", ["notes./a.txt"]),
        ("a", ["Read.txt", "read.txt"]),
        ("a", ["Notes/a.txt", "notes/b.txt"]),
        ("a", ["deep/" * 50 + "a.txt"]),
        ("con", []),
    ],
)
@pytest.mark.long
def test_a_mod_that_some_disk_could_not_hold_is_installed_as_a_zip(cli, tmp_path, id, names):
    for _ in range(2):
        assert cli("mod", "install", zip_of(tmp_path, id, names), "--yes", *SMALL).status == 0
    assert [path.name for path in user_folder("mods").glob("[!.]*")] == [f"mod-{id}.zip"]
    assert next(mod for mod in cli("mod", "list", "--json", *SMALL).json if mod["id"] == id)["loaded"]
    with zipfile.ZipFile(user_folder("mods") / f"mod-{id}.zip") as kept:
        assert [kept.read(f"{id}/{name}").decode() for name in names] == names


def test_what_finder_and_explorer_leave_is_no_mod(mods):
    (mods / "New folder").mkdir()
    for name in (".DS_Store", "desktop.ini", "Icon\r")[: 2 if sys.platform == "win32" else 3]:
        (mods / "New folder" / name).touch()
    assert [mod.id for mod in build(mods).mods if mod.origin == "extra"] == []


def test_a_junction_cannot_leave_the_mod(mods, tmp_path, monkeypatch):
    junction, real = write_mod(mods, "a", {}) / "data", os.path.realpath
    monkeypatch.setattr("threehearts.mods.files._HAS_JUNCTIONS", True)
    monkeypatch.setattr(
        os.path, "realpath", lambda path, **how: real(tmp_path if path == str(junction) else path, **how)
    )
    assert "leads outside the mod" in status(build(mods), "a").reason


def test_consent_holds_when_the_mods_folder_has_two_names(cli, home, mods):
    home.mkdir()
    (home / "mods").symlink_to(mods, target_is_directory=True)
    mod = write_mod(mods, "a", code="raise SystemExit('it ran')", manifest="")
    assert [problem["code"] for problem in cli("mod", "check", mod, "--json", *SMALL).json] == ["consent"]


def test_an_edit_is_seen_when_the_system_spells_its_folder_otherwise(mods):
    watcher = Watcher([mods])
    reported = Path(unicodedata.normalize("NFD", str(mods)).upper())
    for name in ("a/._main.json", "a/main.json"):
        watcher.dispatch(events.FileModifiedEvent(str(reported / name)))
    watcher.dispatch(events.FileModifiedEvent(f"{reported}2/a/main.json"))
    assert wait_until(watcher.settled) == [mods.resolve() / "a/main.json"]
    watcher.stop()


def test_an_overflow_of_events_counts_as_a_change(mods):
    watcher = Watcher([mods])
    lost = SimpleNamespace(event_type="events_lost", is_directory=True, src_path=str(mods.resolve()), dest_path="")
    watcher.on_any_event(lost)
    assert wait_until(watcher.settled) == [mods.resolve()]
    watcher.stop()


@pytest.mark.parametrize(
    ("encoding", "terminal", "shown"),
    [("cp949", True, "정령".encode("cp949")), ("cp1252", True, b"??"), ("cp1252", False, "정령".encode())],
)
def test_output_suits_a_terminal_and_is_utf8_in_a_pipe(monkeypatch, encoding, terminal, shown):
    class Screen(io.BytesIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(screen := Screen(), encoding, write_through=True))
    assert main(["content", "show", "monsters", SPIRIT, "--lang", "ko"]) == 0
    assert shown in screen.getvalue()


@pytest.mark.long
def test_no_command_leans_on_the_systems_encoding(tmp_path):
    strict = {
        "PYTHONWARNDEFAULTENCODING": "1",
        "PYTHONWARNINGS": "always::EncodingWarning",
        "PYTHONIOENCODING": "cp949",
    }
    for arguments in (("mod", "new", "a"), (*SIM, "--events", "e", "--record", "r", "--profile", "하늘")):
        done = subprocess.run(command(*arguments), cwd=tmp_path, env=os.environ | strict, capture_output=True)
        assert done.returncode == 0 and not re.search(rb"threehearts\w*[/\\].*EncodingWarning", done.stderr), (
            done.stderr
        )


def test_bisect_works_without_fork(cli, mods, tmp_path, monkeypatch):
    write_mod(mods, "a", code=TALLY.replace("+= 1", "//= 0"), manifest="")
    cli(*SIM, "--mods", mods, "--record", tmp_path / "r")
    monkeypatch.setattr(bisect, "sys", SimpleNamespace(platform="win32"))
    assert cli("mod", "bisect", tmp_path / "r", "--mods", mods, "--json", *SMALL).json == {"mods": ["a"]}


def test_every_shipped_file_fits_every_system():
    places = [path for top in ("core", "plugins", "assets", "mods") for path in (ROOT / top).rglob("*")]
    names = [path.relative_to(ROOT).as_posix() for path in places if "__pycache__" not in path.parts]
    assert [name for name in names if len(name) > 100 or not all(map(paths.is_portable, name.split("/")))] == []
    assert len(set(map(paths.folded, names))) == len(names)
