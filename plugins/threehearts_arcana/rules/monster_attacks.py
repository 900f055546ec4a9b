"""A monster's attack, from the choice to make it to its last zone."""

import math
from dataclasses import replace

from threehearts import TICKS_PER_SECOND, Entity, Game, TelegraphEvent, ticks
from threehearts_arcana.kinds.monsters import AttackData, Situation
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.shields import off_its_front, raised_shield
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.rules.walls import MOST_RAYS, stop_at_walls
from threehearts_arcana.state import ArcanaState, Blow, Mind, run_of
from threehearts_world import Body, WorldState, on_screen

MOST_BLOWS = 2048  # With so many zones out, monsters wait. Traps and slow shots answer to no other limit.
_RAYS_AN_ATTACK = 8 * MOST_RAYS
_SQUARED_UP = math.radians(40)  # An attack turns its maker at once, which would bring a shield round for free.


def usable_attacks(situation: Situation) -> list[AttackData]:
    game, mind, monster = situation.game, situation.mind, situation.monster
    now = game.state(WorldState).time
    held_back = () if game.state(ArcanaState).cycle and not monster.embrace else monster.phases[mind.phase :]
    locked = [id for phase in held_back for id in phase.unlocked_attacks]
    ready = [
        attack
        for attack in monster.attacks
        if attack.min_range <= situation.distance <= attack.range
        and mind.ready_at.get(attack.id, 0) <= now
        and attack.id not in locked
    ]
    return ready if ready and _may_attack(situation) else []


def _may_attack(situation: Situation) -> bool:
    game = situation.game
    run = run_of(game)
    if run.hero.mode == "down" or not on_screen(game, *situation.entity.position):
        return False
    if situation.monster.fixture:
        return True
    shielded = raised_shield(game, situation.monster, situation.mind)
    if shielded and abs(off_its_front(game, situation.entity, situation.angle)) > _SQUARED_UP:
        return False
    monsters = game.content["monsters"]
    attackers, most = set(), tuning(game).most_attackers
    for blow in run.blows:
        source = game.entities.get(blow.source)
        if source and source is not situation.entity and not monsters[source.id].fixture:
            attackers.add(source.uid)
            if len(attackers) >= most:
                return False
    return situation.sees_player()


def start_attack(situation: Situation, attack: AttackData) -> bool:
    game, entity, mind = situation.game, situation.entity, situation.mind
    if len(run_of(game).blows) >= MOST_BLOWS:
        return False
    blows, threats = [], game.guarded(attack.pattern.threats, situation) or ()
    for threat in threats:
        zone = threat.zone
        if threat.motion != "shot":  # A shot is narrow, and its pattern has ended it at the first wall.
            zone = stop_at_walls(situation.grid, zone, min(MOST_RAYS, _RAYS_AN_ATTACK // len(threats)))
        speed = threat.speed / TICKS_PER_SECOND
        lasts = zone.length / speed if speed else ticks(attack.duration)
        warning = ticks(attack.telegraph_duration + max(0, threat.delay))
        blows.append(Blow(entity.uid, attack.id, zone, warning, lasts, threat.motion, speed))
    if not blows:
        return False
    # In New Game+, whatever strikes in place strikes twice.
    echoes = game.state(ArcanaState).cycle or terms(game).echoes
    echo = attack.echo or (tuning(game).new_game_plus.echo_delay if echoes else None)
    if echo is not None and not attack.kills_self:
        blows += [replace(blow, warning=blow.warning + ticks(echo)) for blow in blows if blow.motion == "still"]
    run_of(game).blows += blows
    # A shooter is free once its shots have left; anything else is busy until its last zone is over.
    mind.timer = mind.started = max(blow.warning + (0 if blow.motion == "shot" else blow.lasts) for blow in blows)
    mind.mode, mind.attack, mind.pace, mind.push_x, mind.push_y = "attacking", attack.id, 0, 0, 0
    mind.ready_at[attack.id] = game.state(WorldState).time + mind.timer + ticks(attack.cooldown)
    game.component(entity, Body).facing = situation.angle
    if not situation.monster.fixture:
        game.shell.play("arcana:alarm" if attack.announced else "arcana:warning")
    game.emit(TelegraphEvent(entity, attack.id, attack.telegraph_duration))
    return True


def cancel_attack(game: Game, entity: Entity, *, shots_too: bool) -> None:
    run, mind = run_of(game), game.component(entity, Mind)
    run.blows = [
        blow
        for blow in run.blows
        if blow.source != entity.uid or (not shots_too and blow.motion == "shot" and blow.age >= blow.warning)
    ]
    mind.attack, mind.height, mind.pace = None, 0, 0
