"""The world's state, and its clock."""

from dataclasses import dataclass, field

from threehearts import Color, Game


@dataclass(slots=True)
class ShownEffect:
    """Particles are worked out from this and its age while drawing, so they cost the rules nothing."""

    id: str
    x: float
    y: float
    born: int
    ends: int
    angle: float = 0.0
    scale: float = 1.0


@dataclass(slots=True)
class Popup:
    text: str  # A number, or a key of `locale/`.
    x: float
    y: float
    born: int
    color: Color
    scale: float
    icon: str | None = None


@dataclass(slots=True)
class WorldState:
    scene: str = ""
    """The scene that entered `map`."""
    map: str = ""
    stamps: list[tuple[str, int, int]] = field(default_factory=list)
    """Maps laid over it, with their tile offsets."""
    doors_shut: bool = False
    doors_moved: int = -1000
    clock: int = 0
    """Ticks since the map was entered, not counting pauses."""
    time: float = 0.0
    """The same, slowed by slow motion and hit-stop."""
    frozen: int = 0
    slowed: int = 0
    slow_scale: float = 1.0
    camera_x: float = 0.0
    """The middle of the view."""
    camera_y: float = 0.0
    shake: float = 0.0
    effects: list[ShownEffect] = field(default_factory=list)
    popups: list[Popup] = field(default_factory=list)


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
    world = game.state(WorldState)
    world.slow_scale, world.slowed = scale, round(ticks)
