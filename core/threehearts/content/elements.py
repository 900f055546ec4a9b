"""What identifies an element of a list, and how a list remembers its elements while mods rearrange it."""

import json
import typing
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from threehearts.content.context import Context, snake_case
from threehearts.content.document import Steps, qualify
from threehearts.content.fields import ABSENT, child_type, is_model, key_in, name_of, plain_type
from threehearts.content.locale import is_translated_text, source_of
from threehearts.content.schema import Ref, Verb


class Author(NamedTuple):
    mod: str
    by_setting: bool  # Its patch applies only with some settings.


class Change(NamedTuple):
    author: Author
    removed: dict[int, Any]  # token -> element
    added: tuple[int, ...] = ()
    order: tuple[int, ...] | None = None  # Every token, after the whole list was replaced.
    swapped: int | None = None  # The element that now stands for something else.


class Edited(list[Any]):
    """A list that patches have rearranged. Each element keeps a token, which is its first index or a new number."""

    tokens: list[int]
    changes: tuple[Change, ...]
    first_length: int
    next_token: int


def tokens_of(elements: list[Any]) -> typing.Sequence[int]:
    return elements.tokens if isinstance(elements, Edited) else range(len(elements))


def changes_of(elements: list[Any]) -> tuple[Change, ...]:
    return elements.changes if isinstance(elements, Edited) else ()


def new_token(elements: list[Any]) -> int:
    return elements.next_token if isinstance(elements, Edited) else len(elements)


def edited(old: list[Any], elements: list[Any], tokens: typing.Sequence[int], *changes: Change) -> list[Any]:
    """`elements`, with the past of `old`."""
    if not changes and not isinstance(old, Edited):
        return elements
    new = Edited(elements)
    new.tokens, new.changes = list(tokens), changes_of(old) + changes
    new.first_length = old.first_length if isinstance(old, Edited) else len(old)
    new.next_token = max(new_token(old), max(tokens, default=-1) + 1)
    return new


def as_seen(elements: Edited, sees: Callable[[Author], bool]) -> list[int]:
    """The tokens of the list as it would be with only some authors' changes."""
    view = dict.fromkeys(range(elements.first_length))
    for change in elements.changes:
        if sees(change.author):
            for token in change.removed:
                view.pop(token, None)
            view = view if change.order is None else dict.fromkeys(change.order)
            view.update(dict.fromkeys(change.added))
    return list(view)


def step_to(elements: list[Any], index: int) -> str | int:
    """The step that means one element whatever happens to its list: its id, or else its token."""
    name = name_of(elements[index], index)
    return tokens_of(elements)[index] if name == str(index) else name


def place_of(value: Any, path: Steps) -> Steps:
    """A path into a value as it is now, in steps that hold throughout its past."""
    place: list[str | int] = []
    for step in path:
        if (key := key_in(value, step)) is None:
            return (*place, *path[len(place) :])
        place.append(step_to(value, key) if isinstance(key, int) else key)
        value = value[key]
    return tuple(place)


def follow(value: Any, place: Steps) -> tuple[Any, Steps]:
    """The value at a place or ABSENT, and the keys and indexes as far as it exists."""
    keys: list[str | int] = []
    for step in place:
        if isinstance(value, list) and isinstance(step, int):
            key: str | int | None = tokens_of(value).index(step) if step in tokens_of(value) else None
        else:
            key = key_in(value, step)
        if key is None:
            return ABSENT, tuple(keys)
        keys.append(key)
        value = value[key]
    return value, tuple(keys)


def marks_of(container: Any, key: str | int) -> list[Any]:
    """What annotates a field or an element, such as its `Ref` and its bounds."""
    field = container.__pydantic_fields__.get(key) if is_model(container) else None
    return [*(field.metadata if field else ()), *_marks(child_type(container, key))]


def _marks(annotation: Any) -> Iterator[Any]:
    if isinstance(annotation, type):
        return
    arguments = typing.get_args(annotation)
    if typing.get_origin(annotation) is typing.Annotated:
        for mark in arguments[1:]:
            yield from mark.metadata if isinstance(mark, FieldInfo) else (mark,)
    elif type(None) in arguments:
        for option in arguments:
            yield from _marks(option)


def holds_an_id(container: Any, key: str | int) -> bool:
    return any(isinstance(mark, Ref) for mark in marks_of(container, key))


def identifying_field(model: Any) -> str | None:
    """Its `id`, else the first record that it must name, else its `name` or its `on`."""
    fields = model.model_fields if is_model(model) else {"id": None}
    named = (name for name, field in fields.items() if field and field.is_required() and holds_an_id(model, name))
    return "id" if "id" in fields else next(named, None) or next((n for n in ("name", "on") if n in fields), None)


class Names:
    """Tells the elements of one list apart."""

    def __init__(self, annotation: Any, context: Context) -> None:
        self._element, self._context = child_type(annotation, 0), context
        self._of_ids = holds_an_id(annotation, 0)
        self._fields: dict[Any, tuple[str | None, bool]] = {}

    def of(self, element: Any) -> str | None:
        """What a path calls it, if anything but its index."""
        return self._identify(element)[0]

    def key(self, element: Any) -> str:
        """Equal for two elements that stand for the same thing."""
        return self.of(element) or json.dumps(element, sort_keys=True)

    def means(self, name: str, element: Any) -> bool:
        own, sort = self._identify(element)
        if own is None or sort == "word":
            return name.rpartition(":")[2] == own
        return name in (own, element) or self._context.renames.same(qualify(name), qualify(own))

    def _identify(self, element: Any) -> tuple[str | None, str]:
        if not isinstance(element, str | dict):
            return None, ""
        model = plain_type(self._element, element, self._context)
        if is_model(model) and issubclass(model, Verb):
            return snake_case(model.__name__), "word"
        known_as = model if is_model(model) else None
        if known_as not in self._fields:
            field = identifying_field(model)
            self._fields[known_as] = field, self._of_ids or (field is not None and holds_an_id(model, field))
        field, is_id = self._fields[known_as]
        name: Any = element if isinstance(element, str) or is_translated_text(element) else element.get(field)
        name = source_of(name) if is_translated_text(name) else name
        if not isinstance(name, str):
            return None, ""
        return self._context.renames.follow(qualify(name)) if is_id else name, ""


def carry_over(old: Any, new: Any, annotation: Any, author: Author, context: Context) -> Any:
    """`new`, which replaces `old`. Each element of a list that is in both keeps its token."""
    if not isinstance(new, dict | list) or not isinstance(old, dict | list):
        return new
    annotation = plain_type(annotation, new, context)

    def inner(before: Any, after: Any, key: str | int) -> Any:
        return carry_over(before, after, child_type(annotation, key), author, context)

    if isinstance(old, dict) and isinstance(new, dict):
        return {key: inner(old.get(key), value, key) for key, value in new.items()}
    if isinstance(old, dict) or isinstance(new, dict):
        return new
    if not any(isinstance(element, dict | str) for element in (*old, *new)):
        return new  # Numbers, such as a position's, are known only by where they stand.
    names, removed = Names(annotation, context), dict(zip(tokens_of(old), old, strict=True))
    waiting: dict[str, list[int]] = {}
    for token, element in reversed(removed.items()):
        waiting.setdefault(names.key(element), []).append(token)
    elements, tokens = [], []
    for index, element in enumerate(new):
        same = waiting.get(names.key(element))
        tokens.append(same.pop() if same else new_token(old) + index)
        elements.append(inner(removed.pop(tokens[-1], None), element, index))
    return edited(old, elements, tokens, Change(author, removed, order=tuple(tokens)))
