"""Compiled: moving a body through the cells."""

from threehearts_alchemy.rules.kernel import LIQUID, MATERIAL, POWDER, SOLID, STATE, Ints, jit

_HARD = 1000


@jit("i8(i4[:,::1], i4[:,::1], i8, i8, i8, i8)")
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


@jit("Tuple((f8, f8, b1, b1, b1, f8))(i4[:,::1], i4[:,::1], f8, f8, i8, i8, f8, f8, i8)")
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
