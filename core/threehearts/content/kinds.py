"""The names of kinds. Two plugins may each have one of the same name."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any


class Kinds(Mapping[str, Any]):
    """Key -> model. The first kind of a name has that name as its key, and a later one has `owner:name`."""

    def __init__(self) -> None:
        self.whole_names: dict[str, str] = {}  # owner:name -> key
        self.provider_of: Callable[[str], str | None] = lambda name: None  # For a kind that is not among them.
        self._models: dict[str, Any] = {}
        self._owners: dict[str, list[str]] = {}

    def add(self, owner: str, name: str, model: type) -> None:
        if owner in self._owners.setdefault(name, []):
            raise ValueError(f'the name "{name}" is taken')
        key = self.whole_names[f"{owner}:{name}"] = f"{owner}:{name}" if self._owners[name] else name
        self._owners[name].append(owner)
        self._models[key] = model

    def meant(self, name: str, mod: str, builds_on: Collection[str]) -> list[str]:
        """The keys that a mod may mean by a name: its own kind, else those of what it builds on, else the first."""
        owners = self._owners.get(name)
        if not owners:
            return [self.whole_names[name]] if name in self.whole_names else []
        near = [mod] if mod in owners else [owner for owner in owners if owner in builds_on]
        return [self.whole_names[f"{owner}:{name}"] for owner in near or owners[:1]]

    def whole_name(self, key: str) -> str:
        return next(name for name, found in self.whole_names.items() if found == key)

    def __getitem__(self, key: str) -> Any:
        return self._models[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._models)

    def __len__(self) -> int:
        return len(self._models)
