"""The player: running, jumping, hovering, swimming, aiming and the potion."""

import math

from threehearts import FULL_TILT, Button, Game, maths, ticks
from threehearts_alchemy.kinds.tuning import Moving, tuning
from threehearts_alchemy.kinds.units import Place
from threehearts_alchemy.rules.bodies import TICK, bodies, glide, middle_of, toward
from threehearts_alchemy.rules.learnt_controls import learn
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.seals import stop_at_seals
from threehearts_alchemy.state import Flesh, Hero
from threehearts_world import WorldState, heal, pointer_in_world, popup, show_effect

JUMP, DRINK, POUR = Button.DASH, Button.ITEM_1, Button.ITEM_2
HAND_HEIGHT = 9
_SWIMS_FROM, _LEAPS_BELOW = 0.45, 0.8  # the share of the body that is under
_STRAIGHT_UP = 0.9  # A stick that only leans upwards is no jump.
_HARD_LANDING = 170
_STEP_TICKS = 18
_ASSIST_ANGLE, _ASSIST_REACH = math.radians(28), 190


def hand_of(game: Game) -> Place:
    return game.player.x, game.player.y - HAND_HEIGHT


def move_hero(game: Game, hero: Hero, flesh: Flesh, *, in_control: bool = True) -> None:
    rules, given, clock = tuning(game).moving, game.input, game.state(WorldState).clock
    across, down = (given.move_x / FULL_TILT, given.move_y / FULL_TILT) if in_control else (0, 0)
    # With a pointer to aim by, "up" is free to jump as well.
    by_up = given.pointer is not None and down < -_STRAIGHT_UP
    held = in_control and (game.held(JUMP) or by_up)
    if held and (game.pressed(JUMP) or (by_up and game.previous_input.move_y >= -FULL_TILT * _STRAIGHT_UP)):
        hero.jump_wished = round(ticks(rules.jump_buffer))
    hero.airborne = 0 if flesh.grounded else hero.airborne + 1
    if flesh.submerged >= _SWIMS_FROM and not (hero.rising and flesh.vy < -rules.swim_speed):
        _swim(game, rules, hero, flesh, across, -1 if held else down, held)
    else:
        _run(game, rules, hero, flesh, across, held)
    hero.jump_wished = max(0, hero.jump_wished - 1)
    if flesh.grounded or flesh.submerged:
        hero.hover_used = max(0, hero.hover_used - TICK / rules.hover_refill)
    falling, was_y = flesh.vy, game.player.y
    swept = glide(game, game.player, flesh)
    stop_at_seals(game, game.player, flesh, was_y)
    hero.blocked = hero.blocked + 1 if swept.wall else hero.blocked if across and abs(flesh.vx) < 40 else 0
    if swept.floor and falling > _HARD_LANDING:
        hero.landed_at = clock
        show_effect(game, "alchemy:land", game.player.x, game.player.y, -math.pi / 2)
    elif clock % _STEP_TICKS == 0 and abs(flesh.vx) > 30 and (swept.floor or flesh.submerged):
        game.shell.play("alchemy:paddle" if flesh.submerged else "alchemy:step")
        learn(game, "move")


def _run(game: Game, rules: Moving, hero: Hero, flesh: Flesh, across: float, held: bool) -> None:
    grip = rules.ground_grip if flesh.grounded else rules.air_grip
    flesh.vx = toward(flesh.vx, across * rules.run_speed, grip * TICK)
    flesh.vy = min(flesh.vy + rules.gravity * TICK, rules.fall_speed)
    if hero.jump_wished and hero.airborne <= ticks(rules.coyote_time) and not hero.rising:
        _leap(game, rules, hero, flesh)
    if hero.rising and (not held or flesh.vy >= -rules.hover_speed / 2):
        hero.rising, flesh.vy = False, flesh.vy if held else flesh.vy * rules.jump_cut
    hero.hovering = held and not hero.rising and hero.hover_used < 1
    if hero.hovering:
        flesh.vy = toward(flesh.vy, -rules.hover_speed, (rules.gravity + rules.hover_thrust) * TICK)
        hero.hover_used = min(1, hero.hover_used + TICK / rules.hover_time)
        if game.tick % 9 == 0:
            game.shell.play("alchemy:hover")
        if hero.hover_used > 0.4:
            learn(game, "hover")


def _swim(game: Game, rules: Moving, hero: Hero, flesh: Flesh, across: float, down: float, held: bool) -> None:
    hero.rising = hero.hovering = False
    flesh.vx = toward(flesh.vx, across * rules.swim_speed, rules.swim_grip * TICK)
    afloat = -rules.float_speed if flesh.submerged > 0.65 else rules.float_speed / 2
    braking = 3 if flesh.vy > rules.swim_speed else 1
    flesh.vy = toward(flesh.vy, down * rules.swim_speed or afloat, rules.swim_grip * braking * TICK)
    if held and flesh.submerged < _LEAPS_BELOW:
        _leap(game, rules, hero, flesh)


def _leap(game: Game, rules: Moving, hero: Hero, flesh: Flesh) -> None:
    flesh.vy, hero.rising, hero.jump_wished = -rules.jump_speed, True, 0
    hero.airborne += math.ceil(ticks(rules.coyote_time)) + 1
    show_effect(game, "alchemy:jump", game.player.x, game.player.y, -math.pi / 2)


def aim(game: Game, hero: Hero, flesh: Flesh) -> None:
    """At the pointer; without one, the way that is held, drawn to a creature that is nearly in line."""
    (x, y), given = hand_of(game), game.input
    if pointer := pointer_in_world(game):
        hero.aim = maths.atan2(pointer.y - y, pointer.x - x)
    else:
        held = (given.move_y, given.move_x) if given.move_x or given.move_y else (0, flesh.facing)
        hero.aim = maths.atan2(*held)
        seen = [middle_of(game, one) for one in bodies(game) if game.component(one, Flesh).sees_player]
        turns = [
            math.remainder(maths.atan2(at[1] - y, at[0] - x) - hero.aim, math.tau)
            for at in seen
            if math.dist(at, (x, y)) < _ASSIST_REACH
        ]
        hero.aim += min((turn for turn in turns if abs(turn) < _ASSIST_ANGLE), key=abs, default=0)
    if abs(maths.cos(hero.aim)) > 0.05:
        flesh.facing = 1 if maths.cos(hero.aim) > 0 else -1


def use_potion(game: Game, hero: Hero) -> None:
    rules, player = tuning(game), game.player
    if not hero.potion or not (game.pressed(DRINK) or game.pressed(POUR)):
        return
    if game.pressed(POUR):
        x, y = hand_of(game)
        at = (x + maths.cos(hero.aim) * 22, y + maths.sin(hero.aim) * 22)
        at = at if matter_of(game).in_sight((x, y), at) and not matter_of(game).is_ground(*at) else (x, y)
        matter_of(game).pour(*at, rules.potion.material, rules.potion.cells)
        show_effect(game, "alchemy:pour", *at)
    elif player.hp == player.max_hp:
        popup(game, "alchemy.unhurt", player.x, player.y - 26)
        return
    else:
        heal(game, player, rules.potion_heals)
        show_effect(game, "alchemy:drink", *middle_of(game, player))
    hero.potion = False
    learn(game, "potion")
