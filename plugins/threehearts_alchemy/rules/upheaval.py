"""What matter on the move does to bodies, and how it is seen and heard."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from threehearts import VIEW_WIDTH, Entity, Game, round_half_up, ticks
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, Place
from threehearts_alchemy.rules.barrier import absorb
from threehearts_alchemy.rules.bodies import bodies, box_of, middle_of
from threehearts_alchemy.rules.fixtures import break_fixtures
from threehearts_alchemy.state import Flesh
from threehearts_world import hit_stop, hurt, show_effect

if TYPE_CHECKING:
    from threehearts_alchemy.rules.matter import Matter
    from threehearts_alchemy.rules.rockfall import Tremor

_RUSH_EVERY = 24  # ticks
_PUFF_EVERY, _MOST_PUFFS, _HEAVY = 14, 6, 150  # cells
_SPARED_FOR = ticks(1.5)  # So that one collapse is one blow, however it breaks up.


def feel_upheaval(game: Game, matter: Matter, clock: int) -> None:
    """Call it after each step of the matter."""
    if matter.rockfall.slabs:
        for entity in bodies(game):
            _crush(game, matter, entity, clock)
    for tremor in matter.rockfall.tremors:
        _show(game, tremor)
    if matter.jet and clock % _RUSH_EVERY == 0 and _is_heard(game, matter.jet):
        game.shell.play("alchemy:torrent")


def _is_heard(game: Game, at: Place) -> bool:
    return any(math.dist(at, player.position) < VIEW_WIDTH * 0.7 for player in game.players)


def _crush(game: Game, matter: Matter, entity: Entity, clock: int) -> None:
    blow = matter.break_over(box_of(game, entity))
    flesh, rules = game.component(entity, Flesh), tuning(game).upheaval
    if blow is None or clock - flesh.crushed_at < _SPARED_FOR:
        return
    force = min(1, blow.cells / rules.crush_cells) * min(1, (0.4 + 0.6 * blow.speed / rules.crush_speed))
    if not (damage := round_half_up(rules.crush_damage * force)):
        return
    flesh.crushed_at, flesh.vy = clock, max(flesh.vy, blow.speed)
    damage = round_half_up(absorb(game, entity, damage))
    if damage and hurt(game, entity, damage, None, "material", blow.material):
        show_effect(game, "alchemy:crushed", *middle_of(game, entity))
        hit_stop(game, 5 if force > 0.5 else 2)


def _show(game: Game, tremor: Tremor) -> None:
    left, _, right, bottom = (side * CELL for side in tremor.area)
    middle = ((left + right) / 2, bottom)
    if tremor.what == "landed":
        break_fixtures(game, middle, min(right - left, 4 * _PUFF_EVERY) / 2)
    if not _is_heard(game, middle):
        return
    puffs = min(_MOST_PUFFS, 1 + (right - left) // (_PUFF_EVERY * CELL))
    for puff in range(puffs):
        x = left + (right - left) * (puff + 0.5) / puffs
        if tremor.what == "loosened":
            show_effect(game, "alchemy:grit", x, bottom, math.pi / 2)
        else:
            show_effect(game, "alchemy:dust_cloud", x, bottom, -math.pi / 2)
    heavy = "alchemy:rockfall" if tremor.mass >= _HEAVY else "alchemy:thud"
    show_effect(game, "alchemy:rumble" if tremor.what == "loosened" else heavy, *middle)
