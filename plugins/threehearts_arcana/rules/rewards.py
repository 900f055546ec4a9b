"""What can be picked up or walked into: a memory, a chest, the way out."""

import math
from collections.abc import Iterator
from functools import partial

from threehearts import Game, round_half_up
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.rooms import EXIT_REACH
from threehearts_arcana.rules.bag import gain_gold, give_item, items
from threehearts_arcana.rules.loadout import hero_stats, teach
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.rules.outcomes import healing_in
from threehearts_arcana.rules.rooms import finish_room
from threehearts_arcana.rules.run_outcomes import end_run
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.rules.way_spots import way_spots
from threehearts_arcana.rules.weapons import moveset, suits
from threehearts_arcana.rules.yard import rack_spots
from threehearts_arcana.state import ArcanaState, Run, run_of
from threehearts_hub import resident_spots
from threehearts_story import StoryState, talk
from threehearts_ui import open_menu
from threehearts_world import Grid, Spot, heal, popup, show_effect


def spots(game: Game, grid: Grid, run: Run) -> Iterator[Spot]:
    if run.stage == "fight" or run.hero.mode == "down":
        return
    yield from resident_spots(game)
    yield from rack_spots(game, run)
    yield from way_spots(game, grid, run)
    if run.stage == "reward" or run.offer:
        yield Spot(*run.reward_at, game.text("arcana.remember"), partial(open_menu, game, "arcana:offer"))
    for x, y in closed_chests(grid, run):
        yield Spot(x, y, game.text("arcana.open"), partial(_open_chest, game, run, x, y), above=36)
    if run.stage == "done":
        yield Spot(
            *grid.start("exit"),
            game.text("arcana.leave"),
            partial(end_run, game, "cleared"),
            reach=EXIT_REACH,
            above=-28,
        )


def closed_chests(grid: Grid, run: Run) -> list[tuple[float, float]]:
    return [(x, y) for x, y in grid.places.get("chest", ()) if (x, y) not in run.opened_chests]


def loot(game: Game, foe: Foe) -> None:
    """What a beaten monster leaves. It comes to the player at once, so that nothing is lost in lava."""
    (entity, monster, mind), chance = foe, game.random("arcana:drops")
    if mind.summoned:
        return
    gain_gold(game, round_half_up(monster.gold * terms(game).gold))
    if monster.gold:
        game.shell.play("arcana:coins")
    for id in monster.teaches:
        teach(game, id)
    for drop in monster.drops:
        if chance.random() < drop.chance and (count := chance.randint(*drop.quantity)):
            give_item(game, drop.item, count)
            popup(game, f"+{count}", entity.x, entity.y - 4, "#f6e5a4", 0.85, items(game)[drop.item].icon)


def find_hidden_items(game: Game, grid: Grid) -> None:
    for hidden in grid.map.hidden_items:
        x, y = grid.map.middle(*hidden.position)
        if (
            grid.tile_at(x, y).type != "wall"
            and hidden.item_id not in game.state(ArcanaState).bag
            and math.dist(game.player.position, (x, y)) <= hidden.radius
        ):
            give_item(game, hidden.item_id)
            show_effect(game, "arcana:treasure", x, y - 8)
            game.shell.save_soon()
            # Only once, since the dialogue may take the item, which is then found again.
            if hidden.dialogue and hidden.dialogue not in game.state(StoryState).heard:
                talk(game, hidden.dialogue)


def _chest_item(game: Game) -> str | None:
    """Equipment of this chapter that the player lacks, or else something to drink."""
    number, bag = chapter_of(game).tier, game.state(ArcanaState).bag
    fitting = (item for item in items(game).values() if item.is_equipment and suits(game, item, moveset(game).id))
    fresh = [item for item in fitting if item.chapter == number and item.id not in bag]
    drinks = [item for item in items(game).values() if item.category == "consumables" and 0 < item.chapter <= number]
    return game.random("arcana:rewards").choice(fresh or drinks).id if fresh or drinks else None


def _open_chest(game: Game, run: Run, x: float, y: float) -> None:
    chest = chapter_of(game).chest
    gold = round_half_up(game.random("arcana:rewards").randint(*chest.gold) * terms(game).gold)
    run.opened_chests.append((x, y))
    gain_gold(game, gold)
    heal(game, game.player, healing_in(game, chest.heal))
    run.hero.mana = hero_stats(game).max_mana
    popup(game, f"+{gold}", x, y - 30, "#ffd700", 1.2, "arcana:icon_gold")
    show_effect(game, "arcana:treasure", x, y - 10)
    if found := _chest_item(game):
        give_item(game, found)


def close_offer(game: Game) -> None:
    """Its last card has been taken or refused."""
    game.close()
    if run_of(game).stage == "reward":
        finish_room(game, run_of(game))
