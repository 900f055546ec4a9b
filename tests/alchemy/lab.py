"""An expedition through a short cave, which starts in a bare room with a level floor."""

from support import Play, write_mod
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot
from threehearts_alchemy import METRE, SCENE
from threehearts_alchemy.rules import kernel
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import AlchemyState, Flesh, Sample, run_of
from threehearts_ui import Rect
from threehearts_world import to_view

OTHER_REALMS = ("arcana", "edengo")
NEEDS_ALCHEMY = '[requires]\nalchemy = "*"'
SHORT = [{"kind": "depth_bands", "id": f"alchemy:{band}", "set": {"forks": 1}} for band in ("upper", "lower")]


def ids(*names):
    return [name and f"alchemy:{name}" for name in names]


def sample(a="oil", b="flame", change="combustion_gas", band="upper"):
    return Sample(*ids(a, b, change, band), 6)


def shorten(mods, *patches, **data):
    write_mod(mods, "short", {"patches": [*SHORT, *patches], **data}, manifest=NEEDS_ALCHEMY)


class Lab(Play):
    def __init__(self, mods, *patches, seed=0, holding=None, bare=True, without=OTHER_REALMS, lang="en", **data):
        shorten(mods, *patches, **data)
        super().__init__(None, mods, seed=seed, without=without, lang=lang)
        self.state.sample, self.state.learnt = holding, ["samples"]
        self.set_out(bare)

    state = property(lambda self: self.game.state(AlchemyState))
    run = property(lambda self: run_of(self.game))
    hero = property(lambda self: self.run.hero)
    matter = property(lambda self: matter_of(self.game))
    player = property(lambda self: self.game.player)
    flesh = property(lambda self: self.game.component(self.player, Flesh))

    def set_out(self, bare=True):
        self.game.go(SCENE)
        self.step(2)
        self.x, self.floor = self.run.forks[0].at[0], self.run.forks[0].at[1] + 6 * METRE
        if bare:
            self.run.timbers, self.run.caches = [], []
            self.run.lairs, self.run.fixtures = [], []
            self.fill("rock", -27, -16, 27, 14).fill(None, -24, -14, 24, 0).stand(0)
        return self

    def restore(self, saved):
        """Go on from a snapshot's JSON, with no bot and nothing heard."""
        self.game, self.driver = resume(self.build._rules, self.shell, Snapshot.model_validate_json(saved)), None
        self.events.clear()
        return self.step()

    def fill(self, material, left, top, right, bottom):
        """In metres from the middle of the floor."""
        x, y = self.x, self.floor
        self.matter.fill(
            Rect.from_edges(x + left * METRE, y + top * METRE, x + right * METRE - 1, y + bottom * METRE - 1),
            *ids(material),
        )
        return self

    def stand(self, x, y=0):
        self.player.position = (self.x + x * METRE, self.floor + y * METRE)
        follow(self.game, self.run, 1)
        return self.step()

    def at(self, x, y):
        """The pointer that aims there."""
        return to_view(self.game, self.x + x * METRE, self.floor + y * METRE)

    def arrange(self, *spells):
        self.state.wand = [*ids(*spells), *[None] * (6 - len(spells))]
        return self

    def count(self, material):
        rows = slice(int(self.floor / 2) - 120, int(self.floor / 2) + 100)
        columns = slice(int(self.x / 2) - 200, int(self.x / 2) + 200)
        index, flying = self.matter.laws.index[f"alchemy:{material}"], self.matter.aloft[:, kernel.LOAD]
        return int((self.matter.cells[rows, columns] & 0xFF == index).sum() + (flying == index).sum())

    def spawn(self, creature, x, y=0):
        record = self.game.content["cave_creatures"][f"alchemy:{creature}"]
        return self.game.spawn(record.id, (self.x + x * METRE, self.floor + y * METRE), record.hp)

    def reactions(self):
        """The pairs that have reacted in the room. The rest of the cave has reactions of its own."""
        here = (one for one in self.heard("on_reaction") if abs(one.position[1] - self.floor) < 15 * METRE)
        return [(one.a, one.b) for one in here if abs(one.position[0] - self.x) < 24 * METRE]

    def taken(self, entity=None):
        return sum(event.amount for event in self.heard("on_damage") if event.target is (entity or self.player))
