"""How a bot meets a goal by ordinary work. Each function answers None if it has nothing to do."""

import math

from threehearts import Button, Game, Input, Point
from threehearts_edengo.bots.moves import HOLD, WAIT, sit_with
from threehearts_edengo.kinds.regions import Site, here
from threehearts_edengo.rules import bag, goals
from threehearts_edengo.rules.bonds import next_level, wants_to_talk
from threehearts_edengo.rules.chores import amenities, guests, playing
from threehearts_edengo.rules.daylight import is_night, night_number
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.rules.light import plot_here
from threehearts_edengo.rules.making.layout import all_beds
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Chore, garden
from threehearts_world import push, tap, tile_middle, walk_to

_NO_PROMPT_BEYOND = 128  # pixels


def carry_on(game: Game, chore: Chore) -> Input:
    match chore.kind:
        case "water" | "build":
            return HOLD
        case "sit":
            return sit_with(game, (chore.x, chore.y))
        case "perch":
            return push(math.pi / 2)
        case "decorate":
            return tap(game)
        case "play" if chore.ball and chore.ball.state == playing.OUT and chore.clock - chore.ball.since > 14:
            return walk_to(game, (chore.ball.x + chore.ball.dx, chore.ball.y + chore.ball.dy), 5) or WAIT
    return WAIT


def work_at(game: Game, at: Point | None) -> Input | None:
    """Go there, and press the key only if that is what the prompt is for."""
    if at is None:
        return None
    spot = offered(game) if math.dist(at, game.player.position) < _NO_PROMPT_BEYOND else None
    if spot and math.dist(spot[:2], at) < 1:
        return tap(game)
    is_drop = any((drop.x, drop.y) == at for drop in plot_here(game).drops)
    return walk_to(game, at, 2 if is_drop or spot else 14) or WAIT


def tend(game: Game) -> Input | None:
    return work_at(game, goals.where_to_tend(game, all_beds(game)))


def tidy(game: Game) -> Input | None:
    plot = plot_here(game)
    if plot.leaves and (at := goals.where_to_tidy(game)):
        return walk_to(game, at, 8) or WAIT
    if is_night(game) and plot.leaves_night != night_number(game):
        return WAIT
    return rest(game) or tend(game)


def rest(game: Game) -> Input | None:
    return work_at(game, goals.nearest(game, [site.at for site in amenities.serving(game, "rest")]))


def build(game: Game, site: Site) -> Input | None:
    return work_at(game, goals.Built.model_construct(site=site.id).target(game))


def welcome(game: Game) -> Input | None:
    if guest := guests.waiting_guest(game):
        return sit_with(game, position_of(game, guest))
    mailbox = here(game).mailbox
    if mailbox and guests.expected(game):
        return walk_to(game, tile_middle(*mailbox.guests_wait), 30) or WAIT
    person = guests.next_guest(game)
    return work_at(game, goals.Welcomed.model_construct(person=person.id).target(game)) if person else None


def lion_to_talk_to(game: Game) -> str | None:
    """The one that is nearest to its next level."""
    wanting = [
        (level.points - bond.points, id)
        for id, bond in garden(game).lions.items()
        if id in game.content["lions"]
        and (level := next_level(game, bond))
        and level.cares <= len({*bond.cares, "talk"})
        and wants_to_talk(game, bond)
    ]
    return min(wanting)[1] if wanting else None


def pursue(game: Game, goal: goals.Goal) -> tuple[Input | None, str]:
    """The input, and what is to be chosen if it opens a menu."""
    match goal:
        case goals.Welcomed() | goals.Deed(name="welcome"):
            return welcome(game), ""
        case goals.Deed(name="tidy"):
            return tidy(game), ""
        case goals.GatheredLight():
            return tend(game), ""
        case goals.Deed(name="talk"):
            return (tap(game, Button.HEART) if lion_to_talk_to(game) else tend(game)), "talk"
        case goals.Deed(name="play"):
            return tap(game, Button.HEART), "play"
        case goals.Deed(name="gift"):
            if not bag.count_good(game, "edengo:flower"):
                return work_at(game, goals.where_to_find(game, "edengo:flower")), ""
            return tap(game, Button.HEART), "gift"
    return work_at(game, goal.target(game)), ""
