"""A line that keeps re-forming. Neighbours join hands, and the gardener looks for the place that joins them all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Self

from pydantic import Field, PositiveFloat, model_validator

from threehearts import Data, Frame, Game, Layer, Point, Text, ticks
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Facing, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.act_5.standing_together import WARM, draw_place_for_one, draw_pool, hum, teach
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.waking import clearness, grow_clear
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef
from threehearts_world import Body, tile_middle

Cell = tuple[float, float]
_CELL = 20  # pixels
_REACH = 1.6  # cells: a diagonal neighbour, but never across an empty place
_KEEPER: Cell = (-2, 0)
_FORMING_TICKS = ticks(2.5)
_CHEER_TICKS = ticks(1.2)


def largest_group(cells: Sequence[Cell]) -> set[Cell]:
    groups: list[set[Cell]] = []
    for cell in cells:
        touched = [group for group in groups if any(math.dist(cell, other) <= _REACH for other in group)]
        groups = [group for group in groups if group not in touched] + [{cell}.union(*touched)]
    return max(groups, key=len)


def is_whole(cells: Sequence[Cell]) -> bool:
    return largest_group(cells) == set(cells)


def holding(cell: Cell, cells: Sequence[Cell]) -> tuple[str | None, Facing]:
    """The pose and facing of one who gives a hand to each side on which there is a neighbour."""
    sides = {other[0] > cell[0] for other in cells if 0 < math.dist(cell, other) <= _REACH}
    if len(sides) == 1:
        return "hand", "right" if True in sides else "left"
    return "hands" if sides else None, "down"


class Formation(Data):
    rows: tuple[Annotated[str, Field(max_length=40)], ...] = Field(min_length=1, max_length=16)
    """Each "o" is one of the people, from the left."""
    hint: Text
    whole: DialogueRef | None = None
    """Murmured once nobody is left out."""
    counts_keeper: bool = False

    @property
    def places(self) -> list[Cell]:
        return sorted((x, y) for y, row in enumerate(self.rows) for x, letter in enumerate(row) if letter == "o")

    @property
    def cells(self) -> list[Cell]:
        return self.places + [_KEEPER] * self.counts_keeper

    def gap(self) -> Cell | None:
        cells = self.cells
        tries = ((x, y) for y in range(len(self.rows)) for x in range(-1, max(map(len, self.rows)) + 1))
        return next((cell for cell in tries if is_whole([*cells, cell])), None)


@dataclass(slots=True)
class Line:
    since: float = -_CHEER_TICKS  # When the last formation was made whole.


class LineUp(Activity):
    """`amount` counts the formations made whole, and its fraction is how long this one has been held."""

    at: At
    """The first place of the first row."""
    keeper: PersonRef
    people: tuple[PersonRef, ...] = Field(min_length=2, max_length=32)
    formations: tuple[Formation, ...] = Field(min_length=1, max_length=32)
    seconds: PositiveFloat = 3
    hints_after: PositiveFloat = 25
    """Seconds."""
    clears_by: float = Field(default=0.6, ge=0, le=1)
    stay: Text

    @model_validator(mode="after")
    def _can_be_made_whole(self) -> Self:
        for number, formation in enumerate(self.formations, 1):
            if len(formation.places) != len(self.people):
                raise ValueError(f'formation {number} needs one "o" for each of the {len(self.people)} people.')
            if is_whole(formation.cells) or formation.gap() is None:
                raise ValueError(f'formation {number} must have a gap that one person can close. Move an "o".')
        return self

    def fits(self, progress: Progress) -> bool:
        return progress.amount <= len(self.formations)

    def formation(self, progress: Progress) -> Formation:
        return self.formations[min(int(progress.amount), len(self.formations) - 1)]

    def point(self, cell: Cell) -> Point:
        x, y = tile_middle(*self.at)
        return Point(x + cell[0] * _CELL, y + cell[1] * _CELL)

    def _gardener(self, game: Game) -> Cell:
        x, y = tile_middle(*self.at)
        return (game.player.x - x) / _CELL, (game.player.y - y) / _CELL

    def _age(self, progress: Progress) -> float:
        return progress.clock - progress.own(Line).since

    def is_forming(self, progress: Progress) -> bool:
        return progress.stage == "doing" and self._age(progress) < _CHEER_TICKS + _FORMING_TICKS

    def tick(self, game: Game, progress: Progress) -> bool:
        formation, made = self.formation(progress), int(progress.amount)
        if not self.is_forming(progress) and is_whole([*formation.cells, self._gardener(game)]):
            hum(game, progress, progress.amount % 1)
            self._settle(game, formation)
            progress.amount = min(made + 1, progress.amount + 1 / ticks(self.seconds))
            if int(progress.amount) > made:
                progress.own(Line).since = progress.clock
                grow_clear(game, self.keeper, clearness(game, self.keeper) + self.clears_by / len(self.formations))
                sparkle(game, "edengo:hill_together", *game.player.position)
                if formation.whole:
                    murmur(game, formation.whole)
        return progress.amount >= len(self.formations)

    def _settle(self, game: Game, formation: Formation) -> None:
        """Standing still, the gardener eases into the very place, so that the hands meet."""
        across, down = self._gardener(game)
        cell, player = (round(across), round(down)), game.player
        if (
            not game.component(player, Body).moving
            and cell not in formation.cells
            and is_whole([*formation.cells, cell])
        ):
            x, y = self.point(cell)
            player.position = player.x + (x - player.x) * 0.15, player.y + (y - player.y) * 0.15
            game.component(player, Body).facing = math.pi / 2

    def pose(self, game: Game, progress: Progress) -> str | None:
        if self.is_forming(progress) or game.component(game.player, Body).moving:
            return None
        return "hands" if holding(self._gardener(game), self.formation(progress).cells)[0] else None

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = len(self.formations)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        formation, made = self.formation(progress), int(progress.amount)
        cheering = progress.stage == "doing" and self._age(progress) < _CHEER_TICKS
        places = (self.formations[made - 1] if cheering else formation).places
        cells = [*formation.cells, self._gardener(game)]
        joined = largest_group(cells)
        turn = min(made - cheering, len(self.formations) - 1) * 3 % len(self.people)
        marks = {
            self.keeper: Mark(
                *self.point(_KEEPER), *(holding(_KEEPER, cells) if _KEEPER in joined else ("work", "down"))
            )
        }
        for id, cell in zip(self.people[turn:] + self.people[:turn], places, strict=True):
            left_out = cell not in joined and not cheering and not self.is_forming(progress)
            pose, face = ("cheer", "down") if cheering else ("bowed", "down") if left_out else holding(cell, cells)
            marks[id] = Mark(*self.point(cell), pose, face, 0.7 if left_out else None, with_lion=False)
        return marks

    def target(self, game: Game, progress: Progress) -> Point | None:
        middle = self.point((4, 1))
        return middle if math.dist(middle, game.player.position) > 8 * _CELL else None

    def status(self, game: Game, progress: Progress) -> str:
        return f"{int(progress.amount)}/{len(self.formations)}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "done":
            for cell in self.formations[-1].cells:
                frame.sprite("edengo:hill_footprints", *self.point(cell), layer=Layer.MARKS, color=WARM, alpha=0.7)
            return
        if self.is_forming(progress):
            return
        formation, gardener = self.formation(progress), self._gardener(game)
        cells = [*formation.cells, gardener]
        joined, whole = largest_group(cells), is_whole(cells)
        for one, other in combinations(cells, 2):
            if math.dist(one, other) <= _REACH:
                (ax, ay), (bx, by) = self.point(one), self.point(other)
                frame.line((ax, ay - 5), (bx, by - 5), 2, WARM, 1 if one in joined else 0.35, Layer.MARKS)
        for cell in formation.cells:
            draw_pool(frame, *self.point(cell), 0, lit=cell in joined, radius=8)
        if whole:
            draw_pool(frame, *game.player.position, progress.amount % 1)
        elif (gap := formation.gap()) and (progress.amount < 1 or self._age(progress) > ticks(self.hints_after)):
            draw_place_for_one(game, frame, *self.point(gap))
        teach(game, frame, self.stay if whole else formation.hint, self.point((4, 1)))
