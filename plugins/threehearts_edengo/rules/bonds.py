"""Bonds with companions and lions. Nothing here, or anywhere, lowers one."""

from threehearts import Game, ticks
from threehearts_edengo.kinds.bond_scenes import is_played, scenes_of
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


def scenes_lacking(game: Game, id: str, level: Level) -> int | None:
    """How many more of their scenes the level asks for. None if it asks this bond for sorts of care instead."""
    scenes = scenes_of(game, id)[: level.scenes or 0]
    return sum(not is_played(game, scene) for scene in scenes) if scenes else None


def _is_known_well_enough(game: Game, id: str, bond: Bond, level: Level) -> bool:
    lacking = scenes_lacking(game, id, level)
    return sum(times >= level.each for times in bond.cares.values()) >= level.cares if lacking is None else not lacking


def deepen(game: Game, id: str, points: float, *, shown: bool = False) -> None:
    state, bond = garden(game), bond_with(game, id)
    if bond is None or not (id in game.content["people"] or id in game.content["lions"]):
        return
    bond.points += points
    while (
        (level := next_level(game, bond))
        and bond.points >= level.points
        and _is_known_well_enough(game, id, bond, level)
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


def grow_with_work(game: Game) -> None:
    """A piece of work counts as time spent together, most for those who walk with the gardener. Idle time does not."""
    state, rules = garden(game), tuning(game).bonds
    close = {*state.escort, *([state.lion.name] if state.lion else ())}
    for id in (*state.companions, *state.lions):
        seconds = rules.close_seconds if id in close else rules.resting_seconds
        deepen(game, id, rules.work_seconds / seconds, shown=id in close)
