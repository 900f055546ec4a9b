"""What shows the way: the aim's marker, and what the lions add to it."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, Point
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.rules.aims import Aim
from threehearts_edengo.rules.daylight import is_night
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.rules.waking import is_awake
from threehearts_edengo.state import garden
from threehearts_edengo.view.directions import shows_leaf
from threehearts_edengo.view.hud import LEAF
from threehearts_ui import assists, box, theme
from threehearts_world import TILE, Grid, tile_middle, to_view

_EDGE = 30
_MAP_WIDTH = 80
_MOST_STARS = 200  # They have long left the view by then.


def draw_guides(game: Game, frame: Frame, grid: Grid, aim: Aim | None) -> None:
    standing = game.player.position
    if aim and aim.target and not garden(game).chore:
        away = math.dist(aim.target, standing)
        steps = game.text("edengo.steps", count=round(away / TILE)) if away <= boon(game, "exact_guide") * TILE else ""
        if (shows_leaf(game) or steps) and (away > max(aim.vague, 36) or (steps and aim.vague)):
            _point_at(game, frame, aim.target, LEAF, steps, precise=not aim.vague or bool(steps))
        if is_night(game):
            _draw_star_trail(game, frame, grid, aim.target)
    for entity in game.entities.values():
        dim = entity.id in game.content.of(Person) and not is_awake(game, entity.id)
        if dim and math.dist(entity.position, standing) <= boon(game, "reveal") * 6:
            _point_at(game, frame, entity.position, "#c9b8e6", "", precise=False)
            frame.light(entity.x, entity.y - 8, 70, "#c9b8e6", 1.7)
    if reach := boon(game, "lion_map"):
        _draw_minimap(game, frame, grid, reach * TILE)


def _point_at(game: Game, frame: Frame, at: Point, color: str, label: str, *, precise: bool) -> None:
    (x, y), bob = to_view(frame, *at), math.sin(game.tick / 10) * 2
    half_x, half_y = VIEW_WIDTH / 2 - _EDGE, VIEW_HEIGHT / 2 - _EDGE
    dx, dy = x - VIEW_WIDTH / 2, y - VIEW_HEIGHT / 2
    beyond = max(abs(dx) / (half_x + 20), abs(dy) / (half_y + 16))
    if beyond <= 1 and precise:
        place = float(x), y - 32 + bob
        frame.sprite("edengo:ui_aim", *place, layer=Layer.SCREEN)
    else:
        # The arrow keeps close to the gardener, where the eyes are.
        (from_x, from_y), angle = (
            to_view(frame, *game.player.position),
            math.atan2(at.y - game.player.y, at.x - game.player.x),
        )
        place = from_x + math.cos(angle) * (46 + bob), from_y - 8 + math.sin(angle) * (40 + bob)
        frame.sprite("edengo:ui_arrow", *place, layer=Layer.SCREEN, angle=angle, color=color, alpha=0.85)
    size = 7 * assists(game).text_scale
    frame.text(label, place[0], place[1] - 17 - size, size, theme.TEXT, align="center", outline=True)


def _draw_star_trail(game: Game, frame: Frame, grid: Grid, target: Point) -> None:
    at: Point | None = game.player.position
    for index in range(min(int(boon(game, "night_guide")), _MOST_STARS) * 2):
        at = at and grid.next_step(*at, target.x // TILE * TILE, target.y // TILE * TILE)
        if at and index % 2:
            glint = 0.65 + 0.35 * math.sin(game.tick / 9 - index / 2)
            frame.sprite("edengo:sparkle", *at, layer=Layer.MARKS, color="#fff3b8", alpha=glint)
            frame.light(*at, 30, "#dfe4ff", 1.3)


def _draw_minimap(game: Game, frame: Frame, grid: Grid, reach: float) -> None:
    scale = min(_MAP_WIDTH / grid.width, 56 / grid.height)
    width, height = grid.width * scale, grid.height * scale
    left, top = round(VIEW_WIDTH - 9 - width), round(VIEW_HEIGHT - 9 - height)
    box(frame, left - 3, top - 3, width + 6, height + 6, alpha=0.85)
    frame.picture(("edengo:minimap", bytes(grid.blocks)), lambda: _paint(grid), left, top, Layer.SCREEN, scale=scale)
    for den in here(game).lions:
        if den.lion not in garden(game).lions and math.dist(tile_middle(*den.at), game.player.position) <= reach:
            color = game.content.of(Lion)[den.lion].color
            x, y = left + den.at[0] * scale, top + den.at[1] * scale
            frame.sprite("edengo:ui_paw", x, y + 4, layer=Layer.SCREEN, scale=(0.5, 0.5), color=color)
    x, y = left + game.player.x / TILE * scale, top + game.player.y / TILE * scale
    frame.rect(x - 1.5, y - 1.5, 3, 3, "#ffffff")


def _paint(grid: Grid) -> object:
    import numpy as np  # Slow to import, and the rules never need it.

    colors = np.array([(110, 140, 104, 230), (63, 96, 160, 230), (34, 32, 56, 230)], np.uint8)
    return colors[np.frombuffer(grid.blocks, np.uint8).reshape(grid.height, grid.width)]
