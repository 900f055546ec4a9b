"""Captures what OpenAL would send to the speakers, and measures it: `python tests/bench/mix.py [--keep FILE]`.

It plays in real time, for about a minute, with every volume at its highest. It exits with 1 if a limit is missed.
"""

import argparse
import io
import os
import shutil
import struct
import sys
import tempfile
import time
import wave
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support import Play, write_mod
from threehearts_art.instruments import RATE as SCORE_RATE
from threehearts_art.notation import parse
from threehearts_art.score_audio import perform

RATE = 44100
FRAME_BYTES = 8


class Recorder:
    def __init__(self, file):
        import threehearts_display.graphics  # noqa: F401  It chooses OpenAL.
        from threehearts_display.audio import Audio

        self.file, self.audio, self.costs = file, Audio(), []
        assert not self.audio.silent, "OpenAL's wave driver did not open"

    def take(self, game, seconds, each_frame=lambda frame: None):
        """The samples of the next so many seconds."""
        start, began = self.file.stat().st_size, time.monotonic()
        for frame in range(round(seconds * 60)):
            each_frame(frame)
            before = time.thread_time()
            self.audio.update(game, 1.0)
            self.costs.append(time.thread_time() - before)
            time.sleep(max(0, began + (frame + 1) / 60 - time.monotonic()))
        data = self.file.read_bytes()
        first = data.index(b"data") + 8
        assert struct.unpack_from("<HI", data, 22) == (2, RATE)
        samples = np.frombuffer(data, "<f4", (len(data) - first) // FRAME_BYTES * 2, first).reshape(-1, 2)
        return samples[max(0, start - first) // FRAME_BYTES :]


def tone(cycles):
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((2, 2, SCORE_RATE, 0, "NONE", ""))
        samples = np.sin(np.arange(48000) / 48000 * cycles * 2 * np.pi) * 20000
        file.writeframes(np.repeat(samples, 2).astype("<i2").tobytes())
    return buffer.getvalue()


def decibels(samples):
    return 10 * np.log10(np.mean(samples**2) + 1e-12)


def loudest_tenth(samples):
    return max(decibels(samples[start : start + RATE // 10]) for start in range(0, len(samples) - RATE // 10, 441))


def start(scene, mods):
    play = Play(scene, mods, seed=1)
    for slider in ("music", "ambience"):
        play.shell.settings.change("music", play.shell.load.settings_pages["music"], slider, 100)
    return play


def measure(recorder, mods):
    """Yields a name, a figure, and whether it is within its limit."""
    play = start("arcana:chapter_6", mods)
    game, bot = play.game, play.build.bots["arcana:story"].start(1)
    while not play.heard("on_telegraph"):
        play.advance(bot(game))
    game.draw()
    recorder.take(game, 4)

    def fight(frame):
        play.advance(bot(game))
        if frame % 30 == 0:
            game.draw()

    peak = abs(recorder.take(game, 20, fight)).max()
    yield f"Peak of a fight with {len(play.heard('on_damage'))} hits (1 clips)", peak, 0.2 < peak < 1

    def pile_up(frame):
        for sound in ("collapse", "quake", "heavy_hit", "hurt", "heartbeat", "great_bell", "toll", "impact"):
            if frame in (0, 150) or (frame > 150 and frame % 10 == 0):
                game.shell.play(f"arcana:{sound}")

    game.shell.loops = {"music:boss": 1, "music:blaze": 1}
    peak = abs(recorder.take(game, 4, pile_up)).max()
    yield "Peak of eight loud effects at once, again and again", peak, peak < 1

    recorder.take(game, 3)
    music = decibels(recorder.take(game, 3))
    game.shell.loops = {}
    recorder.take(game, 2)
    for sound in ("arcana:warning", "arcana:alarm"):
        game.shell.play(sound)
        above = loudest_tenth(recorder.take(game, 1.6)) - music
        yield f"{sound} above boss music that is not yet ducked, dB", above, above > 3

    steps = {}
    for name in ("whole", "broken"):
        game.shell.loops = {f"probe:{name}": 1}
        recorder.take(game, 2.2)
        samples = recorder.take(game, 4)[:, 0]
        steps[name] = abs(np.diff(samples, 2)).max() / abs(samples).max()
        if name == "whole":
            steady = decibels(samples)
            ducked = recorder.take(game, 1.5, lambda frame: game.shell.play("probe:hush") if frame % 12 == 0 else None)
            drop = steady - decibels(ducked[RATE // 2 :])
            yield "Loops duck under a warning by, dB", drop, drop > 5
    yield "Sharpest bend in a looping tone, of its peak", steps["whole"], steps["whole"] < 0.01
    yield "The same for a tone that is cut to click", steps["broken"], steps["broken"] > 0.1
    slowest = max(recorder.costs[1:]) * 1000
    yield "Mean CPU time of a frame's update, ms", np.mean(recorder.costs) * 1000, True
    yield "Longest, ms (a frame has 16.7)", slowest, slowest < 1000 / 60
    yield from measure_scores(game.content["sounds"])


def measure_scores(sounds):
    peaks, seams, levels = [], [], []
    for sound in (sound for sound in sounds.values() if sound.score):
        mix = perform(parse(sound.score.text), sound.layers)
        steps = abs(np.diff(np.roll(mix, 500, axis=1)[:, :1000])).max(axis=0)
        peaks.append(abs(mix).max())
        seams.append(steps[499] / np.delete(steps, 499).max())
        if sound.score.path.startswith("scores/"):
            levels.append(decibels(mix * sound.volume))
    yield f"Highest peak of the {len(peaks)} loops", max(peaks), max(peaks) <= 0.85
    yield "Largest step at a seam, of the largest within 15 ms", max(seams), max(seams) < 1.2
    yield "Loudest piece of music above the quietest, dB", np.ptp(levels), np.ptp(levels) < 4


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="save the capture as this WAV file")
    keep = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "openal.conf").write_text(
            f"[general]\ndrivers=wave\nfrequency={RATE}\nchannels=stereo\nsample-type=float32\noutput-limiter=false\n"
            f"[wave]\nfile={folder / 'mix.wav'}\n"
        )
        os.environ.update(ALSOFT_CONF=str(folder / "openal.conf"), THREEHEARTS_HOME=str(folder / "home"))
        sounds = [{"id": name, "file": f"{name}.wav"} for name in ("whole", "broken")]
        sounds.append({"id": "hush", "file": "whole.wav", "volume": 0, "priority": "warning"})
        files = {"whole.wav": tone(330), "broken.wav": tone(330.25)}
        write_mod(folder / "mods", "probe", {"sounds": sounds}, files=files)
        recorder, missed = Recorder(folder / "mix.wav"), False
        try:
            for name, figure, within in measure(recorder, folder / "mods"):
                print(f"{name:62}{figure:8.3f}{'' if within else '  MISSED'}")
                missed |= not within
        finally:
            recorder.audio.close()
        if keep:
            shutil.copy(folder / "mix.wav", keep)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
