"""How a gardener's look and a lion are drawn. The view and the activities both need it."""

import math
from functools import lru_cache
from typing import Literal

from threehearts import Frame, Layer, maths
from threehearts_edengo.kinds.lion_growth import alpha_at, size_at, stage_at
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.state import Look

Gait = Literal["still", "walk", "run"]

PERSON_HEIGHT = 24
LANTERN = "#ffe08a"
_DRAWN_HEIGHTS = {"cub": 18, "grown": 32, "guardian": 50, "bloom": 58}
_WALK_HZ = 3.2
# Bobs a second, and their height. A lion with no gait follows nobody, and drifts on the spot.
_BOBS: dict[Gait | None, tuple[float, float]] = {
    None: (0.4, 1.5),
    "still": (0, 0),
    "walk": (_WALK_HZ, 1),
    "run": (7, 1.5),
}
DIM = "#7f7fb0"


@lru_cache(maxsize=512)
def blend(start: str, end: str, share: float) -> str:
    share = min(1, max(0, share))
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def shadow(frame: Frame, x: float, y: float, radius: float, alpha: float = 1) -> None:
    frame.sprite("edengo:shadow", x, y + 3, layer=Layer.GROUND, scale=(radius / 7, radius / 7), alpha=0.38 * alpha)


def layers_of(look: Look) -> list[tuple[str, str]]:
    """The gardener's sprites from back to front, each with its tint."""
    layers = [("edengo:gardener", "#ffffff"), ("edengo:gardener_hair", look.hair)]
    layers += [("edengo:gardener_clothes", look.clothes), *([(look.accessory, "#ffffff")] if look.accessory else ())]
    return layers


def draw_look(
    frame: Frame,
    look: Look,
    x: float,
    y: float,
    animation: str,
    time: float = 0,
    *,
    layer: Layer = Layer.ACTORS,
    scale: float = 1,
    flip: bool = False,
    dim: bool = False,
    faint: bool = False,
    depth: float | None = None,
) -> None:
    for sprite, tint in layers_of(look):
        color, alpha = (blend(tint, DIM, 0.3), 0.8) if dim else (tint, 0.3 if faint else 1)
        frame.sprite(
            sprite,
            x,
            y,
            animation,
            time,
            layer=layer,
            flip=flip,
            scale=(scale, scale),
            color=color,
            alpha=alpha,
            depth=y - 3 if depth is None else depth,
        )


def lion_scale(level: int) -> float:
    return size_at(level) * PERSON_HEIGHT / _DRAWN_HEIGHTS[stage_at(level)]


def draw_lion(
    frame: Frame,
    lion: Lion,
    level: int,
    x: float,
    y: float,
    seconds: float,
    *,
    lift: float | None = None,
    flip: bool = False,
    gait: Gait | None = None,
    unfolded: float = 1,
    glow: bool = True,
    fade: float = 0,
    tint: str = "#ffffff",
    layer: Layer = Layer.ACTORS,
    depth: float | None = None,
) -> None:
    stage, size = stage_at(level), size_at(level)
    scale = lion_scale(level) * unfolded
    hertz, height = _BOBS[gait]
    top = y - (7 * size if lift is None else lift) - maths.sin(seconds * math.tau * hertz) * height
    frame.sprite(
        lion.sprite,
        x,
        top,
        f"{stage}_walk" if gait in ("walk", "run") else stage,
        seconds * max(1, hertz / _WALK_HZ),
        layer=layer,
        flip=flip,
        scale=(scale, scale),
        color=tint,
        alpha=alpha_at(level) * (1 - fade),
        depth=y if depth is None else depth,
    )
    if glow:
        shadow(frame, x, y, 7 * size, 0.5)
        frame.light(x, top - 10 * size, 50 + 26 * size, blend(lion.color, "#ffffff", 0.5), 1.35)
