"""What an index and a mod set have in common: both are JSON from a stranger."""

import functools
import json
from typing import Annotated, TypeVar

from packaging.specifiers import SpecifierSet
from packaging.version import Version
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError

from threehearts.tooling import MOD_ID, FileFault, decode, describe
from threehearts_tools.catalog.words import Line, Trouble

FORMAT = 1
Model = TypeVar("Model", bound=BaseModel)

version_of = functools.lru_cache(maxsize=2**16)(Version)


@functools.lru_cache(maxsize=2**16)
def _range_of(text: str) -> SpecifierSet:
    return SpecifierSet("" if text == "*" else text, prereleases=True)


@functools.lru_cache(maxsize=2**16)
def fits(version: str, versions: str) -> bool:
    return version_of(version) in _range_of(versions)


def same_ranges(one: dict[str, str], other: dict[str, str]) -> bool:
    return one.keys() == other.keys() and all(_range_of(one[id]) == _range_of(other[id]) for id in one)


def _version(text: str) -> str:
    version_of(text)
    return text


@functools.lru_cache(maxsize=2**16)
def _range(text: str) -> str:
    _range_of(text)
    return text


Id = Annotated[str, Field(pattern=f"^{MOD_ID.pattern}$")]
Sha256 = Annotated[str, StringConstraints(pattern="^[0-9a-fA-F]{64}$", to_lower=True)]
VersionText = Annotated[str, Field(max_length=64, pattern="^[!-~]+$"), AfterValidator(_version)]
Ranges = Annotated[dict[Id, Annotated[str, Field(max_length=200), AfterValidator(_range)]], Field(max_length=1000)]


def parsed(model: type[Model], data: bytes, place: object, malformed: str) -> Model:
    """`malformed` is the key of the message for a file that does not fit the model."""
    try:
        text = decode(data)
        return model.model_validate_json(text)
    except FileFault as fault:
        cause = f"line {fault.problem('', '').line}: {fault}"
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        if first["loc"] == ("format",) and type(first["input"]) is int and first["input"] > FORMAT:
            raise Trouble(Line("newer_format", place=place)) from None
        cause = describe(error)
    raise Trouble(Line(malformed, place=place, cause=cause.rstrip(".")))


def written(model: BaseModel, indent: int | None = None) -> bytes:
    fields = model.model_dump(mode="json", exclude_defaults=True)
    return json.dumps(fields, ensure_ascii=False, indent=indent).encode(errors="replace") + b"\n"
