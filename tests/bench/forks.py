"""What lines say, against what the branches hold, for `depths.py lines`.

No bot walks here. The rings of each line are read in order, as a player who stood at each would read them.
"""

import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from alchemy.lab import Lab, sample
from threehearts.sim.snapshot import Snapshot
from threehearts_alchemy import METRE
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules import pencil_line

PAIRS = {"vent": ("oil", "flame"), "vein": ("ore", "spark"), "damp": ("water", "spark")}
HOPES = {"vent": "hall", "vein": "seam", "damp": "pool"}


def has_its_reward(lab, kind, fork, side):
    """A short, quiet way for a vent line, an ore vault for a vein line, and a cache in a pool for a damp line."""
    if kind == "vent":
        return fork.themes[side] == HOPES[kind]
    walked = [cache for cache in lab.run.caches if any(cache.site.holds(*turn) for turn in fork.branches[side])]
    return any(lab.game.content["cave_puzzles"][cache.site.id].theme == HOPES[kind] for cache in walked)


def read_rings(lab, line):
    rules = tuning(lab.game).sampling
    for x, y in pencil_line.stations_of(rules, line.points):
        lab.player.position, line.trail = (x, y + METRE / 2), [(x, y)] * 60
        pencil_line.watch(lab.game, line, 0)
    return {1: "+1", -1: "-1", 0: "unsettled"}[line.result]


def lines(seeds):
    """How each kind of line ends in each band, and how often it finds its reward. The aim is -1 on a tenth."""
    figures = {kind: Counter() for kind in PAIRS}
    two_forks = {"kind": "depth_bands", "id": "*", "set": {"forks": 2}}  # A line starts at one of these.
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder), two_forks, seed=seeds[0], bare=False)
    for seed in seeds:
        lab.restore(Snapshot(seed=seed).model_dump_json()).set_out(bare=False)
        for band, (kind, pair) in product(("upper", "lower"), PAIRS.items()):
            forks, counts = [fork for fork in lab.run.forks if fork.band == f"alchemy:{band}"], figures[kind]
            lab.state.sample = sample(*pair, band=band)
            pencil_line.take_sample(lab.game)
            line = lab.run.line
            counts["any_branch_rewards"] += sum(has_its_reward(lab, kind, f, s) for f in forks for s in (0, 1)) / 4
            counts[read_rings(lab, line) if line.points else "faint"] += 1
            if line.points:
                counts["line_rewards"] += has_its_reward(lab, kind, lab.run.forks[line.fork], line.branch)
    return figures, all(counts["-1"] >= 2 * len(seeds) / 10 for counts in figures.values())
