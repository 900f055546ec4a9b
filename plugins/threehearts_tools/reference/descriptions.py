"""Reads descriptions from docstrings, so that nothing is documented twice."""

import functools
import inspect
import types
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from typing_extensions import TypedDict


def summary(thing: object) -> str:
    """Its own docstring on one line: not an inherited one, nor the signature that a dataclass makes up."""
    text = " ".join(inspect.cleandoc(vars(thing).get("__doc__") or "").split()) if isinstance(thing, type) else None
    if text is None:
        return " ".join((thing.__doc__ or "").split())
    return "" if text.startswith(f"{getattr(thing, '__name__', '')}(") else text


def field_description(model: type, name: str) -> str:
    """The docstring under the field, in the nearest class that has one."""
    found = (_own(base).get(name) for base in model.__mro__ if name in inspect.get_annotations(base))
    return " ".join(next(filter(None, found), "").split())


@functools.lru_cache(maxsize=1024)
def _own(model: type) -> dict[str, str]:
    # On the models themselves, `use_attribute_docstrings` would add half a second to every start. So pydantic is given
    # a stand-in that lies at the same place in the source.
    fields = {"__annotations__": dict.fromkeys(inspect.get_annotations(model), Any)}
    stand_in: Any = types.new_class(model.__name__, (TypedDict,), exec_body=lambda space: space.update(fields))
    stand_in.__module__, stand_in.__qualname__ = model.__module__, model.__qualname__
    stand_in.__firstlineno__ = getattr(model, "__firstlineno__", 1)
    stand_in.__pydantic_config__ = ConfigDict(use_attribute_docstrings=True)
    described = TypeAdapter(stand_in).json_schema()["properties"]
    return {name: field.get("description", "") for name, field in described.items()}
