"""All that the garden remembers."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, TypeVar, cast

from pydantic import AfterValidator, GetCoreSchemaHandler, PlainSerializer, TypeAdapter, ValidationError

from threehearts import NO_REPEATS, Color, Game, Ref
from threehearts_edengo.circle_state import Circle
from threehearts_edengo.exploring_state import Exploring
from threehearts_edengo.friendship_state import Friendship
from threehearts_edengo.making_state import Bed, Layout, Making

Model = TypeVar("Model")
_adapter: Callable[[Any], TypeAdapter[Any]] = lru_cache(maxsize=128)(TypeAdapter)
Phase = Literal["음", "옴", "티", "타"]
PHASES: tuple[Phase, ...] = ("음", "옴", "티", "타")
Care = Literal["talk", "play", "gift"]
CARES: tuple[Care, ...] = ("talk", "play", "gift")
Counter = Literal["glow", "mam", "soil", "light"]
Stage = Literal["new", "doing", "closing", "done"]
RISING, RETURNING = 0, 1  # The states of a lion's seed.
# The player is told if one of these is set aside.
HeldGood = Annotated[str, Ref("goods")]
HeldLion = Annotated[str, Ref("lions")]
HeldPerson = Annotated[str, Ref("people")]
HeldSite = Annotated[str, Ref("sites")]
HeldRegion = Annotated[str, Ref("regions")]
# These only follow a rename.
PersonId = Annotated[str, Ref(follows="people")]
LionId = Annotated[str, Ref(follows="lions")]
TaskId = Annotated[str, Ref(follows="tasks")]
SpriteId = Annotated[str, Ref(follows="sprites")]
DialogueId = Annotated[str, Ref(follows="dialogues")]
SpeakerId = Annotated[str, Ref(follows=("speakers", "lions"))]
Subject = Annotated[str, Ref(follows=("people", "lions", "goods", "sites"))]
Deed = Annotated[str, Ref(follows=())]


@dataclass(slots=True)
class Look:
    """How the player has dressed the gardener."""

    hair: Color = "#5a3a22"
    """The colour of the hair."""
    clothes: Color = "#6b7c8c"
    """The colour of the clothes."""
    accessory: SpriteId | None = None
    """The id of a sprite that is drawn over the gardener."""


@dataclass(slots=True)
class Bond:
    """How close the gardener is to a companion or a lion."""

    points: float = 0.0
    """Care and time add points, and nothing takes them away."""
    level: int = 1
    """The level that has been reached, counted from 1."""
    cares: dict[Care, int] = field(default_factory=dict)
    """How many times each sort of care has been given."""
    talked_at: int | None = None
    """When the last talk that counted was, in ticks spent in the garden."""


@dataclass(slots=True)
class Mote:
    """Any small loose thing: a drop, a leaf, a light. Whoever keeps it gives its fields their meaning."""

    x: float
    """Its distance from the map's left edge, in pixels."""
    y: float
    """Its distance from the map's top edge, in pixels."""
    name: Subject = ""
    """What it is, which is usually an id."""
    state: int = 0
    """The step that it has reached."""
    since: int = 0
    """The tick at which it reached that step."""
    dx: float = 0.0
    """Its motion to the right."""
    dy: float = 0.0
    """Its motion downwards."""


class OwnState:
    """An activity's dataclasses, by name. Each stays as the plain data of the save until it is asked for."""

    __slots__ = ("parts",)

    def __init__(self, parts: dict[str, Any] | None = None) -> None:
        self.parts = parts or {}

    def open(self, model: type[Model]) -> Model:
        part = self.parts.get(model.__name__, {})
        if not isinstance(part, model):
            try:
                part = _adapter(model).validate_json(json.dumps(_plain(part)))
            except ValidationError:
                part = model()
            self.parts[model.__name__] = part
        return cast(Model, part)

    def plain(self) -> dict[str, Any]:
        """Without defaults, so that a part which drawing has only looked at changes no save."""
        return {name: fields for name in sorted(self.parts) if (fields := _plain(self.parts[name]))}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnState) and self.plain() == other.plain()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> Any:
        stored = Annotated[dict[str, dict[str, Any]], AfterValidator(cls), PlainSerializer(cls.plain)]
        return handler.generate_schema(stored)


def _plain(part: Any) -> Any:
    if isinstance(part, dict):
        return part
    fields = _adapter(type(part)).dump_python(part, mode="json", exclude_defaults=True, warnings="error")
    json.dumps(fields, allow_nan=False)  # Further out, such a number would be saved as null without a word.
    return fields


@dataclass(slots=True)
class Progress:
    """How far a task has got. Its activity gives `amount`, `marks`, `numbers` and `motes` their meaning."""

    stage: Stage = "new"
    """A task is "new" until its intro, "doing" while it is played, "closing" during its outro, and then "done"."""
    clock: int = 0
    """The ticks that have passed in this stage."""
    amount: float = 0.0
    """One number for the activity, which is usually how much of it is done."""
    marks: list[int] = field(default_factory=list)
    """A list of whole numbers for the activity."""
    numbers: dict[str, float] = field(default_factory=dict)
    """Named numbers for the activity."""
    motes: list[Mote] = field(default_factory=list)
    """The activity's loose pieces."""
    _own: OwnState = field(default_factory=OwnState, repr=False)

    def own(self, model: type[Model]) -> Model:
        """The activity's own state: an instance of its dataclass, whose fields all have defaults.

        It is saved under the name of the class. If what was saved no longer fits, it starts from the defaults.
        """
        return self._own.open(model)


@dataclass(slots=True)
class Decoration:
    shape: int = 0
    color: int = 0


