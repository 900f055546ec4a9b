"""The `tasks` kind: the story, step by step. An activity is what the player does in a step."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from graphlib import TopologicalSorter
from typing import Annotated, ClassVar

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat

from threehearts import Content, Data, Flaw, Frame, Game, Input, Point, Record, Ref, Text, Verb
from threehearts_edengo.kinds.limits import outsized
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark, Place, Region, RegionRef, places_off_the_map
from threehearts_edengo.state import Progress, garden
from threehearts_story import Action, Condition, DialogueRef
from threehearts_ui import Rect
from threehearts_world import Map, Spot

TaskRef = Annotated[str, Ref("tasks")]


class Activity(Verb):
    """What the player does in a task. Subclass it, and register the subclass with `add_verbs`.

    It keeps all that it knows in `progress`. Only `begin`, `tick`, `skip` and its spots' `use` may change state.
    """

    vague: ClassVar[float] = 0
    """Within so many pixels of the target, the player is left to look."""
    chatty: ClassVar[bool] = False
    """Near its target, companions may still make remarks and be talked to."""
    fills_view: ClassVar[bool] = False
    """Until its task is done, its `draw` makes the whole picture, and the region is not drawn."""

    def begin(self, game: Game, progress: Progress) -> None:
        """Set out its pieces. It is called again if an edit has changed how many there should be."""

    def fits(self, progress: Progress) -> bool:
        """Whether progress from a save, or from before an edit, still suits this data."""
        return True

    @abstractmethod
    def tick(self, game: Game, progress: Progress) -> bool:
        """Play one tick, and return whether the activity is done."""

    def skip(self, game: Game, progress: Progress) -> None:
        """Leave behind what playing it would have. A jump to a later act calls it."""

    def spots(self, game: Game, progress: Progress) -> Iterable[Spot]:
        """The things that the gardener can walk up to and use."""
        return ()

    def listed_spots(self, game: Game, progress: Progress) -> list[Spot]:
        """The `spots` as a list. The garden calls this, since a generator would run outside the guard of its mod."""
        return list(self.spots(game, progress))

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        """Where it wants people to stand, by their ids."""
        return {}

    def pose(self, game: Game, progress: Progress) -> str | None:
        """The gardener's animation, if it is not the usual one."""
        return None

    def holds_player(self, game: Game, progress: Progress) -> bool:
        """While true, the movement keys and the interaction key are this activity's alone."""
        return False

    def is_hushed(self, game: Game, progress: Progress) -> bool:
        """While true, the aims, the totals and the news are off the screen."""
        return False

    def target(self, game: Game, progress: Progress) -> Point | None:
        """The place that the leaf points to, in pixels."""
        return None

    def status(self, game: Game, progress: Progress) -> str:
        """A few words to show after the aim, such as "2/3"."""
        return ""

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        """Draw it. This is called for ever once the task has begun, so that results stay; see `progress.stage`."""

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        """The parts of the screen that its `draw` has words or gauges in. News and speech bubbles keep clear of them.

        They keep clear of the bottom quarter of the screen anyway, unless the activity is `chatty`.
        """
        return []

    def demonstrate(self, game: Game, progress: Progress) -> Input | None:
        """What a player who knows the way would press now. The story bot asks it."""
        return None


class Ring(Data):
    """Every companion who has no other place, in a circle."""

    at: At
    radius: PositiveFloat = 3.5
    pose: str | None = None


class Task(Record):
    total_limit = (4096, "tasks")

    region: RegionRef
    after: tuple[TaskRef, ...] = ()
    when: tuple[Condition, ...] = ()
    optional: bool = False
    """The path opens without it."""
    aim: Text = ""
    intro: DialogueRef | None = None
    activity: Activity | None = None
    outro: DialogueRef | None = None
    then: tuple[Action, ...] = ()
    light: NonNegativeFloat = 0
    mam: NonNegativeInt = 0
    stage: Mapping[PersonRef, Place] = {}
    ring: Ring | None = None
    camera: At | None = None
    hour: float | None = Field(default=None, ge=0, lt=24)
    """Time runs on to this hour, and waits there."""

    def check(self, content: Content) -> Iterator[Flaw]:
        map = content.of(Map)[content.of(Region)[self.region].map]
        yield from list(places_off_the_map(self, map)) or outsized(self.activity, "activity")
        tasks, seen, pending = content.of(Task), set(), list(self.after)
        while pending:
            id = pending.pop()
            if id == self.id:
                yield Flaw("after", "it waits for itself, so it would never begin. Remove a link of the loop.")
                return
            if id not in seen:
                seen.add(id)
                pending += tasks[id].after


def tasks_of(game: Game, region: str) -> list[Task]:
    """The region's own story, each after those that it waits for. The steps of bond scenes are no part of it."""

    def in_order() -> list[Task]:
        tasks = game.content.of(Task)
        order = TopologicalSorter({id: task.after for id, task in tasks.items()}).static_order()
        steps = {id for scene in game.content["bond_scenes"].values() for id in scene.steps}
        return [tasks[id] for id in order if tasks[id].region == region and id not in steps]

    return game.cached(("edengo:tasks", region), in_order)


def is_done(game: Game, task: str) -> bool:
    """Whether the task with that id has been finished."""
    progress = garden(game).tasks.get(task)
    return progress is not None and progress.stage == "done"


def is_told(game: Game, region: Region) -> bool:
    begun = garden(game).tasks
    for task in reversed(tasks_of(game, region.id)):
        if not (task.optional or (task.id in begun and begun[task.id].stage == "done")):
            return False
    return True


def is_playing(game: Game, progress: Progress) -> bool:
    return progress.stage == "doing" and not game.paused


def open_tasks(game: Game) -> list[tuple[Task, Progress]]:
    state, tasks = garden(game), game.content.of(Task)
    return [(tasks[id], state.tasks[id]) for id in state.active]


def activities(game: Game) -> list[tuple[Activity, Progress]]:
    """Those that are being played."""
    return [(task.activity, it) for task, it in open_tasks(game) if task.activity and it.stage == "doing"]
