"""Counting stars: those of one figure blink together, on the common pulse, and the rest as they please."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

from pydantic import Field, PositiveInt

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Data, Frame, Game, Layer, Text, maths
from threehearts_art import SoundRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.rules.activities.act_2.station import GOLD, PALE, Shift, Station, move_cursor, since
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_ui import assists, fit_text, key_name, prompt
from threehearts_world import noise, tile_middle

Pixel = tuple[float, float]  # on the screen
_LENS = 15
_SKY = ("#0d1030", "#12163c", "#181c48", "#202456", "#2a2c64", "#383872")
_JAR = (568, 322)
_FALL_TICKS = 40
_LINGER_TICKS = 110
_DUST = 70


class Star(Data):
    at: Pixel
    sound: SoundRef
    remark: Text


class Stray(Data):
    at: Pixel
    remark: Text


@dataclass(slots=True)
class Stargazing:
    """Moments are on the garden's clock."""

    counted: list[int] = field(default_factory=list)  # The figure's stars, in the order of their counting.
    stray: int = -1  # The stray that the last press was on, if it was on one.
    counted_at: int | None = None
    pressed_at: int | None = None


class CountStars(Station):
    """The one mote is the lens."""

    figure: tuple[Star, ...] = Field(min_length=1)
    """A line joins each to the next."""
    strays: tuple[Stray, ...] = ()
    pulse: PositiveInt = 80
    """Ticks."""
    jar: At
    hint: Text
    look: Text
    count: Text

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(VIEW_WIDTH / 2, VIEW_HEIGHT * 0.65)]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == 1 and all(index < len(self.figure) for index in progress.own(Stargazing).counted)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount, progress.own(Stargazing).counted = 1, list(range(len(self.figure)))

    def step_up(self, game: Game, progress: Progress) -> None:
        super().step_up(game, progress)
        garden(game).bubbles = []  # The sky hides whoever was speaking.

    def _under_lens(self, progress: Progress) -> int | None:
        """Strays are numbered after the figure's stars."""
        lens, places = progress.motes[0], [star.at for star in self.figure] + [star.at for star in self.strays]
        return next((index for index, at in enumerate(places) if math.dist(at, (lens.x, lens.y)) <= _LENS), None)

    def work(self, game: Game, progress: Progress) -> None:
        gazing = progress.own(Stargazing)
        if len(gazing.counted) == len(self.figure):
            progress.amount = float(since(game, gazing.counted_at) >= _LINGER_TICKS)
            return
        move_cursor(game, progress.motes[0], (24, 30), (VIEW_WIDTH - 24, 268))
        if not game.pressed(Button.INTERACT):
            return
        index = self._under_lens(progress)
        gazing.pressed_at = garden(game).clock
        if index is None or index >= len(self.figure):
            game.shell.play("edengo:fields_thud")
            gazing.stray = -1 if index is None else index - len(self.figure)
            return
        game.shell.play(self.figure[index].sound)
        gazing.stray = -1
        if index not in gazing.counted:
            gazing.counted.append(index)
            gazing.counted_at = garden(game).clock

    def status(self, game: Game, progress: Progress) -> str:
        return f"{len(progress.own(Stargazing).counted)}/{len(self.figure)}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        x, y = tile_middle(*self.jar)
        if progress.own(Stargazing).counted:
            frame.sprite("edengo:fields_jar", x, y + 6, "full", game.tick / 60, depth=y + 4)
            frame.light(x, y - 4, 60, "#c8f4e4", 1.5)
        if self.holds_player(game, progress):
            _draw_sky(frame, min(1, since(game, progress.own(Shift).stepped_up_at) / 20))
            self._draw_stars(game, frame, progress)
            self._draw_hands(game, frame, progress)

    def _draw_stars(self, game: Game, frame: Frame, progress: Progress) -> None:
        gazing = progress.own(Stargazing)
        now = garden(game).clock
        for index, (star, following) in enumerate(pairwise(self.figure)):
            if index in gazing.counted and index + 1 in gazing.counted:
                frame.line(star.at, following.at, 1, GOLD, 0.7, Layer.SCREEN)
        for index, stray in enumerate(self.strays):
            waver = maths.sin(now / (5 + 14 * noise(index + 0.3)) + index * 2)
            frame.sprite("edengo:fields_star", stray.at[0], stray.at[1] + 5, layer=Layer.SCREEN, alpha=0.6 + waver / 3)
        age = now % self.pulse / self.pulse
        for index, star in enumerate(self.figure):
            (x, y), counted = star.at, index in gazing.counted
            if age < 0.4:
                frame.circle(x, y, 5 + age * 18, PALE, 0.6 - age * 1.5, Layer.SCREEN, inner=4 + age * 18)
            shape, alpha = ("counted", 1) if counted else ("idle", 1 - age * 0.6)
            frame.sprite("edengo:fields_star", x, y + 5 + 2 * counted, shape, layer=Layer.SCREEN, alpha=alpha)
            if counted:
                frame.text(str(gazing.counted.index(index) + 1), x + 9, y - 17, 8, GOLD)

    def _draw_hands(self, game: Game, frame: Frame, progress: Progress) -> None:
        gazing = progress.own(Stargazing)
        lens, fallen = progress.motes[0], since(game, gazing.counted_at) / _FALL_TICKS
        radius = _LENS - max(0, 4 - since(game, gazing.pressed_at) / 2)
        if len(gazing.counted) < len(self.figure):
            width = 1 if self._under_lens(progress) is None else 3
            frame.circle(lens.x, lens.y, radius + width, "#8fe6c4", 1, Layer.SCREEN, inner=radius)
            frame.line((lens.x + 11, lens.y + 11), (lens.x + 21, lens.y + 21), 3, "#b18563", 1, Layer.SCREEN)
        frame.sprite("edengo:fields_jar", *_JAR, "empty", layer=Layer.SCREEN, scale=(3, 3))
        for index in range(len(gazing.counted) - (fallen < 1)):
            at = _JAR[0] + (index % 3 - 1) * 9, _JAR[1] - 8 - index // 3 * 9 + maths.sin(game.tick / 14 + index)
            frame.sprite("edengo:fields_star", *at, layer=Layer.SCREEN, color=GOLD)
        text, stray = self.hint, gazing.stray
        if gazing.counted:
            text = self.figure[len(gazing.counted) - 1].remark
            x, y = self.figure[gazing.counted[-1]].at
            if fallen < 1:
                x, y = x + (_JAR[0] - x) * fallen, y + (_JAR[1] - 20 - y) * fallen**2
                frame.sprite("edengo:fields_star", x, y, "counted", layer=Layer.SCREEN)
        if 0 <= stray < len(self.strays):
            text = self.strays[stray].remark
        scale = assists(game).text_scale
        fit_text(frame, text, 320, 300, 9 * scale, align="center", width=400 * scale, height=35, outline=True)
        prompt(frame, key_name(game, "MOVE"), self.look, 320 - 70 * scale, 335, widest=134 * scale)
        prompt(frame, key_name(game, Button.INTERACT), self.count, 320 + 70 * scale, 335, widest=134 * scale)


def _draw_sky(frame: Frame, alpha: float) -> None:
    height = VIEW_HEIGHT / len(_SKY)
    for index, color in enumerate(_SKY):
        frame.rect(0, index * height, VIEW_WIDTH, height, color, alpha)
    for index in range(_DUST):
        x, y = int(noise(index + 0.1) * VIEW_WIDTH), int(noise(index * 1.7 + 40) * 280)
        frame.rect(x, y, 1, 1, "#aeb8e0", alpha * (0.3 + index % 3 * 0.2))
    for x in (160, 480):
        frame.sprite("edengo:fields_skyline", x, 292, layer=Layer.SCREEN, alpha=alpha, flip=x > 320)
    frame.rect(0, 291, VIEW_WIDTH, VIEW_HEIGHT - 291, "#0a0c20", alpha)


ACTIVITIES = (CountStars,)
