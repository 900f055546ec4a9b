"""Rectangles, and pages of them."""

from typing import NamedTuple

from threehearts import Point


class Rect(NamedTuple):
    """A rectangle on the screen or in the world, in pixels. It is a tuple, so `box(frame, *rect)` draws it."""

    left: float
    """The x of its left edge."""
    top: float
    """The y of its top edge."""
    width: float
    """How far it reaches to the right."""
    height: float
    """How far it reaches down."""

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> "Rect":
        """The rectangle between those four edges."""
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> float:
        """The x of its right edge."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """The y of its bottom edge."""
        return self.top + self.height

    @property
    def middle(self) -> Point:
        """The point at its centre."""
        return Point(self.left + self.width / 2, self.top + self.height / 2)

    def contains(self, x: float, y: float) -> bool:
        """Whether a point is inside. The left and top edges are inside, and the other two are not."""
        return self.left <= x < self.right and self.top <= y < self.bottom

    def overlap(self, other: "Rect") -> float:
        """The area that the two share, in square pixels. It is 0 if they are apart or only touch."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(0, across) * max(0, down)


def page_areas(
    first: Rect, count: int, *, columns: int = 1, rows: int = 1, gap: float = 0, cursor: int = 0
) -> dict[int, Rect]:
    """Lay out `count` rows, cards or tabs in pages of `columns` by `rows`, and return the page that holds `cursor`.

    `first` is the top left one, and the others have its size and stand `gap` apart. The result maps each index on the
    page to its rectangle, which is what `move_cursor`, `hovered` and `confirmed` take.
    """
    size = max(1, columns * rows)
    start = max(0, min(cursor, count - 1)) // size * size
    return {
        start + index: first._replace(
            left=first.left + index % columns * (first.width + gap),
            top=first.top + index // columns * (first.height + gap),
        )
        for index in range(min(size, count - start))
    }
