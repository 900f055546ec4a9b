"""From reactions seen to a sample kept: the ring buffer, the candidates, and the rules against farming."""

import math

from threehearts import DeathEvent, Game, ReactionEvent, round_half_up, ticks
from threehearts_alchemy.kinds.caves import bands_of
from threehearts_alchemy.kinds.materials import LineKind, line_of, reaction_between
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.state import AlchemyState, Belief, Candidate, Sample, Sighting, band_at
from threehearts_ui import open_menu
from threehearts_world import Body, WorldState, on_screen, show_effect

MOST_CONFIDENCE = 2
LESSON = "samples"
_SHOWN_EVERY = 40  # ticks
_LETHAL_METRES = 12


def pair_of(sample: Sample) -> list[str]:
    return sorted((sample.a, sample.b))


def usable_sample(game: Game) -> Sample | None:
    """One whose reaction or band has gone is kept for its mod's return."""
    sample = game.state(AlchemyState).sample
    known = sample and reaction_between(game, sample.a, sample.b) and sample.depth_band in game.content["depth_bands"]
    return sample if known else None


def witness(game: Game, event: ReactionEvent) -> None:
    """Note a reaction that the player could see, in any realm. Each is noted once in a while, at its nearest."""
    reaction = reaction_between(game, event.a, event.b)
    if reaction is None or game.player.hp == 0 or not on_screen(game, *event.position):
        return
    state, clock = game.state(AlchemyState), game.state(WorldState).clock
    distance = round_half_up(math.dist(game.player.position, event.position) / METRE)
    for sighting in reversed(state.sightings):
        if sighting.at // _SHOWN_EVERY != clock // _SHOWN_EVERY:
            break
        if (sighting.sample.a, sighting.sample.b) == (reaction.a, reaction.b):
            sighting.at, sighting.sample.distance = clock, min(sighting.sample.distance, distance)
            return
    run = state.run
    band = band_at(run, event.position[1]) if run else bands_of(game.content)[0].id
    state.sightings = [*recent(game), Sighting(Sample(reaction.a, reaction.b, reaction.change, band, distance), clock)]
    if run and reaction.effect:
        show_effect(game, reaction.effect, *event.position, -math.pi / 2)


def recent(game: Game) -> list[Sighting]:
    since = game.state(WorldState).clock - ticks(tuning(game).sampling.memory)
    return [sighting for sighting in game.state(AlchemyState).sightings if sighting.at >= since]


def fix_candidates(game: Game, event: DeathEvent) -> None:
    """The player has died. Outside the Depths, only one who has been there and holds no sample is offered one."""
    state, rules = game.state(AlchemyState), tuning(game).sampling
    if state.run is None and (state.sample or not state.expeditions):
        return
    latest: dict[tuple[str, ...], Sighting] = {}
    for sighting in sorted(recent(game), key=lambda sighting: (-sighting.at, sighting.sample.distance)):
        latest.setdefault(tuple(pair_of(sighting.sample)), sighting)
    cause, clock = game.component(game.player, Body).struck_with, game.state(WorldState).clock
    culprits = [
        sighting
        for sighting in latest.values()
        if cause in (sighting.sample.a, sighting.sample.b, sighting.sample.change)
        and clock - sighting.at <= ticks(rules.lethal_within)
        and sighting.sample.distance <= _LETHAL_METRES
    ]
    lethal = None if event.self_inflicted else min(culprits, key=lambda one: one.sample.distance, default=None)
    ordered = sorted(latest.values(), key=lambda sighting: sighting is not lethal)
    lines = [line_kind(game, sighting.sample) for sighting in ordered]
    # The first for each kind of line comes before any second, so that the choice is a real one.
    ordered = [ordered[at] for at in sorted(range(len(lines)), key=lambda at: lines[:at].count(lines[at]))]
    count = 1 if event.self_inflicted else rules.candidates
    state.offer = [Candidate(sighting.sample, sighting is lethal) for sighting in ordered[:count]]


def line_kind(game: Game, sample: Sample) -> LineKind | None:
    reaction = reaction_between(game, sample.a, sample.b)
    return line_of(game, reaction) if reaction else None


def offer_samples(game: Game) -> None:
    open_menu(game, "alchemy:choice")
    if game.state(AlchemyState).offer:
        teach_samples(game)


def teach_samples(game: Game) -> None:
    """Explain them over the panel that is open, unless that has been done."""
    if LESSON not in game.state(AlchemyState).learnt:
        open_menu(game, "alchemy:lesson")


def belief_if_kept(game: Game, sample: Sample) -> Belief:
    old = game.state(AlchemyState).belief
    same = old.pair == pair_of(sample)
    return Belief(pair_of(sample), old.times_chosen + 1 if same else 1, old.confidence if same else 0)


def is_frozen(game: Game, belief: Belief) -> bool:
    return belief.times_chosen > tuning(game).sampling.repeats


def keep(game: Game, sample: Sample | None) -> None:
    """Answer the offer. Declining it leaves a sample that is already held as it is."""
    state = game.state(AlchemyState)
    if sample:
        state.belief, state.sample = belief_if_kept(game, sample), sample
    elif state.offer and state.sample is None:
        state.belief = Belief()
    state.offer = []
    game.shell.save_soon()
