"""What someone would like to have grown or built near them."""

from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from threehearts import Data, Game, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.flowers import FlowerRef
from threehearts_edengo.kinds.pieces import Sort
from threehearts_edengo.kinds.regions import At, Facing
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef

WIDEST = 12  # tiles
_AROUND = 3.0


class Want(Data):
    """Some pieces of one sort. A bed counts only once it is in flower."""

    sort: Sort = "bed"
    flower: FlowerRef | None = None
    """The flower in the beds."""
    crossed: bool = False
    """Any cross will do, and no wild flower."""
    count: int = Field(default=1, ge=1, le=12)
    different: bool = False
    """No two of the beds hold the same flower."""
    in_line: bool = False
    """They stand in one row or one column."""
    side: Facing | None = None
    """The side of the place on which they stand, as it is on the screen."""
    beside: Sort | Literal["water"] | None = None
    """Each touches another piece of this sort, or water."""
    away_from: Sort | None = None
    """No piece of this sort is within three tiles of them."""
    around: At | None = None
    """They stand round this tile, and not round the one who wants them."""
    within: float | None = Field(default=None, ge=2, le=WIDEST)
    """How near they stand, in tiles. It is the wish's radius unless given, or 3 with `around`."""
    leads_to: At | None = None
    """They make an unbroken way from the place to this tile, however many that takes."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.sort != "bed" and (self.flower or self.crossed or self.different):
            raise ValueError('only a bed has a flower. Remove "sort", or what it says of flowers.')
        if self.flower and (self.different or self.crossed):
            raise ValueError('"flower" names the one flower. Remove it, or remove "different" and "crossed".')
        return self


class Step(Data):
    clue: DialogueRef
    """It plays when the gardener listens. Its first line stays on a card."""
    plainly: Text
    """What is wanted, in plain words. It joins the card when the gardener listens again."""
    wants: tuple[Want, ...] = Field(min_length=1, max_length=8)
    memory: DialogueRef | None = None
    """It plays when the wants are met."""
    sprite: SpriteRef | None = None
    """The shape inside the light that comes up."""


class Wish(NamedTuple):
    """What is wanted now, and where."""

    at: At
    radius: float
    wants: tuple[Want, ...]
    earlier: tuple[Want, ...] = ()  # Those that were met here before, which a plan leaves standing.
    riddle: str = ""
    plainly: str = ""
    color: str = "#ffe08a"

    def ring(self, want: Want) -> tuple[At, float]:
        """The middle and the radius of the ground that counts."""
        return want.around or self.at, want.within or (_AROUND if want.around else self.radius)


class Wishing:
    """For an activity. Its wish is shown on the ground and on a card, and the story bot can meet it."""

    def wish(self, game: Game, progress: Progress) -> Wish | None:
        raise NotImplementedError
