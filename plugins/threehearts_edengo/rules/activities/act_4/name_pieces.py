"""Letters drift in the fog. Joined in the right order they make a name, and in any other they scatter."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, Self

from pydantic import Field, NonNegativeInt, model_validator

from threehearts import VIEW_WIDTH, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_4.drawing import GOLD, HINT_TOP, between, hint_row
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Mote, Progress
from threehearts_story import DialogueRef
from threehearts_ui import box, hint_plate, theme
from threehearts_world import Spot, tile_middle, to_view

_ORBIT = (104, 66)  # pixels; wide enough that no piece comes within reach of the middle
REACH = 24
_GROUND = "#2c2c58"
_ADMIRED_TICKS = ticks(1.6)
_LINE, _SYLLABLE = 13, 24


class Piece(Data):
    sprite: SpriteRef
    sound: Text
    """In Latin letters."""


class Slot(Data):
    piece: SpriteRef
    clue: Text
    syllable: NonNegativeInt = 0
    """Its letters are stacked from the top down."""


@dataclass(slots=True)
class Spelling:
    joined: list[int] = field(default_factory=list)  # The pieces, in order.
    slips: int = 0  # Each wrong piece turns the ring a little.


class NamePieces(Activity, ShapesFog):
    """`motes` are the pieces."""

    vague: ClassVar[float] = 150

    at: At
    hangs_at: At
    """Where the name comes together, and stays."""
    pieces: tuple[Piece, ...] = Field(min_length=2)
    slots: tuple[Slot, ...] = Field(min_length=1)
    prompt: Text
    scattered: DialogueRef

    @model_validator(mode="after")
    def _can_be_made(self) -> Self:
        if lacking := Counter(slot.piece for slot in self.slots) - Counter(piece.sprite for piece in self.pieces):
            raise ValueError(f'a slot wants "{min(lacking)}". Add it to "pieces".')
        return self

    def begin(self, game: Game, progress: Progress) -> None:
        progress.own(Spelling).joined = []
        progress.motes = [Mote(*self._place(progress, index)) for index in range(len(self.pieces))]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == len(self.pieces) and len(progress.own(Spelling).joined) <= len(self.slots)

    def wanted(self, progress: Progress) -> int | None:
        spelling = progress.own(Spelling)
        if len(spelling.joined) == len(self.slots):
            return None
        sprite = self.slots[len(spelling.joined)].piece
        return next(i for i, piece in enumerate(self.pieces) if piece.sprite == sprite and i not in spelling.joined)

    def _slot_place(self, index: int) -> Point:
        (x, y), syllable = tile_middle(*self.hangs_at), self.slots[index].syllable
        fellows = [other for other, slot in enumerate(self.slots) if slot.syllable == syllable]
        across, down = syllable - self.slots[-1].syllable / 2, fellows.index(index) - (len(fellows) - 1) / 2
        return Point(x + across * _SYLLABLE, y + down * _LINE)

    def _place(self, progress: Progress, index: int) -> Point:
        spelling = progress.own(Spelling)
        if index in spelling.joined:
            return self._slot_place(spelling.joined.index(index))
        (x, y), turn = tile_middle(*self.at), math.tau * index / len(self.pieces) + progress.clock / 900
        turn += spelling.slips * 0.7
        sway = 1 + 0.1 * maths.sin(progress.clock / 70 + index * 2)
        return Point(x + maths.cos(turn) * _ORBIT[0] * sway, y + maths.sin(turn) * _ORBIT[1] * sway)

    def tick(self, game: Game, progress: Progress) -> bool:
        for index, mote in enumerate(progress.motes):
            mote.x, mote.y = between((mote.x, mote.y), self._place(progress, index), 0.07)
        if len(progress.own(Spelling).joined) == len(self.slots):
            progress.amount = min(1, progress.amount + 1 / _ADMIRED_TICKS)
        return progress.amount >= 1

    def skip(self, game: Game, progress: Progress) -> None:
        while (index := self.wanted(progress)) is not None:
            progress.own(Spelling).joined.append(index)
            progress.motes[index] = Mote(*self._place(progress, index))
        progress.amount = 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        spelling = progress.own(Spelling)
        for index, mote in enumerate(progress.motes):
            settled = math.dist((mote.x, mote.y), self._place(progress, index)) < 12
            if settled and index not in spelling.joined and len(spelling.joined) < len(self.slots):
                yield Spot(mote.x, mote.y, self.prompt, partial(self._join, game, progress, index), REACH, 52)

    def _join(self, game: Game, progress: Progress, index: int) -> None:
        spelling = progress.own(Spelling)
        mote = progress.motes[index]
        if self.pieces[index].sprite == self.slots[len(spelling.joined)].piece:
            spelling.joined.append(index)
            sparkle(game, "edengo:forest_link", mote.x, mote.y - 14)
            if len(spelling.joined) == len(self.slots):
                sparkle(game, "edengo:forest_joined", *tile_middle(*self.hangs_at))
            return
        spelling.joined = []
        spelling.slips += 1
        sparkle(game, "edengo:forest_scattered", mote.x, mote.y - 14)
        murmur(game, self.scattered)

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def status(self, game: Game, progress: Progress) -> str:
        return f"{len(progress.own(Spelling).joined)}/{len(self.slots)}"

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        if progress.own(Spelling).joined:
            fog.clearings.append(Patch(*tile_middle(*self.hangs_at), 44, 0.8))

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        spelling = progress.own(Spelling)
        if spelling.joined:  # A dark ground, so that the name reads against the trees.
            frame.circle(*tile_middle(*self.hangs_at), 26 + 5 * self.slots[-1].syllable, _GROUND, 0.7)
        for index, (piece, mote) in enumerate(zip(self.pieces, progress.motes, strict=True)):
            if index in spelling.joined:
                y = mote.y + 7 + maths.sin(game.tick / 40)
                frame.sprite(piece.sprite, mote.x, y, layer=Layer.EFFECTS, color=GOLD)
                frame.light(mote.x, mote.y, 44, GOLD, 1.3)
            elif progress.amount < 1:
                away = math.dist((mote.x, mote.y), game.player.position)
                alpha, y = min(1, max(0.4, 1.7 - away / 130)) * (1 - progress.amount), mote.y - 16
                sway = maths.sin(game.tick / 35 + index)
                frame.circle(mote.x, y - 7, 15, _GROUND, 0.5 * alpha)
                frame.sprite(piece.sprite, mote.x, y + sway * 1.5, layer=Layer.EFFECTS, alpha=alpha)
                if not game.paused:
                    x, y = to_view(frame, mote.x, y + 6)
                    frame.text(piece.sound, x, y, 8, theme.TEXT, alpha, align="center", bold=True, outline=True)
        if is_playing(game, progress):
            self._draw_slots(game, frame, progress)

    def _draw_slots(self, game: Game, frame: Frame, progress: Progress) -> None:
        count = len(progress.own(Spelling).joined)
        for index in range(len(self.slots)):
            x, top = round(VIEW_WIDTH / 2 + (index - len(self.slots) / 2) * 28), HINT_TOP - 14
            top -= 2 * (index == count)
            box(frame, x, top, 26, 22, edge=GOLD if index == count else theme.EDGE, alpha=0.85)
            if index < count:
                frame.sprite(self.slots[index].piece, x + 13, top + 18, layer=Layer.SCREEN, color=GOLD)
            elif index == count:
                frame.text("?", x + 13, top + 4, 9, GOLD, align="center", bold=True)
        if count < len(self.slots):
            hint_plate(game, frame, self.slots[count].clue, at=hint_row(HINT_TOP + 14))
