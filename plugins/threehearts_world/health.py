"""Losing and gaining hit points. All damage goes through `hurt`, and so through `on_damage`."""

from threehearts import DamageEvent, DamageKind, DeathEvent, Entity, Game, round_half_up
from threehearts_ui import assists
from threehearts_world.actors import Body
from threehearts_world.events import HealEvent
from threehearts_world.popups import show_hit_points
from threehearts_world.state import WorldState


def hurt(
    game: Game,
    target: Entity,
    amount: int,
    source: Entity | None = None,
    kind: DamageKind = "attack",
    attack: str | None = None,
    critical: bool = False,
) -> int:
    """Deal damage that defence has already been taken from. Returns what hooks left of it."""
    if target.hp == 0:
        return 0
    if target is game.player and (percent := assists(game).damage_percent) < 100:
        # The fraction is carried over, so that many small burns are eased as much as one great blow.
        body = game.component(target, Body)
        amount, body.damage_owed = divmod(round_half_up(amount * percent) + body.damage_owed, 100)
        if amount == 0:
            return 0
    event = DamageEvent(source, target, amount, kind, attack, critical)
    game.emit(event)
    if event.cancelled or event.amount == 0:
        return 0
    target.hp -= event.amount
    body = game.component(target, Body)
    body.struck_at, body.struck_by, body.struck_with = (
        game.state(WorldState).clock,
        source.uid if source else None,
        attack,
    )
    show_hit_points(game, target, -event.amount, critical)
    return event.amount


def heal(game: Game, target: Entity, amount: int) -> int:
    """Give hit points back to a living entity, up to its most. Returns how many it gained."""
    gained = min(amount, target.max_hp - target.hp) if target.hp else 0
    if gained > 0:
        target.hp += gained
        show_hit_points(game, target, gained)
        game.emit(HealEvent(target, gained))
    return max(0, gained)


def die(game: Game, entity: Entity) -> None:
    """Announce the death of an entity at 0 hit points. The scene calls it, at its own point in the tick."""
    struck_by = game.component(entity, Body).struck_by
    killer = None if struck_by is None else game.entities.get(struck_by)
    game.emit(DeathEvent(entity, killer, killer is entity))
    if entity is not game.player:
        game.despawn(entity)
