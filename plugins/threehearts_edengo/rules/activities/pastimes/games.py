"""Pastimes that children would call games."""

import math
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import Field

from threehearts import FULL_TILT, TICKS_PER_SECOND, Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import INK, SpriteRef
from threehearts_edengo.kinds.regions import At, Facing, Mark
from threehearts_edengo.rules.activities.pastimes import ground
from threehearts_edengo.rules.activities.pastimes.ground import PALE, is_near, is_walking, ring
from threehearts_edengo.rules.activities.pastimes.pastime import Pastime
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.placing_people import ANGLES, facing
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Mote, Progress
from threehearts_world import TILE, current_grid, noise, tile_middle, to_view

_SYLLABLES, _LOOKS_FOR, _GRACE = 10, ticks(1.1), 12
NOTES, _NOTE_TICKS, _BREATH = 5, 34, TICKS_PER_SECOND
ON_A_STONE = 10
_NOTE_COLORS = ("#f08aa8", "#f49448", "#ffe45c", "#a2c762", "#6aa4ec")
_MADE_UP = 3
_IN_TIME = 8
FALL_TICKS, _FALLS_EVERY = ticks(1.9), ticks(1.2)


def _sound(game: Game, note: int) -> None:
    game.shell.play(f"edengo:pastime_note_{note % NOTES}")


@dataclass(slots=True)
class Creeping:
    is_in: bool = False  # The gardener has set out from the line, and not been seen.
    chants: int = 0


