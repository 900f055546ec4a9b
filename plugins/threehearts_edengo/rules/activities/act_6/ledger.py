"""The reckoning: a bead is pushed along each rod of the ledger, and the true total is counted up beside it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field, PositiveFloat

from threehearts import VIEW_WIDTH, Data, Frame, Game, Layer, Text, ticks
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.tasks import Activity, is_playing
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.activities.act_6.drawing import draw_hints
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.state import Progress, garden
from threehearts_ui import Rect, assists, box, fit_text

Total = Literal["light", "soil", "beds", "buildings", "lions", "guests"]
_WIDTH, _ROW, _ROD = 250, 18, 76
_PAPER, _INK, _WOOD = "#f4e8cc", "#4a3438", "#9a6c4c"
_LINGERS = 50


def total_of(game: Game, what: Total) -> int:
    state = garden(game)
    return {
        "light": gathered_light(game),
        "soil": int(state.soil),
        "beds": bag.times_done(game, "bed"),
        "buildings": sum(share >= 1 for share in state.sites.values()),
        "lions": len(state.lions),
        "guests": len(state.purses),
    }[what]


class Entry(Data):
    label: Text
    icon: SpriteRef
    total: Total | None = None
    reads: Text = ""
    """In place of a total."""


@dataclass(slots=True)
class Beads:
    counted: int = 0  # When the last entry was counted.


class Ledger(Activity):
    """`amount` is how many entries are counted. The beads go right on one rod, and left on the next."""

    title: Text
    entries: tuple[Entry, ...] = Field(min_length=1)
    seconds: PositiveFloat = 1.4
    """An entry."""
    push: Text

    def way(self, progress: Progress) -> int:
        return -1 if int(progress.amount) % 2 else 1

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return True

    def pose(self, game: Game, progress: Progress) -> str:
        return "sit"

    def tick(self, game: Game, progress: Progress) -> bool:
        beads = progress.own(Beads)
        row = int(progress.amount)
        if row >= len(self.entries):
            return progress.clock - beads.counted >= _LINGERS
        if game.input.move_x * self.way(progress) > 0:
            progress.amount = min(row + 1, progress.amount + 1 / ticks(self.seconds))
            if progress.amount == row + 1:
                beads.counted = progress.clock
                game.shell.play("edengo:gathered")
            elif progress.clock % 7 == 0:
                game.shell.play("edengo:ferry_bead")
        return False

    def _page(self) -> Rect:
        return Rect(VIEW_WIDTH - _WIDTH - 10, 44, _WIDTH, 32 + _ROW * len(self.entries))

    def screen_areas(self, game: Game, frame: Frame, progress: Progress) -> list[Rect]:
        return [self._page()]

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "done" or (game.paused and not progress.amount):
            return
        left, top, _, _ = page = self._page()
        box(frame, *page, edge=_WOOD, fill=_PAPER)
        scale = assists(game).text_scale
        fit_text(
            frame, self.title, left + _WIDTH / 2, top + 7, 9 * scale, _INK, width=_WIDTH - 12, align="center", bold=True
        )
        for index, entry in enumerate(self.entries[: int(progress.amount) + 1]):
            y, share, rod = top + 26 + index * _ROW, min(1, progress.amount - index), left + 108
            frame.sprite(entry.icon, left + 14, y + 12, layer=Layer.SCREEN)
            fit_text(frame, entry.label, left + 25, y + 7 - 6 * scale, 8 * scale, _INK, width=81)
            frame.rect(rod, y + 6, _ROD, 2, _WOOD)
            for bead in range(4):
                along = bead * 7 + min(1, max(0, share * 2.5 - (3 - bead) * 0.5)) * (_ROD - 27)
                x = rod + (_ROD - 6 - along if index % 2 else along)
                frame.rect(round(x), y + 2, 6, 10, _INK if share == 1 else "#d8604c")
            value = str(int(total_of(game, entry.total) * share)) if entry.total else entry.reads * (share == 1)
            fit_text(
                frame, value, left + _WIDTH - 9, y + 7 - 6 * scale, 8 * scale, _INK, width=55, align="right", bold=True
            )
        if is_playing(game, progress) and progress.amount < len(self.entries):
            draw_hints(game, frame, ("→" if self.way(progress) > 0 else "←", self.push))
