"""How a bot gets through dialogue, the inventory, the shop and the list of chapters."""

from collections.abc import Sequence

from threehearts import Button, Game, Input
from threehearts_arcana.bots.memories import answer_offer
from threehearts_arcana.bots.tastes import Tastes
from threehearts_arcana.bots.ways import answer_vows, answer_way
from threehearts_arcana.kinds.items import Item, Recipe
from threehearts_arcana.rules import bag
from threehearts_arcana.rules.healing import healing_of
from threehearts_arcana.rules.progress import chapter_ahead, open_chapters, worth
from threehearts_arcana.rules.weapons import moveset, suits
from threehearts_arcana.state import ArcanaState
from threehearts_arcana.view.inventory import inventory
from threehearts_arcana.view.shop import shop
from threehearts_hub import SCENE as HUB
from threehearts_story import DIALOGUE_PANEL, is_revealed
from threehearts_ui import TabbedList
from threehearts_world import choose_row, nudge, read_on, tap

_KEY_EVERY = 8
_POTIONS_CARRIED = 4
_WORTH_A_NEW_CLASS = 1.5  # times the worth of the weapon in hand
# The tab, the row's id, and the button to press on it.
Wish = tuple[int, str, Button]


def _is_better(game: Game, tastes: Tastes, item: Item) -> bool:
    worn = bag.items(game).get(game.state(ArcanaState).equipped.get(item.category, ""))
    held = moveset(game).id
    if not suits(game, item, tastes.moveset or held):
        return not tastes.moveset and worth(item) > _WORTH_A_NEW_CLASS * (worth(worn) if worn else 0)
    if not suits(game, item, held):
        return True
    return item.is_equipment and (worn is None or worth(item) > worth(worn))


def wanted_change(game: Game, tastes: Tastes) -> Wish | None:
    state = game.state(ArcanaState)
    key = (wanted_change, tastes.moveset, *state.bag, None, *state.equipped.values(), None, *state.quick_items)
    return game.cached(key, lambda: _best_change(game, tastes))


def _best_change(game: Game, tastes: Tastes) -> Wish | None:
    state, known = game.state(ArcanaState), bag.items(game)
    held = [known[id] for id in state.bag if id in known]
    if better := next((item for item in held if _is_better(game, tastes, item)), None):
        return 0, better.id, Button.INTERACT
    potion = max((item for item in held if healing_of(item)), key=healing_of, default=None)
    return (1, potion.id, Button.ITEM_1) if potion and state.quick_items[0] != potion.id else None


def _wanted_purchase(game: Game, tastes: Tastes) -> Wish | None:
    known = bag.items(game)
    offered = [known[row.id] for row in shop(game).tabs[0].rows() if row.choose]
    if tastes.hoards or sum(bag.count_of(game, id) for id in known if healing_of(known[id])) < _POTIONS_CARRIED:
        potion = max((item for item in offered if healing_of(item)), key=healing_of, default=None)
        if potion:
            return 0, potion.id, Button.INTERACT
    made = [known[recipe.result] for recipe in game.content.of(Recipe).values() if bag.can_craft(game, recipe)]
    held = moveset(game).id
    owned = [known[id] for id in game.state(ArcanaState).bag if id in known and suits(game, known[id], held)]
    upgrades = [
        item
        for item in (*made, *offered)
        if item.is_equipment
        and suits(game, item, held)
        and all(worth(item) > worth(other) for other in owned if other.category == item.category)
    ]
    best = max(upgrades, key=worth, default=None)
    return (2 if best in made else 0, best.id, Button.INTERACT) if best else None


def answer_panel(game: Game, tastes: Tastes, *, wants_shop: bool) -> Input:
    panel = game.panels[-1]
    if panel == DIALOGUE_PANEL:
        return read_on(game, is_revealed(game))
    if panel in ("arcana:offer", "arcana:replace"):
        return answer_offer(game, tastes.family)
    if panel == "arcana:summary":
        return read_on(game)
    if panel == "arcana:way":
        return answer_way(game, tastes)
    if panel == "arcana:vows":
        return answer_vows(game, tastes)
    if game.tick % _KEY_EVERY:
        return Input()
    if panel == "arcana:inventory":
        return _pursue(game, inventory(game), wanted_change(game, tastes))
    if panel == "arcana:shop":
        return _pursue(game, shop(game), _wanted_purchase(game, tastes))
    if panel == "arcana:shop_question":
        return _to_row(game, ["back", "agree"], "agree", Button.INTERACT)
    if panel == "arcana:chapters" and (chapter := chapter_ahead(game)):
        return _to_row(game, [one.id for one in reversed(open_chapters(game))], chapter.id, Button.INTERACT)
    if panel == "ui:pause" and wants_shop:
        labels = [entry.label for entries in game.hook.pause_entries(game=game) for entry in entries]
        return _to_row(game, ["", *labels], game.text("arcana.shop"), Button.INTERACT)
    if game.scene == HUB and not panel.startswith(("arcana:", "ui:")):
        return tap(game, Button.INTERACT, every=_KEY_EVERY)  # Another plugin's question may have no way back.
    return tap(game, Button.PAUSE, every=_KEY_EVERY)


def _pursue(game: Game, screen: TabbedList, wish: Wish | None) -> Input:
    if wish is None:
        return tap(game, Button.PAUSE, every=_KEY_EVERY)
    tab, id, button = wish
    if screen.chosen != tab:
        return nudge(game, x=1, every=_KEY_EVERY)
    return _to_row(game, [row.id for row in screen.rows()], id, button)


def _to_row(game: Game, ids: Sequence[str], id: str, button: Button) -> Input:
    return choose_row(game, ids.index(id), button, every=_KEY_EVERY)
