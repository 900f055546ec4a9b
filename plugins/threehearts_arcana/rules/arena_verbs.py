"""The words of a boss's rule: the areas that pick tiles, and the changes that a cue makes."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Game, Point, round_half_up, ticks, written
from threehearts_arcana.kinds.boss_rules import Area, Change, Happening, Order
from threehearts_arcana.kinds.grounds import Device, DeviceRef, Ground, GroundRef, Share
from threehearts_arcana.kinds.monsters import monster_of
from threehearts_arcana.kinds.pools import Cell
from threehearts_arcana.rules import grounds
from threehearts_arcana.rules.devices import goal_of, place
from threehearts_arcana.rules.halls import beside, box_of, flood, floor_round, nearest, under
from threehearts_arcana.rules.monster_ai import set_mode
from threehearts_arcana.rules.monster_attacks import cancel_attack
from threehearts_arcana.rules.puddles import cell_of
from threehearts_arcana.state import Mind, Zone, run_of
from threehearts_world import TILE, current_grid, heal, show_effect, tile_middle

Pixels = Annotated[float, Field(ge=0, le=2000)]
_TRIES = 48
_ELBOW_ROOM = ((-2, -1), (2, -1), (-2, 1), (2, 1), (0, 1), (0, 2))  # A pillar to the south would hide it.


def _spot(happening: Happening, share: tuple[float, float]) -> Point:
    """The place that lies such shares of the way across and down the hall."""
    box = box_of(happening.hall)
    return Point(box.left + (box.width - 1) * share[0], box.top + (box.height - 1) * share[1])


def _scatter(
    game: Game, cells: Iterable[Cell], count: int, span: tuple[float, float], shunned: list[tuple[float, float]]
) -> list[Point]:
    """Places in the open, away from the shunned and from each other. The first lies within `span` of the player."""
    floor = dict.fromkeys(cells)
    roomy = [(x, y) for x, y in floor if all((x + dx, y + dy) in floor for dx, dy in _ELBOW_ROOM)]
    middles, chance = [tile_middle(*cell) for cell in roomy or floor], game.random("arcana:arena")
    chosen: list[Point] = []

    def fault(at: Point) -> float:
        away = math.dist(at, game.player.position)
        crowded = sum(max(0, span[0] - math.dist(at, other)) for other in (*shunned, *chosen))
        return round(max(0, span[0] - away, 0 if chosen else away - span[1]) + crowded)

    for _ in range(count if middles else 0):
        chosen.append(min(chance.sample(middles, min(_TRIES, len(middles))), key=fault))
    return chosen


class WholeFloor(Area):
    """Every tile of the hall."""

    def cells(self, happening: Happening) -> Iterable[Cell]:
        return happening.hall


class Here(Area):
    """The tiles under the blow that has landed, or within `radius` of it, of the device or of the boss."""

    radius: Pixels = 0

    def cells(self, happening: Happening) -> Iterator[Cell]:
        for zone in happening.zones:
            yield from under(zone, happening.hall, self.radius)


class Underfoot(Area):
    """The tiles within `radius` of the player, and if `mirrored` also of the same place across the hall."""

    radius: Pixels = 24
    mirrored: bool = False

    def cells(self, happening: Happening) -> Iterator[Cell]:
        x, y = tile_middle(*cell_of(*happening.game.player.position))
        for side in (x, 2 * box_of(happening.hall).middle.x - x)[: 1 + self.mirrored]:
            yield from under(Zone(side, y), happening.hall, self.radius)


class Fences(Area):
    """Whole columns and rows, each so far `across` or `down` the hall, from 0 to 1."""

    across: tuple[Share, ...] = Field(default=(), max_length=16)
    down: tuple[Share, ...] = Field(default=(), max_length=16)

    def cells(self, happening: Happening) -> Iterable[Cell]:
        columns = {cell_of(*_spot(happening, (share, 0)))[0] for share in self.across}
        rows = {cell_of(*_spot(happening, (0, share)))[1] for share in self.down}
        return [cell for cell in happening.hall if cell[0] in columns or cell[1] in rows]


class Islands(Area):
    """Round patches, at least `apart` from the player and each other. The first is `within` so far of the player."""

    count: int = Field(default=3, ge=1, le=8)
    radius: Pixels = 40
    apart: Pixels = 90
    within: Pixels = 160

    def cells(self, happening: Happening) -> Iterator[Cell]:
        for at in _scatter(happening.game, happening.hall, self.count, (self.apart, self.within), []):
            yield from under(Zone(*at), happening.hall, self.radius)


class Outermost(Area):
    """The `count` bare tiles that lie farthest from the middle. It leaves at least `leaves` bare."""

    count: int = Field(default=60, ge=1, le=1024)
    leaves: int = Field(default=40, ge=0, le=1024)

    def cells(self, happening: Happening) -> Iterable[Cell]:
        box, covered = box_of(happening.hall), grounds.taken(run_of(happening.game).arena)

        def nearness(cell: Cell) -> float:
            x, y = tile_middle(*cell)
            across, down = (x - box.middle.x) / box.width, (y - box.middle.y) / box.height
            return -(across * across + down * down)

        bare = sorted((cell for cell in happening.hall if cell not in covered), key=nearness)
        return bare[: max(0, min(self.count, len(bare) - self.leaves))]


class Creeping(Area):
    """The bare tiles that touch a ground, each by `chance`."""

    ground: GroundRef
    chance: Share = 0.6

    def cells(self, happening: Happening) -> Iterable[Cell]:
        arena, luck = run_of(happening.game).arena, happening.game.random("arcana:arena")
        source, covered = grounds.taken(arena, self.ground), grounds.taken(arena)
        touching = (cell for cell in happening.hall if cell not in covered and not source.isdisjoint(beside(cell)))
        return [cell for cell in touching if luck.random() < self.chance]


class Joined(Area):
    """The unbroken stretch of a ground that the device, the blow or the boss is on."""

    ground: GroundRef

    def cells(self, happening: Happening) -> Iterator[Cell]:
        laid = grounds.taken(run_of(happening.game).arena, self.ground)
        for zone in happening.zones:  # A pillar may stand in it.
            yield from flood(cell_of(zone.x, zone.y), lambda cell: cell in laid or _is_a_pillar(happening, cell))


def _is_a_pillar(happening: Happening, cell: Cell) -> bool:
    return cell not in happening.hall and all(other in happening.hall for other in beside(cell))


def _cells(area: Area, happening: Happening) -> list[Cell]:
    return happening.game.guarded(lambda: list(area.cells(happening))) or []


class LayGround(Change):
    """Announces a ground on an area. `lasts` takes the place of the ground's own."""

    ground: GroundRef
    area: Area = Field(default=written("arcana:here"), validate_default=True)
    lasts: float | None = Field(default=None, ge=1, le=600)

    def run(self, happening: Happening) -> None:
        game = happening.game
        ground = game.content.of(Ground)[self.ground]
        grounds.lay(game, run_of(game).arena, ground, _cells(self.area, happening), self.lasts)


