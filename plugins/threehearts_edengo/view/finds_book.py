"""The book of finds: a card for each thing to discover, with its hint until it is found and its story afterwards."""

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.discoveries import Discovery, all_discoveries, discoveries_in, is_found
from threehearts_edengo.kinds.regions import Region
from threehearts_edengo.state import garden
from threehearts_edengo.view import book
from threehearts_edengo.view.finds import what_it_brings, who_can_help
from threehearts_edengo.view.hud import LEAF
from threehearts_story import Dialogue
from threehearts_ui import assists, cursor_of, fit_text, theme

_SHAPE = "#524a8c"


def listed(game: Game) -> list[Discovery]:
    """Those of the regions that are open."""
    return [one for one in all_discoveries(game) if one.region in garden(game).plots]


def _cards(game: Game) -> book.Cards:
    return book.Cards(max(1, len(listed(game))), 6, 4, 67, 66)


def tick(game: Game) -> None:
    book.turn(game, _cards(game), cursor_of(game))


def draw(game: Game, frame: Frame) -> None:
    things = listed(game)
    book.draw_page(game, frame)
    if not things:
        return
    cursor, cards = min(cursor_of(game), len(things) - 1), _cards(game)
    for index, area in cards.areas(cursor).items():
        one, found = things[index], is_found(game, things[index])
        book.draw_card(frame, area, index == cursor)
        _draw_picture(game, frame, one, area.middle.x, area.top + 40, 2)
        if found:
            book.draw_name(game, frame, one.name, area, area.top + 47)
    page, one = cards.columns * cards.rows, things[cursor]
    counts = {"found": sum(is_found(game, thing) for thing in things), "all": len(things)}
    summary = game.text("edengo.finds.counts", **counts, page=cursor // page + 1, pages=-(-len(things) // page))
    fit_text(frame, summary, 32, 314, 8 * assists(game).text_scale, theme.MUTED, width=book.SIDE.left - 38)
    _draw_side(game, frame, one)


def _draw_picture(game: Game, frame: Frame, one: Discovery, x: float, y: float, scale: int) -> None:
    found = is_found(game, one)
    color = "#ffffff" if found else _SHAPE
    frame.sprite(one.icon, x, y, layer=Layer.SCREEN, scale=(scale, scale), color=color, flash=not found)


def _draw_side(game: Game, frame: Frame, one: Discovery) -> None:
    found, column, state = is_found(game, one), book.Column(game, frame, 112), garden(game)
    _draw_picture(game, frame, one, book.SIDE.middle.x, 104, 3)
    column.add(one.name if found else game.text("edengo.finds.not_yet"), 10, theme.ACCENT, bold=True)
    near = discoveries_in(game, one.region)
    counts = {"found": sum(is_found(game, other) for other in near), "all": len(near)}
    column.add(game.text("edengo.finds.where", name=game.content.of(Region)[one.region].name, **counts), 7, theme.MUTED)
    if found:
        column.add(" ".join(line.text for line in game.content.of(Dialogue)[one.dialogue].lines))
        column.add(what_it_brings(game, one), 7, LEAF)
    else:
        column.add(one.hint)
        column.add(who_can_help(game, one) if one.id in state.exploring.noticed else "", 7, LEAF)
    column.draw()