@dataclass(slots=True)
class Plot:
    """One region. Beds, sources and hooks are keyed by their tile, so that they outlast edits to the region."""

    phase: Phase = "음"
    light: float = 0.0
    visited: bool = False
    beds: dict[str, Bed] = field(default_factory=dict)
    emptied: dict[str, int] = field(default_factory=dict)  # source -> when
    decorations: dict[str, Decoration] = field(default_factory=dict)
    drops: list[Mote] = field(default_factory=list)
    leaves: list[Mote] = field(default_factory=list)
    leaves_night: int = -1  # The night on which they last fell.
    layout: Layout = field(default_factory=Layout)


@dataclass(slots=True)
class Chore:
    """What the gardener's hands are busy with."""

    kind: Literal["sit", "water", "build", "play", "rest", "decorate", "perch"]
    subject: Subject
    x: float
    y: float
    clock: int = 0
    amount: float = 0.0
    ball: Mote | None = None


@dataclass(slots=True)
class Guest:
    person: PersonId
    invited_at: int
    stayed: float = 0.0


@dataclass(slots=True)
class Bubble:
    speaker: SpeakerId
    dialogue: DialogueId | None  # None: one of a lion's sayings.
    line: int
    since: int
    idle: bool = False  # Small talk, which gives way to the story.


@dataclass(slots=True)
class News:
    key: str  # of `locale/`
    kind: str = ""  # The kind and id of the record that it is about.
    subject: Annotated[str, Ref()] = ""
    age: int = 0


@dataclass(slots=True)
class Walker:
    """A person's component."""

    heading: float = 0.0
    pose: str | None = None
    time: float | None = None
    alpha: float | None = None
    with_lion: bool = True
    arrived: bool = False


@dataclass(slots=True)
class EdengoState:
    """The garden's part of a save. Mods may rely on `look`, `mam` and `lions`; the other fields may change."""

    state_version: ClassVar[int] = 2

    look: Look = field(default_factory=Look)
    """How the gardener is dressed now."""
    first_look: Look | None = None  # The picture from act 0. It never changes.
    clock: int = 0  # Ticks spent in the garden.
    days: float = 0.0  # The whole part counts nights, and the rest is the hour.
    mam: int = 0
    """The 맘 that the player has to spend."""
    soil: float = 0.0
    bag: dict[HeldGood, int] = field(default_factory=dict)
    deeds: dict[Deed, int] = field(default_factory=dict)
    plots: dict[HeldRegion, Plot] = field(default_factory=dict)  # Every region that is open.
    tasks: dict[TaskId, Progress] = field(default_factory=dict)
    misfits: dict[TaskId, list[Progress]] = field(default_factory=dict)  # Progress that waits for its task's old shape.
    unmigrated: list[TaskId] = field(default_factory=list)  # Tasks whose progress is still as version 1 kept it.
    sites: dict[HeldSite, float] = field(default_factory=dict)  # Paid for, and built at 1.
    phases: dict[PersonId, Phase] = field(default_factory=dict)
    clearness: dict[PersonId, float] = field(default_factory=dict)
    companions: dict[HeldPerson, Bond] = field(default_factory=dict)
    escort: Annotated[list[PersonId], NO_REPEATS] = field(default_factory=list)
    friendship: Friendship = field(default_factory=Friendship)
    purses: dict[PersonId, int] = field(default_factory=dict)  # What each guest was given.
    keepsakes: dict[PersonId, int] = field(default_factory=dict)
    guest: Guest | None = None
    making: Making = field(default_factory=Making)
    reckoned_night: int = -1
    counters: dict[Counter, int] = field(default_factory=dict)  # Those on screen, with their explanation's ticks left.
    lions_met: Annotated[list[LionId], NO_REPEATS] = field(default_factory=list)
    lions: dict[HeldLion, Bond] = field(default_factory=dict)
    """The bond with each lion that is awake, by the lion's id."""
    lion: Mote | None = None  # The summoned one, by `name`.
    circle: Circle = field(default_factory=Circle)
    tending: Progress = field(default_factory=Progress)  # With the clues of the newcomer who has come.
    exploring: Exploring = field(default_factory=Exploring)
    # The moment.
    active: Annotated[list[TaskId], NO_REPEATS] = field(default_factory=list)  # This region's open tasks.
    chore: Chore | None = None
    seeds: list[Mote] = field(default_factory=list)  # Of the last lions called and put to rest, from the gardener.
    brisk_ticks: int = 0  # How long the summoned lion has kept up with a player at full pace.
    trail: list[tuple[float, float]] = field(default_factory=list)
    bubbles: list[Bubble] = field(default_factory=list)
    next_remark: int = 0
    reckoners: list[PersonId] = field(default_factory=list)  # They walk with the gardener until the count is read.
    news: list[News] = field(default_factory=list)
    streams: list[Mote] = field(default_factory=list)  # Surplus light on its way to the soil.
    arrived_at: int = 0
    bloomed_at: int = -1000
    subject: Subject = ""  # Whom the gardener has gone up to, or the open menu is about.
    came_back: bool = False
    quiet: bool = False  # Progress is being granted, so nothing is shown or announced.

    @classmethod
    def migrate(cls, fields: dict[str, Any], version: int) -> dict[str, Any]:
        """Bring a save of version 1 up to date. Its tasks' progress is read once the content has loaded."""
        for look in filter(None, (fields.get("look"), fields.get("first_look"))):
            for name in ("hair", "clothes"):
                try:
                    _adapter(Color).validate_python(look.get(name))
                except ValidationError:  # Version 1 let a mod write any text here.
                    look.pop(name, None)
        tasks = fields.get("tasks", {})
        return fields | {"unmigrated": [id for id, one in tasks.items() if one.get("marks") or one.get("numbers")]}


def garden(game: Game) -> EdengoState:
    return game.state(EdengoState)
