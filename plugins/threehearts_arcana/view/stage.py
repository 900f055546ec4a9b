"""Draws a chapter: the place, the fighters and what they throw."""

import math
from functools import partial

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, ticks
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.rules.bag import count_of, items
from threehearts_arcana.rules.hidden_rooms import leads_to, unfound
from threehearts_arcana.rules.impacts import attack_of
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.rewards import spots
from threehearts_arcana.rules.rooms import traps
from threehearts_arcana.state import Blow, Run, run_of
from threehearts_arcana.view.arches import draw_passage, draw_signs, draw_ways
from threehearts_arcana.view.boss_rules import draw_arena
from threehearts_arcana.view.build_hud import draw_on_hero
from threehearts_arcana.view.doors import draw_doors
from threehearts_arcana.view.finding_the_hero import keep_in_sight
from threehearts_arcana.view.foes import draw_fallen, draw_foe
from threehearts_arcana.view.gloom import draw_gloom
from threehearts_arcana.view.hero import draw_hero
from threehearts_arcana.view.hero_attacks import draw_cut
from threehearts_arcana.view.hud import draw_hud
from threehearts_arcana.view.impacts import draw_impacts
from threehearts_arcana.view.pools import draw_pools
from threehearts_arcana.view.telegraphs import draw_telegraph
from threehearts_arcana.view.yard import draw_yard
from threehearts_art import INK, RAMPS
from threehearts_hub import draw_residents
from threehearts_world import (
    Effect,
    Grid,
    WorldState,
    draw_effect,
    draw_place,
    draw_spots,
    on_screen,
)

_TEAL = RAMPS["teal"]


def draw(game: Game, frame: Frame) -> None:
    grid, run, foes = draw_place(game, frame), run_of(game), foes_of(game)
    draw_pools(game, frame, grid, run)
    draw_arena(game, frame, run, foes)
    if grid.map.tiled:
        draw_doors(game, frame, grid)
    _draw_rewards(game, frame, grid, run)
    _draw_draughts(game, frame, grid)
    draw_residents(game, frame)
    draw_yard(game, frame, run)
    draw_ways(game, frame, grid, run)
    draw_gloom(game, frame, grid, run)
    for cut in () if "story:dialogue" in game.panels else run.cuts:  # First, so that no warning is covered.
        draw_cut(game, frame, cut)
    draw_impacts(game, frame, run)
    for blow in run.blows:
        draw_telegraph(frame, blow)
        if blow.motion == "shot" and blow.age >= blow.warning:
            _draw_shot(game, frame, blow)
    live = [foe.entity.position for foe in foes if foe.monster.fixture]
    for trap, place in traps(game, grid):
        if place not in live and abs(place.y - game.player.y) < VIEW_HEIGHT:
            frame.sprite(trap.sprite, place.x, place.y + 3, time=game.tick / TICKS_PER_SECOND, depth=place.y)
    for fallen in run.fallen:
        draw_fallen(game, frame, fallen)
    for foe in foes:
        draw_foe(game, frame, foe)
    others = len(frame.layers[Layer.ACTORS])
    draw_hero(game, frame, run)
    keep_in_sight(game, frame, run, others)
    draw_on_hero(game, frame, run)
    if game.state(WorldState).slowed:
        left, top = frame.camera
        frame.rect(left, top, VIEW_WIDTH, VIEW_HEIGHT, _TEAL[1], 0.12, Layer.MARKS)
    draw_signs(game, frame, grid, run)
    draw_spots(game, frame, spots(game, grid, run))
    draw_passage(game, frame, run)
    draw_hud(game, frame, run, foes)


def _draw_rewards(game: Game, frame: Frame, grid: Grid, run: Run) -> None:
    seconds = game.tick / TICKS_PER_SECOND
    for x, y in grid.places.get("chest", ()):
        if abs(x - game.player.x) > 2 * VIEW_WIDTH or abs(y - game.player.y) > 2 * VIEW_HEIGHT:
            continue
        frame.circle(x, y + 5, 14, INK, 0.4, Layer.GROUND, squash=0.4)
        frame.sprite("arcana:chest", x, y + 7, "open" if (x, y) in run.opened_chests else "shut", seconds, depth=y)
        frame.light(x, y - 4, 70, "#ffe2a0", 1.5)
    for hidden in grid.map.hidden_items:
        x, y = grid.map.middle(*hidden.position)
        if not count_of(game, hidden.item_id) and grid.tile_at(x, y).type != "wall":
            frame.sprite(items(game)[hidden.item_id].icon, x, y - 4 + math.sin(seconds * 2) * 2, layer=Layer.EFFECTS)
            frame.light(x, y, 70, "#fff0c8", 1.7)
    if run.stage == "reward" or run.offer:
        x, y = run.reward_at
        frame.circle(
            x,
            y,
            14 + math.sin(seconds * 3),
            _TEAL[3],
            0.7,
            Layer.MARKS,
            inner=12.5 + math.sin(seconds * 3),
            squash=0.45,
        )
        frame.sprite("arcana:memory", x, y - 8 + math.sin(seconds * 3) * 2, time=seconds, layer=Layer.EFFECTS)
        frame.light(x, y - 10, 110, _TEAL[4], 1.7)
    if run.route.visit:
        return
    x, y = grid.start("exit")
    frame.sprite(chapter_of(game).exit, x, y - 6, "open" if run.stage == "done" else "shut", seconds, depth=y - 16)
    if run.stage == "done":
        frame.light(x, y - 10, 190, "#fff0c8", 2)


def _draw_draughts(game: Game, frame: Frame, grid: Grid) -> None:
    """Dust blows from the passage to a room that has not been found."""
    effect = game.content.of(Effect).get("arcana:draught")
    for room in unfound(game, chapter_of(game)) if effect else ():
        passage = [at for at in grid.places.get("hidden_path", ()) if leads_to(game, room, *at)]
        mouth = min(passage, key=partial(math.dist, game.player.position), default=None)
        if effect and mouth and on_screen(game, *mouth):
            draw_effect(frame, effect, *mouth, game.tick / ticks(effect.duration), 0, 1, 0, repeat=True)


def _draw_shot(game: Game, frame: Frame, blow: Blow) -> None:
    zone = blow.zone
    if attack := attack_of(game, blow):
        x, y = zone.point_at(blow.front)
        frame.line(zone.point_at(max(0, blow.front - 22)), (x, y), 2, RAMPS["danger"][2], 0.5)
        frame.sprite(attack.shot, x, y, time=blow.age / TICKS_PER_SECOND, layer=Layer.EFFECTS, angle=zone.angle)
