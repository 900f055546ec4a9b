"""In the thickest fog the lantern is lifted, and turned to each companion in turn until their light comes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from pydantic import PositiveFloat

from threehearts import Button, Frame, Game, Point, Text, maths, ticks
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity, Ring, is_playing
from threehearts_edengo.rules.activities.act_4.drawing import GOLD, HINT_TOP, between, color_of, hint_row, spark
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.placing_people import ring_marks
from threehearts_edengo.state import Progress
from threehearts_ui import hint_plate
from threehearts_world import Spot, tile_middle

REACH = 16
_TURN = 0.035  # radians a tick
_HALF_BEAM = 0.3
_BEAM = 150


@dataclass(slots=True)
class Beam:
    angle: float | None = None  # None until the lantern is lifted.
    thick: float = 0.0  # How far the fog has closed in, from 0 to 1.
    come: dict[str, float] = field(
        default_factory=dict
    )  # For each companion, the share of the way that their light has come.


class RaiseLantern(Activity, ShapesFog):
    """`amount` is the share of the lights that have come."""

    at: At
    ring: Ring
    seconds: PositiveFloat = 1.5
    """For one light to cross."""
    prompt: Text
    hold: Text
    turn: Text

    def _places(self, game: Game) -> dict[str, Mark]:
        return ring_marks(company(game), self.ring)

    def bearings(self, game: Game, progress: Progress) -> dict[str, float]:
        """From the beam to each light that has yet to come."""
        beam = progress.own(Beam)
        player, angle = game.player, beam.angle or 0
        return {
            id: math.remainder(maths.atan2(mark.y - player.y, mark.x - player.x) - angle, math.tau)
            for id, mark in self._places(game).items()
            if beam.come.get(id, 0) < 1
        }

    def holds_player(self, game: Game, progress: Progress) -> bool:
        # One who left the region with it lifted comes back at the gate, and must be free to walk here again.
        return progress.own(Beam).angle is not None and math.dist(game.player.position, tile_middle(*self.at)) <= REACH

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*tile_middle(*self.at), self.prompt, partial(self._lift, game, progress), REACH)

    def _lift(self, game: Game, progress: Progress) -> None:
        progress.own(Beam).angle = math.pi / 2
        sparkle(game, "edengo:forest_sight", *_lantern(game))

    def tick(self, game: Game, progress: Progress) -> bool:
        beam = progress.own(Beam)
        given = game.input
        beam.thick = min(1, beam.thick + 0.01)
        if beam.angle is None or not self.holds_player(game, progress):
            return False
        if given.move_x or given.move_y:
            off = math.remainder(maths.atan2(given.move_y, given.move_x) - beam.angle, math.tau)
            beam.angle += max(-_TURN, min(_TURN, off))
        for id, bearing in self.bearings(game, progress).items():
            called = game.held(Button.INTERACT) and abs(bearing) <= _HALF_BEAM
            if called or beam.come.get(id, 0) > 0.3:  # Once it is well on its way, it comes by itself.
                beam.come[id] = min(1, beam.come.get(id, 0) + 1 / ticks(self.seconds))
                if beam.come[id] >= 1:
                    sparkle(game, "edengo:forest_link", *_lantern(game))
        left = len(self.bearings(game, progress))
        progress.amount = 1 - left / max(1, len(company(game)))
        return not left

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = 1

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        return {
            id: mark._replace(pose="cheer") if 0 < progress.own(Beam).come.get(id, 0) < 1 else mark
            for id, mark in self._places(game).items()
        }

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "raise" if self.holds_player(game, progress) else None

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def status(self, game: Game, progress: Progress) -> str:
        count = len(company(game))
        return f"{round(progress.amount * count)}/{count}"

    def shape_fog(self, game: Game, progress: Progress, fog: Fog) -> None:
        beam = progress.own(Beam)
        away = math.dist(game.player.position, tile_middle(*self.at))
        thick = beam.thick * min(1, max(0, 2 - away / _BEAM))
        fog.opacity += (0.975 - fog.opacity) * thick
        fog.sight += (30 + 55 * progress.amount - fog.sight) * thick
        for id, mark in self._places(game).items():
            if share := beam.come.get(id, 0):
                fog.clearings.append(Patch(mark.x, mark.y - 9, 30 * share, 0.9))
        if beam.angle is not None and self.holds_player(game, progress) and progress.stage == "doing":
            x, y = game.player.position
            strength = 0.5 if game.held(Button.INTERACT) else 0.2
            for far in range(30, _BEAM, 20):
                at = x + maths.cos(beam.angle) * far, y - 9 + maths.sin(beam.angle) * far
                fog.glows.append(Patch(*at, 14 + far * _HALF_BEAM, strength, GOLD))
                fog.clearings.append(Patch(*at, 6 + far * _HALF_BEAM, strength * 0.7))

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "done":
            return
        lantern, places = _lantern(game), self._places(game)
        for index, (id, mark) in enumerate(places.items()):
            share, color = progress.own(Beam).come.get(id, 0), color_of(game, id)
            if share >= 1:
                turn = game.tick / 30 + index * math.tau / len(places)
                spark(frame, lantern.x + maths.cos(turn) * 17, lantern.y - 6 + maths.sin(turn) * 7, color, size=0.7)
                continue
            for tail in range(6 if share else 1):
                at = between((mark.x, mark.y - 14), lantern, max(0, share - tail * 0.035), 22)
                spark(frame, *at, color, 1 - tail / 6, 1.2 - tail / 8 + 0.15 * maths.sin(game.tick / 10 + index))
        if not self.holds_player(game, progress):
            x, y = tile_middle(*self.at)
            frame.circle(x, y, 12, GOLD, 0.6 + 0.3 * maths.sin(game.tick / 12), inner=10.5, squash=0.5)
            return
        frame.light(*lantern, 120 + 120 * progress.amount, "#ffe9bc", 1.5)
        spark(frame, *lantern, "#fff6d8", size=0.8 + progress.amount)
        if is_playing(game, progress):
            hint_plate(game, frame, self.hold, Button.INTERACT, hint_row(HINT_TOP - 8))
            hint_plate(game, frame, self.turn, at=hint_row(HINT_TOP + 17))


def _lantern(game: Game) -> Point:
    return Point(game.player.x + 5, game.player.y - 26)
