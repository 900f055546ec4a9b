"""Carrying the keeper's stars round the fire, until everyone but the keeper has a handful."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from pydantic import Field

from threehearts import Frame, Game, Point, Text, maths
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_6.drawing import GOLD, along_arc, draw_star
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Mote, Progress
from threehearts_world import Spot, to_view

_HANDS_OVER_WITHIN = 17
_TOSS_TICKS = 24
_EVERY = 20
_THANKS_TICKS = 200


class StarHandfuls(Activity):
    """`amount` is what the gardener carries, and each mote is a handful that has been given."""

    keeper: PersonRef
    declines: PersonRef | None = None
    """Hers goes to someone else, so she is left without."""
    carries: int = Field(default=6, gt=0, le=256)
    scoop: Text
    thanks: Mapping[PersonRef, Text] = {}

    def waiting(self, game: Game, progress: Progress) -> list[str]:
        served = {self.keeper, *(star.name for star in progress.motes)}
        return [id for id in company(game) if id not in served]

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if progress.amount < self.carries:
            yield Spot(*position_of(game, self.keeper), self.scoop, partial(self._scoop, game, progress), 28)

    def _scoop(self, game: Game, progress: Progress) -> None:
        progress.amount = self.carries
        sparkle(game, "edengo:gathered", game.player.x, game.player.y - 14)

    def tick(self, game: Game, progress: Progress) -> bool:
        since = progress.clock - progress.motes[-1].since if progress.motes else _TOSS_TICKS
        waiting = self.waiting(game, progress)
        for id in waiting if progress.amount and since >= _EVERY else ():
            if math.dist(at := position_of(game, id), game.player.position) < _HANDS_OVER_WITHIN:
                progress.amount -= 1
                progress.motes.append(Mote(game.player.x, game.player.y - 24, id, since=progress.clock))
                sparkle(game, "edengo:ferry_given", at.x, at.y - 12)
                break
        return not waiting and since >= _TOSS_TICKS

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if progress.amount else None

    def target(self, game: Game, progress: Progress) -> Point:
        places = [position_of(game, id) for id in self.waiting(game, progress)] if progress.amount else []
        return min(places, key=lambda at: math.dist(at, game.player.position), default=position_of(game, self.keeper))

    def status(self, game: Game, progress: Progress) -> str:
        return f"{len(progress.motes)}/{len(progress.motes) + len(self.waiting(game, progress))}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        """Everyone keeps a small star at the shoulder afterwards."""
        done, player = progress.stage == "done", game.player
        places = {entity.id: entity.position for entity in game.entities.values()}
        for index, star in enumerate(progress.motes):
            if star.name in places and star.name != self.declines:
                x, y = places[star.name]
                share = min(1, (progress.clock - star.since) / _TOSS_TICKS) if progress.stage == "doing" else 1
                end = x + 7 * done, y - (22 if done else 30) + maths.sin(game.tick / 20 + index)
                draw_star(game, frame, *along_arc((star.x, star.y), end, share), 0.5 if done else 1)
        for star in [star for star in progress.motes if star.name in self.thanks][-1:]:
            if is_playing(game, progress) and progress.clock - star.since < _THANKS_TICKS:
                x, y = position_of(game, star.name)  # Below them, since the prompt to talk is above.
                caption(game, frame, self.thanks[star.name], *to_view(frame, x, y + 6), 8, GOLD)
        for index in range(0 if done else int(progress.amount)):
            turn = game.tick / 25 + index * math.tau / progress.amount
            draw_star(game, frame, player.x + maths.cos(turn) * 10, player.y - 27 + maths.sin(turn) * 4, 0.7)
