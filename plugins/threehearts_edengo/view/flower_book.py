"""The flower book: a card for each flower, and a riddle for each cross that has not been found."""

from threehearts import Button, Frame, Game, Layer
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import arranging, bag
from threehearts_edengo.rules.chores import beds
from threehearts_edengo.rules.making import crossing, layout, seeds
from threehearts_edengo.state import garden
from threehearts_edengo.view import book
from threehearts_edengo.view.hud import LEAF
from threehearts_edengo.view.wish_card import nearest_wish
from threehearts_ui import (
    Rect,
    assists,
    box,
    clicked,
    confirmed,
    cursor_of,
    dim,
    draw_tab,
    fit_text,
    key_name,
    move_cursor,
    nudged,
    prompt_row,
    theme,
)

_SHAPE = "#524a8c"
_BACK = Rect(512, 12, 100, 20)


def flowers(game: Game) -> list[Flower]:
    return list(game.content.of(Flower).values())


def _cards(game: Game) -> book.Cards:
    return book.Cards(len(flowers(game)), 6, 3, 67, 72)


def _bed(game: Game) -> layout.Standing | None:
    """The one that is to be sown, if the book was opened at one."""
    state = garden(game)
    beds = layout.of_sort(game, "bed") if game.scene in state.plots else ()
    return next((one for one in beds if one.at == state.making.sowing), None)


def tick(game: Game) -> None:
    if game.pressed(Button.PAUSE) or game.pressed(Button.HEART) or clicked(game, {0: _BACK}) is not None:
        game.shell.play("ui:back")
        game.close()
        return
    cards, (sideways, down) = _cards(game), nudged(game)
    areas = cards.areas(cursor_of(game))
    flower = flowers(game)[move_cursor(game, cards.total, sideways + down * cards.columns, areas)]
    if not confirmed(game, areas):
        return
    if not seeds.is_known(game, flower):
        game.shell.play("edengo:not_yet")
        return
    game.close()
    trowel = garden(game).making.trowel
    if bed := _bed(game):
        beds.sow(game, bed.at, flower)
    elif arranging.PANEL in game.panels:
        game.shell.play("ui:confirm")
        trowel.seeds, trowel.slot = True, seeds.known_flowers(game).index(flower)


def draw_flower(
    game: Game, frame: Frame, flower: Flower, x: float, y: float, scale: int, *, hidden: bool = False
) -> None:
    color, time = _SHAPE if hidden else "#ffffff", 0 if hidden else game.tick / 60
    frame.sprite(
        flower.sprite, x, y, flower.animation, time, layer=Layer.SCREEN, scale=(scale, scale), color=color, flash=hidden
    )


def draw(game: Game, frame: Frame) -> None:
    listed, scale, bed = flowers(game), assists(game).text_scale, _bed(game)
    cursor = min(cursor_of(game), len(listed) - 1)
    dim(frame, 0.7)
    draw_tab(
        frame,
        Rect(28, 12, 170, 20),
        game.text("edengo.choose_seed" if bed else "edengo.flower_book"),
        chosen=True,
        scale=scale,
    )
    draw_tab(frame, _BACK, game.text("ui.back"), chosen=False, key=key_name(game, Button.PAUSE))
    box(frame, *book.PAGE, ornate=True)
    box(frame, *book.SIDE, fill=theme.PRIMARY)
    for index, area in _cards(game).areas(cursor).items():
        flower, middle = listed[index], area.middle.x
        known = seeds.is_known(game, flower)
        book.draw_card(frame, area, index == cursor)
        draw_flower(game, frame, flower, middle, area.top + 49, 3, hidden=not known)
        book.draw_name(
            game, frame, flower.name if known else "?", area, area.top + 54, theme.TEXT if known else theme.MUTED
        )
        if known and bed and crossing.would_cross(game, flower, bed):
            frame.sprite("edengo:butterfly", area.right - 9, area.top + 12, time=game.tick / 90, layer=Layer.SCREEN)
    _draw_foot(game, frame, scale)
    _draw_side(game, frame, listed[cursor])
    if seeds.is_known(game, listed[cursor]) and (bed or arranging.PANEL in game.panels):
        prompt_row(frame, [(key_name(game, Button.INTERACT), game.text("edengo.sow"))], 520, 343)


def _draw_foot(game: Game, frame: Frame, scale: float) -> None:
    """The clue that is being worked on, or else how crossing is done."""
    seed, wish, width = tuning(game).beds.seed, nearest_wish(game), book.SIDE.left - 42
    counts = {"known": len(seeds.known_flowers(game)), "all": len(flowers(game)), "seeds": bag.count_good(game, seed)}
    fit_text(
        frame, game.text("edengo.flowers.counts", **counts), 32, 263, 8 * scale, theme.ACCENT, width=width, height=14
    )
    fit_text(frame, game.text("edengo.flowers.how"), 32, 278, 7 * scale, theme.MUTED, width=width, height=22)
    if wish:
        fit_text(frame, f"{wish.riddle} {wish.plainly}", 32, 302, 7 * scale, LEAF, width=width, height=32)


def _draw_side(game: Game, frame: Frame, flower: Flower) -> None:
    state, middle, known = garden(game), book.SIDE.middle.x, seeds.is_known(game, flower)
    column = book.Column(game, frame, 134)
    frame.circle(middle, 90, 36, flower.color if known else _SHAPE, 0.18, Layer.SCREEN)
    draw_flower(game, frame, flower, middle, 126, 5, hidden=not known)
    column.add(flower.name if known else game.text("edengo.flowers.unknown"), 10, theme.ACCENT, bold=True)
    if known:
        column.add(flower.about)
    elif flower.parents:
        column.add(flower.riddle)
    elif flower.region:
        column.add(game.text("edengo.flowers.further_on"))
    if flower.parents:
        column.add_picture(40, lambda y: _draw_parents(game, frame, flower, middle, y))
        column.add(game.text(f"edengo.flowers.needs_{flower.needs}") if known and flower.needs else "", 7, LEAF)
    if times := state.making.grown.get(flower.id):
        column.add(game.text("edengo.flowers.grown", count=times), 7, theme.MUTED)
    column.draw()


def _draw_parents(game: Game, frame: Frame, flower: Flower, middle: float, top: float) -> None:
    """Of a cross that has not been found, the first parent shows once it has been grown, and the other is a shape."""
    assert flower.parents
    known, grown = seeds.is_known(game, flower), garden(game).making.grown
    for side, id in zip((-1, 1), flower.parents, strict=True):
        hidden = not known and (side > 0 or id not in grown)
        draw_flower(game, frame, game.content.of(Flower)[id], middle + side * 26, top + 34, 2, hidden=hidden)
    frame.text("+", middle, top + 14, 10, theme.MUTED, align="center")
