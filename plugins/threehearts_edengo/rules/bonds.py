"""Bonds with companions and lions. Nothing here, or anywhere, lowers one."""

from threehearts import Game, ticks
from threehearts_edengo.kinds.tuning import Level, tuning
from threehearts_edengo.rules.events import BondEvent
from threehearts_edengo.rules.feedback import announce, emit, sparkle
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.state import Bond, Care, garden


def bond_with(game: Game, id: str) -> Bond | None:
    state = garden(game)
    return state.companions.get(id) or state.lions.get(id)


def company(game: Game) -> list[str]:
    """The companions who can take part. An absent mod's cannot, and nothing may wait for them."""
    return [id for id in garden(game).companions if id in game.content["people"]]


def gathered_light(game: Game) -> int:
    """The sum of the levels of all bonds, with companions and with lions."""
    state = garden(game)
    return sum(bond.level for bonds in (state.companions, state.lions) for bond in bonds.values())


def next_level(game: Game, bond: Bond) -> Level | None:
    levels = tuning(game).bonds.levels
    return levels[bond.level] if bond.level < len(levels) else None


def deepen(game: Game, id: str, points: float, *, shown: bool = False) -> None:
    state, bond = garden(game), bond_with(game, id)
    if bond is None or not (id in game.content["people"] or id in game.content["lions"]):
        return
    bond.points += points
    while (
        (level := next_level(game, bond))
        and bond.points >= level.points
        and len(bond.cares) >= level.cares
        and len(state.plots) >= level.regions
    ):
        bond.level += 1
        if shown:
            announce(game, "edengo.news.bond", "lions" if id in state.lions else "people", id)
            sparkle(game, "edengo:bond_up", game.player.x, game.player.y - 12)
        emit(game, BondEvent(id, bond.level))


def wants_to_talk(game: Game, bond: Bond) -> bool:
    """A talk counts again only after a while."""
    wait = ticks(tuning(game).bonds.talk_seconds) / (1 + boon(game, "bond_recovery"))
    return bond.talked_at is None or garden(game).clock - bond.talked_at >= wait


def points_for(game: Game, care: Care) -> float:
    own = boon(game, "talk_bond") if care == "talk" else boon(game, "play_bond") if care == "play" else 0
    return tuning(game).bonds.points.get(care, 0) * (1 + own + boon(game, "bond_gain"))


def grow_with_time(game: Game) -> None:
    """Those who walk with the gardener grow close faster, and resting lions still grow."""
    state, rules = garden(game), tuning(game).bonds
    if state.clock % max(1, round(ticks(rules.close_seconds))) == 0:
        for id in (*state.escort, *([state.lion.name] if state.lion else ())):
            deepen(game, id, 1, shown=True)
    if state.clock % max(1, round(ticks(rules.resting_seconds))) == 0:
        for id in state.lions:
            deepen(game, id, 1)
