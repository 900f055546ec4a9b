"""When a control is taught: while the player has a use for it and has never used it, and only for a moment."""

import math
from collections.abc import Callable, Iterator

from threehearts import Entity, Game, ticks
from threehearts_alchemy.cave_state import Hint
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.bodies import bodies
from threehearts_alchemy.rules.finds import can_craft, finds_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.wand import button_for
from threehearts_alchemy.state import AlchemyState, Expedition, Flesh, Hero
from threehearts_ui import Rect

EVERY = 10  # ticks
_STAYS, _RESTS, _MOST_TIMES = ticks(6), ticks(30), 3
_THE_START, _DANGER_WITHIN = 8 * METRE, 3.5 * METRE


def showing(hero: Hero) -> str | None:
    return next((lesson for lesson, hint in hero.hints.items() if hint.showing), None)


def tick_hints(game: Game, run: Expedition, hero: Hero, player: Entity, clock: int) -> None:
    """Call it every `EVERY` ticks."""
    learnt = game.state(AlchemyState).learnt

    def may_show(lesson: str) -> bool:
        hint = hero.hints.get(lesson)
        if lesson in learnt or hint is None:
            return lesson not in learnt
        return clock - hint.since < _STAYS if hint.showing else clock - hint.since > _RESTS and hint.times < _MOST_TIMES

    lessons = (lesson for lesson, is_wanted in _lessons(game, run, hero, player) if may_show(lesson) and is_wanted())
    now, before = next(lessons, None), showing(hero)
    if now != before:
        if before:
            hero.hints[before].showing = False
        if now:
            hero.hints[now] = Hint(clock, hero.hints[now].times + 1 if now in hero.hints else 1)


def _lessons(game: Game, run: Expedition, hero: Hero, player: Entity) -> Iterator[tuple[str, Callable[[], object]]]:
    """The most pressing first, each with a test of whether there is a use for it here."""
    x, y = player.position

    def at_the_start() -> bool:
        return math.dist((x, y), run.forks[0].at) < _THE_START

    def in_danger() -> bool:
        around = Rect.from_edges(x - _DANGER_WITHIN, y - _DANGER_WITHIN, x + _DANGER_WITHIN, y + METRE / 2)
        return any(material.damage for material in matter_of(game).touching(around))

    def is_seen() -> bool:
        return any(game.component(entity, Flesh).sees_player for entity in bodies(game))

    yield "move", at_the_start
    yield "alchemy:barrier", lambda: in_danger() and button_for(game, "alchemy:barrier")
    yield "alchemy:shot", lambda: is_seen() and button_for(game, "alchemy:shot")
    yield "potion", lambda: hero.potion and player.hp <= player.max_hp / 2
    yield "hover", lambda: hero.blocked > 8 or (at_the_start() and not hero.spent)
    yield "alchemy:dig", lambda: hero.blocked > 20 and button_for(game, "alchemy:dig")
    yield "wand", lambda: any(not button_for(game, spell) for spell in hero.haul.spells[-1:])
    yield "satchel", lambda: any(can_craft(hero, find) for find in finds_of(game, hero))
