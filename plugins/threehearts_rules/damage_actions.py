"""Actions on hit points, and on the hit that is about to land."""

from typing import Annotated, Self

from pydantic import ValidationInfo, model_validator

from threehearts import DamageEvent, DamageKind, Entity, Game, round_half_up
from threehearts_rules.aiming import Aimed, Who, entity_at
from threehearts_rules.fields import HAS_EVENT
from threehearts_rules.numbers import Amount, Number, Quantity, Within, changed, number
from threehearts_rules.occasions import CURRENT, current_rule
from threehearts_rules.peace import is_peaceful
from threehearts_story import Action
from threehearts_world import heal, hurt


class OnTheHit(Action):
    """It works on the event of `on_damage`, so it stands only in such a rule."""

    @model_validator(mode="after")
    def _is_in_a_rule(self, info: ValidationInfo) -> Self:
        if info.context and not HAS_EVENT.get():
            raise ValueError('there is no hit to change here. Put it in a rule on "on_damage".')
        return self

    @staticmethod
    def hit() -> DamageEvent | None:
        occasion = CURRENT.get()
        return occasion.event if occasion and isinstance(occasion.event, DamageEvent) else None


class ChangeDamage(OnTheHit):
    """Change the hit that is about to land: first `set`, then `add`, then `multiply`. It never falls below 0."""

    set: Quantity | None = None
    """What it becomes."""
    add: Number = 0
    """What is added to it."""
    multiply: Quantity = 1
    """What it is multiplied by."""

    def run(self, game: Game) -> None:
        if event := self.hit():
            event.amount = round_half_up(changed(game, event.amount, self.set, self.add, self.multiply))


class CancelDamage(OnTheHit):
    """Stop the hit that is about to land. No later rule hears of it."""

    def run(self, game: Game) -> None:
        if event := self.hit():
            event.cancel()


class _OfHitPoints(Aimed):
    amount: Quantity | None = None
    """How many hit points."""
    share: Annotated[float | Amount, Within(0, 1)] | None = None
    """How many more, as a share of the entity's most."""

    def _points(self, game: Game, entity: Entity) -> int:
        share = number(game, self.share or 0, 0, 1)
        return round_half_up(number(game, self.amount or 0, 0) + entity.max_hp * share)


class Heal(_OfHitPoints):
    """Give hit points back to the living. With no `amount` and no `share`, give all of them."""

    def run(self, game: Game) -> None:
        for entity in self.targets(game):
            heal(game, entity, entity.max_hp if self.amount is self.share is None else self._points(game, entity))


class Hurt(_OfHitPoints):
    """Take hit points, whatever the defence. It raises `on_damage`, with the rule's id as the `attack`."""

    kind: DamageKind = "hazard"
    """What sort of damage it counts as."""
    by: Who | None = None
    """A path to who deals it. Without it, the player gets the credit for hurting anyone else."""

    @model_validator(mode="after")
    def _says_how_much(self) -> Self:
        if self.amount is self.share is None:
            raise ValueError('needs an "amount" or a "share".')
        return self

    def run(self, game: Game) -> None:
        for entity in () if is_peaceful(game) else self.targets(game):
            points = self._points(game, entity)
            if points and not any(game.hook.is_out_of_reach(game=game, entity=entity)):
                source = entity_at(game, self.by) if self.by else None if entity in game.players else game.player
                hurt(game, entity, points, source, self.kind, current_rule())


VERBS = (ChangeDamage, CancelDamage, Heal, Hurt)
