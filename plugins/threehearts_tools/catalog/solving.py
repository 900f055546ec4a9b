"""Chooses one version of each mod so that all that they require, and all that they conflict with, is met."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from resolvelib import AbstractProvider, BaseReporter, ResolutionImpossible, ResolutionTooDeep, Resolver

from threehearts_tools.catalog.formats import fits
from threehearts_tools.catalog.offers import Offer
from threehearts_tools.catalog.words import Line, Trouble

_MOST_COMPARISONS = 3_000_000  # An index can be made to have no answer that any search finds in time.


class Need(NamedTuple):
    id: str
    versions: str = "*"
    against: bool = False  # It is a conflict, which a mod's absence meets.
    asked: bool = False  # The player has named it.


class _Absent(NamedTuple):
    id: str


class Unsolvable(Exception):
    def __init__(self, causes: list[tuple[Need, Offer | None]], asked: Collection[str]) -> None:
        self.asked = asked
        self.causes = causes  # Each need that is part of the clash, and who has it.


def solve(
    needs: Iterable[Need], offers: Callable[[str], Sequence[Offer]], idle: Collection[str] = ()
) -> dict[str, Offer]:
    """`offers` gives a mod's versions, best first. The `idle` mods stay switched off, so they conflict with nothing."""
    needs = list(needs)
    asked = {need.id for need in needs if need.asked}
    provider = _Provider(offers, idle, asked)
    try:
        found = Resolver(provider, BaseReporter()).resolve(needs, max_rounds=_MOST_COMPARISONS)
    except ResolutionImpossible as error:
        causes = ((cause.requirement, cause.parent) for cause in error.causes)
        raise Unsolvable(list(dict.fromkeys(causes)), asked) from None
    except (ResolutionTooDeep, RecursionError):
        raise Trouble(Line("solve.tangled")) from None
    chosen = {id: offer for id, offer in found.mapping.items() if isinstance(offer, Offer)}
    return {id: chosen[id] for id in required_by((need.id for need in needs), chosen)}


def required_by(ids: Iterable[str], chosen: Mapping[str, Offer]) -> list[str]:
    """Those ids, then what they require, through any depth."""
    found = list(dict.fromkeys(ids))
    seen = set(found)
    for id in found:
        fresh = [other for other in chosen[id].requires if other not in seen] if id in chosen else []
        found += fresh
        seen.update(fresh)
    return found


class _Provider(AbstractProvider[Need, Any, str]):
    def __init__(self, offers: Callable[[str], Sequence[Offer]], idle: Collection[str], asked: set[str]) -> None:
        self._offers, self._idle, self._asked = offers, idle, asked
        self._known: dict[str, list[Offer | _Absent]] = {}
        self._left = _MOST_COMPARISONS

    def identify(self, requirement_or_candidate: Need | Offer | _Absent) -> str:
        return requirement_or_candidate.id

    def narrow_requirement_selection(
        self, identifiers: Iterable[str], resolutions: Any, candidates: Any, information: Any, backtrack_causes: Any
    ) -> Iterable[str]:
        identifiers = list(identifiers)
        clashing = {one.id for cause in backtrack_causes for one in (cause.requirement, cause.parent) if one}
        self._spend(len(identifiers) + len(backtrack_causes))
        return [id for id in identifiers if id in clashing] or identifiers

    def get_preference(
        self, identifier: str, resolutions: Any, candidates: Any, information: Any, backtrack_causes: Any
    ) -> tuple[bool, str]:
        return identifier not in self._asked, identifier

    def find_matches(
        self,
        identifier: str,
        requirements: Mapping[str, Iterator[Need]],
        incompatibilities: Mapping[str, Iterator[Any]],
    ) -> list[Offer | _Absent]:
        if identifier not in self._known:
            self._known[identifier] = [_Absent(identifier), *self._offers(identifier)]
        failed = set(incompatibilities[identifier])
        matches = [one for one in self._known[identifier] if one not in failed]
        for need in set(requirements[identifier]):
            matches = [one for one in matches if self.is_satisfied_by(need, one)]
        return matches

    def is_satisfied_by(self, requirement: Need, candidate: Offer | _Absent) -> bool:
        self._spend(1)
        return (isinstance(candidate, Offer) and fits(candidate.version, requirement.versions)) != requirement.against

    def get_dependencies(self, candidate: Offer | _Absent) -> list[Need]:
        if isinstance(candidate, _Absent):
            return []
        rivals = {} if candidate.id in self._idle else candidate.conflicts
        return [
            *(Need(id, versions) for id, versions in candidate.requires.items()),
            *(Need(id, rivals[id], against=True) for id in rivals if id not in self._idle and id != candidate.id),
        ]

    def _spend(self, comparisons: int) -> None:
        self._left -= comparisons
        if self._left < 0:
            raise ResolutionTooDeep(_MOST_COMPARISONS)
