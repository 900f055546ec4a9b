"""What the player reads in passing: why one descends, and what a landmark, a sign or a cache says."""

import math
from typing import NamedTuple

from threehearts import VIEW_WIDTH, Frame, Game, ticks
from threehearts_alchemy.kinds.rooms import Puzzle
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.caches import caches_near
from threehearts_alchemy.rules.fixtures import fixtures_near
from threehearts_alchemy.state import AlchemyState, Expedition
from threehearts_art import text_height
from threehearts_ui import assists, box, fit_text, theme
from threehearts_world import WorldState

_PURPOSE_FROM, _PURPOSE_UNTIL = ticks(3.5), ticks(16)  # It waits for the band's name to fade.
_BESIDE, _NEAR_A_CACHE = 2.5 * METRE, 6 * METRE
_PENCIL = "#e4dcc4"
_TALLEST = 40


class Caption(NamedTuple):
    title: str
    color: str
    lines: list[tuple[str, str]]


def caption_of(game: Game, run: Expedition) -> Caption | None:
    at, clock, purpose = game.player.position, game.state(WorldState).clock, tuning(game).purpose
    if clock - run.band_began < _PURPOSE_FROM:
        return None
    if purpose and clock < _PURPOSE_UNTIL and not game.state(AlchemyState).bottoms:
        return Caption(game.text("alchemy.purpose"), theme.ACCENT, [(purpose, theme.TEXT)])
    for cache, coffer in caches_near(game, run, at):
        if not cache.opened and (cache.site.holds(*at) or math.dist(at, (cache.x, cache.y)) < _NEAR_A_CACHE):
            puzzle = game.content.of(Puzzle).get(cache.site.id)
            note = [(game.text("alchemy.pencilled", note=puzzle.note), _PENCIL)] if puzzle and puzzle.note else []
            return Caption(coffer.name, coffer.color, [(coffer.about, theme.TEXT), *note])
    telling = [pair for pair in fixtures_near(game, at, _BESIDE, 2 * _BESIDE) if pair[1].says]
    if telling:
        _, fixture = min(telling, key=lambda pair: math.dist(at, (pair[0].x, pair[0].y)))
        return Caption(fixture.name, theme.ACCENT, [(fixture.says, _PENCIL)])
    return None


def draw_caption(game: Game, frame: Frame, caption: Caption) -> None:
    """At the top, between the bars and the depth."""
    scale = assists(game).text_scale
    left, right, size = round(152 * scale), VIEW_WIDTH - round(100 * scale), 7.5 * scale
    inner, y = right - left - 14, 8 + round(11 * scale)
    heights = [min(_TALLEST * scale, math.ceil(text_height(text, size, inner)) + 1) for text, _ in caption.lines]
    box(frame, left, 4, right - left, y + sum(heights), alpha=0.85)
    fit_text(frame, caption.title, left + 7, 7, 8 * scale, caption.color, width=inner, bold=True)
    for (text, color), tall in zip(caption.lines, heights, strict=True):
        fit_text(frame, text, left + 7, y, size, color, width=inner, height=tall)
        y += round(tall)
