"""Wins, time and damage taken of the kingdom's bots: `python tests/bench/balance.py WHAT [SEEDS] [--first SEED]`.

journey   `arcana:story` and `arcana:seeker`, from a fresh profile to an ending
builds    the same for every weapon class with every family of memories, and with no family asked for
vows      chapters 2, 4 and 6 on every rung of the ladder
chapters  one try at each chapter
skills    chapter 3 with one active skill at a time
"""

import argparse
import gc
import math
import os
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, count, product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bench.kingdom_runs import MINUTE, chapter, journey, spread
from support import build
from threehearts import TICKS_PER_SECOND
from threehearts_arcana.bots.tastes import Tastes

BOTS = ("arcana:story", "arcana:seeker")
SKILL_CHAPTER = "arcana:chapter_3"
VOW_CHAPTERS = ("arcana:chapter_2", "arcana:chapter_4", "arcana:chapter_6")
LEAST_WARNING = 0.3 * TICKS_PER_SECOND


def grouped(things, key):
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return groups


def runs_in(journeys):
    return [run for one in journeys for run in one.runs]


def ids_of(content, type):
    return [id for id, skill in content["skills"].items() if skill.type == type]


def run_table(title, groups, content):
    """Minutes are those of the runs that were won. The ultimate is the cheapest, and the dearest."""
    costs = [content["skills"][id].gauge_cost for id in ids_of(content, "ultimate")]
    columns = (
        "won, %",
        "rooms won",
        "minutes",
        "bars taken",
        "by weapon, %",
        *(f"s for {n} gauge" for n in (min(costs), max(costs))),
    )
    print(f"{title:26}   wins", *(f"{column:>14}" for column in columns))
    for name, runs in groups.items():
        won, earning = [run for run in runs if run.won], [run for run in runs if run.earned]
        figures = (
            [100 * run.won for run in runs],
            [run.rooms for run in runs],
            [run.ticks / MINUTE for run in won],
            [run.taken for run in runs],
            [100 * run.dealt.get(run.moveset, 0) / sum(run.dealt.values()) for run in runs if run.dealt],
            *(
                [cost * run.filling / run.earned / TICKS_PER_SECOND for run in earning]
                for cost in (min(costs), max(costs))
            ),
        )
        print(f"{name:26}{len(won):3}/{len(runs):<3}", *map(spread, figures), flush=True)


def chapter_table(title, journeys, content):
    run_table(title, dict(sorted(grouped(runs_in(journeys), lambda run: run.chapter).items())), content)


def ending_table(journeys):
    for bot, group in grouped(journeys, lambda one: one.bot).items():
        minutes, defeats = (
            (one.ticks / MINUTE for one in group),
            (sum(not run.won for run in one.runs) for one in group),
        )
        print(bot, dict(Counter(one.outcome for one in group)), "minutes", spread(minutes), "defeats", spread(defeats))


def pace_table(title, groups):
    """Only the fights that were part of a win are timed, so that a defeat does not pass for slowness."""
    minutes = {
        name: [sum(run.fighting for run in one.runs if run.won) / MINUTE for one in group if one.ended]
        for name, group in groups.items()
    }
    middle = statistics.median(statistics.mean(found) for name, found in minutes.items() if name and found)
    print(f"{title:26}endings {'defeats':>14} {'fighting, min':>14} {'faster, %':>14}")
    for name, group in groups.items():
        defeats, faster = (
            (sum(not run.won for run in one.runs) for one in group),
            (100 * (middle / one - 1) for one in minutes[name]),
        )
        print(
            f"{name or 'any':26}{len(minutes[name]):3}/{len(group):<3}", *map(spread, (defeats, minutes[name], faster))
        )


def shared(journeys, counts):
    """The mean share of their last memories that two journeys have in common, with its jackknife error."""

    def mean(among):
        pairs = [(a.runs[-1].memories, b.runs[-1].memories) for a, b in combinations(among, 2) if counts(a, b)]
        return statistics.mean(100 * len({*a} & {*b}) / max(1, min(len(a), len(b))) for a, b in pairs)

    if len(journeys) < 3:
        return "too few"
    left_out = [mean([other for other in journeys if other is not one]) for one in journeys]
    return f"{mean(journeys):.0f} ± {math.sqrt((len(journeys) - 1) * statistics.pvariance(left_out)):.0f}%"


