"""The long checks: `python tests/endurance.py kills 200`, `reloads 500`, and a realm with its minutes: `arcana 60`."""

import argparse
import functools
import gc
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from support import CHAPTER, SPIRIT, TALLY, Play, patch, wait_until, write_mod
from threehearts import ticks
from threehearts.runtime.saves import Profile
from threehearts.sim.resuming import resume

REALMS = ("arcana", "edengo", "alchemy")

# It does nothing but save, so that every kill falls within a save. It prints each tick that is safely stored.
SAVER = """
from threehearts.sim.state import StoredPart
from threehearts.runtime.saves import Profile
from threehearts.sim.snapshot import Snapshot
profile = Profile("p")
profile.claim()
snapshot = profile.read(print) or Snapshot(seed=0)
while True:
    snapshot.tick += 1
    snapshot.plugins = {"bulk": StoredPart(fields={"text": str(snapshot.tick % 10) * 500_000})}
    profile.write(snapshot).result()
    print(snapshot.tick, flush=True)
"""


def kill_while_saving(count, folder):
    """A kill has lost something if the save is damaged, or older than the last one that was reported done."""
    chance, lost = random.Random(0), 0
    for _ in range(count):
        with subprocess.Popen([sys.executable, "-c", SAVER], stdout=subprocess.PIPE, text=True, cwd=folder) as saver:
            first = saver.stdout.readline()
            time.sleep(chance.uniform(0, 0.06))
            saver.kill()
            stored = int((first + saver.stdout.read()).split()[-1])
        warnings = []
        snapshot = Profile("p").read(warnings.append)
        whole = snapshot.plugins["bulk"].fields["text"] == str(snapshot.tick % 10) * 500_000
        lost += bool(warnings) or snapshot.tick < stored or not whole
    return {"kills": count, "lost": lost}


def reload_many_times(count, folder, warm_up=60):
    """Each round saves a new number into a mod's data and its code, and waits for the watcher to bring it in."""

    def edit(number):
        write_mod(folder, "tally", patch(set={"gold": number}), TALLY + f"# {number}")

    def blocks_at_rest():
        """The watcher's threads are still working through the reads of the last reload, so take the lowest count."""
        time.sleep(0.1)
        gc.collect()
        sys._clear_type_cache()  # The interpreter's own cache holds on to names for a while.
        return sys.getallocatedblocks()

    def measure():
        blocks = min(blocks_at_rest() for _ in range(8))
        before = play.game.snapshot().plugins["tally"].fields["ticks"]
        calls = play.step().game.snapshot().plugins["tally"].fields["ticks"] - before
        return blocks, threading.active_count(), calls

    def is_live(number):
        play.poll()
        return play.game.content["monsters"][SPIRIT].gold == number

    edit(0)
    play = Play(CHAPTER, folder)
    play.watch()
    for number in range(1, warm_up + count + 1):
        edit(number)
        wait_until(lambda number=number: is_live(number))
        play.step().game.draw()
        if number == warm_up:
            first = measure()
    last = measure()
    play.close()
    return {
        "reloads": count,
        "memory_blocks": [first[0], last[0]],
        "threads": [first[1], last[1]],
        "calls_a_tick": [first[2], last[2]],
    }


def count_blocks():
    gc.collect()
    sys._clear_type_cache()
    return sys.getallocatedblocks()


def wander(realm, minutes, folder=None, *, laps=6, saves_a_minute=1, scenes=None, play=None):
    """Random input, shared among the realm's scenes, with saves to disk and loads at random ticks.

    Each lap goes through every scene and ends in the hub, where memory is counted. After the first and the last it is
    also counted without the build's cache, which has a limit of its own and would hide a leak.
    """
    play = play or Play("edengo:act_2", seed=7)  # So that a lion comes along.
    profile, chance = Profile(realm), random.Random(realm)
    profile.claim()
    play.use_bot("random")
    scenes = scenes or [id for id in play.build.scenes if id.startswith(f"{realm}:")]
    stay, odds = round(ticks(minutes * 60) / laps / len(scenes)), saves_a_minute / ticks(60)
    blocks, cached, bare, loads, changed, played = [], [], [], 0, 0, 0
    for lap in range(laps):
        for scene in scenes:
            left = stay
            while left:
                if play.game.scene != scene and play.game.tick % 120 == 0:  # After a defeat, and a look round the hub.
                    play.game.jump(scene)
                play.step()
                inside = play.game.scene == scene
                left, played = left - inside, played + inside
                if play.game.tick % 30 == 0:
                    play.game.draw()
                    play.shell.sounds.clear()
                    play.events.clear()
                if chance.random() < odds:
                    before = play.game.digest()
                    profile.write(play.game.snapshot()).result()
                    play.game = resume(play.build._rules, play.shell, profile.read(print))
                    loads, changed = loads + 1, changed + (play.game.digest() != before)
        play.game.go()
        play.step()
        blocks.append(count_blocks())
        cached.append(len(play.build._rules.cache))
        if lap in (0, laps - 1):
            play.build._rules.cache.clear()
            bare.append(count_blocks())
    faults = [f"{fault.mod} {fault.hook}: {fault.message}" for fault in play.faults.values()]
    profile.release()
    return {
        "ticks": played,
        "loads": loads,
        "changed_by_a_load": changed,
        "faults": faults,
        "memory_blocks": blocks,
        "cached": cached,
        "blocks_without_cache": bare,
    }


CHECKS = {"kills": kill_while_saving, "reloads": reload_many_times}
CHECKS |= {realm: functools.partial(wander, realm) for realm in REALMS}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument("count", type=int)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as work:
        os.environ["THREEHEARTS_HOME"] = home
        print(json.dumps(CHECKS[args.check](args.count, Path(work))))
