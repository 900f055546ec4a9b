"""The `bond_scenes` kind: short stories that a companion shares as the bond grows."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Content, Flaw, Game, Record, Ref, Text
from threehearts_edengo.kinds.graduations import Graduation
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Region, places_off_the_map
from threehearts_edengo.kinds.tasks import Task, TaskRef, is_done
from threehearts_story import Condition, DialogueRef
from threehearts_world import Map

BondSceneRef = Annotated[str, Ref("bond_scenes")]


class BondScene(Record):
    """A record of the kind `bond_scenes`. A person's scenes are offered in the order of their records."""

    total_limit = (1024, "bond scenes")

    person: PersonRef
    """The companion whose scene it is."""
    title: Text
    """Its name in the album, and on the prompt that starts it."""
    at: At
    """The tile at which they wait, in the region of its steps."""
    when: tuple[Condition, ...] = ()
    """It is offered only while all of these hold. The album shows the level of a `bond` condition."""
    invites: DialogueRef | None = None
    """What they say, once, if they are talked to while it is on offer."""
    steps: tuple[TaskRef, ...] = Field(min_length=1, max_length=16)
    """The tasks that it is made of, in order. They are no part of their region's own story."""
    memory: Text = ""
    """A line that the album keeps once it has been played."""
    graduation: Graduation | None = None
    """The virtue and the post that they take up at its end."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Find the flaws that no single field shows."""
        tasks = content.of(Task)
        region = tasks[self.steps[0]].region
        others = {id for scene in content.of(BondScene).values() if scene.id < self.id for id in scene.steps}
        for index, id in enumerate(self.steps):
            if tasks[id].region != region:
                yield Flaw(f"steps.{index}", f'"{id}" is in another region than the first step. Put it in "{region}".')
            elif tasks[id].after or tasks[id].when:
                yield Flaw(f"steps.{index}", f'steps are played in order. Remove "after" and "when" from "{id}".')
            elif id in others or id in self.steps[:index]:
                yield Flaw(f"steps.{index}", f'"{id}" is already a step, and is played only once. Use another task.')
        yield from places_off_the_map(self, content.of(Map)[content.of(Region)[region].map])


def scenes_by_person(game: Game) -> dict[str, list[BondScene]]:
    def grouped() -> dict[str, list[BondScene]]:
        found: dict[str, list[BondScene]] = {}
        for scene in game.content.of(BondScene).values():
            found.setdefault(scene.person, []).append(scene)
        return found

    return game.cached("edengo:bond_scenes", grouped)


def scenes_of(game: Game, person: str) -> list[BondScene]:
    return scenes_by_person(game).get(person, [])


def region_of(game: Game, scene: BondScene) -> Region:
    return game.content.of(Region)[game.content.of(Task)[scene.steps[0]].region]


def scenes_in(game: Game, region: str) -> dict[str, BondScene]:
    def listed() -> dict[str, BondScene]:
        return {id: scene for id, scene in game.content.of(BondScene).items() if region_of(game, scene).id == region}

    return game.cached(("edengo:scenes", region), listed)


def steps_in(game: Game, region: str) -> list[Task]:
    def listed() -> list[Task]:
        return [game.content.of(Task)[id] for scene in scenes_in(game, region).values() for id in scene.steps]

    return game.cached(("edengo:steps", region), listed)


def next_step(game: Game, scene: BondScene) -> str | None:
    for id in scene.steps:
        if not is_done(game, id):
            return id
    return None


def is_played(game: Game, scene: BondScene) -> bool:
    return next_step(game, scene) is None


def next_scene(game: Game, person: str) -> BondScene | None:
    return next((scene for scene in scenes_of(game, person) if not is_played(game, scene)), None)
