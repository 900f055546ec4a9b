"""Compiled: finding rock that nothing holds, and moving it.

A slab's cells stay in the grid while it falls, marked with its tag, so bodies and liquids meet it as any other rock.
"""

from threehearts_alchemy.kinds.units import Area
from threehearts_alchemy.rules.kernel import (
    DEBRIS,
    EDGE,
    EMPTY,
    FINE,
    GAS,
    LIQUID,
    LOOSE,
    MATERIAL,
    MOVED,
    MOVES,
    POWDER,
    PROPPED,
    SLAB,
    SOLID,
    STATE,
    Ints,
    dice_at,
    jit,
    launch,
    side_of,
    state_at,
)

WIDEST = 224  # cells. Rock that reaches further than this either way is the cave itself, and holds.
_X, _Y, _NEXT_X, _NEXT_Y = range(4)  # The columns of `trail`: every cell that was reached, and those to go on from.
_HELD = -1 << 31  # Like MOVED, it marks a cell only during a search.
_CRACKS_EVERY, _SQUIRTS = 20, 40  # cells


@jit()
def _explore(
    cells: Ints, traits: Ints, trail: Ints, used: int, x: int, y: int, span: int, box: Ints
) -> tuple[int, bool]:
    """Mark the rock that is joined to a cell, until something holds it. It goes straight on, to find that soon."""
    box[0], box[1], box[2], box[3] = x, y, x + 1, y + 1
    trail[used, _X], trail[used, _Y], trail[0, _NEXT_X], trail[0, _NEXT_Y] = x, y, x, y
    cells[y, x] |= MOVED
    used, waiting = used + 1, 1
    while waiting:
        waiting -= 1
        x, y = trail[waiting, _NEXT_X], trail[waiting, _NEXT_Y]
        box[0], box[1], box[2], box[3] = min(box[0], x), min(box[1], y), max(box[2], x + 1), max(box[3], y + 1)
        if cells[y, x] & PROPPED or max(box[2] - box[0], box[3] - box[1]) > span:
            return used, True
        for side in range(3, -1, -1):
            dx, dy = side_of(side)
            cell = cells[y + dy, x + dx]
            if cell & _HELD or cell & MATERIAL == EDGE:
                return used, True
            if traits[cell & MATERIAL, STATE] == SOLID and not cell & (MOVED | LOOSE):
                cells[y + dy, x + dx] |= MOVED
                trail[used, _X] = trail[waiting, _NEXT_X] = x + dx
                trail[used, _Y] = trail[waiting, _NEXT_Y] = y + dy
                used, waiting = used + 1, waiting + 1
    return used, False


@jit()
def _mark(cells: Ints, trail: Ints, first: int, end: int, off: int, on: int) -> None:
    for entry in range(first, end):
        x, y = trail[entry, _X], trail[entry, _Y]
        cells[y, x] = cells[y, x] & ~off | on


@jit("i8(i4[:,::1], i4[:,::1], i4[:,::1], UniTuple(i8, 4), i8, i4[:,::1])")
def find_loose(cells: Ints, traits: Ints, trail: Ints, area: Area, span: int, slabs: Ints) -> int:
    """Tag each piece with a face in the area that nothing holds, and return how many there were.

    Each row of `slabs` offers a tag in its last column, and gets the piece's area in the first four.
    """
    found = used = 0
    for y in range(area[3] - 1, area[1] - 1, -1):
        for x in range(area[0], area[2]):
            if state_at(cells, traits, x, y) != SOLID or cells[y, x] & (LOOSE | _HELD) or found == len(slabs):
                continue
            bare = False
            for side in range(4):
                dx, dy = side_of(side)
                bare |= state_at(cells, traits, x + dx, y + dy) != SOLID or cells[y + dy, x + dx] & LOOSE != 0
            if not bare:
                continue
            if used + (WIDEST + 2) ** 2 > len(trail):
                _mark(cells, trail, 0, used, _HELD, 0)
                used = 0
            end, held = _explore(cells, traits, trail, used, x, y, span, slabs[found])
            _mark(cells, trail, used, end, MOVED if held else MOVED | MOVES, _HELD if held else slabs[found, 4])
            used, found = (end, found) if held else (used, found + 1)
    _mark(cells, trail, 0, used, _HELD, 0)
    return found


