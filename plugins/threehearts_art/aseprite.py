"""Reads a sheet that Aseprite exported, with its frames as a hash or as an array."""

import posixpath
import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, NonNegativeInt, ValidationInfo

from threehearts import Asset
from threehearts_art.animations import MAX_FRAMES, Animation, Cut
from threehearts_art.images import measure

_MAX_STEPS = 16 * MAX_FRAMES  # Of all tags together, with their repeats.
_EXPORT = 'In Aseprite, choose File > Export Sprite Sheet, and tick "Output File", "JSON Data" and "Tags".'
_ABSOLUTE = re.compile(r"[\\/]|[A-Za-z]:")
Offset = Annotated[int, Field(ge=-(10**6), le=10**6)]
Length = Annotated[int, Field(ge=0, le=10**6)]


class _Point(BaseModel):
    x: Offset
    y: Offset


class _Size(BaseModel):
    w: Length
    h: Length


class _Box(_Point, _Size):
    pass


class _Frame(BaseModel):
    frame: _Box
    rotated: bool = False
    kept: _Box | None = Field(default=None, alias="spriteSourceSize")  # What trimming left of the canvas.
    canvas: _Size | None = Field(default=None, alias="sourceSize")
    duration: float = Field(default=100, ge=0, le=10**7)


class _Tag(BaseModel):
    name: str
    first: NonNegativeInt = Field(alias="from")
    to: NonNegativeInt
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: NonNegativeInt = 0


class _SliceKey(BaseModel):
    bounds: _Point
    pivot: _Point | None = None


class _Slice(BaseModel):
    name: str = ""
    keys: list[_SliceKey] = []


class _Meta(BaseModel):
    image: str = ""
    size: _Size | None = None
    tags: list[_Tag] = Field(default=[], alias="frameTags")
    slices: list[_Slice] = []


class _Sheet(BaseModel):
    frames: list[_Frame]
    meta: _Meta = _Meta()


def read_sheet(
    file: Asset, info: ValidationInfo, origin: tuple[int, int] | None
) -> tuple[Asset, tuple[Cut, ...], dict[str, Animation]]:
    if file.data[4:6] == b"\xe0\xa5" or file.data.startswith(b"\x89PNG"):
        raise file.fault(f"this is a picture, not a sheet's JSON file. {_EXPORT}")
    value, line_of = file.json(info)
    frames = value.get("frames") if isinstance(value, dict) else None
    if not frames or not isinstance(frames, dict | list):
        raise file.fault(f'there are no "frames" here. {_EXPORT}', code="invalid")
    if len(frames) > MAX_FRAMES:
        raise file.fault(f"the sheet has over {MAX_FRAMES:,} frames, which is the limit. Split it.", code="limit")
    keys: list[Any] = _in_order(list(frames)) if isinstance(frames, dict) else list(range(len(frames)))

    def line(steps: tuple[Any, ...]) -> int:
        return line_of(("frames", keys[steps[1]], *steps[2:]) if steps[:1] == ("frames",) else steps)

    sheet = file.validate(info, _Sheet, {**value, "frames": [frames[key] for key in keys]}, line)
    image = _image(file, info, sheet.meta.image, line(("meta", "image")))
    width, height = measure(image)
    cuts = tuple(_cut(frame, origin or _pivot(sheet.meta)) for frame in sheet.frames)
    for index, cut in enumerate(cuts):
        if min(cut.x, cut.y) < 0 or cut.x + cut.width > width or cut.y + cut.height > height:
            message = f"frame {index} lies outside {image.path}, which is {width} by {height}. Export both files again."
            raise file.fault(message, line(("frames", index, "frame")), "invalid")
    if (size := sheet.meta.size) and (size.w, size.h) != (width, height):
        message = f"{image.path} is {width} by {height}, not {size.w} by {size.h}. Export both files again."
        file.warn(info, message, line(("meta", "size")), "invalid")
    return image, cuts, _animations(file, info, sheet, line)


