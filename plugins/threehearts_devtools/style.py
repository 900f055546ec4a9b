"""What the tools' panels share."""

from collections.abc import Iterable

from threehearts import Frame
from threehearts_art import text_width
from threehearts_ui import Rect, keycap, theme

SIZE, ROW = 7, 10
SMALL = 6.5
TEAL = "#54cdc8"
_GAP = 9


def inside(area: Rect, point: tuple[int, int] | None) -> bool:
    return point is not None and area.contains(*point)


def legend(frame: Frame, keys: Iterable[tuple[str, str, bool]], middle: float, y: float) -> None:
    """Keys, each with its label, which is lit while its tool is on."""
    laid = [(key, label, lit, max(12, round(text_width(key, 7)) + 7)) for key, label, lit in keys]
    x = round(middle - (sum(cap + 3 + text_width(label, SMALL) + _GAP for _, label, _, cap in laid) - _GAP) / 2)
    for key, label, lit, cap in laid:
        keycap(frame, key, x + cap / 2, y)
        frame.text(label, x + cap + 3, y + 1.5, SMALL, theme.ACCENT if lit else theme.MUTED, bold=lit)
        x += round(cap + 3 + text_width(label, SMALL) + _GAP)
