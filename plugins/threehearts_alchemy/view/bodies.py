"""Draws a body with its coat, for the player and creatures alike."""

import math

from threehearts import TICKS_PER_SECOND, Entity, Frame, Game
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.state import Flesh
from threehearts_world import Body, Effect, WorldState, draw_effect

_FLASH_TICKS = 5


def tint_of(game: Game, entity: Entity) -> str:
    flesh = game.component(entity, Flesh)
    if game.state(WorldState).clock - game.component(entity, Body).struck_at < _FLASH_TICKS:
        return "#ff9a90"
    return "#ffb890" if flesh.burning else "#b0a078" if flesh.oily else "#a8d0ff" if flesh.wet else "#ffffff"


def draw_body(
    game: Game, frame: Frame, entity: Entity, sprite: str, pose: str, squash: float, alpha: float = 1
) -> None:
    flesh, time = game.component(entity, Flesh), (game.state(WorldState).clock + entity.uid * 7) / TICKS_PER_SECOND
    scale, tint = (1 + squash, 1 - squash), tint_of(game, entity)
    frame.sprite(
        sprite, entity.x, entity.y + 1, pose, time, flip=flesh.facing < 0, scale=scale, color=tint, alpha=alpha
    )
    x, y = middle_of(game, entity)
    coat = "burning" if flesh.burning else "oily" if flesh.oily else "wet" if flesh.wet else None
    if not flesh.submerged and (effect := game.content.of(Effect).get(f"alchemy:coat_{coat}")):
        draw_effect(frame, effect, x, y, time / effect.duration, -math.pi / 2, 1, entity.uid, repeat=True)
    if flesh.burning:
        frame.light(x, y, 110, "#ffb060", 1.7)
