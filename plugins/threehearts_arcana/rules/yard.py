"""Taking a weapon from a rack, and trying it on a dummy or a barricade."""

from collections.abc import Iterator
from functools import partial

from threehearts import Button, Game, Point
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.yards import Barricade, Rack, yard_of
from threehearts_arcana.rules.bag import count_of, equip, give_item, items
from threehearts_arcana.rules.damage_formula import damage_of
from threehearts_arcana.rules.loadout import hero_stats
from threehearts_arcana.rules.progress import worth
from threehearts_arcana.rules.weapons import held_weapon, is_of_class, landing, moveset_of, swing_of
from threehearts_arcana.state import ArcanaState, Cut, Run, Zone, run_of
from threehearts_world import TILE, Map, Spot, WorldState, hit_stop, popup, show_effect, tile_middle

RACK_REACH = 22
BARRICADE = -1  # Its number as a target. Dummies count down from it, since `Cut.struck` keeps the rest for entities.
_BARRICADE_SLACK = 8  # Its solid tiles stop a thrown weapon just short.


def raise_barricade(game: Game) -> None:
    """Not for a jump to the chapter, which grants what a player would have by then."""
    state, yard = game.state(ArcanaState), yard_of(game)
    if yard and yard.barricade and not game.jumped and Button.ATTACK.name not in state.learnt:
        stamp = (yard.barricade.map, *yard.barricade.at)
        state.run.yard.barricade, state.run.yard.hits_left = stamp, yard.barricade.hits
        game.state(WorldState).stamps.append(stamp)


def standing_barricade(game: Game, run: Run) -> Barricade | None:
    yard = yard_of(game) if run.yard.hits_left else None
    barricade = yard.barricade if yard else None
    return barricade if barricade and (barricade.map, *barricade.at) == run.yard.barricade else None


def clear_fallen_barricade(game: Game, run: Run) -> None:
    """It also falls when an edit has moved or deleted it."""
    if run.yard.barricade and not standing_barricade(game, run):
        world, run.yard.hits_left = game.state(WorldState), 0
        world.stamps = [stamp for stamp in world.stamps if stamp != run.yard.barricade]


def span_of(game: Game, barricade: Barricade) -> Zone:
    """The line along its middle."""
    laid, (column, row) = game.content.of(Map)[barricade.map], barricade.at
    return Zone(column * TILE, (row + laid.height / 2) * TILE, length=laid.width * TILE, width=laid.height * TILE)


def weapon_for(game: Game, rack: Rack) -> Item:
    """Someone who has a better one of its class takes up that one."""
    plain = items(game)[rack.item]
    sort = moveset_of(game, plain).id
    owned = (item for id, item in items(game).items() if count_of(game, id) and is_of_class(game, item, sort))
    return max((plain, *owned), key=worth)


def rack_spots(game: Game, run: Run) -> Iterator[Spot]:
    yard = yard_of(game) if run.room == 0 else None
    for rack in yard.racks if yard else ():
        if (weapon := weapon_for(game, rack)) is not held_weapon(game):
            label = game.text("arcana.take_up", name=weapon.name)
            yield Spot(*tile_middle(*rack.at), label, partial(_take, game, weapon, rack), RACK_REACH, above=62)


def _take(game: Game, weapon: Item, rack: Rack) -> None:
    if not count_of(game, weapon.id):
        give_item(game, weapon.id)
    if held_weapon(game) is not weapon:
        equip(game, weapon.id)
    x, y = tile_middle(*rack.at)
    show_effect(game, "arcana:weapon_taken", x, y - 20)


def strike_targets(game: Game, run: Run) -> None:
    yard = yard_of(game) if run.cuts and run.room == 0 and run.stage == "approach" else None
    if yard is None:
        return
    for cut in run.cuts:
        if not (0 <= cut.age <= cut.lasts and swing_of(game, cut)):
            continue
        for index, dummy in enumerate(yard.dummies, 1):
            at = tile_middle(*dummy.at)
            if keenness := _strike(game, cut, BARRICADE - index, at, dummy.radius):
                amount = damage_of(cut.damage, hero_stats(game).total_attack, cut.multiplier * keenness, 0)
                popup(game, str(amount), at.x, at.y - 30, "#a5e0fa" if keenness > 1 else "#ffffff")
        if barricade := standing_barricade(game, run):
            _strike_barricade(game, run, cut, barricade)


def _strike(game: Game, cut: Cut, number: int, at: Point, radius: float) -> float:
    """Returns the multiple of the damage, which is 0 for a miss."""
    if number in cut.struck or not cut.zone.touches(*at, radius):
        return 0
    cut.struck.append(number)
    if not cut.pierces:
        cut.lasts = cut.age
    keenness, impact, stop = landing(game, cut, at, radius, heavy=cut.heavy)
    run_of(game).yard.struck_at[-number] = game.state(WorldState).time
    show_effect(game, impact, at.x, at.y - 10, cut.zone.angle)
    hit_stop(game, stop)
    return keenness


def _strike_barricade(game: Game, run: Run, cut: Cut, barricade: Barricade) -> None:
    span = span_of(game, barricade)
    nearest = Point(min(max(cut.zone.x, span.x), span.x + span.length), span.y)
    if _strike(game, cut, BARRICADE, nearest, span.width / 2 + _BARRICADE_SLACK):
        run.yard.hits_left -= 1
        x, y = nearest if run.yard.hits_left else span.point_at(span.length / 2)
        show_effect(game, barricade.struck if run.yard.hits_left else barricade.falls, x, y - 6, cut.zone.angle)
        clear_fallen_barricade(game, run)
