"""The kingdom's own hooks, and their events."""

from dataclasses import dataclass
from typing import Annotated, Literal

from threehearts import Entity, Event, Game, Ref, hookspec
from threehearts_arcana.kinds.items import ItemRef
from threehearts_arcana.kinds.ways import Sort

Feat = Literal["dash", "finisher", "cast", "ultimate", "perfect_dodge"]


@dataclass(frozen=True)
class MonsterSpawnEvent(Event):
    """A monster or a trap has been placed."""

    hook = "on_monster_spawn"
    entity: Entity
    """The monster."""


@dataclass(frozen=True)
class FeatEvent(Event):
    """The player has made a move of note."""

    hook = "on_feat"
    feat: Feat
    """Which move it was. A finisher is the last swing of a combo, and a cast is an active skill."""
    position: tuple[float, float]
    """Where it happened."""


@dataclass(frozen=True)
class FightEvent(Event):
    """The fight in a room has begun, or has been won."""

    hook = "on_fight"
    stage: Literal["begun", "won"]
    """Which of the two."""
    room: str
    """The id of the room within its chapter."""
    type: Literal["normal", "elite", "boss"]
    """What the room holds."""


@dataclass(frozen=True)
class ItemEvent(Event):
    """The player has gained or used an item."""

    hook = "on_item"
    what: Literal["gained", "used"]
    """Which of the two."""
    item: ItemRef
    """The id of the item."""
    count: int
    """How many."""


@dataclass(frozen=True)
class WayEvent(Event):
    """The player has gone through an arch, or has chosen something behind it."""

    hook = "on_way"
    stage: Literal["entered", "chosen"]
    """Which of the two."""
    way: Annotated[str, Ref("ways")]
    """The id of the way."""
    sort: Sort
    """Its sort."""
    choice: str | None = None
    """What was chosen: the index of an option, such as "0", or the id of a ware."""


@hookspec
def on_way(game: Game, event: WayEvent) -> None:
    """Called when the player goes through an arch between two fights, and for each choice that is made there."""


@hookspec
def on_monster_spawn(game: Game, event: MonsterSpawnEvent) -> None:
    """Called when a monster's place is marked in the kingdom, a moment before it can act or be hit."""


@hookspec
def on_feat(game: Game, event: FeatEvent) -> None:
    """Called when the player dashes, finishes a combo, uses a skill or dodges perfectly in the kingdom."""


@hookspec
def on_fight(game: Game, event: FightEvent) -> None:
    """Called when a room of the kingdom shuts its doors, and when its last monster has fallen."""


@hookspec
def on_item(game: Game, event: ItemEvent) -> None:
    """Called after an item has come into the player's bag, or has been used."""
