"""Fog throws a small lion's shadow large. It shrinks with every step towards it."""

import math
from dataclasses import dataclass, field
from typing import ClassVar

from pydantic import Field

from threehearts import Data, Frame, Game, Layer, Point, maths
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import LionRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef, talk
from threehearts_world import tile_middle

_MET_WITHIN = 26
_FULL_SIZE_AT = 130


class Shape(Data):
    lion: LionRef
    at: At
    says: DialogueRef


@dataclass(slots=True)
class Shadows:
    met: list[int] = field(default_factory=list)  # The shapes that have been walked up to.


class LoomingShapes(Activity):
    vague: ClassVar[float] = 170

    shapes: tuple[Shape, ...] = Field(min_length=1)

    def _unmet(self, progress: Progress) -> list[tuple[int, Point]]:
        return [
            (index, tile_middle(*it.at))
            for index, it in enumerate(self.shapes)
            if index not in progress.own(Shadows).met
        ]

    def tick(self, game: Game, progress: Progress) -> bool:
        unmet = self._unmet(progress)
        for index, at in unmet:
            if math.dist(at, game.player.position) < _MET_WITHIN:
                progress.own(Shadows).met.append(index)
                sparkle(game, "edengo:cared", at.x, at.y - 14)
                talk(game, self.shapes[index].says, dims=False)
        return not unmet

    def skip(self, game: Game, progress: Progress) -> None:
        progress.own(Shadows).met = list(range(len(self.shapes)))

    def target(self, game: Game, progress: Progress) -> Point | None:
        places = (at for _, at in self._unmet(progress))
        return min(places, key=lambda at: math.dist(at, game.player.position), default=None)

    def status(self, game: Game, progress: Progress) -> str:
        return f"{len(progress.own(Shadows).met)}/{len(self.shapes)}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        for index, (x, y) in self._unmet(progress):
            far = min(1, max(0, (math.dist((x, y), game.player.position) - _MET_WITHIN) / _FULL_SIZE_AT))
            size = 0.4 + 1.9 * far + 0.05 * maths.sin(game.tick / 25 + index)
            frame.sprite(
                game.content.of(Lion)[self.shapes[index].lion].sprite,
                x,
                y,
                "guardian",
                game.tick / 90,
                layer=Layer.EFFECTS,
                flip=game.player.x < x,
                scale=(size, size),
                color="#232648",
                alpha=min(0.55, far * 1.6),
                flash=True,
            )
