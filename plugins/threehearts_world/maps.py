"""The kinds that describe a place: `maps`, `tilesets` and `props`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from threehearts import Asset, Color, Content, Data, Flaw, Point, Record, Ref, Text, suggest
from threehearts_art import Sprite, SpriteRef
from threehearts_world.lights import Light
from threehearts_world.measures import MAX_SIDE, TILE, TileType
from threehearts_world.things import Thing

if TYPE_CHECKING:
    from threehearts_world.tiled.plan import Plan

KEEP = " "  # In a map that is laid over another, this shows what lies beneath. Elsewhere it is wall.

Letter = Annotated[str, Field(min_length=1, max_length=1)]


class Prop(Record):
    """A thing that stands on a tile, such as a lamp or a tree."""

    serves_as = "art"

    sprite: SpriteRef
    """The sprite that it is drawn with."""
    solid: bool = False
    """Whether it blocks its tile, as a wall does."""
    flat: bool = False
    """It lies on the floor or hangs on a wall, so actors always cover it."""
    offset: tuple[int, int] = (0, 6)
    """From the middle of its tile to the sprite's origin."""
    shadow: float = Field(default=0, ge=0, le=200)
    """The radius of its shadow, in pixels."""
    light: Light | None = None
    """A light that it gives."""
    effect: Annotated[str, Ref("effects")] | None = None
    """Repeats for ever, where the light is."""


class Tile(Data):
    """What a letter of a layout stands for."""

    type: TileType = "empty"
    """What the tile is to the rules. A wall stops everything, while water, lava and a pit stop only feet."""
    floor: str | None = None
    """An animation of the tileset's sprite, in place of the usual one."""
    prop: Annotated[str, Ref("props")] | None = None
    """A prop that stands on it."""
    solid: bool = False
    """Whether it blocks as a wall does, whatever its type."""
    marker: str | None = None
    """A name by which code finds the place."""


_STANDARD: dict[str, TileType] = {
    ".": "empty",
    "#": "wall",
    KEEP: "wall",
    "~": "water",
    "L": "lava",
    "O": "pit",
    "D": "door",
    "C": "chest",
    "N": "npc",
    "?": "hidden_path",
    "S": "spawn",
    "B": "boss_spawn",
    "E": "exit",
}
STANDARD_LEGEND = {letter: Tile(type=type) for letter, type in _STANDARD.items()}
NEEDED_TAGS = ("floor", "wall_top", "wall_face")


class Tileset(Record):
    """The art that a map of letters is painted with."""

    serves_as = "art"

    sprite: SpriteRef
    """A sprite with an animation for each kind of ground. It needs `floor`, `wall_top` and `wall_face`."""
    door: SpriteRef | None = None
    """The sprite of its doors, with the animations `open` and `shut`."""
    legend: Mapping[Letter, Tile] = {}
    """Letters that every map of this tileset can use."""
    edges: Mapping[str, Annotated[tuple[Color, ...], Field(max_length=8)]] = {}
    """For a tag, the colours of the lines along its border, from the outside in."""
    litter: float = Field(default=0.06, ge=0, le=1)
    """How thickly the sprite's `litter` is scattered on the floor."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuse a sprite that lacks an animation which the tileset needs."""
        tags = content.of(Sprite)[self.sprite].animations
        for tag in NEEDED_TAGS:
            if tag not in tags:
                yield Flaw("sprite", f'"{self.sprite}" has no animation "{tag}". Add one.')
        yield from _check_floors(self.legend, tags)


def _check_floors(legend: Mapping[str, Tile], tags: Mapping[str, object]) -> Iterator[Flaw]:
    for letter, tile in legend.items():
        if tile.floor and tile.floor not in tags:
            yield Flaw(
                f"legend.{letter}.floor", f'the tileset\'s sprite has no "{tile.floor}". {suggest(tile.floor, tags)}'
            )


class HiddenItem(Data):
    """Something to find on a map. The scene that plays the map gives these ids their meaning."""

    item_id: Annotated[str, Ref(follows="items")]
    """The id of what is found."""
    position: tuple[int, int]
    """Its column and row."""
    radius: float = Field(default=20, gt=0)
    """How near the player must come, in pixels."""
    dialogue: Annotated[str, Ref(follows="dialogues")] | None = None
    """A dialogue to play when it is found."""


