"""The plan of a cave, a letter to a metre.

The cave is a chain of forks. From each, a left and a right branch run out through three rooms, down a shaft and back
through three more, and a last shaft leads to the next fork. So there is always a way down, past every fork.
"""

import math
import random
from itertools import pairwise

import numpy as np

from threehearts import Content
from threehearts_alchemy.kinds.caves import (
    DOOR_FLOOR,
    ROCK,
    ROOM_WIDTH,
    VEIN,
    WAY_ROW,
    Band,
    Fixture,
    Room,
    bands_of,
    rooms_of,
)
from threehearts_alchemy.kinds.tuning import TUNING, Tuning
from threehearts_alchemy.kinds.units import CELLS_A_METRE, CHUNK, METRE, Place
from threehearts_alchemy.rules.kernel_tables import Laws
from threehearts_alchemy.state import Fork, Thing

SOLID, ORE = -1, -2  # Any other tile is the index of what fills it.
_WIDTH, _MIDDLE, _CHAMBER = 216, 108, 7
_ROOMS, _STOREY, _ROOF, _CELLAR = 3, 27, 12, 30
_JOINT, _STEEPEST, _SAG = 3, 5, 3  # The slope between two rooms, and how far a room may lie off the one above it.
_POCKETS_A_STOREY = 110


