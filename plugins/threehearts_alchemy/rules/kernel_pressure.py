"""Compiled: the pressure in liquids.

It follows the edge of each body of liquid that is awake, and so costs little however deep that is. Cells go from the
highest surface to wherever the body meets air lower down: as a jet from a wall of liquid, and as a rise elsewhere.
"""

from threehearts_alchemy.rules.kernel import (
    DOWN,
    EMPTY,
    FINE,
    FLOW,
    LIQUID,
    MATERIAL,
    MOVED,
    MOVES,
    SOLID,
    STATE,
    TRAITS,
    UP,
    Ints,
    along_edge,
    dice_at,
    jit,
    launch,
    side_of,
    state_at,
    unwrapped,
    wake,
)

LONGEST_EDGE = 1 << 14  # A longer one is followed only so far.
_X, _Y, _SIDE, _ROLE = range(4)  # The columns of `trail`, a row for each place where liquid meets air.
_IDLE, _SURFACE, _WALL, _SPOUT, _END = range(5)  # A spout has rock over it.
_LEAST_HEAD, _MOST_RISE, _FOOTING, _HIGHEST_ROOF = 6, 24, 16, 24


@jit()
def _past_liquid(cells: Ints, traits: Ints, x: int, y: int, way: int, most: int) -> int:
    """The state of what ends the liquid above or below a cell."""
    for far in range(1, most + 1):
        if state_at(cells, traits, x, y + way * far) != LIQUID:
            return state_at(cells, traits, x, y + way * far)
    return LIQUID


@jit()
def _role(cells: Ints, traits: Ints, x: int, y: int, side: int) -> int:
    """Only liquid that stands on something, and has more behind it, presses outwards."""
    if side == UP:
        return _SURFACE
    if cells[y - 1, x] == EMPTY or state_at(cells, traits, x + 2 - side, y) != LIQUID:
        return _IDLE
    if not SOLID <= _past_liquid(cells, traits, x, y, 1, _FOOTING) <= LIQUID:
        return _IDLE
    return _SPOUT if _past_liquid(cells, traits, x, y, -1, _HIGHEST_ROOF) == SOLID else _WALL


@jit()
def _follow(cells: Ints, traits: Ints, trail: Ints, used: int, start_x: int, start_y: int) -> int:
    """Add one body's edge to the trail, and mark its surface as seen. Returns the trail's new length."""
    x, y, side = start_x, start_y, UP
    for _ in range(LONGEST_EDGE):
        dx, dy = side_of(side)
        if side != DOWN and cells[y + dy, x + dx] == EMPTY:
            trail[used, _X], trail[used, _Y], trail[used, _SIDE] = x, y, side
            trail[used, _ROLE] = _role(cells, traits, x, y, side)
            cells[y, x] |= MOVED if side == UP else 0
            used += 1
        x, y, side = along_edge(cells, traits, 1 << LIQUID, x, y, side, 1)
        if x == start_x and y == start_y and side == UP:
            break
    trail[used, _ROLE] = _END
    return used + 1


@jit("i8(i4[:,::1], i4[:,:,::1], i4[:,::1], i4[:,::1], i8, i8, i8, i8, i8)")
def _draw(
    cells: Ints, soon: Ints, traits: Ints, trail: Ints, first: int, end: int, at: int, lowest: int, material: int
) -> int:
    """Take a cell of the material from under the next surface, from `at` on, that is no lower than `lowest`.

    Returns where to look next, or -1 if there was none.
    """
    for _ in range(end - first):
        x, y = trail[at, _X], trail[at, _Y]
        entry, at = at, at + 1 if at + 1 < end else first
        if trail[entry, _ROLE] == _SURFACE and y <= lowest:
            below = y
            while state_at(cells, traits, x, below) == LIQUID and cells[below, x] & MATERIAL != material:
                below += 1
            if cells[below, x] & MATERIAL == material:
                for row in range(below, y, -1):  # What floats on it sinks by a cell.
                    cells[row, x] = cells[row - 1, x]
                cells[y, x], trail[entry, _Y] = EMPTY, y + 1
                wake(soon, x - 2, y - 2, x + 3, below + 3)
                return at
    return -1


