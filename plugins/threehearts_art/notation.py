"""Reads a score: the text form of a looping piece. docs/sound.md describes it."""

import functools
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from threehearts import suggest

# Named here as well as in `instruments`, so that checking a score does not import numpy.
INSTRUMENT_NAMES = """
    harp lute zither piano bass marimba music_box chime glass bell tower_bell anvil wood flute bamboo oboe clarinet
    horn brass fiddle strings spiccato choir organ drone kick tom timpani snare hat shaker cymbal wind rumble leaves
    stream fire drip bird swallow cricket owl
""".split()  # noqa: SIM905

LONGEST_SECONDS = 300
MOST_PARTS = 64
MOST_STEPS = 50_000  # Notes and rests, over all parts and the whole form.
QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
    "dim": (0, 3, 6),
}
MODES = {
    "major": (0, 2, 4, 5, 7, 9, 11),
    "minor": (0, 2, 3, 5, 7, 8, 10),
    "dorian": (0, 2, 3, 5, 7, 9, 10),
    "phrygian": (0, 1, 3, 5, 7, 8, 10),
    "lydian": (0, 2, 4, 6, 7, 9, 11),
    "mixolydian": (0, 2, 4, 5, 7, 9, 10),
}
CHORD = re.compile(rf"([A-G][#b]?)({'|'.join(QUALITIES)})")
NOTE = re.compile(r"([a-g][#b]?|[123578*xo])('{0,2}|,{1,2})")
STEP = re.compile(r"\[[^\[\]]*\]|\S+")
_SETTINGS = {"tempo": (20, 300), "beats": (1, 16), "room": (0, 1), "bright": (0, 1), "transpose": (-12, 12)}
_PART_OPTIONS = {"octave": (1, 7), "volume": (0.01, 4), "pan": (-1, 1), "echo": (0, 8)}
_KEYWORDS = (*_SETTINGS, "key", "part", "section", "chords", "form")

Bars = tuple[str, ...]


