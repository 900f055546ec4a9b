"""The garden's actions."""

from abc import abstractmethod
from typing import ClassVar

from pydantic import Field, PositiveInt

from threehearts import Game
from threehearts_art import SoundRef
from threehearts_edengo import bag, waking
from threehearts_edengo.kinds.people import GoodRef, LionRef, PersonRef
from threehearts_edengo.kinds.regions import At, Region, RegionRef, is_built_in, the_path
from threehearts_edengo.kinds.tasks import is_told
from threehearts_edengo.pride import meet
from threehearts_edengo.signs import announce, murmur, sparkle
from threehearts_edengo.state import Plot, garden
from threehearts_story import Action, DialogueRef, StoryState
from threehearts_world import EffectRef, tile_middle


class Fleeting(Action):
    """It leaves nothing behind, so it is left out when a region's story is granted."""

    @abstractmethod
    def run(self, game: Game) -> None: ...


class Awaken(Action):
    person: PersonRef

    def run(self, game: Game) -> None:
        waking.awaken(game, self.person)


class GrowClear(Action):
    person: PersonRef
    share: float = Field(gt=0, le=1)

    def run(self, game: Game) -> None:
        waking.grow_clear(game, self.person, self.share)


class Join(Action):
    person: PersonRef

    def run(self, game: Game) -> None:
        waking.join(game, self.person)


class Bloom(Action):
    """It also sets the flag of the region's id and "_bloomed"."""

    region: RegionRef

    def run(self, game: Game) -> None:
        garden(game).plots.setdefault(self.region, Plot())
        waking.bloom(game, game.content.of(Region)[self.region])
        story = game.state(StoryState)
        story.flags = sorted({*story.flags, f"{self.region}_bloomed"})


class GiveGood(Action):
    good: GoodRef
    count: PositiveInt = 1

    def run(self, game: Game) -> None:
        bag.add(game, self.good, self.count)
        announce(game, "edengo.news.got", "goods", self.good)


class MeetLion(Action):
    lion: LionRef

    def run(self, game: Game) -> None:
        meet(game, self.lion)


class ShowEffect(Fleeting):
    effect: EffectRef
    at: At | None = None
    """At the gardener unless given."""

    def run(self, game: Game) -> None:
        sparkle(game, self.effect, *(tile_middle(*self.at) if self.at else game.player.position))


class PlaySound(Fleeting):
    sound: SoundRef

    def run(self, game: Game) -> None:
        game.shell.play(self.sound)


class Murmur(Fleeting):
    dialogue: DialogueRef

    def run(self, game: Game) -> None:
        murmur(game, self.dialogue)


class GoTo(Fleeting):
    """Travel to a region, unless it is an act that is not open yet. A first arrival ends a run as "cleared"."""

    leaves_scene: ClassVar[bool] = True
    region: RegionRef

    def run(self, game: Game) -> None:
        travel(game, self.region)


def admit(game: Game, region: Region) -> bool:
    """Whether one may walk in, or else say why not. An act needs those before it, and a mod's region does not."""
    state = garden(game)
    earlier = [one for one in the_path(game) if one.act < region.act and is_built_in(one)]
    if region.id in state.plots or not earlier or not is_built_in(region):
        return True
    if earlier[-1].id in state.plots and is_told(game, earlier[-1]) and state.soil >= region.soil_needed:
        return True
    game.shell.play("edengo:not_yet")
    game.shell.notify(game.text("edengo.not_open", name=region.name))
    return False


def travel(game: Game, region: str) -> None:
    if not admit(game, game.content.of(Region)[region]):
        return
    plots = garden(game).plots
    if not plots.setdefault(region, Plot()).visited and game.scene in plots:
        game.outcome = "cleared"
    game.shell.play("edengo:gate")
    game.go(region)


ACTIONS = (Awaken, GrowClear, Join, Bloom, GiveGood, MeetLion, ShowEffect, PlaySound, Murmur, GoTo)
