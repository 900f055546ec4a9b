"""Pastimes that are worked out, with all the time in the world."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, model_validator

from threehearts import TICKS_PER_SECOND, Color, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import INK, SpriteRef
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At, Facing, Mark
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.activities.pastimes import ground
from threehearts_edengo.rules.activities.pastimes.ground import PALE, ring
from threehearts_edengo.rules.activities.pastimes.pastime import Pastime
from threehearts_edengo.rules.placing_people import ANGLES
from threehearts_edengo.state import Progress
from threehearts_ui import Rect, box
from threehearts_world import Spot, noise, tile_middle, to_view

_CELL, _LIVE = 22, "#ffe45c"
_ADMIRED_FOR = ticks(1.2)
_IN_A_ROW = 4
_FOUND_FOR = ticks(3.4)


def _laid_out(at: At, count: int, across: float, down: float) -> list[Point]:
    """In rows, from the middle of the first."""
    (x, y), middle = tile_middle(*at), (min(count, _IN_A_ROW) - 1) / 2
    return [Point(x + (one % _IN_A_ROW - middle) * across, y + one // _IN_A_ROW * down) for one in range(count)]


@dataclass(slots=True)
class Wiring:
    turns: dict[int, int] = field(default_factory=dict)  # Quarter turns that each piece has been given.
    lit_for: int = 0


class JoinUp(Pastime):
    """Pieces of wire lie askew, and each is turned until the current reaches the lamp."""

    at: At
    """Where the current comes from."""
    wires: tuple[Annotated[tuple[Facing, ...], Field(min_length=2, max_length=12)], ...] = Field(
        min_length=1, max_length=9
    )
    """For each round, the steps from there to the lamp. They should not cross themselves."""
    sprite: SpriteRef
    """The lamp."""
    turn: Text
    """The prompt at a piece."""

    @property
    def rounds(self) -> int:
        return len(self.wires)

    def _ways(self, progress: Progress) -> list[float]:
        return [ANGLES[way] for way in self.wires[self.round(progress)]]

    def cells(self, progress: Progress) -> list[Point]:
        """The pieces, and then the lamp."""
        steps = accumulate(self._ways(progress), partial(ground.off, far=_CELL), initial=tile_middle(*self.at))
        return list(steps)[1:]

    def _askew(self, progress: Progress, piece: int) -> int:
        return (1 + 2 * (noise(piece + progress.amount * 5.3) < 0.6) + progress.own(Wiring).turns.get(piece, 0)) % 4

    def live(self, progress: Progress) -> int:
        """How many pieces the current gets through. A straight one is right either way up."""
        ways = self._ways(progress)
        wrong = (at for at in range(len(ways) - 1) if self._askew(progress, at) % (4 - 2 * (ways[at] == ways[at + 1])))
        return next(wrong, len(ways) - 1)

    def is_lit(self, progress: Progress) -> bool:
        return self.live(progress) == len(self._ways(progress)) - 1

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for piece, at in enumerate(() if self.is_lit(progress) else self.cells(progress)[:-1]):
            yield Spot(*at, self.turn, partial(self._turn, game, progress, piece), 13, 44)

    def _turn(self, game: Game, progress: Progress, piece: int) -> None:
        turns = progress.own(Wiring).turns
        turns[piece] = (turns.get(piece, 0) + 1) % 4
        game.shell.play(f"edengo:pastime_note_{self.live(progress) % 5}")

    def play(self, game: Game, progress: Progress) -> None:
        wiring = progress.own(Wiring)
        wiring.lit_for += self.is_lit(progress)
        if wiring.lit_for >= _ADMIRED_FOR:
            wiring.turns, wiring.lit_for = {}, 0
            self.win(game, progress, self.cells(progress)[-1])

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        ways, (*pieces, lamp), source = self._ways(progress), self.cells(progress), tile_middle(*self.at)
        ground.bar(frame, source, ground.off(source, ways[0], _CELL / 2), 3, _LIVE)
        frame.sprite("edengo:bond_stake", *source)
        for piece, at in enumerate(pieces):
            frame.circle(*at, _CELL / 2 - 1, INK, 0.4, Layer.GROUND)
            for way in (ways[piece] + math.pi, ways[piece + 1]):
                end = ground.off(at, way + self._askew(progress, piece) * math.pi / 2, _CELL / 2)
                ground.bar(frame, at, end, 3, _LIVE if piece < self.live(progress) else "#b8b4c8")
        ground.bar(
            frame, lamp, ground.off(lamp, ways[-1] + math.pi, _CELL / 2), 3, _LIVE if self.is_lit(progress) else PALE
        )
        frame.sprite(self.sprite, lamp.x, lamp.y + 3, color="#ffffff" if self.is_lit(progress) else "#8f8898")
        if self.is_lit(progress):
            frame.light(lamp.x, lamp.y - 8, 80, "#ffe9bc", 1.6)


class Paint(Data):
    at: At
    """Where its pot stands."""
    name: Text
    """The prompt at the pot."""
    color: Color
    """Its colour."""


class Recipe(Data):
    name: Text
    """What the colour is called."""
    drops: tuple[NonNegativeInt, ...] = Field(min_length=1, max_length=6)
    """The paints that go into it, counted from 0, in any order."""


@dataclass(slots=True)
class Palette:
    drops: list[int] = field(default_factory=list)
    full_for: int = 0


class MixColour(Pastime):
    """Drops of paint are mixed to match a colour. After a slip, the drops that belong in it stay."""

    paints: tuple[Paint, ...] = Field(min_length=1, max_length=6)
    """The pots."""
    recipes: tuple[Recipe, ...] = Field(min_length=1, max_length=9)
    """One for each round."""
    sprite: SpriteRef
    """A pot. It is tinted with its paint."""

    @model_validator(mode="after")
    def _has_those_paints(self) -> Self:
        if max(drop for recipe in self.recipes for drop in recipe.drops) >= len(self.paints):
            raise ValueError(f'a recipe has a drop of no paint. Count the "paints" from 0 to {len(self.paints) - 1}.')
        return self

    @property
    def rounds(self) -> int:
        return len(self.recipes)

    def wanted(self, progress: Progress) -> tuple[int, ...]:
        return self.recipes[self.round(progress)].drops

    def _mixed(self, drops: tuple[int, ...]) -> str:
        parts = [bytes.fromhex(self.paints[drop % len(self.paints)].color[1:7]) for drop in drops]
        return "#" + bytes(sum(channel) // len(parts) for channel in zip(*parts, strict=True)).hex() if parts else INK

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if len(progress.own(Palette).drops) < len(self.wanted(progress)):
            for index, paint in enumerate(self.paints):
                yield Spot(*tile_middle(*paint.at), paint.name, partial(self._drop, game, progress, index), 16, 44)

    def _drop(self, game: Game, progress: Progress, paint: int) -> None:
        progress.own(Palette).drops.append(paint)
        game.shell.play("edengo:pastime_plip")

    def play(self, game: Game, progress: Progress) -> None:
        palette, wanted = progress.own(Palette), Counter(self.wanted(progress))
        palette.full_for += len(palette.drops) >= wanted.total()
        if palette.full_for >= _ADMIRED_FOR:
            right = Counter(palette.drops) & wanted
            palette.drops, palette.full_for = list(right.elements()) if right != wanted else [], 0
            if right == wanted:
                self.win(game, progress, game.player.position)
            else:
                self.slip(game, progress)

    def advice(self, game: Game, progress: Progress) -> str:
        return f"{self.teaches} {self.recipes[self.round(progress)].name}"

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        return [Rect(frame.width / 2 - 46, 246, 92, 54)]

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (plate,), wanted = self.screen_areas(game, frame, progress), self.wanted(progress)
        drops = tuple(progress.own(Palette).drops)
        box(frame, *plate)
        frame.rect(plate.left + 7, plate.top + 6, 78, 28, PALE)
        for side, mixed in enumerate((wanted, drops)):
            frame.rect(plate.left + 8 + 38 * side, plate.top + 7, 38, 26, self._mixed(mixed))
        for slot in range(len(wanted)):
            at = plate.middle.x + (slot - (len(wanted) - 1) / 2) * 13, plate.bottom - 11
            frame.circle(*at, 5, PALE, 1, Layer.SCREEN)
            frame.circle(*at, 4, self._mixed(drops[slot : slot + 1]), 1, Layer.SCREEN)
        for paint in self.paints:
            x, y = tile_middle(*paint.at)
            frame.sprite(self.sprite, x, y + 3, color=paint.color)


@dataclass(slots=True)
class Cards:
    turned: list[int] = field(default_factory=list)
    matched: list[int] = field(default_factory=list)


class PairUp(Pastime):
    """Cards lie face down, and are turned two at a time until each has found its fellow."""

    at: At
    """The middle of the first row of four cards. Further rows lie below it."""
    pairs: tuple[tuple[Text, Text], ...] = Field(min_length=1, max_length=8)
    """What is written on the two cards of each pair."""
    turn: Text
    """The prompt at a card."""

    @property
    def rounds(self) -> int:
        return len(self.pairs)

    def cards(self, progress: Progress) -> dict[int, Point]:
        """Those that still lie there. Cards 0 and 1 are the first pair."""
        dealt = sorted(range(2 * self.rounds), key=lambda card: noise(card * 3.7 + 2))
        places = zip(dealt, _laid_out(self.at, len(dealt), 34, 28), strict=True)
        return {card: at for card, at in places if card // 2 not in progress.own(Cards).matched}

    def _text(self, card: int) -> str:
        return self.pairs[card // 2 % self.rounds][card % 2]

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for card, at in self.cards(progress).items():
            if progress.own(Cards).turned != [card]:
                yield Spot(*at, self.turn, partial(self._turn, game, progress, card), 14, 44)

    def _turn(self, game: Game, progress: Progress, card: int) -> None:
        cards = progress.own(Cards)
        cards.turned = [*cards.turned, card] if len(cards.turned) == 1 else [card]
        game.shell.play("edengo:page")
        if cards.turned[0] == card ^ 1:
            cards.matched.append(card // 2)
            self.win(game, progress, game.player.position)
        elif len(cards.turned) == 2:
            self.slip(game, progress)

    def advice(self, game: Game, progress: Progress) -> str:
        return "  ·  ".join(map(self._text, progress.own(Cards).turned)) or self.teaches

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        for card, (x, y) in self.cards(progress).items():
            is_up = card in progress.own(Cards).turned
            frame.sprite("edengo:bond_page" if is_up else "edengo:bond_card", x, y + 4)
            ring(frame, (x, y), 11, self.color(game) if is_up else PALE)


class WhoIsMissing(Pastime):
    """A crowd mills about, less one. The player picks that one's name from the tags on the ground."""

    at: At
    """The middle of the crowd. The tags lie from three tiles below, and need eight free tiles to each side."""
    people: tuple[PersonRef, ...] = Field(max_length=8)
    """Those who are always there."""
    missing: tuple[PersonRef, ...] = Field(min_length=1, max_length=8)
    """Who is away in each round."""

    @property
    def rounds(self) -> int:
        return len(self.missing)

    def tags(self) -> dict[str, Point]:
        everyone = sorted({*self.people, *self.missing})
        return dict(zip(everyone, _laid_out((self.at[0], self.at[1] + 3), len(everyone), 84, 32), strict=True))

    def away(self, progress: Progress) -> str | None:
        """Nobody, for a moment after one is found."""
        is_whole = self.is_over(progress) or (progress.amount and self.age(progress) < _FOUND_FOR)
        return None if is_whole else self.missing[self.round(progress)]

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for id, at in self.tags().items() if self.away(progress) else ():
            judge = partial(self.win, game, progress, at) if id == self.away(progress) else None
            name = game.content.of(Person)[id].name
            yield Spot(*at, name, judge or partial(self.slip, game, progress), 18, 44)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        (x, y), marks = tile_middle(*self.at), {}
        for index, id in enumerate(self.tags()):
            turn = progress.clock / TICKS_PER_SECOND * (0.25 + noise(index) * 0.3) + index * 2.4
            at = x + maths.sin(turn) * 110, y - 12 + maths.cos(turn * 0.7 + index) * 28
            mark = ground.walker(at, (at[0] + maths.cos(turn), at[1]), walks=True)
            marks[id] = mark._replace(with_lion=False)
            if id == self.away(progress):  # Far off, so that not even their light gives them away.
                marks[id] = Mark(0, 0, alpha=0, snap=True, with_lion=False)
            elif progress.amount and self.age(progress) < 2:
                marks[id] = marks[id]._replace(snap=True)
        return marks

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(self.at[0], self.at[1] + 4)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        for id, (x, y) in self.tags().items():
            frame.sprite("edengo:bond_page", x, y + 4, layer=Layer.GROUND)
            caption(game, frame, game.content.of(Person)[id].name, *to_view(frame, x, y + 7), 7)


ACTIVITIES = (JoinUp, MixColour, PairUp, WhoIsMissing)
