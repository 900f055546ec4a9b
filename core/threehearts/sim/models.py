"""Tells which model a stored part belongs to, before its plugin has asked for it."""

import dataclasses
import sys
from contextlib import suppress

from pydantic import BaseModel

from threehearts.content.schema import Data
from threehearts.mods.code import package_of_module
from threehearts.sim.rules import Rules
from threehearts.sim.state import StoredPart, schema_of, version_of


def model_of(owner: str, part: StoredPart, rules: Rules) -> type | None:
    """The only class of that plugin which has all of the part's fields and needs no migration."""
    if (classes := rules.cache.get((model_of, owner))) is None:
        classes = rules.cache[model_of, owner] = _classes(owner, rules)
    fitting = [model for model, names in classes.items() if part.fields.keys() <= names]
    if len(fitting) == 1:
        with suppress(Exception):  # A model that cannot hold state is its plugin's fault, once it asks for it.
            if version_of(fitting[0]) == part.version and schema_of(fitting[0]):
                return fitting[0]
    return None


def _classes(owner: str, rules: Rules) -> dict[type, set[str]]:
    """Each with the names of its fields."""
    found: dict[type, set[str]] = {}
    for name, module in list(sys.modules.items()):
        if rules.guards.owners.get(package_of_module(name)) == owner:
            for model in (one for one in vars(module).values() if isinstance(one, type) and one.__module__ == name):
                if dataclasses.is_dataclass(model):
                    found[model] = {field.name for field in dataclasses.fields(model)}
                elif issubclass(model, BaseModel) and not issubclass(model, Data):
                    found[model] = {field.serialization_alias or key for key, field in model.model_fields.items()}
    return found
