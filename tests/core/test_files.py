"""What real folders, zips and editors do to a mod."""

import codecs
import io
import json
import stat
import sys
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from support import (
    NOT_THE_KINGDOM,
    ONLY_THE_HUB,
    ROOT,
    SPIRIT,
    TALLY,
    Play,
    build,
    in_new_process,
    loaded,
    patch,
    status,
    write_mod,
)
from threehearts import Button
from threehearts.content.document import parse_document, read_document
from threehearts.mods.manifest import read_manifest
from threehearts.mods.mod import open_mod
from threehearts.sim.settings import load_settings
from threehearts_hub.kinds.doors import door_position

MANIFEST = 'id = "a"\nversion = "1.0"\nname = "한글"\n[requires]\narcana = "*"\n'
RENAME = json.dumps(patch(set={"name": "불꽃 // 정령"}), ensure_ascii=False, indent=1)


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def png(size=(4, 4), mode="RGBA"):
    buffer = io.BytesIO()
    Image.new(mode, size).save(buffer, "PNG")
    return buffer.getvalue()


def name_of_spirit(*folders):
    return build(*folders).content["monsters"][SPIRIT].name


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    ],
)
def test_every_text_file_may_have_a_bom_crlf_or_utf16(mods, encode):
    data = {
        "sprites": [{"id": "dot", "pixels": "sprites/dot.px"}],
        "maps": [{"id": "m", "tileset": "hub:room", "file": "maps/m.txt"}],
    }
    files = {
        "mod.toml": MANIFEST,
        "data/a.json": RENAME,
        "data/b.json": json.dumps(data),
        "plugin.py": "# 주석\n" + TALLY,
        "locale/en.json": '{"x": "y"}',
        "sprites/dot.px": "colors a ink\nsprite dot\npart p\na\n",
        "maps/m.txt": "###\n#S#\n",
    }
    write_mod(mods, "a", files={name: encode(text) for name, text in files.items()})
    built = build(mods)
    assert (built.content["monsters"][SPIRIT].name, built.content["maps"]["a:m"].width) == ("불꽃 // 정령", 3)
    assert status(built, "a").manifest.name == "한글"


@pytest.mark.parametrize("text", ["", "  \n", "// nothing yet\n/* still */", '{"monsters": [], /* x */}'])
def test_files_that_hold_nothing(mods, text):
    write_mod(mods, "a", text)
    assert loaded(build(mods)) == ["a"]


def test_cp949_is_named_with_the_way_out(mods):
    write_mod(mods, "a", RENAME.encode("cp949"))
    assert "a/data/main.json:7: the file is not UTF-8. Save it as UTF-8" in status(build(mods), "a").reason


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [("mod.toml", MANIFEST, 3), ("plugin.py", "\n\nNAME = '한글'", 3), ("locale/ko.json", '{\n"x": "한글"}', 2)],
)
def test_cp949_in_any_other_file_is_named_too(mods, file, text, line):
    write_mod(mods, "a", manifest="", files={file: text.encode("cp949")})
    reason = status(build(mods, without=ONLY_THE_HUB), "a").reason
    assert reason.startswith(f"a/{file}:{line}:") and "Save it as UTF-8" in reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_edited_in_notepad_are_read(home, encoding):
    (home / "config").mkdir(parents=True)
    (home / "config/settings.json").write_bytes('{\r\n"lang": "ko"}'.encode(encoding))
    settings, notice = load_settings()
    assert (settings.lang, notice) == ("ko", None)


def test_a_mods_own_folder_may_have_hangul_spaces_and_brackets(mods):
    write_mod(mods, "a", {"props": [{"id": "p", "sprite": "world:wanderer"}]}, "from .inner import *", "")
    (mods / "a/inner.py").write_text(TALLY, encoding="utf-8")
    (mods / "a").rename(mods / unicodedata.normalize("NFD", "내 모드 [v1] (2)"))
    play = Play(None, mods, without=ONLY_THE_HUB).step(2)
    assert ("a:p" in play.game.content["props"], play.game.snapshot().plugins["a"].fields) == (True, {"ticks": 2})


def test_the_same_id_in_two_files_is_named(mods):
    twice = json.dumps({"props": [{"id": "p", "sprite": "world:wanderer"}]})
    write_mod(mods, "a", manifest="", files={"data/one.json": twice, "data/two.json": twice})
    reason = status(build(mods, without=ONLY_THE_HUB), "a").reason
    assert all(words in reason for words in ("defined twice", "data/one.json", "data/two.json"))


