"""Time, damage taken and wins of Arcana's bots.

Run `python tests/bench/balance.py journey|chapters|skills|classes|vows [SEEDS]`.
"""

import argparse
import os
import statistics
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support import Play, build
from threehearts_arcana import ArcanaState
from threehearts_arcana.bots.journey import Traveller
from threehearts_arcana.bots.tastes import Tastes

MINUTE = 3600
MOST_TICKS = 120 * MINUTE
SKILL_CHAPTER = "arcana:chapter_3"
VOW_CHAPTERS = ("arcana:chapter_2", "arcana:chapter_4", "arcana:chapter_6")


def runs_of(play, bot, single):
    """Each run as (chapter, won, minutes, damage taken in full health bars), and the last outcome.

    `bot` is a name, or the `Tastes` that `arcana:story` is to play with.
    """
    runs, taken, warned = [], [0.0], {}

    def listen(game, event):
        if event.hook == "on_telegraph":
            warned[event.source.uid, event.attack] = game.tick
        elif event.hook == "on_damage" and event.target is game.player:
            if event.kind == "attack" and game.tick - warned.get((event.source.uid, event.attack), game.tick) < 18:
                raise SystemExit(f"{event.attack} struck within 0.3 s of its warning")
            taken[0] += event.amount / game.player.max_hp

    play.shell.listeners[:] = [SimpleNamespace(hear=lambda tick, event: listen(play.game, event))]
    if isinstance(bot, Tastes):
        play.driver = Traveller(play.game.seed, tastes=bot).answer
    else:
        play.use_bot(bot)
    began, outcome = 0, "stuck"
    while play.running and play.ticks < MOST_TICKS:
        scene = play.game.scene
        began = began if scene.startswith("arcana:") else play.ticks
        if ended := play.step().game.outcome:
            if scene.startswith("arcana:"):
                runs.append((scene, ended == "cleared", (play.ticks - began) / MINUTE, taken[0]))
                taken[0] = 0
            if single or ended.startswith("ending:"):
                outcome = ended
                break
    assert not play.faults, play.faults
    return runs, outcome, play.ticks / MINUTE


def journey(bot, seed):
    return runs_of(Play(seed=seed), bot, single=False)


def chapter(bot, scene, seed, skill=None):
    play = Play(scene, seed=seed)
    if skill:
        play.game.state(ArcanaState).slots = [skill if skill != "none" else None, None, None, None]
    return runs_of(play, bot, single=True)


def table(title, groups):
    print(f"{title:28} {'wins':>7} {'minutes':>8} {'damage':>7} {'± error':>8}")
    for name, runs in groups.items():
        won = [run for run in runs if run[1]]
        minutes = statistics.mean(run[2] for run in won or runs)
        taken = [run[3] for run in runs]
        error = statistics.stdev(taken) / len(taken) ** 0.5 if len(taken) > 1 else 0
        wins = f"{len(won):3}/{len(runs):<3}"
        print(f"{name:28} {wins} {minutes:8.1f} {statistics.mean(taken):7.2f} {error:8.2f}", flush=True)


def by_chapter(results):
    groups = defaultdict(list)
    for runs, _, _ in results:
        for run in runs:
            groups[run[0]].append(run)
    return dict(sorted(groups.items()))


def main(what, seeds, bots, jobs):
    content = build().content
    with ProcessPoolExecutor(jobs) as pool:

        def each(work, calls):
            return [future.result() for future in [pool.submit(work, *call) for call in calls]]

        if what == "journey":
            for bot in bots or ("arcana:story", "arcana:seeker"):
                results = each(journey, [(bot, seed) for seed in seeds])
                table(bot, by_chapter(results))
                print("  " + ", ".join(f"{outcome} in {minutes:.0f} min" for _, outcome, minutes in results))
        elif what == "chapters":
            for bot in bots or ("arcana:story", "arcana:masher"):
                results = each(chapter, [(bot, scene, seed) for scene in content["chapters"] for seed in seeds])
                table(bot, by_chapter(results))
                print(f"  stuck: {sum(outcome == 'stuck' for _, outcome, _ in results)}")
        elif what == "classes":
            for id in (id for id, skill in content["skills"].items() if skill.type == "basic"):
                results = each(journey, [(Tastes(id), seed) for seed in seeds])
                table(id, by_chapter(results))
                times = [minutes for _, outcome, minutes in results if outcome.startswith("ending:")] or [0]
                error = statistics.stdev(times) / len(times) ** 0.5 if len(times) > 1 else 0
                ended = sum(map(bool, times))
                print(f"  {ended} of {len(results)} reach an ending, in {statistics.mean(times):.1f} ± {error:.1f} min")
        elif what == "vows":
            vows = [vow.id for vow in sorted(content["vows"].values(), key=lambda vow: vow.rung)]
            for rung in range(len(vows) + 1):
                calls = [(Tastes(vows=tuple(vows[:rung])), scene, seed) for scene in VOW_CHAPTERS for seed in seeds]
                table(f"{rung} vows", by_chapter(each(chapter, calls)))
        else:
            skills = ["none", *(id for id, skill in content["skills"].items() if skill.type == "active")]
            calls = {skill: [("arcana:story", SKILL_CHAPTER, seed, skill) for seed in seeds] for skill in skills}
            table(
                "only skill, chapter 3",
                {skill: [runs[0] for runs, _, _ in each(chapter, calls[skill])] for skill in skills},
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("journey", "chapters", "skills", "classes", "vows"))
    parser.add_argument("seeds", type=int, nargs="?", default=10)
    parser.add_argument("--bot", action="append", help="only this bot")
    parser.add_argument("--jobs", type=int, help="how many runs at once; one for each core unless given")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEHEARTS_HOME"] = home
        main(args.what, range(args.seeds), args.bot, args.jobs)
