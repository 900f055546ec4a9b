"""Everything that Arcana remembers. Timers count ticks of world time."""

import math
from dataclasses import dataclass, field
from itertools import groupby
from typing import Annotated, Literal

from threehearts import NO_REPEATS, Game, Ref, maths
from threehearts_arcana.arena_state import Arena
from threehearts_arcana.build_state import Build
from threehearts_arcana.route_state import Ladder, Route, SeedEntry
from threehearts_arcana.yard_state import YardState

# The player is told if one of these is set aside.
HeldItem = Annotated[str, Ref("items")]
HeldSkill = Annotated[str, Ref("skills")]
HeldQuest = Annotated[str, Ref("quests")]
# These only follow a rename.
ItemId = Annotated[str, Ref(follows="items")]
SkillId = Annotated[str, Ref(follows="skills")]
MonsterId = Annotated[str, Ref(follows="monsters")]
StatusId = Annotated[str, Ref(follows="statuses")]
AffixId = Annotated[str, Ref(follows="affixes")]
ChapterId = Annotated[str, Ref(follows="chapters")]
MapId = Annotated[str, Ref(follows="maps")]
SpriteId = Annotated[str, Ref(follows="sprites")]
Lesson = Annotated[str, Ref(follows="pools")]
Source = Annotated[str, Ref(follows=("skills", "items"))]


@dataclass(slots=True)
class Zone:
    """A hitbox, which is also what its warning shows.

    With a `length`, it is a line that starts at x, y. Otherwise it is a disc, cut to a ring by `inner` or to a cone by
    `arc`. Lengths are in pixels, and angles are in radians.
    """

    x: float
    """The x of a disc's middle, or of a line's start."""
    y: float
    """The y of that point."""
    angle: float = 0.0
    """The way that a line or a cone points."""
    radius: float = 0.0
    """The radius of a disc."""
    inner: float = 0.0
    """The radius of the safe middle of a ring."""
    arc: float = math.tau
    """The whole width of a cone."""
    length: float = 0.0
    """The length of a line."""
    width: float = 0.0
    """The width of a line."""
    extent: tuple[float, ...] = ()
    """What walls leave of it, which the game fills in. It is empty if no wall is in the way.

    For a disc, it is the length of each of a fan of evenly spaced rays. For a line, it is the start and the end of each
    of the equal strips that lie side by side along it.
    """

    def touches(self, x: float, y: float, radius: float) -> bool:
        """Whether a circle overlaps it."""
        dx, dy = x - self.x, y - self.y
        if self.length:
            cos, sin = maths.cos(self.angle), maths.sin(self.angle)
            along, across = dx * cos + dy * sin, abs(dy * cos - dx * sin)
            if (beside := across - self.width / 2) > radius:
                return False
            if self.extent:
                across = dy * cos - dx * sin
                return any(
                    math.hypot(max(0, start - along, along - end), max(0, left - across, across - right)) <= radius
                    for left, right, start, end in self.strips()
                )
            return math.hypot(max(0, -along, along - self.length), max(0, beside)) <= radius
        distance = math.hypot(dx, dy)
        if not self.inner - radius <= distance <= self.radius + radius:
            return False
        turn = math.remainder(maths.atan2(dy, dx) - self.angle, math.tau)
        if self.extent and max(distance - radius, self.inner) > self._wall_at(turn):
            return False
        beyond = abs(turn) - self.arc / 2
        if beyond <= 0:
            return True
        along = distance * maths.cos(beyond)  # Measured along the nearer straight edge of the cone.
        return math.hypot(max(0, self.inner - along, along - self.radius), distance * maths.sin(beyond)) <= radius

    def _wall_at(self, turn: float) -> float:
        """How far it reaches at a turn from its angle, on the straight edge between the ends of two rays."""
        last = len(self.extent) - 1
        place = min(1, max(0, turn / min(self.arc, math.tau) + 0.5)) * last
        ray = min(int(place), last - 1)
        return 1 / ((ray + 1 - place) / self.extent[ray] + (place - ray) / self.extent[ray + 1])

    def strips(self) -> list[tuple[float, float, float, float]]:
        """What walls leave of a line, as rectangles: two distances across from its middle, and two along it."""
        spans = list(zip(self.extent[::2], self.extent[1::2], strict=False)) or [(0, self.length)]
        strips, left = [], -self.width / 2
        for (start, end), same in groupby(spans):
            right = left + self.width * len(list(same)) / len(spans)
            if start < end:
                strips.append((left, right, start, end))
            left = right
        return strips

    def point_at(self, distance: float) -> tuple[float, float]:
        """The point that lies so far from x, y along its angle."""
        return self.x + maths.cos(self.angle) * distance, self.y + maths.sin(self.angle) * distance

    def stretch(self, start: float, end: float) -> "Zone":
        """The part of a line between two distances. It never reaches outside the line."""
        start, end = min(max(0, start), self.length - 0.01), min(end, self.length)
        x, y = self.point_at(start)
        length = max(0.01, end - start)
        extent = self.extent and tuple(min(length, max(0, along - start)) for along in self.extent)
        return Zone(x, y, self.angle, self.radius, self.inner, self.arc, length, self.width, extent)


