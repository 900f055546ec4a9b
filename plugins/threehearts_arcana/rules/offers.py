"""Offers of memories: drawing the cards, and taking one."""

import math

from threehearts import Game, maths
from threehearts_arcana.build_state import Offering
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.combining import build_of, families_in, is_open, unheld
from threehearts_arcana.rules.memories import deepen, deepenable, gain_memory, room_for
from threehearts_arcana.rules.ranks import has_ranks, rank_of, top_rank
from threehearts_arcana.rules.terms import terms as run_terms
from threehearts_arcana.state import ArcanaState, run_of

_MOST_CARDS = 5


def _new_to_the_build(game: Game) -> list[Skill]:
    build = build_of(game)
    return [one for one in unheld(game) if is_open(game, one, build)]


def _weights(game: Game, cards: list[Skill], *, rich: bool) -> list[float]:
    rules, held, kin = tuning(game).memories, game.state(ArcanaState).passives, families_in(build_of(game))

    def weight(card: Skill) -> float:
        if card.id in held:
            return rules.deepening_weight
        plain = rules.duo_weight if card.is_duo else rules.weights.get(card.rarity, 1)
        rarer = rules.rich_favour if rich and (card.is_duo or card.rarity != "common") else 1
        return plain * rarer * (rules.kin_favour if card.family in kin else 1)

    return [weight(card) for card in cards]


def cards_shown(game: Game) -> int:
    return min(max(1, tuning(game).memories_offered + run_terms(game).memories_offered), _MOST_CARDS)


def draw_offer(game: Game, besides: tuple[str, ...] = ()) -> list[str]:
    """Cards on the present terms. Those `besides`, and those of other families, only fill places that are left."""
    terms, chance = run_of(game).build.offering, game.random("arcana:memories")
    deeper = deepenable(game)
    pool = deeper if terms.deepens else [*_new_to_the_build(game), *deeper]
    deeper_ids, drawn = {one.id for one in deeper}, list[str]()
    # Every memory draws a lot, held or not, so that a seed shows nearly the same cards to two different builds.
    lots = {one.id: 1 - chance.random() for one in game.content.of(Skill).values() if one.type == "passive"}
    weighed = zip(pool, _weights(game, pool, rich=terms.rich), strict=True)
    turn = {card.id: -maths.log(lots.get(card.id, 1)) / weight if weight else math.inf for card, weight in weighed}

    def distance(card: Skill) -> tuple[bool, bool]:
        return bool(terms.family and card.families and terms.family not in card.families), card.id in besides

    for place in range(min(cards_shown(game), len(pool))):
        left = [card for card in pool if card.id not in drawn]
        nearest = min(map(distance, left))
        cards = [card for card in left if distance(card) == nearest]
        if place == 1 and not room_for(game) and drawn[0] not in deeper_ids:  # One card costs a full build nothing.
            cards = (
                [card for card in cards if card.id in deeper_ids] or [c for c in left if c.id in deeper_ids] or cards
            )
        drawn.append(min((card.id for card in cards), key=turn.__getitem__))
    return drawn


def offer_memories(
    game: Game, family: str | None = None, *, picks: int = 1, rich: bool = False, deepens: bool = False
) -> bool:
    """Lay out an offer for the panel "arcana:offer", and say whether it has any card.

    A `rich` one has rarer cards, each worth a rank more. One that `deepens` has only memories that are held.
    """
    run = run_of(game)
    run.build.offering = Offering(family, rich, deepens)
    run.offer = draw_offer(game) if picks else []
    run.picks_owed = picks if picks > 1 and run.offer else 0
    return bool(run.offer)


def offered(game: Game) -> list[Skill]:
    skills = game.content.of(Skill)
    return [skills[id] for id in run_of(game).offer if id in skills]


def is_held(game: Game, memory: Skill) -> bool:
    return memory.id in game.state(ArcanaState).passives


def must_replace(game: Game, memory: Skill) -> bool:
    return not (is_held(game, memory) or room_for(game))


def rank_on_offer(game: Game, memory: Skill, in_place_of: str | None = None) -> int:
    """A memory that replaces another takes over its rank, so that a late find is worth having."""
    rank = 1 + run_of(game).build.offering.rich
    if is_held(game, memory):
        rank += rank_of(game, memory.id)
    elif in_place_of:
        rank = max(rank, rank_of(game, in_place_of))
    return min(rank, top_rank(game)) if has_ranks(game, memory) else 1


def accept(game: Game, memory: Skill, in_place_of: str | None = None) -> None:
    rank = rank_on_offer(game, memory, in_place_of)
    if not gain_memory(game, memory.id, rank, in_place_of=in_place_of):
        deepen(game, memory.id, rank - rank_of(game, memory.id))


def next_pick(game: Game) -> bool:
    """After a card has been taken or refused. It says whether another offer is owed."""
    run = run_of(game)
    run.picks_owed, run.build.offering.taking = max(0, run.picks_owed - 1), None
    run.offer = draw_offer(game) if run.picks_owed else []
    run.picks_owed *= bool(run.offer)
    return bool(run.offer)


def redraw_price(game: Game) -> int:
    """It rises with the chapter, and with each redraw in it."""
    tier = chapter_of(game).tier if run_of(game).chapter in game.content["chapters"] else 1
    return tuning(game).memories.redraw_price * max(1, tier) * (1 + run_of(game).build.redraws)


def can_redraw(game: Game) -> bool:
    """The player has the gold, and some other card could come."""
    run = run_of(game)
    pool = [*deepenable(game), *(() if run.build.offering.deepens else _new_to_the_build(game))]
    return game.state(ArcanaState).gold >= redraw_price(game) and any(one.id not in run.offer for one in pool)


def redraw(game: Game) -> bool:
    run = run_of(game)
    if not can_redraw(game):
        return False
    game.state(ArcanaState).gold -= redraw_price(game)
    run.build.redraws += 1
    run.offer = draw_offer(game, besides=tuple(run.offer))
    return True


def remember_by_chance(game: Game, stream: str) -> Skill | None:
    """A new memory while there is room, and after that a deeper one."""
    cards = (_new_to_the_build(game) if room_for(game) else []) or deepenable(game)
    if not cards:
        return None
    card = game.random(stream).choices(cards, _weights(game, cards, rich=False))[0]
    if not gain_memory(game, card.id):
        deepen(game, card.id)
    return card
