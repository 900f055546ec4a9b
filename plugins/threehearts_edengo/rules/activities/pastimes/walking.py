"""Pastimes that are a way of walking."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from threehearts import Color, Frame, Game, Layer, Point, Text, ticks
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.rules.activities.pastimes import ground
from threehearts_edengo.rules.activities.pastimes.ground import PALE, Route, Where, is_near, is_walking, ring
from threehearts_edengo.rules.activities.pastimes.pastime import Pastime
from threehearts_edengo.state import Progress
from threehearts_world import TILE, Spot, current_grid, noise, tile_middle

_SETTLES = ticks(0.7)
HAND, SLACK, TAUT = 22, 14, 46
_LED_PACE = 0.5
_CRUMB, _MOST_CRUMBS, _TRODDEN = 11, 64, 12
AT_THE_END = 16
_WINDS_WITHIN = 72


@dataclass(slots=True)
class Level:
    held: int = 0  # For how many ticks the two have stood level.


class WalkBeside(Pastime):
    """They take a step whenever the gardener stands still beside them, neither ahead nor behind."""

    route: Route
    """The tiles that they go by."""
    steps: int = Field(default=12, ge=1, le=64)
    """How many steps it takes."""

    @property
    def rounds(self) -> int:
        return self.steps

    def stance(self, progress: Progress) -> tuple[Point, float]:
        """Where they stand, and the way that they are going."""
        legs = list(pairwise(tile_middle(*at) for at in self.route))
        left = sum(math.dist(*one) for one in legs) * min(1, progress.amount / self.steps)
        for start, end in legs[:-1]:
            if left <= math.dist(start, end):
                return ground.towards(start, end, left), ground.bearing(start, end)
            left -= math.dist(start, end)
        return ground.towards(*legs[-1], left), ground.bearing(*legs[-1])

    def sides(self, progress: Progress) -> list[Point]:
        at, way = self.stance(progress)
        return [ground.off(at, way + turn, 17) for turn in (math.pi / 2, -math.pi / 2)]

    def play(self, game: Game, progress: Progress) -> None:
        level, (at, way) = progress.own(Level), self.stance(progress)
        is_level = any(is_near(game, side, 8) for side in self.sides(progress))
        level.held = level.held + 1 if is_level and not is_walking(game) else 0
        if level.held >= _SETTLES:
            level.held = 0
            self.win(game, progress, at)
        elif is_walking(game) and is_near(game, ground.off(at, way, 50), 16):
            self.slip(game, progress)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        at, way = self.stance(progress)
        return {self.person: ground.walker(at, ground.off(at, way, 9), walks=False)}

    def target(self, game: Game, progress: Progress) -> Point:
        return self.stance(progress)[0]

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        for side in self.sides(progress):
            ring(frame, side, 8)
            ring(frame, side, 11, self.color(game), progress.own(Level).held / _SETTLES * is_near(game, side, 8))


@dataclass(slots=True)
class Led:
    at: Where | None = None
    holds: bool = False
    walks: bool = False


class LeadGently(Pastime):
    """They follow by the hand, slowly, and let go if the gardener gets too far ahead."""

    route: Route
    """Where they start, and each place that they are to be led to."""

    @property
    def rounds(self) -> int:
        return len(self.route) - 1

    def place(self, progress: Progress) -> Where:
        return progress.own(Led).at or tile_middle(*self.route[0])

    def play(self, game: Game, progress: Progress) -> None:
        led, at = progress.own(Led), self.place(progress)
        if led.holds and not is_near(game, at, TAUT):
            self.slip(game, progress)
        led.holds = is_near(game, at, TAUT if led.holds else HAND)
        step = ground.towards(at, game.player.position, _LED_PACE)
        led.walks = led.holds and not is_near(game, at, SLACK) and current_grid(game).fits(*step, 1)
        led.at = (step.x, step.y) if led.walks else (at[0], at[1])
        if math.dist(at, self.target(game, progress)) <= HAND:
            led.walks = False
            self.win(game, progress, at)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        led = progress.own(Led)
        pose = None if led.holds or self.is_over(progress) else "bowed"
        return {self.person: ground.walker(self.place(progress), game.player.position, walks=led.walks, pose=pose)}

    def target(self, game: Game, progress: Progress) -> Point:
        return ground.leg(self.route, self.round(progress))[1]

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), player = self.place(progress), game.player
        if progress.own(Led).holds:
            ring(frame, self.target(game, progress), 12)
            is_taut = not is_near(game, (x, y), TAUT - 10)
            middle = (x + player.x) / 2, (y + player.y) / 2 - (9 if is_taut else 4)
            for end in ((x, y - 9), (player.x, player.y - 9)):
                frame.line(end, middle, 2, "#fb575e" if is_taut else PALE)
        else:
            ring(frame, (x, y), HAND, self.color(game))


@dataclass(slots=True)
class Load:
    rests_at: Where | None = None  # Where it was last steady.
    is_carried: bool = False
    wobble: float = 0.0


class CarryLevel(Pastime):
    """A load wobbles more with each step, and steadies at a halt. If it tips, it goes back to the last halt."""

    route: Route
    """Where it lies, and each place that it is carried to. It stays at the last."""
    sprite: SpriteRef
    """It may have the animation `done`, for when it has arrived."""
    lift: Text
    """The prompt for picking it up."""
    seconds: float = Field(default=1.3, ge=0.3, le=60)
    """How long it can be carried without a halt."""

    @property
    def rounds(self) -> int:
        return len(self.route) - 1

    def resting_place(self, progress: Progress) -> Where:
        return progress.own(Load).rests_at or tile_middle(*self.route[0])

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if not progress.own(Load).is_carried:
            yield Spot(*self.resting_place(progress), self.lift, partial(self._lift, game, progress), 24)

    def _lift(self, game: Game, progress: Progress) -> None:
        progress.own(Load).is_carried = True
        game.shell.play("edengo:rustle")

    def play(self, game: Game, progress: Progress) -> None:
        load = progress.own(Load)
        if not load.is_carried:
            return
        load.wobble = max(0, load.wobble + (1 if is_walking(game) else -1.2) / ticks(self.seconds))
        if not load.wobble:
            load.rests_at = game.player.x, game.player.y
        if load.wobble >= 1:
            load.is_carried, load.wobble = False, 0
            self.slip(game, progress)
        elif is_near(game, self.target(game, progress), AT_THE_END):
            self.win(game, progress, game.player.position)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        x, y = ground.leg(self.route, self.round(progress))[1]
        return {self.person: Mark(x + 20, y - 4)}

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if progress.own(Load).is_carried and not self.is_over(progress) else None

    def target(self, game: Game, progress: Progress) -> Point:
        is_carried = progress.own(Load).is_carried
        return ground.leg(self.route, self.round(progress))[1] if is_carried else Point(*self.resting_place(progress))

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        load, (x, y) = progress.own(Load), game.player.position
        if load.is_carried:
            tilt = (abs(game.tick % 20 - 10) / 5 - 1) * load.wobble * 0.6
            frame.sprite(self.sprite, x, y - 22, layer=Layer.EFFECTS, angle=tilt)
            ground.gauge(frame, x, y - 48, load.wobble, "#fb575e" if load.wobble > 0.7 else PALE)
            ring(frame, self.target(game, progress), 12)

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        if self.is_over(progress):
            frame.sprite(self.sprite, *tile_middle(*self.route[-1]), "done")
        elif not progress.own(Load).is_carried:
            frame.sprite(self.sprite, *self.resting_place(progress))


@dataclass(slots=True)
class Track:
    crumbs: list[Where] = field(default_factory=list)
    trodden: list[int] = field(default_factory=list)  # On this trip.


class WearPath(Pastime):
    """The first trip goes any way that the player likes, and the others must keep to it. The path stays."""

    at: At
    """One end."""
    to: At
    """The other end."""
    trips: int = Field(default=3, ge=1, le=9)
    """How often it is walked."""

    @property
    def rounds(self) -> int:
        return self.trips

    def play(self, game: Game, progress: Progress) -> None:
        track, player = progress.own(Track), game.player
        if progress.amount:
            reached = (index for index, at in enumerate(track.crumbs) if is_near(game, at, _TRODDEN))
            track.trodden = sorted({*track.trodden, *reached})
        elif not is_near(game, track.crumbs[-1], _CRUMB) if track.crumbs else is_near(game, self._end(1), AT_THE_END):
            track.crumbs = [*track.crumbs[:: 1 + (len(track.crumbs) >= _MOST_CRUMBS)], (player.x, player.y)]
        is_walked = track.crumbs and not self._untrodden(progress)
        if is_walked and is_near(game, self._end(self.round(progress)), AT_THE_END):
            track.trodden = []
            self.win(game, progress, player.position)

    def _end(self, trip: int) -> Point:
        return tile_middle(*(self.at if trip % 2 else self.to))

    def _untrodden(self, progress: Progress) -> list[Where]:
        track = progress.own(Track)
        left = [at for index, at in enumerate(track.crumbs) if progress.amount and index not in track.trodden]
        return left[::-1] if self.round(progress) % 2 else left

    def target(self, game: Game, progress: Progress) -> Point:
        if not progress.own(Track).crumbs:
            return self._end(1)
        return Point(*next(iter(self._untrodden(progress)), self._end(self.round(progress))))

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        ring(frame, self._end(self.round(progress) if progress.own(Track).crumbs else 1), 12)
        for at in self._untrodden(progress):
            frame.sprite("edengo:sparkle", *at, layer=Layer.MARKS, color=self.color(game))

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        track = progress.own(Track)
        for index, (x, y) in enumerate(track.crumbs):
            worn = min(1, (max(1, progress.amount) + (index in track.trodden)) / self.trips)
            frame.sprite("edengo:bond_worn", x, y + 6, layer=Layer.GROUND, flip=index % 2 == 0, alpha=worn)
            if self.is_over(progress) and index % 3 == 1:
                frame.sprite(
                    "edengo:blossom", x + noise(index) * 8 - 4, y + (12 if index % 2 else -7), "abc"[index % 2]
                )


@dataclass(slots=True)
class Winding:
    angle: float | None = None  # Of the gardener, seen from the post.
    turned: float = 0.0


class WalkRound(Pastime):
    """Something is unwound from a post by walking round it, the right way."""

    at: At
    """The post. It needs two free tiles on every side."""
    sprite: SpriteRef
    """It may have the animation `done`."""
    turns: tuple[Annotated[float, Field(ge=-9, le=9)], ...] = Field(min_length=1, max_length=9)
    """For each round, how many turns it takes: clockwise, or with a minus the other way."""
    ribbon: Color = "#c9b8e6"
    """The colour of what comes off."""

    @property
    def rounds(self) -> int:
        return len(self.turns)

    def way(self, progress: Progress) -> float:
        return math.copysign(1, self.turns[self.round(progress)])

    def _share(self, progress: Progress) -> float:
        return progress.own(Winding).turned / max(0.1, abs(self.turns[self.round(progress)]) * math.tau)

    def play(self, game: Game, progress: Progress) -> None:
        winding, post = progress.own(Winding), tile_middle(*self.at)
        is_round = is_near(game, post, _WINDS_WITHIN) and not is_near(game, post, 8)
        before, winding.angle = winding.angle, ground.bearing(post, game.player.position) if is_round else None
        if before is not None and winding.angle is not None:
            winding.turned += ground.turn_between(before, winding.angle) * self.way(progress)
        if winding.turned < -2:
            winding.turned = 0
            self.slip(game, progress)
        elif self._share(progress) >= 1:
            winding.turned = 0
            self.win(game, progress, post)

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        post, player = tile_middle(*self.at), game.player
        ring(frame, post, 16, self.ribbon, self._share(progress))
        for index in range(3):
            at = ground.off(post, turn := self.way(progress) * game.tick / 40 + index * math.tau / 3, 30)
            angle = turn + self.way(progress) * math.pi / 2
            frame.sprite("edengo:ui_arrow", *at, layer=Layer.MARKS, angle=angle, color=self.ribbon, alpha=0.8)
        if progress.own(Winding).angle is not None:
            frame.line((post.x, post.y - 16), (player.x, player.y - 9), 2, self.ribbon)

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        frame.sprite(self.sprite, *tile_middle(*self.at), "done" if self.is_over(progress) else "idle")


@dataclass(slots=True)
class Guess:
    has_set_out: bool = False
    last: Where | None = None


class PaceOut(Pastime):
    """The player walks from a stake, and stops at what looks like so many paces. The slips are too short, too long."""

    at: At
    """The stake."""
    paces: tuple[Annotated[int, Field(ge=2, le=30)], ...] = Field(min_length=1, max_length=9)
    """For each round, the distance in tiles."""
    here: Text
    """The prompt for making a guess."""

    @property
    def rounds(self) -> int:
        return len(self.paces)

    def wanted(self, progress: Progress) -> float:
        return self.paces[self.round(progress)] * TILE

    def play(self, game: Game, progress: Progress) -> None:
        progress.own(Guess).has_set_out |= is_near(game, tile_middle(*self.at), AT_THE_END)

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if progress.own(Guess).has_set_out and not is_near(game, tile_middle(*self.at), AT_THE_END):
            yield Spot(*game.player.position, self.here, partial(self._guess, game, progress), 4, 44)

    def _guess(self, game: Game, progress: Progress) -> None:
        guess, player = progress.own(Guess), game.player
        guess.has_set_out, guess.last = False, (player.x, player.y)
        error = math.dist(tile_middle(*self.at), player.position) - self.wanted(progress)
        if abs(error) <= max(0.7 * TILE, 0.11 * self.wanted(progress)):
            self.win(game, progress, player.position)
        else:
            self.slip(game, progress, int(error > 0))

    def target(self, game: Game, progress: Progress) -> Point | None:
        return None if progress.own(Guess).has_set_out else tile_middle(*self.at)

    def advice(self, game: Game, progress: Progress) -> str:
        return f"{self.teaches} {game.text('edengo.steps', count=self.paces[self.round(progress)])}"

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), guess = tile_middle(*self.at), progress.own(Guess)
        frame.sprite("edengo:bond_stake", x, y)
        ring(frame, (x, y), TILE, PALE if guess.has_set_out else self.color(game), squash=1)
        if guess.last:
            frame.sprite("edengo:bond_stake", *guess.last, alpha=0.6)


ACTIVITIES = (WalkBeside, LeadGently, CarryLevel, WearPath, WalkRound, PaceOut)
