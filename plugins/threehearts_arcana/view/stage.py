"""Draws a chapter: the place, the fighters and what they throw."""

import math
from functools import partial

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, ticks
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.monsters import monster_of
from threehearts_arcana.rules.bag import count_of, items
from threehearts_arcana.rules.hidden_rooms import leads_to, unfound
from threehearts_arcana.rules.monster_ai import Foe, foes_of
from threehearts_arcana.rules.rewards import spots
from threehearts_arcana.rules.rooms import traps
from threehearts_arcana.state import Blow, Run, run_of
from threehearts_arcana.view.doors import draw_doors
from threehearts_arcana.view.hero import draw_hero
from threehearts_arcana.view.hero_attacks import draw_cut
from threehearts_arcana.view.hud import draw_hud
from threehearts_arcana.view.pools import draw_pools
from threehearts_arcana.view.statuses import draw_statuses, tint_of
from threehearts_arcana.view.telegraphs import draw_rim_on_top, draw_telegraph
from threehearts_art import INK, RAMPS, WHITE
from threehearts_hub import draw_residents
from threehearts_world import (
    TILE,
    Effect,
    Grid,
    WorldState,
    avatar,
    draw_actor,
    draw_effect,
    draw_place,
    draw_spots,
    on_screen,
    shine,
)

_HIDDEN_RADIUS = 64  # A wider warning shows round any monster.
_VIOLET, _TEAL = RAMPS["violet"], RAMPS["teal"]


def draw(game: Game, frame: Frame) -> None:
    grid, run, foes = draw_place(game, frame), run_of(game), foes_of(game)
    draw_pools(game, frame, grid, run)
    if grid.map.tiled:
        draw_doors(game, frame, grid)
    _draw_rewards(game, frame, grid, run)
    _draw_draughts(game, frame, grid)
    draw_residents(game, frame)
    for cut in () if "story:dialogue" in game.panels else run.cuts:  # First, so that no warning is covered.
        draw_cut(frame, cut)
    for blow in run.blows:
        draw_telegraph(frame, blow)
        if blow.motion == "shot" and blow.age >= blow.warning:
            _draw_shot(game, frame, blow)
    live = [foe.entity.position for foe in foes if foe.monster.fixture]
    for trap, place in traps(game, grid):
        if place not in live and abs(place.y - game.player.y) < VIEW_HEIGHT:
            frame.sprite(trap.sprite, place.x, place.y + 3, time=game.tick / TICKS_PER_SECOND, depth=place.y)
    for foe in foes:
        _draw_foe(game, frame, foe)
    _draw_hero(game, frame, run, foes)
    if game.state(WorldState).slowed:
        left, top = frame.camera
        frame.rect(left, top, VIEW_WIDTH, VIEW_HEIGHT, _TEAL[1], 0.12, Layer.MARKS)
    draw_spots(game, frame, spots(game, grid, run))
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
    if run.stage == "reward" or run.picks_owed:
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


def _draw_hero(game: Game, frame: Frame, run: Run, foes: list[Foe]) -> None:
    player, sprite = game.player, avatar(game).sprite
    draw_hero(game, frame, run)
    if any(_covers(foe, player.x, player.y) for foe in foes):
        for blow in run.blows:
            zone = blow.zone
            if blow.age < blow.warning and 0 < zone.radius < _HIDDEN_RADIUS and zone.touches(*player.position, TILE):
                draw_rim_on_top(frame, zone)
        frame.sprite(sprite, player.x, player.y + 3, layer=Layer.EFFECTS, color=_TEAL[4], alpha=0.55, flash=True)


def _covers(foe: Foe, x: float, y: float) -> bool:
    """Whether a large monster hides someone standing there."""
    return abs(x - foe.entity.x) < foe.monster.radius * 1.6 and 0 < foe.entity.y - y < foe.monster.height - 16


