"""Taking a picture of people who will not keep still. It counts only with all of them in it."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from pydantic import Field, PositiveFloat

from threehearts import FULL_TILT, VIEW_HEIGHT, VIEW_WIDTH, Button, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import INK
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.sprites import LANTERN
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_story import DialogueRef
from threehearts_ui import Rect, assists, key_name, prompt_row, theme
from threehearts_world import TILE, Body, Spot, tile_middle, to_view

AWAY, LOOKING, TAKEN = range(3)
_HALF_WIDTH, _HALF_HEIGHT = 50, 28  # Of the viewfinder.
_WIDER, _MOST_WIDER = 3, 12  # After each picture that leaves someone out.
PAN = 1.5  # pixels a tick
_PANS_WITHIN = 100
_SHADE = 0.42
_FLASH_TICKS = 22
_ADMIRED_TICKS = ticks(1.3)
_LINGERS = 0.3  # Of a round, at the near end.


class Sitter(Data):
    person: PersonRef
    at: At
    strays_to: At | None = None
    seconds: PositiveFloat = 6
    """There and back."""
    pose: str | None = None

    def place(self, clock: int) -> Point:
        (x, y), (far_x, far_y) = tile_middle(*self.at), tile_middle(*(self.strays_to or self.at))
        turn = max(0, (clock / ticks(self.seconds) % 1 - _LINGERS) / (1 - _LINGERS))
        share = min(1, maths.sin(turn * math.pi) * 1.5)
        return Point(x + (far_x - x) * share, y + (far_y - y) * share)


class GroupPicture(Activity):
    """Its one mote is the viewfinder, and `amount` is how much that has widened."""

    camera: At
    sitters: tuple[Sitter, ...] = Field(min_length=1)
    left_out: DialogueRef
    """Murmured after a picture that misses someone."""
    prompt: Text
    pan: Text
    shoot: Text
    leave: Text
    """Shown where panning further down steps back from the camera."""

    def begin(self, game: Game, progress: Progress) -> None:
        progress.motes = [Mote(*tile_middle(*self.camera), since=-_FLASH_TICKS)]

    def fits(self, progress: Progress) -> bool:
        return len(progress.motes) == 1

    def skip(self, game: Game, progress: Progress) -> None:
        progress.motes[0].state = TAKEN

    def tick(self, game: Game, progress: Progress) -> bool:
        finder, (x, y) = progress.motes[0], tile_middle(*self.camera)
        if finder.state == TAKEN:
            return progress.clock - finder.since >= _ADMIRED_TICKS
        if finder.state == LOOKING:
            game.component(game.player, Body).facing = -math.pi / 2
            finder.x = min(max(finder.x + game.input.move_x / FULL_TILT * PAN, x - _PANS_WITHIN), x + _PANS_WITHIN)
            finder.y = max(finder.y + game.input.move_y / FULL_TILT * PAN, y - _PANS_WITHIN)
            if finder.y > y or math.dist(game.player.position, (x, y)) > 3 * TILE:
                finder.state = AWAY
            elif game.pressed(Button.INTERACT) and finder.dx and progress.clock - finder.since >= _FLASH_TICKS:
                self._shoot(game, progress)
            finder.dx = 1  # The press that began the looking is over.
        return False

    def _look(self, game: Game, finder: Mote) -> None:
        x, y = tile_middle(*self.camera)
        finder.x, finder.y, finder.state, finder.dx = x - 3 * TILE, y - 2 * TILE, LOOKING, 0
        game.shell.play("edengo:page")

    def _shoot(self, game: Game, progress: Progress) -> None:
        finder = progress.motes[0]
        finder.since = progress.clock
        game.shell.play("edengo:sky_shutter")
        if len(self.framed(game, progress)) == len(self.sitters):
            finder.state, garden(game).bubbles = TAKEN, []
            sparkle(game, "edengo:bloomed", finder.x, finder.y)
        else:
            progress.amount = min(_MOST_WIDER, progress.amount + _WIDER)
            murmur(game, self.left_out)

    def framed(self, game: Game, progress: Progress) -> list[str]:
        finder = progress.motes[0]
        places = {sitter.person: position_of(game, sitter.person) for sitter in self.sitters}
        return [
            person
            for person, (x, y) in places.items()
            if abs(x - finder.x) <= _HALF_WIDTH + progress.amount - 4 and abs(y - 10 - finder.y) <= _HALF_HEIGHT - 6
        ]

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if progress.motes[0].state == AWAY:
            yield Spot(*tile_middle(*self.camera), self.prompt, partial(self._look, game, progress.motes[0]), 28, 42)

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        if progress.motes[0].state == TAKEN:
            pose = "cheer" if progress.stage == "doing" else None
            return {one.person: Mark(*tile_middle(*one.at), pose, "down") for one in self.sitters}
        # People are sent on in strides, since one who is always at their mark would glide there.
        clock = progress.clock - progress.clock % 20
        places = ((one, one.place(clock)) for one in self.sitters)
        return {one.person: Mark(*at, one.pose if at == one.place(0) else None, "down") for one, at in places}

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return any(finder.state != AWAY for finder in progress.motes)

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.camera)

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        if self.holds_player(game, progress):
            finder = progress.motes[0]
            (x, y), half = to_view(frame, finder.x, finder.y), _HALF_WIDTH + progress.amount
            return [Rect(x - half, y - _HALF_HEIGHT, half * 2 + 32, _HALF_HEIGHT * 2)]  # With the count beside it.
        return []

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        finder = progress.motes[0]
        if progress.stage != "doing" or finder.state == AWAY or game.paused:
            return
        framed = self.framed(game, progress)
        whole = finder.state == TAKEN or len(framed) == len(self.sitters)
        (x, y), half = to_view(frame, round(finder.x), round(finder.y)), _HALF_WIDTH + progress.amount
        _draw_finder(frame, x - half, y - _HALF_HEIGHT, half * 2, _HALF_HEIGHT * 2, whole)
        for sitter in self.sitters:
            at_x, at_y = to_view(frame, *position_of(game, sitter.person))
            sign = "heart" if whole or sitter.person in framed else "ask"
            frame.sprite("edengo:emote", at_x, at_y - 27, sign, layer=Layer.SCREEN)
        if finder.state == LOOKING:
            count, color = f"{len(framed)}/{len(self.sitters)}", LANTERN if whole else theme.TEXT
            frame.text(count, x + half + 5, y - _HALF_HEIGHT, 10, color, bold=True, outline=True)
            move = key_name(game, "MOVE")
            prompt_row(frame, [(move, self.pan), (key_name(game, Button.INTERACT), self.shoot)], VIEW_WIDTH / 2, 300)
            caption(game, frame, self.leave, VIEW_WIDTH / 2, 320, 7, theme.TEXT)
        if (flash := 1 - (progress.clock - finder.since) / _FLASH_TICKS) > 0:
            frame.rect(
                x - half, y - _HALF_HEIGHT, half * 2, _HALF_HEIGHT * 2, "#ffffff", flash * 0.8 * assists(game).flash
            )


def _draw_finder(frame: Frame, left: float, top: float, width: float, height: float, whole: bool) -> None:
    right, bottom = left + width, top + height
    frame.rect(0, 0, VIEW_WIDTH, top, INK, _SHADE)
    frame.rect(0, bottom, VIEW_WIDTH, VIEW_HEIGHT - bottom, INK, _SHADE)
    frame.rect(0, top, left, height, INK, _SHADE)
    frame.rect(right, top, VIEW_WIDTH - right, height, INK, _SHADE)
    color, arm = (LANTERN, width / 2) if whole else ("#ffffff", 10)
    for x, inward_x in ((left, 1), (right, -1)):
        for y, inward_y in ((top, 1), (bottom, -1)):
            frame.line((x - inward_x, y), (x + inward_x * arm, y), 2, color, 1, Layer.SCREEN)
            frame.line((x, y), (x, y + inward_y * min(arm, height / 2)), 2, color, 1, Layer.SCREEN)


ACTIVITIES = (GroupPicture,)
