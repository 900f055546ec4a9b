"""A chapter's rooms: where each lies on the map, and whether it holds the player in."""

import functools
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Content, Data, Flaw, Point, suggest
from threehearts_arcana.kinds.tuning import Span
from threehearts_arcana.kinds.ways import Sort
from threehearts_ui import Rect
from threehearts_world import TILE, Map, MapRef, Thing, enclose, is_walled_round, places_on, reach_of, tile_middle

MOST_ROOM_TILES = 256 * 256  # Each monster of a wave looks over all of them for its place.
WELL_INSIDE = 1.5 * TILE  # A fight begins this far into a room, so that the doors never shut on the player's heels.
EXIT_REACH = 36
_LEAST_SIDE = 5


class Room(Data):
    id: str
    type: Literal["normal", "elite", "boss"] = "normal"
    area: tuple[int, int, int, int] | None = None
    """Its floor, in tiles: left, top, width, height. In a Tiled map, draw a `room` object named as its id instead."""
    waves: Span = (1, 1)
    normals: Span = (0, 0)
    """In each wave; an elite or a boss comes with the last."""
    interiors: tuple[MapRef, ...] = ()
    """The seed picks one, which is laid from the wall above the floor. Only a map of letters takes them."""
    centred: bool = False
    """Whether its interior is laid in the middle of `area` instead. The room then has that one's size and shape."""
    offers_passive: bool = False
    ways: tuple[Annotated[tuple[Sort, ...], Field(min_length=1, max_length=64)], ...] = Field(default=(), max_length=3)
    """For each arch that opens after the fight, the sorts of way that it may lead to. A repeated one is likelier."""

    @property
    def bounds(self) -> Rect:
        """Its `area` in pixels, on a map of letters."""
        return _in_pixels(self.area)

    def stamp(self, content: Content, interior: str) -> tuple[str, int, int]:
        assert self.area
        left, top, width, height = self.area
        if self.centred:
            laid = content.of(Map)[interior]
            left, top = left + (width - laid.width) // 2, top + (height - laid.height + 1) // 2
        return interior, left, top - 1


@functools.lru_cache(maxsize=256)
@functools.lru_cache(maxsize=256)
def _in_pixels(area: tuple[int, ...]) -> Rect:
    return Rect(*(tiles * TILE for tiles in area))


def is_inside(bounds: Rect, x: float, y: float, margin: float = 0) -> bool:
    left, top, width, height = bounds
    return left + margin <= x <= left + width - margin and top + margin <= y <= top + height - margin


def objects_of(map: Map, room: Room) -> list[Thing]:
    return [thing for thing in map.things if thing.type == "room" and thing.name == room.id]


def bounds_on(map: Map, room: Room) -> Rect:
    if not map.tiled:
        return room.bounds
    if room.area:
        left, top, width, height = room.area
        return Rect(*map.middle(left - 0.5, top - 0.5), *map.middle(width - 0.5, height - 0.5))
    return Rect.from_edges(*objects_of(map, room)[0].area)


def tiles_on(map: Map, room: Room) -> list[Point]:
    """The middles of those that it covers, row by row."""
    if not room.area:
        return objects_of(map, room)[0].tiles()
    left, top, width, height = (round(pixels / TILE) for pixels in bounds_on(map, room))
    return [tile_middle(x, y) for y in range(top, top + height) for x in range(left, left + width)]


def flaw_of(map: Map, room: Room, index: int, message: str) -> Flaw:
    """It is placed where the room's area was given."""
    if map.tiled and not room.area:
        return Flaw("map", f'the room "{room.id}" {message}', (map.tiled, objects_of(map, room)[-1].line))
    return Flaw(f"rooms.{index}.area", f'the room "{room.id}" {message}')


