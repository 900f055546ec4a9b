"""Each status shows on its bearer three ways: an icon, a tint and particles."""

import math

from threehearts import TICKS_PER_SECOND, Entity, Frame, Game, Layer
from threehearts_arcana.rules.statuses import Bearer, borne
from threehearts_world import Effect, draw_effect

_ICON_SPACING = 9


def tint_of(game: Game, bearer: Bearer) -> str:
    statuses = borne(game, bearer)
    return statuses[-1].tint if statuses else "#ffffff"


def draw_statuses(game: Game, frame: Frame, entity: Entity, bearer: Bearer, height: float) -> None:
    statuses = borne(game, bearer)
    for index, status in enumerate(statuses):
        x = entity.x + (index - (len(statuses) - 1) / 2) * _ICON_SPACING
        frame.sprite(status.icon, x, entity.y - height - 3, layer=Layer.EFFECTS)
        if status.effect:
            effect = game.content.of(Effect)[status.effect]
            progress = game.tick / TICKS_PER_SECOND / effect.duration
            draw_effect(
                frame, effect, entity.x, entity.y - height / 2, progress, -math.pi / 2, 1, entity.uid, repeat=True
            )
