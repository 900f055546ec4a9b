"""Aims, totals, news and speech bubbles. Each returns the room that it took, so that later ones can keep clear."""

import math
from collections.abc import Iterable, Iterator

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_art import text_height, text_width
from threehearts_edengo.kinds.goods import Cost, Good
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.rules import arranging
from threehearts_edengo.rules.activities.captions import freest
from threehearts_edengo.rules.aims import Aim
from threehearts_edengo.rules.bag import count_good
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.rules.chores import building
from threehearts_edengo.rules.counters import being_explained
from threehearts_edengo.rules.daylight import is_night
from threehearts_edengo.rules.feedback import BUBBLE_TICKS, NEWS_AT_ONCE, NEWS_TICKS
from threehearts_edengo.rules.light import plot_here
from threehearts_edengo.rules.nightly_totals import with_totals
from threehearts_edengo.rules.readings import with_readings
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Bubble, Counter, garden
from threehearts_story import Dialogue
from threehearts_ui import (
    Rect,
    assists,
    box,
    draw_toast,
    enlarged,
    enlarged_area,
    fit_text,
    key_name,
    prompt,
    theme,
    toast_size,
)
from threehearts_world import tile_middle, to_view

LEAF = "#c8e89a"
HINTS = Rect(0, 268, VIEW_WIDTH, VIEW_HEIGHT - 268)  # Where set pieces give their instructions.
_AIM_WIDTH = 230
_BUBBLE_WIDTH = 150
_SHOWS_COST_WITHIN = 60
_COUNTER_WIDTHS: dict[Counter, int] = {"mam": 38, "soil": 42, "light": 37}


def draw_aims(game: Game, frame: Frame, found: list[Aim]) -> list[Rect]:
    with enlarged(game, frame, 0, 0):
        return [enlarged_area(game, area, 0, 0) for area in _draw_aims(game, frame, found)]


def _draw_aims(game: Game, frame: Frame, found: list[Aim]) -> list[Rect]:
    taken, y = [], 7.0
    for index, aim in enumerate(found[:3]):
        text, size = with_readings(game, f"{aim.text}  {aim.status}".rstrip()), 7 if index else 8
        width = min(_AIM_WIDTH, text_width(text, size))
        taken.append(Rect(4, y - 2, width + 22, text_height(text, size, _AIM_WIDTH) + 3))
        frame.rect(*taken[-1], theme.INK, 0.72)
        frame.sprite("edengo:ui_aim", 12, y + 11, layer=Layer.SCREEN, alpha=0.55 if index else 1)
        frame.text(
            text,
            21,
            y,
            size,
            theme.MUTED if aim.optional else theme.TEXT,
            width=min(_AIM_WIDTH, width + 0.01),
            outline=True,
        )
        y += taken[-1].height
    return taken


def draw_totals(game: Game, frame: Frame) -> list[Rect]:
    with enlarged(game, frame, VIEW_WIDTH, 0):
        areas = _draw_totals(game, frame) if garden(game).counters else []
    _draw_keys(game, frame)
    return [enlarged_area(game, area, VIEW_WIDTH, 0) for area in areas]


def _draw_totals(game: Game, frame: Frame) -> list[Rect]:
    """Only those that have been explained."""
    state, region, plot = garden(game), here(game), plot_here(game)
    totals = {"mam": state.mam, "soil": int(state.soil), "light": gathered_light(game)}
    shown = [counter for counter in _COUNTER_WIDTHS if counter in state.counters]
    width = 21 + sum(_COUNTER_WIDTHS[counter] for counter in shown)
    plate = Rect(VIEW_WIDTH - 6 - width, 5, width, 20)
    box(frame, *plate, alpha=0.95)
    frame.sprite("edengo:ui_moon" if is_night(game) else "edengo:ui_sun", plate.left + 10, 19, layer=Layer.SCREEN)
    x, areas = plate.left + 21, {"glow": Rect(plate.left + 1, 21, width - 2, 4)}
    for counter in shown:
        frame.sprite(f"edengo:ui_{counter}", x + 8, 19, layer=Layer.SCREEN)
        frame.text(str(totals[counter]), x + 16, 8, 8)
        areas[counter] = Rect(x, 7, _COUNTER_WIDTHS[counter] - 2, 14)
        x += _COUNTER_WIDTHS[counter]
    share = min(1, plot.light / region.light_needed) if region.light_needed else 1
    frame.rect(plate.left + 2, 22, round((width - 4) * share), 2, "#ffe08a")
    new = being_explained(game)
    return [plate, _explain(game, frame, new, areas[new])] if new else [plate]


def _explain(game: Game, frame: Frame, counter: str, at: Rect) -> Rect:
    text = game.text(f"edengo.counter.{counter}")
    note = Rect(VIEW_WIDTH - 16 - _BUBBLE_WIDTH, 33, _BUBBLE_WIDTH + 10, text_height(text, 7, _BUBBLE_WIDTH) + 6)
    frame.rect(*at, theme.ACCENT, 0.25 + 0.15 * math.sin(game.tick / 12))
    _draw_bubble(frame, note, text, 7, at.middle, 1)
    return note


def _draw_keys(game: Game, frame: Frame) -> None:
    keys = [(Button.BAG, "edengo.bag"), (Button.HEART, "edengo.heart"), (Button.INVENTORY, "edengo.album")]
    keys += [(game.button(arranging.KEY), "edengo.arrange")] * arranging.is_allowed(game)
    draw_key_row(game, frame, keys)


