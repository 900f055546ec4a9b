"""The panel in which the player lays out the garden: a tray of tools, and a cursor on the ground."""

import math
from typing import NamedTuple

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_art import INK, Sprite
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.goods import Cost, Good
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import arranging, bag, placing_people
from threehearts_edengo.rules.activities.captions import caption
from threehearts_edengo.rules.arranging import Tool
from threehearts_edengo.rules.making import crossing, layout, shed
from threehearts_edengo.rules.making.layout import Standing, Tile
from threehearts_edengo.rules.readings import with_readings
from threehearts_edengo.state import garden
from threehearts_edengo.view import book, hud, wish_card
from threehearts_edengo.view.flower_book import draw_flower
from threehearts_edengo.view.made import draw_piece
from threehearts_ui import (
    Rect,
    assists,
    box,
    clicked,
    draw_tab,
    fit_text,
    key_name,
    nudged,
    page_areas,
    prompt_row,
    theme,
)
from threehearts_world import TILE, advance_clock, current_grid, pointer_in_world, tile_middle, to_view

BEFORE, NEXT, OTHER_SHELF, PUT_AWAY = Button.ITEM_1, Button.ITEM_2, Button.INVENTORY, Button.BAG
_HEIGHT, _SLOT, _SLOTS = 90, 32, 18
_THINGS, _SEEDS, _BOOK, _DONE = range(4)
_NOT_HERE = "#ffc8a0"


class Tray(NamedTuple):
    whole: Rect
    tabs: dict[int, Rect]
    slots: dict[int, Rect]
    ground: Rect  # The part of the view that it leaves free.


def tray(game: Game) -> Tray:
    """At the foot of the view, unless the gardener is down there."""
    is_low = to_view(game, *game.player.position)[1] < VIEW_HEIGHT - _HEIGHT - 2 * TILE
    top = VIEW_HEIGHT - _HEIGHT if is_low else 2
    tabs = {tab: Rect(left, top, 100, 16) for tab, left in enumerate((26, 130, 410, 514))}
    first, slot = Rect(32, top + 19, _SLOT - 2, _SLOT), garden(game).making.trowel.slot
    slots = page_areas(first, len(arranging.shelf(game)), columns=_SLOTS, gap=2, cursor=slot)
    ground = Rect(0, 0 if is_low else _HEIGHT, VIEW_WIDTH, VIEW_HEIGHT - _HEIGHT)
    return Tray(Rect(22, top, VIEW_WIDTH - 44, _HEIGHT), tabs, slots, ground)


def can_point_at(game: Game, tile: Tile) -> bool:
    return tray(game).ground.contains(*to_view(game, *tile_middle(*tile)))


def tick(game: Game) -> None:
    if region_here(game) is None:
        game.close()
        return
    advance_clock(game)
    placing_people.move_everyone(game, current_grid(game))
    laid = tray(game)
    tab = clicked(game, laid.tabs)
    if game.pressed(Button.PAUSE) or game.pressed(arranging.KEY) or tab == _DONE:
        arranging.close(game)
    elif game.pressed(Button.HEART) or tab == _BOOK:
        arranging.let_go(game)
        crossing.open_book(game, held if isinstance(held := arranging.tool(game), Flower) else None)
    elif not _choose_tool(game, laid, tab):
        _work(game, laid)


def _choose_tool(game: Game, laid: Tray, tab: int | None) -> bool:
    """Returns whether the player did."""
    trowel, count = garden(game).making.trowel, len(arranging.shelf(game))
    step = sum(map(game.pressed, (NEXT, Button.SCROLL_DOWN))) - sum(map(game.pressed, (BEFORE, Button.SCROLL_UP)))
    if game.pressed(OTHER_SHELF) or tab is not None:
        trowel.seeds, trowel.slot = not trowel.seeds if tab is None else tab == _SEEDS, 0
    elif (slot := clicked(game, laid.slots)) is not None:
        trowel.slot = slot
    elif step:
        trowel.slot = (min(trowel.slot, count - 1) + step) % count
    else:
        return False
    arranging.let_go(game)
    game.shell.play("ui:move")
    return True


