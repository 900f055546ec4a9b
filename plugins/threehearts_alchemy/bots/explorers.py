"""`alchemy:explorer`, which makes for the bottom, and `alchemy:reckless`, which experiments until it dies."""

import math
import random
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from threehearts import FULL_TILT, Button, Game, Input, maths
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE, SCENE, Place
from threehearts_alchemy.rules.bodies import bodies, middle_of
from threehearts_alchemy.rules.hero import DRINK, JUMP, hand_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.wand import BUTTONS, button_for, slots_of
from threehearts_alchemy.state import AlchemyState, Expedition, Flesh
from threehearts_alchemy.view.wand_editor import choice_areas, choices_of, slot_areas
from threehearts_hub import SCENE as HUB
from threehearts_hub import door_position
from threehearts_ui import Rect, cursor_of
from threehearts_world import push, tap, to_view

_tap = partial(tap, every=8)
_PACE = 20  # pixels between the points that it walks by
_DIGS_AFTER, _WORRIES_EVERY = 50, 6  # ticks
_SHOT, _DIG, _BARRIER = "alchemy:shot", "alchemy:dig", "alchemy:barrier"
_DOOR = "hub:depths"
_EXPERIMENTS = ("alchemy:spring", "alchemy:arc", None, "alchemy:slick", "alchemy:ember", None)
_RECKLESS_WALK = 600  # ticks


