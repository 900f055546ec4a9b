"""All jitted code, since numba's cache misses edits to callees in other files. Importing this compiles it.

A cell is 32 bits: its material, how many more sideways moves it may make, which way it heads, whether it has moved
on this tick, and the reach and timer of a charge. Sideways moves are only earned by falling, so pools come to rest.
The grid's outermost cells are a solid that nothing breaks, so no rule checks bounds.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from threehearts_alchemy.kinds.units import CHUNK
from threehearts_alchemy.rules.kernel_cache import kernel_cache

Ints = NDArray[np.int32]
Bytes = NDArray[np.uint8]
Function = TypeVar("Function", bound=Callable[..., Any])

EMPTY, SOLID, POWDER, LIQUID, GAS = range(5)
EDGE = MATERIAL = 0xFF
MOVES_AT, MOST_MOVES = 8, 63
MOVES, HEADS_RIGHT, MOVED = MOST_MOVES << MOVES_AT, 1 << 14, 1 << 15
REACH_AT, TIMER_AT = 16, 24
FRESH, LIVE = 30, 18  # A charge's timer counts down. It hurts until LIVE, and bars a new charge until 0.
CERTAIN = 1 << 16

# The columns of `traits`, a row for each material, and of `rules`, a row for each reaction.
STATE, DENSITY, FLOW, FALL, FADES, LINGERS, REMAINS, REMAINS_CHANCE, CONDUCTS, REACTS, ACTS = range(11)
OPACITY, GLOW, BANDED = range(11, 14)
TRAITS = 16
NEVER, BY_FALLING, ALWAYS = range(3)  # ACTS
CHANCE, A_LEAVES, B_LEAVES, GIVES, GIVES_CHANCE, CHARGE = range(6)

_PUSH = 3  # cells, for each of a liquid's flow
_WAKE_X, _WAKE_Y = 18, 4  # How far one cell's turn reaches, and one more.
_HARD = 1000
RAGGED = 64  # How many rows the border between two bands wanders over.
PAD, BLOCK, TILE = 16, 8, 256  # The painter's margin, its unit of glow, and the side of its textures.
_DEEPEST, _FIERY, _FUEL = 48, 128, 60
_INK, _SMOKE = 0x17090B, 0x686068

_config: Any = numba.config
_config.CACHE_DIR = str(kernel_cache())


def _jit(signature: str | None = None) -> Callable[[Function], Function]:
    """With a signature it is an entry point. Nothing here allocates, and counting references would halve the speed."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    options |= {"cache": True} if signature else {"no_cpython_wrapper": True, "forceinline": True}
    return cast("Callable[[Function], Function]", numba.njit(signature, **options))


@_jit()
def _dice(x: int, y: int, tick: int) -> int:
    bits = (x * 374761393 + y * 668265263 + tick * 1442695041) & 0xFFFFFFFF
    bits = ((bits ^ (bits >> 15)) * 1274126177) & 0xFFFFFFFF
    bits = ((bits ^ (bits >> 13)) * 1103515245) & 0xFFFFFFFF
    return bits ^ (bits >> 16)


def _unwrapped_in_llvm(typing: Any, table: Any, width: Any) -> Any:
    """The same memory with a shape of nothing, so that the compiler drops its test for negative indexes."""
    view = table.copy(layout="A")

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, number = context.make_array(view)(context, builder, arguments[0]), arguments[1].type
        array.shape = array.shape.type(None)
        array.strides = builder.insert_value(array.strides.type([4, 4]), builder.mul(arguments[1], number(4)), 0)
        return array._getvalue()  # noqa: SLF001 (numba's own way)

    return view(table, numba.intp), build


_unwrapped: Callable[[Ints, int], Ints] = cast(Any, intrinsic)(_unwrapped_in_llvm)


# The step.


