"""Wins, time and damage taken against each boss alone: `python tests/bench/bosses.py [SEEDS] [--first SEED]`.

Seeds take the weapon classes in turn, except that `afar` always throws.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bench.kingdom_runs import spread
from boss_fights import CHAPTERS, CLASSES, PLAYERS, BossFight


def fight(chapter, player, seed):
    """The outcome, the seconds, the share of the boss that was left, and the health bars taken by cause."""
    play = BossFight(chapter, seed=seed, moveset=CLASSES[-1 if player == "afar" else seed % len(CLASSES)])
    hero, boss, began = play.game.player, play.boss.entity, play.game.tick
    outcome, taken = play.fight(PLAYERS[player](seed)), Counter()
    for event in play.heard("on_damage"):
        if event.target is hero:
            taken[event.attack or event.kind] += event.amount / hero.max_hp
    return outcome, (play.game.tick - began) / 60, boss.hp / boss.max_hp, taken


def main(args):
    print(f"{'':22}{'wins':>7} {'seconds':>14} {'bars taken':>14} {'boss left':>14}  worst causes")
    for chapter in [CHAPTERS[number - 1] for number in args.boss] or CHAPTERS:
        for player in args.player or PLAYERS:
            results = [fight(chapter, player, seed) for seed in range(args.first, args.first + args.seeds)]
            outcomes, seconds, left, taken = zip(*results, strict=True)
            causes = ", ".join(f"{id} {bars / len(taken):.2f}" for id, bars in sum(taken, Counter()).most_common(3))
            figures = (spread(values) for values in (seconds, [one.total() for one in taken], left))
            wins = f"{outcomes.count('won')}/{len(outcomes)}"
            letters = "".join(outcome[0] for outcome in outcomes)
            print(f"{chapter.partition(':')[2]:12}{player:10}{wins:>7}", *figures, letters, causes, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="?", default=8)
    parser.add_argument("--first", type=int, default=200, help="the first seed. The game is tuned on those below 200")
    parser.add_argument("--boss", type=int, action="append", default=[], help="only this one, from 1 to 7")
    parser.add_argument("--player", action="append", choices=PLAYERS, help="only this way of playing")
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEHEARTS_HOME"] = home
        main(parser.parse_args())
