"""Laying a table: each bowl is heaped to its guest's liking, and the last one is the cook's."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from pydantic import Field, PositiveFloat, PositiveInt

from threehearts import Button, Frame, Game, Input, Layer, Point, Text, maths, ticks
from threehearts_edengo.bots.moves import HOLD, WAIT, use
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark, Place
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef, talk
from threehearts_ui import box, key_name, prompt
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


class LayTable(Activity):
    """`marks` tells who is served, `amount` counts the bowls in hand, and `numbers` has the scoop under way."""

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
        progress.marks = [0] * len(self.diners)

    def fits(self, progress: Progress) -> bool:
        return len(progress.marks) == len(self.diners)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.marks, progress.numbers = [1] * len(self.diners), {"cook": 1, "seated": 1}

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        if "cook" in progress.numbers:
            yield Spot(*tile_middle(*self.own_seat.at), self.sit, partial(self._sit, game, progress), _REACH)
        elif not progress.amount:
            yield Spot(*tile_middle(*self.pot), self.fetch, partial(self._fetch, game, progress), 34)
        elif all(progress.marks):
            waits = partial(talk, game, self.nobody_comes, dims=False)
            yield Spot(*tile_middle(*self.spare_seat.at), self.set_down, waits, _REACH)
            yield Spot(*tile_middle(*self.cook_waits.at), self.set_down, partial(self._give_last, game, progress), 20)
        else:
            for index, diner in enumerate(self.diners):
                if not progress.marks[index]:
                    yield Spot(*tile_middle(*diner.at), self.serve, partial(self._start, game, progress, index), _REACH)

    def _fetch(self, game: Game, progress: Progress) -> None:
        progress.amount = min(self.tray, progress.marks.count(0)) or 1
        sparkle(game, "edengo:gathered", game.player.x, game.player.y - 28)
        if all(progress.marks):
            talk(game, self.one_left, dims=False)

    def _start(self, game: Game, progress: Progress, index: int) -> None:
        if self.diners[index].helping:
            progress.numbers = {"diner": index, "rice": 0}
        else:
            self._served(game, progress, index)
            talk(game, self.diners[index].says, dims=False)

    def _served(self, game: Game, progress: Progress, index: int) -> None:
        progress.marks[index], progress.amount, progress.numbers = 1, progress.amount - 1, {}
        diner = self.diners[index]
        sparkle(game, "edengo:alley_served", *tile_middle(*(diner if diner.helping else self.own_seat).bowl))

    def _give_last(self, game: Game, progress: Progress) -> None:
        progress.amount, progress.numbers = 0, {"cook": 1}
        sparkle(game, "edengo:alley_received", *tile_middle(*self.cook_waits.at))
        talk(game, self.for_the_cook, dims=False)

    def _sit(self, game: Game, progress: Progress) -> None:
        game.player.position = tile_middle(*self.own_seat.at)
        progress.numbers["seated"] = 1

    def tick(self, game: Game, progress: Progress) -> bool:
        numbers = progress.numbers
        if "diner" in numbers:
            index, rice = int(numbers["diner"]), numbers["rice"]
            diner = self.diners[index]
            if game.held(Button.INTERACT):
                numbers["rice"] = (rice + 1 / ticks(self.scoop_seconds)) % _FULL
                if int(numbers["rice"]) != int(rice):
                    game.shell.play("edengo:alley_scoop")
            elif int(rice) == diner.helping:
                self._served(game, progress, index)
                murmur(game, diner.says)
            else:
                progress.numbers = {"off_by": int(rice) - diner.helping, "slipped": progress.clock}
                game.shell.play("edengo:not_yet")
        return "seated" in numbers

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return "diner" in progress.numbers

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if progress.amount else None

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        cook = self.spare_seat if "cook" in progress.numbers else self.cook_waits
        return {diner.person: diner.mark for diner in self.diners} | {self.cook: cook.mark}

    def target(self, game: Game, progress: Progress) -> Point | None:
        if progress.amount and all(progress.marks):
            return None
        places = (Point(spot.x, spot.y) for spot in self.spots(game, progress))
        return min(places, key=lambda at: math.dist(at, game.player.position))

    def status(self, game: Game, progress: Progress) -> str:
        count = f"{sum(progress.marks) + ('cook' in progress.numbers)}/{len(self.diners) + 1}"
        if "cook" in progress.numbers:
            return f"{count}\n{self.sit}"
        return f"{count}\n{self.whose}" if progress.amount and all(progress.marks) else count

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        laid: list[tuple[Seat, int]] = [(self.spare_seat, HELPINGS * ("cook" in progress.numbers))]
        for diner, served in zip(self.diners, progress.marks, strict=True):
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
            frame.sprite("edengo:alley_bowl", x, y, "heaped" if all(progress.marks) else "empty", layer=Layer.EFFECTS)
        if progress.stage == "doing" and not game.paused:
            self._draw_scoop(game, frame, progress)

    def _draw_scoop(self, game: Game, frame: Frame, progress: Progress) -> None:
        numbers, (x, y) = progress.numbers, to_view(frame, *game.player.position)
        if "off_by" in numbers and progress.clock - numbers["slipped"] < ticks(2.5):
            words = self.too_much if numbers["off_by"] > 0 else self.too_little
            frame.text(words, x, y + 26, 8, _GLOW, align="center", outline=True)
        if "diner" not in numbers:
            return
        left, top, wanted = round(x - 63), round(y - 92), self.diners[int(numbers["diner"])].helping
        box(frame, left - 4, top, 134, 46, edge=_GLOW, alpha=0.95)
        frame.rect(left + wanted * 28, top + 4, 28, 22, _GLOW, 0.3)
        frame.sprite("edengo:emote", left + wanted * 28 + 14, top + 7, "heart", layer=Layer.SCREEN)
        for index, size in enumerate(_SIZES):
            frame.sprite("edengo:alley_bowl", left + index * 28 + 14, top + 22, size, layer=Layer.SCREEN)
        frame.rect(left, top + 24, round(numbers["rice"] * 28), 3, "#fffbea")
        frame.rect(left + round(numbers["rice"] * 28), top + 5, 1, 22, "#fffbea")
        prompt(frame, key_name(game, Button.INTERACT), self.let_go, x, top + 30)

    def demonstrate(self, game: Game, progress: Progress) -> Input:
        numbers = progress.numbers
        if "diner" in numbers:
            return HOLD if numbers["rice"] < self.diners[int(numbers["diner"])].helping + 0.3 else WAIT
        return use(game, self.target(game, progress) or tile_middle(*self.cook_waits.at), 18)


ACTIVITIES = (LayTable,)
