"""Cells as the strings that a save holds."""

import base64
import zlib

import numpy as np

from threehearts_alchemy.rules import kernel as k


def encode(values: k.Ints) -> str:
    """The lowest byte of every value comes first, and so on, since those runs are long."""
    planes = values.astype("<i4").view(np.uint8).reshape(-1, 4).T.tobytes()
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return base64.b64encode(packer.compress(planes) + packer.flush()).decode()


def decode(text: str, width: int) -> k.Ints:
    planes = np.frombuffer(zlib.decompress(base64.b64decode(text)), np.uint8).astype(np.int32).reshape(4, -1, width)
    values: k.Ints = planes[0] | planes[1] << 8 | planes[2] << 16 | planes[3] << 24
    return values
