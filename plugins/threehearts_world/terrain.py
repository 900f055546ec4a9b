"""Paints floors and walls into pictures, a chunk at a time. Only drawing imports it."""

from typing import Any

import numpy as np

from threehearts import Content
from threehearts_art import Sprite
from threehearts_world.effects import noise
from threehearts_world.grid import Grid
from threehearts_world.maps import Tile, Tileset
from threehearts_world.measures import TILE

CHUNK = 8  # tiles; small enough that painting a row of them never costs a frame
_WALL_SHADOW = (0.5, 0.5, 0.55, 0.6, 0.66, 0.74, 0.82, 0.9)
_SIDE_SHADOW = (0.6, 0.72, 0.86)
_ENDLESS = ("water", "lava", "pit")  # Beyond any other edge is wall.
_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class Terrain:
    def __init__(self, content: Content, grid: Grid) -> None:
        self._grid = grid
        self._tileset = content.of(Tileset)[grid.map.tileset]
        self._sprite = content.of(Sprite)[self._tileset.sprite]
        self._cels: dict[int, Any] = {}
        self._tags: dict[tuple[int, int], str] = {}
        looks = tuple([tile.type for tile in grid.tiles] + [tile.floor for tile in grid.tiles])
        # The same after a reload that changed none of this, so the display keeps its pictures.
        self.key = hash((grid.width, looks, repr(self._tileset), self._sprite.art_key, repr(self._sprite.animations)))

    def paint(self, chunk_x: int, chunk_y: int) -> Any:
        pixels = np.empty((CHUNK * TILE, CHUNK * TILE, 4), np.uint8)
        for y in range(CHUNK):
            for x in range(CHUNK):
                cell = pixels[y * TILE : (y + 1) * TILE, x * TILE : (x + 1) * TILE]
                self._paint_tile(cell, chunk_x * CHUNK + x, chunk_y * CHUNK + y)
        pixels[..., 3] = 255
        return pixels

    def _tile(self, column: int, row: int) -> Tile:
        """What cannot be walked on runs on past the map's edge, so that a shake or a wide view shows no end to it."""
        grid = self._grid
        edge = grid.tile(min(max(column, 0), grid.width - 1), min(max(row, 0), grid.height - 1))
        return edge if edge.type in _ENDLESS else grid.tile(column, row)

    def _is_wall(self, column: int, row: int) -> bool:
        return self._tile(column, row).type in ("wall", "hidden_path")

    def _tag(self, column: int, row: int) -> str:
        if (column, row) not in self._tags:
            tile = self._tile(column, row)
            if not self._is_wall(column, row):
                # A map that is laid over this one may come from a tileset with other floors.
                tag = next(tag for tag in (tile.floor, tile.type, "floor") if tag and tag in self._sprite.animations)
            elif not self._is_wall(column, row + 1):
                tag = "wall_face"
            elif not self._is_wall(column, row + 2) and "wall_upper" in self._sprite.animations:
                tag = "wall_upper"
            else:
                tag = "wall_top"
            self._tags[column, row] = tag
        return self._tags[column, row]

    def _cel(self, tag: str, seed: float) -> Any:
        frames = self._sprite.animations[tag].frames
        index = frames[int(noise(seed) * len(frames))]
        if index not in self._cels:
            self._cels[index] = self._sprite.cel(index).pixels
        return self._cels[index]

    def _paint_tile(self, cell: Any, column: int, row: int) -> None:
        tag = self._tag(column, row)
        # Art that is wider than a tile spans several, and every other row is shifted, as stones are laid.
        span = max(1, self._cel(tag, 0).shape[1] // TILE)
        block, part = divmod(column + (row % 2) * (span // 2), span)
        art = self._cel(tag, block * 7.13 + row * 131.7)[:TILE, part * TILE : (part + 1) * TILE]
        cell[:] = art if art.shape[:2] == (TILE, TILE) else np.resize(art, (TILE, TILE, 4))
        if f"{tag}_bank" in self._sprite.animations and self._tag(column, row - 1) != tag:
            _overlay(cell, self._cel(f"{tag}_bank", column), 0, 0)
        self._paint_edges(cell, tag, column, row)
        if self._is_wall(column, row):
            if self._grid.tile(column, row).type == "hidden_path" and "hidden_path" in self._sprite.animations:
                art = self._cel("hidden_path", column * 1.3 + row * 5.1)[:TILE, :TILE]
                _overlay(cell, art, (TILE - art.shape[1]) // 2, (TILE - art.shape[0]) // 2)
            return
        walls = [self._is_wall(column + dx, row + dy) for dx, dy in _SIDES]
        chance = self._tileset.litter * (5 if any(walls) else 1)
        if tag == "floor" and "litter" in self._sprite.animations and noise(column * 3.7 + row * 17.9) < chance:
            art = self._cel("litter", column * 1.3 + row * 5.1)[:TILE, :TILE]
            _overlay(
                cell,
                art,
                int(noise(column + row * 2.3) * (TILE - art.shape[1])),
                int(noise(column * 9.1 + row) * (TILE - art.shape[0])),
            )
        for wall, view, shades in zip(
            walls, _from_each_side(cell), (_WALL_SHADOW, (), _SIDE_SHADOW, _SIDE_SHADOW), strict=True
        ):
            if wall and shades:
                view[: len(shades), :, :3] = view[: len(shades), :, :3] * np.array(shades)[:, None, None]

    def _paint_edges(self, cell: Any, tag: str, column: int, row: int) -> None:
        colors = [(*bytes.fromhex(color[1:]), 255) for color in self._tileset.edges.get(tag, ())]
        if not colors:
            return
        differs = [self._tag(column + dx, row + dy) != tag for dx, dy in _SIDES]
        if f"{tag}_bank" in self._sprite.animations:
            differs[0] = False
        corners = [(dx, dy) for dx, dy in _CORNERS if self._tag(column + dx, row + dy) != tag]
        for depth in reversed(range(len(colors))):
            for dx, dy in corners:
                cell[::-dy, ::-dx][: depth + 1, : depth + 1] = colors[depth]
            for different, view in zip(differs, _from_each_side(cell), strict=True):
                if different:
                    view[depth] = colors[depth]


def _from_each_side(cell: Any) -> tuple[Any, ...]:
    """Views whose first rows lie along the top, the bottom, the left and the right."""
    turned = cell.swapaxes(0, 1)
    return cell, cell[::-1], turned, turned[::-1]


def _overlay(cell: Any, art: Any, x: int, y: int) -> None:
    art = art[: TILE - y, : TILE - x]
    np.copyto(cell[y : y + art.shape[0], x : x + art.shape[1]], art, where=art[..., 3:] > 0)
