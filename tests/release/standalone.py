"""Plays a stand-alone folder with no Python on the PATH: headless, and then under Xvfb from the title into each realm.

threehearts game build
python tests/release/standalone.py dist/threehearts [FOLDER FOR SCREENSHOTS]
"""

import json
import sys
import tempfile
from pathlib import Path

from checks import PROBE, Player, check_files, check_play, libraries_of, on_a_desktop, photograph, require, run

from support import write_mod

DOORS = {"arcana": 320, "edengo": 176, "alchemy": 464}  # Where each stands along the hub's north wall.
GUEST = """
import importlib, json, os, sqlite3, statistics, xml.dom.minidom
from pathlib import Path
import numpy.fft, numpy.polynomial, numpy.random
from pydantic import BaseModel
from threehearts import hookimpl

class Tally(BaseModel):
    ticks: int = 0

if "MODULES" in os.environ:
    for name in os.environ["MODULES"].split():
        importlib.import_module(name)

@hookimpl
def on_tick(game):
    game.state(Tally).ticks += round(numpy.fft.fft([1, 0])[0].real)
"""
# Prints the modules that this Python can import, less those that docs/release.md says are left out.
STANDARD_LIBRARY = """
import importlib, sys
out = "antigravity distutils ensurepip idlelib lib2to3 this turtledemo readline".split()
for name in sorted(sys.stdlib_module_names):
    if name not in out and not name.startswith("_"):
        try:
            print(importlib.import_module(name) and name)
        except ImportError:
            pass
"""


def check_licences(folder):
    names = libraries_of(folder)
    require(names >= {"python", "panda3d", "numpy", "numba", "llvmlite", "pillow", "pydantic"}, f"licences: {names}")
    require(len([*folder.glob("licences/threehearts-*/OFL*.txt")]) == 2, "a font's licence is missing")


def check_code_mod(player):
    mod = write_mod(player.folder, "guest", code=GUEST + PROBE, manifest="")
    run(player.program, "mod", "install", mod, "--yes", env=player.environment)
    modules = run(sys.executable, "-W", "ignore", "-c", STANDARD_LIBRARY).stdout
    options = ("--bot", "idle", "--ticks", 7, "--profile", "modded")
    run(player.program, "sim", *options, env=player.environment | {"MODULES": modules})
    saved = json.loads(player.run("profile", "show", "modded", "--json"))
    require(saved.get("guest") == {"ticks": 7}, "the code mod did not run with the whole standard library")


def walk_into(realm, desktop, pictures):
    photograph(desktop, pictures / "title.png")
    desktop.tap("Return")
    desktop.wait(lambda seen: not seen["panels"])
    desktop.hold("d", lambda seen: seen["x"] > 345)  # round the reliquary
    desktop.hold("w", lambda seen: seen["y"] < 165)
    while abs(gap := DOORS[realm] - desktop.seen()["x"]) > 16:
        desktop.xdotool("keydown", key := "d" if gap > 0 else "a", "sleep", min(abs(gap) / 400, 0.3), "keyup", key)
        desktop.tap("Shift_L")
    desktop.hold("w", lambda seen: seen["y"] < 104)
    desktop.tap("c")
    if desktop.seen()["scene"] == "hub:room":
        desktop.tap("Return")  # The door asks where to.
    desktop.wait(lambda seen: seen["scene"].startswith(realm))
    entered = desktop.seen()["tick"]
    desktop.wait(lambda seen: seen["tick"] > entered + 90)
    desktop.hold("d", lambda seen: seen["tick"] > entered + 150)
    photograph(desktop, pictures / f"{realm}.png")


def main(folder, scratch, pictures):
    player = Player(folder / "threehearts", scratch)
    check_licences(folder)
    check_files(folder / "_internal/threehearts")
    check_play(player, folder)
    check_code_mod(player)
    for realm in DOORS:
        with on_a_desktop(player, scratch, "Three Hearts", "--profile", realm) as desktop:
            walk_into(realm, desktop, pictures)
        print(f"{realm}: entered from the title screen", flush=True)


if __name__ == "__main__":
    require(len(sys.argv) in (2, 3), __doc__)
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).resolve(), Path(temporary), Path((sys.argv[2:] or [temporary])[0]))
