"""How a bot fights."""

import math
import random
from functools import partial

from threehearts import TICKS_PER_SECOND, Button, Game, Input, Point, maths
from threehearts_arcana.bots.boss_rules import bad_ground, heed_the_rule
from threehearts_arcana.bots.dancing import dash_through
from threehearts_arcana.bots.drinking import with_a_drink
from threehearts_arcana.bots.foe_answers import choose_target, ways_to_answer
from threehearts_arcana.bots.footwork import can_hit, measure, ticks_rooted, ways_back
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.hero import SKILL_BUTTONS, can_afford, cooldown_left, dash_of
from threehearts_arcana.rules.loadout import selected_ultimate, slotted
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit, foes_of
from threehearts_arcana.rules.pool_reactions import PRIMER_RADIUS, surge_on
from threehearts_arcana.rules.puddles import cell_of, puddles
from threehearts_arcana.rules.techniques import Strike
from threehearts_arcana.rules.weapons import reach_of
from threehearts_arcana.state import Blow, Mind, Run, run_of
from threehearts_world import Grid, avatar, push, steer, to_view

REACTION_TICKS = (14, 24)  # about a quarter to two fifths of a second
_OVERLOOKS, _OVERLOOKS_FOR_EACH_OTHER = 0.05, 0.05
_PRIMER_DETOUR = 110
_MARGIN = 8
_DETOUR_FOR_GOOD_FLOOR = 30
_DASH_WHEN_TICKS_LEFT = 7
_DIRECTIONS = [step * math.tau / 12 for step in range(12)]
_HEADINGS = [(angle, maths.cos(angle), maths.sin(angle)) for angle in _DIRECTIONS]


class Fighter:
    """A masher only walks up and swings."""

    def __init__(self, seed: int, mashes: bool, heeds_rules: bool = True) -> None:
        self._heeds_rules = heeds_rules and not mashes
        self._chance, self._mashes = random.Random(seed), mashes
        self._reaction = REACTION_TICKS[0]
        self._overlooked: dict[tuple[int, int, str], bool] = {}

    def answer(self, game: Game, grid: Grid, run: Run) -> Input:
        if game.tick % TICKS_PER_SECOND == 0:
            self._reaction = self._chance.randint(*REACTION_TICKS)
        x, y = game.player.position
        seen = [] if self._mashes else [blow for blow in run.blows if self._has_noticed(game, blow)]
        foes = [foe for foe in foes_of(game) if foe.mind.mode != "arriving" and not foe.monster.fixture]
        nearest = min(foes, key=lambda foe: math.hypot(foe.entity.x - x, foe.entity.y - y), default=None)
        target = nearest if self._mashes else choose_target(game, foes)
        time_left = _time_to_harm(seen, x, y)
        if time_left < math.inf:
            given = self._evade(game, grid, seen, time_left, target)
        elif not grid.fits(x, y, 0.5) and run.hero.mode != "dashing":
            shore = grid.nearest_free(x, y)
            given = push(maths.atan2(shore.y - y, shore.x - x))
        elif not self._mashes and (stand := _primer_worth_striking(game, grid, run, foes)):
            given = self._strike_primer(game, grid, seen, stand)
        elif not self._mashes and (
            ways := [way for way in ways_to_answer(game, grid, foes, target) if _is_safe_step(game, seen, way)]
        ):
            given = push(ways[0])
        elif not self._mashes and target and (dash := dash_through(game, grid, target)):
            given = dash
        else:
            given = self._attack(game, grid, seen, target) if target else Input()
        if self._heeds_rules and run.arena.phase and time_left == math.inf:
            given = heed_the_rule(game, grid, run, given, partial(_is_safe_step, game, seen))
        return with_a_drink(game, given) if time_left == math.inf and not self._mashes else given

    def _has_noticed(self, game: Game, blow: Blow) -> bool:
        """Now and then a warning is overlooked until it is too late, more often when there are several."""
        key = (blow.source, game.component(game.entities[blow.source], Mind).attacks_made, blow.attack)
        if key not in self._overlooked:
            others = len({other.source for other in run_of(game).blows}) - 1
            self._overlooked[key] = self._chance.random() < _OVERLOOKS + _OVERLOOKS_FOR_EACH_OTHER * others
        return blow.age >= (max(self._reaction, blow.warning - 2) if self._overlooked[key] else self._reaction)

    def _evade(self, game: Game, grid: Grid, seen: list[Blow], time_left: float, target: Foe | None) -> Input:
        (x, y), gait = game.player.position, avatar(game)
        bad = bad_ground(game, run_of(game).arena) if self._heeds_rules else frozenset()

        def ways_out(distances: tuple[float, ...], over_gaps: bool) -> list[tuple[float, float, float, bool]]:
            found = []
            for angle, cos, sin in _HEADINGS:
                room = grid.reach(x, y, angle, distances[-1], gait.radius, over_gaps)
                for distance in distances:
                    distance = min(distance, room)
                    to_x, to_y = x + cos * distance, y + sin * distance
                    if _time_to_harm(seen, to_x, to_y) == math.inf:
                        from_target = math.dist((to_x, to_y), target.entity.position) if target else 0
                        found.append((distance, from_target, angle, cell_of(to_x, to_y) in bad))
                        break
                    if distance == room:
                        break
            return found

        walks = ways_out((10, 20, 34, 52, 76, 110), False)
        on_foot = min(walks, key=lambda way: (way[0] + _DETOUR_FOR_GOOD_FLOOR * way[3], way), default=None)
        walking = time_left - ticks_rooted(game, run_of(game).hero)
        too_slow = on_foot is None or on_foot[0] - _MARGIN / 2 > gait.move_speed * walking / TICKS_PER_SECOND
        if too_slow and time_left <= _DASH_WHEN_TICKS_LEFT and not cooldown_left(game, tuning(game).dash):
            by_dash = min(ways_out((dash_of(game).distance,), True), key=lambda way: (way[3], way[1]), default=on_foot)
            return push(by_dash[2] if by_dash else self._chance.choice(_DIRECTIONS))._replace(buttons=Button.DASH.value)
        return push(on_foot[2]) if on_foot else Input()

    def _strike_primer(self, game: Game, grid: Grid, seen: list[Blow], stand: Point) -> Input:
        pointer = to_view(game, stand.x, stand.y - 10)
        if can_hit(game, grid, stand, PRIMER_RADIUS / 2 + 6 * measure(game).thrown):
            return Input(0, 0, Button.ATTACK.value, pointer)
        return _step_towards(game, grid, seen, stand, 0, pointer)

    def _attack(self, game: Game, grid: Grid, seen: list[Blow], target: Foe) -> Input:
        (entity, monster, _), player = target, game.player
        gap = math.dist(player.position, entity.position) - monster.radius
        pointer = to_view(game, entity.x, entity.y - 10)
        strikes = can_be_hit(target) and (self._mashes or not monster.embrace)
        in_reach, wanted = can_hit(game, grid, entity.position, monster.radius), measure(game)
        buttons = Button.ATTACK.value if in_reach and strikes else 0
        ready = zip((*SKILL_BUTTONS, Button.ULTIMATE), (*slotted(game), selected_ultimate(game)), strict=True)
        for button, skill in ready if strikes and not self._mashes else ():
            if skill and not cooldown_left(game, skill.id) and can_afford(game, skill) and gap < _reach_of(skill):
                buttons = button.value
        backs_off = gap < wanted.least and in_reach and not (monster.embrace or self._mashes)
        for angle in ways_back(game, grid, entity.position) if backs_off else ():
            if _is_safe_step(game, seen, angle):
                return push(angle)._replace(buttons=buttons, pointer=pointer)
        if in_reach and gap < (2 if monster.embrace else wanted.most):
            return Input(0, 0, buttons, pointer)
        return _step_towards(game, grid, seen, entity.position, buttons, pointer)


