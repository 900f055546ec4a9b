"""How a run ends, and what it costs."""

from typing import Literal

from threehearts import Game, round_half_up
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import take_item
from threehearts_arcana.rules.memories import forget_all
from threehearts_arcana.rules.progress import mark_cleared
from threehearts_arcana.rules.tally import write_report
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.rules.vows import keep_vows
from threehearts_arcana.state import ArcanaState, Result
from threehearts_story import StoryState
from threehearts_ui import open_menu

_UNREMARKED = "arcana:fall_unremarked"  # Whoever speaks of the fall clears this flag.


def share_lost(game: Game) -> float:
    return min(1, tuning(game).share_lost_on_defeat * terms(game).losses)


def settle(game: Game, result: Result) -> None:
    """Book the result at once, so that quitting before the summary changes nothing."""
    state = game.state(ArcanaState)
    cleared = result.outcome == "cleared"
    write_report(game, cleared=cleared, vows_kept=keep_vows(game, chapter_of(game)) if cleared else [])
    if cleared:
        mark_cleared(game, chapter_of(game))
    else:
        result.gold_lost = min(state.gold, round_half_up(state.run.gold * share_lost(game)))
        state.gold -= result.gold_lost
        for id, gathered in state.run.materials.items():
            result.materials_lost += take_item(game, id, round_half_up(gathered * share_lost(game)))
        forget_all(game)
        state.gauge = 0
        state.defeats += result.outcome == "defeated"
    game.state(StoryState).set_flag(_UNREMARKED, result.outcome == "defeated")
    state.last = result
    game.shell.save_soon()


def end_run(game: Game, outcome: Literal["cleared", "fled"]) -> None:
    settle(game, Result(outcome, game.state(ArcanaState).run.chapter))
    game.panels.clear()
    open_menu(game, "arcana:summary")


def go_home(game: Game) -> None:
    state = game.state(ArcanaState)
    last, state.run.route.vows, state.run.route.omens = state.last, [], []
    game.finish("cleared" if last and last.outcome == "cleared" else "defeated")
