"""A wager or a challenge, from the start of the fight that it is on to its prize."""

from threehearts import Game, ticks
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.ways import Trial
from threehearts_arcana.rules.forks import way_of
from threehearts_arcana.state import Run
from threehearts_world import popup


def trial_of(game: Game, run: Run) -> Trial | None:
    pledge = run.route.pledge
    way = way_of(game, pledge.turn) if pledge else None
    return way.options[pledge.option].trial if pledge and way and pledge.option < len(way.options) else None


def challenger(game: Game, run: Run) -> tuple[str, str | None] | None:
    """The elite that joins this fight, and its affix."""
    trial, pledge = trial_of(game, run), run.route.pledge
    if not (pledge and trial and trial.elite and pledge.turn.elite and pledge.turn.elite in game.content.of(Monster)):
        return None
    return pledge.turn.elite, pledge.turn.affix if pledge.turn.affix in game.content.of(Affix) else None


def start_trial(game: Game, run: Run) -> None:
    if (pledge := run.route.pledge) and (trial := trial_of(game, run)) and trial.seconds_a_wave:
        pledge.ticks_left = ticks(trial.seconds_a_wave) * run.waves_left


def watch_trial(game: Game, run: Run, passed: float) -> None:
    pledge, trial = run.route.pledge, trial_of(game, run)
    if not (pledge and trial):
        return
    if pledge.ticks_left is not None:
        pledge.ticks_left -= passed
    if (pledge.ticks_left or 0) < 0 or (trial.hits is not None and pledge.hits > trial.hits):
        run.route.pledge = None
        game.shell.play("arcana:wager_lost")
        popup(game, "arcana.wager.lost", game.player.x, game.player.y - 36, "#ff8a80")
