"""The old photograph: wipe off the dust, then hold the lantern to the mist in it. Positions are in the view."""

import math
from dataclasses import dataclass, field

from pydantic import Field, PositiveFloat

from threehearts import FULL_TILT, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import Zoom
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.sprites import LANTERN, draw_look
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_ui import assists, bar, fit_text, key_name, prompt
from threehearts_world import noise

WIPING, WARMING, SEEN = range(3)
LEFT, TOP, WIDTH, HEIGHT = 40, 12, 560, 252
MIST = Point(484, 226)
_PIXEL = (2, 2)  # Everything on the table has pixels of this one size.
_CLOSE_UP = Point(608, 288)  # The picture grows away from here, which brings the two of them to the middle.
_CELL, _COLUMNS, _ROWS = 28, 20, 9
_WIPES_WITHIN = 44
_WARMS_WITHIN = 70
_SPEED = 3.2  # pixels a tick
_FALL_TICKS = 24
_SEEN_TICKS = ticks(6)
_NOTES = 5
_PAPER = "#f0e4c8"
_MIST_BANDS = 11
_MIST_SHADES = ("#f4e0b0", "#e8d0a0", "#fcecc0")


def cell_middle(index: int) -> Point:
    row, column = divmod(index, _COLUMNS)
    return Point(LEFT + (column + 0.5) * _CELL, TOP + (row + 0.5) * _CELL)


@dataclass(slots=True)
class Dust:
    gone_at: list[int] = field(default_factory=list)  # When each patch was wiped off, or 0.


