"""Reads a sheet that Aseprite exported, with its frames as a hash or as an array."""

import bisect
import posixpath
import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt, ValidationInfo

from threehearts import Asset
from threehearts_art.animations import MAX_FRAMES, Animation, Cut
from threehearts_art.aseprite_names import Misexport, Span, in_order, place_tags
from threehearts_art.formats import format_of
from threehearts_art.images import measure

_MAX_STEPS = 16 * MAX_FRAMES  # Of all tags together, with their repeats.
_MAX_TAGS = 1024
_EXPORT = 'In Aseprite, choose File > Export Sprite Sheet, and tick "Output File", "JSON Data" and "Tags".'
_ABSOLUTE = re.compile(r"[\\/]|[A-Za-z]:")
_LineOf = Callable[[tuple[Any, ...]], int]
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
    filename: Annotated[str, BeforeValidator(str)] = ""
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
    frame: int = 0
    bounds: _Point
    pivot: _Point | None = None


class _Slice(BaseModel):
    name: str = ""
    keys: list[_SliceKey] = []


class _Layer(BaseModel):
    name: str = ""


class _Meta(BaseModel):
    app: str = ""
    image: str = ""
    size: _Size | None = None
    tags: list[_Tag] = Field(default=[], alias="frameTags")
    slices: list[_Slice] = []
    layers: list[_Layer] = []

    @property
    def from_aseprite(self) -> bool:
        """Other tools write this format too, with names and options of their own."""
        return "aseprite" in self.app or "libresprite" in self.app.lower()


class _Sheet(BaseModel):
    frames: list[_Frame]
    meta: _Meta = _Meta()


def read_sheet(
    file: Asset, info: ValidationInfo, origin: tuple[int, int] | None, has_animations: bool
) -> tuple[Asset, tuple[Cut, ...], dict[str, Animation]]:
    sheet, line = _parse(file, info)
    image = _image(file, info, sheet.meta.image, line(("meta", "image")))
    tags, runs = _tags(file, sheet, line)
    if (
        not (tags or has_animations or "tags" in sheet.meta.model_fields_set)
        and sheet.meta.from_aseprite
        and sheet.frames[1:]
    ):
        fix = 'Tick "Tags" under Output, or add --list-tags.'
        file.warn(info, f'the sheet was exported without tags, so all frames play as "idle". {fix}', line(("meta",)))
    # A slice's keys count the frames of the sprite, which Split Tags has moved.
    sources = {index: tag.first + step for tag, run in zip(tags, runs, strict=True) for step, index in enumerate(run)}
    pivots = [] if origin else _pivots(file, info, sheet.meta, line)
    _warn_of_inner_tags(file, info, [tag for tag, run in zip(tags, runs, strict=True) if run], line)
    cuts = tuple(
        _cut(frame, origin or _pivot_at(pivots, sources.get(index, index))) for index, frame in enumerate(sheet.frames)
    )
    _check_fit(file, info, sheet, image, cuts, line)
    return image, cuts, _animations(file, info, sheet, tags, runs, line)


def _parse(file: Asset, info: ValidationInfo) -> tuple[_Sheet, _LineOf]:
    if found := format_of(file):
        raise file.fault(f"this is {found}, not a sheet's JSON file. {_way_to_json(file, info)}")
    try:
        value, line_of = file.json(info)
    except ValueError as fault:
        if getattr(fault, "code", "") != "duplicate":
            raise
        message = 'a name is given twice, as when frames share one. Export "JSON Data" as "Array", not "Hash".'
        raise file.fault(message, getattr(fault, "line", 1), "duplicate") from None
    frames = value.get("frames") if isinstance(value, dict) else None
    if not isinstance(frames, dict | list):
        raise file.fault(f'there are no "frames" here. {_EXPORT}', code="invalid")
    if not frames:
        message = 'the sheet has no frames. Check "Layers" and "Frames" under Sprite, and export it again.'
        raise file.fault(message, code="invalid")
    if len(frames) > MAX_FRAMES:
        raise file.fault(f"the sheet has over {MAX_FRAMES:,} frames, which is the limit. Split it.", code="limit")
    keys: list[Any] = in_order(list(frames)) if isinstance(frames, dict) else list(range(len(frames)))

    def line(steps: tuple[Any, ...]) -> int:
        return line_of(("frames", keys[steps[1]], *steps[2:]) if steps[:1] == ("frames",) else steps)

    sheet = file.validate(info, _Sheet, {**value, "frames": [frames[key] for key in keys]}, line)
    for key, frame in zip(keys, sheet.frames, strict=True):
        frame.filename = key if isinstance(key, str) else frame.filename
    return sheet, line


