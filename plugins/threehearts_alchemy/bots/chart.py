"""What a bot has seen of the cave, a metre at a time, and the cheapest ways through that."""

import heapq
import math
from collections.abc import Callable

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Game
from threehearts_alchemy.kinds.units import CELLS_A_METRE, METRE, Place
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.seals import seal_between
from threehearts_world import WorldState

Tile = tuple[int, int]
_RIM = 4  # metres
_HIGHEST = 9  # metres above where it is. Hovering reaches no further.
_ROCK, _POWDER, _LIQUID, _HARM, _WALLS, _ALOFT, _CLIMB = 60, 8, 0.4, 2, 2.5, 0.7, 2
_STEPS = [(dx, dy, math.hypot(dx, dy) + _CLIMB * (dy < 0)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def tile_of(at: Place) -> Tile:
    return int(at[0] // METRE), int(at[1] // METRE)


def place_of(tile: Tile) -> Place:
    return (tile[0] + 0.5) * METRE, (tile[1] + 0.5) * METRE


class Chart:
    def __init__(self) -> None:
        self.costs: dict[Tile, float] = {}

    def look(self, game: Game) -> None:
        """Note the cells that are on the screen now, short of any seal, and no others."""
        import numpy as np  # Listing the bots must not import it.

        from threehearts_alchemy.rules import kernel as k

        world, matter, side = game.state(WorldState), matter_of(game), CELLS_A_METRE
        left, top = (
            max(0, math.ceil(at / METRE)) for at in (world.camera_x - VIEW_WIDTH / 2, world.camera_y - VIEW_HEIGHT / 2)
        )
        right, bottom = tile_of((world.camera_x + VIEW_WIDTH / 2, world.camera_y + VIEW_HEIGHT / 2))
        seen = matter.cells[top * side : bottom * side : 2, left * side : right * side : 2] & k.MATERIAL
        states, rows, columns = matter.laws.traits[seen, k.STATE], len(seen) * 2 // side, seen.shape[1] * 2 // side
        harmful = np.array([bool(one and one.damage) for one in matter.laws.materials])[seen]
        rock, powder, liquid, harm = (
            mask.reshape(rows, side // 2, columns, side // 2).mean(axis=(1, 3))
            for mask in (states == k.SOLID, states == k.POWDER, states == k.LIQUID, harmful)
        )
        ground, firm = np.pad(rock + powder, 1, "edge"), np.pad(rock + powder + liquid, ((0, 2), (0, 0)), "edge")
        hard = np.pad(rock, ((1, 1), (0, 0)), "edge")
        squeezed = np.minimum(hard[:-2], hard[2:])  # The player is taller than a metre.
        walls = ground[:-2, 1:-1] + ground[2:, 1:-1] / 2 + (ground[1:-1, :-2] + ground[1:-1, 2:]) / 2
        costs = 1 + _ROCK * np.maximum(rock, squeezed / 2) + _POWDER * powder + _LIQUID * liquid + _HARM * harm
        costs += _WALLS * walls + _ALOFT * (firm[2:] < 0.3)
        for y, row in enumerate(costs.tolist(), top):
            if not seal_between(game, game.player.y, (y + 0.5) * METRE):
                self.costs.update(((x, y), cost) for x, cost in enumerate(row, left))
                for x in (left - 1, right):  # The view stops short of the cave's rim, so what is beyond is never seen.
                    if not _RIM < x < matter.width // side - _RIM:
                        self.costs[x, y] = math.inf

    def is_edge(self, tile: Tile) -> bool:
        """Whether it borders on what has not been seen. Ground counts too, as it may be only a plug in the way."""
        (x, y), costs = tile, self.costs
        return not all(one in costs for one in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))

    def route(self, start: Tile, worth: Callable[[Tile], float | None], most_worth: float) -> list[Place]:
        """The way to the tile whose worth most exceeds the cost of getting there. Empty if no tile has any."""
        spent, came_from, queue = {start: 0.0}, dict[Tile, Tile](), [(0.0, start)]
        best, gain = None, -math.inf
        while queue:
            cost, tile = heapq.heappop(queue)
            if most_worth - cost <= gain:
                break
            if cost > spent[tile] or tile[1] < start[1] - _HIGHEST:
                continue
            if tile != start and (value := worth(tile)) is not None and value - cost > gain:
                best, gain = tile, value - cost
            for dx, dy, far in _STEPS:
                to = (tile[0] + dx, tile[1] + dy)
                if (total := cost + far * self.costs.get(to, math.inf)) < spent.get(to, math.inf):
                    spent[to], came_from[to] = total, tile
                    heapq.heappush(queue, (total, to))
        way = []
        while best is not None:
            way.append(place_of(best))
            best = came_from.get(best)
        return way[::-1]
