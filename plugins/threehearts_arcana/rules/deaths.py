"""What follows when the player's or a monster's hit points are gone."""

from threehearts import Game, maths, ticks
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.gauge import earn_gauge
from threehearts_arcana.rules.loadout import trigger
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.rules.monster_attacks import cancel_attack
from threehearts_arcana.rules.rewards import loot
from threehearts_arcana.rules.run_outcomes import settle
from threehearts_arcana.state import Fallen, Result, Run
from threehearts_world import Body, die, show_effect, slow_motion

_EMBRACE_SLOW = (0.25, ticks(0.8))
_MOST_FALLEN = 16


def check_deaths(game: Game, run: Run, foes: list[Foe]) -> None:
    if game.player.hp == 0 and run.hero.mode != "down":
        _hero_falls(game, run)
    for foe in foes:
        embraced = foe.monster.embrace and foe.mind.embraced >= ticks(foe.monster.embrace.seconds)
        if (foe.entity.hp == 0 or embraced) and foe.entity.uid in game.entities:
            _foe_falls(game, run, foe, foes)


def _foe_falls(game: Game, run: Run, foe: Foe, foes: list[Foe]) -> None:
    entity, monster, mind = foe
    by_player = monster.embrace or game.component(entity, Body).struck_by == game.player.uid
    cancel_attack(game, entity, shots_too=True)
    show_effect(game, monster.death_effect, entity.x, entity.y - monster.height / 2)
    flipped = maths.cos(game.component(entity, Body).facing) < -0.01
    fallen = Fallen(monster.phase(mind.phase).sprite or monster.sprite, entity.x, entity.y, flipped, game.tick)
    run.fallen = [*run.fallen[1 - _MOST_FALLEN :], fallen]
    if monster.embrace:
        game.despawn(entity)
        if monster.type != "normal":  # It does not die, so no rule on `on_death` marks the moment.
            slow_motion(game, *_EMBRACE_SLOW)
    else:
        die(game, entity)
    if by_player and run.hero.mode != "down":
        run.kills += 1
        loot(game, foe)
        earn_gauge(game, tuning(game).gauge.kill)
        trigger(game, "kill", entity.x, entity.y, entity)
    for minion in foes:
        if minion.mind.caller == entity.uid or (monster.type == "boss" and minion.mind.summoned):
            minion.entity.hp = 0


def _hero_falls(game: Game, run: Run) -> None:
    body = game.component(game.player, Body)
    killer = game.entities.get(body.struck_by or 0)
    run.hero.mode, run.hero.age, body.moving = "down", 0, False
    die(game, game.player)
    settle(game, Result("defeated", run.chapter, killer.id if killer else None, body.struck_with))