class OldPhotograph(Activity):
    """Its one mote is the hand. `amount` is how clear the mist is."""

    beside: PersonRef
    """Who is seen, last of all, sitting by the gardener."""
    enough: float = Field(default=0.8, gt=0, le=1)
    """With so much wiped, the rest of the dust slides off."""
    seconds: PositiveFloat = 6
    wipe: Text
    carry: Text
    warm: Text
    caption: Text

    def begin(self, game: Game, progress: Progress) -> None:
        garden(game).bubbles = []
        progress.motes, progress.own(Dust).gone_at = [Mote(LEFT + 60, TOP + 60)], [0] * (_COLUMNS * _ROWS)

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == 1 and len(progress.own(Dust).gone_at) == _COLUMNS * _ROWS

    def tick(self, game: Game, progress: Progress) -> bool:
        hand = progress.motes[0]
        if hand.state in (WIPING, WARMING):
            hand.dx, hand.dy = game.input.move_x / FULL_TILT * _SPEED, game.input.move_y / FULL_TILT * _SPEED
            hand.x = min(max(hand.x + hand.dx, LEFT + 10), LEFT + WIDTH - 10)
            hand.y = min(max(hand.y + hand.dy, TOP + 20), TOP + HEIGHT - 10)
        if hand.state == WIPING and (hand.dx or hand.dy):
            self._wipe(game, progress, hand)
        elif hand.state == WARMING and _is_warming(game, hand):
            before, progress.amount = progress.amount, min(1.0, progress.amount + 1 / ticks(self.seconds))
            if progress.amount >= 1:
                hand.state, hand.since = SEEN, progress.clock
                game.shell.play("edengo:sky_remembered")
            elif math.ceil(progress.amount * _NOTES) > math.ceil(before * _NOTES):
                game.shell.play("edengo:sky_warmed")
        return hand.state == SEEN and progress.clock - hand.since >= _SEEN_TICKS

    def _wipe(self, game: Game, progress: Progress, hand: Mote) -> None:
        dust = progress.own(Dust)
        dusty = [index for index, gone in enumerate(dust.gone_at) if not gone]
        for index in dusty:
            if math.dist(cell_middle(index), (hand.x, hand.y)) <= _WIPES_WITHIN:
                dust.gone_at[index] = progress.clock
                if progress.clock - hand.since > 14:
                    hand.since = progress.clock
                    game.shell.play("edengo:swept")
        if len(dusty) <= len(dust.gone_at) * (1 - self.enough):
            dust.gone_at = [gone or progress.clock for gone in dust.gone_at]
            hand.state = WARMING
            game.shell.play("edengo:memory_found")

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return True

    def is_hushed(self, game: Game, progress: Progress) -> bool:
        return True

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        hand = progress.motes[0]
        if progress.stage == "done":
            return
        seen = 0.0 if hand.state != SEEN else (progress.clock - hand.since) / _SEEN_TICKS
        frame.rect(0, 0, VIEW_WIDTH, VIEW_HEIGHT, "#241a1c")
        shapes = frame.layers[Layer.SCREEN]
        first = len(shapes)
        frame.rect(LEFT - 8, TOP - 8, WIDTH + 16, HEIGHT + 34, _PAPER)
        frame.sprite("edengo:sky_photograph", LEFT + WIDTH / 2, TOP + HEIGHT, layer=Layer.SCREEN, scale=_PIXEL)
        seen = seen if progress.stage == "doing" else 1
        self._draw_those_in_the_mist(game, frame, progress.amount, seen)
        if nearer := min(1, seen * 2):
            shapes[first:] = Zoom.scaled(shapes[first:], 1 + nearer * nearer * (3 - 2 * nearer), *_CLOSE_UP)
        if progress.stage != "doing":
            return
        _draw_dust(frame, progress)
        if hand.state == SEEN:
            at, size = (VIEW_WIDTH / 2, TOP + HEIGHT - 12), 10 * assists(game).text_scale
            fit_text(frame, self.caption, *at, size, "#5c4432", seen * 6 - 3, width=WIDTH, align="center")
        else:
            self._draw_hand(game, frame, progress, hand)

    def _draw_those_in_the_mist(self, game: Game, frame: Frame, cleared: float, seen: float) -> None:
        state, (x, y) = garden(game), (MIST.x, MIST.y + 24)
        sprite, alpha = game.content.of(Person)[self.beside].sprite, min(1, max(0, seen * 2.5 - 1))
        frame.sprite(sprite, x - 36, y + 2, "sit", layer=Layer.SCREEN, scale=(-2, 2), color="#e0c498", alpha=alpha)
        if cleared and state.first_look:
            frame.sprite("edengo:shadow", x, y + 4, layer=Layer.SCREEN, scale=_PIXEL, alpha=0.3 * cleared)
            draw_look(frame, state.first_look, x, y, "bowed", layer=Layer.SCREEN, scale=2, dim=True)
        for band in range(_MIST_BANDS):  # It lifts from the feet up, so that the face comes last.
            thick = min(1, max(0, (1 - cleared) * 3 - (_MIST_BANDS - 1 - band) * 0.2))
            at = x + maths.sin(band * 2.1 + game.tick / 90) * (6 + (1 - thick) * 24), y + 12 - band * 5
            scale, color = (-2 if band % 2 else 2, 2), _MIST_SHADES[band % len(_MIST_SHADES)]
            frame.sprite("edengo:school_mist", *at, layer=Layer.SCREEN, scale=scale, color=color, alpha=thick * 0.9)

    def _draw_hand(self, game: Game, frame: Frame, progress: Progress, hand: Mote) -> None:
        dust = progress.own(Dust)
        key, label = key_name(game, "MOVE"), self.wipe
        if hand.state == WIPING:
            rub = maths.sin(game.tick / 2) * 4 if hand.dx or hand.dy else 0
            frame.sprite("edengo:sky_cloth", hand.x + rub, hand.y + 14, layer=Layer.SCREEN, scale=_PIXEL)
            share = sum(map(bool, dust.gone_at)) / len(dust.gone_at) / self.enough
        else:
            near, share = math.dist((hand.x, hand.y), MIST) <= _WARMS_WITHIN, progress.amount
            key, label = (key_name(game, Button.INTERACT), self.warm) if near else (key, self.carry)
            glow = (56 if _is_warming(game, hand) else 30) + maths.sin(game.tick / 7) * 2
            x = hand.x - 60 * min(1, share * 4) * near  # It draws aside from what it brings out.
            for radius in (glow, glow * 0.65):
                frame.circle(x, hand.y, radius, LANTERN, 0.2, Layer.SCREEN)
            frame.sprite("edengo:sky_lantern", x, hand.y + 15, time=game.tick / 60, layer=Layer.SCREEN, scale=_PIXEL)
        if not game.paused:
            prompt(frame, key, label, VIEW_WIDTH / 2, 308)
            bar(frame, VIEW_WIDTH / 2 - 50, 330, 100, 3, min(1, share), LANTERN)


def _is_warming(game: Game, hand: Mote) -> bool:
    return bool(game.input.buttons & Button.INTERACT.value) and math.dist((hand.x, hand.y), MIST) <= _WARMS_WITHIN


def _draw_dust(frame: Frame, progress: Progress) -> None:
    for index, gone in enumerate(progress.own(Dust).gone_at):
        fallen = (progress.clock - gone) / _FALL_TICKS if gone else 0
        if fallen < 1:
            (x, y), shape = cell_middle(index), "abc"[int(noise(index * 1.7) * 3)]
            at = x, y + 22 + fallen**2 * 20
            frame.sprite("edengo:sky_dust", *at, shape, layer=Layer.SCREEN, scale=_PIXEL, alpha=1 - fallen)


ACTIVITIES = (OldPhotograph,)
