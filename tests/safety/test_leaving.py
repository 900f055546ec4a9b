import json
import signal
import subprocess

import pytest

from support import CHAPTER, LEAN, command, wait_until, write_mod
from threehearts.runtime.saves import Profile

# It counts in two steps, and asks for the signal between them.
HALVES = """
import pathlib, time
from pydantic import BaseModel
from threehearts import hookimpl

class Halves(BaseModel):
    first: int = 0
    second: int = 0

@hookimpl
def on_tick(game):
    game.state(Halves).first += 1
    ready = pathlib.Path("ready")
    if game.tick == 400 and not pathlib.Path("r.json").exists():
        ready.touch()
        while ready.exists():
            time.sleep(0.01)
    game.state(Halves).second += 1
"""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
@pytest.mark.long
def test_a_signal_saves_the_last_whole_tick_and_writes_the_recording(cli, mods, tmp_path, monkeypatch, need, name):
    need(hasattr(signal, "SIGHUP"), "signals")
    monkeypatch.chdir(tmp_path)
    write_mod(mods, "halves", code=HALVES)
    arguments = ("--bot", "arcana:story", "--scene", CHAPTER, "--profile", "p", "--record", "r.json", "--mods", mods)
    with subprocess.Popen(command("sim", *arguments, *LEAN), stdout=subprocess.PIPE) as game:
        wait_until((tmp_path / "ready").exists)
        game.send_signal(getattr(signal, name))
        (tmp_path / "ready").unlink()
        summary = json.loads(game.communicate()[0])
    save = Profile("p").read(pytest.fail)
    assert (game.returncode, summary["outcome"]) == (128 + getattr(signal, name), "interrupted")
    assert (save.digest(), save.plugins["halves"].fields) == (summary["digest"], {"first": 401, "second": 401})
    replayed = cli("replay", "r.json", "--mods", mods)
    assert (replayed.status, replayed.summary["digest"]) == (0, save.digest())
