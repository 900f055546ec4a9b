"""What the plugin saves."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self

from pydantic import AfterValidator, BaseModel, Field, GetCoreSchemaHandler, model_validator
from pydantic_core import core_schema

from threehearts import Game, Ref
from threehearts_alchemy.cave_state import Best, Cache, Haul, Hint, Site
from threehearts_alchemy.creature_state import Din, Mind, Seal, Ward
from threehearts_alchemy.kinds.materials import LineKind
from threehearts_alchemy.kinds.units import Area, Place
from threehearts_alchemy.trial_state import Trial

# The player is told if one of these is set aside.
HeldMaterial = Annotated[str, Ref("materials")]
HeldSpell = Annotated[str, Ref("spells")]
# These only follow a rename.
MaterialId = Annotated[str, Ref(follows="materials")]
SpellId = Annotated[str, Ref(follows="spells")]
BandId = Annotated[str, Ref(follows="depth_bands")]
Attack = Annotated[str, Ref(follows=("spells", "cave_creatures"))]
Dweller = Annotated[str, Ref(follows=("cave_fixtures", "cave_creatures"))]


@dataclass(slots=True)
class Slab:
    """A piece of rock that is falling. Its cells are in the grid, and bear its tag."""

    tag: int
    area: Area
    broken_off: bool = False  # by a fall, so that it gives no new warning
    mass: int = 0  # cells, once it has been weighed
    waits: int = 0  # ticks
    speed: int = 0  # 256ths of a cell a tick
    travel: int = 0  # The part of a cell that it has yet to move by.
    fallen: int = 0  # cells
    blow: int = 0  # The greatest speed at which it has struck anything.


@dataclass(slots=True)
class Falls:
    slabs: list[Slab] = field(default_factory=list)
    cuts: list[tuple[Area, int, bool]] = field(default_factory=list)  # Where to look for more, as `Rockfall.cut` says.
    perched: list[tuple[int, int]] = field(default_factory=list)  # A cell of each piece that lies only on powder.


class Packed(BaseModel):
    """The cells as they are saved: a palette of material ids, and a compressed string for each chunk."""

    columns: int = Field(gt=0)  # in chunks
    rows: int = Field(gt=0)
    palette: list[HeldMaterial]
    laws: str  # A hash of the rules under which its sleeping chunks came to rest.
    awake: list[Area]  # each within a chunk
    chunks: list[str]
    flying: str = ""  # The cells in flight, compressed like a chunk.
    falls: Falls = Field(default_factory=Falls)
    overgrown: bool = False  # Whether its cells say where things grow.

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.chunks) != self.columns * self.rows:
            raise ValueError(f"the grid has {len(self.chunks)} chunks, not {self.columns * self.rows}")
        return self


class Unpacked(Protocol):
    """What saving needs of the living cells, which are the rules' `Matter`."""

    stirred: bool

    def pack(self) -> Packed: ...


class Grid:
    """It stays packed until the Depths ask for its cells, so loading a save imports no numpy."""

    def __init__(self, packed: Packed | None = None, matter: Unpacked | None = None) -> None:
        self.packed, self.matter = packed, matter

    def pack(self) -> Packed:
        if self.matter and (self.matter.stirred or self.packed is None):
            self.packed = self.matter.pack()
        assert self.packed
        return self.packed

    def give_up_matter(self) -> None:
        """Keep only the packed form, so that the living cells can become another moment."""
        self.packed, self.matter = self.pack(), None

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        packed = handler.generate_schema(Packed)
        dump = core_schema.plain_serializer_function_ser_schema(Grid.pack, return_schema=packed)
        return core_schema.no_info_after_validator_function(Grid, packed, serialization=dump)


@dataclass(slots=True)
class Sample:
    a: MaterialId
    b: MaterialId
    change: MaterialId
    depth_band: BandId
    distance: int  # metres


@dataclass(slots=True)
class Sighting:
    sample: Sample
    at: int  # on the world's clock


@dataclass(slots=True)
class Candidate:
    sample: Sample
    lethal: bool = False


@dataclass(slots=True)
class Belief:
    """Confidence in the pair of materials that was last chosen."""

    pair: Annotated[list[MaterialId], AfterValidator(sorted)] = field(default_factory=list)
    times_chosen: int = 0  # in a row
    confidence: int = 0


@dataclass(slots=True)
class Observation:
    station: int
    verdict: int  # 1 agrees, -1 disagrees, 0 neither
    predicted: float  # the share of what was seen
    opposite: float
    at: int


@dataclass(slots=True)
class Line:
    kind: LineKind
    band: BandId
    width: float  # metres
    frozen: bool = False
    points: list[Place] = field(default_factory=list)  # A metre apart. None at all, if the sample is faint.
    fork: int = 0
    branch: int = 0
    usual_predicted: float = 0.0
    usual_opposite: float = 0.0
    observations: list[Observation] = field(default_factory=list)
    result: int = 0  # What the first three of a sort came to.
    moved: int = 0  # What that did to confidence.
    trail: list[Place] = field(default_factory=list)  # Where the player has been in the last second.


