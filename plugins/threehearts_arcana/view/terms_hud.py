"""The marks of a run's terms on the HUD."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer
from threehearts_arcana.rules.terms import omens_in_force
from threehearts_arcana.rules.trials import trial_of
from threehearts_arcana.rules.vows import vows_in_force
from threehearts_arcana.state import Run
from threehearts_art import text_width
from threehearts_ui import fit_text, theme

_MOST_MARKS = 10


def draw_terms(game: Game, frame: Frame, run: Run, top: float) -> None:
    """Under the bars, where no notice covers them: the rung, the omens, and how a wager stands."""
    route, left = run.route, 5
    if not (route.vows or route.omens or route.pledge):
        return
    rung, icons = len(vows_in_force(game)), [omen.icon for omen in omens_in_force(game)[-_MOST_MARKS:]]
    standing = _standing(game, run)
    words = min(112, text_width(standing, 7) + 6) * bool(standing)
    if width := 28 * bool(rung) + 12 * len(icons) + words:
        frame.rect(left, top, width + 2, 13, theme.INK, 0.6)
    if rung:
        frame.sprite("arcana:vow_knot", left + 8, top + 11, layer=Layer.SCREEN)
        frame.text(str(rung), left + 16, top + 1, 8, theme.DANGER, bold=True, outline=True)
        left += 28
    for index, icon in enumerate(icons):
        frame.sprite(icon, left + 7 + 12 * index, top + 11, layer=Layer.SCREEN)
    fit_text(frame, standing, left + 12 * len(icons) + 4, top + 2, 7, "#fec3e5", width=106, outline=True)


def _standing(game: Game, run: Run) -> str:
    pledge, trial = run.route.pledge, trial_of(game, run)
    if not (pledge and trial) or run.stage not in ("way", "approach", "fight"):
        return ""
    if pledge.ticks_left is not None:
        return game.text("arcana.wager.seconds", seconds=math.ceil(pledge.ticks_left / TICKS_PER_SECOND))
    if trial.hits is not None:
        return game.text("arcana.wager.hits", count=max(0, trial.hits - pledge.hits))
    return game.text("arcana.wager.elite" if trial.elite else "arcana.wager.clock")
