"""Compiled: cells that are thrown, fly and land.

A cell in flight is out of the grid. It meets walls but no other flying cell, and ends by finding a free cell to be.
"""

from threehearts_alchemy.kinds.units import Area
from threehearts_alchemy.rules.kernel import (
    DEBRIS,
    EMPTY,
    FADES,
    FASTEST,
    FINE,
    GAS,
    GRAVITY,
    HEADS_RIGHT,
    LIQUID,
    LOAD,
    LOOSE,
    MATERIAL,
    MOVES,
    OVERGROWN,
    POWDER,
    RUBBLE,
    SOLID,
    STATE,
    TRAITS,
    UP,
    VX,
    VY,
    WAITED,
    Ints,
    X,
    Y,
    along_edge,
    dice_at,
    jit,
    launch,
    side_of,
    state_at,
    unwrapped,
    wake,
)

RUBBLE_ONE_IN = 22
_SKIDS, _PIERCES, _BOUNCES = 150, 280, 420  # The least speeds for each.
_AIR = 1 << EMPTY | 1 << GAS
_OPEN = _AIR | 1 << POWDER | 1 << LIQUID
_SEEPS, _PATIENCE = 256, 40  # How far it looks for room in a tick, and after how many ticks it looks past walls.


@jit()
def _is_free(cells: Ints, traits: Ints, x: int, y: int) -> bool:
    """Air is, and so is a gas that would soon have faded anyway."""
    material = cells[y, x] & MATERIAL
    return bool(material == EMPTY or (traits[material, STATE] == GAS and traits[material, FADES]))


@jit()
def _bars(cells: Ints, traits: Ints, x: int, y: int, through: int) -> bool:
    """`through` has a bit for each state that does not. Nor does a falling slab, so that its debris gets out."""
    return not (through >> state_at(cells, traits, x, y) & 1 or cells[y, x] & LOOSE)


@jit()
def _seep(cells: Ints, traits: Ints, x: int, y: int, dice: int) -> tuple[int, int]:
    """Towards room: up on a slant, so that many make a heap and no needle, and then along the roof."""
    side, turn, climbing = UP, 1 + (dice & 2), True
    for move in range(_SEEPS):
        if _is_free(cells, traits, x, y):
            break
        buried = state_at(cells, traits, x, y) == SOLID
        climbing = climbing and y > 1 and (buried or state_at(cells, traits, x, y - 1) != SOLID)
        if climbing and move & 3 < dice >> 4 & 3 and not buried:
            if state_at(cells, traits, x + turn - 2, y) == SOLID:
                turn ^= 2
            else:
                x += turn - 2
        elif climbing:
            y -= 1
        elif not buried:
            x, y, side = along_edge(cells, traits, _OPEN, x, y, side, turn)
    return x, y


@jit()
def _on_ring(cells: Ints, traits: Ints, x: int, y: int, radius: int) -> tuple[int, int]:
    """The last resort of a cell whose cavity has been filled behind it: room at that distance, walls or not."""
    for along in range(-radius, radius + 1):
        for side in range(4):
            dx, dy = side_of(side)
            to_x, to_y = x + dx * radius + dy * along, y + dy * radius + dx * along
            if 0 < to_x < cells.shape[1] and 0 < to_y < cells.shape[0] and _is_free(cells, traits, to_x, to_y):
                return to_x, to_y
    return x, y


