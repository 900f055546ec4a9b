"""Memory lights: each holds a clue, is come by in its own way, and is led back to the one who lost it."""

import math
from typing import ClassVar, Literal

from pydantic import Field

from threehearts import Data, Frame, Game, Layer, Point, maths
from threehearts_art import INK, SpriteRef
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.feedback import announce, sparkle
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.rules.waking import clearness, grow_clear, position_of
from threehearts_edengo.state import Mote, Progress
from threehearts_story import DialogueRef, talk
from threehearts_world import Body, current_grid, tile_middle

FREE, FOLLOWING, HOME = 0, 1, 2
_TOUCH = 11
SHIES_WITHIN = 44
_TRUSTS_WITHIN = 84
_STRAYS = 80
_SHOWS_WITHIN = 46
HOME_WITHIN = 36


class MemoryLight(Data):
    at: At
    clue: DialogueRef
    manner: Literal["shy", "wandering", "hidden"] = "shy"
    """Shy: it backs away from footsteps, and comes to one who stands still. Wandering: it circles, and is headed off.
    Hidden: it shows only from close by, and chimes faster the nearer one comes."""
    sprite: SpriteRef | None = None
    """The shape inside the glow."""


class MemoryLights(Activity):
    vague: ClassVar[float] = 90
    chatty: ClassVar[bool] = True

    person: PersonRef
    lights: tuple[MemoryLight, ...] = Field(min_length=1)
    in_order: bool = False
    """The clues tell one story, and come in their order whichever light is found first."""
    clears_by: float = Field(default=0.3, ge=0, le=1)

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(*tile_middle(*light.at)) for light in self.lights]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == len(self.lights)

    def tick(self, game: Game, progress: Progress) -> bool:
        for index, (light, mote) in enumerate(zip(self.lights, progress.motes, strict=True)):
            if mote.state == FREE and _roam(game, light, mote, progress.clock):
                mote.state = FOLLOWING
                bag.note_deed(game, "memory_light")
                sparkle(game, "edengo:memory_found", mote.x, mote.y - 12)
                talk(game, self.clues(progress)[-1] if self.in_order else light.clue, dims=False)
            elif mote.state == FOLLOWING:
                self._follow(game, mote, progress.clock / 20 + index * 2)
        return all(mote.state == HOME for mote in progress.motes)

    def clues(self, progress: Progress) -> list[str]:
        """Those that have been found."""
        found = [light for light, mote in zip(self.lights, progress.motes, strict=False) if mote.state != FREE]
        return [light.clue for light in (self.lights[: len(found)] if self.in_order else found)]

    def _follow(self, game: Game, mote: Mote, turn: float) -> None:
        owner, player = position_of(game, self.person), game.player
        going_home = math.dist(owner, player.position) < HOME_WITHIN
        x, y = owner if going_home else (player.x + maths.cos(turn) * 15, player.y + maths.sin(turn) * 8)
        mote.x, mote.y = mote.x + (x - mote.x) * 0.08, mote.y + (y - mote.y) * 0.08
        if going_home and math.dist(owner, (mote.x, mote.y)) < 3:
            mote.state = HOME
            sparkle(game, "edengo:memory_found", owner.x, owner.y - 10)
            grow_clear(game, self.person, clearness(game, self.person) + self.clears_by / len(self.lights))

    def skip(self, game: Game, progress: Progress) -> None:
        for mote in progress.motes:
            mote.state = HOME
            bag.note_deed(game, "memory_light")

    def next(self, game: Game, progress: Progress) -> tuple[MemoryLight, Mote] | None:
        free = [pair for pair in zip(self.lights, progress.motes, strict=True) if pair[1].state == FREE]
        return min(free, key=lambda pair: math.dist(tile_middle(*pair[0].at), game.player.position), default=None)

    def target(self, game: Game, progress: Progress) -> Point:
        pair = self.next(game, progress)
        return Point(pair[1].x, pair[1].y) if pair else position_of(game, self.person)

    def status(self, game: Game, progress: Progress) -> str:
        found = sum(mote.state != FREE for mote in progress.motes)
        return f"{found}/{len(self.lights)}" if found < len(self.lights) else game.text("edengo.lead_them_back")

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        color = game.content.of(Person)[self.person].color
        for index, (light, mote) in enumerate(zip(self.lights, progress.motes, strict=True)):
            alpha = float(mote.state != HOME)
            if mote.state == FREE and light.manner == "hidden":
                shows = _SHOWS_WITHIN + boon(game, "reveal")
                glint = max(0, maths.sin(game.tick / 24 + index) - 0.85) * 5
                alpha = max(glint, min(1, (shows - math.dist((mote.x, mote.y), game.player.position)) / 16))
            if alpha > 0:
                draw_memory(game, frame, mote, light.sprite, color, alpha, index)


def draw_memory(game: Game, frame: Frame, mote: Mote, shape: str | None, color: str, alpha: float, index: int) -> None:
    y, time = mote.y - 10 + maths.sin(game.tick / 16 + index) * 2, game.tick / 60
    frame.circle(mote.x, y - 5, 10, INK, 0.3 * alpha)  # So that it shows on sunlit ground too.
    frame.circle(mote.x, y - 5, 11 + maths.sin(time * 4), color, 0.8 * alpha, inner=9)
    sprite, tint = (shape, "#ffffff") if shape else ("edengo:memory_light", color)
    frame.sprite(sprite, mote.x, y, time=time, layer=Layer.EFFECTS, color=tint, alpha=alpha)
    frame.light(mote.x, y, 52 * alpha, color, 1.5)


def _roam(game: Game, light: MemoryLight, mote: Mote, clock: int) -> bool:
    """Returns whether it has come to the gardener."""
    home, player = tile_middle(*light.at), game.player
    away = math.dist((mote.x, mote.y), player.position)
    startled = light.manner == "shy" and game.component(player, Body).moving
    if light.manner == "wandering":
        _drift(game, mote, home.x + maths.cos(clock / 50) * 56, home.y + maths.sin(clock / 25) * 26, 1.5)
    elif light.manner == "hidden":
        if away < 150 and clock % (12 + int(away / 30) * 14) == 0:
            game.shell.play("edengo:swept")
    elif startled and away < SHIES_WITHIN:
        if math.dist(home, (mote.x, mote.y)) < _STRAYS:
            _drift(game, mote, 2 * mote.x - player.x, 2 * mote.y - player.y, 2)
        if not mote.since:
            mote.since = 1
            announce(game, "edengo.news.shy_light")
    elif away < _TRUSTS_WITHIN:
        if not startled:
            _drift(game, mote, player.x, player.y, 0.4, over_walls=True)
    else:
        _drift(game, mote, home.x, home.y, 0.4, over_walls=True)
    return away < _TOUCH and not startled and not game.paused


def _drift(game: Game, mote: Mote, x: float, y: float, speed: float, over_walls: bool = False) -> None:
    share = min(1, speed / max(1e-6, math.hypot(x - mote.x, y - mote.y)))
    x, y = mote.x + (x - mote.x) * share, mote.y + (y - mote.y) * share
    if over_walls or current_grid(game).fits(x, y, 4):
        mote.x, mote.y = x, y


ACTIVITIES = (MemoryLights,)
