"""The garden's conditions. A goal can also say how far along it is, where to go, and be granted."""

import math
from collections.abc import Iterable

from pydantic import NonNegativeFloat, NonNegativeInt, PositiveInt

from threehearts import Game, Point
from threehearts_edengo.kinds.goods import Cost
from threehearts_edengo.kinds.people import GoodRef, LionRef, PersonRef
from threehearts_edengo.kinds.regions import At, Region, RegionRef, Site, SiteRef, here, key_of, region_here
from threehearts_edengo.kinds.tasks import TaskRef, is_done
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.making_state import Bed
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.rules.chores import building, gathering, guests, tidying
from threehearts_edengo.rules.chores.amenities import serving
from threehearts_edengo.rules.chores.beds import bed_at
from threehearts_edengo.rules.daylight import is_night
from threehearts_edengo.rules.events import DeedName
from threehearts_edengo.rules.light import has_bloomed, plot_here
from threehearts_edengo.rules.making import spending
from threehearts_edengo.rules.making.layout import all_beds, pieces_of
from threehearts_edengo.rules.waking import is_awake, position_of
from threehearts_edengo.state import Decoration, Plot, garden
from threehearts_story import Condition
from threehearts_world import tile_middle


class Goal(Condition):
    """A condition that can also say how far along it is and where to go, and that a jump can grant.

    A subclass overrides `measure` or `holds`.
    """

    def measure(self, game: Game) -> tuple[float, float]:
        """How much there is, and how much is needed."""
        return self.holds(game), 1

    def holds(self, game: Game) -> bool:
        """Whether the goal is met."""
        have, need = self.measure(game)
        return have >= need

    def target(self, game: Game) -> Point | None:
        """Where to go next in order to meet it, in pixels."""
        return None

    def grant(self, game: Game) -> None:
        """Make it hold, for a player who starts in a later region."""


def nearest(game: Game, places: Iterable[At]) -> Point | None:
    return min((tile_middle(*at) for at in places), key=lambda at: math.dist(at, game.player.position), default=None)


def where_to_find(game: Game, good: str) -> Point | None:
    region, rules = here(game), tuning(game)
    if drop := next((drop for drop in plot_here(game).drops if drop.name == good), None):
        return Point(drop.x, drop.y)
    if good == rules.beds.flower:
        return nearest(game, [at for at in all_beds(game) if (bed := bed_at(game, at)) and bed.ripe]) or where_to_tend(
            game, all_beds(game)
        )
    sources = [source.at for source in region.sources if source.good == good]
    sources += [site.at for site in serving(game, "water") if good == rules.beds.water]
    return nearest(game, [at for at in sources if gathering.is_full(game, at)] or sources)


def where_to_tend(game: Game, beds: Iterable[At]) -> Point | None:
    """The next bed that needs something, or where to get what it needs."""
    rules, needs = tuning(game).beds, {}
    for at in beds:
        bed = bed_at(game, at)
        if not (bed and bed.wet):
            needs[at] = rules.seed if bed is None else None if bed.ripe else rules.water
    ready = [at for at, good in needs.items() if good is None or bag.count_good(game, good)]
    # What to fetch must not depend on where the gardener stands, or the answer would change on the way there.
    lacking = next(filter(None, needs.values()), None)
    # The flower is found at a bed, so a bed that needs the flower leads nowhere.
    return nearest(game, ready) or (where_to_find(game, lacking) if lacking and lacking != rules.flower else None)


def where_to_earn(game: Game, cost: Cost) -> Point | None:
    if good := bag.lacking(game, cost):
        return where_to_find(game, good)
    return where_to_tend(game, all_beds(game)) if garden(game).mam < cost.mam else None


def where_to_tidy(game: Game) -> Point | None:
    place, leaves = here(game).night_garden, plot_here(game).leaves
    if place is None or not leaves:
        return nearest(game, [site.at for site in serving(game, "rest")])
    lying = [Point(leaf.x, leaf.y) for leaf in leaves if leaf.state == tidying.LYING]
    if not lying or len(leaves) - len(lying) >= tidying.armful(game):
        return tile_middle(*place.at)
    return min(lying, key=lambda at: math.dist(at, game.player.position))


class HasGood(Goal):
    good: GoodRef
    count: PositiveInt = 1

    def measure(self, game: Game) -> tuple[float, float]:
        return bag.count_good(game, self.good), self.count

    def target(self, game: Game) -> Point | None:
        return where_to_find(game, self.good)


class Built(Goal):
    site: SiteRef

    def holds(self, game: Game) -> bool:
        return building.is_built(game, self.site)

    def target(self, game: Game) -> Point | None:
        site = game.content.of(Site)[self.site]
        if site.region != game.scene:
            return None
        return (None if site.id in garden(game).sites else where_to_earn(game, site.cost)) or tile_middle(*site.at)

    def grant(self, game: Game) -> None:
        building.finish(game, self.site)