@pytest.mark.long
def test_the_systems_encoding_makes_no_difference(mods, monkeypatch, tmp_path):
    monkeypatch.setenv("THREEHEARTS_HOME", str(tmp_path / "home"))
    write_mod(tmp_path / "ascii", "a", RENAME)
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        in_new_process("content", "show", "monsters", SPIRIT, "--mods", tmp_path / "ascii", **plain).json["name"]
        == "불꽃 // 정령"
    )


def test_a_broken_manifest_is_listed_and_the_others_load(cli, mods):
    write_mod(mods, "broken", files={"mod.toml": "{"})
    write_mod(mods, "fine")
    listed = {mod["id"]: mod for mod in cli("mod", "list", "--json", "--mods", mods).json}
    assert (listed["fine"]["loaded"], listed["broken"]["loaded"]) == (True, False)
    assert listed["broken"]["reason"].startswith("broken/mod.toml:1: not valid TOML")


@pytest.mark.parametrize("top", ["", "a/", "a/a/", "./"])
@pytest.mark.parametrize("as_zip", [False, True])
def test_wrapping_folders_zips_and_litter(home, top, as_zip):
    litter = [
        "__MACOSX/a/mod.toml",
        f"{top}data/._a.json",
        f"{top}.DS_Store",
        f"{top}data/a.json~",
        f"{top}data/.a.json.swp",
        f"{top}data/#a.json#",
    ]
    files = {f"{top}mod.toml": MANIFEST, f"{top}data/a.json": RENAME, **dict.fromkeys(litter, "\0junk")}
    (home / "mods").mkdir(parents=True)
    archive = zipped(home / "mods/download.zip", files)
    if not as_zip:
        zipfile.ZipFile(archive).extractall(home / "mods/a")
        archive.unlink()
    assert name_of_spirit() == "불꽃 // 정령"


def test_code_runs_from_a_zip(cli, mods):
    zipped(mods / "a.zip", {"mod.toml": MANIFEST, "plugin.py": "from .inner import *", "inner.py": TALLY})
    cli("sim", "--bot", "idle", "--ticks", 3, "--profile", "p", "--mods", mods)
    assert cli("profile", "show", "p", "--json").json["a"] == {"ticks": 3}


@pytest.mark.parametrize(
    ("written", "shipped", "warns"),
    [
        ("sprites/hero.png", "sprites/Hero.png", True),
        (r"sprites\hero.png", "sprites/hero.png", True),
        (r"sprites\\tree.png", "sprites/tree.png", True),
        (r"sprites\unit.png", "sprites/unit.png", True),
        ("sprites/용사.png", unicodedata.normalize("NFD", "sprites/용사.png"), False),
    ],
)
@pytest.mark.long
def test_file_names_as_other_systems_write_them(cli, mods, written, shipped, warns):
    folder = write_mod(mods, "a", '{"sprites": [{"id": "hero", "image": "' + written + '"}]}', files={shipped: png()})
    result = cli("mod", "check", folder, "--json")
    assert (result.status, [problem["severity"] for problem in result.json]) == (0, ["warning"] * warns)


@pytest.mark.parametrize("path", ["../outside.png", "/outside.png", "C:/outside.png", "sprites/../../outside.png"])
def test_an_asset_path_cannot_leave_the_mod(mods, path):
    (mods / "outside.png").write_bytes(png())
    write_mod(mods, "a", {"sprites": [{"id": "x", "image": path}]})
    assert "leads outside the mod" in status(build(mods), "a").reason


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_link_cannot_leave_the_mod(mods, tmp_path):
    (tmp_path / "secret.json").write_text(RENAME, encoding="utf-8")
    (write_mod(mods, "a", "{}") / "data/link.json").symlink_to(tmp_path / "secret.json")
    assert "a/data/link.json:1: this link leads outside" in status(build(mods), "a").reason
    assert name_of_spirit(mods) == "Flame Spirit"


@pytest.mark.parametrize("entry", ["../evil.txt", "..\\evil.txt", "data/../../evil.txt", "{here}/evil.txt"])
def test_a_zip_entry_cannot_leave_the_mod(cli, tmp_path, entry):
    entry = entry.format(here=tmp_path)
    result = cli("mod", "install", zipped(tmp_path / "a.zip", {"mod.toml": MANIFEST, entry: "x"}))
    assert (result.status, "leads outside" in result.err, list(tmp_path.rglob("*evil*"))) == (1, True, [])


def test_a_link_in_a_zip_is_refused(cli, tmp_path, home):
    link = zipfile.ZipInfo("data/link.json")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    result = cli("mod", "install", zipped(tmp_path / "a.zip", {"mod.toml": MANIFEST, link: "../../secret.json"}))
    assert (result.status, "is a link" in result.err, list(home.rglob("link.json"))) == (1, True, [])


