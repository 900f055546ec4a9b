"""What the loaded plugins offer: kinds, words, hooks and ids."""

from contextlib import suppress
from types import ModuleType
from typing import Any

from threehearts.build import Build
from threehearts.guards import Guards
from threehearts.host import Host
from threehearts.mods.code import MOD_ERRORS, import_plugin, package_of, package_of_module
from threehearts.mods.mod import Mod
from threehearts.registry import Registry


class Catalog:
    def __init__(self, build: Build) -> None:
        mods = [mod for mod in build.mods if mod.loaded or _only_its_data_is_wrong(mod)]
        modules: dict[str, ModuleType] = {}
        for mod in mods:
            if mod.has_code:
                with suppress(*MOD_ERRORS):  # The load has reported it.
                    modules[mod.id] = import_plugin(mod, modules)
        registry = Registry({mod.id: mod for mod in mods}, Host(Guards({}, ())))
        registry.add_modules(modules)
        self.kinds = dict(sorted(registry.kinds.items()))
        self.verbs, self.content = registry.verbs, build.content
        self.hooks = [caller.spec.function for caller in vars(registry.host.hook).values() if caller.spec]
        self.plugins = [mod.id for mod in mods]
        self.edited = [mod.id for mod in mods if mod.origin == "extra"]  # Their records are still being written.
        self._owners = {package_of(mod): mod.id for mod in mods} | {"threehearts": "core"}

    def owner_of(self, thing: Any) -> str:
        package = package_of_module(thing.__module__)
        return self._owners.get(package, package)


def _only_its_data_is_wrong(mod: Mod) -> bool:
    """That is when its author most needs the schema of its kinds."""
    return mod.origin == "extra" and mod.status == "failed" and all(one.file.startswith("data/") for one in mod.errors)
