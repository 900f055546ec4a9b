"""Works out which frames of a sheet each tag means.

Aseprite always counts a tag's frames in the sprite, even when an export option has put other frames in the sheet. Only
the frames' names, by default "{title} ({layer}) #{tag} {frame}.{extension}", tell what became of them.
"""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

_LONGEST_NAME = 256
_MOST_LAYERS = 64  # Two are enough to tell, so no more are looked for.
# Titles and tags can both hold " #", so the tag may start at the first, at the last, or nowhere.
_DEFAULT_NAMES = [
    re.compile(start + r"(?: (?P<number>\d{1,9}))?\.(?:ase|aseprite|gif|)", re.IGNORECASE)
    for start in (r"(?P<title>.*?)(?: #(?P<tag>.+?))?", r"(?P<title>.*) #(?P<tag>.+?)", r"(?P<title>.*?)(?P<tag>)")
]
_NUMBER = re.compile(r"(\d{1,9})")
_SPLIT_LAYERS = 'the sheet holds each layer apart. Export it with "Split Layers" off.'
_IGNORE_EMPTY = 'Export it with "Ignore Empty" off'

Placed = dict[int | str, Sequence[int]]


class Span(NamedTuple):
    """A tag, as it lies in the sprite."""

    name: str
    first: int
    last: int

    @property
    def frames(self) -> range:
        return range(self.first, min(self.last, 10**9) + 1)


class Misexport(ValueError):
    """An export option has made a sheet that would not play as the sprite does. `at` leads to the place in its file."""

    def __init__(self, message: str, *at: str | int) -> None:
        super().__init__(message)
        self.at = at or ("frames", 0)


def in_order(names: list[str]) -> list[str]:
    """A formatter may have sorted "hero 10" before "hero 2". Names that differ only in one number go by that."""
    numbers = _counted(names) if names == sorted(names) else []
    return [name for _, name in sorted(zip(numbers, names, strict=True))] if numbers else names


def place_tags(names: list[str], tags: list[Span], layers: list[str], from_aseprite: bool) -> Placed:
    """The sheet's frames for each tag, by its index, or by its name if only the frames name it."""
    names = [name[-_LONGEST_NAME:] for name in names]
    parts = _default_parts(names, tags)
    _refuse_mixtures(names, parts, tags, layers)
    if parts and all(part["tag"] for part in parts):
        return _by_default_names(parts, tags)
    if placed := _one_after_another(names, tags):
        return placed
    _refuse_gaps(names, parts, tags, from_aseprite)
    return {index: tag.frames for index, tag in enumerate(tags)}


def _default_parts(names: list[str], tags: list[Span]) -> list[re.Match[str]]:
    """The first reading of the names that finds no unlisted tag in them. Empty unless all are default names."""
    for pattern in _DEFAULT_NAMES:
        parts = [found for name in names if (found := pattern.fullmatch(name))]
        named = {part["tag"] for part in parts if part["tag"]}
        if len(parts) == len(names) and (not tags or all(_is_listed(name, tags) for name in named)):
            return parts
    return []


def _is_listed(name: str, tags: list[Span]) -> bool:
    """Item Tag can add to a tag's name, but a number within one is more likely chance, as with "imp #2" and "hit 2"."""
    return any(name == tag.name or (name in tag.name and not name.isdigit()) for tag in tags)


def _counted(names: list[str]) -> list[int]:
    """The one number in which the names differ, if that is all."""
    parts = [_NUMBER.split(name) for name in names]
    if len({len(part) for part in parts}) > 1:
        return []
    differing = [index for index, column in enumerate(zip(*parts, strict=True)) if len(set(column)) > 1]
    return [int(part[differing[0]]) for part in parts] if len(differing) == 1 and differing[0] % 2 else []


def _refuse_mixtures(names: list[str], parts: list[re.Match[str]], tags: list[Span], layers: list[str]) -> None:
    """Frames that are not moments of one sprite: its layers, the cells of its grid, or other sprites."""
    titles = {part["title"] for part in parts}
    by_layer = all(title.endswith(")") for title in titles) and len({title.partition(" (")[0] for title in titles}) == 1
    if (len(titles) > 1 and by_layer) or _names_layers(names, tags, layers) or _starts_over(names, tags, len(layers)):
        raise Misexport(_SPLIT_LAYERS)
    if (parts and any(a[0] == b[0] and a["number"] for a, b in itertools.pairwise(parts))) or _stutters(names):
        raise Misexport('the sheet holds the cells of each frame apart. Export it with "Source" set to "Sprite".')
    if tags and ((len(titles) > 1 and any(part["number"] for part in parts)) or _has_untagged_series(names, tags)):
        cause = "the sheet holds several sprites or layers, and its tags do not say which they mean"
        raise Misexport(f'{cause}. Export one file to a sheet, with "Split Layers" off.')


def _stutters(names: list[str]) -> bool:
    """Whether the names count up, each of them equally many times."""
    runs = [(name, len(list(run))) for name, run in itertools.groupby(names)]
    numbers = _counted([name for name, _ in runs])
    return runs[0][1] > 1 and len({count for _, count in runs}) == 1 and numbers == list(range(len(runs)))


def _names_layers(names: list[str], tags: list[Span], layers: list[str]) -> bool:
    """Whether two names differ in nothing but the name of a layer."""
    telling = {name for name in layers[:_MOST_LAYERS] if name and not name.isdigit()} - {tag.name for tag in tags}
    # The tags "idle_front" and "idle_back" do not name the layers "front" and "back".
    alike = [tag.name for tag in tags if any(layer in tag.name for layer in telling)][:_MOST_LAYERS]
    for index, tag in enumerate(sorted(alike, key=len, reverse=True)):
        names = [name.replace(tag, f"\1{index}\1", 1) for name in names]
    seen: dict[str, str] = {}
    return any(
        seen.setdefault(name.replace(layer, "\0"), layer) != layer
        for layer in telling
        for name in names
        if layer in name
    )


