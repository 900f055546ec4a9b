"""Small worlds of cells with no game round them."""

import functools
from collections import Counter

import numpy as np
from hypothesis import strategies as st

from alchemy.lab import OTHER_REALMS, ids
from support import build
from threehearts_alchemy.rules import kernel
from threehearts_alchemy.rules.kernel_tables import Laws
from threehearts_alchemy.rules.matter import Matter
from threehearts_alchemy.rules.rockfall import Rockfall
from threehearts_alchemy.state import Falls
from threehearts_ui import Rect

SIDE = 128  # Four chunks, so that every property also crosses their borders.
NAMES = "rock ore stone_dust water oil healing_potion flame combustion_gas acid_gas spark"


@functools.cache
def laws():
    return Laws(build(without=OTHER_REALMS).content)


def world(*boxes, side=SIDE):
    """Each box is a material, then left, top, right and bottom in cells."""
    matter = Matter(laws(), np.zeros((side, side), np.int32))
    for name, left, top, right, bottom in boxes:
        matter.fill(Rect.from_edges(left * 2, top * 2, right * 2 - 1, bottom * 2 - 1), *ids(name))
    matter.rockfall = Rockfall(matter, Falls())  # A box that overlaps another cuts nothing loose.
    return matter


def mask(matter, name):
    return matter.cells & kernel.MATERIAL == laws().index[f"alchemy:{name}"]


def census(matter):
    return Counter({name: matter.count(f"alchemy:{name}") for name in NAMES.split()})


def run(matter, ticks):
    return [event for tick in range(ticks) for event in matter.step(tick)]


def settle(matter, most=6000):
    for tick in range(most):
        matter.step(tick)
        if matter.asleep:
            return matter
    raise AssertionError(f"still awake after {most} ticks")


def scenes(*names):
    corner, size = st.integers(1, SIDE - 2), st.integers(1, 40)
    box = st.builds(
        lambda name, x, y, w, h: (name, x, y, x + w, y + h), st.sampled_from(names), corner, corner, size, size
    )
    return st.lists(box, min_size=2, max_size=8)


INERT = scenes("rock", "ore", "stone_dust", "water", "oil")
