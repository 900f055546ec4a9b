"""What the garden shows to the developer tools."""

import math

from threehearts import Finding, Frame, Game, Overlay
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tasks import open_tasks
from threehearts_edengo.rules import waking
from threehearts_edengo.rules.placing_people import wanted_marks
from threehearts_edengo.state import garden
from threehearts_ui import theme
from threehearts_world import current_grid, to_view

_LION_REACH = 14


def _draw_decisions(game: Game, frame: Frame) -> None:
    """Where each person wants to be, and the tasks that ask it of them."""
    if not region_here(game):
        return
    for id, mark in wanted_marks(game, current_grid(game)).items():
        if body := waking.body_of(game, id):
            frame.line(body.position, (mark.x, mark.y), 1, theme.ACCENT, 0.8)
            frame.circle(mark.x, mark.y, 3, theme.ACCENT, inner=2)
            doing = "walk" if math.dist(body.position, (mark.x, mark.y)) > 2 else mark.pose or "stand"
            at = to_view(frame, body.x, body.y + 5)
            frame.text(f"{id.partition(':')[2]}: {doing}", *at, 6, theme.ACCENT, align="center", outline=True)
    for row, (task, progress) in enumerate(open_tasks(game)):
        frame.text(f"{task.id}: {progress.stage} {progress.amount:g}", 8, 120 + row * 9, 6, theme.GOOD, outline=True)


def find_lion(game: Game, x: float, y: float) -> Finding | None:
    """The summoned one is no entity."""
    state = garden(game)
    lion = state.lion
    if lion is None or math.dist((x, y), (lion.x, lion.y - 8)) > _LION_REACH:
        return None
    bond = state.lions[lion.name]
    facts = {"x": lion.x, "y": lion.y, "level": bond.level, "points": bond.points, "cares": dict(bond.cares)}
    return Finding("lions", lion.name, facts, (lion.x - 12, lion.y - 22, 24, 24))


OVERLAYS = (Overlay("decisions", _draw_decisions),)
