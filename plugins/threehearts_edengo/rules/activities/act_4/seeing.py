"""Sight grows with gathered light, a step at a time."""

import math
from dataclasses import dataclass

from pydantic import PositiveInt

from threehearts import Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import is_playing
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.activities.act_4.drawing import GOLD, HINT_TOP, hint_row, spark
from threehearts_edengo.rules.activities.errands import Until
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.goals import GatheredLight
from threehearts_edengo.rules.light import sight
from threehearts_edengo.state import Progress, garden
from threehearts_ui import hint_plate
from threehearts_world import tile_middle

_SHOWN_TICKS = ticks(3)
_PARTING_TICKS = ticks(1.5)


@dataclass(slots=True)
class Sight:
    sight: float = 0.0  # In pixels, at the last tick.
    grew_at: float = -_SHOWN_TICKS


class GrowingSight(Until, ShapesFog):
    """It runs beside the story until its goals hold, and makes an event of each step of sight."""

    news: Text

    def begin(self, game: Game, progress: Progress) -> None:
        progress.amount = progress.own(Sight).sight = sight(game)

    def fits(self, progress: Progress) -> bool:
        return progress.own(Sight).sight > 0

    def tick(self, game: Game, progress: Progress) -> bool:
        seen = progress.own(Sight)
        now = sight(game)
        if now > seen.sight:
            seen.grew_at = progress.clock
            sparkle(game, "edengo:forest_sight", game.player.x, game.player.y - 8)
        seen.sight = now
        progress.amount += (now - progress.amount) * 0.05
        return super().tick(game, progress)

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        fog.sight *= progress.amount / sight(game)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        age = (progress.clock - progress.own(Sight).grew_at) / _SHOWN_TICKS
        if progress.stage == "doing" and age < 1:
            radius = progress.amount * math.sqrt(min(1, age * 4))
            for index in range(24):
                turn = index * math.tau / 24 + age
                x, y = game.player.x + maths.cos(turn) * radius, game.player.y - 8 + maths.sin(turn) * radius * 0.8
                spark(frame, x, y, GOLD, 1 - age)
            if not game.paused:
                hint_plate(game, frame, self.news, at=hint_row(HINT_TOP - 26))


@dataclass(slots=True)
class Bank:
    start: int = 0  # The gathered light when the task began.
    need: int = -1  # The gathered light that parts it, once the task has begun.


class FogBank(Until, ShapesFog):
    """It parts when its goals hold."""

    at: At
    lamp: At
    """A stone lantern, which is lit when it parts."""
    more: PositiveInt | None = 4
    """Unless this is null, it also parts at the first step of sight that is so much gathered light away."""
    teaches: Text

    def begin(self, game: Game, progress: Progress) -> None:
        light = gathered_light(game)
        steps = [step for step in tuning(game).fog_steps if self.more and step >= light + self.more]
        asked = [goal.at_least for goal in self.goals if isinstance(goal, GatheredLight)]
        need = min(steps + asked, default=light)
        bank = progress.own(Bank)
        bank.start, bank.need = light, need

    def fits(self, progress: Progress) -> bool:
        return progress.own(Bank).need >= 0

    def tick(self, game: Game, progress: Progress) -> bool:
        if progress.amount or gathered_light(game) >= progress.own(Bank).need or super().tick(game, progress):
            if not progress.amount:
                sparkle(game, "edengo:forest_joined", *tile_middle(*self.lamp))
            progress.amount = min(1, progress.amount + 1 / _PARTING_TICKS)
        return progress.amount >= 1

    def skip(self, game: Game, progress: Progress) -> None:
        super().skip(game, progress)
        progress.amount = 1

    def target(self, game: Game, progress: Progress) -> Point | None:
        return None

    def status(self, game: Game, progress: Progress) -> str:
        need = progress.own(Bank).need
        return f"{min(need, gathered_light(game))}/{need}"

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        if progress.amount < 1:
            fog.banks.append(Patch(*tile_middle(*self.at), 62, 1 - progress.amount))
        if progress.amount:
            fog.clearings.append(Patch(*tile_middle(*self.lamp), 64 * progress.amount, 0.9))

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        x, y = tile_middle(*self.lamp)
        if progress.amount:
            frame.light(x, y - 10, 90 * progress.amount, "#ffd9a0", 1.5)
            spark(frame, x, y - 14, GOLD, 0.85 + 0.15 * maths.sin(game.tick / 7))
        if progress.stage != "doing":
            return
        start, need = progress.own(Bank).start, progress.own(Bank).need
        count, light = min(12, need - start), gathered_light(game)
        for index in range(count):
            turn = math.pi * (1 + (index + 0.5) / count)
            at = x + maths.cos(turn) * 26, y - 20 + maths.sin(turn) * 22
            if light >= start + (index + 1) * (need - start) / count:
                spark(frame, *at, GOLD)
            else:
                frame.circle(*at, 3, "#f0f0ff", 0.8, Layer.EFFECTS, inner=2)
        if is_playing(game, progress) and not progress.amount and not garden(game).chore:
            hint_plate(game, frame, self.teaches, Button.INVENTORY, hint_row())
