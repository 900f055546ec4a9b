"""Pastimes that are a matter of looking."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from threehearts import FULL_TILT, TICKS_PER_SECOND, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.activities.pastimes import ground
from threehearts_edengo.rules.activities.pastimes.ground import PALE, Places, Where, is_near, ring
from threehearts_edengo.rules.activities.pastimes.pastime import Pastime, Rounds
from threehearts_edengo.state import Progress, garden
from threehearts_world import Spot, noise, tile_middle, to_view

_POINTED_OUT_AFTER = ticks(45)
_STEPS_OUT = ticks(3)
_MOST_SIGNS, _SIGN_EVERY = 7, 36
BEAM = 20
_BEAM_REACH = 170
_STONE_EVERY = 22


class Riddle(Data):
    at: At
    """The answer."""
    text: Text
    """The riddle."""


class Riddles(Pastime):
    """Each riddle describes one of several marked places. After a long search, the leaf points to it."""

    riddles: tuple[Riddle, ...] = Field(min_length=1, max_length=16)
    """One for each round."""
    decoys: tuple[At, ...] = ()
    """Other places that are marked."""
    this: Text
    """The prompt at each place."""

    @property
    def rounds(self) -> int:
        return len(self.riddles)

    def answer(self, progress: Progress) -> Point:
        return tile_middle(*self.riddles[self.round(progress)].at)

    def _places(self, progress: Progress) -> list[Point]:
        return [tile_middle(*at) for at in (*(one.at for one in self.riddles[self.round(progress) :]), *self.decoys)]

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for at in self._places(progress):
            judge = partial(self.win, game, progress, at) if at == self.answer(progress) else None
            yield Spot(*at, self.this, judge or partial(self.slip, game, progress), 30, 56)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        trail = garden(game).trail
        return {self.person: Mark(*trail[min(3, len(trail) - 1)])} if trail else {}

    def target(self, game: Game, progress: Progress) -> Point | None:
        return self.answer(progress) if self.age(progress) > _POINTED_OUT_AFTER else None

    def advice(self, game: Game, progress: Progress) -> str:
        return f"{self.teaches} {self.riddles[self.round(progress)].text}"

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        for x, y in self._places(progress):
            frame.sprite("edengo:emote", x, y - 30 + maths.sin(game.tick / 12) * 1.5, "ask", layer=Layer.EFFECTS)


class Seek(Pastime):
    """They hide. The nearer the gardener comes, the more small creatures gather round the lantern."""

    hides: Places
    """Where they are in each round."""
    sprite: SpriteRef
    """One of the creatures."""
    found: Text
    """The prompt beside them."""

    @property
    def rounds(self) -> int:
        return len(self.hides)

    def hide(self, progress: Progress) -> Point:
        return tile_middle(*self.hides[self.round(progress)])

    def is_hidden(self, progress: Progress) -> bool:
        return not self.is_over(progress) and not (progress.amount and self.age(progress) < _STEPS_OUT)

    def _signs(self, game: Game, progress: Progress) -> int:
        return max(0, _MOST_SIGNS - int(math.dist(game.player.position, self.hide(progress)) / _SIGN_EVERY))

    def play(self, game: Game, progress: Progress) -> None:
        signs = self._signs(game, progress) * self.is_hidden(progress)
        if signs and progress.clock % (90 - 10 * signs) == 0:
            game.shell.play("edengo:swept")

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if self.is_hidden(progress):
            yield Spot(*self.hide(progress), self.found, partial(self.win, game, progress, self.hide(progress)), 22)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        if not self.is_hidden(progress):
            return {self.person: Mark(*tile_middle(*self.hides[min(int(progress.amount), self.rounds) - 1]))}
        alpha = 0.45 * is_near(game, self.hide(progress), _SIGN_EVERY)
        return {self.person: Mark(*self.hide(progress), "sit", alpha=alpha, snap=True, with_lion=False)}

    def target(self, game: Game, progress: Progress) -> Point | None:
        return self.hide(progress) if self.age(progress) > _POINTED_OUT_AFTER else None

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        for index in range(self._signs(game, progress) * self.is_hidden(progress)):
            x, y = ground.off(
                (game.player.x, game.player.y - 14), game.tick / (22 + index) + index * 2.4, 15 + index * 2
            )
            frame.sprite(self.sprite, x, y, time=game.tick / TICKS_PER_SECOND + index / 7, layer=Layer.EFFECTS)


class CountThem(Pastime):
    """Creatures flit about, and the player answers at a row of numbered stones. After a slip there are others."""

    at: At
    """The middle of their flight. The stones lie three tiles below."""
    sprite: SpriteRef
    """One of the creatures."""
    counts: tuple[Annotated[int, Field(ge=2, le=12)], ...] = Field(min_length=1, max_length=9)
    """About how many there are in each round."""

    @property
    def rounds(self) -> int:
        return len(self.counts)

    def count(self, progress: Progress) -> int:
        return self.counts[self.round(progress)] + (0, 1, -1)[progress.own(Rounds).slips % 3]

    def stones(self) -> dict[int, Point]:
        numbers, (x, y) = range(min(self.counts) - 1, max(self.counts) + 2), tile_middle(self.at[0], self.at[1] + 3)
        return {one: Point(x + (index - (len(numbers) - 1) / 2) * _STONE_EVERY, y) for index, one in enumerate(numbers)}

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for number, at in self.stones().items():
            judge = partial(self.win, game, progress, at) if number == self.count(progress) else None
            yield Spot(
                *at, str(number), judge or partial(self.slip, game, progress, progress.own(Rounds).slips), 12, 44
            )

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(self.at[0], self.at[1] + 3)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), seconds = tile_middle(*self.at), progress.clock / TICKS_PER_SECOND
        for index in range(self.count(progress)):
            turn = seconds * (0.45 + noise(index) * 0.5) + index * 2.4
            at = x + maths.sin(turn) * 70, y - 16 + maths.cos(turn * 0.7 + index) * 26
            frame.circle(at[0], at[1] - 3, 10, PALE, 0.5, Layer.MARKS)  # So that it shows over fences and crops.
            frame.sprite(self.sprite, *at, time=seconds + index / 5, layer=Layer.EFFECTS, flip=maths.cos(turn) < 0)
        for number, (x, y) in self.stones().items():
            frame.sprite("edengo:bond_stone", x, y + 5, layer=Layer.GROUND)
            caption(game, frame, str(number), *to_view(frame, x, y + 8), 7)


@dataclass(slots=True)
class Lamplight:
    at: Where | None = None
    seen: float = 0.0  # From 0 to 1 in each round.


class Spotlight(Pastime):
    """The movement keys steer the lantern's light. They sidle out of it, and less in each round."""

    is_seated: ClassVar[bool] = True

    places: Places
    """Where they are in each round, within ten tiles of the gardener."""
    seconds: float = Field(default=4, ge=0.1, le=60)
    """How long the light must rest on them."""

    @property
    def rounds(self) -> int:
        return len(self.places)

    def beam(self, game: Game, progress: Progress) -> Where:
        return progress.own(Lamplight).at or game.player.position

    def target(self, game: Game, progress: Progress) -> Point:
        (x, y), shyness = tile_middle(*self.places[self.round(progress)]), 1 - (self.round(progress) + 1) / self.rounds
        return Point(x + maths.sin(progress.own(Lamplight).seen * math.tau * 1.5) * 44 * shyness, y)

    def _is_lit(self, game: Game, progress: Progress) -> bool:
        return math.dist(self.beam(game, progress), self.target(game, progress)) <= BEAM

    def play(self, game: Game, progress: Progress) -> None:
        light, (x, y) = progress.own(Lamplight), self.beam(game, progress)
        moved = x + game.input.move_x * 2.2 / FULL_TILT, y + game.input.move_y * 2.2 / FULL_TILT
        x, y = ground.towards(game.player.position, moved, _BEAM_REACH)
        light.at = x, y
        light.seen += self._is_lit(game, progress) / ticks(self.seconds)
        if light.seen >= 1:
            light.seen = 0
            self.win(game, progress, (x, y))

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        sidles = self._is_lit(game, progress) and self.round(progress) < self.rounds - 1
        return {self.person: Mark(*self.target(game, progress), "walk" if sidles else None, "down")}

    def pose(self, game: Game, progress: Progress) -> str:
        return "raise"

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), player = self.beam(game, progress), game.player
        way, source = ground.bearing(player.position, (x, y)), (player.x, player.y - 24)
        edges = [ground.off((x, y - 6), way + side * math.pi / 2, BEAM) for side in (1, -1)]
        frame.quad((source, edges[0], edges[1], source), "#ffe9bc", 0.16, Layer.EFFECTS)
        frame.light(x, y - 8, 64, "#ffe9bc", 1.7)
        ring(frame, (x, y), BEAM, PALE)
        ring(frame, (x, y), BEAM + 4, self.color(game), progress.own(Lamplight).seen)


ACTIVITIES = (Riddles, Seek, CountThem, Spotlight)
