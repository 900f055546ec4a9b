"""Endings as data: pictures with dialogue, credits, and what they unlock."""

from threehearts_endings.endings import Ending, EndingScene, Note
from threehearts_endings.flow import SCENE
from threehearts_endings.pictures import Canvas, Element, Picture
from threehearts_endings.state import EndingsState, Showing

__all__ = ["SCENE", "Canvas", "Element", "Ending", "EndingScene", "EndingsState", "Note", "Picture", "Showing"]
