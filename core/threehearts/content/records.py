"""Every record of a load, by kind and id."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from threehearts.problems import suggest

R = TypeVar("R")


class Records(dict[str, Any]):
    def __missing__(self, id: str) -> Any:
        raise KeyError(f'there is no record "{id}". {suggest(str(id), self)}')


class Content(Mapping[str, Mapping[str, Any]]):
    """`content["maps"][id]` reads a frozen record.

    Where two plugins have a kind of one name, the bare name is the first one's, and `content["shop:items"]` is exact.
    """

    def __init__(
        self,
        models: Mapping[str, type],
        whole_names: Mapping[str, str],
        records: Mapping[str, Records],
        explain: Callable[[str, str, str], list[dict[str, Any]]],
        original: Callable[[str, str, str], str],
    ) -> None:
        self._original = original
        self._keys, self._explain = {key: key for key in records} | dict(whole_names), explain
        self._by_name = {name: MappingProxyType(records[key]) for name, key in self._keys.items()}
        self._by_model = {model: self._by_name[key] for key, model in models.items()}
        self._listed = list(records)

    def of(self, model: type[R]) -> Mapping[str, R]:
        """The records of the kind that has this model, by id."""
        return self._by_model[model]

    def why(self, kind: str, id: str, field: str = "") -> list[dict[str, Any]]:
        """Every write to a dotted field, or to the whole record, oldest first."""
        return self._explain(self._keys[kind], id, field)

    def original(self, kind: str, id: str, field: str) -> str:
        """The text at a dotted field as its author wrote it. Rules may measure this, since no language changes it."""
        return self._original(self._keys[kind], id, field)

    def __getitem__(self, kind: str) -> Mapping[str, Any]:
        return self._by_name[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)
