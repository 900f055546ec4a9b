"""The `settings` kind, and how data names a setting, whether a record or a plugin's model declares it."""

import enum
import json
import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError, ValidationInfo, field_validator, model_validator

from threehearts.content.flaws import Flaw
from threehearts.content.schema import MAX_NUMBER, Data, Record, Ref, Text
from threehearts.problems import suggest

_SWITCHES = {"true": True, "on": True, "yes": True, "1": True, "false": False, "off": False, "no": False, "0": False}


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


class SettingChoice(Data):
    """One value that a setting offers. A plain text or number stands for both its `id` and its `name`."""

    id: str | int | float
    """What patches, rules and `--set` call it."""
    name: Text
    """What the options call it."""

    @model_validator(mode="before")
    @classmethod
    def _from_plain_value(cls, value: Any) -> Any:
        if is_number(value):
            return {"id": value, "name": str(value)}
        if isinstance(value, dict) and not (isinstance(id := value.get("id", ""), str) or is_number(id)):
            raise Flaw("id", "must be a text or a number.")
        return {"id": value, "name": value} if isinstance(value, str) else value


class Setting(Record):
    """Something that the player chooses in the options: a switch, a number or one of some choices."""

    total_limit = (2000, "settings")

    name: Text
    """What the options call it."""
    description: Text = ""
    """The note that the options show under it."""
    default: bool | int | float | str
    """Its value until the player changes it: true or false, a number, or the id of one of its `choices`."""
    min: int | float | None = None
    """The least that a number may be."""
    max: int | float | None = None
    """The most that a number may be."""
    step: Annotated[float, Field(gt=0)] | None = None
    """How far one press moves a number. It is 1 if `default`, `min` and `max` are all written without a point."""
    unit: Text = ""
    """What the options show after a number, such as "%"."""
    choices: Annotated[tuple[SettingChoice, ...], Field(max_length=100)] = ()
    """The values to choose from, in the order that the options step through them."""
    page: Literal["display", "sound", "controls", "assists"] | None = None
    """A shared page of the options that lists it too."""

    @field_validator("default", "min", "max", mode="before")
    @classmethod
    def _plain_value(cls, value: Any, info: ValidationInfo) -> Any:
        if info.field_name == "default" and isinstance(value, bool | str):
            return value
        if not (is_number(value) and math.isfinite(value)) and (value is not None or info.field_name == "default"):
            others = "true or false, the id of a choice, or " if info.field_name == "default" else ""
            raise ValueError(f"must be {others}a number without quotes.")
        return value

    @model_validator(mode="after")
    def _of_one_sort(self) -> Self:
        ids = [choice.id for choice in self.choices]
        if isinstance(self.default, str) and not ids:
            raise Flaw("default", 'is a text. List the "choices", or write true, false or a number without quotes.')
        if len(set(ids)) < len(ids):
            raise Flaw("choices", "two of them have the same id. Rename one.")
        for name in ("min", "max", "step"):
            if getattr(self, name) is not None and (ids or not is_number(self.default)):
                raise Flaw(name, "a switch or a setting with choices has none. Remove it.")
        if self.min is not None and self.max is not None and self.min >= self.max:
            raise Flaw("max", f'must be more than "min", which is {self.min:g}.')
        try:
            self.fit(self.default)
        except ValueError as error:
            raise Flaw("default", str(error)) from None
        return self

    @property
    def is_whole(self) -> bool:
        """Whether it takes only whole numbers."""
        return all(type(number) is int for number in (self.default, self.min, self.max)) and not (self.step or 1) % 1

    def fit(self, value: object) -> Any:
        """The value as this setting holds it, also if it is given as text. Raises `ValueError` with the reason."""
        if self.choices:
            ids = [choice.id for choice in self.choices]
            for reading in _readings(value):
                if reading in ids and not isinstance(reading, bool):
                    return ids[ids.index(reading)]
            raise ValueError(f"{_shown(value)} is none of its choices. {suggest(str(value), map(str, ids))}")
        if isinstance(self.default, bool):
            if str(value).lower() not in _SWITCHES:
                raise ValueError(f"must be true or false, not {_shown(value)}.")
            return _SWITCHES[str(value).lower()]
        least, most = -MAX_NUMBER if self.min is None else self.min, MAX_NUMBER if self.max is None else self.max
        with suppress(ValueError):
            number = float(str(value))
            if least <= number <= most and (number.is_integer() or not self.is_whole):
                return int(number) if number.is_integer() else number
        sort = "a whole number" if self.is_whole else "a number"
        bounds = [f" of at {end} {n}" for end, n in (("least", self.min), ("most", self.max)) if n is not None]
        within = f" from {self.min} to {self.max}" if bounds[1:] else "".join(bounds)
        raise ValueError(f"must be {sort}{within}, not {_shown(value)}.")


@dataclass(frozen=True)
class CodeSetting:
    """A field of the model that a plugin gave to `add_settings`."""

    model: type[BaseModel]
    name: str

    @property
    def default(self) -> Any:
        return self.read(self.model())

    def read(self, values: BaseModel) -> Any:
        value = getattr(values, self.name)
        return value.value if isinstance(value, enum.Enum) else value

    def fit(self, value: object) -> Any:
        reasons = []
        for reading in _readings(value):
            try:
                return self.model.model_validate({self.name: reading}).model_dump(mode="json")[self.name]
            except ValidationError as error:
                reasons.append(error.errors()[0]["msg"])
        raise ValueError(f"{_shown(value)} does not fit. {reasons[0]}.")


AnySetting = Setting | CodeSetting


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _readings(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            yield json.loads(value)


def code_settings(models: Mapping[str, type[BaseModel]]) -> dict[str, AnySetting]:
    return {f"{owner}:{name}": CodeSetting(one, name) for owner, one in models.items() for name in one.model_fields}


def fit_setting(id: str, value: object, info: ValidationInfo) -> Any:
    """For a validator: `value` as the setting with that id would hold it. Raises `ValueError` if it never could."""
    setting = info.context and info.context.setting(id)
    return setting.fit(value) if setting else value


def _holds_a_number(id: str, info: ValidationInfo) -> str:
    if (setting := info.context and info.context.setting(id)) and not is_number(setting.default):
        raise ValueError(f'the setting "{id}" holds no number. Name one whose default is a number.')
    return id


SettingId = Annotated[str, Ref("settings")]
"""The type of a field that names a setting for `game.setting`: a record of `settings`, or a field of a plugin's."""
NumberSettingId = Annotated[SettingId, AfterValidator(_holds_a_number)]
"""The same, for a setting that must hold a number."""