class Explorer:
    """At each fork it follows the pencil line if that starts there, and otherwise its own whim."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._way: list[Place] = []
        self._next = self._stalled = 0
        self._nearest = math.inf
        self._threatened = self._been = False
        self.branches: list[int] = []  # The one that it took at each fork so far.

    def __call__(self, game: Game) -> Input | None:
        if game.paused:
            return self._answer(game)
        if game.scene != SCENE:
            return (
                None if self._been or game.scene != HUB or _DOOR not in game.content["doors"] else _walk_to_door(game)
            )
        self._been, run = True, game.state(AlchemyState).run
        if run is None or run.stage != "afoot":
            return Input()
        return _tap(game, Button.INVENTORY) if self._misplaced(game) is not None else self._act(game, run)

    def _wand(self, game: Game) -> Sequence[str | None]:
        return tuning(game).wand.slots

    def _misplaced(self, game: Game) -> int | None:
        have = [spell.id if spell else None for spell in slots_of(game)]
        return next((slot for slot, id in enumerate(self._wand(game)) if have[slot] != id), None)

    def _answer(self, game: Game) -> Input:
        if game.panels[-1] != "alchemy:wand":
            return _tap(game, Button.INTERACT)
        if (slot := self._misplaced(game)) is None:
            return _tap(game, Button.INVENTORY)
        ids, size = [spell.id if spell else None for spell in choices_of(game)], len(slots_of(game))
        if game.state(AlchemyState).slot != slot:
            x, y, _, _ = slot_areas(size)[slot]
        elif area := choice_areas(size, len(ids), cursor_of(game)).get(size + ids.index(self._wand(game)[slot])):
            x, y, _, _ = area
        else:  # Mods' spells have pushed it onto another page.
            return _tap(game, Button.SCROLL_DOWN)
        return _tap(game, Button.CLICK)._replace(pointer=(int(x) + 4, int(y) + 4))

    def whim(self, fork: int) -> int:
        return random.Random(f"{self._seed}/{fork}").randrange(2)

    def _plan(self, game: Game, run: Expedition) -> None:
        """A bot that takes over halfway starts from the fork that it is below."""
        here = game.player.position
        fork = len(self.branches) or sum(fork.at[1] < here.y + 4 * METRE for fork in run.forks[1:])
        if fork >= len(run.forks):
            turns = [here, (run.goal[0], run.goal[1] - METRE)]
        else:
            drawn = run.line and run.line.points and run.line.fork == fork
            side = run.line.branch if run.line and drawn else self.whim(fork)
            if not self._way and math.dist(here, run.forks[fork].at) > 10 * METRE:
                side = int(here.x > run.forks[fork].at[0])
            self.branches += [side] * (fork + 1 - len(self.branches))
            turns = run.forks[fork].branches[side]
        self._way = [
            (ax + (bx - ax) * step / steps, ay + (by - ay) * step / steps)
            for (ax, ay), (bx, by) in pairwise(turns)
            for steps in [math.ceil(math.dist((ax, ay), (bx, by)) / _PACE)]
            for step in range(1, steps + 1)
        ]
        self._next = min(range(len(self._way)), key=lambda index: math.dist(here, self._way[index]))

    def _target(self, game: Game, run: Expedition) -> Place:
        if self._next >= len(self._way):
            self._plan(game, run)
        x, y = middle_of(game, game.player)
        for index in range(min(self._next + 4, len(self._way) - 1), self._next - 1, -1):
            to_x, to_y = self._way[index]
            next_y = self._way[min(index + 1, len(self._way) - 1)][1]
            level = abs(next_y - to_y) < _PACE / 2
            fallen_past = 0 < y - to_y < 70 and next_y - to_y > _PACE * 0.8 and abs(to_x - x) < 50
            if fallen_past or (abs(to_x - x) < 12 and (abs(to_y - y) < 70 if level else -40 < to_y - y < 30)):
                self._next, self._nearest = index + 1, math.inf
                break
        if self._stalled % _DIGS_AFTER == _DIGS_AFTER - 1:  # It may have fallen past.
            ahead = range(min(self._next, len(self._way) - 1), len(self._way))
            self._next = min(ahead, key=lambda index: math.dist((x, y), self._way[index]) + _PACE * (index > ahead[0]))
        target = self._way[min(self._next, len(self._way) - 1)]
        far = math.dist((x, y), target)
        self._nearest, self._stalled = (far, 0) if far < self._nearest - 2 else (self._nearest, self._stalled + 1)
        return target

    def _act(self, game: Game, run: Expedition) -> Input:
        hero, flesh, player = run.hero, game.component(game.player, Flesh), game.player
        target, (x, y) = self._target(game, run), middle_of(game, player)
        across = 0 if abs(target[0] - x) < 3 else 1 if target[0] > x else -1
        swimming = flesh.submerged > 0.4
        low = target[1] < y - (6 if swimming else 22 if flesh.grounded else 2)
        rises = low or (hero.blocked > 0 and target[1] < y + 12) or (swimming and flesh.breath_used > 0.6)
        rested = not flesh.grounded or (hero.hover_used < 0.3 and not game.held(JUMP))
        buttons = int(JUMP) if rises and rested else 0
        if hero.potion and player.hp <= player.max_hp - tuning(game).potion_heals:
            buttons |= _tap(game, DRINK).buttons
        if game.tick % _WORRIES_EVERY == 0:
            self._threatened = _is_threatened(game, flesh, across)
        spell, at = self._spell(game, run, target)
        if spell and not hero.recharge:
            buttons |= button_for(game, spell) or 0
        dives = swimming and not rises and target[1] > y + 4
        return Input(across * FULL_TILT, FULL_TILT * dives, int(buttons), to_view(game, *at))

    def _spell(self, game: Game, run: Expedition, target: Place) -> tuple[str | None, Place]:
        if self._threatened and run.hero.barrier < 12:
            return _BARRIER, target
        walled_in = run.hero.blocked > _DIGS_AFTER / 2 or self._stalled > 3 * _DIGS_AFTER
        if self._stalled > _DIGS_AFTER and walled_in:
            x, y = game.player.position
            near = matter_of(game).touching(Rect.from_edges(x - 2 * METRE, y - 2 * METRE, x + 2 * METRE, y + 4))
            if run.hero.barrier < 50 and any(one.rubble and one.conducts for one in near):  # Ore throws sparks.
                return _BARRIER if run.hero.mana > 45 else None, target
            return _DIG, (target[0], target[1] + (self._stalled // 120 % 3 - 1) * 8 * (self._stalled > 240))
        foes = [middle_of(game, one) for one in bodies(game) if game.component(one, Flesh).sees_player]
        if foes and run.hero.mana > 50:
            return _SHOT, min(foes, key=lambda at: math.dist(at, hand_of(game)))
        return None, target


class Reckless(Explorer):
    """It walks a little way in, and then tries water with sparks and oil with fire at its own feet."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._ticks = 0

    def _wand(self, game: Game) -> Sequence[str | None]:
        return [id if id in game.content["spells"] else None for id in _EXPERIMENTS]

    def _act(self, game: Game, run: Expedition) -> Input:
        self._ticks += 1
        if self._ticks < _RECKLESS_WALK:
            return super()._act(game, run)
        button = BUTTONS[self._ticks // 360 % 2]
        return Input(0, 0, int(button), to_view(game, game.player.x, game.player.y + METRE))


def _is_threatened(game: Game, flesh: Flesh, across: int) -> bool:
    x, y = game.player.position
    ahead = sorted((x - across * 5, x + across * 22 + 1))
    near = matter_of(game).touching(Rect.from_edges(ahead[0], y - 26, ahead[1], y + 2))
    return flesh.breath_used > 0.9 or any(one.damage and not (one.ignites and flesh.wet) for one in near)


def _walk_to_door(game: Game) -> Input:
    """Along the carpet, round the stone in the middle of the room."""
    door, (x, y) = door_position(game, _DOOR), game.player.position
    if math.dist(door, (x, y)) < METRE:
        return _tap(game, Button.INTERACT)
    aside = door.x - 6.5 * METRE
    to_x, to_y = (aside, y) if x < aside - 2 else (x, door.y + 3.5 * METRE) if y > door.y + 4 * METRE else door
    return push(maths.atan2(to_y - y, to_x - x))
