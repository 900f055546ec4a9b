"""The `items`, `recipes` and `quests` kinds."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from threehearts import Flaw, Record, Ref, Text
from threehearts_arcana.kinds.skills import Techniques, Trigger
from threehearts_arcana.kinds.tuning import HeroStats
from threehearts_art import SpriteRef

ItemRef = Annotated[str, Ref("items")]
EQUIPMENT = ("weapons", "armors", "accessories")


class Item(Record):
    name: Text
    description: Text = ""
    category: Literal["weapons", "armors", "accessories", "consumables", "materials", "special"]
    rarity: Literal["common", "uncommon", "rare", "epic", "legendary"] = "common"
    icon: SpriteRef = "arcana:icon_shard"
    chapter: int = Field(default=0, ge=0)
    """Whose chests hold it, and from when the shop has it. 0 is neither."""
    price: int = Field(default=0, ge=0)
    stats: HeroStats = HeroStats()
    """While it is equipped; for a special item, while it is held."""
    triggers: tuple[Trigger, ...] = Field(default=(), max_length=64)
    use: Techniques = ()

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if self.use and self.category != "consumables":
            raise Flaw("use", 'only "consumables" can be used. Give equipment "triggers".')
        return self

    @property
    def is_equipment(self) -> bool:
        return self.category in EQUIPMENT


class Recipe(Record):
    result: ItemRef
    materials: Mapping[ItemRef, PositiveInt] = Field(min_length=1)
    gold: int = Field(default=0, ge=0)


class Quest(Record):
    name: Text
    description: Text = ""
