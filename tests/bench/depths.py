"""Reports on many expeditions: `python tests/bench/depths.py [NAME ...]`. docs/performance.md has their figures.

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

from alchemy.lab import sample
from bench.forks import PAIRS, lines
from bench.shortcuts import Patient, Rim, Runner, Sapper, Zigzag
from support import Play, patch, write_mod
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot
from threehearts_alchemy import METRE, SCENE
from threehearts_alchemy.bots import Digger, Explorer, Scout, Turtle
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.pencil_line import take_sample
from threehearts_alchemy.state import AlchemyState, run_of
from threehearts_world import Body

STUCK_AFTER = MOST_FOR_A_FORK = 4 * 60 * 60  # ticks
PROMISES = {"vent": "mana", "vein": "caches", "damp": "caches"}
BETTER = {"caches": 1, "ore": 1, "health_lost": -1, "mana": -1}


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


def _play(game, bot, done):
    """The rules alone, without a sitting's autosaves. Returns the health that was lost, and the least that was left."""
    run, player = run_of(game), game.player
    lost, least = 0, player.hp
    while run.stage == "afoot" and not done():
        before = player.hp
        game.step(bot(game))
        lost, least = lost + max(0, before - player.hp), min(least, player.hp)
    return lost, least


def _one_descent(game, bot):
    run, progress = run_of(game), {}

    def is_stuck():
        return game.tick - progress.setdefault(run.hero.haul.deepest, game.tick) > STUCK_AFTER

    lost, least = _play(game, bot, is_stuck)
    return {
        "end": {"bottom": "bottom", "down": "died"}.get(run.stage, "stuck"),
        "of": game.component(game.player, Body).struck_with if run.stage == "down" else None,
        "metres": run.hero.haul.deepest,
        "minutes": round(game.tick / 3600, 1),
        "caches": run.hero.haul.caches,
        "health_lost": lost,
        "least_health": least,
    }


def _descend(bots, seeds):
    """For each bot, how its expeditions ended, and the least, the median and the most of each figure."""
    play, ends, figures = _load(), {bot: [] for bot in bots}, {}
    for seed in seeds:
        game = _restore(play, Snapshot(seed=seed), SCENE)
        formed = game.snapshot() if len(bots) > 1 else None
        for bot, found in ends.items():
            found.append(_one_descent(_restore(play, formed) if formed else game, bot(seed)))
            print(bot.__name__, seed, json.dumps(found[-1]), file=sys.stderr, flush=True)
    for bot, found in ends.items():
        figures[bot.__name__.lower()] = one = dict(Counter(end["end"] for end in found))
        one["died_of"] = Counter(end["of"] for end in found if end["of"])
        for name in ("metres", "minutes", "caches", "health_lost", "least_health"):
            one[name] = [measure([end[name] for end in found]) for measure in (min, statistics.median, max)]
    return figures


def descents(seeds):
    """How often `alchemy:explorer` reaches the bottom. The aim is 7 in 10."""
    figures = _descend([Explorer], seeds)
    return figures, figures["explorer"].get("bottom", 0) >= len(seeds) * 0.7


def lazy(seeds):
    """How often `alchemy:digger` and `alchemy:turtle` die. The aim is 9 in 10 for each."""
    figures = _descend((Digger, Turtle), seeds)
    return figures, all(one.get("died", 0) >= len(seeds) * 0.9 for one in figures.values())


def shortcuts(seeds):
    """The other cheap ways down that have been tried. The aim is that none reaches the bottom on more than 1 in 10."""
    figures = _descend((Runner, Zigzag, Rim, Patient, Sapper), seeds)
    return figures, all(one.get("bottom", 0) <= len(seeds) / 10 for one in figures.values())


def _walk(play, fork):
    """Put a scout at a fork, and let it go on until the two branches have met again."""
    game, run, limit = play.game, run_of(play.game), play.game.tick + MOST_FOR_A_FORK
    x, y = run.forks[fork].at
    game.player.position = (x, y - 2 * METRE)
    follow(game, run, 1)
    lost, _ = _play(game, Scout(game.seed), lambda: game.player.y > y + 44 * METRE or game.tick > limit)
    haul = run.hero.haul
    return {"caches": haul.caches, "ore": haul.ore, "health_lost": lost, "mana": sum(run.hero.spent.values())}


def _mean_and_error(values):
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return [round(statistics.fmean(values), 2), round(error, 2)]


def _pairs(play, seed):
    """For each kind of line: how it ended, the walk with it, and the walk from the same fork without it."""
    formed, without = _restore(play, Snapshot(seed=seed), SCENE).snapshot(), {}
    for kind, pair in PAIRS.items():
        _restore(play, formed).state(AlchemyState).sample = sample(*pair)
        take_sample(play.game)
        if not (line := run_of(play.game).line).points:  # A faint sample changes nothing.
            yield kind, "faint", dict.fromkeys(BETTER, 0), dict.fromkeys(BETTER, 0)
            continue
        followed = _walk(play, line.fork)
        if line.fork not in without:
            _restore(play, formed)
            without[line.fork] = _walk(play, line.fork)
        yield kind, f"{line.result:+d}" if line.result else "unsettled", followed, without[line.fork]


def samples(seeds):
    """What `alchemy:scout` gains by each kind of line, paired by seed, and how each line ends.

    The aim for each kind is a gain of two standard errors in what it promises, and -1 on a tenth of the seeds.
    """
    play, pairs, figures = _load(short=True), {kind: [] for kind in PAIRS}, {}
    for seed in seeds:
        for kind, *pair in _pairs(play, seed):
            pairs[kind].append(pair)
            print(seed, kind, json.dumps(pair), file=sys.stderr, flush=True)
    for kind, found in pairs.items():
        figures[kind] = {
            "ends": Counter(end for end, _, _ in found),
            "without": {name: round(statistics.fmean(plain[name] for *_, plain in found), 2) for name in BETTER},
            "gain": {name: _mean_and_error([one[name] - plain[name] for _, one, plain in found]) for name in BETTER},
        }
    return figures, all(
        mean * BETTER[PROMISES[kind]] > 2 * error and one["ends"]["-1"] >= len(seeds) / 10
        for kind, one in figures.items()
        for mean, error in [one["gain"][PROMISES[kind]]]
    )


REPORTS = {one.__name__: one for one in (descents, lazy, shortcuts, samples, lines)}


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
