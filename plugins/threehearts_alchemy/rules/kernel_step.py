"""Compiled: the turn that each awake cell takes, in which it reacts, fades, falls or flows."""

from threehearts_alchemy.rules.kernel import (
    A_LEAVES,
    ACTS,
    ALWAYS,
    B_LEAVES,
    BY_FALLING,
    CHANCE,
    CHARGE,
    CONDUCTS,
    DENSITY,
    EMPTY,
    FADES,
    FALL,
    FLOW,
    FRESH,
    GAS,
    GIVES,
    GIVES_CHANCE,
    HEADS_RIGHT,
    LINGERS,
    LIQUID,
    LOOSE,
    MATERIAL,
    MOST_MOVES,
    MOVED,
    MOVES,
    MOVES_AT,
    NEVER,
    OVERGROWN,
    POWDER,
    REACH_AT,
    REACTS,
    REMAINS,
    REMAINS_CHANCE,
    SOLID,
    STATE,
    TIMER,
    TIMER_AT,
    TRAITS,
    Bytes,
    Ints,
    dice_at,
    jit,
    side_of,
    timer_of,
    unwrapped,
    wake,
)

_PUSH = 3  # cells, for each of a liquid's flow
_WAKE_X, _WAKE_Y = 18, 4  # How far one cell's turn reaches, and one more.
_UNCHARGED = 0xFFFF | OVERGROWN | LOOSE


@jit()
def _count(tally: Ints, rule: int, x: int, y: int) -> None:
    tally[rule, 0] += 1
    tally[rule, 1], tally[rule, 2] = x, y


@jit()
def _conduct(cells: Ints, traits: Ints, pairs: Ints, rules: Ints, tally: Ints, x: int, y: int, dice: int) -> None:
    """A fresh charge runs on into conductors, and touches all else as the material that it carries would."""
    cell = cells[y, x]
    carried, reach = traits[cell & MATERIAL, CONDUCTS], (cell >> REACH_AT) & 0xFF
    for side in range(4):
        dx, dy = side_of(side)
        for far in range(1, min(reach, 1 + ((dice >> (side * 4)) & 15) % 3) + 1):
            at_x, at_y = x + dx * far, y + dy * far
            other = cells[at_y, at_x]
            if traits[other & MATERIAL, CONDUCTS] != carried:
                rule = pairs[carried, other & MATERIAL] - 1
                if rule >= 0 and far == 1:
                    cells[at_y, at_x] = rules[rule, A_LEAVES] | MOVED
                    _count(tally, rule, x, y)
                break
            if not other & TIMER:
                cells[at_y, at_x] = (other & _UNCHARGED) | MOVED | (reach - far) << REACH_AT | FRESH << TIMER_AT


@jit()
def _react(cells: Ints, pairs: Ints, rules: Ints, tally: Ints, x: int, y: int, dice: int) -> int:
    """0 with nothing to react with, 1 while it waits for its chance, and 2 if that is the end of its turn."""
    material = cells[y, x] & MATERIAL
    for turn in range(4):
        dx, dy = side_of(turn + (dice >> 28))
        other = cells[y + dy, x + dx]
        rule = pairs[material, other & MATERIAL] - 1
        if rule < 0:
            continue
        roll = dice_at(x, y, dice >> 2)
        if roll & 0xFFFF < rules[rule, CHANCE]:
            made = rules[rule, A_LEAVES]
            if made == other & MATERIAL:
                made = other
            if rules[rule, CHARGE] and made and not made & TIMER:
                made = (made & _UNCHARGED) | rules[rule, CHARGE] << REACH_AT | FRESH << TIMER_AT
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


@jit()
def _yields(traits: Ints, material: int, other: int) -> bool:
    """Whether a cell of `other` makes way for one of `material`."""
    other &= MATERIAL
    mine, theirs = traits[material, STATE], traits[other, STATE]
    if theirs == mine:
        return bool(
            mine != POWDER and (traits[material, DENSITY] - traits[other, DENSITY]) * traits[material, FALL] > 0
        )
    return bool(theirs == EMPTY or theirs > mine)


@jit()
def _opening(cells: Ints, traits: Ints, x: int, y: int, way: int) -> int:
    """Where a cell can go to that side, or else x. A liquid with more on top of it pushes through its own kind."""
    material, to_x = cells[y, x] & MATERIAL, x + way
    if traits[material, STATE] == LIQUID and cells[y - 1, x] & MATERIAL == material:
        for _ in range(_PUSH * traits[material, FLOW]):
            if cells[y, to_x] & MATERIAL != material:
                break
            to_x += way
    return to_x if _yields(traits, material, cells[y, to_x]) else x


@jit()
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
            return bool(moves == MOST_MOVES)  # It has only just landed, and pressure has yet to look at it.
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


@jit()
def _is_idle(cells: Ints, traits: Ints, x: int, y: int) -> bool:
    """The quick test that most cells stop at: empty space, rock, and the still depths of a pool."""
    cell = cells[y, x]
    if cell & (MOVED | TIMER):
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


@jit()
def _is_plain(cells: Ints, traits: Ints, left: int, right: int, y: int) -> bool:
    """Whether a row is all the same idle cell. It takes many cells at once."""
    first = cells[y, left]
    if first > MATERIAL or traits[first, ACTS] == ALWAYS:
        return False
    under = 0 if traits[first, ACTS] == NEVER else 1
    differs = (cells[y + 1, left - 1] ^ first | cells[y + 1, right] ^ first) * under
    for x in range(left, right):
        differs |= cells[y, x] ^ first | cells[y + under, x] ^ first
    return bool(differs == 0)


@jit()
def _turn(cells: Ints, traits: Ints, pairs: Ints, rules: Ints, tally: Ints, x: int, y: int, tick: int) -> bool:
    """One cell's turn. True keeps its surroundings awake."""
    cell, dice = cells[y, x], dice_at(x, y, tick)
    material, timer = cell & MATERIAL, timer_of(cell)
    busy = timer > 0
    if busy:
        if timer == FRESH and traits[material, CONDUCTS]:
            _conduct(cells, traits, pairs, rules, tally, x, y, dice)
        cells[y, x] = (cell & _UNCHARGED) | (timer - 1) << TIMER_AT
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


@jit("i8(i4[:,::1], i4[:,:,::1], i4[:,:,::1], u1[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i8)")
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
    found, grid = 0, unwrapped(cells, cells.shape[1])
    kinds, partners = unwrapped(traits, TRAITS), unwrapped(pairs, pairs.shape[1])
    for row in range(rows - 1, -1, -1):
        for index in range(columns):
            column = index if tick & 1 else columns - 1 - index
            left, right = awake[row, column, 0], awake[row, column, 2]
            if right == 0:
                continue
            changed[row, column] = 1
            x0, y0, x1, y1 = right, -1, -1, -1
            for y in range(awake[row, column, 3] - 1, awake[row, column, 1] - 1, -1):
                for across in range(0 if _is_plain(grid, kinds, left, right, y) else right - left):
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
