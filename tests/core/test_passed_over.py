"""Nothing where mods or data belong is passed over in silence, and no advice is what the author has already done."""

import io
import json
import struct
import tarfile
import unicodedata
import zipfile
import zlib

import pytest

from support import build, status, write_mod
from threehearts.content.document import parse_document
from threehearts.mods.manifest import read_manifest
from threehearts.mods.mod import open_mod

LEAN = ("ui", "display")
MANIFEST = 'id = "a"\nversion = "1.0"\n'
DOT = "colors a ink\nsprite dot\npart p\na\n"
BEEP = {"sounds": [{"id": "beep", "volume": 0.1, "voices": [{"wave": "sine", "pitch": 99, "duration": 0.1}]}]}


def louder(factor=2, id="beep"):
    return json.dumps({"patches": [{"kind": "sounds", "id": id, "multiply": {"volume": factor}, "optional": True}]})


def loaded_with(mods, files, data=BEEP):
    write_mod(mods, "a", data, manifest="", files=files)
    built = build(mods, without=LEAN)
    return built, {problem.file: problem.message for problem in status(built, "a").problems}


COPIES = [
    "data/up/hp (Mina's conflicted copy 2026-01-02).json",
    "data/up/hp (미나의 충돌된 사본 2026-01-02).json",
    "data/up/hp (Copia en conflicto de Ana 2026-01-02).json",
    "data/up/hp.sync-conflict-20260102-093612-ABCDEFG.json",
    "data/up/hp_conflict-20260102-093612.json",
    "data/up/hp (SFConflict mina 2026-01-02-09-36-12).json",
    "data/up/hp_NAS_Jan-02-093612-2026_Conflict.json",
    "data/up/hp_REMOTE_4711.json",
    "data/up/hp-DESKTOP-4F2A9BC.json",
    "data/up/hp-Mina’s MacBook Air.json",
    "data/up/hp (1).json",
    "data/up/hp 2.json",
    "data/up/hp - Copy (2).json",
    "data/up/hp - 복사본.json",
    "data/up copy/hp.json",
    "data/gone (conflicted copy 2026-01-02).json",
]


def test_a_copy_is_named_and_not_applied_again(mods):
    files = {"data/up/hp.json": louder(), "data/up/hp_old.json": louder(), **dict.fromkeys(COPIES, louder(3))}
    built, found = loaded_with(mods, files | {"locale/ko.json": "{}", "locale/ko (1).json": "{"})
    assert built.content["sounds"]["a:beep"].volume == 0.2
    assert found.keys() == {*COPIES, "data/up/hp_old.json", "locale/ko (1).json"}
    assert [name for name in COPIES if '"data/up/hp.json"' not in found[name]] == COPIES[-1:]


def test_files_that_only_look_like_copies_are_read(mods):
    names = ["act.json", "act 2.json", "room (1).json", "conflict.json", "war (conflict).json", "#1.json"]
    files = {f"data/{name}": louder(id=f"n{index}") for index, name in enumerate(names)}
    files |= {"data/act_hard.json": louder(3, "n0"), "locale/pt.json": "{}", "locale/pt-BR.json": "{}"}
    built, found = loaded_with(mods, files)
    assert (found, files.keys() - status(built, "a").files.checksums.keys()) == ({}, set())
    assert status(built, "a").files.copies == {}


def test_a_player_is_told_of_a_copy(cli, mods):
    write_mod(mods, "a", BEEP, manifest="", files={"data/main (1).json": json.dumps(BEEP)})
    result = cli("content", "list", "sounds", "--mods", mods, "--without", "ui")
    assert ("a:beep" in result.out, "a/data/main (1).json:1: this file is not read" in result.err) == (True, True)


UNREAD = {
    "data/hp.json.txt": 'Rename it to "data/hp.json"',
    "data/hp.yaml": "Save it as JSON",
    "data/hp": "Save it as JSON",
    "data/more.zip": "Unpack it",
    "data.7z": "Unpack it",
    "hp.json5": '"data", beside mod.toml',
    "assets/data/items.json": '"data", beside mod.toml',
    "locales/es.json": '"locale", beside mod.toml',
    "pl.po": '"locale", beside mod.toml',
    "locale/de.mo": '".po" file that it was compiled from',
    "locale/de.csv": '".po" and ".json"',
    "Plugin.py": 'exactly "plugin.py"',
    "plugin.py.txt": 'exactly "plugin.py"',
    "maps/cave (conflicted copy 2026-01-02).tmx": "sync tool",
    "other/mod.toml": "another mod",
}


