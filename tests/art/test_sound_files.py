"""Sound files as editors export them. Each is made here, by the library's own encoders."""

import io
import json
import os
import subprocess
import sys
import wave

import numpy as np
import pytest
import soundfile

from small_game import write_game
from support import ROOT, build, status, write_mod

RATE = 48_000
ONLY_ART = ("ui", "display")
FORMATS = {
    "vorbis.ogg": ("OGG", "VORBIS", 2),
    "opus.ogg": ("OGG", "OPUS", 1),
    "a.mp3": ("MP3", "MPEG_LAYER_III", 2),
    "mp3_by_another_name.wav": ("MP3", "MPEG_LAYER_III", 1),
    "a.flac": ("FLAC", "PCM_24", 2),
    "ima.wav": ("WAV", "IMA_ADPCM", 1),
    "ms.wav": ("WAV", "MS_ADPCM", 2),
    "float.wav": ("WAV", "FLOAT", 1),
    "byte.wav": ("WAV", "PCM_U8", 1),
    "six.wav": ("WAVEX", "PCM_16", 6),
    "eight.flac": ("FLAC", "PCM_16", 8),
    "a.aiff": ("AIFF", "PCM_16", 2),
}


def encoded(samples, format="WAV", subtype=None, rate=RATE):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, subtype, format=format)
    return file.getvalue()