class Blooming(Goal):
    """These beds of a region have flowered. For one that the player has taken up, any other will do."""

    region: RegionRef
    beds: tuple[At, ...]

    def bare(self, game: Game) -> list[At]:
        plot = garden(game).plots.get(self.region)
        flowering = {key for key, bed in plot.beds.items() if bed.blossoms} if plot else set()
        lifted = [at for at in self.beds if plot and key_of(at) in plot.layout.lifted]
        named = [at for at in self.beds if at not in lifted]
        others = [one.at for one in pieces_of(game, self.region) if one.piece.sort == "bed" and one.at not in named]
        stand_ins = [*sorted(others, key=lambda at: key_of(at) not in flowering), *lifted][: len(lifted)]
        return [at for at in (*named, *stand_ins) if key_of(at) not in flowering]

    def measure(self, game: Game) -> tuple[float, float]:
        return len(self.beds) - len(self.bare(game)), len(self.beds)

    def target(self, game: Game) -> Point | None:
        return (
            where_to_tend(game, filter(all_beds(game).__contains__, self.bare(game)))
            if game.scene == self.region
            else None
        )

    def grant(self, game: Game) -> None:
        for index, at in enumerate(self.bare(game)):
            garden(game).plots.setdefault(self.region, Plot()).beds[key_of(at)] = Bed(
                index, blossoms=tuning(game).beds.blossoms
            )
            bag.note_deed(game, "bed")


class Decorated(Goal):
    """Every hook of a region has its decoration."""

    region: RegionRef

    def bare(self, game: Game) -> list[At]:
        plot, hooks = garden(game).plots.get(self.region), game.content.of(Region)[self.region].hooks
        return [at for at in hooks if not (plot and key_of(at) in plot.decorations)]

    def measure(self, game: Game) -> tuple[float, float]:
        count = len(game.content.of(Region)[self.region].hooks)
        return count - len(self.bare(game)), max(1, count)

    def target(self, game: Game) -> Point | None:
        if game.scene != self.region:
            return None
        return where_to_earn(game, Cost(mam=tuning(game).decorating.mam)) or nearest(game, self.bare(game))

    def grant(self, game: Game) -> None:
        for index, at in enumerate(self.bare(game)):
            garden(game).plots.setdefault(self.region, Plot()).decorations[key_of(at)] = Decoration(index, index)


class Deed(Goal):
    """Something has been done so many times, in all the garden."""

    name: DeedName
    at_least: PositiveInt = 1

    def measure(self, game: Game) -> tuple[float, float]:
        return bag.times_done(game, self.name), self.at_least

    def target(self, game: Game) -> Point | None:
        match self.name:
            case "bed":
                return where_to_tend(game, all_beds(game))
            case "tidy":
                return where_to_tidy(game)
            case "rest" | "playground":
                return nearest(game, [site.at for site in serving(game, self.name.removesuffix("ground"))])
            case "build" if sites := building.unbuilt(game):
                return Built.model_construct(site=sites[0].id).target(game)
        return None

    def grant(self, game: Game) -> None:
        garden(game).deeds[self.name] = self.at_least


class Welcomed(Goal):
    person: PersonRef

    def holds(self, game: Game) -> bool:
        return self.person in garden(game).purses

    def target(self, game: Game) -> Point | None:
        mailbox = here(game).mailbox
        if mailbox is None:
            return None
        if guests.expected(game):
            guest = guests.waiting_guest(game)
            return position_of(game, guest) if guest else tile_middle(*mailbox.guests_wait)
        return where_to_earn(game, bag.one(tuning(game).guests.letter)) or tile_middle(*mailbox.at)

    def grant(self, game: Game) -> None:
        guests.welcome(game, self.person)
        spending.spend_at_once(game, self.person)


class Soil(Goal):
    at_least: NonNegativeFloat

    def measure(self, game: Game) -> tuple[float, float]:
        return garden(game).soil, self.at_least

    def target(self, game: Game) -> Point | None:
        return where_to_tend(game, all_beds(game))

    def grant(self, game: Game) -> None:
        garden(game).soil = self.at_least


class GatheredLight(Goal):
    at_least: NonNegativeInt

    def measure(self, game: Game) -> tuple[float, float]:
        return gathered_light(game), self.at_least

    def grant(self, game: Game) -> None:
        """The lowest bonds rise a level at a time, with no care or scene, so that all of those are still to come."""
        state, levels = garden(game), tuning(game).bonds.levels
        while not self.holds(game):
            bond = min((*state.lions.values(), *state.companions.values()), key=lambda one: one.level, default=None)
            if bond is None or bond.level >= len(levels):
                return
            bond.points, bond.level = max(bond.points, levels[bond.level].points), bond.level + 1


class LionsAwake(Goal):
    at_least: PositiveInt
    of: str = ""
    """Only this plugin's lions count. If a mod has deleted some, fewer are asked for."""

    def counts(self, lion: str) -> bool:
        return not self.of or lion.startswith(f"{self.of}:")

    def measure(self, game: Game) -> tuple[float, float]:
        counted = [lion for lion in game.content["lions"] if self.counts(lion)]
        awake = sum(lion in garden(game).lions for lion in counted)
        return awake, min(self.at_least, len(counted)) if self.of else self.at_least


class LionAwake(Condition):
    lion: LionRef

    def holds(self, game: Game) -> bool:
        return self.lion in garden(game).lions


class Done(Condition):
    task: TaskRef

    def holds(self, game: Game) -> bool:
        return is_done(game, self.task)


class Awake(Condition):
    person: PersonRef

    def holds(self, game: Game) -> bool:
        return is_awake(game, self.person)


class Joined(Condition):
    person: PersonRef

    def holds(self, game: Game) -> bool:
        return self.person in garden(game).companions


class Bloomed(Condition):
    region: RegionRef

    def holds(self, game: Game) -> bool:
        return has_bloomed(game, self.region)


class Night(Condition):
    def holds(self, game: Game) -> bool:
        return region_here(game) is not None and is_night(game)


CONDITIONS = (
    *(HasGood, Built, Blooming, Decorated, Deed, Welcomed, Soil, GatheredLight, LionsAwake),
    *(LionAwake, Done, Awake, Joined, Bloomed, Night),
)
