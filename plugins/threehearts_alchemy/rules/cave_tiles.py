"""A piece of cave as a tile for each metre, and the ways to hollow it out. Lengths are metres."""

import math
import random
from itertools import pairwise

import numpy as np

from threehearts_alchemy.cave_state import Cache, Site
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.rooms import ROCK, VEIN, Drawing, Puzzle, Room
from threehearts_alchemy.kinds.units import CELLS_A_METRE, CHUNK, METRE, Place
from threehearts_alchemy.rules.kernel_tables import Laws
from threehearts_alchemy.state import Thing

SOLID, ORE = -1, -2  # Any other tile is the index of what fills it.


class Tiles:
    def __init__(self, laws: Laws, seed: int, width: int, height: int) -> None:
        self._laws, self._chance = laws, random.Random(seed)
        chunk = CHUNK // CELLS_A_METRE
        self.tiles = np.full([math.ceil(side / chunk) * chunk for side in (height, width)], SOLID, np.int16)
        self.exact: list[tuple[int, int, int, int]] = []  # Left, top, right and bottom of what stays as drawn.
        self.shallow: list[tuple[int, int]] = []
        self.bands: list[tuple[Band, int]] = []  # with their top rows
        self.fixtures: list[Thing] = []
        self.lairs: list[Thing] = []
        self.caches: list[Cache] = []
        self.sites: list[Site] = []

    def hollow(self, x: float, y: float, wide: float, tall: float, floor: int | None = None) -> None:
        height, width = self.tiles.shape
        rows = np.arange(max(1, int(y - tall)), min(height - 1, floor or int(y + tall) + 1))[:, None]
        columns = np.arange(max(1, int(x - wide)), min(width - 1, int(x + wide) + 1))
        within = ((columns + 0.5 - x) / wide) ** 2 + ((rows + 0.5 - y) / tall) ** 2 <= 1
        area = self.tiles[rows, columns]
        self.tiles[rows, columns] = np.where(within & (area < 0), 0, area)

    def tunnel(self, way: list[Place], radius: float) -> None:
        for (ax, ay), (bx, by) in pairwise(way):
            steps = math.ceil(math.dist((ax, ay), (bx, by)) / 2) or 1
            for step in range(steps + 1):
                self.hollow(ax + (bx - ax) * step / steps, ay + (by - ay) * step / steps, radius, radius)

    def lay(self, drawing: Drawing, left: int, top: int, *, mirrored: bool = False) -> list[Place]:
        """Returns its way, in the order in which it is drawn."""
        first = top + drawing.first_row
        site = Site(drawing.id, left, top, drawing.width, drawing.first_row + len(drawing.rows) + 1, mirrored)
        meaning = {ROCK: SOLID, VEIN: ORE} | {letter: self._laws.index[id] for letter, id in drawing.legend.items()}
        picked = {ord(letter): self._chance.choice(choices) for letter, choices in drawing.varies.items()}
        rows = [row.translate(picked)[:: -1 if mirrored else 1] for row in drawing.rows]
        tiles = np.array([[meaning.get(letter, 0) for letter in row] for row in rows])
        area = self.tiles[first : first + len(rows), left : left + drawing.width]
        area[:] = np.where(tiles == SOLID, area, tiles)
        for y, row in enumerate(rows if drawing.shallow else (), first):
            self.shallow += [(x, y) for x, letter in enumerate(row, left) if letter in drawing.shallow]
        for placed in drawing.fixtures:
            if self._chance.random() < placed.chance:
                self.fixtures.append(Thing(placed.fixture, *site.place(*placed.at)))
        for lurking in drawing.creatures:
            if self._chance.random() < lurking.chance:
                self.lairs.append(Thing(lurking.creature, *site.place(*lurking.at)))
        if isinstance(drawing, Puzzle):
            self.caches.append(Cache(drawing.cache, site, *site.place(*drawing.at)))
        if not isinstance(drawing, Room):
            self.sites.append(site)
            self.exact.append((left, first - 1, left + drawing.width, first + len(rows) + 1))
        return [(x / METRE, y / METRE) for x, y in (site.place(*turn) for turn in drawing.whole_way)]
