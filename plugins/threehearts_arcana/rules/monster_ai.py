"""Monsters thinking and moving."""

import math
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from threehearts import TICKS_PER_SECOND, Entity, Game, PhaseChangeEvent, maths, ticks
from threehearts_arcana.kinds.monsters import Monster, Situation, with_affix
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.ambushes import begin_hiding, come_up, stalk
from threehearts_arcana.rules.events import MonsterSpawnEvent
from threehearts_arcana.rules.hazards import drift
from threehearts_arcana.rules.mending import begin_mending, finish_mending
from threehearts_arcana.rules.monster_attacks import cancel_attack
from threehearts_arcana.rules.new_game_plus import full_hp
from threehearts_arcana.rules.shields import raised_shield, turn_towards
from threehearts_arcana.rules.statuses import factor, is_helpless
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.state import Blow, Mind, MindMode, run_of
from threehearts_story import StoryState, talk
from threehearts_world import Body, Grid, WorldState, move, show_effect

THINK_EVERY = 6  # ticks; monsters take turns, so a crowd costs little
_FIRST_ATTACK_DELAY = (0.3, 1.2)
_SUMMON_DISTANCE = 60
_LEAP_SHARE, _LEAP_HEIGHT = 0.5, 56  # It is in the air for the last half of its warning.
_ELBOW_ROOM = 32
_FIRST_TRICK_DELAY = (0.4, 1.6)
_OVERHEAD = 14  # A health bar and a row of icons lie between a monster's head and its numbers.
UNSEEN = ("arriving", "hiding")  # Such a monster is neither aimed at nor in the way.
_OUT_OF_REACH = (*UNSEEN, "changing")


class Foe(NamedTuple):
    entity: Entity
    monster: Monster
    mind: Mind


def foes_of(game: Game) -> list[Foe]:
    monsters = game.content.of(Monster)
    foes = []
    for entity in game.entities.values():
        if monster := monsters.get(entity.id):
            mind = game.component(entity, Mind)
            foes.append(Foe(entity, with_affix(game, monster, mind.affix) if mind.affix else monster, mind))
    return foes


def spawn_monster(game: Game, id: str, position: tuple[float, float], affix: str | None = None) -> Entity:
    """Add a monster to a chapter. Its place is marked first, and it can act and be hit a moment later.

    `affix` is the id of an affix for it to bear, such as "arcana:restless".
    """
    monster = with_affix(game, game.content.of(Monster)[id], affix)
    entity = game.spawn(monster.id, position, full_hp(game, monster))
    mind, body = game.component(entity, Mind), game.component(entity, Body)
    set_mode(mind, "arriving", ticks(tuning(game).spawn_warning))
    mind.affix, body.height = affix, monster.height + _OVERHEAD * (2 if affix else 1)
    body.facing = maths.atan2(game.player.y - entity.y, game.player.x - entity.x)
    game.emit(MonsterSpawnEvent(entity))
    return entity


def set_mode(mind: Mind, mode: MindMode, duration: float) -> None:
    mind.mode, mind.timer, mind.started, mind.pace = mode, duration, duration, 0


def can_be_hit(foe: Foe) -> bool:
    mind = foe.mind
    return not foe.monster.fixture and mind.mode not in _OUT_OF_REACH and mind.height < _LEAP_HEIGHT / 2


def update_minds(game: Game, grid: Grid, foes: list[Foe], passed: float) -> None:
    clock = game.state(WorldState).clock
    for foe in foes:
        entity, monster, mind = foe
        if mind.mode == "free":
            if mind.statuses and is_helpless(game, mind):
                mind.pace = 0
            elif (clock + entity.uid) % THINK_EVERY == 0:
                _decide(Situation(game, grid, entity, monster, mind))
        else:
            mind.timer -= passed
            if mind.timer <= 0:
                _time_is_up(game, grid, foe)
            elif monster.ambush and mind.mode == "hiding" and (clock + entity.uid) % THINK_EVERY == 0:
                stalk(Situation(game, grid, entity, monster, mind), monster.ambush)


