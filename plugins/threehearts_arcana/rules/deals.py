"""The choices that a place behind an arch offers, and making one."""

from typing import NamedTuple

from threehearts import Game, round_half_up
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.ways import Option, Outcome, Way
from threehearts_arcana.route_state import Pledge, Visit
from threehearts_arcana.rules.bag import count_of, give_item, items
from threehearts_arcana.rules.events import WayEvent
from threehearts_arcana.rules.forks import way_of
from threehearts_arcana.rules.outcomes import bring_about, gold_in, wound_in
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_story import holds
from threehearts_ui import open_menu, reset_cursor

PANEL = "arcana:way"


class Deal(NamedTuple):
    key: str  # An option's index, or a ware's id.
    what: Option | Item
    price: int
    refusal: str | None  # The last part of the locale key that says why it cannot be made.


def visit_of(game: Game) -> tuple[Visit, Way] | None:
    visit = run_of(game).route.visit
    way = way_of(game, visit.turn) if visit else None
    return (visit, way) if visit and way else None


def is_spent(visit: Visit, way: Way) -> bool:
    return bool(visit.chosen) and not way.wares


def deals(game: Game, visit: Visit, way: Way) -> list[Deal]:
    prices, gold = terms(game).prices, game.state(ArcanaState).gold
    wares = [items(game)[id] for id in visit.turn.wares if id in items(game)]
    priced: list[tuple[str, Option | Item, int]] = [
        *((str(index), option, gold_in(game, option.price * prices)) for index, option in enumerate(way.options)),
        *((item.id, item, round_half_up(item.price * (1 - way.discount) * prices)) for item in wares),
    ]

    def refusal(key: str, what: Option | Item, price: int) -> str | None:
        if key in visit.chosen:
            return "taken"
        if isinstance(what, Item) and what.is_equipment and count_of(game, what.id):
            return "owned"
        if isinstance(what, Option) and not holds(game, what.when):
            return "unfit"
        if isinstance(what, Option) and wound_in(game, what.wound) >= game.player.hp:
            return "too_weak"
        return "too_poor" if price > gold else None

    return [Deal(*one, refusal(*one)) for one in priced]


def approach(game: Game, visit: Visit, way: Way) -> None:
    offered = deals(game, visit, way)
    open_menu(game, PANEL)
    if len(offered) == 1 and not (way.text or offered[0].refusal):
        make_deal(game, visit, way, offered[0])


def make_deal(game: Game, visit: Visit, way: Way, deal: Deal) -> None:
    game.state(ArcanaState).gold -= deal.price
    if isinstance(deal.what, Item) or not deal.what.free:
        visit.chosen.append(deal.key)
    game.shell.play(way.sound)
    game.emit(WayEvent("chosen", way.id, way.sort, deal.key))
    if isinstance(deal.what, Item):
        give_item(game, deal.what.id)
        return
    risk, visit.telling = deal.what.risk, int(deal.key)
    visit.unlucky = risk is not None and game.random("arcana:risks").random() < risk.chance
    if deal.what.trial and not visit.unlucky:
        run_of(game).route.pledge = Pledge(visit.turn, visit.telling)
    reset_cursor(game, PANEL)
    if not ((outcome := outcome_of(visit, way)) and outcome.after):
        conclude(game, visit, way)


def outcome_of(visit: Visit, way: Way) -> Outcome | None:
    """That of the option which has just been chosen."""
    if visit.telling is None or visit.telling >= len(way.options):
        return None
    option = way.options[visit.telling]
    return option.risk if visit.unlucky and option.risk else option


def conclude(game: Game, visit: Visit, way: Way) -> None:
    outcome, visit.telling = outcome_of(visit, way), None
    game.close(PANEL)
    if outcome:
        bring_about(game, outcome)
