"""The first sight of the river. Its stars flow from then on."""

from threehearts import TICKS_PER_SECOND, VIEW_WIDTH, Frame, Game, Layer, maths
from threehearts_edengo.rules.activities.errands import Reach
from threehearts_edengo.state import Progress
from threehearts_world import TILE, current_grid, noise

STAR_COLORS = ("#fffbea", "#ffe08a", "#9cdcf8", "#f4a8d0")
_STARS = 64


class StarRiver(Reach):
    rows: tuple[float, float]
    """The stars flow between these."""

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (left, top), grid, seconds = frame.camera, current_grid(game), game.tick / TICKS_PER_SECOND
        first, last = self.rows
        for index in range(_STARS):
            x = left + (noise(index) * VIEW_WIDTH + seconds * (6 + 14 * noise(index + 0.4)) - left) % VIEW_WIDTH
            y = (first + (last - first) * index / _STARS) * TILE + maths.sin(x / 112) * 10
            if y > top and grid.tile_at(x, y).type == grid.tile_at(x, y - 8).type == "water":
                sprite = "edengo:ferry_glint" if index % 9 else "edengo:ferry_star"
                color = STAR_COLORS[index % len(STAR_COLORS)]
                frame.sprite(sprite, x, y, time=seconds + index * 0.37, layer=Layer.MARKS, color=color, alpha=0.85)
