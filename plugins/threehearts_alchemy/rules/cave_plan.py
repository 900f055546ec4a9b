"""The plan of a cave, a letter to a metre.

The cave is a chain of forks, each to one side of the last. From each, a left and a right branch run out through some
rooms, down a shaft and back through more, and a last shaft leads to the next fork. So there is always a way down.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from threehearts import Content
from threehearts_alchemy.kinds.caves import Band, Character, Fixture, bands_of
from threehearts_alchemy.kinds.rooms import DOOR_FLOOR, ROOM_WIDTH, WAY_ROW, Chamber, Puzzle, Room, Stretch
from threehearts_alchemy.kinds.tuning import TUNING, Tuning
from threehearts_alchemy.kinds.units import METRE, Place
from threehearts_alchemy.rules.cave_tiles import Tiles
from threehearts_alchemy.rules.kernel_tables import Laws
from threehearts_alchemy.state import Fork, Thing

_Laid = TypeVar("_Laid", bound=Stretch)
_SIDES = (-1, 1)
_WIDTH, _MARGIN, _PORCH = 216, 10, 7  # The porch reaches from a fork to its first room.
_STOREY, _ROOF, _CELLAR = 27, 12, 30
_JOINT, _HIGHEST, _LOWEST = 3, -3, 2  # The slope between two rooms, and how far a room may lie off its storey.
_PITCH = ROOM_WIDTH + _JOINT
_WANDERS = (*range(21, 40), *range(54, 67, 2))  # from one fork to the next
_ABOVE_A_CHAMBER, _BELOW_A_CHAMBER = 5, 10
_FIRST_BRANCH = 5  # rooms at most, so that a line at the second fork is less than a minute away
_PUZZLE_AT = 3  # Its place in a branch that is long enough, which is just beyond where a line fades.
_POCKETS_A_STOREY = 110


def _rooms_that_fit(x: int, side: int) -> int:
    return ((_WIDTH - x if side > 0 else x) - _MARGIN - _PORCH - 1) // _PITCH


def _lengths(x: int, to: int, side: int, least: int) -> list[tuple[int, int]]:
    """The numbers of rooms out and back with which a branch gets from one fork to the next."""
    saved = side * round((to - x) / _PITCH)
    outs = range(least, _rooms_that_fit(x, side) + 1)
    return [(out, out - saved) for out in outs if 1 <= out - saved <= _rooms_that_fit(to, side)]


def _is_central(x: int) -> bool:
    return all(_rooms_that_fit(x, side) >= 2 for side in _SIDES)


def _in_pixels(way: Sequence[Place]) -> list[Place]:
    return [(float(round(x * METRE)), float(round(y * METRE))) for x, y in way]


class Layout(Tiles):
    def __init__(self, content: Content, laws: Laws, seed: int) -> None:
        self._content, self._rules = content, content.of(Tuning)[TUNING]
        bands, chambers = bands_of(content), content.of(Chamber)
        fixed = [chambers[id] for id in (*(band.foot for band in bands), self._rules.bottom) if id]
        height = sum(len(one.rows) + _ABOVE_A_CHAMBER + _BELOW_A_CHAMBER for one in fixed)
        height += _ROOF + sum(band.forks for band in bands) * 2 * _STOREY + _CELLAR
        super().__init__(laws, seed, _WIDTH, height)
        self.forks: list[Fork] = []
        self.last_way: list[Place] = []
        self._used: Counter[str] = Counter()
        x, top = _WIDTH // 2, _ROOF
        self.tunnel([(x + 1, 2), (x - 1, 9), (x, _ROOF + 4)], 2.4)
        for band in bands:
            self.bands.append((band, top - 4 if self.bands else 0))
            for number, themes in enumerate(self._deal(band)):
                x, top = self._fork(band, number, themes, x, top), top + 2 * _STOREY
            if band.foot:
                x, top = self._foot(chambers[band.foot], x, top)
        bottom = self._rules.bottom
        self.goal = self._bottom(chambers[bottom], x, top) if bottom else self._sanctum(x, top)
        self.fixtures.append(Thing(self._rules.goal, self.goal[0], self.goal[1] - METRE))
        self._kept = np.zeros(self.tiles.shape, bool)
        for left, first, right, last in self.exact:
            self._kept[first:last, left:right] = True
        for (band, first), last in zip(self.bands, [*(row for _, row in self.bands[1:]), top - 4], strict=True):
            self._pockets(band, first, last)
            self._dress(band, first, last)

    def _shaft(self, x: float, top: float, bottom: float, lean: int) -> list[Place]:
        """It zigzags, so that there are ledges to climb back by."""
        way: list[Place] = [(x, top)]
        for turn, y in enumerate(range(int(top) + 5, int(bottom) - 3, 5)):
            way.append((x + lean * (1 if turn % 2 == 0 else -0.4) * self._chance.uniform(1.2, 2.6), y))
        way.append((x, bottom))
        self.tunnel([*way[:-1], (x, bottom - 1)], 2.7)
        return way

    def _fork(self, band: Band, number: int, themes: list[str], x: int, top: int) -> int:
        """Returns the column of the next."""
        floor, lower, lined = top + DOOR_FLOOR, top + _STOREY, self._rules.sampling.starting_forks
        # A line needs two rooms before the first shaft, and a band or a chamber needs room to both sides.
        least = 2 if number < lined and _is_central(x) else 1
        steps = [x + side * far for far in _WANDERS for side in _SIDES]
        steps = [to for to in steps if all(_lengths(x, to, side, least) for side in _SIDES)]
        central = [to for to in steps if _is_central(to)] if not lined <= number + 1 < band.forks else []
        to: int = self._chance.choice(central or steps)
        self.hollow(x, floor - 2, _PORCH + 2, self._chance.uniform(6.5, 8.5), floor)
        self.hollow(to, lower + WAY_ROW, _PORCH + 2, 5, lower + DOOR_FLOOR)
        self.exact.append((x - _PORCH, floor - 1, x + _PORCH, floor + 2))
        self.fixtures += [Thing(band.lamp, (x + side * 5) * METRE, (floor - 3) * METRE) for side in _SIDES]
        self.fixtures += [Thing(id, x * METRE, (floor - 1) * METRE) for id in band.landmarks[number : number + 1]]
        down = self._shaft(to, lower + WAY_ROW + 0.5, lower + _STOREY + 4, self._chance.choice(_SIDES))

        def length(side: int, theme: str) -> tuple[int, int]:
            rooms = band.character(theme).rooms
            wanted = rooms if number else min(rooms, _FIRST_BRANCH)
            return min(_lengths(x, to, side, least), key=lambda length: abs(sum(length) - wanted))

        def cramped(order: list[str]) -> int:
            return sum(length(*way)[0] < band.character(way[1]).straight for way in zip(_SIDES, order, strict=True))

        if number < lined:
            themes = min(themes, themes[::-1], key=cramped)
        fork = Fork(band.id, (x * METRE, floor * METRE), [], themes)
        halfway = []  # Both ways out are laid first, since a way back may pass under either.
        for side, theme in zip(_SIDES, themes, strict=True):
            character, (out, back) = band.character(theme), length(side, theme)
            rooms = self._rooms(band, theme, character, out + back)
            halfway.append((side, character, self._gallery(band, character, rooms[:out], x, top, side), rooms[out:]))
            fork.signs.append(self._sign(band, theme, fork, side) if number + 1 >= self._rules.signs.from_fork else "")
        for side, character, there, rooms in halfway:
            home = self._gallery(band, character, rooms[::-1], to, lower, side)[::-1]
            way = [*there, *self._turn(there[-1], home[0], side), *home, *down, (to, lower + _STOREY + WAY_ROW + 0.5)]
            fork.branches.append(_in_pixels(way))
        self.forks.append(fork)
        return to

    def _deal(self, band: Band) -> list[list[str]]:
        """The two themes of each fork. Where a line may start, the staples come first, and no theme comes twice."""
        lined = min(self._rules.sampling.starting_forks, len(band.themes) // 2)
        hand = [theme for theme in dict.fromkeys(band.staples) if theme in band.themes][: 2 * lined]
        while len(hand) < 2 * lined:
            hand.append(self._theme(band.themes, besides=hand))
        firsts, seconds = (self._chance.sample(half, lined) for half in (hand[:lined], hand[lined:]))
        firsts += [self._theme(band.themes) for _ in range(lined, band.forks)]
        seconds += [self._theme(band.themes, besides=[first]) for first in firsts[lined:]]
        return [self._chance.sample(pair, 2) for pair in zip(firsts, seconds, strict=True)][: band.forks]

    def _theme(self, weights: dict[str, float], besides: Sequence[str] = ()) -> str:
        weights = {theme: weight for theme, weight in weights.items() if theme not in besides} or weights
        return self._chance.choices(list(weights), list(weights.values()))[0]

    def _sign(self, band: Band, theme: str, fork: Fork, side: int) -> str:
        """Returns the theme that it shows, which is never the one that the other side's does."""
        if self._chance.random() >= self._rules.signs.true:
            theme = self._theme(band.themes, besides=[theme])
        sign = band.character(theme).sign
        if sign is None or theme in fork.signs or self._chance.random() >= self._rules.signs.shown:
            return ""
        self.fixtures.append(Thing(sign, fork.at[0] + side * (_PORCH - 1.5) * METRE, fork.at[1] - METRE))
        return theme

    def _pick(self, rooms: list[_Laid]) -> _Laid:
        return self._chance.choices(rooms, [room.weight for room in rooms])[0]

    def _rooms(self, band: Band, theme: str, character: Character, count: int) -> list[Stretch]:
        """Those of one branch, in the order in which they are walked."""
        laid: list[Stretch] = []
        mouths = {character.decoy: 1.0} if character.decoy else band.mouths or band.themes
        known = [room for room in self._content.of(Room).values() if room.suits(band.id)]
        for index in range(count):
            keeps = self._chance.random() < (self._rules.keeps_theme if index else self._rules.keeps_mouth)
            wanted = theme if keeps else self._theme(band.themes if index else mouths)
            rooms = [room for room in known if room.theme == wanted]
            laid.append(self._pick([room for room in rooms if room not in laid[-2:]] or rooms))
        puzzles = [puzzle for puzzle in self._content.of(Puzzle).values() if puzzle.suits(band.id)]
        if puzzles and self._chance.random() < character.cache:
            puzzles = [puzzle for puzzle in puzzles if puzzle.theme == theme] or puzzles
            fewest = min(self._used[puzzle.id] for puzzle in puzzles)
            puzzle = self._pick([puzzle for puzzle in puzzles if self._used[puzzle.id] == fewest])
            laid[min(_PUZZLE_AT, count - 1)] = puzzle
            self._used[puzzle.id] += 1
        return laid

    def _gallery(
        self, band: Band, character: Character, rooms: list[Stretch], x: int, top: int, side: int
    ) -> list[Place]:
        """Lays rooms from a column outwards, and returns the way through them."""
        way: list[Place] = []
        level = 0
        for index, room in enumerate(rooms):
            if index:
                level = self._chance.choice([one for one in range(_HIGHEST, _LOWEST + 1) if abs(one - level) > 1])
            near, mirrored = _PORCH + index * _PITCH, self._chance.random() < 0.5
            left = x + near if side > 0 else x - near - ROOM_WIDTH
            through = self.lay(room, left, self._below_the_last(room, left, top + level), mirrored=mirrored)
            through = through[:: -side if mirrored else side]
            if way:
                self._joint(way[-1], through[0])
            way += through
            is_calm = isinstance(room, Puzzle) or (top, index) == (_ROOF, 0)
            for creature, chance in band.creatures.items():
                at_x, at_y = self._chance.choice(through[1:-1] or [(left + ROOM_WIDTH / 2, through[0][1])])
                if self._chance.random() < chance * character.danger and not is_calm:
                    self.lairs.append(Thing(creature, at_x * METRE, (at_y + 0.5) * METRE))
        return way

    def _below_the_last(self, room: Stretch, left: int, top: int) -> int:
        """The top at which it keeps two metres of rock between itself and what lies above."""
        first = top + room.top
        dug = np.flatnonzero((self.tiles[first - 2 : first + 1, left + 3 : left + ROOM_WIDTH - 3] >= 0).any(axis=1))
        return top + (int(dug[-1]) + 1 if len(dug) else 0)

    def _joint(self, start: Place, end: Place) -> None:
        """It keeps to the columns between the two rooms, so that it breaches no pool."""
        (left, left_y), (right, right_y) = sorted((start, end))
        columns = range(int(left) + 1, int(right))
        for index, column in enumerate(columns):
            near, far = (left_y + (right_y - left_y) * (index + step) / len(columns) for step in (0, 1))
            self.tiles[round(min(near, far) - 2.5) : round(max(near, far) + 1.5), column] = 0

    def _turn(self, upper: Place, lower: Place, side: int) -> list[Place]:
        """From the last door on the way out, down to the first on the way back."""
        x = side * max(side * upper[0], side * lower[0]) + side * 4.5
        for door in (upper, lower):
            self._joint(door, (x, door[1]))
            self.hollow(x - side, door[1] - 0.5, 4.5, 3, int(door[1]) + 2)
        return self._shaft(x, upper[1], lower[1], side)

    def _chamber(self, chamber: Chamber, x: int, top: int) -> list[Place]:
        way = self.lay(chamber, x - chamber.way[0][0], top + _ABOVE_A_CHAMBER)
        self.tunnel([(x, top), way[0]], 2.4)
        for branch in self.forks[-1].branches:  # It ended where a fork would have been.
            branch[-1:] = _in_pixels(way[:1])
        return way

    def _foot(self, chamber: Chamber, x: int, top: int) -> tuple[int, int]:
        """Returns the column and the top of the fork below it."""
        way, below = self._chamber(chamber, x, top), top + _ABOVE_A_CHAMBER + len(chamber.rows)
        x = min(filter(_is_central, range(_WIDTH)), key=lambda column: abs(column - way[-1][0]))
        top = below + _BELOW_A_CHAMBER
        out = [way[-1], (way[-1][0], below + 4), (x, below + 6), (x, top + 4)]
        self.tunnel(out, 2.4)
        for branch in self.forks[-1].branches:
            branch += _in_pixels([*way[1:], *out[1:], (x, top + WAY_ROW + 0.5)])
        return x, top

    def _bottom(self, chamber: Chamber, x: int, top: int) -> Place:
        self.last_way = _in_pixels(self._chamber(chamber, x, top))
        at_x, at_y = self.sites[-1].place(*chamber.goal or chamber.way[-1])
        return at_x, at_y + METRE / 2

    def _sanctum(self, x: int, top: int) -> Place:
        floor = top + DOOR_FLOOR + 3
        self.hollow(x + 8, floor - 2, 19, 12, floor)
        self.tunnel([(x, top), (x, top + WAY_ROW)], 2.7)
        goal = ((x + 13) * METRE, floor * METRE)
        for index, fixture in enumerate(self._rules.goal_dressing):
            away = (index // 2 * 2.6 + 4.5) * (1 if index % 2 else -1)
            self.fixtures.append(Thing(fixture, goal[0] + away * METRE, goal[1] - 2 * METRE))
        return goal

    def _pockets(self, band: Band, first: int, last: int) -> None:
        """Sealed hollows in the rock between the rooms."""
        for _ in range((last - first) * _POCKETS_A_STOREY // _STOREY if band.pockets else 0):
            wide, tall = self._chance.randint(3, 8), self._chance.randint(1, 3)
            x, y = self._chance.randrange(11, _WIDTH - 11), self._chance.randrange(max(7, first), last)
            around = np.s_[y - tall - 3 : y + tall + 3, x - wide - 2 : x + wide + 2]
            if self.tiles[around].max() < 0 and not self._kept[around].any():
                for side in (-1, 1):
                    self.hollow(x + side * wide / 3, y + self._chance.uniform(-1, 1), wide * 2 / 3, tall * 0.8 + 0.2)
                area = self.tiles[y - tall - 1 : y + tall + 1, x - wide : x + wide]
                area[area == 0] = self._laws.index[self._chance.choice(band.pockets)]

    def _dress(self, band: Band, first: int, last: int) -> None:
        first = max(first, _ROOF)
        here, above, below = (self.tiles[first + shift : last + shift] for shift in (0, -1, 1))
        taken = {(int(thing.x // METRE), int(thing.y // METRE)) for thing in self.fixtures}
        for x, y in (fork.at for fork in self.forks):  # Nothing stands before a landmark or a sign.
            taken |= {(int(x // METRE) + dx, int(y // METRE) - 1) for dx in range(-_PORCH, _PORCH)}
        for id, chance in band.dressing.items():
            fixture = self._content.of(Fixture)[id]
            held, free = (above, below) if fixture.hangs else (below, above)
            level = (here == self._laws.index[fixture.within]) & (free == here) & (held < 0)
            if fixture.spills or fixture.emits or fixture.headroom:  # It could spoil a puzzle, or hide a landmark.
                level &= ~self._kept[first:last]
            spots = np.argwhere(level[:, :-2] & level[:, 1:-1] & level[:, 2:]).tolist()
            for row, column in self._chance.sample(spots, round(len(spots) * chance)):
                x, y = column + 1, first + row
                if not any((x + dx, y) in taken for dx in (-2, -1, 0, 1, 2)):
                    taken.add((x, y))
                    self.fixtures.append(Thing(id, (x + 0.5) * METRE, (y + 0.5) * METRE))
