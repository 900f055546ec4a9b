"""The lamp is carried to the bridge's end, and turned until it finds the window that it was made for."""

import math
from collections.abc import Iterator
from functools import partial

from pydantic import Field, PositiveFloat

from threehearts import TICKS_PER_SECOND, Button, Data, Frame, Game, Layer, Point, Text, maths
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.act_2.station import GOLD, PALE, Station, draw_board, move_cursor
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_story import DialogueRef
from threehearts_ui import assists, key_name, prompt
from threehearts_world import Spot, tile_middle

_POOL = 16  # The radius of the beam's end.
_ROAMS = 40  # How far it may go beyond the windows.
_HANGS = 26  # Pixels from the ground to the lamp's foot.


class CarryLamp(Activity):
    """Its maker comes along."""

    post: At
    maker: PersonRef
    prompt: Text

    def _hang(self, game: Game, progress: Progress) -> None:
        x, y = tile_middle(*self.post)
        progress.amount = 1
        sparkle(game, "edengo:decorated", x, y - _HANGS)

    def tick(self, game: Game, progress: Progress) -> bool:
        return progress.amount >= 1

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*tile_middle(*self.post), self.prompt, partial(self._hang, game, progress), 34)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        return {self.maker: Mark(*(garden(game).trail[:2] or [game.player.position])[-1])}

    def pose(self, game: Game, progress: Progress) -> str:
        return "carry"

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.post)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        x, y = tile_middle(*self.post) if progress.amount else game.player.position
        frame.sprite("edengo:fields_lamp", x, y - (_HANGS if progress.amount else 19), "dark", depth=y + 5)


class Window(Data):
    at: At
    objection: DialogueRef | None = None
    """The right one has none."""


class AimLamp(Station):
    """The one mote is the end of the beam."""

    post: At
    windows: tuple[Window, ...] = Field(min_length=1)
    seconds: PositiveFloat = 2.5
    """Of winding, to light the window."""
    turn: Text
    wind: Text

    @property
    def right(self) -> Window:
        return next((window for window in self.windows if not window.objection), self.windows[0])

    def _bounds(self) -> tuple[Point, Point]:
        xs, ys = zip(*(tile_middle(*window.at) for window in self.windows), strict=True)
        return Point(min(xs) - _ROAMS * 2, min(ys) - _ROAMS), Point(max(xs) + _ROAMS / 2, max(ys) + _ROAMS)

    def begin(self, game: Game, progress: Progress) -> None:
        corner, opposite = self._bounds()
        progress.motes = [Mote(corner.x, (corner.y + opposite.y) / 2)]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == 1

    def lit(self, progress: Progress) -> Window | None:
        end = progress.motes[0]
        return next((one for one in self.windows if math.dist(tile_middle(*one.at), (end.x, end.y)) <= _POOL), None)

    def work(self, game: Game, progress: Progress) -> None:
        end, before = progress.motes[0], self.lit(progress)
        move_cursor(game, end, *self._bounds())
        window = self.lit(progress)
        if window and window is not before:
            game.shell.play("edengo:swept")
        if window is self.right and game.held(Button.INTERACT):
            progress.amount = min(1, progress.amount + 1 / (self.seconds * TICKS_PER_SECOND))
            if progress.amount >= 1:
                sparkle(game, "edengo:memory_found", *tile_middle(*self.right.at))
            elif game.pressed(Button.INTERACT) or progress.clock % 20 == 0:
                game.shell.play("edengo:fields_tick_g")
        elif game.pressed(Button.INTERACT):
            sparkle(game, "edengo:fields_thud", end.x, end.y)
            if window and window.objection:
                murmur(game, window.objection)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), window, held = tile_middle(*self.post), tile_middle(*self.right.at), self.holds_player(game, progress)
        if progress.amount:
            frame.sprite("edengo:fields_lit_window", window.x, window.y + 5, layer=Layer.MARKS, alpha=progress.amount)
            frame.light(*window, 70 * progress.amount, GOLD, 1.5)
        if held or progress.amount:
            frame.sprite("edengo:fields_lamp", x, y - _HANGS, "lit", depth=y + 6)
            frame.light(x, y - _HANGS, 96, GOLD, 1.4)
        if not held:
            return
        for one in self.windows:
            frame.light(*tile_middle(*one.at), 40, "#c4c8f0", 1.1)
            frame.circle(
                *tile_middle(*one.at), _POOL - 4, PALE, 0.55 + 0.25 * maths.sin(game.tick / 12), inner=_POOL - 5
            )
        end, top = progress.motes[0], y - _HANGS - 7
        alpha = 0.3 if game.held(Button.INTERACT) else 0.16
        frame.quad(((x + 4, top - 2), (end.x, end.y - _POOL), (end.x, end.y + _POOL), (x + 4, top + 2)), GOLD, alpha)
        frame.circle(end.x, end.y, _POOL, GOLD, alpha, start=-math.pi / 2, sweep=math.pi)
        frame.light(end.x, end.y, 62, PALE, 1.5)
        if lit := self.lit(progress):
            frame.circle(end.x, end.y, _POOL + 1, PALE, 0.8, inner=_POOL)
            if lit is self.right:
                sweep = progress.amount * math.tau
                frame.circle(end.x, end.y, _POOL + 4, GOLD, inner=_POOL + 1, start=-math.pi / 2, sweep=sweep)
        if not game.paused:
            scale = assists(game).text_scale
            apart, room = 80 * scale, 138 * scale
            draw_board(frame, 331, 353, scale)
            prompt(frame, key_name(game, "MOVE"), self.turn, 320 - apart, 335, widest=room)
            prompt(frame, key_name(game, Button.INTERACT), self.wind, 320 + apart, 335, 1 if lit else 0.6, widest=room)


ACTIVITIES = (CarryLamp, AimLamp)