class Layout:
    def __init__(self, content: Content, laws: Laws, seed: int) -> None:
        self._content, self._laws, self._chance = content, laws, random.Random(seed)
        self._rules = content.of(Tuning)[TUNING]
        self.forks: list[Fork] = []
        self.fixtures: list[Thing] = []
        self.lairs: list[Thing] = []
        self._levels = {side: [0, 0, 0] for side in (-1, 1)}  # of the rooms last laid, from the middle outwards
        self.bands: list[tuple[Band, int]] = []  # with their top rows
        bands, chunk = bands_of(content), CHUNK // CELLS_A_METRE
        height = _ROOF + sum(band.forks for band in bands) * 2 * _STOREY + _CELLAR
        self.tiles = np.full((math.ceil(height / chunk) * chunk, _WIDTH), SOLID, np.int16)
        self._tunnel([(_MIDDLE + 1, 2), (_MIDDLE - 1, 9), (_MIDDLE, _ROOF + 4)], 2.4)
        top = _ROOF
        for band in bands:
            self.bands.append((band, top - 4 if self.bands else 0))
            for _ in range(band.forks):
                self._fork(band, top)
                top += 2 * _STOREY
        self.goal = self._sanctum(top)
        for (band, first), last in zip(self.bands, [*(row for _, row in self.bands[1:]), top - 4], strict=True):
            self._pockets(band, first, last)
            self._dress(band, first, last)

    def _hollow(self, x: float, y: float, wide: float, tall: float, floor: int | None = None) -> None:
        rows = np.arange(max(1, int(y - tall)), floor or int(y + tall) + 1)[:, None]
        columns = np.arange(max(1, int(x - wide)), min(_WIDTH - 1, int(x + wide) + 1))
        within = ((columns + 0.5 - x) / wide) ** 2 + ((rows + 0.5 - y) / tall) ** 2 <= 1
        area = self.tiles[rows, columns]
        self.tiles[rows, columns] = np.where(within & (area < 0), 0, area)

    def _tunnel(self, way: list[Place], radius: float) -> None:
        for (ax, ay), (bx, by) in pairwise(way):
            steps = math.ceil(math.dist((ax, ay), (bx, by)) / 2) or 1
            for step in range(steps + 1):
                self._hollow(ax + (bx - ax) * step / steps, ay + (by - ay) * step / steps, radius, radius)

    def _shaft(self, x: float, top: float, bottom: float, lean: int) -> list[Place]:
        """It zigzags, so that there are ledges to climb back by."""
        way: list[Place] = [(x, top)]
        for turn, y in enumerate(range(int(top) + 5, int(bottom) - 3, 5)):
            way.append((x + lean * (1 if turn % 2 == 0 else -0.4) * self._chance.uniform(1.2, 2.6), y))
        way.append((x, bottom))
        self._tunnel([*way[:-1], (x, bottom - 1)], 2.7)
        return way

    def _fork(self, band: Band, top: int) -> None:
        floor, lower = top + DOOR_FLOOR, top + _STOREY
        self._hollow(_MIDDLE, floor - 2, _CHAMBER + 2, self._chance.uniform(6.5, 8.5), floor)
        self._hollow(_MIDDLE, lower + WAY_ROW, _CHAMBER + 2, 5, lower + DOOR_FLOOR)
        self.fixtures += [Thing(band.lamp, (_MIDDLE + side * 5) * METRE, (floor - 3) * METRE) for side in (-1, 1)]
        down = self._shaft(_MIDDLE, lower + WAY_ROW + 0.5, lower + _STOREY + 4, self._chance.choice((-1, 1)))
        branches = []
        for side in (-1, 1):
            theme = self._theme(band.themes)
            out = self._gallery(band, theme, top, side, outwards=True)
            back = self._gallery(band, theme, lower, side, outwards=False)
            x = _MIDDLE + side * (_CHAMBER + _ROOMS * (ROOM_WIDTH + _JOINT) - _JOINT + 4)
            for _, y in (out[-1], back[0]):
                self._hollow(x - side, y - 0.5, 4.5, 3, int(y) + 2)
            way = [*out, *self._shaft(x, out[-1][1], back[0][1], side), *back, *down]
            way.append((_MIDDLE, lower + _STOREY + WAY_ROW + 0.5))
            branches.append([(round(x * METRE), round(y * METRE)) for x, y in way])
        self.forks.append(Fork(band.id, (_MIDDLE * METRE, floor * METRE), [_as_places(way) for way in branches]))

    def _theme(self, weights: dict[str, float]) -> str:
        return self._chance.choices(list(weights), list(weights.values()))[0]

    def _gallery(self, band: Band, theme: str, top: int, side: int, *, outwards: bool) -> list[Place]:
        way: list[Place] = []
        laid: list[Room] = []
        for index in range(_ROOMS):
            # The mouth of a branch says little of what lies deeper in.
            keeps = index > 0 and self._chance.random() < self._rules.keeps_theme
            weights = band.mouths if band.mouths and outwards and index == 0 else band.themes
            rooms = rooms_of(self._content, band, theme if keeps else self._theme(weights))
            rooms = [room for room in rooms if room not in laid] or rooms
            laid.append(self._chance.choices(rooms, [room.weight for room in rooms])[0])
            near, levels = _CHAMBER + index * (ROOM_WIDTH + _JOINT), self._levels[side]
            if index:
                level = levels[index] + self._chance.choice((-_SAG, -2, 2, _SAG))
                levels[index] = min(max(level, levels[index - 1] - _STEEPEST), levels[index - 1] + _STEEPEST)
            left = _MIDDLE + near if side > 0 else _MIDDLE - near - ROOM_WIDTH
            through = self._lay(laid[-1], left, top + levels[index])[::side]
            if way:
                self._joint(way[-1], through[0])
            way += through
            for creature, chance in band.creatures.items():
                x, y = self._chance.choice(through[1:-1] or [(left + ROOM_WIDTH / 2, through[0][1])])
                if self._chance.random() < chance and (self.forks or index or not outwards):
                    self.lairs.append(Thing(creature, x * METRE, (y + 0.5) * METRE))
        return way if outwards else way[::-1]

    def _joint(self, start: Place, end: Place) -> None:
        """It keeps to the columns between the two rooms, so that it breaches no pool."""
        (left, left_y), (right, right_y) = sorted((start, end))
        for column in range(int(left) + 1, int(right)):
            near, far = (left_y + (right_y - left_y) * (column - int(left) + step) / _JOINT for step in (-1, 0))
            self.tiles[round(min(near, far) - 2.5) : round(max(near, far) + 1.5), column] = 0

    def _lay(self, room: Room, left: int, top: int) -> list[Place]:
        """Returns its way from left to right."""
        meaning = {ROCK: SOLID, VEIN: ORE} | {letter: self._laws.index[id] for letter, id in room.legend.items()}
        step = self._chance.choice((-1, 1))
        tiles = np.array([[meaning.get(letter, 0) for letter in row[::step]] for row in room.rows])
        area = self.tiles[top + room.top : top + room.top + len(tiles), left : left + ROOM_WIDTH]
        area[:] = np.where(tiles == SOLID, area, tiles)

        def placed(column: int, row: int) -> Place:
            return left + (column if step > 0 else ROOM_WIDTH - 1 - column) + 0.5, top + row + 0.5

        for fixture in room.fixtures:
            x, y = placed(*fixture.at)
            self.fixtures.append(Thing(fixture.fixture, x * METRE, y * METRE))
        return [placed(*turn) for turn in room.whole_way[::step]]

    def _sanctum(self, top: int) -> Place:
        floor = top + DOOR_FLOOR + 3
        self._hollow(_MIDDLE + 8, floor - 2, 19, 12, floor)
        self._tunnel([(_MIDDLE, top), (_MIDDLE, top + WAY_ROW)], 2.7)
        goal = ((_MIDDLE + 13) * METRE, floor * METRE)
        self.fixtures.append(Thing(self._rules.goal, goal[0], goal[1] - METRE))
        for index, fixture in enumerate(self._rules.goal_dressing):
            away = (index // 2 * 2.6 + 4.5) * (1 if index % 2 else -1)
            self.fixtures.append(Thing(fixture, goal[0] + away * METRE, goal[1] - 2 * METRE))
        return goal

    def _pockets(self, band: Band, first: int, last: int) -> None:
        """Sealed hollows in the rock between the rooms."""
        for _ in range((last - first) * _POCKETS_A_STOREY // _STOREY if band.pockets else 0):
            wide, tall = self._chance.randint(3, 8), self._chance.randint(1, 3)
            x, y = self._chance.randrange(11, _WIDTH - 11), self._chance.randrange(max(7, first), last)
            if self.tiles[y - tall - 3 : y + tall + 3, x - wide - 2 : x + wide + 2].max() < 0:
                for side in (-1, 1):
                    self._hollow(x + side * wide / 3, y + self._chance.uniform(-1, 1), wide * 2 / 3, tall * 0.8 + 0.2)
                area = self.tiles[y - tall - 1 : y + tall + 1, x - wide : x + wide]
                area[area == 0] = self._laws.index[self._chance.choice(band.pockets)]

    def _dress(self, band: Band, first: int, last: int) -> None:
        first = max(first, _ROOF)
        here, above, below = (self.tiles[first + shift : last + shift] for shift in (0, -1, 1))
        taken = {(int(thing.x // METRE), int(thing.y // METRE)) for thing in self.fixtures}
        for id, chance in band.dressing.items():
            fixture = self._content.of(Fixture)[id]
            held, free = (above, below) if fixture.hangs else (below, above)
            level = (here == self._laws.index[fixture.within]) & (free == here) & (held < 0)
            spots = np.argwhere(level[:, :-2] & level[:, 1:-1] & level[:, 2:]).tolist()
            for row, column in self._chance.sample(spots, round(len(spots) * chance)):
                x, y = column + 1, first + row
                if not any((x + dx, y) in taken for dx in (-2, -1, 0, 1, 2)):
                    taken.add((x, y))
                    self.fixtures.append(Thing(id, (x + 0.5) * METRE, (y + 0.5) * METRE))


def _as_places(way: list[tuple[int, int]]) -> list[Place]:
    return [(float(x), float(y)) for x, y in way]
