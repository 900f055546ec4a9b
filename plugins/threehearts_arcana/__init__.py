"""The Kingdom of the Forgotten: top-down action in which every attack is announced."""

from threehearts_arcana.kinds.boss_rules import Area, BossRule, Change, Cue, Happening
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.monsters import (
    Ambush,
    AttackData,
    Decision,
    Drop,
    Embrace,
    Mending,
    Monster,
    MonsterAction,
    MonsterCondition,
    Pattern,
    Phase,
    Shield,
    Situation,
    StatChanges,
    Stats,
    Threat,
)
from threehearts_arcana.kinds.skills import Dash, Figure, Move, Skill, SweetSpot, Technique, Trigger, Use
from threehearts_arcana.kinds.tuning import HeroStats
from threehearts_arcana.rules.bag import give_item
from threehearts_arcana.rules.damage import inflict
from threehearts_arcana.rules.damage_formula import damage_of
from threehearts_arcana.rules.events import FeatEvent, FightEvent, ItemEvent, MonsterSpawnEvent, WayEvent
from threehearts_arcana.rules.loadout import teach
from threehearts_arcana.rules.monster_ai import spawn_monster
from threehearts_arcana.rules.weapons import moveset
from threehearts_arcana.state import Ailment, ArcanaState, Mind, Zone

__all__ = [
    "Ailment",
    "Ambush",
    "ArcanaState",
    "Area",
    "AttackData",
    "BossRule",
    "Change",
    "Cue",
    "Dash",
    "Decision",
    "Drop",
    "Embrace",
    "FeatEvent",
    "FightEvent",
    "Figure",
    "Happening",
    "HeroStats",
    "Item",
    "ItemEvent",
    "Mending",
    "Mind",
    "Monster",
    "MonsterAction",
    "MonsterCondition",
    "MonsterSpawnEvent",
    "Move",
    "Pattern",
    "Phase",
    "Shield",
    "Situation",
    "Skill",
    "StatChanges",
    "Stats",
    "SweetSpot",
    "Technique",
    "Threat",
    "Trigger",
    "Use",
    "WayEvent",
    "Zone",
    "damage_of",
    "give_item",
    "inflict",
    "moveset",
    "spawn_monster",
    "teach",
]