def _way_to_json(file: Asset, info: ValidationInfo) -> str:
    try:
        return f'Write "{file.beside(info, _with_suffix(file, ".json")).path}" in the record.'
    except ValueError:
        return _EXPORT


def _with_suffix(file: Asset, suffix: str) -> str:
    return posixpath.splitext(posixpath.basename(file.path))[0] + suffix


def _image(file: Asset, info: ValidationInfo, name: str, line: int) -> Asset:
    """Aseprite often writes a path of the artist's machine, so the file's bare name is tried too."""
    bare = re.split(r"[\\/]", name)[-1] or _with_suffix(file, ".png")
    try:
        return file.beside(info, name or bare, line)
    except ValueError as fault:
        if not name:
            raise file.fault('the sheet names no image. Export it with "Output File" ticked.', line, "path") from None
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


def _check_fit(
    file: Asset, info: ValidationInfo, sheet: _Sheet, image: Asset, cuts: tuple[Cut, ...], line: _LineOf
) -> None:
    (width, height), size = measure(image), sheet.meta.size
    together = size and (size.w, size.h) == (width, height)
    for index, cut in enumerate(cuts):
        if min(cut.x, cut.y) < 0 or cut.x + cut.width > width or cut.y + cut.height > height:
            fix = 'Export it with "Constraints" that leave room.' if together else "Export both files again."
            message = f"frame {index} lies outside {image.path}, which is {width} by {height}. {fix}"
            raise file.fault(message, line(("frames", index, "frame")), "invalid")
    if size and not together:
        message = f"{image.path} is {width} by {height}, not {size.w} by {size.h}. Export both files again."
        file.warn(info, message, line(("meta", "size")), "invalid")


def _pivots(file: Asset, info: ValidationInfo, meta: _Meta, line: _LineOf) -> list[tuple[int, int, int]]:
    """From which frame on, and where."""
    for index, part in enumerate(meta.slices):
        if part.name.lower() not in ("origin", "pivot"):
            continue
        if any(key.pivot for key in part.keys):
            return sorted((k.frame, k.bounds.x + k.pivot.x, k.bounds.y + k.pivot.y) for k in part.keys if k.pivot)
        message = f'the slice "{part.name}" has no pivot, so it is not used. Tick "Pivot" in its properties.'
        file.warn(info, message, line(("meta", "slices", index)))
    return []


def _pivot_at(pivots: list[tuple[int, int, int]], frame: int) -> tuple[int, int] | None:
    return pivots[max(0, bisect.bisect(pivots, (frame + 1,)) - 1)][1:] if pivots else None


