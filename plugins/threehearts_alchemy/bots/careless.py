"""The bots that are meant to die: one experiments, and two try a lazy way down."""

from threehearts import Game, Input
from threehearts_alchemy.bots.dodging import dodge
from threehearts_alchemy.bots.duels import duel
from threehearts_alchemy.bots.explorers import Explorer
from threehearts_alchemy.bots.last_experiment import work_out
from threehearts_alchemy.bots.walking import BARRIER, DIG, SHOT, cast, casts, steer
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.fixtures import breakable_at
from threehearts_alchemy.rules.hero import DRINK, POUR
from threehearts_alchemy.state import AlchemyState, Expedition
from threehearts_world import tap

_RECKLESS_WALK, _POURS_BELOW = 600, 85  # ticks, and hit points
_SWINGS = (0, 14, -14, 28, -28)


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


class Lazy(Explorer):
    """It plays the guardians and the last experiment as the explorer does, so only its way down is lazy."""

    def _act(self, game: Game, run: Expedition) -> Input:
        errand = duel(game, run) or work_out(game, run)
        self._note_errand(game, errand)
        given = dodge(game, errand)[0] if errand else self.descend(game, run)
        return given._replace(buttons=given.buttons | tap(game, DRINK).buttons) if game.player.hp <= 50 else given

    def descend(self, game: Game, run: Expedition) -> Input:
        """It runs down the way, heeds nothing, and digs only when it is stuck."""
        self._plan(game, run)
        target = self._walker.target(game)
        given, wall = steer(game, target), self._walker.must_dig(game, target)
        return cast(game, given, DIG, wall) if wall else given


class Digger(Lazy):
    """It digs straight down, under a barrier whenever that is whole, and looks at nothing."""

    def descend(self, game: Game, run: Expedition) -> Input:
        spell = BARRIER if not run.hero.ward.worn else DIG
        return cast(game, Input(), spell, (game.player.x, game.player.y + 3 * METRE))


class Turtle(Lazy):
    """It walks the way down, and trusts in a barrier that it renews as often as it can."""

    def descend(self, game: Game, run: Expedition) -> Input:
        given = super().descend(game, run)
        return given if run.hero.barrier or casts(given) else cast(game, given, BARRIER, game.player.position)
