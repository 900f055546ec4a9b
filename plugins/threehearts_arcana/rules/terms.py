"""The terms of the run under way: its vows and omens, and the favours of the vows that have been kept."""

import math

from threehearts import Game
from threehearts_arcana.kinds.tuning import HeroStats
from threehearts_arcana.kinds.vows import MOST_FACTOR, MOST_STEPS, Omen, Terms, Vow
from threehearts_arcana.state import ArcanaState

_USUAL = Terms()


def terms_key(state: ArcanaState) -> tuple[str | None, ...]:
    """It is equal whenever the terms are, and empty for the usual ones."""
    route, kept = state.run.route, state.ladder.kept
    return (*route.vows, None, *route.omens, None, *kept) if route.vows or route.omens or kept else ()


def terms(game: Game) -> Terms:
    state = game.state(ArcanaState)
    key = terms_key(state)
    return game.cached((Terms, key), lambda: _combine(_in_force(game, state))) if key else _USUAL


def omens_in_force(game: Game) -> list[Omen]:
    omens = game.content.of(Omen)
    return [omens[id] for id in game.state(ArcanaState).run.route.omens if id in omens]


def _in_force(game: Game, state: ArcanaState) -> list[Terms]:
    vows, route = game.content.of(Vow), state.run.route
    return [
        *(vows[id].terms for id in route.vows if id in vows),
        *(omen.terms for omen in omens_in_force(game)),
        *(vows[id].favour for id in state.ladder.kept if id in vows),
    ]


def _combine(parts: list[Terms]) -> Terms:
    stats = {name: sum(getattr(part.stats, name) for part in parts) for name in HeroStats.model_fields}
    combined: dict[str, object] = {"stats": HeroStats.model_construct(None, **stats)}
    for name, field in Terms.model_fields.items():
        values = [getattr(part, name) for part in parts]
        if field.annotation is bool:
            combined[name] = any(values)
        elif field.annotation is int:
            combined[name] = min(max(-MOST_STEPS, sum(values)), MOST_STEPS)
        elif field.annotation is float:
            combined[name] = min(math.prod(values), MOST_FACTOR)
    return _USUAL.model_copy(update=combined)
