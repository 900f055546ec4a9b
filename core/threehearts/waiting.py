"""Runs that are set aside because their place is absent or broken, and taken up again when it is back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from packaging.version import Version

from threehearts.snapshot import Snapshot, WaitingRun

if TYPE_CHECKING:
    from threehearts.build import Build


class Absence(NamedTuple):
    """A mod that a save was made with, and that is not loaded as it was."""

    id: str
    version: str  # As saved. Empty if the save is too old to say.
    status: str  # "missing", "older", or the status of a mod that is there and not loaded
    found: str = ""  # The version that is loaded now.

    def __str__(self) -> str:
        causes = {"missing": "is missing", "failed": "has an error", "older": f"is now the older version {self.found}"}
        return " ".join(filter(None, (f'"{self.id}"', self.version, causes.get(self.status, "is not switched on"))))


def absences(saved_with: Mapping[str, str], build: Build) -> list[Absence]:
    mods, found = {mod.id: mod for mod in build.mods}, []
    for id, version in saved_with.items():
        if id not in mods or not mods[id].loaded:
            found.append(Absence(id, version, mods[id].status if id in mods else "missing"))
        elif version and mods[id].manifest.version < Version(version):
            found.append(Absence(id, version, "older", str(mods[id].manifest.version)))
    return found


def owner_of(scene: str) -> str:
    return scene.partition(":")[0]


def waiting_run(snapshot: Snapshot, **until: object) -> WaitingRun:
    state = snapshot.model_copy(update={"waiting": [], "going_to": None})
    return WaitingRun.model_validate({"state": state, **until})


def can_go_on(run: WaitingRun, build: Build) -> bool:
    scene = run.state.scene
    return (
        scene in build.scenes
        and not build.is_broken(scene)
        and not (run.version and absences({owner_of(scene): run.version}, build))
        and not (run.record and run.record[1] not in build.content.get(run.record[0], ()))
    )
