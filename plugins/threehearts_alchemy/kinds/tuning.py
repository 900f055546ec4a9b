"""The `alchemy_tuning` kind. Lengths are pixels and times seconds, unless a name says metres."""

from typing import Annotated

from pydantic import Field

from threehearts import Data, Game, Record, Ref, Text
from threehearts_alchemy.kinds.caves import ChamberRef, FixtureRef, Spill
from threehearts_alchemy.kinds.dangers import LastExperiment, Lure, RoofFalls
from threehearts_alchemy.kinds.materials import MaterialRef
from threehearts_story import DialogueRef

TUNING = "alchemy:rules"
Positive = Annotated[float, Field(gt=0, le=100_000)]
Speed = Annotated[float, Field(gt=0, le=2000)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(gt=0, le=100_000)]


class Moving(Data):
    run_speed: Speed
    ground_grip: Positive
    """Pixels a second, each second."""
    air_grip: Positive
    gravity: Positive
    fall_speed: Speed
    jump_speed: Speed
    jump_cut: Share
    """What is left of the rise when the button is let go."""
    coyote_time: Positive
    jump_buffer: Positive
    hover_thrust: Positive
    hover_speed: Speed
    hover_time: Positive
    hover_refill: Positive
    swim_speed: Speed
    swim_grip: Positive
    float_speed: Speed
    step_up_cells: int = Field(ge=0, le=8)


class Exposure(Data):
    wet_time: Positive
    oily_time: Positive
    burn_time: Positive
    oily_burn_time: Positive
    burn_damage: Positive
    """A second."""
    burns_with: MaterialRef
    breath_time: Positive
    choke_damage: Positive
    cloud_time: Positive
    cloud_metres: Positive


class Upheaval(Data):
    crush_damage: int = Field(default=40, ge=0, le=100_000)
    """What a slab deals that has at least `crush_cells` and falls at `crush_speed`. A lesser one deals less."""
    crush_cells: Count = 220
    crush_speed: Speed = 160
    current_push: float = Field(default=1500, ge=0, le=10_000)
    """How hard a jet of liquid pushes a body, in pixels a second, each second."""


class Wand(Data):
    slots: tuple[Annotated[str, Ref("spells")] | None, ...] = Field(min_length=6, max_length=10)
    """What each slot holds at first. The wand has as many slots as this lists, from 6 to 10."""
    mana: Count
    mana_a_second: Positive
    recharge: Positive


class Sampling(Data):
    memory: Positive
    candidates: int = Field(ge=1, le=3)
    lethal_within: Positive
    line_metres: int = Field(ge=8, le=160)
    least_share: Share
    station_metres: int = Field(ge=2, le=40)
    watch_metres: float = Field(ge=1, le=20)
    watch_time: float = Field(gt=0, le=10)
    observations: Count
    width_metres: tuple[Positive, Positive, Positive, Positive, Positive]
    """At confidence -2 to 2."""
    repeats: Count
    """Choosing one pair more often than this in a row freezes its confidence."""
    starting_forks: Count
    """A line starts at one of its band's first forks."""
    favours: int = Field(default=4, ge=0, le=8)
    """A corridor's odds of being picked are its share of what the line predicts, to this power."""
    plugged_vent: float = Field(default=0.01, ge=0.001, le=1)
    """Multiplies the odds that a vent line takes a branch which cannot be walked without digging."""


class Signs(Data):
    shown: Share = 0.8
    """The chance that the mouth of a branch has a sign."""
    true: Share = 0.8
    """The chance that a sign is of its branch's theme."""
    from_fork: int = Field(default=1, ge=1, le=9)
    """The first fork of each band that has any."""


class Scoring(Data):
    """Points for each."""

    metre: int = Field(default=2, ge=0, le=100_000)
    cache: int = Field(default=150, ge=0, le=100_000)
    landmark: int = Field(default=25, ge=0, le=100_000)
    dangerous_branch: int = Field(default=100, ge=0, le=100_000)
    ore: int = Field(default=1, ge=0, le=100_000)
    bottom: int = Field(default=1000, ge=0, le=100_000)


class Tuning(Record):
    named_by_code = (("alchemy_tuning", TUNING),)

    health: Count
    potion_heals: Count
    potion: Spill
    keeps_theme: Share
    """The chance that a room away from the forks has its branch's theme."""
    keeps_mouth: Share = 0.6
    """The same for a branch's first room."""
    signs: Signs = Signs()
    cells_an_ore: Count = 40
    """How many cells of a band's vein must be dug for one piece of ore."""
    scoring: Scoring = Scoring()
    purpose: Text = ""
    """Why one descends. It shows at the start of each expedition until the bottom has been reached."""
    bottom: ChamberRef | None = None
    """The chamber that holds the goal. Without one, it stands in a round hall with `goal_dressing`."""
    goal: FixtureRef
    goal_dressing: tuple[FixtureRef, ...] = Field(max_length=64)
    arrival: DialogueRef
    return_visit: DialogueRef
    moving: Moving
    exposure: Exposure
    upheaval: Upheaval = Upheaval()
    din: Lure | None = None
    """Each dig or blast in solid ground adds 1 to it."""
    din_metres: float = Field(default=8, ge=0, le=1000)
    """Din fades only while the player is this far from where they last dug, so that waiting is no cure."""
    roof_falls: RoofFalls | None = None
    glare: Lure | None = None
    """Each barrier adds how worn it is, from 0 to 1."""
    last_experiment: LastExperiment | None = None
    """Without one, coming to the goal is enough."""
    wand: Wand
    sampling: Sampling


def tuning(game: Game) -> Tuning:
    return game.content.of(Tuning)[TUNING]