Motion = Literal["still", "charge", "leap", "shot"]
MindMode = Literal["arriving", "free", "attacking", "recovering", "staggered", "changing", "mending", "hiding"]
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
        if not speed:
            near.append(blow)
            continue
        most, gone = radius + zone.width + speed + speed, (blow.age - blow.warning) * speed
        if -gone - most <= (dx := x - zone.x) <= gone + most and -most <= hypot(dx, y - zone.y) - gone <= most:
            # The sieve is coarser by pixels than the test that follows, so a system's last digits cannot matter.
            across = (y - zone.y) * math.cos(zone.angle) - (x - zone.x) * math.sin(zone.angle)  # noqa: TID251
            if -most <= across <= most:
                near.append(blow)
    return near


@dataclass(slots=True)
class Ailment:
    """A status on its bearer."""

    left: float
    """How many ticks it still lasts."""
    age: float = 0.0
    """How many ticks it has lasted."""
    source: int | None = None
    """The uid of the entity that inflicted it."""
    stacks: int = 1
    """How many doses have piled up. Only a monster has more than one."""
    force: float = 0.0
    """The player's attack at the last dose, which the further stacks draw their damage from."""


@dataclass(slots=True)
class Boon:
    stats: dict[str, float]
    left: float
    skill: Source


@dataclass(slots=True)
class Cut:
    """A hitbox of the player's: a swing, a burst or a bolt."""

    skill: Source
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
    sprite: SpriteId | None = None
    backhand: bool = False
    inflicts: StatusId | None = None
    stacks: int = 1
    seeks: bool = False
    orbit: float = 0.0  # How far from the player it circles.
    lies: bool = False  # It waits on the floor.
    element: str | None = None
    direct: bool = True  # Not set off by a trigger. Only these set off triggers in turn, or stop time.
    move: int | None = None  # Which of its skill's moves made it.
    returns: bool = False  # It has yet to turn back.
    homing: bool = False  # It is on its way back to the player.
    struck: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Surge:
    """Fire or lightning on a puddle, from its start until the puddle is back."""

    start: tuple[int, int]  # a tile
    age: float = 0.0
    rings: int = 0  # How many rings of tiles round the start it has reached.


