"""The garden's actions."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from pydantic import Field

from threehearts import Game
from threehearts_art import SoundRef
from threehearts_edengo.kinds.people import GoodRef, LionRef, PersonRef
from threehearts_edengo.kinds.regions import At, Region, RegionRef
from threehearts_edengo.rules import bag, waking
from threehearts_edengo.rules.feedback import announce, murmur, sparkle
from threehearts_edengo.rules.lion_companions import meet
from threehearts_edengo.rules.travel import travel
from threehearts_edengo.state import Plot, garden
from threehearts_rules import ByShape, IdFrom, Quantity, id_among, whole
from threehearts_story import Action, DialogueRef, StoryState
from threehearts_world import EffectRef, tile_middle


class Fleeting(Action):
    """It leaves nothing behind, so it is left out when a region's story is granted."""

    fleeting: ClassVar[bool] = True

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
    good: Annotated[GoodRef | IdFrom, ByShape()]
    count: Quantity = 1

    def run(self, game: Game) -> None:
        if (id := id_among(game, self.good, game.content["goods"])) and (count := whole(game, self.count)):
            bag.give_good(game, id, count)
            announce(game, "edengo.news.got", "goods", id)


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


ACTIONS = (Awaken, GrowClear, Join, Bloom, GiveGood, MeetLion, ShowEffect, PlaySound, Murmur, GoTo)
