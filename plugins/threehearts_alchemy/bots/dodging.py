"""How a bot keeps out of the way of missiles, rushes and falling rock, from what their warnings show."""

from collections.abc import Iterator
from typing import NamedTuple

from threehearts import FULL_TILT, Game, Input
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, METRE, Place
from threehearts_alchemy.rules.attacks import GRAVITY, Ram, Rush, attack_of
from threehearts_alchemy.rules.bodies import PLAYER_SIZE, TICK, bodies, middle_of, toward
from threehearts_alchemy.rules.hero import JUMP
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.roof_falls import HIGHEST_ROOF
from threehearts_alchemy.state import Flesh, run_of

_STEP, _STEPS, _CLEARANCE = 3 * TICK, 16, 6


class _Threat(NamedTuple):
    places: list[Place | None]  # at each step
    wide: float  # How near the player's middle must not come.
    tall: float


def _slabs(game: Game, times: list[float]) -> Iterator[_Threat]:
    """Rock that trembles or falls nearby, and is big enough to hurt."""
    rules = tuning(game)
    for slab in matter_of(game).rockfall.slabs:
        left, top, right, bottom = (side * CELL for side in slab.area)
        if slab.mass * 5 > rules.upheaval.crush_cells and abs(bottom - game.player.y) < 10 * METRE:
            speed = slab.speed / 256 * CELL / TICK
            falls = (max(0, time - slab.waits * TICK) for time in times)
            places = [((left + right) / 2, (top + bottom) / 2 + (speed + GRAVITY * fall / 2) * fall) for fall in falls]
            yield _Threat([*places], (right - left + PLAYER_SIZE[0]) / 2, (bottom - top + PLAYER_SIZE[1]) / 2 + 3)


def _threats(game: Game) -> Iterator[_Threat]:
    times, (wide, tall) = [_STEP * (step + 1) for step in range(_STEPS)], PLAYER_SIZE
    for one in run_of(game).missiles:
        if one.source != game.player.uid:
            sag = GRAVITY * one.arcs / 2
            places = [(one.x + one.vx * time, one.y + one.vy * time + sag * time * time) for time in times]
            yield _Threat([*places], wide / 2 + _CLEARANCE + 3, tall / 2 + _CLEARANCE)
    if (crack := run_of(game).hero.din.crack) and (falls := tuning(game).roof_falls):
        yield _Threat([None] * (_STEPS - 4) + [crack] * 4, falls.radius + wide, 2 * HIGHEST_ROOF)
    yield from _slabs(game, times)
    for body in bodies(game):
        flesh, creature = game.component(body, Flesh), game.content.of(Creature).get(body.id)
        if not (creature and (flesh.winding or flesh.mind.rush)):
            continue
        if isinstance(rush := attack_of(creature, flesh.mind.move), Rush):
            (x, y), (dx, dy) = middle_of(game, body), flesh.mind.aim
            speed, starts = (rush.speed if isinstance(rush, Ram) else 200), flesh.winding * TICK
            ends = flesh.mind.rush * TICK or starts + rush.lane() / speed
            gone = [(time - starts) * speed if starts <= time <= ends + _STEP else None for time in times]
            yield _Threat(
                [None if far is None else (x + dx * far, y + dy * far) for far in gone],
                (creature.size[0] + wide) / 2 + _CLEARANCE,
                (creature.size[1] + tall) / 2 + _CLEARANCE / 2,
            )


def _course(game: Game, across: int, jumps: bool) -> list[Place]:
    """Roughly where the player's middle will be at each step."""
    rules, matter, flesh = tuning(game).moving, matter_of(game), game.component(game.player, Flesh)
    (x, y), vx, half = middle_of(game, game.player), flesh.vx, PLAYER_SIZE[1] / 2
    vy, lift = -rules.jump_speed if jumps and flesh.grounded else flesh.vy, 1 - run_of(game).hero.hover_used
    places = []
    for _ in range(_STEPS):
        vx = toward(vx, across * (rules.swim_speed if flesh.submerged else rules.run_speed), rules.air_grip * _STEP)
        if jumps and lift > 0 and vy >= -rules.hover_speed:
            vy, lift = toward(vy, -rules.hover_speed, rules.hover_thrust * _STEP), lift - _STEP / rules.hover_time
        else:
            vy = 0 if flesh.submerged > 0.5 else min(vy + rules.gravity * _STEP, rules.fall_speed)
        x += vx * _STEP * (not matter.is_ground(x + vx * _STEP * 2, y))
        vy *= not matter.is_ground(x, y + vy * _STEP + (half if vy > 0 else -half))
        y += vy * _STEP
        places.append((x, y))
    return places


def _safe_for(course: list[Place], threats: list[_Threat]) -> int:
    for step, (x, y) in enumerate(course):
        for places, wide, tall in threats:
            if (at := places[step]) and abs(at[0] - x) < wide and abs(at[1] - y) < tall:
                return step
    return _STEPS


def dodge(game: Game, given: Input) -> tuple[Input, bool]:
    """The same input if that is safe, and otherwise the safest. Also whether a hit is about to land all the same."""
    if not (threats := list(_threats(game))):
        return given, False
    meant = (round(given.move_x / FULL_TILT), bool(given.buttons & JUMP))
    best, longest = meant, -1
    for choice in dict.fromkeys([meant, *((across, up) for up in (False, True) for across in (meant[0], 0, -1, 1))]):
        if (steps := _safe_for(_course(game, *choice), threats)) > longest:
            best, longest = choice, steps
        if steps == _STEPS:
            break
    grounded = game.component(game.player, Flesh).grounded
    jumps = best[1] and not (best != meant and grounded and game.held(JUMP))  # A jump needs a fresh press.
    buttons = given.buttons & ~int(JUMP) | (int(JUMP) if jumps else 0)
    return given._replace(move_x=best[0] * FULL_TILT, buttons=buttons), longest < 3
