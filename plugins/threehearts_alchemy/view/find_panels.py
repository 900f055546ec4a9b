"""The panels about finds: choosing one from a cache, and the satchel in which ore is spent."""

from functools import partial

from threehearts import Button, Frame, Game, Layer
from threehearts_alchemy.cave_state import Cache
from threehearts_alchemy.kinds.finds import Find
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.rules import caches
from threehearts_alchemy.rules.cell_access import underway
from threehearts_alchemy.rules.finds import Prize, can_craft, finds_of, is_used_up, spend_ore
from threehearts_alchemy.view.cards import choose_card, draw_cards, draw_heading
from threehearts_alchemy.view.hud import MANA
from threehearts_ui import Entry, Menu, Rect, assists, box, dim, fit_text, theme


def _offer(game: Game) -> tuple[Cache | None, list[Prize]]:
    run = underway(game)
    cache = caches.cache_at_hand(game, run, game.player) if run else None
    return cache, caches.offer_of(game, run.hero, cache) if run and cache else []


def tick_finds(game: Game) -> None:
    (cache, offer), run = _offer(game), underway(game)
    chosen = len(offer) if game.pressed(Button.PAUSE) or not offer else choose_card(game, len(offer))
    if chosen is None:
        return
    game.close()
    if run and cache and chosen < len(offer):
        caches.take(game, run.hero, game.player, cache, offer[chosen])
    else:
        game.shell.play("ui:back")


def draw_finds(game: Game, frame: Frame) -> None:
    _, offer = _offer(game)
    dim(frame, 0.78)
    draw_heading(game, frame, game.text("alchemy.finds.title"), game.text("alchemy.finds.asking"))
    for prize, area in zip(offer, draw_cards(game, frame, len(offer), game.text("alchemy.finds.later")), strict=True):
        _draw_prize(game, frame, prize, area)


def _draw_prize(game: Game, frame: Frame, prize: Prize, area: Rect) -> None:
    middle, y, scale = area.middle.x, area.top, assists(game).text_scale
    centred = partial(fit_text, frame, width=area.width - 20, align="center")
    if isinstance(prize, Spell):
        sort, color = game.text("alchemy.finds.spell", mana=prize.mana), MANA
    elif prize.craft:
        sort, color = game.text("alchemy.finds.craft"), "#f6e5a4"
    else:
        sort, color = game.text("alchemy.finds.wand"), "#aaeedd"
    box(frame, middle - 28, y + 16, 56, 56, edge=color, fill=theme.PRIMARY)
    frame.sprite(prize.icon, middle, y + 44, scale=(3, 3), layer=Layer.SCREEN)
    centred(prize.name, middle, y + 95 - 15 * scale, 11 * scale, bold=True)
    centred(sort, middle, y + 98, 7 * scale, color)
    frame.rect(area.left + 12, y + 114, area.width - 24, 1, theme.TRIM)
    centred(prize.about, middle, y + 121, 8 * scale, height=area.height - 129)


def satchel_menu(game: Game) -> Menu:
    back, run = Entry(game.text("ui.back"), game.close), underway(game)
    if run is None:
        return Menu(game.text("alchemy.satchel"), [back])
    hero = run.hero

    def use(find: Find) -> None:
        if can_craft(hero, find):
            game.panels.clear()
        spend_ore(game, hero, game.player, find)

    def entry(find: Find) -> Entry:
        if (craft := find.craft) is None:
            return Entry(find.name, note=find.about)
        color = theme.GOOD if can_craft(hero, find) else theme.DANGER
        price = game.text("alchemy.used_up") if is_used_up(hero, find) else game.text("alchemy.ore", count=craft.ore)
        return Entry(find.name, partial(use, find), price, None, find.about, color)

    finds = sorted(finds_of(game, hero), key=lambda find: find.craft is None)
    body = game.text(
        "alchemy.satchel.ore" if finds and finds[0].craft else "alchemy.satchel.no_use", count=hero.haul.ore
    )
    return Menu(game.text("alchemy.satchel"), [*map(entry, finds), back], body, width=300, body_lines=2)
