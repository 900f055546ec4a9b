"""Weapon classes: which one is in hand, how far it reaches, and what its swings do where they land."""

import math

from threehearts import Game
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.skills import Move, Skill, skill
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.techniques import Bolt, Strike
from threehearts_arcana.state import ArcanaState, Cut

_USUAL_REACH = 32  # of a move whose techniques are all a mod's own


def held_weapon(game: Game) -> Item | None:
    return game.content.of(Item).get(game.state(ArcanaState).equipped.get("weapons", ""))


def moveset_of(game: Game, weapon: Item | None) -> Skill:
    return skill(game, (weapon and weapon.moveset) or tuning(game).basic_attack)


def moveset(game: Game) -> Skill:
    """The class of the weapon in hand."""
    return moveset_of(game, held_weapon(game))


def weapon_classes(game: Game) -> list[Skill]:
    return [one for one in game.content.of(Skill).values() if one.type == "basic"]


def is_of_class(game: Game, item: Item, id: str) -> bool:
    return item.category == "weapons" and moveset_of(game, item).id == id


def suits(game: Game, item: Item, id: str) -> bool:
    """Whether someone who fights with that class has a use for the item."""
    return item.category != "weapons" or is_of_class(game, item, id)


def reach_of(move: Move) -> float:
    """How far from the player it can hit, without its lunge."""
    reaches = (
        one.range if isinstance(one, Bolt) else one.offset + (one.length or one.radius)
        for one in move.techniques
        if isinstance(one, Bolt | Strike)
    )
    return max(reaches, default=_USUAL_REACH)


def swing_of(game: Game, cut: Cut) -> Move | None:
    """The move that made a hitbox, if that was a weapon's."""
    known = game.content.of(Skill).get(cut.skill)
    return known.move(cut.move) if known and known.type == "basic" and cut.move is not None else None


def landing(game: Game, cut: Cut, at: tuple[float, float], radius: float, *, heavy: bool) -> tuple[float, str, int]:
    """For a hit on a body of that place and size: the multiple of its damage, its effect, and its hit-stop."""
    rules, move = tuning(game), swing_of(game, cut)
    effect = "arcana:hit_heavy" if heavy else "arcana:hit"
    stop = rules.heavy_hit_stop_ticks if heavy else rules.light_hit_stop_ticks
    if move is None:
        return 1, effect, stop
    critical = heavy and not cut.heavy
    if move.hit_stop is not None:
        stop = max(move.hit_stop, stop * critical)
    sweet = move.sweet_spot
    if sweet and math.dist(game.player.position, at) - radius >= sweet.beyond:
        return sweet.multiplier, effect if critical else sweet.impact or move.impact or effect, stop
    return 1, effect if critical else move.impact or effect, stop
