"""Draws a Tiled map's scene."""

from threehearts import Frame, Game
from threehearts_hub.rules.tiled_places import doors_here, place_spots
from threehearts_hub.view.doors import draw_ring
from threehearts_hub.view.residents import draw_residents
from threehearts_world import WorldState, avatar, draw_actor, draw_banner, draw_place, draw_spots

_RING = "#aaeedd"


def draw_tiled_place(game: Game, frame: Frame) -> None:
    grid = draw_place(game, frame)
    if not doors_here(game):
        draw_ring(game, frame, *grid.start(), _RING)
    draw_residents(game, frame)
    draw_actor(game, frame, game.player, avatar(game).sprite)
    draw_spots(game, frame, place_spots(game))
    if grid.map.name and not game.paused:
        draw_banner(frame, grid.map.name, "", game.state(WorldState).clock, top=2)
