"""How creatures get about: crawling, hopping, flying, burrowing and clinging."""

import math

from threehearts import Game
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, METRE, Place
from threehearts_alchemy.rules.beings import Being
from threehearts_alchemy.rules.bodies import TICK, glide, toward
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.seals import cut, stop_at_seals

_HOVERS_ABOVE = 36
_HOP_EVERY, _HOP_SPEED = 70, 170
_SEGMENTS, _SEGMENT_GAP, _TUNNEL = 7, 8, 1.3  # A tunnel is so many times as wide as its burrower.
_FARTHEST_ROOF = 12 * METRE
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def is_walker(being: Being) -> bool:
    return being.creature.gait in ("crawl", "hop")


def roam(game: Game, being: Being) -> None:
    """One tick of going where its habits lead it, or else of keeping near the player or wandering."""
    flesh, gait = being.flesh, being.creature.gait
    if gait == "cling":
        _cling(game, being)
        return
    if gait == "burrow":
        _burrow(game, being)
    elif gait == "fly":
        _fly(being)
    else:
        _walk(game, being)
    if advance(game, being) and not flesh.sees_player and not being.goal:
        flesh.facing *= -1


def fall(game: Game, being: Being) -> None:
    rules, flesh = tuning(game).moving, being.flesh
    floats = flesh.submerged > 0.5 and is_walker(being)
    flesh.vy = toward(flesh.vy, -rules.float_speed if floats else rules.fall_speed, rules.gravity * TICK)


def advance(game: Game, being: Being) -> bool:
    """Move it by its speed. True if a wall stopped it."""
    entity, flesh, was_y = being.entity, being.flesh, being.entity.y
    if being.creature.gait == "burrow":
        _tunnel(game, being)
        wall = False
    else:
        wall = glide(game, entity, flesh).wall
    stop_at_seals(game, entity, flesh, was_y)
    if (guards := being.creature.guards) and (post := flesh.mind.post):
        # It keeps to its hall and its floor, so that nothing can trap it where it cannot be wounded.
        far, (_, tall) = guards.range_metres * METRE, being.creature.size
        x, y = min(max(entity.x, post[0] - far), post[0] + far), min(max(entity.y, post[1] - far), post[1])
        if wall and is_walker(being):
            cut(game, entity.x + flesh.facing * being.creature.size[0] / 2, entity.y - tall / 2 - CELL, tall / 2 + CELL)
        if y < entity.y:
            flesh.vy, flesh.grounded = 0, True
        wall, entity.x, entity.y = wall or x != entity.x, x, y
    return wall


def _is_still(being: Being) -> bool:
    return bool(being.flesh.winding or being.flesh.mind.reeling)


def _pace(being: Being) -> float:
    """Its speed across, when nothing leads it up or down."""
    flesh, x = being.flesh, being.entity.x
    if being.goal and not _is_still(being):
        flesh.facing = 1 if being.goal[0] > x else -1
    near = abs(being.goal[0] - x) < 4 if being.goal else False
    close = not being.goal and flesh.sees_player and abs(being.quarry.x - x) < being.creature.keeps_away
    if _is_still(being) or near or close:
        return 0
    return flesh.facing * being.creature.speed * being.haste * (2 if flesh.burning else 1)


def _walk(game: Game, being: Being) -> None:
    flesh, pace = being.flesh, _pace(being)
    fall(game, being)
    if being.creature.gait == "crawl" or flesh.submerged > 0.5:
        flesh.vx = toward(flesh.vx, pace, 400 * TICK)
    elif flesh.grounded and pace and being.every(_HOP_EVERY):
        flesh.vx, flesh.vy = pace, -_HOP_SPEED
    elif flesh.grounded:
        flesh.vx = toward(flesh.vx, 0, 600 * TICK)


def _towards(being: Being, goal: Place) -> Place:
    """The velocity that takes it there, slowing as it arrives."""
    (x, y), speed = being.middle, being.creature.speed * being.haste
    share = min(4, speed / max(1e-6, math.dist((x, y), goal)))
    return (goal[0] - x) * share, (goal[1] - y) * share


def _fly(being: Being) -> None:
    flesh, speed = being.flesh, being.creature.speed
    flutter = abs((being.now + being.entity.uid) % 120 - 60) / 30 - 1
    if being.goal and not _is_still(being):
        vx, vy = _towards(being, being.goal)
        flesh.facing = flesh.facing if abs(vx) < 8 else 1 if vx > 0 else -1
        vy += flutter * 8
    else:
        above = being.quarry.y - _HOVERS_ABOVE - being.entity.y
        lift = max(-1, min(1, above / 20)) * flesh.sees_player
        vx, vy = _pace(being), (-1 if flesh.submerged else lift + flutter * 0.6) * speed
    grip = 200 * TICK * being.haste
    flesh.vx, flesh.vy = toward(flesh.vx, vx, grip), toward(flesh.vy, vy, grip)


def _burrow(game: Game, being: Being) -> None:
    """It steers only while it has a wall to push on."""
    flesh, matter, (x, y) = being.flesh, matter_of(game), being.middle
    reach = max(being.creature.size) * _TUNNEL / 2 + 4 * CELL
    if not flesh.grounded and not any(matter.is_ground(x + dx * reach, y + dy * reach) for dx, dy in _SIDES):
        fall(game, being)
        return
    vx, vy = _towards(being, being.goal) if being.goal and not _is_still(being) else (0, 0)
    grip = (900 if _is_still(being) else 240) * TICK
    flesh.vx, flesh.vy = toward(flesh.vx, vx, grip), toward(flesh.vy, vy, grip)


def _tunnel(game: Game, being: Being) -> None:
    entity, flesh, matter, size = being.entity, being.flesh, matter_of(game), max(being.creature.size)
    entity.x = min(max(entity.x + flesh.vx * TICK, size), matter.width * CELL - size)
    entity.y = min(max(entity.y + flesh.vy * TICK, 2 * size), matter.height * CELL - size)
    flesh.grounded, trail = False, flesh.mind.trail
    if not trail or math.dist(trail[0], being.middle) >= _SEGMENT_GAP:
        trail[:] = [being.middle, *trail[: _SEGMENTS - 1]]
        cut(game, *being.middle, size * _TUNNEL / 2 + CELL)
        if len(trail) > 1 and being.every(3):
            game.shell.play("alchemy:grind")


def _cling(game: Game, being: Being) -> None:
    """It takes hold of the roof over its lair, and falls if that goes."""
    entity, flesh, matter, tall = being.entity, being.flesh, matter_of(game), being.creature.size[1]
    if not flesh.mind.trail:
        rises = range(0, _FARTHEST_ROOF, CELL)
        entity.y -= next((up for up in rises if matter.is_ground(entity.x, entity.y - tall - up - 1)), 0)
        flesh.mind.trail = [being.middle]
    if flesh.vy or not any(matter.is_ground(entity.x + aside, entity.y - tall - 1) for aside in (0, -CELL, CELL)):
        fall(game, being)
        advance(game, being)