@_jit("void(i4[:,:,::1], i8, i8, i8, i8)")
def wake(awake: Ints, left: int, top: int, right: int, bottom: int) -> None:
    """Grow each chunk's awake rectangle to hold its part of this one."""
    left, right = max(left, 1), min(right, awake.shape[1] * CHUNK - 1)
    top, bottom = max(top, 1), min(bottom, awake.shape[0] * CHUNK - 1)
    if left >= right or top >= bottom:
        return
    for row in range(top // CHUNK, (bottom - 1) // CHUNK + 1):
        for column in range(left // CHUNK, (right - 1) // CHUNK + 1):
            x0, x1 = max(left, column * CHUNK), min(right, column * CHUNK + CHUNK)
            y0, y1 = max(top, row * CHUNK), min(bottom, row * CHUNK + CHUNK)
            if awake[row, column, 2]:
                x0, y0 = min(x0, awake[row, column, 0]), min(y0, awake[row, column, 1])
                x1, y1 = max(x1, awake[row, column, 2]), max(y1, awake[row, column, 3])
            awake[row, column, 0], awake[row, column, 1], awake[row, column, 2], awake[row, column, 3] = x0, y0, x1, y1


@_jit()
def _side(index: int) -> tuple[int, int]:
    sign = (index & 2) - 1
    return (sign, 0) if index & 1 else (0, sign)


@_jit()
def _count(tally: Ints, rule: int, x: int, y: int) -> None:
    tally[rule, 0] += 1
    tally[rule, 1], tally[rule, 2] = x, y


@_jit()
def _conduct(cells: Ints, traits: Ints, pairs: Ints, rules: Ints, tally: Ints, x: int, y: int, dice: int) -> None:
    """A fresh charge runs on into conductors, and touches all else as the material that it carries would."""
    cell = cells[y, x]
    carried, reach = traits[cell & MATERIAL, CONDUCTS], (cell >> REACH_AT) & 0xFF
    for side in range(4):
        dx, dy = _side(side)
        for far in range(1, min(reach, 1 + ((dice >> (side * 4)) & 15) % 3) + 1):
            at_x, at_y = x + dx * far, y + dy * far
            other = cells[at_y, at_x]
            if traits[other & MATERIAL, CONDUCTS] != carried:
                rule = pairs[carried, other & MATERIAL] - 1
                if rule >= 0 and far == 1:
                    cells[at_y, at_x] = rules[rule, A_LEAVES] | MOVED
                    _count(tally, rule, x, y)
                break
            if other >> TIMER_AT == 0:
                cells[at_y, at_x] = (other & 0xFFFF) | MOVED | (reach - far) << REACH_AT | FRESH << TIMER_AT


@_jit()
def _react(cells: Ints, pairs: Ints, rules: Ints, tally: Ints, x: int, y: int, dice: int) -> int:
    """0 with nothing to react with, 1 while it waits for its chance, and 2 if that is the end of its turn."""
    material = cells[y, x] & MATERIAL
    for turn in range(4):
        dx, dy = _side(turn + (dice >> 28))
        other = cells[y + dy, x + dx]
        rule = pairs[material, other & MATERIAL] - 1
        if rule < 0:
            continue
        roll = _dice(x, y, dice >> 2)
        if roll & 0xFFFF < rules[rule, CHANCE]:
            made = rules[rule, A_LEAVES]
            if made == other & MATERIAL:
                made = other
            if rules[rule, CHARGE] and made and made >> TIMER_AT == 0:
                made = (made & 0xFFFF) | rules[rule, CHARGE] << REACH_AT | FRESH << TIMER_AT
            cells[y + dy, x + dx], cells[y, x] = made | MOVED, rules[rule, B_LEAVES] | MOVED
            _count(tally, rule, x, y)
            return 2
        if not rules[rule, GIVES]:
            return 1
        if roll >> 16 < rules[rule, GIVES_CHANCE]:  # Upwards, and along the surface, which is how fire spreads.
            beside = x + ((dice >> 12) & 2) - 1
            along = y + 1 if cells[y, beside] == EMPTY == cells[y + 1, beside] else y
            for at_x, at_y in ((x + (dice >> 4) % 3 - 1, y - 1), (beside, along)):
                if cells[at_y, at_x] & MATERIAL == EMPTY:
                    cells[at_y, at_x] = rules[rule, GIVES] | MOVES | MOVED
        return 2
    return 0


@_jit()
def _yields(traits: Ints, material: int, other: int) -> bool:
    """Whether a cell of `other` makes way for one of `material`."""
    other &= MATERIAL
    mine, theirs = traits[material, STATE], traits[other, STATE]
    if theirs == mine:
        return bool(
            mine != POWDER and (traits[material, DENSITY] - traits[other, DENSITY]) * traits[material, FALL] > 0
        )
    return bool(theirs == EMPTY or theirs > mine)


@_jit()
def _opening(cells: Ints, traits: Ints, x: int, y: int, way: int) -> int:
    """Where a cell can go to that side, or else x. A liquid with more on top of it pushes through its own kind."""
    material, to_x = cells[y, x] & MATERIAL, x + way
    if traits[material, STATE] == LIQUID and cells[y - 1, x] & MATERIAL == material:
        for _ in range(_PUSH * traits[material, FLOW]):
            if cells[y, to_x] & MATERIAL != material:
                break
            to_x += way
    return to_x if _yields(traits, material, cells[y, to_x]) else x


@_jit()
def _move(cells: Ints, traits: Ints, x: int, y: int, dice: int) -> bool:
    cell = cells[y, x]
    material = cell & MATERIAL
    state, fall = traits[material, STATE], traits[material, FALL]
    restless = state == GAS and traits[material, FADES] > 0 and not traits[material, LINGERS]
    way = ((dice >> 16) & 2) - 1
    for attempt in range(3):
        # A gas wavers: half the time it tries a slant first.
        turn = (attempt + 1) % 3 if state == GAS and dice & (1 << 18) else attempt
        to_x, to_y = x + (0 if turn == 0 else way if turn == 1 else -way), y + fall
        other = cells[to_y, to_x]
        if not _yields(traits, material, other) or (turn and traits[cells[y, to_x] & MATERIAL, STATE] == SOLID):
            continue
        if (state == GAS or traits[other & MATERIAL, STATE] == LIQUID) and (dice >> 20) & 3 == 0:
            return True
        if state != GAS and turn == 0 and other == EMPTY and cells[to_y + fall, x] == EMPTY and (dice >> 22) & 3:
            to_y += fall
        if state != POWDER:
            cell = (cell & ~HEADS_RIGHT) | MOVES | (HEADS_RIGHT if (to_x - x if turn else way) > 0 else 0)
            for beside in range(x - 1, x + 2, 2):
                if cells[y, beside] & MATERIAL == material:
                    cells[y, beside] |= MOVES
        cells[to_y, to_x], cells[y, x] = cell | MOVED, (other | MOVES | MOVED) if other & MATERIAL else EMPTY
        return True
    moves = 2 if restless else (cell & MOVES) >> MOVES_AT
    if state == POWDER or moves == 0:
        return False
    if not restless:
        way = 1 if cell & HEADS_RIGHT else -1
    to_x = _opening(cells, traits, x, y, way)
    if to_x == x:
        way = -way
        to_x = _opening(cells, traits, x, y, way)
        if to_x == x:
            cells[y, x] = cell & ~(MOVES | HEADS_RIGHT)
            return False
    for _ in range(traits[material, FLOW] - 1):
        if _yields(traits, material, cells[y + fall, to_x]) or not _yields(traits, material, cells[y, to_x + way]):
            break
        to_x += way
    heading = (moves - 1) << MOVES_AT | (HEADS_RIGHT if way > 0 else 0)
    behind = cells[y, x - way]
    if behind & MATERIAL == material and behind & MOVES < heading & MOVES:  # It follows, so a layer peels off whole.
        cells[y, x - way] = (behind & ~(MOVES | HEADS_RIGHT)) | heading
    cells[y, x] = cells[y, to_x]
    cells[y, to_x] = (cell & ~(MOVES | HEADS_RIGHT)) | heading | MOVED
    return True


@_jit()
def _is_idle(cells: Ints, traits: Ints, x: int, y: int) -> bool:
    """The quick test that most cells stop at: empty space, rock, and the still depths of a pool."""
    cell = cells[y, x]
    if cell >= MOVED:
        return bool(cell & MOVED)
    acts = traits[cell & MATERIAL, ACTS]
    return bool(
        acts == NEVER
        or (
            acts == BY_FALLING
            and cell <= MATERIAL
            and cell == cells[y + 1, x - 1] == cells[y + 1, x] == cells[y + 1, x + 1]
        )
    )


@_jit()
def _turn(cells: Ints, traits: Ints, pairs: Ints, rules: Ints, tally: Ints, x: int, y: int, tick: int) -> bool:
    """One cell's turn. True keeps its surroundings awake."""
    cell, dice = cells[y, x], _dice(x, y, tick)
    material, timer = cell & MATERIAL, cell >> TIMER_AT
    busy = timer > 0
    if busy:
        if timer == FRESH and traits[material, CONDUCTS]:
            _conduct(cells, traits, pairs, rules, tally, x, y, dice)
        cells[y, x] = (cell & 0xFFFF) | (timer - 1) << TIMER_AT
    if traits[material, REACTS]:
        contact = _react(cells, pairs, rules, tally, x, y, dice)
        if contact == 2:
            return True
        busy = busy or contact == 1
    if traits[material, FADES] and (cell & MOVES or not traits[material, LINGERS]):
        busy = busy or not traits[material, LINGERS]
        if dice & 0xFFFF < traits[material, FADES]:
            leaves = dice >> 16 < traits[material, REMAINS_CHANCE]
            cells[y, x] = traits[material, REMAINS] | MOVED if leaves else EMPTY
            return True
    return (traits[material, STATE] != SOLID and _move(cells, traits, x, y, dice)) or busy


@_jit("i8(i4[:,::1], i4[:,:,::1], i4[:,:,::1], u1[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i8)")
def step(
    cells: Ints,
    awake: Ints,
    soon: Ints,
    changed: Bytes,
    traits: Ints,
    pairs: Ints,
    rules: Ints,
    tally: Ints,
    events: Ints,
    tick: int,
) -> int:
    """Advance what is awake. Returns how many rows of `events` it filled with a reaction, a count, x and y."""
    rows, columns = changed.shape
    found, grid = 0, _unwrapped(cells, cells.shape[1])
    kinds, partners = _unwrapped(traits, TRAITS), _unwrapped(pairs, pairs.shape[1])
    for row in range(rows - 1, -1, -1):
        for index in range(columns):
            column = index if tick & 1 else columns - 1 - index
            left, right = awake[row, column, 0], awake[row, column, 2]
            if right == 0:
                continue
            changed[row, column] = 1
            x0, y0, x1, y1 = right, -1, -1, -1
            for y in range(awake[row, column, 3] - 1, awake[row, column, 1] - 1, -1):
                for across in range(right - left):
                    x = left + across if (y + tick) & 1 else right - 1 - across
                    if not _is_idle(grid, kinds, x, y) and _turn(grid, kinds, partners, rules, tally, x, y, tick):
                        x0, y0, x1, y1 = min(x0, x), y, max(x1, x), max(y1, y)
            if x1 >= 0:
                wake(soon, x0 - _WAKE_X, y0 - _WAKE_Y, x1 + _WAKE_X + 1, y1 + _WAKE_Y + 1)
            for rule in range(len(rules)):
                if tally[rule, 0]:
                    events[found, 0], events[found, 1] = rule, tally[rule, 0]
                    events[found, 2], events[found, 3] = tally[rule, 1], tally[rule, 2]
                    tally[rule, 0] = 0
                    found += 1
    for row in range(rows):
        for column in range(columns):
            if soon[row, column, 2] or awake[row, column, 2]:
                changed[row, column] = 1
                for y in range(soon[row, column, 1], soon[row, column, 3]):
                    for x in range(soon[row, column, 0], soon[row, column, 2]):
                        cell = grid[y, x]
                        grid[y, x] = cell & ~MOVED if cell & MATERIAL else EMPTY
                for side in range(4):
                    awake[row, column, side], soon[row, column, side] = soon[row, column, side], 0
    return found


# Bodies.


@_jit("i8(i4[:,::1], i4[:,::1], i8, i8, i8, i8)")
def _blocking(cells: Ints, traits: Ints, left: int, top: int, right: int, bottom: int) -> int:
    """One for each cell of powder, and _HARD for each of solid."""
    if left < 0 or top < 0 or right > cells.shape[1] or bottom > cells.shape[0]:
        return _HARD
    total = 0
    for y in range(top, bottom):
        for x in range(left, right):
            state = traits[cells[y, x] & MATERIAL, STATE]
            total += _HARD if state == SOLID else 1 if state == POWDER else 0
    return total


@_jit("Tuple((f8, f8, b1, b1, b1, f8))(i4[:,::1], i4[:,::1], f8, f8, i8, i8, f8, f8, i8)")
def sweep(
    cells: Ints, traits: Ints, x: float, y: float, half: int, tall: int, dx: float, dy: float, climb: int
) -> tuple[float, float, bool, bool, bool, float]:
    """Move a box by its feet. Returns those, whether a wall, a roof and a floor met it, and its share in liquid."""
    column, row = int(x), int(y)
    stood = dy >= 0 and _blocking(cells, traits, column - half, row, column + half + 1, row + 1) > 0
    wall = roof = False
    x, way = x + dx, 1 if dx > 0 else -1
    while column != int(x):
        edge = column + way * (half + 1)
        ahead = _blocking(cells, traits, edge, row - tall, edge + 1, row)
        for attempt in range(2 * climb if ahead else 0):  # Over a step, or else under a lip.
            to = row - 1 - attempt if attempt < climb else row + 1 + attempt - climb
            first, last = (to - tall, row - tall) if to < row else (row, to)
            room = _blocking(cells, traits, column - half, first, column + half + 1, last) < _HARD
            if room and not _blocking(cells, traits, edge, to - tall, edge + 1, to):
                row, y, ahead = to, y + to - row, 0
                break
        if ahead > tall // 2:  # Less is a trickle of powder.
            x, wall = column + 0.5, True
        else:
            column += way
    left, right = column - half, column + half + 1
    y += dy
    while row > int(y):
        roof = _blocking(cells, traits, left, row - tall - 1, right, row - tall) >= _HARD
        row, y = (row, float(row)) if roof else (row - 1, y)
    for drop in range(max(int(y) - row, climb if stood else 0) + 1):  # Feet keep to a slope.
        if _blocking(cells, traits, left, row + drop, right, row + drop + 1):
            y = float(row + drop)
            break
    row = int(y)
    floor = dy >= 0 and _blocking(cells, traits, left, row, right, row + 1) > 0
    buried = half < _blocking(cells, traits, left, row - 1, right, row) < _HARD
    if buried and _blocking(cells, traits, left, row - tall - 1, right, row - tall) < _HARD:
        y -= 1
    wet = 0
    if 0 <= column < cells.shape[1]:
        for at in range(max(0, row - tall), min(row, cells.shape[0])):
            wet += traits[cells[at, column] & MATERIAL, STATE] == LIQUID
    return x, y, wall, roof, floor, wet / tall


# The picture.


@_jit()
def _smoothed(window: Ints, traits: Ints, x: int, y: int) -> int:
    """A short gap in a pool's top row is drawn filled, so that its last loose cells read as a surface."""
    liquid = window[y + 1, x] & MATERIAL
    if traits[liquid, STATE] == LIQUID and window[y, x - 1] & MATERIAL == liquid:
        for ahead in range(1, 4):
            if window[y, x + ahead] & MATERIAL == liquid:
                return int(liquid)
    return EMPTY


@_jit("void(i4[:,::1], i4[:,::1], u1[:,:,::1], i4[:,::1], i4[:,::1], f4[:,:,::1])")
def measure(window: Ints, traits: Ints, ramps: Bytes, inside: Ints, outside: Ints, glow: NDArray[np.float32]) -> None:
    """Each cell's distance into and out of the ground, in half cells, and each block's light and haze."""
    height, width = window.shape
    for y in range(height):
        for x in range(width):
            cell = window[y, x]
            if cell == EMPTY and 0 < x < width - 3 and y < height - 1:
                cell = window[y, x] = _smoothed(window, traits, x, y)
            material = cell & MATERIAL
            state = traits[material, STATE]
            ground = state in (SOLID, POWDER)
            near, far = (_DEEPEST, 0) if ground else (0, _DEEPEST)
            if y and 0 < x < width - 1:
                near = min(near, min(inside[y, x - 1], inside[y - 1, x]) + 2, inside[y - 1, x - 1] + 3)
                far = min(far, min(outside[y, x - 1], outside[y - 1, x]) + 2, outside[y - 1, x - 1] + 3)
            inside[y, x], outside[y, x] = near, far
            if cell >> TIMER_AT > LIVE:
                material = traits[material, CONDUCTS]
            if traits[material, GLOW]:
                for channel in range(3):
                    glow[y // BLOCK, x // BLOCK, channel] += ramps[material, 9, channel] * traits[material, GLOW]
            if state == GAS and traits[material, GLOW] < _FIERY:
                glow[y // BLOCK, x // BLOCK, 3] += traits[material, OPACITY]
    for y in range(height - 2, -1, -1):
        for x in range(width - 2, 0, -1):
            near = min(min(inside[y, x + 1], inside[y + 1, x]) + 2, inside[y + 1, x + 1] + 3)
            far = min(min(outside[y, x + 1], outside[y + 1, x]) + 2, outside[y + 1, x + 1] + 3)
            inside[y, x], outside[y, x] = min(inside[y, x], near), min(outside[y, x], far)


@_jit("void(i4[:,::1], i4[:,::1], u1[:,::1], i4[:,::1], i8, i8)")
def kindle(window: Ints, traits: Ints, noise: Bytes, heat: Ints, left: int, top: int) -> None:
    """Join scattered cells of fire into tongues. `heat` gets a strength from 0 to 255, above a byte of material."""
    for y in range(window.shape[0] - 2, -1, -1):
        for x in range(1, window.shape[1] - 1):
            below = heat[y + 1, x - 1], heat[y + 1, x], heat[y + 1, x + 1]
            material, hottest = window[y, x] & MATERIAL, max(below)
            fiery = traits[material, GLOW] >= _FIERY and traits[material, FALL] < 0
            heat[y, x] = 0
            if fiery or (hottest and traits[material, STATE] in (EMPTY, GAS)):
                cooling = max(4, noise[(top + y * 2) % TILE, (left + x) * 3 % TILE] // 6 - 8)
                strength = ((below[0] + 4 * below[1] + below[2]) // 6 >> 8) - cooling + (_FUEL if fiery else 0)
                if strength > 0:
                    heat[y, x] = min(strength, 255) << 8 | (material if fiery else hottest & MATERIAL)


@_jit()
def _mix(under: int, over: int, share: int) -> int:
    """Colours are 0xBBGGRR, and `share` is out of 256."""
    outer = ((under & 0xFF00FF) * (256 - share) + (over & 0xFF00FF) * share) >> 8
    return (outer & 0xFF00FF) | (((under & 0xFF00) * (256 - share) + (over & 0xFF00) * share) >> 8) & 0xFF00


@_jit()
def _texel(tile: Ints | Bytes, x: int, y: int) -> int:
    return int(tile[y % TILE, x % TILE])


@_jit()
def _facet(x: int, y: int, glint: int) -> int:
    """Bright nuggets in dull stone, which now and then catch the light."""
    facet = _dice((x + y) >> 2, (x - y + 8192) // 3, 1) % 16
    return 2 + facet % 3 if facet < 7 else 15 if glint % 61 == 0 else facet - 1 - (x + y) % 4


@_jit()
def _relief(color: int, inside: Ints, growth: Ints, x: int, y: int, grain: int, patch: int, mossy: bool) -> int:
    """Ground is lit along its top, and fades to black within."""
    depth = inside[y, x]
    if mossy and depth < 8 and inside[y - 1 - grain % 2 - (patch > 150), x] == 0:
        color = growth[(9 if depth < 3 else 3) + grain % 4]
    elif inside[y - 1, x] == 0:
        color = _mix(color, 0xD8F0FF, 70)
    elif inside[y + 1, x] == 0:
        color = _mix(color, _INK, 110)
    return _mix(color, _INK, min(max(depth + (patch >> 5) - 8, 0) * 4, 160))


@_jit()
def _growth(color: int, window: Ints, traits: Ints, growth: Ints, x: int, y: int, outside: int, blade: int) -> int:
    """Tufts stand on the rock, and roots hang from it."""
    tuft, root = 1 + blade % 4, 2 + (blade >> 8) % 11
    if blade & 64 and outside <= 2 * tuft and traits[window[y + tuft, x] & MATERIAL, BANDED]:
        color = growth[6 + (blade >> 4) % 9]
    elif blade % 7 == 0 and traits[window[y - root, x] & MATERIAL, BANDED]:
        color = growth[1 + (blade + outside) % 5]
    return color


@_jit()
def _liquid(
    color: int,
    window: Ints,
    traits: Ints,
    shades: Ints,
    sunk: Ints,
    x: int,
    y: int,
    first: bool,
    ripple: int,
    drift: int,
) -> int:
    """`sunk` counts how deep each column is so far."""
    material = window[y, x] & MATERIAL
    while first and sunk[x] < PAD and window[y - 1 - sunk[x], x] & MATERIAL == material:
        sunk[x] += 1
    sunk[x] += 1
    if window[y - 1, x] & MATERIAL != material and window[y - 2, x] & MATERIAL != material:
        return _mix(color, shades[material, 11 + (ripple >> 6)], 236)
    shade = 8 - min(sunk[x], PAD) // 4 + (2 if abs(ripple - drift) < 5 else 0) + (1 if window[y, x] & MOVES else 0)
    return _mix(color, shades[material, shade], traits[material, OPACITY])


@_jit()
def _gas(color: int, window: Ints, traits: Ints, shades: Ints, x: int, y: int, drift: int, dice: int) -> int:
    """Thick gas is bright, as the heart of a fire is. One that glows little billows, and frays underneath."""
    material, crowd = window[y, x] & MATERIAL, 0
    for reach in range(1, 4):
        crowd += window[y - reach, x] & MATERIAL == material
        crowd += window[y + reach - 2, x + 1] & MATERIAL == material
        crowd += window[y + reach - 2, x - 1] & MATERIAL == material
    if traits[material, GLOW] >= _FIERY:
        return _mix(color, shades[material, min(15, 2 + crowd + crowd // 3 + dice % 4)], min(256, 170 + crowd * 22))
    share = traits[material, OPACITY] * (drift + 40) * (4 + crowd) // 3900
    for below in (1 + (255 - drift) // 48, 2 + (255 - drift) // 20):
        share = share * 5 // 9 if window[y + below, x] == EMPTY else share
    return _mix(color, shades[material, drift >> 4], share)


@_jit(
    "void(u4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], u1[:,:,::1], u1[:,::1], i4[::1],"
    " i4[:,:,::1], i4[:,::1], i4[:,:,::1], i4[:,:,::1], i4[::1], UniTuple(i8, 4), i8)"
)
def paint(
    picture: NDArray[np.uint32],
    window: Ints,
    traits: Ints,
    shades: Ints,
    inside: Ints,
    outside: Ints,
    heat: Ints,
    glow: Bytes,
    noise: Bytes,
    bands: Ints,
    stones: Ints,
    growths: Ints,
    far: Ints,
    near: Ints,
    sunk: Ints,
    corner: tuple[int, int, int, int],
    tick: int,
) -> None:
    """Backdrop, cells, glow and haze as one opaque picture, from `corner`: x and y in the world, then in `window`."""
    left, top, first_x, first_y = corner
    for down in range(picture.shape[0]):
        y, world_y = first_y + down, top + down
        for across in range(picture.shape[1]):
            x, world_x = first_x + across, left + across
            cell = window[y, x]
            material = cell & MATERIAL
            state, grain = traits[material, STATE], _dice(world_x, world_y, 0)
            patch = _texel(noise, world_x, world_y)
            band = bands[down + patch * RAGGED // 256]
            if state in (SOLID, POWDER):
                if traits[material, BANDED]:
                    color = _texel(stones[band], world_x, world_y)
                elif state == POWDER:
                    color = int(shades[material, 4 + grain % 7])
                else:
                    color = int(shades[material, _facet(world_x, world_y, grain + (tick >> 3))])
                bright, mossy = color, traits[material, BANDED] and patch > 112
                color = _relief(color, inside, growths[band], x, y, grain, patch, mossy)
                if not traits[material, BANDED]:
                    color = _mix(color, bright, 90)
            else:
                color = int(near[band, (down + top * 3 // 4) % TILE, (across + left * 3 // 4) % (2 * TILE)])
                if color < 0:
                    color = int(far[band, (down + top // 2) % TILE, (across + left // 2) % (2 * TILE)])
                color = _mix(color, _INK, max(0, 22 - outside[y, x]) * 6)
                if patch > 124 and outside[y, x] < 26:
                    blade = _dice(world_x, world_y >> 6, 2)
                    color = _growth(color, window, traits, growths[band], x, y, outside[y, x], blade)
                drift = _texel(noise, world_x + (tick >> 3), world_y * 2 + (tick >> 2))
                if state == LIQUID:
                    ripple = _texel(noise, world_x - (tick >> 2), world_y * 3 + 77)
                    color = _liquid(color, window, traits, shades, sunk, x, y, down == 0, ripple, drift)
                elif state == GAS:
                    color = _gas(color, window, traits, shades, x, y, drift, _dice(world_x, world_y, tick >> 2))
                strength = heat[y, x] >> 8
                if strength > 20:
                    color = _mix(color, shades[heat[y, x] & MATERIAL, strength >> 4], min(256, strength * 4))
            if state != LIQUID:
                sunk[x] = 0
            if cell >> TIMER_AT > LIVE:
                flicker = _dice(world_x >> 1, world_y, tick >> 1) & 15
                share = ((cell >> TIMER_AT) - LIVE) * (21 if flicker > 9 else 9)
                color = _mix(color, shades[traits[material, CONDUCTS], flicker], share)
            color = _mix(color, _SMOKE, glow[y >> 1, x >> 1, 3])
            red = min(255, (color & 0xFF) + glow[y >> 1, x >> 1, 0])
            green = min(255, ((color >> 8) & 0xFF) + glow[y >> 1, x >> 1, 1])
            blue = min(255, (color >> 16) + glow[y >> 1, x >> 1, 2])
            picture[down, across] = 0xFF000000 | blue << 16 | green << 8 | red
