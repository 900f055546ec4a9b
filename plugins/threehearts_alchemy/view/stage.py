"""Draws the cave and all that is in it."""

import math
from functools import partial
from typing import TYPE_CHECKING

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Content, Frame, Game, Layer, ticks
from threehearts_alchemy.kinds.caves import Band, bands_of
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, METRE
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.rules.expedition import KINDLES_AT, LEAVES_AT
from threehearts_alchemy.rules.finds import wand_of
from threehearts_alchemy.rules.fixtures import fixtures_near
from threehearts_alchemy.rules.hero import hand_of
from threehearts_alchemy.rules.loading import is_loading, matter_of
from threehearts_alchemy.state import AlchemyState, Expedition, Flesh, band_at
from threehearts_alchemy.view.bodies import draw_body
from threehearts_alchemy.view.caches import draw_caches
from threehearts_alchemy.view.creatures import draw_creatures
from threehearts_alchemy.view.guardians import draw_guardian_hud, draw_seals
from threehearts_alchemy.view.hud import draw_hud
from threehearts_alchemy.view.last_experiment import draw_apparatus, draw_slate
from threehearts_alchemy.view.pencil_line import draw_line
from threehearts_alchemy.view.risks import draw_barrier, draw_crack
from threehearts_alchemy.view.timbers import draw_timbers
from threehearts_art import INK
from threehearts_ui import assists, dim
from threehearts_world import Effect, WorldState, avatar, draw_effect, draw_effects, noise, shine

if TYPE_CHECKING:
    from threehearts_alchemy.rules.matter import Matter
    from threehearts_alchemy.view.canvas import Canvas

_SQUASH_TICKS, _FADE_TICKS = 9, 24
_MOTES = 26


def draw(game: Game, frame: Frame) -> None:
    run, world = game.state(AlchemyState).run, game.state(WorldState)
    if run is None or run.grid is None or is_loading(game):
        dim(frame, 1)
        return
    bands = bands_of(game.content)
    band = game.content.of(Band).get(band_at(run, world.camera_y), bands[0])
    tremor = 0 if game.paused else world.shake
    x = world.camera_x + (noise(world.clock) - 0.5) * 2 * tremor
    y = world.camera_y + (noise(world.clock + 0.5) - 0.5) * 2 * tremor
    frame.look(x - VIEW_WIDTH / 2, y - VIEW_HEIGHT / 2, band.ambient)
    cloud = min(1, run.hero.clouded / ticks(tuning(game).exposure.cloud_time / 2))
    _draw_cells(game, frame, run, bands, cloud)
    _draw_daylight(frame, run)
    draw_timbers(game, frame, 1 - cloud)
    _draw_fixtures(game, frame, run, 1 - cloud)
    draw_caches(game, frame, run, 1 - cloud)
    if run.line:
        draw_line(game, frame, run.line)
    draw_seals(game, frame, run)
    draw_apparatus(game, frame, run)
    draw_creatures(game, frame, 1 - cloud * 0.85)
    _draw_player(game, frame, run)
    _draw_missiles(frame, run)
    _draw_motes(frame, world.clock, band.motes)
    draw_effects(game, frame)
    if run.stage == "afoot" and not game.paused:
        draw_hud(game, frame, run, band)
        draw_guardian_hud(game, frame, run)
        draw_slate(game, frame, run)
    if world.clock < _FADE_TICKS and not game.paused:
        dim(frame, 1 - world.clock / _FADE_TICKS)
    elif run.stage == "bottom" and (left := run.stage_began + LEAVES_AT - world.clock) < 2 * _FADE_TICKS:
        frame.rect(
            0, 0, VIEW_WIDTH, VIEW_HEIGHT, "#fff3b8" if assists(game).blinks else INK, 1 - left / (2 * _FADE_TICKS)
        )


def make_canvas(content: Content, matter: "Matter") -> "Canvas":
    from threehearts_alchemy.view.canvas import Canvas  # It pulls in numba.

    return Canvas(matter.laws, bands_of(content))


