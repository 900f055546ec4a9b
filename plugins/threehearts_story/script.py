"""The vocabulary of stories: conditions and actions. Other plugins add their own."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, ClassVar

from threehearts import Game, Ref, Verb
from threehearts_story.state import StoryState


class Condition(Verb):
    """A question about the game. It is also asked while drawing, so it must change nothing."""

    @abstractmethod
    def holds(self, game: Game) -> bool:
        """Whether it is true now."""


class Action(Verb):
    """Something that a line, a choice or a rule makes happen."""

    leaves_scene: ClassVar[bool] = False
    """It goes to another scene, which ends the dialogue."""
    fleeting: ClassVar[bool] = False
    """It leaves nothing behind, so it is left out when a stretch of story is granted without being played."""

    @abstractmethod
    def run(self, game: Game) -> None:
        """Make it happen."""


def holds(game: Game, conditions: Iterable[Condition]) -> bool:
    """Whether all of the conditions are true now. It is true of none."""
    return all(game.guarded(condition.holds, game) for condition in conditions)


class Flag(Condition):
    """The flag has been set."""

    name: Annotated[str, Ref()]

    def holds(self, game: Game) -> bool:
        return self.name in game.state(StoryState).flags


class Heard(Condition):
    """The dialogue has been played."""

    dialogue: Annotated[str, Ref("dialogues")]

    def holds(self, game: Game) -> bool:
        return self.dialogue in game.state(StoryState).heard


class Not(Condition):
    """The other condition does not hold."""

    condition: Condition

    def holds(self, game: Game) -> bool:
        return not holds(game, [self.condition])


class AnyOf(Condition):
    """At least one of the conditions holds."""

    conditions: tuple[Condition, ...]

    def holds(self, game: Game) -> bool:
        return any(holds(game, [condition]) for condition in self.conditions)


class SetFlag(Action):
    """Set a flag, or with `"value": false` clear it."""

    name: Annotated[str, Ref()]
    """The name of the flag."""
    value: bool = True
    """True sets the flag, and false clears it."""

    def run(self, game: Game) -> None:
        """Set or clear the flag."""
        game.state(StoryState).set_flag(self.name, self.value)


VERBS = (Flag, Heard, Not, AnyOf, SetFlag)
