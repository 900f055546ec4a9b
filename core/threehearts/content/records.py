"""Every record of a load, by kind and id."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, TypeVar

from threehearts.content.context import Context
from threehearts.problems import suggest

R = TypeVar("R")


class Records(dict[str, Any]):
    present_id: Callable[[str], str] = str

    def __missing__(self, id: str) -> Any:
        if (present := self.present_id(id)) in self:  # The code of another mod may still use a former id.
            return self[present]
        raise KeyError(f'there is no record "{id}". {suggest(str(id), self)}')


class Content(Mapping[str, Mapping[str, Any]]):
    """`content["maps"][id]` reads a frozen record, also by a former id.

    Where two plugins have a kind of one name, the bare name is the first one's, and `content["shop:items"]` is exact.
    """

    def __init__(
        self,
        context: Context,
        records: Mapping[str, Records],
        explain: Callable[[str, str, str], list[dict[str, Any]]],
        original: Callable[[str, str, str], str],
    ) -> None:
        self._original = original
        self._keys, self._explain = {key: key for key in records} | dict(context.kinds.whole_names), explain
        self._by_name = {name: MappingProxyType(records[key]) for name, key in self._keys.items()}
        self._by_model = {model: self._by_name[key] for key, model in context.kinds.items()}
        self._listed, self._kinds = list(records), context.kinds
        self._renames, self._kind_for = context.renames, context.kind_for
        self._deleted_from: set[str] = set()  # The mods that a patch has taken a record from.
        for key, of_kind in records.items():
            of_kind.present_id = partial(context.renames.in_kind, key)

    def of(self, model: type[R]) -> Mapping[str, R]:
        """The records of the kind that has this model, by id."""
        return self._by_model[model]

    def present_id(self, kind: str, id: str) -> str:
        """The id of the record of that kind which is `formerly` this one. Any other id is returned as it is."""
        return self._renames.in_kind(self._keys[kind], id)

    def why(self, kind: str, id: str, field: str = "") -> list[dict[str, Any]]:
        """Every write to a dotted field, or to the whole record, oldest first."""
        return self._explain(self._keys[kind], id, field)

    def original(self, kind: str, id: str, field: str) -> str:
        """The text at a dotted field as its author wrote it. Rules may measure this, since no language changes it."""
        return self._original(self._keys[kind], id, field)

    def _owner_of(self, kind: str) -> str:
        return self._kinds.whole_name(kind).partition(":")[0]

    def __getitem__(self, kind: str) -> Mapping[str, Any]:
        return self._by_name[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)
