"""Care makes light. A region takes what it needs, and the surplus becomes soil."""

import math
from itertools import permutations

from threehearts import Game, PhaseChangeEvent, round_half_up
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Region, here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.bag import earn
from threehearts_edengo.rules.bonds import deepen, gathered_light, grow_with_work
from threehearts_edengo.rules.feedback import emit
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import PHASES, Mote, Phase, Plot, garden
from threehearts_world import popup, tile_middle

CROWD = 4
STREAM_TICKS = 70
_SHARED_GROWTH = 0.01  # of a bed, for each point of light
_REAL_WORK = 10  # From this much light on, work deepens every bond, and a helper's by a point more.
_LIGHT_COLOR = "#ffe08a"


def plot_here(game: Game) -> Plot:
    return garden(game).plots[game.scene]


def has_bloomed(game: Game, region: str) -> bool:
    plot = garden(game).plots.get(region)
    return plot is not None and plot.phase in ("티", "타")


def cooperation(game: Game, workers: int) -> float:
    """It goes by the number of workers, the gardener included, and by nothing else."""
    table = tuning(game).cooperation
    return table.get(max((count for count in table if count <= workers), default=1), 1)


def helpers_at(game: Game, x: float, y: float) -> list[str]:
    companions, radius = garden(game).companions, tuning(game).work_radius
    return [
        entity.id
        for entity in game.entities.values()
        if entity.id in companions and math.hypot(entity.x - x, entity.y - y) <= radius
    ]


def share_radius(game: Game, workers: int) -> float:
    crowd = boon(game, "crowd_radius") if workers >= CROWD else 0
    return tuning(game).share_radius * (1 + boon(game, "share_radius") + crowd)


def give_light(game: Game, amount: float, x: float, y: float, mam: int = 0) -> None:
    """The reward for a piece of work at x, y, done with whoever is near."""
    helpers, people = helpers_at(game, x, y), game.content.of(Person)
    workers = 1 + len(helpers)
    factor = cooperation(game, workers)
    pair = next((a for a, b in permutations(helpers, 2) if a in people and b in people[a].pairs), None)
    extra = tuning(game).pair_light if pair else 0 if helpers else boon(game, "solo_light")
    light = amount * (factor + extra)
    earn(game, round_half_up(mam * (1 + (boon(game, "team_mam") if helpers else 0))))
    if not light:
        return
    if amount >= _REAL_WORK:
        grow_with_work(game)
        for id in helpers:
            deepen(game, id, 1)
    region, plot = here(game), plot_here(game)
    for key, bed in plot.beds.items():
        if bed.wet and math.dist(tile_middle(*map(float, key.split(","))), (x, y)) <= share_radius(game, workers):
            bed.growth += light * _SHARED_GROWTH
    text = f"+{light:.0f}" + (f" ×{factor:g}" if helpers and amount >= _REAL_WORK else "")
    popup(game, text, x, y - 20, _LIGHT_COLOR, icon="edengo:ui_light")
    if pour(game, region, light) and region.soil_jar:
        state = garden(game)
        state.streams = [*state.streams[-5:], Mote(x, y, since=state.clock)]


def pour(game: Game, region: Region, light: float) -> float:
    """Returns the surplus."""
    state = garden(game)
    plot = state.plots[region.id]
    advance_region(game, region.id, "옴")
    taken = min(light, max(0, region.light_needed - plot.light))
    plot.light += taken
    state.soil += (light - taken) * (1 + boon(game, "soil_yield"))
    return light - taken


def phases_up_to(old: Phase, new: Phase) -> list[tuple[Phase, Phase]]:
    """Each step from one phase to a later one. There is none to an earlier."""
    return [(PHASES[index], PHASES[index + 1]) for index in range(PHASES.index(old), PHASES.index(new))]


def advance_region(game: Game, id: str, phase: Phase) -> None:
    plot = garden(game).plots[id]
    for old, new in phases_up_to(plot.phase, phase):
        plot.phase = new
        emit(game, PhaseChangeEvent(id, old, new))


def sight(game: Game) -> float:
    """How far one sees in fog, in pixels."""
    steps, light = tuning(game).fog_steps, gathered_light(game)
    reached = max((step for step in steps if step <= light), default=min(steps))
    return steps[reached] * (1 + boon(game, "keep_light"))
