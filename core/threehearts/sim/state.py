"""Plugins' state: one model for each plugin, on the game and on each entity.

A part stays as the plain data it was stored as until its plugin asks for it. That is how the state of an
absent mod passes through a save untouched.
"""

import dataclasses
import json
import math
import typing
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter

from threehearts.problems import describe
from threehearts.sim import leftovers
from threehearts.sim.saved_ids import Carrier, Schema
from threehearts.sim.values import Misfit, Walk, field_types, walk_for

Model = TypeVar("Model")
_TOOLS = "__threehearts_tools__"
_LONGEST_TIDIED = 256


class StoredPart(BaseModel):
    version: int = 1
    fields: dict[str, Any]


class StateMismatch(ValueError):
    """Stored state does not fit the plugin's current model."""


class Spoilt(ValueError):
    """Live state holds a value that a save cannot."""


class Parts:
    __slots__ = ("by_model", "carrier", "leftovers", "live", "looked_at", "stored")

    def __init__(self, stored: dict[str, StoredPart] | None = None) -> None:
        self.stored = dict(stored or {})  # The plain form of every part, as it was last dumped.
        self.live: dict[str, Any] = {}
        self.by_model: dict[type, Any] = {}
        self.leftovers: dict[str, leftovers.Leftovers] = {}
        self.looked_at: dict[type, Any] = {}  # Copies that drawing reads, of parts that no tick has opened.
        self.carrier: Carrier | None = None

    def __contains__(self, owner: str) -> bool:
        return owner in self.live or owner in self.stored

    def open(self, owner: str, model: type[Model], carrier: Carrier | None, *, keep: bool) -> Model:
        """The owner's part as a `model`, made from what is stored or else from the model's defaults."""
        if owner in self.live:
            used = type(self.live[owner]).__name__
            raise TypeError(f'"{owner}" already keeps a {used} here. Make {model.__name__} a field of it.')
        if not keep and model in self.looked_at:
            return typing.cast(Model, self.looked_at[model])
        adapter, self.carrier = _tools(model).adapter, carrier
        stored = self.stored.get(owner)
        value: Model = adapter.validate_python({}) if stored is None else self._revive(owner, model, stored, keep=keep)
        if keep:
            self.live[owner] = self.by_model[model] = value
        else:
            self.looked_at[model] = value
        return value

    def dump(self) -> dict[str, StoredPart]:
        """Plain data for every part. Raises `Spoilt` if any of them has none."""
        for owner, value in self.live.items():
            fields, version = _plain(value), version_of(type(value))
            if self.leftovers.get(owner):  # A field that was removed with no migration stays, in case that is undone.
                leftovers.put_back(value, fields, self.leftovers[owner])
            self.stored[owner] = StoredPart.model_construct(version=version, fields=fields)
        return dict(self.stored)

    def restore(self, stored: dict[str, StoredPart]) -> None:
        """Go back to a dump. A part that is in use stays the same object, since a mod may be holding it."""
        self.stored, self.looked_at, self.leftovers = dict(stored), {}, {}
        self.live = {owner: value for owner, value in self.live.items() if owner in stored}
        self.by_model = {type(value): value for value in self.live.values()}
        for owner, value in self.live.items():
            _refill(value, fresh := self._revive(owner, type(value), stored[owner], keep=True))
            if id(fresh) in (kept := self.leftovers[owner]):
                kept[id(value)] = value, kept.pop(id(fresh))[1]

    def _revive(self, owner: str, model: type[Model], stored: StoredPart, *, keep: bool) -> Model:
        value, fields = _migrated(owner, model, stored, self.carrier)
        found: leftovers.Leftovers = {}
        with suppress(Exception):  # What cannot be dumped is found out at the next snapshot.
            if _dump(_tools(model).adapter, value) != fields:
                found = leftovers.gather(value, fields)
        if stored.version != version_of(model):
            found = {}  # A migration has decided what stays.
        if keep:
            self.leftovers[owner] = found
        return value


def _refill(part: Any, source: Any) -> None:
    """Give a part every value of another of its model."""
    if isinstance(part, BaseModel):
        part.__setstate__(source.__getstate__())
    else:
        for field in dataclasses.fields(part):
            object.__setattr__(part, field.name, getattr(source, field.name))


