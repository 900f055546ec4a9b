"""The plain activities that join the set pieces together."""

import math
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from pydantic import Field, PositiveFloat

from threehearts import Game, Point, Text, ticks
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.goals import Goal
from threehearts_edengo.rules.waking import is_awake, position_of
from threehearts_edengo.state import Progress, garden
from threehearts_story import Condition, holds
from threehearts_ui import open_menu
from threehearts_world import TILE, Spot, tile_middle


def _finish(progress: Progress) -> None:
    progress.amount = 1


class Reach(Activity):
    """Walk to a place."""

    chatty: ClassVar[bool] = True

    at: At
    radius: PositiveFloat = 2.5
    """Tiles."""

    def tick(self, game: Game, progress: Progress) -> bool:
        return math.dist(game.player.position, tile_middle(*self.at)) <= self.radius * TILE

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)


class Use(Activity):
    """Walk up to a thing and press the key."""

    chatty: ClassVar[bool] = True

    at: At
    prompt: Text

    def tick(self, game: Game, progress: Progress) -> bool:
        return progress.amount >= 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*tile_middle(*self.at), self.prompt, partial(_finish, progress), 32)

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)


class Greet(Activity):
    """The same for a person. The task's outro is what they say."""

    chatty: ClassVar[bool] = True

    person: PersonRef

    def tick(self, game: Game, progress: Progress) -> bool:
        return progress.amount >= 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        name = game.content.of(Person)[self.person].name
        label = game.text("edengo.talk_to", name=name) if is_awake(game, self.person) else game.text("edengo.approach")
        yield Spot(*position_of(game, self.person), label, partial(_finish, progress), 32)

    def target(self, game: Game, progress: Progress) -> Point:
        return position_of(game, self.person)


class Pause(Activity):
    """A moment to watch."""

    seconds: PositiveFloat
    gardener: str | None = None
    """A pose."""

    def tick(self, game: Game, progress: Progress) -> bool:
        return progress.clock >= ticks(self.seconds)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return True

    def pose(self, game: Game, progress: Progress) -> str | None:
        return self.gardener


class Until(Activity):
    """Ordinary life in the garden, until the conditions hold."""

    chatty: ClassVar[bool] = True

    goals: tuple[Condition, ...] = Field(min_length=1)

    def unmet(self, game: Game) -> list[Goal]:
        return [goal for goal in self.goals if isinstance(goal, Goal) and not goal.holds(game)]

    def tick(self, game: Game, progress: Progress) -> bool:
        return holds(game, self.goals)

    def skip(self, game: Game, progress: Progress) -> None:
        for goal in self.unmet(game):
            goal.grant(game)

    def target(self, game: Game, progress: Progress) -> Point | None:
        return next(filter(None, (goal.target(game) for goal in self.unmet(game))), None)

    def status(self, game: Game, progress: Progress) -> str:
        measures = [goal.measure(game) for goal in self.goals if isinstance(goal, Goal)]
        need = sum(need for _, need in measures)
        return f"{sum(min(measure) for measure in measures) // 1:.0f}/{need:.0f}" if need > 1 else ""


class ChooseLook(Activity):
    """Make the avatar. Its picture is kept."""

    def tick(self, game: Game, progress: Progress) -> bool:
        if garden(game).first_look is None:
            open_menu(game, "edengo:wardrobe")
        return garden(game).first_look is not None


ACTIVITIES = (Reach, Use, Greet, Pause, Until, ChooseLook)
