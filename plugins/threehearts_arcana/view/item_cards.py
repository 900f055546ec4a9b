"""How an item is described: in the inventory, in the shop and at a merchant's."""

from collections.abc import Iterator
from typing import Any

from threehearts import Game
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.tuning import SHARES, HeroStats
from threehearts_arcana.rules import bag
from threehearts_arcana.rules.healing import draughts_allowed, draughts_left, healing_of
from threehearts_arcana.rules.weapons import moveset, moveset_of
from threehearts_arcana.state import ArcanaState
from threehearts_arcana.view.memory_cards import Paragraphs
from threehearts_arcana.view.rarities import RARITY_COLORS, readable
from threehearts_ui import Row, theme


def item_row(game: Game, item: Item, value: str, extra: Paragraphs | None = None, **actions: Any) -> Row:
    stripe = RARITY_COLORS[item.rarity]
    color = readable(item.rarity)
    return Row(
        item.id, item.name, value, item.icon, color, stripe, lambda: [*_describe(game, item), *(extra or ())], **actions
    )


def _describe(game: Game, item: Item) -> Iterator[tuple[str, str]]:
    fights = moveset_of(game, item) if item.category == "weapons" else None
    yield sort_line(game, item), theme.MUTED
    yield item.description, theme.TEXT
    if healing_of(item):
        left = draughts_left(game) if bag.in_a_chapter(game) else draughts_allowed(game)
        yield game.text("arcana.draughts_about", count=left), theme.MUTED
    if fights and fights is not moveset(game):
        yield fights.description, theme.ACCENT
    if other := _replaced_by(game, item):
        yield game.text("arcana.compared_with", name=other.name), theme.MUTED
    yield from stat_lines(game, item)
    if other and other.triggers:
        yield game.text("arcana.loses_effect", effect=other.description), theme.MUTED


def sort_line(game: Game, item: Item) -> str:
    """Its rarity, and its class or category."""
    sort = moveset_of(game, item).name if item.category == "weapons" else game.text(f"arcana.category.{item.category}")
    return f"{game.text(f'arcana.rarity.{item.rarity}')} · {sort}"


def _replaced_by(game: Game, item: Item) -> Item | None:
    worn = bag.items(game).get(game.state(ArcanaState).equipped.get(item.category, ""))
    return None if worn is item else worn


def stat_lines(game: Game, item: Item) -> Iterator[tuple[str, str]]:
    """Each with its colour, and compared with what is worn in its place."""
    other = _replaced_by(game, item)
    for name in HeroStats.model_fields:
        new, old = getattr(item.stats, name), getattr(other.stats, name) if other else 0
        if new or old:
            label, amount = game.text(f"arcana.stat.{name}"), _amount(game, name, new)
            mark, color = ("▲", theme.GOOD) if new > old else ("▼", theme.DANGER) if new < old else ("=", theme.TEXT)
            yield f"{mark} {label}  {_amount(game, name, old)} ▶ {amount}" if other else f"{label}  {amount}", color


def _amount(game: Game, name: str, value: float) -> str:
    return game.text("ui.percent", number=f"{value * 100:+.0f}") if name in SHARES else f"{value:+g}"
