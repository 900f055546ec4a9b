"""The material kernel, against the same rules in C and against itself in a larger world."""

import ctypes
import statistics
import subprocess
from pathlib import Path

from bench.timing import FRAME_MS, milliseconds
from support import build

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


def _downpour(side):
    """Yields a world and a tick to step it on."""
    import numpy as np

    from threehearts_alchemy.rules.kernel_tables import Laws
    from threehearts_alchemy.rules.matter import Matter

    laws, chance = Laws(build().content), np.random.default_rng(0)
    matter = Matter(laws, np.full((side, side), laws.index["alchemy:rock"], np.int32))
    for tick in range(TICKS):
        if tick % 20 == 0:
            pour_down(matter, chance, 256)
        yield matter, tick


def _steps(world):
    for matter, tick in world:
        before = matter.cells[:512, :256].copy()
        spent = milliseconds(lambda matter=matter, tick=tick: matter.step(tick))
        assert changed_share(before, matter.cells[:512, :256]) > 0.1, f"the world stood still on tick {tick}"
        yield matter, spent


def materials(folder):
    """The median step of a half-active 512 by 512 world. The two take turns, and must agree cell for cell."""
    library = folder / "sand.so"
    subprocess.run(["gcc", "-O2", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True)
    step, ours, in_c = ctypes.CDLL(str(library)).step, [], []
    for (matter, spent), (twin, tick) in zip(_steps(_downpour(512)), _downpour(512), strict=True):
        arrays = (twin.cells, twin.awake, twin.laws.traits, twin.laws.pairs, twin.laws.rules)
        pointers = [ctypes.c_void_p(array.ctypes.data) for array in arrays]
        in_c.append(milliseconds(lambda pointers=pointers, tick=tick: step(*pointers, tick)))
        ours.append(spent)
        assert (matter.cells == twin.cells).all(), f"the two part on tick {tick}"
    return statistics.median(ours), statistics.median(in_c), {"share_of_a_frame": statistics.median(ours) / FRAME_MS}


def large_world(folder):
    """The same activity in a world of 16 times the area, against the small world."""
    pairs = [(a[1], b[1]) for a, b in zip(_steps(_downpour(2048)), _steps(_downpour(512)), strict=True)]
    return *(statistics.median(times) for times in zip(*pairs, strict=True)), {}
