"""The `materials` and `reactions` kinds."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Color, Content, Flaw, Game, Record, Ref, Text
from threehearts_world import EffectRef

MaterialRef = Annotated[str, Ref("materials")]
LineKind = Literal["vent", "vein", "damp"]
MOST_MATERIALS = 254  # A cell has a byte for its material, less empty space and the world's edge.


class Material(Record):
    """A record of the `materials` kind: something that a cell of the cave can hold."""

    name: Text
    """What the player is told that it is called."""
    state: Literal["solid", "powder", "liquid", "gas"] = "powder"
    """A solid stays put until it is cut loose, a powder piles up, a liquid flows and a gas rises."""
    density: float = Field(default=1, gt=0, le=1000)
    """Among liquids, and among gases, the denser lies lower."""
    flow: int = Field(default=3, ge=1, le=4)
    """How many cells it moves sideways in a tick."""
    sinks: bool = False
    """Whether it falls, if it is a gas."""
    lifetime: float | None = Field(default=None, ge=0.02, le=1000)
    """How many seconds a cell of it lasts, on average. Without one, it lasts for ever."""
    lingers: bool = False
    """Its lifetime runs only while it moves, so a pocket of it keeps."""
    remains: MaterialRef | None = None
    """What it leaves when its lifetime ends."""
    remains_share: float = Field(default=1, ge=0, le=1)
    """The share of its cells that leave `remains`."""
    rubble: MaterialRef | None = None
    """What digging and blasts leave a little of."""
    debris: MaterialRef | None = None
    """What a solid breaks into, cell for cell, when it is blasted or falls. Without it, chips of itself."""
    conducts: MaterialRef | None = None
    """While a charge runs through it, it acts as this."""

    damage: float = Field(default=0, ge=0, le=10_000)
    """The damage in each second to a body that touches it."""
    heals: float = Field(default=0, ge=0, le=100)
    """The hit points that a hurt body gains from each cell, which is used up."""
    coats: Literal["wet", "oily"] | None = None
    """How it leaves a body that touches it."""
    ignites: bool = False
    """It sets dry bodies alight, and does no damage to wet ones."""
    corrodes: bool = False
    """While it touches the player, a label says so."""
    stifles: float = Field(default=0, ge=0, le=100)
    """How many seconds of breath a second in it takes."""

    colors: tuple[Color, ...] = Field(default=("#5d5c69", "#bfccdc"), min_length=1)
    """Its shades, from dark to light."""
    opacity: float = Field(default=1, ge=0, le=1)
    """How much it hides what is behind it, from 0 to 1."""
    glow: float = Field(default=0, ge=0, le=1)
    """How much light it gives. From 0.5 up, a rising gas is drawn as fire."""
    banded: bool = False
    """It takes the look of each depth band's rock."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuses the materials that are more than a cell can tell apart."""
        materials = content.of(Material)
        if len(materials) > MOST_MATERIALS and self.id in list(materials)[MOST_MATERIALS:]:
            yield Flaw("id", f"the Depths hold at most {MOST_MATERIALS} materials. Remove some.")


class Reaction(Record):
    """A record of the `reactions` kind: what happens where a cell of `b` touches one of `a`."""

    total_limit = (2048, "reactions")

    a: MaterialRef
    """The first of the two materials."""
    b: MaterialRef
    """The second of the two materials."""
    change: MaterialRef
    """The material that the reaction makes."""
    leaves: tuple[MaterialRef | None, MaterialRef | None] | None = None
    """What takes the place of `a` and of `b`. Without it, `a` becomes `change` and `b` becomes air."""
    chance: float = Field(default=0.25, ge=0.0001, le=1)
    """How likely it is on each tick of contact."""
    gives_off: MaterialRef | None = None
    """A material that goes into the air nearby all the while. It also holds `b` in place."""
    gives_off_chance: float = Field(default=0.5, ge=0, le=1)
    """How likely a cell of `gives_off` is on each tick."""
    charge: int = Field(default=0, ge=0, le=255)
    """How many cells a charge runs from a, if that conducts."""
    clouds: bool = False
    """It clouds the view of a player who is near."""
    line: LineKind | None = None
    """What its sample draws. Without it, the state of `change` decides."""
    effect: EffectRef | None = None
    """The effect that shows where it happens."""

    @property
    def pair(self) -> list[str]:
        """The ids of `a` and `b`, sorted."""
        return sorted((self.a, self.b))

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuses a second reaction of one pair, and a charge in what does not conduct."""
        first = next(other for other in content.of(Reaction).values() if other.pair == self.pair)
        if first is not self:
            yield Flaw("b", f'"{first.id}" is already the reaction of these two. Patch that one instead.')
        if self.charge and not content.of(Material)[self.a].conducts:
            yield Flaw("charge", f'"{self.a}" cannot carry a charge. Give it "conducts", or swap a and b.')


def reaction_between(game: Game, a: str, b: str) -> Reaction | None:
    by_pair = game.cached(
        "alchemy:pairs", lambda: {tuple(reaction.pair): reaction for reaction in game.content.of(Reaction).values()}
    )
    return by_pair.get((a, b) if a < b else (b, a))


def line_of(game: Game, reaction: Reaction) -> LineKind:
    state = game.content.of(Material)[reaction.change].state
    return reaction.line or ("vent" if state == "gas" else "damp" if state == "liquid" else "vein")


def name_of(game: Game, material: str) -> str:
    """Its id, if its mod has gone."""
    known = game.content.of(Material).get(material)
    return known.name if known else material
