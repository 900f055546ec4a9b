"""Tiled's files as it saves them, in any version. What the game has no use for is passed over."""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from threehearts import Asset
from threehearts_world.tiled.tmx import read_xml

Number = Annotated[float, Field(ge=-(10**7), le=10**7)]
Whole = Annotated[int, Field(ge=-(10**7), le=10**7)]
Count = Annotated[int, Field(ge=0, le=2**32 - 1)]
Pixels = Annotated[int, Field(ge=0, le=8192)]


def _colour(value: Any) -> str:
    """As "aarrggbb", or empty."""
    if not isinstance(value, str) or not re.fullmatch("(#?([0-9a-f]{2}){3,4})?", value.lower()):
        raise ValueError(f'"{value}" is not a colour. Write one like "#ffd700".')
    return value and value.lower().removeprefix("#").rjust(8, "f")


def _properties(given: Any) -> dict[str, Any]:
    if isinstance(given, dict):  # Before Tiled 1.2.
        given = [{"name": name, "value": value} for name, value in given.items() if name != "#line"]
    if not isinstance(given, list | None) or not all(isinstance(one, dict) for one in given or ()):
        raise ValueError("must be a list of names and values. Save the file again from Tiled.")
    return {str(one.get("name", "")).strip().lower(): _typed(one.get("value"), one.get("type")) for one in given or ()}


def _typed(value: Any, type: Any) -> Any:
    if isinstance(value, str) and type == "bool":
        return value.lower() == "true"
    if isinstance(value, str) and type in ("int", "float", "object"):
        try:
            return float(value) if type == "float" else int(value)
        except ValueError:
            return value
    return value


Colour = Annotated[str, BeforeValidator(_colour)]


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    line: int = Field(default=1, alias="#line")
    name: str = ""
    type: str = ""
    class_: str = Field(default="", alias="class")  # Tiled 1.9 alone calls an object's type this.
    properties: Annotated[dict[str, Any], BeforeValidator(_properties)] = Field(default_factory=dict)


class Pictured(Part):
    image: str = ""
    image_line: int = Field(default=0, alias="#image")
    embedded: bool = False
    transparentcolor: Colour = ""


class Place(BaseModel):
    x: Number = 0
    y: Number = 0


class Object(Part, Place):
    template: str = ""
    gid: Count = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    opacity: Number = 1
    visible: bool = True
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    text: Any = None
    polygon: list[Place] = Field(default_factory=list)
    polyline: list[Place] = Field(default_factory=list)


class Chunk(BaseModel):
    line: int = Field(default=1, alias="#line")
    x: Whole = 0
    y: Whole = 0
    width: Count
    height: Count
    data: Any = None


class Layer(Pictured):
    visible: bool = True
    opacity: Number = 1
    tintcolor: Colour = ""
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    mode: str = "normal"
    x: Number = 0
    y: Number = 0
    width: Count | None = None
    height: Count | None = None
    encoding: str = ""
    compression: str = ""
    data: Any = None
    data_line: int = Field(default=0, alias="#data")
    chunks: list[Chunk] = []
    draworder: str = "topdown"
    objects: list[Object] = []
    repeatx: bool = False
    repeaty: bool = False
    layers: list["Layer"] = []


class AnimationFrame(BaseModel):
    tileid: Count
    duration: Count


class Tile(Pictured):
    id: Count
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    animation: list[AnimationFrame] = []
    objectgroup: Layer | None = None


class Tileset(Pictured):
    firstgid: Count = 1
    source: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    margin: Pixels = 0
    spacing: Pixels = 0
    columns: Whole = 0
    tileoffset: Place = Place()
    objectalignment: str = ""
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] = []

    @model_validator(mode="before")
    @classmethod
    def _list_tiles(cls, value: Any) -> Any:
        """Before Tiled 1.2, JSON kept tiles and their properties in two objects, by id."""
        if not isinstance(value, dict):
            return value
        tiles, properties = value.get("tiles", {}), value.get("tileproperties", {})
        if not isinstance(tiles, dict) or not isinstance(properties, dict):
            return value
        ids = [id for id in tiles | properties if id != "#line" and isinstance(tiles.get(id, {}), dict)]
        return {**value, "tiles": [{"id": id, "properties": properties.get(id), **tiles.get(id, {})} for id in ids]}


class Template(Part):
    object: Object
    tileset: Tileset | None = None


class Map(Part):
    width: Count
    height: Count
    tilewidth: Annotated[Pixels, Field(ge=1)]
    tileheight: Annotated[Pixels, Field(ge=1)]
    infinite: bool = False
    renderorder: str = "right-down"
    backgroundcolor: Colour = ""
    parallaxoriginx: Number = 0
    parallaxoriginy: Number = 0
    tilesets: list[Tileset] = []
    layers: list[Layer] = []


P = TypeVar("P", bound=Part)


def load(file: Asset, info: ValidationInfo, model: type[P]) -> P:
    """A map, tileset or template, in XML or JSON whatever its name ends with."""
    wanted = model.__name__.lower()
    if file.data.startswith((b"\x89PNG", b"\xff\xd8", b"PK\3\4", b"\x1f\x8b")):
        raise file.fault(f"this is a picture or an archive, not a Tiled {wanted}. Name the file that Tiled saved.")
    text = file.text
    if not text.strip():
        raise file.fault(f"the file is empty. Save the {wanted} again from Tiled.")
    if text.lstrip().startswith("<"):
        sort, value = read_xml(file, text)
    else:
        value, line_of = file.json(info)
        _note_lines(value, (), line_of)
        sort = value.get("type", wanted) if isinstance(value, dict) else type(value).__name__
    if sort != wanted:
        message = f'this is not a Tiled {wanted}: it holds a "{sort}". Name the file that Tiled saved the {wanted} in.'
        raise file.fault(message, code="invalid")
    if model is Map and (orientation := value.get("orientation", "orthogonal")) != "orthogonal":
        name = "staggered isometric" if orientation == "staggered" else orientation
        message = f"the map is {name}, and only orthogonal maps can be walked. Make it anew as Orthogonal."
        raise file.fault(message, value["#line"], "invalid")
    return file.validate(info, model, value, lambda steps: _line_at(value, steps))


def _note_lines(value: Any, steps: tuple[str | int, ...], line_of: Callable[[tuple[str | int, ...]], int]) -> None:
    if isinstance(value, dict):
        for key, inner in list(value.items()):
            if key in ("image", "data"):
                value[f"#{key}"] = line_of((*steps, key))
            elif key != "properties":
                _note_lines(inner, (*steps, key), line_of)
        value["#line"] = line_of(steps)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            _note_lines(inner, (*steps, index), line_of)


def _line_at(value: Any, steps: tuple[str | int, ...]) -> int:
    line: int = value["#line"]
    for step in steps:
        try:
            value = value[step]
        except (LookupError, TypeError):
            break
        if isinstance(value, dict):
            line = value.get("#line", line)
    return line
