"""Three Hearts: the public names. Every submodule is private and may change."""

from threehearts.content.assets import Asset
from threehearts.content.flaws import Flaw
from threehearts.content.library import Content
from threehearts.content.schema import Color, Data, Record, Ref, Text, Verb, written
from threehearts.entity import Entity, Point
from threehearts.events import (
    AwakenEvent,
    DamageEvent,
    DamageKind,
    DeathEvent,
    Event,
    PhaseChangeEvent,
    ReactionEvent,
    TelegraphEvent,
)
from threehearts.extensions import Bot, Command, Display, Finding, Kind, Overlay, Panel, Scene, Tools
from threehearts.frame import VIEW_HEIGHT, VIEW_WIDTH, Frame, Layer
from threehearts.game import Game
from threehearts.hangs import long_work
from threehearts.hooks import hookimpl, hookspec
from threehearts.inputs import ACTIONS, DIRECTIONS, FULL_TILT, Button, Input
from threehearts.mods.mod import Mod
from threehearts.paths import bundled, user_folder, write_atomically
from threehearts.problems import Problem, Refusal, clean_text, suggest
from threehearts.session import Session
from threehearts.shell import Shell
from threehearts.units import TICKS_PER_SECOND, round_half_up, ticks

__all__ = [
    "ACTIONS",
    "DIRECTIONS",
    "FULL_TILT",
    "TICKS_PER_SECOND",
    "VIEW_HEIGHT",
    "VIEW_WIDTH",
    "Asset",
    "AwakenEvent",
    "Bot",
    "Button",
    "Color",
    "Command",
    "Content",
    "DamageEvent",
    "DamageKind",
    "Data",
    "DeathEvent",
    "Display",
    "Entity",
    "Event",
    "Finding",
    "Flaw",
    "Frame",
    "Game",
    "Input",
    "Kind",
    "Layer",
    "Mod",
    "Overlay",
    "Panel",
    "PhaseChangeEvent",
    "Point",
    "Problem",
    "ReactionEvent",
    "Record",
    "Ref",
    "Refusal",
    "Scene",
    "Session",
    "Shell",
    "TelegraphEvent",
    "Text",
    "Tools",
    "Verb",
    "bundled",
    "clean_text",
    "hookimpl",
    "hookspec",
    "long_work",
    "round_half_up",
    "suggest",
    "ticks",
    "user_folder",
    "write_atomically",
    "written",
]
