"""The player's controls: walking, the combo, skills and the dash."""

import math
from types import SimpleNamespace
from typing import Any

from threehearts import TICKS_PER_SECOND, Button, Game, maths, ticks
from threehearts_arcana.kinds.skills import Dash, Move, Skill, Use, skill
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import use_item
from threehearts_arcana.rules.devices import is_erased, to_strike
from threehearts_arcana.rules.gauge import charge_gauge
from threehearts_arcana.rules.hazards import drift
from threehearts_arcana.rules.lessons import learn
from threehearts_arcana.rules.loadout import fit_hit_points, hero_stats, selected_ultimate, slotted, trigger, ultimates
from threehearts_arcana.rules.monster_ai import UNSEEN, Foe
from threehearts_arcana.rules.statuses import factor, is_helpless
from threehearts_arcana.rules.techniques import perform
from threehearts_arcana.rules.weapons import moveset, reach_of
from threehearts_arcana.state import LONG_AGO, ArcanaState, Hero, run_of
from threehearts_world import Body, Grid, WorldState, avatar, move, pointer_in_world, popup, show_effect, walk

SKILL_BUTTONS = (Button.SKILL_1, Button.SKILL_2, Button.SKILL_3, Button.SKILL_4)
ITEM_BUTTONS = (Button.ITEM_1, Button.ITEM_2)
DASH_ATTACK = "DASH_ATTACK"  # Its name among the lessons.
# When several go down on one tick, the last of these wins.
_BUTTONS = (Button.ATTACK, *SKILL_BUTTONS, Button.ULTIMATE, Button.DASH)
_ANY_BUTTON = sum(button.value for button in _BUTTONS)
_CHEST_HEIGHT = 10  # The pointer aims at bodies, which are drawn above the feet that zones test.
_ASSIST_CONE = math.radians(70)
_SHORTEST_COOLDOWN = 0.4  # of the usual
_ASSIST_BEYOND_REACH = 24


def dash_of(game: Game) -> Dash:
    found = skill(game, tuning(game).dash).dash
    assert found, "checked by the tuning record"
    return found


def cooldown_left(game: Game, id: str) -> float:
    return max(0, run_of(game).hero.ready_at.get(id, 0) - game.state(WorldState).time)


def current_move(game: Game, hero: Hero) -> Move | None:
    known = game.content.of(Skill).get(hero.skill) if hero.mode == "acting" else None
    return known.move(hero.move) if known else None


def is_dodging(game: Game, hero: Hero) -> bool:
    """Whether the dash's invulnerable window is open."""
    if hero.mode != "dashing":
        return False
    dash = dash_of(game)
    return ticks(dash.invulnerable_from) <= hero.age <= ticks(dash.invulnerable_until)


def buffer_input(game: Game, hero: Hero) -> None:
    """Runs in hit-stop too, and the buffer does not drain there."""
    if game.input.buttons & _ANY_BUTTON:
        for button in _BUTTONS:
            # Someone who is clicking away must not lose the skill or dash that they pressed in between.
            if game.pressed(button) and (button is not Button.ATTACK or hero.buffered in (None, button.name)):
                hero.buffered, hero.buffered_for = button.name, tuning(game).input_buffer_ticks
    if game.input.buttons and hero.mode != "down":
        state = game.state(ArcanaState)
        for button, id in zip(ITEM_BUTTONS, state.quick_items, strict=False):
            if id and game.pressed(button):
                use_item(game, id)
        if game.pressed(Button.NEXT_ULTIMATE) and (chosen := selected_ultimate(game)):
            known = ultimates(game)
            chosen = known[(known.index(chosen) + 1) % len(known)]
            state.ultimate = chosen.id
            game.shell.notify(game.text("arcana.selected", name=chosen.name, gauge=chosen.gauge_cost))
            game.shell.play("ui:move")


def handle_input(game: Game, grid: Grid, hero: Hero, foes: list[Foe], passed: float) -> None:
    hero.age += passed
    hero.since_swing += passed
    hero.since_dash += passed
    _finish_what_is_over(game, grid, hero)
    if hero.mode in ("free", "acting") and (hero.buffered or game.held(Button.ATTACK)) and not is_helpless(game, hero):
        button = Button[hero.buffered] if hero.buffered else Button.ATTACK
        if _try(game, grid, hero, foes, button):
            hero.buffered = None
            learn(game, button.name)
    if hero.mode != "dashing" or hero.buffered != Button.ATTACK.name:  # An attack waits for the end of a dash.
        hero.buffered_for = max(0, hero.buffered_for - 1)
    if hero.buffered and not hero.buffered_for:
        _refuse_if_cooling(game, Button[hero.buffered])
        hero.buffered = None


def _skill_on(game: Game, button: Button) -> Skill | None:
    if button in SKILL_BUTTONS:
        return slotted(game)[SKILL_BUTTONS.index(button)]
    if button is Button.ULTIMATE:
        return selected_ultimate(game)
    return skill(game, tuning(game).dash) if button is Button.DASH else None


