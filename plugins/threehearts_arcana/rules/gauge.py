"""The gauge that pays for an ultimate. Hits grow with each chapter, so what a second can earn is capped."""

from threehearts import TICKS_PER_SECOND, Game
from threehearts_arcana.build_state import Tab
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.kinds.tuning import Allowance, tuning
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_world import WorldState


def charge_gauge(game: Game, points: int) -> None:
    state = game.state(ArcanaState)
    state.gauge = min(max(0, state.gauge + points), tuning(game).gauge.most)


def _allowed(game: Game, tab: Tab, allowance: Allowance | None, points: int) -> int:
    if allowance is None or points <= 0:
        return points
    now = game.state(WorldState).time
    owed = max(0, tab.owed - max(0, now - tab.since) / TICKS_PER_SECOND * allowance.a_second)
    points = max(0, min(points, int(allowance.at_once - owed)))
    tab.owed, tab.since = owed + points, now
    return points


def earn_gauge(game: Game, points: int) -> None:
    charge_gauge(game, _allowed(game, run_of(game).build.earned, tuning(game).gauge.in_all, points))


def _earn_by_blow(game: Game, points: int) -> None:
    """Blows have a lower cap, which leaves room for what kills and perfect dodges pay."""
    earn_gauge(game, _allowed(game, run_of(game).build.earned_by_blows, tuning(game).gauge.from_blows, points))


def earn_by_dealing(game: Game, skill: str, damage: int) -> None:
    """Only the player's own swings and active skills count."""
    used = game.content.of(Skill).get(skill)
    if used and used.type in ("basic", "active"):
        _earn_by_blow(game, damage // tuning(game).gauge.damage_dealt_per_point)


def earn_by_taking(game: Game, damage: int) -> None:
    _earn_by_blow(game, damage // tuning(game).gauge.damage_taken_per_point)
