"""The picture of the crossing. It takes the place of the region's, so that the landing is not drawn beneath it."""

import math
from itertools import product

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, maths
from threehearts_art import INK
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.sprites import LANTERN, blend, draw_lion, draw_look
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, along_arc, draw_star
from threehearts_edengo.rules.activities.act_6.river import STAR_COLORS
from threehearts_edengo.state import Progress, garden
from threehearts_world import noise

LANES = 44  # pixels that the boat can be steered to each side
_TOP = -4 * VIEW_HEIGHT  # Well off the map, where nothing else is drawn.
_MIDDLE = _TOP + 186
_BOW, _LENGTH = 420, 372
_NIGHT = "#b4b0e4"
_FAR_BANK = ("tree", "house", "tree", "tower", "hall", "tree", "house")


def draw(
    game: Game, frame: Frame, progress: Progress, width: float, lane: float, speed: float, phase: float, pulled: float
) -> None:
    """`phase` is where the crew is in its stroke, and `pulled` where the gardener is."""
    frame.look(0, _TOP, blend(_NIGHT, "#ffffff", round((progress.amount / width) ** 2, 2)))
    seconds = game.tick / TICKS_PER_SECOND
    y = _MIDDLE + lane + maths.sin(seconds * 1.6) * 1.5
    _draw_river(frame, progress.amount, seconds)
    _draw_far_bank(frame, _BOW + 16 + width - progress.amount)
    _draw_lions(game, frame, seconds)
    _draw_wake(frame, y, progress.amount, speed)
    _draw_boat(game, frame, y, phase, pulled)
    for index, star in enumerate(progress.motes):
        if star.state:
            share = min(1, (progress.clock - star.since) / 30) if progress.stage == "doing" else 1
            draw_star(game, frame, *along_arc((_BOW, y), (_BOW - 52 - index * 15, y + 22), share), 0.8)
        elif -20 < (x := _BOW + star.x - progress.amount) < VIEW_WIDTH + 20:
            frame.circle(x, _MIDDLE + star.y + 6, 15, CREAM, 0.5, Layer.GROUND, inner=14, squash=0.45)
            draw_star(game, frame, x, _MIDDLE + star.y, 2)


def _draw_river(frame: Frame, crossed: float, seconds: float) -> None:
    from threehearts_edengo.rules.activities.act_6 import deep_water  # numpy is slow to import.

    # The surface passes faster than the stars under it, which is what gives the water its depth.
    for paint, pace, flow in ((deep_water.paint_depths, 0.3, 2), (deep_water.paint_surface, 1, 7)):
        left, top = -round(crossed * pace) % VIEW_WIDTH, _TOP + round(seconds * flow) % VIEW_HEIGHT
        for corner in product((left - VIEW_WIDTH, left), (top - VIEW_HEIGHT, top)):
            frame.picture(("edengo:river", pace), paint, *corner)
    for index in range(6):
        x = (noise(index + 0.2) * 900 - crossed * 0.7) % (VIEW_WIDTH + 160) - 80
        frame.sprite("edengo:ferry_current", x, _TOP + 40 + index * 60, layer=Layer.GROUND, alpha=0.35)
    for index in range(48):
        x = (noise(index) * VIEW_WIDTH - crossed * (0.7 + 0.3 * noise(index + 0.6))) % VIEW_WIDTH
        y, color = _TOP + (index * 7.5 + seconds * 5) % VIEW_HEIGHT, STAR_COLORS[index % len(STAR_COLORS)]
        frame.sprite("edengo:ferry_glint", x, y, time=seconds + index * 0.37, layer=Layer.GROUND, color=color)


def _draw_far_bank(frame: Frame, shore: float) -> None:
    if shore > VIEW_WIDTH + 30:
        return
    for inland, color in ((-6, "#7c8ccc"), (0, "#e8f4ff"), (3, "#f0e0c8"), (38, "#84c4a0")):
        for top in range(0, VIEW_HEIGHT, 12):
            upper, lower = (shore + inland + maths.sin(y / 38 + inland / 30) * 9 for y in (top, top + 12))
            right, y = shore + (300 if inland > 3 else 52), _TOP + top
            frame.quad(((upper, y), (right, y), (right, y + 12), (lower, y + 12)), color, layer=Layer.GROUND)
    for index in range(23):
        x, y = shore + 72 + index % 3 * 52 + noise(index) * 12, _TOP + 34 + index * 15
        frame.sprite(f"edengo:ferry_far_{_FAR_BANK[index % len(_FAR_BANK)]}", x, y)


