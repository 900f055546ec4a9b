"""Dialogue, and the flags and conditions that choose it."""

from threehearts_story.dialogues import Dialogue, DialogueRef, Speaker, Topic, actions_from, has_news, next_topic
from threehearts_story.script import Action, Condition, SetFlag, holds
from threehearts_story.state import StoryState
from threehearts_story.talking import PANEL as DIALOGUE_PANEL
from threehearts_story.talking import is_revealed, talk

__all__ = [
    "DIALOGUE_PANEL",
    "Action",
    "Condition",
    "Dialogue",
    "DialogueRef",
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
