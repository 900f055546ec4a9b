"""The Depths: expeditions through falling sand."""

from threehearts_alchemy.kinds.caves import spawn_creature
from threehearts_alchemy.kinds.materials import Material, Reaction
from threehearts_alchemy.kinds.spells import Casting, Magic, Spell
from threehearts_alchemy.kinds.units import METRE, SCENE
from threehearts_alchemy.rules.magic import release

__all__ = ["METRE", "SCENE", "Casting", "Magic", "Material", "Reaction", "Spell", "release", "spawn_creature"]
