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
    """The player's look and gait."""

    named_by_code = (("avatars", PLAYER),)

    sprite: SpriteRef
    move_speed: float = Field(gt=0, le=2000)
    """Pixels a second."""
    radius: float = Field(gt=0, le=7)
    light: Light


@dataclass(slots=True)
class Body:
    facing: float = math.pi / 2
    """radians, clockwise from east."""
    moving: bool = False
    struck_at: int = -1000
    """On the world's clock."""
    struck_by: int | None = None
    struck_with: str | None = None
    damage_owed: int = 0
    """In hundredths of a hit point, under the damage assist."""


def avatar(game: Game) -> Avatar:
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
        flip=maths.cos(body.facing) < -0.01 and (side == "side" or entity is not game.player),
        scale=(1 + squash, 1 - squash),
        depth=y,
    )
    if flash < 1:
        draw(color=tint, alpha=alpha)
    if flash:  # A large body that went all white on each blow of a combo would be a strobe.
        draw(flash=shadow < 16, color="#ffffff" if shadow < 16 else "#ffb0a0", alpha=alpha * flash)
