"""Who plays a map: a record that takes it as its stage, or a scene of the map's own."""

from collections.abc import Collection, Iterator

from threehearts import Content, Problem, Record
from threehearts_world.maps import Map
from threehearts_world.things import STAGE_CLASSES, MapRef


class Staged(Record):
    """The base of a kind whose records play a map by rules of their own. Such a map is not also a scene to walk in."""

    map: MapRef
    """The map that it is played on."""


def maps_to_walk_in(content: Content) -> list[Map]:
    """The Tiled maps that are scenes by themselves."""
    # A map with a tileset was made of letters before a patch, and its own plugin still plays it.
    maps = [map for map in content.of(Map).values() if map.tiled and map.scene and not map.tileset]
    kinds = (records.values() for records in content.values() if isinstance(next(iter(records.values()), 0), Staged))
    taken = {record.map for records in kinds for record in records} if maps else ()
    return [map for map in maps if map.id not in taken]


def problems_of_maps(content: Content, scenes: Collection[str], start: str) -> Iterator[Problem]:
    if start in scenes and (home := content.of(Map).get(start)) and (fix := home.lack_of_start(content)):
        write = content.why("maps", start, "tiled" if home.tiled else "file" if home.file else "layout")[-1]
        yield Problem(write["mod"], write["file"], write["line"], "invalid", f"the game starts in this map, but {fix}")
    for map in maps_to_walk_in(content):
        for thing in {thing.type: thing for thing in reversed(map.things) if thing.type in STAGE_CLASSES}.values():
            assert map.tiled
            cause = f'objects of the class "{thing.type}" do nothing in a map that is only walked in'
            fix = f'Give "{map.id}" as the "map" of a record that plays it, or change the class.'
            yield Problem(map.tiled.mod, map.tiled.path, thing.line, "ignored", f"{cause}. {fix}", "warning")