@dataclass(slots=True)
class Mind:
    """What a monster is doing. It is a component of each monster's entity, and its times are in ticks."""

    mode: MindMode = "free"
    """Only a "free" monster follows its decision tree. Each other mode lasts until `timer` runs out."""
    timer: float = 0.0
    """How long its mode still lasts."""
    started: float = 0.0
    """The length that `timer` began with."""
    attack: str | None = None
    """The id of the attack that it is making, or made last."""
    ready_at: dict[str, float] = field(default_factory=dict)
    """For each attack's id, the world time from which it can be used again."""
    phase: int = 1
    """The number of its phase, counted from 1."""
    heading: float = 0.0
    """The angle that it walks at."""
    pace: float = 0.0
    """The multiple of its speed that it walks at."""
    push_x: float = 0.0
    """How many pixels to the right it has still to be knocked."""
    push_y: float = 0.0
    """How many pixels down it has still to be knocked."""
    height: float = 0.0
    """How many pixels above the ground a leap has it."""
    statuses: dict[StatusId, Ailment] = field(default_factory=dict)
    """The statuses that it bears, by id. `inflict` adds one."""
    in_lava: float = 0.0
    """How long it has stood in lava."""
    attacks_made: int = 0
    """How many attacks it has finished."""
    embraced: float = 0.0
    """How long the player has stayed near, if it is won by an embrace."""
    summoned: bool = False
    """Whether another monster's attack brought it. It then leaves nothing."""
    caller: int | None = None
    """The uid of the monster that summoned it, with whom it falls."""
    affix: AffixId | None = None
    """The id of the affix that it bears."""
    introduced: bool = False
    """Whether its turn to be explained to the player has passed."""
    ally: int | None = None
    """The uid of the monster that it is mending, or mended last."""
    trick_at: float = 0.0
    """The world time from which it can next mend or hide."""
    shield_wear: int = 0
    """How much its shield has taken since it last broke."""
    unshielded_until: float = 0.0
    """The world time until which its shield is broken."""
    flinched_at: float = -LONG_AGO
    """The world time at which the player's own swing or skill last hurt it."""


@dataclass(slots=True)
class Fallen:
    """A beaten monster, which is seen to fall."""

    sprite: SpriteId
    x: float
    y: float
    flipped: bool
    at: int  # The game's tick, since world time starts again on each map.


@dataclass(slots=True)
class Impact:
    """Where a monster's blow has landed, for as long as that can be seen."""

    sprite: SpriteId
    zone: Zone
    at: int  # the game's tick


@dataclass(slots=True)
class Hero:
    mana: float = 0.0
    mode: Literal["free", "acting", "dashing", "down"] = "free"
    age: float = 0.0  # Time in this mode.
    skill: SkillId = ""
    move: int = 0
    released: bool = False
    aim: float = 0.0
    since_swing: float = LONG_AGO
    since_dash: float = LONG_AGO
    next_swing: int = 0
    buffered: str | None = None  # The name of a button.
    buffered_for: int = 0
    ready_at: dict[SkillId, float] = field(default_factory=dict)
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
    statuses: dict[StatusId, Ailment] = field(default_factory=dict)
    boons: list[Boon] = field(default_factory=list)
    charged: bool = False  # The selected ultimate can be used.
    shown_hp: float = 0.0  # Trails the real value, to show what was just lost.


@dataclass(slots=True)
class Run:
    chapter: ChapterId = ""
    room: int = 0  # The first that is not finished.
    stage: Literal["approach", "fight", "reward", "prize", "fork", "way", "done"] = "approach"
    waves_left: int = 0
    lull: float = 0.0
    drawn: dict[MonsterId, int] = field(default_factory=dict)  # monster -> how many have been spawned
    reward_at: tuple[float, float] = (0.0, 0.0)
    offer: Annotated[list[SkillId], NO_REPEATS] = field(default_factory=list)
    picks_owed: int = 0  # Memories still to be chosen on coming back with none.
    build: Build = field(default_factory=Build)
    draughts_used: int = 0
    mended: int = 0  # What memories, skills and equipment have healed.
    opened_chests: list[tuple[float, float]] = field(default_factory=list)
    gold: int = 0
    materials: dict[ItemId, int] = field(default_factory=dict)
    kills: int = 0
    perfect_dodges: int = 0
    introduces_at: float = 0.0  # The world's clock from which the next monster may be explained.
    boss_shown_hp: float = 0.0
    hero: Hero = field(default_factory=Hero)
    yard: YardState = field(default_factory=YardState)
    blows: list[Blow] = field(default_factory=list)
    impacts: list[Impact] = field(default_factory=list)
    fallen: list[Fallen] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)
    surges: list[Surge] = field(default_factory=list)
    arena: Arena = field(default_factory=Arena)
    route: Route = field(default_factory=Route)


