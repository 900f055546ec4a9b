"""The shop and the forge. Each deal is asked about first, because none can be undone."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from threehearts import Frame, Game
from threehearts_arcana.kinds.items import EQUIPMENT, Item, Recipe
from threehearts_arcana.rules import bag
from threehearts_arcana.rules.progress import current_chapter
from threehearts_arcana.state import ArcanaState
from threehearts_arcana.view.inventory import list_screen, owned
from threehearts_arcana.view.item_cards import item_row
from threehearts_arcana.view.memory_cards import Paragraphs
from threehearts_ui import Entry, Menu, Row, TabbedList, draw_menu, draw_tabbed, open_menu, theme, tick_menu


class Deal(NamedTuple):
    item: Item
    value: str
    notes: Paragraphs
    question: str
    make: Callable[[], object] | None  # None if the player cannot pay.


def _for_sale(game: Game) -> Iterator[Deal]:
    state, reached = game.state(ArcanaState), current_chapter(game)
    stocked = [
        item for item in bag.items(game).values() if item.price and 0 < item.chapter <= reached + 6 * state.cycle
    ]
    for item in sorted(stocked, key=lambda item: (not item.use, not item.is_equipment, -item.chapter)):
        if not (item.is_equipment and item.id in state.bag):
            affordable = state.gold >= item.price
            note = _you_have(game, item.id) if affordable else (game.text("arcana.too_dear"), theme.DANGER)
            buy = partial(bag.buy, game, item) if affordable else None
            price = game.text("arcana.price", gold=item.price)
            yield Deal(item, price, [note], game.text("arcana.ask.buy", gold=item.price), buy)


def _to_sell(game: Game) -> Iterator[Deal]:
    state = game.state(ArcanaState)
    for item in owned(game, *EQUIPMENT, "consumables", "materials"):
        if item.price and item.id not in state.equipped.values():
            gold, sell = bag.sale_price(game, item), partial(bag.sell, game, item)
            price = game.text("arcana.price", gold=gold)
            yield Deal(item, f"×{state.bag[item.id]}  {price}", [], game.text("arcana.ask.sell", gold=gold), sell)


def _recipes(game: Game) -> Iterator[Deal]:
    known = bag.items(game)
    for recipe in sorted(game.content.of(Recipe).values(), key=lambda recipe: not bag.can_craft(game, recipe)):
        needs = [(known[id].name, bag.count_of(game, id), count) for id, count in recipe.materials.items()]
        needs.append((game.text("arcana.gold"), game.state(ArcanaState).gold, recipe.gold))
        notes = [
            (f"{name}  {have} / {count}", theme.GOOD if have >= count else theme.DANGER) for name, have, count in needs
        ]
        notes.append(_you_have(game, recipe.result))
        craft = partial(bag.craft, game, recipe) if bag.can_craft(game, recipe) else None
        question = game.text("arcana.ask.forge", gold=recipe.gold)
        yield Deal(known[recipe.result], game.text("arcana.ready") * bool(craft), notes, question, craft)


def _you_have(game: Game, item: str) -> tuple[str, str]:
    return game.text("arcana.you_have", count=bag.count_of(game, item)), theme.MUTED


_TABS = {"buy": _for_sale, "sell": _to_sell, "forge": _recipes}


def _tabs(game: Game) -> list[str]:
    """The forge behind an arch has no shop."""
    return ["forge"] if bag.in_a_chapter(game) and game.state(ArcanaState).run.route.visit else list(_TABS)


def shop(game: Game) -> TabbedList:
    return list_screen(game, "arcana.shop", {tab: partial(_rows, game, tab) for tab in _tabs(game)})


def _rows(game: Game, tab: str) -> list[Row]:
    verb = game.text(f"arcana.tab.{tab}")
    return [
        item_row(game, item, value, notes, verb=verb, choose=partial(_ask, game, item.id) if make else None)
        for item, value, notes, _, make in _TABS[tab](game)
    ]


def _ask(game: Game, item: str) -> None:
    game.state(ArcanaState).asked_about = item
    open_menu(game, "arcana:shop_question")


def _question(game: Game) -> Menu:
    """Going back is the first answer, so that hurried presses spend nothing."""
    state, back = game.state(ArcanaState), Entry(game.text("ui.back"), game.close)
    tab = _tabs(game)[state.tab % len(_tabs(game))]
    deal = next((deal for deal in _TABS[tab](game) if deal.item.id == state.asked_about), None)
    if deal is None or (make := deal.make) is None:
        return Menu("", [back])

    def agree() -> None:
        game.close()
        make()

    entries = [back, Entry(game.text(f"arcana.tab.{tab}"), agree)]
    return Menu(deal.item.name, entries, deal.question, width=260, body_lines=1)


def tick_question(game: Game) -> None:
    tick_menu(game, _question(game))


def draw_question(game: Game, frame: Frame) -> None:
    draw_tabbed(game, frame, shop(game), "arcana:shop")
    draw_menu(game, frame, _question(game))
