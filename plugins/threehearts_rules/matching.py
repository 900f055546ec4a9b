"""What `match` compares a path with."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, ValidationInfo

from threehearts import Data, Entity, Game, Ref, present_ids
from threehearts_rules.fields import ByShape, MatchPath, adapter_of
from threehearts_rules.numbers import Number, number
from threehearts_rules.occasions import look_up

Plain = bool | int | float | str | None
_MOST_VALUES = 256
_Id = Annotated[str, Ref()]
_OTHER = object()


class _AsWritten(ByShape):
    """A text stays the very one that was parsed, since only that knows whose bare id it may be."""

    def _read(self, value: Any, options: tuple[Any, ...], info: ValidationInfo) -> Any:
        if isinstance(value, dict | Comparison) and Comparison in options:
            return Comparison.model_validate(value, context=info.context)
        values = tuple(value) if isinstance(value, list | tuple) else (value,)
        if not all(isinstance(one, Plain) for one in values):
            raise ValueError("must be a text, a number, true, false or null, or a list of those.")
        if len(values) > _MOST_VALUES:
            raise ValueError(f"lists {len(values):,} values, and the limit is {_MOST_VALUES}. Remove some.")
        values = tuple(now for one in values for now in _after_renames(one, info))
        return values if isinstance(value, list | tuple) or len(values) > 1 else values[0]


def _after_renames(value: Plain, info: ValidationInfo) -> list[Plain]:
    """A bare text stays as well, since it may be no id."""
    if not isinstance(value, str) or (ids := present_ids(as_id(value), info)) == [as_id(value)]:
        return [value]
    return [*ids] if ":" in value else [value, *ids]


class Bounds(Data):
    """Limits on a number. A condition of your own can take these fields by subclassing it too."""

    at_least: Number | None = None
    """It is this or more."""
    at_most: Number | None = None
    """It is this or less."""
    above: Number | None = None
    """It is more than this."""
    below: Number | None = None
    """It is less than this."""

    @property
    def is_bounded(self) -> bool:
        """Whether any limit is given."""
        return not (self.at_least is self.at_most is self.above is self.below is None)

    def admits(self, game: Game, value: object) -> bool:
        """Whether the value keeps every limit that is given. What is no number keeps none."""
        if not isinstance(value, int | float):
            return not self.is_bounded
        return not (
            (self.at_least is not None and value < number(game, self.at_least))
            or (self.at_most is not None and value > number(game, self.at_most))
            or (self.above is not None and value <= number(game, self.above))
            or (self.below is not None and value >= number(game, self.below))
        )


class Comparison(Bounds):
    """What a path must be like, where one value will not do. All that is given must hold."""

    other_than: Annotated[Plain | tuple[Plain, ...], _AsWritten()] = ()
    """It is not this value, or none of these."""


Wanted = Plain | tuple[Plain, ...] | Comparison
Match = Annotated[dict[MatchPath, Annotated[Wanted, _AsWritten()]], Field(max_length=32)]
Test = tuple[str, frozenset[Plain], Comparison | None]  # With a comparison, the values are those that fail.


def values_of(wanted: Wanted) -> tuple[Plain, ...]:
    named = wanted.other_than if isinstance(wanted, Comparison) else wanted
    return named if isinstance(named, tuple) else (named,)


def as_id(text: str) -> str:
    """What a text would mean as an id in the file that wrote it."""
    return str(adapter_of(_Id).validate_python(text, context=True))


def tests_of(match: Mapping[str, Wanted]) -> list[Test]:
    """A bare text is met by itself, as "player" is, and by its writer's id of that name."""
    tests = []
    for path, wanted in match.items():
        values = values_of(wanted)
        ids = (as_id(value) for value in values if isinstance(value, str))
        tests.append((str(path), frozenset((*values, *ids)), wanted if isinstance(wanted, Comparison) else None))
    return tests


def plain(value: Any) -> Any:
    """An entity counts as its id, and what no data can write equals nothing."""
    return value if isinstance(value, Plain) else value.id if isinstance(value, Entity) else _OTHER


def passes(game: Game, tests: list[Test]) -> bool:
    for path, values, comparison in tests:
        value = plain(look_up(game, path))
        if (value in values or not comparison.admits(game, value)) if comparison else value not in values:
            return False
    return True
