"""The public names for commands and tools that work on games and mods from outside. Rules need none of them."""

from threehearts.collecting import uncollected
from threehearts.content.about import About, about_mod, picture_of
from threehearts.content.context import snake_case
from threehearts.content.fields import ABSENT, descend
from threehearts.content.plurals import numbers_by_form, usual_header
from threehearts.content.po import PoFile, read_po
from threehearts.content.wordings import Wording
from threehearts.journal import all_or_nothing, sole_writer
from threehearts.languages import language_code, own_name
from threehearts.loading.build import Build, Vocabulary, build, load
from threehearts.loading.discover import ENTRY_POINTS, Selection, discover
from threehearts.loading.order import resolve
from threehearts.loading.texts import GameText, Survey
from threehearts.mods.code import OWN_FILE_ADVICE
from threehearts.mods.files import MANIFEST, MAX_BYTES, ModFiles, is_litter
from threehearts.mods.manifest import MOD_ID
from threehearts.mods.mod import open_mod
from threehearts.mods.packages import missing_package
from threehearts.mods.unread import unread_files
from threehearts.paths import folded, is_inside, is_portable, move, program_name
from threehearts.problems import FileFault, WrongCall, describe, nearest
from threehearts.runtime.crashes import Crash, log_path
from threehearts.runtime.invocation import Invocation
from threehearts.runtime.live import LiveGame, Moment, Observer
from threehearts.runtime.playback import Playback
from threehearts.runtime.profiles import mods_saved_with
from threehearts.runtime.recording import Inputs, Recording, read_recording
from threehearts.sim.guards import Fault
from threehearts.sim.meter import Cost, Meter
from threehearts.terminal import ask, complain, say, say_json, say_table
from threehearts.text import decode

__all__ = [
    "ABSENT",
    "ENTRY_POINTS",
    "MANIFEST",
    "MAX_BYTES",
    "MOD_ID",
    "OWN_FILE_ADVICE",
    "About",
    "Build",
    "Cost",
    "Crash",
    "Fault",
    "FileFault",
    "GameText",
    "Inputs",
    "Invocation",
    "LiveGame",
    "Meter",
    "ModFiles",
    "Moment",
    "Observer",
    "Playback",
    "PoFile",
    "Recording",
    "Selection",
    "Survey",
    "Vocabulary",
    "Wording",
    "WrongCall",
    "about_mod",
    "all_or_nothing",
    "ask",
    "build",
    "complain",
    "decode",
    "descend",
    "describe",
    "discover",
    "folded",
    "is_inside",
    "is_litter",
    "is_portable",
    "language_code",
    "load",
    "log_path",
    "missing_package",
    "mods_saved_with",
    "move",
    "nearest",
    "numbers_by_form",
    "open_mod",
    "own_name",
    "picture_of",
    "program_name",
    "read_po",
    "read_recording",
    "resolve",
    "say",
    "say_json",
    "say_table",
    "snake_case",
    "sole_writer",
    "uncollected",
    "unread_files",
    "usual_header",
]
