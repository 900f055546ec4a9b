"""Making the avatar: hair, clothes and one accessory."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.sprites import draw_look
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import garden
from threehearts_ui import Entry, Menu, assists, box, draw_menu, tick_menu

Slot = Literal["hair", "clothes", "accessory"]
_WIDTH = 250
_TURNS = (("idle_down", False), ("walk_side", False), ("idle_up", False), ("walk_side", True))


def options(game: Game, slot: Slot) -> Sequence[tuple[str, str | None]]:
    """Each is a name and a value."""
    rules = tuning(game).wardrobe
    count = rules.at_first + int(boon(game, "wardrobe"))
    if slot == "accessory":
        return [(one.name, one.sprite) for one in rules.accessories[:count]]
    return [(shade.name, shade.color) for shade in (rules.hair if slot == "hair" else rules.clothes)[:count]]


def _index(game: Game, slot: Slot) -> int:
    worn = getattr(garden(game).look, slot)
    return next((index for index, (_, value) in enumerate(options(game, slot)) if value == worn), 0)


def _change(game: Game, slot: Slot, step: int) -> None:
    choices = options(game, slot)
    setattr(garden(game).look, slot, choices[(_index(game, slot) + step) % len(choices)][1])


def _finish(game: Game) -> None:
    state = garden(game)
    state.first_look = state.first_look or replace(state.look)
    game.close()


def _menu(game: Game) -> Menu:
    slots: tuple[Slot, ...] = ("hair", "clothes", "accessory")
    entries = [
        Entry(
            game.text(f"edengo.look.{slot}"),
            value=options(game, slot)[_index(game, slot)][0],
            adjust=partial(_change, game, slot),
        )
        for slot in slots
    ]
    entries.append(Entry(game.text("edengo.look.done"), partial(_finish, game)))
    return Menu(game.text("edengo.look.title"), entries, width=_WIDTH, closable=garden(game).first_look is not None)


def tick(game: Game) -> None:
    tick_menu(game, _menu(game))


def draw(game: Game, frame: Frame) -> None:
    draw_menu(game, frame, _menu(game))
    x = 118 - round(_WIDTH * (assists(game).text_scale - 1) / 2)  # The menu grows towards it.
    box(frame, x - 58, 100, 116, 144, fill="#3c2f6b", ornate=True)
    frame.circle(x, 226, 30, "#1a1433", 0.6, Layer.SCREEN, squash=0.25)
    animation, flip = _TURNS[max(0, game.tick // 70 % 7 - 3)]
    draw_look(frame, garden(game).look, x, 228, animation, game.tick / 60, layer=Layer.SCREEN, scale=4, flip=flip)
