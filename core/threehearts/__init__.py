"""Three Hearts: the public names. Its submodules are private, except `maths`, `testing` and `tooling`."""

from threehearts import maths
from threehearts.content.assets import Asset
from threehearts.content.counted import fill_in
from threehearts.content.flaws import Flaw
from threehearts.content.own_files import own_file
from threehearts.content.records import Content
from threehearts.content.schema import Color, Data, Record, Ref, Text, Verb, present_ids, written
from threehearts.content.settings import NumberSettingId, Setting, SettingChoice, SettingId, fit_setting
from threehearts.extensions import (
    Bot,
    Command,
    Console,
    Display,
    Finding,
    Handler,
    Kind,
    Overlay,
    Panel,
    Scene,
    Subcommand,
    Tools,
)
from threehearts.hangs import long_work
from threehearts.hooks import hookimpl, hookspec
from threehearts.mods.manifest import Credit, GameTable, Manifest
from threehearts.mods.mod import Mod
from threehearts.paths import bundled, user_folder, write_atomically
from threehearts.problems import Problem, Refusal, clean_text, suggest
from threehearts.runtime.points import RestorePoint
from threehearts.runtime.profiles import ProfileCard, Profiles
from threehearts.runtime.session import Session
from threehearts.sim.controls import Control
from threehearts.sim.entity import Entity, Point
from threehearts.sim.events import (
    AwakenEvent,
    DamageEvent,
    DamageKind,
    DeathEvent,
    Event,
    PhaseChangeEvent,
    ReactionEvent,
    TelegraphEvent,
)
from threehearts.sim.frame import Frame, Layer
from threehearts.sim.game import Game
from threehearts.sim.inputs import ACTIONS, DIRECTIONS, FULL_TILT, Button, Input
from threehearts.sim.saved_ids import NO_REPEATS
from threehearts.sim.settings import Settings
from threehearts.sim.shell import Devices, Listener, LoadReport, Notice, Question, Shell, Wait, Wish
from threehearts.sim.snapshot import Snapshot
from threehearts.sim.waiting import Absence
from threehearts.units import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, round_half_up, ticks

__all__ = [
    "ACTIONS",
    "DIRECTIONS",
    "FULL_TILT",
    "NO_REPEATS",
    "TICKS_PER_SECOND",
    "VIEW_HEIGHT",
    "VIEW_WIDTH",
    "Absence",
    "Asset",
    "AwakenEvent",
    "Bot",
    "Button",
    "Color",
    "Command",
    "Console",
    "Content",
    "Control",
    "Credit",
    "DamageEvent",
    "DamageKind",
    "Data",
    "DeathEvent",
    "Devices",
    "Display",
    "Entity",
    "Event",
    "Finding",
    "Flaw",
    "Frame",
    "Game",
    "GameTable",
    "Handler",
    "Input",
    "Kind",
    "Layer",
    "Listener",
    "LoadReport",
    "Manifest",
    "Mod",
    "Notice",
    "NumberSettingId",
    "Overlay",
    "Panel",
    "PhaseChangeEvent",
    "Point",
    "Problem",
    "ProfileCard",
    "Profiles",
    "Question",
    "ReactionEvent",
    "Record",
    "Ref",
    "Refusal",
    "RestorePoint",
    "Scene",
    "Session",
    "Setting",
    "SettingChoice",
    "SettingId",
    "Settings",
    "Shell",
    "Snapshot",
    "Subcommand",
    "TelegraphEvent",
    "Text",
    "Tools",
    "Verb",
    "Wait",
    "Wish",
    "bundled",
    "clean_text",
    "fill_in",
    "fit_setting",
    "hookimpl",
    "hookspec",
    "long_work",
    "maths",
    "own_file",
    "present_ids",
    "round_half_up",
    "suggest",
    "ticks",
    "user_folder",
    "write_atomically",
    "written",
]
