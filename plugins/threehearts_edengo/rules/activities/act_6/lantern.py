"""In the dark, the gardener turns the lantern on every companion and lion, and each sends a light to the closed heart.

Nothing is counted on the screen. Each light sounds the next note of the garden's tune.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pydantic import PositiveFloat

from threehearts import FULL_TILT, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_art import INK
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.sprites import blend, draw_lion
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, along_arc, draw_star
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.bonds import bond_with, company, gathered_light
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.waking import awaken, grow_clear, position_of
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_ui import assists, key_name, prompt_row
from threehearts_world import Body, Spot, tile_middle

BEAM = 0.3  # radians to each side
_TURNS = 0.022  # radians a tick
_FLIGHT = 50
_REACH = 44
_HELD_BREATH = ticks(4.5)  # From the last call until the ice goes.
_TUNE = (1, 2, 3, 4, 3, 2, 3, 5, 1, 5)
_MOST_ABREAST, _ARM_SPAN = 10, 20
_DARK, _UNLIT = 0.5, "#4c4a94"
_BAR, _NAMED_TICKS, _TOLD_TICKS = 26, ticks(1.6), ticks(4)


def _lions(game: Game) -> list[str]:
    return [id for id in garden(game).lions if id in game.content["lions"]]


@dataclass(slots=True)
class Lantern:
    taken: bool = False
    beam: float = math.pi / 2  # Its angle.
    calling: int = 0  # Ticks for which it has been held on someone.


class CallLights(Activity):
    """Each mote is one who has been called on. Its `state` is the light that has arrived from them."""

    person: PersonRef
    at: At
    seconds: PositiveFloat = 0.5
    """For each to answer."""
    take_up: Text
    turn: Text
    call: Text
    people_label: Text
    """It is shown once every companion has answered."""
    lions_label: Text
    """It is shown once every lion has."""

    def _take_up(self, progress: Progress) -> None:
        progress.own(Lantern).taken = True

    def places(self, game: Game) -> dict[str, Point]:
        """People stand an arm's span apart on the landing, and lions hang in two arcs over the water."""
        state, (x, y) = garden(game), tile_middle(*self.at)
        people = [id for id in company(game) if id != self.person]
        places = {}
        rows = math.ceil(len(people) / _MOST_ABREAST)
        for index, id in enumerate(people):
            column, row = divmod(index, rows)
            across = column - (len(people[row::rows]) - 1) / 2
            places[id] = Point(x + across * _ARM_SPAN, y + 38 + (row + 0.5) * 58 / rows - 6)
        lions = _lions(game)
        for index, id in enumerate(lions):
            angle, outer = math.pi * (0.86 + 1.28 * index / max(1, len(lions) - 1)), index % 2
            places[id] = Point(x + maths.cos(angle) * (185 + outer * 80), y + 34 + maths.sin(angle) * (76 + outer * 38))
        if state.lion and state.lion.name in lions:
            places[state.lion.name] = Point(state.lion.x, state.lion.y)
        return places

    def uncalled(self, game: Game, progress: Progress) -> list[tuple[float, str, Point]]:
        """Nearest to the beam first, each with the turn that would point it at them."""
        called, (x, y), beam = {mote.name for mote in progress.motes}, tile_middle(*self.at), progress.own(Lantern).beam
        turns = [
            (math.remainder(maths.atan2(at.y - y, at.x - x) - beam, math.tau), id, at)
            for id, at in self.places(game).items()
            if id not in called
        ]
        return sorted(turns, key=lambda one: abs(one[0]))

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*tile_middle(*self.at), self.take_up, partial(self._take_up, progress), _REACH - 4)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        near = math.dist(game.player.position, tile_middle(*self.at)) <= _REACH
        return near and progress.own(Lantern).taken

    def tick(self, game: Game, progress: Progress) -> bool:
        lantern = progress.own(Lantern)
        if not self.holds_player(game, progress):
            return False
        (x, y), player = tile_middle(*self.at), game.player
        player.position = player.x + (x - 22 - player.x) * 0.1, player.y + (y + 4 - player.y) * 0.1
        game.component(player, Body).facing = math.pi / 2  # So that the summoned lion floats behind.
        lantern.beam += game.input.move_x / FULL_TILT * _TURNS
        uncalled = self.uncalled(game, progress)
        if uncalled and abs(uncalled[0][0]) <= BEAM and game.held(Button.INTERACT):
            lantern.calling += 1
            if lantern.calling >= ticks(self.seconds):
                _, id, at = uncalled[0]
                lantern.calling = 0
                progress.motes.append(Mote(at.x, at.y - 12, id, since=progress.clock))
        for index, mote in enumerate(progress.motes):
            if progress.clock - mote.since >= _FLIGHT and (bond := bond_with(game, mote.name)):
                if not mote.state:
                    game.shell.play(f"edengo:ferry_chime_{_TUNE[index % len(_TUNE)]}")
                mote.state = bond.level  # A bond may deepen while the lantern is up.
        grow_clear(game, self.person, 0.95 * self._share(game, progress))
        if uncalled or progress.clock - max((mote.since for mote in progress.motes), default=0) < _HELD_BREATH:
            return False
        sparkle(game, "edengo:ferry_thaw", x, y - 14)
        awaken(game, self.person)
        return True

    def counted(self, progress: Progress) -> int:
        return sum(mote.state for mote in progress.motes)

    def _share(self, game: Game, progress: Progress) -> float:
        return min(1, self.counted(progress) / max(1, gathered_light(game)))

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        called, companions = {mote.name for mote in progress.motes}, company(game)
        return {
            id: Mark(*at, "hands" if id in called else None, "up", with_lion=False)
            for id, at in self.places(game).items()
            if id in companions
        }

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "raise" if self.holds_player(game, progress) else None

    def is_hushed(self, game: Game, progress: Progress) -> bool:
        return self.holds_player(game, progress)

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "done":
            return
        (x, y), share = position_of(game, self.person), self._share(game, progress)
        called, places = {mote.name for mote in progress.motes}, self.places(game)
        if progress.stage == "doing":
            self._darken(frame, progress, [at for id, at in places.items() if id not in called])
        self._draw_lions(game, frame, places, called)
        frame.light(x, y - 8, 50 + share * 220, "#fff0d0", 1.25)
        if progress.stage == "doing":
            self._draw_lights(game, frame, progress)
        if is_playing(game, progress) and self.holds_player(game, progress):
            waiting = len(called) < len(places)
            if waiting:
                self._draw_beam(game, frame, progress)
            self._draw_words(game, frame, progress, waiting)

    def _darken(self, frame: Frame, progress: Progress, unlit: list[Point]) -> None:
        """Those who have not been called keep their light to themselves."""
        dark = _DARK * min(1, (progress.clock + 30) / 60)
        red, green, blue = (part * (1 - dark) for part in frame.ambient)
        frame.ambient = red, green, blue
        kept = {(round(at.x), round(at.y - 8)) for at in unlit}
        frame.lights[:] = [glow for glow in frame.lights if (round(glow.x), round(glow.y)) not in kept]

    def _draw_lions(self, game: Game, frame: Frame, places: dict[str, Point], called: set[str]) -> None:
        state, lions, middle = garden(game), game.content.of(Lion), tile_middle(*self.at).x
        for index, (id, bond) in enumerate(state.lions.items()):
            if id in lions and not (state.lion and state.lion.name == id):
                at, seconds, lit = places[id], game.tick / 60 + index * 0.7, id in called
                tint, flip = "#ffffff" if lit else _UNLIT, at.x > middle
                for _ in range(1 + lit):  # Lions are translucent, and one that has answered is less so.
                    draw_lion(
                        frame,
                        lions[id],
                        bond.level,
                        *at,
                        seconds,
                        flip=flip,
                        glow=False,
                        tint=tint,
                        layer=Layer.EFFECTS,
                    )
                for ripple in range(4 * lit):
                    half = round(7 - ripple * 1.5 + maths.sin(seconds * 2 + ripple * 2) * 1.5)
                    frame.rect(
                        round(at.x) - half, round(at.y) + ripple * 3, half * 2, 1, lions[id].color, 0.6, Layer.MARKS
                    )

    def _draw_lights(self, game: Game, frame: Frame, progress: Progress) -> None:
        """Each flies in, and joins the others that circle her. After the last they slow, and draw close."""
        (x, y), last = tile_middle(*self.at), max((mote.since for mote in progress.motes), default=0)
        waited = 0 if self.uncalled(game, progress) else max(0, progress.clock - last - _FLIGHT)
        still = min(1, waited / (_HELD_BREATH - _FLIGHT))
        turned = progress.clock - waited * still / 2
        for index, mote in enumerate(progress.motes):
            if giver := _giver(game, mote.name):
                angle, far = index * 2.4 + turned / 80, (16 + index % 5 * 4) * (1 - still**4)
                home = x + maths.cos(angle) * far, y - 12 + maths.sin(angle) * far * 0.7
                flown = min(1, (progress.clock - mote.since) / _FLIGHT)
                left, top = along_arc((mote.x, mote.y), home, flown)
                if flown < 1:
                    draw_star(game, frame, left, top, 1, giver.color)
                else:
                    frame.rect(round(left) - 1, round(top) - 1, 2, 2, blend(giver.color, CREAM, 0.4), 1, Layer.EFFECTS)

    def _draw_beam(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), beam, raised = tile_middle(*self.at), progress.own(Lantern).beam, game.held(Button.INTERACT)
        for step in range(1, 7):
            wide = BEAM * (1.15 - step * 0.09)
            frame.circle(x, y, 40 + step * 42, GOLD, 0.03 + 0.015 * raised, inner=22, start=beam - wide, sweep=2 * wide)
        for far in (50, 100, 160, 230):
            frame.light(x + maths.cos(beam) * far, y + maths.sin(beam) * far, 24 + far * BEAM, CREAM, 0.8)

    def _draw_words(self, game: Game, frame: Frame, progress: Progress, waiting: bool) -> None:
        for top in (0, VIEW_HEIGHT - _BAR):
            frame.rect(0, top, VIEW_WIDTH, _BAR, INK)
        if waiting:
            hints = (key_name(game, "← →"), self.turn), (key_name(game, Button.INTERACT), self.call)
            prompt_row(frame, hints, VIEW_WIDTH / 2, VIEW_HEIGHT - 7 - 12 * assists(game).text_scale)
        words, ticks_left = self._words(game, progress)
        if ticks_left > 0:
            caption(game, frame, words, VIEW_WIDTH / 2, 7, 9, CREAM, ticks_left / 30)

    def _words(self, game: Game, progress: Progress) -> tuple[str, float]:
        """Who has just answered, or that all of their kind have; and how many more ticks that is shown for."""
        since = {mote.name: mote.since for mote in progress.motes}
        people = [id for id in company(game) if id != self.person]
        wholes = [
            (max(since[id] for id in ids) + _TOLD_TICKS - progress.clock, label)
            for ids, label in ((people, self.people_label), (_lions(game), self.lions_label))
            if ids and all(id in since for id in ids)
        ]
        left, label = max(wholes, default=(0, ""))
        if left <= 0 and progress.motes and (giver := _giver(game, progress.motes[-1].name)):
            return giver.name, progress.motes[-1].since + _NAMED_TICKS - progress.clock
        return label, left


def _giver(game: Game, id: str) -> Lion | Person | None:
    return game.content.of(Lion).get(id) or game.content.of(Person).get(id)
