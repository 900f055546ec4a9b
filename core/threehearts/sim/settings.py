"""The player's choices, which belong to no profile."""

import copy
import functools
import json
import logging
import operator
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import pyjson5
from pydantic import BaseModel, ConfigDict, PrivateAttr, ValidationError

from threehearts.content.settings import AnySetting, CodeSetting
from threehearts.journal import sole_writer
from threehearts.paths import folded, move, patiently, user_folder, write_atomically
from threehearts.problems import Refusal, describe
from threehearts.text import decode

log = logging.getLogger("threehearts")

DEFAULT_PROFILE = "default"
_OF_MODS = ("mod_order", "mod_enabled", "mod_order_of", "mod_enabled_of", "trusted_code")
Model = TypeVar("Model", bound=BaseModel)


class Settings(BaseModel):
    """The player's choices, as `settings.json` holds them. They belong to no profile."""

    model_config = ConfigDict(extra="allow")  # What a later version wrote stays in the file.

    format: int = 1
    """The version of the file's format."""
    lang: str | None = None
    """The code of the chosen language. With None, the system's is used."""
    profile: str | None = None
    """The profile last chosen on the title screen."""
    mod_order: list[str] = []
    """The ids of mods in the order that the player prefers, for every profile that has no set of its own."""
    mod_enabled: dict[str, bool] = {}
    """The mods that the player has switched on or off, for those same profiles."""
    mod_order_of: dict[str, list[str]] = {}
    """The order of each profile that has a set of its own, under its name in small letters."""
    mod_enabled_of: dict[str, dict[str, bool]] = {}
    """The switches of each of those profiles."""
    trusted_code: dict[str, str] = {}
    """For each mod's id, the hash of the code that the player agreed to."""
    plugins: dict[str, dict[str, Any]] = {}
    """For each plugin's id, its settings that the player has changed."""
    _given: dict[str, str] = PrivateAttr(default_factory=dict)  # By id, the texts of `--set`.
    _given_checked: bool = PrivateAttr(default=False)
    _stored: dict[str, Any] | None = PrivateAttr(default=None)  # As they were when last read or written.
    _named: str | None = PrivateAttr(default=None)
    _is_the_players: bool = PrivateAttr(default=False)

    def use_mods_of(self, profile: str | None) -> None:
        """Read and change that profile's mods alone. With None, read those of the profile last chosen."""
        self._named = profile

    @property
    def mods_of(self) -> str:
        """The name of the profile whose mods are in force."""
        return self._named or self.profile or DEFAULT_PROFILE

    @property
    def mod_switches(self) -> Mapping[str, bool]:
        """The switches that are in force."""
        return self.mod_enabled_of.get(folded(self.mods_of), self.mod_enabled)

    @property
    def preferred_order(self) -> list[str]:
        """The order that is in force."""
        return self.mod_order_of.get(folded(self.mods_of), self.mod_order)

    def switch_mods(self, switches: Mapping[str, bool], order: Sequence[str] = ()) -> None:
        """Switch mods, and put those in `order` first. With no profile named, the shared set changes as well."""
        key = folded(self.mods_of)
        sets = [] if self._named else [(self.mod_enabled, self.mod_order)]
        if self._named or key in self.mod_enabled_of:
            own = self.mod_enabled_of.setdefault(key, dict(self.mod_enabled))
            sets.append((own, self.mod_order_of.setdefault(key, list(self.mod_order))))
        for enabled, preferred in sets:
            enabled.update(switches)
            preferred[:] = dict.fromkeys((*order, *preferred))

    def replace_plugin(self, owner: str, values: Mapping[str, Any]) -> None:
        """Put these in place of all that the player has changed in one plugin's settings."""
        self.plugins.pop(owner, None)
        self.plugins |= {owner: dict(values)} if values else {}
        self._typed.pop(owner, None)

    @functools.cached_property
    def _typed(self) -> dict[str, BaseModel]:
        """These two are read several times a tick, and pydantic's private attributes are slow to read."""
        return {}

    @functools.cached_property
    def _fitted(self) -> dict[str, tuple[AnySetting, Any, Any]]:
        return {}

    def of_plugin(self, owner: str, model: type[Model]) -> Model:
        """A plugin's settings. A stored value that no longer fits gives way to its default."""
        found = self._typed.get(owner)
        if isinstance(found, model):
            return found
        values = {name: value for name, value in self.plugins.get(owner, {}).items() if name in model.model_fields}
        try:
            typed = model.model_validate(values)
        except ValidationError as error:
            log.warning('A setting of "%s" does not fit (%s), so its default is used.', owner, describe(error))
            bad = {detail["loc"][0] if detail["loc"] else None for detail in error.errors()}
            typed = model.model_validate({} if None in bad else {k: v for k, v in values.items() if k not in bad})
        self._typed[owner] = typed
        return typed

    def change(self, owner: str, model: type[BaseModel], name: str, value: object) -> None:
        """Set one of a plugin's settings, or raise `ValueError` with the reason."""
        try:
            typed = model.model_validate({**self.of_plugin(owner, model).model_dump(), name: value})
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"]) from None
        self.plugins.setdefault(owner, {})[name] = typed.model_dump(mode="json")[name]
        self._typed[owner] = typed
        self._given.pop(f"{owner}:{name}", None)

    def _choose(self, id: str, setting: AnySetting, value: object) -> None:
        owner, _, name = id.partition(":")
        if isinstance(setting, CodeSetting):
            self.change(owner, setting.model, name, value)
        else:
            fitted = setting.fit(value)
            self.plugins.setdefault(owner, {})[name] = fitted
            self._given.pop(id, None)

    def _hold(self, id: str, value: object) -> None:
        """For this run alone: `save` takes it for what was read, and so does not write it."""
        owner, _, name = id.partition(":")
        self._stored = self._stored or Settings().model_dump()
        for plugins in (self.plugins, self._stored["plugins"]):
            plugins.setdefault(owner, {})[name] = copy.deepcopy(value)
        self._typed.pop(owner, None)

    def _value(self, id: str, setting: AnySetting) -> Any:
        owner, _, name = id.partition(":")
        if isinstance(setting, CodeSetting):
            return setting.read(self.of_plugin(owner, setting.model))
        stored = self.plugins.get(owner, {}).get(name)
        known = self._fitted.get(id)  # Rules may ask on every tick.
        if known is None or known[0] is not setting or known[1] is not stored:
            try:
                value = setting.fit(setting.default if stored is None else stored)
            except ValueError as error:
                if known is None or known[1] != stored:
                    log.warning('The setting "%s" has its default, since the stored value does not fit: %s', id, error)
                value = setting.fit(setting.default)
            known = self._fitted[id] = setting, stored, value
        return known[2]

    def _go_back_to(self, dumped: dict[str, Any]) -> None:
        for name in type(self).model_fields:
            setattr(self, name, copy.deepcopy(dumped[name]))
        self._typed.clear()

    def save(self) -> None:
        """Write only what was changed here, since a command or another game may have changed the rest."""
        path, now = _path(), self.model_dump()
        try:
            with sole_writer():
                write_atomically(path, json.dumps(self._laid_over(_read(path)[0]), indent=2).encode())
        except OSError as error:
            raise Refusal(f"The settings could not be written to {path}: {describe(error)}.") from error
        self._stored = now

    def follow_stored_mods(self) -> None:
        """Take up the switches, order and consent that another program has stored, which go with the mods folder."""
        if not (self._is_the_players and self._stored):
            return
        theirs, notice = load_settings()
        if not notice:
            merged = self._laid_over(theirs)
            for name in _OF_MODS:
                setattr(self, name, copy.deepcopy(merged[name]))
                self._stored[name] = getattr(theirs, name)

    def _laid_over(self, theirs: "Settings") -> Any:
        """What is stored, with the changes made here since it was last read or written."""
        stored, now = theirs.model_dump(), self.model_dump()
        before = copy.deepcopy(self._stored or Settings().model_dump())
        for key in now["mod_enabled_of"].keys() - before["mod_enabled_of"].keys():
            # A new set began as the shared one, which a command may have changed since it was read.
            before["mod_enabled_of"][key] = before["mod_enabled"]
            stored["mod_enabled_of"].setdefault(key, stored["mod_enabled"])
        return _merged(stored, before, now)


