"""Keeps other rooms in the dark, so that none shows behind the HUD or draws the eye from a fight."""

import math

from threehearts import Frame, Game, Layer
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.rooms import is_inside
from threehearts_arcana.rules.floors import plot_of
from threehearts_arcana.state import Run
from threehearts_art import INK
from threehearts_ui import Rect
from threehearts_world import Grid, WorldState

_WALLS = (20, 34, 20, 9)  # How far a room's walls reach past its floor: west, north, east and south.
_FEATHER = ((0, 0.35), (4, 0.5), (8, 1.0))  # Each step starts so far out, and is so dark.
_CLEAR_WITHIN, _DARK_AFTER = 28, 44  # pixels from a door or a room
_DOOR_TICKS = 20
_AROUND_THE_HERO = 28


def draw_gloom(game: Game, frame: Frame, grid: Grid, run: Run) -> None:
    if run.stage == "way":
        return
    (x, y), view = game.player.position, Rect(*frame.camera, frame.width, frame.height)
    plots = [plot_of(game, room) for room in chapter_of(game).rooms]
    here = next((plot for plot in plots if is_inside(plot, x, y, -8)), None)
    outside = _darkness_outside(game, grid) if here else 0
    for plot in plots if outside < 1 else ():
        if plot is not here and (walled := _walled(plot)).overlap(view):
            away = math.hypot(max(0, plot.left - x, x - plot.right), max(0, plot.top - y, y - plot.bottom))
            if not (here and walled.overlap(here)):
                _cover(frame, walled, _darkness_at(away - _CLEAR_WITHIN))
    if here and outside:
        lit, near = _walled(here), _AROUND_THE_HERO
        top = min(lit.top, y - 2 * near) if any(plot.top < here.top for plot in plots) else view.top  # Bosses are tall.
        lit = Rect.from_edges(min(lit.left, x - near), top, max(lit.right, x + near), max(lit.bottom, y + 8))
        _cover_all_but(frame, view, lit, outside)


def _walled(plot: Rect) -> Rect:
    west, north, east, south = _WALLS
    return Rect.from_edges(plot.left - west, plot.top - north, plot.right + east, plot.bottom + south)


def _darkness_at(distance: float) -> float:
    return round(min(max(0, (distance - _CLEAR_WITHIN) / _DARK_AFTER), 1), 2)


def _darkness_outside(game: Game, grid: Grid) -> float:
    """It lifts as the player nears an open door."""
    world, at = game.state(WorldState), game.player.position
    moved = min(1, (world.clock - world.doors_moved) / _DOOR_TICKS)
    shut = moved if world.doors_shut else 1 - moved
    if shut == 1:
        return 1
    nearest = min((math.dist(at, door) for door in grid.places.get("door", ())[:256]), default=0)
    return max(shut, _darkness_at(nearest))


def _cover(frame: Frame, area: Rect, darkness: float) -> None:
    for step, alpha in _FEATHER if darkness else ():
        left, top, width, height = area
        inset = step - 8
        frame.rect(
            left + inset, top + inset, width - 2 * inset, height - 2 * inset, INK, alpha * darkness, Layer.EFFECTS
        )


def _cover_all_but(frame: Frame, view: Rect, lit: Rect, darkness: float) -> None:
    for step, alpha in _FEATHER:
        left, top, right, bottom = lit.left - step, lit.top - step, lit.right + step, lit.bottom + step
        for part in (
            Rect.from_edges(view.left, view.top, view.right, top),
            Rect.from_edges(view.left, bottom, view.right, view.bottom),
            Rect.from_edges(view.left, top, left, bottom),
            Rect.from_edges(right, top, view.right, bottom),
        ):
            if part.width > 0 and part.height > 0:
                frame.rect(*part, INK, alpha * darkness, Layer.EFFECTS)
