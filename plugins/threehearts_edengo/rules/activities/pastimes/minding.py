"""Pastimes in which the gardener looks after someone, mostly by being in the right place."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pydantic import Field

from threehearts import TICKS_PER_SECOND, Data, Frame, Game, Layer, Point, Text, ticks
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.rules.activities.pastimes import ground
from threehearts_edengo.rules.activities.pastimes.ground import Places, Route, Where, is_near, is_walking, ring
from threehearts_edengo.rules.activities.pastimes.pastime import Pastime, is_attended
from threehearts_edengo.state import Mote, Progress
from threehearts_world import Spot, current_grid, noise, tile_middle

ON_THE_SPOT = 12
_LOOKS_BACK = ticks(3.4)
_WINDWARD = 18
_QUIET = 44
_BETWEEN_CALLERS = ticks(3.4)
SHOOS_WITHIN = 34
_HOME_WITHIN = 15


@dataclass(slots=True)
class Going:
    gone: float = 0.0  # Pixels along this leg.
    walks: bool = False


class Stroll(Pastime):
    """They walk a route while the gardener does their part, and each leg is a round."""

    route: Route
    """The tiles that they go by."""

    @property
    def rounds(self) -> int:
        return len(self.route) - 1

    def place(self, progress: Progress) -> Point:
        start, end = ground.leg(self.route, self.round(progress))
        return end if self.is_over(progress) else ground.towards(start, end, progress.own(Going).gone)

    def go_on(self, game: Game, progress: Progress, pixels: float) -> None:
        going, (start, end) = progress.own(Going), ground.leg(self.route, self.round(progress))
        going.gone, going.walks = going.gone + pixels, pixels > 0
        if going.gone > math.dist(start, end):
            going.gone, going.walks = 0, False
            self.win(game, progress, end)


class KeepStill(Stroll):
    """The gardener keeps someone's place while they walk away. At each stop they look back, and must not be called."""

    at: At
    """The place that is kept."""
    tempts: Text
    """The prompt that is best left alone."""

    def is_kept(self, game: Game) -> bool:
        return is_near(game, tile_middle(*self.at), ON_THE_SPOT) and not is_walking(game)

    def _looks_back(self, progress: Progress) -> bool:
        return progress.amount > 0 and self.age(progress) < _LOOKS_BACK and not self.is_over(progress)

    def play(self, game: Game, progress: Progress) -> None:
        if not self.is_kept(game) and progress.own(Going).walks:
            self._turn_back(game, progress)
        self.go_on(game, progress, 0.4 * (self.is_kept(game) and not self._looks_back(progress)))

    def _turn_back(self, game: Game, progress: Progress) -> None:
        progress.own(Going).gone = 0
        self.begin_again(progress)
        self.slip(game, progress)

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if self._looks_back(progress):
            yield Spot(*tile_middle(*self.at), self.tempts, partial(self._turn_back, game, progress), 24, 44)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        walks, end = progress.own(Going).walks, ground.leg(self.route, self.round(progress))[1]
        return {self.person: ground.walker(self.place(progress), end if walks else game.player.position, walks=walks)}

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        ring(frame, tile_middle(*self.at), ON_THE_SPOT, self.color(game) if self.is_kept(game) else ground.PALE)


