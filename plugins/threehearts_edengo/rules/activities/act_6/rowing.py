"""Rowing together. The crew calls, the gardener answers with a stroke, and strokes that agree carry further."""

import math
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field, PositiveFloat

from threehearts import FULL_TILT, Button, Data, Frame, Game, Layer, Text, maths, ticks
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_6 import crossing
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, draw_hints
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_ui import Rect, assists, box, fit_text, theme
from threehearts_world import noise

_LEEWAY = 0.15  # of a beat, early or late
_DRAG = 0.02  # of its speed, each tick
_BEST_STREAK = 5
_STEERS = 1.1  # pixels a tick
_STARS_APART = 330
_CATCHES_WITHIN = 26
_FLASH_TICKS = 36


class Saying(Data):
    share: float = Field(ge=0, le=1)
    """Of the way across."""
    speaker: PersonRef
    text: Text


@dataclass(slots=True)
class Boat:
    speed: float = 0.0  # Pixels a tick.
    lane: float = 0.0  # Pixels from the middle of the river.
    streak: int = 0  # Strokes in a row that agreed.
    stroke: int = -1  # The last beat on which the oar bit.
    pulled_at: int = -_FLASH_TICKS
    rang: float = 0.0  # The share of a beat by which that stroke was late.


class RowTogether(Activity):
    """`amount` is the pixels crossed, and the motes are the drifting stars."""

    fills_view: ClassVar[bool] = True

    width: float = Field(default=6400, gt=0, le=500_000)
    """Of the river, in pixels."""
    beat_seconds: float = Field(default=1.7, ge=0.5)
    lone_glide: PositiveFloat = 55
    """Pixels."""
    agreed_glide: PositiveFloat = 110
    streak_glide: PositiveFloat = 12
    """More for each stroke in a row that agrees."""
    star_glide: PositiveFloat = 60
    call: Text
    answer: Text
    early: Text
    late: Text
    pull: Text
    steer: Text
    sayings: tuple[Saying, ...] = ()

    def begin(self, game: Game, progress: Progress) -> None:
        starts = range(_STARS_APART, int(self.width) - 100, _STARS_APART)
        garden(game).bubbles = []  # They would hang over the landing.
        progress.motes = [Mote(x, 0, dy=noise(x) * math.tau) for x in starts]

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return True

    def beats(self, progress: Progress) -> float:
        """The stroke falls on each whole number, and the call halfway between."""
        return progress.clock / round(ticks(self.beat_seconds))

    def tick(self, game: Game, progress: Progress) -> bool:
        boat = progress.own(Boat)
        beat = round(ticks(self.beat_seconds))
        if progress.clock % beat in (0, beat // 2):
            game.shell.play("edengo:ferry_call" if progress.clock % beat else "edengo:ferry_answer")
        if game.pressed(Button.INTERACT):
            self._pull(game, progress)
        lane = boat.lane + game.input.move_y / FULL_TILT * _STEERS
        boat.lane = min(crossing.LANES, max(-crossing.LANES, lane))
        progress.amount = min(self.width, progress.amount + boat.speed)
        boat.speed *= 1 - _DRAG
        for star in progress.motes:
            if not star.state:
                star.y = maths.sin(star.dy + progress.clock / 170) * crossing.LANES
                if math.hypot(star.x - progress.amount, star.y - boat.lane) < _CATCHES_WITHIN:
                    star.state, star.since = 1, progress.clock
                    boat.speed += self.star_glide * _DRAG
                    game.shell.play("edengo:gathered")
        return progress.amount >= self.width

    def _pull(self, game: Game, progress: Progress) -> None:
        """An oar bites once a beat. Any further press only splashes."""
        boat = progress.own(Boat)
        stroke = round(self.beats(progress))
        off = self.beats(progress) - stroke
        if stroke == boat.stroke:
            boat.pulled_at = progress.clock
            game.shell.play("edengo:rustle")
            return
        agrees = abs(off) <= _LEEWAY
        streak = (boat.streak if stroke == boat.stroke + 1 else 0) + 1 if agrees else 0
        glide = self.agreed_glide + self.streak_glide * min(streak, _BEST_STREAK) if agrees else self.lone_glide
        boat.speed += glide * _DRAG
        boat.streak, boat.stroke, boat.pulled_at, boat.rang = streak, stroke, progress.clock, off
        game.shell.play("edengo:ferry_stroke" if agrees else "edengo:watered")

    def is_hushed(self, game: Game, progress: Progress) -> bool:
        return True

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        boat = progress.own(Boat)
        if progress.stage == "done":
            return
        playing = is_playing(game, progress)
        phase = self.beats(progress) % 1 if progress.stage == "doing" else 0.5
        pulled = min(1, (progress.clock - boat.pulled_at) / _FLASH_TICKS) if progress.stage == "doing" else 1
        crossing.draw(game, frame, progress, self.width, boat.lane, boat.speed, phase, pulled)
        if playing:
            self._draw_beat(game, frame, progress, phase, pulled)
            self._draw_saying(game, frame, progress.amount / self.width)
            draw_hints(game, frame, (Button.INTERACT, self.pull), ("↑ ↓", self.steer))

    def _draw_beat(self, game: Game, frame: Frame, progress: Progress, phase: float, pulled: float) -> None:
        """A ring closes on the oar, and meets it on the stroke."""
        boat = progress.own(Boat)
        x, y = 320, 292
        left, top = frame.camera
        due = min(phase, 1 - phase) <= _LEEWAY
        frame.circle(left + x, top + y, 14, GOLD if due else theme.PANEL, 0.9)
        frame.circle(left + x, top + y, 15, CREAM, inner=13.5)
        frame.circle(left + x, top + y, 16 + (1 - phase) * 34, GOLD, phase, inner=14 + (1 - phase) * 34)
        frame.sprite("edengo:ferry_oar", left + x, top + y + 8, layer=Layer.EFFECTS)
        calling = 0.5 <= phase < 1 - _LEEWAY
        caption(game, frame, self.call, x - 56, y - 8, 12, CREAM, 1 if calling else 0.35, align="right")
        caption(
            game,
            frame,
            self.answer,
            x + 56,
            y - 8,
            12,
            GOLD,
            1 if due or phase < 0.3 else 0.35,
            bold=True,
            align="left",
        )
        if pulled < 1 and not boat.streak:
            caption(game, frame, self.early if boat.rang < 0 else self.late, x, y - 32 - pulled * 6, 9, CREAM)

    def _draw_saying(self, game: Game, frame: Frame, share: float) -> None:
        for saying in [one for one in self.sayings if one.share <= share][-1:]:
            person = game.content.of(Person)[saying.speaker]
            area, scale = _saying_area(game), assists(game).text_scale
            x, room = area.left + 8, area.width - 16
            box(frame, *area, alpha=0.85)
            fit_text(frame, person.name, x, 9, 7 * scale, GOLD, width=room)
            fit_text(frame, saying.text, x, 9 + 11 * scale, 8 * scale, width=room, height=area.height - 3 - 11 * scale)


def _saying_area(game: Game) -> Rect:
    scale = assists(game).text_scale
    half = min(312, round(170 * scale))
    return Rect.from_edges(320 - half, 6, 320 + half, round(6 + 32 * scale * scale))
