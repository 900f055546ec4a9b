"""The gardener turns the lantern on every companion and lion, and each one's light streams to the closed heart."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pydantic import PositiveFloat

from threehearts import FULL_TILT, VIEW_WIDTH, Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.sprites import draw_lion
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules.activities.act_6.drawing import CREAM, GOLD, along_arc, draw_hints, draw_star
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.bonds import bond_with, company, gathered_light
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.waking import awaken, grow_clear, position_of
from threehearts_edengo.state import Mote, Progress, garden
from threehearts_world import Body, Spot, tile_middle, to_view

BEAM = 0.3  # radians to each side
_TURNS = 0.022  # radians a tick
_FLIGHT = 50
_REACH = 44
_GLOWS_FOR = 100  # ticks, once all the light is in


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
    lions_label: Text

    def _take_up(self, progress: Progress) -> None:
        progress.own(Lantern).taken = True

    def places(self, game: Game) -> dict[str, Point]:
        """People stand in two rows on the landing, and lions hang in two arcs over the water."""
        state, (x, y) = garden(game), tile_middle(*self.at)
        people = [id for id in company(game) if id != self.person]
        places = {}
        for index, id in enumerate(people):
            across = index / max(1, len(people) - 1) * 2 - 1
            places[id] = Point(x + across * 96, y + 58 + index % 2 * 24 - across**2 * 12)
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
                sparkle(game, "edengo:ferry_given", at.x, at.y - 12)
        for mote in progress.motes:
            if progress.clock - mote.since >= _FLIGHT and (bond := bond_with(game, mote.name)):
                if not mote.state:
                    game.shell.play(f"edengo:ferry_chime_{len(progress.motes) % 3 + 1}")
                mote.state = bond.level  # A bond may deepen while the lantern is up.
        grow_clear(game, self.person, 0.95 * self._share(game, progress))
        if uncalled or progress.clock - max((mote.since for mote in progress.motes), default=0) < _GLOWS_FOR:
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
            id: Mark(*at, "cheer" if id in called and progress.stage == "doing" else None, "up", with_lion=False)
            for id, at in self.places(game).items()
            if id in companions
        }

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "raise" if self.holds_player(game, progress) else None

    def target(self, game: Game, progress: Progress) -> Point:
        return tile_middle(*self.at)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "done":
            return
        state, (x, y), share = garden(game), position_of(game, self.person), self._share(game, progress)
        lions, places = game.content.of(Lion), self.places(game)
        called = {mote.name for mote in progress.motes}
        for index, (id, bond) in enumerate(state.lions.items()):
            if id in lions and not (state.lion and state.lion.name == id):
                at, seconds = places[id], game.tick / 60 + index * 0.7
                for _ in range(1 + (id in called)):  # Lions are translucent, and one that has answered is less so.
                    draw_lion(
                        frame, lions[id], bond.level, *at, seconds, flip=at.x > x, glow=False, layer=Layer.EFFECTS
                    )
        frame.light(x, y - 8, 60 + share * 260, "#fff0d0", 1.25)
        self._draw_streams(game, frame, progress)
        if is_playing(game, progress) and self.holds_player(game, progress):
            self._draw_beam(game, frame, progress)
            self._draw_count(game, frame, progress)
            draw_hints(game, frame, ("← →", self.turn), (Button.INTERACT, self.call))

    def _draw_streams(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), lions, people = tile_middle(*self.at), game.content.of(Lion), game.content.of(Person)
        for index, mote in enumerate(progress.motes):
            if giver := lions.get(mote.name) or people.get(mote.name):
                age = progress.clock - mote.since if progress.stage == "doing" else game.tick + index * 23
                at = along_arc(
                    (mote.x, mote.y), (x, y - 10), age / _FLIGHT % 1 if mote.state else min(1, age / _FLIGHT)
                )
                behind = along_arc((mote.x, mote.y), (x, y - 10), max(0, age / _FLIGHT % 1 - 0.2))
                frame.line(behind, at, 1, giver.color, 0.7)
                draw_star(game, frame, *at, 0.6 if mote.state else 1.4, giver.color)

    def _draw_beam(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), beam, raised = tile_middle(*self.at), progress.own(Lantern).beam, game.held(Button.INTERACT)
        for side in (-BEAM, BEAM):
            dx, dy = maths.cos(beam + side), maths.sin(beam + side)
            frame.line((x + dx * 26, y + dy * 26), (x + dx * 280, y + dy * 280), 1 + raised, GOLD, 0.35 + 0.25 * raised)
        frame.circle(x, y, 34 + 4 * raised, GOLD, 0.9, inner=30, start=beam - BEAM, sweep=2 * BEAM)
        for turn, _, at in self.uncalled(game, progress):
            frame.circle(*at, 9, CREAM, 1 if abs(turn) <= BEAM else 0.45, Layer.MARKS, inner=7.5, squash=0.45)

    def _draw_count(self, game: Game, frame: Frame, progress: Progress) -> None:
        state, middle, arrived = garden(game), VIEW_WIDTH / 2, [mote for mote in progress.motes if mote.state]
        lions = sum(mote.name in state.lions for mote in arrived)
        text = f"{self.counted(progress)} / {gathered_light(game)}"
        caption(game, frame, text, middle, 272, 18, GOLD, bold=True)
        text = f"{self.people_label} {len(arrived) - lions}/{len(company(game))}"
        text += f"    {self.lions_label} {lions}/{len(_lions(game))}"
        caption(game, frame, text, middle, 296, 8)
        for mote in progress.motes[-1:]:
            giver = game.content.of(Lion).get(mote.name) or game.content.of(Person).get(mote.name)
            if giver and (bond := bond_with(game, mote.name)) and progress.clock - mote.since < _GLOWS_FOR:
                x, y = to_view(frame, mote.x, mote.y - 28)
                caption(game, frame, f"{giver.name} +{bond.level}", x, y, 8, CREAM)
