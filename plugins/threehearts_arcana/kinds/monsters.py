"""The `monsters` kind, and the bases of its verbs. They share a file because each names the others."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from threehearts import Data, Entity, Flaw, Game, Record, Ref, Text, Verb, maths, suggest, written
from threehearts_arcana.kinds.boss_rules import BossRule
from threehearts_arcana.kinds.pools import Element
from threehearts_arcana.kinds.tuning import Span
from threehearts_arcana.state import Mind, Motion, Zone
from threehearts_art import SpriteRef
from threehearts_story import DialogueRef
from threehearts_world import EffectRef, Grid, Light

_MOST_ALLIES = 8


class Situation:
    """What a monster knows when it decides or aims. Conditions, actions and patterns are each given one."""

    __slots__ = ("angle", "distance", "entity", "game", "grid", "mind", "monster")

    def __init__(self, game: Game, grid: Grid, entity: Entity, monster: "Monster", mind: Mind) -> None:
        dx, dy = game.player.x - entity.x, game.player.y - entity.y
        self.game = game
        """The game that the monster is in."""
        self.grid = grid
        """The map that it stands on."""
        self.entity = entity
        """The monster's entity, with its place and hit points."""
        self.monster = monster
        """The monster's record."""
        self.mind = mind
        """What the monster is doing."""
        self.distance = math.hypot(dx, dy)
        """How many pixels away the player is."""
        self.angle = maths.atan2(dy, dx)
        """The angle from the monster to the player, in radians."""

    def walk(self, heading: float, pace: float = 1.0) -> None:
        """Send the monster towards an angle, at a multiple of its speed, until it next decides."""
        self.mind.heading, self.mind.pace = heading, pace

    def has_room(self, heading: float, distance: float = 14) -> bool:
        """Whether the monster could stand that many pixels away in that direction."""
        x, y = self.entity.x + maths.cos(heading) * distance, self.entity.y + maths.sin(heading) * distance
        return self.grid.fits(x, y, self.monster.foot, self.monster.flying)

    def sees_player(self) -> bool:
        """Whether no wall stands between the monster and the player."""
        return self.grid.reach(self.entity.x, self.entity.y, self.angle, self.distance) >= self.distance

    def allies(self) -> list[tuple[Entity, "Monster"]]:
        """The other monsters, with their records and without traps. In a crowd, only the eight oldest are given."""
        monsters = self.game.content.of(Monster)
        others = ((one, monsters.get(one.id)) for one in self.game.entities.values() if one is not self.entity)
        return list(
            islice(((one, monster) for one, monster in others if monster and not monster.fixture), _MOST_ALLIES)
        )


class Threat(NamedTuple):
    """One zone of an attack, as a `Pattern` lays it."""

    zone: Zone
    """Where it is shown as a warning, and where it then hurts."""
    delay: float = 0.0
    """How many seconds its warning lasts beyond the attack's own."""
    motion: Motion = "still"
    """A "still" zone strikes in place, a "shot" flies along it, and a "charge" or "leap" carries the monster."""
    speed: float = 0.0
    """How many pixels a second a shot or a charge travels. The other motions have none."""


class Pattern(Verb):
    """The family of verbs that give an attack its shape. Subclass it, and return the class from `add_verbs`."""

    @abstractmethod
    def lay(self, situation: Situation) -> Iterator[Threat]:
        """Yield the attack's zones. It is called once, as the warning starts."""

    def most_zones(self) -> int:
        """How many zones it may lay. An attack whose pattern may lay too many is refused when it loads."""
        return 1

    def threats(self, situation: Situation) -> list[Threat]:
        """All that `lay` yields, as a checked list. A pattern that holds other patterns calls this on them."""
        threats = list(self.lay(situation))
        for threat in threats:
            if not (isinstance(threat, Threat) and isinstance(threat.zone, Zone)):
                raise TypeError(f"{type(self).__name__}.lay must yield Threat(Zone(...)), not {threat!r}")
            zone = threat.zone
            sizes = (zone.radius, zone.inner, zone.arc, zone.length, zone.width)
            numbers = (zone.x, zone.y, zone.angle, *sizes, threat.delay, threat.speed)
            if not all(isinstance(number, int | float) and math.isfinite(number) for number in numbers):
                raise TypeError(f"{type(self).__name__}.lay yielded {threat!r}, in which not all is a finite number")
            if zone.extent:
                raise ValueError(f"{type(self).__name__}.lay must leave a zone's extent for the game to fill in")
            if threat.motion not in get_args(Motion) or bool(threat.speed) != (threat.motion in ("charge", "shot")):
                raise ValueError(
                    f'a threat\'s motion is "still" or "leap", or with a speed "charge" or "shot": {threat!r}'
                )
        return threats


