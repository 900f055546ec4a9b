"""The inventory, and the rows of items that the shop shares with it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from threehearts import Button, Game
from threehearts_arcana.kinds.items import EQUIPMENT, Item, Quest
from threehearts_arcana.kinds.skills import Skill, skill
from threehearts_arcana.kinds.tuning import SHARES, HeroStats, tuning
from threehearts_arcana.rules import bag
from threehearts_arcana.rules.healing import draughts_allowed, draughts_left, healing_of
from threehearts_arcana.rules.hero import ITEM_BUTTONS, SKILL_BUTTONS
from threehearts_arcana.rules.loadout import (
    hero_stats,
    known_skills,
    put_in_slot,
    selected_ultimate,
    slotted,
    ultimates,
)
from threehearts_arcana.rules.weapons import moveset, moveset_of
from threehearts_arcana.state import ArcanaState
from threehearts_arcana.view.memory_cards import Paragraphs, build_rows
from threehearts_arcana.view.rarities import RARITY_COLORS, readable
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


def item_row(game: Game, item: Item, value: str, extra: Paragraphs | None = None, **actions: Any) -> Row:
    stripe = RARITY_COLORS[item.rarity]
    color = readable(item.rarity)
    return Row(
        item.id, item.name, value, item.icon, color, stripe, lambda: [*_describe(game, item), *(extra or ())], **actions
    )


def _describe(game: Game, item: Item) -> Iterator[tuple[str, str]]:
    fights = moveset_of(game, item) if item.category == "weapons" else None
    sort = fights.name if fights else game.text(f"arcana.category.{item.category}")
    yield f"{game.text(f'arcana.rarity.{item.rarity}')} · {sort}", theme.MUTED
    yield item.description, theme.TEXT
    if healing_of(item):
        left = draughts_left(game) if bag.in_a_chapter(game) else draughts_allowed(game)
        yield game.text("arcana.draughts_about", count=left), theme.MUTED
    if fights and fights is not moveset(game):
        yield fights.description, theme.ACCENT
    worn = bag.items(game).get(game.state(ArcanaState).equipped.get(item.category, ""))
    other = worn if worn and worn is not item else None
    if other:
        yield game.text("arcana.compared_with", name=other.name), theme.MUTED
    for name in HeroStats.model_fields:
        new, old = getattr(item.stats, name), getattr(other.stats, name) if other else 0
        if new or old:
            label, color = (
                game.text(f"arcana.stat.{name}"),
                theme.GOOD if new > old else theme.DANGER if new < old else theme.TEXT,
            )
            mark = "▲" if new > old else "▼" if new < old else "="
            yield (
                (
                    f"{mark} {label}  {_amount(game, name, old)} ▶ {_amount(game, name, new)}"
                    if other
                    else f"{label}  {_amount(game, name, new)}"
                ),
                color,
            )
    if other and other.triggers:
        yield game.text("arcana.loses_effect", effect=other.description), theme.MUTED


def _amount(game: Game, name: str, value: float) -> str:
    return game.text("ui.percent", number=f"{value * 100:+.0f}") if name in SHARES else f"{value:+g}"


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
