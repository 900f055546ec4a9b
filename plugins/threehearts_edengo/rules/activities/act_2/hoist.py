"""Raising the first span: haul by turns, let it down as it swings true, and set its handrail."""

import math
from typing import Literal

from pydantic import Field, PositiveInt

from threehearts import FULL_TILT, Button, Data, Frame, Game, Input, Layer, Text, maths
from threehearts_edengo.bots.moves import HOLD, WAIT, nudge, tap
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
from threehearts_edengo.rules.activities.act_2.station import PALE, Station, draw_board, note, since
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef
from threehearts_ui import bar, key_name, prompt
from threehearts_world import tile_middle

PULLS, DROPS, NOTCH = range(3)  # in `progress.marks`
_PULL_TICKS = 40
_SWING_TICKS = 200
_SWING = 26  # pixels
_DEPTH, _HEIGHT = 46, 36  # Below and above its seat.
_SETTLE_TICKS = 30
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

    def begin(self, game: Game, progress: Progress) -> None:
        progress.marks = [0, 0, 0]

    def fits(self, progress: Progress) -> bool:
        return len(progress.marks) == 3 and progress.marks[NOTCH] < len(self.notches)

    @property
    def _right(self) -> int:
        return next((index for index, notch in enumerate(self.notches) if not notch.objection), 0)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount, progress.marks = 1, [self.pulls, self.drops, self._right]

    def _step(self, game: Game, progress: Progress) -> Literal["haul", "wait", "lower", "choose"]:
        if since(game, progress, "pulled") < _PULL_TICKS:
            return "wait"
        if progress.marks[PULLS] < self.pulls:
            return "haul"
        return "lower" if progress.marks[DROPS] < self.drops else "choose"

    def _swing(self, game: Game, progress: Progress) -> float:
        if self._step(game, progress) != "lower" or "pulled" not in progress.numbers:
            return 0
        return maths.sin((since(game, progress, "pulled") - _PULL_TICKS) / _SWING_TICKS * math.tau) * _SWING

    def work(self, game: Game, progress: Progress) -> None:
        match self._step(game, progress):
            case "haul":
                self._haul(game, progress)
            case "wait" if since(game, progress, "pulled") == _PULL_TICKS // 2:
                game.shell.play("edengo:fields_ho")
            case "lower" if game.pressed(Button.INTERACT):
                self._lower(game, progress)
            case "choose":
                self._set_rail(game, progress)

    def _haul(self, game: Game, progress: Progress) -> None:
        """Each pull needs a fresh grip."""
        rope = progress.numbers.get("rope", 0)
        if game.pressed(Button.INTERACT) or (rope and game.held(Button.INTERACT)):
            if not rope:
                game.shell.play("edengo:fields_heave")
            rope += 1
        else:
            rope = 0
        if rope >= _PULL_TICKS:
            rope, progress.marks[PULLS] = 0, progress.marks[PULLS] + 1
            note(game, progress, "pulled")
            sparkle(game, "edengo:fields_strike", *tile_middle(*self.pulley))
        progress.numbers["rope"] = rope

    def _lower(self, game: Game, progress: Progress) -> None:
        x, y = corner_of(self.deck)
        true = abs(self._swing(game, progress)) <= self.true_within and since(game, progress, "tried") > _SETTLE_TICKS
        note(game, progress, "tried")
        progress.marks[DROPS] += true
        if true:
            note(game, progress, "dropped")
            sparkle(game, "edengo:hammered", x + self.bays * BAY / 2, y + DECK / 2)
        else:
            sparkle(game, "edengo:fields_thud", *tile_middle(*self.pulley))

    def _set_rail(self, game: Game, progress: Progress) -> None:
        down, before = (round(given.move_y / FULL_TILT) for given in (game.input, game.previous_input))
        if down and down != before:
            progress.marks[NOTCH] = min(max(0, progress.marks[NOTCH] + down), len(self.notches) - 1)
            game.shell.play("edengo:page")
        elif game.pressed(Button.INTERACT):
            x, y = corner_of(self.deck)
            if progress.marks[NOTCH] == self._right:
                progress.amount = 1
                sparkle(game, "edengo:built", x + self.bays * BAY / 2, y + DECK / 2)
            elif objection := self.notches[progress.marks[NOTCH]].objection:
                sparkle(game, "edengo:fields_thud", x + BAY, y + DECK)
                murmur(game, objection)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        (x, y), step = tile_middle(*self.stand), self._step(game, progress)
        pose = {"wait": "work", "choose": "cheer"}.get(step)
        return super().marks(game, progress) | {self.partner: Mark(x - 20 - 2 * (step == "wait"), y, pose, "right")}

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "work" if self.holds_player(game, progress) and progress.numbers.get("rope") else None

    def _lift(self, game: Game, progress: Progress) -> float:
        """Pixels above its seat."""
        waiting = max(0, 1 - since(game, progress, "pulled") / _PULL_TICKS)
        pulls = progress.marks[PULLS] + (progress.numbers.get("rope", 0) / _PULL_TICKS - waiting) / 2
        drops = progress.marks[DROPS] - max(0, 1 - since(game, progress, "dropped") / 8)
        return (_DEPTH + _HEIGHT) * min(1, pulls / self.pulls) - _DEPTH - _HEIGHT * min(1, drops / self.drops)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), width, step = corner_of(self.deck), self.bays * BAY, self._step(game, progress)
        seated = progress.amount >= 1 or step == "choose"
        left, top = x + round(self._swing(game, progress)), y - round(self._lift(game, progress))
        if progress.amount >= 1:
            left, top = x, y
        if seated:
            frame.sprite("edengo:fields_trestle", x + width - BAY / 2, y + DECK + 44, layer=Layer.GROUND)
        for index in range(width // PLANK):
            draw_plank(frame, left + index * PLANK, top, index, Layer.GROUND if seated else Layer.ACTORS)
        if seated:
            for bay in range(self.bays):
                draw_rails(frame, x + bay * BAY, y, self.notches[progress.marks[NOTCH]].height)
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
        slack = 0 if progress.numbers.get("rope") or self._step(game, progress) != "haul" else 8
        sag = ((pulley.x + hand[0]) / 2 + slack / 2, (pulley.y + hand[1]) / 2 + slack)
        ropes = [(pulley, hook), (hook, (left + 2, top + 14)), (hook, (left + width - 2, top + 14))]
        for start, end in (*ropes, (pulley, sag), (sag, hand), (hand, (x - 16, y - 6))):
            frame.line((start[0], start[1] + 1), (end[0], end[1] + 1), 1.5, "#553630")
            frame.line(start, end, 1, _ROPE)

    def _draw_words(self, game: Game, frame: Frame, progress: Progress) -> None:
        step, key = self._step(game, progress), key_name(game, Button.INTERACT)
        draw_board(frame, 295 if step == "choose" else 315, 353)
        if step == "choose":
            name = self.notches[progress.marks[NOTCH]].name
            frame.text(name, 320, 299, 10, PALE, align="center", bold=True, outline=True)
            prompt(frame, key_name(game, "MOVE"), self.words.choose, 320, 318)
            prompt(frame, key, self.words.fix, 320, 336)
            return
        if step == "wait":
            frame.text(self.words.wait, 320, 321, 9, PALE, align="center", outline=True)
        else:
            prompt(frame, key, self.words.haul if step == "haul" else self.words.lower, 320, 320)
        done = progress.marks[PULLS] + progress.marks[DROPS] + progress.numbers.get("rope", 0) / _PULL_TICKS
        bar(frame, 270, 342, 100, 4, done / (self.pulls + self.drops), "#ffe08a")

    def show_how(self, game: Game, progress: Progress) -> Input:
        match self._step(game, progress):
            case "haul":
                return HOLD if progress.numbers.get("rope") or not game.held(Button.INTERACT) else WAIT
            case "lower":
                settled = since(game, progress, "tried") > _SETTLE_TICKS
                return HOLD if settled and abs(self._swing(game, progress)) < self.true_within / 2 else WAIT
            case "choose":
                away = self._right - progress.marks[NOTCH]
                return nudge(game, y=1 if away > 0 else -1) if away else tap(game)
        return WAIT


ACTIVITIES = (RaiseSpan,)
