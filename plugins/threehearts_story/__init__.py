"""Dialogue, and the flags and conditions that choose it."""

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
from threehearts_story.script import Action, Condition, SetFlag, holds
from threehearts_story.state import Said, StoryState
from threehearts_story.talking import DIALOGUE_PANEL, is_revealed, talk

__all__ = [
    "DIALOGUE_PANEL",
    "Action",
    "Choice",
    "Condition",
    "Dialogue",
    "DialogueRef",
    "Line",
    "Said",
    "SetFlag",
    "Speaker",
    "StoryState",
    "Topic",
    "actions_from",
    "has_news",
    "holds",
    "is_revealed",
    "next_topic",
    "talk",
]
