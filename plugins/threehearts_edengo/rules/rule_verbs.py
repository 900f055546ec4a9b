"""The garden's conditions and actions for rules. None of them harms anyone."""

from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, TypeAdapter, ValidationError, ValidationInfo

from threehearts import Game, Ref
from threehearts_edengo.kinds.people import LionRef, PersonRef
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.bonds import bond_with, deepen
from threehearts_edengo.rules.chores import beds, gathering
from threehearts_edengo.rules.daylight import hour, skip_to
from threehearts_edengo.rules.making import seeds
from threehearts_edengo.rules.making.layout import all_beds
from threehearts_edengo.state import Plot, garden
from threehearts_rules import Amount, Bounds, ByShape, IdFrom, Quantity, Within, id_among, number, whole
from threehearts_story import Action, Condition

_MOST_POINTS = 10_000


def _is_someone(id: str, info: ValidationInfo) -> str:
    with suppress(ValidationError):
        return TypeAdapter[str](LionRef).validate_python(id, context=info.context)
    return TypeAdapter[str](PersonRef).validate_python(id, context=info.context)


Subject = Annotated[str, Ref(follows=("people", "lions")), AfterValidator(_is_someone)]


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


class Bond(Condition, Bounds):
    """The gardener has a bond with a companion or a lion, and its level, from 1 to 10, keeps these limits."""

    who: Subject
    """The id of the person or the lion."""

    def holds(self, game: Game) -> bool:
        return (bond := bond_with(game, self.who)) is not None and self.admits(game, bond.level)


class GiveMam(Action):
    """Give the gardener 맘."""

    amount: Quantity
    """How much."""

    def run(self, game: Game) -> None:
        bag.earn(game, whole(game, self.amount))


class DeepenBond(Action):
    """Add points to the bond with a companion or a woken lion, or without `subject` to every bond."""

    subject: Annotated[Subject | IdFrom, ByShape()] | None = None
    """The id of the person or the lion, or where to find it."""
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


class SowBeds(Action):
    """Sow every empty bed of this region, with any flower that the player knows, while the seeds last."""

    def run(self, game: Game) -> None:
        known = seeds.known_flowers(game)
        for at in all_beds(game) if known and _plot(game) else ():
            if beds.bed_at(game, at) is None and bag.can_pay(game, bag.one(tuning(game).beds.seed)):
                beds.sow(game, at, game.random("edengo:beds").choice(known))


class PickBeds(Action):
    """Pick the flower of every ripe bed of this region."""

    def run(self, game: Game) -> None:
        for at in all_beds(game) if _plot(game) else ():
            if (bed := beds.bed_at(game, at)) and bed.ripe:
                beds.pick(game, at, bed)


class GatherSources(Action):
    """Shake everything in this region that is ready, and put all that lies on the ground in the bag."""

    def run(self, game: Game) -> None:
        if _plot(game):
            gathering.gather_all(game)


class SetHour(Action):
    """Move the garden's clock forward to the next time that it shows an hour."""

    hour: Annotated[float | Amount, Within(0, 24)]
    """From 0 to 24. Dawn is at 5, and dusk at 20."""

    def run(self, game: Game) -> None:
        if _plot(game):
            skip_to(game, number(game, self.hour, 0, 24))


class RefillSources(Action):
    """Let everything in this region that has been gathered from grow back at once."""

    def run(self, game: Game) -> None:
        if plot := _plot(game):
            plot.emptied.clear()


VERBS = (
    InGarden,
    Hour,
    Mam,
    Bond,
    GiveMam,
    DeepenBond,
    SowBeds,
    WaterBeds,
    PickBeds,
    GatherSources,
    SetHour,
    RefillSources,
)
