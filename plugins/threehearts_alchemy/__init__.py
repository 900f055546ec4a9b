"""The Depths: expeditions through falling sand."""

from threehearts_alchemy.events import BandEvent, CacheEvent, CreatureSpawnEvent, FindEvent, ImpactEvent, SpellEvent
from threehearts_alchemy.kinds.creatures import spawn_creature
from threehearts_alchemy.kinds.materials import Material, Reaction
from threehearts_alchemy.kinds.spells import Casting, Magic, Spell
from threehearts_alchemy.kinds.units import CELL, METRE, SCENE
from threehearts_alchemy.rules.cell_access import count_material, in_cave, material_at, set_material, throw_material
from threehearts_alchemy.rules.magic import release

__all__ = [
    "CELL",
    "METRE",
    "SCENE",
    "BandEvent",
    "CacheEvent",
    "Casting",
    "CreatureSpawnEvent",
    "FindEvent",
    "ImpactEvent",
    "Magic",
    "Material",
    "Reaction",
    "Spell",
    "SpellEvent",
    "count_material",
    "in_cave",
    "material_at",
    "release",
    "set_material",
    "spawn_creature",
    "throw_material",
]
