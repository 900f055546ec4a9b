"""Renders a sound's voices, or its score, to WAV."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

from threehearts_art import instruments
from threehearts_art.notation import parse
from threehearts_art.score_audio import perform
from threehearts_art.voices import Voice

RATE = 44100
PEAK = 0.85
_REVERB_SECONDS = 0.7
_BLOCK = 1 << 16
Samples = NDArray[np.float64]


def render_score(score: str, layers: tuple[str, ...]) -> bytes:
    return _wav(perform(parse(score), layers), instruments.RATE)


def render_voices(voices: tuple[Voice, ...], reverb: float) -> bytes:
    dry = np.zeros(int(max(voice.delay + voice.duration for voice in voices) * RATE) + 2)
    for voice in voices:
        samples, start = _voice(voice), int(voice.delay * RATE)
        dry[start : start + len(samples)] += samples[: len(dry) - start] * voice.gain
    mixed = _with_reverb(dry, reverb)
    mixed *= PEAK / max(float(np.abs(mixed).max()), 1e-9)
    return _wav(mixed[np.newaxis], RATE)


def _wav(channels: NDArray[np.floating], rate: int) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((len(channels), 2, rate, 0, "NONE", ""))
        for start in range(0, channels.shape[1], _BLOCK):
            file.writeframesraw((channels[:, start : start + _BLOCK].T * 32767).astype("<i2", order="C").tobytes())
    return buffer.getvalue()


def _noise(count: int, below: float) -> Samples:
    spectrum = np.fft.rfft(np.random.default_rng(count).standard_normal(count))
    samples: Samples = np.fft.irfft(spectrum / (1 + (np.fft.rfftfreq(count, 1 / RATE) / below) ** 4), count)
    return samples / max(float(np.abs(samples).max()), 1e-9)


def _voice(voice: Voice) -> Samples:
    count = max(2, int(voice.duration * RATE))
    progress = np.linspace(0, 1, count)
    phase = np.cumsum(np.geomspace(voice.pitch, voice.glide_to or voice.pitch, count)) * 2 * np.pi / RATE
    match voice.wave:
        case "sine":
            samples = np.sin(phase)
        case "reed":
            samples = np.sin(phase + 1.2 * np.sin(phase))
        case "bell":
            samples = np.sin(phase + 2.5 * np.exp(-5 * progress) * np.sin(phase * 1.41))
        case "pluck":
            samples = np.sum([np.sin(phase * n) * np.exp(-4 * (n - 1) * progress) / n for n in range(1, 7)], axis=0)
        case "noise":
            samples = _noise(count, voice.pitch * 0.6) * np.sin(phase) * 1.8
    envelope = np.minimum(1, progress * voice.duration / voice.attack) * np.exp(-3.5 * progress) * (1 - progress)
    shaped: Samples = samples * envelope
    return shaped


def _with_reverb(dry: Samples, amount: float) -> Samples:
    if not amount:
        return dry
    count = int(_REVERB_SECONDS * RATE)
    room = _noise(count, 3500) * np.linspace(1, 0, count) ** 4
    size = len(dry) + count
    padded = 1 << size.bit_length()
    wet: Samples = (
        np.fft.irfft(np.fft.rfft(dry, padded) * np.fft.rfft(room / np.linalg.norm(room), padded))[:size] * amount
    )
    wet[: len(dry)] += dry
    return wet