def test_a_file_that_nothing_reads_is_named_with_its_fix(mods):
    harmless = ["README.md", "data/README.txt", "locale/a.pot", "locale/fr.po", "locale/fr.mo", "art/hero.aseprite"]
    later = json.dumps({"only_with": ["absent"], "sprites": [{"id": "dot", "pixels": "data/dot.px"}]})
    files = dict.fromkeys((*UNREAD, *harmless), "") | {"data/later.json": later, "data/dot.px": DOT}
    _, found = loaded_with(mods, files)
    assert found.keys() == UNREAD.keys()
    assert [name for name, words in UNREAD.items() if words not in found[name]] == []


def zipped(files, flags=0):
    """Names that are bytes are stored as they are, with no flag that says UTF-8."""
    buffer, stand_ins = io.BytesIO(), {}
    with zipfile.ZipFile(buffer, "w") as archive:
        for index, (name, content) in enumerate(files.items()):
            name, extra = name if isinstance(name, tuple) else (name, b"")
            if isinstance(name, bytes):
                stand_ins[stand_in := str(index).rjust(len(name), "Q")] = name
                name = stand_in
            entry = zipfile.ZipInfo(name)
            entry.extra = extra
            archive.writestr(entry, content)
            entry.flag_bits |= flags
    data = buffer.getvalue()
    for stand_in, name in stand_ins.items():
        data = data.replace(stand_in.encode(), name)
    return data


def tarred():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a/mod.toml"))
    return buffer.getvalue()


def test_whatever_else_lies_in_a_mods_folder_is_listed_with_its_fix(mods):
    files = {
        "tarred-1.2.tar.gz": (tarred(), "tarred", "unpack it, or pack it as a zip"),
        "renamed.zip": (b"Rar!\x1a\x07\0", "renamed", "another kind of archive"),
        "page.zip": (b"<!DOCTYPE html>", "page", "a web page"),
        "half.zip.crdownload": (zipped({"mod.toml": MANIFEST})[:40], "half.zip.crdownload", "download finish"),
        "locked.zip": (zipped({"mod.toml": MANIFEST}, flags=1), "locked", "password"),
        "nested.zip": (zipped({"inner.zip": b""}), "nested", 'inside "inner.zip"'),
        "hp.json": (b"{}", "hp.json", 'under "data/" in a mod\'s folder'),
        "hidden/mod.toml.txt": (b"", "hidden", 'Rename "mod.toml.txt"'),
    }
    others = {"README.txt": b"", "index.json": b"{}", "a.rar": b"Rar!", "a.mod": zipped({"mod.toml": MANIFEST})}
    for name, data in ({name: one[0] for name, one in files.items()} | others).items():
        (mods / name).parent.mkdir(exist_ok=True)
        (mods / name).write_bytes(data)
    found = {mod.id: mod for mod in build(mods, without=LEAN).mods if mod.origin == "extra"}
    assert found.keys() == {"a", *(id for _, id, _ in files.values())}
    assert [id for _, id, words in files.values() if words not in found[id].reason] == []
    assert (found["a"].loaded, "a.rar is not. Remove that if it is the same" in found["a"].problems[0].message) == (
        1,
        1,
    )


def test_of_two_archives_with_one_name_neither_is_said_to_be_used(mods):
    for name in ("a.rar", "a.7z"):
        (mods / name).write_bytes(b"Rar!")
    (mod,) = (mod for mod in build(mods, without=LEAN).mods if mod.id == "a")
    assert sorted(problem.message.partition(",")[0] for problem in mod.problems) == [
        "a.7z is not a zip",
        "a.rar is not a zip",
    ]


def test_a_mod_unpacked_straight_into_the_mods_folder_is_one_problem(home):
    write_mod(home, "mods", BEEP, manifest="")
    write_mod(home / "mods", "fine", manifest="")
    found = {mod.id: mod.reason for mod in build(without=LEAN).mods if mod.origin == "player"}
    assert (len(found), found["fine"], "into a new folder" in found["mod.toml"]) == (2, None, True)


def test_data_beside_the_mods_folder_in_its_zip_is_named(mods):
    (mods / "a.zip").write_bytes(zipped({"a/mod.toml": MANIFEST, "data/hp.json": "{}", "README.txt": ""}))
    assert [problem.file for problem in status(build(mods, without=LEAN), "a").problems] == ["../data/hp.json"]


