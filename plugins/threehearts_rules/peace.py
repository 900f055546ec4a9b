"""Scenes in which no rule can harm anyone, whatever its actions are."""

from collections.abc import Iterator
from contextlib import contextmanager

from threehearts import DamageEvent, Game
from threehearts_rules.occasions import CURRENT


def is_peaceful(game: Game) -> bool:
    """Whether a plugin has named the current scene in `peaceful_scenes`."""

    def gather() -> set[str]:
        return {scene for answer in game.hook.peaceful_scenes(content=game.content) for scene in answer}

    return game.scene in game.cached("rules:peaceful", gather)


def turn_blow_aside(game: Game, event: DamageEvent) -> None:
    """Any damage that is dealt while a rule runs, by whatever code."""
    if CURRENT.get() and is_peaceful(game):
        event.cancel()


@contextmanager
def harmless(game: Game, event: object) -> Iterator[None]:
    """Takes back harm that bypasses `on_damage`, and any growth of a blow that was not a rule's."""
    before = [(entity, entity.hp, entity.max_hp) for entity in game.entities.values()]
    amount = event.amount if isinstance(event, DamageEvent) else 0
    yield
    if isinstance(event, DamageEvent):
        event.amount = min(event.amount, amount)
    for entity, hp, max_hp in before:
        if entity.hp < hp or entity.max_hp < max_hp:
            entity.hp, entity.max_hp = max(entity.hp, hp), max(entity.max_hp, max_hp)
        game.entities.setdefault(entity.uid, entity)
