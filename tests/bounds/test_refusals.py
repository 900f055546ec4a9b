"""Data that would hang the game, fill its memory or make a plugin raise is refused, at the line that wrote it."""

import pytest

from arena import striker
from support import build, loaded, patch, status, write_mod


def together(depth, pattern):
    return {"type": "together", "patterns": [together(depth - 1, pattern)] * 8} if depth else pattern


def refusal(mods, data, files=None):
    """The mod's first error, and the line of its file that it points at."""
    folder = write_mod(mods, "greedy", data, manifest="", files=files)
    built = build(mods)
    assert loaded(built) == []
    assert all(mod.loaded for mod in built.mods if mod.origin == "builtin")
    error = status(built, "greedy").errors[0]
    return error.message, (folder / error.file).read_text(encoding="utf-8").splitlines()[error.line - 1]


REFUSED = {
    "nested patterns": (
        {"monsters": [striker(together(4, {"type": "shots", "count": 64}))]},
        "lays 262,144 zones, and the limit is 512",
        '"pattern"',
    ),
    "a source's count": (patch("edengo:act_1", "regions", set={"sources.0.count": 1e9}), "at most 1000", "count"),
    "a pulse": (patch("arcana:burn", "statuses", set={"pulse_every": 1e-12}), "0.000001", "pulse_every"),
    "the player": (patch("world:player", "avatars", delete=True), "cannot be deleted", "delete"),
}


@pytest.mark.parametrize(("data", "words", "line"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_where_it_was_written(mods, data, words, line):
    message, written = refusal(mods, data)
    assert words in message
    assert line in written
