"""A roll call by one who has lost the names. The gardener finds who is meant, keeps them a place, and gives it up."""

import math
from dataclasses import dataclass

from pydantic import Field, PositiveFloat

from threehearts import VIEW_WIDTH, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.act_5.standing_together import (
    COOL,
    WARM,
    draw_place_for_one,
    draw_pool,
    hum,
    teach,
)
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.placing_people import facing
from threehearts_edengo.rules.waking import clearness, grow_clear
from threehearts_edengo.state import Progress, garden
from threehearts_story import DialogueRef
from threehearts_ui import hint_plate
from threehearts_world import tile_middle

SEEKING, LEADING, YIELDING = 0, 1, 2
_SPACING = 20  # pixels
_RIM = 150, 84
_OPEN = 1.15  # Radians of the ring are left empty, where the gate's roof would hide people.
BESIDE = 22
_ON_PLACE = 10
_ROOM = 18
_HEARD_WITHIN = 260
_STANDS_TICKS = ticks(1)


class Call(Data):
    person: PersonRef
    cry: Text
    """All that the keeper can say of them."""
    answer: DialogueRef


@dataclass(slots=True)
class Roll:
    step: int = SEEKING  # Of the present call.
    since: int = 0  # When that call began.
    stood: float = 0.0  # Ticks of standing in the right place.


