"""The light of the hour, and the moment of blooming."""

from itertools import pairwise

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer
from threehearts_edengo.kinds.sprites import blend
from threehearts_edengo.rules.daylight import hour
from threehearts_edengo.rules.map_and_camera import BLOOM_TICKS
from threehearts_edengo.state import garden
from threehearts_ui import assists

_NIGHT = "#6468b4"
_BRIGHTEST, _OWN_HUE, _LAMPLIGHT = 1.18, 0.45, (1, 0.94, 0.9)
_SKY = (
    (0, _NIGHT),
    (4, _NIGHT),
    (5.5, "#c4a4cc"),
    (7, "#ffe0d4"),
    (10, "#ffffff"),
    (16, "#ffffff"),
    (18.5, "#ffc8a0"),
    (20, "#9480bc"),
    (21.5, _NIGHT),
    (24, _NIGHT),
)


def light_the_hour(game: Game, frame: Frame) -> None:
    now = hour(game)
    sky = next(blend(a, b, (now - start) / (end - start)) for (start, a), (end, b) in pairwise(_SKY) if now <= end)
    red, green, blue = (own * part / 255 for own, part in zip(frame.ambient, bytes.fromhex(sky[1:]), strict=True))
    frame.ambient = red, green, blue


def soften_glows(frame: Frame) -> None:
    """A strong glow bleaches the ground, and a pure colour lies on it like a stain. All lean to lamplight."""
    for index, glow in enumerate(frame.lights):
        if peak := max(glow.color):
            level = min(peak, _BRIGHTEST)
            red, green, blue = (
                (own / peak * _OWN_HUE + lamp * (1 - _OWN_HUE)) * level
                for own, lamp in zip(glow.color, _LAMPLIGHT, strict=True)
            )
            frame.lights[index] = Frame.Light(glow.x, glow.y, glow.radius, (red, green, blue))


def draw_blooming(game: Game, frame: Frame) -> None:
    state = garden(game)
    glare = 1.15 - abs((state.clock - state.bloomed_at) / BLOOM_TICKS - 0.5) * 2
    if glare > 0:
        frame.rect(*frame.camera, VIEW_WIDTH, VIEW_HEIGHT, "#fff3d0", glare * 0.8 * assists(game).flash, Layer.EFFECTS)
