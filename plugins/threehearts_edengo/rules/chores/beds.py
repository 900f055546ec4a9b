"""Flower beds: sow, water, wait, pick. A bed that has bloomed stays in flower."""

import math
from collections.abc import Iterator
from functools import partial

from threehearts import Button, Game, round_half_up, ticks
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.goods import Good
from threehearts_edengo.kinds.regions import At, key_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.making_state import Bed
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.light import cooperation, give_light, helpers_at, plot_here
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.rules.making import crossing, layout, seeds
from threehearts_edengo.state import Chore, garden
from threehearts_world import Spot, popup, tile_middle

SPECIES = "abcdef"
_AGAIN = 0.5  # of the light, for a bed that has bloomed before


def bed_at(game: Game, at: At) -> Bed | None:
    return plot_here(game).beds.get(key_of(at))


def spots(game: Game) -> Iterator[Spot]:
    for at in layout.all_beds(game):
        bed = bed_at(game, at)
        if bed is None:
            key, use = "sow", partial(_choose_seed, game, at)
        elif bed.ripe:
            key, use = "pick", partial(pick, game, at, bed)
        elif not bed.wet:
            key, use = "water", partial(_begin_watering, game, at)
        else:
            continue
        yield Spot(*tile_middle(*at), game.text(f"edengo.{key}"), use, 26, 30)


def _choose_seed(game: Game, at: At) -> None:
    cost = bag.one(tuning(game).beds.seed)
    if bag.can_pay(game, cost):
        crossing.open_book(game, sowing=at)
    else:
        bag.pay(game, cost)  # It says what is short.


def can_sow(game: Game, at: At) -> bool:
    """What grows there already gives back a seed, so changing one's mind costs nothing."""
    return bed_at(game, at) is not None or bag.can_pay(game, bag.one(tuning(game).beds.seed))


def sow(game: Game, at: At, flower: Flower) -> None:
    old = bed_at(game, at)
    if old and old.ripe:
        pick(game, at, old)
    if old or bag.pay(game, bag.one(tuning(game).beds.seed)):
        plot_here(game).beds[key_of(at)] = Bed(wet=bool(old and old.wet), flower=flower.id)
        sparkle(game, "edengo:sown", *tile_middle(*at))


def pick(game: Game, at: At, bed: Bed) -> None:
    flower, (x, y) = tuning(game).beds.flower, tile_middle(*at)
    has_bees = any(math.dist(one.at, at) <= one.piece.bees for one in layout.placed_here(game) if one.piece.bees)
    bed.ripe, count = False, seeds.flower_of(game, bed).yields + has_bees
    bag.give_good(game, flower, count)
    sparkle(game, "edengo:gathered", x, y - 6)
    popup(game, f"+{count}", x, y - 14, icon=game.content.of(Good)[flower].icon)


def _begin_watering(game: Game, at: At) -> None:
    cost = bag.one(tuning(game).beds.water)
    if bag.can_pay(game, cost):
        garden(game).chore = Chore("water", key_of(at), *tile_middle(*at))
        game.shell.play("edengo:watered")
    else:
        bag.pay(game, cost)  # It says what is short.


def tick_watering(game: Game, chore: Chore) -> bool:
    """Returns whether it goes on. The dew is used only once the bed is wet."""
    rules, bed = tuning(game).beds, plot_here(game).beds.get(chore.subject)
    if bed is None or not game.held(Button.INTERACT):
        return False
    speed = cooperation(game, 1 + len(helpers_at(game, chore.x, chore.y))) * (1 + boon(game, "pace"))
    chore.amount += speed / ticks(rules.pour_seconds)
    if chore.amount >= 1 and bag.pay(game, bag.one(rules.water)):
        bed.wet, bed.growth = True, 0.0
        sparkle(game, "edengo:watered", chore.x, chore.y)
    return chore.amount < 1


def grow(game: Game) -> None:
    """Beds grow in the region where the gardener is, so that no blooming goes unseen."""
    rules, beds = tuning(game).beds, plot_here(game).beds
    for at, piece in layout.of_sort(game, "bed") if any(bed.wet for bed in beds.values()) else ():
        bed = beds.get(key_of(at))
        if bed and bed.wet:
            bed.growth += piece.speed * (1 + boon(game, "bloom_speed") + boon(game, "pace")) / ticks(rules.seconds)
            if bed.growth >= 1:
                quality, (x, y) = 1 + boon(game, "flower_quality"), tile_middle(*at)
                give_light(game, rules.light * quality * (_AGAIN if bed.blossoms else 1), x, y, rules.mam)
                bed.wet, bed.ripe = False, True
                bed.blossoms = max(bed.blossoms, round_half_up(rules.blossoms * quality))
                flower, grown = seeds.flower_of(game, bed).id, garden(game).making.grown
                grown[flower], bed.opened_at = grown.get(flower, 0) + 1, bag.times_done(game, "bed") + 1
                bag.note_deed(game, "bed")
                sparkle(game, "edengo:bloomed", x, y - 4)
