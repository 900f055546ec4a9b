"""One way to lay out a wish. It follows from the ground alone, so it holds still while it is carried out."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from threehearts import Game, Point
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.regions import At, Region
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.kinds.wants import Want, Wish
from threehearts_edengo.making_state import Bed, Stored
from threehearts_edengo.rules.making import layout, seeds, shed, wishes
from threehearts_edengo.rules.making.layout import Standing
from threehearts_edengo.state import garden
from threehearts_world import Grid, current_grid, tile_middle

_ELBOW_ROOM = 1.75  # tiles, for the one who wishes
_ROOMY = 3.5
_OFF_THE_ROAD = 2.5


def plainest(game: Game, sort: str) -> Piece | None:
    """The cheapest of a sort that is always for sale."""
    sold = [(one.cost.mam, one) for one in game.content.of(Piece).values() if one.cost and not one.when]
    return min((pair for pair in sold if pair[1].sort == sort), key=lambda pair: pair[0], default=(0, None))[1]


def grid_of(game: Game, region: str) -> Grid:
    if region == game.scene:
        return current_grid(game)
    map = game.content.of(Region)[region].map
    return game.cached(("edengo:bare_grid", map), lambda: Grid(game.content, map, (), False))


class Ground:
    """The places round a tile of a region, as they would be with nothing placed."""

    def __init__(self, game: Game, region: str, at: At) -> None:
        self._game, self._region, self._at, self.grid = game, region, at, grid_of(game, region)

    @cached_property
    def _start(self) -> Point:
        middle = tile_middle(*self._at)
        return self.grid.nearest_free(*middle) if self.grid.block_at(*middle) else middle

    def is_road(self, one: Standing) -> bool:
        return any((self.grid.tile(*tile).floor or "").startswith("path") for tile in one.tiles())

    def places(self, piece: Piece, middle: At, radius: float) -> Iterator[Standing]:
        """The nearer come first, though bare ground is worth a step more, and keeping off the road a few."""
        columns, rows = (range(math.floor(at - radius) - 1, math.ceil(at + radius) + 2) for at in middle)
        near = (layout.set_on(tile, piece) for tile in product(columns, rows))

        def rank(one: Standing) -> float:
            has_prop = any(self.grid.tile(*tile).prop for tile in one.tiles())
            return math.dist(one.at, middle) + has_prop + _OFF_THE_ROAD * self.is_road(one)

        for one in sorted((one for one in near if math.dist(one.at, middle) <= radius), key=rank):
            is_clear = piece.sort == "path" or math.dist(one.at, self._at) >= _ELBOW_ROOM
            if is_clear and not layout.ground_refuses(self._game, self.grid, self._region, one, self._start):
                yield one


class _Planner:
    def __init__(self, game: Game, region: str, wish: Wish) -> None:
        self._game, self._wish, self._ground = game, wish, Ground(game, region, wish.at)
        own = game.content.of(Region)[region].beds
        self._own = [Standing(at, layout.plain_bed(game)) for at in own]
        self._taken: list[Standing] = []

    def _is_free(self, one: Standing) -> bool:
        is_path = one.piece.sort == "path"
        others = self._taken if is_path else (*self._own, *self._taken)
        return all(other.gap(one) >= 0 for other in others if (other.piece.sort == "path") == is_path)

    def lay_out(self, want: Want) -> list[Standing]:
        """Fewer than are wanted, if the ground has no room."""
        piece, first = plainest(self._game, want.sort), len(self._taken)
        if piece and want.leads_to:
            self._taken += self._way(want, piece, want.leads_to)
        elif piece:
            self._group(want, piece)
        return self._taken[first:]

    def _group(self, want: Want, piece: Piece) -> None:
        anchor = next((one for one in reversed(self._taken) if one.piece.sort == want.beside), None)
        places = [one for one in self._ground.places(piece, *self._wish.ring(want)) if self._suits(want, one)]
        near = [one for one in places if anchor and one.touches(anchor) and self._is_free(one)]
        if want.in_line:
            rows = ([one for one in places if one.at[1] == first.at[1]] for first in places)
            places = next((row for row in rows if sum(map(self._is_free, row)) >= want.count * piece.size[0]), places)
        for _ in range(want.count):
            if one := next(filter(self._is_free, (*near, *places)), None):
                self._taken.append(one)
                self._add_neighbour(want, one)

    def _suits(self, want: Want, one: Standing) -> bool:
        shunned = (other for other in self._taken if other.piece.sort == want.away_from)
        return (
            wishes.is_in_place(self._wish, want, one.at)
            and all(other.gap(one) >= wishes.AWAY for other in shunned)
            and (want.beside != "water" or layout.is_by_water(self._ground.grid, one, ()))
        )

    def _add_neighbour(self, want: Want, one: Standing) -> None:
        piece = plainest(self._game, want.beside or "")
        if piece and not any(other.piece.sort == piece.sort and other.touches(one) for other in self._taken):
            places = self._ground.places(piece, one.at, _ROOMY)
            self._taken += [other for other in places if other.touches(one) and self._is_free(other)][:1]

    def _way(self, want: Want, piece: Piece, end: At) -> list[Standing]:
        start = self._wish.ring(want)[0]
        walk = self._ground.grid.walk_between(tile_middle(*start), tile_middle(*end)) or []
        steps = [layout.set_on(layout.tile_of(*step), piece) for step in walk]
        if piece.sort == "path":
            return list(filter(self._is_free, steps))
        chain = [
            one for one in self._taken if one.piece.sort == piece.sort and math.dist(one.at, end) <= wishes.WAY_ENDS
        ]
        way: list[Standing] = []
        for _ in steps:  # Each reaches as far on as it can, and still touches the last.
            places = self._ground.places(piece, *((way[-1].at, _ROOMY + 1) if way else (start, wishes.WAY_STARTS)))
            fitting = [one for one in places if self._is_free(one) and all(other.gap(one) >= 0 for other in way)]
            fitting = [one for one in fitting if not way or one.touches(way[-1])]
            way += sorted(fitting, key=lambda one: math.dist(one.at, end))[:1]
            if not fitting or math.dist(way[-1].at, end) <= wishes.WAY_ENDS or any(map(way[-1].touches, chain)):
                break
        return way


def plan(game: Game, region: str, wish: Wish) -> list[list[Standing]]:
    """The pieces for each of the wish's wants."""

    def lay_out() -> list[list[Standing]]:
        planner = _Planner(game, region, wish)
        return [planner.lay_out(want) for want in (*wish.earlier, *wish.wants)][len(wish.earlier) :]

    return game.cached(("edengo:plan", grid_of(game, region).key, *wish[:4]), lay_out)


def flower_for(game: Game, want: Want, index: int) -> Flower:
    """What to sow in that one of a want's beds."""
    flowers = game.content.of(Flower)
    if want.flower:
        return flowers[want.flower]
    fitting = [one for one in seeds.within_reach(game) if bool(one.parents) == want.crossed or want.different]
    fitting = [one for one in fitting if wishes.takes(want, one)] or list(flowers.values())
    return fitting[index % len(fitting)]


def grant(game: Game, region: str, wish: Wish) -> None:
    """Leave the garden as one who had met the wish might have."""
    for want, places in zip(wish.wants, plan(game, region, wish), strict=True):
        for index, one in enumerate(places):
            thing = Stored(one.piece.id)
            if one.piece.sort == "bed":
                flower, grown = flower_for(game, want, index), garden(game).making.grown
                seeds.learn(game, flower)
                grown.setdefault(flower.id, 1)
                thing.bed = Bed(blossoms=tuning(game).beds.blossoms, flower=flower.id)
            shed.set_down(game, region, one, thing)
