import gc
import json
import weakref

import pytest

from support import CHAPTER, TALLY, Play, in_new_process, patch, write_mod
from threehearts import Button, Input, Wish
from threehearts.loading.discover import Selection
from threehearts.loading.heap import LOADS_A_COLLECTION
from threehearts.runtime.saves import Profile
from threehearts.runtime.session import Session
from threehearts.sim.shell import Shell
from threehearts.sim.snapshot import Snapshot
from threehearts_devtools import timeline
from threehearts_devtools.fault_recordings import FaultRecordings
from threehearts_devtools.timeline import Timeline

SMALL = ("arcana", "edengo", "alchemy", "endings", "music")
BOMB = """
from pydantic import BaseModel
from threehearts import Command, hookimpl

class Fuse(BaseModel):
    lit: bool = False

def light(game):
    game.state(Fuse).lit = True

@hookimpl
def add_commands():
    return [Command("light", light)]

@hookimpl
def on_tick(game):
    if game.state(Fuse).lit and game.input.move_x:
        raise ValueError("bang")
"""


def written(play, path):
    play.recording.checkpoints[play.ticks] = play.game.digest()
    play.recording.write(path)
    return path


@pytest.mark.parametrize(
    ("scene", "bot", "line"),
    [
        (CHAPTER, "arcana:story", "spawn flame_spirit 3"),
        ("edengo:act_1", "edengo:story", "mam 7"),
    ],
)
def test_every_moment_comes_back_as_it_was(scene, bot, line):
    play = Play(scene)
    play.use_bot(bot)
    line_of_time, digests = Timeline(play), {}
    for tick in range(1, 201):
        play.step()
        if tick in (60, 95):  # On a keyframe, and between two.
            play.console.run(line)
        if tick in (59, 60, 61, 95, 130, 200):
            digests[tick] = play.game.digest()
    play.shell.sounds.clear()
    heard = len(play.events)
    for tick in (130, 95, 60, 59, 200, 61):
        line_of_time.seek(tick)
        assert (play.ticks, play.game.digest()) == (tick, digests[tick])
    assert (len(set(digests.values())), list(play.shell.sounds), len(play.events)) == (6, [], heard)


def test_a_recording_with_commands_rewinds_and_a_loop_replays(cli, tmp_path):
    play = Play(CHAPTER)
    play.record()
    line = Timeline(play)
    play.console.run("give healing_draught 2")
    play.step(290, x=0.3).console.run("spawn flame_spirit")
    play.step(10).console.run("gold 5")  # On a checkpoint.
    play.step(30).console.run("go hub:room")
    line.seek(310)
    play.step(40, x=-1)
    line.start_loop(280, 340)
    for _ in range(160):
        line.forward()
    play.console.run("flag met_liliana")
    play.step(5, y=1)
    assert (line.loop, play.ticks, play.game.scene) == (None, 325, CHAPTER)
    path = written(play, tmp_path / "r.json")
    replayed = cli("replay", path)
    assert (replayed.status, replayed.summary["digest"]) == (0, play.game.digest())
    path.write_text(path.read_text().replace("gold 5", "gold 6"))
    assert "checkpoint of tick 300" in cli("replay", path).err


def test_a_loop_meets_edits_to_data_and_code_with_the_same_input(mods):
    write_mod(mods, "tuning", "{}", TALLY)
    play = Play(CHAPTER, mods)
    line = Timeline(play)
    play.console.run("spawn flame_spirit")
    play.step(15).step(20, x=1)
    line.start_loop(10, 35)

    def one_pass():
        for _ in range(25):
            assert line.forward()
        game = play.game
        return game.player.x, game.entities[2].max_hp, game.snapshot().plugins["tuning"].fields["ticks"]

    first = one_pass()
    assert one_pass() == first
    write_mod(mods, "tuning", patch(set={"base_stats.hp": 7}), TALLY.replace("+= 1", "+= 100"))
    assert play.reload(edited=True)
    assert one_pass() == one_pass() == (first[0], 7, 10 + 2500)


def test_it_reaches_back_30_seconds_and_forgets_the_rest(monkeypatch):
    monkeypatch.setattr(timeline, "KEPT_TICKS", 2000)
    play = Play(without=SMALL)
    line = Timeline(play)
    play.console.run("heal")
    play.step(6000)
    assert len(line._moments) < 40 and len(line._inputs) <= 2000 + 1860 and not line.commands
    line.seek(0)
    assert play.ticks == 6000 - 1800


