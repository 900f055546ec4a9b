"""The `lions` kind."""

from collections.abc import Mapping
from typing import Literal

from pydantic import PositiveFloat

from threehearts import Color, Record, Text
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.people import WrittenPhase
from threehearts_story import Condition, StagingRef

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
    """A record of the kind `lions`: a lion that can be met, woken and summoned."""

    name: Text
    """The name on its card."""
    phase: WrittenPhase
    """It is 음 (night), 옴 (dawn), 티 (noon) or 타 (rest), which may be written "eum", "om", "ti" and "ta".

    It decides what the lion does when asked. In that order, they dig, show trails, grow bridges and still water.
    """
    virtue: Text = ""
    """A word or two for what it stands for."""
    lore: Text = ""
    """What its card says once it has been met."""
    sayings: tuple[Text, ...] = ()
    """What it says when it is talked to, one after another."""
    sprite: SpriteRef
    """It needs `cub`, `grown`, `guardian` and `bloom`, each also with `_walk`, and `asleep`."""
    color: Color = "#ffe08a"
    """The colour of its light."""
    trigger: tuple[Condition, ...] = ()
    """It wakes when all of these hold. With none, it wakes on being met."""
    wakes: StagingRef | None = None
    """The scene of its waking, which plays round the gardener at the next quiet moment."""
    hint: Text = ""
    """The trigger, put into words for the player."""
    boons: Mapping[Boon, PositiveFloat] = {}
    """How much it helps while it is summoned, at bond 1. The help doubles by bond 10."""
