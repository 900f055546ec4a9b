"""Runs that are set aside because their place is absent or broken, and taken up again when it is back."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from packaging.version import Version

from threehearts.mods.mod import Mod
from threehearts.sim.rules import Rules
from threehearts.sim.snapshot import Snapshot, WaitingRun


class Absence(NamedTuple):
    """A mod that a save was made with, and that is not loaded as it was."""

    id: str
    """The mod's id."""
    version: str
    """Its version in the save. Empty if the save is too old to say."""
    status: str
    """Either "missing" or "older", or the `Mod.status` of one that is there and not loaded."""
    found: str = ""
    """The older version that is loaded now."""

    def __str__(self) -> str:
        causes = {"missing": "is missing", "failed": "has an error", "older": f"is now the older version {self.found}"}
        return " ".join(filter(None, (f'"{self.id}"', self.version, causes.get(self.status, "is not switched on"))))


def absences(saved_with: Mapping[str, str], mods: Iterable[Mod]) -> list[Absence]:
    by_id, found = {mod.id: mod for mod in mods}, []
    for id, version in saved_with.items():
        if id not in by_id or not by_id[id].loaded:
            found.append(Absence(id, version, by_id[id].status if id in by_id else "missing"))
        elif version and by_id[id].manifest.version < Version(version):
            found.append(Absence(id, version, "older", str(by_id[id].manifest.version)))
    return found


def owner_of(scene: str) -> str:
    return scene.partition(":")[0]


def waiting_run(snapshot: Snapshot, **until: object) -> WaitingRun:
    state = snapshot.model_copy(update={"waiting": [], "going_to": None})
    return WaitingRun.model_validate({"state": state, **until})


def can_go_on(run: WaitingRun, rules: Rules) -> bool:
    scene = run.state.scene
    return (
        scene in rules.scenes
        and not rules.is_broken(scene)
        and not (run.version and Version(rules.versions.get(owner_of(scene), "0")) < Version(run.version))
        and not (run.record and run.record[1] not in rules.content.get(run.record[0], ()))
    )
