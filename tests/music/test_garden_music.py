import tracemalloc

import numpy as np
import pytest

from garden import Garden
from support import ROOT
from threehearts_art.instruments import RATE
from threehearts_art.notation import parse
from threehearts_art.score_audio import notes_of, perform
from threehearts_edengo.rules.daylight import skip_to

SCORES = ROOT / "assets/threehearts/plugins/music/scores"
REGIONS = "school dawn_village building_fields lantern_alley fog_forest bell_hill galaxy_ferry sky_village".split()  # noqa: SIM905
SHORT = "tempo 120\nroom 0\npart day flute unless night\npart moon bass layer night: 1\nsection A\nchords Am\nday a"


def treble(mix):
    """The share of the energy above 2 kHz."""
    blocks = mix[0, : mix.shape[1] // 8192 * 8192].reshape(-1, 8192)[::4] * np.hanning(8192)
    power = (abs(np.fft.rfft(blocks)) ** 2).sum(axis=0)
    return power[2000 * 8192 // RATE :].sum() / power.sum()


def test_a_part_gives_way_to_a_layer_and_bright_lifts_only_the_treble():
    day, night = (abs(np.fft.rfft(perform(parse(SHORT), layers)[0, :RATE])) for layers in ((), ("night",)))
    assert (day.argmax(), night.argmax()) == (pytest.approx(440, abs=2), 220)
    assert treble(perform(parse(f"bright 1\n{SHORT}"))) > 4 * treble(perform(parse(SHORT)))


@pytest.mark.parametrize("name", REGIONS)
def test_a_regions_piece_lasts_three_minutes_rests_and_has_a_night_arrangement(name):
    score = parse((SCORES / f"{name}.score").read_text())
    notes = [note for part in score.parts for note in notes_of(score, part)]
    sounding = {bar for note in notes for bar in range(int(note.start), int(note.start + note.length - 1e-6) + 1)}
    assert score.seconds >= 180
    assert 10 < score.seconds - len(sounding) * score.bar_seconds < 40
    assert len(score.sections) >= 8
    assert {"night"} <= {part.layer for part in score.parts.values()} & {part.unless for part in score.parts.values()}


def test_the_night_arrangement_plays_at_night():
    play = Garden("edengo:act_1").at_leisure()
    for hour, piece in ((12, "music:dawn_village"), (23, "music:dawn_village_night")):
        skip_to(play.game, hour)
        play.game.draw()
        assert {id for id, volume in play.shell.loops.items() if volume} == {piece, "music:dawn_chorus"}


@pytest.mark.long
@pytest.mark.parametrize(("name", "layers"), [(name, ("night",) * (index % 2)) for index, name in enumerate(REGIONS)])
def test_a_regions_piece_is_neither_muffled_nor_shrill_and_takes_little_more_memory_than_its_samples(name, layers):
    score = parse((SCORES / f"{name}.score").read_text())
    tracemalloc.start()
    mix = perform(score, layers)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0.015 < treble(mix) < 0.12
    assert peak < 2.2 * mix.nbytes
