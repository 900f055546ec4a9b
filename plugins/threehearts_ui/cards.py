"""A list with a card beside it that describes the chosen row: the look of the mod screen and its pages."""

import functools
import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from threehearts import Button, Frame, Game, Layer, Panel
from threehearts.tooling import About
from threehearts_art import Zoom, text_height, text_width
from threehearts_ui import theme
from threehearts_ui.assisting import assists
from threehearts_ui.cursor import confirmed, cursor_of, hovered, move_cursor, nudged
from threehearts_ui.fitting import fit_text, shrunk
from threehearts_ui.rects import Rect, page_areas
from threehearts_ui.widgets import bar, box, dim, key_name, prompt_row

_WIDTH, _HEIGHT, _ROW, _HEAD, _FOOT = 600, 316, 18, 34, 22
_NOTICE, _LEAST_NOTICE = 480, 52
_PICTURE = (256, 144)
_LARGEST_SIDE = 2048
_SMALLEST, _LONGEST_TEXT, _MOST_PARAGRAPHS = 7, 2000, 30
Paragraph = tuple[str, str]


@dataclass(frozen=True)
class Card:
    """What is shown beside the chosen row."""

    title: str
    """Its heading, which may be empty."""
    paragraphs: Sequence[Paragraph] = ()
    """Each is a text and its colour. What does not fit is cut."""
    picture: bytes | None = None
    """A PNG file to show above them."""
    progress: float | None = None
    """A share from 0 to 1, which is drawn as a bar under them."""

    @staticmethod
    def of_mod(game: Game, about: About, code: bool, picture: bytes | None, *more: Paragraph) -> "Card":
        """A mod's card. Whether it runs code comes first, so that no long description can push that out of sight."""
        name, description, author, _ = about.translated(game.shell.lang)
        paragraphs = [
            (game.text("ui.mod.code"), theme.ACCENT) if code else (game.text("ui.mod.no_code"), theme.GOOD),
            (game.text("ui.mod.by", author=" ".join(author.split())[:60]) if author else "", theme.MUTED),
            *more,
            (" ".join(description.split()), theme.TEXT),
        ]
        return Card(name, paragraphs, picture)


@dataclass(frozen=True)
class CardRow:
    """One row of a `CardList`."""

    label: str
    """What the player reads."""
    card: Callable[[], Card]
    """Returns its card. It is called only while the row is chosen."""
    choose: Callable[[], object] | None = None
    """It is called when the player confirms or clicks the row."""
    value: str = ""
    """A few words at the right end of the row."""
    color: str = theme.MUTED
    """The colour of `value`."""

    @staticmethod
    def plain(label: str, about: str, choose: Callable[[], object] | None, value: str = "") -> "CardRow":
        """A row whose card is only a sentence or two."""
        return CardRow(label, lambda: Card("", [(about, theme.TEXT)]), choose, value)


class CardList(NamedTuple):
    """A screen of rows with cards. Many rows are split into pages, which left and right turn."""

    title: str
    """The heading."""
    rows: Sequence[CardRow]
    """At least one row."""
    footer: str = ""
    """A line under the list."""
    notice: bool = False
    """For a `CardPage` with a few rows: show the card above them, in a box of its own size."""