def _work(game: Game, laid: Tray) -> None:
    trowel, before, pointer = garden(game).making.trowel, arranging.cursor(game), game.input.pointer
    on_ground = pointer is not None and laid.ground.contains(*pointer)
    has_pointed = pointer != game.previous_input.pointer or game.pressed(Button.CLICK) or game.pressed(Button.SKILL_2)
    if on_ground and has_pointed and (point := pointer_in_world(game)):
        trowel.column, trowel.row = layout.tile_of(*point)
    elif (step := nudged(game)) != (0, 0) and can_point_at(game, tile := (before[0] + step[0], before[1] + step[1])):
        trowel.column, trowel.row = tile
        game.shell.play("ui:move")
    tile, held = arranging.cursor(game), arranging.tool(game)
    if game.pressed(PUT_AWAY) or (on_ground and game.pressed(Button.SKILL_2)):
        done = arranging.put_away(game, tile)
    elif game.pressed(Button.INTERACT) or (on_ground and game.pressed(Button.CLICK)):
        done = arranging.use_tool(game, tile)
    else:
        draws = tile != before and isinstance(held, Piece) and held.sort == "path" and not trowel.carrying
        if draws and (game.held(Button.INTERACT) or game.held(Button.CLICK)):
            for passed in _between(before, tile):
                arranging.use_tool(game, passed)
        return
    if not done:
        game.shell.play("edengo:not_yet")


