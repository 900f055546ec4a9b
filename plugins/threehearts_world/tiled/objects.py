"""Turns a map's objects into walls, figures, lights and things."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationInfo

from threehearts import Asset, Point, Ref, Text, suggest
from threehearts_art import SpriteRef
from threehearts_world.lights import Light
from threehearts_world.things import STAGE_CLASSES, MapRef, Thing
from threehearts_world.tiled import saved
from threehearts_world.tiled.plan import Figure, Look, TileKind
from threehearts_world.tiled.shapes import FLIP_X, FLIP_Y, TILE_BITS, Box, Pair, Shape, box_round, placed, rectangle
from threehearts_world.tiled.tiles import BLOCKING, Tiles, blocks, flag, lies_flat, outline, shapes_of

M = TypeVar("M", bound=BaseModel)

_MAX_POINTS = 500_000
_HUGE_SIDE, _MAX_HUGE = 2048, 256  # Each of them may fill the view, wherever that is.
_SAME_AS = {"npc": "person", "sign": "person", "player": "spawn", "start": "spawn"}
_CLASSES = ("spawn", "door", "person", "light", "prop", "marker", *STAGE_CLASSES)


class _Properties(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    label: Text = ""


class _Door(_Properties):
    to: Annotated[str, Ref(follows="scenes")] | None = None  # A whole id may be any scene, whose plugin may be absent.
    spawn: str = ""
    auto: bool = False


class _DoorToOwnMap(_Door):
    to: MapRef | None = None


class _Person(_Properties):
    dialogue: Annotated[str, Ref("dialogues")] | None = None
    sprite: SpriteRef | None = None


class _Prop(_Properties):
    prop: Annotated[str, Ref("props")]


_MODELS: dict[str, type[_Properties]] = {"door": _Door, "person": _Person, "prop": _Prop}


def read_properties(file: Asset, info: ValidationInfo, model: type[M], given: Mapping[str, Any], line: int) -> M:
    """Only those that the model knows. One left empty in Tiled counts as not given."""
    values = {name: given[name] for name in model.model_fields if given.get(name, "") != ""}
    for name in values.keys() & {"color", "ambient", "dust"}:
        if isinstance(values[name], str) and len(values[name]) == len("#aarrggbb"):
            values[name] = "#" + values[name][3:]
    return file.validate(info, model, values, lambda steps: line)


class Objects:
    def __init__(self, file: Asset, info: ValidationInfo, tiles: Tiles, scale: float) -> None:
        self._file, self._info, self._tiles, self._scale = file, info, tiles, scale
        self._templates: dict[str, saved.Object] = {}
        self._points = self._huge = 0
        self._warned: set[str] = set()
        self.shapes: list[Shape] = []
        self.things: list[Thing] = []
        self.lights: list[tuple[Light, Point]] = []

    def add(self, one: saved.Object, look: Look) -> Figure | None:
        """Returns what there is to draw of it."""
        one = self._over_template(one) if one.template else one
        type, properties = (one.type or one.class_).strip().lower(), one.properties
        kind = self._tiles.kind(one.gid) if one.gid else None
        if one.gid and kind is None:
            raise self._file.fault(_no_tile("this object", one.gid), one.line, "reference")
        own_type = type
        if kind:
            type, properties = type or kind.type, {**kind.properties, **properties}
        type = _SAME_AS.get(type, type)
        solid = blocks(type, properties)
        if solid is None and type not in _CLASSES:
            solid = look.blocks
        # Templates and tiles lend their points to each object that uses them, so the file's size is no bound.
        self._points += (
            4 + len(one.polygon or one.polyline) + sum(len(shape.points) for shape in (kind.shapes if kind else ()))
        )
        if self._points > _MAX_POINTS:
            message = f"the objects have over {_MAX_POINTS:,} corners in all, which is the limit. Use tile layers."
            raise self._file.fault(message, one.line, "limit")
        figure = None
        if kind:
            figure = self._add_tile(one, kind, look, properties, solid)
            box = figure.box
        else:
            points, closed = outline(one)
            points = placed(placed(points, 0, 0, 0, self._scale), *self._position(one, look), one.rotation)
            box = box_round(points)
            if solid and len(set(points)) > 1:
                self.shapes.append(Shape.of(solid, points, closed))
        if one.text:
            self._warn_once("text objects are not drawn. Use a sign with a dialogue.", one.line)
        if own_type and type not in (*_CLASSES, *BLOCKING):
            fix = suggest(type, (*_CLASSES, *BLOCKING))
            self._warn_once(
                f'the game does nothing with objects of the class "{one.type or one.class_}". {fix}', one.line
            )
        if type or one.name:
            self._add_thing(one, type, properties, box)
            if not kind and closed:
                self.things[-1] = replace(self.things[-1], outline=tuple(points))
        return figure

    def _position(self, one: saved.Object, look: Look) -> Pair:
        return look.x + one.x * self._scale, look.y + one.y * self._scale

    def _add_tile(
        self, one: saved.Object, kind: TileKind, look: Look, properties: Mapping[str, Any], solid: str | None
    ) -> Figure:
        room = (abs(one.width) * self._scale or kind.own_size[0], abs(one.height) * self._scale or kind.own_size[1])
        size, shift = kind.fitted(room)
        self._huge += max(size) > _HUGE_SIDE
        if self._huge > _MAX_HUGE:
            cause = f"over {_MAX_HUGE} tile objects are more than {_HUGE_SIDE:,} pixels long"
            raise self._file.fault(f"{cause}, which is the limit. Use tile layers.", one.line, "limit")
        left, top = (shift[axis] + (room[axis] - size[axis]) / 2 - kind.anchor[axis] * room[axis] for axis in (0, 1))
        gid = one.gid
        if one.width < 0:  # Tiled mirrors it about its position.
            gid, left = gid ^ FLIP_X, -left - size[0]
        if one.height < 0:
            gid, top = gid ^ FLIP_Y, -top - size[1]
        x, y = self._position(one, look)
        for shape in shapes_of(kind, gid, size, solid):
            points = placed(shape.moved(left, top).points, x, y, one.rotation)
            self.shapes.append(Shape.of(shape.type, points, shape.closed))
        look = replace(
            look,
            tint=(*look.tint[:3], look.tint[3] * min(1, max(0, one.opacity))),
            visible=look.visible and one.visible,
            above=look.above or bool(flag(properties, "above")),
            flat=lies_flat(properties, look.flat),
        )
        box = box_round(placed(placed(rectangle(*size), left, top, 0), x, y, one.rotation))
        return Figure(look, gid, size, one.rotation, box, y)

    def _add_thing(self, one: saved.Object, type: str, properties: Mapping[str, Any], box: Box) -> None:
        left, top, right, bottom = box
        position = Point((left + right) / 2, max((top + bottom) / 2, bottom - 4) if one.gid else (top + bottom) / 2)
        fields = {}
        if model := _MODELS.get(type):
            model = _DoorToOwnMap if model is _Door and ":" not in str(properties.get("to")) else model
            fields = dict(read_properties(self._file, self._info, model, properties, one.line))
            unset = [name for name in model.model_fields if name not in properties]
            for name in properties:
                if name not in model.model_fields and (meant := get_close_matches(name, unset, 1, 0.75)):
                    self._warn_once(f'a {type} has no property "{name}". Did you mean "{meant[0]}"?', one.line)
        elif type == "light":
            given = {"radius": max(right - left, bottom - top) / 2 or 80, **properties}
            light = read_properties(self._file, self._info, Light, given, one.line)
            self.lights.append((light, Point((left + right) / 2, (top + bottom) / 2)))
        self.things.append(Thing(type, str(one.name), position, box, properties, one.line, **fields))

    def _over_template(self, one: saved.Object) -> saved.Object:
        if one.template not in self._templates:
            file = self._file.beside(self._info, one.template, one.line)
            template = saved.load(file, self._info, saved.Template)
            if wanted := template.object.gid:
                if not (gid := template.tileset and self._tiles.borrow(file, template.tileset, wanted)):
                    raise file.fault(_no_tile("the template", wanted), template.object.line, "reference")
                template.object.gid = gid
            self._templates[one.template] = template.object
        base = self._templates[one.template]
        own = {name: getattr(one, name) for name in one.model_fields_set}
        return base.model_copy(
            update={**own, "type": one.type or one.class_ or base.type, "properties": base.properties | one.properties}
        )

    def _warn_once(self, message: str, line: int) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._file.warn(self._info, message, line)


def _no_tile(user: str, gid: int) -> str:
    return f"{user} uses tile {gid & TILE_BITS}, which no tileset has. Choose another tile, or restore the tileset."