class CreepUp(Pastime):
    """They chant with their back turned, and then look round. Whoever is seen moving goes back to the line."""

    at: At
    """Where they stand."""
    line: At
    """Where the gardener sets out."""
    times: int = Field(default=3, ge=1, le=9)
    """How often they are to be reached."""

    @property
    def rounds(self) -> int:
        return self.times

    def chant(self, progress: Progress) -> int:
        """Its length in ticks. No two are alike."""
        return 40 + int(noise(progress.own(Creeping).chants * 3.1 + 1) * 50)

    def play(self, game: Game, progress: Progress) -> None:
        creeping, age, chant = progress.own(Creeping), self.age(progress), self.chant(progress)
        if not creeping.is_in:
            creeping.is_in = is_near(game, tile_middle(*self.line), 14)
            self.begin_again(progress)
        elif age > chant + _GRACE and is_walking(game):
            creeping.is_in = False
            self.slip(game, progress)
        elif is_near(game, tile_middle(*self.at), 18):
            creeping.is_in, creeping.chants = False, creeping.chants + 1
            self.win(game, progress, game.player.position)
        elif age > chant + _LOOKS_FOR:
            creeping.chants += 1
            self.begin_again(progress)
        elif age <= chant and age * _SYLLABLES // chant > (age - 1) * _SYLLABLES // chant:
            _sound(game, (1, 3, 3, 3, 3, 1, 3, 3, 1, 0)[age * _SYLLABLES // chant - 1])

    def _is_chanting(self, progress: Progress) -> bool:
        return progress.own(Creeping).is_in and self.age(progress) <= self.chant(progress)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        side = -1 if self._is_chanting(progress) else 1
        way = facing((self.line[0] - self.at[0]) * side, (self.line[1] - self.at[1]) * side)
        return {self.person: Mark(*tile_middle(*self.at), None, way)}

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*(self.at if progress.own(Creeping).is_in else self.line))

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        if not progress.own(Creeping).is_in:
            ring(frame, tile_middle(*self.line), 14)
            return
        (x, y), share = game.player.position, self.age(progress) / self.chant(progress)
        ground.gauge(frame, x, y - 38, share, self.color(game) if share <= 1 else "#fb575e", 40)
        x, y = tile_middle(*self.at)
        frame.sprite("edengo:emote", x, y - 30, "note" if share <= 1 else "idea", layer=Layer.EFFECTS)


@dataclass(slots=True)
class Stepping:
    right: int = 0  # Notes of this phrase so far.
    on: int | None = None  # The stone underfoot.


class StepTune(Pastime):
    """Five stones in a ring sound a phrase, and the player steps it back."""

    at: At
    """The middle of the ring. It needs three free tiles on every side."""
    phrases: tuple[
        Annotated[tuple[Annotated[int, Field(ge=0, lt=NOTES)], ...], Field(min_length=1, max_length=12)], ...
    ] = Field(min_length=1, max_length=9)
    """For each round, its notes from 0 to 4."""

    @property
    def rounds(self) -> int:
        return len(self.phrases)

    def stone(self, note: int) -> Point:
        return ground.off(tile_middle(*self.at), math.tau * (note / NOTES + 0.35), 34)

    def next_note(self, progress: Progress) -> int | None:
        """None while the phrase is still being sung."""
        phrase = self.phrases[self.round(progress)]
        is_sung = self.age(progress) >= _BREATH + len(phrase) * _NOTE_TICKS
        return phrase[progress.own(Stepping).right % len(phrase)] if is_sung else None

    def _sung(self, progress: Progress) -> int | None:
        (index, into), phrase = divmod(self.age(progress) - _BREATH, _NOTE_TICKS), self.phrases[self.round(progress)]
        return phrase[index] if 0 <= index < len(phrase) and into < _NOTE_TICKS - 8 else None

    def play(self, game: Game, progress: Progress) -> None:
        stepping, wanted, sung = progress.own(Stepping), self.next_note(progress), self._sung(progress)
        if sung is not None and (self.age(progress) - _BREATH) % _NOTE_TICKS == 0:
            _sound(game, sung)
        before = stepping.on
        stepping.on = next((note for note in range(NOTES) if is_near(game, self.stone(note), ON_A_STONE)), None)
        if wanted is None or stepping.on is None or stepping.on == before:
            return
        _sound(game, stepping.on)
        stepping.right = stepping.right + 1 if stepping.on == wanted else 0
        if not stepping.right:
            self.begin_again(progress)
            self.slip(game, progress)
        elif stepping.right >= len(self.phrases[self.round(progress)]):
            stepping.right = 0
            self.win(game, progress, game.player.position)

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        lit = self._sung(progress) if self.next_note(progress) is None else progress.own(Stepping).on
        if lit is not None:
            x, y = self.stone(lit)
            ring(frame, (x, y), 13, _NOTE_COLORS[lit])
            frame.sprite("edengo:emote", x, y - 14, "note", layer=Layer.EFFECTS)
            frame.light(x, y, 40, _NOTE_COLORS[lit], 1.5)

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        for note, color in enumerate(_NOTE_COLORS):
            x, y = self.stone(note)
            frame.sprite("edengo:bond_stone", x, y + 5, layer=Layer.GROUND, color=color)


@dataclass(slots=True)
class Calling:
    given: list[Facing] = field(default_factory=list)
    held: Facing | None = None


class Echo(Pastime):
    """Calls are made of the four directions. One of the two makes a call, and the other gives it back."""

    is_seated: ClassVar[bool] = True

    calls: tuple[Annotated[tuple[Facing, ...], Field(max_length=8)], ...] = Field(min_length=1, max_length=9)
    """Their call in each round. Where it is empty, the player makes up three notes and they answer."""
    answer: Text
    """The advice for the rounds in which they call."""

    @property
    def rounds(self) -> int:
        return len(self.calls)

    def theirs(self, progress: Progress) -> list[Facing]:
        given = progress.own(Calling).given
        return list(self.calls[self.round(progress)] or (given if len(given) >= _MADE_UP else ()))

    def is_their_turn(self, progress: Progress) -> bool:
        return (
            bool(self.theirs(progress))
            and self.age(progress) < _BREATH + (len(self.theirs(progress)) + 1) * _NOTE_TICKS
        )

    def play(self, game: Game, progress: Progress) -> None:
        calling, call, theirs = progress.own(Calling), self.calls[self.round(progress)], self.theirs(progress)
        move_x, move_y, before = game.input.move_x, game.input.move_y, calling.held
        calling.held = facing(move_x, move_y) if max(abs(move_x), abs(move_y)) > FULL_TILT / 2 else None
        if self.is_their_turn(progress):
            index, into = divmod(self.age(progress) - _BREATH, _NOTE_TICKS)
            if not into and 0 <= index < len(theirs):
                _sound(game, list(ANGLES).index(theirs[index]))
        elif theirs and calling.given == theirs:
            calling.given = []
            self.win(game, progress, position_of(game, self.person))
        elif calling.held and before is None:
            calling.given.append(calling.held)
            _sound(game, list(ANGLES).index(calling.held))
            if not call:
                self.begin_again(progress)
                del calling.given[:-_MADE_UP]
            elif calling.given != theirs[: len(calling.given)]:
                calling.given = []
                self.begin_again(progress)
                self.slip(game, progress)

    def advice(self, game: Game, progress: Progress) -> str:
        return self.answer if self.calls[self.round(progress)] else self.teaches

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        sung = self.theirs(progress)[: max(0, (self.age(progress) - _BREATH) // _NOTE_TICKS + 1)]
        (x, y), player = position_of(game, self.person), game.player
        rows = ((progress.own(Calling).given, PALE, 18), (sung * self.is_their_turn(progress), self.color(game), 38))
        for ways, color, below in rows:
            for index, way in enumerate(ways):
                at = to_view(frame, (x + player.x) / 2 + (index - (len(ways) - 1) / 2) * 19, max(y, player.y) + below)
                frame.circle(*at, 9, INK, 0.75, Layer.SCREEN)
                foot = ground.off(at, ANGLES[way] + math.pi / 2, 4.5)  # A sprite turns about its foot.
                frame.sprite("edengo:ui_arrow", *foot, layer=Layer.SCREEN, angle=ANGLES[way], color=color)


@dataclass(slots=True)
class Throw:
    skips: int | None = None  # None while the stone is in the hand.
    is_helped: bool = False  # The key was pressed in time for the coming touch.


class Skim(Pastime):
    """One press throws a stone, and a press at each touch of the water makes it skip again."""

    key: ClassVar[Button | None] = Button.INTERACT
    is_seated: ClassVar[bool] = True

    to: At
    """Where a throw of six skips ends."""
    skips: tuple[Annotated[int, Field(ge=1, le=9)], ...] = Field(min_length=1, max_length=9)
    """How many each round asks for."""

    @property
    def rounds(self) -> int:
        return len(self.skips)

    def hop_ticks(self, progress: Progress) -> int:
        return 52 - 4 * min(8, progress.own(Throw).skips or 0)

    def _touch(self, game: Game, skips: float) -> Point:
        start, end = game.player.position, tile_middle(*self.to)
        return ground.off(start, ground.bearing(start, end), math.dist(start, end) * 1.5 * skips / (skips + 3))

    def play(self, game: Game, progress: Progress) -> None:
        throw, left = progress.own(Throw), self.hop_ticks(progress) - self.age(progress)
        is_pressed = game.pressed(Button.INTERACT) or game.pressed(Button.CLICK)
        if throw.skips is None:
            if is_pressed and self.age(progress) > _BREATH / 3:
                throw.skips, throw.is_helped = 0, False
                self.begin_again(progress)
                game.shell.play("edengo:bounced")
            return
        at = self._touch(game, throw.skips + 1)
        throw.is_helped |= is_pressed and abs(left) <= _IN_TIME
        if throw.is_helped and left <= 0:
            sparkle(game, "edengo:pastime_splash", *at)
            throw.skips, throw.is_helped = throw.skips + 1, False
            self.begin_again(progress)
            if throw.skips >= self.skips[self.round(progress)]:
                throw.skips = None
                self.win(game, progress, at)
        elif left < -_IN_TIME or (is_pressed and not throw.is_helped):
            sparkle(game, "edengo:pastime_splash", *at)
            throw.skips = None
            self.begin_again(progress)
            self.slip(game, progress)

    def status(self, game: Game, progress: Progress) -> str:
        return "" if self.is_over(progress) else f"{progress.own(Throw).skips or 0}/{self.skips[self.round(progress)]}"

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        if (skips := progress.own(Throw).skips) is not None:
            share = min(1, self.age(progress) / self.hop_ticks(progress))
            x, y = self._touch(game, skips + share)
            ring(frame, self._touch(game, skips + 1), 5 + 16 * (1 - share))
            height = 4 * share * (1 - share) * (20 - 2 * skips)
            frame.sprite("edengo:bond_stone", x, y + 2 - height, layer=Layer.EFFECTS, scale=(0.5, 0.5))


class CatchFalling(Pastime):
    """Things fall from the sky, one after another, and are run under. One that is missed only lands."""

    at: At
    """The middle of where they fall."""
    sprite: SpriteRef
    """One of them."""
    count: int = Field(default=10, ge=1, le=64)
    """How many are to be caught."""
    radius: float = Field(default=4.5, ge=1, le=12)
    """How far from the middle they fall, in tiles."""

    @property
    def rounds(self) -> int:
        return self.count

    def play(self, game: Game, progress: Progress) -> None:
        if progress.clock % _FALLS_EVERY == 1:
            chance, middle = game.random("edengo:pastimes"), tile_middle(*self.at)
            angle, far = chance.uniform(0, math.tau), self.radius * TILE * chance.uniform(0.55, 1)
            far = current_grid(game).reach(*middle, angle, far, 6, over_gaps=False)
            progress.motes.append(Mote(*ground.off(middle, angle, far), since=progress.clock))
        if progress.motes and progress.clock - progress.motes[0].since >= FALL_TICKS:
            landed = progress.motes.pop(0)
            if is_near(game, (landed.x, landed.y), 14):
                self.win(game, progress, (landed.x, landed.y - 10))
            else:
                sparkle(game, "edengo:swept", landed.x, landed.y)

    def pose(self, game: Game, progress: Progress) -> str:
        return "carry"

    def target(self, game: Game, progress: Progress) -> Point | None:
        return None if is_near(game, tile_middle(*self.at), self.radius * TILE * 2) else tile_middle(*self.at)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        for one in progress.motes:
            left = 1 - (progress.clock - one.since) / FALL_TICKS
            x, y = one.x + left * 60 + maths.sin(left * 9) * 4, one.y - 8 - left * 190
            ring(frame, (one.x, one.y), 14, self.color(game), 1 - left)
            frame.sprite(self.sprite, x, y, time=game.tick / 60, layer=Layer.EFFECTS)
            frame.light(x, y, 40, "#dfe4ff", 1.5)


ACTIVITIES = (CreepUp, StepTune, Echo, Skim, CatchFalling)
