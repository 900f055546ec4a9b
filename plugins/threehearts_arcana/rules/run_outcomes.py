"""How a run ends, and what it costs."""

from typing import Literal

from threehearts import Game, round_half_up
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import take_item
from threehearts_arcana.rules.memories import forget_all
from threehearts_arcana.rules.progress import mark_cleared
from threehearts_arcana.state import ArcanaState, Result
from threehearts_story import StoryState
from threehearts_ui import open_menu

_UNREMARKED = "arcana:fall_unremarked"  # Whoever speaks of the fall clears this flag.


def settle(game: Game, result: Result) -> None:
    """Book the result at once, so that quitting before the summary changes nothing."""
    state = game.state(ArcanaState)
    if result.outcome == "cleared":
        mark_cleared(game, chapter_of(game))
    else:
        result.gold_lost = min(state.gold, round_half_up(state.run.gold * tuning(game).share_lost_on_defeat))
        state.gold -= result.gold_lost
        for id, gathered in state.run.materials.items():
            result.materials_lost += take_item(game, id, round_half_up(gathered * tuning(game).share_lost_on_defeat))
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
    last = game.state(ArcanaState).last
    game.finish("cleared" if last and last.outcome == "cleared" else "defeated")
