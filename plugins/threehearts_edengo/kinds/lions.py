"""The `lions` kind."""

from collections.abc import Mapping
from typing import Literal

from pydantic import PositiveFloat

from threehearts import Color, Record, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.people import WrittenPhase
from threehearts_story import Condition

Boon = Literal[
    "lion_map",
    "night_guide",
    "wardrobe",
    "reveal",
    "flower_quality",
    "hints",
    "share_radius",
    "pace",
    "brightness",
    "bond_gain",
    "bloom_speed",
    "keep_light",
    "team_mam",
    "play_bond",
    "crowd_radius",
    "color_slots",
    "exact_guide",
    "shelter_mam",
    "steady_build",
    "keepsakes",
    "tidy_reach",
    "solo_light",
    "rest_soil",
    "bond_recovery",
    "open_speed",
    "talk_bond",
    "soil_yield",
    "guest_bond",
]


class Lion(Record):
    name: Text
    phase: WrittenPhase
    """As for people."""
    virtue: Text = ""
    lore: Text = ""
    sayings: tuple[Text, ...] = ()
    sprite: SpriteRef
    color: Color = "#ffe08a"
    trigger: tuple[Condition, ...] = ()
    """With none, it wakes on being met."""
    hint: Text = ""
    """The trigger, in words."""
    boons: Mapping[Boon, PositiveFloat] = {}
    """While it is summoned, at bond 1."""
