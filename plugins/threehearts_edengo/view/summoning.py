"""A resting lion is a seed of light in the gardener's chest. It rises from there when called, and goes back there."""

import math
from typing import NamedTuple

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.lion_growth import size_at
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.state import RISING, Mote, garden

FLIGHT_TICKS, OPEN_TICKS, GROW_TICKS = 30, 14, 30
_CHEST, _TOP = 7, 36  # pixels above the gardener's feet
_SPARKS = 10
_GOLD = "#ffe08a"


class Unfolding(NamedTuple):
    """A lion opens out as a cub where its seed stopped, and then grows on the way to its place."""

    x: float
    y: float
    lift: float
    size: float  # in people's heights
    clear: float


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * min(1, max(0, share)))) / 2


def unfolding(game: Game, at: Mote, size: float, lift: float) -> Unfolding | None:
    """Towards that size and lift. There is none while it is still a seed."""
    seed = next((seed for seed in garden(game).seeds if (seed.name, seed.state) == (at.name, RISING)), None)
    age = game.tick - seed.since - FLIGHT_TICKS if seed else OPEN_TICKS + GROW_TICKS
    if age < 0:
        return None
    opened, left = _eased((age + 2) / OPEN_TICKS), 1 - _eased((age - OPEN_TICKS) / GROW_TICKS)
    return Unfolding(
        at.x + (game.player.x - at.x) * left,
        at.y + (game.player.y - at.y) * left,
        lift + (_TOP - 7 * opened - lift) * left,
        (size + (size_at(1) - size) * left) * opened,
        opened,
    )


def draw_seeds(game: Game, frame: Frame) -> None:
    for seed in garden(game).seeds:
        lion, age = game.content.of(Lion).get(seed.name), game.tick - seed.since
        if lion is None or age >= FLIGHT_TICKS + GROW_TICKS:
            continue
        if age < FLIGHT_TICKS:
            _draw_flight(game, frame, seed, age, lion.color)
        elif seed.state == RISING:
            _draw_scatter(game, frame, (age - FLIGHT_TICKS) / GROW_TICKS, lion.color)


def _place(game: Game, seed: Mote, age: int) -> tuple[float, float]:
    share = _eased(age / FLIGHT_TICKS)
    x, y = game.player.x, game.player.y - _CHEST
    if seed.state == RISING:
        return x + math.sin(share * math.tau) * 3, y - (_TOP - _CHEST) * share
    return x + seed.x * (1 - share), y + seed.y * (1 - share) - math.sin(share * math.pi) * 12


def _draw_flight(game: Game, frame: Frame, seed: Mote, age: int, color: str) -> None:
    for back in (9, 6, 3):
        at = _place(game, seed, age - back)
        frame.sprite("edengo:sparkle", *at, layer=Layer.EFFECTS, color=color, alpha=0.9 - back / 12)
    x, y = _place(game, seed, age)
    frame.circle(x, y, 7, color, 0.4, Layer.EFFECTS)
    frame.sprite("edengo:light_seed", x, y + 5, layer=Layer.EFFECTS, color=_GOLD)
    frame.light(x, y, 50, color, 1.4)


def _draw_scatter(game: Game, frame: Frame, share: float, color: str) -> None:
    far = 26 * math.sqrt(share)
    for index in range(_SPARKS):
        angle = math.tau * index / _SPARKS
        x, y = game.player.x + math.cos(angle) * far, game.player.y - _TOP + math.sin(angle) * far
        frame.sprite("edengo:sparkle", x, y, layer=Layer.EFFECTS, color=color if index % 2 else _GOLD, alpha=1 - share)
