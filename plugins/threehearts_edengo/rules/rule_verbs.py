"""The garden's conditions and actions for rules. Each of them only gives."""

from typing import Annotated

from threehearts import Game, Ref
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.rules.daylight import hour
from threehearts_edengo.state import Plot, garden
from threehearts_rules import Amount, Bounds, ByShape, FromEvent, Quantity, Within, id_among, number, whole
from threehearts_story import Action, Condition

_MOST_POINTS = 10_000


def _plot(game: Game) -> Plot | None:
    return garden(game).plots.get(game.scene) if region_here(game) else None


class InGarden(Condition):
    """The player is in a region of the garden, a mod's included."""

    def holds(self, game: Game) -> bool:
        return region_here(game) is not None


class Hour(Condition, Bounds):
    """The player is in the garden, and its hour, from 0 to 24, keeps these limits."""

    def holds(self, game: Game) -> bool:
        return region_here(game) is not None and self.admits(game, hour(game))


class Mam(Condition, Bounds):
    """The gardener's 맘 keeps these limits."""

    def holds(self, game: Game) -> bool:
        return self.admits(game, garden(game).mam)


class GiveMam(Action):
    """Give the gardener 맘."""

    amount: Quantity
    """How much."""

    def run(self, game: Game) -> None:
        bag.earn(game, whole(game, self.amount))


class DeepenBond(Action):
    """Add points to the bond with a companion or a woken lion, or without `subject` to every bond."""

    subject: Annotated[Annotated[str, Ref(follows=("people", "lions"))] | FromEvent, ByShape()] | None = None
    """The id of the person or the lion, or where in the event to find it."""
    points: Annotated[float | Amount, Within(0, _MOST_POINTS)]
    """How many. A level may also ask for kinds of care and for regions, which points do not replace."""

    def run(self, game: Game) -> None:
        bonded = [*garden(game).companions, *garden(game).lions]
        for id in bonded if self.subject is None else filter(None, [id_among(game, self.subject, bonded)]):
            deepen(game, id, number(game, self.points, 0, _MOST_POINTS), shown=True)


class WaterBeds(Action):
    """Water every sown bed of this region that is dry, for no dew."""

    def run(self, game: Game) -> None:
        for bed in plot.beds.values() if (plot := _plot(game)) else ():
            if not (bed.wet or bed.ripe):
                bed.wet, bed.growth = True, 0.0


class RefillSources(Action):
    """Let everything in this region that has been gathered from grow back at once."""

    def run(self, game: Game) -> None:
        if plot := _plot(game):
            plot.emptied.clear()


VERBS = (InGarden, Hour, Mam, GiveMam, DeepenBond, WaterBeds, RefillSources)