def _in_order(names: list[str]) -> list[str]:
    """A formatter may have sorted "hero 10" before "hero 2". Names that differ only in one number go by that."""
    parts = [re.split(r"(\d{1,9})", name) for name in names]
    if len({len(part) for part in parts}) > 1:
        return names
    differing = [index for index, column in enumerate(zip(*parts, strict=True)) if len(set(column)) > 1]
    if len(differing) != 1 or differing[0] % 2 == 0:
        return names
    return ["".join(part) for part in sorted(parts, key=lambda part: int(part[differing[0]]))]


def _image(file: Asset, info: ValidationInfo, name: str, line: int) -> Asset:
    """Aseprite often writes a path of the artist's machine, so the file's bare name is tried too."""
    bare = re.split(r"[\\/]", name)[-1] or file.path.rpartition("/")[2].rpartition(".")[0] + ".png"
    try:
        return file.beside(info, name or bare, line)
    except ValueError as fault:
        try:
            image = file.beside(info, bare, line)
        except ValueError:
            if not _ABSOLUTE.match(name):
                raise fault from None
            message = f'"{name}" leads outside the mod. Put "{bare}" beside this file.'
            raise file.fault(message, line, "path") from None
    if posixpath.dirname(image.path) == posixpath.dirname(file.path):  # If not, `beside` has said where it lies.
        message = f'"{name}" is not in the mod, so the image beside this file is used. Write "{bare}".'
        file.warn(info, message, line, "path")
    return image


def _pivot(meta: _Meta) -> tuple[int, int] | None:
    keys = (key for part in meta.slices if part.name.lower() in ("origin", "pivot") for key in part.keys)
    return next(((key.bounds.x + key.pivot.x, key.bounds.y + key.pivot.y) for key in keys if key.pivot), None)


def _cut(frame: _Frame, origin: tuple[int, int] | None) -> Cut:
    box = frame.frame
    kept = frame.kept or _Box(x=0, y=0, w=box.w, h=box.h)
    canvas = frame.canvas or kept
    x, y = origin or (canvas.w // 2, canvas.h)
    # Inner padding widens the box, but not what was kept.
    left, top = kept.x - (box.w - kept.w) // 2 - x, kept.y - (box.h - kept.h) // 2 - y
    width, height = (box.h, box.w) if frame.rotated else (box.w, box.h)
    return Cut(box.x, box.y, width, height, left, top, frame.rotated)


def _animations(
    file: Asset, info: ValidationInfo, sheet: _Sheet, line: Callable[[tuple[Any, ...]], int]
) -> dict[str, Animation]:
    found: dict[str, Animation] = {}
    count, steps = len(sheet.frames), 0
    for index, tag in enumerate(sheet.meta.tags or [_Tag.model_construct(name="idle", first=0, to=count - 1)]):
        at = line(("meta", "frameTags", index))
        if not tag.first <= tag.to < count:
            cause = f'the tag "{tag.name}" runs from frame {tag.first} to {tag.to}, but there are only 0 to {count - 1}'
            raise file.fault(f'{cause}. Export all frames, with "Ignore Empty" off.', at, "invalid")
        if tag.name in found:
            file.warn(info, f'two tags are named "{tag.name}", and the first is used. Rename one.', at, "duplicate")
            continue
        steps += (tag.to - tag.first + 1) * max(1, tag.repeat)
        if steps > _MAX_STEPS:
            message = f"the tags play over {_MAX_STEPS:,} frames in all, which is the limit. Lower their repeats."
            raise file.fault(message, at, "limit")
        frames = _order(tag)
        durations = tuple(max(1, sheet.frames[frame].duration) / 1000 for frame in frames)
        found[str(tag.name)] = Animation(
            frames=frames, durations=durations, fps=len(frames) / sum(durations), loop=not tag.repeat
        )
    return found


def _order(tag: _Tag) -> tuple[int, ...]:
    run = tuple(range(tag.first, tag.to + 1))[:: -1 if tag.direction.endswith("reverse") else 1]
    if not tag.direction.startswith("pingpong"):
        return run * max(1, tag.repeat)
    if not tag.repeat:
        return run + run[-2:0:-1]
    # Aseprite counts each way as one repeat, and shows the frame at a turn once.
    return run + tuple(frame for turn in range(1, tag.repeat) for frame in (run[-2::-1] if turn % 2 else run[1:]))