def _draw_lions(game: Game, frame: Frame, seconds: float) -> None:
    """They keep abreast of the boat in two long skeins, each with its glimmer on the water."""
    lions, awake = game.content.of(Lion), garden(game).lions
    for index, (id, bond) in enumerate(awake.items()):
        if id in lions:
            x = 24 + index * 600 / len(awake) + maths.sin(seconds * 0.7 + index) * 4
            y = _TOP + 78 + index % 2 * 30 + maths.sin(x / 70 + seconds * 0.5) * 7
            frame.circle(x, y + 4, 8, lions[id].color, 0.25, Layer.GROUND, squash=0.3)
            for _ in range(2):  # They are translucent, and would be lost among the stars.
                draw_lion(frame, lions[id], bond.level, x, y, seconds + index * 0.7, glow=False, layer=Layer.MARKS)


def _draw_wake(frame: Frame, y: float, crossed: float, speed: float) -> None:
    """The hull's dark reflection, the lantern's bright one, and foam that spreads from the bow."""
    hull = _BOW - _LENGTH / 2
    frame.sprite(
        "edengo:ferry_long_boat",
        hull,
        y + 28,
        "near",
        layer=Layer.GROUND,
        scale=(1, -0.6),
        color=INK,
        alpha=0.4,
        flash=True,
    )
    frame.light(_BOW - 44, y, 150, LANTERN, 1.3)
    frame.light(hull - 20, y, 210, CREAM, 1.1)
    for ripple in range(7):
        half = round(11 - ripple + maths.sin(crossed / 9 + ripple * 2) * 3)
        frame.rect(_BOW - 42 - half, round(y) + 38 + ripple * 3, half * 2, 1, LANTERN, 0.7 - ripple * 0.09, Layer.MARKS)
    for fleck in range(64):
        back = (noise(fleck + 0.3) * _BOW + crossed) % _BOW
        out = (14 + min(back, 50) * 0.3 + back * 0.06 + noise(fleck) * 5) * (1 if fleck % 2 else -1)
        fading = (1 - back / _BOW) * min(1, 0.25 + speed * 0.6)
        frame.rect(round(_BOW - 10 - back), round(y + 8 + out), 3 + fleck % 4, 1, "#d8f4ff", fading, Layer.GROUND)


def _draw_boat(game: Game, frame: Frame, y: float, phase: float, pulled: float) -> None:
    state, people, middle = garden(game), game.content.of(Person), _BOW - _LENGTH / 2
    frame.sprite("edengo:ferry_long_boat", middle, y + 32, "far", depth=y - 30)
    frame.sprite("edengo:ferry_long_boat", middle, y + 32, "near", depth=y + 20)
    # A quick pull, and a slow reach forward again.
    swing = 1 - phase / 0.3 * 2 if phase < 0.3 else (phase - 0.3) / 0.7 * 2 - 1
    crew = [people[id] for id in reversed(state.companions) if id in people]
    for index, person in enumerate(crew):
        x, near = _BOW - 76 - index * 250 / max(1, len(crew) - 1), index % 2
        seat = y + (14 if near else -4)
        frame.sprite(person.sprite, x + swing * 2, seat, "sit")
        _draw_oar(frame, x, seat - 4, swing, 1 if near else -1, person.color, wet=phase < 0.3)
        if near and phase < 0.8:
            ring = 3 + phase * 9
            frame.circle(
                x - 8 - phase * 22, seat + 29, ring, "#9cdcf8", 0.8 - phase, Layer.GROUND, inner=ring - 1.5, squash=0.4
            )
    own = 1 - maths.sin(pulled * math.pi) * 2
    draw_look(frame, state.look, _BOW - 50 + own * 2, y + 6, "sit")
    _draw_oar(frame, _BOW - 50, y + 2, own, 1, GOLD, wet=pulled < 0.5)
    if pulled < 1:
        frame.circle(_BOW - 50, y + 34, 6 + pulled * 22, GOLD, 1 - pulled, inner=4 + pulled * 22, squash=0.4)


def _draw_oar(frame: Frame, x: float, y: float, swing: float, side: int, color: str, *, wet: bool) -> None:
    layer, reach = (Layer.EFFECTS, 27 + 6 * wet) if side > 0 else (Layer.GROUND, -30 + 3 * wet)
    tip, neck = (x + swing * 15, y + reach), (x + swing * 11, y + reach * 0.74)
    frame.line((x, y), neck, 1.5, "#e4c494", layer=layer)
    frame.line(neck, tip, 4, color, layer=layer)
