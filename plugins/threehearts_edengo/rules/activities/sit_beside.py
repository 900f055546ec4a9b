"""Sitting beside someone, without words."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, PositiveFloat, model_validator

from threehearts import Frame, Game, Point, maths
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.chores.beds import SPECIES
from threehearts_edengo.rules.chores.sitting import seat_spot, stand_up, stayed
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.waking import grow_clear
from threehearts_edengo.state import Progress
from threehearts_world import Spot, noise, tile_middle

_FLOWERS = 9


class SitBeside(Activity):
    """Flowers come up round the two of them as it goes on, and stay."""

    at: At
    person: PersonRef | None = None
    """Without one, it is a fixture that is sat beside."""
    seconds: PositiveFloat = 12
    clears: tuple[float, float] = Field(default=(0, 0))
    """How clear they are at the start, and at the end."""

    @model_validator(mode="after")
    def _only_clearer(self) -> Self:
        if not 0 <= self.clears[0] <= self.clears[1] <= 1:
            raise ValueError('"clears" is two numbers from 0 to 1, the smaller first.')
        return self

    @property
    def _subject(self) -> str:
        return self.person or str(self.at)

    def tick(self, game: Game, progress: Progress) -> bool:
        before, gain = progress.amount, stayed(game, self._subject) / self.seconds
        progress.amount = min(1.0, before + gain)
        if self.person and gain:
            grow_clear(game, self.person, self.clears[0] + (self.clears[1] - self.clears[0]) * progress.amount)
        if int(progress.amount * _FLOWERS) > int(before * _FLOWERS):
            sparkle(game, "edengo:sown", *self._flower(int(before * _FLOWERS)))
        if progress.amount >= 1:
            stand_up(game, self._subject)
        return progress.amount >= 1

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield seat_spot(game, self._subject, *tile_middle(*self.at))

    def is_hushed(self, game: Game, progress: Progress) -> bool:
        return stayed(game, self._subject) > 0

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def _flower(self, index: int) -> Point:
        (x, y), angle = tile_middle(*self.at), index * 2.4 + self.seconds
        far = 22 + noise(index + self.seconds) * 12
        return Point(x + maths.cos(angle) * far * 1.2, y + 3 + maths.sin(angle) * far * 0.6)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        for index in range(int(progress.amount * _FLOWERS)):
            frame.sprite("edengo:blossom", *self._flower(index), SPECIES[index % 3], game.tick / 60 + index)
        if progress.amount:
            frame.light(*tile_middle(*self.at), 40 + 50 * progress.amount, "#ffe6b8", 1.25)


ACTIVITIES = (SitBeside,)