def tone(format="WAV", subtype=None, channels=1, only=None, level=0.5):
    samples = np.outer(np.sin(np.arange(RATE // 2) * 2 * np.pi * 440 / RATE) * level, np.ones(channels))
    return encoded(samples if only is None else samples * np.eye(channels)[only], format, subtype)


def write(mods, files):
    sounds = [{"id": name.replace(".", "_"), "file": name} for name in files]
    return write_mod(mods, "m", {"sounds": sounds}, manifest="", files=files)


def heard(mods, files):
    """What the display is given for each file: its samples, by channel."""
    write(mods, files)
    built, found = build(mods, without=ONLY_ART), {}
    assert status(built, "m").problems == []
    for name in files:
        with wave.open(io.BytesIO(built.content["sounds"][f"m:{name.replace('.', '_')}"].audio()[0])) as file:
            assert (file.getsampwidth(), file.getframerate()) == (2, RATE)
            found[name] = np.frombuffer(file.readframes(RATE), "<i2").reshape(-1, file.getnchannels()).T / 32768
    return found


def test_every_format_gives_its_tone_in_mono_or_stereo(mods):
    for name, channels in heard(mods, {name: tone(*how) for name, how in FORMATS.items()}).items():
        pitch = abs(np.fft.rfft(channels[0], RATE)).argmax()
        assert (name, len(channels), pitch) == (name, min(2, FORMATS[name][2]), 440)
        assert (name, channels[:, : RATE // 2].std()) == (name, pytest.approx(0.5 / 2**0.5, rel=0.06))


def test_each_speaker_of_surround_sound_goes_to_its_own_side(mods):
    files = {f"{only}.{format}": tone(format, None, 6, only) for format in ("WAV", "OGG") for only in range(6)}
    del files["5.OGG"]  # Vorbis keeps only the lowest notes for the bass speaker.
    sides = ["".join(np.array(["L", "R"])[one.std(axis=1) > 0.02]) for one in heard(mods, files).values()]
    assert sides == ["L", "R", "LR", "LR", "L", "R", "L", "LR", "R", "L", "R"]


def test_floats_beyond_the_range_clip_and_do_not_wrap(mods):
    (found,) = heard(mods, {"a.wav": encoded(np.array([3, -3, np.nan, 0.5]), subtype="FLOAT")})["a.wav"]
    assert list(found) == pytest.approx([1, -1, 0, 0.5], abs=1e-4)


def test_what_cannot_be_decoded_is_refused_as_what_it_is(mods):
    noise = np.random.default_rng(1).uniform(-1, 1, RATE) * (np.arange(RATE) < 4000)
    wrong = {
        "empty.ogg": (b"", "the file is empty"),
        "song.mp3": (b"\0\0\0\x20ftypM4A " + bytes(64), "an AAC or MP4 file. Convert it"),
        "tune.wav": (b"MThd" + bytes(64), "a MIDI file"),
        "large.ogg": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        "stub.ogg": (tone("OGG")[:200], "an Ogg sound that is damaged"),
        "half.flac": (tone("FLAC")[:4000], "a FLAC sound that is damaged"),
        "codec.wav": (tone().replace(b"\x10\0\0\0\x01\0", b"\x10\0\0\0\x61\x01", 1), "unusually encoded"),
        "nothing.wav": (encoded(np.zeros(0)), "no sound at all"),
        "choir.wav": (tone(channels=9), "8 is the limit"),
        "slow.wav": (encoded(noise[:9], rate=10), "is the limit. Resample"),
        "long.flac": (encoded(np.zeros(1_200_001, "int16"), "FLAC", rate=1000), "20 minutes, which is the limit"),
        "headless.mp3": (without_its_length(encoded(noise, "MP3")), "would stop early"),
    }
    write(mods, {name: data for name, (data, _) in wrong.items()})
    found = {problem.file: problem.message for problem in status(build(mods, without=ONLY_ART), "m").errors}
    for name, (_, words) in wrong.items():
        assert words in found.get(name, ""), name


def test_mod_check_finds_damage_in_the_middle(mods, cli, tmp_path):
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, 5 * RATE)
    files = {name: encoded(noise, *FORMATS[name][:2]) for name in ("vorbis.ogg", "opus.ogg", "a.mp3", "a.flac")}
    for name, data in list(files.items()):
        start, lost = len(data) // 2, len(data) // 10
        files[f"holed_{name}"] = data[:start] + bytes(lost) + data[start + lost :]
    files["cut.mp3"] = files["a.mp3"][: len(files["a.mp3"]) // 2]
    files["chained.ogg"] = files["vorbis.ogg"] + tone("OGG")
    found = cli("mod", "check", write(mods, files), "--json", "--game", write_game(tmp_path)).json
    assert {one["file"]: one["severity"] for one in found} == {
        **dict.fromkeys(("holed_a.flac", "holed_a.mp3"), "error"),
        **dict.fromkeys(("holed_vorbis.ogg", "holed_opus.ogg", "cut.mp3", "chained.ogg"), "warning"),
    }


def without_its_length(mp3):
    """From the frame after the one that holds it."""
    return mp3[mp3.index(mp3[:2], mp3.index(b"Xing")) :]


@pytest.mark.long
def test_openal_plays_every_format_on_a_first_launch(mods, tmp_path):
    write(mods, {name: tone(*how) for name, how in FORMATS.items()})
    (tmp_path / "openal.conf").write_text(
        "[general]\ndrivers=wave\nfrequency=44100\nchannels=stereo\nsample-type=float32\n"
        f"[wave]\nfile={tmp_path / 'mix.wav'}\n"
    )
    code = f"""
import json, pathlib, numpy
from mix import Recorder
from support import ONLY_THE_HUB, Play
game, recorder = Play(None, pathlib.Path({str(mods)!a}), without=ONLY_THE_HUB).game, Recorder(pathlib.Path("mix.wav"))
game.shell.sounds.clear()
pitches = []
for id in [id for id in game.content["sounds"] if id.startswith("m:")]:
    game.shell.play(id)
    samples = numpy.zeros(1)
    while len(samples) < 5 * 44100 and not samples.max() > 0.1 > samples[-2000:].max() * 10:  # Until it has ended.
        samples = numpy.concatenate((samples, recorder.take(game, 0.1)[:, 0]))
    pitches.append(round(int(abs(numpy.fft.rfft(samples, 44100 * 5)).argmax()) / 5))
recorder.audio.close()
print(json.dumps(pitches))
"""
    path = os.pathsep.join((str(ROOT / "tests/bench"), *filter(None, [os.environ.get("PYTHONPATH")])))
    environment = os.environ | {"ALSOFT_CONF": str(tmp_path / "openal.conf"), "PYTHONPATH": path}
    out = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=tmp_path, timeout=120)
    assert dict(zip(FORMATS, json.loads(out), strict=True)) == dict.fromkeys(FORMATS, 440)
