"""Fields that name a file of their mod."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import (
    BaseModel,
    GetCoreSchemaHandler,
    ValidationError,
    ValidationInfo,
)
from pydantic_core import core_schema

from threehearts.content.document import Steps, Written, parse_document, sign
from threehearts.content.flaws import AssetFault, MissingRecord
from threehearts.expectations import expectation
from threehearts.mods.files import MAX_TEXT_BYTES, leads_outside
from threehearts.problems import FileFault, Problem
from threehearts.text import decode

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Asset:
    """A field that names a file of the mod that wrote it. The file is read at load time."""

    mod: str
    """The id of the mod that holds the file."""
    path: str
    """The file's place in that mod."""
    data: bytes = field(repr=False, compare=False)
    """Its bytes."""
    hash: str
    """A hash of its bytes, which suits the key of a cache."""

    @property
    def text(self) -> str:
        """The file as text. It may be UTF-8, or UTF-16 with a byte order mark."""
        self._refuse_long_text()
        try:
            return decode(self.data)
        except FileFault as fault:
            raise self.fault(str(fault), fault.line) from None

    def fault(self, message: str, line: int = 1, code: str = "syntax") -> ValueError:
        """An error to raise in a validator, which is then reported in this file and not in the data file."""
        fault = AssetFault(code, message, line, self.path)
        fault.mod = self.mod
        return fault

    def warn(self, info: ValidationInfo, message: str, line: int = 1, code: str = "ignored") -> None:
        """A warning about this file. `info` is the argument that pydantic gives a validator."""
        assert info.context
        info.context.lookups.warnings.append(Problem(self.mod, self.path, line, code, message, "warning"))

    def beside(self, info: ValidationInfo, name: str, line: int = 1) -> Asset:
        """Another file of the mod, as this one names it on `line`. An edit to either reloads the record."""
        assert info.context
        forward = unicodedata.normalize("NFC", name).replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), forward))
        if leads_outside(path) or re.match("[A-Za-z]+:", forward):
            within = info.context.mods[self.mod].files.namesakes(forward)
            fix = f'Write "{self._way_to(within[0])}".' if within else "Copy the file in, and refer to the copy."
            raise self.fault(f'"{name}" leads outside the mod. {fix}', line, "path")
        try:
            asset: Asset = info.context.linked(self.mod, path)
        except FileFault as fault:
            raise self.fault(f"{fault.file}: {fault}" if fault.file else str(fault), line, fault.code) from None
        info.context.lookups.links.append((path, asset))
        if asset.path != path or "\\" in name:
            self.warn(info, f'"{name}" is really named "{self._way_to(asset.path)}". Write that.', line, "path")
        return asset

    def json(self, info: ValidationInfo) -> tuple[Any, Callable[[Steps], int]]:
        """Its value as JSON5, and a function from the keys and indexes that lead to a value, to that value's line."""
        self._refuse_long_text()
        document = parse_document(self.mod, self.path, self.data)
        for problem in document.problems:
            if problem.severity == "error":
                raise self.fault(problem.message, problem.line, problem.code)
            self.warn(info, problem.message, problem.line, problem.code)
        return document.value, document.line

    def validate(self, info: ValidationInfo, model: type[M], value: Any, line: Callable[[Steps], int]) -> M:
        """Read part of this file as a model. Ids and texts in it mean what they would in the mod's data files."""
        try:
            return model.model_validate(sign(value, self.mod), context=info.context)
        except ValidationError as error:
            detail = error.errors(include_url=False)[0]
        name = next((step for step in reversed(detail["loc"]) if isinstance(step, str)), "")
        subject, cause, code = f'"{name}"' if name else "the file", detail.get("ctx", {}).get("error"), "invalid"
        if cause is not None:
            message, code = f"{subject}: {cause}", "reference" if isinstance(cause, MissingRecord) else code
        elif detail["type"] == "missing":
            message, code = f"{subject} is missing. Add it in the program that made this file.", "missing-field"
        else:
            message = f"{subject} {expectation(detail)}"
        raise self.fault(message, line(detail["loc"]), code)

    def _way_to(self, path: str) -> str:
        return posixpath.relpath(f"/{path}", f"/{posixpath.dirname(self.path)}")

    def _refuse_long_text(self) -> None:
        if len(self.data) > MAX_TEXT_BYTES:
            raise self.fault(f"the file is over {MAX_TEXT_BYTES >> 20} MB, which is the limit. Split it.", code="limit")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        as_path = core_schema.plain_serializer_function_ser_schema(lambda asset: asset.path)
        return core_schema.with_info_plain_validator_function(cls._open, serialization=as_path)

    @classmethod
    def _open(cls, value: Any, info: ValidationInfo) -> Asset:
        if not isinstance(value, Written) or info.context is None:
            raise ValueError('must be the name of a file in the mod, like "sprites/hero.png".')
        value = Written.by(value.mod, unicodedata.normalize("NFC", value))  # Both forms of a name look the same.
        asset: Asset = info.context.asset(value)
        info.context.lookups.assets.append((value, asset))
        return asset
