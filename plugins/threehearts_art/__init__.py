"""Sprites, sounds and the font as content. It draws and plays nothing itself, so it needs no graphics library."""

from threehearts_art.animations import Animation, Cel
from threehearts_art.cover import CoverArt
from threehearts_art.font import LINE_HEIGHT, advance, font_at, text_height, text_width, wrap
from threehearts_art.palette import INK, RAMPS, WHITE
from threehearts_art.sounds import Sound, SoundRef
from threehearts_art.sprites import Sprite, SpriteRef
from threehearts_art.voices import Voice
from threehearts_art.zoom import Zoom

__all__ = [
    "INK",
    "LINE_HEIGHT",
    "RAMPS",
    "WHITE",
    "Animation",
    "Cel",
    "CoverArt",
    "Sound",
    "SoundRef",
    "Sprite",
    "SpriteRef",
    "Voice",
    "Zoom",
    "advance",
    "font_at",
    "text_height",
    "text_width",
    "wrap",
]
