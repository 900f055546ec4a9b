"""Gaining, using, wearing, buying and making things."""

from collections.abc import Mapping

from threehearts import Game, round_half_up, ticks
from threehearts_arcana.kinds.items import Item, Recipe
from threehearts_arcana.kinds.skills import Use
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.events import ItemEvent
from threehearts_arcana.rules.healing import begin_drink, healing_of, refuse
from threehearts_arcana.rules.loadout import fit_hit_points
from threehearts_arcana.rules.techniques import perform
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_world import Body, WorldState


def items(game: Game) -> Mapping[str, Item]:
    return game.content.of(Item)


def in_a_chapter(game: Game) -> bool:
    return game.scene in game.content["chapters"]


def count_of(game: Game, id: str) -> int:
    return game.state(ArcanaState).bag.get(id, 0)


def gain_gold(game: Game, amount: int) -> None:
    state = game.state(ArcanaState)
    state.gold += amount
    state.run.gold += amount * in_a_chapter(game)


def give_item(game: Game, id: str, count: int = 1, *, quietly: bool = False) -> None:
    """Put an item in the player's bag. Equipment is put on, and a consumable gets a quick key, if a place is free.

    `quietly` leaves out the sound, the notice and `on_item`.
    """
    state, item = game.state(ArcanaState), items(game)[id]
    id = item.id  # It may have been asked for by a former id.
    state.bag[id] = 1 if item.category == "special" else count_of(game, id) + count
    if item.category == "materials":
        state.run.materials[id] = state.run.materials.get(id, 0) + count * in_a_chapter(game)
    elif item.is_equipment and item.category not in state.equipped:
        equip(game, id, quietly=True)
    elif item.use and id not in state.quick_items:
        empty = [slot for slot, held in enumerate(state.quick_items) if not count_of(game, held or "")]
        if empty:
            state.quick_items[empty[0]] = id
    if quietly:
        return
    game.shell.play("arcana:loot" if item.category == "materials" else "arcana:gift")
    if item.category != "materials":
        game.shell.notify(game.text("arcana.gained", name=item.name))
    game.emit(ItemEvent("gained", id, count))


def take_item(game: Game, id: str, count: int = 1) -> int:
    """Returns how many there were to take."""
    state, taken = game.state(ArcanaState), min(count, count_of(game, id))
    if taken:
        state.bag[id] -= taken
        if not state.bag[id]:
            del state.bag[id]
            state.equipped = {category: worn for category, worn in state.equipped.items() if worn != id}
    return taken


def equip(game: Game, id: str, *, quietly: bool = False) -> None:
    """Put it on, or take it off if it is on."""
    equipped, category = game.state(ArcanaState).equipped, items(game)[id].category
    if equipped.pop(category, None) != id:
        equipped[category] = id
    if not quietly:
        game.shell.play("arcana:equip" if category in equipped else "arcana:unequip")
    if in_a_chapter(game):
        fit_hit_points(game)


def use_item(game: Game, id: str) -> None:
    """One that heals is only begun."""
    item = items(game).get(id)
    if item and item.use and count_of(game, id) and game.state(ArcanaState).run.hero.mode != "down":
        if healing_of(item):
            begin_drink(game, item)
        elif rest_left(game, id):
            refuse(game, "arcana.not_ready")
        else:
            run_of(game).build.item_ready_at[id] = game.state(WorldState).time + ticks(tuning(game).item_rest)
            consume(game, id)


def rest_left(game: Game, id: str) -> float:
    """The ticks until another can be used. Without the wait, a bagful could be thrown while the game is paused."""
    return max(0, run_of(game).build.item_ready_at.get(id, 0) - game.state(WorldState).time)


def consume(game: Game, id: str) -> bool:
    if id not in items(game) or not take_item(game, id):
        return False
    game.shell.play("arcana:drink")
    perform(Use(game, id, *game.player.position, game.component(game.player, Body).facing), items(game)[id].use)
    game.emit(ItemEvent("used", id, 1))
    return True


def buy(game: Game, item: Item) -> None:
    state = game.state(ArcanaState)
    if state.gold >= item.price:
        state.gold -= item.price
        game.shell.play("arcana:buy")
        give_item(game, item.id)


def sale_price(game: Game, item: Item) -> int:
    return round_half_up(item.price * tuning(game).sell_share)


def sell(game: Game, item: Item) -> None:
    game.state(ArcanaState).gold += take_item(game, item.id) * sale_price(game, item)
    game.shell.play("arcana:sell")


def can_craft(game: Game, recipe: Recipe) -> bool:
    enough = all(count_of(game, id) >= count for id, count in recipe.materials.items())
    return enough and game.state(ArcanaState).gold >= recipe.gold


def craft(game: Game, recipe: Recipe) -> None:
    if can_craft(game, recipe):
        for id, count in recipe.materials.items():
            take_item(game, id, count)
        game.state(ArcanaState).gold -= recipe.gold
        game.shell.play("arcana:craft")
        give_item(game, recipe.result)
