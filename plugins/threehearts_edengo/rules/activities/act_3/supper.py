"""Laying a table: each bowl is heaped to its guest's liking, and the last one is the cook's."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from pydantic import Field, PositiveFloat, PositiveInt

from threehearts import Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark, Place
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef, talk
from threehearts_ui import Rect, box, key_name, prompt
from threehearts_world import Spot, tile_middle, to_view

HELPINGS = 3
_SIZES = ("empty", "little", "level", "heaped")
_GLOW = "#ffd98a"
_REACH = 24
_FULL = HELPINGS + 1.5  # Scooping past a heap starts again from nothing.


class Seat(Place):
    bowl: At


class Diner(Seat):
    person: PersonRef
    helping: int = Field(ge=0, le=HELPINGS)
    """With 0, they pass their bowl to the gardener's seat."""
    says: DialogueRef


@dataclass(slots=True)
class Table:
    served: list[bool] = field(default_factory=list)  # For each diner.
    diner: int | None = None  # Whose bowl is being filled.
    rice: float = 0.0  # The helpings in the scoop.
    off_by: int = 0  # The helpings by which the last scoop missed, if it did.
    slipped: int = 0  # When it missed.
    cook_served: bool = False
    seated: bool = False  # The gardener has sat down too.


class LayTable(Activity):
    """`amount` counts the bowls in hand."""

    diners: tuple[Diner, ...] = Field(min_length=1)
    pot: At
    tray: PositiveInt = 5
    scoop_seconds: PositiveFloat = 0.5
    """For each helping."""
    cook: PersonRef
    cook_waits: Place
    spare_seat: Seat
    own_seat: Seat
    one_left: DialogueRef
    nobody_comes: DialogueRef
    for_the_cook: DialogueRef
    fetch: Text
    serve: Text
    let_go: Text
    too_little: Text
    too_much: Text
    set_down: Text
    whose: Text
    sit: Text

    def begin(self, game: Game, progress: Progress) -> None:
        progress.own(Table).served = [False] * len(self.diners)

    def fits(self, progress: Progress) -> bool:
        return len(progress.own(Table).served) == len(self.diners)

    def skip(self, game: Game, progress: Progress) -> None:
        table = progress.own(Table)
        table.served, table.cook_served, table.seated = [True] * len(self.diners), True, True

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        table = progress.own(Table)
        if table.cook_served:
            yield Spot(*tile_middle(*self.own_seat.at), self.sit, partial(self._sit, game, progress), _REACH)
        elif not progress.amount:
            yield Spot(*tile_middle(*self.pot), self.fetch, partial(self._fetch, game, progress), 34)
        elif all(table.served):
            waits = partial(talk, game, self.nobody_comes, dims=False)
            yield Spot(*tile_middle(*self.spare_seat.at), self.set_down, waits, _REACH)
            yield Spot(*tile_middle(*self.cook_waits.at), self.set_down, partial(self._give_last, game, progress), 20)
        else:
            for index, diner in enumerate(self.diners):
                if not table.served[index]:
                    yield Spot(*tile_middle(*diner.at), self.serve, partial(self._start, game, progress, index), _REACH)

    def _fetch(self, game: Game, progress: Progress) -> None:
        table = progress.own(Table)
        progress.amount = min(self.tray, table.served.count(False)) or 1
        sparkle(game, "edengo:gathered", game.player.x, game.player.y - 28)
        if all(table.served):
            talk(game, self.one_left, dims=False)

    def _start(self, game: Game, progress: Progress, index: int) -> None:
        table = progress.own(Table)
        if self.diners[index].helping:
            table.diner, table.rice, table.off_by = index, 0.0, 0
        else:
            self._served(game, progress, index)
            talk(game, self.diners[index].says, dims=False)

    def _served(self, game: Game, progress: Progress, index: int) -> None:
        table = progress.own(Table)
        table.served[index], table.diner, table.off_by = True, None, 0
        progress.amount -= 1
        diner = self.diners[index]
        sparkle(game, "edengo:alley_served", *tile_middle(*(diner if diner.helping else self.own_seat).bowl))

    def _give_last(self, game: Game, progress: Progress) -> None:
        progress.amount, progress.own(Table).cook_served = 0, True
        sparkle(game, "edengo:alley_received", *tile_middle(*self.cook_waits.at))
        talk(game, self.for_the_cook, dims=False)

    def _sit(self, game: Game, progress: Progress) -> None:
        game.player.position = tile_middle(*self.own_seat.at)
        progress.own(Table).seated = True

    def tick(self, game: Game, progress: Progress) -> bool:
        table = progress.own(Table)
        if table.diner is not None:
            index, rice = table.diner, table.rice
            diner = self.diners[index]
            if game.held(Button.INTERACT):
                table.rice = (rice + 1 / ticks(self.scoop_seconds)) % _FULL
                if int(table.rice) != int(rice):
                    game.shell.play("edengo:alley_scoop")
            elif int(rice) == diner.helping:
                self._served(game, progress, index)
                murmur(game, diner.says)
            else:
                table.diner, table.off_by, table.slipped = None, int(rice) - diner.helping, progress.clock
                game.shell.play("edengo:not_yet")
        return table.seated

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return progress.own(Table).diner is not None

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if progress.amount else None

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        cook = self.spare_seat if progress.own(Table).cook_served else self.cook_waits
        return {diner.person: diner.mark for diner in self.diners} | {self.cook: cook.mark}

    def target(self, game: Game, progress: Progress) -> Point | None:
        if progress.amount and all(progress.own(Table).served):
            return None
        places = (Point(spot.x, spot.y) for spot in self.spots(game, progress))
        return min(places, key=lambda at: math.dist(at, game.player.position))

    def status(self, game: Game, progress: Progress) -> str:
        table = progress.own(Table)
        count = f"{sum(table.served) + table.cook_served}/{len(self.diners) + 1}"
        if table.cook_served:
            return f"{count}\n{self.sit}"
        return f"{count}\n{self.whose}" if progress.amount and all(table.served) else count

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        if self.holds_player(game, progress):
            return [_gauge(game, frame)]
        return []

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        table = progress.own(Table)
        laid: list[tuple[Seat, int]] = [(self.spare_seat, HELPINGS * table.cook_served)]
        for diner, served in zip(self.diners, table.served, strict=True):
            laid.append((diner, diner.helping * served))
            if not diner.helping:
                laid.append((self.own_seat, 2 * served))
            if not served and not game.paused:
                x, y = tile_middle(*diner.at)
                y += -26 if diner.at[1] < diner.bowl[1] else 23
                frame.sprite("edengo:alley_wish", x, y, _SIZES[diner.helping], layer=Layer.EFFECTS)
        for seat, helping in laid:
            x, y = tile_middle(*seat.bowl)
            frame.sprite("edengo:alley_bowl", x, y, _SIZES[helping], game.tick / 60 + x, depth=y + 20)
        for seat in [seat for seat, helping in laid if helping][::3]:
            frame.light(*tile_middle(*seat.bowl), 90, _GLOW, 1.25)
        for index in range(int(progress.amount)):
            x, y = game.player.x + maths.sin(game.tick / 9) * index * 0.5, game.player.y - 20 - index * 3
            frame.sprite("edengo:alley_bowl", x, y, "heaped" if all(table.served) else "empty", layer=Layer.EFFECTS)
        if progress.stage == "doing" and not game.paused:
            self._draw_scoop(game, frame, progress)

    def _draw_scoop(self, game: Game, frame: Frame, progress: Progress) -> None:
        table = progress.own(Table)
        x, y = to_view(frame, *game.player.position)
        if table.off_by and progress.clock - table.slipped < ticks(2.5):
            words = self.too_much if table.off_by > 0 else self.too_little
            caption(game, frame, words, x, y + 26, 8, _GLOW)
        if table.diner is None:
            return
        gauge = _gauge(game, frame)
        left, top, wanted = gauge.left + 4, gauge.top, self.diners[table.diner].helping
        box(frame, *gauge, edge=_GLOW, alpha=0.95)
        frame.rect(left + wanted * 28, top + 4, 28, 22, _GLOW, 0.3)
        frame.sprite("edengo:emote", left + wanted * 28 + 14, top + 7, "heart", layer=Layer.SCREEN)
        for index, size in enumerate(_SIZES):
            frame.sprite("edengo:alley_bowl", left + index * 28 + 14, top + 22, size, layer=Layer.SCREEN)
        frame.rect(left, top + 24, round(table.rice * 28), 3, "#fffbea")
        frame.rect(left + round(table.rice * 28), top + 5, 1, 22, "#fffbea")
        prompt(frame, key_name(game, Button.INTERACT), self.let_go, x, top + 30)


def _gauge(game: Game, frame: Frame) -> Rect:
    x, y = to_view(frame, *game.player.position)
    return Rect(round(x - 67), round(y - 92), 134, 46)


ACTIVITIES = (LayTable,)
