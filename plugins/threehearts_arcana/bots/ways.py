"""How a bot takes its vows, picks an arch and deals with what lies behind it."""

import random

from threehearts import Button, Game, Input, Point
from threehearts_arcana.bots.tastes import Tastes
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.vows import Omen
from threehearts_arcana.kinds.ways import ARCH, Option, Outcome, Way
from threehearts_arcana.route_state import Turn, Visit
from threehearts_arcana.rules.bag import items
from threehearts_arcana.rules.byways import centrepiece
from threehearts_arcana.rules.deals import Deal, deals, is_spent, visit_of
from threehearts_arcana.rules.healing import healing_of
from threehearts_arcana.rules.progress import worth
from threehearts_arcana.rules.vows import ladder, may_swear, vows_in_force
from threehearts_arcana.rules.way_spots import ARCH_REACH, PLACE_REACH, STONE_REACH, open_arches, vow_stone
from threehearts_arcana.rules.way_verbs import ForgetMemory, OfferMemories
from threehearts_arcana.rules.weapons import moveset, suits
from threehearts_arcana.state import ArcanaState, Run
from threehearts_world import Grid, choose_row, read_on, tap

# What things are worth to it, where a good omen is 1.
_PURSE, _FULL_HEALTH, _MEMORY, _RICH, _GEAR, _OWN_FAMILY = 0.3, 6.0, 1.8, 1.4, 1.5, 3.0
_WINS_A_WAGER, _BEATS_AN_ELITE = 0.4, 0.7
_WHIM = 1.2  # The most that it likes an arch for no reason, so that it tries them all.
_KEY_EVERY = 8


def _rung(game: Game, tastes: Tastes) -> int:
    """The lowest that has every vow which it wants."""
    return max((rung for rung, vow in enumerate(ladder(game), 1) if vow.id in tastes.vows), default=0)


def _must_swear(game: Game, tastes: Tastes) -> bool:
    return len(vows_in_force(game)) != _rung(game, tastes)


def _worth_of(game: Game, outcome: Outcome) -> float:
    health = game.player.hp / game.player.max_hp
    value = outcome.gold * _PURSE + (min(outcome.heal, 1 - health) - outcome.wound / health / 1.5) * _FULL_HEALTH
    value += sum(-1 if game.content.of(Omen)[id].ill else 1 for id in outcome.omens)
    for action in outcome.actions:
        if isinstance(action, OfferMemories):
            value += _MEMORY * (_RICH if action.rich or action.picks > 1 else 1)
        value -= _MEMORY * isinstance(action, ForgetMemory)
    return value


def _appeal(game: Game, tastes: Tastes, what: Option | Item) -> float:
    if isinstance(what, Item):
        worn = items(game).get(game.state(ArcanaState).equipped.get(what.category, ""))
        better = what.is_equipment and suits(game, what, moveset(game).id) and (not worn or worth(what) > worth(worn))
        return _GEAR * (better or (tastes.hoards and healing_of(what) > 0))
    value = _worth_of(game, what)
    if what.risk:
        value += (_worth_of(game, what.risk) - value) * what.risk.chance
    if what.trial:
        value += _worth_of(game, what.trial.prize) * (_BEATS_AN_ELITE if what.trial.elite else _WINS_A_WAGER)
    return 0 if what.free else value - what.price * _PURSE


def _best_deal(game: Game, tastes: Tastes, visit: Visit, way: Way) -> tuple[float, int]:
    offered: list[Deal] = [] if is_spent(visit, way) else deals(game, visit, way)
    values = ((_appeal(game, tastes, deal.what), row) for row, deal in enumerate(offered) if not deal.refusal)
    return max(values, default=(0, 0))


def _promise(game: Game, run: Run, tastes: Tastes, turn: Turn) -> float:
    value, _ = _best_deal(game, tastes, Visit(turn, [], (0, 0)), game.content.of(Way)[turn.way])
    whim = random.Random(f"{run.route.seed}/{run.room}/{turn.way}").random() * _WHIM
    return value + whim + _OWN_FAMILY * bool(tastes.family and turn.family == tastes.family)


def way_goal(game: Game, grid: Grid, run: Run, tastes: Tastes) -> tuple[Point, float] | None:
    """A place to walk to and use, and how near to come."""
    if tastes.vows and may_swear(run) and _must_swear(game, tastes) and (stone := vow_stone(game, grid)):
        return stone, STONE_REACH - 4
    if run.stage == "prize":
        return Point(*run.reward_at), 14
    if arches := open_arches(game, grid, run):
        return max(arches, key=lambda arch: _promise(game, run, tastes, arch[1]))[0], ARCH_REACH / 2
    if run.stage != "way":
        return None
    if (found := visit_of(game)) and _best_deal(game, tastes, *found)[0] > 0:
        x, y = centrepiece(grid)
        return Point(x, y + PLACE_REACH / 2), 8
    return grid.start(ARCH), ARCH_REACH / 2


def answer_vows(game: Game, tastes: Tastes) -> Input:
    if not (tastes.vows and _must_swear(game, tastes)):
        return tap(game, Button.PAUSE, every=_KEY_EVERY)
    return choose_row(game, _rung(game, tastes), every=_KEY_EVERY)


def answer_way(game: Game, tastes: Tastes) -> Input:
    found = visit_of(game)
    if found is None or found[0].telling is not None:
        return read_on(game)
    value, row = _best_deal(game, tastes, *found)
    return choose_row(game, row, every=3 * _KEY_EVERY) if value > 0 else tap(game, Button.PAUSE, every=_KEY_EVERY)
