"""Draws the room."""

from threehearts import Frame, Game, Layer
from threehearts_hub.kinds.tuning import tuning
from threehearts_hub.rules.room import LEARNT_AFTER_TICKS, room_spots
from threehearts_hub.state import HubState
from threehearts_hub.view.captions import draw_caption
from threehearts_hub.view.doors import a_door_is_named, draw_doors
from threehearts_hub.view.furnishings import brightness, draw_furnishings
from threehearts_hub.view.residents import draw_residents
from threehearts_hub.view.waking import draw_waking
from threehearts_ui import assists, key_name, prompt
from threehearts_world import WorldState, avatar, draw_actor, draw_banner, draw_place, draw_spots, tile_middle, to_view

_GLOW_RINGS = 10


def draw_room(game: Game, frame: Frame) -> None:
    grid, hub = draw_place(game, frame), game.state(HubState)
    _brighten(game, frame)
    draw_furnishings(game, frame)
    draw_doors(game, frame)
    draw_residents(game, frame)
    if hub.waking is not None:
        draw_waking(game, frame, hub.waking)
        return
    draw_actor(game, frame, game.player, avatar(game).sprite)
    draw_spots(game, frame, room_spots(game))
    if game.paused:
        return
    draw_caption(game, frame)
    if hub.visits == 1 and not a_door_is_named(game):  # The two would be written in one place.
        age, scale = game.state(WorldState).clock - hub.woke_at, assists(game).text_scale
        draw_banner(frame, grid.map.name, game.text("hub.title"), age, top=2, scale=scale)
    if hub.ticks_walked < LEARNT_AFTER_TICKS:
        prompt(
            frame,
            key_name(game, "MOVE"),
            game.text("ui.control.move"),
            *to_view(frame, game.player.x, game.player.y + 12),
        )


def _brighten(game: Game, frame: Frame) -> None:
    rules, share = tuning(game), brightness(game)
    full = (part / 255 * rules.full_strength for part in bytes.fromhex(rules.full_light[1:]))
    red, green, blue = (dim + (lit - dim) * share for dim, lit in zip(frame.ambient, full, strict=True))
    frame.ambient = red, green, blue
    for ring in range(_GLOW_RINGS if share else 0):  # Light alone cannot warm a floor as blue as this.
        radius = rules.glow_radius * (0.4 + 0.6 * share) * (1 - ring / _GLOW_RINGS * 0.7)
        alpha = round(rules.glow_alpha * share / _GLOW_RINGS, 4)
        frame.circle(*tile_middle(*rules.glow_at), radius, rules.glow, alpha, Layer.GROUND, squash=0.47)
