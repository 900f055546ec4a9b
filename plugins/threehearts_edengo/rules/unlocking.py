"""The path from region to region: what opens it, and what one who starts further on is granted."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from threehearts import Game, ticks
from threehearts_edengo.kinds.regions import Region, here, is_built_in, the_path
from threehearts_edengo.kinds.tasks import is_told
from threehearts_edengo.rules import task_flow
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.rules.feedback import announce, refuse
from threehearts_edengo.rules.light import advance_region, has_bloomed
from threehearts_edengo.rules.lion_companions import wake_those_due
from threehearts_edengo.rules.travel import admit, travel
from threehearts_edengo.rules.waking import advance_person
from threehearts_edengo.state import Plot, garden
from threehearts_ui import open_menu
from threehearts_world import Spot, tile_middle


def neighbour(game: Game, region: Region, step: int) -> Region | None:
    path = the_path(game)
    index = path.index(region) + step
    return path[index] if 0 <= index < len(path) else None


def frontier(game: Game) -> Region:
    """The furthest region that the path has reached. A mod's own door may have opened one beyond it."""
    state, path = garden(game), the_path(game)
    reached = path[0]
    for before, region in pairwise(path):
        if region.id in state.plots and (is_built_in(region) or (before is reached and is_told(game, before))):
            reached = region
    return reached


def awaits_soil(game: Game, region: Region) -> Region | None:
    """The next region, if only soil is wanting for it."""
    following = neighbour(game, region, 1)
    ready = following and following.id not in garden(game).plots and is_told(game, region)
    return following if ready and region is frontier(game) else None


def lead_on(game: Game) -> None:
    state, region = garden(game), frontier(game)
    following = awaits_soil(game, region)
    if following and state.soil >= following.soil_needed:
        state.plots[following.id] = Plot()
        announce(game, "edengo.news.opened", "regions", following.id)
    for behind in the_path(game):
        if behind.act < frontier(game).act and has_bloomed(game, behind.id) and state.plots[behind.id].phase == "티":
            advance_region(game, behind.id, "타")
            for id in [id for id, phase in state.phases.items() if phase == "티"]:
                advance_person(game, id, "타")


def spots(game: Game) -> Iterator[Spot]:
    region = here(game)
    # Or one press too many at the opening dialogue would lead straight back.
    has_settled = garden(game).clock - garden(game).arrived_at > ticks(2)
    for at, step in ((region.gate_back, -1), (region.gate_on, 1)):
        if at and has_settled and (other := neighbour(game, region, step)):
            is_open = other.id in garden(game).plots
            label = game.text("edengo.walk_to", name=other.name) if is_open else game.text("edengo.gate_shut")
            yield Spot(*tile_middle(*at), label, partial(_try_gate, game, other, step), 30, 58)
    if region.signpost:
        use = partial(open_menu, game, "edengo:path")
        yield Spot(*tile_middle(*region.signpost), game.text("edengo.path"), use, 26, 40)


def _try_gate(game: Game, other: Region, step: int) -> None:
    if other.id in garden(game).plots:
        garden(game).came_back = step < 0
        travel(game, other.id)
    else:
        refuse(game, "edengo.news.need_soil" if awaits_soil(game, here(game)) else "edengo.news.someone_waits")


def open_on_entry(game: Game, region: Region) -> bool:
    """Only a jump is granted what comes before. Returns whether the region is open."""
    if region.id in garden(game).plots:
        return True
    if game.jumped or region is the_path(game)[0]:
        grant_up_to(game, region)
    elif admit(game, region):
        garden(game).plots[region.id] = Plot()
    return region.id in garden(game).plots


def grant_up_to(game: Game, region: Region) -> None:
    state = garden(game)
    earlier = [one for one in the_path(game) if one.act < region.act]
    state.quiet = True
    try:
        for one in earlier:
            state.plots.setdefault(one.id, Plot()).visited = True
            task_flow.skip(game, one)
            wake_those_due(game)
        state.plots[region.id] = Plot()
        state.soil = max(state.soil, region.soil_needed)
        wake_those_due(game)
        lead_on(game)
        for id, bond in (state.companions | state.lions).items():
            deepen(game, id, max(0, region.bond_by_then - bond.points))
        if earlier and state.first_look is None:
            state.first_look = replace(state.look)
    finally:
        state.quiet = False
