"""Arcana's overlays for developers: hitboxes, and what each monster is deciding."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, Overlay, Verb, maths
from threehearts_arcana.kinds.monsters import MonsterCondition, Situation
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.hero import is_dodging
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit, foes_of
from threehearts_arcana.state import Zone, run_of
from threehearts_arcana.view.telegraphs import fill_zone
from threehearts_art import text_width
from threehearts_ui import Rect, box, theme
from threehearts_world import WorldState, current_grid, on_screen, to_view

_HURTBOX, _SAFE, _HOSTILE, _FRIENDLY = theme.GOOD, "#9da4b8", "#ff4d6d", "#54cdc8"
_TREES_SHOWN, _SMALL, _ROW = 3, 6, 8


def _outline(frame: Frame, zone: Zone, color: str) -> None:
    fill_zone(frame, zone, color, 0.22, Layer.EFFECTS)
    if zone.length:
        dx, dy = -maths.sin(zone.angle) * zone.width / 2, maths.cos(zone.angle) * zone.width / 2
        x, y = zone.point_at(zone.length)
        corners = [(zone.x + dx, zone.y + dy), (x + dx, y + dy), (x - dx, y - dy), (zone.x - dx, zone.y - dy)]
        for index, corner in enumerate(corners):
            frame.line(corners[index - 1], corner, 1, color)
        return
    start = zone.angle - zone.arc / 2
    for radius in filter(None, (zone.radius, zone.inner)):
        frame.circle(zone.x, zone.y, radius, color, inner=max(0, radius - 1), start=start, sweep=zone.arc)
    for angle in (start, start + zone.arc) if zone.arc < math.tau else ():
        edge = Zone(zone.x, zone.y, angle)
        frame.line(edge.point_at(zone.inner), edge.point_at(zone.radius), 1, color)


def _draw_hitboxes(game: Game, frame: Frame) -> None:
    if not in_a_chapter(game):
        return
    run = run_of(game)
    safe = is_dodging(game, run.hero) or run.hero.safe_for or run.hero.guarded_for
    _outline(frame, Zone(*game.player.position, radius=tuning(game).hurt_radius), _SAFE if safe else _HURTBOX)
    for foe in foes_of(game):
        _outline(frame, Zone(*foe.entity.position, radius=foe.monster.radius), _HURTBOX if can_be_hit(foe) else _SAFE)
    for cut in run.cuts:
        if 0 <= cut.age <= cut.lasts:
            _outline(frame, cut.zone, _FRIENDLY)
    for blow in run.blows:
        if not blow.spent and (hitbox := blow.hitbox()):
            _outline(frame, hitbox, _HOSTILE)


def _worded(verb: Verb) -> str:
    values = [getattr(verb, field) for field in type(verb).model_fields if field in verb.model_fields_set]
    words = (f"{value:g}" if isinstance(value, float) else str(value) for value in values)
    return " ".join(words).removeprefix("arcana:")[:36]


def _holds(condition: MonsterCondition, situation: Situation) -> bool:
    try:
        return condition.holds(situation)
    except Exception:  # One that draws a random number cannot be asked while drawing. The rules report real faults.
        return False


def _tree(game: Game, foe: Foe) -> list[tuple[str, str]]:
    """Each row of the decision tree, bright while its condition holds, and each attack that is cooling down."""
    situation, now = Situation(game, current_grid(game), *foe), game.state(WorldState).time
    rows = [
        (f"{_worded(row.condition)} → {_worded(row.action)}", _HURTBOX if _holds(row.condition, situation) else _SAFE)
        for row in foe.monster.decision_tree
    ]
    waits = [(id, (at - now) / TICKS_PER_SECOND) for id, at in foe.mind.ready_at.items() if at > now]
    return rows + [(f"{id} +{left:.1f}s", theme.MUTED) for id, left in waits]


def _free_place(taken: list[Rect], lefts: tuple[float, ...], top: float, width: float, height: float) -> Rect:
    """The nearest place on screen that covers no other label, if there is one."""
    places = [
        Rect(
            min(max(2, left), VIEW_WIDTH - width - 2), min(max(2, top + shift), VIEW_HEIGHT - height - 2), width, height
        )
        for shift in (0, -20, 20, -40, 40, -70, 70)
        for left in lefts
    ]
    place = min(places, key=lambda place: any(map(place.overlap, taken)))
    taken.append(Rect(place.left - 2, place.top - 2, width + 4, height + 4))
    return place


def _draw_decisions(game: Game, frame: Frame) -> None:
    foes = [foe for foe in foes_of(game) if on_screen(game, *foe.entity.position)] if in_a_chapter(game) else []
    foes.sort(key=lambda foe: (foe.monster.fixture, math.dist(foe.entity.position, game.player.position)))
    taken: list[Rect] = []
    for rank, foe in enumerate(foes):
        entity, monster, mind = foe
        if mind.pace:
            frame.line(entity.position, Zone(*entity.position, mind.heading).point_at(24 * mind.pace), 1, theme.ACCENT)
        doing = f"{mind.mode} {mind.attack or ''}" if mind.mode == "attacking" else mind.mode
        timer = "" if mind.mode == "free" else f" {max(0, mind.timer) / TICKS_PER_SECOND:.1f}s"
        rows = [(f"#{entity.uid} {doing}{timer}", theme.ACCENT)]
        rows += _tree(game, foe) if rank < _TREES_SHOWN and not monster.fixture else []
        width = max(text_width(text, _SMALL) for text, _ in rows) + 8
        middle, top = to_view(frame, entity.x, entity.y - monster.height)
        beside, height = (middle + monster.radius + 8, middle - monster.radius - 8 - width), len(rows) * _ROW + 5
        # First the side away from the player, which leaves the fight in view.
        x, y, _, _ = _free_place(taken, beside if entity.x >= game.player.x else beside[::-1], top, width, height)
        corner = min(max(x, middle), x + width), y + 4
        frame.line(to_view(frame, *entity.position), corner, 0.5, theme.MUTED, 0.7, Layer.SCREEN)
        box(frame, x, y, width, height, alpha=0.92)
        for index, (text, color) in enumerate(rows):
            frame.text(text, round(x) + 4, y + 2 + index * _ROW, _SMALL, color)


OVERLAYS = (Overlay("hitboxes", _draw_hitboxes), Overlay("decisions", _draw_decisions))
