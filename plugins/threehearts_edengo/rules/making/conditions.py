"""Conditions on what has been grown and placed."""

from pydantic import PositiveInt

from threehearts import Game
from threehearts_edengo.kinds.flowers import FlowerRef
from threehearts_edengo.kinds.pieces import PieceRef, Sort
from threehearts_edengo.kinds.regions import RegionRef
from threehearts_edengo.rules.making import layout
from threehearts_edengo.state import garden
from threehearts_story import Condition


class Grown(Condition):
    """A bed of this flower has come into flower, anywhere."""

    flower: FlowerRef

    def holds(self, game: Game) -> bool:
        return self.flower in garden(game).making.grown


class Placed(Condition):
    """So many placed pieces stand now: of one sort or record if that is given, and in one region if that is."""

    sort: Sort | None = None
    piece: PieceRef | None = None
    region: RegionRef | None = None
    at_least: PositiveInt = 1

    def holds(self, game: Game) -> bool:
        pieces = game.content["garden_pieces"]
        layouts = [layout.layout_of(game, id) for id in ([self.region] if self.region else garden(game).plots)]
        ids = (id for one in layouts for id in (*one.pieces.values(), *one.paths.values()) if id in pieces)
        return sum(self.piece in (None, id) and self.sort in (None, pieces[id].sort) for id in ids) >= self.at_least


CONDITIONS = (Grown, Placed)
