"""Which memories, skills and equipment feed one another. It is read off their data, so a mod's join in.

A *thread* is what passes between two of them: a status's id, an element, or an occasion such as "critical".
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from threehearts import Content, Game
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.skills import Skill, passives, threads_of_stats
from threehearts_arcana.kinds.statuses import Status
from threehearts_arcana.rules.loadout import slotted, sources

Part = Skill | Item


class Threads(NamedTuple):
    gives: frozenset[str]
    likes: frozenset[str]
    needs: frozenset[str]  # Without all of these it would do nothing.


def _work_out(content: Content, part: Part) -> Threads:
    moves = part.moves if isinstance(part, Skill) else ()
    lists = [*(one.techniques for one in part.triggers), *(one.techniques for one in moves)]
    techniques = [technique for listed in lists for technique in listed]
    gives = threads_of_stats(part.stats).union(*(one.gives(content) for one in techniques))
    needs = set().union(*(one.needs(content) for one in techniques), *(one.against for one in part.triggers))
    needs |= {one.status for one in part.triggers if one.status}
    likes = needs | {one.on for one in part.triggers} | {one.in_pool for one in part.triggers if one.in_pool}
    likes |= {"dash" for one in part.triggers if one.after_dash}
    if isinstance(part, Skill) and part.type == "active":
        likes.add("cast")
    for status in [content.of(Status)[id] for id in gives if id in content.of(Status)]:
        gives |= {thread for thread in (status.becomes, status.element) if thread}
        likes |= {*status.weak_to, *[status.id] * (status.most_stacks > 1)}
    return Threads(frozenset(gives), frozenset(likes), frozenset(needs))


def threads_of(game: Game, part: Part) -> Threads:
    return game.cached(("arcana:threads", type(part), part.id), lambda: _work_out(game.content, part))


def build_of(game: Game) -> list[Part]:
    return [*sources(game), *filter(None, slotted(game))]


def thread_between(game: Game, one: Part, other: Part) -> str | None:
    """What either gives and the other uses."""
    first, second = threads_of(game, one), threads_of(game, other)
    needed = first.gives & second.needs | second.gives & first.needs
    return min(needed or first.gives & second.likes | second.gives & first.likes, default=None)


def partners(game: Game, memory: Skill, among: Iterable[Part]) -> list[tuple[Part, str]]:
    """Those that it combines with, each with its thread."""
    found = ((other, thread_between(game, memory, other)) for other in among if other is not memory)
    return [(other, thread) for other, thread in found if thread]


def lacks(game: Game, memory: Skill, build: Sequence[Part]) -> list[str]:
    """The threads that it needs, and that nothing in the build gives."""
    needs = threads_of(game, memory).needs
    return sorted(needs.difference(*(threads_of(game, part).gives for part in (memory, *build)))) if needs else []


def families_in(build: Iterable[Part]) -> set[str]:
    """A duo belongs to neither of its two."""
    return {part.family for part in build if isinstance(part, Skill) and isinstance(part.family, str)}


def is_open(game: Game, memory: Skill, build: Sequence[Part]) -> bool:
    """Whether it may be offered to this build."""
    return (not memory.is_duo or set(memory.families) <= families_in(build)) and not lacks(game, memory, build)


def unheld(game: Game) -> list[Skill]:
    held = {one.id for one in passives(game)}
    return [one for one in game.content.of(Skill).values() if one.type == "passive" and one.id not in held]


def duos_opened_by(game: Game, memory: Skill) -> list[Skill]:
    build = build_of(game)
    duos = (one for one in unheld(game) if one.is_duo and one is not memory)
    return [one for one in duos if is_open(game, one, [*build, memory]) and not is_open(game, one, build)]