def journeys(each, seeds, args, content):
    played = each(journey, [(seed, bot) for bot in args.bot or BOTS for seed in seeds])
    for bot, group in grouped(played, lambda one: one.bot).items():
        chapter_table(bot, group, content)
    ending_table(played)
    print("memories that two journeys share:", shared(played, lambda a, b: a.seed != b.seed))


def builds(each, seeds, args, content):
    """Every journey has a seed of its own. The two bots alternate, so that each class and family has both."""
    bots, fresh = args.bot or BOTS, count(seeds.start)
    plan = product(range(len(seeds)), enumerate(ids_of(content, "basic")), enumerate([None, *content["families"]]))
    calls = [
        (next(fresh), bots[(n + row + column) % len(bots)], Tastes(sort, family))
        for n, (row, sort), (column, family) in plan
    ]
    played = each(journey, calls)
    chapter_table("all journeys", played, content)
    ending_table(played)
    pace_table("class", grouped(played, lambda one: one.tastes.moveset))
    pace_table("family", grouped(played, lambda one: one.tastes.family))
    free, led = ([one for one in played if bool(one.tastes.family) == asked] for asked in (False, True))
    print("memories that two journeys share:", shared(played, lambda a, b: True))
    print("  with no family asked for:", shared(free, lambda a, b: True))
    print("  with the same family asked for:", shared(led, lambda a, b: a.tastes.family == b.tastes.family))


def vows(each, seeds, args, content):
    """Seeds take the weapon classes in turn."""
    classes, groups = ids_of(content, "basic"), {}
    for rung in args.rung or range(len(content["vows"]) + 1):
        plan = product(args.bot or BOTS[:1], args.chapter or VOW_CHAPTERS, seeds)
        calls = [(seed, bot, scene, Tastes(classes[seed % len(classes)]), rung) for bot, scene, seed in plan]
        groups[f"rung {rung}"] = runs_in(each(chapter, calls))
    run_table("vows", groups, content)


def chapters(each, seeds, args, content):
    for bot in args.bot or ("arcana:story", "arcana:masher", "arcana:hoarder"):
        chapter_table(
            bot,
            each(chapter, [(seed, bot, scene) for scene in args.chapter or content["chapters"] for seed in seeds]),
            content,
        )


def skills(each, seeds, args, content):
    groups = {
        skill: runs_in(each(chapter, [(seed, BOTS[0], SKILL_CHAPTER, Tastes(), 0, skill) for seed in seeds]))
        for skill in ("none", *ids_of(content, "active"))
    }
    run_table("only skill, chapter 3", groups, content)


MEASURES = {"journey": journeys, "builds": builds, "vows": vows, "chapters": chapters, "skills": skills}


def main(args):
    content, played = build().content, []
    gc.freeze()
    with ProcessPoolExecutor(args.jobs) as pool:

        def each(work, calls):
            found = []
            for future in [pool.submit(work, *call) for call in calls]:
                found.append(future.result())
                print(found[-1], file=sys.stderr, flush=True)
            played.extend(found)
            return found

        MEASURES[args.what](each, range(args.first, args.first + args.seeds), args, content)
    least = min(run.least_warning for run in runs_in(played))
    print(f"{sum(one.outcome == 'stuck' for one in played)} of {len(played)} stuck.", end=" ")
    blows = sum(run.blows for run in runs_in(played))
    print(f"{blows} blows landed, the soonest {least / TICKS_PER_SECOND:.2f} s after its warning.")
    return least < LEAST_WARNING


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=MEASURES)
    parser.add_argument("seeds", type=int, nargs="?", default=10, help="how many of each kind of run")
    parser.add_argument("--first", type=int, default=200, help="the first seed. The game is tuned on those below 200")
    parser.add_argument("--bot", action="append", help="only this bot")
    parser.add_argument("--chapter", action="append", type="arcana:chapter_{}".format, help="only this one, by number")
    parser.add_argument("--rung", action="append", type=int, help="only this rung of the ladder")
    parser.add_argument("--jobs", type=int, help="how many runs at once; one for each core unless given")
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEHEARTS_HOME"] = home
        sys.exit(main(parser.parse_args()))
