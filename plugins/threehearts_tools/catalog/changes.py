"""Carries a plan out, all or nothing: prepare it aside, get consent, try it, and only then commit."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from threehearts import Mod, Settings, user_folder
from threehearts.tooling import FileFault, all_or_nothing, describe, open_mod, sole_writer
from threehearts_tools.catalog.fetching import fetch
from threehearts_tools.catalog.folder import installed, moves_into_place, moves_to_the_bin, stage, staging_folder
from threehearts_tools.catalog.formats import same_ranges
from threehearts_tools.catalog.offers import Offer, Remote
from threehearts_tools.catalog.plans import Plan, is_on
from threehearts_tools.catalog.progress import Progress
from threehearts_tools.catalog.sets import content_hash
from threehearts_tools.catalog.solving import required_by
from threehearts_tools.catalog.sources import read_sources
from threehearts_tools.catalog.trial import Trial
from threehearts_tools.catalog.words import Line, Trouble, size_in_words
from threehearts_tools.examining import is_game

_MOST_BYTES = 4 * 2**30  # Downloaded or unpacked, in one change.
_WRITTEN = ("settings.json", "sources.json")


class Change:
    """Until `commit`, nothing that the game reads has changed. `close` clears away the rest."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._staged: dict[str, Mod] = {}
        self._agreed: dict[str, str] = {}
        self._held = ExitStack()

    def close(self) -> None:
        self._held.close()

    def prepare(self, progress: Progress) -> None:
        """Download and unpack. No code runs."""
        incoming, unpacked = self.plan.incoming, 0
        too_much = Trouble(Line("install.too_much", limit=size_in_words(_MOST_BYTES)))
        if sum(offer.size for offer in incoming) > _MOST_BYTES:
            raise too_much
        with _on_the_disk():
            staging = Path(self._held.enter_context(staging_folder())) if incoming else Path()
            for number, offer in enumerate(incoming, 1):
                if isinstance(offer.at, Remote):
                    size, place = size_in_words(offer.size), f"{number}/{len(incoming)}"
                    doing = Line("doing.download", mod=offer.id, version=offer.version, size=size, place=place)
                    progress.begin(doing, offer.size)
                    mod = _download(offer, offer.at, staging / f".{number}.zip", progress)
                else:
                    mod = offer.at
                self._staged[offer.id] = staged = stage(mod, staging)
                unpacked += sum(path.stat().st_size for path in (staged.place, *staged.place.rglob("*")))
                if unpacked > _MOST_BYTES:
                    raise too_much
                if staged.errors:
                    raise Trouble(Line("trial.failed", mod=offer.id), *staged.errors)
                if offer.id in self.plan.hashes and self.plan.hashes[offer.id] != content_hash(staged):
                    raise Trouble(Line("set.other_files", mod=offer.id, version=offer.version))

    def unagreed(self) -> list[Mod]:
        """The mods whose code would run, and has no consent yet."""
        catalog = self.plan.catalog
        trusted = catalog.settings.trusted_code | self._agreed
        mods = (self._staged.get(id) or catalog.mods[id] for id in self._running())
        return [mod for mod in mods if mod.origin == "player" and mod.has_code and trusted.get(mod.id) != mod.code_hash]

    def agree(self, mod: Mod) -> None:
        self._agreed[mod.id] = mod.code_hash

    def try_out(self, progress: Progress, *, apart: bool) -> None:
        assert not self.unagreed()
        catalog, running = self.plan.catalog, self._running()
        if self.plan.is_empty or (not running and not self._staged):
            return
        progress.begin(Line("doing.trial"))
        needed = required_by(running, catalog.here | self.plan.chosen)
        trial = Trial(
            replace(catalog.selection, without=tuple(id for id in catalog.selection.without if id not in needed)),
            catalog.settings.model_dump_json(),
            self._changed(catalog.settings.model_copy(deep=True)).model_dump_json(),
            catalog.settings.mods_of,
            [self._staged[id].place for id in running if id in self._staged],
            running,
            [id for id in running if not set(required_by([id], self.plan.chosen)).isdisjoint(self.plan.waiting)],
        )
        if problems := trial.run_apart(progress) if apart else trial.run():
            raise Trouble(*problems)

    def commit(self) -> None:
        assert not self.unagreed()
        settings = self.plan.catalog.settings
        origins = {offer.id: offer.source for offer in self.plan.incoming if offer.source}
        with _on_the_disk(), sole_writer():
            if self._is_overtaken():
                raise Trouble(Line("install.overtaken"))
            with all_or_nothing(moves_into_place(self._staged), _WRITTEN):
                if origins:
                    sources = read_sources()
                    sources.origins |= origins
                    sources.save()
                self._changed(settings.model_copy(deep=True)).save()
        self._changed(settings)

    def _is_overtaken(self) -> bool:
        """Whether the mods folder has changed since the plan was made, in a way that bears on it."""
        before, now = (
            {(mod.id, mod.manifest.version): mod for mod in mods.values()}
            for mods in (self.plan.catalog.installed, installed())
        )
        named = {id for offer in self.plan.chosen.values() for id in (offer.id, *offer.conflicts)}
        return any(
            mod.id in named or not self._staged.keys().isdisjoint((*mod.manifest.requires, *mod.manifest.conflicts))
            for mod in ((before | now)[key] for key in before.keys() ^ now.keys())
        )

    def _running(self) -> list[str]:
        """The mods that the plan brings in or switches on, and that will then be on."""
        plan = self.plan
        renewed = [id for id in self._staged if id in plan.catalog.mods and is_on(plan.catalog, id)]
        return [id for id in plan.chosen if plan.switches.get(id, id in renewed)]

    def _changed(self, settings: Settings) -> Settings:
        self.plan.apply_to(settings)
        settings.trusted_code.update(self._agreed)
        return settings


def uninstall(id: str, settings: Settings) -> list[Line]:
    """Take a mod out of the mods folder and of every profile's set, and take back the consent to its code."""

    def forget(settings: Settings) -> Settings:
        for choices in (settings.mod_enabled, *settings.mod_enabled_of.values()):
            choices.pop(id, None)
        settings.trusted_code.pop(id, None)
        return settings

    with _on_the_disk(), all_or_nothing(moves := moves_to_the_bin([id]), _WRITTEN):
        if (sources := read_sources()).origins.pop(id, None):
            sources.save()
        forget(settings.model_copy(deep=True)).save()
    forget(settings)
    return [Line("removed", mod=id, file=kept) for _, kept in moves]


def _download(offer: Offer, remote: Remote, path: Path, progress: Progress) -> Mod:
    """The plan was made, and shown, on the index's word. So the zip must be what the index says."""
    with path.open("wb") as file:
        file.writelines(fetch(remote.place, remote.release, progress))
    mod = open_mod(path, "player", offer.id)
    if mod.errors:
        raise Trouble(Line("trial.failed", mod=offer.id), *mod.errors)
    real = Offer.of(mod)
    agrees = {
        "id": real.id == offer.id and not is_game(mod),
        "version": real.number == offer.number,
        "code": real.code == offer.code,
        "requires": same_ranges(real.requires, offer.requires),
        "conflicts": same_ranges(real.conflicts, offer.conflicts),
    }
    if wrong := [name for name, same in agrees.items() if not same]:
        raise Trouble(Line("download.other", file=f"{remote.place}/{remote.release.file}", fields=", ".join(wrong)))
    return mod


@contextmanager
def _on_the_disk() -> Iterator[None]:
    try:
        yield
    except (OSError, FileFault) as error:
        raise Trouble(Line("install.disk", file=user_folder("mods"), cause=describe(error))) from error
