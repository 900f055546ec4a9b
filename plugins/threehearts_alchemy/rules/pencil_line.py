"""The pencil line that a sample gives, and how what the player sees along it moves their confidence."""

import math
from statistics import fmean

from threehearts import Game, ticks
from threehearts_alchemy.kinds.materials import line_of, reaction_between
from threehearts_alchemy.kinds.tuning import Sampling, tuning
from threehearts_alchemy.kinds.units import METRE, Place
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.samples import MOST_CONFIDENCE, is_frozen, pair_of
from threehearts_alchemy.state import AlchemyState, Line, Observation, Sample, run_of

WATCHES_EVERY = 6  # ticks


def width_at(game: Game, confidence: int) -> float:
    return tuning(game).sampling.width_metres[max(0, min(2 * MOST_CONFIDENCE, confidence + MOST_CONFIDENCE))]


def stations_of(rules: Sampling, points: list[Place]) -> list[Place]:
    """The middle of each stretch that can give one observation."""
    return points[rules.station_metres // 2 :: rules.station_metres]


def take_sample(game: Game) -> None:
    """Spend the sample on this expedition. Its line is picked from the cave as it already is."""
    state = game.state(AlchemyState)
    assert state.sample
    sample, state.sample = state.sample, None
    run_of(game).line = line = _pick(game, sample)
    game.shell.play("alchemy:pencil" if line.points else "alchemy:fizzle")


def _pick(game: Game, sample: Sample) -> Line:
    from threehearts_alchemy.rules import survey

    rules, matter, belief = tuning(game).sampling, matter_of(game), game.state(AlchemyState).belief
    reaction = reaction_between(game, sample.a, sample.b)
    kind = line_of(game, reaction) if reaction else "vent"
    line = Line(kind, sample.depth_band, width_at(game, belief.confidence), is_frozen(game, belief))
    forks = [(index, fork) for index, fork in enumerate(run_of(game).forks) if fork.band == line.band and reaction]
    corridors = [
        (index, side, survey.paced(way, rules.line_metres))
        for index, fork in forks[: rules.starting_forks]
        for side, way in enumerate(fork.branches)
    ]
    # Any that will do, and not the best, which would always prove true. Confidence has no say in it.
    shares = [survey.read(matter, kind, points[::2], width_at(game, 0))[0] for _, _, points in corridors]
    odds = [math.prod([max(share, 0.01)] * rules.favours) * (share >= rules.least_share) for share in shares]
    if kind == "vent":  # A draught needs a way that is open from end to end.
        plugged = [survey.is_plugged(matter, way) for _, fork in forks[: rules.starting_forks] for way in fork.branches]
        odds = [odd * (rules.plugged_vent if shut else 1) for odd, shut in zip(odds, plugged, strict=True)]
    if any(odds):
        # Each pair has a stream of its own, so two samples of one kind need not draw the same line.
        chance = game.random(f"alchemy:line:{'+'.join(pair_of(sample))}")
        line.fork, line.branch, line.points = chance.choices(corridors, odds)[0]
        everywhere = [at for _, fork in forks for way in fork.branches for at in stations_of(rules, survey.paced(way))]
        usual = [survey.read(matter, kind, [at], 2 * rules.watch_metres) for at in everywhere]
        line.usual_predicted, line.usual_opposite = (fmean(shares) for shares in zip(*usual, strict=True))
    return line


def watch(game: Game, line: Line, clock: int) -> None:
    """Call it every `WATCHES_EVERY` ticks. Only what the player has stayed near counts."""
    from threehearts_alchemy.rules import survey

    rules, looks = tuning(game).sampling, math.ceil(ticks(tuning(game).sampling.watch_time) / WATCHES_EVERY) + 1
    line.trail = [*line.trail[1 - looks :], (game.player.x, game.player.y - METRE / 2)]
    if line.result or len(line.trail) < looks:
        return
    done = [observation.station for observation in line.observations]
    for index, at in enumerate(stations_of(rules, line.points)):
        if index not in done and all(math.dist(at, was) <= rules.watch_metres * METRE for was in line.trail):
            stretch = line.points[index * rules.station_metres : (index + 1) * rules.station_metres + 1]
            reading = survey.read(matter_of(game), line.kind, stretch, line.width, line.trail, rules.watch_metres)
            observe(game, line, index, *reading, clock)
            return


def observe(game: Game, line: Line, station: int, predicted: float, opposite: float, clock: int) -> None:
    verdict = (predicted > line.usual_predicted) - (opposite > line.usual_opposite)
    line.observations.append(Observation(station, verdict, predicted, opposite, clock))
    game.shell.play("alchemy:agree" if verdict > 0 else "alchemy:disagree" if verdict else "alchemy:pencil")
    if verdict and not line.result and count_of(line, verdict) >= tuning(game).sampling.observations:
        belief, line.result = game.state(AlchemyState).belief, verdict
        if not line.frozen and abs(belief.confidence + verdict) <= MOST_CONFIDENCE:
            belief.confidence += verdict
            line.moved, line.width = verdict, width_at(game, belief.confidence)
        game.shell.play("alchemy:settled")


def count_of(line: Line, verdict: int) -> int:
    return sum(observation.verdict == verdict for observation in line.observations)
