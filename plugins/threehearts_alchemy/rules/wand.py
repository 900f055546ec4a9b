"""The wand. An empty slot parts one chain from the next, and each chain has a button of its own."""

from collections.abc import Sequence
from itertools import groupby

from threehearts import Button, Game, ticks
from threehearts_alchemy.events import SpellEvent
from threehearts_alchemy.kinds.spells import Casting, Spell
from threehearts_alchemy.rules.bodies import TICK
from threehearts_alchemy.rules.finds import hero_now, wand_of
from threehearts_alchemy.rules.hero import hand_of
from threehearts_alchemy.rules.learnt_controls import learn
from threehearts_alchemy.rules.magic import toss
from threehearts_alchemy.state import AlchemyState, Hero
from threehearts_world import popup

BUTTONS = (Button.ATTACK, Button.SKILL_2, Button.SKILL_1)  # A fourth chain, on a longer wand, has none.
_BUFFER_TICKS = 12
_MOST_WAYS = 9


def held_ids(game: Game) -> list[str | None]:
    """It may be longer than the wand, so that a slot that a mod added keeps its spell while that mod is absent."""
    held = game.state(AlchemyState).wand
    return [*held, *wand_of(game, hero_now(game)).slots[len(held) :]]


def slots_of(game: Game) -> list[Spell | None]:
    """A spell whose mod has gone reads as an empty slot."""
    spells = game.content.of(Spell)
    return [spells.get(id or "") for id in held_ids(game)[: len(wand_of(game, hero_now(game)).slots)]]


def chains_of(game: Game) -> list[list[Spell]]:
    return [[spell for spell in chain if spell] for filled, chain in groupby(slots_of(game), bool) if filled]


def cost_of(chain: Sequence[Spell]) -> int:
    return sum(spell.mana for spell in chain)


def button_for(game: Game, spell: str) -> Button | None:
    """The button of the first chain that holds the spell."""
    pairs = zip(BUTTONS, chains_of(game), strict=False)
    return next((button for button, chain in pairs if any(one.id == spell for one in chain)), None)


def mount(game: Game, spell: Spell) -> bool:
    """Put a spell behind the first, if that is alone in its chain and the last slot is free to make room for it."""
    held, slots = held_ids(game), slots_of(game)
    if held[len(slots) - 1] or not slots[0] or slots[1]:
        return False
    del held[len(slots) - 1]
    held.insert(1, spell.id)
    game.state(AlchemyState).wand = held
    return True


def gain_mana(game: Game, hero: Hero, amount: float) -> float:
    """Returns how much there was room for."""
    before, hero.mana = hero.mana, min(wand_of(game, hero).mana, hero.mana + amount)
    return hero.mana - before


def tick_wand(game: Game, hero: Hero) -> None:
    if not hero.barrier:
        gain_mana(game, hero, wand_of(game, hero).mana_a_second * TICK)
    hero.recharge, hero.wished = max(0, hero.recharge - 1), max(0, hero.wished - 1)
    if not game.input.buttons and not hero.wished:
        return
    pressed = False
    for index, button in enumerate(BUTTONS):
        if game.pressed(button):
            hero.wish, hero.wished, pressed = index, _BUFFER_TICKS, True
        elif game.held(button) and not hero.wished:
            hero.wish, hero.wished = index, 1
    if not hero.wished or hero.recharge or hero.wish >= len(chains := chains_of(game)):
        return
    if cost_of(chains[hero.wish]) <= hero.mana:
        cast(game, hero, chains[hero.wish])
    elif pressed:
        popup(game, "alchemy.no_mana", game.player.x, game.player.y - 26, "#a5e0fa")
        game.shell.play("alchemy:fizzle")


def cast(game: Game, hero: Hero, chain: Sequence[Spell]) -> None:
    hero.mana -= cost_of(chain)
    hero.recharge, hero.wished = round(ticks(wand_of(game, hero).recharge)), 0
    groups: list[list[Spell]] = []
    for spell in chain:
        hero.spent[spell.id] = hero.spent.get(spell.id, 0) + spell.mana
        learn(game, spell.id)
        if spell.sound:
            game.shell.play(spell.sound)
        if spell.magic.carries or not groups:
            groups.append([])
        groups[-1].append(spell)
    for first, *rest in groups:
        angles = [hero.aim]
        for spell in (first, *rest):
            angles = [angle + turn for angle in angles for turn in spell.magic.turns()][:_MOST_WAYS]
        load = [spell.id for spell in rest]
        for angle in angles:
            if first.magic.carries:
                game.guarded(first.magic.go_off, game, Casting(first, hand_of(game), angle, load))
            else:
                toss(game, Casting(first, hand_of(game), angle, [first.id, *load]))
    for spell in chain:
        game.emit(SpellEvent(spell.id, hand_of(game)))