def _draw_foe(game: Game, frame: Frame, foe: Foe) -> None:
    entity, monster, mind = foe
    sprite, elapsed = monster.phase(mind.phase).sprite or monster.sprite, mind.started - mind.timer
    progress = elapsed / mind.started if mind.started else 1
    if mind.mode == "arriving":
        _draw_arrival(frame, foe, sprite, progress)
        return
    pose, squash, attack = None, 0.0, monster.attack(mind.attack)
    if mind.mode == "attacking" and attack:
        winding = elapsed < ticks(attack.telegraph_duration)
        pose = attack.pose if winding else "strike"
        squash = (-0.1 if mind.height else 0.12 * elapsed / ticks(attack.telegraph_duration)) if winding else -0.1
    elif mind.mode == "recovering":
        pose = "strike" if progress < 0.75 else None
    elif mind.mode == "changing":
        pose, squash = "roar", 0.03 * math.sin(elapsed * 0.9)
        radius = monster.height * 0.62 + math.sin(elapsed * 0.2)
        frame.circle(entity.x, entity.y - monster.height * 0.42, radius, _TEAL[4], 0.9, inner=radius - 1.5)
        frame.circle(entity.x, entity.y - monster.height * 0.42, radius, _TEAL[3], 0.16)
    tint = "#ffffff" if monster.type == "boss" else tint_of(game, mind)  # A boss is seldom without a status.
    lift = mind.height + (5 + 2 * math.sin(game.tick / 11 + entity.uid) if monster.flying else 0)
    draw_actor(
        game,
        frame,
        entity,
        sprite,
        pose=pose,
        shadow=0 if monster.fixture else monster.radius,
        height=lift,
        squash=squash * min(1, 12 / monster.radius),
        tint=tint,
    )
    draw_statuses(game, frame, entity, mind, monster.height + lift)
    if embrace := monster.embrace:
        share = mind.embraced / ticks(embrace.seconds)
        frame.circle(entity.x, entity.y, embrace.range, _VIOLET[3], 0.5, Layer.MARKS, inner=embrace.range - 1)
        frame.circle(
            entity.x,
            entity.y,
            embrace.range,
            _VIOLET[4],
            1,
            Layer.MARKS,
            inner=embrace.range - 3,
            start=-math.pi / 2,
            sweep=share * math.tau,
        )
    if monster.light:
        shine(game, frame, monster.light, entity.x, entity.y - lift, entity.uid)
    else:
        frame.light(entity.x, entity.y - lift - 8, monster.radius * 6, WHITE, 1.05)  # No monster hides in the dark.
    if monster.type != "boss" and entity.hp < entity.max_hp:
        width = round(monster.radius * 2.5)
        x, y = round(entity.x - width / 2), round(entity.y - monster.height - lift)
        frame.rect(x - 1, y - 1, width + 2, 4, INK, 1, Layer.EFFECTS)
        frame.rect(x, y, math.ceil(width * min(1, entity.hp / entity.max_hp)), 2, "#fb575e", 1, Layer.EFFECTS)


def _draw_arrival(frame: Frame, foe: Foe, sprite: str, progress: float) -> None:
    x, y = foe.entity.position
    radius = foe.monster.radius + 7
    frame.circle(x, y, radius * progress, _VIOLET[0], 0.7, Layer.MARKS, squash=0.5)
    for third in range(3):
        start = progress * 5 + third * math.tau / 3
        frame.circle(
            x, y, radius + 1, _VIOLET[3], 1, Layer.MARKS, inner=radius - 1.5, start=start, sweep=1.5, squash=0.5
        )
    frame.light(x, y, radius * 4, _VIOLET[3], 1.3)
    rise = max(0.0, progress * 2 - 1)
    frame.sprite(
        sprite,
        x,
        y + 3,
        layer=Layer.EFFECTS,
        scale=(0.4 + 0.6 * rise, rise),
        color=_VIOLET[2],
        alpha=rise * 0.8,
        flash=True,
    )


def _draw_shot(game: Game, frame: Frame, blow: Blow) -> None:
    source, zone = game.entities.get(blow.source), blow.zone
    attack = monster_of(game, source).attack(blow.attack) if source else None
    if attack:
        x, y = zone.point_at(blow.front)
        frame.line(zone.point_at(max(0, blow.front - 22)), (x, y), 2, RAMPS["danger"][2], 0.5)
        frame.sprite(attack.shot, x, y, time=blow.age / TICKS_PER_SECOND, layer=Layer.EFFECTS, angle=zone.angle)
