"""What lines and signs say, against what the branches hold: `python tests/bench/forks.py [--seeds N] [--first N]`.

No bot walks here. The rings of each line are read in order, as a player who stood at each would read them.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from alchemy.lab import Lab, sample
from threehearts_alchemy import METRE
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules import pencil_line, survey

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


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--first", type=int, default=0)
    args, figures = parser.parse_args(), {}
    two_forks = {"kind": "depth_bands", "id": "*", "set": {"forks": 2}}  # A line starts at one of these.
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder), two_forks, seed=args.first, bare=False)
    for _ in range(args.seeds):
        for band in ("upper", "lower"):
            forks = [fork for fork in lab.run.forks if fork.band == f"alchemy:{band}"]
            for kind, pair in PAIRS.items():
                counts, lab.state.sample = figures.setdefault(f"{band} {kind}", Counter()), sample(*pair, band=band)
                pencil_line.take_sample(lab.game)
                line = lab.run.line
                counts["any_branch_rewards"] += sum(has_its_reward(lab, kind, f, s) for f in forks for s in (0, 1)) / 4
                counts[read_rings(lab, line) if line.points else "faint"] += 1
                if line.points:
                    counts["line_rewards"] += has_its_reward(lab, kind, lab.run.forks[line.fork], line.branch)
            counts = figures.setdefault(f"{band} forks", Counter())
            counts["longest_first_branch"] = max(
                counts["longest_first_branch"], *(len(survey.paced(way)) for way in forks[0].branches)
            )
            for theme, sign in (pair for fork in forks for pair in zip(fork.themes, fork.signs, strict=True)):
                counts["no_sign" if not sign else "true_sign" if sign == theme else "false_sign"] += 1
        lab.set_out(bare=False).events.clear()
    for name, counts in figures.items():
        print(name, json.dumps(dict(sorted(counts.items()))))
    return int(any(counts["-1"] < args.seeds / 10 for name, counts in figures.items() if "forks" not in name))


if __name__ == "__main__":
    sys.exit(main())