def check_area(map: Map, room: Room, index: int) -> Iterator[Flaw]:
    drawn = objects_of(map, room)
    if map.tiled and room.interiors:
        yield Flaw(f"rooms.{index}.interiors", "they cannot be laid over a Tiled map. Remove them.")
    if room.area and drawn:
        yield Flaw(f"rooms.{index}.area", f'"{map.id}" also has an object for this room. Remove one of the two.')
    elif not (room.area or map.tiled):
        yield Flaw(f"rooms.{index}", 'needs an "area". Give its left, top, width and height in tiles.')
    elif not (room.area or drawn):
        names = [thing.name for thing in map.things if thing.type == "room"]
        fix = suggest(room.id, names) if names else "Draw one over its floor in Tiled."
        yield Flaw(f"rooms.{index}.id", f'"{map.id}" has no object of the class "room" named "{room.id}". {fix}')
    elif len(drawn) > 1:
        yield flaw_of(map, room, index, "has two objects. Rename one, or draw one polygon round both.")
    else:
        bounds, (right, bottom) = bounds_on(map, room), map.middle(map.width - 0.5, map.height - 0.5)
        small = min(bounds.width, bounds.height) < _LEAST_SIDE * TILE
        if bounds.width * bounds.height > MOST_ROOM_TILES * TILE**2:
            yield flaw_of(map, room, index, f"is over {MOST_ROOM_TILES:,} tiles, which is the limit. Split it.")
        elif small or min(bounds.left, bounds.top) < 0 or bounds.right > right or bounds.bottom > bottom:
            least = f"{_LEAST_SIDE * TILE} pixels each way" if map.tiled else f"{_LEAST_SIDE} by {_LEAST_SIDE}"
            yield flaw_of(map, room, index, f"must be {least} or more, and lie within {map.width} by {map.height}.")


def check_seal(
    content: Content, map: Map, room: Room, index: int, covers: list[tuple[str, int, int]]
) -> Iterator[Flaw]:
    """With the doors shut, nobody can walk or dash out of it, whichever interior it has."""
    interiors = [room.stamp(content, id) for id in dict.fromkeys(room.interiors)]
    if room.area and not map.tiled and is_walled_round(content, map, room.area, (*interiors, *covers)):
        return
    tiles, bounds = tiles_on(map, room), bounds_on(map, room)
    for stamps in [[stamp] for stamp in interiors] or [[]]:
        ground = enclose(content, map, tiles, stamps)
        laid = f' with the interior "{stamps[0][0]}"' if stamps else ""
        if not (ground and any(is_inside(bounds, *tile, WELL_INSIDE) and ground.holds(*tile) for tile in tiles)):
            message = f"has no floor{laid} on which its fight could begin. Clear its middle, or move it."
        elif ground.leak:
            (x, y), (half_width, half_height) = ground.leak, map.middle(0, 0)
            place = f"tile {int(x / half_width / 2)}, {int(y / half_height / 2)}"
            message = (
                f"is not sealed{laid}: the player can leave its fight at {place}, counted from 0. Put a wall or a door"
                " there, or make the room cover all of its floor. Water, lava and pits do not stop a dash."
            )
        elif room.type == "boss" and not all(ground.holds(*at) for at in _boss_spawns(map)):
            message = "is the boss's, but the boss_spawn is not on its floor. Move that in."
        else:
            continue
        yield flaw_of(map, room, index, message)
        return


def check_reach(content: Content, map: Map, rooms: Sequence[Room]) -> Iterator[Flaw]:
    """With the doors open, the player can get from the start to every fight, and to the way out."""
    if (
        reach := reach_of(content, map, [room.stamp(content, room.interiors[0]) for room in rooms if room.interiors])
    ) is None:
        return
    fix = "cannot be reached from the spawn, even with every door open. Make a way to it, 10 pixels wide or more."
    for index, room in enumerate(rooms):
        bounds = bounds_on(map, room)
        if reach.holds(*bounds.middle):
            continue
        if not any(is_inside(bounds, *tile, WELL_INSIDE) and reach.holds(*tile) for tile in tiles_on(map, room)):
            yield flaw_of(map, room, index, fix)
            return
    if (exits := places_on(content, map, "exit")) and not any(reach.holds(*at, EXIT_REACH) for at in exits):
        lines = [thing.line for thing in map.things if "exit" in (thing.type, thing.name)]
        yield Flaw("map", f"the exit {fix}", (map.tiled, lines[0]) if map.tiled else None)


def _boss_spawns(map: Map) -> list[Point]:
    return [thing.position for thing in map.things if "boss_spawn" in (thing.type, thing.name)]
