"""How a bot chooses memories: by what the cards show, and towards one family if it is told to."""

from threehearts import Game, Input
from threehearts_arcana.kinds.skills import Skill, passives
from threehearts_arcana.rules import offers
from threehearts_arcana.rules.combining import build_of, duos_opened_by, lacks, partners, threads_of
from threehearts_arcana.rules.ranks import rank_of
from threehearts_arcana.state import run_of
from threehearts_ui import cursor_of
from threehearts_world import choose_row, nudge, read_on

_KEY_EVERY = 8
_RARITY = {"common": 0, "uncommon": 0.5, "rare": 1, "epic": 2, "legendary": 3}
_OWN_FAMILY, _NEW, _A_PARTNER, _MOST_PARTNERS = 10, 3, 1, 3
_MOST_REDRAWS = 2  # in a chapter


def _worth(game: Game, memory: Skill, family: str | None) -> float:
    linked = min(_MOST_PARTNERS, len(partners(game, memory, build_of(game))))
    return _RARITY[memory.rarity] + linked * _A_PARTNER + _OWN_FAMILY * (family in memory.families)


def _least_missed(game: Game, taking: Skill, family: str | None) -> Skill | None:
    """Never one that the rest would be idle without."""
    build = [*build_of(game), taking]
    needy = [(one, lacks(game, one, build)) for one in (*passives(game), taking) if threads_of(game, one).needs]

    def can_go(memory: Skill) -> bool:
        rest = [part for part in build if part is not memory]
        return all(lacks(game, one, rest) == lacking for one, lacking in needy if one is not memory)

    spare = filter(can_go, passives(game))
    return min(spare, key=lambda one: _worth(game, one, family) - rank_of(game, one.id) / 10, default=None)


def _gain(game: Game, card: Skill, family: str | None) -> float:
    worth = _worth(game, card, family)
    if offers.is_held(game, card):
        return 1 + worth / 4 + _OWN_FAMILY / 2 * (family in card.families)
    if offers.must_replace(game, card):
        going = _least_missed(game, card, family)
        return worth - _worth(game, going, family) if going else 0
    return _NEW + worth + bool(duos_opened_by(game, card))


def _wanted(game: Game, cards: list[Skill], family: str | None) -> int:
    """The index of a card, or of Redraw or Refuse, which follow them."""
    gains, run = [_gain(game, card, family) for card in cards], run_of(game)
    off_course = family and not run.build.offering.family and all(family not in card.families for card in cards)
    if (off_course or max(gains) <= 0) and run.build.redraws < _MOST_REDRAWS and offers.can_redraw(game):
        return len(cards)
    return gains.index(max(gains)) if max(gains) > 0 else len(cards) + 1


def answer_offer(game: Game, family: str | None) -> Input:
    cards, pressing = offers.offered(game), read_on(game)
    if not cards or (game.tick % _KEY_EVERY and not pressing.buttons):
        return Input()
    if game.panels[-1] == "arcana:replace":
        taking = next((card for card in cards if card.id == run_of(game).build.offering.taking), cards[0])
        going = _least_missed(game, taking, family)
        return choose_row(game, passives(game).index(going) if going else 0, every=_KEY_EVERY)
    wanted, cursor = _wanted(game, cards, family), cursor_of(game)
    if wanted == cursor:
        return pressing
    if (wanted < len(cards)) != (cursor < len(cards)):
        return nudge(game, y=1, every=_KEY_EVERY)
    return nudge(game, x=1 if wanted > cursor else -1, every=_KEY_EVERY)
