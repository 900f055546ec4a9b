"""The instruments of a score. Each turns a pitch in Hz and a length in seconds into samples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# Panda3D finds the end of a streamed loop in seconds. At any other rate, rounding now and then drops a sample there.
RATE = 32768
_HIGHEST = 11000  # Hz. Partials above it are left out, so nothing aliases.
_TABLE = 2048
Wave = NDArray[np.float32]
Instrument = Callable[[float, float], Wave]


def _times(seconds: float) -> Wave:
    return np.arange(max(64, int(seconds * RATE)), dtype=np.float32) / np.float32(RATE)


def _sine(cycles: NDArray[np.floating]) -> Wave:
    samples: Wave = np.sin((cycles - np.floor(cycles)).astype(np.float32) * np.float32(2 * np.pi))
    return samples


def _shaped(samples: NDArray[np.floating], attack: float, release: float) -> Wave:
    """Starts and ends at zero. The slopes keep their power when one note fades into the next."""
    shaped = samples.astype(np.float32)
    for part, seconds in ((shaped, attack), (shaped[::-1], release)):
        count = min(len(part), max(2, int(seconds * RATE)))
        part[:count] *= np.sin(np.linspace(0, np.pi / 2, count, dtype=np.float32))
    return shaped


def band_noise(count: int, low: float, high: float, seed: int = 0) -> Wave:
    size = 1 << (count - 1).bit_length()
    pitches = np.fft.rfftfreq(size, 1 / RATE) + 1e-3
    phases = np.random.default_rng([count, int(high), seed]).random(len(pitches))
    levels = 1 / ((1 + np.square(pitches / high) ** 2) * (1 + np.square(low / pitches) ** 2))
    samples = np.fft.irfft(levels * (_sine(phases + 0.25) + 1j * _sine(phases)))[:count]
    scaled: Wave = (samples / samples.std()).astype(np.float32)
    return scaled


def _wander(times: Wave, per_second: float, seed: float) -> Wave:
    """A curve that drifts between 0 and 1."""
    points = np.random.default_rng(int(seed)).random(int(times[-1] * per_second) + 2)
    curve: Wave = np.interp(times * per_second, np.arange(len(points)), points).astype(np.float32)
    return curve


@dataclass(frozen=True)
class Struck:
    """Partials that die away, the higher ones sooner."""

    partials: Sequence[tuple[float, float]]  # (ratio, level)
    decay: float  # seconds, at middle C
    dulling: float = 0.6
    ring: float = 0.25  # How long it sounds after its step has ended.
    knock: float = 0.0

    def __call__(self, pitch: float, seconds: float) -> Wave:
        decay = self.decay * (262 / pitch) ** 0.3
        times = _times(min(seconds + self.ring, decay * 6))
        samples = np.zeros_like(times)
        for ratio, level in self.partials:
            if ratio * pitch < _HIGHEST or ratio <= 1:
                rate = (1 + self.dulling * max(0, ratio - 1)) / decay
                heard = times[: int(7 / rate * RATE)]
                samples[: len(heard)] += level * _sine(heard * (pitch * ratio)) * np.exp(heard * -rate)
        if self.knock:
            heard = times[:640]
            samples[: len(heard)] += self.knock * band_noise(len(heard), 600, 4000) * np.exp(heard * -300)
        return _shaped(samples, 0.003, min(self.ring, float(times[-1]) / 2))


@dataclass(frozen=True)
class Held:
    """A blown or bowed tone, which is darker as it starts and as it ends."""

    harmonics: Sequence[float]
    attack: float
    release: float
    cutoff: float = 3000
    vibrato: float = 0.0
    players: Sequence[float] = (1,)  # the tuning of each
    breath: float = 0.0
    vowel: Sequence[float] = ()

    def __call__(self, pitch: float, seconds: float) -> Wave:
        times = _times(seconds + self.release)
        envelope = _shaped(np.ones_like(times), min(self.attack, seconds), self.release)
        dark, bright = self._table(pitch, max(pitch, self.cutoff / 3)), self._table(pitch, self.cutoff)
        samples = np.zeros_like(times)
        for index, tuning in enumerate(self.players):
            speed = 5 + index * 0.37
            sway = _sine(times * speed) * np.minimum(times * 2, 1) * (self.vibrato / speed / 6.28)
            cycles = (np.arange(len(times)) / RATE + sway) * (pitch * tuning) + index * 0.31
            place = (cycles * _TABLE).astype(np.int64) & (_TABLE - 1)
            samples += (dark[place] + (bright - dark)[place] * envelope) * (0.6 if index else 1)
        if self.breath:
            samples += self.breath * np.resize(band_noise(8192, 1200, 4000), len(times)) * np.exp(times * -4)
        return samples * envelope

    def _table(self, pitch: float, cutoff: float) -> Wave:
        pitches = pitch * np.arange(1, len(self.harmonics) + 1)
        levels = np.array(self.harmonics) / (1 + (pitches / cutoff) ** 2) * (pitches < max(_HIGHEST, pitch + 1))
        levels *= 1 + sum(3 * np.exp(-(((pitches - formant) / 170) ** 2)) for formant in self.vowel)
        return (np.fft.irfft(np.concatenate(([0], levels * -1j)), _TABLE) * _TABLE / 2).astype(np.float32)


@dataclass(frozen=True)
class Drum:
    """A skin whose pitch falls onto the note, and a band of noise."""

    decay: float
    skin: float = 0.0
    bend: float = 0.0
    noise: float = 1.0
    band: tuple[float, float] = (1000, 6000)
    noise_decay: float | None = None
    attack: float = 0.002

    def __call__(self, pitch: float, seconds: float) -> Wave:
        times = _times(self.decay * 6)
        cycles = pitch * (times + self.bend * 0.02 * (1 - np.exp(times / -0.02)))
        skin = (_sine(cycles) + 0.35 * _sine(cycles * 1.5) * np.exp(times * -2 / self.decay)) * self.skin
        noise = band_noise(len(times), *self.band) * np.exp(times / -(self.noise_decay or self.decay)) * self.noise
        return _shaped(skin * np.exp(times / -self.decay) + noise, self.attack, self.decay)


@dataclass(frozen=True)
class Weather:
    """Noise about the pitch that swells and sinks, with specks in it: sparks, or bubbles."""

    width: float
    swells: float  # a second
    depth: float
    specks: float = 0.0  # a second
    speck: Instrument | None = None

    def __call__(self, pitch: float, seconds: float) -> Wave:
        times = _times(seconds + 1.5)
        swell = 1 - self.depth * _wander(times, self.swells, pitch + seconds)
        samples = band_noise(len(times), pitch / self.width, pitch * self.width) * swell
        if self.speck:
            chance = np.random.default_rng(int(pitch))
            kinds = [self.speck(pitch * ratio, 0.02) for ratio in (1.3, 1.7, 2.1, 2.6, 3.2, 3.9)]
            for start in chance.integers(0, len(times), int(self.specks * seconds)):
                speck = kinds[start % len(kinds)][: len(times) - start]
                samples[start : start + len(speck)] += speck * (4 * chance.random() ** 3)
        return _shaped(samples, 1.5, 1.5)


@dataclass(frozen=True)
class Call:
    """A gliding whistle in pulses: a drop, a bird, an insect."""

    length: float
    glide: float
    pulses: int = 1
    fade: float = 0.0

    def __call__(self, pitch: float, seconds: float) -> Wave:
        times = _times(self.length)
        through = times / self.length
        cycles = np.cumsum(min(pitch, 6000) * (1 + self.glide * (through * self.pulses % 1)), dtype=np.float64) / RATE
        pulse = 1 if self.fade and self.pulses == 1 else _sine(through * (self.pulses / 2)) ** 2
        return _shaped(_sine(cycles) * pulse * np.exp(through * -self.fade), 0.002, self.length / 4)


def _harmonic(*levels: float) -> list[tuple[float, float]]:
    return list(enumerate(levels, 1))


def _bell(pitch: float, seconds: float) -> Wave:
    times = _times(min(seconds + 1.5, 4))
    shimmer = _sine(times * (pitch * 3.5)) * np.exp(times * -3) * min(0.25, 120 / pitch)
    return _shaped(_sine(times * pitch + shimmer) * np.exp(times * -1.5), 0.002, 1)


_SAW = [1 / n for n in range(1, 41)]
_PLUCKED = (1, 0.62, 0.46, 0.34, 0.25, 0.18, 0.1, 0.05, 0.08, 0.09, 0.07, 0.05, 0.03, 0.02)
_DROP = Call(0.09, 0.7, fade=5)
_TOWER = ((0.5, 0.5), (1, 1), (1.003, 0.4), (1.5, 0.3), (2, 0.7), (2.51, 0.25), (3, 0.3), (4.07, 0.2), (5.4, 0.1))

INSTRUMENTS: dict[str, Instrument] = {
    "harp": Struck(_harmonic(1, 0.5, 0.28, 0.12, 0.08, 0.04), 0.7, ring=0.9),
    "lute": Struck(_harmonic(1, 0.8, 0.6, 0.45, 0.15, 0.25, 0.18, 0.12, 0.08), 0.45, 0.45, 0.2, knock=0.1),
    "zither": Struck(_harmonic(*_PLUCKED), 0.75, 0.13, 0.7, 0.12),
    "piano": Struck([*_harmonic(1, 0.55, 0.3, 0.2), (1.002, 0.4), (5.01, 0.1), (6.02, 0.06)], 1.3, 0.5, 0.6, 0.03),
    "bass": Struck(_harmonic(1, 0.75, 0.5, 0.3, 0.2, 0.12, 0.08, 0.05), 0.5, 0.7, 0.06),
    "marimba": Struck(((1, 1), (4, 0.4), (9.2, 0.1)), 0.3, 0.9, 0.5, 0.08),
    "music_box": Struck(((1, 1), (2, 0.12), (3, 0.08), (6.27, 0.15)), 1.0, 0.9, 1.2, 0.03),
    "chime": Struck(((1, 1), (2, 0.25), (3, 0.14), (4, 0.26), (6.02, 0.09), (8.1, 0.04)), 1.1, 0.22, 1.4, 0.04),
    "glass": Struck(((1, 1), (1.004, 0.5), (2, 0.1), (2.76, 0.12), (5.4, 0.04)), 1.5, 0.5, 1.6),
    "bell": _bell,
    "tower_bell": Struck(_TOWER, 2.0, 0.35, 3.5, 0.15),
    "anvil": Struck(((1, 1), (2, 0.4), (2.76, 0.55), (4.1, 0.35), (5.4, 0.3)), 0.24, 0.35, 0.5, 0.5),
    "wood": Struck(((1, 1), (2.57, 0.4), (4.2, 0.15)), 0.045, 0.5, 0.2, 0.35),
    "flute": Held((1, 0.3, 0.14, 0.05, 0.02), 0.06, 0.14, 4000, 0.005, breath=0.04),
    "bamboo": Held((1, 0.42, 0.45, 0.26, 0.2, 0.13, 0.1, 0.06, 0.04), 0.09, 0.2, 6500, 0.008, breath=0.09),
    "oboe": Held((0.7, 0.8, 1, 0.45, 0.3, 0.2, 0.12, 0.06), 0.04, 0.1, 2200, 0.004),
    "clarinet": Held((1, 0.04, 0.6, 0.06, 0.35, 0.04, 0.15, 0.02, 0.06), 0.05, 0.12, 2200, 0.002),
    "horn": Held(_SAW[:16], 0.06, 0.16, 1100, 0.002, (1, 1.002)),
    "brass": Held(_SAW, 0.035, 0.09, 2600, 0.003, (1, 1.004)),
    "fiddle": Held(_SAW, 0.05, 0.14, 2600, 0.007, vowel=(480,), breath=0.02),
    "strings": Held(_SAW, 0.35, 0.6, 1800, 0.003, (1, 0.996, 1.004)),
    "spiccato": Held(_SAW, 0.012, 0.05, 1700, 0, (1, 1.005)),
    "choir": Held(_SAW[:20], 0.3, 0.6, 1300, 0.006, (1, 0.995, 1.005), vowel=(650, 1080)),
    "organ": Held((1, 0.7, 0.3, 0.45, 0, 0.18, 0, 0.22), 0.04, 0.2, 3500, 0, (1, 1.0015)),
    "drone": Held(_SAW[:12], 1.5, 1.5, 420, 0, (1, 1.004)),
    "kick": Drum(0.08, 1, 2.5, 0.12, (800, 3000), 0.006),
    "tom": Drum(0.14, 1, 0.7, 0.2, (200, 1800), 0.02),
    "timpani": Drum(0.4, 1, 0.1, 0.2, (80, 700), 0.05),
    "snare": Drum(0.055, 0.9, 0.5, 0.7, (900, 6000)),
    "hat": Drum(0.022, band=(6000, 11000)),
    "shaker": Drum(0.03, band=(3500, 8000), attack=0.02),
    "cymbal": Drum(0.5, band=(3500, 9000)),
    "wind": Weather(1.5, 0.6, 0.8),
    "rumble": Weather(1.8, 1.5, 0.5),
    "leaves": Weather(2.2, 3, 0.75),
    "stream": Weather(2.5, 9, 0.4, 45, _DROP),
    "fire": Weather(3, 6, 0.6, 16, Drum(0.003, noise=0.7, band=(1200, 6000), attack=0.0005)),
    "drip": _DROP,
    "bird": Call(0.3, 0.3, 3),
    "swallow": Call(0.2, -0.3, 2),
    "cricket": Call(0.16, 0, 5),
    "owl": Call(0.45, -0.07),
}
