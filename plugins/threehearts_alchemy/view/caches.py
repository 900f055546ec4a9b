"""Draws the caches in the cave, the key that empties one, and the dowsing fork's twitch."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.caches import cache_at_hand, caches_near, middle_of_cache
from threehearts_alchemy.rules.finds import finds_of
from threehearts_alchemy.state import Expedition
from threehearts_art import INK
from threehearts_ui import key_name, prompt
from threehearts_world import Effect, WorldState, draw_effect, to_view

_GOLD = "#ffe0a8"


def draw_caches(game: Game, frame: Frame, run: Expedition, alpha: float) -> None:
    world = game.state(WorldState)
    seconds = world.clock / TICKS_PER_SECOND
    for cache, coffer in caches_near(game, run, (world.camera_x, world.camera_y), VIEW_WIDTH * 0.7, VIEW_HEIGHT * 0.8):
        pose, (x, y) = "empty" if cache.emptied else "open" if cache.opened else "idle", middle_of_cache(cache)
        frame.sprite(coffer.sprite, cache.x, cache.y + 1, pose, seconds, layer=Layer.GROUND, alpha=alpha)
        if not cache.emptied:
            frame.light(x, y, 130, _GOLD if cache.opened else coffer.color, 1.3)
        if not cache.opened and (aura := game.content.of(Effect).get(coffer.aura or "")):
            draw_effect(frame, aura, x, y, seconds / aura.duration, -math.pi / 2, 1, cache.x, repeat=True)
        if 0 < cache.worn < 1:
            frame.rect(round(x) - 11, round(y) - 18, 22, 4, INK, alpha, Layer.EFFECTS)
            frame.rect(round(x) - 10, round(y) - 17, math.ceil(20 * cache.worn), 2, coffer.color, alpha, Layer.EFFECTS)


def draw_cache_cues(game: Game, frame: Frame, run: Expedition) -> None:
    player = game.player
    if cache := cache_at_hand(game, run, player):
        prompt(
            frame, key_name(game, Button.INTERACT), game.text("alchemy.look_in"), *to_view(frame, cache.x, cache.y + 8)
        )
    elif reach := max((find.dowses for find in finds_of(game, run.hero)), default=0) * METRE:
        x, y = player.x, player.y - 11
        sealed = [middle_of_cache(one) for one, _ in caches_near(game, run, (x, y), reach, reach) if not one.opened]
        ahead = [at for at in sealed if at[1] > y - 16 * METRE and 5 * METRE < math.dist(at, (x, y)) < reach]
        if at := min(ahead, key=lambda at: math.dist(at, (x, y)), default=None):
            angle = math.atan2(at[1] - y, at[0] - x)
            far = 30 + 2 * math.sin(game.state(WorldState).clock / 5)
            tip = (x + math.cos(angle) * far, y + math.sin(angle) * far)
            for barb in (angle - 0.6, angle + 0.6):
                frame.line(tip, (tip[0] - math.cos(barb) * 6, tip[1] - math.sin(barb) * 6), 1.5, _GOLD)
