"""The `yards` kind: the place before a chapter's first fight where weapons are taken up and tried."""

from collections.abc import Iterator

from pydantic import Field

from threehearts import Content, Data, Flaw, Game, Record, Text
from threehearts_arcana.kinds.items import ItemRef
from threehearts_art import SpriteRef
from threehearts_world import EffectRef, Map, MapRef, WorldState


class Rack(Data):
    """A weapon that the player may take for nothing."""

    item: ItemRef
    at: tuple[float, float]
    """In tiles."""
    sprite: SpriteRef
    """What the weapon floats over."""


class Dummy(Data):
    """It shows what each swing does, and never falls."""

    at: tuple[float, float]
    """In tiles."""
    sprite: SpriteRef
    """It has the animations `idle` and `struck`."""
    radius: float = Field(default=8, gt=0, le=64)


class Barricade(Data):
    """It bars the way of a player who has never swung a weapon, until it is cut down."""

    map: MapRef
    """A small map of solid tiles, which is laid over the way."""
    at: tuple[int, int]
    """The column and row of that map's top left corner."""
    sprite: SpriteRef
    """The frames of its `idle` animation are its states, from whole to nearly down, and `down` is what is left."""
    hits: int = Field(default=3, ge=1, le=100)
    hint: Text
    """The words beside the attack key."""
    struck: EffectRef
    """Shown at each hit."""
    falls: EffectRef
    """Shown at the last."""


class Yard(Record):
    goes_with_deleted = True

    map: MapRef
    """A chapter's map."""
    racks: tuple[Rack, ...] = Field(default=(), max_length=64)
    dummies: tuple[Dummy, ...] = Field(default=(), max_length=64)
    barricade: Barricade | None = None

    def check(self, content: Content) -> Iterator[Flaw]:
        for index, rack in enumerate(self.racks):
            if content["items"][rack.item].category != "weapons":
                yield Flaw(f"racks.{index}.item", f'"{rack.item}" is not a weapon. Name an item of "weapons".')
        if self.barricade and content.of(Map)[self.barricade.map].tiled:
            yield Flaw("barricade.map", "a Tiled map cannot be laid over another. Name a map of letters.")


def yard_of(game: Game) -> Yard | None:
    """The current map's. Of several, the last counts."""
    yards = game.cached(yard_of, lambda: {one.map: one for one in game.content.of(Yard).values()})
    return yards.get(game.state(WorldState).map)