class RollCall(Activity):
    """`amount` counts the calls answered, and the last of them is the gardener's."""

    at: At
    keeper: PersonRef
    calls: tuple[Call, ...] = Field(min_length=1)
    last_cry: Text
    last_seconds: PositiveFloat = 5
    hints_after: PositiveFloat = 25
    """Seconds."""
    clears_by: float = Field(default=0.6, ge=0, le=1)
    seek: Text
    lead: Text
    make_room: Text
    answer: Text

    def fits(self, progress: Progress) -> bool:
        return progress.amount <= len(self.calls) + 1

    def call(self, progress: Progress) -> Call | None:
        return self.calls[int(progress.amount)] if progress.amount < len(self.calls) else None

    def place(self, index: int) -> Point:
        """In his row, to left and right by turns. The place next to him on the right is never given out."""
        x, y = tile_middle(*self.at)
        if index >= len(self.calls):
            return Point(x + _SPACING, y)
        return Point(x + (index // 2 + 2 if index % 2 else -1 - index // 2) * _SPACING, y)

    def rim(self, game: Game) -> dict[str, Point]:
        everyone = dict.fromkeys([*company(game), *(call.person for call in self.calls)])
        people, (x, y) = sorted(id for id in everyone if id != self.keeper), tile_middle(*self.at)
        angles = (math.pi / 2 + (math.tau - _OPEN) * (index + 0.5) / len(people) for index in range(len(people)))
        places = (Point(x + maths.cos(angle) * _RIM[0], y + maths.sin(angle) * _RIM[1]) for angle in angles)
        return dict(zip(people, places, strict=True))

    def tick(self, game: Game, progress: Progress) -> bool:
        roll = progress.own(Roll)
        call, index = self.call(progress), int(progress.amount)
        away, step = math.dist(self.place(index), game.player.position), roll.step
        if call is None:
            if away <= _ON_PLACE:
                hum(game, progress, progress.amount % 1)
                progress.amount = min(len(self.calls) + 1, progress.amount + 1 / ticks(self.last_seconds))
        elif step == SEEKING:
            near = math.dist(self.rim(game)[call.person], game.player.position) <= BESIDE
            if near and self._has_stood(game, progress):
                roll.step = LEADING
                sparkle(game, "edengo:cared", game.player.x, game.player.y - 12)
                murmur(game, call.answer)
        elif step == LEADING:
            if away <= _ON_PLACE and self._has_stood(game, progress):
                roll.step = YIELDING
        elif away >= _ROOM:
            roll.step, roll.since = SEEKING, progress.clock
            progress.amount += 1
            sparkle(game, "edengo:hill_together", *self.place(index))
            grow_clear(game, self.keeper, clearness(game, self.keeper) + self.clears_by / len(self.calls))
        return progress.amount >= len(self.calls) + 1

    def _has_stood(self, game: Game, progress: Progress) -> bool:
        roll = progress.own(Roll)
        hum(game, progress, progress.amount / len(self.calls))
        roll.stood = (roll.stood + 1) % _STANDS_TICKS
        return not roll.stood

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = len(self.calls) + 1

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        (x, y), call, index = tile_middle(*self.at), self.call(progress), int(progress.amount)
        answered, step = [one.person for one in self.calls[:index]], progress.own(Roll).step
        waiting = {id: at for id, at in self.rim(game).items() if id not in answered}
        marks = {id: Mark(*at, face=facing(x - at.x, y - at.y)) for id, at in waiting.items()}
        if call is None:
            for number, id in enumerate(waiting):
                marks[id] = Mark(x + (number - len(waiting) / 2 + 1) * _SPACING, y - 26, face="down")
        elif step == LEADING and (trail := garden(game).trail):
            marks[call.person] = Mark(*trail[min(2, len(trail) - 1)])
        elif step == YIELDING:
            marks[call.person] = Mark(self.place(index).x, y + 22, face="up")
        marks |= {id: Mark(*self.place(number), face="down") for number, id in enumerate(answered)}
        return marks | {self.keeper: Mark(x, y, "work" if call and step == SEEKING else None, "down")}

    def target(self, game: Game, progress: Progress) -> Point | None:
        roll = progress.own(Roll)
        call, middle = self.call(progress), tile_middle(*self.at)
        if call is None or roll.step != SEEKING:
            return self.place(int(progress.amount))
        if progress.clock - roll.since > ticks(self.hints_after):
            return self.rim(game)[call.person]
        return middle if math.dist(middle, game.player.position) > _HEARD_WITHIN else None

    def status(self, game: Game, progress: Progress) -> str:
        return f"{int(progress.amount)}/{len(self.calls) + 1}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        roll = progress.own(Roll)
        call, index, middle = self.call(progress), int(progress.amount), tile_middle(*self.at)
        for number in range(index):
            if progress.stage == "done":
                frame.sprite("edengo:hill_footprints", *self.place(number), layer=Layer.MARKS, color=WARM)
            else:
                draw_pool(frame, *self.place(number), 0, radius=8)
        if progress.stage != "doing" or game.paused:
            return
        step, stood = roll.step, roll.stood / _STANDS_TICKS
        if call and step == SEEKING:
            self._draw_cry(game, frame, call.cry)
            self._draw_who_is_near(game, frame, progress, call, stood)
            teach(game, frame, self.seek, middle)
            return
        place = self.place(index)
        if math.dist(place, game.player.position) > _ON_PLACE and step != YIELDING:
            draw_place_for_one(game, frame, *place)
        else:
            draw_pool(frame, *place, 1 if step == YIELDING else stood if call else progress.amount % 1)
        if call is None:
            self._draw_cry(game, frame, self.last_cry)
        teach(game, frame, self.answer if call is None else self.lead if step == LEADING else self.make_room, middle)

    def _draw_who_is_near(self, game: Game, frame: Frame, progress: Progress, call: Call, stood: float) -> None:
        answered = [one.person for one in self.calls[: int(progress.amount)]]
        for id, at in self.rim(game).items():
            if id not in answered and math.dist(at, game.player.position) <= BESIDE:
                meant = id == call.person
                draw_pool(frame, *at, stood * meant, lit=meant)
                frame.sprite("edengo:emote", at.x, at.y - 28, "idea" if meant else "ask", layer=Layer.EFFECTS)

    def _draw_cry(self, game: Game, frame: Frame, cry: str) -> None:
        middle, spread = tile_middle(*self.at), game.tick % 110 / 110
        radius = 12 + spread * _RIM[0]
        frame.circle(*middle, radius, COOL, 1 - spread, Layer.MARKS, inner=radius - 2, squash=_RIM[1] / _RIM[0])
        if math.dist(middle, game.player.position) < _HEARD_WITHIN:
            hint_plate(game, frame, cry, at=(VIEW_WIDTH / 2, 303), edge="#dfba56", alpha=0.9)
