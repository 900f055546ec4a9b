"""What an expedition has come to, and the best so far."""

import math
from typing import NamedTuple

from threehearts import Entity, Game
from threehearts_alchemy.cave_state import Best
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.fixtures import fixtures_near
from threehearts_alchemy.state import AlchemyState, Expedition, Hero

EVERY = 20  # ticks
_LANDMARK_WITHIN, _TURN_WITHIN, _FIRST_TURN_ABOVE = 6 * METRE, 9 * METRE, 27 * METRE


class Tally(NamedTuple):
    name: str  # A field of the tuning's `scoring`.
    amount: int
    points: int


def depth_of(run: Expedition, y: float) -> int:
    return max(0, round((y - run.forks[0].at[1]) / METRE))


def note_progress(game: Game, run: Expedition, hero: Hero, player: Entity) -> None:
    """Call it every `EVERY` ticks."""
    haul = hero.haul
    haul.deepest = max(haul.deepest, depth_of(run, player.y))
    above = sum(fork.at[1] < player.y + _TURN_WITHIN for fork in run.forks[1:])
    fork = run.forks[above]
    if (band := game.content.of(Band).get(fork.band)) is None:
        return
    if math.dist(fork.at, player.position) < _LANDMARK_WITHIN:
        for thing, _ in fixtures_near(game, fork.at, METRE, 4 * METRE):
            if thing.id in band.landmarks and thing.id not in haul.landmarks:
                haul.landmarks.append(thing.id)
                game.shell.play("alchemy:landmark")
    for theme, way in zip(fork.themes, fork.branches, strict=False):
        if above not in haul.braved and theme in band.branches and band.branches[theme].danger > 1:
            out = (at for at in way if at[1] < fork.at[1] + _FIRST_TURN_ABOVE)
            if math.dist(max(out, key=lambda at: abs(at[0] - fork.at[0])), player.position) < _TURN_WITHIN:
                haul.braved.append(above)


def tallies(game: Game, run: Expedition, hero: Hero) -> list[Tally]:
    rules, haul = tuning(game), hero.haul
    amounts = {
        "metre": haul.deepest,
        "cache": haul.caches,
        "dangerous_branch": len(haul.braved),
        "landmark": len(haul.landmarks),
        "ore": haul.ore_cells // rules.cells_an_ore,
        "bottom": int(run.stage == "bottom"),
    }
    return [Tally(name, amount, amount * getattr(rules.scoring, name)) for name, amount in amounts.items()]


def score_of(game: Game, run: Expedition, hero: Hero) -> int:
    return sum(tally.points for tally in tallies(game, run, hero))


def settle_score(game: Game, run: Expedition, hero: Hero, player: Entity) -> None:
    """The expedition has just ended."""
    state = game.state(AlchemyState)
    hero.haul.deepest = max(hero.haul.deepest, depth_of(run, player.y) if run.forks else 0)
    run.to_beat = best = state.best
    state.best = Best(max(best.score, score_of(game, run, hero)), max(best.depth, hero.haul.deepest))
