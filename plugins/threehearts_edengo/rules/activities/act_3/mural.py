"""Painting a wall with colours from flowers. A drawing in wax shows wherever the paint goes."""

import math
from collections.abc import Iterator, Mapping
from functools import partial

from pydantic import Field, PositiveFloat, PositiveInt

from threehearts import FULL_TILT, Button, Color, Data, Frame, Game, Input, Layer, Point, Text, maths
from threehearts_art import Sprite, SpriteRef
from threehearts_edengo.bots.moves import HOLD, tap, use
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef
from threehearts_ui import box, key_name, prompt
from threehearts_world import TILE, Spot, current_grid, noise, to_view

CELL, COLUMNS, ROWS = 2, 108, 24
WIDTH, HEIGHT = COLUMNS * CELL, ROWS * CELL
_SHELF = HEIGHT + 14  # The flowers stand this far below the top of the painting.
_BRUSH = 3.2  # cells
_GLOW = "#ffd98a"


class Paint(Data):
    name: Text
    color: Color
    flower: str
    """An animation of the blossom sprite."""


class PaintMural(Activity):
    """`marks` has each cell's paint, counted from 1. `numbers` has the brush, and "painting" while it is held."""

    at: At
    """The top left corner, in tiles."""
    drawing: SpriteRef
    paints: tuple[Paint, ...] = Field(min_length=1, max_length=12)
    cover: float = Field(default=0.6, gt=0, le=1)
    colors: PositiveInt = 3
    speed: PositiveFloat = 1.1
    """Pixels a tick."""
    helpers: Mapping[PersonRef, At] = {}
    remarks: tuple[DialogueRef, ...] = ()
    """Spread over the work."""
    start: Text
    move: Text
    paint: Text
    dip: Text
    dry: Text
    step_back: Text
    finish: Text
    more_colors: Text
    ready: Text

    def begin(self, game: Game, progress: Progress) -> None:
        progress.marks = [0] * (COLUMNS * ROWS)
        progress.numbers = {"x": WIDTH / 2, "y": HEIGHT / 2, "paint": 0}

    def fits(self, progress: Progress) -> bool:
        most = max([*progress.marks, progress.numbers.get("paint", 0)])
        return len(progress.marks) == COLUMNS * ROWS and most <= len(self.paints)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.marks = self._waves()

    def _waves(self) -> list[int]:
        """How the others paint."""
        return [
            1 + int((cell % COLUMNS + 3 * maths.sin(cell // COLUMNS / 3) + 3) / 23) % len(self.paints)
            for cell in range(COLUMNS * ROWS)
        ]

    def _on_wall(self, x: float, y: float) -> Point:
        return Point(self.at[0] * TILE + x, self.at[1] * TILE + y)

    def _slot_x(self, slot: int) -> float:
        """The flowers, and after them the jar in which the brush is left."""
        return (slot + 0.5) * WIDTH / (len(self.paints) + 1)

    def _slot(self, progress: Progress) -> int | None:
        if progress.numbers["y"] <= HEIGHT + 2:
            return None
        return min(len(self.paints), int(progress.numbers["x"] / WIDTH * (len(self.paints) + 1)))

    def _lacks_colors(self, progress: Progress) -> bool:
        return len(set(progress.marks) - {0}) < min(self.colors, len(self.paints))

    def _is_enough(self, progress: Progress) -> bool:
        return progress.amount >= 1 and not self._lacks_colors(progress)

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*self._on_wall(WIDTH / 2, _SHELF + 16), self.start, partial(_take_brush, game, progress), 44, -12)

    def tick(self, game: Game, progress: Progress) -> bool:
        numbers = progress.numbers
        if "painting" not in numbers or progress.clock <= numbers["painting"] + 1:
            return False
        if math.dist(game.player.position, self.target(game, progress)) > WIDTH * 0.7:  # Back from somewhere else.
            del numbers["painting"]
            return False
        numbers["x"] = min(max(0, numbers["x"] + game.input.move_x / FULL_TILT * self.speed), WIDTH)
        numbers["y"] = min(max(0, numbers["y"] + game.input.move_y / FULL_TILT * self.speed), _SHELF - 3)
        player, below = game.player, self._on_wall(numbers["x"] - 10, _SHELF + 20)
        x, y = player.x + (below.x - player.x) * 0.1, player.y + (below.y - player.y) * 0.1
        if current_grid(game).fits(x, y, 5):
            player.position = x, y
        slot = self._slot(progress)
        if slot is None:
            if game.held(Button.INTERACT) and numbers["paint"]:
                self._daub(game, progress)
            elif game.pressed(Button.INTERACT):
                game.shell.play("edengo:not_yet")
        elif game.pressed(Button.INTERACT):
            sparkle(game, "edengo:watered", *self._on_wall(self._slot_x(slot), _SHELF - 8))
            if slot == len(self.paints):
                del numbers["painting"]
                return self._is_enough(progress)
            numbers["paint"] = slot + 1
        return False

    def _daub(self, game: Game, progress: Progress) -> None:
        x, y = progress.numbers["x"] / CELL, progress.numbers["y"] / CELL
        for row in range(max(0, int(y - _BRUSH)), min(ROWS, int(y + _BRUSH) + 1)):
            for column in range(max(0, int(x - _BRUSH)), min(COLUMNS, int(x + _BRUSH) + 1)):
                if math.hypot(column + 0.5 - x, row + 0.5 - y) <= _BRUSH:
                    progress.marks[row * COLUMNS + column] = int(progress.numbers["paint"])
        if progress.clock % 16 == 0:
            game.shell.play("edengo:alley_brush")
        steps, before = len(self.remarks), progress.amount
        progress.amount = min(1, (1 - progress.marks.count(0) / len(progress.marks)) / self.cover)
        if int(progress.amount * steps) > int(before * steps):
            murmur(game, self.remarks[int(before * steps)])

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return "painting" in progress.numbers

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if "painting" in progress.numbers else None

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        return {id: Mark((x + 0.5) * TILE, (y + 0.5) * TILE, face="up") for id, (x, y) in self.helpers.items()}

    def target(self, game: Game, progress: Progress) -> Point:
        return self._on_wall(WIDTH / 2, _SHELF + 16)

    def status(self, game: Game, progress: Progress) -> str:
        if progress.amount < 1:
            return f"{int(progress.amount * 100)}%"
        return f"\n{self.more_colors if self._lacks_colors(progress) else self.ready}"

    def _picture(self, game: Game, cells: bytes, finished: bool) -> object:
        import numpy as np  # Slow to import, and the rules never need it.

        palette = np.array([(244, 230, 208), *(tuple(bytes.fromhex(paint.color[1:])) for paint in self.paints)], float)
        marks, waves = (
            np.frombuffer(paints, np.uint8).reshape(ROWS, COLUMNS).repeat(CELL, 0).repeat(CELL, 1)
            for paints in (cells, bytes(self._waves()) if finished else cells)
        )
        # The others fill the gaps with a thinner wash, so that the player's own strokes stand out.
        colors = np.where(marks[..., None] > 0, palette[marks], (palette[waves] + palette[0]) / 2)
        art = game.content.of(Sprite)[self.drawing].cel(0).pixels[:HEIGHT, :WIDTH]
        under = colors[: art.shape[0], : art.shape[1]]
        # Dark lines stand out whole, and pale wax lets the player's paint through.
        share = art[..., 3:] / 255 * np.where(art[..., :1] < 128, 0.95, 0.55)
        under += (art[..., :3] - under) * share
        return np.dstack([colors, ((marks > 0) | finished) * 255]).astype(np.uint8)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        left, top = self._on_wall(0, 0)
        if top + _SHELF + 80 < frame.camera[1]:
            return
        version = bytes(progress.marks), progress.stage != "doing"
        frame.picture(("edengo:mural", self.at), partial(self._picture, game, *version), left, top, version=version)
        for index in range(5):
            frame.light(left + (index + 0.5) * WIDTH / 5, top + HEIGHT / 2 + 4, 92, "#fff4e4", 1.05)
        for slot, paint in enumerate(self.paints):
            x, y = self._on_wall(self._slot_x(slot), _SHELF)
            frame.sprite("edengo:alley_paint_pot", x, y + 4, color=paint.color)
            for dx in (-4, 4, 0):
                frame.sprite("edengo:blossom", x + dx, y - 3 - (not dx), paint.flower, game.tick / 60 + dx, depth=y + 5)
        frame.sprite("edengo:alley_brush_jar", *self._on_wall(self._slot_x(len(self.paints)), _SHELF + 4))
        if "painting" in progress.numbers and not game.paused:
            self._draw_brush(game, frame, progress)

    def _draw_brush(self, game: Game, frame: Frame, progress: Progress) -> None:
        numbers, slot = progress.numbers, self._slot(progress)
        paint = self.paints[int(numbers["paint"]) - 1] if numbers["paint"] else None
        (x, y), color = self._on_wall(numbers["x"], numbers["y"]), paint.color if paint else "#d8d4cc"
        frame.line((game.player.x + 6, game.player.y - 16), (x, y), 2, "#a87848")
        frame.circle(x, y, _BRUSH * CELL + 1, "#fffbea", 0.9, inner=_BRUSH * CELL)
        frame.circle(x, y, 4, "#3a2a3c")
        frame.circle(x, y, 3, color)
        if slot is None:
            label = self.paint.replace("{name}", paint.name) if paint else self.dry
            for drop in range(4 if paint and game.held(Button.INTERACT) else 0):
                fall = (game.tick + drop * 5) % 20
                frame.rect(x + noise(game.tick // 20 + drop) * 14 - 7, y + fall * 0.7, 1, 2, color, 1, Layer.EFFECTS)
        else:
            frame.circle(*self._on_wall(self._slot_x(slot), _SHELF - 4), 14, _GLOW, inner=13)
            if slot < len(self.paints):
                label = self.dip.replace("{name}", self.paints[slot].name)
            else:
                label = self.finish if self._is_enough(progress) else self.step_back
        middle, below = to_view(frame, *self._on_wall(WIDTH / 2, _SHELF + 100))
        box(frame, middle - 120, below - 5, 240, 39, edge=color, alpha=0.92)
        prompt(frame, key_name(game, Button.INTERACT), label, middle, below)
        prompt(frame, key_name(game, "MOVE"), self.move, middle, below + 16)

    def demonstrate(self, game: Game, progress: Progress) -> Input:
        numbers = progress.numbers
        if "painting" not in numbers:
            return use(game, self.target(game, progress), 30)
        if self._is_enough(progress):
            return _brush_to(progress, self._slot_x(len(self.paints)), _SHELF - 4) or tap(game)
        # Upright strokes from left to right, in a new colour for each part of the wall.
        order = (
            (column, row if column % 2 else ROWS - 1 - row) for column in range(2, COLUMNS, 7) for row in range(ROWS)
        )
        column, row = next((at for at in order if not progress.marks[at[1] * COLUMNS + at[0]]), (0, 0))
        slot = column // 21 % len(self.paints)
        if numbers["paint"] != slot + 1:
            return _brush_to(progress, self._slot_x(slot), _SHELF - 4) or tap(game)
        x, y = (column + 0.5) * CELL, (row + 0.5) * CELL
        going = _brush_to(progress, x, y) or HOLD
        close = abs(numbers["x"] - x) < 16 and numbers["y"] < HEIGHT
        return going._replace(buttons=HOLD.buttons) if close else going


def _take_brush(game: Game, progress: Progress) -> None:
    progress.numbers |= {"painting": progress.clock, "x": WIDTH / 2, "y": HEIGHT / 2}
    game.shell.play("edengo:alley_brush")


def _brush_to(progress: Progress, x: float, y: float) -> Input | None:
    dx, dy = (away if abs(away) > 2 else 0 for away in (x - progress.numbers["x"], y - progress.numbers["y"]))
    return Input(((dx > 0) - (dx < 0)) * FULL_TILT, ((dy > 0) - (dy < 0)) * FULL_TILT) if dx or dy else None


ACTIVITIES = (PaintMural,)
