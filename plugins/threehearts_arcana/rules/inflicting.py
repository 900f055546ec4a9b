"""The technique that gives a status with no blow."""

import math
from typing import Annotated, Literal

from pydantic import Field

from threehearts import Ref
from threehearts_arcana.kinds.skills import Technique, Use
from threehearts_arcana.rules.damage import afflict, inflict
from threehearts_arcana.rules.monster_ai import can_be_hit, foes_of
from threehearts_arcana.state import Zone


class Inflict(Technique):
    """Gives a status to the foes in a disc or a cone, or to the player. It is no hit, and deals no damage."""

    status: Annotated[str, Ref("statuses")]
    target: Literal["foes", "player"] = "foes"
    radius: float = Field(default=24, gt=0, le=2000)
    arc: float = Field(default=360, gt=0, le=360)

    def run(self, use: Use) -> None:
        if self.target == "player":
            inflict(use.game, use.game.player, self.status)
            return
        zone = Zone(use.x, use.y, use.angle, self.radius, arc=math.radians(self.arc))
        for foe in foes_of(use.game):
            # One that is won by an embrace must not die of poison.
            if zone.touches(*foe.entity.position, foe.monster.radius) and can_be_hit(foe) and not foe.monster.embrace:
                afflict(use.game, foe, self.status)
