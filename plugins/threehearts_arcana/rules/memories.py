"""Gaining, deepening and losing memories."""

from threehearts import Game
from threehearts_arcana.kinds.skills import Skill, passives
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.loadout import fit_hit_points
from threehearts_arcana.rules.ranks import has_ranks, rank_of, top_rank
from threehearts_arcana.state import ArcanaState


def room_for(game: Game) -> int:
    """How many more can be held. An older save may hold more than the limit, and keeps them."""
    return max(0, tuning(game).memories.most - len(passives(game)))


def deepenable(game: Game) -> list[Skill]:
    return [one for one in passives(game) if rank_of(game, one.id) < top_rank(game) and has_ranks(game, one)]


def _refit(game: Game) -> None:
    if in_a_chapter(game):
        fit_hit_points(game)


def _set_rank(game: Game, id: str, rank: int) -> None:
    ranked = has_ranks(game, game.content.of(Skill)[id])
    game.state(ArcanaState).ranks[id] = min(rank, top_rank(game)) if ranked else 1
    _refit(game)


def gain_memory(game: Game, id: str, rank: int = 1, *, in_place_of: str | None = None) -> bool:
    state = game.state(ArcanaState)
    if id in state.passives:
        return False
    if in_place_of is not None and in_place_of in state.passives:
        state.passives[state.passives.index(in_place_of)] = id
        state.ranks.pop(in_place_of, None)
    elif room_for(game):
        state.passives.append(id)
    else:
        return False
    _set_rank(game, id, rank)
    return True


def deepen(game: Game, id: str, ranks: int = 1) -> bool:
    if all(one.id != id for one in deepenable(game)):
        return False
    _set_rank(game, id, rank_of(game, id) + ranks)
    return True


def forget(game: Game, id: str) -> None:
    state = game.state(ArcanaState)
    state.passives = [held for held in state.passives if held != id]
    state.ranks.pop(id, None)
    _refit(game)


def forget_all(game: Game) -> None:
    state = game.state(ArcanaState)
    state.passives, state.ranks = [], {}
