"""The bell of 하늘마을: pull the rope all the way down, and let go."""

from collections.abc import Iterator
from functools import partial

from pydantic import Field, PositiveFloat

from threehearts import Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.sprites import LANTERN
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.captions import prompt_area
from threehearts_edengo.rules.feedback import murmur
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_story import DialogueRef
from threehearts_ui import Rect, bar, key_name, prompt
from threehearts_world import Spot, tile_middle, to_view

_RING_TICKS = ticks(3.6)
_HANGS, _LENGTH = 53, 30  # pixels: the pivot's height, and the bell's


class RingHome(Activity):
    """Its one mote is the rope: `state` counts full strokes, `dx` is 1 while it is held, and `dy` is the last swing."""

    at: At
    strokes: tuple[DialogueRef, ...] = Field(min_length=1)
    """What is murmured about how far each one gets."""
    prompt: Text
    let_go: Text
    seconds: PositiveFloat = 1.4

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(0, 0)]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == 1

    def tick(self, game: Game, progress: Progress) -> bool:
        rope = progress.motes[0]
        if rope.dx and game.held(Button.INTERACT):
            progress.amount = min(1.0, progress.amount + 1 / ticks(self.seconds))
        elif rope.dx:
            rope.dx, rope.dy, rope.since, progress.amount = 0, max(0.25, progress.amount), garden(game).clock, 0
            game.shell.play("edengo:sky_bell" if rope.dy >= 1 else "edengo:sky_warmed")
            if rope.dy >= 1 and rope.state < len(self.strokes):
                murmur(game, self.strokes[rope.state])
                rope.state += 1
        return rope.state >= len(self.strokes) and not is_ringing(game, rope)

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        rope = progress.motes[0]
        if not is_ringing(game, rope):
            yield Spot(*tile_middle(*self.at), self.prompt, partial(_take_hold, game, rope), 30, 84)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return any(rope.dx for rope in progress.motes)

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "raise" if progress.motes[0].dx else None

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def status(self, game: Game, progress: Progress) -> str:
        return f"{progress.motes[0].state}/{len(self.strokes)}"

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        if self.holds_player(game, progress):
            x, y = tile_middle(*self.at)
            return [prompt_area(game, self.prompt, *to_view(frame, x, y + 34))]
        return []

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        rope, (x, y) = progress.motes[0], tile_middle(*self.at)
        age = garden(game).clock - rope.since
        angle = 0.6 * (progress.amount if rope.dx else rope.dy * maths.cos(age / 9) * maths.exp(-age / 90))
        lip = x - maths.sin(angle) * _LENGTH, y - _HANGS + maths.cos(angle) * _LENGTH
        frame.sprite("edengo:sky_bell", *lip, angle=angle, depth=y + 4)
        end = (game.player.x, game.player.y - 18) if rope.dx else (x, y - 4)
        frame.line(lip, end, 1.5, "#c4523e")
        for wave in range(3 if is_ringing(game, rope) else 0):
            share = age / _RING_TICKS - wave * 0.1
            radius = share * (160 + 170 * rope.state)
            frame.circle(x, y - 36, radius, "#fff6d0", 0.9 - share, Layer.EFFECTS, inner=max(0, radius - 4 + wave))
        if rope.dx and not game.paused:
            left, top = to_view(frame, x, y + 34)
            prompt(
                frame, key_name(game, Button.INTERACT), self.let_go if progress.amount >= 1 else self.prompt, left, top
            )
            bar(frame, left - 20, top + 17, 40, 3, progress.amount, LANTERN)


def _take_hold(game: Game, rope: Mote) -> None:
    rope.dx = 1
    game.shell.play("edengo:rustle")


def is_ringing(game: Game, rope: Mote) -> bool:
    return rope.dy >= 1 and garden(game).clock - rope.since < _RING_TICKS


ACTIVITIES = (RingHome,)
