"""Wood for the fire. Each log rides in on the swell and out again, and is caught while it is in."""

import math

from pydantic import Field, PositiveFloat, PositiveInt

from threehearts import Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_6.drawing import CREAM
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.state import Mote, Progress
from threehearts_world import tile_middle, to_view

AFLOAT, CARRIED, STACKED = 0, 1, 2
_CATCHES_WITHIN = 18
STACKS_WITHIN = 34
_RIDES_OUT = 62


class Driftwood(Activity):
    hearth: At
    logs: tuple[At, ...] = Field(min_length=1)
    """Where each touches the shore."""
    armful: PositiveInt = 3
    swell_seconds: PositiveFloat = 6
    wait_here: Text
    arms_full: Text

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(*tile_middle(*at)) for at in self.logs]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == len(self.logs)

    def tick(self, game: Game, progress: Progress) -> bool:
        player, hearth = game.player.position, tile_middle(*self.hearth)
        for index, (at, log) in enumerate(zip(self.logs, progress.motes, strict=True)):
            if log.state == AFLOAT:
                turn = progress.clock / ticks(self.swell_seconds) * math.tau + index * 2.1
                out, (x, y) = (1 - maths.cos(turn)) / 2, tile_middle(*at)
                log.x, log.y = x + maths.sin(turn) * 14 * out, y - out * _RIDES_OUT
                if math.dist((log.x, log.y), player) < _CATCHES_WITHIN and _count(progress, CARRIED) < self.armful:
                    log.state = CARRIED
                    sparkle(game, "edengo:watered", log.x, log.y)
            elif log.state == CARRIED and math.dist(hearth, player) < STACKS_WITHIN and progress.clock % 12 == 0:
                log.state = STACKED
                sparkle(game, "edengo:hammered", *hearth)
                break
        return _count(progress, STACKED) == len(self.logs)

    def skip(self, game: Game, progress: Progress) -> None:
        for log in progress.motes:
            log.state = STACKED

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if _count(progress, CARRIED) else None

    def target(self, game: Game, progress: Progress) -> Point:
        hearth, player, carried = tile_middle(*self.hearth), game.player.position, _count(progress, CARRIED)
        afloat = [tile_middle(*at) for at, log in zip(self.logs, progress.motes, strict=True) if log.state == AFLOAT]
        if not afloat or carried >= self.armful or (carried and math.dist(hearth, player) < STACKS_WITHIN):
            return hearth
        return min(afloat, key=lambda at: math.dist(at, player))

    def status(self, game: Game, progress: Progress) -> str:
        return f"{_count(progress, STACKED)}/{len(self.logs)}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), player = tile_middle(*self.hearth), game.player
        for index in range(_count(progress, STACKED)):
            side = 1 if index % 2 else -1
            frame.sprite("edengo:ferry_log", x + side * 3, y + 5 - index // 2 * 3, angle=side * 0.45, depth=y)
        for index in range(_count(progress, CARRIED)):
            frame.sprite("edengo:ferry_log", player.x, player.y - 20 - index * 5, flip=index == 1, depth=player.y)
        afloat = [(at, log) for at, log in zip(self.logs, progress.motes, strict=True) if log.state == AFLOAT]
        for at, log in afloat:
            frame.circle(*tile_middle(*at), 12, CREAM, 0.6, Layer.MARKS, inner=11, squash=0.5)
            frame.sprite("edengo:ferry_log", log.x, log.y + 3, angle=maths.sin(game.tick / 20 + log.y / 9) * 0.15)
            frame.light(log.x, log.y, 30, CREAM)
        if is_playing(game, progress) and any(math.dist(tile_middle(*at), player.position) < 40 for at, _ in afloat):
            words = self.arms_full if _count(progress, CARRIED) >= self.armful else self.wait_here
            caption(game, frame, words, *to_view(frame, player.x, player.y + 14), 7)


def _count(progress: Progress, state: int) -> int:
    return sum(log.state == state for log in progress.motes)
