"""Decodes sound files with libsndfile, into the one form that the display plays: 16-bit WAV, mono or stereo."""

import io
import re
import wave
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import soundfile  # type: ignore[import-untyped]
from numpy.typing import NDArray

from threehearts import Asset
from threehearts_art.formats import format_of, wrong_format

MAX_MINUTES = 20
_USUAL_RATE = 48_000  # Above it the limit comes sooner, so that the decoded size has a bound.
_RATES = (1000, 384_000)
_BLOCK, _PROBE = 1 << 16, 1 << 11
_SLACK = 0.1  # Seconds of padding that an encoder may count and a decoder drop.
_UNKNOWN_LENGTH = 1 << 62
# Each speaker's share of the left and of the right: the front pair, the centre, the bass, and the pairs behind.
_SHARES = {"L": (1, 0), "R": (0, 1), "C": (0.71, 0.71), "B": (0.35, 0.35), "l": (0.71, 0), "r": (0, 0.71)}
_SPEAKERS = {3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRCBlr", 7: "LRCBClr", 8: "LRCBlrlr"}
_OGG_SPEAKERS = {3: "LCR", 4: "LRlr", 5: "LCRlr", 6: "LCRlrB", 7: "LCRlrCB", 8: "LCRlrlrB"}


@contextmanager
def _opened(file: Asset, source: io.BytesIO) -> Iterator[soundfile.SoundFile]:
    try:
        with soundfile.SoundFile(source) as sound:
            yield sound
    except soundfile.SoundFileError:
        if not format_of(file).endswith("sound"):
            raise wrong_format(file, "Ogg, MP3, FLAC or WAV") from None
        raise _damaged(file) from None


def _damaged(file: Asset) -> ValueError:
    cause = f"this is {format_of(file) or 'a sound'} that is damaged, cut short or unusually encoded"
    return file.fault(f"{cause}. Export it again with your editor's default settings.")


def seconds(file: Asset) -> float:
    """How long it plays. Only its ends are decoded as a check, since all of a soundtrack would delay every load."""
    with _opened(file, source := io.BytesIO(file.data)) as sound:
        length, rate = sound.frames, sound.samplerate
        if length >= _UNKNOWN_LENGTH:
            raise _damaged(file)
        if sound.channels > max(_SPEAKERS):
            message = f"the sound has {sound.channels} channels, and {max(_SPEAKERS)} is the limit. Mix it to stereo."
            raise file.fault(message, code="limit")
        if not _RATES[0] <= rate <= _RATES[1]:
            cause = f"the sound has {rate:,} samples a second, and {_RATES[0]:,} to {_RATES[1]:,} is the limit"
            raise file.fault(f"{cause}. Resample it to {_USUAL_RATE:,}.", code="limit")
        if length > (most := MAX_MINUTES * 60 * min(rate, _USUAL_RATE)):
            message = f"the sound lasts over {most / rate / 60:.3g} minutes, which is the limit. Shorten it."
            raise file.fault(message, code="limit")
        if not len(sound.read(_PROBE, "int16")):
            raise file.fault("the file holds no sound at all. Check what was selected, and export it again.")
        if sound.format in ("FLAC", "MP3"):  # The others are measured, and these only claim a length.
            sound.seek(max(0, length - _PROBE))
            sound.read(_PROBE, "int16")
        if sound.format == "MP3" and source.tell() < 0.9 * len(file.data) and not re.search(b"Xing|Info", file.data):
            message = "this MP3 has a variable bit rate and does not give its length, so it would stop early."
            raise file.fault(f"{message} Export it with a constant bit rate, or as Ogg.")
        return float(length / rate)


def decoded(file: Asset) -> bytes:
    """A file that `seconds` has passed, as WAV."""
    buffer = io.BytesIO()
    with _opened(file, io.BytesIO(file.data)) as sound, wave.open(buffer, "wb") as plain:
        plain.setparams((min(2, sound.channels), 2, sound.samplerate, 0, "NONE", ""))
        speakers = (_OGG_SPEAKERS if sound.format == "OGG" else _SPEAKERS).get(sound.channels)
        while len(block := sound.read(_BLOCK, "float32", always_2d=True)):
            block = np.nan_to_num(block).clip(-1, 1)
            mixed = block @ _to_stereo(speakers) if speakers else block
            plain.writeframesraw((mixed * 32768).round().clip(-32768, 32767).astype(np.int16).tobytes())
    return buffer.getvalue()


def shortfall(file: Asset) -> str | None:
    """Why only a part of it plays. It decodes the whole file, and raises a fault if that cannot be done."""
    with _opened(file, io.BytesIO(file.data)) as sound:
        got = sum(iter(lambda: len(sound.read(_BLOCK, "int16")), 0))
        has, claims = got / sound.samplerate, sound.frames / sound.samplerate
        is_guess = sound.format == "MP3" and not re.search(b"Xing|Info", file.data)  # Its tags count as sound then.
        if claims - has > _SLACK and sound.format in ("OGG", "FLAC", "MP3") and not is_guess:
            cause = f"only {has:.1f} of its {claims:.1f} seconds play, because it is damaged or cut short"
            return f"{cause}. Export or copy it again."
        last_page = re.search(rb"OggS\0[\4\5]", file.data) if sound.format == "OGG" else None
        if last_page and b"OggS\0\2" in file.data[last_page.end() :]:
            return "this is several Ogg files joined, and only the first plays. Export them again as one sound."
    return None


def _to_stereo(speakers: str) -> NDArray[np.float32]:
    """All speakers at their loudest just fill the range."""
    shares = np.array([_SHARES[speaker] for speaker in speakers], np.float32)
    shares /= shares.sum(axis=0)
    return shares
