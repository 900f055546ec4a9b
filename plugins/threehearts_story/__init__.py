"""Dialogue, the flags and conditions that choose it, and the staging of scenes."""

from threehearts_story.beats import cast_places, is_staged, staged_music
from threehearts_story.dialogues import (
    Choice,
    Dialogue,
    DialogueRef,
    Line,
    Speaker,
    Topic,
    actions_from,
    has_news,
    next_topic,
)
from threehearts_story.likenesses import Likeness
from threehearts_story.script import Action, Condition, SetFlag, holds
from threehearts_story.stagings import Beat, Blocking, Shot, Staging, StagingRef
from threehearts_story.state import DIALOGUE_PANEL, Said, StoryState
from threehearts_story.talking import is_revealed, stage, talk

__all__ = [
    "DIALOGUE_PANEL",
    "Action",
    "Beat",
    "Blocking",
    "Choice",
    "Condition",
    "Dialogue",
    "DialogueRef",
    "Likeness",
    "Line",
    "Said",
    "SetFlag",
    "Shot",
    "Speaker",
    "Staging",
    "StagingRef",
    "StoryState",
    "Topic",
    "actions_from",
    "cast_places",
    "has_news",
    "holds",
    "is_revealed",
    "is_staged",
    "next_topic",
    "stage",
    "staged_music",
    "talk",
]
