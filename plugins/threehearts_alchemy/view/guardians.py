"""Draws the guardians' seals, and the name, wounds and clue of the one that is being fought."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, ticks
from threehearts_alchemy.creature_state import Seal
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.units import METRE
from threehearts_alchemy.rules.guardians import spot_of, wounds_of
from threehearts_alchemy.rules.seals import holds
from threehearts_alchemy.state import Expedition, Flesh
from threehearts_art import INK
from threehearts_ui import assists, bar, enlarged, fit_text, prompt, theme
from threehearts_world import WorldState, draw_banner, noise, to_view

_CHALK, _GLOW = "#fec3e5", "#af73c9"
_GLYPH, _FADES = 14, 70
_CLUE_AFTER, _CLUE_GLANCES = ticks(20), 3
_BAR, _MIDDLE = 180, VIEW_WIDTH / 2


def draw_seals(game: Game, frame: Frame, run: Expedition) -> None:
    clock = game.state(WorldState).clock
    for seal in run.seals:
        gone = 0 if holds(game, seal) else 1 if seal.broken_at is None else (clock - seal.broken_at) / _FADES
        if gone < 1 and -_GLYPH < seal.y - frame.camera[1] < VIEW_HEIGHT + _GLYPH:
            _draw_seal(frame, seal, clock, gone)


def _draw_seal(frame: Frame, seal: Seal, clock: int, gone: float) -> None:
    """A band of chalk signs between two rules. Light runs along it towards the guardian."""
    left, y = frame.camera[0], round(seal.y)
    frame.rect(left, y, VIEW_WIDTH, 11, INK, 0.45 * (1 - gone), Layer.EFFECTS)
    for row in (0, 10):
        frame.rect(left, y + row, VIEW_WIDTH, 1, _GLOW if row else _CHALK, 0.9 * (1 - gone) ** 3, Layer.EFFECTS)
    for index in range(int(left // _GLYPH), int((left + VIEW_WIDTH) // _GLYPH) + 1):
        x, down = index * _GLYPH, y + 3 + 50 * gone * gone * (0.3 + noise(index))
        shine = max(0, math.sin(abs(x - seal.post[0]) / 50 + clock / 16)) ** 3
        sign = int(noise(index + 0.5) * 6) % 6
        frame.sprite("alchemy:seal", x, down + 5, time=sign, layer=Layer.EFFECTS, alpha=(0.5 + shine / 2) * (1 - gone))
        if index % 8 == 0:
            frame.light(x, y, 60, _GLOW, 1.3 * (1 - gone))


def draw_guardian_hud(game: Game, frame: Frame, run: Expedition) -> None:
    player, clock = game.player, game.state(WorldState).clock
    for seal in run.seals:
        if abs(player.y - seal.y) > VIEW_HEIGHT or not holds(game, seal):
            continue
        creature, entity = game.content.of(Creature)[seal.guardian], game.entities.get(seal.uid)
        guards = creature.guards
        assert guards
        if player.y == seal.y:
            arrow = "→" if seal.post[0] > player.x else "←"
            label = game.text("alchemy.sealed", name=creature.name)
            prompt(frame, arrow, label, *to_view(frame, player.x, player.y + 18))
        if entity is None or seal.met_at is None or abs(player.x - seal.post[0]) > (guards.range_metres + 12) * METRE:
            continue
        wounds, age = wounds_of(entity, guards), clock - seal.met_at
        draw_banner(frame, creature.name, guards.about, age, top=60, scale=assists(game).text_scale)
        puzzled = not wounds and (age > _CLUE_AFTER or seal.glanced >= _CLUE_GLANCES)
        with enlarged(game, frame, _MIDDLE, 0):
            _draw_bar(game, frame, creature.name, guards.wounds, wounds, guards.clue if puzzled else "")
        if puzzled and not game.component(entity, Flesh).mind.reeling:
            spot = spot_of(entity, guards)
            x, y, radius = spot.left + spot.width / 2, spot.top + spot.height / 2, spot.width / 2
            for quarter in range(4):
                start = clock / 40 + quarter * math.tau / 4
                frame.circle(x, y, radius, theme.ACCENT, 0.8, inner=radius - 1, start=start, sweep=0.7)


def _draw_bar(game: Game, frame: Frame, name: str, lives: int, wounds: int, clue: str) -> None:
    wide = _BAR / assists(game).text_scale ** 2  # Larger text leaves less room between the corners.
    fit_text(frame, name, _MIDDLE, 4, 9, width=wide + 40, align="center", bold=True, outline=True)
    for life in range(lives):
        left = round(_MIDDLE - wide / 2 + life * wide / lives + 3)
        bar(frame, left, 20, max(2, round(wide / lives - 6)), 5, life < lives - wounds, _GLOW)
    if clue:
        text = f"{game.text('alchemy.only_a_reaction')} {clue}"
        fit_text(frame, text, _MIDDLE, 30, 8, theme.ACCENT, width=wide + 110, height=26, align="center", outline=True)
