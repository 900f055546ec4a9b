"""Raising the first span: haul by turns, let it down as it swings true, and set its handrail."""

import math
from dataclasses import dataclass
from typing import Literal

from pydantic import Field, PositiveInt

from threehearts import FULL_TILT, Button, Data, Frame, Game, Layer, Text, maths
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.rules.activities.act_2.bridge import (
    BAY,
    DECK,
    PLANK,
    corner_of,
    draw_outline,
    draw_plank,
    draw_rails,
)
from threehearts_edengo.rules.activities.act_2.station import PALE, Station, draw_board, since
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Progress, garden
from threehearts_story import DialogueRef
from threehearts_ui import assists, bar, fit_text, key_name, prompt
from threehearts_world import tile_middle

_WORDS = 288  # The room on the board.
_PULL_TICKS = 40
_SWING_TICKS = 200
_SWING = 26  # pixels
_DEPTH, _HEIGHT = 46, 36  # Below and above its seat.
SETTLE_TICKS = 30
_ROPE = "#e6d4b0"


class Notch(Data):
    height: Literal["high", "middle", "low"]
    name: Text
    objection: DialogueRef | None = None
    """The right one has none."""


class HoistWords(Data):
    haul: Text
    wait: Text
    lower: Text
    choose: Text
    fix: Text


@dataclass(slots=True)
class Span:
    """Moments are on the garden's clock."""

    pulls: int = 0
    drops: int = 0
    notch: int = 0  # Where the handrail is, from the top.
    rope: int = 0  # Ticks into the gardener's pull.
    pulled_at: int | None = None
    tried_at: int | None = None  # To let it down.
    dropped_at: int | None = None