def draw_key_row(game: Game, frame: Frame, keys: Iterable[tuple[Button | str, str]], row: int = 0) -> Rect:
    """Rows are counted up from the bottom left corner."""
    scale, start = assists(game).text_scale, 6.0
    top = VIEW_HEIGHT - 6 - 12 * scale - row * (3 + 12 * scale)
    for button, label in keys:
        key, text = key_name(game, button), game.text(label)
        width = (max(5, text_width(key, 7)) + 7 + text_width(text, 8)) * scale + 5
        prompt(frame, key, text, start + width / 2, top)
        start += width + 10
    return Rect(0, top, start, 12 * scale)


def draw_cost(game: Game, frame: Frame, cost: Cost, middle: float, y: float, widest: float = VIEW_WIDTH) -> Rect:
    parts = [(game.content.of(Good)[id].icon, count_good(game, id), count) for id, count in cost.goods.items()]
    parts += [("edengo:ui_mam", garden(game).mam, cost.mam)] * bool(cost.mam)
    scale = min(assists(game).text_scale, (widest - 4) / 44 / max(1, len(parts)))
    step = 44 * scale
    plate = Rect(middle - len(parts) * step / 2 - 2, y - 2, len(parts) * step + 4, 16)
    frame.rect(*plate, theme.INK, 0.72)
    for index, (icon, have, need) in enumerate(parts):
        x, color = middle + (index - len(parts) / 2) * step, LEAF if have >= need else "#ffc8a0"
        frame.sprite(icon, x + 8, y + 13, layer=Layer.SCREEN)
        at = x + 18, y + 6 - 5 * scale
        fit_text(frame, f"{min(have, need)}/{need}", *at, max(5, 7 * scale), color, width=step - 16, outline=True)
    return plate


def draw_site_costs(game: Game, frame: Frame) -> list[Rect]:
    taken = []
    for site in building.unbuilt(game):
        x, y = tile_middle(*site.at)
        if site.id not in garden(game).sites and math.dist((x, y), game.player.position) < _SHOWS_COST_WITHIN:
            taken.append(draw_cost(game, frame, site.cost, *to_view(frame, x, y - 66)))
    return taken


def _places_for_news(width: float, height: float) -> Iterator[Rect]:
    """Down the right edge, and then down the left."""
    for left in (VIEW_WIDTH - 6 - width, 6):
        for top in range(30, 200, 3):
            yield Rect(left, top, width, height)


def draw_news(game: Game, frame: Frame, taken: list[Rect]) -> list[Rect]:
    own: list[Rect] = []
    scale = assists(game).text_scale
    for news in garden(game).news[:NEWS_AT_ONCE]:
        record = game.content[news.kind].get(news.subject) if news.kind else None
        text = game.text(news.key, name=getattr(record, "name", ""), heart=key_name(game, Button.HEART))
        text = with_readings(game, text)
        alpha, lion = min(1, news.age / 8, (NEWS_TICKS - news.age) / 20), record if isinstance(record, Lion) else None
        indent = 24 if lion else 0
        width, height = toast_size(text, size=7 * scale, widest=200 * scale, indent=indent)
        own.append(freest(_places_for_news(width, height + 3), taken + own))
        x, y, edge = own[-1].left, own[-1].top + 2, "#dfba56" if record else theme.EDGE
        draw_toast(frame, text, Rect(x, y, width, height), size=7 * scale, indent=indent, edge=edge, alpha=alpha)
        if lion:
            asleep = lion.id not in garden(game).lions
            color = theme.EDGE if asleep else "#ffffff"
            frame.sprite(lion.sprite, x + 15, y + 21, "cub", layer=Layer.SCREEN, alpha=alpha, color=color, flash=asleep)
    return own


def _words(game: Game, bubble: Bubble) -> str:
    lion, dialogue = game.content.of(Lion).get(bubble.speaker), game.content.of(Dialogue).get(bubble.dialogue or "")
    lines = [line.text for line in dialogue.lines] if dialogue else lion.sayings if lion else ()
    return with_totals(game, lines[bubble.line]) if bubble.line < len(lines) else ""


def _places_for_bubble(x: float, y: float, width: float, height: float) -> Iterator[Rect]:
    """Over the speaker's head, and failing that under their feet or further off."""
    for aside in (0, -0.6, 0.6, -1.3, 1.3):
        for top in (y - 46 - height, y + 12, y - 72 - height, y + 40, min(y - 100, HINTS.top - 8) - height):
            left = min(max(4, x + (aside - 0.5) * width), VIEW_WIDTH - width - 4)
            yield Rect(left, min(max(4, top), VIEW_HEIGHT - 40 - height), width, height)


def draw_bubbles(game: Game, frame: Frame, taken: list[Rect]) -> None:
    state, scale = garden(game), assists(game).text_scale
    size = 7 * scale
    for bubble in state.bubbles:
        text, age = _words(game, bubble), state.clock - bubble.since
        alpha = min(1, (age + 1) / 6, (BUBBLE_TICKS - age) / 14)
        width = min(_BUBBLE_WIDTH * scale, text_width(text, size) + 1)
        x, y = to_view(frame, *position_of(game, bubble.speaker))
        height = text_height(text, size, width) + 6
        if text:
            area = freest(_places_for_bubble(x, y, width + 10, height), taken)
            _draw_bubble(frame, area, text, size, (x, y), alpha)


def _draw_bubble(frame: Frame, area: Rect, text: str, size: float, source: tuple[float, float], alpha: float) -> None:
    left, top, width, height = area
    box(frame, *area, edge="#e4dcc4", fill="#fffbea", alpha=alpha)
    tip = min(max(source[0], left + 6), left + width - 6)
    base, point = (top + 1, top - 6) if top > source[1] else (top + height - 1, top + height + 6)
    frame.quad(((tip - 3, base), (tip + 3, base), (tip, point), (tip, point)), "#fffbea", alpha, Layer.SCREEN)
    frame.text(text, left + 5, top + 3, size, theme.PANEL, alpha, width=width - 10)