@jit("UniTuple(i8, 6)(i4[:,::1], i4[:,::1], UniTuple(i8, 4), i8)")
def weigh(cells: Ints, traits: Ints, area: Area, tag: int) -> tuple[int, int, int, int, int, int]:
    """A slab's cells; how many lie on a solid, a powder and a liquid; and x and y of the lowest that is borne."""
    mass = hard = soft = wet = at_x = at_y = 0
    for y in range(area[1], area[3]):
        for x in range(area[0], area[2]):
            if cells[y, x] & SLAB == tag:
                mass += 1
                if cells[y + 1, x] & SLAB != tag:
                    state = state_at(cells, traits, x, y + 1)
                    hard, soft, wet = hard + (state == SOLID), soft + (state == POWDER), wet + (state == LIQUID)
                    if SOLID <= state <= POWDER:
                        at_x, at_y = x, y
    return mass, hard, soft, wet, at_x, at_y


@jit("void(i4[:,::1], i4[:,::1], i4[:,::1], UniTuple(i8, 4), i8, i8, i8)")
def lower(cells: Ints, traits: Ints, flying: Ints, area: Area, tag: int, speed: int, salt: int) -> None:
    """Move a slab down by a cell. It crumbles where it meets a solid, and squirts out what else is in its way."""
    left, top, right, bottom = area
    for y in range(bottom - 1, top - 1, -1):
        for x in range(left, right):
            cell, under = cells[y, x], cells[y + 1, x]
            if cell & SLAB != tag:
                continue
            state = traits[under & MATERIAL, STATE]
            if state == SOLID:
                under = traits[cell & MATERIAL, DEBRIS]
            else:
                cells[y + 1, x] = cell
            if state == SOLID or (state != EMPTY and state != GAS and speed > 1 << FINE - 1):
                dice, force = dice_at(x, y, salt), 120 + speed * 3 // 4
                way, edge = 1 if 2 * x + (dice >> 16 & 15) > left + right + 6 else -1, x
                while abs(edge - x) < _SQUIRTS and cells[y - 1, edge + way] & SLAB == tag:
                    edge += way
                aside, rise = way * (40 + (dice & 127) * 3 // 2), (30 if state == SOLID else 130) + (dice >> 8 & 127)
                if launch(flying, under, edge, y, force * aside >> 8, -(force * rise >> 8)):
                    under = EMPTY
            cells[y, x] = under | MOVES if under and traits[under & MATERIAL, STATE] != SOLID else under


@jit("void(i4[:,::1], i4[:,::1], UniTuple(i8, 4), i8, b1)")
def come_to_rest(cells: Ints, traits: Ints, area: Area, tag: int, cracks: bool) -> None:
    """Make a slab plain rock again. Cracks run down it as lines of debris, which let its overhangs break away."""
    left, top, right, bottom = area
    pieces = (right - left + _CRACKS_EVERY // 2) // _CRACKS_EVERY
    for crack in range(1, pieces if cracks else 0):
        x = left + (right - left) * crack // pieces + dice_at(crack, top, left) % 7 - 3
        lean = 1 if 2 * x < left + right else -1  # So that the outer piece is wider at its foot, and can drop.
        for y in range(top, bottom):
            if cells[y, x] & SLAB == tag:
                cells[y, x] = traits[cells[y, x] & MATERIAL, DEBRIS]
                x = max(left, min(x + lean * (dice_at(x, y, 4) % 3 == 0), right - 1))
    for y in range(top, bottom):
        for x in range(left, right):
            if cells[y, x] & SLAB == tag:
                cells[y, x] &= ~SLAB