@jit()
def _travel(cells: Ints, traits: Ints, flying: Ints, row: int, dice: int) -> bool:
    """One tick of flight. Returns whether that was its last."""
    x, y, vx, vy = flying[row, X], flying[row, Y], flying[row, VX], min(flying[row, VY] + GRAVITY, FASTEST)
    state, rising, grounded = traits[flying[row, LOAD], STATE], vy < 0, False
    # A splash or a blast gets out from under the surface, and a jet drives on into a pool.
    through = _AIR | (rising or abs(vx) > _PIERCES) << LIQUID | (rising and state == POWDER) << POWDER
    if _bars(cells, traits, x >> FINE, y >> FINE, through):
        return True
    if _bars(cells, traits, x >> FINE, y >> FINE, _AIR):
        vx, vy = vx - (vx >> 5), vy - (vy >> 4) - GRAVITY * (not rising)
    dx, dy = vx >> 2, vy >> 2
    for _ in range(4):  # In quarters, each a cell at most.
        to_x, above = (x + dx) >> FINE, (y >> FINE) - 1
        if not _bars(cells, traits, to_x, y >> FINE, through):
            x += dx
        elif _bars(cells, traits, to_x, above, through) or _bars(cells, traits, x >> FINE, above, through):
            vx, vy, dx = -vx >> 3, max(vy - (abs(vx) * (dice >> 8 & 15) >> 4), -FASTEST), 0  # A wall turns it upwards.
        else:
            x, y, vx = x + dx, y - (1 << FINE), vx - (vx >> 3)
        if _bars(cells, traits, x >> FINE, (y + dy) >> FINE, through):
            grounded, vy, dy = dy > 0, max(vy, 0), 0
        y += dy
    if grounded:
        if vy > _BOUNCES and dice & 3 == 0:
            vx, vy, grounded = (vx >> 1) + (dice >> 12 & 255) - 128, -(vy * (3 + (dice >> 2 & 3)) >> 4), False
        elif abs(vx) > _SKIDS and state == LIQUID:
            vx, vy, grounded = vx - (vx >> 4), 0, False
    flying[row, X], flying[row, Y], flying[row, VX], flying[row, VY] = x, y, vx, vy
    return grounded


@jit("void(i4[:,::1], i4[:,:,::1], i4[:,::1], i4[:,::1], i8)")
def fly(cells: Ints, soon: Ints, traits: Ints, aloft: Ints, tick: int) -> None:
    """Move all that is in flight, and put back in the grid what has come down."""
    grid, kinds, kept = unwrapped(cells, cells.shape[1]), unwrapped(traits, TRAITS), 0
    flying = unwrapped(aloft, WAITED + 1)
    for row in range(1, flying[0, 0] + 1):
        dice = dice_at(flying[row, X], flying[row, Y] + row, tick)
        if flying[row, WAITED] or _travel(grid, kinds, flying, row, dice):
            x, y, load = flying[row, X] >> FINE, flying[row, Y] >> FINE, flying[row, LOAD]
            if kinds[load, STATE] == POWDER and state_at(grid, kinds, x, y) == LIQUID:
                grid[y, x], load = load, grid[y, x] & MATERIAL
                wake(soon, x - 2, y - 2, x + 3, y + 3)
            if flying[row, WAITED] < _PATIENCE:
                x, y = _seep(grid, kinds, x, y, dice)
            else:
                x, y = _on_ring(cells, traits, x, y, (flying[row, WAITED] - _PATIENCE) % max(cells.shape))
            if _is_free(grid, kinds, x, y):
                heading = MOVES | (HEADS_RIGHT if flying[row, VX] > 0 else 0)
                grid[y, x] = load | (0 if kinds[load, STATE] == SOLID else heading)
                wake(soon, x - 2, y - 2, x + 3, y + 3)
                continue
            flying[row, X], flying[row, Y], flying[row, LOAD] = x << FINE, y << FINE, load
            flying[row, WAITED] += 1
        kept += 1
        for column in range(WAITED + 1):
            flying[kept, column] = flying[row, column]
    flying[0, 0] = kept


