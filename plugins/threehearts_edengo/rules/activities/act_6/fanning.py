"""Fanning three embers into a fire. The fan rises while the key is held, and falls when it is let go."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from pydantic import PositiveFloat, PositiveInt

from threehearts import TICKS_PER_SECOND, Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, draw_hints
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.state import Progress
from threehearts_world import Spot, noise, tile_middle

EMBERS = 3
GOOD_LIFT = (0.62, 0.9)
GUST = 8  # puffs
_APART = 10
_REACH = 40


@dataclass(slots=True)
class Fire:
    heats: list[int] = field(default_factory=lambda: [0] * EMBERS)  # In puffs.
    taken: bool = False  # The fan has been taken up.
    ember: int = 0  # The one that is being fanned.
    lift: float = 0.0  # Of the fan, from 0 to 1.
    tilt: int = 0  # Of the stick, at the last tick.


class FanFire(Activity):
    """It is done when every ember is alight."""

    hearth: At
    gusts: PositiveInt = 3
    """To light an ember."""
    lift_seconds: PositiveFloat = 1.2
    take_up: Text
    choose: Text
    fan: Text

    def _take_up(self, progress: Progress) -> None:
        progress.own(Fire).taken = True

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*tile_middle(*self.hearth), self.take_up, partial(self._take_up, progress), _REACH - 4)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        near = math.dist(game.player.position, tile_middle(*self.hearth)) <= _REACH
        return near and progress.own(Fire).taken

    def tick(self, game: Game, progress: Progress) -> bool:
        fire = progress.own(Fire)
        if not self.holds_player(game, progress):
            return False
        x, y = tile_middle(*self.hearth)
        game.player.position = game.player.x + (x - game.player.x) * 0.1, game.player.y + (y + 28 - game.player.y) * 0.1
        tilt = (game.input.move_x > 30) - (game.input.move_x < -30)
        if tilt and tilt != fire.tilt:
            fire.ember = (fire.ember + tilt) % EMBERS
            game.shell.play("edengo:page")
        fire.tilt, ember = tilt, fire.ember
        if game.held(Button.INTERACT):
            fire.lift = min(1, fire.lift + 1 / ticks(self.lift_seconds))
        elif fire.lift:
            good = GOOD_LIFT[0] <= fire.lift <= GOOD_LIFT[1]
            gain = GUST if good else 1 + int(fire.lift * 2)
            fire.heats[ember], fire.lift = min(self.gusts * GUST, fire.heats[ember] + gain), 0
            sparkle(game, "edengo:ferry_gust" if good else "edengo:ferry_puff", x + (ember - 1) * _APART, y - 6)
        return min(fire.heats) >= self.gusts * GUST

    def skip(self, game: Game, progress: Progress) -> None:
        progress.own(Fire).heats = [self.gusts * GUST] * EMBERS

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "sit" if self.holds_player(game, progress) else None

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.hearth)

    def status(self, game: Game, progress: Progress) -> str:
        return f"{sum(heat >= self.gusts * GUST for heat in progress.own(Fire).heats)}/{EMBERS}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        fire = progress.own(Fire)
        (x, y), seconds = tile_middle(*self.hearth), game.tick / TICKS_PER_SECOND
        heats = [heat / (self.gusts * GUST) for heat in fire.heats]
        for index in (0, 2, 1):
            size, left = 0.2 + heats[index] * (0.95 if index == 1 else 0.5), x + (index - 1) * _APART
            frame.sprite("edengo:ferry_flame", left, y + 3, time=seconds + index * 0.3, scale=(size, size), depth=y + 1)
        blaze = sum(heats) / EMBERS
        frame.light(x, y - 6, 40 + blaze * 135 + maths.sin(seconds * 9) * 2, "#ffd8a8", 1.3)
        for index in range(int(blaze * 7)):
            rise = (seconds * 0.4 + noise(index)) % 1
            frame.rect(x + maths.sin(rise * 6 + index) * 9, y - 20 - rise * 46, 1, 2, GOLD, 1 - rise, Layer.EFFECTS)
        if is_playing(game, progress) and self.holds_player(game, progress):
            lift, side = fire.lift, fire.ember - 1
            frame.circle(x + side * _APART, y + 2, 8, CREAM, inner=6.5, squash=0.55)
            frame.sprite("edengo:ferry_fan", x + 10 + side * 3, y + 27, angle=lift * 1.7 - 0.6, layer=Layer.EFFECTS)
            _draw_gauge(frame, x, y, lift)
            draw_hints(game, frame, ("← →", self.choose), (Button.INTERACT, self.fan))


def _draw_gauge(frame: Frame, x: float, y: float, lift: float) -> None:
    low, high = GOOD_LIFT
    frame.circle(x, y, 48, CREAM, 0.7, inner=46, start=math.pi, sweep=math.pi)
    frame.circle(x, y, 52, "#f98a2c", inner=42, start=math.pi * (1 + low), sweep=math.pi * (high - low))
    angle = math.pi * (1 + lift)
    frame.circle(x + maths.cos(angle) * 47, y + maths.sin(angle) * 47, 5 if low <= lift <= high else 3.5, CREAM)
