"""The tilesets of one map, and what each gid in it means."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationInfo

from threehearts import Asset
from threehearts_art import Sprite
from threehearts_world.tiled import saved
from threehearts_world.tiled.plan import Art, TileKind
from threehearts_world.tiled.shapes import TILE_BITS, Pair, Shape, capsule, ellipse, flipped, placed, rectangle

_MAX_PIXELS = 2 * 8192**2
_SOLID_PROPERTIES = ("solid", "collides", "collision", "collidable", "blocked")
BLOCKING = {"wall": "wall", "solid": "wall", "collision": "wall", "water": "water", "lava": "lava", "pit": "pit"}
_ANCHORS = {
    f"{vertical}{horizontal}" or "center": (x, y)
    for vertical, y in (("top", 0), ("", 0.5), ("bottom", 1))
    for horizontal, x in (("left", 0), ("", 0.5), ("right", 1))
}


def flag(properties: Mapping[str, Any], *names: str) -> bool | None:
    """Older versions of Tiled have only text properties."""
    given = (str(properties[name]).strip().lower() for name in names if name in properties)
    return next((value not in ("false", "0", "0.0", "no") for value in given), None)


def lies_flat(properties: Mapping[str, Any], outer: bool | None) -> bool | None:
    return outer if (own := flag(properties, "flat")) is None else own


def blocks(type: str, properties: Mapping[str, Any]) -> str | None:
    """How something blocks: as a type of tile, "" for not at all, or None if it does not say."""
    solid = flag(properties, *_SOLID_PROPERTIES)
    return BLOCKING.get(type) if solid is None else BLOCKING.get(type, "wall") if solid else ""


def outline(one: saved.Object) -> tuple[list[Pair], bool]:
    """An object's points from its own position, and whether they close."""
    if points := one.polygon or one.polyline:
        return [(point.x, point.y) for point in points], bool(one.polygon)
    return (ellipse if one.ellipse else capsule if one.capsule else rectangle)(one.width, one.height), True


def shapes_of(kind: TileKind, gid: int, size: Pair, forced: str | None) -> list[Shape]:
    """What a tile blocks, from its top left. `forced` is what its layer or its object says."""
    type = blocks(kind.type, kind.properties) if forced is None else forced
    if type == "":
        return []
    shapes = kind.shapes or ((Shape.of(type, rectangle(1, 1)),) if type else ())
    return [Shape.of(type or shape.type, flipped(shape.points, gid, *size), shape.closed) for shape in shapes]


@dataclass
class _Set:
    first: int
    file: Asset
    tileset: saved.Tileset
    sheet: Art | None
    tiles: dict[int, saved.Tile]