def _refuse_if_cooling(game: Game, button: Button) -> None:
    """Only once the buffer has run out, since a press just before the cooldown ends still counts."""
    if (wanted := _skill_on(game, button)) and cooldown_left(game, wanted.id):
        game.shell.play("arcana:not_ready")
        popup(game, "arcana.not_ready", game.player.x, game.player.y - 26, "#bfccdc", 0.75)


def _finish_what_is_over(game: Game, grid: Grid, hero: Hero) -> None:
    if hero.mode == "dashing" and hero.age >= ticks(dash_of(game).duration):
        hero.mode, hero.since_dash = "free", 0
        if not grid.fits(*game.player.position, 0.5):
            game.player.position = grid.nearest_free(*game.player.position)
    elif hero.mode == "acting":
        now = current_move(game, hero)
        if now is None or (hero.released and hero.age >= ticks(now.windup + now.recovery)):
            hero.mode, hero.since_swing = "free", 0


def _try(game: Game, grid: Grid, hero: Hero, foes: list[Foe], button: Button) -> bool:
    rules = tuning(game)
    if button is Button.DASH:
        if cooldown_left(game, rules.dash):
            return False
        _start_dash(game, grid, hero)
        return True
    if run_of(game).build.drink:
        return False
    if button is Button.ATTACK:
        if hero.mode != "free":
            return False
        _start_swing(game, hero, foes)
        return True
    chosen = _skill_on(game, button)
    # A skill may cut a swing's recovery short, but not its wind-up.
    if chosen is None or cooldown_left(game, chosen.id) or (hero.mode == "acting" and not hero.released):
        return False
    if not can_afford(game, chosen):
        lack = "arcana.no_gauge" if chosen.type == "ultimate" else "arcana.no_mana"
        lack = "arcana.boss.erased" if is_erased(game, chosen.id) else lack
        popup(game, lack, game.player.x, game.player.y - 26, "#a5e0fa", 0.85)
        game.shell.play("ui:back")
        return True
    hero.mana -= chosen.mana_cost
    if chosen.type == "ultimate":
        charge_gauge(game, -chosen.gauge_cost)
    _start_cooldown(game, hero, chosen)
    hero.next_swing = 0
    _start_move(game, hero, chosen, 0, _aim(game, foes, rules.aim_assist_range * 4))
    return True


def _start_swing(game: Game, hero: Hero, foes: list[Foe]) -> None:
    rules, basic = tuning(game), moveset(game)
    goes_on = hero.skill == basic.id and hero.since_swing <= ticks(rules.combo_window)
    index = hero.next_swing % len(basic.moves) if goes_on else 0
    swing, hero.next_swing = basic.moves[index], index + 1
    if basic.dash_attack and hero.since_dash <= ticks(rules.dash_attack_window):
        swing, index, hero.next_swing, hero.since_dash = basic.dash_attack, len(basic.moves), 1, LONG_AGO
        learn(game, DASH_ATTACK)
    assist = rules.aim_assist_range and max(rules.aim_assist_range, reach_of(swing) + _ASSIST_BEYOND_REACH)
    _start_move(game, hero, basic, index, _aim(game, foes, assist))


def can_afford(game: Game, used: Skill) -> bool:
    state = game.state(ArcanaState)
    if is_erased(game, used.id):
        return False
    return state.run.hero.mana >= used.mana_cost and (used.type != "ultimate" or state.gauge >= used.gauge_cost)


def _start_cooldown(game: Game, hero: Hero, used: Skill) -> None:
    share = max(_SHORTEST_COOLDOWN, 1 - hero_stats(game).cooldown_reduction)
    hero.ready_at[used.id] = game.state(WorldState).time + ticks(used.cooldown * share)


def _aim(game: Game, foes: list[Foe], assist_range: float) -> float:
    """At the pointer; without one, at the nearest monster that lies roughly ahead, or anywhere if standing still."""
    x, y = game.player.position
    if pointer := pointer_in_world(game):
        return maths.atan2(pointer.y + _CHEST_HEIGHT - y, pointer.x - x)
    steering = bool(game.input.move_x or game.input.move_y)
    ahead = maths.atan2(game.input.move_y, game.input.move_x) if steering else game.component(game.player, Body).facing
    targets = [
        (math.hypot(entity.x - x, entity.y - y) - monster.radius, maths.atan2(entity.y - y, entity.x - x))
        for entity, monster, mind in foes
        if mind.mode not in UNSEEN and not monster.fixture
    ]
    if locks := [(math.hypot(one.x - x, one.y - y), maths.atan2(one.y - y, one.x - x)) for one in to_strike(game)]:
        targets = [lock for lock in locks if lock[0] <= assist_range] or targets
    near = [
        (distance, angle)
        for distance, angle in targets
        if distance <= assist_range and (not steering or abs(math.remainder(angle - ahead, math.tau)) <= _ASSIST_CONE)
    ]
    return min(near)[1] if near else ahead


