"""The `items`, `recipes` and `quests` kinds."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from threehearts import Content, Flaw, Record, Ref, Text
from threehearts_arcana.kinds.skills import Techniques, Trigger
from threehearts_arcana.kinds.tuning import HeroStats, Rarity, SkillRef
from threehearts_art import SpriteRef

ItemRef = Annotated[str, Ref("items")]
EQUIPMENT = ("weapons", "armors", "accessories")


class Item(Record):
    """A record of the `items` kind: something that the player can hold, wear, use, buy or sell."""

    name: Text
    """What the inventory calls it."""
    description: Text = ""
    """A sentence or two for the inventory and the shop."""
    category: Literal["weapons", "armors", "accessories", "consumables", "materials", "special"]
    """Which tab lists it. One each of weapons, armors and accessories can be worn."""
    rarity: Rarity = "common"
    """It sets the colour of the item's name."""
    icon: SpriteRef = "arcana:icon_shard"
    """The sprite beside its name."""
    chapter: int = Field(default=0, ge=0)
    """The number of the chapter whose chests hold it, and from which the shop sells it. With 0, neither does."""
    price: int = Field(default=0, ge=0)
    """What it costs in gold. With 0, it is neither sold nor bought."""
    stats: HeroStats = HeroStats()
    """What it adds to the player's stats while it is worn. A special item adds them while it is held."""
    triggers: tuple[Trigger, ...] = Field(default=(), max_length=64)
    """What it sets off while it is worn."""
    use: Techniques = ()
    """What using it does. Only consumables can be used."""
    moveset: SkillRef | None = None
    """For a weapon, the id of the `basic` skill that it fights with. Left out, it is the sword's."""
    held: SpriteRef | None = None
    """For a weapon, its sprite in the player's hand, pointing right from its origin. Left out, it is its class's."""

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if self.use and self.category != "consumables":
            raise Flaw("use", 'only "consumables" can be used. Give equipment "triggers".')
        if self.moveset and self.category != "weapons":
            raise Flaw("moveset", 'only "weapons" have one. Remove it, or change the "category".')
        return self

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuses a moveset that is not a basic attack."""
        if self.moveset and content["skills"][self.moveset].type != "basic":
            yield Flaw("moveset", f'"{self.moveset}" cannot go here. Name a skill of type "basic".')

    @property
    def is_equipment(self) -> bool:
        """Whether it is a weapon, an armour or an accessory."""
        return self.category in EQUIPMENT


class Recipe(Record):
    result: ItemRef
    materials: Mapping[ItemRef, PositiveInt] = Field(min_length=1)
    gold: int = Field(default=0, ge=0)


class Quest(Record):
    name: Text
    description: Text = ""
