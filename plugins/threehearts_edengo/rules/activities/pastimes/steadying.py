"""Pastimes in which something is kept steady: a plank, some pots, a conversation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from threehearts import Button, Frame, Game, Layer, Point, Text, ticks
from threehearts_art import INK, SpriteRef
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.rules.activities.pastimes import ground
from threehearts_edengo.rules.activities.pastimes.ground import PALE, Places, is_walking
from threehearts_edengo.rules.activities.pastimes.pastime import Pastime
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Mote, Progress
from threehearts_story import Speaker
from threehearts_ui import Rect, box, fit_text
from threehearts_world import Spot, tile_middle, to_view

_ARM, _DIPS, _TRUE_WITHIN, _HELD_FOR = 64, 7, 0.14, ticks(1.5)
SIMMERS = 0.6
_GREEN, _RED = "#a2c762", "#fb575e"
_SPEAKS, _FALTERS, _WAITS = ticks(1.6), ticks(1.5), ticks(5)


@dataclass(slots=True)
class Plank:
    tilt: float = -1.0  # From -1, with their end down, to 1.
    swing: float = 0.0
    held: int = 0


class Balance(Pastime):
    """They sit on one end of a plank, and the gardener finds the place on the other that brings it level."""

    at: At
    """The trestle. The plank needs four free tiles to its left and right."""
    weights: tuple[Annotated[float, Field(ge=0.15, le=0.95)], ...] = Field(min_length=1, max_length=9)
    """For each round, how far out the gardener must stand, from 0 to 1."""

    @property
    def rounds(self) -> int:
        return len(self.weights)

    def answer(self, progress: Progress) -> Point:
        x, y = tile_middle(*self.at)
        return Point(x + _ARM * self.weights[self.round(progress)], y)

    def play(self, game: Game, progress: Progress) -> None:
        plank, (x, y), player = progress.own(Plank), tile_middle(*self.at), game.player
        is_on = abs(player.y - y) <= 10 and abs(player.x - x) <= _ARM + 4
        pull = max(-1, min(1, (player.x - self.answer(progress).x) / 36)) if is_on else -1
        plank.swing = (plank.swing + (pull - plank.tilt) * 0.006) * 0.94
        plank.tilt = max(-1, min(1, plank.tilt + plank.swing))
        plank.held = plank.held + 1 if abs(plank.tilt) <= _TRUE_WITHIN and not is_walking(game) else 0
        if plank.held >= _HELD_FOR:
            plank.held = 0
            self.win(game, progress, player.position)

    def _end(self, progress: Progress, side: float) -> Point:
        x, y = tile_middle(*self.at)
        return Point(x + side * _ARM, y + 2 + side * _DIPS * progress.own(Plank).tilt)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        x, y = self._end(progress, -0.9)
        return {self.person: Mark(x, y - 2, "sit", "right")}

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), plank = tile_middle(*self.at), progress.own(Plank)
        frame.quad(((x - 9, y + 15), (x + 9, y + 15), (x + 2, y), (x - 2, y)), "#745040", 1, Layer.GROUND)
        for width, color in ((11, INK), (8, "#e6d4b0"), (1, "#bfa888")):
            ground.bar(frame, self._end(progress, -1), self._end(progress, 1), width, color, Layer.GROUND)
        left, top = to_view(frame, x - 30, y + 22)
        frame.rect(left - 1, top - 1, 62, 10, INK, 0.85)
        frame.rect(left + 23, top, 14, 8, _GREEN, 0.6)
        frame.circle(left + 30 + 26 * plank.tilt, top + 4, 3.5, PALE, 1, Layer.SCREEN)
        if plank.held:
            ground.gauge(frame, game.player.x, game.player.y - 36, plank.held / _HELD_FOR, self.color(game))


class MindPots(Pastime):
    """Pots come to the boil, each at its own rate, and are stirred as they simmer. The slips are too soon, too late."""

    places: Places
    """Where the pots stand."""
    sprite: SpriteRef
    """One of them."""
    count: int = Field(default=8, ge=1, le=64)
    """How many good stirs it takes."""
    stir: Text
    """The prompt at a pot."""

    @property
    def rounds(self) -> int:
        return self.count

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(*tile_middle(*at), state=index) for index, at in enumerate(self.places)]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == len(self.places)

    def heat(self, progress: Progress, pot: Mote) -> float:
        return (progress.clock - pot.since) / ticks(7 + 2.3 * pot.state)

    def hottest(self, progress: Progress) -> Mote | None:
        return max(progress.motes, key=partial(self.heat, progress), default=None)

    def prompts(self, game: Game, progress: Progress) -> Iterator[Spot]:
        for pot in progress.motes:
            yield Spot(pot.x, pot.y, self.stir, partial(self._stir, game, progress, pot), 20, 50)

    def _stir(self, game: Game, progress: Progress, pot: Mote) -> None:
        heat, pot.since = self.heat(progress, pot), progress.clock
        if SIMMERS <= heat < 1:
            self.win(game, progress, (pot.x, pot.y - 10))
        else:
            self.slip(game, progress, int(heat >= 1))

    def play(self, game: Game, progress: Progress) -> None:
        if (pot := self.hottest(progress)) and self.heat(progress, pot) >= 1:
            self._stir(game, progress, pot)

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        for pot in progress.motes:
            heat = self.heat(progress, pot)
            frame.sprite(self.sprite, pot.x + (heat >= SIMMERS) * (game.tick // 3 % 2), pot.y + 3)
            ground.gauge(frame, pot.x, pot.y + 7, heat, _RED if heat > 0.88 else _GREEN if heat >= SIMMERS else PALE)
            for puff in range(int(heat * 5)):
                risen = (game.tick / 50 + puff * 0.37) % 1
                at = pot.x + puff * 5 % 9 - 4, pot.y - 11 - risen * 14
                frame.circle(*at, 1.5 + 2 * risen, PALE, 0.6 * (1 - risen), Layer.EFFECTS)


class HearOut(Pastime):
    """Someone falters along, and is answered only once they have finished. The slips are too soon, too late."""

    key: ClassVar[Button | None] = Button.INTERACT
    is_seated: ClassVar[bool] = True

    talker: PersonRef
    """Who speaks."""
    sayings: tuple[Annotated[tuple[Text, ...], Field(min_length=1, max_length=4)], ...] = Field(
        min_length=1, max_length=9
    )
    """For each round, what they say, in the pieces between which they falter. It must fit on one line."""

    @property
    def rounds(self) -> int:
        return len(self.sayings)

    def silence(self, progress: Progress) -> float:
        """The ticks since the last word. It is below 0 until then."""
        return self.age(progress) - len(self.sayings[self.round(progress)]) * (_FALTERS + _SPEAKS)

    def _said(self, progress: Progress, piece: int) -> float:
        return max(0, min(1, (self.age(progress) - piece * (_FALTERS + _SPEAKS) - _FALTERS) / _SPEAKS))

    def play(self, game: Game, progress: Progress) -> None:
        silence, speaker = self.silence(progress), game.content.of(Speaker).get(self.talker)
        is_answered = self._said(progress, 0) > 0 and (game.pressed(Button.INTERACT) or game.pressed(Button.CLICK))
        if is_answered and silence >= 0:
            self.win(game, progress, position_of(game, self.talker))
        elif is_answered or silence > _WAITS:
            self.begin_again(progress)
            self.slip(game, progress, int(not is_answered))
        elif silence < 0 and self.age(progress) % (_FALTERS + _SPEAKS) > _FALTERS and progress.clock % 8 == 0:
            game.shell.play((speaker and speaker.voice) or "edengo:pastime_plip")

    def pose(self, game: Game, progress: Progress) -> str:
        return "sit"

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        return [Rect(frame.width / 2 - 230, 258, 460, 40)]

    def show(self, game: Game, frame: Frame, progress: Progress) -> None:
        (plate,), talker = self.screen_areas(game, frame, progress), game.content.of(Person)[self.talker]
        pieces = enumerate(self.sayings[self.round(progress)])
        words = " ".join(piece[: round(len(piece) * self._said(progress, at))] for at, piece in pieces)
        box(frame, *plate)
        fit_text(frame, talker.name, plate.left + 10, plate.top + 5, 7, talker.color, width=plate.width - 20)
        fit_text(frame, words.strip(), plate.left + 10, plate.top + 19, 9, PALE, width=plate.width - 20)


ACTIVITIES = (Balance, MindPots, HearOut)
