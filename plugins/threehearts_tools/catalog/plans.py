"""Works out what an install or an update would change, before anything does."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from threehearts import Mod, Settings
from threehearts.tooling import nearest
from threehearts_tools.catalog.formats import fits
from threehearts_tools.catalog.offers import Catalog, Offer, newest
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.solving import Need, Unsolvable, required_by, solve
from threehearts_tools.catalog.words import Line, Trouble, Unknown

_MOST_LISTED = 8
Kind = Literal["install", "update", "downgrade", "replace", "on", "off"]


class Step(NamedTuple):
    kind: Kind
    offer: Offer
    old: str  # The version that is here now.

    @property
    def line(self) -> Line:
        return Line(f"step.{self.kind}", mod=self.offer.id, version=self.offer.version, old=self.old)

    @property
    def brings_code(self) -> bool:
        return self.offer.code and self.kind != "off"


@dataclass
class Plan:
    catalog: Catalog
    chosen: dict[str, Offer]
    switches: dict[str, bool]
    asked: Collection[str] = ()  # The mods that the player has named.
    notes: list[Line] = field(default_factory=list)
    waiting: Collection[str] = ()  # Those that are installed although what they require is not.
    order: Sequence[str] = ()
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    hashes: Mapping[str, str] = field(default_factory=dict)  # What the files of each must add up to.

    @property
    def incoming(self) -> list[Offer]:
        return [offer for id, offer in self.chosen.items() if offer is not self.catalog.here.get(id)]

    @property
    def steps(self) -> list[Step]:
        here, steps = self.catalog.here, []
        for new in self.incoming:
            kind: Kind = "install"
            if old := here.get(new.id):
                kind = "update" if old.number < new.number else "downgrade" if old.number > new.number else "replace"
            steps.append(Step(kind, new, old.version if old else ""))
        for id, on in self.switches.items():
            stays = id in here and self.chosen.get(id, here[id]) is here[id]
            if stays and (self.catalog.mods[id].status in ("off", "untrusted") if on else is_on(self.catalog, id)):
                steps.append(Step("on" if on else "off", here[id], here[id].version))
        return steps

    @property
    def is_empty(self) -> bool:
        return not (self.steps or self.settings or self.reorders)

    @property
    def reorders(self) -> bool:
        mods = self.catalog.mods
        return [id for id in mods if id in self.order] != [id for id in self.order if id in mods]

    def apply_to(self, settings: Settings) -> None:
        mods = self.catalog.mods
        for id in (new.id for new in self.incoming if new.id not in mods or mods[new.id].origin == "example"):
            # What is in the mods folder is on unless it is switched off, and this one joins no other profile's set.
            for switches in (settings.mod_enabled, *settings.mod_enabled_of.values()):
                switches.setdefault(id, False)
        self._supply_every_set(settings)
        settings.switch_mods(self.switches, self.order)
        for id, values in self.settings.items():
            settings.replace_plugin(id, values)

    def _supply_every_set(self, settings: Settings) -> None:
        """A version holds for every profile, so each that has the mod on gets what this version newly requires."""
        mods, here = self.catalog.mods, self.catalog.here
        for id in (new.id for new in self.incoming if new.id in here):
            fresh = [other for other in self.chosen[id].requires if other not in here[id].requires]
            needed = [other for other in required_by(fresh, here | self.chosen) if not self.catalog.is_fixed(other)]
            for switches in (settings.mod_enabled, *settings.mod_enabled_of.values()):
                if switches.get(id, mods[id].origin != "example"):
                    switches.update(dict.fromkeys(needed, True))


def is_on(catalog: Catalog, id: str) -> bool:
    """By the player's switch, whether or not it loads."""
    return catalog.settings.mod_switches.get(id, catalog.mods[id].origin != "example")


