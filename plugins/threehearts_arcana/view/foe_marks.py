"""What shows a monster's trick at a glance: its shield's cover, a healer's thread, and an elite's affix."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.rules.shields import raised_shield
from threehearts_arcana.view.outlines import outline
from threehearts_art import INK, RAMPS, text_width
from threehearts_ui import assists
from threehearts_world import Body, Effect, draw_effect, to_view

_STEEL, _GREEN = RAMPS["steel"], RAMPS["green"]
_PLATES = 5
_BEAD_SPACING = 7


def draw_shield(game: Game, frame: Frame, foe: Foe) -> None:
    """A row of plates on the floor, on the side that is covered. They darken from the ends as it wears."""
    entity, monster, mind = foe
    if not (shield := raised_shield(game, monster, mind)):
        return
    step, radius = math.radians(shield.arc) / _PLATES, monster.radius + 9
    facing, worn = game.component(entity, Body).facing, mind.shield_wear / shield.endures
    x, y = entity.position
    first = facing - step * _PLATES / 2
    frame.circle(x, y, radius + 1, INK, 0.9, Layer.MARKS, inner=radius - 4, start=first, sweep=step * _PLATES)
    for plate in range(_PLATES):
        color = _STEEL[4] if 1 - worn > abs(plate - _PLATES // 2) / 3 + 0.1 else _STEEL[1]
        start = first + step * (plate + 0.08)
        frame.circle(x, y, radius, color, 1, Layer.MARKS, inner=radius - 3, start=start, sweep=step * 0.84)


def draw_mending(game: Game, frame: Frame, foe: Foe) -> None:
    """Beads run down a thread to the patient, and a ring at the healer's feet fills as its timer."""
    entity, monster, mind = foe
    radius, done = monster.radius + 6, 1 - mind.timer / mind.started if mind.started else 1
    frame.circle(entity.x, entity.y, radius + 1, INK, 0.8, Layer.MARKS, inner=radius - 3, squash=0.6)
    frame.circle(
        *entity.position, radius, _GREEN[3], 1, Layer.MARKS, inner=radius - 2, sweep=done * math.tau, squash=0.6
    )
    if not (patient := game.entities.get(mind.ally or 0)):
        return
    dx, dy = patient.x - entity.x, patient.y - entity.y
    beads = min(40, int(math.hypot(dx, dy) / _BEAD_SPACING))
    for bead in range(beads):
        share = (bead + game.tick / 8 % 1) / beads
        x, y = round(entity.x + dx * share), round(entity.y - 14 + dy * share - 12 * math.sin(share * math.pi))
        frame.rect(x - 2, y - 2, 4, 4, _GREEN[0], 1, Layer.EFFECTS)
        frame.rect(x - 1, y - 1, 2, 2, _GREEN[4 if share < done else 2], 1, Layer.EFFECTS)
    frame.sprite("arcana:badge_healer", patient.x, patient.y - 10 - 8 * done, layer=Layer.EFFECTS, alpha=0.4 + done)


def draw_affix(game: Game, frame: Frame, foe: Foe, affix: Affix, body: Frame.Sprite, lift: float) -> None:
    entity, monster, _ = foe
    outline(frame, body, affix.color, Layer.ACTORS)
    if affix.aura:
        aura = game.content.of(Effect)[affix.aura]
        progress, middle = game.tick / TICKS_PER_SECOND / aura.duration, entity.y - lift - monster.height / 2
        draw_effect(frame, aura, entity.x, middle, progress, -math.pi / 2, 1, entity.uid, repeat=True)
    name, size = str(affix.name), min(64, 8 * assists(game).text_scale)
    x, y = to_view(frame, entity.x, entity.y - lift - monster.height - (13 if foe.mind.statuses else 4))
    left = round(x - (text_width(name, size) + 14) / 2)
    frame.sprite(affix.icon, left + 5, y, layer=Layer.SCREEN)
    frame.text(name, left + 13, y - size - 3, size, affix.color, bold=True, outline=True)
