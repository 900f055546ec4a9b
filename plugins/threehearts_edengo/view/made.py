"""What the player has laid out: paths, beds and their flowers, furniture, and the butterflies of a cross."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.sprites import blend, shadow
from threehearts_edengo.making_state import Bed
from threehearts_edengo.rules.chores.beds import bed_at
from threehearts_edengo.rules.making import crossing, layout, seeds
from threehearts_edengo.rules.making.layout import Standing
from threehearts_story import cast_places, is_staged
from threehearts_world import TILE, noise, shine

_MARGIN = 110
_IN_A_BED = ((0, 2), (-8, 2), (8, 2), (-4, -3), (5, -3), (-11, -3), (11, -2), (-4, 5), (4, 5), (0, -5))


def _in_view(frame: Frame, pieces: list[Standing]) -> list[tuple[Standing, float, float]]:
    left, top = frame.camera
    middles = ((one, *one.middle) for one in pieces)
    return [
        (one, x, y)
        for one, x, y in middles
        if -_MARGIN < x - left < VIEW_WIDTH + _MARGIN and -_MARGIN < y - top < VIEW_HEIGHT + _MARGIN
    ]


def draw_paths(game: Game, frame: Frame, laid: list[Standing]) -> None:
    paths = _in_view(frame, laid)
    for one, x, y in paths:
        frame.sprite(one.piece.sprite, x, y + 10, "edge", layer=Layer.GROUND)
    for one, x, y in paths:
        draw_piece(game, frame, one.piece, None, x, y)


def draw_layout(game: Game, frame: Frame) -> None:
    draw_paths(game, frame, layout.of_sort(game, "path"))
    for one, x, y in _in_view(frame, layout.pieces_of(game, game.scene)):
        bed = bed_at(game, one.at) if one.piece.sort == "bed" else None
        first = len(frame.layers[Layer.ACTORS])
        draw_piece(game, frame, one.piece, bed, x, y)
        if is_staged(game):
            _give_way(game, frame.layers[Layer.ACTORS], first, x, y)
        if bed and not bed.wet and not bed.ripe and not bed.blossoms and not is_staged(game):
            bob = math.sin(game.tick / 20)
            frame.sprite("edengo:emote", x, y - 11 + bob, "drop", layer=Layer.EFFECTS, alpha=0.8)
    for found in crossing.crossings(game):
        _draw_crossing(game, frame, found)


def _give_way(game: Game, shapes: list[Frame.Sprite], first: int, x: float, y: float) -> None:
    """A piece may stand anywhere, so it fades where it would hide somebody in a staged scene."""
    apart = min((math.dist(at, (x, y)) for at in cast_places(game).values() if at.y < y + 8), default=math.inf)
    solid = min(1, max(0.2, (apart - 18) / 12))
    shapes[first:] = [one._replace(color=(*one.color[:3], one.color[3] * solid)) for one in shapes[first:]]


def draw_piece(game: Game, frame: Frame, piece: Piece, bed: Bed | None, x: float, y: float) -> None:
    """With its middle at that point of the world."""
    seconds, half = game.tick / TICKS_PER_SECOND, piece.size[1] * TILE / 2
    if piece.sort == "path":  # Its frames are variants, a second apart.
        frame.sprite(piece.sprite, x, y + half, time=int(noise(x * 7 + y * 3) * 12) + 0.5, layer=Layer.GROUND)
    elif piece.sort == "bed":
        frame.sprite(piece.sprite, x, y + half, "wet" if bed and bed.wet else "bare", layer=Layer.GROUND)
        if bed:
            _draw_plants(frame, bed, seeds.flower_of(game, bed), x, y + 2, seconds + x / 37)
    elif piece.flat:
        frame.sprite(piece.sprite, x, y + half, time=seconds + x, layer=Layer.GROUND)
    else:
        shadow(frame, x, y + half - 6, piece.size[0] * 7)
        behind_its_sitters = min([y + half - 5, *(y + dy - 1 for _, dy in piece.seats)])
        frame.sprite(piece.sprite, x, y + half - 2, time=seconds + x, depth=behind_its_sitters)
    if piece.light:
        shine(game, frame, piece.light, x, y + half, x)


def _draw_plants(frame: Frame, bed: Bed, flower: Flower, x: float, y: float, seconds: float) -> None:
    for index, (dx, dy) in enumerate(_IN_A_BED[: bed.blossoms + 1 if bed.blossoms else 3]):
        if bed.blossoms and (bed.ripe or index):
            frame.sprite(flower.sprite, x + dx, y + dy, flower.animation, seconds + index * 0.4)
        else:
            stage = "sown" if not bed.wet else "sprout" if bed.growth < 0.55 else "bud"
            frame.sprite("edengo:seedling", x + dx, y + dy, stage, seconds)
    if bed.blossoms:
        color = blend(flower.color, "#ffffff", 0.5)
        frame.light(x, y - 4, *((66, color, 1.5) if flower.glows else (44, "#ffe6d0", 1.15)))


def _draw_crossing(game: Game, frame: Frame, found: crossing.Crossing) -> None:
    """Two butterflies circle a seed that is ready. One sits and waits where something is wanting."""
    (x, y), seconds = found.middle, game.tick / TICKS_PER_SECOND
    if not found.ready:
        frame.sprite("edengo:butterfly", x, y - 10, time=seconds / 6, layer=Layer.EFFECTS, color="#cfc8ea")
        frame.sprite("edengo:emote", x + 7, y - 17, "ask", layer=Layer.EFFECTS, alpha=0.8)
        return
    frame.sprite("edengo:strange_seed", x, y - 12 + math.sin(seconds * 3) * 2, time=seconds, layer=Layer.EFFECTS)
    frame.light(x, y - 14, 50, found.flower.color, 1.5)
    for index, bed in enumerate(found.beds):
        turn, parent = seconds * 1.7 + index * math.pi, seeds.in_flower(game, bed.at)
        at = x + math.cos(turn) * 19, y - 16 + math.sin(turn * 2) * 6
        color = parent.color if parent else "#ffffff"
        frame.sprite("edengo:butterfly", *at, time=seconds + index / 9, layer=Layer.EFFECTS, color=color)
