"""What a validator raises."""

from __future__ import annotations

from typing import Protocol

from threehearts.problems import FileFault


class _File(Protocol):
    @property
    def mod(self) -> str: ...
    @property
    def path(self) -> str: ...


class Flaw(ValueError):
    """What is wrong with the field at a dotted `path`. Raise it in a validator, or yield it from `Record.check`."""

    def __init__(self, path: str, message: str, within: tuple[_File, int] | None = None) -> None:
        """`within` is an `Asset` and a line, and places it in the file that the field names."""
        super().__init__(message)
        self.path, self.within = path, within


class MissingRecord(ValueError):
    def __init__(self, kind: str, id: str, message: str) -> None:
        super().__init__(message)
        self.kind, self.id = kind, id


class AssetFault(FileFault):
    mod: str
