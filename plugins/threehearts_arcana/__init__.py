"""The Kingdom of the Forgotten: top-down action in which every attack is announced."""

from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.monsters import Monster, MonsterAction, MonsterCondition, Pattern, Situation, Threat
from threehearts_arcana.kinds.skills import Skill, Technique, Use
from threehearts_arcana.rules.bag import give_item
from threehearts_arcana.rules.damage_formula import damage_of
from threehearts_arcana.rules.loadout import teach
from threehearts_arcana.rules.monster_ai import spawn_monster
from threehearts_arcana.state import ArcanaState, Zone

__all__ = [
    "ArcanaState",
    "Item",
    "Monster",
    "MonsterAction",
    "MonsterCondition",
    "Pattern",
    "Situation",
    "Skill",
    "Technique",
    "Threat",
    "Use",
    "Zone",
    "damage_of",
    "give_item",
    "spawn_monster",
    "teach",
]
