"""Follows docs/first-game.md through the real build, and plays the built game under Xvfb with no Python on the PATH.

python tests/release/first_game.py [FOLDER FOR SCREENSHOTS]
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from checks import PROBE, Player, libraries_of, on_a_desktop, photograph, require, run, stamps

from support import command, write_mod
from tutorial import commands, follow

PAGE = "first-game.md"
PLUGINS = {"art", "ui", "display", "devtools", "tools"}
WATCHER = """
import json, os
from pathlib import Path
from threehearts import hookimpl

@hookimpl
def on_tick(game):
"""


def build(scratch):
    """Returns the player, who has done what the page says with the built program, short of starting it."""
    player = Player(scratch / "dist/lily/lily", scratch)
    author = os.environ | {"THREEHEARTS_HOME": str(scratch / "author")}
    for program, *arguments in commands(PAGE):
        if arguments[:1] == ["play"]:
            with (follow(PAGE, scratch / "lily") / "plugin.py").open("a", encoding="utf-8") as plugin:
                plugin.write("from iniconfig import IniConfig\n")  # Pytest brings it, and the framework does not.
        elif program == "threehearts":
            started = time.monotonic()
            said = run(*command(*arguments), cwd=scratch, env=author).stdout
            print(f"{said.splitlines()[0].removesuffix(' Next:')} ({time.monotonic() - started:.0f} s)", flush=True)
        elif program != "pytest" and arguments:
            run(scratch / program, *arguments, cwd=scratch, env=player.environment)
    return player


def check_contents(folder):
    inner, libraries = folder / "_internal", libraries_of(folder)
    shipped = inner / "threehearts/_bundled"
    require({path.name for path in shipped.iterdir()} == {"assets", "game"}, "it holds example mods")
    require({path.name for path in (shipped / "assets").iterdir()} == PLUGINS, "it holds other plugins' assets")
    require({path.name[12:] for path in inner.glob("threehearts_*")} == PLUGINS, "it holds other plugins' code")
    require(not (shipped / "game/tests").exists(), "it holds the game's tests")
    require(not [*inner.glob("numba*"), *inner.glob("llvmlite*")], "it holds numba")
    require(libraries >= {"python", "panda3d", "iniconfig"} and "pytest" not in libraries, f"licences: {libraries}")


def check_commands(player):
    mods = {mod["id"]: mod["loaded"] for mod in json.loads(player.run("mod", "list", "--json"))}
    require(mods == dict.fromkeys({*PLUGINS, "lily", "glide"}, True), f"it loads {mods}")
    require("lily mod pack more\n" in player.run("mod", "new", "more"), "its advice names another program")
    require(json.loads(player.run("mod", "check", "more", "--json")) == [], "a new mod has problems")
    require("not installed" not in player.run("doctor"), "doctor misses a library")


def win_the_mods_level(player, scratch, pictures):
    watcher = write_mod(scratch, "watcher", code=WATCHER + PROBE, manifest="")
    run(player.program, "mod", "install", watcher, "--yes", env=player.environment)
    with on_a_desktop(player, scratch, "Lily") as desktop:
        photograph(desktop, pictures / "title.png")
        desktop.tap("Return", "a")  # The last lantern is the mod's.
        photograph(desktop, pictures / "pond.png")
        desktop.tap("Return")
        desktop.wait(lambda seen: seen["scene"] == "glide:long_glide")
        desktop.xdotool("keydown", "d", "keydown", "space")
        desktop.wait(lambda seen: seen["x"] > 200)
        photograph(desktop, pictures / "glide.png")
        desktop.wait(lambda seen: seen["scene"] == "lily:still_water")


def main(scratch, pictures):
    player = build(scratch)
    folder = player.program.parent
    before = stamps(folder)
    check_contents(folder)
    check_commands(player)
    win_the_mods_level(player, scratch, pictures)
    require(stamps(folder) == before, f"written into the game: {stamps(folder) ^ before}")
    print("The built game plays, with a mod.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), Path((sys.argv[1:] or [temporary])[0]).resolve())
