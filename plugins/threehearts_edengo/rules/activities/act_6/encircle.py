"""Surrounding one who only ever gives. She makes for each gap in the ring, and the gardener closes it."""

import math
from dataclasses import dataclass

from pydantic import Field, PositiveFloat

from threehearts import Button, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, along_arc, draw_star
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.placing_people import facing
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef
from threehearts_world import TILE, Spot, tile_middle

_CLOSES_WITHIN = 17
_GAP = 0.55  # radians to each side
_SQUASH = 0.72
_DIMMEST = 0.45


class Gap(Data):
    degrees: float
    """Clockwise from east."""
    radius: PositiveFloat
    """Of the ring, in tiles."""
    excuse: DialogueRef


@dataclass(slots=True)
class Excuses:
    excused: int = -1  # The last gap at which she has made her excuse.


class Encircle(Activity):
    """`amount` is how many gaps have been closed."""

    person: PersonRef
    at: At
    gaps: tuple[Gap, ...] = Field(min_length=1)
    seconds: PositiveFloat = 3.5
    """Of giving, at each gap."""
    give: Text

    def _gap(self, progress: Progress) -> Gap:
        return self.gaps[min(int(progress.amount), len(self.gaps) - 1)]

    def on_ring(self, progress: Progress, turn: float = 0, share: float = 1) -> Point:
        gap, (x, y) = self._gap(progress), tile_middle(*self.at)
        angle, far = math.radians(gap.degrees) + turn, gap.radius * TILE * share
        return Point(x + maths.cos(angle) * far, y + maths.sin(angle) * far * _SQUASH)

    def is_closed(self, game: Game, progress: Progress) -> bool:
        return math.dist(game.player.position, self.on_ring(progress)) < _CLOSES_WITHIN

    def is_giving(self, game: Game, progress: Progress) -> bool:
        return is_playing(game, progress) and self.is_closed(game, progress) and game.held(Button.INTERACT)

    def spots(self, game: Game, progress: Progress) -> list[Spot]:
        """The key is held here, so the spot only prompts, and keeps it from starting a talk with a neighbour."""
        return [Spot(*self.on_ring(progress), self.give, lambda: None, _CLOSES_WITHIN, -14)]

    def tick(self, game: Game, progress: Progress) -> bool:
        excuses = progress.own(Excuses)
        closed = int(progress.amount)
        if excuses.excused != closed:
            excuses.excused = closed
            murmur(game, self._gap(progress).excuse)
        if self.is_giving(game, progress):
            progress.amount = min(closed + 1, progress.amount + 1 / ticks(self.seconds))
            x, y = position_of(game, self.person)
            if progress.amount == closed + 1:
                sparkle(game, "edengo:bond_up", x, y - 12)
            elif progress.clock % 30 == 0:
                sparkle(game, "edengo:ferry_given", x, y - 12)
        return progress.amount >= len(self.gaps)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        others, (x, y) = [id for id in company(game) if id != self.person], tile_middle(*self.at)
        marks = {}
        for index, id in enumerate(others):
            # The ring keeps its order as the gap moves, so that nobody has far to go.
            turn = (math.tau * (index + 0.5) / len(others) - math.radians(self._gap(progress).degrees)) % math.tau
            at = self.on_ring(progress, _GAP + turn * (1 - _GAP / math.pi))
            giving = self.is_giving(game, progress)
            face = facing(x - at.x, 0 if giving else y - at.y)
            marks[id] = Mark(*at, "offer" if giving else None, face, with_lion=False)
        share = min(1, progress.amount / len(self.gaps))
        stays = share == 1 or self.is_closed(game, progress)
        place = self.on_ring(progress, share=0 if stays else 0.6)
        alpha = _DIMMEST + (1 - _DIMMEST) * share
        return marks | {self.person: Mark(*place, "receive" if stays and share > 0.5 else None, alpha=alpha)}

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "raise" if self.is_giving(game, progress) else None

    def target(self, game: Game, progress: Progress) -> Point:
        return self.on_ring(progress)

    def status(self, game: Game, progress: Progress) -> str:
        return f"{int(progress.amount)}/{len(self.gaps)}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), people, share = (
            position_of(game, self.person),
            game.content.of(Person),
            progress.amount / len(self.gaps),
        )
        frame.light(x, y - 8, 30 + share * (40 if progress.stage == "done" else 90), CREAM, 0.6 + share * 0.7)
        for index in range(int(progress.amount)):
            turn = game.tick / 40 + index * math.tau / len(self.gaps)
            draw_star(game, frame, x + maths.cos(turn) * 12, y - 25 + maths.sin(turn) * 3, 0.6)
        if progress.stage != "doing":
            return
        gap = self.on_ring(progress)
        frame.circle(*gap, 14 + maths.sin(game.tick / 9), CREAM, 0.9, Layer.MARKS, inner=12, squash=0.6)
        frame.circle(*gap, 11, GOLD, 0.8, Layer.MARKS, sweep=progress.amount % 1 * math.tau, squash=0.6)
        for index, entity in enumerate(game.entities.values() if self.is_giving(game, progress) else ()):
            if entity.id in company(game) and entity.id != self.person:
                at = along_arc((entity.x, entity.y - 12), (x, y - 10), (game.tick / 50 + index * 0.38) % 1)
                draw_star(game, frame, *at, 0.7, people[entity.id].color)