def _cut(frame: _Frame, origin: tuple[int, int] | None) -> Cut:
    box = frame.frame
    kept = frame.kept or _Box(x=0, y=0, w=box.w, h=box.h)
    canvas = frame.canvas or kept
    x, y = origin or (canvas.w // 2, canvas.h)
    # Inner padding widens the box, but not what was kept. It is cut off, since Extrude paints in it.
    size = min(box.w, kept.w), min(box.h, kept.h)
    padding = (box.w - size[0]) // 2, (box.h - size[1]) // 2
    (width, height), (across, down) = (size[::-1], padding[::-1]) if frame.rotated else (size, padding)
    return Cut(box.x + across, box.y + down, width, height, kept.x - x, kept.y - y, frame.rotated)


def _tags(file: Asset, sheet: _Sheet, line: _LineOf) -> tuple[list[_Tag], list[Sequence[int]]]:
    """Each tag, and its frames in the sheet."""
    listed, names = sheet.meta.tags, [frame.filename for frame in sheet.frames]
    if len(listed) > _MAX_TAGS:
        message = f"the sheet has over {_MAX_TAGS:,} tags, which is the limit. Split it."
        raise file.fault(message, line(("meta", "frameTags")), "limit")
    spans = [Span(tag.name, tag.first, tag.to) for tag in listed]
    try:
        placed = place_tags(names, spans, [layer.name for layer in sheet.meta.layers], sheet.meta.from_aseprite)
    except Misexport as fault:
        raise file.fault(str(fault), line(fault.at), "invalid") from None
    # Without "Tags", Split Tags still leaves their names.
    unlisted = [_Tag.model_construct(name=name, first=0, to=0) for name in placed if isinstance(name, str)]
    runs = [placed.get(index, ()) for index in range(len(listed))] + [placed[tag.name] for tag in unlisted]
    return listed + unlisted, runs


def _warn_of_inner_tags(file: Asset, info: ValidationInfo, tags: list[_Tag], line: _LineOf) -> None:
    """Aseprite's "Play Subtags" lets a tag repeat or turn while a longer one plays."""
    for inner in (tag for tag in tags if tag.repeat > 1 or (tag.direction != "forward" and tag.first < tag.to)):
        around = (tag for tag in tags if tag.first <= inner.first and inner.to <= tag.to)
        if outer := next((tag for tag in around if (tag.first, tag.to) != (inner.first, inner.to)), None):
            cause = f'the direction and repeat count of the tag "{inner.name}" do not apply while "{outer.name}" plays'
            fix = "Copy the frames in the order that you want, or keep the tags apart."
            file.warn(info, f"{cause}. {fix}", line(("meta", "frameTags")))


def _animations(
    file: Asset, info: ValidationInfo, sheet: _Sheet, tags: list[_Tag], runs: list[Sequence[int]], line: _LineOf
) -> dict[str, Animation]:
    found: dict[str, Animation] = {}
    steps = 0
    if not tags:
        tags, runs = [_Tag.model_construct(name="idle", first=0, to=0)], [range(len(sheet.frames))]
    for index, (tag, run) in enumerate(zip(tags, runs, strict=True)):
        at = line(("meta", "frameTags", index))
        if tag.name in found:
            file.warn(info, f'two tags are named "{tag.name}", and the first is used. Rename one.', at, "duplicate")
        elif run:  # With "Frames" set to one tag, the others are listed all the same.
            steps += len(run) * max(1, tag.repeat)
            if steps > _MAX_STEPS:
                message = f"the tags play over {_MAX_STEPS:,} frames in all, which is the limit. Use fewer."
                raise file.fault(message, at, "limit")
            frames = _order(tag, tuple(run))
            durations = tuple(max(1, sheet.frames[frame].duration) / 1000 for frame in frames)
            found[str(tag.name)] = Animation(
                frames=frames, durations=durations, fps=len(frames) / sum(durations), loop=not tag.repeat
            )
    return found


def _order(tag: _Tag, run: tuple[int, ...]) -> tuple[int, ...]:
    run = run[:: -1 if tag.direction.endswith("reverse") else 1]
    if not tag.direction.startswith("pingpong"):
        return run * max(1, tag.repeat)
    if not tag.repeat:
        return run + run[-2:0:-1]
    # Aseprite counts each way as one repeat, and shows the frame at a turn once.
    return run + tuple(frame for turn in range(1, tag.repeat) for frame in (run[-2::-1] if turn % 2 else run[1:]))