class RaiseSpan(Station):
    deck: At
    """Its top left tile."""
    bays: int = Field(gt=0, le=1024)
    pulley: At
    partner: PersonRef
    pulls: PositiveInt = 4
    """Each is the gardener's, and then the partner's."""
    drops: PositiveInt = 3
    true_within: float = Field(default=9, gt=0)
    """Pixels."""
    notches: tuple[Notch, ...] = Field(min_length=1)
    """From the top."""
    words: HoistWords

    def fits(self, progress: Progress) -> bool:
        return progress.own(Span).notch < len(self.notches)

    @property
    def right(self) -> int:
        return next((index for index, notch in enumerate(self.notches) if not notch.objection), 0)

    def skip(self, game: Game, progress: Progress) -> None:
        span = progress.own(Span)
        progress.amount, span.pulls, span.drops, span.notch = 1, self.pulls, self.drops, self.right

    def step(self, game: Game, progress: Progress) -> Literal["haul", "wait", "lower", "choose"]:
        span = progress.own(Span)
        if since(game, span.pulled_at) < _PULL_TICKS:
            return "wait"
        if span.pulls < self.pulls:
            return "haul"
        return "lower" if span.drops < self.drops else "choose"

    def swing(self, game: Game, progress: Progress) -> float:
        span = progress.own(Span)
        if self.step(game, progress) != "lower" or span.pulled_at is None:
            return 0
        return maths.sin((since(game, span.pulled_at) - _PULL_TICKS) / _SWING_TICKS * math.tau) * _SWING

    def work(self, game: Game, progress: Progress) -> None:
        match self.step(game, progress):
            case "haul":
                self._haul(game, progress)
            case "wait" if since(game, progress.own(Span).pulled_at) == _PULL_TICKS // 2:
                game.shell.play("edengo:fields_ho")
            case "lower" if game.pressed(Button.INTERACT):
                self._lower(game, progress)
            case "choose":
                self._set_rail(game, progress)

    def _haul(self, game: Game, progress: Progress) -> None:
        """Each pull needs a fresh grip."""
        span = progress.own(Span)
        rope = span.rope
        if game.pressed(Button.INTERACT) or (rope and game.held(Button.INTERACT)):
            if not rope:
                game.shell.play("edengo:fields_heave")
            rope += 1
        else:
            rope = 0
        if rope >= _PULL_TICKS:
            rope, span.pulls = 0, span.pulls + 1
            span.pulled_at = garden(game).clock
            sparkle(game, "edengo:fields_strike", *tile_middle(*self.pulley))
        span.rope = rope

    def _lower(self, game: Game, progress: Progress) -> None:
        span = progress.own(Span)
        x, y = corner_of(self.deck)
        true = abs(self.swing(game, progress)) <= self.true_within and since(game, span.tried_at) > SETTLE_TICKS
        span.tried_at = garden(game).clock
        span.drops += true
        if true:
            span.dropped_at = garden(game).clock
            sparkle(game, "edengo:hammered", x + self.bays * BAY / 2, y + DECK / 2)
        else:
            sparkle(game, "edengo:fields_thud", *tile_middle(*self.pulley))

    def _set_rail(self, game: Game, progress: Progress) -> None:
        span = progress.own(Span)
        down, before = (round(given.move_y / FULL_TILT) for given in (game.input, game.previous_input))
        if down and down != before:
            span.notch = min(max(0, span.notch + down), len(self.notches) - 1)
            game.shell.play("edengo:page")
        elif game.pressed(Button.INTERACT):
            x, y = corner_of(self.deck)
            if span.notch == self.right:
                progress.amount = 1
                sparkle(game, "edengo:built", x + self.bays * BAY / 2, y + DECK / 2)
            elif objection := self.notches[span.notch].objection:
                sparkle(game, "edengo:fields_thud", x + BAY, y + DECK)
                murmur(game, objection)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        (x, y), step = tile_middle(*self.stand), self.step(game, progress)
        pose = {"wait": "work", "choose": "cheer"}.get(step)
        return super().marks(game, progress) | {self.partner: Mark(x - 20 - 2 * (step == "wait"), y, pose, "right")}

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "work" if self.holds_player(game, progress) and progress.own(Span).rope else None

    def _lift(self, game: Game, progress: Progress) -> float:
        """Pixels above its seat."""
        span = progress.own(Span)
        waiting = max(0, 1 - since(game, span.pulled_at) / _PULL_TICKS)
        pulls = span.pulls + (span.rope / _PULL_TICKS - waiting) / 2
        drops = span.drops - max(0, 1 - since(game, span.dropped_at) / 8)
        return (_DEPTH + _HEIGHT) * min(1, pulls / self.pulls) - _DEPTH - _HEIGHT * min(1, drops / self.drops)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), width, step = corner_of(self.deck), self.bays * BAY, self.step(game, progress)
        seated = progress.amount >= 1 or step == "choose"
        left, top = x + round(self.swing(game, progress)), y - round(self._lift(game, progress))
        if progress.amount >= 1:
            left, top = x, y
        if seated:
            frame.sprite("edengo:fields_trestle", x + width - BAY / 2, y + DECK + 44, layer=Layer.GROUND)
        for index in range(width // PLANK):
            draw_plank(frame, left + index * PLANK, top, index, Layer.GROUND if seated else Layer.ACTORS)
        if seated:
            for bay in range(self.bays):
                draw_rails(frame, x + bay * BAY, y, self.notches[progress.own(Span).notch].height)
        else:
            true = step == "lower" and abs(left - x) <= self.true_within
            draw_outline(frame, x, y, width, 1 if true else 0.6)
            if true:
                frame.rect(x, y, width, DECK, PALE, 0.45, Layer.MARKS)
            self._draw_ropes(game, frame, progress, left, top)
        if self.holds_player(game, progress) and not game.paused:
            self._draw_words(game, frame, progress)

    def _draw_ropes(self, game: Game, frame: Frame, progress: Progress, left: float, top: float) -> None:
        pulley, (x, y), width = tile_middle(*self.pulley), tile_middle(*self.stand), self.bays * BAY
        hook, hand = (left + width / 2, top - 10), (x + 5, y - 7)
        slack = 0 if progress.own(Span).rope or self.step(game, progress) != "haul" else 8
        sag = ((pulley.x + hand[0]) / 2 + slack / 2, (pulley.y + hand[1]) / 2 + slack)
        ropes = [(pulley, hook), (hook, (left + 2, top + 14)), (hook, (left + width - 2, top + 14))]
        for start, end in (*ropes, (pulley, sag), (sag, hand), (hand, (x - 16, y - 6))):
            frame.line((start[0], start[1] + 1), (end[0], end[1] + 1), 1.5, "#553630")
            frame.line(start, end, 1, _ROPE)

    def _draw_words(self, game: Game, frame: Frame, progress: Progress) -> None:
        span = progress.own(Span)
        step, key = self.step(game, progress), key_name(game, Button.INTERACT)
        scale = assists(game).text_scale
        draw_board(frame, 295 if step == "choose" else 315, 353)
        if step == "choose":
            name = self.notches[span.notch].name
            fit_text(
                frame,
                name,
                320,
                309 - 10 * scale,
                10 * scale,
                PALE,
                width=_WORDS,
                align="center",
                bold=True,
                outline=True,
            )
            prompt(frame, key_name(game, "MOVE"), self.words.choose, 320, 318, widest=_WORDS)
            prompt(frame, key, self.words.fix, 320, 336, widest=_WORDS)
            return
        if step == "wait":
            fit_text(frame, self.words.wait, 320, 321, 9 * scale, PALE, width=_WORDS, align="center", outline=True)
        else:
            prompt(frame, key, self.words.haul if step == "haul" else self.words.lower, 320, 320, widest=_WORDS)
        done = span.pulls + span.drops + span.rope / _PULL_TICKS
        bar(frame, 270, 342, 100, 4, done / (self.pulls + self.drops), "#ffe08a")


ACTIVITIES = (RaiseSpan,)