class MonsterCondition(Verb):
    """The family of verbs that a row of a monster's decision tree can ask."""

    @abstractmethod
    def holds(self, situation: Situation) -> bool:
        """Whether the row's action should be tried now."""


class MonsterAction(Verb):
    """The family of verbs that a row of a monster's decision tree can do."""

    @abstractmethod
    def run(self, situation: Situation) -> bool:
        """Do it and return True, or return False if it cannot be done now, so that the next row is tried."""


class NamesAttack(MonsterAction):
    """A monster checks that it has the attack which one of these names."""

    attack: str | None = None


SHORTEST_WARNING, LONGEST_WARNING = 0.3, 2.5
MOST_ZONES = 512


class AttackData(Data):
    """One attack of a monster. Times are in seconds, and lengths are in pixels."""

    id: str = Field(min_length=1)
    """Its name within this monster, by which decisions, phases and events refer to it."""
    name: Text = ""
    """What the player is told that it is called."""
    damage: int = Field(ge=0)
    """Its base damage, to which the monster's attack is added."""
    multiplier: float = Field(default=1, ge=0)
    """It multiplies the sum of the damage and the monster's attack."""
    telegraph_duration: float = Field(ge=SHORTEST_WARNING, le=LONGEST_WARNING)
    """How long the warning shows before the attack lands."""
    pattern: Pattern = Field(default=written("arcana:cone"), validate_default=True)
    """The shape of its zones."""
    range: float = Field(default=40, gt=0)
    """It is used only while the player is at most this far away."""
    min_range: float = Field(default=0, ge=0)
    """It is used only while the player is at least this far away."""
    duration: float = Field(default=0.1, gt=0, le=10)
    """How long a still zone stays harmful."""
    recovery: float = Field(default=0.7, ge=0, le=30)
    """How long the monster then stands open to attack."""
    cooldown: float = Field(default=1, ge=0)
    """How long after its end it can be used again."""
    weight: float = Field(default=1, ge=0)
    """How often it is picked among the attacks that are ready. With 0, a decision must name it."""
    knockback: float = Field(default=18, ge=0, le=400)
    """How far it pushes the player."""
    announced: bool = False
    """Whether its name flashes at the top of the screen."""
    inflicts: Annotated[str, Ref("statuses")] | None = None
    """The status that it puts on the player."""
    element: Element | None = None
    """It sets off a pool of this element that it touches."""
    summons: tuple[Annotated[str, Ref("monsters")], ...] = ()
    """The monsters that arrive when it ends. They fall when their summoner does."""
    echo: float | None = Field(default=None, ge=SHORTEST_WARNING, le=5)
    """With this, each zone that strikes in place strikes again so many seconds later."""
    kills_self: bool = False
    """Whether the monster dies when it ends."""
    pose: str = "windup"
    """The animation that the monster shows during the warning."""
    strike_pose: str = "strike"
    """The animation that it shows from the moment that the attack lands."""
    shot: SpriteRef = "arcana:needle"
    """The sprite of each of its shots."""
    effect: EffectRef | None = "arcana:impact"
    """The effect that shows where it lands."""

    @model_validator(mode="after")
    def _lays_few_enough(self) -> Self:
        if (zones := self.pattern.most_zones()) > MOST_ZONES:
            raise Flaw("pattern", f"lays {zones:,} zones, and the limit is {MOST_ZONES}. Lower a count, or nest less.")
        return self


_WIDEST_FOOT = 7  # Any monster fits wherever the player's paths lead.


class Stats(Data):
    """A monster's numbers, before its phase and New Game+ change them."""

    hp: int = Field(gt=0)
    """Its hit points."""
    attack: int = Field(default=0, ge=0)
    """It is added to the damage of each of its attacks."""
    defense: int = Field(default=0, ge=0)
    """It lessens the damage that it takes. 100 halves it."""
    move_speed: float = Field(default=50, ge=0, le=2000)
    """How many pixels it walks in a second."""


class StatChanges(Data):
    """What a phase multiplies a monster's numbers by."""

    attack: float = Field(default=1, ge=0)
    """It multiplies the monster's attack."""
    defense: float = Field(default=1, ge=0)
    """It multiplies the monster's defence."""
    move_speed: float = Field(default=1, ge=0, le=10)
    """It multiplies the monster's walking speed."""
    recovery: float = Field(default=1, ge=0, le=10)
    """It multiplies the recovery after each attack."""