def _starts_over(names: list[str], tags: list[Span], layers: int) -> bool:
    """Whether the same names come round again after the last tag has ended, as they do for each layer."""
    count, end = len(names), max((tag.last for tag in tags), default=0) + 1
    if layers > 1 and count == layers * sum(len(tag.frames) for tag in tags):  # With Split Tags too, tag by tag.
        steps = [step for tag in tags for _ in range(layers) for step in range(len(tag.frames))]
        if _counted(names) == steps:
            return True
    if len(set(names)) == 1:
        return bool(tags) and layers > 1 and count == layers * end
    return any(names[period:] == names[:-period] for period in range(end, count // 2 + 1) if not count % period)


def _has_untagged_series(names: list[str], tags: list[Span]) -> bool:
    """Whether the count starts again after the last tag has ended, under another name."""
    if _counted(names):  # The last number may then be a part of the title.
        return False
    end, first = max(tag.last for tag in tags) + 1, _NUMBER.findall(names[0])[-1:]
    again = (name for name in names[end:] if first and _NUMBER.findall(name)[-1:] == first)
    own = [tag.name for tag in tags if tag.name not in names[0]]  # Split Tags starts again too, under a tag's name.
    return len(set(names)) == len(names) and any(not any(tag in name for tag in own) for name in again)


def _by_default_names(parts: list[re.Match[str]], tags: list[Span]) -> Placed:
    """Split Tags, or "Frames" set to one tag."""
    indexes = {tag.name: index for index, tag in reversed(list(enumerate(tags)))}
    runs: dict[str, list[tuple[int, int]]] = {}
    for index, part in enumerate(parts):
        whole = f"{part['tag']} {part['number']}"  # A tag of one frame gets no number, and its name may end in one.
        alone = whole in indexes and len(tags[indexes[whole]].frames) == 1 and whole not in runs
        alone = alone and (part["tag"] not in indexes or int(part["number"]) >= len(tags[indexes[part["tag"]]].frames))
        runs.setdefault(whole if alone else part["tag"], []).append((0 if alone else int(part["number"] or 0), index))
    placed: Placed = {}
    for name, run in runs.items():
        # "Item Tag" can add to the name under which a tag is listed.
        listed = name if name in indexes else min((one for one in indexes if name in one), key=len, default=None)
        numbers, frames = zip(*sorted(run), strict=True)
        if len(set(numbers)) < len(numbers):
            raise Misexport(f'two tags are named "{name}". Rename one.', "frames", frames[0])
        if listed is None and numbers[0] and len(numbers) == 1:
            name, numbers = f"{name} {numbers[0]}", (0,)
        length = numbers[-1] + 1 if listed is None else len(tags[indexes[listed]].frames)
        if len(frames) != length:
            cause = f'the sheet has {len(frames)} of the {length} frames of the tag "{name}"'
            raise Misexport(f"{cause}. {_IGNORE_EMPTY}.", "frames", frames[0])
        placed[name if listed is None else indexes[listed]] = frames
    return placed


def _one_after_another(names: list[str], tags: list[Span]) -> Placed:
    """Split Tags under an "Item Filename" of the artist's own, which has the tag's name or counts from its start."""
    ends = list(itertools.accumulate(len(tag.frames) for tag in tags))
    if ends[-1:] != [len(names)] or not all(tag.frames for tag in tags):
        return {}
    runs = [range(end - len(tag.frames), end) for tag, end in zip(tags, ends, strict=True)]
    numbers = _counted(names)
    named = all(tag.name in names[index] for tag, run in zip(tags, runs, strict=True) for index in run)
    counted = len(tags) > 1 and numbers and numbers == [numbers[0] + step for run in runs for step in range(len(run))]
    return dict(enumerate(runs)) if named or counted else {}


def _refuse_gaps(names: list[str], parts: list[re.Match[str]], tags: list[Span], from_aseprite: bool) -> None:
    numbers = _counted(names)
    rising = all(a < b for a, b in itertools.pairwise(numbers))
    for index, (a, b) in enumerate(itertools.pairwise(numbers if rising and (tags or parts) else ())):
        if b != a + 1:
            raise Misexport(f"the sheet lacks frame {a + 1}. {_IGNORE_EMPTY}.", "frames", index + 1)
    if from_aseprite and parts and numbers and numbers[0] and parts[0]["number"] == str(numbers[0]):
        raise Misexport(f'the sheet lacks frame 0. {_IGNORE_EMPTY}, and with "{{frame}}" counting from 0.')
    for index, tag in enumerate(tags):
        if not tag.first <= tag.last < len(names):
            cause = f'the tag "{tag.name}" runs from frame {tag.first} to {tag.last}'
            options = '"Frames" leaves some out unless it is "All frames", and so do "Ignore Empty" and "Split Tags"'
            message = f"{cause}, but there are only 0 to {len(names) - 1}. {options}. Change the one that is set."
            raise Misexport(message, "meta", "frameTags", index)
    telling = [tag for tag in tags if not (tag.name.isdigit() or all(tag.name in name for name in names))]
    for index, name in enumerate(names if from_aseprite else ()):
        if (named := [tag for tag in telling if tag.name in name]) and all(index not in tag.frames for tag in named):
            cause = f'the frame "{name}" is not where its tag says'
            raise Misexport(f'{cause}. {_IGNORE_EMPTY}, and with "Frames" set to "All frames".', "frames", index)
