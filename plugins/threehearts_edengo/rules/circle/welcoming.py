"""A newcomer's way: the bell, their clues, a companion who understands, sitting, their wish, and the village."""

import math
from collections.abc import Iterator
from functools import partial

from threehearts import Game, Point, ticks
from threehearts_edengo.circle_state import Arrival
from threehearts_edengo.kinds.newcomers import NEWCOMER, Newcomer, circle_tuning
from threehearts_edengo.kinds.wants import Wish
from threehearts_edengo.rules.activities.grow_beside import GrowBeside
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.rules.callers import (
    Caller,
    at_home,
    attended,
    caller,
    friend_of,
    host_of,
    is_closed,
    present,
    wished_for,
)
from threehearts_edengo.rules.chores.sitting import seat_spot, stand_up, stayed
from threehearts_edengo.rules.feedback import announce, refuse
from threehearts_edengo.rules.light import give_light
from threehearts_edengo.rules.making.wishes import open_wishes
from threehearts_edengo.rules.seating import BESIDE, EARSHOT
from threehearts_edengo.rules.travel import travel
from threehearts_edengo.rules.waking import position_of, walk_with
from threehearts_edengo.state import Progress, garden
from threehearts_story import holds, talk
from threehearts_ui import open_menu
from threehearts_world import TILE, Spot, tile_middle

FRIENDS, REGISTER = "edengo:friends", "edengo:register"
SEES_WITHIN = 3 * TILE
_CAUGHT_UP = 44
_MOST_PLANTED = 60


class _GrowAtTheirFeet(GrowBeside):
    def has_ribbon(self) -> bool:
        return False


def growing(game: Game, one: Caller) -> GrowBeside:
    return game.cached(
        ("edengo:growing", one.who.id, garden(game).circle.lot),
        lambda: _GrowAtTheirFeet.model_construct(at=one.who.at, steps=one.who.steps, radius=circle_tuning(game).radius),
    )


def tending(game: Game) -> Caller | None:
    """They are here, and their clues are being followed."""
    one = attended(game)
    return one if one and one.arrival.leg == "growing" and garden(game).circle.tended_for == one.who.id else None


def wishes_here(game: Game) -> list[Wish]:
    """Those of the open tasks, and the newcomer's."""
    one = tending(game)
    wish = growing(game, one).wish(game, garden(game).tending) if one else None
    return [*open_wishes(game), *([wish._replace(color=one.who.color)] if one and wish else ())]


def ring_when_due(game: Game) -> None:
    state = garden(game)
    circle = state.circle
    if state.clock < circle.bell_at or not is_closed(game) or caller(game):
        return
    waiting = (who for who in game.content.of(Newcomer).values() if who.id not in circle.named)
    if who := next((who for who in waiting if holds(game, who.when)), None):
        circle.named[who.id] = Arrival()
    else:
        circle.quiet = Arrival()
        circle.lot = game.random("edengo:quiet_ones").randrange(10_000) if circle.lot is None else circle.lot + 1
    circle.tended_for = ""
    if who is None or who.pose == "bowed":  # One who has looked up already has been there since the ending.
        game.shell.play("edengo:school_bell")
        announce(game, "edengo.news.bell")


def tick(game: Game) -> None:
    one = attended(game)
    if one is None or game.paused:
        return
    rules, arrival, player = circle_tuning(game), one.arrival, game.player.position
    match arrival.leg:
        case "growing" if _grow(game, one):
            arrival.leg = "asking"
        case "asking" if not friend_of(game, one):
            arrival.leg = "joining"
        case "joining" if math.dist(player, one.place) < EARSHOT:
            _join(game, one)
        case "sitting":
            arrival.stayed += stayed(game, NEWCOMER)
            if arrival.stayed >= rules.sit_seconds:
                stand_up(game, NEWCOMER)
                arrival.leg = "waking"
                talk(game, one.who.wakes, dims=False)
        case "waking":
            arrival.leg = "wishing"
            announce(game, "edengo.news.sets_out")
        case "wishing" if math.dist(position_of(game, NEWCOMER), player) < _CAUGHT_UP:
            _look_about(game, one)
        case "climbing" if game.scene == rules.village and math.dist(player, tile_middle(*rules.door)) < SEES_WITHIN:
            arrival.leg = "arriving"
            talk(game, one.who.arrives, dims=False)
        case "arriving":
            _settle(game, one)