def _between(start: Tile, end: Tile) -> list[Tile]:
    """A quick mouse leaves no gap in a path."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    shares = (step / steps for step in range(1, steps + 1))
    return [(round(start[0] + (end[0] - start[0]) * at), round(start[1] + (end[1] - start[1]) * at)) for at in shares]


def draw(game: Game, frame: Frame) -> None:
    if region_here(game) is None or game.panels[-1] != arranging.PANEL:
        return
    laid, held, why = tray(game), arranging.tool(game), arranging.refusal(game, arranging.cursor(game))
    _draw_cursor(game, frame, held, why)
    wish_card.draw(game, frame, laid.ground.top + 6)
    _draw_tray(game, frame, laid, held)
    verb = "sow" if isinstance(held, Flower) else "arrange.set_down" if held else "arrange.lift"
    keys = [
        (key_name(game, "MOVE"), game.text("edengo.arrange.aim")),
        (f"{key_name(game, BEFORE)} {key_name(game, NEXT)}", game.text("ui.choose")),
        (key_name(game, Button.INTERACT), game.text(f"edengo.{verb}")),
        (key_name(game, PUT_AWAY), game.text("edengo.arrange.put_away")),
    ]
    prompt_row(frame, keys, VIEW_WIDTH / 2, laid.whole.bottom - 15)
    _draw_note(game, frame, held, why, laid)


def _draw_note(game: Game, frame: Frame, held: Tool, why: str | None, laid: Tray) -> None:
    """By the cursor: why nothing can be done there, or what the hand is over."""
    tile, there = arranging.cursor(game), arranging.aimed_at(game, arranging.cursor(game))
    text = (
        game.text(f"edengo.arrange.no.{why}")
        if why and why != "nothing"
        else there.piece.name
        if there and not held
        else ""
    )
    if text:
        x, y = to_view(frame, *tile_middle(*tile))
        top = y + 12 if y + 30 < laid.ground.bottom else y - 46
        caption(game, frame, text, x, top, 7, _NOT_HERE if why else theme.TEXT)


def _draw_cursor(game: Game, frame: Frame, held: Tool, why: str | None) -> None:
    tile, grid = arranging.cursor(game), current_grid(game)
    there, kept = arranging.aimed_at(game, tile), layout.kept_tiles(game, game.scene)
    for column in range(tile[0] - 4, tile[0] + 5):
        for row in range(tile[1] - 4, tile[1] + 5):
            fade = 1 - math.dist((column, row), tile) / 4.5
            if fade > 0 and not grid.block_at(*tile_middle(column, row)) and (column, row) not in kept:
                frame.rect(column * TILE + 1, row * TILE + 1, TILE - 2, TILE - 2, "#ffffff", 0.3 * fade, Layer.GROUND)
    (x, y), (across, down) = (there.middle, there.piece.size) if there else (tile_middle(*tile), (1, 1))
    _draw_corners(frame, Rect(x - across * 8, y - down * 8, across * TILE, down * TILE), _NOT_HERE if why else hud.LEAF)
    if there and isinstance(held, Piece):
        _draw_ghost(game, frame, there, why)
    elif isinstance(held, Flower):
        frame.sprite(held.sprite, x, y - 8, held.animation, game.tick / 60, layer=Layer.EFFECTS)
        for mate in crossing.would_cross(game, held, there) if there and there.piece.sort == "bed" else ():
            at = (x + mate.middle.x) / 2, (y + mate.middle.y) / 2 - 12
            frame.sprite("edengo:butterfly", *at, time=game.tick / 60, layer=Layer.EFFECTS)
    else:
        frame.sprite("edengo:ui_hand", x + 4, y + 2 + math.sin(game.tick / 10), layer=Layer.EFFECTS)


def _draw_ghost(game: Game, frame: Frame, there: Standing, why: str | None) -> None:
    piece, (x, y) = there.piece, there.middle
    if reach := max(piece.waters, piece.bees) * TILE:
        frame.circle(x, y, reach, hud.LEAF, 0.6, Layer.MARKS, inner=reach - 1)
    if why is None:
        kept = shed.stored(game, piece)
        draw_piece(game, frame, piece, kept[-1].bed if kept else None, x, y - 2 - math.sin(game.tick / 10))
    elif why != "taken":
        frame.sprite(piece.sprite, x, y + piece.size[1] * 8, layer=Layer.EFFECTS, color=_NOT_HERE, alpha=0.5)


def _draw_corners(frame: Frame, area: Rect, color: str) -> None:
    for grow, shade in ((1, INK), (0, color)):
        for x, inward_x in ((area.left - 1, 0), (area.right, -4)):
            for y, inward_y in ((area.top - 1, 0), (area.bottom, -4)):
                frame.rect(x + inward_x - grow, y - grow, 5 + 2 * grow, 1 + 2 * grow, shade, 1, Layer.EFFECTS)
                frame.rect(x - grow, y + inward_y - grow, 1 + 2 * grow, 5 + 2 * grow, shade, 1, Layer.EFFECTS)


def _draw_tray(game: Game, frame: Frame, laid: Tray, held: Tool) -> None:
    state, tools, scale = garden(game), arranging.shelf(game), assists(game).text_scale
    trowel, (left, top, width, _) = state.making.trowel, laid.whole
    box(frame, left, top + 16, width, 56)
    tabs = (("things", OTHER_SHELF), ("seeds", OTHER_SHELF), ("book", Button.HEART), ("done", Button.PAUSE))
    for (tab, area), (name, button) in zip(laid.tabs.items(), tabs, strict=True):
        chosen = tab == (_SEEDS if trowel.seeds else _THINGS)
        key = "" if chosen else key_name(game, button)
        draw_tab(frame, area, game.text(f"edengo.arrange.{name}"), chosen=chosen, key=key, scale=scale)
    seed = game.content.of(Good)[tuning(game).beds.seed]
    box(frame, 264, top, 112, 16)
    for x, icon, count in ((276, "edengo:ui_mam", state.mam), (336, seed.icon, bag.count_good(game, seed.id))):
        frame.sprite(icon, x, top + 14, layer=Layer.SCREEN)
        fit_text(frame, str(count), x + 9, top + 2, 8, theme.TEXT, width=36)
    for slot, area in laid.slots.items():
        book.draw_card(frame, area, slot == min(trowel.slot, len(tools) - 1))
        _draw_tool(game, frame, tools[slot], area)
    if len(tools) > len(laid.slots):
        frame.sprite("edengo:ui_arrow", left + width - 5, top + 40, layer=Layer.SCREEN)
    name, about = (
        (held.name, held.about) if held else (game.text("edengo.arrange.hand"), game.text("edengo.arrange.hand.about"))
    )
    cost = shed.price(game, held) if isinstance(held, Piece) and not shed.stored(game, held) else None
    taken = hud.draw_cost(game, frame, cost, left + width - 74, top + 56, 140).width if cost and cost != Cost() else 0
    fit_text(
        frame, with_readings(game, name), left + 10, top + 56, 8 * scale, theme.ACCENT, width=104, height=14, bold=True
    )
    fit_text(
        frame, about, left + 118, top + 57, 7 * scale, theme.TEXT, width=width - 126 - (140 if taken else 0), height=14
    )


def _draw_tool(game: Game, frame: Frame, tool: Tool, area: Rect) -> None:
    x, foot = area.middle.x, area.bottom - 3
    if tool is None:
        frame.sprite("edengo:ui_hand", x, foot, layer=Layer.SCREEN, scale=(2, 2))
    elif isinstance(tool, Flower):
        draw_flower(game, frame, tool, x, foot + 1, 2)
    else:
        height, width = game.content.of(Sprite)[tool.sprite].cel(0).pixels.shape[:2]
        scale, kept, cost = min(1, (_SLOT - 2) / max(width, height)), shed.stored(game, tool), shed.price(game, tool)
        can_have = kept or (cost and bag.can_pay(game, cost))
        foot = area.middle.y + height * scale / 2
        frame.sprite(tool.sprite, x, foot, layer=Layer.SCREEN, scale=(scale, scale), alpha=1 if can_have else 0.45)
        label = f"×{len(kept)}" if kept else str(cost.mam or "") if cost else ""
        color = hud.LEAF if kept else theme.ACCENT if can_have else theme.MUTED
        frame.text(label, area.right - 1, area.bottom - 9, 7, color, align="right", outline=True)