class Phase(Data):
    """One stage of a fight with a monster."""

    name: Text = ""
    """It is shown over a boss's bar."""
    hp_threshold: float = Field(default=1, gt=0, le=1)
    """It begins when the monster is down to this share of its hit points."""
    attacks_survived: int | None = Field(default=None, ge=0)
    """If this is given, it begins after so many of the monster's attacks, whatever its hit points."""
    transition_duration: float = Field(default=1.5, gt=0, le=20)
    """How many seconds the change takes. The monster cannot be hurt meanwhile."""
    stat_changes: StatChanges = StatChanges()
    """How the monster's numbers differ in this phase."""
    unlocked_attacks: tuple[str, ...] = Field(default=(), max_length=128)
    """The ids of attacks that the monster holds back until this phase."""
    sprite: SpriteRef | None = None
    """The monster's look in this phase, if it differs."""
    dialogue: DialogueRef | None = None
    """It is played the first time that the phase begins."""


class Drop(Data):
    """An item that a beaten monster may leave."""

    item: Annotated[str, Ref("items")]
    """The item's id."""
    chance: float = Field(default=1, ge=0, le=1)
    """How likely it is, from 0 to 1."""
    quantity: Span = (1, 1)
    """The fewest and the most that it leaves."""


class Embrace(Data):
    """How a monster that cannot be killed is won."""

    range: float = Field(gt=0)
    """How many pixels from it the player must stay."""
    seconds: float = Field(gt=0)
    """How long the player must stay there without a break."""


class Shield(Data):
    """What makes a monster proof against hits from the front."""

    arc: float = Field(default=150, gt=0, le=270)
    """How many degrees it covers."""
    turn_speed: float = Field(default=100, gt=0, le=1440)
    """How many degrees its bearer turns in a second. The bearer does not turn while it attacks or recovers."""
    endures: int = Field(default=18, ge=1, le=1000)
    """How many of the player's hits break it. A heavy hit counts as three."""
    broken_for: float = Field(default=3, gt=0, le=600)
    """How many seconds it then stays down."""


class Mending(Data):
    """How a monster heals the worst hurt of its side. A hit from the player breaks it off."""

    share: float = Field(default=0.4, gt=0, le=1)
    """The share of the patient's most hit points that it gives back."""
    range: float = Field(default=200, gt=0, le=2000)
    """How many pixels away the patient may be."""
    duration: float = Field(default=1.1, ge=SHORTEST_WARNING, le=10)
    """How many seconds it takes, during which a thread joins the two."""
    cooldown: float = Field(default=2, ge=0, le=600)
    """How many seconds pass before the next."""
    itself: bool = False
    """Whether it may be its own patient. Other healers and bosses never are."""


class Ambush(Data):
    """How a monster goes to ground, where it cannot be hit, and creeps up on the player."""

    attack: str
    """The id of the attack with which it springs, once the player is in that attack's range."""
    speed: float = Field(default=96, gt=0, le=2000)
    """How many pixels it creeps in a second."""
    patience: float = Field(default=3, gt=0, le=10)
    """How many seconds it creeps before it gives up."""
    dazed_for: float = Field(default=1.6, ge=0, le=30)
    """How many seconds it lies open after giving up."""
    cooldown: float = Field(default=7, ge=2, le=600)
    """How many seconds it then fights in the open."""


class Decision(Data):
    """One row of a decision tree."""

    condition: MonsterCondition = Field(default=written("arcana:always"), validate_default=True)
    """What must hold for the action to be tried."""
    action: MonsterAction
    """What the monster then does."""


_ONLY_PHASE = Phase()
_CHASE = [{"action": "arcana:attack"}, {"action": "arcana:approach"}]


