"""Where the garden's bots spend their time: `python tests/bench/garden_time.py [--follower | --saves] [--acts N ...]`.

Without `--acts` the story bot plays from the hub to the ending. Dialogue is counted as reading, except in a bond scene.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from garden import Garden, old_save, old_saves
from threehearts import TICKS_PER_SECOND
from threehearts_edengo import is_done
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tasks import is_told, open_tasks, tasks_of
from threehearts_edengo.kinds.wants import Wishing
from threehearts_edengo.rules import goals, unlocking
from threehearts_edengo.rules.chores import building
from threehearts_story import DIALOGUE_PANEL

MINUTE = 60 * TICKS_PER_SECOND
SAMPLE = 10  # ticks
OWN = ("gardening", "building", "bond scenes")
CHORES = {"water": "gardening", "build": "building", "decorate": "building"}
GOALS = {goals.Blooming: "gardening", goals.Built: "building", goals.Decorated: "building"}


def pursuit(play):
    """What the story bot is about, the walks that it takes for that included."""
    game, state = play.game, play.state
    if (region := region_here(game)) is None:
        return "the rest"
    if state.friendship.playing:
        return "bond scenes"
    if DIALOGUE_PANEL in game.panels:
        return "reading"
    if {"edengo:arrange", "edengo:flowers"} & {*game.panels}:
        return "gardening"
    if state.chore:
        return CHORES.get(state.chore.kind, "the rest")
    for task, _ in sorted(open_tasks(game), key=lambda pair: not pair[0].optional):
        unmet = [goal for goal in getattr(task.activity, "goals", ()) if not goal.holds(game)]
        if isinstance(task.activity, Wishing):
            return "gardening"
        if task.aim:
            return GOALS.get(type(unmet[0]), "the rest") if unmet else "the rest"
    if not state.active and building.unbuilt(game):
        return "building"
    return "gardening" if unlocking.awaits_soil(game, region) else "the rest"


def watch(play, is_over, title):
    """Stops early if twenty minutes pass with no task done."""
    play.use_bot("edengo:story")
    spent, done, since = Counter(), 0, 0
    while not is_over() and since < 20 * MINUTE:
        spent[pursuit(play.step(SAMPLE))] += SAMPLE
        now = sum(one.stage == "done" for one in play.state.tasks.values())
        done, since = now, since + SAMPLE if now == done else 0
    report(f"{title}{'' if is_over() else f', STUCK at {play.state.active}'}", spent)
    return spent


def report(title, spent):
    shares = ", ".join(f"{name} {ticks / spent.total():.0%}" for name, ticks in spent.most_common())
    own = sum(spent[name] for name in OWN) / max(1, spent.total())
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
