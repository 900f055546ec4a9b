"""One load of the kingdom, in which a test starts runs afresh and goes straight to a fork or a way."""

import functools
import random

from support import CHAPTER, NOT_THE_KINGDOM, Play
from threehearts import Point
from threehearts.sim.game import Game
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot
from threehearts_arcana import ArcanaState
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.ways import ARCH
from threehearts_arcana.rules.byways import centrepiece
from threehearts_arcana.rules.floors import heart_of
from threehearts_arcana.rules.forks import furnish
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.rooms import current_room
from threehearts_arcana.rules.way_spots import open_arches
from threehearts_story import StoryState
from threehearts_world import WorldState, current_grid


class Road(Play):
    def __init__(self, *mods, **options):
        super().__init__(None, *mods, without=NOT_THE_KINGDOM, **options)
        self.read_on().game.state(StoryState).heard = dict.fromkeys(self.game.content["dialogues"], 1)
        self._home = self.game.snapshot()

    def afresh(self, scene=CHAPTER, seed=0):
        self.game = Game(self.build._rules, self.shell, self._home.model_copy(update={"seed": seed}, deep=True))
        self.events.clear()
        if scene:
            self.game.jump(scene)
        return self.step()

    def reopened(self, snapshot=None):
        """As after saving and quitting."""
        saved = Snapshot.model_validate_json((snapshot or self.game.snapshot()).model_dump_json())
        self.game = resume(self.build._rules, self.shell, saved)
        return self

    @property
    def state(self):
        return self.game.state(ArcanaState)

    @property
    def run(self):
        return self.state.run

    @property
    def grid(self):
        return current_grid(self.game)

    def stand(self, at):
        world = self.game.state(WorldState)
        self.game.player.position = world.camera_x, world.camera_y = at
        return self.step()

    def begin_fight(self):
        return self.stand(heart_of(self.game, self.grid, current_room(self.game, self.run)))

    def win_fight(self):
        """Every foe falls as it arrives, and any memory is the first that is offered."""
        if self.run.stage != "fight":
            self.read_on().begin_fight()
        while self.run.stage == "fight":
            self.run.lull = 0
            for foe in foes_of(self.game):
                self.game.despawn(foe.entity)
            self.step().read_on()
        if self.run.stage == "reward":
            self.stand(self.run.reward_at).tap().until(lambda: self.run.stage != "reward" or not self.step(3).tap(), 99)
        return self

    def through(self, side=0):
        return self.stand(open_arches(self.game, self.grid, self.run)[side][0]).tap()

    def walk_up(self):
        x, y = centrepiece(self.grid)
        return self.stand(Point(x, y + 20)).tap()

    def go_on(self):
        return self.stand(self.grid.start(ARCH)).tap()

    def visit(self, way, scene=CHAPTER, seed=0):
        """Win the first fight, and find that way behind the first arch."""
        game = self.afresh(scene, seed).game
        self.run.route.forks[0][0] = furnish(game, random.Random(seed), chapter_of(game), game.content["ways"][way])
        return self.win_fight().through()

    def pick(self, row):
        for _ in range(row):
            self.step(1, y=1).step()
        return self.tap()


@functools.cache
def road(lang="en"):
    return Road(lang=lang)
