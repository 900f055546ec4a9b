"""A row of cards with one button under it, as the choice of a find and the choice of a sample have."""

from threehearts import VIEW_WIDTH, Button, Frame, Game
from threehearts_ui import (
    Rect,
    assists,
    box,
    confirmed,
    cursor_of,
    fit_text,
    key_name,
    move_cursor,
    nudged,
    page_areas,
    prompt,
    theme,
)

MIDDLE = VIEW_WIDTH / 2
_WIDTH, _HEIGHT, _TOP, _GAP = 170, 190, 80, 12


def card_areas(game: Game, count: int) -> dict[int, Rect]:
    """Each card, and last the button."""
    scale = assists(game).text_scale
    width = min(round(_WIDTH * scale), VIEW_WIDTH // max(1, count) - _GAP)
    left, half = MIDDLE - (count * (width + _GAP) - _GAP) / 2, round(80 * scale)
    cards = page_areas(Rect(left, _TOP, width, _HEIGHT), count, columns=count, gap=_GAP)
    return cards | {count: Rect(MIDDLE - half, _TOP + _HEIGHT + 10 if count else 200, 2 * half, 20)}


def choose_card(game: Game, count: int) -> int | None:
    """Answers to this tick's input. Returns what was chosen, which is `count` for the button."""
    areas, (sideways, down) = card_areas(game, count), nudged(game)
    step = (1 if cursor_of(game) >= count else count - cursor_of(game)) if down else sideways
    cursor = move_cursor(game, len(areas), step, areas)
    return cursor if confirmed(game, areas) else None


def draw_cards(game: Game, frame: Frame, count: int, button: str) -> list[Rect]:
    """Draws the empty cards and the button, and returns where the cards are."""
    areas, cursor, scale = card_areas(game, count), min(cursor_of(game), count), assists(game).text_scale
    cards = [areas[index]._replace(top=areas[index].top - 4 * (index == cursor)) for index in range(count)]
    for index, area in enumerate((*cards, areas[count])):
        box(frame, *area, edge=theme.ACCENT if index == cursor else theme.EDGE, ornate=index == cursor < count)
    color, (_, y, width, _) = theme.ACCENT if cursor == count else theme.TEXT, areas[count]
    fit_text(frame, button, MIDDLE, y + 10 - 6 * scale, 9 * scale, color, width=width - 8, align="center")
    prompt(frame, key_name(game, Button.INTERACT), game.text("ui.choose"), MIDDLE, 332)
    return cards


def draw_heading(game: Game, frame: Frame, title: str, asking: str, *, at: float = 41) -> None:
    scale, wide = assists(game).text_scale, VIEW_WIDTH - 16
    fit_text(frame, title, MIDDLE, 40 - 24 * scale, 15 * scale, width=wide, align="center", bold=True, outline=True)
    fit_text(frame, asking, MIDDLE, at, 9 * scale, theme.MUTED, width=480 * scale, height=30, align="center")
