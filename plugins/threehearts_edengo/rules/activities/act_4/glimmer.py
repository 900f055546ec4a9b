"""Following someone who keeps a little further ahead than one can see."""

import math
from collections.abc import Mapping
from typing import ClassVar

from pydantic import Field

from threehearts import Data, Frame, Game, Point, maths
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.act_4.drawing import color_of, spark
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef
from threehearts_world import tile_middle

_CAUGHT_UP = 34


class Halt(Data):
    at: At
    calls: DialogueRef | None = None
    """On being caught up with."""


class FollowGlimmer(Activity, ShapesFog):
    """A small light stays at each halt."""

    vague: ClassVar[float] = 170

    person: PersonRef
    halts: tuple[Halt, ...] = Field(min_length=1)

    def _halt(self, progress: Progress) -> Halt:
        return self.halts[min(int(progress.amount), len(self.halts) - 1)]

    def tick(self, game: Game, progress: Progress) -> bool:
        halt = self._halt(progress)
        at = tile_middle(*halt.at)
        if math.dist(at, game.player.position) < _CAUGHT_UP:
            progress.amount += 1
            sparkle(game, "edengo:forest_link", *at)
            if halt.calls:
                murmur(game, halt.calls)
        return progress.amount >= len(self.halts)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = len(self.halts)

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        return {self.person: Mark(*tile_middle(*self._halt(progress).at))}

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self._halt(progress).at)

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        if progress.stage == "doing":
            x, y = position_of(game, self.person)
            fog.glows.append(Patch(x, y - 14, 44 + 6 * maths.sin(game.tick / 9), 0.9, color_of(game, self.person)))

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        color = color_of(game, self.person)
        for index, halt in enumerate(self.halts[: int(progress.amount)]):
            x, y = tile_middle(*halt.at)
            spark(frame, x, y - 6 + 2 * maths.sin(game.tick / 30 + index), color, 0.6, 0.7)
        if progress.stage == "doing":
            x, y = position_of(game, self.person)
            spark(frame, x, y - 30, color, 0.7 + 0.3 * maths.sin(game.tick / 9))
