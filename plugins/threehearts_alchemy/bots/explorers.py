"""`alchemy:explorer`, which knows every way down and makes for the bottom with care, opening caches as it goes."""

import math
import random
from functools import partial

from threehearts import Button, Entity, Game, Input, maths
from threehearts_alchemy.bots.caches import Opener
from threehearts_alchemy.bots.dodging import dodge
from threehearts_alchemy.bots.duels import duel
from threehearts_alchemy.bots.last_experiment import work_out
from threehearts_alchemy.bots.walking import BARRIER, DIG, SHOT, Walker, cast, casts, steer
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.rooms import ROOM_HEIGHT
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE, SCENE, Place
from threehearts_alchemy.rules.bodies import bodies, box_of, middle_of
from threehearts_alchemy.rules.habits import Shell
from threehearts_alchemy.rules.hero import DRINK, hand_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.lures import OMEN_FROM
from threehearts_alchemy.rules.wand import BUTTONS, chains_of, slots_of
from threehearts_alchemy.state import AlchemyState, Expedition, Flesh, Hero
from threehearts_alchemy.view.wand_editor import choice_areas, choices_of, slot_areas
from threehearts_hub import SCENE as HUB
from threehearts_hub import door_position
from threehearts_ui import Rect, cursor_of
from threehearts_world import on_screen, push, tap

_tap = partial(tap, every=8)
_WORRIES_EVERY, _PATIENCE = 4, 900  # ticks
_WORTH_CASTING = 0.45  # It raises no barrier that is more worn than this.
_SPARE_MANA, _SHOOTS_WITHIN, _BOLD_FROM = 50, 170, 60
_DIGS_LOUDLY_FROM = 80  # mana, which leaves enough for a barrier and a shot
_DOOR = "hub:depths"


