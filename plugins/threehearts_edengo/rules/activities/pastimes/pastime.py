"""What all pastimes share: rounds that are won one by one, slips that cost nothing, and a line of advice."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from pydantic import PositiveInt

from threehearts import Button, Frame, Game, Text, ticks
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tasks import Activity, activities, is_playing, open_tasks
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Progress
from threehearts_story import Dialogue, DialogueRef, talk
from threehearts_ui import hint_plate
from threehearts_world import Spot

_LINGERS = ticks(0.7)
_BETWEEN_SLIPS = round(ticks(1.5))


@dataclass(slots=True)
class Rounds:
    began_at: int = 0  # The clock when this round began.
    slips: int = 0
    slipped_at: int = -_BETWEEN_SLIPS


class Pastime(Activity):
    """`amount` counts the rounds that have been won."""

    key: ClassVar[Button | None] = None
    """The key that its advice shows."""
    is_seated: ClassVar[bool] = False
    """The gardener stays in place, and the keys are the pastime's."""

    person: PersonRef
    """Whom it is done with."""
    teaches: Text
    """One line of advice, which is shown throughout."""
    says: Mapping[PositiveInt, DialogueRef] = {}
    """What is said when the round of that number is won. One line is a speech bubble, and more open the box."""
    slips: tuple[DialogueRef, ...] = ()
    """What is said at a slip. They take turns, unless the pastime gives each a meaning."""

    @property
    @abstractmethod
    def rounds(self) -> int: ...

    def play(self, game: Game, progress: Progress) -> None:
        """One tick of a round that is not won yet."""

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        """Draw what is there only while a round is played."""

    def leave(self, game: Game, frame: Frame, progress: Progress) -> None:
        """Draw what stays for ever."""

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        """The spots of a round that is not won yet."""
        return iter(())

    def advice(self, game: Game, progress: Progress) -> str:
        return self.teaches

    def round(self, progress: Progress) -> int:
        """Counted from 0. After the last, it is still the last."""
        return min(int(progress.amount), self.rounds - 1)

    def age(self, progress: Progress) -> int:
        """The ticks since this round began, or began again."""
        return progress.clock - progress.own(Rounds).began_at

    def begin_again(self, progress: Progress) -> None:
        progress.own(Rounds).began_at = progress.clock

    def is_over(self, progress: Progress) -> bool:
        return progress.amount >= self.rounds

    def color(self, game: Game) -> str:
        return game.content.of(Person)[self.person].color

    def win(self, game: Game, progress: Progress, at: tuple[float, float]) -> None:
        progress.amount += 1
        self.begin_again(progress)
        sparkle(game, "edengo:pastime_won", *at)
        _say(game, self.says.get(int(progress.amount)))

    def slip(self, game: Game, progress: Progress, which: int | None = None) -> None:
        rounds = progress.own(Rounds)
        if which is not None or progress.clock - rounds.slipped_at >= _BETWEEN_SLIPS:
            game.shell.play("edengo:pastime_slip")
            _say(game, self.slips[(rounds.slips if which is None else which) % len(self.slips)] if self.slips else None)
            rounds.slips, rounds.slipped_at = rounds.slips + 1, progress.clock

    def tick(self, game: Game, progress: Progress) -> bool:
        if self.is_over(progress):
            return self.age(progress) >= _LINGERS
        self.play(game, progress)
        return False

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = self.rounds

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        return iter(()) if self.is_over(progress) else self.prompts(game, progress)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return self.is_seated

    def status(self, game: Game, progress: Progress) -> str:
        return f"{min(self.rounds, int(progress.amount))}/{self.rounds}" if self.rounds > 1 else ""

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        self.leave(game, frame, progress)
        if is_playing(game, progress) and is_attended(game, progress) and not self.is_over(progress):
            self.show(game, frame, progress)
            hint_plate(game, frame, self.advice(game, progress), self.key, (frame.width / 2, frame.height - 40))


def is_at_a_pastime(game: Game) -> bool:
    """The garden's own prompts, and the summoned lion, keep out of its way."""
    return region_here(game) is not None and any(isinstance(activity, Pastime) for activity, _ in activities(game))


def is_attended(game: Game, progress: Progress) -> bool:
    """A scene that was left halfway is not, until it is taken up again."""
    return any(one is progress for _, one in open_tasks(game))


def _say(game: Game, id: str | None) -> None:
    if id is None:
        return
    lines = game.content.of(Dialogue)[id].lines
    if len(lines) == 1 and lines[0].speaker and not lines[0].choices:
        murmur(game, id)
    else:
        talk(game, id, dims=False)
