"""`alchemy:scout`, which plays as the explorer does, but knows only what has been on its screen."""

import math
from itertools import takewhile

from threehearts import Game, Input
from threehearts_alchemy.bots.chart import Chart, Tile, place_of, tile_of
from threehearts_alchemy.bots.explorers import Explorer
from threehearts_alchemy.kinds.units import METRE, Place
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.state import Expedition

_LOOKS_EVERY, _PLANS_EVERY = 20, 80  # ticks
_DEEPER, _DEEPEST, _WHIM = 4, 14, 20  # A metre of depth is worth so many of walking, up to so many metres.
_NEAR = 2 * METRE


class Scout(Explorer):
    """It follows as much of a pencil line as it has seen, and otherwise makes for the nearest low edge of its chart."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.chart, self._planned_at = Chart(), 0
        self._began: Place | None = None
        self._followed = 0  # How many points of the line are behind it.

    def _act(self, game: Game, run: Expedition) -> Input:
        if game.tick % _LOOKS_EVERY == 0 or not self.chart.costs:
            self.chart.look(game)
        return super()._act(game, run)

    def _plan(self, game: Game, run: Expedition) -> None:
        since = game.tick - self._planned_at
        if not self._walker.arrived and (
            since < _PLANS_EVERY or (self._walker.stalled > 8 and since < 8 * _PLANS_EVERY)
        ):
            return
        here, self._planned_at = middle_of(game, game.player), game.tick
        self._began = self._began or here
        leaning = (
            self.whim(0) if math.dist(here, self._began) < 10 * METRE else None
        )  # Later, the way that it falls into a fork decides.
        start, sight = tile_of(here), self._in_sight(run, here)
        way = (
            self.chart.route(start, lambda tile: 0 if math.dist(place_of(tile), sight) < _NEAR else None, 0)
            if sight
            else []
        )

        def worth(tile: Tile) -> float | None:
            whim = _WHIM * ((tile[0] > start[0]) == leaning)
            return _DEEPER * min(tile[1] - start[1], _DEEPEST) + whim if self.chart.is_edge(tile) else None

        way = way or self.chart.route(start, worth, _DEEPER * _DEEPEST + _WHIM)
        self._walker.take(game, [here, *way[2::2], *way[-1:]] if way else [here, (here[0], here[1] + 3 * METRE)])

    def _in_sight(self, run: Expedition, here: Place) -> Place | None:
        """The still, or else the farthest that it has seen of the line."""
        still = (run.goal[0], run.goal[1] - METRE)
        if tile_of(still) in self.chart.costs:
            return still
        points = run.line.points if run.line else []
        passed = (index + 1 for index, point in enumerate(points) if math.dist(point, here) < 2 * _NEAR)
        self._followed = max([self._followed, *passed])
        # A later stretch may show through the rock, and would tempt it to dig.
        seen = [*takewhile(lambda point: tile_of(point) in self.chart.costs, points[self._followed :])]
        return seen[-1] if seen else None
