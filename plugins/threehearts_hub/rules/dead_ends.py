"""Warns of doors that lead to no scene."""

from collections.abc import Collection, Iterator

from threehearts import Content, Problem, suggest
from threehearts_hub.kinds.doors import Door
from threehearts_world import Map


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
