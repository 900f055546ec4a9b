"""Rowing together. The crew calls, the gardener answers with a stroke, and strokes that agree carry further."""

import math

from pydantic import Field, PositiveFloat

from threehearts import FULL_TILT, Button, Data, Frame, Game, Input, Layer, Text, maths, ticks
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.act_6 import crossing
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, draw_hints, is_playing
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_ui import box, theme
from threehearts_world import noise

_LEEWAY = 0.15  # of a beat, early or late
_DRAG = 0.02  # of its speed, each tick
_BEST_STREAK = 5
_STEERS = 1.1  # pixels a tick
_STARS_APART = 330
_CATCHES_WITHIN = 26
_FLASH_TICKS = 36
_NUMBERS = ("speed", "lane", "streak", "stroke", "pulled_at", "rang")


class Saying(Data):
    share: float = Field(ge=0, le=1)
    """Of the way across."""
    speaker: PersonRef
    text: Text


class RowTogether(Activity):
    """`amount` is the pixels crossed, and the motes are the drifting stars."""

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
        progress.numbers = dict.fromkeys(_NUMBERS, 0) | {"stroke": -1, "pulled_at": -_FLASH_TICKS}
        starts = range(_STARS_APART, int(self.width) - 100, _STARS_APART)
        garden(game).bubbles = []  # They would hang over the landing.
        progress.motes = [Mote(x, 0, dy=noise(x) * math.tau) for x in starts]

    def fits(self, progress: Progress) -> bool:
        return all(name in progress.numbers for name in _NUMBERS)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return True

    def beats(self, progress: Progress) -> float:
        """The stroke falls on each whole number, and the call halfway between."""
        return progress.clock / round(ticks(self.beat_seconds))

    def tick(self, game: Game, progress: Progress) -> bool:
        now, beat = progress.numbers, round(ticks(self.beat_seconds))
        if progress.clock % beat in (0, beat // 2):
            game.shell.play("edengo:ferry_call" if progress.clock % beat else "edengo:ferry_answer")
        if game.pressed(Button.INTERACT):
            self._pull(game, progress)
        lane = now["lane"] + game.input.move_y / FULL_TILT * _STEERS
        now["lane"] = min(crossing.LANES, max(-crossing.LANES, lane))
        progress.amount = min(self.width, progress.amount + now["speed"])
        now["speed"] *= 1 - _DRAG
        for star in progress.motes:
            if not star.state:
                star.y = maths.sin(star.dy + progress.clock / 170) * crossing.LANES
                if math.hypot(star.x - progress.amount, star.y - now["lane"]) < _CATCHES_WITHIN:
                    star.state, star.since = 1, progress.clock
                    now["speed"] += self.star_glide * _DRAG
                    game.shell.play("edengo:gathered")
        return progress.amount >= self.width

    def _pull(self, game: Game, progress: Progress) -> None:
        """An oar bites once a beat. Any further press only splashes."""
        now, stroke = progress.numbers, round(self.beats(progress))
        off = self.beats(progress) - stroke
        if stroke == now["stroke"]:
            now["pulled_at"] = progress.clock
            game.shell.play("edengo:rustle")
            return
        agrees = abs(off) <= _LEEWAY
        streak = (now["streak"] if stroke == now["stroke"] + 1 else 0) + 1 if agrees else 0
        glide = self.agreed_glide + self.streak_glide * min(streak, _BEST_STREAK) if agrees else self.lone_glide
        now.update(speed=now["speed"] + glide * _DRAG, streak=streak, stroke=stroke, pulled_at=progress.clock, rang=off)
        game.shell.play("edengo:ferry_stroke" if agrees else "edengo:watered")

    def status(self, game: Game, progress: Progress) -> str:
        return f"{progress.amount / self.width:.0%}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "done":
            return
        now, playing = progress.numbers, is_playing(game, progress)
        phase = self.beats(progress) % 1 if progress.stage == "doing" else 0.5
        pulled = min(1, (progress.clock - now["pulled_at"]) / _FLASH_TICKS) if progress.stage == "doing" else 1
        crossing.draw(game, frame, progress, self.width, phase, pulled)
        if playing:
            self._draw_beat(frame, progress, phase, pulled)
            self._draw_saying(game, frame, progress.amount / self.width)
            draw_hints(game, frame, (Button.INTERACT, self.pull), ("↑ ↓", self.steer))

    def _draw_beat(self, frame: Frame, progress: Progress, phase: float, pulled: float) -> None:
        """A ring closes on the oar, and meets it on the stroke."""
        now, x, y = progress.numbers, 320, 292
        left, top = frame.camera
        due = min(phase, 1 - phase) <= _LEEWAY
        frame.circle(left + x, top + y, 14, GOLD if due else theme.PANEL, 0.9)
        frame.circle(left + x, top + y, 15, CREAM, inner=13.5)
        frame.circle(left + x, top + y, 16 + (1 - phase) * 34, GOLD, phase, inner=14 + (1 - phase) * 34)
        frame.sprite("edengo:ferry_oar", left + x, top + y + 8, layer=Layer.EFFECTS)
        calling = 0.5 <= phase < 1 - _LEEWAY
        frame.text(self.call, x - 56, y - 8, 12, CREAM, 1 if calling else 0.35, align="right", outline=True)
        frame.text(self.answer, x + 56, y - 8, 12, GOLD, 1 if due or phase < 0.3 else 0.35, bold=True, outline=True)
        if pulled < 1:
            words = f"×{now['streak']:.0f}" if now["streak"] else self.early if now["rang"] < 0 else self.late
            frame.text(words, x, y - 32 - pulled * 6, 9, GOLD if now["streak"] else CREAM, align="center", outline=True)

    def _draw_saying(self, game: Game, frame: Frame, share: float) -> None:
        for saying in [one for one in self.sayings if one.share <= share][-1:]:
            person = game.content.of(Person)[saying.speaker]
            box(frame, 280, 6, 352, 40, alpha=0.85)
            frame.text(person.name, 288, 9, 7, GOLD)
            frame.text(saying.text, 288, 20, 8, width=336)

    def demonstrate(self, game: Game, progress: Progress) -> Input:
        ahead = (star.y for star in progress.motes if not star.state and star.x > progress.amount)
        away = next(ahead, 0) - progress.numbers["lane"]
        due = progress.clock % round(ticks(self.beat_seconds)) == 0
        return Input(0, int(math.copysign(FULL_TILT, away)) * (abs(away) > 4), Button.INTERACT.value * due)
