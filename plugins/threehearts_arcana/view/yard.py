"""Draws the racks, the dummies and the barricade, and says what each weapon is for."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_arcana.kinds.yards import Barricade, Rack, yard_of
from threehearts_arcana.rules.bag import items
from threehearts_arcana.rules.weapons import held_weapon, moveset_of
from threehearts_arcana.rules.yard import BARRICADE, RACK_REACH, span_of, weapon_for
from threehearts_arcana.state import LONG_AGO, Run
from threehearts_arcana.view.held_weapon import held_sprite
from threehearts_art import INK, Sprite
from threehearts_ui import Rect, assists, control_name, draw_toast, prompt, theme, toast_size
from threehearts_world import WorldState, on_screen, tile_middle, to_view

_WOBBLE_TICKS = 24
_HINT_WITHIN = 130
_CARD_TOP = 112


def draw_yard(game: Game, frame: Frame, run: Run) -> None:
    yard = yard_of(game)
    if yard is None:
        return
    for rack in yard.racks:
        if on_screen(game, *tile_middle(*rack.at)):
            _draw_rack(game, frame, rack)
    for index, dummy in enumerate(yard.dummies, 1):
        (x, y), since = tile_middle(*dummy.at), _since_struck(game, run, BARRICADE - index)
        frame.circle(x, y + 2, dummy.radius, INK, 0.4, Layer.GROUND, squash=0.42)
        frame.sprite(dummy.sprite, x, y + 3, "struck" if since < _WOBBLE_TICKS else "idle", since / TICKS_PER_SECOND)
    if yard.barricade and run.yard.barricade:
        _draw_barricade(game, frame, run, yard.barricade)
    near = (rack for rack in yard.racks if _distance(game, rack) <= RACK_REACH and not game.paused and run.room == 0)
    if nearest := min(near, key=lambda rack: _distance(game, rack), default=None):
        _draw_card(game, frame, nearest)


def _distance(game: Game, rack: Rack) -> float:
    return math.dist(game.player.position, tile_middle(*rack.at))


def _since_struck(game: Game, run: Run, number: int) -> float:
    return game.state(WorldState).time - run.yard.struck_at.get(-number, -LONG_AGO)


def _draw_rack(game: Game, frame: Frame, rack: Rack) -> None:
    (x, y), weapon = tile_middle(*rack.at), weapon_for(game, rack)
    taken = weapon is held_weapon(game)
    frame.circle(x, y + 2, 10, INK, 0.4, Layer.GROUND, squash=0.42)
    frame.sprite(rack.sprite, x, y + 4, depth=y - 2)
    if sprite := held_sprite(game, weapon):
        up = y - 19 + round(1.4 * math.sin(game.tick / 24 + x))
        frame.sprite(sprite, x, up, angle=-math.pi / 2, alpha=0.22 if taken else 1, depth=y - 1)
    if not taken:
        frame.light(x, y - 20, 56, "#d8f0ff", 1.6)


def _draw_card(game: Game, frame: Frame, rack: Rack) -> None:
    sort, size = moveset_of(game, items(game)[rack.item]), 8 * assists(game).text_scale
    words = f"{sort.name}\n{sort.description}"
    width, height = toast_size(words, size=size, widest=300, indent=20)
    area = Rect(round((VIEW_WIDTH - width) / 2), _CARD_TOP, width, height + 4)
    draw_toast(frame, words, area, size=size, indent=20, edge=theme.ACCENT)
    frame.sprite(sort.icon, area.left + 14, area.middle.y + 7, layer=Layer.SCREEN)


def _draw_barricade(game: Game, frame: Frame, run: Run, barricade: Barricade) -> None:
    span, since = span_of(game, barricade), _since_struck(game, run, BARRICADE)
    x, foot = span.x + span.length / 2, span.y + span.width / 2
    if not run.yard.hits_left:
        frame.sprite(barricade.sprite, x, foot + 4, "down", layer=Layer.GROUND)
        return
    states = game.content.of(Sprite)[barricade.sprite].animation("idle")
    worn = int(len(states.frames) * max(0, 1 - run.yard.hits_left / barricade.hits) + 0.01)
    shudder = 2 * math.cos(since * 1.6) * max(0, 1 - since / _WOBBLE_TICKS)
    frame.sprite(barricade.sprite, x + shudder, foot + 1, time=states.time_of(worn), depth=foot - 2)
    if math.dist(game.player.position, (x, foot)) < _HINT_WITHIN and not game.paused:
        prompt(frame, control_name(game, Button.ATTACK), barricade.hint, *to_view(frame, x, foot - 52))
