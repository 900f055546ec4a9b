"""What stands where. Nothing here is solid, so no layout can close a way."""

import math
from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

from threehearts import Game, Point
from threehearts_edengo.kinds.discoveries import discoveries_in, room_here, rooms_of
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.regions import At, Region, Site, key_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.making_state import Layout
from threehearts_edengo.state import garden
from threehearts_world import TILE, Grid, tile_middle

Tile = tuple[int, int]
_WATER_WITHIN = 2


class Standing(NamedTuple):
    """A piece with its middle, in tiles."""

    at: At
    piece: Piece

    @property
    def middle(self) -> Point:
        return tile_middle(*self.at)

    def gap(self, other: "Standing") -> float:
        """The tiles between the two. It is negative where they overlap."""
        sizes = zip(self.at, other.at, self.piece.size, other.piece.size, strict=True)
        return max(abs(a - b) - (one + another) / 2 for a, b, one, another in sizes)

    def touches(self, other: "Standing") -> bool:
        """There may be a tile between them, to walk on."""
        return self != other and self.gap(other) <= 1

    def tiles(self, margin: int = 0) -> Iterator[Tile]:
        columns, rows = (
            range(math.floor(at - (size - 1) / 2) - margin, math.ceil(at + (size - 1) / 2) + margin + 1)
            for at, size in zip(self.at, self.piece.size, strict=True)
        )
        return product(columns, rows)


def set_on(tile: Tile, piece: Piece) -> Standing:
    """With its bottom left corner on that tile."""
    return Standing((tile[0] + (piece.size[0] - 1) / 2, tile[1] - (piece.size[1] - 1) / 2), piece)


def tile_of(x: float, y: float) -> Tile:
    return int(x // TILE), int(y // TILE)


def layout_of(game: Game, region: str) -> Layout:
    plot = garden(game).plots.get(region)
    return plot.layout if plot else Layout()


def plain_bed(game: Game) -> Piece:
    return game.content.of(Piece)[tuning(game).making.bed]


def _read(game: Game, placed: dict[str, str]) -> list[Standing]:
    """An absent mod's pieces wait unseen."""
    pieces = game.content.of(Piece)
    places = ((key.partition(","), id) for key, id in placed.items() if id in pieces)
    return [Standing((float(x), float(y)), pieces[id]) for (x, _, y), id in places]


def signature(game: Game, region: str) -> Hashable:
    """It is equal for as long as the pieces stand as they do."""
    layout = layout_of(game, region)
    return region, tuple(layout.pieces.items()), tuple(layout.lifted)


def pieces_of(game: Game, region: str) -> list[Standing]:
    """The region's own beds, and then all that has been placed except paths."""

    def read() -> list[Standing]:
        layout, own = layout_of(game, region), game.content.of(Region)[region].beds
        gone = {*layout.lifted, *layout.pieces}
        return [Standing(at, plain_bed(game)) for at in own if key_of(at) not in gone] + _read(game, layout.pieces)

    return game.cached(("edengo:pieces", signature(game, region)), read)


def placed_here(game: Game) -> list[Standing]:
    """Without the region's own beds."""
    placed = layout_of(game, game.scene).pieces
    if not placed:
        return []
    return game.cached(("edengo:placed", tuple(placed.items())), lambda: _read(game, placed))


def paths_of(game: Game, region: str) -> list[Standing]:
    paths = layout_of(game, region).paths
    return game.cached(("edengo:paths", tuple(paths.items())), lambda: _read(game, paths))


def of_sort(game: Game, sort: str) -> list[Standing]:
    if sort == "path":
        return paths_of(game, game.scene)
    return [one for one in pieces_of(game, game.scene) if one.piece.sort == sort]


def all_beds(game: Game) -> list[At]:
    return [one.at for one in of_sort(game, "bed")]


def piece_on(game: Game, tile: Tile) -> Standing | None:
    """What stands on a tile, or else the path there."""
    return next((one for one in (*pieces_of(game, game.scene), *of_sort(game, "path")) if tile in one.tiles()), None)


def in_the_way(game: Game, region: str, wanted: Standing) -> list[Standing]:
    others = paths_of(game, region) if wanted.piece.sort == "path" else pieces_of(game, region)
    return [other for other in others if other.gap(wanted) < 0]


def pace_underfoot(game: Game) -> float:
    paths = layout_of(game, game.scene).paths
    if not paths or room_here(game):
        return 1
    path = game.content.of(Piece).get(paths.get(key_of(tile_of(*game.player.position)), ""))
    return path.speed if path else 1


def is_by_water(grid: Grid, place: Standing, others: Iterable[Standing]) -> bool:
    return any(grid.tile(*tile).type == "water" for tile in place.tiles(_WATER_WITHIN)) or any(
        other.piece.is_water and other.touches(place) for other in others
    )


def kept_tiles(game: Game, id: str) -> frozenset[Tile]:
    """Where the story and the region's own things need to be seen and reached."""

    def gather() -> Iterator[Tile]:
        region, people = game.content.of(Region)[id], game.content.of(Person)
        wide = [site.at for site in game.content.of(Site).values() if site.region == id]
        wide += filter(None, (region.gate_back, region.gate_on))
        dim = [part for part in region.cast if people[part.person].dim or people[part.person].role != "virtue"]
        held = (*region.sources, *region.lions, *dim, region.mailbox, region.night_garden)
        narrow = [*(one.at for one in held if one), *region.hooks, *filter(None, (region.signpost, region.soil_jar))]
        narrow += [one.at for one in region.fixtures if one.dialogue or one.sprite]
        wide += [room.door for room in rooms_of(game, id).values()]
        narrow += [at for one in discoveries_in(game, id) if not one.room for at in (one.at, one.start) if at]
        for places, margin in ((wide, 1), (narrow, 0)):
            for x, y in places:
                columns = range(math.floor(x) - margin, math.ceil(x) + margin + 1)
                yield from product(columns, range(math.floor(y) - margin, math.ceil(y) + margin + 1))

    return game.cached(("edengo:kept", id), lambda: frozenset(gather()))


def ground_refuses(game: Game, grid: Grid, region: str, wanted: Standing, start: Point) -> str | None:
    """Why the ground cannot take it, as the end of a key of `locale/`. It must be a walk away from `start`."""
    tiles = list(wanted.tiles())
    if any(grid.block_at(*tile_middle(*tile)) for tile in tiles):
        return "ground"
    if grid.next_step(*wanted.middle, *start) is None:
        return "no_way"
    return "kept" if wanted.piece.sort != "path" and not kept_tiles(game, region).isdisjoint(tiles) else None
