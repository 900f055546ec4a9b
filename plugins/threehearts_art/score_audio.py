"""Plays a score: its bars become notes, and the notes a stereo loop with no seam."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from threehearts_art.instruments import INSTRUMENTS, RATE, Wave, band_noise
from threehearts_art.notation import CHORD, NOTE, QUALITIES, STEP, Part, Score

LOUDNESS = 0.125  # The RMS that every piece is brought to, where its peaks allow.
PEAK = 0.85
_KNEE = 0.6
_LONGEST_NOTE = 20  # seconds
_LETTERS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_NOTES_KEPT = 256
_BLOCK = 1 << 18
_SHELF, _SHELF_SAMPLES = 1.8, 3  # At its most, 13 dB at 5 kHz.


@dataclass
class Note:
    start: float  # in bars
    length: float
    pitches: tuple[int, ...]  # MIDI numbers
    force: float


def semitone(name: str) -> int:
    return _LETTERS[name[0].lower()] + {"": 0, "#": 1, "b": -1}[name[1:]]


def notes_of(score: Score, name: str) -> list[Note]:
    notes: list[Note] = []
    first, held = 0, False
    for section in score.form:
        bars = score.line_of(name, section) or (".",)
        for index, chords in enumerate(map(str.split, section.chords)):
            for start, length, step in _steps(bars[index % len(bars)]):
                if step == "-" and held:
                    notes[-1].length += length
                elif held := step not in ("-", "."):
                    pitches = _pitches(score, score.parts[name], step, chords[int(start * len(chords) + 1e-6)])
                    beat = start * score.beats
                    accent = 1 if start == 0 else 0.9 if abs(beat - round(beat)) < 1e-6 else 0.78
                    notes.append(Note(first + index + start, length, pitches, accent * (0.45 if step[0] == "o" else 1)))
        first += len(section.chords)
    return notes


def _steps(bar: str) -> Iterator[tuple[float, float, str]]:
    steps = STEP.findall(bar)
    for index, step in enumerate(steps):
        group = step.strip("[]").split()
        for inner, name in enumerate(group):
            yield (index + inner / len(group)) / len(steps), 1 / len(group) / len(steps), name


def _pitches(score: Score, part: Part, step: str, chord: str) -> tuple[int, ...]:
    note, harmony = NOTE.fullmatch(step), CHORD.fullmatch(chord)
    assert note and harmony, "the score was checked as it was read"
    name, marks = note.groups()
    base = 12 * (round(part.octave) + 1 + marks.count("'") - marks.count(",")) + round(score.transpose)
    root, tones = semitone(harmony[1]), QUALITIES[harmony[2]]
    if name == "*":  # Kept within one octave, so that each voice moves by the least it can.
        return tuple(base + (root + tone + 3) % 12 - 3 for tone in tones)
    if name.isdigit():
        above = {"1": 0, "2": 2, "3": tones[1], "5": tones[2], "7": (*tones, 12)[3], "8": 12}[name]
        return (base + (root + 3) % 12 - 3 + above,)
    return (base + semitone(score.tonic if name in ("x", "o") else name),)


def perform(score: Score, layers: Collection[str] = ()) -> Wave:
    """Left and right. Whatever rings past the end is heard at the start.

    A piece is minutes long, so nothing as long as it is made but the mix and the reverb's send.
    """
    mix = np.zeros((2, max(1, round(score.seconds * RATE))), np.float32)
    send = np.zeros(mix.shape[1], np.float32)
    for name, part in score.parts.items():
        if (part.layer is None or part.layer in layers) and part.unless not in layers:
            gap = part.echo * 60 / score.tempo * RATE
            for start, samples in _played(score, name):
                _add_round(send, samples, start)
                _place(mix, samples, start, part.pan)
                for repeat in (1, 2, 3) if part.echo else ():
                    _place(mix, samples * 0.38**repeat, start + round(repeat * gap), 0.7 * (-1) ** repeat)
    if score.room:
        _reverberate(mix, send, score.room)
    _master(mix)
    return mix


def _master(mix: Wave) -> None:
    mix -= mix.mean(axis=1, keepdims=True)
    blocks = [mix[:, start : start + _BLOCK] for start in range(0, mix.shape[1], _BLOCK)]
    loudness = (sum(float(np.square(block).sum()) for block in blocks) / mix.size) ** 0.5
    mix *= min(LOUDNESS / max(loudness, 1e-6), 1 / max(float(mix.max()), -float(mix.min()), 1e-6))
    for block in blocks:
        over = np.abs(block) > _KNEE
        bent = _KNEE + (PEAK - _KNEE) * np.tanh((np.abs(block[over]) - _KNEE) / (PEAK - _KNEE))
        block[over] = np.sign(block[over]) * bent


def _played(score: Score, name: str) -> Iterator[tuple[int, Wave]]:
    """Each note of a part, with the sample at which it starts."""
    part = score.parts[name]
    made: dict[tuple[int, float], Wave] = {}
    touch = np.random.default_rng(list(name.encode()))
    for note in notes_of(score, name):
        seconds = min(max(0.001, round(note.length * score.bar_seconds, 3)), _LONGEST_NOTE)
        gain = part.volume * note.force * touch.uniform(0.88, 1) / len(note.pitches) ** 0.5
        for pitch in note.pitches:
            if (pitch, seconds) not in made:
                if len(made) >= _NOTES_KEPT:
                    made.clear()
                samples = INSTRUMENTS[part.instrument](440 * 2 ** ((pitch - 69) / 12), seconds)
                made[pitch, seconds] = _levelled(_brightened(samples, score.bright))
            yield round(note.start * score.bar_seconds * RATE), made[pitch, seconds] * gain


def _brightened(samples: Wave, bright: float) -> Wave:
    """A shelf that rises from about 1 kHz, and levels off before it would hiss."""
    if not bright:
        return samples
    lifted = samples.copy()
    lifted[_SHELF_SAMPLES:] += (samples[_SHELF_SAMPLES:] - samples[:-_SHELF_SAMPLES]) * (_SHELF * bright)
    return lifted


def _levelled(samples: Wave) -> Wave:
    """Equal in its loudest tenth of a second, so that `volume` means the same for every instrument."""
    energy = np.add.reduceat(samples * samples, np.arange(0, len(samples), RATE // 10)).max() / (RATE // 10)
    return samples / max(float(energy) ** 0.5, 1e-6)


def _add_round(loop: Wave, samples: Wave, start: int) -> None:
    while len(samples):
        start %= len(loop)
        fits = samples[: len(loop) - start]
        loop[start : start + len(fits)] += fits
        samples, start = samples[len(fits) :], 0


def _place(mix: Wave, samples: Wave, start: int, pan: float) -> None:
    _add_round(mix[0], samples * ((1 - pan) / 2) ** 0.5, start)
    _add_round(mix[1], samples * ((1 + pan) / 2) ** 0.5, start)


def _reverberate(mix: Wave, send: Wave, room: float) -> None:
    count = int((1 + 3 * room) * RATE)
    through = np.linspace(0, 1, count, dtype=np.float32)
    rooms = []
    for side in (0, 1):  # The highs die first, and the bass stays dry.
        echo = band_noise(count, 220, 1800, side) * np.exp(-6 * through)
        echo += 0.6 * band_noise(count, 1800, 6000, side) * np.exp(-12 * through)
        echo[: RATE // 50] = 0
        rooms.append(np.fft.rfft(echo * (0.3 * room / float(np.sum(echo * echo)) ** 0.5), _BLOCK))
    for start in range(0, len(send), _BLOCK - count):
        block = np.fft.rfft(send[start : start + _BLOCK - count], _BLOCK)
        for side in (0, 1):
            _add_round(mix[side], np.fft.irfft(block * rooms[side]).astype(np.float32), start)
