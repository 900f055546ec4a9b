"""What a run's summary tells: the damage by its source, and how the run compares with the best."""

from threehearts import DamageEvent, Game
from threehearts_arcana.route_state import Best, Report
from threehearts_arcana.rules.ranks import rank_of
from threehearts_arcana.rules.vows import vows_in_force
from threehearts_arcana.rules.weapons import held_weapon, moveset
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_world import WorldState

_MOST_SOURCES = 256


def count_damage(game: Game, event: DamageEvent) -> None:
    if event.cancelled or event.amount <= 0:
        return
    route = run_of(game).route
    if event.target is game.player:
        sums = route.suffered
        source = event.source.id if event.source and event.kind == "attack" else event.attack or event.kind
        if route.pledge and event.kind == "attack":
            route.pledge.hits += 1
    elif event.source is game.player:
        sums, source = route.dealt, event.attack or event.kind
    else:
        return
    if source in sums or len(sums) < _MOST_SOURCES:
        sums[source] = sums.get(source, 0) + min(event.amount, event.target.hp)


def write_report(game: Game, *, cleared: bool, vows_kept: list[str]) -> None:
    """A best is the quickest clear, or until there is one, the most rooms won."""
    state = game.state(ArcanaState)
    run, rung, weapon = state.run, len(vows_in_force(game)), held_weapon(game)
    bests, key = state.ladder.bests.setdefault(run.chapter, {}), f"{state.cycle}/{rung}"
    reached, former = Best(run.room, game.state(WorldState).clock), bests.get(key)
    quicker = former is not None and cleared and reached.ticks < former.ticks
    is_best = quicker or reached.rooms > (former.rooms if former else 0)
    if is_best:
        bests[key] = reached
    memories = {id: rank_of(game, id) for id in state.passives}
    run.route.report = Report(
        reached, former, is_best, moveset(game).id, weapon.id if weapon else None, memories, rung, vows_kept
    )
