"""Fire running over oil, and lightning through water."""

import math
from collections.abc import Iterator

from threehearts import Game, Point, ReactionEvent, ticks
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.rules.damage import afflict, defense_of
from threehearts_arcana.rules.damage_formula import damage_of
from threehearts_arcana.rules.lessons import learn
from threehearts_arcana.rules.loadout import hero_stats, trigger
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit
from threehearts_arcana.rules.puddles import Puddle, cell_of, middle_of, puddles, rings_from, ticks_alive
from threehearts_arcana.rules.statuses import factor
from threehearts_arcana.state import Blow, Run, Surge, Zone, within_reach
from threehearts_world import TILE, Grid, hurt, show_effect, tile_middle

PRIMER_RADIUS = 10
_SOUND_EVERY = 3  # rings

_LOOKS_EVERY = 3  # ticks, for monsters' blows on pools. A blow lasts 6 unless told otherwise.


def surge_on(run: Run, puddle: Puddle) -> Surge | None:
    return next((surge for surge in run.surges if surge.start in puddle.cells), None)


def live_rings(game: Game, puddle: Puddle, surge: Surge) -> Iterator[tuple[list[Cell], float]]:
    """Each ring of tiles that does harm now, and for how many ticks it has."""
    spread, lasts = ticks(puddle.pool.spread), ticks(puddle.pool.lasts)
    for index, ring in enumerate(rings_from(game, puddle, surge.start)):
        if 0 <= (age := surge.age - index * spread) < lasts:
            yield ring, age


def update_surges(game: Game, grid: Grid, run: Run, foes: list[Foe], passed: float) -> None:
    if not (run.surges or run.cuts or run.blows):
        return
    going, pools = [], puddles(game, grid)
    charged = _charged_blows(game, run) if pools and run.blows and game.tick % _LOOKS_EVERY == 0 else []
    for puddle in pools:
        if surge := surge_on(run, puddle):
            surge.age += passed
        elif not ((run.cuts or charged) and (surge := _set_off(game, run, puddle, charged))):
            continue
        rings = rings_from(game, puddle, surge.start)
        if surge.age < (alive := ticks_alive(puddle.pool, rings)):
            _spread(game, puddle, surge, rings)
            if surge.age % ticks(puddle.pool.pulse_every) < passed:
                _pulse(game, puddle, surge, foes)
        if surge.age < alive + ticks(puddle.pool.returns_after):
            going.append(surge)
    run.surges = going


def _charged_blows(game: Game, run: Run) -> list[tuple[str, Blow]]:
    """The monsters' blows that have landed and carry an element, with that element."""
    elements: dict[str, str] = game.cached(
        "arcana:elements",
        lambda: {
            f"{monster.id} {attack.id}": attack.element
            for monster in game.content["monsters"].values()
            for attack in monster.attacks
            if attack.element
        },
    )
    attacks = game.cached("arcana:charged attacks", lambda: {key.partition(" ")[2] for key in elements})
    return [
        (element, blow)
        for blow in run.blows
        if blow.attack in attacks
        and blow.age >= blow.warning
        and (source := game.entities.get(blow.source))
        and (element := elements.get(f"{source.id} {blow.attack}"))
    ]


def _set_off(game: Game, run: Run, puddle: Puddle, charged: list[tuple[str, Blow]]) -> Surge | None:
    for place, by_player in _touches(run, puddle, charged):
        return start_surge(game, puddle, place, by_player=by_player)
    return None


def start_surge(game: Game, puddle: Puddle, place: Point, *, by_player: bool) -> Surge:
    pool, start = puddle.pool, min(puddle.cells, key=lambda cell: math.dist(tile_middle(*cell), place))
    show_effect(game, pool.start_effect, *tile_middle(*start), -math.pi / 2)
    if by_player:
        trigger(game, "pool", *tile_middle(*start))
        if learn(game, pool.id) and pool.lesson:
            game.shell.notify(pool.lesson)
    return Surge(start)


def _touches(run: Run, puddle: Puddle, charged: list[tuple[str, Blow]]) -> Iterator[tuple[Point, bool]]:
    """Where something meets the puddle that sets it off, and whether it is the player's doing."""
    for cut in run.cuts:
        if 0 <= cut.age <= cut.lasts and cut.zone.touches(*puddle.middle, puddle.radius + 2 * TILE):
            if cut.direct:
                yield from ((stand, True) for stand in puddle.primers if cut.zone.touches(*stand, PRIMER_RADIUS))
            if cut.element == puddle.pool.element:
                yield from ((place, True) for place in _covered(puddle, cut.zone))
    fitting = [blow for element, blow in charged if element == puddle.pool.element] if charged else None
    for blow in within_reach(fitting, *puddle.middle, puddle.radius) if fitting else ():
        if hitbox := blow.hitbox():
            yield from ((place, False) for place in _covered(puddle, hitbox))


def _covered(puddle: Puddle, zone: Zone) -> list[Point]:
    """The puddle's tiles under a zone, from the zone's own start outwards."""
    if not zone.touches(*puddle.middle, puddle.radius):
        return []
    places = (tile_middle(*cell) for cell in puddle.cells)
    return sorted((at for at in places if zone.touches(*at, TILE / 2)), key=lambda at: math.dist(at, (zone.x, zone.y)))


def _spread(game: Game, puddle: Puddle, surge: Surge, rings: list[list[Cell]]) -> None:
    pool = puddle.pool
    reached = min(len(rings), int(surge.age // ticks(pool.spread)) + 1)
    if caught := [cell for ring in rings[surge.rings : reached] for cell in ring]:
        surge.rings, told = reached, pool.reaction
        game.emit(ReactionEvent(told.a, told.b, told.change, middle_of(caught), len(caught)))
        if pool.spread_sound and reached % _SOUND_EVERY == 0:
            game.shell.play(pool.spread_sound)


def _pulse(game: Game, puddle: Puddle, surge: Surge, foes: list[Foe]) -> None:
    pool, live = puddle.pool, {cell for ring, _ in live_rings(game, puddle, surge) for cell in ring}
    for foe in foes:
        (x, y), foot = foe.entity.position, foe.monster.foot
        under = (cell_of(x + dx, y + dy) for dx in (-foot, foot) for dy in (-foot, foot))
        if foe.monster.embrace or not can_be_hit(foe) or live.isdisjoint(under):
            continue
        multiplier = pool.multiplier * puddle.strength * factor(game, foe.mind, "damage_taken")
        amount = damage_of(0, hero_stats(game).total_attack, multiplier, defense_of(foe))
        if hurt(game, foe.entity, amount, game.player, "material", pool.id) and pool.inflicts:
            afflict(game, foe, pool.inflicts)
