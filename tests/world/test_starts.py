"""A map that a player is sent to has a place to start."""

import pytest

from small_game import write_game
from support import ONLY_THE_HUB, build, status, write_mod


def tmx(objects=""):
    return f'<map width="9" height="9" tilewidth="16" tileheight="16">\n<objectgroup>{objects}</objectgroup></map>'


def test_a_door_to_a_map_with_no_spawn_is_an_error(mods):
    door = '<object type="door"><properties><property name="to" value="bare"/></properties></object>'
    data = {
        "maps": [{"id": id, "tiled": f"{id}.tmx"} for id in ("bare", "porch")],
        "doors": [{"id": "hole", "name": "Hole", "scene": "bare", "position": [19, 18]}],
    }
    write_mod(mods, "m", data, manifest='[requires]\nhub = "*"', files={"bare.tmx": tmx(), "porch.tmx": tmx(door)})
    problems = status(build(mods, without=ONLY_THE_HUB), "m").problems
    assert [(one.file, one.severity) for one in problems] == [("porch.tmx", "error"), ("data/main.json", "error")]
    assert all('"m:bare" has no place for the player to start. Add an object' in one.message for one in problems)


@pytest.mark.parametrize(
    ("yard", "fix"), [({"tiled": "yard.tmx"}, 'class "spawn"'), ({"tileset": "tiles", "layout": ["..."]}, 'Add an "S"')]
)
def test_a_game_that_starts_in_such_a_map_is_refused(cli, tmp_path, yard, fix):
    game = write_game(tmp_path, data={"maps": [{"id": "yard", **yard}]}, files={"yard.tmx": tmx()})
    result = cli("mod", "check", game, "--json")
    assert (result.status, [fix in found["message"] for found in result.json]) == (1, [True])
