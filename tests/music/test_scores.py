import io
import re
import wave

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import ROOT, build, status, write_mod
from threehearts_art.instruments import INSTRUMENTS, RATE
from threehearts_art.notation import INSTRUMENT_NAMES, MODES, ScoreError, parse
from threehearts_art.score_audio import notes_of, perform, semitone

PIECES = {
    path.stem: parse(path.read_text()) for path in sorted(ROOT.glob("assets/threehearts/plugins/music/scores/*.score"))
}
MOTIF = (0, 2, 4, 5, 4, 2, 4, 1, 0, 1)  # degrees of the scale, from 0
UNPITCHED = ("kick", "tom", "snare", "hat", "shaker", "cymbal")
SHORT = "tempo 120\nroom 0\npart lead flute\npart low bass layer full: 1\nsection A\nchords Am\nlead a - - e'"


def degrees(score, part):
    scale = [(semitone(score.tonic) + round(score.transpose) + step) % 12 for step in MODES[score.mode]]
    pitches = [pitch % 12 for note in notes_of(score, part) for pitch in note.pitches]
    return [scale.index(pitch) if pitch in scale else None for pitch in pitches]


def test_bars_become_notes():
    score = parse(
        "part a harp octave 3\npart b harp doubles a\nsection A\nchords Dm | Bb F\na d - [f# bb,] . | 1 3 5' *\n"
        "section B like A\na c' | -\nform A B"
    )
    assert [(note.start, note.length, note.pitches) for note in notes_of(score, "a")] == [
        (0, 0.5, (50,)),
        (0.5, 0.125, (54,)),
        (0.625, 0.125, (46,)),
        (1, 0.25, (46,)),
        (1.25, 0.25, (50,)),
        (1.5, 0.25, (72,)),
        (1.75, 0.25, (53, 45, 48)),
        (2, 2, (60,)),
    ]
    assert notes_of(score, "b")[0].pitches == (62,)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("tempo 120", "tempo fast", 1, "from 20 to 300"),
        ("flute", "flut", 3, 'Did you mean "flute"?'),
        ("lead a", "leed a", 7, 'Did you mean "lead"?'),
        ("e'", "h", 7, '"h" is no note'),
        ("e'", "[e", 7, '"[e" is no note'),
        ("e'", "e | e", 5, "Add or drop a bar"),
        ("e'", "e |", 7, "bar 2 is empty"),
        ("Am", "Amin", 6, '"Amin" is no chord'),
        ("e'", "e\nform A B", 8, 'unknown section "B"'),
    ],
)
def test_a_mistake_gets_its_line(old, new, line, words):
    with pytest.raises(ScoreError) as caught:
        parse(SHORT.replace(old, new))
    assert (caught.value.line, words in str(caught.value)) == (line, True)


def test_a_mod_is_told_the_file_and_the_line(mods):
    write_mod(mods, "a", {"sounds": [{"id": "s", "score": "s.score"}]}, files={"s.score": SHORT + " h"})
    write_mod(mods, "b", {"sounds": [{"id": "s", "score": "s.score", "layers": ["ful"]}]}, files={"s.score": SHORT})
    built = build(mods)
    assert status(built, "a").reason.startswith('a/s.score:7: "h" is no note')
    assert 'Did you mean "full"?' in status(built, "b").reason


@given(st.lists(st.sampled_from([*"[]|-.*x1a',", " ", " ", " ", "[a b]", "bb"]), max_size=12))
def test_a_line_that_is_accepted_can_be_played(pieces):
    try:
        score = parse(f"part p harp\nsection A\nchords C | C\np {''.join(pieces)}")
    except ScoreError:
        return
    assert all(0 <= note.start < note.start + note.length < 2.001 for note in notes_of(score, "p"))


def test_the_notation_knows_every_instrument():
    assert list(INSTRUMENTS) == INSTRUMENT_NAMES


@pytest.mark.parametrize("name", INSTRUMENTS)
def test_an_instrument_starts_and_ends_in_silence_at_any_pitch(name):
    for pitch, seconds in ((8, 0.001), (440, 0.3), (16000, 0.05)):
        samples = INSTRUMENTS[name](pitch, seconds)
        assert max(abs(samples[0]), abs(samples[-1])) < 0.001 * abs(samples).max() < np.inf


def test_a_score_sounds_at_its_pitch_and_a_layer_only_when_asked():
    def spectrum(*layers):
        return abs(np.fft.rfft(perform(parse(SHORT), layers)[0, :RATE]))  # One bin is 1 Hz.

    plain, full = spectrum(), spectrum("full")
    assert plain.argmax() == pytest.approx(440, abs=2)
    assert full[220] > 100 * plain[220]


@pytest.mark.parametrize("name", PIECES)
def test_a_piece_is_long_in_key_and_built_on_the_motif(name):
    score = PIECES[name]
    parts = [degrees(score, part) for part, played in score.parts.items() if played.instrument not in UNPITCHED]
    notes = [degree for part in parts for degree in part]
    assert score.seconds >= 60
    assert len(score.sections) > 1
    assert notes.count(None) < 0.15 * len(notes)
    lines = ("".join(map(str, part)) for part in parts)
    assert any(re.search("".join(f"{degree}+" for degree in MOTIF), line) for line in lines)


def test_the_hammers_keep_to_the_scale_and_the_beat_that_are_played_live():
    score = PIECES["building_fields"]
    struck = [note for part in ("lead", "sledge", "hammer", "tack") for note in notes_of(score, part)]
    assert {note.pitches[0] % 12 for note in struck} == {0, 2, 4, 7, 9}
    power = (perform(score)[0, : 30 * RATE] ** 2).reshape(-1, 256).mean(axis=1)
    beats = abs(np.fft.rfft(power))[35:65]  # A bin is 2 beats a minute.
    assert (35 + beats.argmax()) * 2 == 90


@pytest.mark.long
def test_loops_neither_clip_nor_click_and_are_equally_loud():
    sounds = build().content["sounds"]
    for id in ("music:hub", "music:boss", "music:ramparts"):
        with wave.open(io.BytesIO(sounds[id].audio()[0])) as file:
            mix = np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2) / 32768
        steps = abs(np.diff(np.roll(mix, 500, axis=0)[:1000], axis=0)).max(axis=1)
        assert (id, abs(mix).max() < 0.86, 0.1 < mix.std() < 0.13) == (id, True, True)
        assert steps[499] < np.delete(steps, 499).max()
        assert abs(mix[:200]).max() > 0.005, "what rings past the end is heard at the start"
        assert 0.1 < np.corrcoef(mix[::50].T)[0, 1] < 0.98