class Monster(Record):
    """A record of the `monsters` kind: a foe, a boss or a trap."""

    serves_as = "entity"

    name: Text
    """What the player is told that it is called."""
    type: Literal["normal", "elite", "boss"] = "normal"
    """Elites and bosses come in rooms of their own type, and resist statuses and knockback."""
    chapter: int | None = Field(default=1, ge=0)
    """The number of the chapter whose rooms it comes in. With null, it comes only to chapters that list it."""
    spawn_weight: float = Field(default=1, ge=0)
    """How often it is picked among its chapter's monsters. With 0, it is never picked."""
    base_stats: Stats
    """Its hit points, attack, defence and speed."""
    attacks: tuple[AttackData, ...] = Field(default=(), max_length=128)
    """The attacks that it can make."""
    decision_tree: tuple[Decision, ...] = Field(default=written(_CHASE), validate_default=True, max_length=128)
    """It follows the first row whose condition holds and whose action succeeds."""
    phases: tuple[Phase, ...] = Field(default=(), max_length=64)
    """The stages of the fight. It starts in the first."""
    rule: BossRule | None = None
    """How it changes the hall that it is fought in."""
    gold: int = Field(default=0, ge=0)
    """The gold that it leaves."""
    drops: tuple[Drop, ...] = Field(default=(), max_length=256)
    """The items that it may leave."""
    teaches: tuple[Annotated[str, Ref("skills")], ...] = ()
    """The skills that the player learns by beating it."""
    fixture: bool = False
    """Whether it is a trap, which a map's marker places and nothing can hurt."""
    embrace: Embrace | None = None
    """With this, it cannot be killed, and is won by staying near it."""
    shield: Shield | None = None
    """With this, it has to be hit from the side or from behind."""
    mends: Mending | None = None
    """With this, it heals its side whenever it can, before it follows its decision tree."""
    ambush: Ambush | None = None
    """With this, it hides whenever it can, before it follows its decision tree."""
    radius: float = Field(default=8, gt=0, le=100)
    """The radius in pixels within which it can be hit."""
    height: float = Field(default=26, ge=0)
    """How many pixels over its feet its health bar floats."""
    flying: bool = False
    """Whether it crosses water, lava and pits."""
    sprite: SpriteRef = "arcana:shade"
    """Its look."""
    light: Light | None = None
    """The light that it gives."""
    death_effect: EffectRef = "arcana:dissolve"
    """The effect that shows as it dies."""

    @model_validator(mode="after")
    def _attacks_exist(self) -> Self:
        ids = [attack.id for attack in self.attacks]
        for index, id in enumerate(ids):
            if id in ids[:index]:
                raise Flaw("attacks", f'two attacks have the id "{id}". Rename one.')
        for path, id in self._named_attacks():
            if id not in ids:
                raise Flaw(path, f'it has no attack "{id}". {suggest(id, ids)}')
        for index in range(1, len(self.phases)):
            phase = self.phases[index]
            if phase.attacks_survived is None and phase.hp_threshold >= self.phases[index - 1].hp_threshold:
                raise Flaw(f"phases.{index}.hp_threshold", "must be lower than that of the phase before.")
        return self

    def _named_attacks(self) -> Iterator[tuple[str, str]]:
        for index, decision in enumerate(self.decision_tree):
            if isinstance(decision.action, NamesAttack) and decision.action.attack:
                yield f"decision_tree.{index}.action.attack", decision.action.attack
        for index, phase in enumerate(self.phases):
            for id in phase.unlocked_attacks:
                yield f"phases.{index}.unlocked_attacks", id
        if self.ambush:
            yield "ambush.attack", self.ambush.attack

    @cached_property
    def role(self) -> Literal["healer", "summoner", "shield", "ambusher"] | None:
        """What answer a normal monster asks of the player, if it asks for a special one."""
        if self.type != "normal" or self.fixture:
            return None
        if self.mends or any(attack.summons for attack in self.attacks):
            return "healer" if self.mends else "summoner"
        return "shield" if self.shield else "ambusher" if self.ambush else None

    @cached_property
    def foot(self) -> float:
        """Half the side of the square that walls stop, in pixels."""
        return min(self.radius, _WIDEST_FOOT)

    def attack(self, id: str | None) -> AttackData | None:
        """Its attack with that id, if it has one."""
        for attack in self.attacks:
            if attack.id == id:
                return attack
        return None

    def phase(self, number: int) -> Phase:
        """Its phase of that number, counted from 1. A monster with no phases has one plain phase."""
        return self.phases[min(number, len(self.phases)) - 1] if self.phases else _ONLY_PHASE


def monster_of(game: Game, entity: Entity) -> Monster:
    return with_affix(game, game.content.of(Monster)[entity.id], game.component(entity, Mind).affix)


def with_affix(game: Game, monster: Monster, id: str | None) -> Monster:
    """An affix of an absent mod does nothing until that is back."""
    if id is None or (affix := game.content["affixes"].get(id)) is None:
        return monster
    borne: Monster = game.cached(("arcana:affixed", monster.id, id), lambda: affix.borne_by(monster))
    return borne
