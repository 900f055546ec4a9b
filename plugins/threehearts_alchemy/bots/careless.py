"""The bots that are meant to die: one experiments, and two try a lazy way down."""

from threehearts import Game, Input
from threehearts_alchemy.bots.explorers import Explorer
from threehearts_alchemy.bots.walking import BARRIER, DIG, SHOT, cast, steer
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.fixtures import breakable_at
from threehearts_alchemy.rules.hero import DRINK, POUR
from threehearts_alchemy.state import AlchemyState, Expedition
from threehearts_world import tap

_RECKLESS_WALK, _POURS_BELOW = 600, 85  # ticks, and hit points
_SWINGS = (0, 14, -14, 28, -28)


def _drinking(game: Game, given: Input) -> Input:
    return given._replace(buttons=given.buttons | tap(game, DRINK).buttons) if game.player.hp <= 50 else given


class Reckless(Explorer):
    """It walks a little way, shooting whatever will spill, and then digs at its feet and pours its potion there."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._ticks = 0

    def _act(self, game: Game, run: Expedition) -> Input:
        self._ticks += 1
        x, y = game.player.position
        if self._ticks < _RECKLESS_WALK:
            given, near = self._walk(game, run), breakable_at(game, (x, y - METRE), 7 * METRE)
            return next((cast(game, given, SHOT, (one.x, one.y + kind.spout)) for one, kind in near), given)
        given = cast(game, Input(), DIG, (x + _SWINGS[self._ticks // 180 % len(_SWINGS)], y + 2 * METRE))
        seen = game.state(AlchemyState).sightings
        if not seen and game.player.hp < _POURS_BELOW:
            return given._replace(buttons=tap(game, POUR).buttons)
        return given


class Digger(Explorer):
    """It digs straight down, under a barrier whenever that is whole, and looks at nothing."""

    def _act(self, game: Game, run: Expedition) -> Input:
        spell = BARRIER if not run.hero.ward.worn else DIG
        return _drinking(game, cast(game, Input(), spell, (game.player.x, game.player.y + 3 * METRE)))


class Turtle(Explorer):
    """It walks the way down, and trusts in a barrier that it renews as often as it can."""

    def _act(self, game: Game, run: Expedition) -> Input:
        self._plan(game, run)
        target = self._walker.target(game)
        given, wall = steer(game, target), self._walker.must_dig(game, target)
        if wall or not run.hero.barrier:
            given = cast(game, given, DIG if wall else BARRIER, wall or target)
        return _drinking(game, given)