def _is_safe_step(game: Game, seen: list[Blow], angle: float) -> bool:
    return _time_to_harm(seen, game.player.x + maths.cos(angle) * 8, game.player.y + maths.sin(angle) * 8) == math.inf


def _step_towards(
    game: Game, grid: Grid, seen: list[Blow], goal: tuple[float, float], buttons: int, pointer: tuple[int, int]
) -> Input:
    angle = steer(grid, game.player, *goal, avatar(game).radius)
    if not _is_safe_step(game, seen, angle):
        return Input(0, 0, buttons, pointer)
    return push(angle)._replace(buttons=buttons, pointer=pointer)


def _primer_worth_striking(game: Game, grid: Grid, run: Run, foes: list[Foe]) -> Point | None:
    """One that is close by, while a monster stands in its puddle."""
    for puddle in puddles(game, grid):
        for stand in puddle.primers:
            near = math.dist(game.player.position, stand) < _PRIMER_DETOUR and not surge_on(run, puddle)
            if near and any(cell_of(*foe.entity.position) in puddle.cells for foe in foes):
                return stand
    return None


def _reach_of(skill: Skill) -> float:
    first = skill.moves[0]
    return reach_of(first) * 0.8 if isinstance(first.techniques[0], Strike) else 150


def _time_to_harm(blows: list[Blow], x: float, y: float) -> float:
    """Ticks until the first of these blows reaches a spot; infinity if none will."""
    soonest = math.inf
    for blow in blows:
        zone = blow.zone
        if not blow.spent and zone.touches(x, y, _MARGIN):
            arrives = blow.warning - blow.age
            if blow.speed:
                along = math.hypot(x - zone.x, y - zone.y)
                if arrives < 0 and along < blow.front - zone.width - _MARGIN:
                    continue
                arrives += (along - zone.width) / blow.speed
            soonest = min(soonest, arrives)
    return soonest
