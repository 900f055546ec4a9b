"""The interface's colours."""

from threehearts_art import INK, WHITE

__all__ = ["ACCENT", "DANGER", "EDGE", "GOOD", "INK", "MUTED", "PANEL", "PRIMARY", "TEXT", "TRIM"]

PRIMARY = "#2d1b4e"
TRIM = "#8b4513"
ACCENT = "#ffd700"
PANEL = "#161126"
EDGE = "#6e6090"
TEXT = WHITE
MUTED = "#b3aecb"
DANGER = "#ff8a80"
GOOD = "#8fdc8a"
