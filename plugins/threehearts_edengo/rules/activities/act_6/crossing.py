"""The picture of the crossing. It takes the place of the region's, so that the landing is not drawn beneath it."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, maths
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.sprites import draw_lion, draw_look
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, along_arc, draw_star
from threehearts_edengo.rules.activities.act_6.river import STAR_COLORS
from threehearts_edengo.state import Progress, garden
from threehearts_world import noise

LANES = 44  # pixels that the boat can be steered to each side
_TOP = -4 * VIEW_HEIGHT  # Well off the map, where nothing else is drawn.
_MIDDLE = _TOP + 186
_BOW, _LENGTH = 420, 372
_FAR_BANK = ("tree", "house", "tree", "tower", "hall", "tree", "house")


def draw(
    game: Game, frame: Frame, progress: Progress, width: float, lane: float, speed: float, phase: float, pulled: float
) -> None:
    """`phase` is where the crew is in its stroke, and `pulled` where the gardener is."""
    frame.look(0, _TOP)
    seconds = game.tick / TICKS_PER_SECOND
    y = _MIDDLE + lane + maths.sin(seconds * 1.6) * 1.5
    _draw_river(frame, progress.amount, seconds)
    _draw_far_bank(frame, _BOW + 16 + width - progress.amount)
    _draw_lions(game, frame, y, seconds)
    _draw_boat(game, frame, y, phase, pulled, speed)
    for index, star in enumerate(progress.motes):
        if star.state:
            share = min(1, (progress.clock - star.since) / 30) if progress.stage == "doing" else 1
            draw_star(game, frame, *along_arc((_BOW, y), (_BOW - 52 - index * 15, y + 22), share), 0.8)
        elif -20 < (x := _BOW + star.x - progress.amount) < VIEW_WIDTH + 20:
            frame.circle(x, _MIDDLE + star.y + 6, 15, CREAM, 0.5, Layer.GROUND, inner=14, squash=0.45)
            draw_star(game, frame, x, _MIDDLE + star.y, 2)


def _draw_river(frame: Frame, crossed: float, seconds: float) -> None:
    frame.rect(0, _TOP, VIEW_WIDTH, VIEW_HEIGHT, "#1e2060", layer=Layer.GROUND)
    for index in range(14):
        x = (noise(index + 0.2) * 900 - crossed * 0.7) % (VIEW_WIDTH + 160) - 80
        frame.sprite("edengo:ferry_current", x, _TOP + 28 + index * 26, layer=Layer.GROUND, alpha=0.7)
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


def _draw_lions(game: Game, frame: Frame, boat: float, seconds: float) -> None:
    lions, awake = game.content.of(Lion), garden(game).lions
    for index, (id, bond) in enumerate(awake.items()):
        if id in lions:
            x = 26 + index * 400 / len(awake) + maths.sin(seconds * 0.7 + index) * 5
            y = (boat * 2 + _MIDDLE) / 3 - 44 - index % 3 * 19
            draw_lion(frame, lions[id], bond.level, x, y, seconds + index * 0.7, glow=False)


def _draw_boat(game: Game, frame: Frame, y: float, phase: float, pulled: float, speed: float) -> None:
    state, people, middle = garden(game), game.content.of(Person), _BOW - _LENGTH / 2
    for index in range(6):
        wake, side = _BOW - 30 - index * 62, y + 34 + index * 1.5
        frame.line((wake, side), (wake - 6 - speed * 16, side + 1), 1, "#9cdcf8", 0.7, Layer.GROUND)
    frame.sprite("edengo:ferry_long_boat", middle, y + 32, "far", depth=y - 30)
    frame.sprite("edengo:ferry_long_boat", middle, y + 32, "near", depth=y + 20)
    # A quick pull, and a slow reach forward again.
    swing = 1 - phase / 0.3 * 2 if phase < 0.3 else (phase - 0.3) / 0.7 * 2 - 1
    crew = [people[id] for id in reversed(state.companions) if id in people]
    for index, person in enumerate(crew):
        x, near = _BOW - 76 - index * 250 / max(1, len(crew) - 1), index % 2
        seat = y + (14 if near else -4)
        frame.sprite(person.sprite, x + swing * 2, seat, "sit", angle=swing * 0.1)
        _draw_oar(frame, x, seat - 4, swing, 1 if near else -1, person.color, wet=phase < 0.3)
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
