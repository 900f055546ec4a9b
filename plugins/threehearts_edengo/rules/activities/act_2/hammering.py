"""Hammering with the builders. A missed beat costs nothing, but a mallet that never stops ringing drives no nail."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from pydantic import Field, model_validator

from threehearts import Button, Data, Frame, Game, Layer, Point, Text, maths
from threehearts_art import SoundRef
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Mark
from threehearts_edengo.rules.activities.act_2 import beat_strip
from threehearts_edengo.rules.activities.act_2.rhythm import REST, Builder, Note, Passage, Round
from threehearts_edengo.rules.activities.act_2.station import GOLD, PALE, Station, since
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.waking import grow_clear
from threehearts_edengo.state import Progress, garden
from threehearts_ui import Rect, key_name, prompt
from threehearts_world import on_screen, tile_middle

_EARLY, _LATE, _HURRIED = range(3)
_SWING_TICKS = 10
_RING_TICKS = 36  # A ring closes on each of the gardener's beats for so long.
_FLOAT_TICKS = 44
_WORD_TICKS = 45
_NAIL = 17  # Pixels from the gardener to where the mallet lands.


class Words(Data):
    strike: Text
    leave: Text
    early: Text
    late: Text
    hurried: Text


@dataclass(slots=True)
class Song:
    """Moments are on the garden's clock."""

    strikes: list[int] = field(default_factory=list)  # The true ones of each round that has begun.
    zero: int = 0  # When the latest round's patterns are at their first letter.
    last_zero: int = 0  # The same for the round before.
    start: int | None = None  # When the latest round took over from the one before.
    taken: int = -1  # The last beat that was struck.
    slip: int = _EARLY  # What was wrong with the last stray strike.
    swung_at: int | None = None
    rang_at: int | None = None
    true_at: int | None = None


