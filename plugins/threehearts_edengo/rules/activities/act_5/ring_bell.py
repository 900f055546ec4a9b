"""The bell. Everyone swings the log, the gardener leans with it, and each stroke rings one bar of the peal."""

import math
from dataclasses import dataclass, field

from pydantic import Field, PositiveFloat

from threehearts import FULL_TILT, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import SoundRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.act_5.standing_together import (
    COOL,
    WARM,
    draw_place_for_one,
    draw_pool,
    free_companions,
    hum,
    teach,
)
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.state import Progress
from threehearts_story import Action
from threehearts_ui import theme
from threehearts_world import Body, tile_middle, to_view

# Pixels from the foot of the bell.
GRIP, _LOG, _MIDDLE = (-44, 34), (-53, -8), (0, -20)
_TRAVEL = 13
_ROPE = 23
_TAKES_HOLD = 16
_EFFORT = 0.35  # The share of one swing that must be leaned into, for a stroke.
_SOUND_TICKS = ticks(1.6)  # for a stroke to reach a far place
_LINGERS_TICKS = ticks(8)


class FarPlace(Data):
    name: Text
    at: At
    animation: str
    """Of the sprite "hill_far"."""


class Stroke(Data):
    sound: SoundRef
    reaches: FarPlace | None = None
    """Those that reach no place go to the horizon."""


@dataclass(slots=True)
class Peal:
    struck: list[int] = field(default_factory=list)  # The clock of each stroke.
    effort: float = 0.0  # The swings that have been leaned into since the last.


