"""Shows one thing's live state, its record, and the file and line that the record comes from."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from threehearts import Frame, Game
from threehearts_art import Zoom, text_width
from threehearts_devtools.picking import Subject, entity_area, pick, record_of, sources
from threehearts_devtools.style import SMALL, TEAL, inside
from threehearts_ui import Rect, box, fitted, theme

_WIDTH, _TOP, _HEIGHT, _ROW = 196, 50, 256, 9
_MOST_ROWS, _LONGEST_VALUE, _MOST_SOURCES = 3000, 120, 3
_PLUGIN_FRAMES = 20  # Reading a plugin's state takes a whole snapshot, so it is done only so often.


class Row(NamedTuple):
    depth: int
    name: str
    value: str | None  # None for a heading.


class Sheet(NamedTuple):
    title: str
    subtitle: str
    sources: list[str]
    rows: list[Row]
    area: Rect | None = None


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    if isinstance(value, list | tuple | Mapping):
        return "[" + ", ".join(map(_shown, itertools.islice(value, 12))) + "]" if value else "–"
    return {None: "null", True: "true", False: "false"}[value] if value is None or type(value) is bool else str(value)


def _is_a_point(value: Any) -> bool:
    return not isinstance(value, Mapping) and len(value) <= 4 and all(type(one) in (int, float) for one in value)


def rows_of(value: Any, depth: int = 0) -> Iterator[Row]:
    for name, part in value.items() if isinstance(value, Mapping) else enumerate(value):
        if part and isinstance(part, list | tuple | Mapping) and not _is_a_point(part):
            yield Row(depth, str(name), None)
            yield from rows_of(part, depth + 1)
        else:
            yield Row(depth, str(name), _shown(part)[:_LONGEST_VALUE])


def _listed(value: Any) -> list[Row]:
    return list(itertools.islice(rows_of(value), _MOST_ROWS))


class Inspector:
    def __init__(self) -> None:
        self.is_on = False
        self.subject: Subject | None = None
        self._frame = Frame()  # The last one drawn, which is what a click means.
        self._scroll = 0
        self._left = 6
        self._stale, self._plugin_rows = 0, list[Row]()

    @property
    def area(self) -> Rect:
        return Rect(self._left, _TOP, _WIDTH, _HEIGHT)

    def show(self, subject: Subject | None) -> None:
        self.is_on, self.subject, self._scroll, self._stale = True, subject, 0, 0

    def click(self, game: Game, pointer: tuple[int, int], *, may_move: bool) -> None:
        zoom = Zoom(game.about.view)
        if not (self.subject and inside(self.area, zoom.to_page(pointer))):
            self.show(pick(game, self._frame, pointer))
            self._left = zoom.width - _WIDTH - 6 if may_move and pointer[0] < (_WIDTH + 30) * zoom.factor else 6

    def scroll(self, rows: int) -> None:
        self._scroll = max(0, self._scroll + rows)

    def sheet(self, game: Game, subject: Subject) -> Sheet:
        uid, plugin, finding = subject
        if plugin:
            if self._stale % _PLUGIN_FRAMES == 0:
                self._plugin_rows = _listed(game.snapshot().state_by_plugin().get(plugin, {}))
            self._stale += 1
            return Sheet(plugin, game.text("devtools.plugin_state"), [], self._plugin_rows)
        if finding:
            return self._with_record(
                game, finding.kind, finding.id, _listed(finding.facts), finding.area and Rect(*finding.area)
            )
        entity = game.entities.get(uid or 0)
        if entity is None:
            return Sheet(f"#{uid}", game.text("devtools.gone"), [], [])
        rows, area = _listed(game.state_of(entity)), entity_area(game, self._frame, entity)
        record = record_of(game, entity)
        return self._with_record(game, *record, rows, area) if record else Sheet(entity.id, f"#{uid}", [], rows, area)

    def _with_record(self, game: Game, kind: str, id: str, rows: list[Row], area: Rect | None) -> Sheet:
        record = game.content.get(kind, {}).get(id)
        if record is None:
            return Sheet(id, game.text("devtools.gone"), [], rows, area)
        places, fields = game.cached(
            ("devtools:record", kind, id),
            lambda: (sources(game, kind, id), _listed({game.text("devtools.record"): record.model_dump(mode="json")})),
        )
        return Sheet(str(getattr(record, "name", "") or id), f"{kind}  {id}", places, rows + fields, area)

    def draw(self, game: Game, frame: Frame) -> None:
        self._frame = frame
        sheet = self.sheet(game, self.subject) if self.subject else None
        if sheet and sheet.area:
            _bracket(frame, sheet.area)
        with Zoom.page(frame) as page:
            self._draw_sheet(game, page, sheet)

    def _draw_sheet(self, game: Game, frame: Frame, sheet: Sheet | None) -> None:
        if sheet is None:
            hint = game.text("devtools.click_something")
            width = text_width(hint, 8) + 16
            box(frame, (frame.width - width) / 2, _TOP, width, 17, edge=TEAL)
            frame.text(hint, frame.width / 2, _TOP + 3, 8, align="center")
            return
        x, y, width = self._left + 8, _TOP + 6, _WIDTH - 16
        box(frame, *self.area, ornate=True)
        frame.text(fitted(sheet.title, 9, width), x, y, 9, theme.ACCENT, bold=True)
        frame.text(fitted(sheet.subtitle, SMALL, width), x, y := y + 13, SMALL, theme.MUTED)
        for index, place in enumerate(sheet.sources[:1] + sheet.sources[1:][1 - _MOST_SOURCES :]):
            text = fitted(f"+ {place}" if index else place, SMALL, width, keep_end=True)
            frame.text(text, x, y := y + _ROW, SMALL, TEAL)
        frame.rect(x, y + 12, width, 1, theme.TRIM)
        self._draw_rows(frame, sheet.rows, x, y + 15, width)

    def _draw_rows(self, frame: Frame, rows: list[Row], x: float, top: float, width: float) -> None:
        room = int((_TOP + _HEIGHT - 5 - top) // _ROW)
        self._scroll = max(0, min(self._scroll, len(rows) - room))
        for index, (depth, name, value) in enumerate(rows[self._scroll : self._scroll + room]):
            y, indent = top + index * _ROW, min(depth, 6) * 6
            name = fitted(name, SMALL, width - 50 - indent)
            if value is None:
                frame.rect(x + indent - 2, y, width - indent + 2, _ROW, theme.PRIMARY, 0.5 if depth else 1)
                frame.text(name, x + indent, y, SMALL, theme.TEXT, bold=True)
            else:
                frame.text(name, x + indent, y, SMALL, theme.MUTED)
                value = fitted(value, SMALL, width - indent - round(text_width(name, SMALL)) - 10)
                frame.text(value, x + width - 2, y, SMALL, theme.TEXT, align="right")
        if len(rows) > room:
            share = room * _ROW / len(rows)
            frame.rect(x + width + 2, top + self._scroll * share, 2, max(3, room * share), theme.EDGE)


def _bracket(frame: Frame, area: Rect) -> None:
    left, top = round(area[0] - frame.camera[0]) - 2, round(area[1] - frame.camera[1]) - 2
    right, bottom = left + round(area[2]) + 3, top + round(area[3]) + 3
    for grow, color in ((1, theme.INK), (0, theme.ACCENT)):
        for x, across in ((left, 0), (right, -4)):
            for y, down in ((top, 0), (bottom, -4)):
                frame.rect(x + across - grow, y - grow, 5 + 2 * grow, 1 + 2 * grow, color)
                frame.rect(x - grow, y + down - grow, 1 + 2 * grow, 5 + 2 * grow, color)
