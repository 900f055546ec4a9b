"""Top-down places: tile maps, movement, collision, health, the camera and effects."""

from threehearts_world.actors import Avatar, Body, avatar, draw_actor, facing_tag, walk
from threehearts_world.bot_moves import choose_row, nudge, push, read_on, tap, walk_to
from threehearts_world.camera import follow, on_screen, pointer_in_world, shake, to_view
from threehearts_world.current_map import current_grid, enter_map
from threehearts_world.effects import (
    Effect,
    EffectRef,
    Flipbook,
    Particles,
    Ring,
    draw_effect,
    draw_effects,
    noise,
    show_effect,
)
from threehearts_world.enclosures import Enclosure, enclose, is_walled_round
from threehearts_world.events import HealEvent
from threehearts_world.grid import Grid
from threehearts_world.health import die, heal, hurt
from threehearts_world.lights import Light
from threehearts_world.maps import HiddenItem, Map, Prop, Tile, Tileset
from threehearts_world.measures import MOST_STAMPED, TILE, tile_middle
from threehearts_world.movement import move, steer
from threehearts_world.popups import popup
from threehearts_world.reach import Reach, places_on, reach_of
from threehearts_world.routes import along_route, route_between
from threehearts_world.scenery import draw_banner, draw_grid, draw_place, shine
from threehearts_world.spots import Spot, draw_spots, nearest_spot, use_spots
from threehearts_world.stages import Staged, maps_to_walk_in
from threehearts_world.state import Popup, Role, ShownEffect, WorldState, advance_clock, hit_stop, slow_motion
from threehearts_world.things import MapRef, Thing

__all__ = [
    "MOST_STAMPED",
    "TILE",
    "Avatar",
    "Body",
    "Effect",
    "EffectRef",
    "Enclosure",
    "Flipbook",
    "Grid",
    "HealEvent",
    "HiddenItem",
    "Light",
    "Map",
    "MapRef",
    "Particles",
    "Popup",
    "Prop",
    "Reach",
    "Ring",
    "Role",
    "ShownEffect",
    "Spot",
    "Staged",
    "Thing",
    "Tile",
    "Tileset",
    "WorldState",
    "advance_clock",
    "along_route",
    "avatar",
    "choose_row",
    "current_grid",
    "die",
    "draw_actor",
    "draw_banner",
    "draw_effect",
    "draw_effects",
    "draw_grid",
    "draw_place",
    "draw_spots",
    "enclose",
    "enter_map",
    "facing_tag",
    "follow",
    "heal",
    "hit_stop",
    "hurt",
    "is_walled_round",
    "maps_to_walk_in",
    "move",
    "nearest_spot",
    "noise",
    "nudge",
    "on_screen",
    "places_on",
    "pointer_in_world",
    "popup",
    "push",
    "reach_of",
    "read_on",
    "route_between",
    "shake",
    "shine",
    "show_effect",
    "slow_motion",
    "steer",
    "tap",
    "tile_middle",
    "to_view",
    "use_spots",
    "walk",
    "walk_to",
]