def test_a_data_only_mod_runs_no_code(mods, tmp_path):
    write_mod(mods, "a", RENAME, files={"__init__.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    assert (name_of_spirit(mods), (tmp_path / "ran").exists()) == ("불꽃 // 정령", False)


def bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("mod.toml", MANIFEST)
        with archive.open("audio/big.wav", "w") as entry:
            for _ in range(513):
                entry.write(bytes(2**20))
    return path


PAST_THE_LIMITS = {
    "512 MB": lambda mods: bomb(mods / "a.zip"),
    "20,000 files": lambda mods: zipped(
        mods / "a.zip", {"mod.toml": MANIFEST, **{f"f/{n}": "" for n in range(20_000)}}
    ),
    "16 MB": lambda mods: write_mod(mods, "a", b" " * (16 * 2**20 + 1)),
    "64 levels": lambda mods: write_mod(mods, "a", "[" * 1_000_000),
    "1,024 tiles": lambda mods: write_mod(
        mods, "a", {"maps": [{"id": "m", "tileset": "hub:room", "layout": ["." * 1025]}]}
    ),
    "8,192 pixels": lambda mods: write_mod(
        mods, "a", {"sprites": [{"id": "s", "image": "s.png"}]}, files={"s.png": png((16_000, 16_000), "1")}
    ),
}


@pytest.mark.parametrize("limit", PAST_THE_LIMITS)
@pytest.mark.long
def test_past_a_limit_is_a_quick_refusal_in_little_memory(mods, limit):
    resource = pytest.importorskip("resource")

    lean = [word for id in NOT_THE_KINGDOM for word in ("--without", id)]

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (220 * 2**20, 220 * 2**20))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    result = in_new_process("mod", "check", PAST_THE_LIMITS[limit](mods), *lean, before=cap)
    assert (result.status, limit in result.out, "which is the limit" in result.out) == (1, True, True), result


def test_unprintable_names_and_markup_are_harmless(cli, mods):
    write_mod(mods, "a", json.dumps(patch(set={"name": "[red]a\x01b\x1b[31m\ud800"})))
    write_mod(mods, "b", json.dumps(patch(set={"[red]\x1b[2J": 1})))
    result = cli("content", "list", "monsters", "--mods", mods)
    assert "[red]a□b□[31m" in result.out
    assert "[red]□[2J" in result.err


def test_unprintable_names_and_markup_are_harmless_in_the_game(mods):
    door = patch("hub:kingdom", "doors", set={"name": "[red]a\x01b\x1b[31m\ud800"})
    write_mod(mods, "a", json.dumps(door), manifest='name = "[red]\\u0001mod"')
    play = Play(None, mods, without=ONLY_THE_HUB, interactive=True)
    play.game.player.position = door_position(play.game, "hub:kingdom")
    play.shell.notify("[red]\x07\ud800")
    assert {"[red]a□b□[31m□", "[red]□□"} <= set(play.step().texts())
    assert "[red]□mod 1.0.0" in play.tap(Button.PAUSE).choose("Mods").texts()


def mangled(original):
    edits = st.lists(
        st.tuples(st.integers(0, len(original) - 1), st.integers(0, 6), st.binary(max_size=3)), min_size=1, max_size=4
    )

    def apply(changes):
        data = original
        for at, cut, insert in changes:
            data = data[:at] + insert + data[at + cut :]
        return data

    return edits.map(apply)


@given(mangled((ROOT / "mods/frost_hound/data/hound.json").read_bytes()) | st.binary(max_size=20))
def test_any_data_file_is_read_or_named(data):
    document = read_document("a", "data/x.json", data)
    assert document.value is not None or document.problems or not document.lines
    assert all(1 <= problem.line <= data.count(b"\n") + data.count(b"\r") + 1 for problem in document.problems)


@given(mangled(MANIFEST.encode()) | st.binary(max_size=20))
def test_any_manifest_is_read_or_named(data):
    manifest, problems = read_manifest(data, "folder")
    assert problems or manifest.id != "folder"


def good_zip():
    return zipped(io.BytesIO(), {zipfile.ZipInfo("mod.toml"): MANIFEST, zipfile.ZipInfo("plugin.py"): TALLY}).getvalue()


@given(mangled(good_zip()))
def test_any_zip_is_read_or_named(tmp_path, data):
    (tmp_path / "download.zip").write_bytes(data)
    mod = open_mod(tmp_path / "download.zip", "extra")
    assert mod.errors or mod.id == "a"


def test_the_built_in_files_have_nothing_that_only_a_scan_finds():
    """A start does not scan them."""
    files = [path for path in (ROOT / "assets").rglob("*.json") if {"data", "locale"} & set(path.parts)]
    assert len(files) > 200
    assert [one for path in files for one in parse_document("", str(path), path.read_bytes()).problems] == []
