"""Everyone stands round one who has no shape. Led up to him, each says one thing, and he has a little more."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from pydantic import Field

from threehearts import Frame, Game, Layer, Point, Text, maths
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity, Ring, is_playing
from threehearts_edengo.rules.activities.act_4.drawing import color_of, hint_row, spark
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.placing_people import ring_marks
from threehearts_edengo.rules.waking import grow_clear, position_of
from threehearts_edengo.state import Progress, garden
from threehearts_story import DialogueRef, talk
from threehearts_ui import hint_plate
from threehearts_world import Spot, tile_middle

WAITING, LED, SPOKEN = 0, 1, 2
_HANDS = 2
NEAR = 30
_OUTER, _INNER = 7, 3.9  # tiles


@dataclass(slots=True)
class Turns:
    steps: dict[str, int] = field(default_factory=dict)  # How far each person has got.
    speaking: int | None = None  # Among those present.


class EachAWord(Activity, ShapesFog):
    """Whoever has not joined the party is left out."""

    person: PersonRef
    at: At
    words: Mapping[PersonRef, DialogueRef] = Field(min_length=1)
    faint: float = Field(default=0.3, ge=0, le=1)
    prompt: Text
    fetch: Text
    lead: Text

    def _present(self, game: Game) -> list[str]:
        return [id for id in self.words if id in garden(game).companions]

    def who(self, game: Game, progress: Progress, state: int) -> list[str]:
        return [id for id in self._present(game) if progress.own(Turns).steps.get(id, WAITING) == state]

    def tick(self, game: Game, progress: Progress) -> bool:
        turns = progress.own(Turns)
        at, present = tile_middle(*self.at), self._present(game)
        turns.speaking = None
        if len(self.who(game, progress, SPOKEN)) == len(present):
            return True
        for id in self.who(game, progress, LED):
            if math.dist(game.player.position, at) < NEAR and math.dist(position_of(game, id), at) < NEAR:
                turns.steps[id] = SPOKEN
                turns.speaking = present.index(id)
                progress.amount = max(progress.amount, len(self.who(game, progress, SPOKEN)) / len(present))
                grow_clear(game, self.person, progress.amount * 0.95)
                sparkle(game, "edengo:forest_link", at.x, at.y - 10)
                talk(game, self.words[id], dims=False)
                break
        return False

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if len(self.who(game, progress, LED)) < _HANDS:
            for id in self.who(game, progress, WAITING):
                yield Spot(*position_of(game, id), self.prompt, partial(self._take_hand, game, progress, id), 26)

    def _take_hand(self, game: Game, progress: Progress, id: str) -> None:
        progress.own(Turns).steps[id] = LED
        x, y = position_of(game, id)
        sparkle(game, "edengo:cared", x, y - 18)

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        turns = progress.own(Turns)
        at, present, player = tile_middle(*self.at), self._present(game), game.player
        marks = ring_marks(present, Ring.model_construct(at=self.at, radius=_OUTER))
        seats = ring_marks(present, Ring.model_construct(at=self.at, radius=_INNER, pose="sit"))
        marks |= {id: seats[id] for id in self.who(game, progress, SPOKEN)}
        if turns.speaking is not None:
            speaker = present[turns.speaking % len(present)]
            marks[speaker] = Mark(at.x - 18, at.y, face="right")
        for id, side in zip(self.who(game, progress, LED), (-1, 1), strict=False):
            x, y = at if math.dist(player.position, at) < NEAR else player.position
            marks[id] = Mark(x + side * 17, y + 1)
        pose = "bowed" if progress.amount < 0.6 else None
        return marks | {self.person: Mark(*at, pose, "down", self.faint + (0.95 - self.faint) * progress.amount)}

    def target(self, game: Game, progress: Progress) -> Point:
        waiting = [position_of(game, id) for id in self.who(game, progress, WAITING)]
        if not waiting or len(self.who(game, progress, LED)) == _HANDS:
            return tile_middle(*self.at)
        return min(waiting, key=lambda at: math.dist(at, game.player.position))

    def status(self, game: Game, progress: Progress) -> str:
        return f"{len(self.who(game, progress, SPOKEN))}/{len(self._present(game))}"

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        fog.clearings.append(Patch(*tile_middle(*self.at), 60 + 60 * progress.amount, 0.9))

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "done":
            return
        (x, y), spoken = tile_middle(*self.at), self.who(game, progress, SPOKEN)
        frame.light(x, y - 8, 60 + 90 * progress.amount, "#ffe6cc", 1.35)
        for index, id in enumerate(spoken):
            turn = game.tick / 60 + index * math.tau / len(spoken)
            spark(frame, x + maths.cos(turn) * 19, y - 32 + maths.sin(turn) * 6, color_of(game, id), size=0.7)
        for id in self.who(game, progress, WAITING):
            at = position_of(game, id)
            spark(frame, at.x, at.y - 32 + maths.sin(game.tick / 14 + at.x), color_of(game, id))
        led = self.who(game, progress, LED)
        for id in led:
            at = position_of(game, id)
            frame.line((at.x, at.y - 6), (game.player.x, game.player.y - 6), 1, color_of(game, id), 0.9, Layer.MARKS)
        if is_playing(game, progress):
            hint_plate(game, frame, self.lead if led else self.fetch, at=hint_row())
