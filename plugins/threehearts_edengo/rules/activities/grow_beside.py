"""A clue tells what someone loved. When it is growing beside them, the memory comes up with it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar

from pydantic import Field

from threehearts import Frame, Game, Layer, Point, maths, ticks
from threehearts_edengo.kinds.people import GoodRef, Person, PersonRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.sprites import LANTERN
from threehearts_edengo.kinds.tasks import Activity, Task
from threehearts_edengo.kinds.wants import WIDEST, Step, Wish, Wishing
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.activities.memory_lights import FOLLOWING, HOME, draw_memory
from threehearts_edengo.rules.chores.beds import bed_at
from threehearts_edengo.rules.feedback import announce, sparkle
from threehearts_edengo.rules.goals import where_to_tend
from threehearts_edengo.rules.making import crossing, layout, planning, seeds, wishes
from threehearts_edengo.rules.waking import clearness, grow_clear
from threehearts_edengo.state import Mote, Progress
from threehearts_story import Dialogue, talk
from threehearts_world import Spot, nearest_spot, tile_middle

LISTENS_WITHIN = 30
_AGAIN_WITHIN = 15  # Short, so that it does not stand in front of the beds.
_LOOKS_EVERY = 10
_RISES_TICKS = ticks(1)
_SEEN_WITHIN = 150


@dataclass(slots=True)
class Listening:
    times: int = 0  # For this step.
    blooms: int = 0  # How many beds had ever flowered at the last look.


class GrowBeside(Activity, Wishing):
    """Its motes are the memories, one for each step that has been met."""

    vague: ClassVar[float] = 48
    chatty: ClassVar[bool] = True

    at: At
    person: PersonRef | None = None
    """Who stands there. Without one, a ribbon marks the place."""
    radius: float = Field(default=5, ge=2, le=WIDEST)
    """How near things must be, in tiles."""
    steps: tuple[Step, ...] = Field(min_length=1, max_length=8)
    gives: Mapping[GoodRef, Annotated[int, Field(gt=0, le=100)]] = {}
    """The bag is made up to so many of these with each new clue."""
    clears_by: float = Field(default=0.3, ge=0, le=1)
    """How much clearer the person is at the end."""

    def _step(self, progress: Progress) -> int:
        """The first whose memory has not come home."""
        home = [mote.state == HOME for mote in progress.motes]
        return [*home, False].index(False)

    def _rising(self, progress: Progress) -> Mote | None:
        return next((mote for mote in progress.motes[self._step(progress) :][:1] if mote.state == FOLLOWING), None)

    def _wish(self, index: int) -> Wish:
        earlier = tuple(want for step in self.steps[:index] for want in step.wants)
        return Wish(self.at, self.radius, self.steps[index].wants, earlier)

    def _color(self, game: Game) -> str:
        return game.content.of(Person)[self.person].color if self.person else LANTERN

    def has_ribbon(self) -> bool:
        return not self.person

    def awaits_listening(self, progress: Progress) -> bool:
        return not progress.own(Listening).times and not self._rising(progress)

    def wish(self, game: Game, progress: Progress) -> Wish | None:
        index, times = self._step(progress), progress.own(Listening).times
        if index >= len(self.steps) or not times or self._rising(progress):
            return None
        step = self.steps[index]
        riddle = game.content.of(Dialogue)[step.clue].lines[0].text
        return self._wish(index)._replace(riddle=riddle, plainly=step.plainly * (times > 1), color=self._color(game))

    def clues(self, progress: Progress) -> list[str]:
        """The memories that have come up."""
        met = self.steps if progress.stage == "done" else self.steps[: self._step(progress)]
        return [step.memory for step in met if step.memory]

    def tick(self, game: Game, progress: Progress) -> bool:
        index = self._step(progress)
        if index >= len(self.steps):
            return True
        if mote := self._rising(progress):
            self._carry_home(game, progress, mote, self.steps[index])
        elif progress.clock % _LOOKS_EVERY == 0 and (wish := self.wish(game, progress)):
            self._look(game, progress, wish, index)
        return False

    def _look(self, game: Game, progress: Progress, wish: Wish, index: int) -> None:
        listening, blooms = progress.own(Listening), bag.times_done(game, "bed")
        if wishes.is_met(game, wish):
            sources = [one.middle for want in wish.wants for one in wishes.counted(game, wish, want)]
            x, y = min(sources, key=lambda at: math.dist(at, game.player.position))
            if min(math.dist(at, game.player.position) for at in ((x, y), tile_middle(*self.at))) < _SEEN_WITHIN:
                progress.motes[index : index + 1] = [Mote(x, y, state=FOLLOWING)]
                sparkle(game, "edengo:memory_found", x, y - 10)
        elif blooms != listening.blooms:
            _answer_a_wrong_flower(game, wish)
        listening.blooms = blooms

    def _carry_home(self, game: Game, progress: Progress, mote: Mote, step: Step) -> None:
        """It waits over its flower for a moment, and far from home it keeps with the gardener."""
        home, player, mote.since = tile_middle(*self.at), game.player.position, mote.since + 1
        x, y = home if math.dist(home, player) < _SEEN_WITHIN else (player.x + 14, player.y)
        if mote.since > _RISES_TICKS:
            mote.x, mote.y = mote.x + (x - mote.x) * 0.05, mote.y + (y - mote.y) * 0.05
        if mote.since > _RISES_TICKS and math.dist(home, (mote.x, mote.y)) < 3:
            mote.state, progress.own(Listening).times = HOME, 0
            sparkle(game, "edengo:memory_found", home.x, home.y - 10)
            self._clear(game, 1)
            if step.memory:
                talk(game, step.memory, dims=False)

    def _clear(self, game: Game, steps: int) -> None:
        if self.person:
            grow_clear(game, self.person, clearness(game, self.person) + self.clears_by * steps / len(self.steps))

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        again = progress.own(Listening).times > 0
        if again and nearest_spot(game, crossing.spots(game)):  # A seed may hang just over them.
            return
        if self._step(progress) < len(self.steps) and not self._rising(progress):
            label, reach = ("edengo.listen_again", _AGAIN_WITHIN) if again else ("edengo.listen", LISTENS_WITHIN)
            yield Spot(*tile_middle(*self.at), game.text(label), partial(self._listen, game, progress), reach)

    def _listen(self, game: Game, progress: Progress) -> None:
        listening = progress.own(Listening)
        listening.times, listening.blooms = listening.times + 1, bag.times_done(game, "bed")
        if listening.times == 2:
            game.shell.play("edengo:page")
            return
        talk(game, self.steps[self._step(progress)].clue, dims=False)
        for good, count in self.gives.items() if listening.times == 1 else ():
            if (short := count - bag.count_good(game, good)) > 0:
                bag.give_good(game, good, short)
                announce(game, "edengo.news.got", "goods", good)

    def skip(self, game: Game, progress: Progress) -> None:
        first, tasks = self._step(progress), game.content.of(Task).values()
        region = next((task.region for task in tasks if task.activity is self), game.scene)
        for index in range(first, len(self.steps)):
            planning.grant(game, region, self._wish(index))
        self._clear(game, max(0, len(self.steps) - first))
        progress.motes = [Mote(*tile_middle(*self.at), state=HOME) for _ in self.steps]

    def target(self, game: Game, progress: Progress) -> Point:
        """It leads to the place, and to what a bed that has been sown there needs. The rest is the riddle."""
        wish = self.wish(game, progress)
        if wish is None:
            return tile_middle(*self.at)
        sown = (at for at in _beds_near(game, wish) if (bed := bed_at(game, at)) and not bed.blossoms)
        unmet = (want for want in wish.wants if (measured := wishes.measure(game, wish, want))[0] < measured[1])
        return where_to_tend(game, sown) or tile_middle(*wish.ring(next(unmet, wish.wants[0]))[0])

    def status(self, game: Game, progress: Progress) -> str:
        if self._rising(progress) and math.dist(tile_middle(*self.at), game.player.position) >= _SEEN_WITHIN:
            return game.text("edengo.lead_them_back")
        return f"{self._step(progress)}/{len(self.steps)}" if len(self.steps) > 1 else ""

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage != "doing" or self._step(progress) >= len(self.steps):
            return
        x, y = tile_middle(*self.at)
        if self.has_ribbon():
            frame.sprite("edengo:wish_ribbon", x, y + 6, time=game.tick / 60)
            frame.light(x, y - 8, 46, LANTERN, 1.3)
        if mote := self._rising(progress):
            sprite = self.steps[self._step(progress)].sprite
            draw_memory(game, frame, mote, sprite, self._color(game), min(1, mote.since / _RISES_TICKS * 2), 0)
        elif self.awaits_listening(progress) and not game.paused:
            frame.sprite("edengo:emote", x, y - 30 + maths.sin(game.tick / 12) * 1.5, "ask", layer=Layer.EFFECTS)


def _beds_near(game: Game, wish: Wish) -> list[At]:
    rings = [wish.ring(want) for want in wish.wants]
    return [at for at in layout.all_beds(game) if any(math.dist(at, middle) <= radius for middle, radius in rings)]


def _answer_a_wrong_flower(game: Game, wish: Wish) -> None:
    """The one that has just opened here. A parent of the right flower is told apart from the rest."""
    near = _beds_near(game, wish)
    beds = [bed for at in near if (bed := bed_at(game, at)) and bed.ripe]
    is_crossing = any(bed.at in near for one in crossing.crossings(game) for bed in one.beds)
    if not beds or is_crossing or not any(want.sort == "bed" for want in wish.wants):
        return
    flower, flowers = seeds.flower_of(game, max(beds, key=lambda bed: bed.opened_at)), game.content["flowers"]
    parents = [id for want in wish.wants if want.flower for id in flowers[want.flower].parents or ()]
    if max(bed.opened_at for bed in beds) == bag.times_done(game, "bed"):
        if flower.id in parents:
            announce(game, "edengo.news.half_of_it", "flowers", flower.id)
        elif not any(wishes.takes(want, flower) for want in wish.wants):
            announce(game, "edengo.news.not_that", "flowers", flower.id)


ACTIVITIES = (GrowBeside,)
