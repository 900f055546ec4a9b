"""The world's state, and its clock."""

from dataclasses import dataclass, field
from typing import Annotated

from threehearts import Color, Game, Ref
from threehearts_world.measures import TileType

SceneId = Annotated[str, Ref(follows="scenes")]
MapId = Annotated[str, Ref(follows="maps")]
EffectId = Annotated[str, Ref(follows="effects")]
SpriteId = Annotated[str, Ref(follows="sprites")]


@dataclass(slots=True)
class ShownEffect:
    """An effect that is playing. Its sparks are worked out while drawing, so they cost the rules nothing."""

    id: EffectId
    """The id of the effect."""
    x: float
    """The x of its place in the world."""
    y: float
    """The y of its place in the world."""
    born: int
    """The world's `clock` when it began."""
    ends: int
    """The world's `clock` when it ends."""
    angle: float = 0.0
    """The way that it points, in radians."""
    scale: float = 1.0
    """How many times its usual size it is."""


@dataclass(slots=True)
class Popup:
    """A number or a short word that is rising and fading."""

    text: str
    """A number, or a key of `locale/`."""
    x: float
    """The x of the place in the world that it rises from."""
    y: float
    """The y of the place in the world that it rises from."""
    born: int
    """The world's `clock` when it appeared."""
    color: Color
    """The colour of its text."""
    scale: float
    """How many times its usual size it is."""
    icon: SpriteId | None = None
    """The id of a sprite that stands before the text."""
    owner: int | None = None
    """For a number of hit points, the `uid` of the entity that lost or gained them."""
    amount: int = 0
    """The sum that such a number shows."""


@dataclass(slots=True)
class Role:
    """How an entity is to be drawn while a scene is staged."""

    pose: str | None = None
    """The animation that it holds."""
    seconds: float = 0.0
    """How long it has held that pose."""
    alpha: float | None = None
    """How solid it looks, if the staging says so."""
    lift: float = 0.0
    """How many pixels above the ground it floats."""


@dataclass(slots=True)
class WorldState:
    """The current map, the world's clock, the camera and the effects. `enter_map` starts it afresh."""

    scene: SceneId = ""
    """The scene that entered `map`."""
    map: MapId = ""
    """The id of the current map."""
    stamps: list[tuple[MapId, int, int]] = field(default_factory=list)
    """Maps laid over it, with their tile offsets."""
    doors_shut: bool = False
    """Whether the map's door tiles block the way."""
    doors_moved: int = -1000
    """The `clock` when the doors last opened or shut, from which their animation plays."""
    changed: list[tuple[int, int, TileType]] = field(default_factory=list)
    """The column, row and type of each tile that is something else for now. The scene draws these itself."""
    clock: int = 0
    """Ticks since the map was entered, not counting pauses."""
    time: float = 0.0
    """The same, slowed by slow motion and hit-stop."""
    frozen: int = 0
    """How many ticks of hit-stop are left."""
    slowed: int = 0
    """How many ticks of slow motion are left."""
    slow_scale: float = 1.0
    """How fast time passes in slow motion, as a share of its usual pace."""
    camera_x: float = 0.0
    """The x of the point of the world at the middle of the view."""
    camera_y: float = 0.0
    """The y of the point of the world at the middle of the view."""
    shake: float = 0.0
    """How many pixels the view is shaking by."""
    effects: list[ShownEffect] = field(default_factory=list)
    """The effects that are playing, oldest first."""
    popups: list[Popup] = field(default_factory=list)
    """The numbers and words that are rising, oldest first."""
    roles: dict[int, Role] = field(default_factory=dict)
    """While a scene is staged, the role of each of its cast, by `uid`. `draw_actor` follows them."""
    bystanders: float = 1.0
    """How solid those who have no role look. A staged scene lowers it."""


POPUP_TICKS = 48
_SHAKE_DECAY = 0.82


def advance_clock(game: Game) -> float:
    """Call once a tick. Returns how many ticks of world time pass: 1, less in slow motion, 0 in hit-stop."""
    world = game.state(WorldState)
    world.clock += 1
    world.shake = world.shake * _SHAKE_DECAY if world.shake > 0.4 else 0.0
    if world.effects:
        world.effects = [effect for effect in world.effects if effect.ends > world.clock]
    if world.popups and world.clock - world.popups[0].born >= POPUP_TICKS:
        world.popups = [popup for popup in world.popups if world.clock - popup.born < POPUP_TICKS]
    if world.frozen:
        world.frozen -= 1
        return 0.0
    passed = world.slow_scale if world.slowed else 1.0
    world.slowed = max(0, world.slowed - 1)
    world.time += passed
    return passed


def hit_stop(game: Game, ticks: int) -> None:
    """Freeze the world. Several hits give the longest stop, never the sum."""
    world = game.state(WorldState)
    world.frozen = max(world.frozen, ticks)


def slow_motion(game: Game, scale: float, ticks: float) -> None:
    """Let world time pass at `scale` times its usual pace, for so many ticks."""
    world = game.state(WorldState)
    world.slow_scale, world.slowed = scale, round(ticks)