class Explorer:
    """At each fork it follows the pencil line if that starts there, and otherwise its own whim."""

    def __init__(self, seed: int) -> None:
        self._seed, self._walker = seed, Walker()
        self._been = self._astray = self._harm_here = self._harm_ahead = False
        self._waited = self._gasps = 0
        self._air: Place | None = None  # Where it last breathed.
        self._gasping = False
        self._opener: Opener | None = None
        self._tried: set[Place] = set()
        self._heading: Place = (0, 0)
        self._good_wand: list[str | None] | None = None
        self.branches: list[int] = []  # The one that it took at each fork so far.

    def __call__(self, game: Game) -> Input | None:
        if game.paused:
            if game.panels[-1] == "alchemy:finds" and self._opener:
                return self._opener(game)
            return _arrange(game) if game.panels[-1] == "alchemy:wand" else _tap(game, Button.INTERACT)
        if game.scene != SCENE:
            return (
                None if self._been or game.scene != HUB or _DOOR not in game.content["doors"] else _walk_to_door(game)
            )
        self._been, run = True, game.state(AlchemyState).run
        if run is None or run.stage != "afoot":
            return Input()
        if (wand := game.state(AlchemyState).wand) != self._good_wand:
            if not _has_its_chains(game):
                return _tap(game, Button.INVENTORY)
            self._good_wand = list(wand)
        return self._act(game, run)

    def whim(self, fork: int) -> int:
        return random.Random(f"{self._seed}/{fork}").randrange(2)

    def _plan(self, game: Game, run: Expedition) -> None:
        """A bot that takes over halfway starts from the fork that it is below."""
        if not self._walker.arrived:
            return
        here, fresh = game.player.position, not self.branches
        fork = len(self.branches) or sum(fork.at[1] < here.y + 4 * METRE for fork in run.forks[1:])
        if fork >= len(run.forks):
            self._walker.take(game, [here, *run.last_way[1:], (run.goal[0], run.goal[1] - METRE)])
            return
        drawn = run.line and run.line.points and run.line.fork == fork
        side, ways = run.line.branch if run.line and drawn else self.whim(fork), run.forks[fork].branches
        if fresh and math.dist(here, run.forks[fork].at) > 10 * METRE:
            side = min((0, 1), key=lambda side: min(math.dist(here, turn) for turn in ways[side]))
        self.branches += [side] * (fork + 1 - len(self.branches))
        self._walker.take(game, ways[side])

    def _act(self, game: Game, run: Expedition) -> Input:
        hero, player = run.hero, game.player
        if game.tick % _WORRIES_EVERY == 0:
            self._harm_here, self._harm_ahead = _harms(game, self._heading)
        fight = duel(game, run)
        errand = self._gasp(game) or fight or work_out(game, run) or self._open_cache(game, run)
        self._note_errand(game, errand)
        given, hit = dodge(game, errand or self._walk(game, run))
        if (hit or self._harm_here or self._harm_ahead) and not hero.barrier and hero.ward.worn < _WORTH_CASTING:
            if hit or self._harm_here or not hero.ward.worn:
                given = cast(game, _without_spells(given), BARRIER, player.position)
        elif fight is None and hero.mana > _SPARE_MANA and not casts(given) and (foe := _foe(game)):
            given = cast(game, given, SHOT, middle_of(game, foe))
        if hero.potion and player.hp <= player.max_hp - tuning(game).potion_heals - 10:
            given = given._replace(buttons=given.buttons | _tap(game, DRINK).buttons)
        return given

    def _note_errand(self, game: Game, errand: Input | None) -> None:
        """Once an errand is over, it takes up its way at the nearest point."""
        if errand is None and self._astray:
            self._walker.rejoin(game)
        self._astray = errand is not None

    def _gasp(self, game: Game) -> Input | None:
        """Back to the air, if it has stayed under too long. A cache that has it do so twice is given up."""
        flesh, here = game.component(game.player, Flesh), middle_of(game, game.player)
        if not (used := flesh.breath_used):
            self._air, self._gasping = here, False
        elif self._harm_here and not flesh.submerged:  # Out of a gas, the way on is as short as the way back.
            self._gasping = False
        elif used > 0.7 and not self._gasping and (self._opener or self._walker.stalled > 30):
            self._gasping, self._gasps = True, self._gasps + 1
            self._opener = self._opener if self._gasps % 2 else None
        if not (self._gasping and self._air):
            return None
        given = steer(game, (self._air[0], min(self._air[1], here[1]) - 8))
        trapped = used == 1 and not matter_of(game).in_sight(here, self._air)
        return cast(game, given, DIG, self._air) if trapped else given

    def _open_cache(self, game: Game, run: Expedition) -> Input | None:
        """It tries each cache that it comes near and can see, once, unless it is badly hurt."""
        player = game.player
        if self._opener is None and game.tick % _WORRIES_EVERY == 0 and player.hp >= _BOLD_FROM:
            for cache in run.caches:
                at, row = (cache.x, cache.y), player.y / METRE - cache.site.top
                if abs(cache.x - player.x) < 9 * METRE and 0 < row < ROOM_HEIGHT and on_screen(game, *at):
                    if at not in self._tried and not cache.emptied:
                        self._opener = Opener(cache)
                    self._tried.add(at)
        given = self._opener(game) if self._opener else None
        if given is None:
            self._opener = None
        return given

    def _walk(self, game: Game, run: Expedition) -> Input:
        """It waits outside a hazard until its barrier is whole, and digs only when it is stuck."""
        hero, (x, y), flesh = run.hero, middle_of(game, game.player), game.component(game.player, Flesh)
        unready = self._harm_ahead and not self._harm_here and hero.ward.worn and hero.barrier < 30
        self._waited = self._waited + 1 if unready else max(0, self._waited - 4)
        if unready and self._waited < _PATIENCE and flesh.breath_used < 0.3:
            return steer(game, (x, y - 8 * bool(flesh.submerged)))
        self._plan(game, run)
        target = self._walker.target(game)
        far = max(1, math.dist(target, (x, y)))
        self._heading, given = ((target[0] - x) / far, (target[1] - y) / far), steer(game, target)
        if (at := self._walker.must_dig(game, target)) is None:
            return given
        pressed = self._harm_here or flesh.breath_used > 0.2
        if not (pressed or hero.barrier) and _is_loud(game, hero) and (hero.ward.worn or hero.mana < _DIGS_LOUDLY_FROM):
            return given
        near = matter_of(game).touching(Rect.from_edges(x - 2 * METRE, y - 1.5 * METRE, x + 2 * METRE, y + METRE))
        if not hero.barrier and not pressed and any(one.rubble and one.conducts for one in near):  # Ore throws sparks.
            return cast(game, given, BARRIER, at) if not hero.ward.worn and hero.mana > 95 else given
        return cast(game, given, DIG, at)


