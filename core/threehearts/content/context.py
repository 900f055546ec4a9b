"""What validators may ask of a load, and a record of what they asked."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from threehearts.content.assets import Asset
from threehearts.content.counted import forms_of
from threehearts.content.document import Written, qualify
from threehearts.content.flaws import Flaw
from threehearts.content.kinds import Kinds
from threehearts.content.locale import Locale
from threehearts.content.renames import Renames
from threehearts.mods.code import package_of
from threehearts.mods.mod import Mod
from threehearts.problems import Problem, suggest

MAX_ASSET_BYTES = 256 * 2**20


@dataclass
class Lookups:
    """What the validators of one record asked of the load, and what they were told."""

    references: list[tuple[str, str, str]] = field(default_factory=list)  # (who wrote it, kind, id)
    assets: list[tuple[Written, Asset]] = field(default_factory=list)
    links: list[tuple[str, Asset]] = field(default_factory=list)  # Files that those files name.
    warnings: list[Problem] = field(default_factory=list)
    texts: list[tuple[Mapping[str, str], str, str]] = field(default_factory=list)  # (versions, field, as shown)
    verbs: list[tuple[type[Any], str, tuple[str, type[Any]]]] = field(default_factory=list)
    followed: list[tuple[str, list[str], str]] = field(default_factory=list)  # (as written, kinds, as it is now)
    meanings: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)

    def names_hold(self, context: Context) -> bool:
        try:
            return (
                all(id in context.ids.get(kind, ()) for _, kind, id in self.references)
                and all(context.renames.follow(id, kinds) == present for id, kinds, present in self.followed)
                and all(context.renames.meanings(id) == ids for id, ids in self.meanings.items())
                and all(
                    forms_of(context.locale.translate(of, name, context.place_of)) == forms_of(text)
                    for of, name, text in self.texts
                )
                and all(context.verb(family, name) == found for family, name, found in self.verbs)
            )
        except ValueError:
            return False

    def files_hold(self, context: Context) -> bool:
        try:
            return all(context.asset(path) == asset for path, asset in self.assets) and all(
                context.linked(asset.mod, path) == asset for path, asset in self.links
            )
        except ValueError:
            return False


@dataclass
class Context:
    """What validators may know about the load."""

    mods: Mapping[str, Mod]
    locale: Locale
    verbs: Mapping[type[Any], Mapping[str, type[Any]]]
    kinds: Kinds
    builds_on: Mapping[str, set[str]]
    ids: Mapping[str, set[str]] = field(default_factory=dict)
    renames: Renames = field(default_factory=Renames)
    settings: dict[str, Any] = field(default_factory=dict)  # By id, those of data and of code that are valid.
    lookups: Lookups = field(default_factory=Lookups)
    place_of: Callable[[str, str], str] = lambda text, field: ""  # Within the record that is being validated.
    _owners: dict[str, str] = field(default_factory=dict)
    _assets: dict[tuple[str, str], Asset] = field(default_factory=dict)

    def kind_for(self, name: str, package: str) -> str:
        """The kind that a plugin's code means by a name."""
        if not self._owners:
            self._owners = {package_of(mod): id for id, mod in self.mods.items()}
        owner = self._owners.get(package, "core")
        return next(iter(self.kinds.meant(name, owner, self.builds_on.get(owner, ()))), name)

    def follow(self, id: str, kinds: list[str]) -> str:
        """The present id of a record of one of the kinds."""
        present = self.renames.follow(id, kinds)
        self.lookups.followed.append((id, kinds, present))
        return present

    def setting(self, id: str) -> Any:
        """None if it has an error of its own."""
        return self.lookups.settings.setdefault(id, self.settings.get(id))

    def asset(self, path: Written) -> Asset:
        """Each file is read once a load, however many records name it."""
        if (path.mod, path) not in self._assets:
            files = self.mods[path.mod].files
            assert files, "a mod with no files writes no path"
            self._assets[path.mod, path] = read_asset(self.mods[path.mod], files.find(path))
        return self._assets[path.mod, path]

    def linked(self, mod: str, path: str) -> Asset:
        """A file that another names. Editors' paths go stale when folders move, so a sole namesake will do."""
        files = self.mods[mod].files
        assert files
        return self.asset(Written.by(mod, files.find(path, anywhere=True)))

    def verb(self, family: type[Any], name: str) -> tuple[str, type[Any]]:
        """A bare name means the writer's own verb, or else the first that was registered under that name."""
        known = self.verbs.get(family, {})
        id = qualify(name)
        if id not in known and ":" not in name:
            id = next((id for id in known if id.partition(":")[2] == name), id)
        if id not in known:
            raise Flaw("type", f'unknown {snake_case(family.__name__)} "{name}". {suggest(name, known)}')
        return id, known[id]


def read_asset(mod: Mod, name: str) -> Asset:
    assert mod.files
    data = mod.files.read(name, MAX_ASSET_BYTES)
    return Asset(mod.id, name, data, hashlib.sha1(data, usedforsecurity=False).hexdigest())


def snake_case(name: str) -> str:
    """`CrossFire` as `cross_fire`, which is how a class names its word."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
