"""Sources, search, install and update, in a game that is not Three Hearts."""

import hashlib
import io
import itertools
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shelf import Shelf
from support import write_mod
from threehearts import Refusal, Settings
from threehearts_tools.catalog import fetching, solving
from threehearts_tools.catalog.formats import fits
from threehearts_tools.catalog.offers import Offer
from threehearts_tools.catalog.solving import Need, Unsolvable, solve


def test_the_index_gives_versions_needs_sizes_and_hashes_and_runs_no_code(player, shelf):
    shelf.add("top", "2.0", {"base": ">=1"}, code="raise SystemExit", files={"picture.png": b"png"})
    (shelf.folder / "index.json").unlink()
    player.mod("index", shelf.folder)
    top, data = (
        json.loads((shelf.folder / "index.json").read_bytes())["mods"][1],
        (shelf.folder / "top-2.0.zip").read_bytes(),
    )
    facts = {"file": "top-2.0.zip", "size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    assert top["releases"] == [{**facts, "version": "2.0", "code": True, "requires": {"base": ">=1"}}]
    assert (shelf.folder / top["picture"]["file"]).read_bytes() == b"png"
    (shelf.folder / "torn.zip").write_bytes(data[:40])
    assert "torn.zip" in player.refused("index", shelf.folder)


def test_search_finds_any_word_in_any_language_and_prints_no_forged_line(player, shelf):
    top = 'name = "Ice\\nFORGED \\u001b[2J\\u202e"\ndescription = "Cold base"\nauthors = ["Ann", {name = "Bo"}]'
    for version in ("1.9", "1.10", "2.0b1"):
        shelf.add("ice", version, top=top, files={"locale/ko_KR.po": 'msgid "Cold base"\nmsgstr "차가운 것"\n'})
    assert [(one["id"], one["version"]) for one in player.mod("search", "BASE", "--json").json] == [
        ("base", "1.0"),
        ("ice", "1.10"),
    ]
    (found,) = player.mod("search", "차가운", "bo", "--json", "--lang", "ko").json
    assert (found["name"], found["author"], found["description"]) == ("Ice FORGED [2J", "Ann, Bo", "차가운 것")
    assert len(player.mod("search", "ice").out.splitlines()) == 2


@pytest.mark.long
def test_with_no_source_the_examples_are_offered(cli):
    assert "frost_hound" in [one["id"] for one in cli("mod", "search", "--json").json]
    assert 'Switch on "frost_hound"' in cli("mod", "install", "frost_hound").out


def test_an_install_brings_what_it_requires_and_steps_back_from_what_cannot_fit(player, shelf):
    shelf.add("base", "2.0")
    shelf.add("middle", "1.0", {"base": "<2"})
    shelf.add("middle", "2.0", {"tiny": ">=9"})
    shelf.add("top", "1.0", {"middle": "*", "base": "*"})
    assert "(3/3)" in player.mod("install", "top").err
    assert player.loaded() == ["base 1.0", "middle 1.0", "top 1.0"]
    assert '"middle" 1.0 requires "base" <2' in player.refused("install", "base>=2")
    assert '"base" is held at 1.0' in player.mod("update").err


def test_nothing_but_a_request_for_it_touches_the_network(player, shelf, mods, tmp_path):
    player.mod("install", write_mod(mods, "own", manifest=""))
    for words in (("list",), ("source", "list"), ("export", tmp_path / "s.json"), ("sync", tmp_path / "s.json")):
        player.mod(*words)
    assert (player.run("sim", "--bot", "idle", "--ticks", 1).status, shelf.requests) == (0, [])
    player.mod("install", write_mod(mods, "needy", manifest='[requires]\nbase = "*"'))
    assert shelf.requests == ["index.json", "base-1.0.zip"]


def test_with_no_source_files_can_be_installed_in_any_order(player, shelf, mods):
    player.mod("source", "remove", f"{shelf.url}/index.json")
    assert "will not load yet" in player.mod("install", write_mod(mods, "top", manifest='[requires]\nbase = "*"')).err
    player.mod("install", shelf.folder / "base-1.0.zip")
    assert player.loaded() == ["base 1.0", "top 1.0.0"]


def test_an_update_keeps_switches_and_a_downgrade_is_said_and_asked_for(player, shelf):
    shelf.add("idle")
    player.mod("install", "base", "idle")
    player.mod("disable", "idle")
    for id, version in (("base", "2.0"), ("base", "3.0a1"), ("idle", "2.0")):
        shelf.add(id, version, conflicts={"idle": "*"})
    assert player.mod("update").out.count("from 1.0 to 2.0") == 2
    assert player.loaded() == ["base 2.0"]
    shelf.add("old", requires={"base": "<2"})
    assert "older version?" in player.refused("install", "old")
    assert 'Downgrade "base" from 2.0 to the older version 1.0' in player.mod("install", "old", "--yes").out


def test_new_code_runs_only_after_consent(player, shelf, tmp_path, monkeypatch):
    for version in ("1.0", "2.0"):
        shelf.add("coded", version, {"base": "*"}, code=f"open({str(tmp_path / version)!r}, 'w').close()")
        words = ("install", "coded") if version == "1.0" else ("update",)
        assert "not sandboxed" in player.refused(*words) and not (tmp_path / version).exists()
        monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
        player.mod(*words)
        assert player.loaded() == ["base 1.0", f"coded {version}"]


@pytest.mark.long
def test_a_second_source_cannot_take_a_mod_over_or_replace_the_game(player, shelf, tmp_path):
    player.mod("install", "base")
    other = Shelf(tmp_path / "theirs")
    other.add("base", "99")
    other.add("tiny", "99")
    other.add("theirs", requires={"base": "*"})
    player.mod("source", "add", other.folder / "index.json")
    for action in ("remove", "add"):  # The other is now the first.
        player.mod("source", action, shelf.url)
    assert "comes from another of your sources" in player.mod("update").err
    assert "part of the game" in player.refused("install", "tiny")
    player.mod("install", "theirs")
    assert player.loaded() == ["base 1.0", "theirs 1.0"]


def release(shelf, **changes):
    with shelf.edited() as index:
        index["mods"][-1]["releases"][0] |= changes


def swap(shelf, **files):
    """Another zip in the place of top's, with the index's size and hash made to match."""
    with zipfile.ZipFile(path := shelf.folder / "top-1.0.zip", "w") as archive:
        for name, text in ({"mod.toml": 'id = "top"\nversion = "1.0"\n[requires]\nbase = "*"'} | files).items():
            archive.writestr(name, text)
    release(shelf, size=path.stat().st_size, sha256=hashlib.sha256(path.read_bytes()).hexdigest())


def answer(name, *arguments, **headers):
    return lambda shelf: shelf.tricks.update({name: lambda request: request.reply(*arguments, **headers)})


SPOILT = {
    "SHA-256 hash that its index": lambda shelf: release(shelf, sha256="0" * 64),
    "larger than the size": lambda shelf: release(shelf, size=10),
    "is incomplete": answer("top-1.0.zip", 200, b"PK"),
    "broke off": answer("top-1.0.zip", 200, b"PK", Content_Length=200),
    "HTTP 404": lambda shelf: (shelf.folder / "top-1.0.zip").unlink(),
    "HTTP 302": answer("top-1.0.zip", 302, Location="/top-1.0.zip"),
    "is malformed (Invalid JSON": answer("index.json", 200, b"<html>"),
    "recursion limit": answer("index.json", 200, b"[" * 5000),
    "too large": answer("index.json", 200, b" " * 5001),
    "newer format": answer("index.json", 200, b'{"format": 2}'),
    "lie in the folder": lambda shelf: release(shelf, file="../top-1.0.zip"),
    "0.version": lambda shelf: release(shelf, version="new"),
    "0.size": lambda shelf: release(shelf, size=2**40),
    "differ: id": lambda shelf: swap(shelf, **{"mod.toml": 'id = "base"\nversion = "1.0"'}),
    "differ: code": lambda shelf: swap(shelf, **{"plugin.py": "raise SystemExit"}),
    "leads outside": lambda shelf: swap(shelf, **{"../evil.txt": ""}),
    "top/data/a.json": lambda shelf: swap(shelf, **{"data/a.json": "{"}),
    '"gone" is not to be had': lambda shelf: release(shelf, requires={"gone": "*"}),
    'conflicts with "base"': lambda shelf: release(shelf, conflicts={"base": "*"}),
}


@pytest.mark.parametrize("words", SPOILT)
def test_whatever_is_wrong_with_a_source_is_named_and_changes_nothing(player, shelf, monkeypatch, words):
    monkeypatch.setattr(fetching, "INDEX_BYTES", 5000)
    shelf.add("top", requires={"base": "*"})
    SPOILT[words](shelf)
    assert words in player.refused("install", "base", "top", "--yes")


def test_a_redirect_is_followed_on_the_same_host_alone(player, shelf, tmp_path):
    with Shelf(tmp_path / "theirs").served() as other:
        answer("base-1.0.zip", 302, Location=f"{other.url}/base-1.0.zip")(shelf)
        assert ("another host" in player.refused("install", "base"), other.requests) == (True, [])
    answer("base-1.0.zip", 302, Location="/base-1.0.zip?moved")(shelf)
    player.mod("install", "base")


def test_a_place_that_is_no_source_is_not_kept(player, shelf, tmp_path, monkeypatch):
    assert "has no index.json" in player.refused("source", "add", f"{shelf.url}/elsewhere")
    assert "has no index.json" in player.refused("source", "add", tmp_path)
    assert "secret" not in player.refused("source", "add", shelf.url.replace("//", "//me:secret@"), status=2)
    assert [fetching._is_near(host) for host in ("localhost", "::1", "example.org")] == [True, True, False]
    monkeypatch.setattr(fetching, "_is_near", lambda host: False)
    shelf.requests.clear()
    assert ("not encrypted" in player.refused("source", "add", shelf.url), shelf.requests) == (True, [])


def test_a_change_that_would_break_another_mod_or_cannot_be_stored_is_taken_back(player, shelf, monkeypatch):
    control = {"controls": [{"id": "jump", "name": "Jump"}]}
    shelf.add("lib", data=control)
    shelf.add("user", requires={"lib": "*"}, data={"controls": [{"id": "hop", "extends": "lib:jump"}]})
    player.mod("install", "user")
    shelf.add("lib", "2.0")
    assert '"user" loads now, and would stop' in player.refused("update")
    shelf.add("lib", "3.0", {"base": "*"}, data=control)

    def refuse(settings):
        raise Refusal("The disk is full.")

    monkeypatch.setattr(Settings, "save", refuse)
    assert "disk is full" in player.refused("update")


_RANGES = st.dictionaries(st.sampled_from("abcd"), st.sampled_from(["*", "==1", "==2", ">=2", "<3"]), max_size=2)


@given(st.lists(st.tuples(_RANGES, _RANGES), min_size=12, max_size=12))
def test_the_solver_finds_a_fit_exactly_when_trying_everything_does(drawn):
    offers = {id: [] for id in "abcd"}
    for (id, version), (requires, conflicts) in zip(itertools.product("abcd", "321"), drawn, strict=True):
        rivals = {other: versions for other, versions in list(conflicts.items())[1:] if other != id}
        offers[id].append(Offer(id, version, {k: v for k, v in requires.items() if k > id}, rivals, False, None))

    def is_whole(chosen):
        def meets(id, versions):
            return id in chosen and fits(chosen[id].version, versions)

        return {"a", "b"} <= chosen.keys() and all(
            all(meets(*need) for need in one.requires.items()) and not any(meets(*it) for it in one.conflicts.items())
            for one in chosen.values()
        )

    try:
        assert is_whole(solve([Need("a", asked=True), Need("b")], offers.get))
    except Unsolvable:
        every = itertools.product(*([None, *versions] for versions in offers.values()))
        assert not any(is_whole({one.id: one for one in picked if one}) for picked in every)


def test_an_index_made_to_tie_the_solver_up_is_refused(monkeypatch):
    monkeypatch.setattr(solving, "_MOST_COMPARISONS", 20_000)
    ids = [f"m{number}" for number in range(12)]  # Twelve mods, and eleven versions that no two can share.

    def offers(id):
        return [Offer(id, str(n), {}, dict.fromkeys(ids, f"=={n}"), False, None) for n in range(11)]

    with pytest.raises(Refusal, match="too many ways"):
        solve(map(Need, ids), offers)
