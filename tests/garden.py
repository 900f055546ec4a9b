"""What the garden's tests share."""

import json
import lzma
from collections import Counter
from functools import cache
from pathlib import Path

from support import Play
from threehearts import Button, Input, Snapshot
from threehearts_edengo.bots import circle
from threehearts_edengo.kinds.bond_scenes import BondScene
from threehearts_edengo.kinds.goods import Cost
from threehearts_edengo.kinds.tasks import tasks_of
from threehearts_edengo.rules import arranging, bonds, task_flow, visits
from threehearts_edengo.state import Bond, Mote, Progress, garden
from threehearts_edengo.view import arranging_tray
from threehearts_story import StoryState
from threehearts_world import tap, tile_middle, to_view

ALONE = ("arcana", "alchemy")
VILLAGE = "edengo:act_1"


class Garden(Play):
    def __init__(self, scene=VILLAGE, *folders, **options):
        super().__init__(scene, *folders, **{"without": ALONE, **options})

    @property
    def state(self):
        return garden(self.game)

    def at_leisure(self):
        """With this region's story out of the way, and its consequences not drawn."""
        for task in tasks_of(self.game, self.game.scene):
            progress = self.state.tasks[task.id] = Progress("done")
            if task.activity:
                task.activity.begin(self.game, progress)  # It is still drawn, from the pieces that this sets out.
        self.state.active, self.state.next_remark = [], 10**9
        self.state.exploring.woke_at = 10**9  # No lion's scene comes due.
        return self

    def at_task(self, id):
        """With all that the task waits for behind it."""
        tasks, behind = self.game.content["tasks"], [id]
        for one in behind:
            behind += [other for other in tasks[one].after if other not in behind]
        self.state.quiet = True
        for task in tasks_of(self.game, self.game.scene):
            if task.id in behind[1:]:
                task_flow.grant(self.game, task)
        self.state.quiet = False
        self.game.panels.clear()
        task_flow.open_what_is_due(self.game)
        return self

    def stand_at(self, column, row):
        self.game.player.position = tile_middle(column, row)
        self.state.trail = []
        return self

    def with_lion(self, name, level=1):
        self.state.lions[f"edengo:{name}"] = Bond(level=level)
        self.state.exploring.told_of_riding = True  # The news of that has the lion's picture in it.
        self.state.lion = Mote(*self.game.player.position, f"edengo:{name}")
        return self

    def with_company(self, *names):
        self.state.escort = [f"edengo:{name}" for name in names]
        self.state.companions = {id: Bond() for id in self.state.escort}
        for entity in self.game.entities.values():
            entity.position = self.game.player.position
        return self.step()

    def drive(self, answer, done, most=20_000):
        """Play by a bot's move until something holds."""
        for _ in range(most):
            if done():
                return self
            self.advance((tap(self.game) if self.game.paused else answer()) or Input())
        raise AssertionError(f"it did not happen within {most} ticks")

    def at_scene(self, id):
        """With a bond scene begun, from a game that is past its region."""
        scene = self.game.content.of(BondScene)[id]
        self.state.companions.setdefault(scene.person, Bond())
        self.game.panels.clear()
        visits.go_and_see(self.game, scene)
        self.step(2)
        self.game.panels.clear()
        visits.begin(self.game, scene)
        return self

    def play_scene(self, most=20_000):
        """By the story bot, to the end of the scene that is in play."""
        self.use_bot("edengo:story")
        self.until(lambda: self.state.friendship.playing is None, most)
        self.driver = None
        return self

    def after_the_circle(self):
        """In the school, from a game that has reached the sky village."""
        self.at_leisure().game.panels.clear()
        self.game.state(StoryState).set_flag("edengo:circle_closed", True)
        self.game.go("edengo:act_0")
        return self.step().at_leisure()

    def bring_one_home(self, most=60_000):
        before = circle.brought_home(self.game)
        self.use_bot("edengo:story")
        self.until(lambda: circle.brought_home(self.game) > before, most)
        self.driver = None
        return self

    def woken(self, kind):
        return [event.subject for event in self.heard("on_awaken") if event.kind == kind]


@cache
def old_saves():
    """One from each act, by the task that release 0.1.0's story bot was in the middle of."""
    return json.loads(lzma.decompress((Path(__file__).parent / "edengo/acts_0.1.0.json.xz").read_bytes()))


def old_save(task):
    return Garden(None, snapshot=Snapshot.model_validate_json(json.dumps(old_saves()[task])))


def totals(play):
    state = play.state
    return {
        "soil": state.soil,
        **belongings(play),
        "gathered light": bonds.gathered_light(play.game),
        **{f"{id} light": plot.light for id, plot in state.plots.items()},
        **{f"{id} points": bond.points for id, bond in (state.companions | state.lions).items()},
        **{f"{id} level": bond.level for id, bond in (state.companions | state.lions).items()},
        **{f"{id} clearness": share for id, share in state.clearness.items()},
    }


def belongings(play):
    """All that arranging could lose: each piece that costs something, each sown bed, and each cross."""
    state, pieces = play.state, play.game.content["garden_pieces"]
    plots, shed = state.plots.values(), state.making.shed
    ids = [id for plot in plots for id in (*plot.layout.pieces.values(), *plot.layout.paths.values())]
    owned = Counter(id for id in (*ids, *(one.piece for one in shed)) if pieces[id].cost != Cost())
    sown = sum(len(plot.beds) for plot in plots) + sum(one.bed is not None for one in shed)
    return {**owned, "sown beds": sown, "crosses": len(state.making.crosses)}


def rearrange(play, chance, times):
    """With the mouse in the tray: any tool, anywhere near the gardener."""
    if play.game.paused or play.tap(arranging.KEY).game.panels != [arranging.PANEL]:
        return
    x, y = to_view(play.game, *play.game.player.position)
    for _ in range(times):
        laid = arranging_tray.tray(play.game)
        button = chance.choice(
            [*laid.slots.values(), laid.slots[min(laid.slots)], laid.tabs[0], laid.tabs[0], laid.tabs[1]]
        )
        ground = [(x + chance.randint(-90, 90), y + chance.randint(-70, 30)) for _ in range(3)]
        for at in [tuple(map(round, button.middle))] + [at for at in ground if laid.ground.contains(*at)]:
            clicks_right = at in ground and chance.random() < 0.15
            play.step(1, Button.SKILL_2 if clicks_right else Button.CLICK, pointer=at).step(pointer=at)
    play.tap(Button.PAUSE)


def wander(play, chance, ticks):
    keys, held = [Button.INTERACT] * 6 + [Button.HEART, Button.BAG, Button.INVENTORY, Button.BACK, 0, 0, 0], Input()
    for _ in range(ticks):
        if chance.random() < 0.08:
            held = Input(chance.randint(-1, 1) * 100, chance.randint(-1, 1) * 100, int(chance.choice(keys)))
        play.advance(held)