class ScoreError(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Part:
    instrument: str
    octave: float = 4
    volume: float = 1
    pan: float = 0
    echo: float = 0  # beats between repeats
    layer: str | None = None
    unless: str | None = None  # The layer that it gives way to.
    doubles: str | None = None
    figure: Bars = ()  # What it plays in a section that gives it no line.


@dataclass
class Section:
    line: int
    chords: Bars = ()
    lines: dict[str, Bars] = field(default_factory=dict)


@dataclass
class Score:
    tempo: float = 90
    beats: float = 4
    room: float = 0.3
    bright: float = 0
    transpose: float = 0  # semitones
    tonic: str = "C"
    mode: str = "major"
    parts: dict[str, Part] = field(default_factory=dict)
    sections: dict[str, Section] = field(default_factory=dict)
    form: list[Section] = field(default_factory=list)

    @property
    def bar_seconds(self) -> float:
        return self.beats * 60 / self.tempo

    @property
    def seconds(self) -> float:
        return sum(len(section.chords) for section in self.form) * self.bar_seconds

    def line_of(self, name: str, section: Section) -> Bars:
        part = self.parts[name]
        return section.lines.get(name) or (self.line_of(part.doubles, section) if part.doubles else part.figure)


def parse(text: str) -> Score:
    """Checks all of it, but leaves the bars as text: most pieces are not played in a sitting."""
    score = Score()
    for number, line in enumerate(text.splitlines(), 1):
        if words := line.partition("//")[0].split():
            try:
                _read(score, words[0], words[1:], number)
            except ValueError as error:
                raise ScoreError(str(error), number) from None
    if not score.sections:
        raise ScoreError('there is no section. Start one with "section A".')
    for name, section in score.sections.items():
        if not section.chords:
            raise ScoreError(f'section {name} needs "chords", which give its length: "chords C | F".', section.line)
        for part, bars in section.lines.items():
            if len(section.chords) % len(bars):
                problem = f'section {name} has {len(section.chords)} bars, and the {len(bars)} of "{part}" do not'
                raise ScoreError(f"{problem} go into that. Add or drop a bar.", section.line)
    score.form = score.form or list(score.sections.values())
    if score.seconds > LONGEST_SECONDS:
        raise ScoreError(f"it lasts {score.seconds:.0f} s, and the most is {LONGEST_SECONDS}. Shorten its form.")
    if (steps := _steps_in(score)) > MOST_STEPS:
        raise ScoreError(
            f"it plays {steps:,} notes and rests, and the limit is {MOST_STEPS:,}. Thin it, or shorten it."
        )
    return score


def _steps_in(score: Score) -> int:
    steps = 0
    for section in score.form:
        for name in score.parts:
            if bars := score.line_of(name, section):
                steps += _count_steps(bars) * math.ceil(len(section.chords) / len(bars))
    return steps


@functools.lru_cache(maxsize=256)
def _count_steps(bars: Bars) -> int:
    return sum(bar.count(" ") + 1 for bar in bars)


def _read(score: Score, keyword: str, words: list[str], number: int) -> None:
    if keyword in _SETTINGS:
        setattr(score, keyword, _number(keyword, " ".join(words), *_SETTINGS[keyword]))
    elif keyword == "key":
        if len(words) != 2 or not re.fullmatch("[A-G][#b]?", words[0]):
            raise ValueError('write a key like "key D minor".')
        score.tonic, score.mode = words[0], _known("mode", words[1], MODES)
    elif keyword == "part":
        _read_part(score, words)
    elif keyword == "section":
        if len(words) != 1 and (len(words) != 3 or words[1] != "like"):
            raise ValueError('write "section B", or "section B like A" to start from a copy.')
        if words[0] in score.sections:
            raise ValueError(f"there is a section {words[0]} already. Give this one another name.")
        model = score.sections[_known("section", words[2], score.sections)] if words[1:] else Section(0)
        score.sections[words[0]] = Section(number, model.chords, dict(model.lines))
    elif keyword == "form":
        score.form = [score.sections[_known("section", name, score.sections)] for name in words]
    else:
        _known("keyword or part", keyword, (*_KEYWORDS, *score.parts))
        if not score.sections:
            raise ValueError('notes and chords go in a section. Put "section A" above them.')
        section = next(reversed(score.sections.values()))
        if keyword == "chords":
            section.chords = _bars(" ".join(words))
            for chord in dict.fromkeys(words):
                if chord != "|" and not CHORD.fullmatch(chord):
                    raise ValueError(f'"{chord}" is no chord. Write C, F# or Bb, and then {", ".join(QUALITIES)[2:]}.')
        else:
            section.lines[keyword] = _notes(" ".join(words))


def _read_part(score: Score, words: list[str]) -> None:
    head, colon, figure = " ".join(words).partition(":")
    words = head.split()
    if len(words) < 2 or len(words) % 2:
        raise ValueError('write a name, an instrument, and options in pairs: "part lead flute octave 5".')
    if words[0] in score.parts or words[0] in _KEYWORDS:
        raise ValueError(f'the name "{words[0]}" is taken. Give this part another.')
    if len(score.parts) >= MOST_PARTS:
        raise ValueError(f"a score has at most {MOST_PARTS} parts, which is the limit. Remove some.")
    part = Part(_known("instrument", words[1], INSTRUMENT_NAMES), figure=_notes(figure) if colon else ())
    for option, value in zip(words[2::2], words[3::2], strict=True):
        if _known("option", option, (*_PART_OPTIONS, "layer", "unless", "doubles")) in ("layer", "unless"):
            setattr(part, option, value)
        elif option == "doubles":
            part.doubles = _known("earlier part", value, score.parts)
        else:
            setattr(part, option, _number(option, value, *_PART_OPTIONS[option]))
    score.parts[words[0]] = part


def _bars(text: str) -> Bars:
    bars = tuple(bar.strip() for bar in text.split("|"))
    if not all(bars):
        raise ValueError(f'bar {bars.index("") + 1} is empty. Drop a "|", or write "." for a rest.')
    return bars


def _notes(text: str) -> Bars:
    bars = _bars(text)
    for step in dict.fromkeys(re.sub(r"(?<!\S)\[([^\[\]|]*[^\[\]|\s][^\[\]|]*)\](?!\S)", r"\1", text).split()):
        if step not in ("|", "-", ".") and not NOTE.fullmatch(step):
            raise ValueError(f'"{step}" is no note. Write c, f#, bb\', 1, 3, 5, *, x, [two notes], "-" or ".".')
    return bars


def _known(what: str, name: str, known: Iterable[str]) -> str:
    if name not in known:
        raise ValueError(f'unknown {what} "{name}". {suggest(name, known)}')
    return name


def _number(name: str, text: str, least: float, most: float) -> float:
    if not re.fullmatch(r"-?\d*\.?\d+", text) or not least <= float(text) <= most:
        raise ValueError(f'{name} must be a number from {least} to {most}, not "{text}".')
    return float(text)