@jit()
def _relieve(cells: Ints, soon: Ints, traits: Ints, flying: Ints, trail: Ints, first: int, end: int, tick: int) -> int:
    """Let one body give way to its own weight. Returns the entry of its last jet, or -1."""
    top, low, jet = len(cells), 0, -1
    for entry in range(first, end):
        if trail[entry, _ROLE] == _SURFACE:
            top, low = min(top, trail[entry, _Y]), max(low, trail[entry, _Y])
    start = dice_at(top, low, tick) % (end - first)
    source, rises = first + start, min((low - top) // 2, _MOST_RISE) * 4
    for turn in range(end - first):
        entry = first + start + turn - (end - first if first + start + turn >= end else 0)
        x, y, role = trail[entry, _X], trail[entry, _Y], trail[entry, _ROLE]
        head, material = y - top, cells[y, x] & MATERIAL
        dx, dy = side_of(trail[entry, _SIDE])
        if role == _IDLE or head < 2 or traits[material, STATE] != LIQUID or cells[y + dy, x + dx] != EMPTY:
            continue
        flow, lowest = traits[material, FLOW], min(top + 1 + head // 12, y - 2)
        if role == _SURFACE:
            if rises > 0 and source >= 0 and y >= low - (low - top) // 4:
                source = _draw(cells, soon, traits, trail, first, end, source, lowest, material)
                if source >= 0:
                    cells[y - 1, x], rises = material | MOVES, rises - 16 // flow
                    wake(soon, x - 2, y - 3, x + 3, y + 2)
        elif head >= _LEAST_HEAD:
            root = 1
            while root * root < 16 * min(head, 100):
                root += 1
            speed, dice = root * 13 * (4 + flow) // 4, dice_at(x, y, tick)  # As if it had fallen from the surface.
            for part in range((speed + (dice & 255)) >> FINE):
                dice = dice_at(x, part, dice >> 2)
                if flying[0, 0] + 1 == len(flying):
                    break
                if role == _WALL and part == 0:
                    cells[y, x] = EMPTY
                    wake(soon, x - 2, y - 2, x + 3, y + 3)
                elif source >= 0:
                    source = _draw(cells, soon, traits, trail, first, end, source, lowest, material)
                if source >= 0 or (role == _WALL and part == 0):
                    launch(flying, material, x + dx, y, dx * (speed * (192 + (dice & 63)) >> 8), 24 - (dice >> 8 & 63))
                    jet = entry
    return jet


@jit("UniTuple(i8, 2)(i4[:,::1], i4[:,:,::1], i4[:,:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i8)")
def press(cells: Ints, awake: Ints, soon: Ints, traits: Ints, flying: Ints, trail: Ints, tick: int) -> tuple[int, int]:
    """Call it before `step`. Returns the place of a jet, or 0 and 0."""
    grid, kinds, used = unwrapped(cells, cells.shape[1]), unwrapped(traits, TRAITS), 0
    for row in range(awake.shape[0]):
        for column in range(awake.shape[1]):
            for y in range(awake[row, column, 1], awake[row, column, 3]):
                for x in range(awake[row, column, 0], awake[row, column, 2]):
                    if grid[y - 1, x] or not grid[y, x] or not grid[y + 1, x] or grid[y, x] & MOVED:
                        continue
                    if state_at(grid, kinds, x, y) == LIQUID and used + LONGEST_EDGE < len(trail):
                        used = _follow(grid, kinds, trail, used, x, y)
    for entry in range(used):
        if trail[entry, _ROLE] == _SURFACE:
            grid[trail[entry, _Y], trail[entry, _X]] &= ~MOVED
    first, jet = 0, -1
    for entry in range(used):
        if trail[entry, _ROLE] == _END:
            jet, first = max(jet, _relieve(cells, soon, traits, flying, trail, first, entry, tick)), entry + 1
    return (0, 0) if jet < 0 else (trail[jet, _X], trail[jet, _Y])
