"""What a guardian's seal stops: bodies, missiles, and all that would cut the ground."""

from threehearts import Entity, Game
from threehearts_alchemy.creature_state import Seal
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import Flesh, run_of

_SMALLEST_CUT = 2


def holds(game: Game, seal: Seal) -> bool:
    """One whose guardian has gone with its mod bars nothing, until that mod returns."""
    guardian = game.content.of(Creature).get(seal.guardian)
    return seal.broken_at is None and guardian is not None and guardian.guards is not None


def seal_between(game: Game, above: float, below: float) -> Seal | None:
    for seal in run_of(game).seals:
        if above <= seal.y < below and holds(game, seal):
            return seal
    return None


def stop_at_seals(game: Game, entity: Entity, flesh: Flesh, was_y: float) -> None:
    """A seal is a floor, even where there is no ground."""
    if entity.y > was_y and (seal := seal_between(game, was_y, entity.y)):
        entity.y, flesh.vy, flesh.grounded = seal.y, 0, True


def room_to_cut(game: Game, y: float, radius: float) -> float:
    """The radius of the largest disc there that leaves every seal whole."""
    seal = seal_between(game, y - radius, y + radius)
    return abs(seal.y - y) if seal else radius


def cut(game: Game, x: float, y: float, radius: float) -> dict[str, int]:
    """Returns the cells of each material that it removed."""
    room = room_to_cut(game, y, radius)
    return matter_of(game).dig(x, y, room) if room >= min(radius, _SMALLEST_CUT) else {}
