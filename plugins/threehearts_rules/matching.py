"""What `match` compares a path with."""

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, ValidationInfo, create_model

from threehearts import Data, Entity, Game, Ref, present_ids
from threehearts_rules.fields import ByShape, MatchPath, adapter_of
from threehearts_rules.numbers import Amount, Number, number

Plain = bool | int | float | str | None
_NUMBERS = (int, float)
_PLAIN = (str, *_NUMBERS, type(None))
_MOST_VALUES = 256
_Id = Annotated[str, Ref()]
_OTHER = object()


class _AsWritten(ByShape):
    """A text stays the very one that was parsed, since only that knows whose bare id it may be."""

    def _read(self, value: Any, options: tuple[Any, ...], info: ValidationInfo) -> Any:
        if isinstance(value, dict | Comparison):
            return Comparison.model_validate(value, context=info.context)
        values = tuple(value) if isinstance(value, list | tuple) else (value,)
        if not all(isinstance(one, Plain | dict | Comparison) for one in values):
            raise ValueError("must be a text, a number, true, false, null or a comparison, or a list of those.")
        if len(values) > _MOST_VALUES:
            raise ValueError(f"lists {len(values):,} values, and the limit is {_MOST_VALUES}. Remove some.")
        values = tuple(
            now
            for one in values
            for now in (_after_renames(one, info) if isinstance(one, Plain) else [self._read(one, options, info)])
        )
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


if TYPE_CHECKING:
    _WithNot = Bounds
else:  # A class body cannot name a field after a keyword.
    _NOT = Annotated["Wanted", _AsWritten()], Field((), description="It fails this test.")
    _WithNot = create_model("_WithNot", __base__=Bounds, __module__=__name__, **{"not": _NOT})


class Comparison(_WithNot):
    """What a path must be like, where one value will not do. All that is given must hold."""

    starts_with: str | None = None
    """It is an id or a name that begins so, such as "frost:" for all that a mod has added."""


Wanted = Plain | tuple[Plain | Comparison, ...] | Comparison
Match = Annotated[dict[MatchPath, Annotated[Wanted, _AsWritten()]], Field(max_length=32)]
Test = Callable[[Game, Any], bool]  # It takes what a path has read.


def values_of(wanted: Wanted) -> tuple[Plain | Comparison, ...]:
    return wanted if isinstance(wanted, tuple) else (wanted,)


def tests_in(wanted: Wanted) -> Iterator[Plain | Comparison]:
    """Every value and comparison, at any depth."""
    for one in values_of(wanted):
        yield one
        if isinstance(one, Comparison):
            yield from tests_in(getattr(one, "not"))


def as_id(text: str) -> str:
    """What a text would mean as an id in the file that wrote it."""
    return str(adapter_of(_Id).validate_python(text, context=True))


def named_by(wanted: Wanted) -> frozenset[Plain]:
    """A bare text is met by itself, as "player" is, and by its writer's id of that name."""
    values = [one for one in values_of(wanted) if not isinstance(one, Comparison)]
    return frozenset((*values, *(as_id(value) for value in values if isinstance(value, str))))


def plain(value: Any) -> Any:
    """An entity counts as its id, and what no data can write equals nothing."""
    return value.id if type(value) is Entity else value if isinstance(value, _PLAIN) else _OTHER


def test_of(wanted: Wanted) -> Test:
    if not isinstance(wanted, Comparison):
        named, others = named_by(wanted), [test_of(one) for one in values_of(wanted) if isinstance(one, Comparison)]
        if others:
            return lambda game, value: plain(value) in named or any(test(game, value) for test in others)
        return lambda game, value: plain(value) in named
    limits = wanted.at_least, wanted.above, wanted.at_most, wanted.below
    refused, start = getattr(wanted, "not"), wanted.starts_with
    if refused != () or start is not None or not wanted.is_bounded or any(isinstance(one, Amount) for one in limits):
        fails = test_of(refused)
        return lambda game, value: (
            not fails(game, value)
            and wanted.admits(game, value)
            and (start is None or (isinstance(text := plain(value), str) and text.startswith(start)))
        )
    # A rule that watches the player's health asks on every tick, so fixed limits get a short way.
    ends = zip(limits, (-math.inf, -math.inf, math.inf, math.inf), strict=True)
    least, above, most, below = (limit if isinstance(limit, float) else end for limit, end in ends)
    return lambda game, value: isinstance(value, _NUMBERS) and least <= value <= most and above < value < below
