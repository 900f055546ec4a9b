"""Each status shows on its bearer three ways: an icon, a tint and particles."""

import math

from threehearts import TICKS_PER_SECOND, Entity, Frame, Game, Layer
from threehearts_arcana.rules.statuses import Bearer, borne
from threehearts_world import Effect, draw_effect, to_view

_ICON_SPACING, _DIGIT = 9, 5


def tint_of(game: Game, bearer: Bearer) -> str:
    statuses = borne(game, bearer)
    return statuses[-1].tint if statuses else "#ffffff"


def draw_statuses(game: Game, frame: Frame, entity: Entity, bearer: Bearer, height: float) -> None:
    statuses = borne(game, bearer)
    counts = [str(stacks) * (stacks > 1) for stacks in (bearer.statuses[status.id].stacks for status in statuses)]
    x = entity.x - (_ICON_SPACING * (len(statuses) - 1) + _DIGIT * len("".join(counts))) / 2
    for status, count in zip(statuses, counts, strict=True):
        frame.sprite(status.icon, x, entity.y - height - 3, layer=Layer.EFFECTS)
        if count and not game.paused:
            frame.text(count, *to_view(frame, x + 4, entity.y - height - 11), 7, status.tint, bold=True, outline=True)
        x += _ICON_SPACING + _DIGIT * len(count)
        if status.effect:
            effect = game.content.of(Effect)[status.effect]
            progress = game.tick / TICKS_PER_SECOND / effect.duration
            draw_effect(
                frame, effect, entity.x, entity.y - height / 2, progress, -math.pi / 2, 1, entity.uid, repeat=True
            )
