"""Carries out a staging's directions: the actors walk and pose, and the camera moves."""

import math

from threehearts import TICKS_PER_SECOND, Entity, Game, maths, ticks
from threehearts_story.dialogues import Dialogue
from threehearts_story.stagings import PLAYER, Blocking, Directions, Shot, Staging
from threehearts_story.state import Actor, Performance
from threehearts_world import TILE, Body, Role, WorldState, advance_clock, current_grid

CLOSING_TICKS = ticks(0.7)
_ANGLES = {"right": 0, "down": math.pi / 2, "left": math.pi, "up": -math.pi / 2}
_STEP = 3 * TILE / TICKS_PER_SECOND
_FADE, _RISE = 1 / ticks(1.5), 0.35
_ABOVE_BOX = 0.05  # The share of the view by which a shot is raised, to clear the dialogue box.
_FEET = 4


def towards(value: float, goal: float, step: float) -> float:
    return min(goal, value + step) if value < goal else max(goal, value - step)


def world_here(game: Game) -> WorldState | None:
    """None in a scene with no map, where there is no camera to move."""
    world = game.state(WorldState) if "maps" in game.content else None
    return world if world and world.scene == game.scene and world.map in game.content["maps"] else None


def entity_of(game: Game, id: str) -> Entity | None:
    return game.player if id == PLAYER else next((one for one in game.entities.values() if one.id == id), None)


def _place(playing: Performance, at: tuple[float, float]) -> tuple[float, float]:
    return playing.origin[0] + at[0] * TILE, playing.origin[1] + at[1] * TILE


def act(game: Game, playing: Performance, staging: Staging, given: Directions, *, at_once: bool = False) -> None:
    world = world_here(game)
    closing = playing.phase == "closing"
    alone = staging.bystanders == "leave" and not closing and playing.beat >= 0
    playing.bystanders = towards(playing.bystanders, 0 if alone else 1, 1 if at_once else 1 / CLOSING_TICKS)
    playing.shade = towards(playing.shade, 0 if closing else given.shade, 1 if at_once else _FADE * (1 + 2 * closing))
    roles = _speakers(game, staging) | {game.player.uid: Role()} if playing.beat >= 0 else {}
    for id, blocking in given.marks.items():
        entity = None if blocking.sprite else entity_of(game, id)
        if id not in playing.actors:
            x, y = entity.position if entity else _place(playing, blocking.at or (0, 0))
            playing.actors[id] = Actor(x=x, y=y, alpha=0 if blocking.sprite else None)
        actor = playing.actors[id]
        _follow(playing, actor, blocking, at_once or blocking.snap)
        if entity:
            entity.position = actor.x, actor.y
            pose = None if actor.moving else blocking.pose
            roles[entity.uid] = Role(pose, actor.posed / TICKS_PER_SECOND, actor.alpha, actor.lift)
        if entity and world:
            body = game.component(entity, Body)
            body.moving, body.facing = actor.moving, body.facing if actor.facing is None else actor.facing
    if world:
        world.roles, world.bystanders = roles, playing.bystanders
        _aim(game, world, playing, given.shot, at_once)
        if world.clock == playing.world_clock:  # Some scenes keep their own time behind a dialogue.
            advance_clock(game)
        playing.world_clock = world.clock


def _speakers(game: Game, staging: Staging) -> dict[int, Role]:
    lines = game.content.of(Dialogue)[staging.dialogue].lines if staging.dialogue else ()
    speakers = {line.speaker for line in lines}
    return {entity.uid: Role() for entity in game.entities.values() if entity.id in speakers}


def _follow(playing: Performance, actor: Actor, blocking: Blocking, at_once: bool) -> None:
    x, y = _place(playing, blocking.at) if blocking.at else (actor.x, actor.y)
    away, step = math.hypot(x - actor.x, y - actor.y), _STEP * blocking.pace
    actor.moving = away > step and not at_once
    if actor.moving:
        actor.facing, actor.posed = maths.atan2(y - actor.y, x - actor.x), 0
        actor.x, actor.y = actor.x + (x - actor.x) * step / away, actor.y + (y - actor.y) * step / away
    else:
        actor.x, actor.y, actor.posed = x, y, actor.posed + 1
        actor.facing = _ANGLES[blocking.face] if blocking.face else actor.facing
    if blocking.alpha is not None or blocking.sprite:
        solid = 1 if blocking.alpha is None else blocking.alpha
        actor.alpha = solid if at_once else towards(1 if actor.alpha is None else actor.alpha, solid, _FADE)
    actor.lift = towards(actor.lift, blocking.lift or 0, math.inf if at_once else _RISE)


def start_shot(game: Game, playing: Performance) -> None:
    world = world_here(game)
    x, y = (world.camera_x, world.camera_y) if world else (0, 0)
    playing.shot_from, playing.shot_clock = (x, y, playing.zoom), 0


def _aim(game: Game, world: WorldState, playing: Performance, shot: Shot | None, at_once: bool) -> None:
    if shot is None:
        return
    (x, y), zoom, length = _place(playing, shot.at), shot.zoom, ticks(shot.seconds)
    y += game.about.view[1] * _ABOVE_BOX / zoom - TILE / 2
    if playing.phase == "closing":
        (x, y), zoom, length = game.player.position, 1, CLOSING_TICKS
    playing.shot_clock = math.ceil(length) if at_once else playing.shot_clock + 1
    share = min(1, playing.shot_clock / length) if length else 1
    share *= share * (3 - 2 * share)
    x, y, playing.zoom = (old + (new - old) * share for old, new in zip(playing.shot_from, (x, y, zoom), strict=True))
    left, top, width, height = current_grid(game).bounds
    world.camera_x = _within(x, left, width, game.about.view[0] / playing.zoom)
    world.camera_y = _within(y, top, height, game.about.view[1] / playing.zoom)


def _within(at: float, start: float, size: float, seen: float) -> float:
    return start + size / 2 if size <= seen else min(max(at, start + seen / 2), start + size - seen / 2)


def release(game: Game, playing: Performance, *, anchored: bool) -> None:
    """The player stays on their mark, unless it is in a wall or, for marks that could fall anywhere, behind one."""
    if "maps" in game.content:
        game.state(WorldState).roles, game.state(WorldState).bystanders = {}, 1
    if PLAYER in playing.actors and world_here(game):
        game.component(game.player, Body).moving = False
        grid, (x, y), (from_x, from_y) = current_grid(game), game.player.position, playing.came_from
        far, heading = math.hypot(x - from_x, y - from_y), maths.atan2(y - from_y, x - from_x)
        if not grid.fits(x, y, _FEET) or not (anchored or grid.reach(from_x, from_y, heading, far) >= far):
            game.player.position = playing.came_from
