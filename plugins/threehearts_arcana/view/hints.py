"""Teaches a key or a pool that has not been used. The words keep to the HUD, where they hide no foe."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, Point
from threehearts_arcana.rules.hero import DASH_ATTACK, SKILL_BUTTONS, can_afford
from threehearts_arcana.rules.loadout import selected_ultimate, slotted
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.rules.pool_reactions import surge_on
from threehearts_arcana.rules.puddles import Puddle, cell_of, puddles
from threehearts_arcana.rules.weapons import moveset
from threehearts_arcana.state import ArcanaState, Run
from threehearts_art import INK
from threehearts_ui import assists, control_name, hint_plate, prompt_width, theme
from threehearts_world import current_grid, on_screen, to_view

_LOW = (VIEW_WIDTH / 2 - 12, VIEW_HEIGHT - 18)  # Between the skills and the consumables.
_BESIDE, _ROW_HEIGHT = 292, 54  # What the HUD takes there, at the usual text size.
_PRIMER_WITHIN = 130
_EMBERS = 5


def draw_hint(game: Game, frame: Frame, run: Run, foes: list[Foe]) -> None:
    if any(foe.monster.type == "boss" for foe in foes):  # Its bar has the place, and its rule a hint of its own.
        return
    if found := _primer_to_teach(game, run, foes):
        puddle, stand = found
        assert puddle.pool.primer
        _point_out(game, frame, puddle, stand)
        _draw_plate(game, frame, puddle.pool.primer.hint, Button.ATTACK, foes)
        return
    labels = {Button.ATTACK: game.text("arcana.hint.attack"), Button.DASH: game.text("arcana.hint.dash")}
    usable = zip((*SKILL_BUTTONS, Button.ULTIMATE), (*slotted(game), selected_ultimate(game)), strict=True)
    labels |= {button: held.name for button, held in usable if held and can_afford(game, held)}
    if button := next((button for button in labels if button.name not in game.state(ArcanaState).learnt), None):
        _draw_plate(game, frame, labels[button], button, foes)
    elif moveset(game).dash_attack and DASH_ATTACK not in game.state(ArcanaState).learnt:
        _draw_plate(game, frame, game.text("arcana.hint.dash_attack"), Button.ATTACK, foes)


def _draw_plate(game: Game, frame: Frame, label: str, button: Button, foes: list[Foe]) -> None:
    """In the gap of the HUD's lower row, or above it if the gap is too narrow. It thins over whoever is beneath it."""
    scale, width = assists(game).text_scale, prompt_width(control_name(game, button), label) + 20
    x, y = _LOW if width <= VIEW_WIDTH - _BESIDE * scale else (VIEW_WIDTH / 2, VIEW_HEIGHT - _ROW_HEIGHT * scale)
    feet = (to_view(frame, *one.position) for one in (game.player, *(foe.entity for foe in foes)))
    hides = any(abs(at_x - x) < width * scale / 2 + 8 and -12 < at_y - y < 36 for at_x, at_y in feet)
    hint_plate(game, frame, label, button, (x, y), edge=theme.ACCENT, alpha=0.35 if hides else 1)


def _primer_to_teach(game: Game, run: Run, foes: list[Foe]) -> tuple[Puddle, Point] | None:
    """One of a sort never used, if the player is near it or a foe stands in its puddle."""
    learnt = game.state(ArcanaState).learnt
    if Button.ATTACK.name not in learnt:
        return None
    for puddle in puddles(game, current_grid(game)):
        if puddle.pool.id not in learnt and not surge_on(run, puddle):
            for stand in puddle.primers:
                if math.dist(stand, game.player.position) < _PRIMER_WITHIN or (
                    on_screen(game, *stand) and any(cell_of(*foe.entity.position) in puddle.cells for foe in foes)
                ):
                    return puddle, stand
    return None


def draw_arrow(game: Game, frame: Frame, x: float, y: float, color: str) -> None:
    """It bobs, and points down at that place."""
    tip = y + 2 * math.sin(game.tick / 8)
    for width, paint in ((5, INK), (2.5, color)):
        for side in (-1, 1):
            frame.line((x + 6 * side, tip - 7), (x, tip), width, paint, 1, Layer.EFFECTS)


def _point_out(game: Game, frame: Frame, puddle: Puddle, stand: Point) -> None:
    """A ring and an arrow for the primer, and sparks that run from it to where it will act."""
    (x, y), beat = stand, math.sin(game.tick / 8)
    frame.circle(x, y + 4, 15 + beat, theme.ACCENT, 0.9, Layer.MARKS, inner=13 + beat, squash=0.5)
    draw_arrow(game, frame, x, y - 19, theme.ACCENT)
    for ember in range(_EMBERS):
        way = (game.tick / 70 + ember / _EMBERS) % 1
        at = x + (puddle.middle.x - x) * way, y + (puddle.middle.y - y) * way
        frame.circle(*at, 1.5 + 1.5 * way, puddle.pool.surge_light, min(1, 3 * (1 - way)), Layer.MARKS)