def tidy(parts: Iterable[object]) -> None:
    """After a mod's call: round its fractions, and raise `Spoilt` for a value that cannot be saved.

    Long lists are left to the next snapshot, so that a call pays little however large the state is.
    """
    for part in parts:
        try:
            _tools(type(part)).walk(part, _LONGEST_TIDIED)
        except Misfit:
            _plain(part)  # A model's own serializer has the last word.


def _plain(value: Any) -> dict[str, Any]:
    adapter, walk = _tools(type(value))
    with suppress(Exception):
        return _checked_dump(adapter, value)
    cause = ""
    try:
        walk(value, math.inf)
    except (Misfit, RecursionError) as misfit:
        cause = str(misfit) if isinstance(misfit, Misfit) else " holds itself"
    try:
        return _checked_dump(adapter, value)
    except Exception as error:
        cause = cause or f" does not fit its model ({describe(error)})"
        raise Spoilt(f"it left a value that cannot be saved: {type(value).__name__}{cause}") from None


def _dump(adapter: TypeAdapter[Any], value: Any) -> dict[str, Any]:
    # Not `dump_json`, which writes NaN as null.
    fields: dict[str, Any] = adapter.dump_python(value, mode="json", warnings="error", round_trip=True, by_alias=True)
    return fields


def _checked_dump(adapter: TypeAdapter[Any], value: Any) -> dict[str, Any]:
    fields = _dump(adapter, value)  # That alone lets None and broken limits through.
    adapter.validate_json(json.dumps(fields, allow_nan=False))
    return fields


def schema_of(model: type) -> Schema:
    return _tools(model).adapter.core_schema


def version_of(model: type) -> int:
    return int(getattr(model, "state_version", 1))


def _migrated(
    owner: str, model: type[Model], stored: StoredPart, carrier: Carrier | None
) -> tuple[Model, dict[str, Any]]:
    current = version_of(model)
    if stored.version > current:
        raise StateMismatch(f'the state was saved by a newer "{owner}" (state version {stored.version}). Update it.')
    try:
        fields = json.loads(json.dumps(stored.fields))  # A migration may change its argument.
        for version in range(stored.version, current):
            fields = model.migrate(fields, version)  # type: ignore[attr-defined]
        if carrier:
            plain = fields if stored.version == current else json.loads(json.dumps(fields))
            fields = carrier.fields(schema_of(model), plain)
        revived: Model = _tools(model).adapter.validate_json(json.dumps(fields))
    except Exception as error:
        raise StateMismatch(
            f"the state does not fit {model.__name__} ({describe(error)}). Give a new field a default, "
            "or raise state_version and convert the old fields in migrate()."
        ) from error
    return revived, fields


class _Tools(NamedTuple):
    adapter: TypeAdapter[Any]
    walk: Walk


def _tools(model: type) -> _Tools:
    # Kept on the class, so that they are freed with the class after a code reload.
    tools: _Tools | None = model.__dict__.get(_TOOLS)
    if tools is None:
        if field_types(model) is None:
            raise TypeError(f"{model!r} cannot hold state. Use a pydantic model or a dataclass.")
        for complaint in _unfit(model, model.__name__, set()):
            raise TypeError(complaint)
        tools = _Tools(TypeAdapter(model), walk_for(model, {}))
        setattr(model, _TOOLS, tools)
    return tools


def _unfit(annotation: Any, path: str, seen: set[type]) -> Iterator[str]:
    """Types that would not come back from a save as they went in."""
    origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if origin in (set, frozenset):
        yield f"{path} is a set, whose order differs between runs. Use a list."
    elif annotation in (Any, object, list, dict, tuple):
        yield f"{path} does not say what it holds, so it cannot be restored. Give it a full type, such as list[int]."
    elif origin is dict and (typing.get_origin(arguments[0]) or arguments[0]) is tuple:
        yield f"{path} has tuples as keys, which a save cannot hold. Use text or numbers."
    elif (fields := field_types(annotation)) is not None:
        if annotation not in seen:
            seen.add(annotation)
            for name, field in fields.items():
                yield from _unfit(field, f"{path}.{name}", seen)
    elif origin is not typing.Literal:
        for argument in arguments[:1] if origin is typing.Annotated else arguments:
            yield from _unfit(argument, path, seen)