def test_going_back_stops_at_a_change_of_settings():
    play = Play(without=SMALL)
    line = Timeline(play)
    play.step(10).shell.wish(Wish.STORE_SETTINGS)  # From outside, as the key for full screen does.
    play.step(5).tap(Button.PAUSE).choose("Options").choose("Assists").tap().step(1, x=1)
    changed = play.ticks
    assert line.start >= changed - 3
    play.step(5)
    settings = play.shell.settings.model_dump()
    line.seek(0)
    line.seek(line.end)
    assert play.shell.settings.model_dump() == settings and settings["plugins"]


def test_ordinary_play_takes_no_snapshot_but_those_that_it_saves():
    profile = Profile("p")
    profile.claim()
    session = Session(Selection((), SMALL), Shell(), Snapshot(seed=1), None, profile)
    FaultRecordings(session)
    session.advance(Input())
    session.save()
    taken, snapshot = [], session.game.snapshot
    session.game.snapshot = lambda: taken.append(session.ticks) or snapshot()
    for _ in range(1900):
        session.advance(Input())
    assert taken == [1800] and session.shell.find(Timeline)._moments[-1].tick == 1800
    session.close()


def test_the_past_is_never_saved_until_it_is_the_present():
    profile = Profile("p")
    profile.claim()
    session = Session(Selection((), SMALL), Shell(), Snapshot(seed=1), None, profile)
    line = Timeline(session)
    for tick in range(40):
        if tick == 20:
            session.console.run("go hub:room")  # Entering a scene asks for a save.
        session.advance(Input(move_x=100))
    session.save()
    saved = profile.path.read_bytes()
    line.start_loop(5, 30)
    writes, write = [], profile.write
    profile.write = lambda snapshot, mods: writes.append(snapshot.tick) or write(snapshot, mods)
    for _ in range(60):
        line.forward()
    assert (writes, session.shell._wishes, profile.path.read_bytes()) == ([], Wish(0), saved)
    session.close()
    assert Profile("p").read(print).digest() == session.game.digest() and writes == [15]


@pytest.mark.long
def test_a_fault_leaves_a_recording_that_replays_and_bisects(cli, mods, home, monkeypatch):
    monkeypatch.setattr(timeline, "KEPT_TICKS", 100)
    write_mod(mods, "bomb", code=BOMB, manifest="")
    write_mod(mods, "bystander", manifest="")
    play = Play(None, mods, without=SMALL, strict=False)
    FaultRecordings(play)
    play.step(3650, y=0.01).console.run("light")
    play.step(3).step(5, x=1).close()
    (path,) = home.glob("logs/fault-*.json")
    assert [notice for notice in play.shell.notices if str(path) in notice.text]
    assert json.loads(path.read_text())["start"]["tick"] > 0
    replayed = cli("replay", path, "--mods", mods)
    assert (replayed.summary["faults"][0]["message"], "differs" in replayed.err) == ("ValueError: bang", False)
    assert in_new_process("mod", "bisect", path, "--mods", mods, "--json").json == {"mods": ["bomb"]}


def test_a_fault_of_the_title_screen_gets_its_recording_in_play(cli, mods, home):
    write_mod(mods, "bomb", code=BOMB.replace("game.state(Fuse).lit and game.input.move_x", "True"), manifest="")
    profile = Profile("p")
    profile.claim()
    session = Session(Selection((mods,), SMALL), Shell(interactive=True), Snapshot(seed=1), None, profile)
    FaultRecordings(session)
    session._show_title()
    session.advance(Input())
    assert session.faults and not list(home.glob("logs/fault-*"))
    session.shell.wish(Wish.LEAVE_TITLE)
    session.advance(Input())
    session.close()
    assert cli("replay", home / "logs/fault-bomb-on_tick.json", "--mods", mods).summary["faults"]


@pytest.mark.long
def test_the_frozen_heap_lets_old_loads_go():
    play, loads = Play(without=SMALL), []
    try:
        for _ in range(LOADS_A_COLLECTION + 1):
            play.reload(edited=False)
            play.build.cycle = play.build  # Only a collection can free it.
            loads.append(weakref.ref(play.build))
            play.freeze_heap()
        assert not any(one is play.build for one in gc.get_objects())
        assert [load() for load in loads if load()] == [play.build]
    finally:
        gc.unfreeze()
