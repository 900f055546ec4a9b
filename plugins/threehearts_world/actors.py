"""What walks: its body, its look, and the player's own steps."""

import math
from dataclasses import dataclass
from functools import partial

from pydantic import Field

from threehearts import FULL_TILT, TICKS_PER_SECOND, Entity, Frame, Game, Layer, Record, maths
from threehearts_art import INK, SpriteRef
from threehearts_ui import assists
from threehearts_world.grid import Grid
from threehearts_world.lights import Light
from threehearts_world.movement import move
from threehearts_world.state import WorldState

PLAYER = "world:player"
FLASH_TICKS = 5


class Avatar(Record):
    """The player's look and gait. The record `world:player` is the one in use, so change it with a patch."""

    named_by_code = (("avatars", PLAYER),)
    """No patch may delete `world:player`."""

    sprite: SpriteRef
    """The sprite that the player is drawn with."""
    move_speed: float = Field(gt=0, le=2000)
    """How many pixels the player walks in a second."""
    radius: float = Field(gt=0, le=7)
    """Half the side of the square that walls stop, in pixels."""
    light: Light
    """The light that the player carries."""


@dataclass(slots=True)
class Body:
    """The component of an entity that walks and can be struck."""

    facing: float = math.pi / 2
    """The way that it faces, in radians clockwise from east."""
    moving: bool = False
    """Whether it is walking, and so is drawn with its `walk` animation."""
    struck_at: int = -1000
    """The world's `clock` when it was last hurt."""
    struck_by: int | None = None
    """The `uid` of the entity that last hurt it, if one did."""
    struck_with: str | None = None
    """The id of the attack that last hurt it, if that had one."""
    damage_owed: int = 0
    """The hundredths of a hit point that the damage assist carries over to the next blow."""
    height: float = 22
    """How many pixels over its feet its numbers appear, so that they keep off its face."""


def avatar(game: Game) -> Avatar:
    """The player's look and gait."""
    return game.content.of(Avatar)[PLAYER]


def walk(game: Game, grid: Grid, passed: float, pace: float = 1.0) -> None:
    """Move the player as the input says."""
    body, dx, dy = game.component(game.player, Body), game.input.move_x, game.input.move_y
    body.moving = bool(dx or dy)
    if body.moving:
        gait = avatar(game)
        step = gait.move_speed * pace * passed / TICKS_PER_SECOND / max(FULL_TILT, math.hypot(dx, dy))
        body.facing = maths.atan2(dy, dx)
        move(grid, game.player, dx * step, dy * step, gait.radius)


def facing_tag(angle: float) -> str:
    """The ending of an animation's name for an angle in radians: "down", "up" or "side"."""
    sin = maths.sin(angle)
    return "down" if sin > 0.75 else "up" if sin < -0.75 else "side"


def draw_actor(
    game: Game,
    frame: Frame,
    entity: Entity,
    sprite: str,
    *,
    pose: str | None = None,
    time: float | None = None,
    shadow: float = 7,
    height: float = 0,
    squash: float = 0,
    alpha: float = 1,
    tint: str = "#ffffff",
) -> None:
    """Its shadow and its sprite, facing the right way and flashing when struck. Art faces right."""
    world, body = game.state(WorldState), game.component(entity, Body)
    if role := world.roles.get(entity.uid):
        pose, time, height = role.pose, role.seconds if role.pose else None, height + role.lift
        alpha = alpha if role.alpha is None else role.alpha
    else:
        alpha *= world.bystanders
    x, y = math.floor(entity.x + 0.5), math.floor(entity.y + 0.5)
    frame.circle(x, y + 2, shadow / (1 + height / 60), INK, 0.45 * alpha, Layer.GROUND, squash=0.42)
    since = world.clock - body.struck_at
    if since < 2 * FLASH_TICKS:
        squash += 0.22 * (1 - since / (2 * FLASH_TICKS)) * min(1, 9 / max(1, shadow))
    side = facing_tag(body.facing)
    flash = assists(game).flash if since < FLASH_TICKS else 0
    draw = partial(
        frame.sprite,
        sprite,
        x,
        y + 3 - height,
        f"{pose or ('walk' if body.moving else 'idle')}_{side}",
        (world.time + entity.uid * 7) / TICKS_PER_SECOND if time is None else time,
        flip=maths.cos(body.facing) < -0.01 and (side == "side" or entity is not game.player or role is not None),
        scale=(1 + squash, 1 - squash),
        depth=y,
    )
    if flash < 1:
        draw(color=tint, alpha=alpha)
    if flash:  # A large body that went all white on each blow of a combo would be a strobe.
        draw(flash=shadow < 16, color="#ffffff" if shadow < 16 else "#ffb0a0", alpha=alpha * flash)
