"""Goods, 맘 and the count of deeds."""

from threehearts import Game
from threehearts_edengo.kinds.goods import Cost, Good
from threehearts_edengo.rules.events import DeedEvent, DeedName, GoodEvent
from threehearts_edengo.rules.feedback import announce, emit, refuse
from threehearts_edengo.state import garden
from threehearts_world import popup

_MAM_COLOR = "#fec3e5"


def count_good(game: Game, good: str) -> int:
    """How many of the good with that id are in the bag."""
    return garden(game).bag.get(good, 0)


def give_good(game: Game, good: str, count: int = 1) -> None:
    """Put so many of the good with that id into the bag, without announcing it."""
    good = game.content.present_id("goods", good)
    garden(game).bag[good] = count_good(game, good) + count
    if count > 0:
        emit(game, GoodEvent(good, count))


def earn(game: Game, mam: int) -> None:
    state = garden(game)
    state.mam += mam
    if mam and not state.quiet:
        popup(game, f"+{mam}", game.player.x, game.player.y - 30, _MAM_COLOR, icon="edengo:ui_mam")


def lacking(game: Game, cost: Cost) -> str | None:
    """The first good that the bag is short of."""
    return next((good for good, count in cost.goods.items() if count_good(game, good) < count), None)


def can_pay(game: Game, cost: Cost) -> bool:
    return garden(game).mam >= cost.mam and not lacking(game, cost)


def pay(game: Game, cost: Cost) -> bool:
    """Pay all of it, or else nothing, and say what is short."""
    if good := lacking(game, cost):
        refuse(game, "edengo.news.need_good", "goods", good)
        return False
    if garden(game).mam < cost.mam:
        refuse(game, "edengo.news.need_mam")
        return False
    garden(game).mam -= cost.mam
    for good, count in cost.goods.items():
        give_good(game, good, -count)
    return True


def one(good: str) -> Cost:
    return Cost.model_construct(goods={good: 1})


def make(game: Game, good: Good) -> None:
    if good.made_from and pay(game, good.made_from):
        give_good(game, good.id)
        note_deed(game, "made")
        game.shell.play("edengo:gathered")
        announce(game, "edengo.news.made", "goods", good.id)


def note_deed(game: Game, name: DeedName) -> None:
    garden(game).deeds[name] = times_done(game, name) + 1
    emit(game, DeedEvent(name, times_done(game, name)))


def times_done(game: Game, name: str) -> int:
    return garden(game).deeds.get(name, 0)
