"""Where two touching beds are in flower, butterflies may leave a seed of a flower that grows nowhere else."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from threehearts import Game, Point
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.regions import At, key_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.daylight import is_night
from threehearts_edengo.rules.feedback import announce, refuse, sparkle
from threehearts_edengo.rules.light import give_light
from threehearts_edengo.rules.making import layout, seeds
from threehearts_edengo.rules.making.layout import Standing
from threehearts_edengo.state import garden
from threehearts_ui import cursor_of, move_cursor
from threehearts_world import Spot, current_grid

BOOK = "edengo:flowers"


class Crossing(NamedTuple):
    flower: Flower
    beds: tuple[Standing, Standing]
    ready: bool  # It has what it `needs`.

    @property
    def middle(self) -> Point:
        (x, y), (other_x, other_y) = (bed.middle for bed in self.beds)
        return Point((x + other_x) / 2, (y + other_y) / 2)


def _has_its_need(game: Game, flower: Flower, beds: tuple[Standing, Standing]) -> bool:
    match flower.needs:
        case "night":
            return is_night(game)
        case "lamp":
            return any(lamp.touches(bed) for lamp in layout.of_sort(game, "lamp") for bed in beds)
        case "water":
            return any(layout.is_by_water(current_grid(game), bed, layout.placed_here(game)) for bed in beds)
    return True


def unfound(game: Game) -> list[Flower]:
    found = garden(game).making.crosses
    return [flower for flower in game.content.of(Flower).values() if flower.parents and flower.id not in found]


def crossings(game: Game) -> list[Crossing]:
    """One for each cross that has not been found and whose parents touch here."""
    blooming: dict[str, list[Standing]] = {}
    for bed in layout.of_sort(game, "bed"):
        if flower := seeds.in_flower(game, bed.at):
            blooming.setdefault(flower.id, []).append(bed)
    found = []
    for flower in unfound(game) if len(blooming) > 1 else ():
        assert flower.parents
        pairs = product(blooming.get(flower.parents[0], ()), blooming.get(flower.parents[1], ()))
        tries = [
            Crossing(flower, pair, _has_its_need(game, flower, pair)) for pair in pairs if pair[0].touches(pair[1])
        ]
        found += sorted(tries, key=lambda one: not one.ready)[:1]
    return found


def would_cross(game: Game, flower: Flower, bed: Standing) -> list[Standing]:
    """The beds that touch this one, and whose seed would make something new with that flower."""
    mates = {id for one in unfound(game) if one.parents and flower.id in one.parents for id in one.parents}
    sown = garden(game).plots[game.scene].beds
    near = ((other, sown.get(key_of(other.at))) for other in layout.of_sort(game, "bed") if other.touches(bed))
    return [other for other, there in near if there and seeds.flower_of(game, there).id in mates - {flower.id}]


def spots(game: Game) -> Iterator[Spot]:
    for crossing in crossings(game):
        if crossing.ready:
            yield Spot(*crossing.middle, game.text("edengo.take_seed"), partial(take_seed, game, crossing), 30, 40)
        else:
            why = partial(refuse, game, f"edengo.news.cross_needs_{crossing.flower.needs}")
            yield Spot(*crossing.middle, game.text("edengo.watch_butterfly"), why, 12, 40)


def take_seed(game: Game, crossing: Crossing) -> None:
    rules, (x, y) = tuning(game), crossing.middle
    seeds.learn(game, crossing.flower)
    bag.give_good(game, rules.beds.seed)
    sparkle(game, "edengo:crossed", x, y - 12)
    give_light(game, rules.making.cross_light, x, y, rules.making.cross_mam)
    announce(game, "edengo.news.crossed", "flowers", crossing.flower.id)
    bag.note_deed(game, "cross")
    game.shell.save_soon()
    open_book(game, crossing.flower)


def open_book(game: Game, flower: Flower | None = None, sowing: At | None = None) -> None:
    """At that flower's card. With `sowing`, choosing a card sows that bed."""
    garden(game).making.sowing = sowing
    game.shell.play("edengo:page")
    game.open(BOOK)
    if flower:
        move_cursor(
            game, len(game.content["flowers"]), list(game.content["flowers"]).index(flower.id) - cursor_of(game), {}
        )
