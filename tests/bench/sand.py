"""The material kernel, against the same rules in C and against itself in a larger world, and its worst moments."""

import ctypes
import statistics
import subprocess
from functools import partial
from pathlib import Path

from bench.timing import FRAME_MS, processor_milliseconds
from support import Play, build
from threehearts_ui import Rect

TICKS = 200


def pour_down(matter, chance, width):
    """Fill the top left `width` by 512 cells with water, oil, dust and smoke in flow."""
    from threehearts_alchemy.rules import kernel

    names = ("water", "oil", "stone_dust", "combustion_gas")
    stuff = [matter.laws.index[f"alchemy:{name}"] | kernel.MOVES for name in names]
    matter.cells[1:511, 1:width] = chance.choice([*stuff, 0, 0, 0, 0], (510, width - 1))
    kernel.wake(matter.awake, 0, 0, width, 512)


def changed_share(before, after):
    from threehearts_alchemy.rules import kernel

    return ((before ^ after) & kernel.MATERIAL != 0).mean()


def _rock(side):
    import numpy as np

    from threehearts_alchemy.rules.kernel_tables import Laws
    from threehearts_alchemy.rules.matter import Matter

    laws = Laws(build().content)
    return Matter(laws, np.full((side, side), laws.index["alchemy:rock"], np.int32))


def _downpour(side):
    """Yields a world and a tick to step it on."""
    import numpy as np

    matter, chance = _rock(side), np.random.default_rng(0)
    for tick in range(TICKS):
        if tick % 20 == 0:
            pour_down(matter, chance, 256)
        before = matter.cells[:512, :256].copy()
        yield matter, tick
        assert changed_share(before, matter.cells[:512, :256]) > 0.1, f"the world stood still on tick {tick}"


def _flood():
    """The same for a lake under oil, which bursts out to one side and spouts through a wall to the other."""
    matter = _rock(512)
    matter.cells[100:400, 10:500] = 0
    matter.cells[100:400, 110:120] = matter.laws.index["alchemy:rock"]
    matter.cells[340:352, 110:120] = 0
    matter.cells[220:400, 120:330] = matter.laws.index["alchemy:water"]
    matter.cells[200:220, 120:330] = matter.laws.index["alchemy:oil"]
    matter.wake_all()
    for tick in range(TICKS):
        yield matter, tick
        assert len(matter.aloft) > 100, f"too little was in flight on tick {tick}"


def _steps(world):
    for matter, tick in world:
        yield matter, processor_milliseconds(partial(matter.step, tick))


def _against_c(folder, world):
    """The median step. The two take turns, and must agree cell for cell."""
    library = folder / "sand.so"
    subprocess.run(["gcc", "-O2", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True)
    step, ours, in_c = ctypes.CDLL(str(library)).step, [], []
    for (matter, spent), (twin, tick) in zip(_steps(world()), world(), strict=True):
        arrays = (twin.cells, twin.awake, twin.flying, twin.laws.traits, twin.laws.pairs, twin.laws.rules)
        in_c.append(processor_milliseconds(partial(step, *(ctypes.c_void_p(one.ctypes.data) for one in arrays), tick)))
        ours.append(spent)
        same = (matter.cells == twin.cells).all() and matter.aloft.tolist() == twin.aloft.tolist()
        assert same, f"the two part on tick {tick}"
    return statistics.median(ours), statistics.median(in_c), {"share_of_a_frame": statistics.median(ours) / FRAME_MS}


def materials(folder):
    """A half-active 512 by 512 world."""
    return _against_c(folder, partial(_downpour, 512))


def flood(folder):
    """A burst dam and a breach, with thousands of cells in flight."""
    return _against_c(folder, _flood)


def collapse(folder):
    """The worst step while the largest slab that can fall drops into a lake and breaks, against a frame."""
    from threehearts_alchemy.rules.kernel_slabs import WIDEST

    runs = []
    for _ in range(3):
        matter = _rock(512)
        rock, water = (matter.laws.index[f"alchemy:{name}"] for name in ("rock", "water"))
        matter.cells[20:440, 40:470] = 0
        matter.cells[400:440, 40:470] = water
        matter.cells[60 : 60 + WIDEST, 140 : 140 + WIDEST] = matter.cells[20:60, 250:256] = rock
        matter.cells[380:440, 230:270] = rock
        matter.fill(Rect.from_edges(500, 40, 511, 119), None)
        runs.append([])
        while not matter.asleep:
            runs[-1].append(processor_milliseconds(partial(matter.step, len(runs[-1]))))
        assert not matter.cells[60:140, 140:364].any(), "the slab did not fall"
    steps = [min(times) for times in zip(*runs, strict=True)]
    return max(steps), FRAME_MS, {"cells": WIDEST**2, "ticks_to_rest": len(steps)}


def restore(folder):
    """Going back five seconds in a whole cave and playing a tick, against 200 ticks of the explorer's."""
    play = Play("alchemy:expedition", without=("arcana", "edengo"))
    game, ticks, restores = play.step(2).game, [], []
    bot = play.build.bots["alchemy:explorer"].start(game.seed)
    for _ in range(8):
        snapshot, inputs = game.snapshot(), []
        for _ in range(300):
            with game.reading():
                inputs.append(bot(game))
            ticks.append(processor_milliseconds(partial(game.step, inputs[-1])))
        digest = game.digest()
        restores.append(processor_milliseconds(partial(_go_back, game, snapshot, inputs[0])))
        for given in inputs[1:]:
            game.step(given)
        assert game.digest() == digest, "the restored game went another way"
    ours, tick = statistics.median(restores), statistics.mean(ticks)
    return ours, 200 * tick, {"in_ticks": ours / tick, "in_quiet_ticks": ours / statistics.quantiles(ticks, n=10)[0]}


def _go_back(game, snapshot, given):
    game._restore(snapshot, game.entities)
    game.step(given)


def large_world(folder):
    """The same activity in a world of 16 times the area, against the small world."""
    pairs = [(a[1], b[1]) for a, b in zip(_steps(_downpour(2048)), _steps(_downpour(512)), strict=True)]
    return *(statistics.median(times) for times in zip(*pairs, strict=True)), {}
