"""Who has come now. A quiet one is described as a newcomer is, so that one set of rules serves both."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from threehearts import Game, Point
from threehearts_edengo.circle_state import Arrival
from threehearts_edengo.kinds.newcomers import NEWCOMER, Newcomer, circle_tuning
from threehearts_edengo.kinds.regions import Region, is_built_in, the_path
from threehearts_edengo.rules import visits
from threehearts_edengo.rules.making import layout
from threehearts_edengo.state import garden
from threehearts_story import holds
from threehearts_world import tile_middle

Item = TypeVar("Item")


class Caller(NamedTuple):
    who: Newcomer
    arrival: Arrival

    @property
    def is_quiet(self) -> bool:
        return self.who.id == NEWCOMER

    @property
    def is_awake(self) -> bool:
        return self.arrival.leg in ("wishing", "climbing", "arriving")

    @property
    def place(self) -> Point:
        return tile_middle(*self.who.at)


def is_closed(game: Game) -> bool:
    return holds(game, circle_tuning(game).when)


def _in_turn(game: Game, items: Sequence[Item]) -> Item:
    return items[(garden(game).circle.lot or 0) % len(items)]


def _quiet_one(game: Game) -> Newcomer:
    quiet = circle_tuning(game).quiet
    return game.cached(
        ("edengo:quiet_one", garden(game).circle.lot),
        lambda: Newcomer.model_construct(
            id=NEWCOMER,
            name=game.text("edengo.circle.quiet_one"),
            sprite=_in_turn(game, quiet.sprites),
            at=_in_turn(game, quiet.places),
            steps=(_in_turn(game, quiet.flowers), _in_turn(game, quiet.comforts)),
            wakes=quiet.wakes,
            arrives=quiet.arrives,
        ),
    )


def caller(game: Game) -> Caller | None:
    """One whose mod is absent waits unseen, and does not hold up the next."""
    circle = garden(game).circle
    if circle.quiet:
        return Caller(_quiet_one(game), circle.quiet)
    for id, arrival in circle.named.items():
        if arrival.leg != "home" and (who := game.content.of(Newcomer).get(id)):
            return Caller(who, arrival)
    return None


def present(game: Game) -> Caller | None:
    """Whoever has come, if they are in this region and the gardener is free for them."""
    one = caller(game)
    return one if one and (one.is_awake or game.scene == circle_tuning(game).school) else None


def attended(game: Game) -> Caller | None:
    one = present(game)
    return None if one is None or visits.in_play(game) else one


def friend_of(game: Game, one: Caller) -> str | None:
    friend = one.who.friend
    return friend.person if friend and friend.person in garden(game).companions else None


def at_home(game: Game) -> list[Newcomer]:
    known = game.content.of(Newcomer)
    return [known[id] for id, arrival in garden(game).circle.named.items() if arrival.leg == "home" and id in known]


def host_of(game: Game, one: Caller) -> Newcomer | None:
    """The one who has come down from the village to sit with a quiet one."""
    hosts = [who for who in at_home(game) if who.welcomes] if one.is_quiet else []
    return _in_turn(game, hosts) if hosts else None


def wished_for(game: Game, one: Caller) -> tuple[Region, list[Point]] | None:
    """A region, and the places in it that will do. A quiet one would like to see something of the player's own."""
    if one.who.wish:
        return game.content.of(Region)[one.who.wish.region], [tile_middle(*one.who.wish.at)]
    if not one.is_quiet:
        return None
    rules, plots = circle_tuning(game), garden(game).plots
    on_the_way = [
        region
        for region in the_path(game)
        if region.id in plots and is_built_in(region) and region.id not in (rules.school, rules.village)
    ]
    made = [(region, pieces) for region in on_the_way if (pieces := layout.pieces_of(game, region.id))]
    if not made:
        return None
    region, pieces = _in_turn(game, made)
    return region, [piece.middle for piece in [it for it in pieces if it.at not in region.beds] or pieces]
