"""From a file that Tiled saved to a `Plan`."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationInfo

from threehearts import Asset, Color, Text
from threehearts_world.measures import TILE
from threehearts_world.tiled import saved
from threehearts_world.tiled.cells import Cells, Decoder
from threehearts_world.tiled.objects import Objects, read_properties
from threehearts_world.tiled.plan import Backdrop, Figure, Look, Plan, TileLayer, Tint
from threehearts_world.tiled.shapes import TILE_BITS, Pair, box_round
from threehearts_world.tiled.tiles import Tiles, blocks, flag, lies_flat, shapes_of

_SMALLEST_CELL, _LARGEST_CELL = 4, 128  # In world pixels.
_MAX_SPILL = 64  # cells
_MAX_TILE_SIDE = 2048
_MAX_PARALLAX = 100
_MAX_PARALLAX_RUNS = 16  # Each is painted apart, and fills the view.
_COLLISION_LAYERS = ("collision", "collisions")


class _Looks(BaseModel):
    name: Text = ""
    ambient: Color = "#ffffff"
    dust: Color | None = None
    scale: float = Field(default=1, gt=0, le=64)


def read_map(file: Asset, info: ValidationInfo) -> Plan:
    map = saved.load(file, info, saved.Map)
    decoder, looks = Decoder(file, map), _looks(file, info, map)
    if not map.infinite:
        decoder.check_size(map.width, map.height, map.line)
    scale = looks.pop("scale", None) or _usual_scale(max(map.tilewidth, map.tileheight))
    cell = (map.tilewidth * scale, map.tileheight * scale)
    if min(cell) < _SMALLEST_CELL or max(cell) > _LARGEST_CELL:
        cause = f"tiles would be {cell[0]:g} by {cell[1]:g} pixels in the game"
        fix = f'Set the map\'s property "scale" to {TILE / max(map.tilewidth, map.tileheight):.3g}.'
        if max(cell) / min(cell) > TILE / _SMALLEST_CELL:
            fix = "Make the map's tiles more nearly square."
        raise file.fault(f"{cause}, and {_SMALLEST_CELL} to {_LARGEST_CELL} is the limit. {fix}", map.line, "limit")
    tiles = Tiles(file, info, map, scale)
    objects = Objects(file, info, tiles, scale)
    leaves = [
        (layer, look, decoder.cells(layer) if layer.type == "tilelayer" else None)
        for layer, look in _leaves(file, info, map.layers, Look(), scale)
    ]
    (left, top), columns, rows = _extent(map, [(look, cells) for _, look, cells in leaves if cells], cell)
    decoder.check_size(columns, rows, map.line)
    if not (columns and rows):
        raise file.fault("the map is 0 tiles wide or high. Resize it in Tiled.", map.line, "invalid")
    layers: list[TileLayer | Backdrop | Figure] = []
    _check_parallax(file, [(layer, look) for layer, look, _ in leaves if look.visible])
    for index, (layer, inherited, cells) in enumerate(leaves):
        look = replace(inherited, x=inherited.x - left, y=inherited.y - top, index=index)
        if cells:
            layers.append(_tile_layer(file, layer, look, cells, tiles, cell))
        elif layer.type == "objectgroup":
            figures = [figure for one in layer.objects if (figure := objects.add(one, look))]
            layers += sorted(figures, key=lambda figure: figure.y) if layer.draworder == "topdown" else figures
        elif layer.type != "imagelayer":
            message = f'the layer "{layer.name}" has the unknown type "{layer.type}", and is left out. Remove it.'
            file.warn(info, message, layer.line)
        elif look.visible and (layer.image or layer.embedded):
            look = replace(look, x=look.x + layer.x * scale, y=look.y + layer.y * scale)  # Before Tiled 0.15.
            layers.append(Backdrop(look, tiles.art(file, layer), (layer.repeatx, layer.repeaty)))
    for thing in objects.things:
        x, y = thing.position
        if thing.type == "spawn" and not (0 <= x <= columns * cell[0] and 0 <= y <= rows * cell[1]):
            file.warn(info, "this spawn lies outside the map. Move it in.", thing.line, "invalid")
    background = _tint(map.backgroundcolor) if map.backgroundcolor else None
    origin = (map.parallaxoriginx * scale - left, map.parallaxoriginy * scale - top)
    found = tuple(layers), tuple(objects.shapes), tuple(objects.things), tuple(objects.lights)
    return Plan(columns, rows, cell, scale, map.renderorder, background, origin, tiles.kinds, *found, looks)


def _looks(file: Asset, info: ValidationInfo, map: saved.Map) -> dict[str, Any]:
    """These names are common, so a value that was meant for another game is no error."""
    looks = {}
    for name in _Looks.model_fields:
        if map.properties.get(name, "") != "":
            try:
                looks[name] = getattr(read_properties(file, info, _Looks, {name: map.properties[name]}, map.line), name)
            except ValueError as fault:
                file.warn(info, f"a property of the map is ignored: {fault}", map.line)
    return looks


def _usual_scale(side: int) -> float:
    """Pixel for pixel, unless the player would not fit between two tiles, or would see only a few."""
    if side < 12:
        return math.ceil(TILE / side)
    return 1 / (1 << max(0, math.ceil(side / 64) - 1).bit_length())


def _tint(colour: str) -> Tint:
    alpha, red, green, blue = (part / 255 for part in bytes.fromhex(colour or "ffffffff"))
    return red, green, blue, alpha


def _check_parallax(file: Asset, layers: list[tuple[saved.Layer, Look]]) -> None:
    in_turn = sorted(layers, key=lambda one: one[1].above)
    runs = itertools.groupby(in_turn, key=lambda one: (one[1].above, one[1].parallax))
    for _, run in itertools.islice(runs, _MAX_PARALLAX_RUNS, None):
        cause = f"the parallax factor changes over {_MAX_PARALLAX_RUNS - 1} times from layer to layer"
        message = f"{cause}, which is the limit. Give neighbouring layers the same factor."
        raise file.fault(message, next(run)[0].line, "limit")


def _leaves(
    file: Asset, info: ValidationInfo, layers: list[saved.Layer], outer: Look, scale: float
) -> Iterator[tuple[saved.Layer, Look]]:
    for layer in layers:
        parallax = (outer.parallax[0] * layer.parallaxx, outer.parallax[1] * layer.parallaxy)
        if max(map(abs, parallax)) > _MAX_PARALLAX:
            cause = f'the layer "{layer.name}" has a parallax factor over {_MAX_PARALLAX}'
            raise file.fault(f"{cause}, which is the limit. Lower it.", layer.line, "limit")
        if layer.mode != "normal" and layer.visible:
            message = f'the layer "{layer.name}" is drawn without its blend mode "{layer.mode}". Set it to Normal.'
            file.warn(info, message, layer.line)
        red, green, blue, alpha = (a * b for a, b in zip(outer.tint, _tint(layer.tintcolor), strict=True))
        named = "wall" if layer.name.strip().lower() in _COLLISION_LAYERS else ""
        solid = blocks(layer.class_.lower() or named, layer.properties)
        look = Look(
            outer.x + layer.offsetx * scale,
            outer.y + layer.offsety * scale,
            (red, green, blue, alpha * min(1, max(0, layer.opacity))),
            outer.visible and layer.visible,
            outer.above or bool(flag(layer.properties, "above")),
            lies_flat(layer.properties, outer.flat),
            parallax,
            blocks=outer.blocks if solid is None else solid,
        )
        yield from _leaves(file, info, layer.layers, look, scale) if layer.type == "group" else [(layer, look)]


def _extent(map: saved.Map, layers: list[tuple[Look, Cells]], cell: Pair) -> tuple[Pair, int, int]:
    """The top left corner, columns and rows. An infinite map is as large as what has been painted."""
    corners = [
        (look.x + (cells.column + cells.columns * far) * cell[0], look.y + (cells.row + cells.rows * far) * cell[1])
        for look, cells in layers
        for far in (0, 1)
        if map.infinite and cells.gids
    ]
    if not corners:
        return (0, 0), map.width, map.height
    left, top, right, bottom = box_round(corners)
    return (left, top), math.ceil((right - left) / cell[0] - 1e-6), math.ceil((bottom - top) / cell[1] - 1e-6)


def _tile_layer(file: Asset, layer: saved.Layer, look: Look, cells: Cells, tiles: Tiles, cell: Pair) -> TileLayer:
    shapes, corners = {}, [(0.0, 0.0), cell]
    for gid in sorted(set(cells.gids) - {0}):
        if (kind := tiles.kind(gid)) is None:
            row, column = divmod(cells.gids.index(gid), cells.columns)
            cause = f'the layer "{layer.name}" has tile {gid & TILE_BITS} at {column + cells.column}, {row + cells.row}'
            message = f"{cause}, which no tileset has. Erase it, or restore the tileset and its whole image."
            raise file.fault(message, layer.data_line or layer.line, "reference")
        left, top, right, bottom = kind.box_in_cell(gid, cell[1])
        corners += [(left, top), (right, bottom)]
        if found := [
            shape.moved(left, top) for shape in shapes_of(kind, gid, (right - left, bottom - top), look.blocks)
        ]:
            shapes[gid] = tuple(found)
            corners += [corner for shape in found for corner in (shape.box[:2], shape.box[2:])]
    spill = box_round(corners)
    if any(spill[axis + 2] - spill[axis] > min(_MAX_SPILL * cell[axis], _MAX_TILE_SIDE) for axis in (0, 1)):
        cause = f'a tile of the layer "{layer.name}" reaches over {_MAX_SPILL} cells or {_MAX_TILE_SIDE:,} pixels'
        raise file.fault(f"{cause}, which is the limit. Place it as an object.", layer.line, "limit")
    look = replace(look, x=look.x + cells.column * cell[0], y=look.y + cells.row * cell[1])
    return TileLayer(look, cells.columns, cells.rows, cells.gids, spill, shapes)
