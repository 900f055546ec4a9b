"""Draws the residents of the current map."""

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, maths
from threehearts_art import INK
from threehearts_hub.rules.residents import on_the_way, place_of, present, resident_spots
from threehearts_story import has_news
from threehearts_world import facing_tag, nearest_spot, shine


def draw_residents(game: Game, frame: Frame) -> None:
    """Draw the residents of the current map, with a mark over each who has news."""
    prompted = nearest_spot(game, resident_spots(game, in_reach=True))
    for resident in present(game):
        (x, y), animation, seconds = place_of(game, resident), resident.animation, game.tick / TICKS_PER_SECOND
        flip = game.player.x < x - 8
        if way := on_the_way(game, resident):
            (x, y), animation, flip = way[0], f"walk_{facing_tag(way[1])}", maths.cos(way[1]) < 0
        if resident.sprite and resident.ornament:
            frame.sprite(resident.sprite, x, y + 3, animation, seconds, depth=y)
        elif resident.sprite:
            frame.circle(x, y + 2, 8, INK, 0.45, Layer.GROUND, squash=0.42)
            frame.sprite(resident.sprite, x, y + 3, animation, seconds, flip=flip, depth=y)
        if resident.light:
            shine(game, frame, resident.light, x, y)
        if has_news(game, resident.topics) and not (game.paused or way or (prompted and prompted[:2] == (x, y))):
            frame.sprite("hub:news", x, y - resident.height + maths.sin(game.tick / 12) * 1.5, layer=Layer.EFFECTS)
