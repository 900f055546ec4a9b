"""Conditions and actions for ways, vows and rules. Outside a chapter, the actions do nothing."""

from typing import Annotated

from pydantic import Field

from threehearts import Game, Ref
from threehearts_arcana.kinds.skills import passives
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.memories import deepenable, forget
from threehearts_arcana.rules.offers import offer_memories
from threehearts_arcana.rules.ranks import rank_of
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_story import Action, Condition
from threehearts_ui import open_menu


class UnderVow(Condition):
    """The run is under this vow."""

    vow: Annotated[str, Ref("vows")]

    def holds(self, game: Game) -> bool:
        return self.vow in run_of(game).route.vows


class KeptVow(Condition):
    """This vow has been kept."""

    vow: Annotated[str, Ref("vows")]

    def holds(self, game: Game) -> bool:
        return self.vow in game.state(ArcanaState).ladder.kept


class HoldsMemories(Condition):
    """The player holds at least so many memories."""

    at_least: int = 1
    deepenable: bool = False
    """Whether to count only those that can still gain a rank."""

    def holds(self, game: Game) -> bool:
        return len(deepenable(game) if self.deepenable else passives(game)) >= self.at_least


class OfferMemories(Action):
    """Let the player choose a memory, unless a fight or another offer is under way."""

    family: Annotated[str, Ref("families")] | None = None
    """The family of the cards. Behind a memory's arch, it is otherwise the one that the arch showed."""
    rich: bool = False
    """Whether the cards are rarer, and a rank higher."""
    deepens: bool = False
    """Whether the cards are only memories that the player holds."""
    picks: int = Field(default=1, ge=1, le=8)
    """How many are chosen, one after another."""

    def run(self, game: Game) -> None:
        run = run_of(game)
        if not in_a_chapter(game) or run.stage in ("fight", "reward", "prize") or run.offer:
            return
        shown = run.route.visit.turn.family if run.route.visit else None
        if offer_memories(game, self.family or shown, picks=self.picks, rich=self.rich, deepens=self.deepens):
            run.reward_at = (game.player.x, game.player.y)  # It waits here if the page is closed.
            open_menu(game, "arcana:offer")


class ForgetMemory(Action):
    """Take away the oldest of the player's shallowest memories."""

    def run(self, game: Game) -> None:
        if lost := min(passives(game), key=lambda memory: rank_of(game, memory.id), default=None):
            forget(game, lost.id)
            game.shell.notify(game.text("arcana.way.forgotten", name=lost.name))


VERBS = (UnderVow, KeptVow, HoldsMemories, OfferMemories, ForgetMemory)
