"""Types of fields that hold a path, or that take one of several shapes."""

import re
import typing
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, GetCoreSchemaHandler, TypeAdapter, ValidationInfo
from pydantic_core import core_schema

from threehearts_rules.occasions import EVERYWHERE
from threehearts_rules.outlines import outline_of

CROWDS = ("others", "everyone")
# Set while a rule or a readout is validated. Its paths are checked later, when its event is known.
HAS_EVENT = ContextVar("has_event", default=False)
_PATH = re.compile(r"[^\W\d_]\w*(\.[^\W_]\w*){0,7}")


class Path(str):
    """A path, as a validated record holds it. Its class says what it must lead to, which is checked at load."""

    __slots__ = ()
    leads_to: ClassVar[tuple[str, ...]] = ("entity", "number", "text", "words", "switch")

    @classmethod
    def checked(cls, text: str, info: ValidationInfo) -> Self:
        if not _PATH.fullmatch(text):
            raise ValueError(f'"{text}" is not a path. Write up to eight names with dots between, like "target.hp".')
        if info.context and not HAS_EVENT.get():
            cls._check_without_event(text)
        return cls(text)

    @classmethod
    def _check_without_event(cls, text: str) -> None:
        """In a dialogue, a task or the like."""
        root = text.partition(".")[0]
        if text.startswith("scene.") or (text in CROWDS and issubclass(cls, ToEntity)):
            return  # A scene's fields depend on records that are not ready yet.
        if root not in EVERYWHERE:
            roots = ", ".join(name for name in EVERYWHERE if name != "by_rule")
            raise ValueError(f'there is no "{root}" here, since only a rule has an event. Start with one of: {roots}.')
        if cause := outline_of(text, {}, ()).misfit(text, cls.leads_to):
            raise ValueError(cause)


class ToEntity(Path):
    leads_to = ("entity",)


class ToPlace(Path):
    leads_to = ("entity", "place")


class ToNumber(Path):
    leads_to = ("number",)


class ToId(Path):
    leads_to = ("entity", "text")


class ToMatch(Path):
    leads_to = ("entity", "number", "text", "switch")


AnyPath = Annotated[str, AfterValidator(Path.checked)]
EntityPath = Annotated[str, AfterValidator(ToEntity.checked)]
PlacePath = Annotated[str, AfterValidator(ToPlace.checked)]
NumberPath = Annotated[str, AfterValidator(ToNumber.checked)]
IdPath = Annotated[str, AfterValidator(ToId.checked)]
MatchPath = Annotated[str, AfterValidator(ToMatch.checked)]


class ByShape:
    """Marks a union such as `Annotated[ItemRef | IdFrom, ByShape()]`, so that a mistake gets one clear error.

    An object is read as the union's model, a list as its tuple, and anything else as its first member.
    """

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        options = typing.get_args(source)
        return core_schema.with_info_wrap_validator_function(
            lambda value, _, info: self._read(value, options, info), handler(source)
        )

    def _read(self, value: Any, options: tuple[Any, ...], info: ValidationInfo) -> Any:
        sort = BaseModel if isinstance(value, dict | BaseModel) else tuple if isinstance(value, list | tuple) else ()
        option = next((one for one in options if issubclass(_class_of(one), sort)), options[0])
        return adapter_of(option).validate_python(value, context=info.context)


def _class_of(option: Any) -> Any:
    origin = typing.get_origin(option)
    return _class_of(typing.get_args(option)[0]) if origin is Annotated else origin or option


@cache
def adapter_of(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def parts_of(value: Any, field: str = "") -> Iterator[tuple[str, Any]]:
    """Every model and path within a record, each with its dotted field."""
    if isinstance(value, BaseModel | Path):
        yield field, value
    inside: Mapping[Any, Any] = {}
    if isinstance(value, BaseModel):
        inside = {name: getattr(value, name) for name in type(value).model_fields}
    elif isinstance(value, tuple | Mapping):
        inside = dict(enumerate(value)) if isinstance(value, tuple) else value
    for step, inner in inside.items():
        within = f"{field}.{step}" if field else str(step)
        if isinstance(step, Path):
            yield within, step
        if isinstance(inner, BaseModel | Path | tuple | Mapping):
            yield from parts_of(inner, within)
