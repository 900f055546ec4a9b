"""The river of lanterns: one flame, drawn from wick to wick along whatever way the player takes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from pydantic import Field, PositiveFloat

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.captions import caption, prompt_area
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Mote, Progress
from threehearts_story import DialogueRef
from threehearts_ui import Rect, key_name, prompt
from threehearts_world import TILE, Spot, tile_middle, to_view

_HUNG = 22  # From where one stands up to the foot of the lantern.
REACH = 26
_HOP_TICKS = 36
_MARGIN = 70
_MOST_BEADS = 128  # on one string
_BEAD = 18  # pixels between the small lanterns of a string
_FIRE = "#ffc870"
_PAPERS = ("#ffd98a", "#ff9f80", "#fff2d0", "#ffb8c8")


class Wick(Data):
    at: At
    holder: PersonRef | None = None
    """They hold it on a pole. Without one, it hangs under an eave."""
    says: DialogueRef | None = None
    onward: tuple[At, ...] = Field(default=(), max_length=32)
    """Eaves to which it is then passed, one after another."""


@dataclass(slots=True)
class Kindling:
    wick: int | None = None  # The one that the flame is being held to.


class LanternRiver(Activity):
    """A mote for each lantern: `state` is 1 once lit, `since` is when, and `dx`, `dy` lead to where its flame was."""

    source: At
    wicks: tuple[Wick, ...] = Field(min_length=1)
    stretch: PositiveFloat = 10
    """The tiles that the flame can be drawn from a lit lantern."""
    seconds: PositiveFloat = 0.9
    kindle: Text
    hand_on: Text
    keep_holding: Text
    too_far: Text

    def _places(self) -> list[At]:
        return [*(wick.at for wick in self.wicks), *(at for wick in self.wicks for at in wick.onward)]

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(*tile_middle(*at)) for at in self._places()]

    def fits(self, progress: Progress) -> bool:
        return [(mote.x, mote.y) for mote in progress.motes] == [tile_middle(*at) for at in self._places()]

    def skip(self, game: Game, progress: Progress) -> None:
        while (index := self._next(progress)) is not None:
            self._light(progress, index)

    def _flame_near(self, progress: Progress, at: tuple[float, float]) -> Point:
        lit = (Point(mote.x, mote.y) for mote in progress.motes if mote.state and mote.since <= progress.clock)
        return min((tile_middle(*self.source), *lit), key=lambda flame: math.dist(flame, at))

    def _gap(self, progress: Progress, at: tuple[float, float]) -> float:
        """Over 1, it is beyond the flame's stretch."""
        return math.dist(self._flame_near(progress, at), at) / (self.stretch * TILE)

    def _dark(self, progress: Progress) -> dict[int, Point]:
        motes = progress.motes[: len(self.wicks)]
        return {index: Point(mote.x, mote.y) for index, mote in enumerate(motes) if not mote.state}

    def _next(self, progress: Progress) -> int | None:
        dark = self._dark(progress)
        return min(dark, key=lambda index: self._gap(progress, dark[index]), default=None)

    def _light(self, progress: Progress, index: int) -> None:
        first = len(self.wicks) + sum(len(wick.onward) for wick in self.wicks[:index])
        motes = [progress.motes[index], *progress.motes[first : first + len(self.wicks[index].onward)]]
        x, y = self._flame_near(progress, (motes[0].x, motes[0].y))
        for hops, mote in enumerate(motes):
            mote.state, mote.since, mote.dx, mote.dy = 1, progress.clock + hops * _HOP_TICKS, x - mote.x, y - mote.y
            x, y = mote.x, mote.y

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for index, at in self._dark(progress).items():
            if math.dist(at, game.player.position) <= REACH and self._gap(progress, at) <= 1:
                label = self.hand_on if self.wicks[index].holder else self.kindle
                yield Spot(*at, label, partial(self._hold_to, progress, index), REACH, 58)

    def _hold_to(self, progress: Progress, index: int) -> None:
        progress.own(Kindling).wick = index

    def tick(self, game: Game, progress: Progress) -> bool:
        kindling = progress.own(Kindling)
        if kindling.wick is not None:
            index = kindling.wick
            progress.amount += 1 / ticks(self.seconds)
            if progress.amount >= 1:
                self._light(progress, index)
                if says := self.wicks[index].says:
                    murmur(game, says)
            if progress.amount >= 1 or not game.held(Button.INTERACT):
                progress.amount, kindling.wick = 0, None
        for mote in progress.motes:
            if mote.state and mote.since == progress.clock:
                sparkle(game, "edengo:alley_kindled", mote.x, mote.y - _HUNG - 6)
        return all(mote.state and mote.since <= progress.clock for mote in progress.motes)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return progress.own(Kindling).wick is not None

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "raise" if progress.own(Kindling).wick is not None else "carry"

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        return {
            wick.holder: Mark(mote.x - 12, mote.y, "cheer" if mote.state else None)
            for wick, mote in zip(self.wicks, progress.motes, strict=False)
            if wick.holder
        }

    def target(self, game: Game, progress: Progress) -> Point | None:
        near = sorted(self._dark(progress).values(), key=lambda at: math.dist(at, game.player.position))
        return next((at for at in near if self._gap(progress, at) <= 1), None)

    def status(self, game: Game, progress: Progress) -> str:
        lit = sum(mote.state and mote.since <= progress.clock for mote in progress.motes)
        return f"{lit}/{len(progress.motes)}"

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        if (wick := progress.own(Kindling).wick) is not None:
            mote = progress.motes[wick]
            return [prompt_area(game, self.keep_holding, *to_view(frame, mote.x, mote.y - 58))]
        return []

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        playing, (left, top) = progress.stage == "doing", frame.camera
        for index, mote in enumerate(progress.motes):
            across = abs(mote.x + mote.dx / 2 - left - VIEW_WIDTH / 2) - abs(mote.dx) / 2
            down = abs(mote.y + mote.dy / 2 - top - VIEW_HEIGHT / 2) - abs(mote.dy) / 2
            if across > VIEW_WIDTH / 2 + _MARGIN or down > VIEW_HEIGHT / 2 + _MARGIN:
                continue
            share = mote.state * (min(1, 1 + (progress.clock - mote.since) / _HOP_TICKS) if playing else 1)
            if index < len(self.wicks) and self.wicks[index].holder:
                frame.sprite("edengo:alley_pole", mote.x, mote.y)
            if share > 0:
                _draw_string(game, frame, mote, share)
            if share >= 1:
                frame.sprite("edengo:alley_lantern", mote.x, mote.y - _HUNG, time=game.tick / 60, depth=mote.y + 1)
                frame.light(mote.x, mote.y - 8, 104 + 3 * maths.sin(game.tick / 13 + index), _FIRE, 1.45)
            elif not mote.state and index < len(self.wicks):
                radius = 10 + maths.sin(game.tick / 10)
                frame.circle(mote.x, mote.y - _HUNG - 6, radius, "#e8e0ff", 0.8, inner=radius - 1)
                frame.light(mote.x, mote.y - _HUNG, 36, "#d8d0ff", 1.1)
        if playing:
            self._draw_flame(game, frame, progress)

    def _draw_flame(self, game: Game, frame: Frame, progress: Progress) -> None:
        kindling = progress.own(Kindling)
        player = game.player.position
        (from_x, from_y), gap = self._flame_near(progress, player), self._gap(progress, player)
        x, y = player.x, player.y - 22
        if kindling.wick is not None:
            mote = progress.motes[kindling.wick]
            x, y = x + (mote.x - x) * progress.amount, y + (mote.y - _HUNG - y) * progress.amount
            turn = math.tau * progress.amount
            frame.circle(mote.x, mote.y - _HUNG - 6, 13, _FIRE, inner=10, start=-math.pi / 2, sweep=turn)
            prompt(frame, key_name(game, Button.INTERACT), self.keep_holding, *to_view(frame, mote.x, mote.y - 58))
        if gap > 1.15:
            caption(game, frame, self.too_far, *to_view(frame, x, player.y + 12), 8, _FIRE)
        for index in range(16 if gap <= 1.15 else 0):
            along = (index + game.tick / 12 % 1) / 16
            sway = maths.sin(along * math.pi) * (12 * (1 - gap) + 3 * maths.sin(game.tick / 9 + index))
            at = from_x + (x - from_x) * along, from_y - _HUNG + (y - from_y + _HUNG) * along + sway
            frame.sprite("edengo:sparkle", *at, layer=Layer.EFFECTS, color=_FIRE, alpha=0.9)
        size = 1 if gap <= 1.15 else 0.5
        frame.sprite("edengo:alley_flame", x, y, time=game.tick / 60, layer=Layer.EFFECTS, scale=(size, size))


