"""Numbers and ids that are worked out when an action runs."""

import math
from abc import abstractmethod
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, model_validator

from threehearts import Data, Entity, Flaw, Game, NumberSettingId, Ref, SettingId, Verb, round_half_up
from threehearts_rules.fields import ByShape, IdPath, NumberPath, adapter_of
from threehearts_rules.occasions import look_up
from threehearts_rules.state import RulesState

HUGE = 1e12
CounterName = Annotated[str, Ref()]


@dataclass(frozen=True)
class Within(ByShape):
    """`Annotated[float | Amount, Within(0, 60)]` is a number with limits. Give `number` the same ones."""

    ge: float | None = None
    """The least that data may write."""
    le: float | None = None
    """The most that data may write."""

    def _read(self, value: Any, options: tuple[Any, ...], info: ValidationInfo) -> Any:
        if isinstance(value, dict | Amount):
            return Amount.model_validate(value, context=info.context)
        if isinstance(value, bool) or (isinstance(value, str) and value[:1].isalpha()):
            raise ValueError('must be a number, or say where to find one, like {"event": "amount"}.')
        if self.le == 1 and isinstance(value, int | float) and 1 < value <= 100:
            raise ValueError(f"must be at most 1. Write {value / 100:g} for {value:g}%.")
        return adapter_of(_bounded(self.ge, self.le)).validate_python(value)


@cache
def _bounded(least: float | None, most: float | None) -> Any:
    return Annotated[float, Field(ge=least, le=most, allow_inf_nan=False)]


class Measure(Verb):
    """A number of the game's, such as the player's gold. It is also read while drawing, so it must change nothing."""

    @abstractmethod
    def read(self, game: Game) -> float:
        """What it is now."""


class Amount(Data):
    """A number that comes from the event, a counter, a setting or a measure. Give one of the four."""

    event: NumberPath | None = None
    """A path to a number, such as "amount" or "player.max_hp". Where it finds none, the number is 0."""
    counter: CounterName | None = None
    """The name of a counter."""
    setting: NumberSettingId | None = None
    """The id of a setting that is a number."""
    measure: Measure | None = None
    """A number of the game's, such as the player's gold."""
    times: "Number" = 1
    """What it is multiplied by."""
    plus: "Number" = 0
    """What is then added."""
    at_least: float | None = None
    """The least that it comes to."""
    at_most: float | None = None
    """The most that it comes to."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if [self.event, self.counter, self.setting, self.measure].count(None) != 3:
            raise ValueError('needs exactly one of "event", "counter", "setting" and "measure".')
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise Flaw("at_most", 'is less than "at_least". Swap them.')
        return self


Number = Annotated[float | Amount, Within()]
"""The type of a field that holds a number or an `Amount`. Read it with `number` or `whole`."""
Quantity = Annotated[float | Amount, Within(0)]
"""The same, for a number that is never negative."""


def number(game: Game, value: float | Amount, least: float = -HUGE, most: float = HUGE) -> float:
    """What a `Number` comes to now, held within the limits."""
    if not isinstance(value, (float, int)):  # Asking whether it is a model is slow.
        if value.counter:
            found: object = game.state(RulesState).counters.get(value.counter, 0)
        elif value.measure is not None:
            found = game.guarded(value.measure.read, game)
        else:
            found = game.setting(value.setting) if value.setting else look_up(game, value.event or "")
        base = found if isinstance(found, int | float) and math.isfinite(found) else 0
        total = base * number(game, value.times) + number(game, value.plus)
        total = total if value.at_least is None else max(total, value.at_least)
        value = total if value.at_most is None else min(total, value.at_most)
    return least if value < least else most if value > most else value


def whole(game: Game, value: float | Amount, least: float = 0, most: float = HUGE) -> int:
    """The same, rounded half up. It is not negative unless `least` allows that."""
    return round_half_up(number(game, value, least, most))


def changed(game: Game, old: float, set: float | Amount | None, add: float | Amount, by: float | Amount) -> float:
    """In the order of a patch's operators."""
    return number(game, ((old if set is None else number(game, set)) + number(game, add)) * number(game, by))


class IdFrom(Data):
    """An id that comes from the event or from a setting. Give one of the two."""

    event: IdPath | None = None
    """A path to an id or to an entity, such as "entity" or "subject"."""
    setting: SettingId | None = None
    """The id of a setting whose choices are ids. A choice that is no such id makes the action do nothing."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.event is None) == (self.setting is None):
            raise ValueError('needs exactly one of "event" and "setting".')
        return self


def id_among(game: Game, value: str | IdFrom, known: Container[str]) -> str | None:
    """The id that a field gives, as written or as found now. It is None if `known` lacks it."""
    found: object = value
    if isinstance(value, IdFrom) and value.setting:
        found = chosen_id(value.setting, game.setting(value.setting))
    elif isinstance(value, IdFrom):
        found = look_up(game, value.event or "")
    id = found.id if isinstance(found, Entity) else found
    return str(id) if isinstance(id, str) and id in known else None


def chosen_id(setting: str, choice: object) -> str:
    """A bare choice names a record of the setting's own mod."""
    return str(choice) if ":" in str(choice) else f"{setting.partition(':')[0]}:{choice}"
