"""Sprites, sounds and fonts as content. It draws and plays nothing itself, so it needs no graphics library."""

from threehearts_art.animations import Animation, Cel
from threehearts_art.breaks import letters, words
from threehearts_art.cover import CoverArt
from threehearts_art.font import LINE_HEIGHT, SetLine, advance, text_height, text_width, typeset, wrap
from threehearts_art.font_files import Font
from threehearts_art.font_stack import fonts_in_use, missing_letters, use_fonts
from threehearts_art.glyph_masks import glyph_mask
from threehearts_art.nanum import font_at
from threehearts_art.palette import INK, RAMPS, WHITE
from threehearts_art.shaping import Glyph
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
    "Font",
    "Glyph",
    "SetLine",
    "Sound",
    "SoundRef",
    "Sprite",
    "SpriteRef",
    "Voice",
    "Zoom",
    "advance",
    "font_at",
    "fonts_in_use",
    "glyph_mask",
    "letters",
    "missing_letters",
    "text_height",
    "text_width",
    "typeset",
    "use_fonts",
    "words",
    "wrap",
]