def _draw_string(game: Game, frame: Frame, mote: Mote, share: float) -> None:
    """Small lanterns on a sagging line, with sparks that run downstream beneath them."""
    count = min(max(2, round(math.hypot(mote.dx, mote.dy) / _BEAD)), _MOST_BEADS)
    before = mote.x + mote.dx, mote.y + mote.dy - _HUNG - 13
    for index in range(1, int(count * share) + 1):
        back = 1 - index / count
        at = mote.x + mote.dx * back, mote.y + mote.dy * back - _HUNG - 13 + maths.sin(back * math.pi) * count * 0.9
        frame.line(before, at, 1, "#c89060", 0.8)
        if index < count:
            ripple = maths.sin(game.tick / 14 - index * 0.9)
            color = _PAPERS[index % len(_PAPERS)]
            frame.sprite("edengo:alley_bead", at[0], at[1] + 7 + ripple * 0.8, layer=Layer.EFFECTS, color=color)
        before = at
    for drop in range(count // 3 if share >= 1 else 0):
        back = 1 - (game.tick / 22 + drop * 3) / count % 1
        x, y = mote.x + mote.dx * back, mote.y + mote.dy * back - 8 + maths.sin(back * 9 + drop * 2) * 9
        frame.sprite("edengo:sparkle", x, y, layer=Layer.EFFECTS, color=_PAPERS[0], alpha=maths.sin(back * math.pi))
    if count > 6:
        frame.light(mote.x + mote.dx * (1 - share / 2), mote.y + mote.dy * (1 - share / 2) - 8, 76, _FIRE, 1.35)


ACTIVITIES = (LanternRiver,)
