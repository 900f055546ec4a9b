"""The mixer's rules, on a stand-in for OpenAL. tests/bench/mix.py measures the real one."""

import os
import shutil
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from threehearts import Shell, user_folder
from threehearts_art import Sound
from threehearts_display import audio as module
from threehearts_display.audio import DUCKED, HEADROOM, LATEST_SECONDS, MOST_VOICES, Audio
from threehearts_music.plugin import Volumes


class Source:
    def __init__(self, id):
        self.id, self.playing, self.volume, self.loop = id, False, None, False

    def play(self):
        self.playing = True

    def stop(self):
        self.playing = False

    def set_volume(self, volume):
        self.volume = volume

    def set_loop(self, loop):
        self.loop = loop

    def length(self):
        return 1.0


def beep(id, pitch, **fields):
    return Sound(id=id, voices=[{"wave": "sine", "pitch": pitch, "duration": 0.01}], reverb=0, **fields)


class Rig:
    """Rendering is done on the spot, unless `slow` is set."""

    def __init__(self, monkeypatch):
        sounds = [beep(f"t:{n}", 100 + n) for n in range(20)] + [beep("t:warn", 900, priority="warning")]
        self.game = SimpleNamespace(content={"sounds": {sound.id: sound for sound in sounds}}, shell=Shell())
        self.now, self.sources, self.ids, self.slow, self.held = 0.0, [], {}, (), []
        manager = SimpleNamespace(set_volume=lambda volume: None, update=lambda: None, get_sound=self.get_sound)
        monkeypatch.setattr(module, "open_audio", lambda: manager)
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: self.now))
        self.stuck = ()  # The names of workers that never get to their queue.
        monkeypatch.setattr(module, "ThreadPoolExecutor", self.worker)
        self.audio = Audio()

    def worker(self, threads, name):
        return SimpleNamespace(submit=lambda *job: Future() if name in self.stuck else self.submit(*job))

    def submit(self, work, sound):
        future = Future()
        try:
            self.ids[(path := work(sound)).name] = sound.id
        except OSError as error:
            future.set_exception(error)
            return future
        if sound.id in self.slow:
            self.held.append(lambda: future.set_result(path))
        else:
            future.set_result(path)
        return future

    def get_sound(self, file, *_):
        self.sources.append(Source(self.ids[file.get_basename()]))
        return self.sources[-1]

    def run(self, seconds=1 / 60, *effects):
        self.game.shell.sounds.extend(effects)
        for _ in range(round(seconds * 60)):
            self.now += 1 / 60
            self.audio.update(self.game, 1)
        return {source.id: source.volume for source in self.sources if source.playing}


@pytest.fixture
def rig(monkeypatch):
    return Rig(monkeypatch)


def test_loops_cross_fade_at_a_steady_power_once_the_new_one_is_ready(rig):
    rig.slow, rig.game.shell.loops = ("t:1",), {"t:0": 1, "t:1": 0}
    assert rig.run(2) == {"t:0": 0.5}
    rig.game.shell.loops = {"t:1": 1}
    assert rig.run(2) == {"t:0": 0.5}
    rig.held[-1]()
    midway = rig.run(0.75)
    assert midway == pytest.approx({"t:0": 0.5**1.5, "t:1": 0.5**1.5}, abs=0.01)
    assert (rig.run(1), rig.sources[-1].loop) == ({"t:1": 0.5}, True)


def test_what_is_asked_for_does_not_wait_behind_the_backlog(rig):
    rig.stuck, rig.game.shell.loops = ("backlog",), {"t:18": 1}
    assert rig.run(1 / 60, "t:19").keys() == {"t:18", "t:19"}


@pytest.mark.parametrize(("wait", "heard"), [(0.2, {"t:0": 0.5}), (LATEST_SECONDS + 0.1, {})])
def test_an_effect_plays_once_it_is_ready_unless_its_moment_has_passed(rig, wait, heard):
    rig.slow = ("t:0",)
    assert rig.run(wait, "t:0") == {}
    rig.held[-1]()
    assert (rig.run(0.1), len(rig.sources)) == (heard, len(heard))


def test_a_sound_that_the_cache_has_dropped_is_prepared_again(rig):
    rig.run()
    shutil.rmtree(user_folder("cache"))
    assert (rig.run(0.1, "t:0"), len(list(user_folder("cache").rglob("*.wav")))) == ({"t:0": 0.5}, 1)


def test_a_reload_restarts_a_loop_only_if_it_changed(rig):
    rig.game.shell.loops = {"t:0": 1}
    rig.run(2)
    rig.game.content["sounds"] = {"t:0": beep("t:0", 100, volume=0.2)}
    assert (rig.run(2), len(rig.sources)) == ({"t:0": 0.2}, 1)
    rig.game.content["sounds"] = {"t:0": beep("t:0", 777)}
    rig.run(2)
    assert [source.playing for source in rig.sources] == [False, True]


def test_all_else_ducks_under_a_warning_and_comes_back(rig):
    rig.game.shell.loops = {"t:0": 1}
    rig.run(2)
    assert rig.run(0.1, "t:1", "t:warn") == pytest.approx({"t:0": 0.5 * DUCKED, "t:1": 0.5 * DUCKED, "t:warn": 0.5})
    assert rig.run(1.5)["t:0"] == 0.5


def test_a_crowd_of_effects_is_turned_down_and_never_displaces_a_warning(rig):
    playing = rig.run(1 / 60, "t:warn", *(f"t:{n}" for n in range(20)))
    assert (len(playing), "t:warn" in playing, sum(playing.values())) == (MOST_VOICES, True, pytest.approx(HEADROOM))


def test_a_sound_has_three_voices_at_the_effects_volume(rig):
    rig.game.shell.load.settings_pages["music"] = Volumes
    rig.game.shell.settings.change("music", Volumes, "effects", 40)
    for _ in range(5):
        assert rig.run(1 / 60, "t:0") == pytest.approx({"t:0": 0.2})
    assert [source.playing for source in rig.sources] == [False, False, True, True, True]


def test_a_missing_sound_and_a_cache_that_cannot_be_written_are_each_reported_once(rig, home, caplog):
    home.mkdir()
    user_folder("cache").write_text("a file where the folder should be")
    rig.game.shell.loops = {"t:nope": 1, "t:0": 1, "t:1": 1}
    assert rig.run(0.1) == {}
    assert [record.message[:28] for record in caplog.records] == [
        'There is no sound "t:nope" t',
        'The sound "t:0" could not be',
    ]


def test_the_cache_drops_what_was_used_longest_ago(rig, monkeypatch):
    folder = user_folder("cache") / "sounds"
    folder.mkdir(parents=True)
    for age, name in enumerate(("new.wav", "old.wav")):
        (folder / name).write_bytes(bytes(60_000))
        os.utime(folder / name, (1000 - age, 1000 - age))
    monkeypatch.setattr(module, "CACHE_BYTES", 100_000)
    rig.run()
    assert ((folder / "new.wav").exists(), (folder / "old.wav").exists()) == (True, False)