@dataclass(slots=True)
class Result:
    outcome: Literal["cleared", "defeated", "fled"]
    chapter: ChapterId
    monster: MonsterId | None = None
    attack: str | None = None
    gold_lost: int = 0
    materials_lost: int = 0


@dataclass(slots=True)
class ArcanaState:
    """What the kingdom saves with the profile. Get it with `game.state(ArcanaState)`.

    A mod may read and change `gold`, `bag` and `cleared`. The other fields are the kingdom's own, and may change.
    """

    gold: int = 0
    """The player's gold, which is never negative."""
    gauge: int = 0
    """The points in the gauge that pays for an ultimate."""
    runs: int = 0
    """How many times a chapter has been entered."""
    defeats: int = 0
    """How many runs have ended in defeat."""
    cleared: Annotated[list[ChapterId], NO_REPEATS] = field(default_factory=list)
    """The ids of the chapters that have been cleared. New Game+ empties it."""
    passives: Annotated[list[HeldSkill], NO_REPEATS] = field(default_factory=list)
    """The ids of the passive skills that the player holds."""
    ranks: dict[SkillId, int] = field(default_factory=dict)
    """The rank of each of those, by id. One with no entry has rank 1."""
    learnt: list[Lesson] = field(default_factory=list)
    """The buttons and pools that have been used, and need no more hints."""
    found_rooms: list[MapId] = field(default_factory=list)
    """The hidden rooms that have been found."""
    hearts: list[int] = field(default_factory=list)
    """The numbers of the hearts that the player holds."""
    awakened: list[ItemId] = field(default_factory=list)
    """The hearts whose waking has been announced, which New Game+ does not repeat."""
    bag: dict[HeldItem, int] = field(default_factory=dict)
    """How many of each item the player holds, by id, worn ones included. An item with none has no entry.

    `give_item` adds to it as the game does. It also keeps the items of an absent mod, which the content lacks.
    """
    equipped: dict[str, ItemId] = field(default_factory=dict)
    """The id of the item that is worn, by category."""
    quick_items: list[ItemId | None] = field(default_factory=lambda: [None, None])
    """The id of the consumable on each quick key."""
    skills: Annotated[list[HeldSkill], NO_REPEATS] = field(default_factory=list)
    """The ids of the active skills that were taught."""
    slots: list[SkillId | None] = field(default_factory=list)
    """The id of the skill in each slot. It is empty until the player or a teacher changes one."""
    ultimate: SkillId | None = None
    """The id of the ultimate that the player chose."""
    quests: dict[HeldQuest, Literal["active", "done"]] = field(default_factory=dict)
    """How each quest that has been started stands, by id."""
    shop_unlocked: bool = False
    """Whether the hub's pause menu has the shop."""
    cycle: int = 0
    """How many times New Game+ has been begun."""
    may_begin_again: bool = False
    """Whether New Game+ is on offer."""
    tab: int = 0
    """The open tab of the inventory or the shop."""
    asked_about: ItemId = ""
    """The id of the item that the shop is asking about."""
    ladder: Ladder = field(default_factory=Ladder)
    """The vows that are sworn and kept, and the personal bests."""
    seed_entry: SeedEntry = field(default_factory=SeedEntry)
    """The seed that is being typed."""
    last: Result | None = None
    """How the last run ended."""
    run: Run = field(default_factory=Run)
    """The run that is under way, or else the last one."""

    @property
    def humanity(self) -> int:
        """One more than the number of hearts that the player holds."""
        return 1 + len(self.hearts)


def run_of(game: Game) -> Run:
    return game.state(ArcanaState).run
