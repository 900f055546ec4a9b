"""Tells what a file really is, so that a refusal never asks for the format that its name already claims."""

import re

from threehearts import Asset

_SIGNATURES = {
    "a PNG picture": rb"\x89PNG",
    "a JPEG picture": rb"\xff\xd8\xff",
    "a GIF picture": rb"GIF8",
    "a BMP picture": rb"BM",
    "a WebP picture": rb"RIFF....WEBP",
    "a TIFF picture": rb"II\*\0|MM\0\*",
    "an AVIF or HEIC picture": rb"....ftyp(avif|heic|mif1)",
    "an Aseprite document": rb"....\xe0\xa5",
    "a Photoshop document": rb"8BPS",
    "a GIMP document": rb"gimp xcf",
    "an SVG picture or a web page": rb"\s*<",
    "a WAV sound": rb"RIFF....WAVE",
    "an Ogg sound": rb"OggS",
    "a FLAC sound": rb"fLaC",
    "an AAC or MP4 file": rb"....ftyp|\xff[\xf0\xf1\xf8\xf9]",
    "an MP3 sound": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "a WMA file": rb"\x30\x26\xb2\x75",
    "a WebM file": rb"\x1a\x45\xdf\xa3",
    "a MIDI file": rb"MThd",
}


def format_of(file: Asset) -> str:
    """Like "a PNG picture", or empty."""
    return next((name for name, start in _SIGNATURES.items() if re.match(start, file.data[:64], re.DOTALL)), "")


def wrong_format(file: Asset, wanted: str) -> ValueError:
    """The fault of a file that is in none of the `wanted` formats."""
    if file.data.startswith(b"version https://git-lfs"):
        return file.fault('this is only Git LFS\'s pointer to the file. Fetch the file with "git lfs pull".')
    if not file.data:
        return file.fault("the file is empty. Save or copy it again.")
    found = format_of(file) or "in no format that the game reads"
    return file.fault(f"by its content, this is {found}. Convert it to {wanted}; renaming it is not enough.")
