"""What a player has found on this expedition, what that makes of the wand, and the mining and spending of ore."""

from collections.abc import Mapping

from threehearts import Entity, Game, maths
from threehearts_alchemy.events import FindEvent
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.finds import Find
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.kinds.tuning import Wand, tuning
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.learnt_controls import learn
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import AlchemyState, Hero
from threehearts_world import popup, show_effect

Prize = Spell | Find
_POURED_AT = (48, 36, 24, 0)  # pixels from the hand, the farthest that is in sight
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


def hero_now(game: Game) -> Hero:
    """Outside an expedition, one who has found nothing."""
    run = game.state(AlchemyState).run
    return run.hero if run else Hero()


def known_spells(game: Game, hero: Hero) -> list[Spell]:
    """Those that are not found, those that the wand starts with, and those that this player has found."""
    given = {*tuning(game).wand.slots, *hero.haul.spells}
    return [spell for spell in game.content.of(Spell).values() if not spell.found or spell.id in given]


def has(hero: Hero, id: str) -> bool:
    return id in hero.haul.spells or id in hero.haul.finds


def gain(game: Game, hero: Hero, prize: Prize) -> None:
    if has(hero, prize.id):
        return
    (hero.haul.spells if isinstance(prize, Spell) else hero.haul.finds).append(prize.id)
    game.emit(FindEvent(prize.id))


def put_finds_back(game: Game) -> None:
    """Take off the wand what the last expedition found, and bring back a starting spell that gave way to it."""
    state, first = game.state(AlchemyState), tuning(game).wand.slots
    found = {spell.id for spell in game.content.of(Spell).values() if spell.found} - set(first)
    if found.intersection(state.wand) or any(id in first for id in state.wand[len(first) :] if id):
        kept = [None if id in found else id for id in state.wand]
        state.wand = kept if set(kept) - {None, *first} else []


def mine(game: Game, hero: Hero, player: Entity, dug: Mapping[str, int]) -> None:
    """`dug` counts the cells of each material that the player's digging has removed."""
    haul, each = hero.haul, tuning(game).cells_an_ore
    before = haul.ore_cells // each
    haul.ore_cells += sum(dug.get(vein, 0) for vein in {band.vein for band in game.content.of(Band).values()})
    if gained := haul.ore_cells // each - before:
        haul.ore += gained
        popup(game, f"+{gained}", player.x, player.y - 30, "#f6e5a4", icon="alchemy:ore")
        game.shell.play("alchemy:nugget")


def is_used_up(hero: Hero, find: Find) -> bool:
    return bool(find.craft and find.craft.uses and hero.haul.crafted.get(find.id, 0) >= find.craft.uses)


def can_craft(hero: Hero, find: Find) -> bool:
    return find.craft is not None and find.craft.ore <= hero.haul.ore and not is_used_up(hero, find)


def spend_ore(game: Game, hero: Hero, player: Entity, find: Find) -> None:
    if not ((craft := find.craft) and can_craft(hero, find)):
        game.shell.play("alchemy:fizzle")
        return
    hero.haul.ore -= craft.ore
    hero.haul.crafted[find.id] = hero.haul.crafted.get(find.id, 0) + 1
    learn(game, "satchel")
    matter, at = matter_of(game), (player.x, player.y - METRE * 0.6)
    if craft.pours:
        cos, sin = maths.cos(hero.aim), maths.sin(hero.aim)
        places = [(at[0] + cos * far, at[1] + sin * far) for far in _POURED_AT]
        at = next((to for to in places if matter.in_sight(at, to) and not matter.is_ground(*to)), at)
        matter.pour(*at, craft.pours.material, craft.pours.cells)
    if craft.effect:
        show_effect(game, craft.effect, *at)
    for action in craft.then:
        game.guarded(action.run, game)
