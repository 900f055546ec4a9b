"""Paints a Tiled map's layers into pictures, a chunk at a time. Only drawing imports it."""

import functools
import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from threehearts import TICKS_PER_SECOND, Frame, Layer
from threehearts_art import Sprite
from threehearts_world.tiled.plan import Art, Backdrop, Figure, Plan, TileLayer, Tint
from threehearts_world.tiled.shapes import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_BITS, Box
from threehearts_world.tiled.stacking import Part, stack

_CHUNK = 128
_CHUNKS_ACROSS = 5  # A wider view has larger chunks, so that the display can keep those of every parallax layer.
_LARGE = 1024
_NEAREST = 0.5 - 1e-6  # `round` would send every other half the other way, and leave gaps between tiles.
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

    @property
    def is_large(self) -> bool:
        return max(self.width, self.height) > _LARGE


class _Chunk(NamedTuple):
    parts: list[tuple[_Piece, int, int] | Backdrop]
    animated: list[int]


class Painter:
    def __init__(self, plan: Plan, view_width: int) -> None:
        self._plan = plan
        self._key = object()
        self._side = _CHUNK * math.ceil(view_width / _CHUNKS_ACROSS / _CHUNK)
        self._sheets, self._standing = stack(plan)
        # A forest may have thousands of figures.
        self._boxes = [_boxes(map(self._box, sheet.parts)) for sheet in self._sheets]
        self._standing_boxes = _boxes(figure.box for figure, _ in self._standing)
        self._chunk = functools.lru_cache(1024)(self._gather)
        self._standing_in = functools.lru_cache(256)(self._gather_standing)
        self._painted = functools.lru_cache(256 * _CHUNK**2 // self._side**2)(self._paint)  # Animations come round.
        self._sheet = functools.cache(Sprite.decode)
        self._images: dict[tuple[_Piece, int], Image.Image] = {}
        self._pixels = 0

    def draw(self, frame: Frame, tick: int) -> None:
        kinds, now, side = self._plan.kinds, tick * 1000 // TICKS_PER_SECOND, self._side
        (left, top), origin = frame.camera, self._plan.parallax_origin
        for number, sheet in enumerate(self._sheets):
            x = round((1 - sheet.parallax[0]) * (left + frame.width / 2 - origin[0]))
            y = round((1 - sheet.parallax[1]) * (top + frame.height / 2 - origin[1]))
            for column, row in self._in_view(frame, x, y):
                chunk = self._chunk(number, column, row)
                if chunk.parts or (self._plan.background and not number):
                    shown = tuple(kinds[gid].frame_at(now) for gid in chunk.animated)
                    key, paint = (self._key, number, column, row), partial(self._painted, number, column, row, shown)
                    picture = Frame.Picture(key, paint, x + column * side, y + row * side, math.inf, shown, 1)
                    frame.layers[Layer.ACTORS if sheet.above else Layer.GROUND].append(picture)
        self._draw_standing(frame, now)

    def _draw_standing(self, frame: Frame, now: int) -> None:
        chunks: dict[int, list[tuple[int, int]]] = {}
        for column, row in self._in_view(frame, 0, 0):
            for index in self._standing_in(column, row):
                chunks.setdefault(index, []).append((column * self._side, row * self._side))
        actors = frame.layers[Layer.ACTORS]
        for index in sorted(chunks):
            figure, depth = self._standing[index]
            piece, x, y = _figure_piece(figure)
            step = self._plan.kinds[piece.gid & TILE_BITS].frame_at(now)
            if not piece.is_large:
                paint = partial(self._figure_pixels, piece, step)
                actors.append(Frame.Picture((self._key, piece), paint, x, y, depth, step, 1))
                continue
            for left, top in chunks[index]:
                paint = partial(self._slice_pixels, piece, step, x - left, y - top)
                actors.append(Frame.Picture((self._key, piece, x - left, y - top), paint, left, top, depth, step, 1))

    def _in_view(self, frame: Frame, x: int, y: int) -> Iterator[tuple[int, int]]:
        """The chunks of something that is shifted so far."""
        left, top, side = frame.camera[0] - x, frame.camera[1] - y, self._side
        for row in range(int(top // side), int((top + frame.height) // side) + 1):
            for column in range(int(left // side), int((left + frame.width) // side) + 1):
                yield column, row

    def _box(self, part: Part) -> Box:
        if isinstance(part, TileLayer):
            return -math.inf, -math.inf, math.inf, math.inf
        return part.box if isinstance(part, Figure) else part.box(self._plan.scale)

    def _chunk_box(self, column: int, row: int) -> Box:
        return column * self._side, row * self._side, (column + 1) * self._side, (row + 1) * self._side

    def _gather_standing(self, column: int, row: int) -> list[int]:
        return _meeting(self._standing_boxes, self._chunk_box(column, row))

    def _gather(self, number: int, column: int, row: int) -> _Chunk:
        chunk, box = _Chunk([], []), self._chunk_box(column, row)
        for part in map(self._sheets[number].parts.__getitem__, _meeting(self._boxes[number], box)):
            if isinstance(part, TileLayer):
                chunk.parts.extend(self._tile_pieces(part, box))
            else:
                chunk.parts.append(part if isinstance(part, Backdrop) else _figure_piece(part))
        gids = {part[0].gid & TILE_BITS for part in chunk.parts if not isinstance(part, Backdrop)}
        chunk.animated.extend(sorted(gid for gid in gids if self._plan.kinds[gid].frames))
        return chunk

    def _tile_pieces(self, layer: TileLayer, box: Box) -> list[tuple[_Piece, int, int]]:
        plan, pieces = self._plan, []
        across, down = -1 if plan.order.startswith("left") else 1, -1 if plan.order.endswith("up") else 1
        for gid, x, y in sorted(layer.near(box, plan.cell), key=lambda cell: (cell[2] * down, cell[1] * across)):
            left, top, right, bottom = plan.kinds[gid & TILE_BITS].box_in_cell(gid, plan.cell[1])
            piece = _Piece(gid, math.ceil(right - left - 1e-6), math.ceil(bottom - top - 1e-6), 0, layer.look.tint)
            pieces.append((piece, math.floor(x + left + _NEAREST), math.floor(y + top + _NEAREST)))
        return pieces

    def _paint(self, number: int, column: int, row: int, shown: tuple[int, ...]) -> Any:
        chunk, side = self._chunk(number, column, row), self._side
        left, top = column * side, row * side
        steps, canvas = dict(zip(chunk.animated, shown, strict=True)), Image.new("RGBA", (side, side))
        if self._plan.background and not number:
            canvas.paste(tuple(round(part * 255) for part in self._plan.background), (0, 0, side, side))
        for part in chunk.parts:
            if isinstance(part, Backdrop):
                canvas.alpha_composite(self._backdrop(part, left, top))
                continue
            piece, x, y = part[0], part[1] - left, part[2] - top
            step = steps.get(piece.gid & TILE_BITS, 0)
            if piece.is_large:
                canvas.alpha_composite(self._slice(piece, step, x, y))
                continue
            image = self._image(piece, step)
            within = (max(0, -x), max(0, -y), min(image.width, side - x), min(image.height, side - y))
            if within[0] < within[2] and within[1] < within[3]:
                canvas.alpha_composite(image, (max(0, x), max(0, y)), within)
        return np.asarray(canvas)

    def _slice(self, piece: _Piece, step: int, x: int, y: int) -> Image.Image:
        """One chunk of a piece whose box starts at x, y in it. The whole may be far too large to make."""
        left, top, right, bottom = self._art(piece, step).box
        own = (bottom - top, right - left) if piece.gid & FLIP_DIAGONAL else (right - left, bottom - top)
        image = self._image(_Piece(piece.gid, min(piece.width, own[0]), min(piece.height, own[1]), 0, piece.tint), step)
        cos, sin = math.cos(math.radians(piece.degrees)), math.sin(math.radians(piece.degrees))
        middle_x = x + (abs(cos) * piece.width + abs(sin) * piece.height) / 2
        middle_y = y + (abs(sin) * piece.width + abs(cos) * piece.height) / 2
        across, down = image.width / piece.width, image.height / piece.height
        to_x = (cos * across, sin * across, image.width / 2 - (cos * middle_x + sin * middle_y) * across)
        to_y = (-sin * down, cos * down, image.height / 2 + (sin * middle_x - cos * middle_y) * down)
        # Pillow's AFFINE would work in fixed point, which is too coarse for a long stretch.
        return image.transform((self._side, self._side), Image.Transform.PERSPECTIVE, (*to_x, *to_y, 0, 0))

    def _slice_pixels(self, piece: _Piece, step: int, x: int, y: int) -> Any:
        return np.asarray(self._slice(piece, step, x, y))

    def _art(self, piece: _Piece, step: int) -> Art:
        kind = self._plan.kinds[piece.gid & TILE_BITS]
        return kind.frames[step] if kind.frames else kind.art

    def _figure_pixels(self, piece: _Piece, step: int) -> Any:
        return np.asarray(self._image(piece, step))

    def _image(self, piece: _Piece, step: int) -> Image.Image:
        if (piece, step) not in self._images:
            art = self._art(piece, step)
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
            span = np.floor((start + np.arange(self._side) + 0.5) / self._plan.scale).astype(int)
            insides.append(repeats | ((span >= 0) & (span < side)))
            spans.append(span % side if repeats else span.clip(0, side - 1))
        xs, ys = spans
        rows = [np.asarray(sheet.crop((xs.min(), y, xs.max() + 1, y + 1)))[0, xs - xs.min()] for y in ys]
        pixels = _tinted(np.stack(rows), layer.art, layer.look.tint)
        pixels[~np.outer(insides[1], insides[0])] = 0
        return Image.fromarray(pixels)


def _boxes(boxes: Iterable[Box]) -> Any:
    return np.array(list(boxes)).reshape(-1, 4)


def _meeting(boxes: Any, box: Box) -> list[int]:
    near = (boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])
    return np.flatnonzero(near.all(axis=1)).tolist()


def _figure_piece(figure: Figure) -> tuple[_Piece, int, int]:
    width, height = (max(1, round(side)) for side in figure.size)
    piece = _Piece(figure.gid, width, height, figure.degrees, figure.look.tint)
    return piece, round(figure.box[0]), round(figure.box[1])


def _tinted(pixels: Any, art: Art, tint: Tint) -> Any:
    if art.clear:
        pixels[(pixels[..., :3] == tuple(bytes.fromhex(art.clear))).all(axis=2)] = 0
    return pixels if tint == (1, 1, 1, 1) else (pixels * np.array(tint, np.float32) + 0.5).astype(np.uint8)
