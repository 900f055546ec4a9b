"""The `interfaces` kind, with which a game or a mod makes the stock screens its own."""

from collections.abc import Mapping
from typing import Literal

from threehearts import Color, Frame, Game, Layer, Record, SettingId
from threehearts_ui import theme

Role = Literal["primary", "trim", "accent", "panel", "edge", "text", "muted", "danger", "good"]
_Rgb = tuple[float, ...]
_COLORED = (Frame.Quad, Frame.Arc, Frame.Label)


class Interface(Record):
    """Changes to the stock screens. Where records disagree, the last one wins."""

    colors: Mapping[Role, Color] = {}
    """The colour to draw in place of each one of `threehearts_ui.theme`."""
    hidden_settings: tuple[SettingId, ...] = ()
    """The settings that the options leave out, such as "ui:damage_percent" in a game that has no damage."""


def hidden_settings(game: Game) -> set[str]:
    return {id for one in game.content.of(Interface).values() for id in one.hidden_settings}


def recolor(game: Game, frame: Frame) -> None:
    """It is done to the finished picture, so that all code can go on drawing with the theme's constants."""
    if records := game.content.of(Interface):
        swaps = game.cached(Interface, lambda: _swaps(records))
        items = frame.layers[Layer.SCREEN]
        for at, item in enumerate(items):
            if type(item) in _COLORED and (own := swaps.get(item.color[:3])):
                items[at] = item._replace(color=(*own, item.color[3]))


def _swaps(records: Mapping[str, Interface]) -> dict[_Rgb, _Rgb]:
    chosen = (pair for one in records.values() for pair in one.colors.items())
    return {_rgb(getattr(theme, role.upper())): _rgb(color) for role, color in chosen}


def _rgb(color: str) -> _Rgb:
    return tuple(part / 255 for part in bytes.fromhex(color[1:]))
