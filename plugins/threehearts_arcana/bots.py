"""`arcana:story` plays as a careful person would: it sees a warning late, and answers only with input."""

import math
import random
from collections.abc import Callable

from threehearts import FULL_TILT, TICKS_PER_SECOND, Button, Game, Input
from threehearts_arcana.chapters import Chapter
from threehearts_arcana.hero import SKILL_BUTTONS, cooldown_left, dash_of, slotted
from threehearts_arcana.minds import Foe, can_be_hit, foes_of
from threehearts_arcana.rewards import closed_chests
from threehearts_arcana.rooms import current_room
from threehearts_arcana.state import ArcanaState, Blow, Run, run_of
from threehearts_arcana.techniques import Strike
from threehearts_arcana.tuning import tuning
from threehearts_hub import Door, door_position
from threehearts_world import Grid, WorldState, avatar, current_grid, steer, to_view

REACTION_TICKS = (14, 24)  # about a quarter to two fifths of a second
_THINK_EVERY = 3
_READS_FOR_TICKS = 20
_SWORD_REACH = 30
_MARGIN = 8
_DASH_WHEN_TICKS_LEFT = 7
_DIRECTIONS = [step * math.tau / 12 for step in range(12)]
_OWN_PANELS = ("story:dialogue", "arcana:offer", "arcana:summary")


def story(seed: int) -> Callable[[Game], Input | None]:
    return _StoryBot(seed).answer


def _towards(angle: float, buttons: int = 0, pointer: tuple[int, int] | None = None) -> Input:
    return Input(round(math.cos(angle) * FULL_TILT), round(math.sin(angle) * FULL_TILT), buttons, pointer)


class _StoryBot:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._reaction = REACTION_TICKS[0]
        self._held = Input()

    def answer(self, game: Game) -> Input | None:
        if game.paused:
            button = Button.INTERACT if game.panels[-1] in _OWN_PANELS else Button.PAUSE
            return Input(buttons=button.value if game.tick % _READS_FOR_TICKS == 0 else 0)
        if game.scene not in game.content.of(Chapter):
            return self._find_door(game)
        if game.tick % _THINK_EVERY:
            return self._held._replace(buttons=self._held.buttons & Button.ATTACK.value)
        if game.tick % TICKS_PER_SECOND == 0:
            self._reaction = self._chance.randint(*REACTION_TICKS)
        run, grid = run_of(game), current_grid(game)
        self._held = self._fight(game, grid, run) if run.stage == "fight" else self._explore(game, grid, run)
        return self._held

    def _find_door(self, game: Game) -> Input | None:
        if game.state(WorldState).scene != game.scene:
            return None
        waiting = game.content.of(Chapter).keys() - set(game.state(ArcanaState).cleared)
        door = next((door for door in game.content.of(Door).values() if door.scene in waiting), None)
        return self._go_and_use(game, current_grid(game), *door_position(game, door.id)) if door else None

    def _go_and_use(self, game: Game, grid: Grid, x: float, y: float) -> Input:
        if math.dist(game.player.position, (x, y)) < 22:
            return Input(buttons=0 if game.held(Button.INTERACT) else Button.INTERACT.value)
        return _towards(steer(grid, game.player, x, y, avatar(game).radius))

    def _explore(self, game: Game, grid: Grid, run: Run) -> Input:
        if run.stage == "reward":
            return self._go_and_use(game, grid, *run.reward_at)
        if run.stage == "done":
            return self._go_and_use(game, grid, *grid.middle_of("exit"))
        for chest in closed_chests(grid, run):
            if math.dist(chest, game.player.position) < 120:
                return self._go_and_use(game, grid, *chest)
        left, top, width, height = current_room(game, run).bounds
        middle = (left + width / 2, top + height / 2)
        goal = game.cached(("arcana:bot goal", grid.key, middle), lambda: grid.nearest_free(*middle))
        return _towards(steer(grid, game.player, *goal, avatar(game).radius))

    def _fight(self, game: Game, grid: Grid, run: Run) -> Input:
        x, y = game.player.position
        seen = [blow for blow in run.blows if blow.age >= self._reaction]
        foes = [foe for foe in foes_of(game) if foe.mind.mode != "arriving"]
        target = min(foes, key=lambda foe: math.hypot(foe.entity.x - x, foe.entity.y - y), default=None)
        time_left = _time_to_harm(seen, x, y)
        if time_left < math.inf:
            return self._evade(game, grid, seen, time_left, target)
        return self._attack(game, grid, run, seen, target) if target else Input()

    def _evade(self, game: Game, grid: Grid, seen: list[Blow], time_left: float, target: Foe | None) -> Input:
        (x, y), gait = game.player.position, avatar(game)

        def ways_out(distances: tuple[float, ...], over_gaps: bool) -> list[tuple[float, float, float]]:
            found = []
            for angle in _DIRECTIONS:
                room = grid.reach(x, y, angle, distances[-1], gait.radius, over_gaps)
                for distance in distances:
                    distance = min(distance, room)
                    to_x, to_y = x + math.cos(angle) * distance, y + math.sin(angle) * distance
                    if _time_to_harm(seen, to_x, to_y) == math.inf:
                        found.append(
                            (distance, math.dist((to_x, to_y), target.entity.position) if target else 0, angle)
                        )
                        break
            return found

        on_foot = min(ways_out((10, 20, 34, 52, 76, 110), False), default=None)
        too_slow = on_foot is None or on_foot[0] - _MARGIN / 2 > gait.move_speed * time_left / TICKS_PER_SECOND
        if too_slow and time_left <= _DASH_WHEN_TICKS_LEFT and not cooldown_left(game, tuning(game).dash):
            by_dash = min(ways_out((dash_of(game).distance,), True), key=lambda way: way[1], default=on_foot)
            return _towards(by_dash[2] if by_dash else self._chance.choice(_DIRECTIONS), Button.DASH.value)
        return _towards(on_foot[2]) if on_foot else Input()

    def _attack(self, game: Game, grid: Grid, run: Run, seen: list[Blow], target: Foe) -> Input:
        (entity, monster, mind), player = target, game.player
        gap = math.dist(player.position, entity.position) - monster.radius
        pointer = to_view(game, entity.x, entity.y - 10)
        buttons = Button.ATTACK.value if gap < _SWORD_REACH and can_be_hit(mind) else 0
        for button, skill in zip(SKILL_BUTTONS, slotted(game), strict=False):
            first = skill.moves[0].techniques[0]
            reach = first.radius * 0.8 if isinstance(first, Strike) else 150
            if (
                gap < reach
                and can_be_hit(mind)
                and run.hero.mana >= skill.mana_cost
                and not cooldown_left(game, skill.id)
            ):
                buttons = button.value
        if gap < _SWORD_REACH * 0.6:
            return Input(0, 0, buttons, pointer)
        angle = steer(grid, player, entity.x, entity.y, avatar(game).radius)
        if _time_to_harm(seen, player.x + math.cos(angle) * 8, player.y + math.sin(angle) * 8) < math.inf:
            return Input(0, 0, buttons, pointer)
        return _towards(angle, buttons, pointer)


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
