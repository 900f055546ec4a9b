"""The `ways` kind: what lies behind the arches between two fights."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from threehearts import Color, Content, Data, Flaw, Record, Ref, Text
from threehearts_art import SoundRef, SpriteRef
from threehearts_story import Action, Condition
from threehearts_world import Map, MapRef

ARCH = "arcana:way"  # The marker of the floor before an arch.
MOST_OPTIONS = 6
Sort = Literal["memory", "gold", "forge", "merchant", "rest", "wager", "elite", "event"]
_Purses = Annotated[float, Field(ge=0, le=100)]
_Share = Annotated[float, Field(ge=0, le=1)]


class Outcome(Data):
    """What comes of a choice. Gold is counted in purses, and a purse is what the chapter's chests hold on average."""

    gold: _Purses = 0
    """How many purses it gives."""
    heal: _Share = 0
    """The share of health that it restores."""
    wound: _Share = 0
    """The share of health that it takes. It never takes the last hit point."""
    omens: tuple[Annotated[str, Ref("omens")], ...] = Field(default=(), max_length=4)
    actions: tuple[Action, ...] = Field(default=(), max_length=16)
    gain: Text = ""
    """A few words on what its actions give. Gold, health and omens describe themselves."""
    loss: Text = ""
    """A few words on what its actions take."""
    after: Text = ""
    """What the player reads before it happens."""


class Risk(Outcome):
    """What may happen in place of an option's own outcome."""

    chance: float = Field(gt=0, lt=1)


class Trial(Data):
    """A condition on the next fight, and what meeting it wins."""

    hits: int | None = Field(default=None, ge=0, le=99)
    """The most blows that the player may take."""
    seconds_a_wave: float | None = Field(default=None, gt=0, le=600)
    """How long the fight may last, for each of its waves."""
    elite: bool = False
    """Whether the elite that the arch showed comes with the last wave."""
    prize: Outcome


class Option(Outcome):
    """One thing that the player can do in a place."""

    text: Text
    price: _Purses = 0
    """How many purses it costs."""
    when: tuple[Condition, ...] = ()
    """It can be chosen only while all of these hold."""
    free: bool = False
    """Whether choosing it leaves the place as it was, so that this or another option can be chosen afterwards."""
    risk: Risk | None = None
    trial: Trial | None = None


class Way(Record):
    """A place behind an arch, with one thing in it to walk up to."""

    goes_with_deleted = True

    sort: Sort
    """A room's `ways` name the sorts that each of its arches may lead to."""
    name: Text
    sign: Text
    """What the arch says that the player will find."""
    icon: SpriteRef
    """It floats in the arch. A memory shows its family's instead, and an elite its affix's."""
    color: Color = "#dfba56"
    """The light in the arch, and in the place."""
    weight: float = Field(default=1, ge=0, le=1000)
    """How often it is drawn among the ways of its sort."""
    chapters: tuple[int, ...] = Field(default=(), max_length=256)
    """The numbers of the chapters that have it. With none, all do."""
    recurs: bool = False
    """Whether one run may draw it at several forks."""
    sprite: SpriteRef
    """What stands in the place. It has the animation `idle`, and may have `spent`."""
    furniture: MapRef | None = None
    """A small map of letters that is laid round the sprite."""
    sound: SoundRef = "arcana:gift"
    """It plays when an option is chosen."""
    prompt: Text = ""
    """The word beside the key. It is the name unless given."""
    text: Text = ""
    """The scene, which is read above the options. Without it, a single option is taken at once."""
    options: tuple[Option, ...] = Field(default=(), max_length=MOST_OPTIONS)
    wares: int = Field(default=0, ge=0, le=MOST_OPTIONS)
    """How many of the chapter's items it sells. With any, each option can be chosen once, and not only one of them."""
    discount: _Share = 0
    """The share by which its wares are cheaper than in the shop."""

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        if not 0 < len(self.options) + self.wares <= MOST_OPTIONS:
            raise Flaw("options", f'a way has 1 to {MOST_OPTIONS} options and "wares" together. Add or remove some.')
        for index, option in enumerate(self.options):
            if option.trial and option.trial.elite and self.sort != "elite":
                raise Flaw(f"options.{index}.trial.elite", 'only a way of the sort "elite" draws one. Change "sort".')
        return self

    def check(self, content: Content) -> Iterator[Flaw]:
        if self.furniture and ((map := content.of(Map)[self.furniture]).tiled or map.width > 13 or map.height > 5):
            yield Flaw("furniture", "must be a map of letters, and at most 13 by 5, so that it fits every byway.")


def check_byway(content: Content, id: str, index: int) -> Iterator[Flaw]:
    map = content.of(Map)[id]
    if map.tiled:
        yield Flaw(f"byways.{index}", f'"{id}" is from Tiled, so no furniture can be laid on it. Use a map of letters.')
        return
    for needed, letter in (("spawn", "S"), ("npc", "N"), (ARCH, "<")):
        if not map.has(content, needed):
            yield Flaw(f"byways.{index}", f'"{id}" has no {needed} tile. Add an "{letter}" to its rows.')
