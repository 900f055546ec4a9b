"""What the garden's story bot spends its time on. Dialogue is counted as reading, except in a bond scene."""

from collections import Counter

from threehearts import TICKS_PER_SECOND
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tasks import open_tasks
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


def time_spent(play, is_over):
    """Ticks by pursuit. It stops early if fifteen minutes pass with no task done."""
    spent, done = Counter(), None
    while not is_over() and done != (done := sum(one.stage == "done" for one in play.state.tasks.values())):
        for tick in range(15 * MINUTE):
            if tick % SAMPLE == 0:
                spent[pursuit(play)] += SAMPLE
            play.step()
            if is_over():
                break
    return spent


def own_share(spent):
    return sum(spent[name] for name in OWN) / max(1, spent.total())