class Layout(NamedTuple):
    box: Rect
    pane: Rect  # Where the card goes.
    rows: dict[int, Rect]  # Those on the cursor's page.
    per_page: int
    turners: dict[int, Rect]  # -1 and 1 -> the arrows that turn the page
    zoom: Zoom  # The areas are in its units.

    def turned(self, cursor: int, count: int, turn: int) -> int:
        """The first row of the page before or after the cursor's."""
        return (cursor // self.per_page + turn) % -(-count // self.per_page) * self.per_page


def whole_box(game: Game) -> Rect:
    return _centred(Zoom(game.about.view), _WIDTH, _HEIGHT)


def _centred(zoom: Zoom, width: int, height: int) -> Rect:
    return Rect((zoom.width - width) // 2, (zoom.height - 22 - height) // 2, width, height)


def layout(game: Game, screen: CardList, cursor: int) -> Layout:
    zoom, scale, count = Zoom(game.about.view), assists(game).text_scale, len(screen.rows)
    row = round(_ROW * scale)
    if screen.notice:
        tall = _height(_shown(screen.rows[min(cursor, count - 1)].card()), 8 * scale, _NOTICE - 28)
        area = _centred(zoom, _NOTICE, min(_HEIGHT, _HEAD + max(_LEAST_NOTICE, round(tall) + 2) + count * row + 16))
        first = Rect(area.left + 8, area.bottom - 10 - count * row, area.width - 16, row)
        pane = Rect.from_edges(area.left + 14, area.top + _HEAD, area.right - 14, first.top - 6)
        return Layout(area, pane, page_areas(first, count, rows=count), count, {}, zoom)
    area, room = whole_box(game), _HEIGHT - _HEAD - _FOOT
    pane = Rect(area.right - _PICTURE[0] - 14, area.top + _HEAD, _PICTURE[0], room)
    first, per_page = Rect(area.left + 8, pane.top, _WIDTH - pane.width - 42, row), room // row
    turners = {turn: Rect(area.left + 30 + 20 * turn, area.top + 8, 40, 18) for turn in (-1, 1) if count > per_page}
    return Layout(area, pane, page_areas(first, count, rows=per_page, cursor=cursor), per_page, turners, zoom)


def card_panel(name: str, describe: Callable[[Game], CardList]) -> Panel:
    return Panel(
        name,
        lambda game: _tick(game, describe(game)),
        lambda game, frame: draw_cards(game, frame, describe(game), cursor_of(game)),
    )


def _tick(game: Game, screen: CardList) -> None:
    rows = screen.rows
    cursor, (turn, step) = min(cursor_of(game), len(rows) - 1), nudged(game)
    laid = layout(game, screen, cursor)
    areas = laid.zoom.to_view(laid.rows)
    turn = (game.pressed(Button.CLICK) and hovered(game, laid.zoom.to_view(laid.turners))) or turn
    if game.pressed(Button.PAUSE):
        game.shell.play("ui:back")
        game.close()
    elif turn and laid.turners:
        move_cursor(game, len(rows), laid.turned(cursor, len(rows), turn) - cursor, {})
    elif (choose := rows[move_cursor(game, len(rows), step, areas)].choose) and confirmed(game, areas):
        game.shell.play("ui:confirm")
        game.guarded(choose)


def draw_box(frame: Frame, area: Rect, title: str) -> None:
    dim(frame)
    box(frame, *area, ornate=True)
    fit_text(
        frame, title, area.middle.x, area.top + 9, 12, theme.ACCENT, width=area.width - 200, align="center", bold=True
    )
    frame.rect(area.left + 14, area.top + _HEAD - 6, area.width - 28, 1, theme.TRIM)


def draw_cards(game: Game, frame: Frame, screen: CardList, cursor: int) -> None:
    count, scale = len(screen.rows), assists(game).text_scale
    cursor = min(cursor, count - 1)
    laid, chosen = layout(game, screen, cursor), screen.rows[cursor]
    left, top, width, height = laid.box
    with Zoom.page(frame) as page:
        draw_box(page, laid.box, screen.title)
        if not screen.notice:
            page.rect(laid.pane.left - 10, laid.pane.top, 1, laid.pane.height, theme.TRIM)
        _draw_card(page, chosen.card(), laid.pane, scale)
        for index, area in laid.rows.items():
            _draw_row(page, screen.rows[index], area, index == cursor, scale)
        if laid.turners:
            pages = f"{cursor // laid.per_page + 1} / {-(-count // laid.per_page)}"
            page.text(pages, left + 50, top + 12, 7, theme.MUTED, align="center")
            for turn in laid.turners:
                page.sprite("ui:pointer", left + 50 + 30 * turn, top + 20, layer=Layer.SCREEN, flip=turn < 0)
        fit_text(page, screen.footer, left + 14, top + height - 17, 7 * scale, theme.MUTED, width=width - 28)
        hints = [(key_name(game, Button.INTERACT), game.text("ui.choose"))] * bool(chosen.choose)
        hints += [(key_name(game, "◀▶"), game.text("ui.turn"))] * bool(laid.turners)
        hints.append((key_name(game, Button.PAUSE), game.text("ui.back")))
        prompt_row(page, hints, laid.box.middle.x, top + height + 6)


def _draw_row(frame: Frame, row: CardRow, area: Rect, chosen: bool, scale: float) -> None:
    (x, y, width, height), size = area, 9 * scale
    if chosen:
        frame.rect(x, y + 1, width, height - 2, theme.PRIMARY)
        frame.rect(x, y + 1, 1, height - 2, theme.ACCENT)
        frame.sprite("ui:pointer", x + 7, y + height // 2 + 4, layer=Layer.SCREEN)
    taken = min(width / 2, text_width(row.value, 8 * scale) + 1)
    fit_text(frame, row.value, x + width - 6, y + 4 * scale, 8 * scale, row.color, width=taken, align="right")
    color = theme.ACCENT if chosen else theme.TEXT
    fit_text(frame, row.label, x + 16, y + 3 * scale, size, color, width=width - 28 - taken)


def _draw_card(frame: Frame, card: Card, pane: Rect, scale: float) -> None:
    x, y, width, _ = pane
    if (pixels := _pixels(card.picture)) is not None:
        room = _PICTURE[1] if scale == 1 else _PICTURE[1] // 2  # Larger text needs the room.
        zoom = min(width / pixels.shape[1], room / pixels.shape[0])
        frame.picture(
            card.picture, lambda: pixels, x + (width - pixels.shape[1] * zoom) // 2, y, Layer.SCREEN, scale=zoom
        )
        y += round(pixels.shape[0] * zoom) + 4
    if card.title:
        fit_text(frame, card.title, x, y, 9 * scale, theme.ACCENT, width=width - 12, bold=True)
        y += 15 * scale
    paragraphs, left = _shown(card), pane.bottom - y
    size = shrunk(8 * scale, lambda size: size <= _SMALLEST or _height(paragraphs, size, width) <= left)
    for text, color in paragraphs:
        if pane.bottom - y >= text_height("…", size, width):
            fit_text(frame, text, x, y, size, color, width=width, height=pane.bottom - y)
            y += text_height(text, size, width) + 2
    if card.progress is not None:
        bar(frame, x + 2, round(y) + 8, width - 4, 6, card.progress, theme.GOOD)


def _shown(card: Card) -> list[Paragraph]:
    return [(text[:_LONGEST_TEXT], color) for text, color in card.paragraphs if text][:_MOST_PARAGRAPHS]


def _height(paragraphs: Sequence[Paragraph], size: float, width: float) -> float:
    return sum(text_height(text, size, width) + 2 for text, _ in paragraphs)


@functools.lru_cache(maxsize=32)
def _pixels(png: bytes | None) -> Any:
    """None for what is no PNG, or too large to open in the time of a few frames."""
    if png is None:
        return None
    import numpy as np  # Both are slow to import, and only drawing needs them.
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):  # Our own limit is lower than the one that Pillow warns of.
            image = Image.open(io.BytesIO(png), formats=["PNG"])
        if max(image.size) > _LARGEST_SIDE:
            return None
        shown = image.convert("RGBA")
    except (OSError, SyntaxError, ValueError, EOFError, Image.DecompressionBombError):
        return None
    shown.thumbnail((2 * _PICTURE[0], 2 * _PICTURE[1]))
    return np.asarray(shown)
