"""How the story bot plays the activities of act 3."""

from threehearts import FULL_TILT, Game, Input
from threehearts_edengo.bots.activities.dispatch import demonstrate
from threehearts_edengo.bots.moves import HOLD, WAIT, use
from threehearts_edengo.rules.activities.act_3 import giving, mural, river, supper
from threehearts_edengo.state import Progress
from threehearts_world import nudge, tap, tile_middle, walk_to


@demonstrate.register
def _giving_chain(activity: giving.GivingChain, game: Game, progress: Progress) -> Input:
    errand = progress.own(giving.Errand)
    link = activity.link(progress)
    if errand.row is not None:
        return tap(game) if errand.row == link.right else nudge(game, y=-1)
    return use(game, activity.place(link.to if errand.carrying else activity.giver(progress)), 26)


@demonstrate.register
def _paint_mural(activity: mural.PaintMural, game: Game, progress: Progress) -> Input:
    wall = progress.own(mural.Mural)
    if wall.taken_at is None:
        return use(game, activity.target(game, progress), 30)
    if activity.is_enough(progress):
        return _brush_to(progress, activity.slot_x(len(activity.paints)), mural.SHELF - 4) or tap(game)
    # Upright strokes from left to right, in a new colour for each part of the wall.
    order = (
        (column, row if column % 2 else mural.ROWS - 1 - row)
        for column in range(2, mural.COLUMNS, 7)
        for row in range(mural.ROWS)
    )
    column, row = next((at for at in order if not wall.cells[at[1] * mural.COLUMNS + at[0]]), (0, 0))
    slot = column // 21 % len(activity.paints)
    if wall.paint != slot + 1:
        return _brush_to(progress, activity.slot_x(slot), mural.SHELF - 4) or tap(game)
    x, y = (column + 0.5) * mural.CELL, (row + 0.5) * mural.CELL
    going = _brush_to(progress, x, y) or HOLD
    close = abs(wall.x - x) < 16 and wall.y < mural.HEIGHT
    return going._replace(buttons=HOLD.buttons) if close else going


def _brush_to(progress: Progress, x: float, y: float) -> Input | None:
    wall = progress.own(mural.Mural)
    dx, dy = (away if abs(away) > 2 else 0 for away in (x - wall.x, y - wall.y))
    return Input(((dx > 0) - (dx < 0)) * FULL_TILT, ((dy > 0) - (dy < 0)) * FULL_TILT) if dx or dy else None


@demonstrate.register
def _lantern_river(activity: river.LanternRiver, game: Game, progress: Progress) -> Input:
    if progress.own(river.Kindling).wick is not None:
        return HOLD
    at = activity.target(game, progress)
    return (walk_to(game, at, river.REACH - 6) or use(game, at)) if at else WAIT


@demonstrate.register
def _lay_table(activity: supper.LayTable, game: Game, progress: Progress) -> Input:
    table = progress.own(supper.Table)
    if table.diner is not None:
        return HOLD if table.rice < activity.diners[table.diner].helping + 0.3 else WAIT
    return use(game, activity.target(game, progress) or tile_middle(*activity.cook_waits.at), 18)