def plan_install(catalog: Catalog, wanted: Sequence[Mod | Need], progress: Progress) -> Plan:
    """The sources are read only for a mod that is named by its id, or that is required and not here."""
    given = {one.id: Offer.of(one) for one in wanted if isinstance(one, Mod)}
    needs = [Need(one.id, asked=True) if isinstance(one, Mod) else one._replace(asked=True) for one in wanted]
    asked = [need.id for need in needs]
    if len(given) < len(needs):
        catalog.read(progress)
    for id in asked:
        if id in catalog.mods and catalog.mods[id].is_part_of_game:
            raise Trouble(Line("install.part", mod=id))
        if id not in given and not catalog.offers(id):
            raise _unknown(catalog, id)
    notes = _excuse_the_missing(catalog, given)
    staying = [Need(id) for id, mod in catalog.mods.items() if mod.loaded and id not in asked]

    def attempt(downgrades: bool) -> dict[str, Offer]:
        def offers(id: str) -> list[Offer]:
            named = any(need.id == id and need.versions != "*" for need in needs)
            return [given[id]] if id in given else _ranked(catalog, id, id in asked, downgrades or named)

        return solve([*needs, *staying], offers)

    chosen = _first_that_fits(catalog, attempt, progress, given)
    running = required_by((need.id for need in (*needs, *staying)), chosen)
    switches = {id: True for id in running if id in asked or not _loads(catalog, id)}
    latest = [need.id for need in needs if need.id not in given and need.versions == "*"]
    waiting = [line.values["mod"] for line in notes]
    notes += [*catalog.failures, *_held_back(catalog, chosen, latest), *_left_behind(catalog, chosen)]
    return Plan(catalog, chosen, switches, asked, notes, waiting)


def plan_update(catalog: Catalog, only: Collection[str], progress: Progress) -> Plan:
    """Every mod of the player's, or `only` some. None goes to an older version, and none that is off is switched on."""
    for id in only:
        if id not in catalog.mods:
            raise _unknown(catalog, id)
    catalog.read(progress)
    if catalog.failures:
        raise Trouble(*catalog.failures)
    ids = [id for id in only or catalog.mods if not catalog.is_fixed(id)]
    behind = [id for id in ids if _ranked(catalog, id, True, False)[0] is not catalog.here[id]]
    needs = [Need(id, asked=id in behind) for id, mod in catalog.mods.items() if mod.loaded]
    idle = {id for id in catalog.mods if not is_on(catalog, id)}

    def attempt(needs: list[Need]) -> dict[str, Offer]:
        return solve(needs, lambda id: _ranked(catalog, id, id in behind, False), idle)

    chosen = _first_that_fits(catalog, lambda downgrades: attempt(needs), progress, {})
    for id in behind:  # One that does not load now must not hold up the rest.
        if id not in chosen and (catalog.mods[id].origin == "player" or id not in idle):
            progress.advance(0)
            with suppress(Unsolvable):
                chosen = attempt([*needs, Need(id, asked=True)])
                needs.append(Need(id, asked=True))
    changed = [id for id, offer in chosen.items() if offer is not catalog.here.get(id)]
    running = required_by((id for id in changed if id in catalog.mods and id not in idle), chosen)
    switches = {id: True for id in running if not _loads(catalog, id)}
    notes = [*_held_back(catalog, chosen, [id for id in behind if id in chosen or id not in idle])]
    for id in ids:
        listed = [offer for place in catalog.sources.places for offer in catalog.offers_of(place, id)]
        best, have = max(listed, key=lambda offer: offer.number, default=None), catalog.here[id]
        if best and best.number < have.number:
            notes.append(Line("note.older", mod=id, version=best.version, old=have.version))
        elif best and best.number > catalog.offers(id)[0].number:
            notes.append(Line("note.elsewhere", mod=id, version=best.version, place=best.source))
    return Plan(catalog, chosen, switches, notes=[*notes, *_left_behind(catalog, chosen)])


def _loads(catalog: Catalog, id: str) -> bool:
    return id in catalog.mods and catalog.mods[id].loaded


def _ranked(catalog: Catalog, id: str, renew: bool, downgrades: bool) -> list[Offer]:
    """What is here comes first, unless it is to be renewed. Pre-releases come after that, and older versions last."""
    have = catalog.here.get(id)

    def rank(offer: Offer) -> tuple[bool, bool, bool]:
        trial = offer.number.is_prerelease and not (have and have.number.is_prerelease)
        return bool(have and offer.number < have.number), trial, not renew and offer is not have

    return sorted((offer for offer in catalog.offers(id) if downgrades or not rank(offer)[0]), key=rank)


