"""Arcana's conditions and actions, for dialogue."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from threehearts import Button, Game, Ref, round_half_up
from threehearts_arcana.kinds.items import ItemRef
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.tuning import SkillRef
from threehearts_arcana.rules import bag
from threehearts_arcana.rules.loadout import teach
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.progress import current_chapter
from threehearts_arcana.state import ArcanaState
from threehearts_rules import ByShape, IdFrom, Number, Quantity, current_rule, id_among, whole
from threehearts_story import Action, Condition
from threehearts_ui import open_menu
from threehearts_world import heal, show_effect

FORGE_TAB = 2


class LastRun(Condition):
    """The latest run ended this way, and if `monster` is given, at its hands. With `trap`, by any trap."""

    outcome: Literal["cleared", "defeated", "fled"]
    monster: Annotated[str, Ref(follows="monsters")] | None = None
    trap: bool = False

    def holds(self, game: Game) -> bool:
        last = game.state(ArcanaState).last
        if last is None or last.outcome != self.outcome or self.monster not in (None, last.monster):
            return False
        killer = game.content.of(Monster).get(last.monster or "")
        return not self.trap or (killer is not None and killer.fixture)


class FoundRoom(Condition):
    """The hidden room under this cover has been found."""

    cover: Annotated[str, Ref("maps")]

    def holds(self, game: Game) -> bool:
        return self.cover in game.state(ArcanaState).found_rooms


class Cleared(Condition):
    """The chapter has been cleared."""

    chapter: Annotated[str, Ref("chapters")]

    def holds(self, game: Game) -> bool:
        return self.chapter in game.state(ArcanaState).cleared


class Defeats(Condition):
    """The player has fallen at least so many times."""

    at_least: int

    def holds(self, game: Game) -> bool:
        return game.state(ArcanaState).defeats >= self.at_least


class Chapter(Condition):
    """The player has come at least as far as this chapter."""

    at_least: int

    def holds(self, game: Game) -> bool:
        return current_chapter(game) >= self.at_least


class MaxChapter(Condition):
    """The player has come no farther than this chapter."""

    at_most: int

    def holds(self, game: Game) -> bool:
        return current_chapter(game) <= self.at_most


class HeartsRequired(Condition):
    """The player holds at least so many hearts."""

    count: int

    def holds(self, game: Game) -> bool:
        return len(game.state(ArcanaState).hearts) >= self.count


class SpecificHeart(Condition):
    """The player holds this heart."""

    heart: Literal[1, 2, 3]

    def holds(self, game: Game) -> bool:
        return self.heart in game.state(ArcanaState).hearts


class Humanity(Condition):
    """Humanity, which is one more than the hearts held, is at least this."""

    at_least: int

    def holds(self, game: Game) -> bool:
        return game.state(ArcanaState).humanity >= self.at_least


class HasItem(Condition):
    """The player has the item."""

    item: ItemRef
    count: PositiveInt = 1

    def holds(self, game: Game) -> bool:
        return bag.count_of(game, self.item) >= self.count


class Gold(Condition):
    """The player has at least so much gold."""

    at_least: int

    def holds(self, game: Game) -> bool:
        return game.state(ArcanaState).gold >= self.at_least


class NewGamePlus(Condition):
    """New Game+ has been begun."""

    def holds(self, game: Game) -> bool:
        return game.state(ArcanaState).cycle > 0


class BossFight(Condition):
    """A boss is on its feet here, and if `monster` is given, it is that one."""

    monster: Annotated[str, Ref("monsters")] | None = None

    def holds(self, game: Game) -> bool:
        return any(foe.monster.type == "boss" and self.monster in (None, foe.entity.id) for foe in foes_of(game))


class GiveItem(Action):
    """Put an item in the bag."""

    item: Annotated[ItemRef | IdFrom, ByShape()]
    count: Quantity = 1

    def run(self, game: Game) -> None:
        if (id := id_among(game, self.item, bag.items(game))) and (count := whole(game, self.count)):
            bag.give_item(game, id, count)


class TakeItem(Action):
    """Take an item from the bag."""

    item: ItemRef
    count: Quantity = 1

    def run(self, game: Game) -> None:
        bag.take_item(game, self.item, whole(game, self.count))


class GiveGold(Action):
    """Give gold, or with a negative amount take it."""

    amount: Number

    def run(self, game: Game) -> None:
        bag.gain_gold(game, whole(game, self.amount, least=-game.state(ArcanaState).gold))
        game.shell.play("arcana:coins")


class Heal(Action):
    """Restore a share of the player's health."""

    share: float = Field(default=1, gt=0, le=1)

    def run(self, game: Game) -> None:
        heal(game, game.player, round_half_up(game.player.max_hp * self.share))
        show_effect(game, "arcana:mend", game.player.x, game.player.y - 6)


class TeachSkill(Action):
    """Teach an active skill, for good."""

    skill: SkillRef

    def run(self, game: Game) -> None:
        teach(game, self.skill)


class UnlockShop(Action):
    """Put the shop and the forge in the hub's pause menu."""

    def run(self, game: Game) -> None:
        game.state(ArcanaState).shop_unlocked = True


def _open_shop(game: Game, tab: int) -> None:
    # A rule that opens it on every tick would take every press of Pause, and so the way to the mod screen.
    wants_out = current_rule() and game.input.buttons & Button.PAUSE
    game.state(ArcanaState).tab = tab
    if (panel := "ui:pause" if wants_out else "arcana:shop") not in game.panels:
        open_menu(game, panel)


class OpenShop(Action):
    """Show the shop."""

    def run(self, game: Game) -> None:
        _open_shop(game, 0)


class OpenForge(Action):
    """Show the recipes."""

    def run(self, game: Game) -> None:
        _open_shop(game, FORGE_TAB)


class StartQuest(Action):
    """Note a quest in the inventory."""

    quest: Annotated[str, Ref("quests")]

    def run(self, game: Game) -> None:
        if self.quest not in (quests := game.state(ArcanaState).quests):
            quests[self.quest] = "active"
            game.shell.play("arcana:quest_started")
            game.shell.notify(game.text("arcana.quest.started", name=game.content["quests"][self.quest].name))


class FinishQuest(Action):
    """Mark a quest as done."""

    quest: Annotated[str, Ref("quests")]

    def run(self, game: Game) -> None:
        if (quests := game.state(ArcanaState).quests).get(self.quest) != "done":
            quests[self.quest] = "done"
            game.shell.play("arcana:quest_done")
            game.shell.notify(game.text("arcana.quest.finished", name=game.content["quests"][self.quest].name))


class UnlockNewGamePlus(Action):
    """Offer New Game+ at the kingdom's door."""

    def run(self, game: Game) -> None:
        game.state(ArcanaState).may_begin_again = True


VERBS = (
    *(LastRun, Cleared, Defeats, Chapter, MaxChapter, HeartsRequired, SpecificHeart, Humanity, HasItem, Gold),
    *(NewGamePlus, BossFight, GiveItem, TakeItem, GiveGold, Heal, TeachSkill, UnlockShop, OpenShop, OpenForge),
    *(FoundRoom, StartQuest, FinishQuest, UnlockNewGamePlus),
)