def _is_loud(game: Game, hero: Hero) -> bool:
    """Whether one more dig may crack the roof or call a worm."""
    lure = tuning(game).din
    return lure is not None and hero.din.level > lure.full * OMEN_FROM


def _without_spells(given: Input) -> Input:
    return given._replace(buttons=given.buttons & ~sum(int(button) for button in BUTTONS))


def _harms(game: Game, heading: Place) -> tuple[bool, bool]:
    """Whether a material that does damage touches the player, and whether one lies a step further on."""
    box, wet = box_of(game, game.player), game.component(game.player, Flesh).wet
    ahead = Rect(box.left + heading[0] * 20, box.top + heading[1] * 16, box.width, box.height)
    here, there = (
        any(one.damage and not (one.ignites and wet) for one in matter_of(game).touching(area)) for area in (box, ahead)
    )
    return here, there


def _foe(game: Game) -> Entity | None:
    """The nearest creature that has seen the player, and that a shot would harm."""
    hand, found = hand_of(game), []
    for body in bodies(game):
        flesh = game.component(body, Flesh)
        if flesh.sees_player and (far := math.dist(hand, middle_of(game, body))) < _SHOOTS_WITHIN:
            creature = game.content.of(Creature)[body.id]
            faces = (body.x > hand[0]) == (flesh.facing < 0) and not flesh.mind.reeling
            armoured = creature.guards or (faces and any(isinstance(habit, Shell) for habit in creature.habits))
            if not armoured and matter_of(game).in_sight(hand, middle_of(game, body)):
                found.append((far, body.uid))
    return game.entities[min(found)[1]] if found else None


def _misplaced(game: Game) -> int | None:
    have = [spell.id if spell else None for spell in slots_of(game)]
    return next((slot for slot, id in enumerate(tuning(game).wand.slots) if have[slot] != id), None)


def _has_its_chains(game: Game) -> bool:
    """It needs each of its spells alone on a button, unless the wand starts otherwise."""
    alone = {chain[0].id for chain in chains_of(game)[: len(BUTTONS)] if len(chain) == 1}
    return alone >= {SHOT, DIG, BARRIER} or _misplaced(game) is None


def _arrange(game: Game) -> Input:
    """Put the wand back as it starts."""
    if (slot := _misplaced(game)) is None:
        return _tap(game, Button.INVENTORY)
    ids, size = [spell.id if spell else None for spell in choices_of(game)], len(slots_of(game))
    if game.state(AlchemyState).slot != slot:
        x, y, _, _ = slot_areas(size)[slot]
    elif area := choice_areas(size, len(ids), cursor_of(game)).get(size + ids.index(tuning(game).wand.slots[slot])):
        x, y, _, _ = area
    else:  # Mods' spells have pushed it onto another page.
        return _tap(game, Button.SCROLL_DOWN)
    return _tap(game, Button.CLICK)._replace(pointer=(int(x) + 4, int(y) + 4))


def _walk_to_door(game: Game) -> Input:
    """Along the carpet, round the stone in the middle of the room."""
    door, (x, y) = door_position(game, _DOOR), game.player.position
    if math.dist(door, (x, y)) < METRE:
        return _tap(game, Button.INTERACT)
    aside = door.x - 6.5 * METRE
    to_x, to_y = (aside, y) if x < aside - 2 else (x, door.y + 3.5 * METRE) if y > door.y + 4 * METRE else door
    return push(maths.atan2(to_y - y, to_x - x))
