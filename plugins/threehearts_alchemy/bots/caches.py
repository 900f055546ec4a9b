"""Opens a cache by one of its puzzle's answers, with a player's input alone."""

import math
from collections.abc import Generator, Iterator, Sequence
from itertools import pairwise

from threehearts import FULL_TILT, Button, Game, Input, ticks
from threehearts_alchemy.cave_state import Cache
from threehearts_alchemy.kinds.rooms import Puzzle, Step
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.kinds.units import METRE, Place
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.rules.caches import cache_at_hand, middle_of_cache, offer_of
from threehearts_alchemy.rules.fixtures import breakable_at
from threehearts_alchemy.rules.hero import JUMP, hand_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.magic import Bolt, Bore
from threehearts_alchemy.rules.wand import button_for
from threehearts_alchemy.state import Flesh, Hero, run_of
from threehearts_ui import Rect, cursor_of
from threehearts_world import tap, to_view

_Script = Generator[Input, None, None]
_DIG = "alchemy:dig"
_WALKS_FOR, _WAITS_FOR, _STALLS_AFTER = ticks(14), ticks(8), ticks(1.2)
_SETTLES_AFTER, _NEAR_ENOUGH = 20, 1.4 * METRE  # A rounded corner may keep it from the very place.
_MOST_CASTS = 5


class Opener:
    """Call it on each tick for its input. It returns None once it is back on the way, or has given up.

    It tries the answers that the wand allows, in order, or only the one with the given number.
    """

    def __init__(self, cache: Cache, answer: int | None = None) -> None:
        self._site, self._answer = cache.site, answer
        self._script: Iterator[Input] = self._solve()
        self._game: Game
        self._gasping = False

    def __call__(self, game: Game) -> Input | None:
        self._game = game
        if not game.paused:
            flesh = game.component(game.player, Flesh)
            self._gasping = flesh.submerged > 0 and flesh.breath_used > (0.1 if self._gasping else 0.8)
            given = next(self._script, None)
            return given._replace(move_y=0, buttons=given.buttons | int(JUMP)) if given and self._gasping else given
        last = len(offer_of(game, self._hero, self._cache)) - 1  # It is seldom a spell, so the wand stays as it is.
        if game.panels[-1] == "alchemy:finds" and cursor_of(game) < last:
            return Input(FULL_TILT * (game.tick % 2))
        return tap(game, Button.INTERACT, every=8)

    # A reload makes the state anew, so none of it is kept between ticks.

    @property
    def _cache(self) -> Cache:
        return next(cache for cache in run_of(self._game).caches if cache.site == self._site)

    @property
    def _hero(self) -> Hero:
        return run_of(self._game).hero

    @property
    def _here(self) -> Place:
        return middle_of(self._game, self._game.player)

    def _solve(self) -> _Script:
        if (puzzle := self._game.content.of(Puzzle).get(self._site.id)) is None:
            return
        for answer in puzzle.answers if self._answer is None else [puzzle.answers[self._answer]]:
            if not self._cache.opened and all(button_for(self._game, step.cast) for step in answer if step.cast):
                yield from self._play(answer)
        if self._cache.opened:
            yield from self._fetch()
        way = [self._site.place(*turn) for turn in puzzle.whole_way]
        along = [
            (ax + (bx - ax) * part / 8, ay + (by - ay) * part / 8)
            for (ax, ay), (bx, by) in pairwise(way)
            for part in range(9)
        ]
        yield from self._walk(min(along, key=lambda at: math.dist(at, self._here)))

    def _play(self, answer: Sequence[Step]) -> _Script:
        for step in answer:
            stand = self._site.place(*step.stand)
            yield from self._walk(stand)
            if step.cast:
                yield from self._work(step, self._game.content.of(Spell)[step.cast], stand)
            for _ in range(round(ticks(step.wait))):
                yield self._steer(stand)
        for _ in range(round(_WAITS_FOR)):
            if self._cache.opened:
                return
            yield Input()

    def _work(self, step: Step, spell: Spell, stand: Place) -> _Script:
        at = self._site.place(*step.at)
        for done in range(max(_MOST_CASTS, step.times)):
            matter, needed = matter_of(self._game), False
            if isinstance(spell.magic, Bore):
                needed = matter.is_ground(*at) or not matter.in_sight(stand, at)
            elif isinstance(spell.magic, Bolt) and (targets := breakable_at(self._game, at, 1.5 * METRE)):
                spouts = [(thing.x, thing.y + fixture.spout) for thing, fixture in targets]
                at, needed = min(spouts, key=lambda spout: math.dist(spout, at)), True
            if self._cache.opened or not (needed or done < step.times):
                return
            yield from self._cast(spell.id, at, stand)
            for _ in range(45):  # Until it has landed.
                yield self._steer(stand)

    def _cast(self, spell: str, at: Place, stand: Place) -> _Script:
        spent = self._hero.spent.get(spell, 0)
        for _ in range(round(_WAITS_FOR)):
            if self._hero.spent.get(spell, 0) != spent:
                return
            given = self._steer(stand)
            button = (button_for(self._game, spell) or 0) if math.dist(self._here, stand) < _NEAR_ENOUGH else 0
            yield given._replace(buttons=given.buttons | int(button), pointer=to_view(self._game, *at))

    def _fetch(self) -> _Script:
        for _ in range(round(_WAITS_FOR)):
            x, y = middle_of_cache(self._cache)
            near = matter_of(self._game).touching(Rect.from_edges(x - 3 * METRE, y - METRE, x + 3 * METRE, y + METRE))
            if not any(material.damage and not material.lingers for material in near):
                break
            yield Input()
        for given in self._walk(middle_of_cache(self._cache)):
            if cache_at_hand(self._game, run_of(self._game), self._game.player):
                yield given._replace(buttons=given.buttons | tap(self._game, Button.INTERACT, every=4).buttons)
            elif self._cache.emptied:
                return
            else:
                yield given

    def _walk(self, to: Place) -> _Script:
        """It digs only when it has stopped getting nearer."""
        nearest, stalled = math.inf, 0
        for _ in range(round(_WALKS_FOR)):
            x, y = self._here
            if (abs(to[0] - x) < 5 and abs(to[1] - y) < 9) or (stalled > _SETTLES_AFTER and nearest < _NEAR_ENOUGH):
                return
            far = math.dist((x, y), to)
            nearest, stalled = (far, 0) if far < nearest - 2 else (nearest, stalled + 1)
            if stalled > _STALLS_AFTER and not matter_of(self._game).in_sight(hand_of(self._game), to):
                stalled = 0
                yield from self._cast(_DIG, to, (x, y))
            yield self._steer(to)

    def _steer(self, to: Place) -> Input:
        game, hero, (x, y) = self._game, self._hero, self._here
        flesh, off = game.component(game.player, Flesh), to[0] - x
        across = max(-1, min(1, off / 12)) if abs(off) > 2 else 0
        swimming = flesh.submerged > 0.4
        rises = to[1] < y - (12 if flesh.grounded else 0) or (hero.blocked > 0 and abs(off) > METRE)
        rises = rises or (abs(off) > 3 * METRE and not flesh.grounded and not swimming)
        rested = not flesh.grounded or (hero.hover_used < 0.3 and not game.held(JUMP))
        dives = swimming and not rises and to[1] > y
        return Input(round(across * FULL_TILT), FULL_TILT * dives, int(JUMP) if rises and rested else 0)
