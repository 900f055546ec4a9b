"""Caches: how they fall, what wears their seals away, and what a player takes from them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Entity, Game, ReactionEvent, ticks
from threehearts_alchemy.cave_state import Cache
from threehearts_alchemy.events import CacheEvent
from threehearts_alchemy.kinds.finds import Coffer, Find
from threehearts_alchemy.kinds.materials import Reaction
from threehearts_alchemy.kinds.rooms import Puzzle
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.kinds.units import METRE, Place
from threehearts_alchemy.rules.finds import Prize, gain, has, known_spells
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.wand import button_for, chains_of, mount
from threehearts_alchemy.state import Expedition, Hero
from threehearts_ui import Rect, open_menu
from threehearts_world import popup, show_effect

if TYPE_CHECKING:
    from threehearts_alchemy.rules.matter import Matter

EVERY = 3  # ticks
REACH = 3 * METRE
_SIZE, _FALLS = (18, 14), 8  # pixels, and pixels at each look
_USUAL_FINDS = 2


def middle_of_cache(cache: Cache) -> Place:
    return cache.x, cache.y - _SIZE[1] / 2


def caches_near(
    game: Game, run: Expedition, at: Place, wide: float = VIEW_WIDTH, tall: float = VIEW_HEIGHT
) -> list[tuple[Cache, Coffer]]:
    """One whose mod has gone is left out, and waits."""
    near = [cache for cache in run.caches if abs(cache.y - at[1]) < tall and abs(cache.x - at[0]) < wide]
    return [(cache, coffer) for cache in near if (coffer := game.content.of(Coffer).get(cache.id))]


def tick_caches(game: Game, run: Expedition, player: Entity) -> None:
    """Call it every `EVERY` ticks."""
    for cache, coffer in caches_near(game, run, player.position):
        matter = matter_of(game)
        cache.y = matter.sweep((cache.x, cache.y), _SIZE, 0, _FALLS, 0).y
        if cache.opened:
            continue
        reaction = _reaction_on(game, matter, cache, coffer)
        if reaction or (coffer.drains and _is_dry(matter, cache)):
            cache.worn = min(1, cache.worn + EVERY / ticks(coffer.seconds))
            if cache.opened:
                _open(game, cache, coffer, reaction)


def _reaction_on(game: Game, matter: Matter, cache: Cache, coffer: Coffer) -> Reaction | None:
    around = Rect.from_edges(cache.x - METRE, cache.y - 2 * METRE, cache.x + METRE, cache.y + 4)
    present = {coffer.made_of, *(material.id for material in matter.touching(around))}
    reactions = (game.content.of(Reaction)[id] for id in coffer.reactions)
    return next((reaction for reaction in reactions if reaction.a in present and reaction.b in present), None)


def _is_dry(matter: Matter, cache: Cache) -> bool:
    """A puddle round its feet does not lift the float."""
    lid = Rect.from_edges(cache.x - 8, cache.y - 14, cache.x + 8, cache.y - 8)
    return not any(material.state == "liquid" for material in matter.touching(lid))


def _open(game: Game, cache: Cache, coffer: Coffer, reaction: Reaction | None) -> None:
    at = middle_of_cache(cache)
    if reaction and coffer.made_of:  # No cells have reacted, so nothing else reports it.
        game.emit(ReactionEvent(reaction.a, reaction.b, reaction.change, at, 1))
    if coffer.effect:
        show_effect(game, coffer.effect, *at)
    game.emit(CacheEvent(coffer.id, at))


def cache_at_hand(game: Game, run: Expedition, player: Entity) -> Cache | None:
    """An open one that still holds something."""
    hand = (player.x, player.y - METRE * 0.7)
    near = (cache for cache, _ in caches_near(game, run, hand, 2 * REACH, 2 * REACH))
    return next((c for c in near if c.opened and not c.emptied and math.dist(hand, middle_of_cache(c)) < REACH), None)


def offer_of(game: Game, hero: Hero, cache: Cache) -> list[Prize]:
    spells, finds = game.content.of(Spell), game.content.of(Find)
    prizes: list[Prize] = [spells[id] for id in cache.spells if id in spells]
    prizes += [finds[id] for id in cache.finds if id in finds]
    return [prize for prize in prizes if not has(hero, prize.id)]


def look_in(game: Game, hero: Hero, player: Entity, cache: Cache) -> None:
    """It offers one spell while any is left to find, and other finds beside it. Looking again changes nothing."""
    puzzle, chance = game.content.of(Puzzle).get(cache.site.id), game.random("alchemy:finds")
    known = {spell.id for spell in known_spells(game, hero)}
    while len(offer := offer_of(game, hero, cache)) < (puzzle.finds if puzzle else _USUAL_FINDS):
        spells = [id for id in game.content.of(Spell) if id not in known and id not in cache.spells]
        finds = [find for id, find in game.content.of(Find).items() if not has(hero, id) and id not in cache.finds]
        if spells and not (finds and any(isinstance(prize, Spell) for prize in offer)):
            cache.spells.append(chance.choice(spells))
        elif finds:
            cache.finds.append(chance.choices(finds, [find.weight for find in finds])[0].id)
        else:
            break
    if offer:
        game.shell.play("ui:confirm")
        open_menu(game, "alchemy:finds")
    else:
        take(game, hero, player, cache, None)


def take(game: Game, hero: Hero, player: Entity, cache: Cache, prize: Prize | None) -> None:
    cache.emptied = True
    hero.haul.caches += 1
    if (puzzle := game.content.of(Puzzle).get(cache.site.id)) and puzzle.ore:
        hero.haul.ore += puzzle.ore
        popup(game, f"+{puzzle.ore}", player.x, player.y - 30, "#f6e5a4", icon="alchemy:ore")
    show_effect(game, "alchemy:found", player.x, player.y - METRE)
    if prize:
        gain(game, hero, prize)
    if isinstance(prize, Spell) and not button_for(game, prize.id) and mount(game, prize):
        game.shell.notify(game.text("alchemy.mounted", spell=prize.name, carrier=chains_of(game)[0][0].name))