def _grow(game: Game, one: Caller) -> bool:
    state = garden(game)
    if state.circle.tended_for != one.who.id:
        state.circle.tended_for, state.tending = one.who.id, Progress("doing")
    state.tending.clock += 1
    return growing(game, one).tick(game, state.tending)


def ask(game: Game, person: str) -> None:
    """A wrong guess costs nothing."""
    if (one := present(game)) is None or one.arrival.leg != "asking":
        return
    if person == friend_of(game, one):
        one.arrival.leg = "joining"
        walk_with(game, person)
        game.shell.play("edengo:memory_found")
    else:
        one.arrival.guesses += 1
        refuse(game, "edengo.news.not_them", "people", person)


def _join(game: Game, one: Caller) -> None:
    friend, host = friend_of(game, one), host_of(game, one)
    if friend and math.dist(position_of(game, friend), one.place) > BESIDE + 4:
        return
    one.arrival.leg = "sitting"
    if friend and one.who.friend:
        deepen(game, friend, circle_tuning(game).friend_points, shown=True)
        talk(game, one.who.friend.dialogue, dims=False)
    elif host and host.welcomes:
        talk(game, host.welcomes, dims=False)


def _look_about(game: Game, one: Caller) -> None:
    wish = wished_for(game, one)
    if wish is None or wish[0].id not in garden(game).plots:
        one.arrival.leg = "climbing"
    elif wish[0].id == game.scene and any(math.dist(at, game.player.position) <= SEES_WITHIN for at in wish[1]):
        one.arrival.leg = "climbing"
        talk(game, one.who.wish.dialogue if one.who.wish else circle_tuning(game).quiet.sees, dims=False)


def _settle(game: Game, one: Caller) -> None:
    state, rules = garden(game), circle_tuning(game)
    circle, one.arrival.leg = state.circle, "home"
    if one.is_quiet:
        circle.quiet, circle.quiet_at_home = None, circle.quiet_at_home + 1
        loved = [want.flower for want in one.who.steps[0].wants if want.flower]
        circle.meadow = [*circle.meadow, *loved[:1]][:_MOST_PLANTED]
        announce(game, "edengo.news.quiet_home")
    else:
        announce(game, "edengo.news.at_home", "newcomers", one.who.id)
    circle.bell_at = state.clock + round(ticks(rules.seconds_between))
    give_light(game, rules.light, *game.player.position, rules.mam)
    game.shell.play("edengo:task_done")
    game.shell.save_soon()


def residents(game: Game) -> list[tuple[Newcomer, Point]]:
    """Those of the village who are not down at the school."""
    one = caller(game)
    away = host_of(game, one) if one and not one.is_awake else None
    here = at_home(game) if game.scene == circle_tuning(game).village else ()
    return [(who, tile_middle(*who.home)) for who in here if who is not away]


def spots(game: Game) -> Iterator[Spot]:
    if one := tending(game):
        yield from growing(game, one).spots(game, garden(game).tending)
    elif (one := attended(game)) and one.arrival.leg == "asking":
        yield Spot(*one.place, game.text("edengo.circle.ask"), partial(open_menu, game, FRIENDS))
    elif one and one.arrival.leg == "sitting":
        yield seat_spot(game, NEWCOMER, *one.place)


def village_spots(game: Game) -> Iterator[Spot]:
    rules = circle_tuning(game)
    if game.scene != rules.village or not is_closed(game):
        return
    yield Spot(*tile_middle(*rules.way_down), game.text("edengo.circle.way_down"), partial(travel, game, rules.school))
    yield Spot(
        *tile_middle(*rules.register_at), game.text("edengo.circle.read"), partial(open_menu, game, REGISTER), 24, 34
    )
    for who, at in residents(game):
        yield Spot(*at, game.text("edengo.talk_to", name=who.name), partial(talk, game, who.later, dims=False), 22, 42)
