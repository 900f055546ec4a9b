"""Finds text that a player could not read: `text_problems(frame)` lists it, and an empty list is a pass."""

import itertools
from typing import NamedTuple

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Layer
from threehearts_art import LINE_HEIGHT, missing_letters, typeset

_SLACK = 1.0  # view pixels
# Where the font's ink begins and ends below the top of a line, at size 1.
_INK_TOP, _INK_BOTTOM = 0.2, 1.15
_SMALLEST_BOX = 10


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, other):
        return (
            self.left - _SLACK <= other.left
            and self.top - _SLACK <= other.top
            and other.right <= self.right + _SLACK
            and other.bottom <= self.bottom + _SLACK
        )

    def meets(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > _SLACK and min(self.bottom, other.bottom) - max(self.top, other.top) > _SLACK


SCREEN = Area(0, 0, VIEW_WIDTH, VIEW_HEIGHT)


def _lines(label):
    areas = []
    for row, line in enumerate(typeset(label.text, label.size, label.width, label.align)):
        if line.width:
            left, top = label.x + line.left, label.y + row * label.size * LINE_HEIGHT
            areas.append(Area(left, top + _INK_TOP * label.size, left + line.width, top + _INK_BOTTOM * label.size))
    return areas


def _upright(quad):
    left, top, right, top_right, _, bottom, _, _ = quad.corners
    return Area(left, top, right, bottom) if top == top_right else None


def text_problems(frame, *, allow_cut=False):
    """Labels that leave the screen, overflow the box they start in, overlap, lack a glyph or were cut to fit.

    A box is a nearly opaque rectangle. Text under a later box, or under a shade over the whole screen, is behind
    what the player is reading, so it overlaps nothing. `allow_cut` accepts text that ends in an ellipsis.
    """
    problems, boxes, in_view = [], [], []
    for item in frame.layers[Layer.SCREEN]:
        if type(item) is Frame.Quad and (area := _upright(item)):
            is_box = item.color[3] > 0.9 and min(area.right - area.left, area.bottom - area.top) >= _SMALLEST_BOX
            if area.holds(SCREEN) and item.color[3] > 0.3:
                boxes, in_view = [], []
            elif is_box:
                boxes.append(area)
                in_view = [(text, lines) for text, lines in in_view if not all(map(area.holds, lines))]
        elif type(item) is Frame.Label and item.color[3] > 0 and (lines := _lines(item)):
            first = lines[0]
            x = {"left": first.left + 1, "center": item.x, "right": first.right - 1}[item.align]
            y = (first.top + first.bottom) / 2
            box = next((box for box in reversed(boxes) if box.left < x < box.right and box.top < y < box.bottom), None)
            if not all(map(SCREEN.holds, lines)):
                problems.append(f"{item.text!r} leaves the screen")
            elif box and not all(map(box.holds, lines)):
                problems.append(f"{item.text!r} overflows its box")
            if missing := missing_letters(item.text):
                problems.append(f"{item.text!r} needs glyphs that no font has: {missing}")
            if item.text.endswith("…") and not allow_cut:
                problems.append(f"{item.text!r} was cut to fit")
            in_view.append((item.text, lines))
    for (one, its), (other, theirs) in itertools.combinations(in_view, 2):
        if any(line.meets(another) for line in its for another in theirs):
            problems.append(f"{one!r} overlaps {other!r}")
    return problems