def with_a_sprite(mods, stored, name):
    data = json.dumps({"sprites": [{"id": "dot", "pixels": name}]})
    (mods / "a.zip").write_bytes(zipped({"mod.toml": MANIFEST, "data/a.json": data, "dot.px": DOT, stored: DOT}))
    return status(build(mods, without=LEAN), "a")


@pytest.mark.parametrize(("name", "page"), [("勇者.px", "cp932"), ("용사.px", "cp949"), ("герой.px", "cp866")])
def test_no_code_page_is_guessed(mods, name, page):
    (error,) = with_a_sprite(mods, name.encode(page), name).errors
    assert ("names are not UTF-8" in error.message, "Did you mean" in error.message) == (True, False)


def test_names_that_are_not_utf8_cost_nothing_if_nothing_needs_them(mods):
    mod = with_a_sprite(mods, "説明.txt".encode("cp932"), "dot.px")
    assert (mod.loaded, [problem.code for problem in mod.problems]) == (True, ["encoding"])
    (mods / "b.zip").write_bytes(zipped({"勇者/mod.toml".encode("cp932"): MANIFEST}))
    assert open_mod(mods / "b.zip", "extra").problems == []


def test_utf8_names_are_read_however_a_zip_gives_them(mods):
    old, new = "勇者.px".encode("cp932"), "勇者.px".encode()
    field = struct.pack("<HHBI", 0x7075, 5 + len(new), 1, zlib.crc32(old)) + new
    assert [with_a_sprite(mods, stored, "勇者.px").problems for stored in (new, (old, field))] == [[], []]


def test_advice_about_a_path_fits_the_file_that_is_there(mods):
    paths = ["../sprites/dot.px", ".old/dot.px", unicodedata.normalize("NFD", "용사.px")]
    files = {f"data/{n}.json": json.dumps({"sprites": [{"id": f"s{n}", "pixels": paths[n]}]}) for n in range(3)}
    _, found = loaded_with(mods, files | dict.fromkeys(("sprites/dot.px", ".old/dot.px", "용사.px"), DOT))
    assert {name: message.rpartition(". ")[2] for name, message in found.items()} == {
        "data/0.json": 'Write "sprites/dot.px".',
        "data/1.json": "Rename it.",
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"a": 1,5}', "no separator but the point"),
        ('{"a": 50%}', "no unit"),
        ('{"a": 1,, "b": 2}', "two commas"),
        ('{"a": "say "hi""}', 'as \\"'),
        ('{"a": "C:\\users"}', "backslash"),
        ('{"a": "one\ntwo"}', "line break"),
        ('{"a": True}', "lower case"),
        ('{"a": 1 "b": 2}', "A comma or a closing bracket is missing"),
        ("{}\n{}", "one object"),
        ("```json\n{}\n```", "Markdown"),
        ("{\n<<<<<<< HEAD\n}", "merge"),
        ('{"a": \u200b1}', "zero width space"),
        ('{"a": "한글 한글 한글'.encode() + b'\xe9"}', "is UTF-8, except"),
    ],
)
def test_advice_about_json_fits_the_mistake(text, words):
    (problem,) = parse_document("a", "a.json", text if isinstance(text, bytes) else text.encode()).problems
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('id = "a"\nversion = "1.0 final"', "numbers and points"),
        ('id = "a"\n[requires]\nversion = "*"', "above any [table]"),
        (MANIFEST + 'version = "1.1"', "given twice"),
        (MANIFEST + 'name = "a",', "End the line"),
        (MANIFEST + 'name = "the "best" mod"', 'as \\"'),
        (MANIFEST + 'name = "C:\\mods"', "backslash"),
        (MANIFEST + "name = Frost", "in quotes"),
        ("```toml\n" + MANIFEST, "Markdown"),
    ],
)
def test_advice_about_a_manifest_fits_the_mistake(text, words):
    (problem,) = read_manifest(text.encode(), "a")[1]
    assert words in problem.message


def test_advice_about_a_requirement_fits_what_became_of_it(home):
    write_mod(home / "mods", "coded", code="", manifest="")
    write_mod(home / "mods", "Library-main", files={"mod.toml": "{"})
    for id in ("coded", "library"):
        write_mod(home / "mods", f"on_{id}", manifest=f'[requires]\n{id} = "*"')
    built = build(without=LEAN)
    assert "Agree to run its code" in status(built, "on_coded").reason
    assert "If Library-main is that mod, mend it" in status(built, "on_library").reason