class RingBell(Activity):
    """`amount` is the swing, from 0 to 1."""

    at: At
    """The foot of the bell."""
    strokes: tuple[Stroke, ...] = Field(min_length=1)
    swing_seconds: PositiveFloat = 3.15
    """One bar of the peal."""
    builds_in: PositiveFloat = 14
    """Seconds of leaning."""
    horizon: At
    horizon_name: Text
    at_last: tuple[Action, ...] = ()
    """With the last stroke. What must last belongs in the task's `then` too."""
    take_hold: Text
    pull: Text
    push: Text

    def fits(self, progress: Progress) -> bool:
        return len(progress.own(Peal).struck) <= len(self.strokes)

    def point(self, offset: tuple[float, float]) -> Point:
        x, y = tile_middle(*self.at)
        return Point(x + offset[0], y + offset[1])

    def _is_rung(self, progress: Progress) -> bool:
        return len(progress.own(Peal).struck) >= len(self.strokes)

    def _phase(self, progress: Progress) -> float:
        """The log is nearest to the bell at 0, and furthest at a half."""
        return progress.clock / ticks(self.swing_seconds) % 1

    def way(self, progress: Progress) -> int:
        return -1 if self._phase(progress) < 0.5 else 1

    def _swing(self, progress: Progress) -> float:
        """From -1 to 1, where the log meets the bell."""
        size = 0.15 + 0.85 * progress.amount if progress.stage == "doing" else 0
        if self._is_rung(progress):
            size *= max(0, 1 - (progress.clock - progress.own(Peal).struck[-1]) / _LINGERS_TICKS * 2)
        return maths.cos(self._phase(progress) * math.tau) * size

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return math.dist(self.point(GRIP), game.player.position) <= _TAKES_HOLD

    def _leans(self, game: Game, progress: Progress) -> bool:
        return self.holds_player(game, progress) and game.input.move_x * self.way(progress) > 0

    def tick(self, game: Game, progress: Progress) -> bool:
        peal = progress.own(Peal)
        if self._is_rung(progress):
            return progress.clock - peal.struck[-1] >= _LINGERS_TICKS
        if not self.holds_player(game, progress):
            return False
        player, grip, period = game.player, self.point(GRIP), ticks(self.swing_seconds)
        x = grip.x + self._swing(progress) * 7 + game.input.move_x / FULL_TILT * 4
        player.position = player.x + (x - player.x) * 0.2, player.y + (grip.y - player.y) * 0.2
        if game.input.move_x:
            game.component(player, Body).facing = 0 if game.input.move_x > 0 else math.pi
        if self._leans(game, progress):
            if progress.amount < 1:
                hum(game, progress, progress.amount)
            progress.amount = min(1, progress.amount + 1 / ticks(self.builds_in))
            peal.effort += 1 / period
        if progress.clock % period == 0 and progress.amount >= 1 and peal.effort >= _EFFORT:
            self._strike(game, progress)
        elif progress.clock % period in (0, period // 2):
            game.shell.play("edengo:hill_creak")
        return False

    def _strike(self, game: Game, progress: Progress) -> None:
        peal = progress.own(Peal)
        game.shell.play(self.strokes[len(peal.struck)].sound)
        peal.struck.append(progress.clock)
        peal.effort = 0
        sparkle(game, "edengo:hill_struck", *self.point(_MIDDLE))
        if self._is_rung(progress):
            for action in self.at_last:
                action.run(game)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount, progress.own(Peal).struck = 1, [0] * len(self.strokes)

    def pose(self, game: Game, progress: Progress) -> str | None:
        if not self.holds_player(game, progress):
            return None
        return "cheer" if self._is_rung(progress) else "walk" if self._leans(game, progress) else None

    def _hands(self, progress: Progress, index: int) -> Point:
        """Two ropes, manned outwards from the gardener's place."""
        rope, rank = index // 2 % 2, index // 4
        along = (1 if index % 2 else -1) * (32 + rank * 22 - rope * 6)
        return self.point((GRIP[0] + along + self._swing(progress) * 7, GRIP[1] + rope * 28))

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        rung, there = self._is_rung(progress), self.holds_player(game, progress)
        pose = "cheer" if rung else "walk" if there and progress.amount else None
        return {
            id: Mark(*self._hands(progress, index), pose, "right" if rung or self.way(progress) > 0 else "left")
            for index, id in enumerate(free_companions(game))
        }

    def target(self, game: Game, progress: Progress) -> Point:
        return self.point(GRIP)

    def status(self, game: Game, progress: Progress) -> str:
        return (
            f"{len(progress.own(Peal).struck)}/{len(self.strokes)}"
            if progress.amount >= 1
            else game.text("ui.percent", number=round(progress.amount * 100))
        )

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), swing = self.point(_LOG), self._swing(progress)
        log = Point(x + swing * _TRAVEL, y - swing**2 * 3)
        for side in (-13, 13):
            frame.line((x + side, y - 11 - _ROPE), (log.x + side, log.y - 11), 1, "#c89058")
        frame.sprite("edengo:hill_log", *log, depth=y + 30)
        self._draw_distance(game, frame, progress)
        if progress.stage == "doing":
            frame.light(*self.point(_MIDDLE), 110 + 90 * progress.amount, "#ffe9bc", 1.2)
            if not self._is_rung(progress):
                self._draw_hauling(game, frame, progress, log)

    def _draw_hauling(self, game: Game, frame: Frame, progress: Progress, log: Point) -> None:
        grip, way, count = self.point(GRIP), self.way(progress), len(free_companions(game))
        for rope in (0, 1):
            hands = sorted(self._hands(progress, index) for index in range(count) if index // 2 % 2 == rope)
            if hands:
                ends = [(hand.x, hand.y - 5) for hand in (hands[0], hands[-1])]
                frame.line(ends[0], ends[1], 1.5, "#f6dca0", 1, Layer.MARKS)
                frame.line(log, ends[0], 1, "#f6dca0", 0.9, Layer.MARKS)
                frame.line(log, ends[1], 1, "#f6dca0", 0.9, Layer.MARKS)
        if not self.holds_player(game, progress):
            draw_place_for_one(game, frame, *grip)
            teach(game, frame, self.take_hold, grip)
            return
        # The same swing, drawn large under the crew.
        leans, (x, y) = self._leans(game, progress), (grip.x, grip.y + 52)
        color, width = (WARM if leans else COOL), 70 * (0.15 + 0.85 * progress.amount)
        frame.rect(x - 72, y - 3, 144, 6, theme.PANEL, 0.8, Layer.EFFECTS)
        frame.rect(x - width, y - 1, width * 2, 2, color, 1, Layer.EFFECTS)
        frame.sprite("edengo:hill_note", x + 82, y + 6, layer=Layer.EFFECTS)
        at, size = x + self._swing(progress) * 70, 2 if leans else 1.4
        frame.sprite(
            "edengo:ui_arrow", at, y, layer=Layer.EFFECTS, angle=math.pi * (way < 0), scale=(size, size), color=color
        )
        draw_pool(frame, *game.player.position, progress.amount, lit=leans)
        teach(game, frame, self.push if way > 0 else self.pull, grip)

    def _draw_distance(self, game: Game, frame: Frame, progress: Progress) -> None:
        """Each stroke is seen to travel, and what it reaches stays lit."""
        bell, horizon, clear = self.point(_MIDDLE), tile_middle(*self.horizon), 0.0
        for stroke, struck in zip(self.strokes, progress.own(Peal).struck, strict=False):
            age = (progress.clock - struck) / _SOUND_TICKS if progress.stage == "doing" else math.inf
            end, arrived = (
                tile_middle(*stroke.reaches.at) if stroke.reaches else horizon,
                min(1, max(0, (age - 0.9) * 3)),
            )
            if age < 2:
                _draw_sound(frame, bell, end, age)
            if stroke.reaches is None:
                # It is clear a stroke before the end, to be seen before the hill blooms.
                clear = min(1, clear + arrived / max(1, sum(one.reaches is None for one in self.strokes) - 1))
            elif arrived:
                frame.sprite("edengo:hill_far", *end, stroke.reaches.animation, layer=Layer.MARKS, alpha=arrived)
                frame.light(end.x, end.y - 8, 44 * arrived, WARM, 1.3)
                if age < 3.5:
                    _draw_name(game, frame, stroke.reaches.name, end, min(arrived, 3.5 - age))
        if clear:
            y = horizon.y + maths.sin(game.tick / 60) * 1.5
            frame.sprite("edengo:hill_sky_village", horizon.x, y, layer=Layer.MARKS, alpha=clear)
            if progress.stage != "done" and clear >= 1:
                _draw_name(game, frame, self.horizon_name, horizon, clear)


def _draw_sound(frame: Frame, bell: Point, end: Point, age: float) -> None:
    for echo in (0, 0.14):
        radius = max(0, age - echo) * math.dist(bell, end)
        frame.circle(*bell, radius, WARM, 0.7 - age * 0.35, inner=max(0, radius - 2))
    for note in range(4):
        share = age - note * 0.12
        if 0 < share < 1:
            x, y = bell.x + (end.x - bell.x) * share, bell.y + (end.y - bell.y) * share
            frame.sprite("edengo:hill_note", x, y - maths.sin(share * math.pi) * 30, layer=Layer.EFFECTS)


def _draw_name(game: Game, frame: Frame, name: str, at: Point, alpha: float) -> None:
    caption(game, frame, name, *to_view(frame, at.x, at.y + 1), 7, theme.TEXT, alpha)
