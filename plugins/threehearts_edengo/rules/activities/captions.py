"""Words that stand loose over the scene, and the room in which they cover nobody."""

from collections.abc import Iterable
from typing import Literal

from threehearts import Button, Frame, Game
from threehearts_art import LINE_HEIGHT, text_height, text_width
from threehearts_edengo.kinds.lion_growth import size_at
from threehearts_edengo.kinds.sprites import PERSON_HEIGHT
from threehearts_edengo.rules.readings import with_readings
from threehearts_edengo.state import garden
from threehearts_ui import Rect, assists, fitting_size, key_name, prompt, theme
from threehearts_world import Body, to_view


def caption(
    game: Game,
    frame: Frame,
    text: str,
    x: float,
    y: float,
    size: float,
    color: str = theme.TEXT,
    alpha: float = 1,
    *,
    align: Literal["left", "center", "right"] = "center",
    bold: bool = False,
) -> None:
    """At the player's text size. On a dark ground, since an outline alone is lost on pale stone and on flowers."""
    text = with_readings(game, text)
    larger = fitting_size(text, size * assists(game).text_scale, frame.width - 8)
    y, size = y + (size - larger) * LINE_HEIGHT / 2, larger
    width = text_width(text, size)
    before = width * {"left": 0, "center": 0.5, "right": 1}[align]
    if 0 <= x <= frame.width:
        x = min(max(x, before + 4), frame.width - 4 - width + before)
    left = x - before
    ground = round(left) - 4, round(y) - 1, round(width) + 8, round(text_height(text, size)) + 2
    frame.rect(*ground, theme.INK, 0.7 * min(1, alpha) * bool(text))
    frame.text(text, x, y, size, color, alpha, align=align, bold=bold, outline=True)


def prompt_area(game: Game, label: str, middle: float, top: float) -> Rect:
    """About as much of the screen as a key and its label take. Only drawing may ask."""
    scale = assists(game).text_scale
    width = (text_width(key_name(game, Button.INTERACT), 7) + text_width(label, 8) + 20) * scale
    return Rect(middle - width / 2, top, width, 12 * scale)


def figure_areas(game: Game, frame: Frame) -> list[Rect]:
    """Where the gardener, the summoned lion and all who stand still are. Words would flit if they dodged passers-by."""
    state, standing = garden(game), []
    for entity in game.entities.values():
        if entity is game.player or not (game.has_component(entity, Body) and game.component(entity, Body).moving):
            x, y = to_view(frame, *entity.position)
            standing.append(Rect(x - 8, y - PERSON_HEIGHT, 16, PERSON_HEIGHT))
    if state.lion and (bond := state.lions.get(state.lion.name)):
        (x, y), size = to_view(frame, state.lion.x, state.lion.y), size_at(bond.level)
        standing.append(Rect(x - 12 * size, y - (PERSON_HEIGHT + 7) * size, 24 * size, PERSON_HEIGHT * size))
    return standing


def freest(wishes: Iterable[Rect], taken: list[Rect]) -> Rect:
    """The first of those that cover least."""
    tried = []
    for wish in wishes:
        if not any(map(wish.overlap, taken)):
            return wish
        tried.append(wish)
    return min(tried, key=lambda wish: sum(map(wish.overlap, taken)))


def clear_prompt(game: Game, frame: Frame, label: str, x: float, y: float, above: float) -> Rect:
    """The key and its label, over a point of the world if that hides nobody, and else under it or further off."""
    label, (middle, foot) = with_readings(game, label), to_view(frame, x, y)
    tops = (foot - above, foot + 14, foot - above - 14, foot + 28, foot - above - 28)
    area = freest((prompt_area(game, label, middle, top) for top in tops), figure_areas(game, frame))
    prompt(frame, key_name(game, Button.INTERACT), label, middle, area.top)
    return area
