"""Companions are set down, each within the light of the last, until the chain reaches the one who ran ahead."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import ClassVar

from pydantic import Field, PositiveFloat

from threehearts import Data, Frame, Game, Layer, Point, Text, fill_in, maths
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_4.drawing import GOLD, between, color_of, hint_row, spark
from threehearts_edengo.rules.chores.beds import SPECIES
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Mote, Progress
from threehearts_story import DialogueRef, talk
from threehearts_ui import hint_plate
from threehearts_world import Spot, tile_middle

STANDING, PASSED = 0, 1
_BESIDE = 24
_FAINTEST = 0.25


class Link(Data):
    person: PersonRef
    says: DialogueRef


class ChainTexts(Data):
    set_down: Text
    """It may hold {name}, as may `take_up`."""
    take_up: Text
    stretch: Text
    too_far: Text
    nobody_left: Text
    walk_back: Text
    call: Text
    """To him, from outside the light. He does not hear."""


class ChainOfLights(Activity, ShapesFog):
    """`motes` are the links. `amount` becomes 1 when he is reached, and then he is walked back past each."""

    vague: ClassVar[float] = 150

    person: PersonRef
    start: At
    lost_at: At
    reach: PositiveFloat = 72
    """Pixels from one light to the next."""
    links: tuple[Link, ...] = Field(min_length=1)
    reached: DialogueRef
    texts: ChainTexts

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) <= len(self.links)

    def _lights(self, progress: Progress) -> list[Point]:
        return [tile_middle(*self.start), *(Point(mote.x, mote.y) for mote in progress.motes)]

    def stretch(self, game: Game, progress: Progress) -> float:
        return math.dist(self._lights(progress)[-1], game.player.position)

    def can_set_down(self, game: Game, progress: Progress) -> bool:
        return _BESIDE < self.stretch(game, progress) <= self.reach and len(progress.motes) < len(self.links)

    def tick(self, game: Game, progress: Progress) -> bool:
        player, lost = game.player.position, tile_middle(*self.lost_at)
        if not progress.amount:
            if self.stretch(game, progress) <= self.reach and math.dist(player, lost) < _BESIDE:
                progress.amount = 1
                sparkle(game, "edengo:forest_joined", lost.x, lost.y - 10)
                talk(game, self.reached, dims=False)
            return False
        for mote in progress.motes:
            if mote.state == STANDING and math.dist(player, (mote.x, mote.y)) < _BESIDE:
                mote.state = PASSED
                sparkle(game, "edengo:forest_link", mote.x, mote.y - 10)
        return all(mote.state == PASSED for mote in progress.motes)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if progress.amount:
            return
        count, lost = len(progress.motes), tile_middle(*self.lost_at)
        if self.stretch(game, progress) > self.reach:
            yield Spot(*lost, self.texts.call, partial(sparkle, game, "edengo:forest_scattered", *lost))
        if self.can_set_down(game, progress):
            label = self._label(game, self.texts.set_down, count)
            yield Spot(*game.player.position, label, partial(self._set_down, game, progress))
        elif count and self.stretch(game, progress) <= _BESIDE and progress.clock > progress.motes[-1].since + 40:
            label = self._label(game, self.texts.take_up, count - 1)
            yield Spot(*self._lights(progress)[-1], label, partial(self._take_up, game, progress), _BESIDE)

    def _label(self, game: Game, text: str, index: int) -> str:
        return fill_in(text, name=game.content.of(Person)[self.links[index].person].name)

    def _set_down(self, game: Game, progress: Progress) -> None:
        murmur(game, self.links[len(progress.motes)].says)
        progress.motes.append(Mote(*game.player.position, since=progress.clock))
        sparkle(game, "edengo:forest_link", game.player.x, game.player.y - 10)

    def _take_up(self, game: Game, progress: Progress) -> None:
        mote = progress.motes.pop()
        sparkle(game, "edengo:gathered", mote.x, mote.y - 10)

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        player, marks = game.player, {}
        side = -1 if progress.amount else 1  # Those who walk keep behind the gardener, going and coming.
        for index, link in enumerate(self.links):
            mote = progress.motes[index] if index < len(progress.motes) else None
            if mote and mote.state == STANDING:
                marks[link.person] = Mark(mote.x, mote.y, face="right")
            elif progress.amount or self.stretch(game, progress) <= self.reach:
                x, y = player.x - side * (22 + index // 2 * 13), player.y + (index % 2 - 0.5) * 22
                marks[link.person] = Mark(x, y)
            else:  # They go no further than the light does.
                x, y = self._lights(progress)[-1]
                marks[link.person] = Mark(x - 16 - index // 2 * 13, y + (index % 2 - 0.5) * 22, face="right")
        if not progress.amount:
            return marks | {self.person: Mark(*tile_middle(*self.lost_at), "bowed", alpha=_FAINTEST)}
        share = (1 + sum(mote.state == PASSED for mote in progress.motes)) / (1 + len(progress.motes))
        return marks | {self.person: Mark(player.x + 4, player.y + 12, alpha=_FAINTEST + (1 - _FAINTEST) * share)}

    def target(self, game: Game, progress: Progress) -> Point | None:
        if progress.amount:
            return next((Point(mote.x, mote.y) for mote in reversed(progress.motes) if mote.state == STANDING), None)
        last = self._lights(progress)[-1]
        return last if self.stretch(game, progress) > self.reach else tile_middle(*self.lost_at)

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        fog.clearings += [Patch(x, y - 8, 50, 0.85) for x, y in self._lights(progress)]
        if progress.stage == "doing" and not progress.amount:
            fog.sight *= max(0.45, min(0.8, 1.8 - self.stretch(game, progress) / self.reach))
            x, y = tile_middle(*self.lost_at)
            fog.glows.append(Patch(x, y - 12, 40, 0.5 + 0.3 * maths.sin(game.tick / 20), color_of(game, self.person)))

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        lights = self._lights(progress)
        for index, (x, y) in enumerate(lights[1:]):
            frame.light(x, y - 8, 64, color_of(game, self.links[index].person), 1.35)
            if progress.motes[index].state == PASSED:
                frame.sprite("edengo:blossom", x, y, SPECIES[index % len(SPECIES)], game.tick / 60 + index)
        if progress.stage != "doing":
            return
        for start, end in pairwise(lights):
            _thread(game, frame, start, end, 1)
        spark(frame, lights[0].x, lights[0].y - 12, GOLD, size=1.4)
        stretch = self.stretch(game, progress)
        if progress.amount:
            x, y = position_of(game, self.person)
            frame.light(x, y - 8, 60, color_of(game, self.person), 1.4)
        else:
            _thread(game, frame, lights[-1], game.player.position, min(1, self.reach / max(1, stretch)))
            for dot in range(36):
                turn = dot * math.tau / 36 + game.tick / 400
                x, y = lights[-1].x + maths.cos(turn) * self.reach, lights[-1].y + maths.sin(turn) * self.reach
                frame.rect(x - 1, y - 1, 2, 2, GOLD, 0.8, Layer.EFFECTS)
        if is_playing(game, progress):
            hint_plate(game, frame, self._advice(progress, stretch), at=hint_row())

    def _advice(self, progress: Progress, stretch: float) -> str:
        if progress.amount:
            return self.texts.walk_back
        if stretch <= self.reach:
            return self.texts.stretch
        return self.texts.too_far if len(progress.motes) < len(self.links) else self.texts.nobody_left


def _thread(game: Game, frame: Frame, start: Point, end: Point, share: float) -> None:
    """It stops short, at `share` of the way, where the light gives out."""
    start, end = Point(start.x, start.y - 10), between((start.x, start.y - 10), (end.x, end.y - 10), share)
    for a, b in pairwise(between(start, end, step / 6, -5) for step in range(7)):
        frame.line(a, b, 1, GOLD, 0.8)
    spark(frame, *between(start, end, game.tick / 50 % 1, -5), "#fff6d8", size=0.7)
