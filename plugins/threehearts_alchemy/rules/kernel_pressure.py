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
    MOST_FLYING,
    MOVED,
    MOVES,
    SOLID,
    STATE,
    TRAITS,
    UP,
    WAITED,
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
# A wall of liquid crumbles, but a spout has rock over it and is fed. An overhang adds its length to _OVER.
_END, _IDLE, _SURFACE, _WALL, _SPOUT, _OVER = range(6)
_LEAST_HEAD, _MOST_RISE, _FOOTING, _HIGHEST_ROOF, _BRINK = 6, 24, 20, 24, 14


@jit()
def _past_liquid(cells: Ints, traits: Ints, x: int, y: int, way: int, most: int) -> int:
    """The state of what ends the liquid above or below a cell."""
    for far in range(1, most + 1):
        if state_at(cells, traits, x, y + way * far) != LIQUID:
            return state_at(cells, traits, x, y + way * far)
    return LIQUID


@jit()
def _role(cells: Ints, traits: Ints, x: int, y: int, side: int) -> int:
    """Only liquid that stands on something presses outwards. What it has pushed over a brink goes with it."""
    if side == UP:
        return _SURFACE
    for back in range(_BRINK):
        at = x + (2 - side) * back
        if state_at(cells, traits, at + 2 - side, y) != LIQUID:
            break
        if SOLID <= _past_liquid(cells, traits, at, y, 1, _FOOTING) <= LIQUID:
            if back:
                return _OVER + back
            if cells[y - 1, x] == EMPTY:
                break
            return _SPOUT if _past_liquid(cells, traits, x, y, -1, _HIGHEST_ROOF) == SOLID else _WALL
    return _IDLE


@jit()
def _is_new_surface(cells: Ints, x: int, y: int) -> bool:
    """It has air above, has not just fallen, and is on no edge that has been followed."""
    return bool((cells[y - 1, x] == EMPTY) & (cells[y, x] != EMPTY) & (cells[y, x] & (MOVES | MOVED) < MOVES))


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


@jit()
def _draw(
    cells: Ints, soon: Ints, traits: Ints, trail: Ints, first: int, end: int, at: int, lowest: int, material: int
) -> int:
    """Take a cell of the material from under the next surface, from `at` on, that is no lower than `lowest`.

    Returns where to look next, or -1 if there was none, and then finds no more.
    """
    for _ in range(end - first if at >= 0 else 0):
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
    top, low, walls, jet = 1 << 30, 0, 0, -1
    for entry in range(first, end):
        if trail[entry, _ROLE] == _SURFACE:
            top, low = min(top, trail[entry, _Y]), max(low, trail[entry, _Y])
        walls += trail[entry, _ROLE] >= _SPOUT
    entry = source = first + dice_at(top, low, tick) % (end - first)
    rises = min((low - top) // 2, _MOST_RISE if walls < 4 else _MOST_RISE // 4) * 4  # Jets spend the pressure.
    for _ in range(end - first):
        entry = entry + 1 if entry + 1 < end else first
        x, y, role = trail[entry, _X], trail[entry, _Y], trail[entry, _ROLE]
        head, material = y - top, cells[y, x] & MATERIAL
        dx, dy = side_of(trail[entry, _SIDE])
        if role == _IDLE or head < 2 or traits[material, STATE] != LIQUID or cells[y + dy, x + dx] != EMPTY:
            continue
        flow, lowest = traits[material, FLOW], min(top + 1 + head // 12, y - 2)
        if role == _SURFACE:
            if rises > 0 and y >= low - (low - top) // 4:
                source = _draw(cells, soon, traits, trail, first, end, source, lowest, material)
                if source >= 0:
                    cells[y - 1, x], rises = material | MOVES, rises - 16 // flow
                    wake(soon, x - 2, y - 3, x + 3, y + 2)
        elif head >= _LEAST_HEAD:
            root = 1
            while root * root < 16 * min(head, 100):
                root += 1
            speed, dice = root * 13 * (4 + flow) // 4, dice_at(x, y, tick)  # As if it had fallen from the surface.
            parts = role - _OVER if role > _OVER else (speed + (dice & 255)) >> FINE
            for part in range(min(parts, MOST_FLYING - flying[0, 0])):
                at, dice = x + dx, dice_at(x, part, dice >> 2)
                if role == _SPOUT:
                    source = _draw(cells, soon, traits, trail, first, end, source, lowest, material)
                    if source < 0:
                        break
                else:
                    at = x - dx * part
                    if cells[y, at] & MATERIAL != material:
                        break
                    cells[y, at] = EMPTY
                    wake(soon, at - 2, y - 2, at + 3, y + 3)
                launch(flying, material, at, y, dx * (speed * (192 + (dice & 63)) >> 8), 24 - (dice >> 8 & 63))
                jet = entry
    return jet


@jit("UniTuple(i8, 2)(i4[:,::1], i4[:,:,::1], i4[:,:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i8)")
def press(cells: Ints, awake: Ints, soon: Ints, traits: Ints, aloft: Ints, notes: Ints, tick: int) -> tuple[int, int]:
    """Call it before `step`. Returns the place of a jet, or 0 and 0."""
    grid, kinds, used = unwrapped(cells, cells.shape[1]), unwrapped(traits, TRAITS), 0
    flying, trail = unwrapped(aloft, WAITED + 1), unwrapped(notes, _ROLE + 1)
    for row in range(awake.shape[0]):
        for column in range(awake.shape[1]):
            for y in range(awake[row, column, 1], awake[row, column, 3]):
                left, right, surfaces = awake[row, column, 0], awake[row, column, 2], 0
                for x in range(left, right):  # This loop takes many cells at once, and rules out most rows.
                    surfaces |= _is_new_surface(grid, x, y)
                for x in range(left, right if surfaces else left):
                    fits = _is_new_surface(grid, x, y) and used + LONGEST_EDGE < len(notes)
                    if fits and state_at(grid, kinds, x, y) == LIQUID:
                        used = _follow(grid, kinds, trail, used, x, y)
    for entry in range(used):
        if trail[entry, _ROLE] == _SURFACE:
            grid[trail[entry, _Y], trail[entry, _X]] &= ~MOVED
    first, jet = 0, -1
    for entry in range(used):
        if trail[entry, _ROLE] == _END:
            jet, first = max(jet, _relieve(grid, soon, kinds, flying, trail, first, entry, tick)), entry + 1
    return (0, 0) if jet < 0 else (trail[jet, _X], trail[jet, _Y])
