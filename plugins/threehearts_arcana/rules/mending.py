"""A healer picks the worst hurt of its side, and mends it unless it is struck first."""

import math

from threehearts import Entity, Game, round_half_up, ticks
from threehearts_arcana.kinds.monsters import Mending, Situation
from threehearts_arcana.state import Mind
from threehearts_world import Body, WorldState, heal, on_screen, popup, show_effect


def begin_mending(situation: Situation, mending: Mending) -> bool:
    game, entity, mind = situation.game, situation.entity, situation.mind
    if mind.trick_at > game.state(WorldState).time or not on_screen(game, *entity.position):
        return False
    # Two healers that mended each other could never be beaten.
    others = [ally for ally, monster in situation.allies() if not monster.mends and monster.type != "boss"]
    hurt = [
        one
        for one in (*others, *[entity] * mending.itself)
        if 0 < one.hp <= one.max_hp * (1 - mending.share / 2)
        and math.dist(one.position, entity.position) <= mending.range
    ]
    if not hurt:
        return False
    mind.mode, mind.ally = "mending", min(hurt, key=lambda one: one.hp / one.max_hp).uid
    mind.timer = mind.started = ticks(mending.duration)
    mind.trick_at = game.state(WorldState).time + ticks(mending.duration + mending.cooldown)
    game.shell.play("arcana:mending")
    return True


def finish_mending(game: Game, mind: Mind, mending: Mending) -> None:
    if patient := game.entities.get(mind.ally or 0):
        heal(game, patient, max(1, round_half_up(patient.max_hp * mending.share)))
        show_effect(game, "arcana:foe_mended", patient.x, patient.y - 10)


def interrupt_mending(game: Game, entity: Entity, mind: Mind) -> None:
    mind.mode, mind.timer = "free", 0
    game.shell.play("arcana:mending_cut")
    popup(game, "arcana.interrupted", entity.x, entity.y - game.component(entity, Body).height, "#a2c762", 0.85)
