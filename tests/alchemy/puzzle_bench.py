"""One puzzle at a time, alone in a small cave."""

from alchemy.lab import Lab
from threehearts import Input
from threehearts_alchemy import METRE
from threehearts_alchemy.kinds.rooms import ROOM_WIDTH, Puzzle
from threehearts_alchemy.rules.cave_cells import make_cells
from threehearts_alchemy.rules.cave_tiles import Tiles
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.state import Flesh, Grid, Hero

LEFT, TOP = 14, 6


class PuzzleLab(Lab):
    cache = property(lambda self: self.run.caches[0])

    def __init__(self, mods, *patches, **options):
        super().__init__(mods, *patches, bare=False, **options)

    def lay(self, name, seed=0):
        """Odd seeds are mirrored. The player stands at the left door, whole and with nothing found."""
        content, laws, run = self.game.content, self.matter.laws, self.run
        self.puzzle = puzzle = content.of(Puzzle)[name if ":" in name else f"alchemy:{name}"]
        tiles = Tiles(laws, seed, 56, 40)
        tiles.bands = [(content["depth_bands"][puzzle.bands[0] if puzzle.bands else "alchemy:upper"], 0)]
        tiles.tiles[TOP + 7 : TOP + 11, LEFT - 4 : LEFT] = 0
        tiles.tiles[TOP + 7 : TOP + 11, LEFT + ROOM_WIDTH : LEFT + ROOM_WIDTH + 4] = 0
        tiles.lay(puzzle, LEFT, TOP, mirrored=seed % 2 == 1)
        run.grid = Grid(matter=make_cells(content, laws, tiles, seed))
        run.fixtures, run.caches, run.lairs, run.dozing, run.timbers = tiles.fixtures, tiles.caches, [], [], []
        run.hero, run.missiles, run.stage, self.state.wand = Hero(mana=120), [], "afoot", []
        for entity in [one for one in self.game.entities.values() if one is not self.player]:
            self.game.despawn(entity)
        for name in Flesh.__dataclass_fields__:
            setattr(self.flesh, name, getattr(Flesh(), name))
        self.game.panels.clear()
        self.events.clear()
        self.player.hp, self.player.position = 100, ((LEFT - 1) * METRE, (TOP + 10) * METRE)
        follow(self.game, run, 1)
        return self.step(6)

    def carry(self, answer):
        """A wand with the spells of an answer. Those that are found ride on a Shot."""
        spells, chains = self.game.content["spells"], []
        for id in sorted({step.cast for step in answer if step.cast}, key=lambda id: (spells[id].found, id)):
            chains.append(["alchemy:shot", id] if spells[id].found else [id])
        chains += [["alchemy:dig"]] * (["alchemy:dig"] not in chains)
        self.state.wand = [*(id for chain in chains for id in (*chain, None)), *[None] * 6][:6]
        return self

    def let(self, bot, most=6000):
        """Play until the bot has finished."""
        for _ in range(most):
            if (given := bot(self.game)) is None or self.run.stage != "afoot":
                return self
            self.advance(given)
        self.advance(Input())
        raise AssertionError("the bot never finished")
