"""Which mods can load together, and in what order."""

import graphlib
import heapq
import itertools

from threehearts.mods.files import MANIFEST
from threehearts.mods.mod import Mod
from threehearts.problems import Problem, nearest


def resolve(mods: list[Mod], preferred: list[str]) -> list[Mod]:
    """All the mods in load order, with those whose needs are not met marked as skipped."""
    by_id = {mod.id: mod for mod in mods}
    _skip_cycles(by_id)
    ordered = _sort(by_id, preferred)
    _skip_unmet(ordered, by_id)
    for mod in reversed(ordered):
        for other, versions in mod.manifest.conflicts.items():
            rival = by_id.get(other)
            if mod.loaded and rival and rival.loaded and rival is not mod and rival.manifest.version in versions:
                _fail(mod, other, f'conflicts with "{other}" {rival.manifest.version}. Switch one of them off.')
                _skip_unmet(ordered, by_id)
    return ordered


def _fail(mod: Mod, other: str, message: str) -> None:
    mod.problems.append(Problem(mod.id, MANIFEST, mod.manifest.line_of(other), "dependency", message))
    mod.skip("failed", message)


def _skip_cycles(by_id: dict[str, Mod]) -> None:
    while True:
        graph = {id: list(mod.manifest.requires) for id, mod in sorted(by_id.items()) if mod.loaded}
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            chain = error.args[1][::-1]
            for id, needed in itertools.pairwise(chain):
                _fail(by_id[id], needed, f"a circle: {' requires '.join(chain)}. Make one of them optional.")


def _skip_unmet(ordered: list[Mod], by_id: dict[str, Mod]) -> None:
    for mod in ordered:
        for id, versions in mod.manifest.requires.items():
            needed = by_id.get(id)
            if not mod.loaded:
                break
            if needed is None:
                close = nearest(id, by_id.keys() - {mod.id})
                fix = (
                    f'Did you mean "{close}"?'
                    if close
                    else "Install it, or name it with --mods. If it is a game, add --game."
                )
                if unnamed := [other for other in ordered if other.errors and id in other.place.name.lower()]:
                    fix = f"If {unnamed[0].place.name} is that mod, mend it first."
                _fail(mod, id, f'requires "{id}", which is not installed, or not part of this game. {fix}')
            elif needed.status == "off" and mod.origin == "builtin":
                mod.skip("off", f'requires "{id}", which is left out')
            elif not needed.loaded:
                fix = "Switch that on first." if needed.status == "off" else "Mend that first."
                fix = "Agree to run its code first." if needed.status == "untrusted" else fix
                fix = "It is left out with --without." if "--without" in str(needed.reason) else fix
                _fail(mod, id, f'requires "{id}", which is not loaded. {fix}')
            elif needed.manifest.version not in versions:
                have = needed.manifest.version
                _fail(mod, id, f'requires "{id}" {versions}, but version {have} is installed. Update one of them.')


def _sort(by_id: dict[str, Mod], preferred: list[str]) -> list[Mod]:
    place = {id: index for index, id in enumerate(preferred)}

    def rank(id: str) -> tuple[bool, int, str]:
        builtin = by_id[id].is_part_of_game
        return not builtin, int(by_id[id].is_the_game) if builtin else place.get(id, len(place)), id

    after: dict[str, set[str]] = {
        id: {other for other in mod.manifest.requires if other in by_id} if mod.loaded else set()
        for id, mod in by_id.items()
    }
    for id in sorted(by_id, key=rank, reverse=True):
        for other in by_id[id].manifest.optional:
            # An optional edge that would close a circle is dropped.
            if other in by_id and not _reaches(after, other, id):
                after[id].add(other)
    sorter = graphlib.TopologicalSorter(after)
    sorter.prepare()
    ready: list[tuple[bool, int, str]] = []
    ordered = []
    while sorter.is_active():
        for id in sorter.get_ready():
            heapq.heappush(ready, rank(id))
        id = heapq.heappop(ready)[2]
        ordered.append(by_id[id])
        sorter.done(id)
    return ordered


def _reaches(edges: dict[str, set[str]], start: str, goal: str) -> bool:
    seen, pending = {start}, [start]
    while pending:
        fresh = edges[pending.pop()] - seen
        seen |= fresh
        pending += fresh
    return goal in seen
