"""How a bot fights a guardian: it shoots one of the guardian's helpers at the moment when that will wound it."""

from threehearts import Entity, Game, Input
from threehearts_alchemy.bots.walking import SHOT, cast, steer
from threehearts_alchemy.creature_state import Seal
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.bodies import bodies, middle_of
from threehearts_alchemy.rules.seals import holds
from threehearts_alchemy.state import Expedition, Flesh

_BANK, _UNDERNEATH = 12 * METRE, 14


def duel(game: Game, run: Expedition) -> Input | None:
    """None unless the player is in the hall of a living guardian."""
    player = game.player
    for seal in run.seals:
        inside = seal.post[1] - 9 * METRE < player.y <= seal.y and abs(player.x - seal.post[0]) < 20 * METRE
        if inside and holds(game, seal) and (guardian := game.entities.get(seal.uid)):
            return _fight(game, seal, guardian)
    return None


def _fight(game: Game, seal: Seal, guardian: Entity) -> Input:
    creature, flesh, (x, y) = game.content.of(Creature)[guardian.id], game.component(guardian, Flesh), seal.post
    helpers = [one for one in bodies(game) if game.component(one, Flesh).mind.master == guardian.uid]
    helper = min(helpers, key=lambda one: abs(one.x - guardian.x), default=None)
    if creature.gait == "fly":  # It waits on the bank, clear of the lode, until the guardian bathes.
        given = steer(game, (x + (_BANK if game.player.x > x else -_BANK), y - 5.7 * METRE))
        ready = flesh.submerged > 0.5 and flesh.vy > -10
    else:  # It stands where the guardian, in following, will stop under a helper.
        under = helper.x if helper else x
        beyond = game.player.x > under if abs(guardian.x - under) < _UNDERNEATH else under > guardian.x
        given = steer(game, (under + (creature.keeps_away - 6) * (1 if beyond else -1), y - 11))
        ready = abs(guardian.x - under) < _UNDERNEATH and not flesh.mind.rush
    return cast(game, given, SHOT, middle_of(game, helper)) if helper and ready and not flesh.mind.reeling else given
