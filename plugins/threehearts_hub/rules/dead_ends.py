"""Finds doors that lead to no scene, and a hub with no way to its doors."""

import math
from collections.abc import Collection, Iterator

from threehearts import Content, Problem, suggest
from threehearts_hub.kinds.doors import Door
from threehearts_hub.rules.doors import REACH
from threehearts_hub.rules.room import MAP
from threehearts_world import Grid, Map, tile_middle


def dead_ends(content: Content, scenes: Collection[str]) -> Iterator[Problem]:
    """A door to a plugin that may only be absent is closed, and no mistake."""
    present = {scene.partition(":")[0] for scene in scenes}
    for mod, file, line, to in _ways_out(content, scenes):
        if (owner := to.partition(":")[0]) == mod or owner in present:
            message = f'this door stays closed, since there is no scene "{to}". {suggest(to, scenes)}'
            yield Problem(mod, file, line, "reference", message, "warning")


def _ways_out(content: Content, scenes: Collection[str]) -> Iterator[tuple[str, str, int, str]]:
    """Who wrote each door that leads to none of `scenes`, where, and what it names."""
    for map in content.of(Map).values():
        for thing in map.things:
            if map.tiled and thing.type == "door" and thing.to and thing.to not in scenes:
                yield map.tiled.mod, map.tiled.path, thing.line, thing.to
    for door in content.of(Door).values():
        if door.scene not in scenes:
            write = content.why("doors", door.id, "scene")[-1]
            yield write["mod"], write["file"], write["line"], door.scene


def walled_in(content: Content) -> Iterator[Problem]:
    """Refuses the last mod to redraw the hub, if that leaves the player no way on."""
    doors, writes = content.of(Door).values(), content.why("maps", MAP) if MAP in content["maps"] else []
    write = next((one for one in reversed(writes) if one["mod"] != "hub"), None)
    if doors and write and not content.of(Map)[MAP].tiled:
        grid = Grid(content, MAP, (), False)
        fronts = [tile_middle(*door.position) for door in doors]
        beside = ((at, grid.nearest_free(*at)) for at in fronts)
        if not any(math.dist(at, free) < REACH and grid.walk_between(grid.start(), free) for at, free in beside):
            message = "no door can be reached from where the player starts in the hub. Open a way, or move a door."
            yield Problem(write["mod"], write["file"], write["line"], "invalid", message)