class Shield(Stroll):
    """Rain drives from one side and then the other, and they walk on while the gardener is between them and it."""

    sprite: SpriteRef
    """What the gardener holds up."""

    def wind(self, progress: Progress) -> int:
        """The side that it comes from: -1 is the left."""
        return 1 if (progress.clock // ticks(4.5)) % 2 else -1

    def target(self, game: Game, progress: Progress) -> Point:
        x, y = self.place(progress)
        return Point(x + self.wind(progress) * _WINDWARD, y)

    def play(self, game: Game, progress: Progress) -> None:
        self.go_on(game, progress, 0.3 * is_near(game, self.target(game, progress), ON_THE_SPOT + 1))
        if progress.clock % 50 == 1:
            game.shell.play("edengo:rustle")

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        walks, end = progress.own(Going).walks, ground.leg(self.route, self.round(progress))[1]
        pose = "sit" if self.is_over(progress) else "bowed"
        return {self.person: ground.walker(self.place(progress), end, walks=walks, pose=pose)}

    def pose(self, game: Game, progress: Progress) -> str:
        return "carry"

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        ring(frame, self.target(game, progress), 9, self.color(game) if progress.own(Going).walks else ground.PALE)

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        if not is_attended(game, progress):
            return
        wind, (left, top), player = self.wind(progress), frame.camera, game.player
        frame.sprite(self.sprite, player.x, player.y - 16, layer=Layer.EFFECTS, angle=wind * 0.3)
        frame.rect(left, top, frame.width, frame.height, "#3a4262", 0.34, Layer.EFFECTS)
        for index in range(110):
            fallen = (noise(index * 1.7) + game.tick / 46) % 1 * frame.height
            x, y = left + (noise(index) * frame.width - wind * fallen * 0.6) % frame.width, top + fallen
            if math.dist((x, y), (player.x - wind * 12, player.y - 12)) > 26:
                frame.line((x, y), (x - wind * 5, y + 8), 1, "#dfe8ff", 0.65)


class Caller(Data):
    person: PersonRef
    """Who comes."""
    at: At
    """Where they come from, in a straight line."""


@dataclass(slots=True)
class Stopped:
    at: Where | None = None  # Where the last caller was met.


class HeadOff(Pastime):
    """Someone sleeps, and each caller must be met before they come within earshot."""

    at: At
    """Where they sleep."""
    callers: tuple[Caller, ...] = Field(min_length=1, max_length=16)
    """One comes in each round."""

    @property
    def rounds(self) -> int:
        return len(self.callers)

    def is_coming(self, progress: Progress) -> bool:
        return self.age(progress) > _BETWEEN_CALLERS and not self.is_over(progress)

    def target(self, game: Game, progress: Progress) -> Point:
        gone = max(0, self.age(progress) - _BETWEEN_CALLERS) * (0.8 + 0.1 * self.round(progress))
        return ground.towards(tile_middle(*self.callers[self.round(progress)].at), tile_middle(*self.at), gone)

    def play(self, game: Game, progress: Progress) -> None:
        at = self.target(game, progress)
        if self.is_coming(progress) and is_near(game, at, 15):
            progress.own(Stopped).at = at.x, at.y
            self.win(game, progress, at)
        elif self.is_coming(progress) and math.dist(at, tile_middle(*self.at)) < _QUIET:
            progress.own(Stopped).at = None
            self.begin_again(progress)
            self.slip(game, progress)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        bed, stopped = tile_middle(*self.at), progress.own(Stopped).at
        marks = {one.person: Mark(*tile_middle(*one.at)) for one in self.callers}
        if self.is_coming(progress):
            marks[self.callers[self.round(progress)].person] = ground.walker(
                self.target(game, progress), bed, walks=True
            )
        elif stopped and progress.amount:
            marks[self.callers[min(int(progress.amount), self.rounds) - 1].person] = Mark(*stopped)
        return marks | {self.person: Mark(*bed, "sit")}

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), (from_x, from_y) = tile_middle(*self.at), self.target(game, progress)
        ring(frame, (x, y), _QUIET, self.color(game), squash=1)
        frame.sprite("edengo:emote", x + 8, y - 24 - game.tick / 30 % 4, "sleep", layer=Layer.EFFECTS)
        if self.age(progress) > _BETWEEN_CALLERS - ticks(0.6):
            frame.sprite("edengo:emote", from_x, from_y - 30, "ask", layer=Layer.EFFECTS)


class Herd(Pastime):
    """Small creatures hop away from the gardener, and are walked home from behind."""

    at: At
    """Their home."""
    strays: Places
    """Where each begins, and wanders back to."""
    sprite: SpriteRef
    """One of the creatures."""
    home: SpriteRef
    """Their home, which stays with them in it."""

    @property
    def rounds(self) -> int:
        return len(self.strays)

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(*tile_middle(*at)) for at in self.strays]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == len(self.strays)

    def play(self, game: Game, progress: Progress) -> None:
        home = tile_middle(*self.at)
        for start, stray in zip(self.strays, progress.motes, strict=True):
            at = stray.x, stray.y
            if stray.state:
                continue
            if is_near(game, at, SHOOS_WITHIN):
                away = ground.bearing(game.player.position, at)
                # They half know the way, so that nobody has to be exactly behind them.
                hop = ground.off(at, away + ground.turn_between(away, ground.bearing(at, home)) * 0.35, 0.8)
            else:
                hop = ground.towards(at, tile_middle(*start), 0.12)
            if current_grid(game).fits(*hop, 3):
                stray.dx, stray.x, stray.y = hop.x - stray.x, hop.x, hop.y
            if math.dist(at, home) < _HOME_WITHIN:
                stray.state = 1
                self.win(game, progress, home)

    def target(self, game: Game, progress: Progress) -> Point | None:
        return next((Point(stray.x, stray.y) for stray in progress.motes if not stray.state), None)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        ring(frame, tile_middle(*self.at), _HOME_WITHIN + 3)

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), seconds = tile_middle(*self.at), game.tick / TICKS_PER_SECOND
        frame.sprite(self.home, x, y + 5, depth=y + 2)
        for index, stray in enumerate(progress.motes):
            is_home = stray.state or self.is_over(progress)
            at = (x + (index - (len(progress.motes) - 1) / 2) * 6, y - index % 2) if is_home else (stray.x, stray.y)
            frame.sprite(self.sprite, *at, time=seconds + index * 0.3, flip=stray.dx < 0)


ACTIVITIES = (KeepStill, Shield, HeadOff, Herd)
