"""Actions that count, choose among others, and call on other rules."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from threehearts import Game, Ref
from threehearts_rules.aiming import Placed, Who, entity_at
from threehearts_rules.events import SignalEvent
from threehearts_rules.numbers import CounterName, Number, changed, number
from threehearts_rules.occasions import current_rule
from threehearts_rules.state import RulesState
from threehearts_story import Action, Condition, holds

Actions = Annotated[tuple[Action, ...], Field(max_length=64)]
Conditions = Annotated[tuple[Condition, ...], Field(max_length=64)]


def run_all(game: Game, actions: Iterable[Action]) -> None:
    for action in actions:
        game.guarded(action.run, game)


class ChangeCounter(Action):
    """Change a named counter: first `set`, then `add`, then `multiply`. With none of them, add 1."""

    name: CounterName
    """The name of the counter. It starts at 0, and is saved with the profile."""
    set: Number | None = None
    """What it becomes."""
    add: Number | None = None
    """What is added to it."""
    multiply: Number | None = None
    """What it is multiplied by."""

    def run(self, game: Game) -> None:
        counters = game.state(RulesState).counters
        add = 1 if self.set is self.add is self.multiply is None else self.add or 0
        by = 1 if self.multiply is None else self.multiply
        counters[self.name] = float(changed(game, counters.get(self.name, 0), self.set, add, by))


class If(Action):
    """Run some actions or others, as conditions decide."""

    when: Conditions
    """All of these must hold."""
    then: Actions = ()
    """What runs if they do."""
    otherwise: Actions = ()
    """What runs if they do not."""

    @property
    def leaves_scene(self) -> bool:  # type: ignore[override]
        return any(action.leaves_scene for action in (*self.then, *self.otherwise))

    def run(self, game: Game) -> None:
        run_all(game, self.then if holds(game, self.when) else self.otherwise)


class OneOf(Action):
    """Run one of the actions, chosen by chance. List one twice to make it twice as likely."""

    actions: Annotated[Actions, Field(min_length=1)]
    """What it chooses among."""

    @property
    def leaves_scene(self) -> bool:  # type: ignore[override]
        return any(action.leaves_scene for action in self.actions)

    def run(self, game: Game) -> None:
        run_all(game, [game.random(f"rules:{current_rule() or 'one_of'}").choice(self.actions)])


class Signal(Placed):
    """Raise `on_signal`, so that other rules and other mods can answer."""

    name: Annotated[str, Ref()]
    """The name of the signal."""
    who: Who | None = None
    """A path to the entity that becomes the event's `entity`."""
    amount: Number = 0
    """The event's `amount`."""

    def run(self, game: Game) -> None:
        if place := self.place(game):
            entity = entity_at(game, self.who) if self.who else None
            game.emit(SignalEvent(self.name, entity, place, number(game, self.amount)))


VERBS = (ChangeCounter, If, OneOf, Signal)