def load_settings() -> tuple[Settings, str | None]:
    """The stored settings, and a notice if they were damaged."""
    try:
        settings, notice = _read(_path())
    except OSError as error:
        return Settings(), f"{_path()} cannot be read ({describe(error)}). The default settings are in use."
    settings._stored, settings._is_the_players = settings.model_dump(), True
    return settings, notice


def _path() -> Path:
    return user_folder("config") / "settings.json"


def _read(path: Path) -> tuple[Settings, str | None]:
    try:
        data = patiently(path.read_bytes)
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), None
    try:
        stored = pyjson5.decode(decode(data))
        if not isinstance(stored, dict):
            raise ValueError("it holds no object")
    except (ValueError, pyjson5.Json5Exception) as error:
        kept = path
        with suppress(OSError):
            kept = move(path, path.with_name(f"settings.damaged-{path.stat().st_mtime_ns}.json"))
        cause = getattr(error, "message", None) or describe(error)
        return Settings(), f"The settings were damaged ({cause}). Defaults are in use; the file is now {kept}."
    try:
        return Settings.model_validate(stored), None
    except ValidationError as error:
        details = error.errors()
    for detail in reversed(details):  # From the end, so that no index shifts.
        *above, last = detail["loc"]
        del functools.reduce(operator.getitem, above, stored)[last]
    causes = "; ".join(f"{'.'.join(map(str, detail['loc']))}: {detail['msg']}" for detail in details[:5])
    return Settings.model_validate(stored), f"{path} has a wrong value ({causes}). Only that has its default."


def _merged(stored: Any, before: Any, now: Any) -> Any:
    """`stored`, with the changes that lead from `before` to `now`."""
    if not isinstance(now, dict):
        return now
    stored, before = (one if isinstance(one, dict) else {} for one in (stored, before))
    kept = {key: value for key, value in stored.items() if key in now or key not in before}
    changed = [key for key in now if key not in before or before[key] != now[key]]
    return kept | {key: _merged(stored.get(key), before.get(key), now[key]) for key in changed}
