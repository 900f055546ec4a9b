"""The building blocks of content models."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    GetCoreSchemaHandler,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_serializer,
    model_validator,
)
from pydantic_core import core_schema

from threehearts.content.context import Context
from threehearts.content.counted import CountedText
from threehearts.content.document import qualify
from threehearts.content.flaws import Flaw, MissingRecord
from threehearts.content.locale import is_translated_text
from threehearts.content.records import Content
from threehearts.mods.code import package_of_module
from threehearts.problems import suggest

# Far above any game number, and far enough below a float's end that no rule overflows.
MAX_NUMBER = 10**12


def written(value: object) -> Any:
    """A default given as a data file would write it: `Field(default=written("frost:cone"), validate_default=True)`."""
    return value


class Data(BaseModel):
    """Any part of a record: frozen, and strict about unknown fields. Use tuples for lists."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _sane_number(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, bool):
            if info.field_name and cls.model_fields[info.field_name].annotation in (int, float):
                raise ValueError(f"must be a number, not {str(value).lower()}.")
        elif isinstance(value, int | float) and abs(value) > MAX_NUMBER:
            raise ValueError(f"must be a finite number of at most {MAX_NUMBER:,}.")
        return value


class Record(Data):
    """The base of every kind of content."""

    named_by_code: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Each (kind, id) that the plugin's code cannot do without. No patch may delete one."""
    never_empty: ClassVar[bool] = False
    """No patch may delete the kind's last record."""
    goes_with_deleted: ClassVar[bool] = False
    """A record that names a deleted one is left out, where the deletion would otherwise be refused. It suits a kind
    that no other record names."""
    total_limit: ClassVar[tuple[int, str] | None] = None
    """The most that its records add up to, and of what."""
    serves_as: ClassVar[Literal["", "entity", "scene", "art"]] = ""
    """Whether entities or scenes bear its records' ids, or it is only the art of other records. When two kinds share an
    id and one renames it, this tells which is meant."""

    id: str
    """Its full id, such as "frost:wisp"."""

    def adds_to_total(self, content: Content) -> int:
        """What it counts for against `total_limit`."""
        return 1

    @classmethod
    def schema_hints(cls, content: Content, hooks: Mapping[str, Callable[..., Any]]) -> list[dict[str, Any]]:
        """Override it to give editors further JSON Schemas for a record, which its fields' types cannot express."""
        return []

    def check(self, content: Content) -> Iterator[Flaw]:
        """Override it for checks that need other records. All of them are valid by then."""
        yield from ()


class Verb(Data):
    """A word that data can use: `{"type": "hp_below", "fraction": 0.3}`, or just `"approach"`.

    A direct subclass is a family, and is the type of fields. Its subclasses are the words, named by their
    class names in snake case and registered with `add_verbs`.
    """

    type: str = ""
    """The full id of the word."""

    @model_validator(mode="wrap")
    @classmethod
    def _become_named_verb(cls, value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        if Verb not in cls.__bases__ or isinstance(value, cls) or info.context is None:
            return handler(value)
        value = {"type": value} if isinstance(value, str) else value
        if not isinstance(value, dict) or not isinstance(value.get("type"), str):
            raise ValueError(f'needs a "type". {suggest("", info.context.verbs.get(cls, ()))}')
        id, model = info.context.verb(cls, value["type"])
        info.context.lookups.verbs.append((cls, value["type"], (id, model)))
        return model.model_validate({**value, "type": id}, context=info.context)

    @model_serializer(mode="wrap")
    def _with_own_fields(self, handler: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        # A field's type is the family, whose serializer knows only `type`.
        plain = handler(self)
        return plain if len(plain) == len(type(self).model_fields) else self.model_dump(mode=info.mode, by_alias=True)


@dataclass(frozen=True)
class Ref:
    """`Annotated[str, Ref("sprites")]` is the id of a record that exists. `Ref()` only adds the owner.

    In state, it marks an id that follows `formerly`. If the record of a `kind` goes, the player is told.
    """

    kind: str | None = None
    """The name of the kind, as the data files of the plugin that declares this field would write it."""
    follows: str | tuple[str, ...] | None = None
    """In place of `kind`, for an id that need not exist: the kinds whose renames it follows, or "scenes"."""
    # Of the code that wrote `Ref(...)`, which is the caller of `__init__`.
    _package: str = field(
        init=False,
        repr=False,
        default_factory=lambda: package_of_module(sys._getframe(2).f_globals.get("__name__", "")),
    )

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.with_info_before_validator_function(self._resolve, handler(source))

    def _kinds(self, kind_for: Callable[[str, str], str]) -> list[str] | None:
        names = self.kind or self.follows
        if names is None:
            return None
        return [kind_for(name, self._package) for name in ([names] if isinstance(names, str) else names)]

    def _resolve(self, value: Any, info: ValidationInfo) -> Any:
        context: Context | None = info.context
        if not isinstance(value, str) or context is None:
            return value
        id = qualify(value)
        if self.kind is not None:
            kind = context.kind_for(self.kind, self._package)
            known = context.ids.get(kind, set())
            if id not in known and (id := context.follow(id, [kind])) not in known:
                raise MissingRecord(kind, id, f'there is no "{id}" in {self.kind}. {suggest(id, known)}')
            context.lookups.references.append((getattr(value, "mod", ""), kind, id))
        elif self.follows:
            id = context.follow(id, self._kinds(context.kind_for) or [])
        return id


def present_ids(id: str, info: ValidationInfo) -> list[str]:
    """For a validator, of a whole id whose kind is not known: each id that it stands for, after any renames."""
    if not isinstance(info.context, Context):
        return [id]
    return info.context.lookups.meanings.setdefault(id, info.context.renames.meanings(id))


def _translate(value: Any, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    versions = value if is_translated_text(value) else {"": value}
    if not all(isinstance(text, str) for text in versions.values()):
        raise ValueError('must be text in quotes, or {"en": "...", "ko": "..."}.')
    if info.context is None:
        return handler(value)
    text = info.context.locale.translate(versions, info.field_name, info.context.place_of)
    info.context.lookups.texts.append((versions, info.field_name, text))
    plain = handler(text)  # It makes a plain string, which has no plural forms.
    return text if isinstance(text, CountedText) else plain


def _color(value: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", value):
        raise ValueError(f'"{value}" is not a colour. Write one like "#ffd700".')
    return value.lower()


Text = Annotated[str, WrapValidator(_translate)]
"""The type of a field that the player reads. Data gives a text, or one for each language, and the record holds it
translated."""
Color = Annotated[str, AfterValidator(_color)]
"""The type of a field that holds a colour, written like "#ffd700"."""
