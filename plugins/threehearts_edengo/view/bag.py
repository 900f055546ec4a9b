"""The bag: what has been gathered, and the gifts that can be made from it."""

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.goods import Good
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.state import garden
from threehearts_edengo.view import book
from threehearts_edengo.view.hud import draw_cost
from threehearts_ui import cursor_of, fitted, theme


def goods(game: Game) -> list[Good]:
    return [good for good in game.content.of(Good).values() if good.sort != "keepsake" or bag.count_good(game, good.id)]


def _cards(game: Game) -> book.Cards:
    return book.Cards(max(1, len(goods(game))), 6, 3, 67, 62)


def tick(game: Game) -> None:
    chosen = book.turn(game, _cards(game), cursor_of(game))
    if chosen is not None and chosen < len(goods(game)):
        bag.make(game, goods(game)[chosen])


def draw(game: Game, frame: Frame) -> None:
    state, listed = garden(game), goods(game)
    cursor = min(cursor_of(game), len(listed) - 1)
    cost = listed[cursor].made_from if listed else None
    book.draw_page(game, frame, game.text("edengo.make") if cost and bag.can_pay(game, cost) else "")
    for index, area in _cards(game).areas(cursor).items() if listed else ():
        good, (left, top, width, _) = listed[index], area
        count = bag.count_good(game, good.id)
        book.draw_card(frame, area, index == cursor)
        frame.sprite(good.icon, left + width / 2, top + 39, layer=Layer.SCREEN, scale=(2, 2), alpha=1 if count else 0.4)
        frame.text(fitted(good.name, 7, width - 2), left + width / 2, top + 44, 7, theme.TEXT, align="center")
        frame.text(str(count or ""), left + width - 3, top + 2, 8, theme.ACCENT, align="right", outline=True)
    totals = (("mam", state.mam), ("soil", int(state.soil)), ("light", gathered_light(game)))
    for row, (name, value) in enumerate(totals):
        frame.sprite(f"edengo:ui_{name}", 40, 256 + row * 28, layer=Layer.SCREEN)
        frame.text(game.text(f"edengo.total.{name}", value=value), 52, 242 + row * 28, 8, theme.ACCENT, bold=True)
        frame.text(game.text(f"edengo.total.{name}.about"), 52, 254 + row * 28, 7, theme.MUTED)
    if listed:
        good, middle, column = listed[cursor], book.SIDE.middle.x, book.Column(frame, 126)
        frame.sprite(good.icon, middle, 116, layer=Layer.SCREEN, scale=(4, 4))
        column.add(good.name, 10, theme.ACCENT, bold=True)
        column.add(good.about)
        if cost:
            column.add(game.text("edengo.made_from"), 7, theme.MUTED)
            draw_cost(game, frame, cost, middle, column.y + 2)
