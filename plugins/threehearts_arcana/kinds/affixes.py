"""The `affixes` kind: one more trait for an elite."""

from typing import Self

from pydantic import Field, model_validator

from threehearts import Color, Flaw, Record, Text, round_half_up, suggest
from threehearts_arcana.kinds.monsters import Ambush, AttackData, Mending, Monster, Shield
from threehearts_art import SpriteRef
from threehearts_world import EffectRef


class Affix(Record):
    """A record of the `affixes` kind. Its bearer is outlined in its colour, and carries its icon and name."""

    name: Text
    """One word for the plate over its bearer."""
    description: Text
    """One sentence that says how to answer it. It is shown as its bearer arrives."""
    icon: SpriteRef
    """The sprite beside its name."""
    color: Color
    """The colour of its name, and of its bearer's outline."""
    aura: EffectRef | None = None
    """An effect that repeats on its bearer."""
    weight: float = Field(default=1, ge=0, le=1e6)
    """How often it is drawn among the others. With 0, it is never drawn."""
    hp: float = Field(default=1, ge=0.1, le=10)
    """It multiplies the bearer's hit points."""
    move_speed: float = Field(default=1, ge=0, le=4)
    """It multiplies the bearer's walking speed."""
    recovery: float = Field(default=1, ge=0, le=4)
    """It multiplies the recovery and the cooldown of the bearer's own attacks. Their warnings stay as they are."""
    gold: float = Field(default=1.5, ge=0, le=100)
    """It multiplies the gold that the bearer leaves."""
    echo: float | None = Field(default=None, ge=0.3, le=5)
    """With this, each blow of the bearer's that strikes in place strikes again so many seconds later."""
    attacks: tuple[AttackData, ...] = Field(default=(), max_length=16)
    """Attacks that the bearer gains. The bearer's `attack` is added to their damage, so they suit every chapter."""
    shield: Shield | None = None
    """A shield that the bearer gains."""
    mends: Mending | None = None
    """How the bearer heals."""
    ambush: Ambush | None = None
    """How the bearer hides and springs. Name one of the affix's own attacks in it."""

    @model_validator(mode="after")
    def _has_its_spring(self) -> Self:
        ids = [attack.id for attack in self.attacks]
        if self.ambush and self.ambush.attack not in ids:
            raise Flaw("ambush.attack", f'it has no attack "{self.ambush.attack}". {suggest(self.ambush.attack, ids)}')
        return self

    def borne_by(self, monster: Monster) -> Monster:
        """The monster's record with this affix worked into it."""
        stats, gained = monster.base_stats, {attack.id for attack in self.attacks}
        numbers = {"hp": max(1, round_half_up(stats.hp * self.hp)), "move_speed": stats.move_speed * self.move_speed}
        own = [
            attack.model_copy(
                update={
                    "recovery": attack.recovery * self.recovery,
                    "cooldown": attack.cooldown * self.recovery,
                    "echo": self.echo or attack.echo,
                }
            )
            for attack in monster.attacks
            if attack.id not in gained
        ]
        return monster.model_copy(
            update={
                "base_stats": stats.model_copy(update=numbers),
                "gold": round_half_up(monster.gold * self.gold),
                "attacks": (*own, *self.attacks),
                "shield": self.shield or monster.shield,
                "mends": self.mends or monster.mends,
                "ambush": self.ambush or monster.ambush,
            }
        )
