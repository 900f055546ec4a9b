"""The technique that gives a status with no blow."""

import math
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Content, Game, Ref, round_half_up
from threehearts_arcana.kinds.skills import Figure, Technique, Use
from threehearts_arcana.kinds.statuses import Status
from threehearts_arcana.rules.damage import afflict, inflict
from threehearts_arcana.rules.monster_ai import can_be_hit, foes_of
from threehearts_arcana.state import Zone


class Inflict(Technique):
    """Gives a status to the foes in a disc or a cone, or to the player. It is no hit, and deals no damage."""

    status: Annotated[str, Ref("statuses")]
    target: Literal["foes", "player"] = "foes"
    radius: float = Field(default=24, gt=0, le=2000)
    arc: float = Field(default=360, gt=0, le=360)
    stacks: int = Field(default=1, ge=1, le=99)
    """How many doses a foe gets. A memory's rank multiplies them, or the time of a status that does not stack."""

    def _dose(self, game: Game, power: float) -> tuple[int, float]:
        """The stacks, and the multiple of the usual time."""
        stacks = game.content.of(Status)[self.status].most_stacks > 1
        return (max(1, round_half_up(self.stacks * power)), 1) if stacks else (1, power)

    def figures(self, game: Game, power: float, attack: float) -> list[Figure]:
        status, (stacks, lasting) = game.content.of(Status)[self.status], self._dose(game, power)
        if self.target == "player":
            return []
        if status.most_stacks > 1:
            return [Figure("arcana.figure.stacks", stacks, status.name)]
        return [Figure("arcana.figure.lasts", status.duration * lasting, status.name)]

    def gives(self, content: Content) -> set[str]:
        return {self.status} if self.target == "foes" else set()

    def run(self, use: Use) -> None:
        if self.target == "player":
            inflict(use.game, use.game.player, self.status)
            return
        zone = Zone(use.x, use.y, use.angle, self.radius, arc=math.radians(self.arc))
        for foe in foes_of(use.game):
            # One that is won by an embrace must not die of poison.
            if zone.touches(*foe.entity.position, foe.monster.radius) and can_be_hit(foe) and not foe.monster.embrace:
                afflict(use.game, foe, self.status, *self._dose(use.game, use.power))
