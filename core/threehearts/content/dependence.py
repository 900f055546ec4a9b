"""How patches depend on settings: `if_setting`, and operands that a setting gives."""

from collections.abc import Callable, Iterator
from typing import Any

from threehearts.content.context import Context
from threehearts.content.document import Written, qualify
from threehearts.content.patches import Patch
from threehearts.content.selectors import COMPARISONS, PatchError, Spot, Walk
from threehearts.content.settings import AnySetting, Setting, is_number
from threehearts.problems import suggest

ValueOf = Callable[[str, AnySetting], Any]


class Unusable(PatchError):
    """The setting is absent. With no message, it has an error of its own."""


def names_a_setting(operand: Any) -> bool:
    is_object = isinstance(operand, dict) and operand.keys() <= {"setting", "times"}
    return is_object and isinstance(operand.get("setting"), str)


class Dependence:
    def __init__(self, context: Context, value_of: ValueOf) -> None:
        self._context, self._value_of = context, value_of
        self.read: dict[str, dict[str, Any]] = {}  # mod -> the id and the value of each setting that its patches read
        self._asked: dict[Patch, dict[str, Any]] = {}  # The tests of its `if_setting`.
        self._operands: dict[Patch, list[str]] = {}

    def holds(self, patch: Patch, name: str, test: Any) -> bool:
        id, value = self._read(patch, name)
        try:
            test = _fitted(self._context.settings[id], test)
        except ValueError as error:
            raise PatchError(str(error)) from None
        self._asked.setdefault(patch, {})[id] = test
        return self._passes(patch, value, test)

    def operand(self, patch: Patch, given: dict[str, Any], *, number: bool) -> Any:
        id, value = self._read(patch, given["setting"])
        self._operands.setdefault(patch, []).append(id)
        if not is_number(given.get("times", 1)):
            raise PatchError('"times" needs a number, without quotes.')
        if is_number(value):
            return value * given.get("times", 1)
        if number or "times" in given:
            raise PatchError(f'the setting "{id}" holds no number. Name one that does, or use "if_setting".')
        if not isinstance(value, bool | str):
            raise PatchError(f'the setting "{id}" holds no plain value. Name a switch, a number or a choice.')
        return Written.by(id.partition(":")[0], value) if isinstance(value, str) else value

    def trials(self, mod: str) -> Iterator[dict[str, Any]]:
        """Other values with which to try a mod: each patch on and off, and each operand at its extremes."""
        for patch in dict.fromkeys((*self._asked, *self._operands)):
            if patch.document.mod == mod:
                on = {}
                for id, test in self._asked.get(patch, {}).items():
                    values = self._extremes(id)
                    yield from ({id: value} for value in values if not self._passes(patch, value, test))
                    on[id] = next((one for one in (*values, test) if self._passes(patch, one, test)), values[0])
                yield on
                yield from (on | {id: value} for id in self._operands.get(patch, ()) for value in self._extremes(id))

    def _passes(self, patch: Patch, value: Any, test: Any) -> bool:
        return Walk(self._context, patch.author).passes([Spot(value)], test)

    def _extremes(self, id: str) -> list[Any]:
        setting = self._context.settings[id]
        others = (
            [setting.min, setting.max, *(one.id for one in setting.choices)] if isinstance(setting, Setting) else []
        )
        switch = [not setting.default] if isinstance(setting.default, bool) else []
        return [value for value in (setting.default, *switch, *others) if value is not None]

    def _read(self, patch: Patch, name: str) -> tuple[str, Any]:
        id, known = self._context.renames.in_kind("settings", qualify(name)), self._context.settings
        if id not in known:
            is_broken = id in self._context.ids["settings"]
            raise Unusable("" if is_broken else f'there is no setting "{id}". {suggest(id, known)}')
        value = self.read.setdefault(patch.document.mod, {})[id] = self._value_of(id, known[id])
        return id, value


def _fitted(setting: AnySetting, test: Any) -> Any:
    """A test that the setting could never pass is a slip."""
    if isinstance(test, list):
        return [_fitted(setting, option) for option in test]
    if not isinstance(test, dict):
        return setting.fit(test)
    for name in test:
        if name not in COMPARISONS:
            raise ValueError(f'"{name}" is no comparison. {suggest(name, COMPARISONS)}')
    return {name: _fitted(setting, inner) if name == "not" else inner for name, inner in test.items()}
