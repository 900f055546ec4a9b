"""Draws what a player's spells put at risk: the barrier, a cracked roof, and the gauges of wear and din."""

import math

from threehearts import Entity, Frame, Game, Layer, ticks
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules.barrier import BARRIER_RADIUS
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.rules.lures import OMEN_FROM
from threehearts_alchemy.rules.roof_falls import HIGHEST_ROOF
from threehearts_alchemy.state import Hero
from threehearts_alchemy.view.creatures import WARNING, draw_lane
from threehearts_ui import fit_text, theme
from threehearts_world import WorldState, noise

_CRACKS, _GAUGE = 7, 57


def draw_barrier(game: Game, frame: Frame, entity: Entity, hero: Hero) -> None:
    """It cracks as it loses strength, and fades as its time runs out."""
    (x, y), clock = middle_of(game, entity), game.state(WorldState).clock
    alpha, left = min(1, 0.3 + hero.barrier / 50), min(1, hero.ward.strength / hero.ward.whole)
    frame.circle(x, y, BARRIER_RADIUS, "#62aef0", (0.06 + 0.14 * left) * alpha)
    frame.circle(x, y, BARRIER_RADIUS, "#a5e0fa", 0.9 * alpha, inner=BARRIER_RADIUS - 0.8 - 1.2 * left)
    for third in range(math.ceil(3 * left)):
        start = clock / 14 + third * math.tau / 3
        frame.circle(x, y, BARRIER_RADIUS - 3, "#eafcff", alpha, inner=BARRIER_RADIUS - 4.2, start=start, sweep=0.7)
    for crack in range(round(_CRACKS * (1 - left))):
        angle, bend = crack * 2.4, noise(crack + 1) - 0.5
        rim, knee, tip = (
            (x + math.cos(angle + turn) * far, y + math.sin(angle + turn) * far)
            for turn, far in ((0, BARRIER_RADIUS), (bend * 0.7, BARRIER_RADIUS - 4), (-bend * 0.4, BARRIER_RADIUS - 9))
        )
        frame.line(rim, knee, 1, "#eafcff", alpha)
        frame.line(knee, tip, 1, "#eafcff", alpha * 0.7)


def draw_crack(game: Game, frame: Frame, hero: Hero) -> None:
    """The outline of the slab that is about to fall, and the ground that it will fall on."""
    if (at := hero.din.crack) and (rules := tuning(game).roof_falls):
        left = max(0, 1 - hero.din.cracked / ticks(rules.warning))
        frame.circle(*at, rules.radius, WARNING, inner=rules.radius - 1.2, start=math.pi, sweep=math.pi)
        draw_lane(frame, at, (0, 1), HIGHEST_ROOF, rules.radius, left)


def draw_gauges(game: Game, frame: Frame, hero: Hero, x: float, y: float) -> None:
    """Side by side, and each only while it has something to say."""
    if hero.ward.worn:
        share = hero.ward.strength / hero.ward.whole if hero.barrier else 1 - hero.ward.worn
        _draw_gauge(frame, game.text("alchemy.gauge.barrier"), x, y, share, "#a5e0fa" if hero.barrier else "#3f74cf")
    if hero.din.level and (lure := tuning(game).din):
        share = hero.din.level / lure.full
        color = "#fb575e" if share > OMEN_FROM else "#dfba56"
        _draw_gauge(frame, game.text("alchemy.gauge.din"), x + _GAUGE + 6, y, share, color)


def _draw_gauge(frame: Frame, label: str, x: float, y: float, share: float, color: str) -> None:
    frame.rect(x - 1, y - 1, _GAUGE + 2, 5, theme.INK, 0.85, Layer.SCREEN)
    frame.rect(x, y, round(_GAUGE * min(1, max(0, share))), 3, color, 1, Layer.SCREEN)
    fit_text(frame, label, x + _GAUGE, y + 4, 6, theme.MUTED, width=_GAUGE, align="right", outline=True)
