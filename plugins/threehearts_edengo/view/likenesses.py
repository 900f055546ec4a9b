"""The player's own gardener, flowers, lion and garden, for the pictures of an ending."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Frame, Game, Point
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person, PersonRef
from threehearts_edengo.kinds.regions import Region, Site, key_of, the_path
from threehearts_edengo.kinds.sprites import draw_look, shadow
from threehearts_edengo.rules.chores.building import is_built
from threehearts_edengo.rules.light import has_bloomed
from threehearts_edengo.rules.making import layout
from threehearts_edengo.rules.making.layout import Standing
from threehearts_edengo.rules.placing_people import free_spots
from threehearts_edengo.state import garden
from threehearts_edengo.view.made import draw_paths, draw_piece
from threehearts_story import Likeness, holds
from threehearts_world import TILE, Grid, draw_grid, tile_middle

_SEEN = (9, 3.5)  # How many tiles a picture shows to each side of its middle, and above and below.
_MARGIN = (200, 120)  # The pixels of map that it needs round that, to pan in.


class Gardener(Likeness):
    """The gardener, as the player has dressed them."""

    animation: str = "idle_down"
    flip: bool = False

    def draw(self, game: Game, frame: Frame, seconds: float) -> None:
        draw_look(frame, garden(game).look, 0, 0, self.animation, seconds, flip=self.flip)


class GrownFlower(Likeness):
    """One stalk of a flower that the player has grown. Their crosses come first, and then the most grown."""

    rank: Annotated[int, Field(ge=0)] = 0
    """Which of them, counted from 0. Past the last, it starts again."""

    def draw(self, game: Game, frame: Frame, seconds: float) -> None:
        flowers, grown = game.content.of(Flower), garden(game).making.grown
        known = [flower for flower in flowers.values() if flower.id in grown] or [next(iter(flowers.values()))]
        known.sort(key=lambda flower: (not flower.parents, -grown.get(flower.id, 0)))
        flower = known[self.rank % len(known)]
        frame.sprite(flower.sprite, 0, 0, flower.animation, seconds + self.rank * 0.4)


class DearestLion(Likeness):
    """The lion with the deepest bond, as a cub."""

    flip: bool = False

    def draw(self, game: Game, frame: Frame, seconds: float) -> None:
        lions, bonds = game.content.of(Lion), garden(game).lions
        if id := max((id for id in bonds if id in lions), key=lambda id: bonds[id].points, default=None):
            frame.sprite(lions[id].sprite, 0, 0, "cub_walk", seconds / 2, flip=self.flip)


class OwnGarden(Likeness):
    """The corner of the path where the player has made most, as they left it, with the gardener at work in it."""

    visitors: tuple[PersonRef, ...] = Field(default=(), max_length=8)
    """They take its seats, and the rest of them stand about."""

    def draw(self, game: Game, frame: Frame, seconds: float) -> None:
        region, heart = best_corner(game)
        state, grid = garden(game), _grid_of(game, region)
        sizes = (grid.width * TILE, grid.height * TILE)
        x, y = (min(max(at, edge), size - edge) for at, edge, size in zip(heart, _MARGIN, sizes, strict=True))
        frame.look(x - frame.width / 2, y - frame.height / 2)
        draw_grid(game, frame, grid)
        pieces, plot = layout.pieces_of(game, region.id), state.plots.get(region.id)
        draw_paths(game, frame, layout.paths_of(game, region.id))
        for one in pieces:
            draw_piece(game, frame, one.piece, plot.beds.get(key_of(one.at)) if plot else None, *one.middle)
        for site in game.content.of(Site).values():
            if site.region == region.id and is_built(game, site.id):
                frame.sprite(site.sprite, *tile_middle(*site.at), time=seconds)
        self._draw_company(
            game, frame, grid, [one for one in pieces if _is_seen(one, Point(x, y))], Point(x, y), seconds
        )

    def _draw_company(
        self, game: Game, frame: Frame, grid: Grid, seen: list[Standing], middle: Point, seconds: float
    ) -> None:
        seats = (Point(one.middle.x + dx, one.middle.y + dy) for one in seen for dx, dy in one.piece.seats)
        spots = _clear_spots(grid, seen, middle)
        x, y = next(spots, middle)
        shadow(frame, x, y, 7)
        draw_look(frame, garden(game).look, x, y + 3, "wave", seconds)
        for index, id in enumerate(self.visitors):
            if at := (seat := next(seats, None)) or next(spots, None):
                shadow(frame, *at, 7)
                pose, sprite = (
                    "sit" if seat else "kneel" if index % 2 else "idle_down",
                    game.content.of(Person)[id].sprite,
                )
                frame.sprite(sprite, at.x, at.y + 3, pose, seconds + index, flip=at.x > middle.x, depth=at.y)


def _grid_of(game: Game, region: Region) -> Grid:
    map = region.bloomed_map if region.bloomed_map and has_bloomed(game, region.id) else region.map
    stamps = tuple((one.map, *one.at) for one in region.overlays if holds(game, one.when))
    return game.cached(("edengo:pictured", map, stamps), lambda: Grid(game.content, map, stamps, False))


def _is_seen(one: Standing, middle: Point) -> bool:
    return all(abs(at - centre) <= seen * TILE for at, centre, seen in zip(one.middle, middle, _SEEN, strict=True))


def _clear_spots(grid: Grid, pieces: list[Standing], middle: Point) -> Iterator[Point]:
    """Where somebody can stand without hiding a piece, or one another."""
    covered = {tile for one in pieces for tile in one.tiles(1)}
    taken: list[Point] = []
    for spot in free_spots(grid, *grid.nearest_free(*middle)):
        apart = all(abs(spot.x - other.x) > 30 for other in taken)
        if apart and abs(spot.y - middle.y) < 2.5 * TILE and layout.tile_of(*spot) not in covered:
            taken.append(spot)
            yield spot


def best_corner(game: Game) -> tuple[Region, Point]:
    """What the player placed counts for most, then their paths and the beds that they brought to flower."""

    def corners() -> Iterator[tuple[int, Region, Point]]:
        for region in the_path(game):
            placed, plot = layout.layout_of(game, region.id).pieces, garden(game).plots.get(region.id)
            flowering = {key for key, bed in plot.beds.items() if bed.blossoms} if plot else set()
            pieces = layout.pieces_of(game, region.id)
            worth = [(one, 4 * (key_of(one.at) in placed) + (key_of(one.at) in flowering)) for one in pieces]
            worth += [(one, 1) for one in layout.paths_of(game, region.id)]
            for centre in pieces[-64:]:
                seen = [(one.middle, count) for one, count in worth if _is_seen(one, centre.middle)]
                x, y = ((min(along) + max(along)) / 2 for along in zip(*(at for at, _ in seen), strict=True))
                yield sum(count for _, count in seen), region, Point(x, y)

    def best() -> tuple[Region, Point]:
        return max(corners(), key=lambda corner: corner[0], default=(0, the_path(game)[0], Point(0, 0)))[1:]

    # The garden's clock stands still during an ending.
    return game.cached(
        ("edengo:best corner", garden(game).clock, *(layout.signature(game, id) for id in game.content["regions"])),
        best,
    )


VERBS = (Gardener, GrownFlower, DearestLion, OwnGarden)
