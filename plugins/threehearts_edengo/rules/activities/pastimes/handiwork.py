"""Pastimes that are a small job for the hands."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, ClassVar, Self

from pydantic import Field, NonNegativeInt, model_validator

from threehearts import FULL_TILT, TICKS_PER_SECOND, Button, Color, Data, Frame, Game, Layer, Point, Text, ticks
from threehearts_art import INK, SpriteRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.activities.pastimes.ground import PALE, Places, Where, is_near, ring
from threehearts_edengo.rules.activities.pastimes.pastime import Pastime
from threehearts_edengo.state import Mote, Progress
from threehearts_ui import Rect, box, fit_text
from threehearts_world import TILE, Spot, noise, tile_middle, to_view

_SEASON, _RIPE_FROM, _RIPE_UNTIL = ticks(7), 0.6, 0.82
_POUR_TICKS, _NEAR_ENOUGH = ticks(3), 0.07
BOARD, _WORD_WIDTH, _RUBS = Rect(210, 60, 220, 84), 52, 330
_LEEWAY, _APART = 1.3, 20


class Ripen(Pastime):
    """Each stalk ripens, bows and starts again, and is cut while it is ripe. The slips are too soon, too late."""

    places: Places
    """Where the stalks stand."""
    sprite: SpriteRef
    """It needs the animations `green`, `ripe`, `over` and `cut`."""
    cut: Text
    """The prompt at a stalk."""

    @property
    def rounds(self) -> int:
        return len(self.places)

    def begin(self, game: Game, progress: Progress) -> None:
        places = enumerate(self.places)
        progress.motes = [Mote(*tile_middle(*at), since=-round(index * 0.37 * _SEASON)) for index, at in places]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == len(self.places)

    def stage(self, progress: Progress, stalk: Mote) -> str:
        if stalk.state or self.is_over(progress):
            return "cut"
        season = (progress.clock - stalk.since) % _SEASON / _SEASON
        return "green" if season < _RIPE_FROM else "ripe" if season < _RIPE_UNTIL else "over"

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for stalk in progress.motes:
            if not stalk.state:
                yield Spot(stalk.x, stalk.y, self.cut, partial(self._cut, game, progress, stalk), 20, 44)

    def _cut(self, game: Game, progress: Progress, stalk: Mote) -> None:
        if (stage := self.stage(progress, stalk)) == "ripe":
            stalk.state = 1
            self.win(game, progress, (stalk.x, stalk.y - 10))
        else:
            stalk.since = progress.clock
            self.slip(game, progress, int(stage == "over"))

    def target(self, game: Game, progress: Progress) -> Point | None:
        return next((Point(stalk.x, stalk.y) for stalk in progress.motes if not stalk.state), None)

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        for stalk in progress.motes:
            frame.sprite(self.sprite, stalk.x, stalk.y + 3, stage := self.stage(progress, stalk))
            if stage == "ripe":
                ring(frame, (stalk.x, stalk.y), 11, "#ffe45c")


@dataclass(slots=True)
class Pouring:
    level: float = 0.0
    is_ready: bool = False  # The key has been seen up, so that the press which ended a line pours nothing.
    tries: list[float] = field(default_factory=list)


class Pour(Pastime):
    """The key pours until it is let go, and only their words tell how much. The slips are too little, too much."""

    key: ClassVar[Button | None] = Button.INTERACT
    is_seated: ClassVar[bool] = True

    likes: tuple[Annotated[float, Field(ge=0.1, le=0.95)], ...] = Field(min_length=1, max_length=9)
    """For each round, how full they like it, from 0 to 1."""
    colors: tuple[Color, ...] = Field(min_length=1)
    """The colour of what is poured in each round."""

    @property
    def rounds(self) -> int:
        return len(self.likes)

    def play(self, game: Game, progress: Progress) -> None:
        pouring, is_held = progress.own(Pouring), game.held(Button.INTERACT) or game.held(Button.CLICK)
        pouring.is_ready |= not is_held
        if is_held and pouring.is_ready:
            if progress.clock % 14 == 0:
                game.shell.play("edengo:pastime_plip")
            pouring.level = min(1, pouring.level + 1 / _POUR_TICKS)
        elif pouring.level:
            error = pouring.level - self.likes[self.round(progress)]
            pouring.tries, pouring.level, pouring.is_ready = [*pouring.tries[-5:], pouring.level], 0, False
            if abs(error) <= _NEAR_ENOUGH:
                pouring.tries = []
                self.win(game, progress, game.player.position)
            else:
                self.slip(game, progress, int(error > 0))

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "water" if progress.own(Pouring).level else None

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        return [Rect(frame.width / 2 - 34, 226, 68, 74)]

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        pouring, color = progress.own(Pouring), self.colors[self.round(progress) % len(self.colors)]
        (plate,) = self.screen_areas(game, frame, progress)
        box(frame, *plate)
        left, foot, deep = plate.left + 16, plate.bottom - 12, 48
        frame.rect(left - 3, foot - deep, 42, deep + 3, "#e6d4b0")
        frame.rect(left + 8, foot + 3, 20, 3, "#bfa888")
        frame.rect(left, foot - deep, 36, deep, "#3a3050")
        frame.rect(left, foot - deep * pouring.level, 36, deep * pouring.level, color)
        frame.rect(left + 17, plate.top + 3, 2, foot - plate.top - 3, color, float(pouring.level > 0))
        for tried in pouring.tries:
            frame.rect(left - 8, foot - deep * tried, 52, 1, PALE, 0.8)


@dataclass(slots=True)
class Duster:
    x: float = BOARD.middle.x
    y: float = BOARD.bottom - 8
    rubbed: float = 0.0


class Rub(Pastime):
    """The movement keys push a duster over a board, until each word on it is gone."""

    is_seated: ClassVar[bool] = True

    words: tuple[Text, ...] = Field(min_length=1, max_length=4)
    """They are rubbed out from left to right. Each has room for a syllable or two."""

    @property
    def rounds(self) -> int:
        return len(self.words)

    def word_at(self, index: int) -> Point:
        return Point(BOARD.middle.x + (index - (len(self.words) - 1) / 2) * _WORD_WIDTH, BOARD.top + 28)

    def play(self, game: Game, progress: Progress) -> None:
        duster = progress.own(Duster)
        before = duster.x, duster.y
        duster.x = min(max(duster.x + game.input.move_x * 2 / FULL_TILT, BOARD.left + 12), BOARD.right - 12)
        duster.y = min(max(duster.y + game.input.move_y * 2 / FULL_TILT, BOARD.top + 8), BOARD.bottom - 8)
        if math.dist(before, self.word_at(self.round(progress))) < _WORD_WIDTH / 2:
            duster.rubbed += (moved := math.dist(before, (duster.x, duster.y))) / _RUBS
            if moved and progress.clock % 16 == 0:
                game.shell.play("edengo:rustle")
        if duster.rubbed >= 1:
            duster.rubbed = 0
            self.win(game, progress, game.player.position)

    def pose(self, game: Game, progress: Progress) -> str:
        return "raise"

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        return [BOARD]

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        duster, now = progress.own(Duster), self.round(progress)
        for grow, color in ((5, INK), (4, "#99624a"), (0, "#27483f")):
            frame.rect(BOARD.left - grow, BOARD.top - grow, BOARD.width + 2 * grow, BOARD.height + 2 * grow, color)
        for index in range(9):  # Where someone short has wiped it.
            at = BOARD.left + 16 + index * 23.5, BOARD.bottom - 5 - noise(index) * 6
            frame.circle(*at, 15, PALE, 0.05, Layer.SCREEN, start=math.pi, sweep=math.pi)
        for index, word in enumerate(self.words):
            (x, y), gone = self.word_at(index), duster.rubbed if index == now else float(index < now)
            frame.circle(x, y, 22, PALE, 0.07 * gone + 0.05 * (index == now), Layer.SCREEN, squash=0.8)
            fit_text(frame, word, x, y - 14, 20, PALE, width=_WORD_WIDTH - 4, align="center", alpha=0.9 * (1 - gone))
        for down, height, color in ((-6, 12, INK), (-5, 6, "#b18563"), (1, 4, "#9da4b8")):
            frame.rect(duster.x - 11 - (color == INK), duster.y + down, 22 + 2 * (color == INK), height, color)


class SetOut(Pastime):
    """Things are set down where the player likes, each in reach of the last, until they span a way. They stay."""

    at: At
    """Where the way begins."""
    to: At
    """Where it ends."""
    sprite: SpriteRef
    """One of the things. It gives light."""
    count: int = Field(default=5, ge=1, le=16)
    """How many there are."""
    put: Text
    """The prompt for setting one down."""
    take: Text
    """The prompt for taking the last one back."""

    @property
    def rounds(self) -> int:
        return self.count

    @property
    def reach(self) -> float:
        return max(2 * TILE, math.dist(self.at, self.to) * TILE / (self.count + 1) * _LEEWAY)

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) <= self.count

    def last(self, progress: Progress) -> Where:
        return (progress.motes[-1].x, progress.motes[-1].y) if progress.motes else tile_middle(*self.at)

    def can_put(self, game: Game, progress: Progress) -> bool:
        """Only where those that are left can still span the rest."""
        is_on_the_way = is_near(game, tile_middle(*self.to), (self.count - progress.amount) * self.reach)
        is_linked = is_near(game, self.last(progress), self.reach * _LEEWAY)
        return is_on_the_way and is_linked and not is_near(game, self.last(progress), _APART)

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if self.can_put(game, progress):
            yield Spot(*game.player.position, self.put, partial(self._put, game, progress), 4, 44)
        elif progress.motes and self.age(progress) > TICKS_PER_SECOND:
            yield Spot(*self.last(progress), self.take, partial(self._take, game, progress), _APART, 44)

    def _put(self, game: Game, progress: Progress) -> None:
        progress.motes.append(Mote(*game.player.position))
        self.win(game, progress, game.player.position)

    def _take(self, game: Game, progress: Progress) -> None:
        progress.motes.pop()
        progress.amount -= 1
        game.shell.play("edengo:rustle")

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        x, y = self.last(progress)
        return {self.person: Mark(x - 18, y - 6)}

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.to)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        color = self.color(game) if self.can_put(game, progress) else PALE
        ring(frame, self.last(progress), self.reach * _LEEWAY, color, squash=1)
        ring(frame, tile_middle(*self.to), 12)

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        for index, one in enumerate(progress.motes):
            frame.sprite(self.sprite, one.x, one.y, time=game.tick / TICKS_PER_SECOND + index / 3)
            frame.light(one.x, one.y - 16, 60, self.color(game), 1.35)


class Pile(Data):
    at: At
    """Its place."""
    label: Text
    """What belongs on it."""


class Page(Data):
    text: Text
    """What is written on it."""
    piles: tuple[NonNegativeInt, ...] = Field(min_length=1)
    """The piles that it may go on, counted from 0."""


@dataclass(slots=True)
class Sorted:
    piles: list[int] = field(default_factory=list)  # Where each page has gone.


class SortOut(Pastime):
    """The gardener reads one page at a time, and carries it to a pile. Each pile has the slip of its own number."""

    piles: tuple[Pile, ...] = Field(min_length=1, max_length=6)
    """Where pages can go."""
    pages: tuple[Page, ...] = Field(min_length=1, max_length=16)
    """One for each round."""

    @model_validator(mode="after")
    def _has_those_piles(self) -> Self:
        if any(pile >= len(self.piles) for page in self.pages for pile in page.piles):
            raise ValueError(
                f'a page names a pile that is not there. Count the "piles" from 0 to {len(self.piles) - 1}.'
            )
        return self

    @property
    def rounds(self) -> int:
        return len(self.pages)

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for index, pile in enumerate(self.piles) if self.age(progress) > TICKS_PER_SECOND else ():
            yield Spot(*tile_middle(*pile.at), pile.label, partial(self._lay, game, progress, index), 20, 44)

    def _lay(self, game: Game, progress: Progress, pile: int) -> None:
        if pile in self.pages[self.round(progress)].piles:
            progress.own(Sorted).piles.append(pile)
            self.win(game, progress, tile_middle(*self.piles[pile].at))
        else:
            self.slip(game, progress, pile)

    def pose(self, game: Game, progress: Progress) -> str | None:
        return None if self.is_over(progress) else "carry"

    def advice(self, game: Game, progress: Progress) -> str:
        return f"{self.teaches} {self.pages[self.round(progress)].text}"

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        frame.sprite("edengo:bond_page", game.player.x, game.player.y - 23, layer=Layer.EFFECTS)
        for index, pile in enumerate(self.piles):
            x, y = tile_middle(*pile.at)
            frame.sprite("edengo:bond_stone", x, y + 5, layer=Layer.GROUND)
            for height in range(progress.own(Sorted).piles.count(index)):
                frame.sprite("edengo:bond_page", x + height % 2, y + 2 - 2 * height, depth=y + height)
            caption(game, frame, pile.label, *to_view(frame, x, y + 9), 7)


ACTIVITIES = (Ripen, Pour, Rub, SetOut, SortOut)
