"""Reports on many expeditions: `python tests/bench/depths.py [NAME ...]`. docs/depths.md has their figures.

A report takes its seeds, and returns its figures and whether they meet the aim. The game is tuned on seeds below 100.
"""

import argparse
import json
import math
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
from threehearts_alchemy.bots import Digger, Explorer, Scout, Turtle
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.pencil_line import take_sample
from threehearts_alchemy.state import AlchemyState, Sample, run_of
from threehearts_world import Body

MOST_TICKS, MOST_FOR_A_FORK = 25 * 60 * 60, 4 * 60 * 60
SAMPLES = {
    "vent": ("alchemy:oil", "alchemy:flame", "alchemy:combustion_gas"),
    "vein": ("alchemy:ore", "alchemy:spark", "alchemy:spark"),
    "damp": ("alchemy:water", "alchemy:spark", "alchemy:spark"),
}
BETTER = {"caches": 1, "health_lost": -1, "mana": -1}


def _load(*, short=False):
    """No line here is in the lower band, so the reports on lines cut that short."""
    with tempfile.TemporaryDirectory() as folder:
        if short:
            cut = patch("alchemy:lower", "depth_bands", set={"forks": 1})
            write_mod(Path(folder), "short", cut, manifest='[requires]\nalchemy = "*"')
        play = Play(None, Path(folder), without=("arcana", "edengo"))
    play.shell.listeners.clear()
    return play


def _restore(play, snapshot, scene=None):
    play.game, play.driver = resume(play.build._rules, play.shell, snapshot, scene), None
    return play.step().game


def _descend(play, bot, seeds):
    ends = []
    for seed in seeds:
        game = _restore(play, Snapshot(seed=seed), SCENE)
        run, play.driver = run_of(game), bot(seed)
        while run.stage in ("forming", "afoot") and game.tick < MOST_TICKS:
            play.step()
        cause = game.component(game.player, Body).struck_with if run.stage == "down" else None
        end = {"bottom": "bottom", "down": "died"}.get(run.stage, "stuck")
        ends.append({"seed": seed, "end": end, "of": cause, "metres": run.hero.haul.deepest})
        ends[-1] |= {"minutes": round(game.tick / 3600, 1), "caches": run.hero.haul.caches, "hp": game.player.hp}
        print(bot.__name__, ends[-1], file=sys.stderr, flush=True)
    spreads = {
        name: [min(values), statistics.median(values), max(values)]
        for name in ("metres", "minutes", "caches")
        for values in [[end[name] for end in ends]]
    }
    causes = Counter(end["of"] for end in ends if end["of"])
    return {"seeds": len(seeds), **Counter(end["end"] for end in ends), "died_of": causes, **spreads}


def descents(seeds):
    """How often `alchemy:explorer` reaches the bottom. The aim is 7 in 10."""
    figures = _descend(_load(), Explorer, seeds)
    return figures, figures.get("bottom", 0) >= len(seeds) * 0.7


def lazy(seeds):
    """How often `alchemy:digger` and `alchemy:turtle` die. The aim is 9 in 10 for each."""
    play = _load()
    figures = {bot.__name__.lower(): _descend(play, bot, seeds) for bot in (Digger, Turtle)}
    return figures, all(one.get("died", 0) >= len(seeds) * 0.9 for one in figures.values())


def _draw_line(play, formed, kind):
    _restore(play, formed).state(AlchemyState).sample = Sample(*SAMPLES[kind], "alchemy:upper", 6)
    take_sample(play.game)
    return run_of(play.game).line


def _walk(play, bot, fork, done=lambda: False):
    """Put a bot at a fork, and let it go on until it is nearly as deep as the next."""
    game, run, limit, lost = play.game, run_of(play.game), play.ticks + MOST_FOR_A_FORK, 0
    game.player.position, play.driver = (run.forks[fork].at[0], run.forks[fork].at[1] - 2 * METRE), bot
    follow(game, run, 1)
    floor = run.forks[fork].at[1] + 44 * METRE
    while game.player.y < floor and run.stage == "afoot" and play.ticks < limit and not done():
        before = game.player.hp
        lost += max(0, before - play.step().game.player.hp)
    return {"caches": run.hero.haul.caches, "health_lost": lost, "mana": sum(run.hero.spent.values())}


def _mean_and_error(values):
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return [round(statistics.fmean(values), 2), round(error, 2)]


def samples(seeds):
    """What `alchemy:scout` gains by each kind of line: the mean of (with - without), and its standard error.

    Each pair of walks starts at the line's fork in the same cave. The aim is a gain of two errors for each kind.
    """
    play, gains = _load(short=True), {kind: [] for kind in SAMPLES}
    for seed in seeds:
        formed, without = _restore(play, Snapshot(seed=seed), SCENE).snapshot(), {}
        for kind, found in gains.items():
            if not (line := _draw_line(play, formed, kind)).points:  # A faint sample changes nothing.
                found.append(dict.fromkeys(BETTER, 0))
                continue
            followed = _walk(play, Scout(seed), line.fork)
            if line.fork not in without:
                without[line.fork] = _restore(play, formed) and _walk(play, Scout(seed), line.fork)
            found.append({name: followed[name] - without[line.fork][name] for name in BETTER})
        print(seed, {kind: found[-1] for kind, found in gains.items()}, file=sys.stderr, flush=True)
    figures = {
        kind: {name: _mean_and_error([gain[name] for gain in found]) for name in BETTER}
        for kind, found in gains.items()
    }
    met = all(any(mean * BETTER[name] > 2 * error for name, (mean, error) in one.items()) for one in figures.values())
    return {"seeds": len(seeds), **figures}, met


def lines(seeds):
    """How each kind of line ends when the explorer follows it. The aim is +1 and -1 on a tenth of the seeds each."""
    play, figures = _load(short=True), {kind: Counter() for kind in SAMPLES}
    for seed in seeds:
        formed = _restore(play, Snapshot(seed=seed), SCENE).snapshot()
        for kind, counts in figures.items():
            if (line := _draw_line(play, formed, kind)).points:
                _walk(play, Explorer(seed), line.fork, lambda line=line: line.result)
                counts["other_branch"] += line.branch != Explorer(seed).whim(line.fork)
            counts[f"{line.result:+d}" if line.result else "unsettled" if line.points else "faint"] += 1
        print(seed, *map(dict, figures.values()), file=sys.stderr, flush=True)
    met = all(
        min(counts["+1"], counts["-1"]) >= len(seeds) / 10 and counts["other_branch"] >= len(seeds) * 0.3
        for counts in figures.values()
    )
    return {"seeds": len(seeds), **figures}, met and any(counts["faint"] for counts in figures.values())


REPORTS = {one.__name__: one for one in (descents, lazy, samples, lines)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(REPORTS)}; all if none")
    parser.add_argument("--seeds", type=int, default=40, help="how many (40)")
    parser.add_argument("--first", type=int, default=100, help="the first seed (100)")
    args, all_met = parser.parse_args(), True
    if unknown := set(args.names) - set(REPORTS):
        parser.error(f"there is no {', '.join(sorted(unknown))}")
    for name in args.names or REPORTS:
        figures, met = REPORTS[name](range(args.first, args.first + args.seeds))
        print(name, "ok" if met else "MISSED", json.dumps(figures), flush=True)
        all_met &= met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