class StrikeAlong(Station):
    """Strike on the beats of each round, beside the builders."""

    builders: tuple[Builder, ...] = Field(min_length=1)
    rounds: tuple[Round, ...] = Field(min_length=1)
    sounds: Mapping[str, SoundRef]
    """For each letter of the gardener's patterns."""
    words: Words
    window: int = Field(default=9, ge=1, le=20)
    """Ticks either side of a beat in which a strike is true."""
    rings_for: int = Field(default=26, ge=0)
    """Ticks after a stray strike in which no other is true."""
    clears: tuple[float, float] = (0, 0)
    """How clear the builders are at the start, and at the end."""

    @model_validator(mode="after")
    def _every_letter_sounds(self) -> Self:
        voices = [self.sounds, *(builder.sounds for builder in self.builders)]
        for one in self.rounds:
            if len(one.theirs) > len(self.builders):
                raise ValueError('a round has more patterns in "theirs" than there are "builders". Remove one.')
            for pattern, sounds in zip((one.yours, *one.theirs), voices, strict=False):
                if missing := set(pattern) - {*sounds, REST, " "}:
                    raise ValueError(f'"{min(missing)}" of "{pattern}" has no sound. Add it to that part\'s "sounds".')
        return self

    def begin(self, game: Game, progress: Progress) -> None:
        song = progress.own(Song)
        song.strikes = [0]
        song.zero = garden(game).clock

    def fits(self, progress: Progress) -> bool:
        return 0 < len(progress.own(Song).strikes) <= len(self.rounds)

    def _passages(self, progress: Progress) -> list[Passage]:
        """The latest round, after what is left of the one before."""
        song = progress.own(Song)
        index = len(song.strikes) - 1
        start = -math.inf if song.start is None else song.start
        latest = Passage(self.rounds[index], song.zero, start, math.inf)
        if not index:
            return [latest]
        return [Passage(self.rounds[index - 1], song.last_zero, -math.inf, start), latest]

    def notes(self, game: Game, progress: Progress, builder: int | None, behind: int, ahead: int) -> list[Note]:
        """A builder's, or the gardener's that are still to be struck, within so many ticks of now."""
        now = garden(game).clock
        start = now - behind if builder is not None else max(now - behind, progress.own(Song).taken + 1)
        return [one for passage in self._passages(progress) for one in passage.notes(builder, start, now + ahead + 1)]

    def tick(self, game: Game, progress: Progress) -> bool:
        for index, builder in enumerate(self.builders):
            if on_screen(game, *tile_middle(*builder.at)):
                for one in self.notes(game, progress, index, 0, 0):
                    game.shell.play(builder.sounds[one.letter])
        return super().tick(game, progress)

    def step_up(self, game: Game, progress: Progress) -> None:
        super().step_up(game, progress)
        progress.own(Song).rang_at = garden(game).clock

    def work(self, game: Game, progress: Progress) -> None:
        given, before = game.input, game.previous_input
        if (given.move_x or given.move_y) and not (before.move_x or before.move_y):
            self.step_away(progress)
        elif game.pressed(Button.INTERACT):
            self._strike(game, progress)

    def _strike(self, game: Game, progress: Progress) -> None:
        song = progress.own(Song)
        now, (x, y) = garden(game).clock, tile_middle(*self.stand)
        near = self.notes(game, progress, None, beat_strip.AHEAD, beat_strip.AHEAD)
        nearest = min(near, key=lambda one: abs(one.at - now), default=None)
        hurried = since(game, song.rang_at) < self.rings_for
        song.swung_at = garden(game).clock
        if hurried or nearest is None or abs(nearest.at - now) > self.window:
            song.slip = _HURRIED if hurried else _LATE if nearest and nearest.at < now else _EARLY
            song.rang_at = garden(game).clock
            sparkle(game, "edengo:fields_thud", x + _NAIL, y - 3)
            return
        song.taken = nearest.at
        song.true_at = garden(game).clock
        game.shell.play(self.sounds[nearest.letter])
        sparkle(game, "edengo:fields_strike", x + _NAIL, y - 4)
        self._count(game, progress)

    def _count(self, game: Game, progress: Progress) -> None:
        song = progress.own(Song)
        passage, now = self._passages(progress)[-1], garden(game).clock
        # What is struck while the last round plays out counts too, but cannot end the new one before it is heard.
        most = passage.round.strikes - (now < passage.start - self.window)
        song.strikes[-1] = max(song.strikes[-1], min(most, song.strikes[-1] + 1))
        ended = song.strikes[-1] >= passage.round.strikes
        share = 1 if ended and len(song.strikes) == len(self.rounds) else min(0.99, self._share(progress))
        progress.amount = max(progress.amount, share)
        for builder in self.builders:
            grow_clear(game, builder.person, self.clears[0] + (self.clears[1] - self.clears[0]) * progress.amount)
        if ended and passage.round.says:
            murmur(game, passage.round.says)
        if ended and progress.amount < 1:
            start = passage.bar_line_after(now + beat_strip.AHEAD)
            goes_on = self.rounds[len(song.strikes)].beat == passage.round.beat
            song.last_zero, song.start, song.zero = passage.zero, start, passage.zero if goes_on else start
            song.strikes.append(0)

    def _share(self, progress: Progress) -> float:
        return sum(progress.own(Song).strikes) / sum(one.strikes for one in self.rounds)

    def place_of(self, builder: Builder, progress: Progress) -> Point:
        return tile_middle(*builder.at)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        marks = super().marks(game, progress)
        for index, builder in enumerate(self.builders):
            down = progress.stage != "doing" or self.notes(game, progress, index, _SWING_TICKS, 0)
            x, y = self.place_of(builder, progress)
            marks[builder.person] = Mark(x, y, "hammer", builder.face, time=0.6 if down else 0)
        return marks

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        if self.holds_player(game, progress):
            return [beat_strip.area(len(self.builders))]
        return []

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage != "doing" or game.paused:
            return
        now, people, lanes = garden(game).clock, game.content.of(Person), []
        for index, builder in enumerate(self.builders):
            (x, y), color = self.place_of(builder, progress), people[builder.person].color
            x += 9 if builder.face == "right" else -9
            due = [one.at - now for one in self.notes(game, progress, index, _FLOAT_TICKS, beat_strip.AHEAD)]
            lanes.append(beat_strip.Lane(builder.shape, color, [ticks for ticks in due if ticks > -beat_strip.BEHIND]))
            for age in (-ticks / _FLOAT_TICKS for ticks in due if ticks <= 0):
                radius, at = 5 + age * 26, (x + maths.sin(age * 5 + index) * 4, y - 10 - age * 30)
                frame.circle(x, y, radius, color, 1 - age, Layer.MARKS, inner=radius - 1.5, squash=0.55)
                frame.sprite("edengo:fields_note", *at, builder.shape, layer=Layer.EFFECTS, alpha=2 - age * 2)
        if self.holds_player(game, progress):
            due = [one.at - now for one in self.notes(game, progress, None, beat_strip.BEHIND, beat_strip.AHEAD)]
            glow = max(0, 1 - since(game, progress.own(Song).true_at) / 14)
            self._draw_mallet(game, frame, progress, due, glow)
            top = beat_strip.draw_strip(
                frame, lanes, beat_strip.Lane("mallet", GOLD, due), self.window, glow, progress.amount
            )
            self._draw_words(game, frame, progress, top)

    def _draw_mallet(self, game: Game, frame: Frame, progress: Progress, due: list[int], glow: float) -> None:
        x, y = game.player.position
        swing = "down" if since(game, progress.own(Song).swung_at) < _SWING_TICKS else "up"
        frame.sprite("edengo:fields_mallet", x + 10, y + 1, swing, depth=y + 6)
        frame.light(x + _NAIL, y - 6, 60 + 50 * glow, GOLD, 1.2 + 0.4 * glow)
        frame.circle(x + _NAIL, y - 4, 7, PALE, 0.9, inner=6)
        for ticks in due:
            if 0 <= ticks < _RING_TICKS:
                radius, alpha = 7 + ticks * 0.8, 1.2 - ticks / _RING_TICKS
                frame.circle(x + _NAIL, y - 4, radius + 1, "#553630", alpha * 0.7, inner=radius - 2.5)
                frame.circle(x + _NAIL, y - 4, radius, GOLD, alpha, inner=radius - 1.5)

    def _draw_words(self, game: Game, frame: Frame, progress: Progress, top: float) -> None:
        song = progress.own(Song)
        words, y = self.words, beat_strip.BOTTOM + 3
        prompt(frame, key_name(game, Button.INTERACT), words.strike, beat_strip.MIDDLE - 70, y, widest=150)
        prompt(frame, key_name(game, "MOVE"), words.leave, beat_strip.MIDDLE + 90, y, 0.8, widest=114)
        age = since(game, song.swung_at)
        if age < _WORD_TICKS and age == since(game, song.rang_at):
            text = (words.early, words.late, words.hurried)[song.slip]
            caption(game, frame, text, beat_strip.MIDDLE, top - 15, 8, PALE, 3 - age / 15)


ACTIVITIES = (StrikeAlong,)
