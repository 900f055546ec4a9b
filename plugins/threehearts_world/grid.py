"""A map made ready for walking: what blocks, where things are, and the way to any tile."""

import copy
import math
from array import array
from collections import deque
from collections.abc import Sequence
from functools import cached_property
from math import floor
from typing import Self

from threehearts import Content, Point, maths
from threehearts_ui import Rect
from threehearts_world.maps import KEEP, Map, Prop, Tile
from threehearts_world.measures import TILE, TileType, tile_middle

FREE, GAP, WALL = 0, 1, 2  # A gap (water, lava, a pit) stops feet, but not a dash or a shot.
_GAPS = ("water", "lava", "pit")
_ROUTES_KEPT = 64
_WALL = Tile(type="wall")


def block_of(tile: Tile, prop: Prop | None, doors_shut: bool) -> int:
    solid = tile.type == "wall" or tile.solid or (prop and prop.solid) or (doors_shut and tile.type == "door")
    return WALL if solid else GAP if tile.type in _GAPS else FREE


class Grid:
    """A map made ready for walking, which `current_grid` returns. Never change it, nor keep it in state."""

    _before: "Grid | None" = None

    def __init__(
        self, content: Content, map_id: str, stamps: tuple[tuple[str, int, int], ...], doors_shut: bool
    ) -> None:
        self.map = content.of(Map)[map_id]
        """The record that it was made from."""
        self.width = self.map.width
        """How many tiles wide it is."""
        self.height = self.map.height
        """How many tiles tall it is."""
        self.tiles = [_WALL] * (self.width * self.height)
        """Every tile, row by row."""
        for stamp, left, top in ((map_id, 0, 0), *stamps):
            self._lay(content.of(Map)[stamp], content, left, top)
        self.key = (map_id, stamps)
        """It is equal for grids of the same map and stamps, so it suits the key of `game.cached`."""
        sorts = {id(tile): tile for tile in self.tiles}  # A few dozen, among thousands of tiles.
        props = {key: content.of(Prop)[tile.prop] for key, tile in sorts.items() if tile.prop}
        blocks = {key: block_of(tile, props.get(key), doors_shut) for key, tile in sorts.items()}
        notable = {key for key, tile in sorts.items() if tile.prop or tile.marker or tile.type not in ("empty", "wall")}
        keys = list(map(id, self.tiles))
        self.blocks = bytearray(map(blocks.__getitem__, keys))
        """What `block_at` answers for every tile, row by row."""
        self.places: dict[str, list[Point]] = {}
        """For each type of tile and each marker, the middles of its tiles. Plain floor and wall are left out."""
        self.props: list[tuple[Prop, Point]] = []
        """Each prop, with where it stands."""
        for index, key in enumerate(keys):
            if key in notable:
                tile, middle = sorts[key], tile_middle(index % self.width, index // self.width)
                for name in {tile.type, tile.marker or tile.type}:
                    self.places.setdefault(name, []).append(middle)
                if key in props:
                    self.props.append((props[key], middle))
        self._routes: dict[int, Sequence[int]] = {}

    def _lay(self, laid: Map, content: Content, left: int, top: int) -> None:
        legend = laid.full_legend(content)
        for row, letters in enumerate(laid.layout, top):
            for column, letter in enumerate(letters, left):
                if letter != KEEP and 0 <= column < self.width and 0 <= row < self.height:
                    self.tiles[row * self.width + column] = legend[letter]

    @property
    def unchanged(self) -> "Grid":
        """The grid as its map has it, without the tiles that `WorldState.changed` names."""
        return self._before or self

    def with_tiles(self, changed: Sequence[tuple[int, int, TileType]]) -> Self:
        """A copy with the same `key`, in which the tile in each column and row is of that type."""
        other = copy.copy(self)
        vars(other).update(_before=self.unchanged, _routes={})
        vars(other).pop("_blocked_rows", None)
        inside = [tile for tile in changed if 0 <= tile[0] < self.width and 0 <= tile[1] < self.height]
        other._change(inside)  # noqa: SLF001
        return other

    def _change(self, changed: Sequence[tuple[int, int, TileType]]) -> None:
        self.tiles, self.blocks = self.tiles.copy(), self.blocks.copy()
        plain = {type: Tile(type=type) for type in {tile[2] for tile in changed}}
        for column, row, type in changed:
            self.tiles[row * self.width + column] = plain[type]
            self.blocks[row * self.width + column] = block_of(plain[type], None, False)

    def tile(self, column: int, row: int) -> Tile:
        """The tile in that column and row. Outside the map, all is wall."""
        return self.tiles[row * self.width + column] if 0 <= column < self.width and 0 <= row < self.height else _WALL

    def tile_at(self, x: float, y: float) -> Tile:
        """The tile at a point of the world."""
        return self.tile(int(x // TILE), int(y // TILE))

    def middle_of(self, name: str) -> Point:
        """The middle of all the tiles of a type or marker."""
        points = self.places[name]
        return Point(sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points))

    def tiles_of(self, name: str, most: int) -> list[Point]:
        """The middles of the first `most` tiles that carry a marker, or that Tiled objects of that name cover."""
        return self.places.get(name, [])[:most]

    @property
    def bounds(self) -> Rect:
        """The whole map in pixels, as `follow` takes it."""
        return Rect(0, 0, self.width * TILE, self.height * TILE)

    def start(self, spawn: str = "") -> Point:
        """Where a player arrives: at the spawn or marker of that name, or else at the usual one."""
        name = spawn if spawn in self.places else "spawn"
        return (
            self.middle_of(name) if name in self.places else self.nearest_free(self.bounds[2] / 2, self.bounds[3] / 2)
        )

    def block_at(self, x: float, y: float) -> int:
        """What is in the way at a point: 0 for nothing, 1 for a gap such as water, and 2 for a wall."""
        column, row = int(x // TILE), int(y // TILE)
        return self.blocks[row * self.width + column] if 0 <= column < self.width and 0 <= row < self.height else WALL

    def is_wall(self, x: float, y: float) -> bool:
        """Whether a wall or something else solid is at a point of the world."""
        return self.block_at(x, y) == WALL

    def fits(self, x: float, y: float, radius: float, over_gaps: bool = False) -> bool:
        """Whether a square body can stand there."""
        left, right = floor(x - radius) // TILE, floor(x + radius - 1e-6) // TILE  # Whole numbers divide faster.
        top, bottom = floor(y - radius) // TILE, floor(y + radius - 1e-6) // TILE
        width, blocks = self.width, self.blocks
        if x < radius or y < radius or right >= width or bottom >= self.height:
            return False
        if radius <= TILE / 2:  # It is on four tiles at most, as nearly every body is.
            top, bottom = top * width, bottom * width
            return not (
                blocks[top + left] > over_gaps
                or blocks[top + right] > over_gaps
                or blocks[bottom + left] > over_gaps
                or blocks[bottom + right] > over_gaps
            )
        for start in range(top * width, bottom * width + 1, width):
            for index in range(start + left, start + right + 1):
                if blocks[index] > over_gaps:
                    return False
        return True

    def reach(
        self, x: float, y: float, angle: float, length: float, radius: float = 0.5, over_gaps: bool = True
    ) -> float:
        """How far a body gets in a straight line, up to `length`."""
        cos, sin, step, gone = maths.cos(angle), maths.sin(angle), 4.0, 0.0
        end_x, end_y = x + cos * length, y + sin * length
        if length > 0 and self._is_clear(min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y), radius, over_gaps):
            return length  # Most lines cross open floor.
        while gone < length:
            ahead = gone + step if gone + step < length else length
            if not self.fits(x + cos * ahead, y + sin * ahead, radius, over_gaps):
                break
            gone = ahead
        return gone

    def has_way(self, x: float, y: float, to_x: float, to_y: float, radius: float, over_gaps: bool = False) -> bool:
        """Whether a body fits all along the straight line between two points."""
        steps = math.ceil(math.hypot(to_x - x, to_y - y) / max(4, radius))
        if steps < 2 or self._is_clear(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y), radius, over_gaps):
            return True
        dx, dy, fits = (to_x - x) / steps, (to_y - y) / steps, self.fits
        return all(fits(x + dx * step, y + dy * step, radius, over_gaps) for step in range(1, steps))

    def _is_clear(self, left: float, top: float, right: float, bottom: float, radius: float, over_gaps: bool) -> bool:
        """Whether a body fits everywhere in a rectangle."""
        width, radius = self.width, radius + 0.01
        if min(left, top) < radius or not (right + radius < width * TILE and bottom + radius < self.height * TILE):
            return False
        first, last = int(left - radius) // TILE, int(right + radius) // TILE + 1
        columns, rows = (1 << last) - (1 << first), self._blocked_rows[over_gaps]
        return not any(map(columns.__and__, rows[int(top - radius) // TILE : int(bottom + radius) // TILE + 1]))

    @cached_property
    def _blocked_rows(self) -> list[list[int]]:
        """For those who walk and those who fly: each row as a number, with a bit for each tile that is in the way."""
        rows = [
            bytes(self.blocks[start : start + self.width])[::-1] for start in range(0, len(self.blocks), self.width)
        ]
        digits = (bytes.maketrans(b"\0\1\2", stops) for stops in (b"011", b"001"))
        return [[int(row.translate(table), 2) for row in rows] for table in digits]

    def nearest_free(self, x: float, y: float, radius: float = 7) -> Point:
        """A place near the point where a body of that radius fits, or the point itself if none is found."""
        middles = (
            tile_middle(index % self.width, index // self.width) for index, block in enumerate(self.blocks) if not block
        )
        ordered = sorted(middles, key=lambda middle: math.dist(middle, (x, y)))
        return next((middle for middle in ordered if self.fits(*middle, radius)), Point(x, y))

    def next_step(self, x: float, y: float, goal_x: float, goal_y: float) -> Point | None:
        """The middle of the next tile on a shortest walk to the goal, if there is a walk."""
        here, goal = (int(b // TILE) * self.width + int(a // TILE) for a, b in ((x, y), (goal_x, goal_y)))
        if goal not in self._routes:
            if len(self._routes) >= _ROUTES_KEPT:
                del self._routes[next(iter(self._routes))]
            self._routes[goal] = self._routes_to(goal)
        step = self._routes[goal][here] if 0 <= here < len(self.blocks) else -1
        return None if step < 0 else tile_middle(step % self.width, step // self.width)

    def walk_between(self, start: tuple[float, float], goal: tuple[float, float]) -> list[Point] | None:
        """The middles of the tiles on a shortest walk, or None if there is none."""
        path: list[Point] = []
        while (step := self.next_step(*(path[-1] if path else start), *goal)) is not None:
            if path and step == path[-1]:
                return path
            path.append(step)
        return None

    def _routes_to(self, goal: int) -> Sequence[int]:
        """For each tile the next one, or -1."""
        width, blocks, size = self.width, self.blocks, len(self.blocks)
        toward, pending = array("i", [-1]) * size, deque([goal])
        if 0 <= goal < size:
            toward[goal] = goal
        while pending:
            index = pending.popleft()
            column = index % width
            for other in (index - width, index + width, index - (column > 0), index + (column < width - 1)):
                if 0 <= other < size and toward[other] < 0 and not blocks[other]:
                    toward[other] = index
                    pending.append(other)
        return toward