class ClearGround(Change):
    """Takes a ground off an area."""

    ground: GroundRef
    area: Area = Field(default=written("arcana:whole_floor"), validate_default=True)

    def run(self, happening: Happening) -> None:
        arena = run_of(happening.game).arena
        patches = [patch for patch in arena.patches if patch.ground == self.ground]
        grounds.clear(happening.game, arena, patches, set(_cells(self.area, happening)))


class PlaceDevice(Change):
    """Announces a device at each place in `at`, or else `count` of them where the player can walk.

    A place is so far across and down the hall, from 0 to 1. Without one, they are at least `apart` from the player,
    the boss, their goal and each other, and the first is `within` so far of the player.
    """

    device: DeviceRef
    at: tuple[tuple[Share, Share], ...] = Field(default=(), max_length=8)
    count: int = Field(default=1, ge=1, le=8)
    apart: Pixels = 120
    within: Pixels = 240

    def run(self, happening: Happening) -> None:
        game, arena = happening.game, run_of(happening.game).arena
        device = game.content.of(Device)[self.device]
        places = [nearest(happening.hall, *_spot(happening, share)) for share in self.at]
        if not places:
            walked = floor_round(current_grid(game), *game.player.position, over_gaps=bool(device.shelters))
            shunned = [(one.x, one.y) for one in arena.devices]
            shunned += [
                happening.boss.position,
                *([goal_of(game, arena, device)] if device.worked_by == "lead" else []),
            ]
            floor = [cell for cell in happening.hall if cell in walked] or happening.hall
            places = _scatter(game, floor, self.count, (self.apart, self.within), shunned)
        for at in places:
            place(game, arena, device, at, fixed=bool(self.at))


class RemoveDevices(Change):
    """Takes every device away unworked. A skill that one held returns."""

    def run(self, happening: Happening) -> None:
        run_of(happening.game).arena.devices = []


class OrderAttack(Order):
    """Has the boss make an attack as soon as it is free, whatever the attack's range, cooldown and phase."""

    def run(self, happening: Happening) -> None:
        orders = run_of(happening.game).arena.orders
        if self.attack not in orders:
            orders.append(self.attack)


class StaggerBoss(Change):
    """Breaks off the boss's attack and its orders. For `seconds` it stands, and takes `damage_taken` times as much."""

    seconds: float = Field(default=3, gt=0, le=30)
    damage_taken: float = Field(default=1, ge=0, le=10)

    def run(self, happening: Happening) -> None:
        game, boss, arena = happening.game, happening.boss, run_of(happening.game).arena
        cancel_attack(game, boss, shots_too=True)
        set_mode(game.component(boss, Mind), "staggered", ticks(self.seconds))
        arena.orders, arena.opening = [], self.damage_taken
        show_effect(game, "arcana:boss_staggered", boss.x, boss.y - 2 * TILE)
        if not (grid := current_grid(game)).fits(boss.x, boss.y, 0.5, over_gaps=True):  # It was in the air.
            boss.position = grid.nearest_free(boss.x, boss.y)


class MendBoss(Change):
    """Gives the boss back a `share` of its most hit points, up to what it had when the phase began."""

    share: Share

    def run(self, happening: Happening) -> None:
        game, boss = happening.game, happening.boss
        ceiling = monster_of(game, boss).phase(game.component(boss, Mind).phase).hp_threshold
        heal(game, boss, round_half_up(min(boss.max_hp * self.share, boss.max_hp * ceiling - boss.hp)))


VERBS = (
    *(WholeFloor, Here, Underfoot, Fences, Islands, Outermost, Creeping, Joined),
    *(LayGround, ClearGround, PlaceDevice, RemoveDevices, OrderAttack, StaggerBoss, MendBoss),
)