def _draw_cells(game: Game, frame: Frame, run: Expedition, bands: list[Band], cloud: float) -> None:
    matter, clock = matter_of(game), game.state(WorldState).clock
    canvas = game.cached(("alchemy:canvas", *matter.laws.palette), lambda: make_canvas(game.content, matter))
    left, top = int(frame.camera[0] // CELL), int(frame.camera[1] // CELL)
    canvas.look(matter, left, top)
    tops = [y for _, y in run.band_tops][: len(bands)]
    paint = partial(canvas.paint, frame, tops, clock, cloud, middle_of(game, game.player))
    version = (id(matter), game.tick if not game.paused else None, clock, left, top)
    frame.picture("alchemy:cells", paint, left * CELL, top * CELL, version=version, scale=CELL)
    for x, y, amount, color in canvas.lights():
        frame.light(x, y, 50 + 95 * amount**0.5, color, 1.0 + 0.75 * amount**0.3)


def _draw_daylight(frame: Frame, run: Expedition) -> None:
    x, floor = run.forks[0].at
    if frame.camera[1] < floor and abs(frame.camera[0] + VIEW_WIDTH / 2 - x) < VIEW_WIDTH:
        frame.light(x, floor - 9 * METRE, 190, "#d8ecff", 1.7)
        top = floor - 14 * METRE
        for half in (10, 18, 26):
            corners = ((x - half * 0.7, top), (x + half * 0.7, top), (x + half * 2, floor), (x - half * 1.4, floor))
            frame.quad(corners, "#d8ecff", 0.045, Layer.MARKS)


def _draw_fixtures(game: Game, frame: Frame, run: Expedition, alpha: float) -> None:
    world = game.state(WorldState)
    seconds = world.clock / TICKS_PER_SECOND
    for thing, fixture in fixtures_near(game, (world.camera_x, world.camera_y), VIEW_WIDTH * 0.7, VIEW_HEIGHT * 0.85):
        seed, pose = thing.x * 0.37 + thing.y, "idle"
        if fixture.id == tuning(game).goal and run.stage == "bottom" and world.clock - run.stage_began > KINDLES_AT:
            pose, grown = "lit", min(1, (world.clock - run.stage_began - KINDLES_AT) / 100)
            frame.light(thing.x, thing.y - 3 * METRE, 150 + 280 * grown, "#ffe0a8", 1.5 + 0.5 * grown)
        flip = noise(seed) < 0.5 and pose == "idle" and fixture.id != tuning(game).goal
        frame.sprite(
            fixture.sprite, thing.x, thing.y + 1, pose, seconds + seed, layer=Layer.GROUND, flip=flip, alpha=alpha
        )
        if fixture.light:
            shine(game, frame, fixture.light, thing.x, thing.y, seed)
        if effect := game.content.of(Effect).get(fixture.effect or ""):
            at = (thing.x, thing.y + fixture.spout)
            draw_effect(frame, effect, *at, seconds / effect.duration + seed, -math.pi / 2, 1, seed, repeat=True)


def _draw_player(game: Game, frame: Frame, run: Expedition) -> None:
    hero, player, clock = run.hero, game.player, game.state(WorldState).clock
    flesh, look, (x, y) = game.component(player, Flesh), avatar(game), middle_of(game, player)
    frame.light(x, y, 210, "#fff2e0", 1.35)
    if run.stage == "down":
        since = (clock - run.stage_began) / TICKS_PER_SECOND
        frame.sprite(look.sprite, player.x, player.y + 1, "down", since, flip=flesh.facing < 0)
        return
    aloft = hero.airborne > 4
    pose = "dash" if aloft and (flesh.submerged or abs(flesh.vx) > 50) else "walk" if abs(flesh.vx) > 12 else "idle"
    landed = max(0, 1 - (clock - hero.landed_at) / _SQUASH_TICKS)
    draw_body(game, frame, player, look.sprite, f"{pose}_side", 0.25 * landed - 0.12 * hero.rising)
    hand_x, hand_y = hand_of(game)
    kick = 3 * (hero.recharge / ticks(wand_of(game, hero).recharge)) ** 4
    at = (hand_x - math.cos(hero.aim) * kick, hand_y - math.sin(hero.aim) * kick)
    frame.sprite("alchemy:wand", *at, "spent" if hero.recharge else "idle", angle=hero.aim, depth=player.y + 2)
    if hero.hovering and (effect := game.content.of(Effect).get("alchemy:hovering")):
        draw_effect(frame, effect, player.x, player.y, clock / ticks(effect.duration), math.pi / 2, 1, 3, repeat=True)
    draw_crack(game, frame, hero)
    if hero.barrier:
        draw_barrier(game, frame, player, hero)


def _draw_missiles(frame: Frame, run: Expedition) -> None:
    for missile in run.missiles:
        x, y, dx, dy = missile.x, missile.y, missile.vx / TICKS_PER_SECOND, missile.vy / TICKS_PER_SECOND
        frame.line((x - dx * 3.5, y - dy * 3.5), (x, y), 1.5, missile.color, 0.55)
        frame.circle(x, y, 5, missile.color, 0.3)
        frame.circle(x, y, 2.8, missile.color)
        frame.rect(x - 1, y - 1, 2, 2, "#fffbea", 1, Layer.EFFECTS)
        frame.light(x, y, 64, missile.color, 1.7)


def _draw_motes(frame: Frame, clock: int, color: str) -> None:
    left, top = frame.camera
    for mote in range(_MOTES):
        drift = clock * (0.04 + 0.1 * noise(mote + 0.3))
        x = (noise(mote + 1) * VIEW_WIDTH + drift + 9 * math.sin(clock / 70 + mote) - left) % VIEW_WIDTH
        y = (noise(mote + 100) * VIEW_HEIGHT + drift * 0.8 - top) % VIEW_HEIGHT
        alpha = round(0.35 + 0.3 * math.sin(clock / 45 + mote * 2), 1)
        frame.rect(left + int(x), top + int(y), 1, 1, color, alpha, Layer.EFFECTS)