def _decide(situation: Situation) -> None:
    game, monster, mind = situation.game, situation.monster, situation.mind
    mind.pace = 0
    if monster.mends and begin_mending(situation, monster.mends):
        return
    if monster.ambush and begin_hiding(situation, monster.ambush):
        return
    for decision in monster.decision_tree:
        if game.guarded(decision.condition.holds, situation) and game.guarded(decision.action.run, situation):
            break
    if mind.mode != "free":
        return
    if monster.shield and raised_shield(game, monster, mind):
        turn_towards(game, situation.entity, monster.shield, situation.angle, THINK_EVERY)
    else:
        game.component(situation.entity, Body).facing = situation.angle


def _time_is_up(game: Game, grid: Grid, foe: Foe) -> None:
    entity, monster, mind = foe
    ended, attack = mind.mode, monster.attack(mind.attack)
    set_mode(mind, "free", 0)
    if ended == "attacking" and attack:
        mind.height = 0
        mind.attacks_made += 1
        _summon(game, grid, entity, attack.summons)
        share = monster.phase(mind.phase).stat_changes.recovery * (
            1 if monster.type == "boss" else terms(game).recovery
        )
        set_mode(mind, "recovering", ticks(attack.recovery * share))
        if attack.kills_self:
            body = game.component(entity, Body)
            entity.hp, body.struck_by, body.struck_with = 0, entity.uid, attack.id
    elif ended == "arriving":
        show_effect(game, "arcana:arrive", entity.x, entity.y)
        now, chance = game.state(WorldState).time, game.random("arcana:attacks")
        mind.ready_at = {attack.id: now + ticks(chance.uniform(*_FIRST_ATTACK_DELAY)) for attack in monster.attacks}
        if monster.mends or monster.ambush:
            mind.trick_at = now + ticks(chance.uniform(*_FIRST_TRICK_DELAY))
        if monster.type == "boss":
            enter_phase(game, foe, 1)
    elif ended == "mending" and monster.mends and not is_helpless(game, mind):
        finish_mending(game, mind, monster.mends)
    elif ended == "hiding" and monster.ambush:
        come_up(Situation(game, grid, *foe), monster.ambush)
        set_mode(mind, "staggered", ticks(monster.ambush.dazed_for))
    elif ended == "changing":
        show_effect(game, "arcana:phase_burst", entity.x, entity.y - 20)
        enter_phase(game, foe, mind.phase + 1)


def _summon(game: Game, grid: Grid, caller: Entity, ids: tuple[str, ...]) -> None:
    room = tuning(game).most_minions - sum(foe.mind.summoned for foe in foes_of(game)) if ids else 0
    for id in ids[: max(0, room)]:
        angle = game.random("arcana:waves").uniform(0, math.tau)
        gone = grid.reach(caller.x, caller.y, angle, _SUMMON_DISTANCE, 7, over_gaps=False)
        minion = spawn_monster(game, id, (caller.x + maths.cos(angle) * gone, caller.y + maths.sin(angle) * gone))
        mind = game.component(minion, Mind)
        mind.summoned, mind.caller = True, caller.uid


def enter_phase(game: Game, foe: Foe, number: int) -> None:
    foe.mind.phase = number
    game.emit(PhaseChangeEvent(foe.entity.id, number - 1, number))
    dialogue = foe.monster.phase(number).dialogue
    if dialogue and dialogue not in game.state(StoryState).heard:
        talk(game, dialogue)


