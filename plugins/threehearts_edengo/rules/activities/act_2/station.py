"""Work that the gardener steps up to, and that then takes over the keys."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from threehearts import FULL_TILT, Frame, Game, Point, Text
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity, open_tasks
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_ui import box
from threehearts_world import Body, Spot, tile_middle

GOLD, PALE = "#ffe08a", "#fffbea"
_REACH = 34
CURSOR_SPEED = 2
_ELBOW_ROOM = 21


def since(game: Game, moment: int | None) -> float:
    """Ticks since a moment on the garden's clock. One that has not come is for ever ago."""
    return math.inf if moment is None else garden(game).clock - moment


def move_cursor(game: Game, cursor: Mote, corner: tuple[float, float], opposite: tuple[float, float]) -> None:
    cursor.x = min(max(corner[0], cursor.x + game.input.move_x / FULL_TILT * CURSOR_SPEED), opposite[0])
    cursor.y = min(max(corner[1], cursor.y + game.input.move_y / FULL_TILT * CURSOR_SPEED), opposite[1])


def draw_board(frame: Frame, top: float, bottom: float, scale: float = 1) -> None:
    """What instructions are written on."""
    box(frame, 320 - 150 * scale, top, 300 * scale, bottom - top, edge="#b18563", fill="#33262a", alpha=0.94)


@dataclass(slots=True)
class Shift:
    stepped_up_at: int | None = None  # On the garden's clock. None while the gardener is free.


class Station(Activity):
    """`progress.amount` reaches 1 when the work is done."""

    stand: At
    """Where the gardener works, facing right."""
    prompt: Text
    onlookers: At | None = None
    """The escort sits in a row from here, out of the way."""

    @abstractmethod
    def work(self, game: Game, progress: Progress) -> None:
        """One tick with the gardener at work."""

    def tick(self, game: Game, progress: Progress) -> bool:
        if not self.holds_player(game, progress):
            self.step_away(progress)
        elif since(game, progress.own(Shift).stepped_up_at):  # The press that began the work is no part of it.
            (x, y), player = tile_middle(*self.stand), game.player
            player.position = Point(player.x + (x - player.x) * 0.2, player.y + (y - player.y) * 0.2)
            game.component(player, Body).facing = 0
            self.work(game, progress)
        return progress.amount >= 1

    def step_up(self, game: Game, progress: Progress) -> None:
        progress.own(Shift).stepped_up_at = garden(game).clock
        game.shell.play("edengo:page")

    def step_away(self, progress: Progress) -> None:
        progress.own(Shift).stepped_up_at = None

    def holds_player(self, game: Game, progress: Progress) -> bool:
        """One who has left the region, and come back by its gate, is free."""
        near = math.dist(game.player.position, tile_middle(*self.stand)) < _REACH * 2
        return near and progress.stage == "doing" and progress.own(Shift).stepped_up_at is not None

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*tile_middle(*self.stand), self.prompt, partial(self.step_up, game, progress), _REACH)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        if self.onlookers is None or not self.holds_player(game, progress):
            return {}
        x, y = tile_middle(*self.onlookers)
        idle = [id for id in garden(game).escort if all(id not in task.stage for task, _ in open_tasks(game))]
        return {id: Mark(x + index * _ELBOW_ROOM, y + index % 2 * 6, "sit") for index, id in enumerate(idle)}

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.stand)
