"""The interface's colours."""

from threehearts_art import INK, WHITE

__all__ = ["ACCENT", "DANGER", "EDGE", "GOOD", "INK", "MUTED", "PANEL", "PRIMARY", "TEXT", "TRIM"]

PRIMARY = "#2d1b4e"
"""The ground of a chosen row, and of an empty gauge."""
TRIM = "#8b4513"
"""The colour of the rule under a heading."""
ACCENT = "#ffd700"
"""The colour of headings, and of the text of a chosen row."""
PANEL = "#161126"
"""The ground of a box."""
EDGE = "#6e6090"
"""The colour of the edge of a box."""
TEXT = WHITE
"""The colour of ordinary text."""
MUTED = "#b3aecb"
"""The colour of notes, and of other text that matters less."""
DANGER = "#ff8a80"
"""The colour of errors and warnings."""
GOOD = "#8fdc8a"
"""The colour of what is switched on or has gone well."""
