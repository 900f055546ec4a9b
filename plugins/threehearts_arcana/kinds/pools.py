"""The `pools` kind: oil and water on a room's floor."""

from typing import Annotated, Literal

from pydantic import Field

from threehearts import Color, Data, Record, Ref, Text
from threehearts_art import SoundRef, SpriteRef
from threehearts_world import EffectRef, Light

Element = Literal["fire", "lightning"]
Cell = tuple[int, int]
MOST_TILES, MOST_PRIMERS = 4096, 256  # of one pool on a map. The rest are plain floor.


class Primer(Data):
    """What stands beside a pool, and sets it off when the player strikes it."""

    marker: str = Field(min_length=1)
    sprite: SpriteRef
    """With the animations "idle" and "spent"."""
    light: Light | None = None
    hint: Text


class Reaction(Data):
    """What `on_reaction` is told. They are plain names, so that no other realm has to be present."""

    a: str
    b: str
    change: str


class Colors(Data):
    rim: Color
    body: Color
    sheen: tuple[Color, ...] = Field(min_length=1)
    alpha: float = Field(default=1, gt=0, le=1)


class Pool(Record):
    """Floor tiles whose marker is its id. It can be walked on, and only ever harms monsters."""

    name: Text
    lesson: Text = ""
    """Shown the first time that the player sets one off."""
    element: Element
    reaction: Reaction
    primer: Primer | None = None
    spread: float = Field(gt=0, le=5)
    """Seconds from a tile to the next."""
    lasts: float = Field(gt=0, le=60)
    """On each tile."""
    returns_after: float = Field(ge=0, le=600)
    pulse_every: float = Field(ge=0.05, le=60)
    multiplier: float = Field(ge=0)
    """Of the player's attack, each pulse."""
    inflicts: Annotated[str, Ref("statuses")] | None = None
    coats: Annotated[str, Ref("statuses")] | None = None
    """Given to the monsters that walk in it, whether or not it has been set off."""
    colors: Colors
    spent_colors: Colors
    surge_sprite: SpriteRef
    surge_light: Color
    start_effect: EffectRef
    spread_sound: SoundRef | None = None
    step_sound: SoundRef | None = None
