"""Directions in words, which take the leaf's place when it is switched off."""

import math

from threehearts import Game, Point
from threehearts_edengo.kinds.map_places import map_place_of
from threehearts_edengo.rules.aims import Aim
from threehearts_world import TILE, current_grid, tile_middle

LEAF_SETTING = "edengo:leaf"
_LANDMARK_REACH = 12 * TILE
_QUARTERS = (("nw", "n", "ne"), ("w", "middle", "e"), ("sw", "s", "se"))


def shows_leaf(game: Game) -> bool:
    return LEAF_SETTING not in game.content["settings"] or bool(game.setting(LEAF_SETTING))


def whereabouts(game: Game, at: Point) -> str:
    """The part of the region that a place is in, and the landmark that it is nearest to."""
    _, _, width, height = current_grid(game).bounds
    row, column = (min(2, max(0, int(3 * share))) for share in (at.y / height, at.x / width))
    quarter, place = game.text(f"edengo.quarter.{_QUARTERS[row][column]}"), map_place_of(game, game.scene)
    marks = ((math.dist(tile_middle(*mark.at), at), mark.near) for mark in (place.landmarks if place else ()))
    away, near = min(marks, default=(math.inf, ""))
    return game.text("edengo.whereabouts", quarter=quarter, near=near) if away <= _LANDMARK_REACH else quarter


def with_directions(game: Game, found: list[Aim]) -> list[Aim]:
    """The first aim is followed by a line on where to go."""
    if shows_leaf(game) or not found or found[0].target is None:
        return found
    return [found[0], Aim(whereabouts(game, found[0].target)), *found[1:]]
