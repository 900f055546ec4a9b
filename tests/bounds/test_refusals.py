"""Data that would hang the game, fill its memory or make a plugin raise is refused, at the line that wrote it."""

import pytest

from arena import striker
from support import build, loaded, patch, status, write_mod


def together(depth, pattern):
    return {"type": "together", "patterns": [together(depth - 1, pattern)] * 8} if depth else pattern


def refusal(mods, data, files=None):
    """The mod's first error, and the line of its file that it points at."""
    folder = write_mod(mods, "greedy", data, manifest="", files=files)
    built = build(mods, without=("music", "devtools"))
    assert loaded(built) == []
    assert [mod.id for mod in built.mods if mod.status == "failed"] == ["greedy"]
    error = status(built, "greedy").errors[0]
    return error.message, (folder / error.file).read_text(encoding="utf-8").splitlines()[error.line - 1]


STRIKE = {"type": "strike", "radius": 2000, "damage": 0, "repeat": 60}
MOTES = {"type": "motes", "area": [9, 9], "colors": ["#ffffff"], "count": 500}
REFUSED = {
    "nested patterns": (
        {"monsters": [striker(together(4, {"type": "shots", "count": 64}))]},
        "lays 262,144 zones, and the limit is 512",
        '"pattern"',
    ),
    "a source's count": (patch("edengo:act_1", "regions", set={"sources.0.count": 1e9}), "at most 1000", "count"),
    "a pulse": (patch("arcana:burn", "statuses", set={"pulse_every": 1e-12}), "0.000001", "pulse_every"),
    "the player": (patch("world:player", "avatars", delete=True), "cannot be deleted", "delete"),
    "a far place": (patch("hub:garden", "doors", set={"position": [1, "1e300"]}), "at most 1,000,000,000,000", "1e300"),
    "a long list": (patch("hub:room", "hub_tuning", append={"perches": [[1, 1]] * 5000}), "limit is 4,096", "perches"),
    "a long text": (patch(set={"name": "a" * 10_001}), "limit is 10,000", "name"),
    "a long path": (patch(set={"attacks" + ".0" * 3000: 1}), "over 64 steps", "attacks.0"),
    "many changes": ({"patches": patch(add={"gold": 1})["patches"] * 1001}, "over 1,000 changes", "{"),
    "many records": (
        {"quests": [{"id": f"q{n}", "name": "Q"} for n in range(20_001)]},
        "over 20,000 records",
        "q20000",
    ),
    "copies of a large record": (
        {"credits": [{"id": "c", "entries": [{}] * 4000}, *({"id": f"c{n}", "extends": "c"} for n in range(300))]},
        "over 1,000,000 values",
        "{",
    ),
    "many hitboxes": (
        {"items": [{"id": "bomb", "name": "B", "category": "consumables", "use": [STRIKE] * 18}]},
        "1,080 hitboxes",
        '"use"',
    ),
    "many motes": ({"pictures": [{"id": "snow", "elements": [MOTES] * 41}]}, "20,500 shapes", '"elements"'),
    "a deep cave": (
        {"depth_bands": [{"id": f"b{n}", "extends": "alchemy:upper", "forks": 8} for n in range(6)]},
        "over 48 forks",
        "{",
    ),
    "a far wick": (
        patch("edengo:alley_river", "tasks", set={"activity.wicks.3.at": [1, 1e9]}),
        "over 4,096 from the map's corner",
        "wicks.3.at",
    ),
}


@pytest.mark.parametrize(("data", "words", "line"), REFUSED.values(), ids=REFUSED)
@pytest.mark.long
def test_it_is_refused_where_it_was_written(mods, data, words, line):
    message, written = refusal(mods, data)
    assert words in message
    assert line in written


FILES = {
    "dense.score": ("part a harp : " + "c " * 600 + "\nsection A\nchords " + " | ".join("C" * 90), "54,000 notes"),
    "wide.score": ("".join(f"part p{n} harp\n" for n in range(65)), "at most 64 parts"),
    "vast.px": ("colors a ink\nsprite vast\npart p\na\n\nanimation idle\n" + "p@999,999 p@-999,-999\n" * 20, "pixels"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_small_file_cannot_stand_for_a_vast_sound_or_sprite(mods, name):
    text, words = FILES[name]
    data = {"sprites": [{"id": "vast", "pixels": name}]} if ".px" in name else {"sounds": [{"id": "a", "score": name}]}
    message, _ = refusal(mods, data, {name: text})
    assert words in message
    assert "limit" in message
