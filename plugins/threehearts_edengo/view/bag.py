"""The bag: what has been gathered, and the gifts that can be made from it."""

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.goods import Good
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.state import garden
from threehearts_edengo.view import book
from threehearts_edengo.view.hud import draw_cost
from threehearts_ui import assists, cursor_of, fit_text, theme


def goods(game: Game) -> list[Good]:
    return [good for good in game.content.of(Good).values() if good.sort != "keepsake" or bag.count_good(game, good.id)]


def _cards(game: Game) -> book.Cards:
    return book.Cards(max(1, len(goods(game))), 6, 3, 67, 62)


def tick(game: Game) -> None:
    chosen = book.turn(game, _cards(game), cursor_of(game))
    if chosen is not None and chosen < len(goods(game)):
        bag.make(game, goods(game)[chosen])


def draw(game: Game, frame: Frame) -> None:
    state, listed, scale = garden(game), goods(game), assists(game).text_scale
    cursor = min(cursor_of(game), len(listed) - 1)
    cost = listed[cursor].made_from if listed else None
    book.draw_page(game, frame, game.text("edengo.make") if cost and bag.can_pay(game, cost) else "")
    for index, area in _cards(game).areas(cursor).items() if listed else ():
        good, (left, top, width, _) = listed[index], area
        count = bag.count_good(game, good.id)
        book.draw_card(frame, area, index == cursor)
        frame.sprite(good.icon, left + width / 2, top + 39, layer=Layer.SCREEN, scale=(2, 2), alpha=1 if count else 0.4)
        book.draw_name(game, frame, good.name, area, top + 44)
        frame.text(str(count or ""), left + width - 3, top + 2, 8 * scale, theme.ACCENT, align="right", outline=True)
    totals = (("mam", state.mam), ("soil", int(state.soil)), ("light", gathered_light(game)))
    for row, (name, value) in enumerate(totals):
        frame.sprite(f"edengo:ui_{name}", 40, 256 + row * 28, layer=Layer.SCREEN)
        total, y, room = game.text(f"edengo.total.{name}", value=value), 254 + row * 28, book.SIDE.left - 58
        fit_text(frame, total, 52, y - 12 * scale, 8 * scale, theme.ACCENT, width=room, bold=True)
        fit_text(frame, game.text(f"edengo.total.{name}.about"), 52, y, 7 * scale, theme.MUTED, width=room)
    if listed:
        good, middle, column = listed[cursor], book.SIDE.middle.x, book.Column(game, frame, 126)
        frame.sprite(good.icon, middle, 116, layer=Layer.SCREEN, scale=(4, 4))
        column.add(good.name, 10, theme.ACCENT, bold=True)
        column.add(good.about)
        if cost:
            column.add(game.text("edengo.made_from"), 7, theme.MUTED)
            column.add_picture(20 * scale, lambda y: draw_cost(game, frame, cost, middle, y + 2, book.SIDE.width - 4))
        column.draw()
