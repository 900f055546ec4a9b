"""A record that no other refers to can be deleted and not be missed, or else its deletion is refused."""

import random

import pytest

from bounds.trial import Bench
from bounds.uses import Player
from support import build, loaded, status, write_mod
from threehearts.content import memo


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("mods"))


def deleting(records):
    return [{"kind": kind, "id": id, "delete": True} for kind, id in records]


def named_by_code(bench):
    return {named for model in bench.kinds.values() for named in model.named_by_code}


def without(bench, records):
    built = bench.build
    for kind in {kind for kind, _ in records}:
        built = bench.replacing(
            kind, {id: one for id, one in built.content[kind].items() if (kind, id) not in records}, built
        )
    return built


def holds_together(bench, content):
    if any(not records and bench.kinds[kind].never_empty for kind, records in content.items()):
        return False
    return not any(any(record.check(content)) for records in content.values() for record in records.values())


def most_that_can_go(bench, gone, candidates):
    """Some are held by a check and not by a reference, as the last cave room of a theme is."""
    if holds_together(bench, without(bench, both := gone | set(candidates)).content):
        return both
    if len(candidates) == 1:
        return gone
    half = len(candidates) // 2
    return most_that_can_go(bench, most_that_can_go(bench, gone, candidates[:half]), candidates[half:])


def unreferenced(bench, gone=frozenset()):
    left = [(kind, id) for kind, records in bench.build.content.items() for id in records if (kind, id) not in gone]
    held = named_by_code(bench) | {record for record in left if record[0] == "controls"}
    for record in left:
        held |= {(kind, id) for _, kind, id in memo._latest["en", *record].lookups.references} - {record}
    return [record for record in left if record not in held]


def tour(built):
    """Play a little of every scene that is left."""
    player = Player(built, random.Random(0), 1)
    for scene in built.scenes:
        if any(scene in built.content[kind] for kind in ("chapters", "regions")):
            player.enter(scene).wander(6).finish()
    for scene in ("hub:room", "alchemy:expedition", "endings:ending"):
        player.enter(scene).wander(18).finish()


def test_each_record_that_code_names_is_refused_at_its_own_line(bench, mods):
    named = sorted(named_by_code(bench))
    folder = write_mod(mods, "purge", {"patches": deleting(named)}, manifest="")
    built = build(mods)
    lines = (folder / "data/main.json").read_text(encoding="utf-8").splitlines()
    errors = [error for error in status(built, "purge").errors if "code names it" in error.message]
    assert loaded(built) == []
    assert sorted(lines[error.line - 2].split('"')[3] for error in errors) == sorted(id for _, id in named)


@pytest.mark.parametrize("kind", ["depth_bands", "regions"])
def test_the_last_of_a_kind_that_the_game_needs_stays(bench, mods, kind):
    write_mod(mods, "purge", {"patches": deleting((kind, id) for id in bench.build.content[kind])}, manifest="")
    assert any("is the last of the" in error.message for error in status(build(mods), "purge").errors)


@pytest.mark.long
def test_all_that_nothing_refers_to_can_be_deleted(bench):
    gone = most_that_can_go(bench, set(), unreferenced(bench))
    built = bench.load(*deleting(sorted(gone)))
    assert len(gone) > 500
    assert not any(id in built.content[kind] for kind, id in gone)
    tour(built)


@pytest.mark.long
def test_deleting_can_go_on_until_only_what_the_game_needs_is_left(bench):
    gone = set()
    while (more := most_that_can_go(bench, gone, unreferenced(bench, gone))) != gone:
        gone = more
    built = bench.load(*deleting(sorted(gone)))
    assert not built.content["monsters"]
    tour(built)