def check_phases(game: Game, foes: list[Foe]) -> None:
    for foe in foes:
        entity, monster, mind = foe
        if mind.phase < len(monster.phases) and entity.hp and can_be_hit(foe):
            coming = monster.phases[mind.phase]
            needed = coming.attacks_survived
            if entity.hp / entity.max_hp <= coming.hp_threshold if needed is None else mind.attacks_made >= needed:
                mind.statuses.clear()
                cancel_attack(game, entity, shots_too=True)
                set_mode(mind, "changing", ticks(coming.transition_duration))
                show_effect(game, "arcana:phase_gather", entity.x, entity.y - 24)


def move_monsters(game: Game, grid: Grid, foes: list[Foe], passed: float) -> None:
    others = [blow for blow in run_of(game).blows if blow.motion != "shot"]  # Most of a crowd's blows are shots.
    carried = {blow.source: blow for blow in others if blow.motion != "still"}
    for foe in foes:
        entity, monster, mind = foe
        game.component(entity, Body).moving = mind.pace > 0
        if entity.uid in carried:
            _ride(grid, foe, carried[entity.uid], passed)
            continue
        if mind.pace:
            speed = monster.base_stats.move_speed * monster.phase(mind.phase).stat_changes.move_speed
            slowed = factor(game, mind, "move_speed") if mind.statuses else 1
            if step := speed * mind.pace * passed / TICKS_PER_SECOND * slowed:
                cos, sin = _direction(mind.heading)
                move(grid, entity, cos * step, sin * step, monster.foot, monster.flying)
        if abs(mind.push_x) + abs(mind.push_y) > 0.1:
            drift(grid, entity, mind, monster.foot, passed, over_gaps=monster.flying or mind.mode == "staggered")
    if len(foes) > 1 and game.state(WorldState).clock % THINK_EVERY == 0:
        _spread_out(foes)


@lru_cache(maxsize=512)
def _direction(heading: float) -> tuple[float, float]:
    """A monster keeps its heading for several ticks."""
    return maths.cos(heading), maths.sin(heading)


def _ride(grid: Grid, foe: Foe, blow: Blow, passed: float) -> None:
    entity, monster, mind = foe
    if blow.motion == "charge" and blow.age >= blow.warning:
        x, y = blow.zone.point_at(blow.front)
        move(grid, entity, x - entity.x, y - entity.y, monster.foot, monster.flying)
    elif blow.motion == "leap":
        left, flight = max(0, blow.warning - blow.age), blow.warning * _LEAP_SHARE
        if left < flight:
            mind.height = _LEAP_HEIGHT * maths.sin(math.pi * maths.pow(1 - left / flight, 1.5)) if left else 0
            share = passed / (left + passed)
            entity.x += (blow.zone.x - entity.x) * share
            entity.y += (blow.zone.y - entity.y) * share
            if not left and not grid.fits(entity.x, entity.y, 0.5, monster.flying):
                entity.position = grid.nearest_free(entity.x, entity.y)


def _spread_out(foes: list[Foe]) -> None:
    """Nudge overlapping monsters apart, so that each can be seen."""
    bodies = (
        (entity.x, entity.y, monster.radius, entity.uid, mind) for entity, monster, mind in foes if not monster.fixture
    )
    columns = sorted(bodies, key=itemgetter(0))
    for index, (x, y, radius, uid, mind) in enumerate(columns, 1):
        for other_x, other_y, other_radius, _, other_mind in columns[index:]:
            dx, dy = other_x - x, other_y - y
            if dx > _ELBOW_ROOM:
                break
            room = radius + other_radius + 4
            if dx >= room or not -room < dy < room:
                continue
            overlap = room - (apart := math.hypot(dx, dy))
            if overlap > 0 and "free" in (mind.mode, other_mind.mode):
                cos, sin = (dx / apart, dy / apart) if apart else _direction(uid)
                push_x, push_y = cos * overlap * 0.5, sin * overlap * 0.5
                if mind.mode == "free":
                    mind.push_x -= push_x
                    mind.push_y -= push_y
                if other_mind.mode == "free":
                    other_mind.push_x += push_x
                    other_mind.push_y += push_y
