"""The garden's console commands."""

from threehearts import AwakenEvent, Command, Game, Refusal
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.rules import bag, lion_companions, waking
from threehearts_edengo.rules.daylight import skip_to
from threehearts_edengo.rules.feedback import emit
from threehearts_edengo.state import Bond, garden

_MOST_GIVEN = 1_000_000


def _within(count: int) -> int:
    if not 1 <= count <= _MOST_GIVEN:
        raise Refusal(f"The count is from 1 to {_MOST_GIVEN}.")
    return count


def _give(game: Game, good: str, count: int = 1) -> str:
    bag.give_good(game, good, _within(count))
    return f"{good} ×{bag.count_good(game, good)}"


def _mam(game: Game, amount: int) -> str:
    garden(game).mam += _within(amount)
    return str(garden(game).mam)


def _join(game: Game, person: str) -> str:
    if not region_here(game):
        raise Refusal('That needs a region of the garden. Try "go act_1".')
    waking.join(game, person)
    return person


def _summon(game: Game, lion: str) -> str:
    lions = garden(game).lions
    if lion not in lions:
        lion_companions.meet(game, lion)
        lions[lion] = Bond()
        emit(game, AwakenEvent(lion, "lion"))
    lion_companions.summon(game, lion)
    return lion


def _hour(game: Game, hour: float) -> None:
    skip_to(game, hour)


COMMANDS = (
    Command("give", _give, "edengo.console.give", {"good": "goods"}),
    Command("mam", _mam, "edengo.console.mam"),
    Command("join", _join, "edengo.console.join", {"person": "people"}),
    Command("summon", _summon, "edengo.console.summon", {"lion": "lions"}),
    Command("hour", _hour, "edengo.console.hour"),
)
