"""Whether the garden as it stands meets a wish."""

import math
from collections import Counter
from itertools import product

from threehearts import Game
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.regions import At, Facing
from threehearts_edengo.kinds.tasks import activities
from threehearts_edengo.kinds.wants import Want, Wish, Wishing
from threehearts_edengo.rules.making import layout, seeds
from threehearts_edengo.rules.making.layout import Standing
from threehearts_world import current_grid

AWAY = 3  # tiles
WAY_STARTS, WAY_ENDS = 3.0, 2.0  # How near to the wish and to its end a way must come.
_SIDES: dict[Facing, tuple[int, int]] = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def open_wishes(game: Game) -> list[Wish]:
    wishing = ((one, progress) for one, progress in activities(game) if isinstance(one, Wishing))
    return [wish for one, progress in wishing if (wish := game.guarded(one.wish, game, progress))]


def is_in_place(wish: Wish, want: Want, at: At) -> bool:
    (x, y), radius = wish.ring(want)
    dx, dy = at[0] - x, at[1] - y
    across, down = _SIDES[want.side] if want.side else (0, 0)
    # A side is the quarter of the ring that lies that way.
    return math.hypot(dx, dy) <= radius and dx * across + dy * down >= abs(dx * down + dy * across)


def takes(want: Want, flower: Flower) -> bool:
    return want.sort == "bed" and want.flower in (None, flower.id) and (bool(flower.parents) or not want.crossed)


def _suits(game: Game, want: Want, one: Standing) -> bool:
    if want.sort == "bed" and not ((flower := seeds.in_flower(game, one.at)) and takes(want, flower)):
        return False
    if want.away_from and any(other != one and other.gap(one) < AWAY for other in layout.of_sort(game, want.away_from)):
        return False
    if want.beside == "water":
        return layout.is_by_water(current_grid(game), one, layout.placed_here(game))
    return want.beside is None or any(other.touches(one) for other in layout.of_sort(game, want.beside))


def counted(game: Game, wish: Wish, want: Want) -> list[Standing]:
    """The pieces that count towards a want. Of a way, they are those that can be followed from its start."""
    pieces = layout.of_sort(game, want.sort)
    if want.leads_to:
        return _followed(wish.ring(want)[0], [one for one in pieces if _suits(game, want, one)])
    return [one for one in pieces if is_in_place(wish, want, one.at) and _suits(game, want, one)]


def _followed(start: At, pieces: list[Standing]) -> list[Standing]:
    reached = [one for one in pieces if math.dist(one.at, start) <= WAY_STARTS]
    left = {one.at: one for one in pieces if math.dist(one.at, start) > WAY_STARTS}
    for one in reached:
        if one.piece.sort == "path":  # There are hundreds of these, and they must meet edge to edge or at a corner.
            near = [(one.at[0] + dx, one.at[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2)]
        else:
            near = [at for at, other in left.items() if other.touches(one)]
        reached += [left.pop(at) for at in near if at in left]
    return reached


def measure(game: Game, wish: Wish, want: Want) -> tuple[int, int]:
    """How much of a want there is, and how much is needed."""
    found = counted(game, wish, want)
    if want.leads_to:
        return int(any(math.dist(one.at, want.leads_to) <= WAY_ENDS for one in found)), 1
    have = len(found)
    if want.different:
        have = len({flower.id for one in found if (flower := seeds.in_flower(game, one.at))})
    if want.in_line:
        lines = Counter((axis, math.ceil(one.at[axis])) for one in found for axis in (0, 1))
        have = min(have, max(lines.values(), default=0))
    return min(have, want.count), want.count


def tally(game: Game, wish: Wish) -> tuple[int, int]:
    measures = [measure(game, wish, want) for want in wish.wants]
    return sum(have for have, _ in measures), sum(need for _, need in measures)


def is_met(game: Game, wish: Wish) -> bool:
    have, need = tally(game, wish)
    return have == need
