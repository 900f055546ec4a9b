"""What all the compiled code shares: the layout of a cell, and the helpers that more than one `kernel_*` file calls.

A cell is 32 bits: its material, how many more sideways moves it may make, which way it heads, whether it has moved
on this tick, and the reach and timer of a charge. Sideways moves are only earned by falling, so pools come to rest.
A solid never moves sideways, so those bits name its slab while it is loose, and say whether it is propped.
The grid's outermost cells are a solid that nothing breaks, so no rule checks bounds.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from threehearts_alchemy.kinds.units import CHUNK
from threehearts_alchemy.rules.kernel_cache import kernel_cache

Ints = NDArray[np.int32]
Bytes = NDArray[np.uint8]
_Function = TypeVar("_Function", bound=Callable[..., Any])

EMPTY, SOLID, POWDER, LIQUID, GAS = range(5)
EDGE = MATERIAL = 0xFF
MOVES_AT, MOST_MOVES = 8, 63
MOVES, HEADS_RIGHT, MOVED = MOST_MOVES << MOVES_AT, 1 << 14, 1 << 15
REACH_AT, TIMER_AT = 16, 24
TIMER, OVERGROWN, LOOSE = 31 << TIMER_AT, 1 << 29, 1 << 30
SLAB, PROPPED = LOOSE | MOVES, HEADS_RIGHT
FRESH, LIVE = 30, 18  # A charge's timer counts down. It hurts until LIVE, and bars a new charge until 0.
CERTAIN = 1 << 16

# The columns of `traits`, a row for each material, and of `rules`, a row for each reaction.
STATE, DENSITY, FLOW, FALL, FADES, LINGERS, REMAINS, REMAINS_CHANCE, CONDUCTS, REACTS, ACTS = range(11)
OPACITY, GLOW, BANDED, RUBBLE, DEBRIS = range(11, 16)
TRAITS = 16
NEVER, BY_FALLING, ALWAYS = range(3)  # ACTS
CHANCE, A_LEAVES, B_LEAVES, GIVES, GIVES_CHANCE, CHARGE = range(6)

# The columns of `flying`, a row for each cell in flight. Its first row holds only their number.
X, Y, VX, VY, LOAD, WAITED = range(6)
MOST_FLYING = 8192
FINE = 8  # Places and speeds in flight have this many bits below the cell.
GRAVITY, FASTEST = 22, 4 << FINE  # a tick
LEFT, RIGHT, UP, DOWN = 1, 3, 0, 2  # Sides, of which each is a quarter turn from the next.

_config: Any = numba.config
# numba notices an edit only to the file of the function that it caches, and every such function depends on this one.
_config.CACHE_DIR = str(kernel_cache() / hashlib.blake2b(Path(__file__).read_bytes(), digest_size=4).hexdigest())


def jit(signature: str | None = None) -> Callable[[_Function], _Function]:
    """With a signature it is an entry point. Nothing here allocates, and counting references would halve the speed."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    options["no_rewrites"] = True  # Those passes are for whole-array expressions, and only slow the compiler.
    if signature:
        return cast("Callable[[_Function], _Function]", numba.njit(signature, cache=True, **options))
    options |= {"no_cpython_wrapper": True, "forceinline": True}
    return lambda helper: _compiled_once(numba.njit(**options)(helper))


def _compiled_once(helper: Any) -> Any:
    """numba would compile a helper anew for each width of integer, and for each constant that it is given."""
    template = helper.get_call_template
    helper.get_call_template = lambda given, named: template(
        tuple(numba.int64 if isinstance(one, numba.types.Integer) else one for one in given), named
    )
    return helper


@jit()
def dice_at(x: int, y: int, tick: int) -> int:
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


unwrapped: Callable[[Ints, int], Ints] = cast(Any, intrinsic)(_unwrapped_in_llvm)


@jit("void(i4[:,:,::1], i8, i8, i8, i8)")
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


@jit()
def side_of(index: int) -> tuple[int, int]:
    sign = (index & 2) - 1
    return (sign, 0) if index & 1 else (0, sign)


@jit()
def timer_of(cell: int) -> int:
    return (cell & TIMER) >> TIMER_AT


@jit()
def state_at(cells: Ints, traits: Ints, x: int, y: int) -> int:
    return int(traits[cells[y, x] & MATERIAL, STATE])


@jit()
def along_edge(cells: Ints, traits: Ints, within: int, x: int, y: int, side: int, turn: int) -> tuple[int, int, int]:
    """The next cell and side round the edge of a region. `within` has a bit for each state, and `turn` is 1 or 3."""
    (out_x, out_y), (on_x, on_y) = side_of(side), side_of(side + turn)
    if not within >> state_at(cells, traits, x + on_x, y + on_y) & 1:
        return x, y, (side + turn) & 3
    if within >> state_at(cells, traits, x + on_x + out_x, y + on_y + out_y) & 1:
        return x + on_x + out_x, y + on_y + out_y, (side - turn) & 3
    return x + on_x, y + on_y, side


@jit()
def launch(flying: Ints, load: int, x: int, y: int, vx: int, vy: int) -> bool:
    """Put a cell's worth of a material in flight, if there is room for one more."""
    row = flying[0, 0] + 1
    if row > MOST_FLYING:
        return False
    flying[0, 0], flying[row, LOAD], flying[row, WAITED] = row, load & MATERIAL, 0
    flying[row, X], flying[row, Y] = (2 * x + 1) << FINE - 1, (2 * y + 1) << FINE - 1
    flying[row, VX], flying[row, VY] = max(-FASTEST, min(vx, FASTEST)), max(-FASTEST, min(vy, FASTEST))
    return True