class Map(Record):
    """Give the rows as `layout` or in a text `file`, with a `tileset`. Or give only `tiled`."""

    name: Text = ""
    """What the player sees it called."""
    tiled: Asset | None = None
    """A map as Tiled saves it, in TMX or JSON."""
    scene: bool = True
    """Whether a Tiled map that no record plays is a scene to walk in. Turn it off to use the map in your own."""
    tileset: Annotated[str, Ref("tilesets")] = ""
    """The art that its rows are painted with."""
    layout: tuple[str, ...] = ()
    """Its rows, with one letter for each tile."""
    file: Asset | None = None
    """A text file that holds its rows."""
    legend: Mapping[Letter, Tile] = {}
    """What its letters stand for, beyond the standard ones and those of its tileset."""
    ambient: Color = "#ffffff"
    """The light that falls where no other does."""
    dust: Color | None = None
    """Motes that drift through the air."""
    hidden_items: tuple[HiddenItem, ...] = ()
    """What can be found on it."""
    width: int = 0
    """How many tiles wide it is. It is measured, so do not give it."""
    height: int = 0
    """How many tiles tall it is. It is measured, so do not give it."""

    _plan: "Plan | None" = None

    @model_validator(mode="after")
    def _measure(self, info: ValidationInfo) -> Self:
        if self.tiled:
            from threehearts_world.tiled.reader import read_map  # Only a mod with such a map pays for the import.

            self._plan = plan = read_map(self.tiled, info)
            looks = {name: value for name, value in plan.looks.items() if name not in self.model_fields_set}
            vars(self).update(looks, layout=(), width=plan.columns, height=plan.rows)
            return self
        if not self.tileset:
            raise Flaw("tileset", 'is missing. Add it, or name a map from Tiled in "tiled".')
        rows = self.layout or (tuple(self.file.text.rstrip("\n").split("\n")) if self.file else ())
        width = max(map(len, rows), default=0)
        if not width:
            raise ValueError('needs rows, in "layout" or in a text "file".')
        if max(width, len(rows)) > MAX_SIDE:
            raise Flaw(
                "layout" if self.layout else "file",
                f"a map is at most {MAX_SIDE:,} tiles each way, which is the limit.",
            )
        vars(self).update(layout=rows, width=width, height=len(rows))
        return self

    @property
    def area(self) -> int:
        """How many tiles it has."""
        return self.width * self.height

    @property
    def things(self) -> tuple[Thing, ...]:
        """The objects of a Tiled map that have a class or a name."""
        return self._plan.things if self._plan else ()

    def middle(self, column: float, row: float) -> Point:
        """The middle of one of its tiles, which in a Tiled map may have any size."""
        width, height = self._plan.cell if self._plan else (TILE, TILE)
        return Point((column + 0.5) * width, (row + 0.5) * height)

    def full_legend(self, content: Content) -> dict[str, Tile]:
        """Every letter that it can use: the standard ones, its tileset's and its own."""
        shared = content.of(Tileset)[self.tileset].legend if self.tileset else {}
        return {**STANDARD_LEGEND, **shared, **self.legend}

    def has(self, content: Content, name: str) -> bool:
        """Whether some tile is of that type, or carries that marker."""
        if self.tiled:
            return any(name in (thing.type, thing.name) for thing in self.things)
        used = set("".join(self.layout))
        return any(
            letter in used and name in (tile.type, tile.marker) for letter, tile in self.full_legend(content).items()
        )

    def lack_of_start(self, content: Content) -> str | None:
        """If it has no place for a player to arrive at, the end of a message that says so and gives the fix."""
        if self.has(content, "spawn"):
            return None
        fix = 'Add an object of the class "spawn" in Tiled.' if self.tiled else 'Add an "S" to its rows.'
        return f'"{self.id}" has no place for the player to start. {fix}'

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuse a letter that no legend has, and a door that leads to no spawn."""
        if self.tiled:
            yield from self._check_doors(self.tiled, content)
            return
        legend = self.full_legend(content)
        yield from _check_floors(self.legend, content.of(Sprite)[content.of(Tileset)[self.tileset].sprite].animations)
        for letter in sorted(set("".join(self.layout)) - legend.keys()):
            row = next(index for index, row in enumerate(self.layout) if letter in row)
            column = self.layout[row].index(letter) + 1
            message = f'"{letter}" (column {column}) is not in the legend. Add it, or use "." or "#".'
            yield Flaw("file", message, (self.file, row + 1)) if self.file else Flaw(f"layout.{row}", message)

    def _check_doors(self, tiled: Asset, content: Content) -> Iterator[Flaw]:
        maps = content.of(Map)
        for door in self.things:
            if door.type != "door" or not door.to or door.to not in maps:
                continue
            if door.spawn:
                names = [thing.name for thing in maps[door.to].things if thing.type == "spawn" and thing.name]
                if door.spawn not in names:
                    message = f'"{door.to}" has no spawn named "{door.spawn}". {suggest(door.spawn, names)}'
                    yield Flaw("tiled", message, (tiled, door.line))
            elif maps[door.to].scene and (fix := maps[door.to].lack_of_start(content)):
                yield Flaw("tiled", f"this door leads to a map, but {fix}", (tiled, door.line))


def plan_of(map: Map) -> "Plan":
    """What was read from the file of a Tiled map."""
    plan = map._plan  # noqa: SLF001 (it is kept from mods, and not from this package)
    assert plan
    return plan
