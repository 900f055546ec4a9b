"""Everything that Arcana remembers. Timers count ticks of world time."""

import math
from dataclasses import dataclass, field
from typing import Literal

from threehearts import Game, maths


@dataclass(slots=True)
class Zone:
    """With a `length`, a line that starts at x, y. Otherwise a disc, cut to a ring by `inner` or a cone by `arc`."""

    x: float
    y: float
    angle: float = 0.0
    radius: float = 0.0
    inner: float = 0.0
    arc: float = math.tau
    length: float = 0.0
    width: float = 0.0

    def touches(self, x: float, y: float, radius: float) -> bool:
        """Whether a round hurtbox overlaps it."""
        dx, dy = x - self.x, y - self.y
        if self.length:
            cos, sin = maths.cos(self.angle), maths.sin(self.angle)
            along, across = dx * cos + dy * sin, abs(dy * cos - dx * sin)
            return math.hypot(max(0, -along, along - self.length), max(0, across - self.width / 2)) <= radius
        distance = math.hypot(dx, dy)
        if not self.inner - radius <= distance <= self.radius + radius:
            return False
        beyond = abs(math.remainder(maths.atan2(dy, dx) - self.angle, math.tau)) - self.arc / 2
        if beyond <= 0:
            return True
        along = distance * maths.cos(beyond)  # Measured along the nearer straight edge of the cone.
        return math.hypot(max(0, self.inner - along, along - self.radius), distance * maths.sin(beyond)) <= radius

    def point_at(self, distance: float) -> tuple[float, float]:
        return self.x + maths.cos(self.angle) * distance, self.y + maths.sin(self.angle) * distance

    def stretch(self, start: float, end: float) -> "Zone":
        """The part of a line between two distances. It never reaches outside the line."""
        start, end = min(max(0, start), self.length - 0.01), min(end, self.length)
        x, y = self.point_at(start)
        return Zone(x, y, self.angle, self.radius, self.inner, self.arc, max(0.01, end - start), self.width)


Motion = Literal["still", "charge", "leap", "shot"]
MindMode = Literal["arriving", "free", "attacking", "recovering", "staggered", "changing"]
LONG_AGO = 10_000.0


@dataclass(slots=True)
class Blow:
    """One zone of a monster's attack, from its warning to its end."""

    source: int
    attack: str
    zone: Zone
    warning: float
    lasts: float
    motion: Motion = "still"
    speed: float = 0.0  # pixels a tick, for what travels along a line
    age: float = 0.0
    spent: bool = False  # It has hit the player, or been perfectly dodged.

    @property
    def front(self) -> float:
        return min(self.zone.length, (self.age - self.warning) * self.speed)

    def hitbox(self) -> Zone | None:
        if self.age < self.warning:
            return None
        if not self.speed:
            return self.zone
        return self.zone.stretch(self.front - max(self.zone.width / 2, self.speed), self.front + self.zone.width / 2)


def within_reach(blows: list[Blow], x: float, y: float, radius: float) -> list[Blow]:
    """A quick sieve before `hitbox`: what travels only touches things about as far from its start as its front is."""
    hypot, near = math.hypot, []
    for blow in blows:
        zone, speed = blow.zone, blow.speed
        most = radius + zone.width + speed + speed
        if not speed:
            near.append(blow)
        elif -most <= hypot(x - zone.x, y - zone.y) - (blow.age - blow.warning) * speed <= most:
            across = (y - zone.y) * maths.cos(zone.angle) - (x - zone.x) * maths.sin(zone.angle)
            if -most <= across <= most:
                near.append(blow)
    return near


@dataclass(slots=True)
class Ailment:
    """A status on its bearer."""

    left: float
    age: float = 0.0
    source: int | None = None


@dataclass(slots=True)
class Boon:
    stats: dict[str, float]
    left: float
    skill: str


@dataclass(slots=True)
class Cut:
    """A hitbox of the player's: a swing, a burst or a bolt."""

    skill: str
    zone: Zone
    damage: float
    multiplier: float
    lasts: float
    age: float = 0.0  # Negative while it waits.
    speed: float = 0.0
    knockback: float = 0.0
    heavy: bool = False
    pierces: bool = True
    breaks_shots: bool = False
    color: str = "#faf8f1"
    sprite: str | None = None
    backhand: bool = False
    inflicts: str | None = None
    element: str | None = None
    direct: bool = True  # Not set off by a trigger. Only these set off triggers in turn, or stop time.
    struck: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Surge:
    """Fire or lightning on a puddle, from its start until the puddle is back."""

    start: tuple[int, int]  # a tile
    age: float = 0.0
    rings: int = 0  # How many rings of tiles round the start it has reached.


