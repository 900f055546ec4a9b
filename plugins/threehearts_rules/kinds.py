"""The kinds `rules` and `readouts`."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ModelWrapValidatorHandler, model_validator

from threehearts import Color, Content, Flaw, Record, Text
from threehearts_rules.fields import HAS_EVENT, parts_of
from threehearts_rules.flow_actions import Actions, Conditions
from threehearts_rules.hints import rule_hints
from threehearts_rules.matching import Match
from threehearts_rules.numbers import Amount, Within
from threehearts_rules.show_actions import Values

MOST_SECONDS = 86_400
_Seconds = Annotated[float | Amount, Within(0, MOST_SECONDS)]
# What people write from habit, and what a rule calls it.
_HABITS = {
    "where": 'a rule tests its event with "match". Rename it.',
    "if": 'a rule lists its conditions in "when". Rename it.',
    "if_setting": 'only a patch has that. Write "when": [{"type": "setting", "setting": NAME}].',
    "do": 'a rule lists its actions in "then". Rename it.',
}


class WithPaths(Record):
    @model_validator(mode="wrap")
    @classmethod
    def _with_an_event(cls, value: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        token = HAS_EVENT.set(True)
        try:
            return handler(value)
        finally:
            HAS_EVENT.reset(token)

    @cached_property
    def _parts(self) -> list[tuple[str, Any]]:
        return list(parts_of(self))[1:]  # Without itself, or what walks a record would never end.

    def parts(self, sort: Any) -> list[tuple[str, Any]]:
        """The words, paths or other parts of that class, each with its dotted field."""
        return [(field, part) for field, part in (("", self), *self._parts) if isinstance(part, sort)]

    def adds_to_total(self, content: Content) -> int:
        """It counts once, and once more for each word, path and worked-out number in it."""
        return 1 + len(self._parts)


class Rule(WithPaths):
    """When an event happens and fits, some actions run."""

    total_limit = (20_000, "rules, counting each word, path and worked-out number in them")

    on: str
    """The hook that it listens to, such as "on_death"."""
    match: Match = Field(default_factory=dict)
    """Paths into the event. Each must have this value, have one of a list of values, or pass a comparison."""
    when: Conditions = ()
    """All of these must hold as well."""
    every: Annotated[float | Amount, Within(1)] = 1
    """How many events must pass `match` and `when` for each turn. With 3, it fires on every third."""
    chance: Annotated[float | Amount, Within(0, 1)] = 1
    """How likely it then is to fire, from 0 to 1."""
    once: Literal[False, True, "scene"] = False
    """With true, it fires once in a profile. With "scene", it fires once each time that a scene is entered."""
    cooldown: _Seconds = 0
    """How many seconds must pass before it fires again."""
    interval: float = Field(default=0, ge=0, le=MOST_SECONDS)
    """For "on_tick": it is tried only every so many seconds."""
    delay: _Seconds = 0
    """How many seconds its actions wait. They are dropped if the scene changes first."""
    order: int = 0
    """Rules on one hook run from the lowest order to the highest, and then in the order of loading."""
    then: Annotated[Actions, Field(min_length=1)]
    """What happens, in order."""

    @model_validator(mode="before")
    @classmethod
    def _in_its_own_words(cls, value: Any) -> Any:
        if isinstance(value, dict):
            if habit := next((name for name in _HABITS if name in value), None):
                raise Flaw(habit, _HABITS[habit])
            if isinstance(value.get("on"), list):
                raise Flaw("on", 'names one hook. For another, add a rule that "extends" this one.')
        return value

    @classmethod
    def schema_hints(cls, content: Content, hooks: Mapping[str, Callable[..., Any]]) -> list[dict[str, Any]]:
        """The hooks, and the paths into each one's event."""
        return rule_hints(content, hooks)


class Readout(WithPaths):
    """A line that stays at the right of the screen, such as a count of kills, or that follows entities about."""

    total_limit = (2000, "readouts, counting each word, path and worked-out number in them")

    text: Text = ""
    """What it says. Each `{name}` is filled in from `values`."""
    values: Values = Field(default_factory=dict)
    """For each name, a path or a number."""
    when: Conditions = ()
    """It shows only while all of these hold."""
    color: Color = "#faf8f1"
    """The colour of its letters and of its bar."""
    bar: Annotated[float | Amount, Within(0, 1)] | None = None
    """How full a bar under the text is, from 0 to 1."""
    over: Literal["player", "others", "everyone"] | None = None
    """It shows above each of these that is alive and in view, and the path `entity` leads to that one."""
    height: float = Field(default=36, ge=-200, le=200)
    """With `over`, how many pixels above their feet it shows."""

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        if not self.text and self.bar is None:
            raise ValueError('needs a "text" or a "bar".')
        return self
