"""Where the garden's bots spend their time: `python tests/bench/garden_time.py [--follower | --saves] [--acts N ...]`.

Without `--acts` the story bot plays from the hub to the ending.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from garden import Garden, old_save, old_saves
from pursuits import MINUTE, OWN, own_share, time_spent
from threehearts_edengo import is_done
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tasks import is_told, tasks_of


def watch(play, is_over, title):
    play.use_bot("edengo:story")
    spent = time_spent(play, is_over)
    report(f"{title}{'' if is_over() else f', STUCK at {play.state.active}'}", spent)
    return spent


def report(title, spent):
    shares = ", ".join(f"{name} {ticks / spent.total():.0%}" for name, ticks in spent.most_common())
    own = own_share(spent)
    print(f"{title}: {spent.total() / MINUTE:.1f} min, {own:.1%} on {' + '.join(OWN)} ({shares})", flush=True)


def play_act(play, title):
    region = region_here(play.game)
    return watch(play, lambda: is_told(play.game, region), title)


def story(seed):
    play, spent = Garden(None, seed=seed), Counter()

    def has_ended():
        return (play.game.outcome or "").startswith("ending:")

    for act in range(8):
        spent += watch(play, lambda act=act: has_ended() or f"edengo:act_{act + 1}" in play.state.plots, f"act {act}")
    report(f"the whole story ({play.game.outcome})", spent)


def follow(act, seed):
    """From the start of the act, until two minutes pass with no aim finished."""
    play = Garden(f"edengo:act_{act}", seed=seed)
    region, done = region_here(play.game), None
    aims = [task.id for task in tasks_of(play.game, region.id) if task.aim]
    play.use_bot("edengo:follower")
    while done != (done := sum(is_done(play.game, id) for id in aims)):
        play.step(2 * MINUTE)
    ending = "finishes the act" if is_told(play.game, region) else f"stops at {', '.join(play.state.active)}"
    print(f"act {act}: {done} of {len(aims)} aims, and {ending}", flush=True)
    return done, len(aims)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--follower", action="store_true")
    parser.add_argument("--saves", action="store_true")
    parser.add_argument("--acts", type=int, nargs="+", help="play these, each from a jump")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    acts = options.acts or range(8)
    if options.follower:
        done, aims = map(sum, zip(*(follow(act, options.seed) for act in acts), strict=True))
        print(f"the follower finishes {done} of {aims} aims ({done / aims:.0%})")
    elif options.saves:
        for task, save in old_saves().items():
            if int(save["scene"][-1]) in acts:
                play_act(old_save(task), f"0.1.0 at {task}")
    elif options.acts:
        report(
            "in all", sum((play_act(Garden(f"edengo:act_{n}", seed=options.seed), f"act {n}") for n in acts), Counter())
        )
    else:
        story(options.seed)


if __name__ == "__main__":
    main()