def _start_move(game: Game, hero: Hero, used: Skill, index: int, aim: float) -> None:
    hero.mode, hero.age, hero.skill, hero.move, hero.released, hero.aim = "acting", 0, used.id, index, False, aim
    game.component(game.player, Body).facing = aim


def _start_dash(game: Game, grid: Grid, hero: Hero) -> None:
    body, dash, id = game.component(game.player, Body), dash_of(game), tuning(game).dash
    if game.input.move_x or game.input.move_y:
        body.facing = maths.atan2(game.input.move_y, game.input.move_x)
    hero.mode, hero.age, hero.aim, hero.dodged, hero.next_swing = "dashing", 0, body.facing, False, 0
    hero.dash_from, hero.push_x, hero.push_y = (game.player.x, game.player.y), 0, 0
    hero.dash_left = _safe_dash_length(game, grid, dash, hero.aim)
    _start_cooldown(game, hero, skill(game, id))
    show_effect(game, "arcana:dash", *hero.dash_from, hero.aim + math.pi)
    trigger(game, "dash", *hero.dash_from)


def _safe_dash_length(game: Game, grid: Grid, dash: Dash, angle: float) -> float:
    """A dash crosses water and pits, but stops short rather than end on one: rehearse it."""
    double: Any = SimpleNamespace(x=game.player.x, y=game.player.y)
    steps, radius, safe = math.ceil(ticks(dash.duration)), avatar(game).radius, 0.0
    step = dash.distance / ticks(dash.duration)
    for index in range(1, steps + 1):
        move(grid, double, maths.cos(angle) * step, maths.sin(angle) * step, radius, over_gaps=True)
        if grid.fits(double.x, double.y, radius):
            safe = index * step
    return min(safe, dash.distance)


def update_skill(game: Game, hero: Hero) -> None:
    now = current_move(game, hero)
    if now is None or hero.released or hero.age < ticks(now.windup):
        return
    hero.released = True
    used, (x, y) = skill(game, hero.skill), game.player.position
    if now.sound:
        game.shell.play(now.sound)
    cuts = run_of(game).cuts
    before = len(cuts)
    perform(Use(game, used.id, x, y, hero.aim), now.techniques)
    for cut in cuts[before:]:
        cut.move = hero.move
    if used.type != "basic":
        trigger(game, "ultimate" if used.type == "ultimate" else "cast", x, y)
    elif hero.move == len(used.moves) - 1:
        trigger(game, "finisher", x, y)


def move_hero(game: Game, grid: Grid, hero: Hero, foes: list[Foe], passed: float) -> None:
    player, radius = game.player, avatar(game).radius
    if hero.mode == "dashing":
        dash = dash_of(game)
        step = min(hero.dash_left, dash.distance / ticks(dash.duration) * passed)
        hero.dash_left -= step
        move(grid, player, maths.cos(hero.aim) * step, maths.sin(hero.aim) * step, radius, over_gaps=True)
        return
    pace = (1 + hero_stats(game).move_speed) * factor(game, hero, "move_speed")
    if run_of(game).build.drink:
        pace *= tuning(game).healing.pace
    if is_helpless(game, hero):
        game.component(player, Body).moving = False
    elif hero.mode == "free":
        walk(game, grid, passed, pace)
    elif (now := current_move(game, hero)) and not hero.released:
        step = now.lunge / max(1, ticks(now.windup)) * passed
        move(grid, player, maths.cos(hero.aim) * step, maths.sin(hero.aim) * step, radius)
    elif now:
        walk(game, grid, passed, pace * now.pace)
        game.component(player, Body).facing = hero.aim
    if abs(hero.push_x) + abs(hero.push_y) > 0.3:
        drift(grid, player, hero, radius, passed, into_pits=hero.push_can_kill)
    for entity, monster, mind in foes:
        dx, dy = player.x - entity.x, player.y - entity.y
        overlap = monster.radius + radius - 2 - math.hypot(dx, dy)
        if overlap > 0 and mind.mode not in UNSEEN and not (mind.height or monster.fixture or monster.embrace):
            angle, shove = maths.atan2(dy, dx), min(overlap, 2.5)
            move(grid, player, maths.cos(angle) * shove, maths.sin(angle) * shove, radius)


def update_timers(game: Game, hero: Hero, passed: float) -> None:
    stats = hero_stats(game)
    hero.mana = min(stats.max_mana, hero.mana + stats.mana_regen * passed / TICKS_PER_SECOND)
    hero.safe_for, hero.guarded_for = max(0, hero.safe_for - passed), max(0, hero.guarded_for - passed)
    if hero.boons:
        for boon in hero.boons:
            boon.left -= passed
        hero.boons = [boon for boon in hero.boons if boon.left > 0]
    if game.player.max_hp != stats.max_hp:
        fit_hit_points(game)
