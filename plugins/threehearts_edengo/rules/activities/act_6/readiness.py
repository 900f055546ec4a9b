"""Waiting until there is light enough, and every lion is awake. The one who keeps the count says what is wanting."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from threehearts import Game, Point, Text
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.rules.activities.errands import Until
from threehearts_edengo.rules.goals import GatheredLight, Goal, LionsAwake
from threehearts_edengo.rules.lion_companions import sleeping
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef, talk
from threehearts_ui import open_menu
from threehearts_world import Spot


@dataclass(slots=True)
class Asking:
    owes_list: bool = False  # He has spoken of the lions, and has yet to show which.


class Muster(Until):
    """`amount` is whether the counter has been asked."""

    counter: PersonRef
    ask: Text
    light_label: Text
    lions_label: Text
    on_light: DialogueRef
    on_lions: DialogueRef

    def unmet(self, game: Game) -> list[Goal]:
        """With what the sleeping lions wait for, so that it is pointed to, and granted to one who starts later."""
        own = super().unmet(game)
        counts = [goal.counts for goal in own if isinstance(goal, LionsAwake)]
        wanted = [lion for lion in sleeping(game) if any(counted(lion.id) for counted in counts)]
        return [
            goal for lion in wanted for goal in lion.trigger if isinstance(goal, Goal) and not goal.holds(game)
        ] + own

    def _lacks(self, game: Game, sort: type[Goal]) -> bool:
        return any(isinstance(goal, sort) for goal in self.unmet(game))

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*position_of(game, self.counter), self.ask, partial(self._ask, game, progress), 26)

    def _ask(self, game: Game, progress: Progress) -> None:
        progress.amount = 1
        if self._lacks(game, GatheredLight):
            talk(game, self.on_light, dims=False)
        if self._lacks(game, LionsAwake):
            talk(game, self.on_lions, dims=False)
            progress.own(Asking).owes_list = True

    def tick(self, game: Game, progress: Progress) -> bool:
        asking = progress.own(Asking)
        if asking.owes_list:
            asking.owes_list = False
            open_menu(game, "edengo:missing")
            return False
        return super().tick(game, progress)

    def target(self, game: Game, progress: Progress) -> Point | None:
        return super().target(game, progress) if progress.amount else position_of(game, self.counter)

    def status(self, game: Game, progress: Progress) -> str:
        labels: dict[type, str] = {GatheredLight: self.light_label, LionsAwake: self.lions_label}
        measures = [(labels.get(type(goal), ""), *goal.measure(game)) for goal in self.goals if isinstance(goal, Goal)]
        return ", ".join(f"{label} {have:.0f}/{need:.0f}" for label, have, need in measures)
