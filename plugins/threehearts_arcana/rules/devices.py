"""Devices that a boss's rule has placed, and how each is worked."""

import math

from threehearts import Entity, Game, Point, maths, ticks
from threehearts_arcana.arena_state import Arena, Placed
from threehearts_arcana.kinds.grounds import Device
from threehearts_arcana.rules.grounds import keep_clear
from threehearts_arcana.rules.halls import FOOTING, floor_round, hall_at, nearest
from threehearts_arcana.rules.loadout import selected_ultimate, slotted
from threehearts_arcana.state import Run, run_of
from threehearts_world import current_grid, popup, show_effect

MOST_DEVICES = 8
GOAL_RADIUS = 26
_STRIKE_REST = ticks(0.28)  # A quick weapon works a device no sooner than a slow and heavy one.
_TRAILS_BY = 16


def device_of(game: Game, placed: Placed) -> Device:
    return game.content.of(Device)[placed.device]


def standing(arena: Arena) -> list[Placed]:
    return [placed for placed in arena.devices if placed.age >= 0]


def is_erased(game: Game, skill: str) -> bool:
    devices = run_of(game).arena.devices
    return bool(devices) and any(placed.skill == skill and placed.age >= 0 for placed in devices)


def to_strike(game: Game) -> list[Placed]:
    return [placed for placed in standing(run_of(game).arena) if device_of(game, placed).worked_by == "strike"]


def share_worked(game: Game, placed: Placed) -> float:
    device = device_of(game, placed)
    return min(1, placed.work / (ticks(device.work) if device.worked_by == "stand" else device.work))


def goal_of(game: Game, arena: Arena, device: Device) -> Point:
    """The tile of the hall that is nearest to the place that it names."""
    grid = current_grid(game).unchanged
    return game.cached(
        ("arcana:goal", grid.key, arena.origin, device.goal),
        lambda: nearest(hall_at(game, arena.origin), *grid.start(device.goal)),
    )


def place(game: Game, arena: Arena, device: Device, at: tuple[float, float], *, fixed: bool) -> None:
    if len(arena.devices) >= MOST_DEVICES:
        return
    placed = Placed(device.id, *at, -ticks(device.warning), fixed)
    if device.takes_skill:
        held = [one.skill for one in arena.devices]
        skills = [one.id for one in (*slotted(game), selected_ultimate(game)) if one and one.id not in held]
        placed.skill = game.random("arcana:arena").choice(skills) if skills else None
    arena.devices.append(placed)


def update_devices(game: Game, run: Run, boss: Entity, passed: float) -> list[Placed]:
    """Returns those that have just been worked, which are gone."""
    arena, worked = run.arena, []
    for placed in arena.devices:
        device = device_of(game, placed)
        placed.age += passed
        placed.rest = max(0, placed.rest - passed)
        if device.shelters and not placed.led:
            keep_clear(game, arena, placed.x, placed.y, device.shelters)
        if not (placed.fixed or placed.led or (grid := current_grid(game)).fits(placed.x, placed.y, FOOTING)):
            placed.x, placed.y = nearest(floor_round(grid, *game.player.position), placed.x, placed.y)
        if placed.age - passed < 0 <= placed.age:
            _show(game, device.effect, placed)
            if placed.skill:
                popup(game, "arcana.boss.erased", game.player.x, game.player.y - 26, device.color, 0.85)
        if placed.age >= 0 and _is_worked(game, run, boss, placed, passed):
            _show(game, device.end_effect, placed)
            worked.append(placed)
    return worked


def _is_worked(game: Game, run: Run, boss: Entity, placed: Placed, passed: float) -> bool:
    device, at = device_of(game, placed), (placed.x, placed.y)
    near = math.dist(game.player.position, at) <= device.radius
    if device.worked_by == "touch":
        return near
    if device.worked_by == "lead":
        return _follow(game, run.arena, placed, near)
    if device.worked_by == "boss":
        hitboxes = (blow.hitbox() for blow in run.blows if blow.source == boss.uid)
        close = math.dist(boss.position, at) <= device.boss_within
        return close and any(hitbox and hitbox.touches(*at, device.radius) for hitbox in hitboxes)
    if device.worked_by == "stand":
        if near and not placed.work:
            _show(game, device.work_effect, placed)
        placed.work += passed * near
    elif not placed.rest:
        live = (cut for cut in run.cuts if cut.direct and 0 <= cut.age <= cut.lasts)
        if cut := next((cut for cut in live if cut.zone.touches(*at, device.radius)), None):
            placed.work, placed.rest = placed.work + 1 + cut.heavy, _STRIKE_REST
            _show(game, device.work_effect, placed)
    return share_worked(game, placed) >= 1


def _follow(game: Game, arena: Arena, placed: Placed, near: bool) -> bool:
    """It keeps at the player's heels, whatever is in the way."""
    device, (x, y) = device_of(game, placed), game.player.position
    if near and not placed.led:
        placed.led = True
        _show(game, device.work_effect, placed)
    if not placed.led:
        return False
    behind = _TRAILS_BY * (1 + [one for one in arena.devices if one.led].index(placed))
    if (slack := math.dist((x, y), (placed.x, placed.y)) - behind) > 0:
        angle = maths.atan2(y - placed.y, x - placed.x)
        placed.x, placed.y = placed.x + maths.cos(angle) * slack * 0.2, placed.y + maths.sin(angle) * slack * 0.2
    return math.dist((x, y), goal_of(game, arena, device)) <= GOAL_RADIUS


def _show(game: Game, effect: str | None, placed: Placed) -> None:
    if effect:
        show_effect(game, effect, placed.x, placed.y - 8)
