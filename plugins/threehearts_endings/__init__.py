"""Endings as data: pictures with dialogue, credits, and what they unlock."""

from threehearts_endings.endings import Ending
from threehearts_endings.flow import SCENE
from threehearts_endings.pictures import Canvas, Element, Picture
from threehearts_endings.state import EndingsState

__all__ = ["SCENE", "Canvas", "Element", "Ending", "EndingsState", "Picture"]