@jit("i8(i4[:,::1], i4[:,::1], i4[:,::1], UniTuple(i8, 4), i8, i8, i8, i8, i8)")
def scatter(
    cells: Ints, traits: Ints, flying: Ints, area: Area, state: int, vx: int, vy: int, out: int, salt: int
) -> int:
    """Throw the area's cells of one state, at up to that speed and away from its middle. Returns how many went.

    Of solids it throws only those that are loose, as their debris.
    """
    left, top, right, bottom = area
    thrown = 0
    for y in range(top, bottom):
        for x in range(left, right):
            if state_at(cells, traits, x, y) == state and (state != SOLID or cells[y, x] & LOOSE):
                dice, load = dice_at(x, y, salt), traits[cells[y, x] & MATERIAL, DEBRIS]
                aside = out * (2 * x + 1 - left - right + (dice >> 8 & 3) - (dice >> 10 & 3)) // (right - left)
                share = 96 + (dice & 127) + (dice >> 16 & 31)
                if launch(flying, load, x, y, (vx + aside) * share >> 8, vy * share >> 8):
                    cells[y, x], thrown = EMPTY, thrown + 1
                elif state == SOLID:
                    cells[y, x] = load
    return thrown


@jit()
def _length(x: int, y: int) -> int:
    """Near enough, and never 0."""
    return max(abs(x), abs(y), 1) + min(abs(x), abs(y)) * 3 // 8


@jit("void(i4[:,::1], i4[:,::1], i4[:,::1], UniTuple(i8, 4), i8, i8, i8, i8, i8)")
def burst(
    cells: Ints, traits: Ints, flying: Ints, area: Area, at_x: int, at_y: int, radius: int, speed: int, salt: int
) -> None:
    """Break the solids within a radius, and throw them with all that lies loose round them, towards the open air."""
    left, top, right, bottom = area
    open_x, open_y, reach = 0, -radius * radius, radius * 4 // 3
    for y in range(top, bottom):
        for x in range(left, right):
            if not _bars(cells, traits, x, y, _AIR):
                open_x, open_y = open_x + x - at_x, open_y + y - at_y
    opening = _length(open_x, open_y)
    open_x, open_y = open_x * speed // opening, open_y * speed // opening
    for y in range(top, bottom):
        for x in range(left, right):
            material, dx, dy, dice = cells[y, x] & MATERIAL, x - at_x, y - at_y, dice_at(x, y, salt)
            state = traits[material, STATE]
            edge = (radius if state == SOLID else reach) * 4 - (dice >> 28) % 3
            if state in (EMPTY, GAS) or (dx * dx + dy * dy) * 16 > edge * edge:
                cells[y, x] &= ~OVERGROWN
                continue
            load = traits[material, RUBBLE] if state == SOLID and dice % RUBBLE_ONE_IN == 0 else EMPTY
            load = load or traits[material, DEBRIS]
            far, share = _length(dx, dy), 110 + (dice >> 8 & 127) + (dice >> 16 & 31)
            vx, vy = dx * speed // far, dy * speed // far
            inwards = min(0, (vx * open_x + vy * open_y) // max(1, speed))  # That part rebounds.
            vx, vy = vx - open_x * inwards // max(1, speed), vy - open_y * inwards // max(1, speed)
            vx, vy = (vx * 5 + open_x * 6) * share >> 11, (vy * 5 + open_y * 6 - speed * 2) * share >> 11
            cells[y, x] = EMPTY if launch(flying, load, x, y, vx, vy) else load


@jit("UniTuple(i8, 2)(i4[:,::1], i4[:,::1], UniTuple(i8, 4))")
def current(traits: Ints, flying: Ints, area: Area) -> tuple[int, int]:
    """How many cells of liquid are flying through the area, and the sum of their speeds to the right."""
    count = total = 0
    for row in range(1, flying[0, 0] + 1):
        x, y = flying[row, X] >> FINE, flying[row, Y] >> FINE
        if area[0] <= x < area[2] and area[1] <= y < area[3] and traits[flying[row, LOAD], STATE] == LIQUID:
            count, total = count + 1, total + flying[row, VX] * (flying[row, WAITED] == 0)
    return count, total
