"""Draws the player's swings, bursts and bolts."""

import math
from itertools import pairwise

from threehearts import TICKS_PER_SECOND, Frame, Game
from threehearts_arcana.rules.damage import AFTERGLOW_TICKS
from threehearts_arcana.rules.weapons import held_weapon, swing_of
from threehearts_arcana.state import Cut
from threehearts_arcana.view.impacts import draw_burst, draw_gathering
from threehearts_arcana.view.smears import draw_bolt, draw_smash, draw_swing, draw_thrust
from threehearts_art import WHITE
from threehearts_world import TILE, noise

_FLIGHT_HEIGHT = 7  # Shots are drawn this far above the floor that their zones lie on.
_CUT_SHOWN_AHEAD = 20
_WIDEST_THRUST = 24


def draw_cut(game: Game, frame: Frame, cut: Cut) -> None:
    zone, y, swung = cut.zone, cut.zone.y - _FLIGHT_HEIGHT, swing_of(game, cut) is not None
    if cut.age < 0:
        if cut.age > -_CUT_SHOWN_AHEAD and not swung:
            draw_gathering(frame, cut, 1 + cut.age / _CUT_SHOWN_AHEAD)
    elif zone.length and cut.element == "lightning":
        _draw_lightning(frame, cut)
    elif zone.length and (swung or zone.width <= _WIDEST_THRUST):
        draw_thrust(frame, cut)
    elif zone.length:
        draw_burst(frame, cut, cut.age / (cut.lasts + AFTERGLOW_TICKS))
    elif cut.sprite and cut.lies:
        left = min(1, (cut.lasts + AFTERGLOW_TICKS - cut.age) / AFTERGLOW_TICKS)
        frame.sprite(cut.sprite, zone.x, zone.y + 3, time=cut.age / TICKS_PER_SECOND, alpha=left, depth=zone.y)
        frame.light(zone.x, zone.y, 36, cut.color, 1.4 * left)
    elif cut.sprite:
        weapon = held_weapon(game) if swung else None
        draw_bolt(frame, cut, (weapon and weapon.held) or cut.sprite, whirls=cut.pierces and swung)
    else:
        progress = cut.age / (cut.lasts + AFTERGLOW_TICKS)
        if zone.arc < math.tau:
            draw_swing(frame, cut)
        elif swung and cut.heavy and math.dist((zone.x, zone.y), game.player.position) > TILE / 2:
            draw_smash(frame, cut, game.player.position)
        else:
            draw_burst(frame, cut, progress)
        frame.light(zone.x, y, zone.radius * 2.2, cut.color, 1.6 - progress)


def _draw_lightning(frame: Frame, cut: Cut) -> None:
    zone, fade = cut.zone, 1 - cut.age / (cut.lasts + AFTERGLOW_TICKS)
    corners = []
    for along in (*range(0, int(zone.length), 14), zone.length):
        (x, y), aside = zone.point_at(along), (noise(along + cut.age // 4 + zone.x) - 0.5) * min(along, zone.width)
        corners.append((x - math.sin(zone.angle) * aside, y + math.cos(zone.angle) * aside - _FLIGHT_HEIGHT))
    for width, color in ((2 + 3 * fade, cut.color), (1.5, WHITE)):
        for start, end in pairwise(corners):
            frame.line(start, end, width, color, fade + 0.3)
    frame.light(*zone.point_at(zone.length / 2), zone.length * 0.8, cut.color, 1 + fade)
