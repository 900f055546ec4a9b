"""Conditions on settings, counters, controls and the event."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import ValidationInfo, field_validator

from threehearts import Game, Ref, SettingId, fit_setting
from threehearts_rules.matching import Bounds, Match, Test, test_of
from threehearts_rules.numbers import CounterName, Number, number
from threehearts_rules.occasions import look_up
from threehearts_rules.state import RulesState
from threehearts_story import Condition


class Setting(Condition, Bounds):
    """A setting has this value, or keeps these limits. With neither, it is a switch that is on."""

    setting: SettingId
    """The id of the setting."""
    equals: bool | int | float | str | None = None
    """The value that it has, such as the id of a choice."""

    @field_validator("equals", mode="before")
    @classmethod
    def _is_possible(cls, value: Any, info: ValidationInfo) -> Any:
        return fit_setting(info.data["setting"], value, info) if value is not None and "setting" in info.data else value

    def holds(self, game: Game) -> bool:
        value = game.setting(self.setting)
        if self.equals is None and not self.is_bounded:
            return bool(value)
        return self.equals in (None, value) and self.admits(game, value)


class Counter(Condition, Bounds):
    """A counter has this value, or keeps these limits. With neither, it is not 0."""

    name: CounterName
    """The name of the counter."""
    equals: Number | None = None
    """The value that it has."""

    def holds(self, game: Game) -> bool:
        value = game.state(RulesState).counters.get(self.name, 0)
        if self.equals is None:
            return self.admits(game, value) if self.is_bounded else value != 0
        return value == number(game, self.equals) and self.admits(game, value)


class Compare(Condition, Bounds):
    """A number that is worked out, such as a measure, keeps these limits."""

    value: Number
    """The number."""

    def holds(self, game: Game) -> bool:
        return self.admits(game, number(game, self.value))


class Matches(Condition):
    """Paths have these values, as in a rule's own `match`. It can stand inside `not`, `any_of` and `if`."""

    match: Match
    """Paths, and what each must be."""

    @cached_property
    def _tests(self) -> dict[str, Test]:
        return {path: test_of(wanted) for path, wanted in self.match.items()}

    def holds(self, game: Game) -> bool:
        return all(test(game, look_up(game, path)) for path, test in self._tests.items())


class Pressed(Condition):
    """The player has pressed a control on this tick."""

    control: Annotated[str, Ref("controls")]
    """The id of the control."""
    held: bool = False
    """Whether it is enough that the control is still down."""

    def holds(self, game: Game) -> bool:
        return game.held(self.control) if self.held else game.pressed(self.control)


VERBS = (Setting, Counter, Compare, Matches, Pressed)
