"""Draws the player in a chapter."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, ticks
from threehearts_arcana.rules.hero import current_move
from threehearts_arcana.state import Run
from threehearts_arcana.view.statuses import draw_statuses, tint_of
from threehearts_art import RAMPS
from threehearts_world import (
    Body,
    avatar,
    draw_actor,
    facing_tag,
)

_VIOLET, _TEAL = RAMPS["violet"], RAMPS["teal"]


def draw_hero(game: Game, frame: Frame, run: Run) -> None:
    hero, player, sprite = run.hero, game.player, avatar(game).sprite
    pose, time, squash = None, None, 0.0
    if hero.mode == "down":
        pose, time = "down", hero.age / TICKS_PER_SECOND
    elif hero.mode == "dashing":
        pose, squash = "dash", 0.12 * math.cos(2 * hero.aim)
        _draw_dash_trail(game, frame, sprite, hero.dash_from)
    elif move := current_move(game, hero):
        pose = move.pose if hero.released else "windup"
        squash = -0.1 * max(0, 1 - (hero.age - ticks(move.windup)) / 5) if hero.released else 0.08
    if hero.sure_critical:
        frame.circle(player.x, player.y + 2, 11, "#ffd700", 0.9, Layer.MARKS, inner=9.5, squash=0.45)
    draw_actor(
        game,
        frame,
        player,
        sprite,
        pose=pose,
        time=time,
        squash=squash,
        alpha=0.6 if hero.safe_for and player.hp else 1,
        tint=tint_of(game, hero),
    )

    draw_statuses(game, frame, player, hero, 30)
    if hero.guarded_for or hero.boons:
        color, radius = ("#f6e5a4", 17) if hero.guarded_for else (_VIOLET[3], 13 + math.sin(game.tick / 6))
        frame.circle(player.x, player.y - 10, radius, color, 0.8 if hero.guarded_for else 0.35, inner=radius - 1.2)


def _draw_dash_trail(game: Game, frame: Frame, sprite: str, start: tuple[float, float]) -> None:
    player, facing = game.player, game.component(game.player, Body).facing
    gone, tag = math.dist(start, player.position), f"dash_{facing_tag(facing)}"
    for distance in range(0, int(gone), 16):
        x, y = start[0] + (player.x - start[0]) * distance / gone, start[1] + (player.y - start[1]) * distance / gone
        alpha = 0.55 - (gone - distance) / 130
        frame.sprite(
            sprite, x, y + 3, tag, layer=Layer.MARKS, flip=math.cos(facing) < 0, color=_TEAL[3], alpha=alpha, flash=True
        )
