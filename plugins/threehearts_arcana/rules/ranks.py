"""How deep a memory is, and what that does to its numbers."""

from threehearts import Game
from threehearts_arcana.kinds.skills import Figure, Skill, Trigger, figures_of_stats
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.state import ArcanaState


def top_rank(game: Game) -> int:
    return len(tuning(game).memories.rank_power)


def rank_of(game: Game, id: str) -> int:
    return min(max(1, game.state(ArcanaState).ranks.get(id, 1)), top_rank(game))


def power_at(game: Game, rank: int) -> float:
    return tuning(game).memories.rank_power[rank - 1]


def power_of(game: Game, id: str) -> float:
    """An item has no rank, so its power is 1."""
    return power_at(game, rank_of(game, id)) if id in game.state(ArcanaState).passives else 1


def cooldown_of(game: Game, reaction: Trigger, power: float) -> float:
    """A trigger that has no number to grow comes round sooner."""
    grows = any(technique.figures(game, 1, 1) for technique in reaction.techniques)
    return reaction.cooldown if grows else reaction.cooldown / power


def figures_of(game: Game, memory: Skill, rank: int, attack: float) -> list[Figure]:
    """The numbers on its card. They come from the same data as what it does, so they cannot disagree with it."""
    power, found = power_at(game, rank), []
    for reaction in memory.triggers:
        found += [figure for technique in reaction.techniques for figure in technique.figures(game, power, attack)]
        if reaction.cooldown >= 1:
            found.append(Figure("arcana.figure.rests", cooldown_of(game, reaction, power)))
    return [*found, *figures_of_stats(game, memory.stats, power)]


def has_ranks(game: Game, memory: Skill) -> bool:
    return figures_of(game, memory, 1, 1) != figures_of(game, memory, top_rank(game), 1)
