"""Paints a Tiled map's layers into pictures, a chunk at a time. Only drawing imports it."""

import functools
import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from threehearts import TICKS_PER_SECOND, Frame, Layer
from threehearts_art import Sprite
from threehearts_world.tiled.plan import Art, Backdrop, Figure, Plan, TileLayer, Tint
from threehearts_world.tiled.shapes import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS, Box

CHUNK = 128
_PIXELS_KEPT = 16 * 2**20
_FLIPS = (
    (FLIP_DIAGONAL, Image.Transpose.TRANSPOSE),
    (FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)


class _Piece(NamedTuple):
    """A tile as it is shown, wherever that is."""

    gid: int
    width: int
    height: int
    degrees: float
    tint: Tint


class _Chunk(NamedTuple):
    parts: list[tuple[_Piece, int, int] | Backdrop]
    animated: list[int]
    standing: list[Figure]  # Sorted among the actors, and so not painted in.


class Painter:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._key = object()
        everywhere = (-math.inf, -math.inf, math.inf, math.inf)
        boxes = [layer.box if isinstance(layer, Figure) else everywhere for layer in plan.layers]
        self._boxes = np.array(boxes).reshape(-1, 4)  # A forest may have thousands of figures.
        self._chunk = functools.lru_cache(256)(self._gather)
        self._painted = functools.lru_cache(256)(self._paint)  # Animations come round again.
        self._sheet = functools.cache(Sprite.decode)
        self._images: dict[tuple[_Piece, int], Image.Image] = {}
        self._pixels = 0

    def draw(self, frame: Frame, tick: int) -> None:
        kinds, now, (left, top) = self._plan.kinds, tick * 1000 // TICKS_PER_SECOND, frame.camera
        actors = frame.layers[Layer.ACTORS]
        standing: dict[int, Figure] = {}
        for row in range(int(top // CHUNK), int((top + frame.height) // CHUNK) + 1):
            for column in range(int(left // CHUNK), int((left + frame.width) // CHUNK) + 1):
                for above in (False, True):
                    chunk = self._chunk(column, row, above)
                    standing |= {id(figure): figure for figure in chunk.standing}
                    if chunk.parts or (self._plan.background and not above):
                        shown = tuple(kinds[gid].frame_at(now) for gid in chunk.animated)
                        key, paint = (self._key, column, row, above), partial(self._painted, column, row, above, shown)
                        picture = Frame.Picture(key, paint, column * CHUNK, row * CHUNK, math.inf, shown, 1)
                        (actors if above else frame.layers[Layer.GROUND]).append(picture)
        for figure in standing.values():
            piece, x, y = _figure_piece(figure)
            step = kinds[piece.gid & TILE_BITS].frame_at(now)
            paint = partial(self._figure_pixels, piece, step)
            actors.append(Frame.Picture((self._key, piece), paint, x, y, figure.box[3] - 3, step, 1))

    def _gather(self, column: int, row: int, above: bool) -> _Chunk:
        plan, chunk = self._plan, _Chunk([], [], [])
        box = (column * CHUNK, row * CHUNK, (column + 1) * CHUNK, (row + 1) * CHUNK)
        near = (self._boxes[:, :2] < box[2:]) & (self._boxes[:, 2:] > box[:2])
        for layer in map(plan.layers.__getitem__, np.flatnonzero(near.all(axis=1))):
            if layer.look.above != above or not layer.look.visible:
                continue
            if isinstance(layer, TileLayer):
                chunk.parts.extend(self._tile_pieces(layer, box))
            elif isinstance(layer, Backdrop):
                chunk.parts.append(layer)
            elif above or layer.look.flat:
                chunk.parts.append(_figure_piece(layer))
            else:
                chunk.standing.append(layer)
        gids = {part[0].gid & TILE_BITS for part in chunk.parts if not isinstance(part, Backdrop)}
        chunk.animated.extend(sorted(gid for gid in gids if plan.kinds[gid].frames))
        return chunk

    def _tile_pieces(self, layer: TileLayer, box: Box) -> list[tuple[_Piece, int, int]]:
        plan, pieces = self._plan, []
        across, down = -1 if plan.order.startswith("left") else 1, -1 if plan.order.endswith("up") else 1
        for gid, x, y in sorted(layer.near(box, plan.cell), key=lambda cell: (cell[2] * down, cell[1] * across)):
            left, top, right, bottom = plan.kinds[gid & TILE_BITS].box_in_cell(gid, plan.cell[1])
            piece = _Piece(gid, math.ceil(right - left - 1e-6), math.ceil(bottom - top - 1e-6), 0, layer.look.tint)
            pieces.append((piece, math.floor(x + left + 1e-6), math.floor(y + top + 1e-6)))
        return pieces

    def _paint(self, column: int, row: int, above: bool, shown: tuple[int, ...]) -> Any:
        chunk, left, top = self._chunk(column, row, above), column * CHUNK, row * CHUNK
        steps, canvas = dict(zip(chunk.animated, shown, strict=True)), Image.new("RGBA", (CHUNK, CHUNK))
        if self._plan.background and not above:
            canvas.paste(tuple(round(part * 255) for part in self._plan.background), (0, 0, CHUNK, CHUNK))
        for part in chunk.parts:
            if isinstance(part, Backdrop):
                canvas.alpha_composite(self._backdrop(part, left, top))
                continue
            piece, x, y = part[0], part[1] - left, part[2] - top
            image = self._image(piece, steps.get(piece.gid & TILE_BITS, 0))
            within = (max(0, -x), max(0, -y), min(image.width, CHUNK - x), min(image.height, CHUNK - y))
            if within[0] < within[2] and within[1] < within[3]:
                canvas.alpha_composite(image, (max(0, x), max(0, y)), within)
        return np.asarray(canvas)

    def _figure_pixels(self, piece: _Piece, step: int) -> Any:
        return np.asarray(self._image(piece, step))

    def _image(self, piece: _Piece, step: int) -> Image.Image:
        if (piece, step) not in self._images:
            kind = self._plan.kinds[piece.gid & TILE_BITS]
            art = kind.frames[step] if kind.frames else kind.art
            image = self._sheet(art.image).crop(art.box)
            image = Image.fromarray(_tinted(np.array(image), art, piece.tint))
            for bit, flip in _FLIPS:
                image = image.transpose(flip) if piece.gid & bit else image
            shrinks = piece.width < image.width
            image = image.resize(
                (piece.width, piece.height), Image.Resampling.BOX if shrinks else Image.Resampling.NEAREST
            )
            if self._pixels > _PIXELS_KEPT:
                self._images, self._pixels = {}, 0
            self._images[piece, step] = image = image.rotate(-piece.degrees, expand=True)
            self._pixels += image.width * image.height
        return self._images[piece, step]

    def _backdrop(self, layer: Backdrop, left: int, top: int) -> Image.Image:
        sheet = self._sheet(layer.art.image)
        spans, insides = [], []
        for start, side, repeats in zip(
            (left - layer.look.x, top - layer.look.y), sheet.size, layer.repeats, strict=True
        ):
            span = np.floor((start + np.arange(CHUNK) + 0.5) / self._plan.scale).astype(int)
            insides.append(repeats | ((span >= 0) & (span < side)))
            spans.append(span % side if repeats else span.clip(0, side - 1))
        xs, ys = spans
        rows = [np.asarray(sheet.crop((xs.min(), y, xs.max() + 1, y + 1)))[0, xs - xs.min()] for y in ys]
        pixels = _tinted(np.stack(rows), layer.art, layer.look.tint)
        pixels[~np.outer(insides[1], insides[0])] = 0
        return Image.fromarray(pixels)


def _figure_piece(figure: Figure) -> tuple[_Piece, int, int]:
    width, height = (max(1, round(side)) for side in figure.size)
    piece = _Piece(figure.gid, width, height, figure.degrees, figure.look.tint)
    return piece, round(figure.box[0]), round(figure.box[1])


def _tinted(pixels: Any, art: Art, tint: Tint) -> Any:
    if art.clear:
        pixels[(pixels[..., :3] == tuple(bytes.fromhex(art.clear))).all(axis=2)] = 0
    return pixels if tint == (1, 1, 1, 1) else (pixels * np.array(tint, np.float32) + 0.5).astype(np.uint8)
