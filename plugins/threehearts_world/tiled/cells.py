"""Decodes the cells of tile layers. Sizes are checked first, so nothing unpacks to more than it should hold."""

import base64
import sys
import zlib
from array import array
from typing import NamedTuple

from threehearts import Asset
from threehearts_world.measures import MAX_SIDE
from threehearts_world.tiled import saved

_MAX_CELLS = 32 * MAX_SIDE**2
_AGAIN = "Save the map again from Tiled."


class Cells(NamedTuple):
    column: int
    row: int
    columns: int
    rows: int
    gids: "array[int]"


class Decoder:
    def __init__(self, file: Asset, map: saved.Map) -> None:
        self._file, self._map = file, map
        self._left = _MAX_CELLS

    def check_size(self, columns: int, rows: int, line: int) -> None:
        if max(columns, rows) > MAX_SIDE:
            message = f"the map is {columns:,} by {rows:,} tiles, and {MAX_SIDE:,} each way is the limit. Split it."
            raise self._file.fault(message, line, "limit")

    def cells(self, layer: saved.Layer) -> Cells:
        if not layer.chunks and not (self._map.infinite and not str(layer.data or "").strip()):
            columns, rows = layer.width or self._map.width, layer.height or self._map.height
            gids = self._decode(layer, layer.data, columns, rows, layer.data_line or layer.line)
            return Cells(0, 0, columns, rows, gids)
        runs = [run for chunk in layer.chunks for run in self._runs(layer, chunk)]
        left, top = min((x for x, _, _ in runs), default=0), min((y for _, y, _ in runs), default=0)
        columns = max((x + len(gids) for x, _, gids in runs), default=0) - left
        rows = max((y + 1 for _, y, _ in runs), default=0) - top
        self._spend(columns, rows, layer.line)
        whole = array("I", bytes(4 * columns * rows))
        for x, y, gids in runs:
            start = (y - top) * columns + x - left
            whole[start : start + len(gids)] = gids
        return Cells(left, top, columns, rows, whole)

    def _runs(self, layer: saved.Layer, chunk: saved.Chunk) -> "list[tuple[int, int, array[int]]]":
        """Each row of a chunk without its empty ends, which are no part of the map."""
        gids = self._decode(layer, chunk.data, chunk.width, chunk.height, chunk.line)
        runs = []
        for row in range(chunk.height):
            cells = gids[row * chunk.width : (row + 1) * chunk.width]
            raw = cells.tobytes()
            if kept := raw.lstrip(b"\0"):
                first, last = (len(raw) - len(kept)) // 4, (len(raw.rstrip(b"\0")) + 3) // 4
                runs.append((chunk.x + first, chunk.y + row, cells[first:last]))
        return runs

    def _spend(self, columns: int, rows: int, line: int) -> None:
        self.check_size(columns, rows, line)
        self._left -= max(columns, 16) * rows  # A narrow row costs as much to keep as a chunk's.
        if self._left < 0:
            message = f"the layers hold over {_MAX_CELLS:,} cells in all, which is the limit. Merge some."
            raise self._file.fault(message, line, "limit")

    def _decode(self, layer: saved.Layer, data: object, columns: int, rows: int, line: int) -> "array[int]":
        self._spend(columns, rows, line)
        count = columns * rows
        try:
            if isinstance(data, str) and layer.encoding == "base64":
                gids = _from_base64(data, layer.compression, 4 * count)
            elif layer.encoding in ("", "csv", "base64"):
                gids = _from_numbers(data, count)
            else:
                raise ValueError(f'the encoding "{layer.encoding}" is unknown')
            if len(gids) != count:
                amount = "too many" if len(gids) > count else f"only {len(gids):,}"
                raise ValueError(f"there are {amount} for {columns} by {rows} cells")
        except ValueError as error:
            message = f'the tiles of the layer "{layer.name}" cannot be read: {error}. {_AGAIN}'
            raise self._file.fault(message, line) from None
        return gids


def _from_numbers(data: object, count: int) -> "array[int]":
    if isinstance(data, str):
        data = data.replace(",", " ").split(maxsplit=count)
        data[count:] = ["0"] * len(data[count:])  # Whatever is left over, unsplit, counts as one too many.
    if not isinstance(data, list):
        raise ValueError("there are none")
    gids = array("I")
    try:
        gids.extend(map(int, data))
    except (ValueError, TypeError, OverflowError):
        raise ValueError(f'number {len(gids) + 1}, "{str(data[len(gids)])[:20]}", is not a tile') from None
    return gids


def _from_base64(text: str, compression: str, size: int) -> "array[int]":
    try:
        raw = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise ValueError("they are not base64") from None
    if compression:
        raw = _unpack(raw, compression, size + 4)
    gids = array("I", raw[: len(raw) // 4 * 4])
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _unpack(raw: bytes, compression: str, most: int) -> bytes:
    damaged = ValueError(f"their {compression} data is damaged")
    if compression in ("gzip", "zlib"):
        try:
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(raw, most)  # 32 takes either header.
        except zlib.error:
            raise damaged from None
    if compression != "zstd":
        raise ValueError(f'the compression "{compression}" is unknown')
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(raw, most)
    except zstd.ZstdError:
        raise damaged from None
