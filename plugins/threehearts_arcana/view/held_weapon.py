"""Draws the weapon in the player's hand, at any angle of aim."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.poses import Grip
from threehearts_arcana.rules.weapons import moveset_of
from threehearts_art import Sprite
from threehearts_world import avatar, facing_tag

WAIST = 5  # How far above the floor a weapon is held, and its smear is drawn.
_SHOULDER, _ARM = 3, 6
_HALF_A_HEAD, _CLOSE_TURN = 8, 45
_DEPTH = 0.7  # A step towards the viewer is drawn shorter than one across.
_SHORTEST = 0.72  # of its length, when it points at the viewer


def held_sprite(game: Game, weapon: Item | None) -> str | None:
    return (weapon and weapon.held) or moveset_of(game, weapon).held


def handedness(aim: float) -> int:
    """It is -1 while the player's art is mirrored."""
    return -1 if facing_tag(aim) == "side" and math.cos(aim) < 0 else 1


def draw_held(
    game: Game,
    frame: Frame,
    weapon: str | None,
    grip: Grip,
    aim: float,
    *,
    raised: float = 0,
    other_hand: float | None = None,
    arms: bool = True,
    alpha: float = 1,
) -> None:
    hand, figure = handedness(aim), avatar(game).sprite
    x, floor = math.floor(game.player.x + 0.5), math.floor(game.player.y + 0.5)
    turn, point = (aim + hand * math.radians(degrees) for degrees in (grip.turn, grip.point))
    level, rise = math.cos(math.radians(grip.pitch)), math.sin(math.radians(grip.pitch))
    waist, nearer = floor - WAIST - raised, math.sin(turn) * grip.reach * _DEPTH
    aside = math.cos(turn) * grip.reach
    if facing_tag(aim) != "side" and abs(grip.turn) > _CLOSE_TURN:  # Or a shaft would lie across the face.
        aside = math.copysign(max(abs(aside), _HALF_A_HEAD), aside)
    at = x + aside, waist + nearer - grip.lift
    across, down = math.cos(point) * level, math.sin(point) * level**3 - rise
    angle, length = math.atan2(down, across), min(1, max(_SHORTEST, math.hypot(across, down)))
    depth = floor + (0.2 if nearer + math.sin(point) * level * 6 > -1 else -0.2)
    if not arms and down < 0 and facing_tag(aim) != "up":  # What is carried upright goes behind the head.
        depth = floor - 0.2
    hands = [at]
    if other_hand is not None:
        hands.append((at[0] + math.cos(angle) * other_hand * length, at[1] + math.sin(angle) * other_hand * length))
    drawn = game.content.of(Sprite)[figure].animations  # A mod's player may have neither arm nor hand.
    for palm in hands if arms and "arm" in drawn else ():
        side = math.atan2(palm[1] - waist, palm[0] - x)
        shoulder = x + math.cos(side) * _SHOULDER, waist - 1
        way, long = math.atan2(palm[1] - shoulder[1], palm[0] - shoulder[0]), math.dist(shoulder, palm) / _ARM
        behind = floor - 0.3 if palm[1] < shoulder[1] - 1 else depth - 0.1  # A raised arm must not cross the face.
        frame.sprite(figure, *shoulder, "arm", scale=(long, hand), angle=way, alpha=alpha, depth=behind)
    if weapon:
        seconds = game.tick / TICKS_PER_SECOND
        frame.sprite(weapon, *at, time=seconds, scale=(length, hand), angle=angle, alpha=alpha, depth=depth)
    for palm in hands if "hand" in drawn else ():
        frame.sprite(figure, *palm, "hand", alpha=alpha, depth=depth + 0.1)
