"""Numbers and short words that rise and fade. They keep off faces, and off one another."""

from itertools import islice

from threehearts import Entity, Frame, Game, Layer
from threehearts_art import text_width
from threehearts_ui import assists
from threehearts_world.actors import Body
from threehearts_world.camera import to_view
from threehearts_world.state import POPUP_TICKS, Popup, WorldState

NORMAL, CRITICAL, HEALED, TAKEN = "#ffffff", "#ffd700", "#4caf50", "#fb575e"
CRITICAL_SCALE = 1.3
_MOST_POPUPS, _MOST_FACES = 48, 8
_MERGE_TICKS = 28  # By then a number has risen clear of the next.
_RISE = 18
_PLACES = [(dx, dy) for dy in (0, -12, -24) for dx in (0, 24, -24)]
_NEAR = 64


def popup(
    game: Game, text: str, x: float, y: float, color: str = "#ffffff", scale: float = 1.0, icon: str | None = None
) -> None:
    """A number or a short word that rises and fades."""
    world = game.state(WorldState)
    place = _clear_place(game, world, x, y, _half_width(text, icon))
    world.popups.append(Popup(text, *place, world.clock, color, scale, icon))
    del world.popups[:-_MOST_POPUPS]


def show_hit_points(game: Game, entity: Entity, change: int, critical: bool = False) -> None:
    """What an entity loses in quick succession adds up in one number. So do critical hits, and so does healing."""
    world = game.state(WorldState)
    color = HEALED if change > 0 else TAKEN if entity is game.player else CRITICAL if critical else NORMAL
    shown = next((one for one in reversed(world.popups) if one.owner == entity.uid and one.color == color), None)
    if shown is None or world.clock - shown.born >= _MERGE_TICKS:
        top = entity.y - game.component(entity, Body).height
        popup(game, "", entity.x, top, color, CRITICAL_SCALE if critical else 1)
        shown = world.popups[-1]
    shown.owner, shown.amount = entity.uid, shown.amount + abs(change)
    shown.text = f"+{shown.amount}" if change > 0 else f"{shown.amount}!" if critical else str(shown.amount)


def _half_width(text: str, icon: str | None) -> float:
    """Roughly, since the rules know no font."""
    return 12 + 3 * len(text) if icon else 11


def _clear_place(game: Game, world: WorldState, x: float, y: float, half: float) -> tuple[float, float]:
    """The first place that is clear of other text and of faces, or else the first that is clear of text."""
    places = [(x + dx, y + dy) for dx, dy in _PLACES]
    for other in world.popups:
        if abs(other.x - x) < _NEAR > abs(other.y - y) and world.clock - other.born < _MERGE_TICKS:
            apart = half + _half_width(other.text, other.icon)
            places = [at for at in places if abs(at[0] - other.x) >= apart or abs(at[1] - other.y) >= 11]
            if not places:
                return x, y
    near = (one for one in game.entities.values() if -_NEAR < one.x - x < _NEAR and -_NEAR < one.y - y < 2 * _NEAR)
    for one in islice(near, _MOST_FACES):
        if len(places) > 1 and game.has_component(one, Body):
            body = game.component(one, Body)
            places = [at for at in places if not _is_on(one, body, *at)] or places
    return places[0]


def _is_on(entity: Entity, body: Body, x: float, y: float) -> bool:
    """Whether text that stands on this point covers the entity."""
    return abs(x - entity.x) < 12 + body.height / 5 and 0 < entity.y - y < body.height - 0.01


def draw_popups(game: Game, frame: Frame) -> None:
    world, player = game.state(WorldState), game.player
    body = game.component(player, Body) if world.popups and game.has_component(player, Body) else None
    for rising in world.popups:
        progress = (world.clock - rising.born) / POPUP_TICKS
        place = rising.x, rising.y - _RISE * (1 - (1 - progress) ** 3)
        # The player may have walked under it since.
        alpha = min(0.3 if body and _is_on(player, body, *place) else 1, (1 - progress) * 3)
        x, y = to_view(frame, *place)
        size = min(64, 9 * rising.scale * assists(game).text_scale)
        text = game.text(rising.text)
        if rising.icon in game.content["sprites"]:
            frame.sprite(rising.icon or "", x - 7 - text_width(text, size) / 2, y + 1, layer=Layer.SCREEN, alpha=alpha)
        frame.text(text, x, y - 1 - size, size, rising.color, alpha, align="center", bold=True, outline=True)