def _excuse_the_missing(catalog: Catalog, given: dict[str, Offer]) -> list[Line]:
    """A player with no source installs files one at a time, in any order. So these stop requiring what is absent."""
    notes = []
    for id, offer in () if catalog.sources.places else given.items():
        for other in [other for other in offer.requires if other not in given and other not in catalog.here]:
            del offer.requires[other]
            notes.append(Line("note.waiting", mod=id, other=other))
    return notes


def _first_that_fits(
    catalog: Catalog, attempt: Callable[[bool], dict[str, Offer]], progress: Progress, given: Mapping[str, Offer]
) -> dict[str, Offer]:
    with suppress(Unsolvable):
        return attempt(False)
    if catalog.has_more:
        catalog.read(progress)
        return _first_that_fits(catalog, attempt, progress, given)
    try:
        return attempt(True)
    except Unsolvable as clash:
        raise explained(catalog, clash, lambda id: [given[id]] if id in given else catalog.offers(id)) from None


def explained(catalog: Catalog, clash: Unsolvable, offers: Callable[[str], Sequence[Offer]]) -> Trouble:
    lines = [Line("solve.failed")]
    for need, parent in clash.causes[:_MOST_LISTED]:
        other = f'"{need.id}" {"" if need.versions == "*" else need.versions}'
        if parent:
            key = "solve.conflicts" if need.against else "solve.requires"
            lines.append(Line(key, mod=parent.id, version=parent.version, other=other))
        elif need.asked:
            lines.append(Line("solve.asked", other=other))
    # Switching off a mod that another in the clash requires would not help.
    required = {need.id for need, parent in clash.causes if need.asked or (parent and not need.against)}
    for id in dict.fromkeys(parent.id if parent else need.id for need, parent in clash.causes[:_MOST_LISTED]):
        if _loads(catalog, id) and not catalog.is_fixed(id) and id not in required and id not in clash.asked:
            lines.append(Line("solve.on", other=f'"{id}"'))
    for id in list(dict.fromkeys(need.id for need, _ in clash.causes))[:_MOST_LISTED]:
        versions = ", ".join(offer.version for offer in offers(id)[:_MOST_LISTED])
        key = "solve.fixed" if catalog.is_fixed(id) else "solve.versions" if versions else "solve.none"
        lines.append(Line(key, mod=id, versions=versions))
    return Trouble(*lines, *catalog.failures)


def _unknown(catalog: Catalog, id: str) -> Trouble:
    close = nearest(id, {*catalog.ids(), *catalog.mods})
    hint = Line("install.close", mod=close) if close else Line("install.add_a_source")
    if catalog.failures:
        return Trouble(*catalog.failures, Line("install.unseen", mod=id))
    return Unknown(Line("install.unknown", mod=id), hint)


def _held_back(catalog: Catalog, chosen: Mapping[str, Offer], ids: Iterable[str]) -> Iterator[Line]:
    for id in ids:
        best, taken = newest(catalog.offers(id)), chosen.get(id) or catalog.here[id]
        if best.number > taken.number:
            yield Line("note.held_back", mod=id, version=best.version, old=taken.version)
            for other, versions in best.requires.items():
                if other not in chosen or not fits(chosen[other].version, versions):
                    yield Line("solve.requires", mod=id, version=best.version, other=f'"{other}" {versions}')
            for one in chosen.values():
                if not fits(best.version, one.requires.get(id, "*")):
                    yield Line("solve.requires", mod=one.id, version=one.version, other=f'"{id}" {one.requires[id]}')


def _left_behind(catalog: Catalog, chosen: Mapping[str, Offer]) -> Iterator[Line]:
    """Mods that are off here, and that another profile may have on."""
    for id, offer in catalog.here.items():
        for other, versions in () if id in chosen else offer.requires.items():
            met = other in catalog.here and fits(catalog.here[other].version, versions)
            if met and other in chosen and not fits(chosen[other].version, versions):
                yield Line("note.left_behind", mod=id, other=other, versions=versions)