@dataclass(slots=True)
class Mind:
    """A monster's component."""

    mode: MindMode = "free"
    timer: float = 0.0
    started: float = 0.0  # The length that `timer` began with.
    attack: str | None = None
    ready_at: dict[str, float] = field(default_factory=dict)  # attack -> world time
    phase: int = 1
    heading: float = 0.0
    pace: float = 0.0
    push_x: float = 0.0
    push_y: float = 0.0
    height: float = 0.0
    statuses: dict[str, Ailment] = field(default_factory=dict)
    in_lava: float = 0.0
    attacks_made: int = 0
    embraced: float = 0.0  # How long the player has stayed near.
    summoned: bool = False


@dataclass(slots=True)
class Hero:
    mana: float = 0.0
    mode: Literal["free", "acting", "dashing", "down"] = "free"
    age: float = 0.0  # Time in this mode.
    skill: str = ""
    move: int = 0
    released: bool = False
    aim: float = 0.0
    since_swing: float = LONG_AGO
    next_swing: int = 0
    buffered: str | None = None  # The name of a button.
    buffered_for: int = 0
    ready_at: dict[str, float] = field(default_factory=dict)
    dash_from: tuple[float, float] = (0.0, 0.0)
    dash_left: float = 0.0
    dodged: bool = False
    sure_critical: bool = False
    safe_for: float = 0.0
    push_x: float = 0.0
    push_y: float = 0.0
    push_can_kill: bool = False
    guarded_for: float = 0.0
    in_lava: float = 0.0
    statuses: dict[str, Ailment] = field(default_factory=dict)
    boons: list[Boon] = field(default_factory=list)
    charged: bool = False  # The selected ultimate can be used.
    shown_hp: float = 0.0  # Trails the real value, to show what was just lost.


@dataclass(slots=True)
class Run:
    chapter: str = ""
    room: int = 0  # The first that is not finished.
    stage: Literal["approach", "fight", "reward", "done"] = "approach"
    waves_left: int = 0
    lull: float = 0.0
    drawn: dict[str, int] = field(default_factory=dict)  # monster -> how many have been spawned
    reward_at: tuple[float, float] = (0.0, 0.0)
    offer: list[str] = field(default_factory=list)
    picks_owed: int = 0  # Memories still to be chosen on coming back with none.
    opened_chests: list[tuple[float, float]] = field(default_factory=list)
    gold: int = 0
    materials: dict[str, int] = field(default_factory=dict)
    kills: int = 0
    perfect_dodges: int = 0
    boss_shown_hp: float = 0.0
    hero: Hero = field(default_factory=Hero)
    blows: list[Blow] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    surges: list[Surge] = field(default_factory=list)


@dataclass(slots=True)
class Result:
    outcome: Literal["cleared", "defeated", "fled"]
    chapter: str
    monster: str | None = None
    attack: str | None = None
    gold_lost: int = 0
    materials_lost: int = 0


@dataclass(slots=True)
class ArcanaState:
    gold: int = 0
    gauge: int = 0
    runs: int = 0
    defeats: int = 0
    cleared: list[str] = field(default_factory=list)
    passives: list[str] = field(default_factory=list)
    learnt: list[str] = field(default_factory=list)  # Buttons and pools that have been used, and need no more hints.
    found_rooms: list[str] = field(default_factory=list)
    hearts: list[int] = field(default_factory=list)
    awakened: list[str] = field(default_factory=list)
    bag: dict[str, int] = field(default_factory=dict)  # What an absent mod gave stays here, unseen.
    equipped: dict[str, str] = field(default_factory=dict)  # category -> item
    quick_items: list[str | None] = field(default_factory=lambda: [None, None])
    skills: list[str] = field(default_factory=list)  # Active skills that were taught.
    slots: list[str | None] = field(default_factory=list)  # Empty until the player or a teacher changes them.
    ultimate: str | None = None
    quests: dict[str, Literal["active", "done"]] = field(default_factory=dict)
    shop_unlocked: bool = False
    cycle: int = 0  # How many times New Game+ has been begun.
    may_begin_again: bool = False
    tab: int = 0  # of the open catalogue
    asked_about: str = ""
    last: Result | None = None
    run: Run = field(default_factory=Run)

    @property
    def humanity(self) -> int:
        return 1 + len(self.hearts)


def run_of(game: Game) -> Run:
    return game.state(ArcanaState).run
