"""What the tests share: writing mods, starting games and playing them."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from typing import NamedTuple

from threehearts.loading.build import load
from threehearts.loading.discover import Selection, discover, open_game
from threehearts.sim.settings import Settings
from threehearts.testing import Play as Play
from threehearts_tools.scaffold import mod_files, starts_of

ROOT = Path(__file__).resolve().parent.parent
CHAPTER = "arcana:chapter_1"
SPIRIT = "arcana:flame_spirit"
NOT_THE_KINGDOM = ("edengo", "alchemy", "music", "devtools")  # Leaving these out halves a load.
ONLY_THE_HUB = ("arcana", "endings", *NOT_THE_KINGDOM)
LEAN = [word for id in NOT_THE_KINGDOM for word in ("--without", id)]
TALLY = """
from pydantic import BaseModel
from threehearts import hookimpl

class Tally(BaseModel):
    ticks: int = 0

@hookimpl
def on_tick(game):
    game.state(Tally).ticks += 1
"""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def summary(self):
        return json.loads(self.out.splitlines()[-1])


def command(*arguments):
    return [sys.executable, "-m", "threehearts", *map(str, arguments)]


def in_new_process(*arguments, before=None, **environment):
    done = subprocess.run(
        command(*arguments),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        timeout=120,
        preexec_fn=before,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def write_mod(folder, id, data=None, code=None, manifest='[requires]\narcana = "*"', version="1.0.0", files=None):
    files = {"mod.toml": f'id = "{id}"\nversion = "{version}"\n{manifest}\n', **(files or {})}
    if data is not None:
        files["data/main.json"] = data if isinstance(data, str | bytes) else json.dumps(data, indent=1)
    if code is not None:
        files["plugin.py"] = textwrap.dedent(code).lstrip("\n")
    for name, content in files.items():
        path = folder / id / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / id


def starter_files(id):
    """What `mod new --python` writes for Three Hearts, less the schemas."""
    game = open_game(Selection())
    start = starts_of(game, discover(Selection(), Settings()))["arcana"]
    return {name: data.decode() for name, data in mod_files(id, game, start, Path(id).resolve(), python=True).items()}


def patch(id=SPIRIT, kind="monsters", **operators):
    return {"patches": [{"kind": kind, "id": id, **operators}]}


def build(*folders, lang="en", settings=None, without=()):
    return load(Selection(folders, without), settings or Settings(), lang)


def status(built, id):
    return next(mod for mod in built.mods if mod.id == id)


def loaded(built):
    return [mod.id for mod in built.mods if mod.loaded and mod.origin != "builtin"]


def wait_until(condition, what="the condition", seconds=30):
    """The limit only ends a hung test; nothing is measured by it."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.005)
    return found
