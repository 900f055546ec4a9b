"""What the title screen shows of the game: its picture, its logo or title, and its tagline."""

import itertools
import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, maths
from threehearts_art import RAMPS, CoverArt, Zoom, text_height, text_width
from threehearts_ui import theme
from threehearts_ui.fitting import fitted

LEFT = 44
_LOGO_MIDDLE, _MARGIN = 142, 8
_TITLE_SIZES = (40, 34, 28, 22, 18, 14)
_PALE_GOLD = RAMPS["gold"][4]
_SKY = ("#0b0917", "#120e25", "#1a1433", "#231740", "#2d1b4e", "#35255d", "#3c2f6b", "#473c7c", "#524a8c")
# Colour, height and swell as shares of the view's, and waves across it; from the far ridge to the near one.
_RIDGES = (("#2d1b4e", 0.70, 0.07, 1.7), ("#1a1433", 0.79, 0.05, 1.2), ("#0f0c20", 0.89, 0.04, 0.8))
_STARS, _RIDGE_STEPS, _SHADE_STEPS = 60, 80, 24


def heading_bottom(zoom: Zoom) -> int:
    return zoom.height // 2 - 58


def draw_picture(game: Game, frame: Frame) -> None:
    """It takes the place of whatever the frame held."""
    for items in (*frame.layers, frame.lights):
        items.clear()
    frame.look(0, 0)
    if picture := CoverArt.named(game, game.about.picture):
        width, height = picture.size
        scale = max(frame.width / width, frame.height / height)
        left, top = (frame.width - width * scale) / 2, (frame.height - height * scale) / 2
        picture.draw(game, frame, left, top, scale, Layer.GROUND)
        for step in range(_SHADE_STEPS):  # The menu must be legible over any picture.
            frame.rect(0, 0, frame.width * (0.2 + step / 80), frame.height, theme.INK, 0.03, Layer.GROUND)
    game.hook.draw_title_picture(game=game, frame=frame)
    if not any(frame.layers):
        _draw_night(frame, game.tick / TICKS_PER_SECOND)


def _draw_night(frame: Frame, seconds: float) -> None:
    width, height = frame.width, frame.height
    for band, color in enumerate(_SKY):
        frame.rect(0, round(height * 0.72 * (band / len(_SKY)) ** 0.7), width, height, color, 1, Layer.GROUND)
    dot = math.ceil(Zoom((width, height)).factor)
    for star in range(_STARS):
        x, y = star * star * 0.618034 % 1 * width, (star * 0.754878 % 1) ** 1.4 * height * 0.62
        shine = 0.45 + 0.3 * maths.sin(seconds * (0.5 + star % 5 / 4) + star)
        frame.rect(int(x), int(y), dot, dot, theme.TEXT, round(shine, 1), Layer.GROUND)
    for color, level, swell, waves in _RIDGES:
        crest = []
        for step in range(_RIDGE_STEPS + 1):
            angle = step / _RIDGE_STEPS * waves * math.tau + level * 20
            rise = maths.sin(angle) + 0.35 * maths.sin(angle * 2.3 + 1)
            crest.append((width * step / _RIDGE_STEPS, height * (level - swell * rise)))
        for one, other in itertools.pairwise(crest):
            frame.quad((one, other, (other[0], height), (one[0], height)), color, 1, Layer.GROUND)


def draw_heading(game: Game, frame: Frame) -> None:
    zoom, tagline = Zoom(game.about.view), game.text(game.about.tagline)
    bottom, room = heading_bottom(zoom), zoom.width - 2 * LEFT
    size = min(11, max(7, 11 * room / max(1, text_width(tagline, 11))))
    tagline = fitted(tagline, size, room + 1)
    if logo := CoverArt.named(game, game.about.logo):
        (width, height), by = logo.size, zoom.factor
        scale = min(1, room * by / width, (bottom - _MARGIN) * by / height)
        middle = max(_LOGO_MIDDLE, _MARGIN + max(width * scale / by, text_width(tagline, size)) / 2)
        logo.draw(
            game,
            frame,
            round(middle * by) - width * scale // 2,
            round(bottom * by) + 1 - height * scale,
            scale,
            Layer.SCREEN,
        )
        with Zoom.page(frame) as page:
            page.text(tagline, middle, bottom + 6, size, _PALE_GOLD, align="center", outline=True)
    else:
        with Zoom.page(frame) as page:
            _draw_title(page, game.text(game.about.title), bottom, room)
            page.text(tagline, LEFT, bottom + 10, size, _PALE_GOLD, outline=True)


def _draw_title(page: Frame, title: str, bottom: int, room: int) -> None:
    size = next((size for size in _TITLE_SIZES if text_height(title, size, room) <= bottom - 3 * _MARGIN), 12)
    top = bottom - text_height(title, size, room)
    page.text(title, LEFT, top + size / 14, size, RAMPS["gold"][0], width=room, bold=True, outline=True)
    page.text(title, LEFT, top, size, _PALE_GOLD, width=room, bold=True)
    length = min(room, max(130, text_width(title, size)))
    for step in range(_SHADE_STEPS):
        x = LEFT + length * step / _SHADE_STEPS
        page.rect(x, bottom + 2, length / _SHADE_STEPS, 1, theme.ACCENT, 1 - step / _SHADE_STEPS)
