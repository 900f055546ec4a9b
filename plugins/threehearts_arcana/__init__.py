"""The Kingdom of the Forgotten: top-down action in which every attack is announced."""

from threehearts_arcana.bag import give_item
from threehearts_arcana.decisions import MonsterAction, MonsterCondition
from threehearts_arcana.formula import damage_of
from threehearts_arcana.items import Item
from threehearts_arcana.loadout import teach
from threehearts_arcana.minds import spawn_monster
from threehearts_arcana.monsters import Monster
from threehearts_arcana.patterns import Pattern, Threat
from threehearts_arcana.situation import Situation
from threehearts_arcana.skills import Skill
from threehearts_arcana.state import ArcanaState
from threehearts_arcana.techniques import Technique, Use
from threehearts_arcana.zones import Zone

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
