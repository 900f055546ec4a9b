"""Draws the taps round the still, and the slate with the guesses of those who came before."""

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, ticks
from threehearts_alchemy.kinds.dangers import LastExperiment
from threehearts_alchemy.kinds.materials import Material, name_of
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules.last_experiment import (
    JUDGED_AFTER,
    POURS_FOR,
    crucible_of,
    is_near_the_still,
    tap_at,
    taps_of,
)
from threehearts_alchemy.state import Expedition
from threehearts_alchemy.trial_state import Note, Trial
from threehearts_alchemy.view.creatures import draw_warning
from threehearts_art import INK
from threehearts_ui import assists, box, control_name, enlarged, fit_text, prompt, theme
from threehearts_world import WorldState, to_view

_GLOBE, _BRASS = 20, "#cb8b14"
_SLATE_WIDE, _ROW, _VERDICT_TICKS = 330, 11, 300
_MIDDLE = VIEW_WIDTH / 2


def draw_apparatus(game: Game, frame: Frame, run: Expedition) -> None:
    rules, trial = tuning(game).last_experiment, run.trial
    if not (rules and trial and abs(run.goal[1] - frame.camera[1] - VIEW_HEIGHT / 2) < VIEW_HEIGHT):
        return
    inside, clock = crucible_of(run), game.state(WorldState).clock
    for index, (id, (x, y)) in enumerate(taps_of(run, rules)):
        colors, is_open = game.content.of(Material)[id].colors, id in trial.running
        shade, bright = colors[len(colors) // 2], colors[-2:][0]
        level, wall = inside.top + 5 + index // 2 * 8, inside.left - 2 if x < run.goal[0] else inside.right + 3
        for start, end in (((x, y), (x, level)), ((x, level), (wall, level))):
            frame.line(start, end, 5, INK, 1, Layer.MARKS)
            frame.line(start, end, 3, bright if is_open else _BRASS, 1, Layer.MARKS)
        if is_open and 0 < trial.mixed < POURS_FOR:
            for bead in range(4):
                along = (clock / 30 + bead / 4) % 1
                frame.circle(x + (wall - x) * along, level, 2, colors[-1])
        frame.circle(x, y - _GLOBE + 2, 7, shade, 1, Layer.MARKS)
        frame.circle(x - 1, y - _GLOBE + 1, 4, bright, 0.8, Layer.MARKS)
        frame.sprite("alchemy:tap", x, y + 1, "open" if is_open else "idle", clock / TICKS_PER_SECOND, depth=-1)
        frame.light(x, y - _GLOBE, 80 if is_open else 50, bright, 1.6)
    for grow, color in ((3, INK), (2, _BRASS)):
        corners = [(inside.left - grow, inside.top - grow), (inside.right + 2 + grow, inside.top - grow)]
        corners += [(inside.right + 2 + grow, inside.bottom + 2 + grow), (inside.left - grow, inside.bottom + 2 + grow)]
        for index, corner in enumerate(corners):
            frame.line(corners[index - 1], corner, 2 * grow - 1, color, 1, Layer.MARKS)
    frame.light(run.goal[0], inside.top + inside.height / 2, 110, "#ffe0a8", 1.5)
    if trial.backlash:
        draw_warning(frame, trial.backlash, 14, 1 - (trial.mixed - JUDGED_AFTER) / ticks(rules.warning))


def draw_slate(game: Game, frame: Frame, run: Expedition) -> None:
    rules, trial, player = tuning(game).last_experiment, run.trial, game.player
    if not (rules and trial and is_near_the_still(run, player)):
        return
    scale = assists(game).text_scale
    top = 6 if scale == 1 else 58  # Larger, it would cover the bars.
    with enlarged(game, frame, _MIDDLE, top):
        _draw_slate(game, frame, trial, rules, top, min(_SLATE_WIDE, (VIEW_WIDTH - 12) / scale))
    if not trial.done and len(trial.running) < 2 and (tap := tap_at(run, rules, player)):
        id, (x, y) = tap
        label = game.text("alchemy.tap.shut" if id in trial.running else "alchemy.tap.open", name=name_of(game, id))
        prompt(frame, control_name(game, Button.INTERACT), label, *to_view(frame, x, y - 52))


def _draw_slate(game: Game, frame: Frame, trial: Trial, rules: LastExperiment, top: float, wide: float) -> None:
    left, half, notes = _MIDDLE - wide / 2, wide / 2, [] if trial.done else trial.notes
    tall = max(5, len(notes) + 1) * _ROW + 14
    box(frame, left, top, wide, tall)
    fit_text(frame, game.text("alchemy.trial.title"), left + 8, top + 5, 9, theme.ACCENT, width=half - 60, bold=True)
    for drop in range(rules.drops):
        _draw_mark(frame, left + half - 12 - (rules.drops - 1 - drop) * 9, top + 11, drop < trial.drops, theme.ACCENT)
    fresh = trial.verdict and game.state(WorldState).clock - trial.judged_at < _VERDICT_TICKS
    last_try = notes and sum(note.own for note in notes) >= rules.misses
    key = "done" if trial.done else trial.verdict if fresh else "last_try" if last_try else "how"
    text, color = game.text(f"alchemy.trial.{key}"), theme.MUTED if key == "how" else theme.TEXT
    fit_text(frame, text, left + 8, top + 20, 7, color, width=half - 14, height=tall - 24)
    if notes:
        fit_text(frame, game.text("alchemy.trial.notes"), _MIDDLE + 4, top + 6, 7, theme.MUTED, width=half - 12)
    for row, note in enumerate(notes, 1):
        _draw_note(game, frame, note, top + 7 + row * _ROW, half - 12)


def _draw_note(game: Game, frame: Frame, note: Note, y: float, wide: float) -> None:
    color = theme.DANGER if note.own else theme.TEXT
    names = " + ".join(name_of(game, id) for id in note.pair)
    fit_text(frame, names, _MIDDLE + 4, y, 8, color, width=wide - 56)
    verdict = game.text("alchemy.trial.one_right" if note.right else "alchemy.trial.none_right")
    shade = theme.ACCENT if note.right else theme.MUTED
    fit_text(frame, verdict, _MIDDLE + 4 + wide, y + 1, 7, shade, width=54, align="right")


def _draw_mark(frame: Frame, x: float, y: float, filled: bool, color: str) -> None:
    frame.circle(x, y, 3.4, color, 1, Layer.SCREEN, inner=0 if filled else 2.4)
