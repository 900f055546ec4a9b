"""What rules remember. A game in which no rule counts or waits has none of it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from threehearts import Ref

RuleId = Annotated[str, Ref(follows="rules")]
Name = Annotated[str, Ref(follows=())]  # It may be named like a record, and is none.


@dataclass(slots=True)
class Kept:
    """What a path read when a delayed rule fired. An entity is kept by its `uid`, with where it stood."""

    value: bool | int | float | Annotated[str, Ref()] | None = None
    uid: int | None = None
    place: tuple[float, float] | None = None


@dataclass(slots=True)
class Pending:
    """A rule that has fired, and whose actions wait for its `delay`."""

    rule: RuleId
    due: int
    kept: dict[str, Kept]


@dataclass(slots=True)
class RulesState:
    """What the rules save with the profile. A mod may read and change `counters`."""

    counters: dict[Name, float] = field(default_factory=dict)
    """The value of each named counter, by its full name. One that is absent is 0."""
    counts: dict[RuleId, int] = field(default_factory=dict)
    """For each rule with `every`, how many events it has counted since its last turn."""
    spent: dict[RuleId, Literal["profile", "scene"]] = field(default_factory=dict)
    """The rules with `once` that have fired, and how long each stays spent."""
    clock: int = 0
    """The ticks played in this scene with no panel open. It runs only while some rule needs it."""
    ready_at: dict[RuleId, int] = field(default_factory=dict)
    """For each rule with a `cooldown`, the `clock` from which it can fire again."""
    pending: list[Pending] = field(default_factory=list)
    """The delayed firings, soonest first."""

    def start_scene(self) -> None:
        """Forget all that lasts for one scene."""
        self.clock, self.ready_at, self.pending = 0, {}, []
        self.spent = {id: span for id, span in self.spent.items() if span != "scene"}
