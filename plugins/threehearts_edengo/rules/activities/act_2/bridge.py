"""The song in which the bridge rises."""

import math
from dataclasses import dataclass

from pydantic import Field

from threehearts import Frame, Game, Layer, Point, maths
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.rules.activities.act_2.hammering import StrikeAlong
from threehearts_edengo.rules.activities.act_2.rhythm import Builder
from threehearts_edengo.rules.activities.act_2.station import GOLD, since
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.state import Progress, garden
from threehearts_world import TILE, on_screen, tile_middle

PLANK, BAY = 4, 16  # pixels
DECK = 2 * TILE
_FLIGHT_TICKS = 16
_DECK_BY = 0.75  # The share of the song in which the planks are laid. The rails take the rest.


def corner_of(at: At) -> tuple[float, float]:
    return at[0] * TILE, at[1] * TILE


def draw_plank(frame: Frame, x: float, y: float, index: int, layer: Layer = Layer.GROUND) -> None:
    """With its top left corner at x, y."""
    frame.sprite("edengo:fields_plank", x + PLANK / 2, y + DECK + 5, time=index * 7 % 5, layer=layer)


def draw_rails(frame: Frame, x: float, y: float, height: str) -> None:
    """Both sides of the bay with its top left corner at x, y."""
    for foot in (y + 1, y + DECK + 2):
        frame.sprite("edengo:fields_rail", x + BAY / 2, foot, height)


def draw_outline(frame: Frame, x: float, y: float, width: float, alpha: float) -> None:
    """The drawing of what is not yet built."""
    for left in range(0, int(width), 8):
        for top in (y - 1, y + DECK):
            frame.rect(x + left + 1, top, 5, 1, "#e8f4ff", alpha, Layer.MARKS)
    for left in range(0, int(width) + 1, int(width)):
        for top in range(0, DECK, 8):
            frame.rect(x + left, y + top + 1, 1, 5, "#e8f4ff", alpha, Layer.MARKS)


@dataclass(slots=True)
class Planks:
    thrown_at: int | None = None  # The latest one, on the garden's clock.


class BridgeSong(StrikeAlong):
    """An overlay of the region makes the deck walkable. This draws it."""

    deck: At
    """Its top left tile."""
    bays: int = Field(gt=0, le=1024)
    """Its length in tiles."""
    pile: At
    """Where the planks fly from."""

    def _planks(self, progress: Progress) -> int:
        return math.ceil(min(1, progress.amount / _DECK_BY) * self.bays * BAY / PLANK)

    def _railed(self, progress: Progress) -> int:
        return int(max(0, progress.amount - _DECK_BY) / (1 - _DECK_BY) * self.bays)

    def place_of(self, builder: Builder, progress: Progress) -> Point:
        """They work their way out along the deck."""
        x, y = tile_middle(*builder.at)
        return Point(x + self._planks(progress) * PLANK, y)

    def work(self, game: Game, progress: Progress) -> None:
        flying = progress.own(Planks)
        planks, railed, (x, y) = self._planks(progress), self._railed(progress), corner_of(self.deck)
        super().work(game, progress)
        if self._planks(progress) > planks:
            flying.thrown_at = garden(game).clock
        if since(game, flying.thrown_at) == _FLIGHT_TICKS:
            sparkle(game, "edengo:fields_strike", x + planks * PLANK, y + DECK / 2)
        if self._railed(progress) > railed:
            sparkle(game, "edengo:fields_strike", x + (railed + 0.5) * BAY, y + DECK - 4)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), planks, length = corner_of(self.deck), self._planks(progress), self.bays * BAY
        if any(on_screen(game, end, y + down) for end in (x, x + length) for down in (-BAY, DECK * 3)):
            if progress.amount < _DECK_BY:
                draw_outline(frame, x, y, length, 0.7)
            for bay in range(1, math.ceil(planks * PLANK / BAY), 2):
                frame.sprite("edengo:fields_trestle", x + (bay + 0.5) * BAY, y + DECK + 44, layer=Layer.GROUND)
            flown = since(game, progress.own(Planks).thrown_at) / _FLIGHT_TICKS if progress.stage == "doing" else 1
            for index in range(planks - (flown < 1)):
                draw_plank(frame, x + index * PLANK, y, index)
            if flown < 1:
                (from_x, from_y), to_x = tile_middle(*self.pile), x + (planks - 1) * PLANK
                top = from_y - DECK + (y - from_y + DECK) * flown - maths.sin(flown * math.pi) * 40
                draw_plank(frame, from_x + (to_x - from_x) * flown, top, planks - 1, Layer.EFFECTS)
            for bay in range(self._railed(progress)):
                draw_rails(frame, x + bay * BAY, y, "low")
            if planks:
                frame.light(x + planks * PLANK / 2, y + DECK / 2, 60 + planks * 3, GOLD, 1.15)
        super().draw(game, frame, progress)


ACTIVITIES = (BridgeSong,)
