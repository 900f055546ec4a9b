"""Journeys by family of memories, and how fast the gauge fills: `python tests/bench/builds.py [SEEDS]`."""

import argparse
import os
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bench.balance import MINUTE, MOST_TICKS
from support import Play, build
from threehearts_arcana import ArcanaState
from threehearts_arcana.bots.journey import Traveller
from threehearts_arcana.bots.tastes import Tastes


def journey(family, seed):
    """The outcome, the minutes of fighting, the defeats, the last build, and each chapter's gauge a second."""
    play, bot = Play(seed=seed), Traveller(seed, tastes=Tastes(family=family))
    play.shell.listeners.clear()
    fighting, filling, earned, held = 0, Counter(), Counter(), {}
    while play.ticks < MOST_TICKS and not (play.game.outcome or "").startswith("ending:"):
        state, scene = play.game.state(ArcanaState), play.game.scene
        if not state.hearts and state.gauge == 100:  # With no ultimate to spend it on, it would stop telling.
            state.gauge = 0
        before = state.gauge
        fights = scene.startswith("arcana:") and state.run.stage == "fight" and not play.game.paused
        if (given := bot.answer(play.game)) is None:
            break
        play.advance(given)
        if fights and state.passives:
            held = {id: state.ranks.get(id, 1) for id in state.passives}
        fighting += fights
        if fights and before < 100:
            filling[scene] += 1
            earned[scene] += max(0, state.gauge - before)
    rates = {scene: earned[scene] / filling[scene] * 60 for scene in filling}
    return play.game.outcome or "stuck", fighting / MINUTE, play.game.state(ArcanaState).defeats, held, rates


def spread(values):
    values = list(values)
    return f"{statistics.mean(values):5.1f} ± {statistics.stdev(values) / len(values) ** 0.5 if values[1:] else 0:.1f}"


def main(seeds, families, jobs):
    content, rates = build().content, defaultdict(list)
    print(f"{'family':16} endings  fighting min   defeats      of the family")
    with ProcessPoolExecutor(jobs) as pool:
        for family in families or [*content["families"], "none"]:
            wanted = None if family == "none" else family
            results = list(pool.map(journey, [wanted] * len(seeds), seeds))
            outcomes, minutes, defeats, builds, by_chapter = zip(*results, strict=True)
            own = [sum(family in content["skills"][id].families for id in held) for held in builds]
            ended = sum(outcome.startswith("ending:") for outcome in outcomes)
            print(
                f"{family:16} {ended:3}/{len(seeds):<3} {spread(minutes)}   {spread(defeats)}   {spread(own)}",
                flush=True,
            )
            if not wanted and builds[1:]:
                print(
                    f"  memories that two share: {spread(len(a.keys() & b.keys()) for a, b in combinations(builds, 2))}"
                )
            for scene, rate in (pair for one in by_chapter for pair in one.items()):
                rates[scene].append(rate)
    print("seconds of fighting for an ultimate of 80, and of 100")
    for scene, found in sorted(rates.items()):
        print(f"{scene:20} {spread(80 / rate for rate in found)}   {spread(100 / rate for rate in found)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="?", default=10)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--family", action="append", help='only this one; "none" leaves the bot alone')
    parser.add_argument("--jobs", type=int, help="how many journeys at once")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEHEARTS_HOME"] = home
        main(range(args.first, args.first + args.seeds), args.family, args.jobs)
