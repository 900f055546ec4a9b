"""The fog parts, and the largest flower in the garden opens where it was thickest."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, maths, ticks
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.rules.activities.act_4.drawing import GOLD, spark
from threehearts_edengo.rules.activities.errands import Pause
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.state import Progress
from threehearts_world import noise, shake, tile_middle

_STAGES = ("sprout", "bud", "parting", "opening", "open")
_POLLEN = 14


class GreatFlower(Pause, ShapesFog):
    at: At
    sprite: SpriteRef
    """With the animations sprout, bud, parting, opening and open."""

    def tick(self, game: Game, progress: Progress) -> bool:
        before, progress.amount = _stage(progress), min(1, progress.clock / ticks(self.seconds))
        if _stage(progress) > before:
            x, y = tile_middle(*self.at)
            sparkle(game, "edengo:forest_joined", x, y - 50)
            shake(game, 2)
        return progress.amount >= 1

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = 1

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        x, y = tile_middle(*self.at)
        fog.clearings.append(Patch(x, y - 20, 40 + 200 * progress.amount + 500 * progress.amount**3))

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), seconds = tile_middle(*self.at), game.tick / TICKS_PER_SECOND
        into = progress.amount * len(_STAGES) - _stage(progress)
        size = 1 - 0.2 * max(0, 1 - into * 2.5) ** 2
        frame.sprite(self.sprite, x, y + 10, _STAGES[_stage(progress)], seconds, scale=(size, size), depth=y)
        frame.light(x, y - 50, 80 + 140 * progress.amount, "#fff0e0", 1.25)
        for index in range(round(_POLLEN * progress.amount**2)):
            age = (seconds / 5 + noise(index + 0.5)) % 1
            across = (noise(index + 7) - 0.5) * 150 * age + maths.sin(seconds + index) * 4
            spark(frame, x + across, y - 62 - age * 70, GOLD, maths.sin(age * math.pi), 0.6)


def _stage(progress: Progress) -> int:
    return min(len(_STAGES) - 1, int(progress.amount * len(_STAGES)))
