"""The life of a creature: it wakes when a player comes near, follows its habits, and spills a material when it dies."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Entity, Game, ticks
from threehearts_alchemy.kinds.creatures import Creature, spawn_creature
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.rules import guardians
from threehearts_alchemy.rules.attacks import fight
from threehearts_alchemy.rules.beings import Being
from threehearts_alchemy.rules.bodies import FEELS_EVERY, feel, middle_of
from threehearts_alchemy.rules.gaits import roam
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.party import nearest_to, party
from threehearts_alchemy.rules.seals import holds
from threehearts_alchemy.state import Expedition, Flesh, Thing
from threehearts_world import WorldState, die, show_effect

_LOOKS_EVERY = 20  # ticks
_NEAR_X, _NEAR_Y = VIEW_WIDTH * 0.62, VIEW_HEIGHT * 0.68
_SEEN_X, _SEEN_Y = VIEW_WIDTH * 0.45, VIEW_HEIGHT * 0.45  # From further off, an attack would come from out of view.
_USUAL_SIGHT, _FIRST_REST = 150, 1


def _is_near(players: list[Place], x: float, y: float, margin: float = 1) -> bool:
    return any(abs(x - at_x) < _NEAR_X * margin and abs(y - at_y) < _NEAR_Y * margin for at_x, at_y in players)


def being_of(game: Game, entity: Entity, creature: Creature) -> Being:
    wounds = guardians.wounds_of(entity, creature.guards) if creature.guards else 0
    quarry, hero = nearest_to(game, entity.position)
    return Being(entity, creature, game.component(entity, Flesh), quarry, hero, game.state(WorldState).clock, wounds)


def tick_creatures(game: Game, run: Expedition, clock: int) -> None:
    kinds, players = game.content.of(Creature), [(member.x, member.y) for member, _ in party(game)]
    if clock % _LOOKS_EVERY == 0:
        _wake(game, run, players)
    for entity in list(game.entities.values()):
        if (creature := kinds.get(entity.id)) is None or entity.uid not in game.entities:
            continue
        if entity.hp == 0:
            _perish(game, being_of(game, entity, creature))
        elif _is_near(players, entity.x, entity.y, 1.1):
            _live(game, being_of(game, entity, creature))
        elif entity.hp == entity.max_hp == creature.hp and not game.component(entity, Flesh).mind.post:
            run.dozing.append(Thing(entity.id, entity.x, entity.y))  # It goes back to sleep, and costs nothing more.
            game.despawn(entity)
        else:
            game.component(entity, Flesh).sees_player = False


def _wake(game: Game, run: Expedition, players: list[Place]) -> None:
    kinds = game.content.of(Creature)
    top, bottom = min(y for _, y in players) - _NEAR_Y, max(y for _, y in players) + _NEAR_Y
    for asleep in (run.lairs, run.dozing):
        for lair in [lair for lair in asleep if top < lair.y < bottom and _is_near(players, lair.x, lair.y)]:
            if kind := kinds.get(lair.id):
                asleep.remove(lair)
                at = (lair.x, lair.y)
                entity = spawn_creature(game, lair.id, at) if asleep is run.lairs else game.spawn(lair.id, at, kind.hp)
                game.component(entity, Flesh).resting = round(ticks(kind.spit.rest if kind.spit else _FIRST_REST))
    for seal in run.seals:
        if _is_near(players, *seal.post) and seal.uid not in game.entities and holds(game, seal):
            guardians.wake_guardian(game, seal)


def _live(game: Game, being: Being) -> None:
    entity, flesh, mind = being.entity, being.flesh, being.flesh.mind
    if being.every(_LOOKS_EVERY):
        _look(game, being)
    if being.creature.guards:
        guardians.keep_guard(game, being, being.creature.guards)
    if mind.master and mind.post:
        being.goal = (mind.post[0], mind.post[1] - being.creature.size[1] / 2)
        entity.hp *= mind.master in game.entities
    if mind.reeling:
        mind.reeling -= 1
        roam(game, being)
    else:
        for habit in being.habits():
            habit.act(game, being)
            if entity.uid not in game.entities:  # It has left.
                return
        if not fight(game, being):
            roam(game, being)
    if being.every(FEELS_EVERY):
        feel(game, entity, flesh, being.now + entity.uid)


def _look(game: Game, being: Being) -> None:
    creature, flesh, here, there = being.creature, being.flesh, being.middle, middle_of(game, being.quarry)
    sight = creature.sight if creature.sight is not None else creature.spit.reach if creature.spit else _USUAL_SIGHT
    in_view = abs(here[0] - there[0]) < _SEEN_X and abs(here[1] - there[1]) < _SEEN_Y
    near = being.quarry.hp > 0 and in_view and math.dist(here, there) < sight
    flesh.sees_player = near and (creature.gait == "burrow" or matter_of(game).in_sight(here, there))
    if flesh.mind.rush or flesh.mind.reeling or flesh.winding:
        return
    if flesh.sees_player:
        flesh.facing = 1 if there[0] > here[0] else -1
    elif game.random("alchemy:creatures").random() < 0.12:
        flesh.facing *= -1


def parries(game: Game, entity: Entity, heading: float) -> bool:
    """Tell each habit of a creature that a missile has hit it. True if one turns the missile away."""
    if (creature := game.content.of(Creature).get(entity.id)) is None:
        return False
    being = being_of(game, entity, creature)
    return sum(habit.parries(game, being, heading) for habit in being.habits()) > 0


def _perish(game: Game, being: Being) -> None:
    for spill in being.creature.spills:
        matter_of(game).pour(*being.middle, spill.material, spill.cells)
    for habit in being.habits():
        habit.perish(game, being)
    if being.creature.guards:
        guardians.break_seal(game, being)
    show_effect(game, "alchemy:perish", *being.middle)
    die(game, being.entity)
