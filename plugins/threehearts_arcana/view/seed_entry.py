"""The page on which a friend's seed is typed, with keys on the screen for a pad or a mouse."""

from functools import partial

from threehearts import VIEW_WIDTH, Button, Frame, Game
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.route_state import SeedEntry
from threehearts_arcana.rules.progress import open_chapters
from threehearts_arcana.rules.seeds import CODE_LENGTH, LETTERS, Ticket, letters_in, read_code
from threehearts_arcana.rules.vows import ladder
from threehearts_arcana.state import ArcanaState
from threehearts_ui import (
    Rect,
    assists,
    box,
    confirmed,
    cursor_of,
    dim,
    fit_text,
    key_name,
    move_cursor,
    nudged,
    open_menu,
    page_areas,
    prompt_row,
    theme,
)

_PAGE = Rect(130, 24, 380, 292)
_COLUMNS = 8
_KEYS = (*LETTERS, "\b", "\r")
_AREAS = page_areas(Rect(146, 156, 40, 26), len(LETTERS), columns=_COLUMNS, rows=4, gap=4)
_AREAS |= {len(LETTERS): Rect(146, 276, 172, 26), len(LETTERS) + 1: Rect(322, 276, 172, 26)}


def ask_for_seed(game: Game) -> None:
    game.state(ArcanaState).seed_entry = SeedEntry()
    open_menu(game, "arcana:seed")


def _verdict(game: Game, draft: str) -> tuple[Ticket | None, str]:
    """The run that it opens, if it can be played, and a line on why or why not."""
    if len(draft) < CODE_LENGTH:
        return None, ""
    if (ticket := read_code(game, draft)) is None:
        return None, game.text("arcana.seed.unknown")
    name = game.content.of(Chapter)[ticket.chapter].name
    if all(chapter.id != ticket.chapter for chapter in open_chapters(game)):
        return None, game.text("arcana.seed.not_open", chapter=name)
    if ticket.rung > len(ladder(game)):
        return None, game.text("arcana.seed.other_vows")
    return ticket, game.text("arcana.seed.under_vows", chapter=name, count=ticket.rung) if ticket.rung else name


def _step(cursor: int, x: int, y: int) -> int:
    """The two wide keys make up the last row."""
    row, column = divmod(cursor, _COLUMNS)
    rows = len(LETTERS) // _COLUMNS
    column = ((column + x) % 2) * _COLUMNS // 2 if row == rows else (column + x) % _COLUMNS
    row = (row + y) % (rows + 1)
    return row * _COLUMNS + (column * 2 // _COLUMNS if row == rows else column) - cursor


def tick_seed_entry(game: Game) -> None:
    entry, typed = game.state(ArcanaState).seed_entry, game.input.typed
    if game.pressed(Button.PAUSE):
        game.shell.play("ui:back")
        game.close()
        return
    entry.by_keyboard |= bool(typed)
    step = 0 if entry.by_keyboard else _step(min(cursor_of(game), len(_KEYS) - 1), *nudged(game))
    cursor = move_cursor(game, len(_KEYS), step, _AREAS)
    if confirmed(game, _AREAS) and (game.pressed(Button.CLICK) or not entry.by_keyboard):
        typed += _KEYS[cursor]
    for key in typed:
        if key in "\r\n":
            _set_out(game, entry)
            return
        before = entry.draft
        entry.draft = before[:-1] if key == "\b" else (before + letters_in(key))[:CODE_LENGTH]
        if entry.draft != before:
            game.shell.play("ui:move")
        if len(before) < len(entry.draft) == CODE_LENGTH:
            move_cursor(game, len(_KEYS), len(_KEYS) - 1 - cursor_of(game), {})


def _set_out(game: Game, entry: SeedEntry) -> None:
    if ticket := _verdict(game, entry.draft)[0]:
        entry.accepted = entry.draft
        game.shell.play("hub:door")
        game.go(ticket.chapter)
    elif entry.draft:
        game.shell.play("arcana:not_ready")


def draw_seed_entry(game: Game, frame: Frame) -> None:
    draft, scale, middle = game.state(ArcanaState).seed_entry.draft, assists(game).text_scale, VIEW_WIDTH / 2
    ticket, verdict = _verdict(game, draft)
    centred = partial(fit_text, frame, width=_PAGE.width - 32, align="center")
    dim(frame)
    box(frame, *_PAGE, ornate=True)
    centred(game.text("arcana.seed"), middle, _PAGE.top + 8, 12 * scale, theme.ACCENT, bold=True)
    centred(game.text("arcana.seed.about"), middle, _PAGE.top + 34, 8 * scale, theme.MUTED, height=36)
    for place in range(CODE_LENGTH):
        left = middle + (place - CODE_LENGTH / 2) * 28 + (10 if place >= CODE_LENGTH / 2 else -6)
        box(frame, left, 98, 24, 28, edge=theme.ACCENT if place == len(draft) else theme.EDGE, fill=theme.INK)
        frame.text(draft[place : place + 1], left + 12, 102, 15, align="center", bold=True)
    frame.rect(middle - 3, 112, 6, 2, theme.MUTED)
    centred(verdict, middle, 134, 8 * scale, theme.GOOD if ticket else theme.DANGER)
    labels = (*LETTERS, game.text("ui.key.erase"), game.text("arcana.seed.set_out"))
    for index, area in _AREAS.items():
        chosen, dull = index == cursor_of(game), _KEYS[index] == "\r" and not ticket
        box(frame, *area, edge=theme.ACCENT if chosen else theme.EDGE, fill=theme.PRIMARY if chosen else theme.PANEL)
        at = (area.middle.x, area.middle.y - 6.5 * scale)
        centred(labels[index], *at, 10 * scale, theme.EDGE if dull else theme.TEXT, width=area.width - 6)
    hints = [(key_name(game, Button.INTERACT), game.text("ui.choose"))] * game.shell.devices.on_pad
    prompt_row(frame, [*hints, (key_name(game, Button.PAUSE), game.text("ui.back"))], middle, _PAGE.bottom + 6)
