"""The inventory, and the rows of items that the shop shares with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from threehearts import Button, Game
from threehearts_arcana.kinds.items import EQUIPMENT, Item, Quest
from threehearts_arcana.kinds.skills import Skill, skill
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules import bag
from threehearts_arcana.rules.healing import healing_of
from threehearts_arcana.rules.hero import ITEM_BUTTONS, SKILL_BUTTONS
from threehearts_arcana.rules.loadout import (
    hero_stats,
    known_skills,
    put_in_slot,
    selected_ultimate,
    slotted,
    ultimates,
)
from threehearts_arcana.rules.weapons import moveset
from threehearts_arcana.state import ArcanaState
from threehearts_arcana.view.item_cards import item_row
from threehearts_arcana.view.memory_cards import build_rows
from threehearts_ui import Row, Tab, TabbedList, key_name, theme

QUESTS_TAB = 6


def inventory(game: Game) -> TabbedList:
    stats = hero_stats(game)
    tabs: dict[str, Callable[[], list[Row]]] = {
        "equipment": partial(_held, game, *EQUIPMENT),
        "consumables": partial(_held, game, "consumables"),
        "materials": partial(_held, game, "materials"),
        "special": partial(_held, game, "special"),
        "skills": partial(_skills, game),
        "passives": partial(build_rows, game),
        "quests": partial(_quests, game),
    }
    attack, humanity = round(stats.total_attack), game.state(ArcanaState).humanity
    summary = game.text("arcana.stats_line", hp=stats.max_hp, attack=attack, defense=stats.defense, humanity=humanity)
    return list_screen(game, "arcana.inventory", tabs, summary)


def list_screen(game: Game, title: str, tabs: dict[str, Callable[[], list[Row]]], summary: str = "") -> TabbedList:
    state = game.state(ArcanaState)
    return TabbedList(
        game.text(title),
        [Tab(game.text(f"arcana.tab.{name}"), rows) for name, rows in tabs.items()],
        chosen=state.tab,
        turn=partial(setattr, state, "tab"),
        summary=summary,
        total=("arcana:icon_gold", state.gold),
        empty=game.text("arcana.nothing_here"),
        closed_by=(Button.INVENTORY,),
    )


def owned(game: Game, *categories: str) -> list[Item]:
    known = bag.items(game)
    held = [known[id] for id in game.state(ArcanaState).bag if id in known and known[id].category in categories]
    return sorted(held, key=lambda item: categories.index(item.category))


def _held(game: Game, *categories: str) -> list[Row]:
    state, rows = game.state(ArcanaState), []
    for item in owned(game, *categories):
        count = f"×{state.bag[item.id]}"
        if item.is_equipment:
            worn = state.equipped.get(item.category) == item.id
            verb = game.text("arcana.unequip" if worn else "arcana.equip")
            rows.append(
                item_row(
                    game, item, game.text("arcana.worn") * worn, verb=verb, choose=partial(bag.equip, game, item.id)
                )
            )
        elif item.use:
            keys = {button: partial(_make_quick, game, item.id, slot) for slot, button in enumerate(ITEM_BUTTONS)}
            mark = "".join(
                f"[{key_name(game, key)}]  "
                for key, id in zip(ITEM_BUTTONS, state.quick_items, strict=False)
                if id == item.id
            )
            resting = bag.rest_left(game, item.id) if bag.in_a_chapter(game) else 0
            use = partial(_use, game, item) if bag.in_a_chapter(game) and not resting else None
            mark = f"{game.text('arcana.not_ready')}  {mark}" if resting else mark
            rows.append(
                item_row(
                    game,
                    item,
                    mark + count,
                    verb=game.text("arcana.use"),
                    choose=use,
                    keys=keys,
                    keys_verb=game.text("arcana.assign"),
                )
            )
        else:
            rows.append(item_row(game, item, "" if item.category == "special" else count))
    return rows


def _use(game: Game, item: Item) -> None:
    """Drinking takes time in the world, so the inventory gives way to it."""
    bag.use_item(game, item.id)
    if healing_of(item):
        game.close()


def _make_quick(game: Game, id: str, slot: int) -> None:
    state = game.state(ArcanaState)
    state.quick_items = [
        id if index == slot else None if held == id else held for index, held in enumerate(state.quick_items)
    ]


def _skill_row(game: Game, one: Skill, value: str = "", **actions: Any) -> Row:
    cost = game.text(
        f"arcana.cost.{one.type}", mana=f"{one.mana_cost:g}", gauge=one.gauge_cost, seconds=f"{one.cooldown:g}"
    )
    return Row(
        one.id,
        one.name,
        value,
        one.icon,
        details=lambda: [(cost, theme.MUTED), (one.description, theme.TEXT)],
        **actions,
    )


def _skills(game: Game) -> list[Row]:
    slots, rows, state = slotted(game), [], game.state(ArcanaState)
    for one in known_skills(game):
        keys = {button: partial(put_in_slot, game, one.id, slot) for slot, button in enumerate(SKILL_BUTTONS)}
        mark = f"[{key_name(game, SKILL_BUTTONS[slots.index(one)])}]" if one in slots else ""
        rows.append(_skill_row(game, one, mark, keys=keys, keys_verb=game.text("arcana.assign")))
    for one in ultimates(game):
        mark = "[" + key_name(game, "ULTIMATE") + "]" if one is selected_ultimate(game) else ""
        rows.append(
            _skill_row(game, one, mark, verb=game.text("ui.choose"), choose=partial(setattr, state, "ultimate", one.id))
        )
    return [*rows, *(_skill_row(game, one) for one in (moveset(game), skill(game, tuning(game).dash)))]


def _quests(game: Game) -> list[Row]:
    known = game.content.of(Quest)
    return [
        Row(
            id,
            known[id].name,
            game.text(f"arcana.quest.{status}"),
            details=partial(list, [(known[id].description, theme.TEXT)]),
        )
        for id, status in game.state(ArcanaState).quests.items()
        if id in known
    ]
