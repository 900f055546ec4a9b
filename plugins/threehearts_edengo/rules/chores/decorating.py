"""A hook takes a decoration of the player's choice, which can be changed for nothing."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Game
from threehearts_edengo.kinds.goods import Cost
from threehearts_edengo.kinds.regions import At, here, key_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.light import give_light, plot_here
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import Chore, Decoration, garden
from threehearts_ui import Rect, hovered, nudged, page_areas
from threehearts_world import Spot, tile_middle, to_view

_SHAPE, _SWATCH, _BUTTON, _MARGIN = 26, 14, 20, 4
_BELOW, _ABOVE, _HINT = 22, 44, 22  # Room for the gardener, for the hook, and for the line about the keys.


class Tray(NamedTuple):
    """The shapes and colours to choose from, in view pixels."""

    whole: Rect
    shapes: dict[int, Rect]
    colors: dict[int, Rect]
    done: Rect


def color_count(game: Game) -> int:
    rules = tuning(game).decorating
    return min(len(rules.colors), rules.free_colors + int(boon(game, "color_slots")))


def spots(game: Game) -> Iterator[Spot]:
    for at in here(game).hooks:
        hung = key_of(at) in plot_here(game).decorations
        label = game.text("edengo.redecorate" if hung else "edengo.decorate", mam=tuning(game).decorating.mam)
        yield Spot(*tile_middle(*at), label, partial(_begin, game, at), 24, 46)


def _begin(game: Game, at: At) -> None:
    rules, hung, (x, y) = tuning(game).decorating, plot_here(game).decorations, tile_middle(*at)
    if key_of(at) not in hung:
        if not bag.pay(game, Cost(mam=rules.mam)):
            return
        hung[key_of(at)] = Decoration(len(hung) % len(rules.shapes), len(hung) % color_count(game))
        bag.note_deed(game, "decorate")
        give_light(game, rules.light, x, y)
    garden(game).chore = Chore("decorate", key_of(at), x, y)


def tray(game: Game, chore: Chore) -> Tray:
    """Under the hook, or over it at the foot of the screen."""
    shapes, colors = len(tuning(game).decorating.shapes), color_count(game)
    width = max(shapes * _SHAPE, colors * _SWATCH, 4 * _SHAPE) + 2 * _MARGIN
    height, (x, y) = _SHAPE + _SWATCH + _BUTTON + 2 * _MARGIN, to_view(game, chore.x, chore.y)
    left = min(max(_MARGIN, x - width // 2), VIEW_WIDTH - _MARGIN - width)
    top = y + _BELOW if y + _BELOW + height + 2 * _HINT <= VIEW_HEIGHT else y - _ABOVE - _HINT - height

    def row(count: int, side: int, down: int) -> dict[int, Rect]:
        first = left + (width - count * side) // 2
        return page_areas(Rect(first, top + _MARGIN + down, side, side), count, columns=count)

    done = Rect(left + _MARGIN, top + height - _MARGIN - _BUTTON, width - 2 * _MARGIN, _BUTTON)
    return Tray(Rect(left, top, width, height), row(shapes, _SHAPE, 0), row(colors, _SWATCH, _SHAPE), done)


def _click(game: Game, laid: Tray, decoration: Decoration) -> bool:
    """Returns whether the choice is made."""
    if (shape := hovered(game, laid.shapes)) is not None:
        decoration.shape = shape
    if (color := hovered(game, laid.colors)) is not None:
        decoration.color = color
    if shape is not None or color is not None:
        game.shell.play("ui:move")
    return hovered(game, {0: laid.done}) is not None


def tick(game: Game, chore: Chore) -> bool:
    decoration = plot_here(game).decorations[chore.subject]
    sideways, down = nudged(game)
    if sideways:
        decoration.color = (decoration.color + sideways) % color_count(game)
    decoration.shape = (decoration.shape + down) % len(tuning(game).decorating.shapes)
    if sideways or down:
        game.shell.play("ui:move")
    if game.pressed(Button.INTERACT) or (game.pressed(Button.CLICK) and _click(game, tray(game, chore), decoration)):
        sparkle(game, "edengo:decorated", chore.x, chore.y - 20)
        return False
    return True