class Tiles:
    def __init__(self, file: Asset, info: ValidationInfo, map: saved.Map, scale: float) -> None:
        self._file, self._info, self._scale = file, info, scale
        self._cell = (map.tilewidth, map.tileheight)
        self._pixels: dict[Asset, int] = {}
        self._loaded: dict[Asset, saved.Tileset] = {}
        self._sets = sorted((self._open(file, entry) for entry in map.tilesets), key=lambda one: one.first)
        self._borrowed: dict[tuple[Asset, int], int] = {}
        self.kinds: dict[int, TileKind] = {}

    def art(self, file: Asset, part: saved.Pictured) -> Art:
        line = part.image_line or part.line
        if part.embedded or part.image.startswith("data:"):
            raise file.fault("the image is stored inside this file. Save it as a PNG, and use that.", line, "invalid")
        image = file.beside(self._info, part.image, line)
        width, height = Sprite.measure(image)
        self._pixels[image] = width * height
        if sum(self._pixels.values()) > _MAX_PIXELS:
            message = f"the map's images have over {_MAX_PIXELS:,} pixels in all, which is the limit. Use fewer."
            raise file.fault(message, line, "limit")
        return Art(image, (0, 0, width, height), part.transparentcolor[2:])

    def kind(self, gid: int) -> TileKind | None:
        gid &= TILE_BITS
        if gid not in self.kinds:
            owner = next((one for one in reversed(self._sets) if one.first <= gid), None)
            if owner is None or (kind := self._kind(owner, gid - owner.first)) is None:
                return None
            self.kinds[gid] = kind
        return self.kinds[gid]

    def borrow(self, file: Asset, entry: saved.Tileset, gid: int) -> int | None:
        """A gid of this map for a template's tile, whose tileset the map need not list."""
        key = (file, gid & TILE_BITS)
        if key not in self._borrowed:
            owner = self._open(file, entry)
            if key[1] < owner.first or (kind := self._kind(owner, key[1] - owner.first)) is None:
                return None
            self._borrowed[key] = TILE_BITS - len(self._borrowed)
            self.kinds[self._borrowed[key]] = kind
        return self._borrowed[key] | (gid & ~TILE_BITS)

    def _open(self, file: Asset, entry: saved.Tileset) -> _Set:
        tileset = entry
        if entry.source:
            file = file.beside(self._info, entry.source, entry.line)
            if file not in self._loaded:
                self._loaded[file] = saved.load(file, self._info, saved.Tileset)
            tileset = self._loaded[file]
        sheet = self.art(file, tileset) if tileset.image or tileset.embedded else None
        if sheet and not (tileset.tilewidth and tileset.tileheight):
            raise file.fault('the tileset needs a "tilewidth" and a "tileheight" above 0.', tileset.line, "invalid")
        return _Set(entry.firstgid, file, tileset, sheet, {tile.id: tile for tile in tileset.tiles})

    def _art_of(self, owner: _Set, id: int) -> Art | None:
        tileset, tile = owner.tileset, owner.tiles.get(id)
        if owner.sheet is None:
            if tile is None or not (tile.image or tile.embedded):
                return None
            art = self.art(owner.file, tile)
            part = (tile.x, tile.y, tile.x + tile.width, tile.y + tile.height)
            return art._replace(box=part) if tile.width and tile.height else art
        width, height, gap = tileset.tilewidth, tileset.tileheight, tileset.spacing
        fitting = (owner.sheet.box[2] - tileset.margin + gap) // (width + gap)
        # If the image has been widened since, the saved count keeps each tile where it was.
        row, column = divmod(id, tileset.columns if tileset.columns > 0 else max(1, fitting))
        left, top = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        if column >= fitting or top + height > owner.sheet.box[3]:
            return None
        return owner.sheet._replace(box=(left, top, left + width, top + height))

    def _kind(self, owner: _Set, id: int) -> TileKind | None:
        art, tileset, scale = self._art_of(owner, id), owner.tileset, self._scale
        if art is None:
            return None
        tile = owner.tiles.get(id) or saved.Tile(id=id)
        width, height = art.box[2] - art.box[0], art.box[3] - art.box[1]
        shapes = []
        for one in tile.objectgroup.objects if tile.objectgroup else ():
            points, closed = outline(one)
            type = blocks((one.type or one.class_).lower(), one.properties)
            if type != "" and len(set(points)) > 1:
                points = [(x / width, y / height) for x, y in placed(points, one.x, one.y, one.rotation)]
                shapes.append(Shape.of(type or "wall", points, closed))
        frames = []
        for frame in tile.animation:
            if (shown := self._art_of(owner, frame.tileid)) is None:
                message = f"tile {id} is animated with tile {frame.tileid}, which does not exist. Edit the animation."
                raise owner.file.fault(message, tile.line, "reference")
            frames.append(shown)
        size = self._cell if tileset.tilerendersize == "grid" else (width, height)
        return TileKind(
            art,
            (width * scale, height * scale),
            (size[0] * scale, size[1] * scale),
            tileset.fillmode == "preserve-aspect-fit",
            (tileset.tileoffset.x * scale, tileset.tileoffset.y * scale),
            _ANCHORS.get(tileset.objectalignment, (0, 1)),
            (tile.type or tile.class_).strip().lower(),
            tileset.properties | tile.properties,
            tuple(shapes),
            tuple(frames),
            tuple(itertools.accumulate(max(1, frame.duration) for frame in tile.animation)),
        )
