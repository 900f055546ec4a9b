"""Draws creatures, and the warnings of their attacks."""

import math
from itertools import pairwise

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Entity, Frame, Game, Layer, ticks
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.rules.attacks import Rush, attack_of
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.state import Flesh
from threehearts_alchemy.view.bodies import draw_body, tint_of
from threehearts_art import INK
from threehearts_world import WorldState, shine

WARNING = "#fb575e"
_BEYOND_VIEW = 80


def draw_creatures(game: Game, frame: Frame, alpha: float) -> None:
    for entity in game.entities.values():
        x, y = entity.x - frame.camera[0], entity.y - frame.camera[1]
        in_view = -_BEYOND_VIEW < x < VIEW_WIDTH + _BEYOND_VIEW and -_BEYOND_VIEW < y < VIEW_HEIGHT + _BEYOND_VIEW
        if in_view and (creature := game.content.of(Creature).get(entity.id)):
            _draw_creature(game, frame, entity, creature, alpha)


def draw_warning(frame: Frame, at: Place, radius: float, left: float) -> None:
    """A ring that closes on a place, as `left` runs from 1 to 0."""
    radius += 14 * left
    frame.circle(*at, radius + 1, INK, 0.7, inner=radius - 2)
    frame.circle(*at, radius, WARNING, inner=radius - 1.2)


def draw_lane(frame: Frame, start: Place, aim: Place, length: float, half: float, left: float) -> None:
    """The strip that something is about to sweep. It fills as `left` runs from 1 to 0."""

    def at(along: float, aside: float) -> Place:
        return start[0] + aim[0] * along - aim[1] * aside, start[1] + aim[1] * along + aim[0] * aside

    filled, corners = length * (1 - left), [at(0, -half), at(length, -half), at(length, half), at(0, half)]
    frame.quad(corners, WARNING, 0.1)
    frame.quad([at(0, -half), at(filled, -half), at(filled, half), at(0, half)], WARNING, 0.24)
    for a, b in pairwise(corners):
        frame.line(a, b, 3, INK, 0.5)
        frame.line(a, b, 1, WARNING)


def _pose(creature: Creature, flesh: Flesh) -> str:
    mind = flesh.mind
    poses = {
        "reel": mind.reeling,
        "windup": flesh.winding,
        "strike": mind.rush,
        "leap": creature.gait == "hop" and not flesh.grounded,
        "full": mind.belly or mind.master,
    }
    return next((pose for pose, holds in poses.items() if holds), "idle")


def _draw_creature(game: Game, frame: Frame, entity: Entity, creature: Creature, alpha: float) -> None:
    flesh, (x, y) = game.component(entity, Flesh), middle_of(game, entity)
    if creature.gait == "burrow":
        _draw_burrower(game, frame, entity, creature, alpha)
    else:
        draw_body(game, frame, entity, creature.sprite, _pose(creature, flesh), 0, alpha)
    if creature.light:
        shine(game, frame, creature.light, x, y, entity.uid)
    if flesh.winding and (attack := attack_of(creature, flesh.mind.move)):
        left, (wide, tall), aim = min(1, flesh.winding / ticks(attack.warning)), creature.size, flesh.mind.aim
        if isinstance(attack, Rush):
            front, half = (abs(aim[0]) * wide + abs(aim[1]) * tall) / 2, (abs(aim[1]) * wide + abs(aim[0]) * tall) / 2
            draw_lane(frame, (x, y), aim, attack.lane() + front, half, left)
        else:
            draw_warning(frame, (x, y), max(wide, tall) / 2 + 3, left)
    if entity.hp < entity.max_hp and not creature.guards:
        left, top = round(x) - 8, round(entity.y) - creature.size[1] - 8
        frame.rect(left - 1, top - 1, 18, 4, INK, alpha, Layer.EFFECTS)
        frame.rect(left, top, math.ceil(16 * entity.hp / entity.max_hp), 2, WARNING, alpha, Layer.EFFECTS)


def _draw_burrower(game: Game, frame: Frame, entity: Entity, creature: Creature, alpha: float) -> None:
    """Its rings follow where its head has been."""
    flesh, head = game.component(entity, Flesh), middle_of(game, entity)
    time, trail, tint = game.state(WorldState).clock / TICKS_PER_SECOND, flesh.mind.trail, tint_of(game, entity)
    on = min(1, math.dist(head, trail[0]) / max(1, math.dist(*trail[:2]))) if trail[1:] else 0
    for index, (ahead, behind) in enumerate(pairwise(trail), 1):
        x, y = behind[0] + (ahead[0] - behind[0]) * on, behind[1] + (ahead[1] - behind[1]) * on
        angle, swell = math.atan2(ahead[1] - behind[1], ahead[0] - behind[0]), 1 + 0.08 * math.sin(time * 9 - index)
        pose, depth = "tail" if index == len(trail) - 1 else "body", entity.y - index
        frame.sprite(creature.sprite, x, y, pose, angle=angle, scale=(1, swell), color=tint, alpha=alpha, depth=depth)
    neck = trail[1] if trail[1:] else (head[0] - flesh.facing, head[1])
    dx, dy = flesh.mind.aim if flesh.winding or flesh.mind.rush else (head[0] - neck[0], head[1] - neck[1])
    pose, angle = _pose(creature, flesh), math.atan2(dy, dx)
    frame.sprite(creature.sprite, *head, pose, time, angle=angle, color=tint, alpha=alpha, depth=entity.y)
