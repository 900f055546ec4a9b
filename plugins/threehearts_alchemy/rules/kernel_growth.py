"""Compiled: where things grow."""

from threehearts_alchemy.rules.kernel import BANDED, EDGE, EMPTY, GAS, MATERIAL, OVERGROWN, Ints, jit, state_at


@jit("void(i4[:,::1], i4[:,::1])")
def overgrow(cells: Ints, traits: Ints) -> None:
    """Mark the floors and roofs of rock that are open to the air now. No face that is bared later is marked."""
    for y in range(1, cells.shape[0]):
        for x in range(1, cells.shape[1] - 1):
            if cells[y, x] == cells[y - 1, x]:
                continue
            for rock in range(y - 1, y + 1):
                material, facing = cells[rock, x] & MATERIAL, state_at(cells, traits, x, 2 * y - 1 - rock)
                if traits[material, BANDED] and material != EDGE and facing in (EMPTY, GAS):
                    cells[rock, x] |= OVERGROWN
