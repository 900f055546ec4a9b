"""The camera is state, because the pointer is given in view pixels."""

from threehearts import Frame, Game, Point
from threehearts_ui import assists
from threehearts_world.state import WorldState

_EASE = 0.09
# How much of the player's distance from the middle of a room that fits the view the camera follows.
_LEAN = 0.08


def follow(game: Game, bounds: tuple[float, float, float, float], *, snap: bool = False) -> None:
    """Ease towards the player, showing as little as possible beyond `bounds` (left, top, width, height)."""
    world, (left, top, width, height) = game.state(WorldState), bounds
    share = 1 if snap else _EASE
    world.camera_x += (_aim(game.player.x, left, width, game.about.view[0]) - world.camera_x) * share
    world.camera_y += (_aim(game.player.y, top, height, game.about.view[1]) - world.camera_y) * share


def _aim(at: float, start: float, size: float, view: float) -> float:
    if size <= view:
        slack = (view - size) / 2  # Any farther, and the room's far side would leave the view.
        return start + size / 2 + min(max((at - start - size / 2) * _LEAN, -slack), slack)
    return min(max(at, start + view / 2), start + size - view / 2)


def shake(game: Game, pixels: float) -> None:
    """Shake the view by up to so many pixels, or less if the player has asked for less. It dies away by itself."""
    world = game.state(WorldState)
    world.shake = max(world.shake, pixels * assists(game).shake)


def on_screen(game: Game, x: float, y: float) -> bool:
    """Whether a point of the world is in view."""
    world = game.state(WorldState)
    return abs(x - world.camera_x) < game.about.view[0] / 2 and abs(y - world.camera_y) < game.about.view[1] / 2


def pointer_in_world(game: Game) -> Point | None:
    """The point of the world that the mouse or the right stick aims at, or None while neither does."""
    if game.input.pointer is None:
        return None
    world, (x, y) = game.state(WorldState), game.input.pointer
    return Point(world.camera_x + x - game.about.view[0] / 2, world.camera_y + y - game.about.view[1] / 2)


def to_view(where: Game | Frame, x: float, y: float) -> tuple[int, int]:
    """A world position in view pixels. Given a frame, it shakes and zooms along with the picture."""
    if isinstance(where, Frame):
        zoom, (left, top) = where.zoom, where.camera
        return round((x - left) * zoom - where.width * (zoom - 1) / 2), round(
            (y - top) * zoom - where.height * (zoom - 1) / 2
        )
    world, (width, height) = where.state(WorldState), where.about.view
    return round(x - world.camera_x + width / 2), round(y - world.camera_y + height / 2)
