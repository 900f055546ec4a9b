"""The grid of a Tiled map. Its walls are shapes, gathered a patch at a time as bodies come near."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from threehearts import Content, Point
from threehearts_ui import Rect
from threehearts_world.grid import FREE, GAP, WALL, Grid
from threehearts_world.maps import Map, Prop, Tile, plan_of
from threehearts_world.measures import TILE, TileType, tile_middle
from threehearts_world.tiled.plan import TileLayer
from threehearts_world.tiled.shapes import Box, Shape, overlap, rectangle

_PATCH = 64
_BODY = 5  # The radius for which a cell counts as open to routes.
_SEARCH_CELLS = 64
_HAIR = 0.01  # A square is this much larger, since a line on its border belongs to both sides.
_CELLS_KEPT = 1 << 16
_TILES = {type: Tile.model_validate({"type": type}) for type in ("empty", "wall", "water", "lava", "pit")}


def _is_a_box(shape: Shape) -> bool:
    left, top, right, bottom = shape.box
    corners = {(left, top), (right, top), (right, bottom), (left, bottom)}
    sides = itertools.pairwise(shape.points)
    return shape.closed and set(shape.points) == corners and all(a[0] == b[0] or a[1] == b[1] for a, b in sides)


def _square(column: int, row: int, side: int) -> Box:
    return column * side - _HAIR, row * side - _HAIR, (column + 1) * side + _HAIR, (row + 1) * side + _HAIR


@functools.lru_cache(4096)
def _openings(walls: tuple[Shape, ...], side: int, width: float, height: float) -> list[bytes]:
    """Most cells have the same walls round them as many others. The map ends at `width` and `height`."""
    squares = range(TILE // side)
    return [
        bytes(
            x * side < width and y * side < height and not any(wall.meets(_square(x, y, side)) for wall in walls)
            for x in squares
        )
        for y in squares
    ]


class _Cells:
    """Reads like a list, but works each cell out when asked, since a map may have millions."""

    def __init__(self, grid: Grid, read: Callable[[int, int], object]) -> None:
        self._width, self._length, self._read = grid.width, grid.width * grid.height, read

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> object:
        if not 0 <= index < self._length:
            raise IndexError(index)
        return self._read(index % self._width, index // self._width)


class TiledGrid(Grid):
    """`width`, `height` and routes count cells of `TILE` pixels as on any grid, whatever size the map's tiles are."""

    tiles: Any
    blocks: Any

    def __init__(
        self, content: Content, map_id: str, stamps: tuple[tuple[str, int, int], ...], doors_shut: bool
    ) -> None:
        self.map = content.of(Map)[map_id]
        self._plan = plan = plan_of(self.map)
        self._size = (plan.columns * plan.cell[0], plan.rows * plan.cell[1])
        self.width, self.height = (math.ceil(side / TILE) for side in self._size)
        self.key = (map_id, stamps)
        self.places, self.props, self._routes = {}, [], {}
        self._shapes = list(plan.shapes)
        for thing in plan.things:
            for name in filter(None, dict.fromkeys((thing.type, thing.name))):
                self.places.setdefault(name, []).append(thing.position)
            if doors_shut and thing.type == "door":
                left, top, right, bottom = thing.area
                box = Shape.of("wall", rectangle(right - left, bottom - top)).moved(left, top)
                self._shapes.append(Shape.of("wall", thing.outline) if thing.outline else box)
            if thing.prop:
                prop, (x, y) = content.of(Prop)[thing.prop], thing.position
                self.props.append((prop, thing.position))
                if prop.solid:
                    self._shapes.append(Shape.of("wall", rectangle(TILE, TILE)).moved(x - TILE / 2, y - TILE / 2))
        self._layers = [layer for layer in plan.layers if isinstance(layer, TileLayer) and layer.shapes]
        self._change(())

    def _change(self, changed: Sequence[tuple[int, int, TileType]]) -> None:
        laid = (Shape.of(type, rectangle(TILE, TILE)).moved(x * TILE, y * TILE) for x, y, type in changed)
        self._shapes = [*self._shapes, *(shape for shape in laid if shape.type in _TILES and shape.type != "empty")]
        self.tiles, self.blocks = (
            _Cells(self, self.tile),
            _Cells(self, functools.lru_cache(_CELLS_KEPT)(self._cell_block)),
        )
        self._patch = functools.lru_cache(1024)(self._gather)
        self._in_cell = functools.lru_cache(_CELLS_KEPT)(self._sift)
        self._starts: dict[str, Point] = {}

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *self._size)

    def start(self, spawn: str = "") -> Point:
        if spawn not in self._starts:
            spawns = [thing for thing in self._plan.things if thing.type == "spawn"]
            best = min(spawns, key=lambda thing: (thing.name != spawn, bool(thing.name)), default=None)
            x, y = best.position if best else (self._size[0] / 2, self._size[1] / 2)
            if (name := spawn or "spawn") in self.places and not (best and spawn in ("", best.name)):
                x, y = self.places[name][0]
            self._starts[spawn] = self.nearest_free(x, y, _BODY)
        return self._starts[spawn]

    def tiles_of(self, name: str, most: int) -> list[Point]:
        found: list[Point] = []
        for thing in self._plan.things:
            if thing.name == name and len(found) < most:
                found += thing.tiles(most - len(found))
        return found

    def openings(self, column: int, row: int, side: int) -> list[bytes]:
        """A cell cut into squares of that side, row by row, with 1 for each that no wall touches."""
        x, y = column * TILE, row * TILE
        near = [one for one in self._in_cell(column, row) if one[0].type == "wall"]
        if any(is_a_box and shape.box == (x, y, x + TILE, y + TILE) for shape, is_a_box in near):
            return _openings((), side, 0, 0)
        walls = [shape.moved(-x, -y) for shape, _ in near]
        return _openings(
            tuple(walls), side, min(TILE, self._size[0] - x) if min(x, y) >= 0 else 0, min(TILE, self._size[1] - y)
        )

    def tile(self, column: int, row: int) -> Tile:
        return self.tile_at(*tile_middle(column, row))

    def tile_at(self, x: float, y: float) -> Tile:
        types = set(self._met(x, y, 0.01))
        return _TILES["wall" if "wall" in types else min(types, default="empty")]

    def block_at(self, x: float, y: float) -> int:
        return self._block(x, y, 0.01)

    def fits(self, x: float, y: float, radius: float, over_gaps: bool = False) -> bool:
        return self._block(x, y, radius) <= over_gaps

    def nearest_free(self, x: float, y: float, radius: float = 7) -> Point:
        x, y = min(max(x, radius), self._size[0] - radius), min(max(y, radius), self._size[1] - radius)
        half = TILE // 2
        for ring in range(2 * _SEARCH_CELLS):
            along = sorted(range(-ring, ring + 1), key=abs)
            for a, b in itertools.product(along, (ring, -ring)):
                for point in (Point(x + a * half, y + b * half), Point(x + b * half, y + a * half)):
                    if self.fits(*point, radius):
                        return point
        return Point(x, y)

    def _is_clear(self, left: float, top: float, right: float, bottom: float, radius: float, over_gaps: bool) -> bool:
        return False  # Shapes have no such shortcut, so a line is followed step by step.

    def _cell_block(self, column: int, row: int) -> int:
        return self._block(*tile_middle(column, row), _BODY)

    def _block(self, x: float, y: float, radius: float) -> int:
        found = FREE
        for type in self._met(x, y, radius):
            if type == "wall":
                return WALL
            found = GAP
        return found

    def _met(self, x: float, y: float, radius: float) -> Iterator[str]:
        box = left, top, right, bottom = x - radius, y - radius, x + radius, y + radius
        if not (left >= 0 and top >= 0 and right <= self._size[0] and bottom <= self._size[1]):
            yield "wall"
            return
        for row in range(int(top // TILE), int(bottom // TILE) + 1):
            for column in range(int(left // TILE), int(right // TILE) + 1):
                for shape, is_a_box in self._in_cell(column, row):
                    if overlap(shape.box, box) if is_a_box else shape.meets(box):
                        yield shape.type

    def _sift(self, column: int, row: int) -> list[tuple[Shape, bool]]:
        """Most shapes are whole tiles, for which a test of their boxes is enough."""
        box, near = _square(column, row, TILE), self._patch(column * TILE // _PATCH, row * TILE // _PATCH)
        return [one for one in near if overlap(one[0].box, box)]

    def _gather(self, column: int, row: int) -> list[tuple[Shape, bool]]:
        box = _square(column, row, _PATCH)
        laid = (
            shape.moved(x, y)
            for layer in self._layers
            for gid, x, y in layer.near(box, self._plan.cell)
            for shape in layer.shapes.get(gid, ())
        )
        return [(shape, _is_a_box(shape)) for shape in itertools.chain(self._shapes, laid) if overlap(shape.box, box)]
