"""What a player has found on this expedition, and what that makes of the wand."""

from threehearts import Game
from threehearts_alchemy.kinds.finds import Find
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.kinds.tuning import Wand, tuning
from threehearts_alchemy.state import Hero

_MOST_SLOTS = 10


def finds_of(game: Game, hero: Hero) -> list[Find]:
    """One whose mod has gone is left out."""
    finds = game.content.of(Find)
    return [finds[id] for id in hero.haul.finds if id in finds]


def wand_of(game: Game, hero: Hero) -> Wand:
    """The wand of the tuning, as this player's finds have changed it."""

    def changed() -> Wand:
        wand = tuning(game).wand
        for change in (find.wand for find in finds_of(game, hero) if find.wand):
            update = {
                "mana": wand.mana + change.mana,
                "slots": (*wand.slots, *[None] * change.slots)[:_MOST_SLOTS],
                "mana_a_second": wand.mana_a_second * change.refill,
                "recharge": wand.recharge * change.recharge,
            }
            wand = wand.model_copy(update=update)
        return wand

    return game.cached(("alchemy:wand", *hero.haul.finds), changed) if hero.haul.finds else tuning(game).wand


def known_spells(game: Game, hero: Hero) -> list[Spell]:
    """Those that are not found, those that the wand starts with, and those that this player has found."""
    given = {*tuning(game).wand.slots, *hero.haul.spells}
    return [spell for spell in game.content.of(Spell).values() if not spell.found or spell.id in given]
