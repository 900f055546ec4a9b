"""How a bot works out the last experiment, from the notes on the slate alone."""

from threehearts import Game, Input
from threehearts_alchemy.bots.walking import steer
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.last_experiment import fits, is_near_the_still, reacting_pairs, tap_at, taps_of
from threehearts_alchemy.state import Expedition
from threehearts_world import tap


def work_out(game: Game, run: Expedition) -> Input | None:
    """None unless the player is by a still that has an experiment."""
    rules, trial = tuning(game).last_experiment, run.trial
    if not (rules and trial and is_near_the_still(run, game.player)):
        return None
    guess = next((pair for pair in reacting_pairs(game, rules) if fits(pair, trial.notes)), [])
    to_turn = [one for one in taps_of(run, rules) if (one[0] in guess) != (one[0] in trial.running)]
    if trial.done or trial.mixed or not to_turn:
        return steer(game, (run.goal[0], run.goal[1] - METRE))
    nearest = min(to_turn, key=lambda one: (one[0] in guess, abs(one[1][0] - game.player.x)))
    return (
        tap(game) if tap_at(run, rules, game.player) == nearest else steer(game, (nearest[1][0], run.goal[1] - METRE))
    )