@dataclass(slots=True)
class Fork:
    band: BandId
    at: Place
    branches: list[list[Place]]  # Each leads to the next fork, or to the bottom.
    themes: list[str] = field(default_factory=list)  # Of each branch.
    signs: list[str] = field(default_factory=list)  # The theme that each one's sign shows, or "" for none.


@dataclass(slots=True)
class Thing:
    """A fixture, or a creature that the player has not yet come near."""

    id: Dweller
    x: float
    y: float


@dataclass(slots=True)
class Timber:
    """A fixture with `props`, once it has been raised. Its feet are at x and y."""

    id: Dweller
    x: float
    y: float
    top: float
    charred: int = 0  # ticks that it has burnt for
    alight: bool = False


@dataclass(slots=True)
class Missile:
    x: float
    y: float
    vx: float  # pixels a second
    vy: float
    life: int
    source: int
    attack: Attack  # a spell or a creature
    color: str
    damage: int = 0
    arcs: bool = False
    load: list[SpellId] = field(default_factory=list)  # Spells that go off where it ends.


@dataclass(slots=True)
class Hero:
    mana: float = 0.0
    recharge: int = 0
    wish: int = 0  # The chain whose button was last pressed, and for how many more ticks that counts.
    wished: int = 0
    potion: bool = True
    haul: Haul = field(default_factory=Haul)
    hints: dict[str, Hint] = field(default_factory=dict)
    aim: float = 0.0  # radians, clockwise from east
    hover_used: float = 0.0  # from 0 to 1
    hovering: bool = False
    rising: bool = False
    airborne: int = 0
    jump_wished: int = 0
    landed_at: int = -1000
    blocked: int = 0  # ticks spent walking into a wall
    barrier: int = 0
    ward: Ward = field(default_factory=Ward)
    din: Din = field(default_factory=Din)
    clouded: int = 0
    spent: dict[SpellId, int] = field(default_factory=dict)  # spell -> mana


@dataclass(slots=True)
class Expedition:
    seed: int
    max_hp_outside: int
    stage: Literal["forming", "afoot", "down", "bottom"] = "forming"
    stage_began: int = 0
    grid: Grid | None = None
    band_tops: list[tuple[BandId, float]] = field(default_factory=list)
    band: BandId = ""  # The deepest reached.
    band_began: int = 0
    forks: list[Fork] = field(default_factory=list)
    goal: Place = (0.0, 0.0)
    last_way: list[Place] = field(default_factory=list)  # Through the bottom's chamber.
    sites: list[Site] = field(default_factory=list)
    caches: list[Cache] = field(default_factory=list)
    to_beat: Best = field(default_factory=Best)  # The best before this one.
    fixtures: list[Thing] = field(default_factory=list)
    lairs: list[Thing] = field(default_factory=list)
    dozing: list[Thing] = field(default_factory=list)  # Creatures that were met and left behind.
    timbers: list[Timber] | None = None  # None until they have been raised.
    seals: list[Seal] = field(default_factory=list)
    trial: Trial | None = None  # Without one, coming to the goal is enough.
    missiles: list[Missile] = field(default_factory=list)
    hero: Hero = field(default_factory=Hero)
    line: Line | None = None


@dataclass(slots=True)
class AlchemyState:
    state_version: ClassVar[int] = 2

    sample: Sample | None = None
    belief: Belief = field(default_factory=Belief)
    sightings: list[Sighting] = field(default_factory=list)  # The ring buffer, oldest first.
    offer: list[Candidate] = field(default_factory=list)
    wand: list[HeldSpell | None] = field(default_factory=list)
    slot: int = 0  # The one that the editor fills.
    dragged: int | None = None  # The choice that the mouse holds in the editor.
    learnt: list[SpellId] = field(default_factory=list)  # Hints that have done their work.
    expeditions: int = 0
    bottoms: int = 0
    best: Best = field(default_factory=Best)
    run: Expedition | None = None

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int) -> dict[str, Any]:
        """A cave of version 1 has no caches, and its wand had every spell."""
        if run := fields.get("run"):
            spells = ("explosion", "ember", "arc", "spring", "slick", "trident")
            run.setdefault("hero", {})["haul"] = {"spells": [f"alchemy:{name}" for name in spells]}
        return fields


@dataclass(slots=True)
class Flesh:
    """The player's or a creature's body. Times are ticks."""

    vx: float = 0.0
    vy: float = 0.0
    grounded: bool = False
    submerged: float = 0.0
    wet: int = 0
    oily: int = 0
    burning: int = 0
    corroding: int = 0
    breath_used: float = 0.0  # from 0 to 1; at 1 it chokes
    owed: float = 0.0  # Damage too small to have been dealt yet; negative for healing.
    cause: MaterialId | None = None
    crushed_at: int = -1000
    facing: int = 1
    resting: int = 0
    winding: int = 0
    mind: Mind = field(default_factory=Mind)
    sees_player: bool = False


def run_of(game: Game) -> Expedition:
    run = game.state(AlchemyState).run
    assert run, "no expedition is under way"
    return run


def band_at(run: Expedition, y: float) -> str:
    return next((band for band, top in reversed(run.band_tops) if y >= top), run.band_tops[0][0])
