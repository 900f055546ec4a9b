"""Watering desks. Each one that flowers sends a light to a shape on the album wall."""

import math
from collections.abc import Iterator
from functools import partial

from pydantic import Field, PositiveFloat

from threehearts import TICKS_PER_SECOND, Button, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.sprites import LANTERN
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.activities.captions import clear_prompt
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.goals import nearest, where_to_find
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_ui import bar
from threehearts_world import Body, Spot, tile_middle

DRY, POURING, FLOWERED, SHINING = range(4)
_FLIGHT_TICKS = ticks(2.2)
_WATER = "#a8e0ff"


class Desk(Data):
    at: At
    shape: At
    """The foot of its shape on the album wall."""


class WaterDesks(Activity):
    """A mote is a desk, and its `dx` is how wet the desk is."""

    desks: tuple[Desk, ...] = Field(min_length=1)
    prompt: Text
    seconds: PositiveFloat = 2.4

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(*tile_middle(*desk.at)) for desk in self.desks]

    def fits(self, progress: Progress) -> bool:
        return [(mote.x, mote.y) for mote in progress.motes] == [tile_middle(*desk.at) for desk in self.desks]

    def tick(self, game: Game, progress: Progress) -> bool:
        for desk, mote in zip(self.desks, progress.motes, strict=True):
            if mote.state == POURING:
                self._pour(game, mote)
            elif mote.state == FLOWERED and garden(game).clock - mote.since >= _FLIGHT_TICKS:
                mote.state = SHINING
                x, y = tile_middle(*desk.shape)
                sparkle(game, "edengo:memory_found", x, y - 6)
        return all(mote.state == SHINING for mote in progress.motes)

    def _pour(self, game: Game, mote: Mote) -> None:
        game.component(game.player, Body).facing = 0 if mote.x > game.player.x else math.pi
        if not game.held(Button.INTERACT):
            mote.state = DRY
            return
        mote.dx = min(1.0, mote.dx + 1 / ticks(self.seconds))
        if mote.dx >= 1 and bag.pay(game, bag.one(tuning(game).beds.water)):
            mote.state, mote.since = FLOWERED, garden(game).clock
            sparkle(game, "edengo:bloomed", mote.x, mote.y - 14)

    def _tip_the_can(self, game: Game, mote: Mote) -> None:
        cost = bag.one(tuning(game).beds.water)
        if bag.can_pay(game, cost):
            mote.state = POURING
            game.shell.play("edengo:watered")
        else:
            bag.pay(game, cost)  # It says what is short.

    def skip(self, game: Game, progress: Progress) -> None:
        for mote in progress.motes:
            mote.state, mote.dx = SHINING, 1

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for mote in progress.motes:
            if mote.state == DRY:
                yield Spot(mote.x, mote.y, self.prompt, partial(self._tip_the_can, game, mote), 26, 42)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return any(mote.state == POURING for mote in progress.motes)

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "water" if self.holds_player(game, progress) else None

    def target(self, game: Game, progress: Progress) -> Point | None:
        dry = [desk.at for desk, mote in zip(self.desks, progress.motes, strict=True) if mote.state == DRY]
        water = tuning(game).beds.water
        return where_to_find(game, water) if dry and not bag.count_good(game, water) else nearest(game, dry)

    def status(self, game: Game, progress: Progress) -> str:
        flowered = sum(mote.state >= FLOWERED for mote in progress.motes)
        return f"{flowered}/{len(self.desks)}" if self.desks[1:] else ""

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        seconds = game.tick / TICKS_PER_SECOND
        for desk, mote in zip(self.desks, progress.motes, strict=True):
            if mote.dx > 0.15:
                stage = "bloom" if mote.state >= FLOWERED else "bud" if mote.dx > 0.6 else "sprout"
                frame.sprite("edengo:school_desk_flowers", mote.x, mote.y - 8, stage, seconds, depth=mote.y + 4)
                frame.light(mote.x, mote.y - 12, 20 + 36 * mote.dx, "#ffe6d0", 1.2)
            x, y = tile_middle(*desk.shape)
            if mote.state == POURING:
                self._draw_pouring(game, frame, mote)
            elif mote.state == FLOWERED:
                _draw_flight(frame, mote, x, y - 6, (garden(game).clock - mote.since) / _FLIGHT_TICKS)
            elif mote.state == SHINING:
                glow = 0.8 + 0.15 * maths.sin(seconds * 2 + x)
                frame.sprite("edengo:school_album_shape", x, y, layer=Layer.MARKS, alpha=glow)
                frame.light(x, y - 6, 34, LANTERN, 1.2)

    def _draw_pouring(self, game: Game, frame: Frame, mote: Mote) -> None:
        for drop in range(9):
            share = (game.tick + drop * 5) % 22 / 22
            x = game.player.x + (mote.x - game.player.x) * (0.3 + share * 0.7) + drop % 3 * 2
            y = game.player.y + (mote.y - game.player.y) * share - 10 - maths.sin(share * math.pi) * 8
            frame.rect(round(x), round(y), 1, 2, _WATER, 1, Layer.EFFECTS)
        area = clear_prompt(game, frame, self.prompt, mote.x, mote.y, 50)
        bar(frame, area.middle.x - 20, area.bottom + 4, 40, 3, mote.dx, _WATER)


def _draw_flight(frame: Frame, start: Mote, end_x: float, end_y: float, share: float) -> None:
    for behind in range(5):
        part = max(0, share - behind * 0.035)
        x = start.x + (end_x - start.x) * part + maths.sin(part * math.tau) * 14
        y = start.y - 20 + (end_y - start.y + 20) * part
        frame.sprite("edengo:sparkle", x, y, layer=Layer.EFFECTS, color=LANTERN, alpha=1 - behind / 5)
        if not behind:
            frame.light(x, y, 44, LANTERN, 1.4)


ACTIVITIES = (WaterDesks,)
