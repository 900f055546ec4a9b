"""The grid of a Tiled map. Its walls are shapes, gathered a patch at a time as bodies come near."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

from threehearts import Content, Point
from threehearts_ui import Rect
from threehearts_world.grid import FREE, GAP, WALL, Grid
from threehearts_world.maps import Map, Prop, Tile, plan_of
from threehearts_world.measures import TILE, tile_middle
from threehearts_world.tiled.plan import TileLayer
from threehearts_world.tiled.shapes import Shape, overlap, rectangle

_PATCH = 64
_BODY = 5  # The radius for which a cell counts as open to routes.
_SEARCH_CELLS = 64
_TILES = {type: Tile.model_validate({"type": type}) for type in ("empty", "wall", "water", "lava", "pit")}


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
        self.tiles, self.blocks = _Cells(self, self.tile), _Cells(self, self._cell_block)
        self.places, self.props, self._routes = {}, [], {}
        self._shapes = list(plan.shapes)
        for thing in plan.things:
            for name in filter(None, dict.fromkeys((thing.type, thing.name))):
                self.places.setdefault(name, []).append(thing.position)
            if thing.prop:
                prop, (x, y) = content.of(Prop)[thing.prop], thing.position
                self.props.append((prop, thing.position))
                if prop.solid:
                    self._shapes.append(Shape.of("wall", rectangle(TILE, TILE)).moved(x - TILE / 2, y - TILE / 2))
        self._layers = [layer for layer in plan.layers if isinstance(layer, TileLayer) and layer.shapes]
        self._patch = functools.lru_cache(1024)(self._gather)
        self._starts: dict[str, Point] = {}

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, *self._size)

    def start(self, spawn: str = "") -> Point:
        if spawn not in self._starts:
            spawns = [thing for thing in self._plan.things if thing.type == "spawn"]
            best = min(spawns, key=lambda thing: (thing.name != spawn, bool(thing.name)), default=None)
            x, y = best.position if best else (self._size[0] / 2, self._size[1] / 2)
            self._starts[spawn] = self.nearest_free(x, y, _BODY)
        return self._starts[spawn]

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
        for row in range(int(top // _PATCH), int(bottom // _PATCH) + 1):
            for column in range(int(left // _PATCH), int(right // _PATCH) + 1):
                yield from (shape.type for shape in self._patch(column, row) if shape.meets(box))

    def _gather(self, column: int, row: int) -> list[Shape]:
        box = (column * _PATCH, row * _PATCH, (column + 1) * _PATCH, (row + 1) * _PATCH)
        box = (box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1)  # A line on the border belongs to both sides.
        laid = (
            shape.moved(x, y)
            for layer in self._layers
            for gid, x, y in layer.near(box, self._plan.cell)
            for shape in layer.shapes.get(gid, ())
        )
        return [shape for shape in itertools.chain(self._shapes, laid) if overlap(shape.box, box)]
