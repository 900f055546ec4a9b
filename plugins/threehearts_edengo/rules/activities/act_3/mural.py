"""Painting a wall with colours from flowers. A drawing in wax shows wherever the paint goes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from pydantic import Field, PositiveFloat, PositiveInt

from threehearts import FULL_TILT, Button, Color, Data, Frame, Game, Layer, Point, Text, fill_in, maths
from threehearts_art import Sprite, SpriteRef
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.state import Progress
from threehearts_story import DialogueRef
from threehearts_ui import Rect, box, key_name, prompt
from threehearts_world import TILE, Spot, current_grid, noise, to_view

CELL, COLUMNS, ROWS = 2, 108, 24
WIDTH, HEIGHT = COLUMNS * CELL, ROWS * CELL
SHELF = HEIGHT + 14  # The flowers stand this far below the top of the painting.
_BRUSH = 3.2  # cells
_GLOW = "#ffd98a"


class Paint(Data):
    name: Text
    color: Color
    flower: str
    """An animation of the blossom sprite."""


@dataclass(slots=True)
class Mural:
    cells: list[int] = field(default_factory=list)  # The paint on each, counted from 1.
    paint: int = 0  # The paint on the brush.
    x: float = WIDTH / 2  # Of the brush, in pixels from the wall's corner.
    y: float = HEIGHT / 2
    taken_at: int | None = None  # When the brush was taken up. None while it is in its jar.


class PaintMural(Activity):
    """`amount` reaches 1 when enough of the wall is covered."""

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
        progress.own(Mural).cells = [0] * (COLUMNS * ROWS)

    def fits(self, progress: Progress) -> bool:
        wall = progress.own(Mural)
        most = max([*wall.cells, wall.paint])
        return len(wall.cells) == COLUMNS * ROWS and most <= len(self.paints)

    def skip(self, game: Game, progress: Progress) -> None:
        progress.own(Mural).cells = self._waves()

    def _waves(self) -> list[int]:
        """How the others paint."""
        return [
            1 + int((cell % COLUMNS + 3 * maths.sin(cell // COLUMNS / 3) + 3) / 23) % len(self.paints)
            for cell in range(COLUMNS * ROWS)
        ]

    def _on_wall(self, x: float, y: float) -> Point:
        return Point(self.at[0] * TILE + x, self.at[1] * TILE + y)

    def slot_x(self, slot: int) -> float:
        """The flowers, and after them the jar in which the brush is left."""
        return (slot + 0.5) * WIDTH / (len(self.paints) + 1)

    def _slot(self, progress: Progress) -> int | None:
        wall = progress.own(Mural)
        if wall.y <= HEIGHT + 2:
            return None
        return min(len(self.paints), int(wall.x / WIDTH * (len(self.paints) + 1)))

    def _lacks_colors(self, progress: Progress) -> bool:
        return len(set(progress.own(Mural).cells) - {0}) < min(self.colors, len(self.paints))

    def is_enough(self, progress: Progress) -> bool:
        return progress.amount >= 1 and not self._lacks_colors(progress)

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        yield Spot(*self._on_wall(WIDTH / 2, SHELF + 16), self.start, partial(_take_brush, game, progress), 44, -12)

    def tick(self, game: Game, progress: Progress) -> bool:
        wall = progress.own(Mural)
        if wall.taken_at is None or progress.clock <= wall.taken_at + 1:
            return False
        if math.dist(game.player.position, self.target(game, progress)) > WIDTH * 0.7:  # Back from somewhere else.
            wall.taken_at = None
            return False
        wall.x = min(max(0, wall.x + game.input.move_x / FULL_TILT * self.speed), WIDTH)
        wall.y = min(max(0, wall.y + game.input.move_y / FULL_TILT * self.speed), SHELF - 3)
        player, below = game.player, self._on_wall(wall.x - 10, SHELF + 20)
        x, y = player.x + (below.x - player.x) * 0.1, player.y + (below.y - player.y) * 0.1
        if current_grid(game).fits(x, y, 5):
            player.position = x, y
        slot = self._slot(progress)
        if slot is None:
            if game.held(Button.INTERACT) and wall.paint:
                self._daub(game, progress)
            elif game.pressed(Button.INTERACT):
                game.shell.play("edengo:not_yet")
        elif game.pressed(Button.INTERACT):
            sparkle(game, "edengo:watered", *self._on_wall(self.slot_x(slot), SHELF - 8))
            if slot == len(self.paints):
                wall.taken_at = None
                return self.is_enough(progress)
            wall.paint = slot + 1
        return False

    def _daub(self, game: Game, progress: Progress) -> None:
        wall = progress.own(Mural)
        x, y = wall.x / CELL, wall.y / CELL
        for row in range(max(0, int(y - _BRUSH)), min(ROWS, int(y + _BRUSH) + 1)):
            for column in range(max(0, int(x - _BRUSH)), min(COLUMNS, int(x + _BRUSH) + 1)):
                if math.hypot(column + 0.5 - x, row + 0.5 - y) <= _BRUSH:
                    wall.cells[row * COLUMNS + column] = wall.paint
        if progress.clock % 16 == 0:
            game.shell.play("edengo:alley_brush")
        steps, before = len(self.remarks), progress.amount
        progress.amount = min(1, (1 - wall.cells.count(0) / len(wall.cells)) / self.cover)
        if int(progress.amount * steps) > int(before * steps):
            murmur(game, self.remarks[int(before * steps)])

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return progress.own(Mural).taken_at is not None

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if progress.own(Mural).taken_at is not None else None

    def marks(self, game: Game, progress: Progress) -> Mapping[str, Mark]:
        return {id: Mark((x + 0.5) * TILE, (y + 0.5) * TILE, face="up") for id, (x, y) in self.helpers.items()}

    def target(self, game: Game, progress: Progress) -> Point:
        return self._on_wall(WIDTH / 2, SHELF + 16)

    def status(self, game: Game, progress: Progress) -> str:
        if progress.amount < 1:
            return game.text("ui.percent", number=int(progress.amount * 100))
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

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        if self.holds_player(game, progress):
            return [self._instructions(frame)]
        return []

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        wall = progress.own(Mural)
        left, top = self._on_wall(0, 0)
        if top + SHELF + 80 < frame.camera[1]:
            return
        version = bytes(wall.cells), progress.stage != "doing"
        frame.picture(("edengo:mural", self.at), partial(self._picture, game, *version), left, top, version=version)
        for index in range(5):
            frame.light(left + (index + 0.5) * WIDTH / 5, top + HEIGHT / 2 + 4, 92, "#fff4e4", 1.05)
        for slot, paint in enumerate(self.paints):
            x, y = self._on_wall(self.slot_x(slot), SHELF)
            frame.sprite("edengo:alley_paint_pot", x, y + 4, color=paint.color)
            for dx in (-4, 4, 0):
                frame.sprite("edengo:blossom", x + dx, y - 3 - (not dx), paint.flower, game.tick / 60 + dx, depth=y + 5)
        frame.sprite("edengo:alley_brush_jar", *self._on_wall(self.slot_x(len(self.paints)), SHELF + 4))
        if wall.taken_at is not None and not game.paused:
            self._draw_brush(game, frame, progress)

    def _instructions(self, frame: Frame) -> Rect:
        x, y = to_view(frame, *self._on_wall(WIDTH / 2, SHELF + 100))
        return Rect(x - 120, y - 5, 240, 39)

    def _draw_brush(self, game: Game, frame: Frame, progress: Progress) -> None:
        wall = progress.own(Mural)
        slot = self._slot(progress)
        paint = self.paints[wall.paint - 1] if wall.paint else None
        (x, y), color = self._on_wall(wall.x, wall.y), paint.color if paint else "#d8d4cc"
        frame.line((game.player.x + 6, game.player.y - 16), (x, y), 2, "#a87848")
        frame.circle(x, y, _BRUSH * CELL + 1, "#fffbea", 0.9, inner=_BRUSH * CELL)
        frame.circle(x, y, 4, "#3a2a3c")
        frame.circle(x, y, 3, color)
        if slot is None:
            label = fill_in(self.paint, name=paint.name) if paint else self.dry
            for drop in range(4 if paint and game.held(Button.INTERACT) else 0):
                fall = (game.tick + drop * 5) % 20
                frame.rect(x + noise(game.tick // 20 + drop) * 14 - 7, y + fall * 0.7, 1, 2, color, 1, Layer.EFFECTS)
        else:
            frame.circle(*self._on_wall(self.slot_x(slot), SHELF - 4), 14, _GLOW, inner=13)
            if slot < len(self.paints):
                label = fill_in(self.dip, name=self.paints[slot].name)
            else:
                label = self.finish if self.is_enough(progress) else self.step_back
        plate = self._instructions(frame)
        middle, below = plate.middle.x, plate.top + 5
        box(frame, *plate, edge=color, alpha=0.92)
        prompt(frame, key_name(game, Button.INTERACT), label, middle, below)
        prompt(frame, key_name(game, "MOVE"), self.move, middle, below + 16)


def _take_brush(game: Game, progress: Progress) -> None:
    wall = progress.own(Mural)
    wall.taken_at, wall.x, wall.y = progress.clock, WIDTH / 2, HEIGHT / 2
    game.shell.play("edengo:alley_brush")


ACTIVITIES = (PaintMural,)
