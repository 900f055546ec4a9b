"""The Depths' overlays for developers, and what the inspector finds in a cell."""

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Finding, Frame, Game, Layer, Overlay
from threehearts_alchemy.kinds.units import CELL, CHUNK
from threehearts_alchemy.rules.bodies import bodies, box_of, middle_of
from threehearts_alchemy.rules.cell_access import underway
from threehearts_alchemy.rules.loading import is_loading, matter_of
from threehearts_alchemy.state import Flesh, run_of
from threehearts_ui import Rect, theme
from threehearts_world import to_view

_ASLEEP, _AWAKE = "#7472b3", "#54cdc8"


def _shown(game: Game) -> bool:
    return underway(game) is not None and not is_loading(game)


def _outline(frame: Frame, box: Rect, color: str, fill: float) -> None:
    left, top, wide, tall = map(round, box)
    right, bottom = left + wide, top + tall
    frame.rect(left, top, wide, tall, color, fill, Layer.EFFECTS)
    for edge in ((left, top, wide, 1), (left, bottom - 1, wide, 1), (left, top, 1, tall), (right - 1, top, 1, tall)):
        frame.rect(*edge, color, 0.9, Layer.EFFECTS)


def _draw_chunks(game: Game, frame: Frame) -> None:
    """Each chunk, and the part of it that is awake."""
    if not _shown(game):
        return
    awake, size, (left, top) = matter_of(game).awake, CHUNK * CELL, frame.camera
    rows, columns = awake.shape[:2]
    for row in range(max(0, int(top // size)), min(rows, int((top + VIEW_HEIGHT) // size) + 1)):
        for column in range(max(0, int(left // size)), min(columns, int((left + VIEW_WIDTH) // size) + 1)):
            x, y, area = column * size, row * size, awake[row, column].tolist()
            frame.rect(x, y, size, 1, _ASLEEP, 0.7, Layer.EFFECTS)
            frame.rect(x, y, 1, size, _ASLEEP, 0.7, Layer.EFFECTS)
            if area[2]:
                _outline(frame, Rect.from_edges(*(side * CELL for side in area)), _AWAKE, 0.08)
            color = _AWAKE if area[2] else theme.MUTED
            frame.text(f"{column}, {row}", *to_view(frame, x + 4, y + 2), 6.5, color, outline=True)
    count = game.text("alchemy.console.awake", awake=int((awake[..., 2] > 0).sum()), chunks=rows * columns)
    frame.text(count, VIEW_WIDTH / 2, 6, 8, _AWAKE, align="center", outline=True)


def _draw_hitboxes(game: Game, frame: Frame) -> None:
    if _shown(game):
        for entity in bodies(game):
            _outline(frame, box_of(game, entity), theme.GOOD, 0.2)
        for missile in run_of(game).missiles:
            frame.circle(missile.x, missile.y, 2, "#54cdc8" if missile.source == game.player.uid else "#ff4d6d")


def _draw_decisions(game: Game, frame: Frame) -> None:
    for entity in bodies(game) if _shown(game) else ():
        if entity is not game.player:
            flesh = game.component(entity, Flesh)
            if flesh.sees_player:
                frame.line(middle_of(game, entity), middle_of(game, game.player), 1, theme.ACCENT, 0.5)
            doing = "winding" if flesh.winding else "resting" if flesh.resting else "wandering"
            left = (flesh.winding or flesh.resting) / TICKS_PER_SECOND
            text = f"#{entity.uid} {doing}" + (f" {left:.1f}s" if left else "")
            at = to_view(frame, entity.x, box_of(game, entity).top - 14)
            frame.text(text, *at, 6, theme.ACCENT, align="center", outline=True)


def find_material(game: Game, x: float, y: float) -> Finding | None:
    material = matter_of(game).material_at(x, y) if _shown(game) else None
    if material is None or material.id not in game.content["materials"]:  # A stand-in has no record to show.
        return None
    column, row = int(x // CELL), int(y // CELL)
    facts = {"cell": [column, row], "chunk": [column // CHUNK, row // CHUNK]}
    return Finding("materials", material.id, facts, (column * CELL - 4, row * CELL - 4, 10, 10))


OVERLAYS = (Overlay("chunks", _draw_chunks), Overlay("hitboxes", _draw_hitboxes), Overlay("decisions", _draw_decisions))
