"""Reads pixel text (.px): sprites drawn in letters, and assembled from parts. docs/art.md gives the format."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from threehearts import suggest
from threehearts_art.palette import INK, RAMPS, WHITE

MAX_SIDE = 512
MAX_PIXELS = 8192**2  # in all the frames of a sprite, as in the largest image
_PLACEMENT = re.compile(r"(~?)([\w-]+)(?:@(-?\d{1,3}),(-?\d{1,3}))?")
_ROWS = re.compile(rf"(?:[ \t]*+[^\s/]{{1,{MAX_SIDE}}}+[ \t\r]*+\n){{1,{MAX_SIDE}}}+")
_HEX = re.compile("#[0-9a-fA-F]{6}")


class PixelTextError(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Paint(NamedTuple):
    color: str
    lit: str  # on the top edge of a patch of this paint
    shaded: str  # on its bottom and right edges


@dataclass(eq=False, slots=True)
class Part:
    line: int
    paints: dict[str, Paint]
    mirror: str  # "", "mirror", or "mirror1", which shares the middle column
    rows: str = ""  # With white space between them. A string for each would take three times the memory.
    width: int = 0  # Of the longest row, before it is mirrored.
    height: int = 0

    def add_rows(self, text: str) -> None:
        rows = text.split()
        self.rows += text
        self.width, self.height = max(self.width, *map(len, rows)), self.height + len(rows)

    def grid(self) -> list[str]:
        if not self.mirror:
            return [row.ljust(self.width, ".") for row in self.rows.split()]
        halves = [row.rjust(self.width, ".") for row in self.rows.split()]
        return [half + half[::-1][self.mirror == "mirror1" :] for half in halves]


class Placement(NamedTuple):
    part: Part
    x: int = 0
    y: int = 0
    flip: bool = False


@dataclass(slots=True)
class Sequence:
    line: int
    fps: float
    loop: bool
    frames: list[tuple[Placement, ...]] = field(default_factory=list)


@dataclass(slots=True)
class Drawing:
    line: int
    outline: bool
    parts: list[Part] = field(default_factory=list)
    animations: dict[str, Sequence] = field(default_factory=dict)


def _pixels(frame: tuple[Placement, ...]) -> int:
    """No fewer than its canvas has, or than are painted on it."""
    across = down = painted = 0
    for part, x, y, _ in frame:
        width, height = part.width * (2 if part.mirror else 1), part.height
        across, down = max(across, 2 * abs(x) + width), max(down, 2 * abs(y) + height)
        painted += width * height
    return max(across * down, painted)


def read_pixel_text(text: str) -> dict[str, Drawing]:
    reader, text, at = _Reader(), text + "\n", 0
    while at < len(text):
        end = text.index("\n", at) + 1
        reader.line += 1
        reader.take(text[at:end].partition("//")[0].split())
        part, at = reader.open, end
        # Nearly every line is a sound row, and a start reads a hundred thousand, so a part's rows are taken at once.
        if type(part) is not Part or part.line != reader.line:
            continue
        if (rows := _ROWS.match(text, at)) and not rows[0].strip(reader.letters):
            part.add_rows(rows[0])
            reader.line, at = reader.line + part.height, rows.end()
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self.line = 0
        self.paints: dict[str, Paint] = {}
        self.letters = ""  # What the rows of the open part can hold.
        self.parts: dict[str, Part] = {}
        self.placements: dict[str, Placement] = {}
        self.drawings: dict[str, Drawing] = {}
        self.drawing: Drawing | None = None
        self.open: Part | Sequence | None = None
        self.statements: dict[str, Callable[[list[str]], None]] = {
            "colors": self._colors,
            "shaded": self._shaded,
            "sprite": self._sprite,
            "part": self._part,
            "animation": self._animation,
        }

    def take(self, words: list[str]) -> None:
        if len(words) > 1 and words[0] in self.statements:
            self.open = None
            self.statements[words[0]](words[1:])
        elif not words:
            self.open = None
        elif isinstance(self.open, Part) and len(words) == 1:
            self._row(self.open, words[0])
        elif isinstance(self.open, Sequence):
            self.open.frames.append(tuple(map(self._placement, words)))
        else:
            raise self._error(f'"{words[0]}" is not a statement with its values. {suggest(words[0], self.statements)}')

    def finish(self) -> dict[str, Drawing]:
        for part in self.parts.values():
            if not part.rows:
                raise PixelTextError(part.line, "this part has no rows. Draw them right under this line.")
        for drawing in self.drawings.values():
            if not drawing.animations:
                frames: list[tuple[Placement, ...]] = [(Placement(part),) for part in drawing.parts]
                drawing.animations["idle"] = Sequence(drawing.line, 6, True, frames)
            for sequence in drawing.animations.values():
                if not sequence.frames:
                    raise PixelTextError(sequence.line, "this has no frames. Add a part, or a line that places parts.")
            frames = [frame for sequence in drawing.animations.values() for frame in sequence.frames]
            if sum(map(_pixels, frames)) > MAX_PIXELS:
                message = f"its frames come to over {MAX_PIXELS:,} pixels, which is the limit. Use fewer or smaller."
                raise PixelTextError(drawing.line, message)
        return self.drawings

    def _error(self, message: str) -> PixelTextError:
        return PixelTextError(self.line, message)

    def _ramp(self, name: str, steps: list[str]) -> list[str]:
        if name not in RAMPS:
            raise self._error(
                f'"{name}" is not a ramp or a colour like #ffd700. {suggest(name, [*RAMPS, "ink", "white"])}'
            )
        if not all(step in tuple("01234") for step in steps):
            raise self._error("the steps of a ramp are 0 (dark) to 4 (light).")
        return [RAMPS[name][int(step)] for step in steps or "01234"]

    def _colors(self, words: list[str]) -> None:
        letters, given = words[0], [{"ink": INK, "white": WHITE}.get(word, word) for word in words[1:]]
        colors = given if all(map(_HEX.fullmatch, given)) else self._ramp(given[0], given[1:])
        if len(colors) != len(letters):
            raise self._error(f"{len(letters)} letter(s) are given {len(colors)} colour(s). Give one for each.")
        self.paints = self.paints | {letter: Paint(c, c, c) for letter, c in zip(letters, colors, strict=True)}

    def _shaded(self, words: list[str]) -> None:
        if len(words) != 3 or len(words[0]) != 1:
            raise self._error('write "shaded LETTER RAMP STEP", like "shaded a steel 2".')
        (color,) = self._ramp(words[1], words[2:])
        ramp, step = RAMPS[words[1]], int(words[2])
        self.paints = self.paints | {words[0]: Paint(color, ramp[min(4, step + 1)], ramp[max(0, step - 1)])}

    def _sprite(self, words: list[str]) -> None:
        self._new_name(words[0], self.drawings)
        self.drawing = self.drawings[words[0]] = Drawing(self.line, not self._option(words[1:], "bare"))

    def _part(self, words: list[str]) -> None:
        self._new_name(words[0], self.parts)
        self.open = self.parts[words[0]] = Part(self.line, self.paints, self._option(words[1:], "mirror", "mirror1"))
        self.letters = ". \t\r\n" + "".join(self.paints)
        if self.drawing:
            self.drawing.parts.append(self.open)

    def _animation(self, words: list[str]) -> None:
        if self.drawing is None:
            raise self._error('an animation belongs to a sprite. Put "sprite NAME" above it.')
        self._new_name(words[0], self.drawing.animations)
        has_rate = bool(words[1:]) and re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", words[1]) is not None
        once = self._option(words[1 + has_rate :], "once")
        self.open = self.drawing.animations[words[0]] = Sequence(
            self.line, float(words[1]) if has_rate else 6, not once
        )

    def _new_name(self, name: str, taken: "dict[str, Drawing] | dict[str, Part] | dict[str, Sequence]") -> None:
        if name in taken:
            raise self._error(f'"{name}" is also the name on line {taken[name].line}. Rename one.')

    def _option(self, words: list[str], *options: str) -> str:
        if len(words) > 1 or (words and words[0] not in options):
            raise self._error(f'"{" ".join(words)}" is not an option here. {suggest(words[0], options)}')
        return words[0] if words else ""

    def _row(self, part: Part, row: str) -> None:
        if not part.paints.keys() >= set(letters := row.replace(".", "")):
            unknown = min(set(letters) - part.paints.keys())
            raise self._error(f'the letter "{unknown}" has no colour. Add "colors {unknown} gold 3" above the part.')
        if max(len(row), part.height + 1) > MAX_SIDE:
            raise self._error(f"a part is at most {MAX_SIDE} pixels each way, which is the limit. Use a PNG.")
        part.add_rows(f"{row}\n")

    def _placement(self, word: str) -> Placement:
        if word in self.placements:
            return self.placements[word]
        match = _PLACEMENT.fullmatch(word)
        if match is None:
            raise self._error(f'"{word}" does not place a part. Write "head", "head@0,-12", or "~head" to flip it.')
        if match[2] not in self.parts:
            raise self._error(f'no part "{match[2]}" stands above this line. {suggest(match[2], self.parts)}')
        self.placements[word] = Placement(self.parts[match[2]], int(match[3] or 0), int(match[4] or 0), bool(match[1]))
        return self.placements[word]
