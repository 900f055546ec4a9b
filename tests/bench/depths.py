"""Reports on many expeditions: `python tests/bench/depths.py [NAME ...]`. docs/depths.md has their figures.

A report takes a number of seeds, and returns its figures and whether they meet the aim.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support import Play, patch, write_mod
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot
from threehearts_alchemy import METRE, SCENE
from threehearts_alchemy.bots.explorers import Explorer
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.pencil_line import take_sample
from threehearts_alchemy.state import AlchemyState, Sample, run_of

MOST_TICKS = 20 * 60 * 60
SAMPLES = {
    "vent": ("alchemy:oil", "alchemy:flame", "alchemy:combustion_gas"),
    "vein": ("alchemy:ore", "alchemy:spark", "alchemy:spark"),
    "damp": ("alchemy:water", "alchemy:spark", "alchemy:spark"),
}


def descents(seeds=20):
    """How often `alchemy:explorer` reaches the bottom. The aim is four times in five."""
    minutes, lost = [], []
    for seed in range(seeds):
        play = Play(SCENE, seed=seed)
        play.shell.listeners.clear()
        play.use_bot("alchemy:explorer")
        while not play.game.outcome and play.ticks < MOST_TICKS:
            play.step()
        if play.game.outcome == "cleared":
            minutes.append(round(play.ticks / 3600, 1))
        else:
            lost.append((seed, play.game.outcome or "stuck"))
    spread = [min(minutes), statistics.median(minutes), max(minutes)] if minutes else []
    return {"seeds": seeds, "reached": len(minutes), "lost": lost, "minutes": spread}, len(minutes) >= seeds * 0.8


def _restore(play, snapshot, scene=None):
    play.game, play.driver = resume(play.build._rules, play.shell, snapshot, scene), None
    return play.step().game


def _walk(play, seed, fork, done=lambda: False):
    """Put the explorer at a fork and let it walk to the next. Returns its branch, and its mana spent on barriers."""
    game, run, bot, limit = play.game, run_of(play.game), Explorer(seed), play.ticks + MOST_TICKS // 5
    game.player.position, play.driver = (run.forks[fork].at[0], run.forks[fork].at[1] - 2 * METRE), bot
    follow(game, run, 1)
    play.step()
    while len(bot.branches) <= fork + 1 and run.stage == "afoot" and play.ticks < limit and not done():
        play.step()
    return bot.branches[fork], run.hero.spent.get("alchemy:barrier", 0)


def lines(seeds=100):
    """In each seed's cave, the explorer starts from the fork of each kind of line, with the line and without."""
    figures, barriers = {kind: Counter() for kind in SAMPLES}, Counter()
    with tempfile.TemporaryDirectory() as folder:  # No line here is in the lower band, so it is cut short.
        short = patch("alchemy:lower", "depth_bands", set={"forks": 1})
        write_mod(Path(folder), "short", short, manifest='[requires]\nalchemy = "*"')
        play = Play(None, Path(folder), without=("arcana", "edengo"))
    play.shell.listeners.clear()
    for seed in range(seeds):
        formed = _restore(play, Snapshot(seed=seed), SCENE).snapshot()
        for kind, counts in figures.items():
            _restore(play, formed).state(AlchemyState).sample = Sample(*SAMPLES[kind], "alchemy:upper", 6)
            take_sample(play.game)
            line = run_of(play.game).line
            if line.points:
                # A vent line's branch is walked to its end, for its barriers.
                branch, spent = _walk(play, seed, line.fork, lambda line=line: line.result and line.kind != "vent")
                turned = branch != Explorer(seed).whim(line.fork)
                counts["other_branch"] += turned
                if kind == "vent":  # On the same branch, the walk without the line would be the same walk.
                    without = _restore(play, formed) and _walk(play, seed, line.fork)[1] if turned else spent
                    barriers.update(with_vent_line=spent, without=without)
            counts[f"{line.result:+d}" if line.result else "unsettled" if line.points else "faint"] += 1
        print(seed + 1, "of", seeds, *map(dict, (*figures.values(), barriers)), file=sys.stderr)
    met = all(
        min(counts["+1"], counts["-1"]) >= seeds / 10 and counts["other_branch"] >= seeds * 0.3
        for counts in figures.values()
    )
    met &= any(counts["faint"] for counts in figures.values()) and barriers["with_vent_line"] < barriers["without"]
    return {"seeds": seeds, **{kind: dict(counts) for kind, counts in figures.items()}, "barrier_mana": barriers}, met


REPORTS = {one.__name__: one for one in (descents, lines)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(REPORTS)}; all if none")
    parser.add_argument("--seeds", type=int, help="for a shorter report")
    args, all_met = parser.parse_args(), True
    if unknown := set(args.names) - set(REPORTS):
        parser.error(f"there is no {', '.join(sorted(unknown))}")
    for name in args.names or REPORTS:
        figures, met = REPORTS[name](*[args.seeds] if args.seeds else [])
        print(name, "ok" if met else "MISSED", json.dumps(figures), flush=True)
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
