"""One tick of an expedition. The whole order stands in `tick`."""

import math

from threehearts import Game, ReactionEvent, ticks
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules import caches, fixtures, hints, pencil_line, score, timbers
from threehearts_alchemy.rules.barrier import tick_barrier
from threehearts_alchemy.rules.bodies import FEELS_EVERY, feel
from threehearts_alchemy.rules.creatures import tick_creatures
from threehearts_alchemy.rules.expedition import CAMERA_EASE, arrive, follow, form_cave, go_on, mourn
from threehearts_alchemy.rules.hero import aim, move_hero, use_potion
from threehearts_alchemy.rules.last_experiment import tick_experiment
from threehearts_alchemy.rules.loading import keep_cave, matter_of
from threehearts_alchemy.rules.lures import fade_lures
from threehearts_alchemy.rules.missiles import tick_missiles
from threehearts_alchemy.rules.roof_falls import tick_crack
from threehearts_alchemy.rules.upheaval import feel_upheaval
from threehearts_alchemy.rules.wand import tick_wand
from threehearts_alchemy.state import Flesh, Hero, run_of
from threehearts_world import WorldState, advance_clock


def tick(game: Game) -> None:
    run = run_of(game)
    if run.stage == "forming":
        form_cave(game, run)
        keep_cave(game)
        timbers.raise_timbers(game, run)
        return
    hero, flesh, afoot = run.hero, game.component(game.player, Flesh), run.stage == "afoot"
    passed, clock = advance_clock(game), game.state(WorldState).clock
    if afoot:
        aim(game, hero, flesh)
        tick_wand(game, hero)
        use_potion(game, hero)
        tick_experiment(game, run, game.player, clock)
    if passed:
        move_hero(game, hero, flesh, in_control=afoot)
        hero.clouded = max(0, hero.clouded - 1)
        tick_barrier(hero)
        fade_lures(game, game.player, hero)
        if hero.din.crack:
            tick_crack(game, hero.din)
        if run.missiles:
            tick_missiles(game, run)
        tick_creatures(game, run, clock)
        if clock % fixtures.EVERY == 0:
            fixtures.tick_fixtures(game, clock)
        if clock % timbers.EVERY == 0:
            timbers.tick_timbers(game, run, clock)
        _step_matter(game, hero, clock)
        if afoot and clock % FEELS_EVERY == 0:
            feel(game, game.player, flesh, clock)
        if clock % caches.EVERY == 0:
            caches.tick_caches(game, run, game.player)
        if afoot and clock % hints.EVERY == 1:
            hints.tick_hints(game, run, hero, game.player, clock)
        if afoot and clock % score.EVERY == 2:
            score.note_progress(game, run, hero, game.player)
    if afoot and run.line and run.line.points and clock % pencil_line.WATCHES_EVERY == 0:
        pencil_line.watch(game, run.line, clock)
    follow(game, run, CAMERA_EASE)
    {"afoot": go_on, "down": mourn, "bottom": arrive}[run.stage](game, run, clock)


def _step_matter(game: Game, hero: Hero, clock: int) -> None:
    matter = matter_of(game)
    reactions = matter.step(clock)
    feel_upheaval(game, matter, clock)
    for reaction, at, count in reactions:
        game.emit(ReactionEvent(reaction.a, reaction.b, reaction.change, at, count))
        rules = tuning(game).exposure
        if reaction.clouds and math.dist(at, game.player.position) < rules.cloud_metres * METRE:
            hero.clouded = min(round(ticks(rules.cloud_time)), hero.clouded + 8 * count)
