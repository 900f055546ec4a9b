"""How the story bot brings a newcomer up the path."""

from threehearts import Game, Input
from threehearts_edengo.bots import chores
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.bots.moves import WAIT, sit_with, use
from threehearts_edengo.kinds.newcomers import circle_tuning
from threehearts_edengo.kinds.regions import Region
from threehearts_edengo.rules import callers
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.circle import walking, welcoming
from threehearts_edengo.state import garden
from threehearts_world import choose_row, walk_to


def brought_home(game: Game) -> int:
    return len(callers.at_home(game)) + garden(game).circle.quiet_at_home


def bring_one(game: Game) -> Input | None:
    """None before the circle is closed."""
    one, errand, rules = callers.caller(game), walking.errand(game), circle_tuning(game)
    if one is None or errand is None:
        return WAIT if callers.is_closed(game) else None
    if errand.region.id != game.scene:
        # A signpost's first choice is the village, and from there the mist leads round to the school.
        goal = game.content.of(Region)[rules.school] if game.scene == rules.village else errand.region
        return chores.work_at(game, walking.way_to(game, goal))
    if welcoming.tending(game):
        return demonstrate(welcoming.growing(game, one), game, garden(game).tending) or WAIT
    if one.arrival.leg == "asking":
        return use(game, one.place)
    if one.arrival.leg == "sitting":
        return sit_with(game, one.place)
    return walk_to(game, errand.at, 30) or WAIT


def choose_friend(game: Game) -> Input | None:
    one = callers.present(game) if game.panels[-1] == welcoming.FRIENDS else None
    return choose_row(game, company(game).index(one.who.friend.person)) if one and one.who.friend else None
