"""The `map_places` kind: a region's place on the map of the path, and the landmarks that directions go by."""

from typing import Annotated

from pydantic import Field

from threehearts import Data, Game, Record, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.regions import At, RegionRef

CHART_WIDTH, CHART_HEIGHT = 300, 124
OnChart = tuple[Annotated[float, Field(ge=0, le=CHART_WIDTH)], Annotated[float, Field(ge=0, le=CHART_HEIGHT)]]


class Landmark(Data):
    at: At
    """Its place in the region, in tiles."""
    near: Text
    """What to call the ground round it, such as "by the pond"."""


class MapPlace(Record):
    """Where a region lies on the map of the path. A region that has none is put along the map's foot."""

    region: RegionRef
    at: OnChart
    """Its place on the map, which is 300 by 124 and is shown at twice that size."""
    via: tuple[OnChart, ...] = Field(default=(), max_length=8)
    """The bends of the road that leads to it from the region before."""
    sprite: SpriteRef = "edengo:signpost"
    """Its picture, of about 32 by 20 pixels."""
    animation: str = "idle"
    landmarks: tuple[Landmark, ...] = Field(default=(), max_length=64)
    """While the leaf is switched off, an aim names the nearest of these."""


def map_place_of(game: Game, region: str) -> MapPlace | None:
    places = game.cached("edengo:map_places", lambda: {one.region: one for one in game.content.of(MapPlace).values()})
    return places.get(region)
