"""The garden's own hooks, and their events. None is raised while a region's story is being granted."""

from dataclasses import dataclass
from typing import Literal

from threehearts import Event, Game, hookspec
from threehearts_edengo.kinds.bond_scenes import BondSceneRef
from threehearts_edengo.kinds.discoveries import DiscoveryRef
from threehearts_edengo.kinds.people import GoodRef, PersonRef
from threehearts_edengo.kinds.tasks import TaskRef

DeedName = Literal[
    "bed",
    "build",
    "tidy",
    "memory_light",
    "welcome",
    "talk",
    "play",
    "playground",
    "gift",
    "made",
    "rest",
    "decorate",
    "place",
    "cross",
]


@dataclass(frozen=True)
class DeedEvent(Event):
    """The gardener has done something that the garden counts."""

    hook = "on_deed"
    deed: DeedName
    """What was done. "bed" is a bed coming into flower."""
    times: int
    """How often it has been done now, in all the garden."""


@dataclass(frozen=True)
class GoodEvent(Event):
    """Goods have come into the bag."""

    hook = "on_good"
    good: GoodRef
    """The id of the good."""
    count: int
    """How many."""


@dataclass(frozen=True)
class TaskEvent(Event):
    """A task is done."""

    hook = "on_task_done"
    task: TaskRef
    """The id of the task."""


@dataclass(frozen=True)
class BondEvent(Event):
    """A bond has grown by a level."""

    hook = "on_bond"
    subject: str
    """The id of the companion or the lion."""
    level: int
    """The level that it has reached."""


@dataclass(frozen=True)
class BondSceneEvent(Event):
    """A bond scene has been played to its end."""

    hook = "on_bond_scene"
    scene: BondSceneRef
    """The id of the scene."""
    person: PersonRef
    """The id of the companion whose scene it is."""


@dataclass(frozen=True)
class HourEvent(Event):
    """The garden's clock has reached a whole hour."""

    hook = "on_hour"
    hour: int
    """From 0 to 23. Dawn is at 5, and dusk at 20."""
    day: int
    """How many dawns there have been before this day's."""


@dataclass(frozen=True)
class DiscoveryEvent(Event):
    """Something hidden in the garden has been found."""

    hook = "on_discovery"
    discovery: DiscoveryRef
    """The id of the discovery."""


@hookspec
def on_discovery(game: Game, event: DiscoveryEvent) -> None:
    """Called after a discovery has gone into the book of finds, and its own actions have run."""


@hookspec
def on_deed(game: Game, event: DeedEvent) -> None:
    """Called after an everyday deed in the garden, such as a talk, a gift or a finished building."""


@hookspec
def on_good(game: Game, event: GoodEvent) -> None:
    """Called after goods have been picked, made or given in the garden."""


@hookspec
def on_task_done(game: Game, event: TaskEvent) -> None:
    """Called after a task of the garden has closed, and its own actions have run."""


@hookspec
def on_bond(game: Game, event: BondEvent) -> None:
    """Called after a bond with a companion or a lion has reached its next level."""


@hookspec
def on_bond_scene(game: Game, event: BondSceneEvent) -> None:
    """Called after the last step of a bond scene has closed, and its points have been given."""


@hookspec
def on_hour(game: Game, event: HourEvent) -> None:
    """Called at each whole hour of the garden's day, except in a region whose hour is fixed."""
