"""Draws the player in a chapter."""

import math
from typing import NamedTuple

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, ticks
from threehearts_arcana.kinds.poses import Grip, PoseFrame, pose_named
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.hero import current_move, dash_of
from threehearts_arcana.rules.weapons import held_weapon, moveset
from threehearts_arcana.state import Hero, Run, run_of
from threehearts_arcana.view.held_weapon import draw_held, handedness, held_sprite
from threehearts_arcana.view.impacts import draw_ward
from threehearts_arcana.view.statuses import draw_statuses, tint_of
from threehearts_art import RAMPS, Sprite
from threehearts_world import Body, WorldState, avatar, draw_actor, facing_tag

_VIOLET, _TEAL = RAMPS["violet"], RAMPS["teal"]
_AT_THE_HIP = Grip(turn=80, reach=6, lift=-2, point=50, pitch=15)
_AT_REST = PoseFrame()
_GHOSTS_APART = 18
_STEPS_A_SECOND = 10


class Stance(NamedTuple):
    animation: str | None = None  # None is standing or walking.
    time: float | None = None
    frame: PoseFrame = _AT_REST
    other_hand: float | None = None


def stance_of(game: Game, hero: Hero) -> Stance:
    if hero.mode == "down":
        return Stance("down", hero.age / TICKS_PER_SECOND)
    if hero.mode == "dashing":
        return _posed(game, "dash", hero.age / ticks(dash_of(game).duration), released=True)
    move = current_move(game, hero)
    if move is None and (drink := run_of(game).build.drink):
        return _posed(game, "drink", drink.age / (ticks(tuning(game).healing.seconds) or 1), released=True)
    if move is None:
        return Stance()
    windup = ticks(move.windup)
    # A blow's own tick is drawn as its first, wherever slow motion has put it.
    share = (hero.age - math.ceil(windup)) / (ticks(move.recovery) or 1) if hero.released else hero.age / (windup or 1)
    return _posed(game, move.pose, share, released=hero.released)


def _posed(game: Game, name: str, share: float, *, released: bool) -> Stance:
    pose = pose_named(game, name)
    if pose is None:
        return Stance(name if released else "windup")
    index, frame = pose.frame_at(share, released=released)
    tag = f"{name}_{facing_tag(game.component(game.player, Body).facing)}"
    drawn = game.content.of(Sprite)[avatar(game).sprite].animation(tag)
    own = index * len(drawn.frames) // (len(pose.windup) + len(pose.release))  # A mod's player may have fewer.
    return Stance(name, drawn.time_of(own), frame, pose.other_hand)


def draw_hero(game: Game, frame: Frame, run: Run) -> None:
    hero, player, sprite = run.hero, game.player, avatar(game).sprite
    stance, alpha = stance_of(game, hero), 0.6 if hero.safe_for and player.hp else 1
    if hero.mode == "dashing":
        _draw_dash_trail(game, frame, sprite, hero)
    if hero.sure_critical:
        frame.circle(player.x, player.y + 2, 11, "#ffd700", 0.9, Layer.MARKS, inner=9.5, squash=0.45)
    draw_actor(
        game,
        frame,
        player,
        sprite,
        pose=stance.animation,
        time=stance.time,
        height=stance.frame.hop,
        alpha=alpha,
        tint=tint_of(game, hero),
    )
    _draw_weapon(game, frame, hero, stance, alpha)
    draw_statuses(game, frame, player, hero, 30)
    if hero.guarded_for or hero.boons:
        color, radius = ("#f6e5a4", 17) if hero.guarded_for else (_VIOLET[3], 13 + math.sin(game.tick / 6))
        draw_ward(frame, player.x, player.y - 10, radius, game.tick, color, strong=bool(hero.guarded_for))


def _draw_weapon(game: Game, frame: Frame, hero: Hero, stance: Stance, alpha: float) -> None:
    weapon, body, now = held_sprite(game, held_weapon(game)), game.component(game.player, Body), stance.frame
    if hero.mode == "down":
        if weapon:
            frame.sprite(weapon, game.player.x - 8, game.player.y + 6, angle=math.pi, scale=(1, -1))
    elif now.grip:
        held = None if now.empty else weapon
        draw_held(game, frame, held, now.grip, body.facing, raised=now.hop, other_hand=stance.other_hand, alpha=alpha)
    else:
        first = pose_named(game, moveset(game).moves[0].pose)
        # It rises and falls with the walk's own frames.
        step = int((game.state(WorldState).time + game.player.uid * 7) * _STEPS_A_SECOND / TICKS_PER_SECOND)
        bob = step % 2 if body.moving and hero.mode == "free" else 0
        rest = (first and first.rest) or _AT_THE_HIP
        draw_held(game, frame, weapon, rest, body.facing, raised=now.hop + bob, arms=False, alpha=alpha)


def _draw_dash_trail(game: Game, frame: Frame, sprite: str, hero: Hero) -> None:
    """Each ghost keeps the frame that the player had there."""
    player, (start_x, start_y), whole = game.player, hero.dash_from, dash_of(game).distance
    gone, tag = math.dist(hero.dash_from, player.position), f"dash_{facing_tag(hero.aim)}"
    for distance in range(0, int(gone) - 4, _GHOSTS_APART):
        x, y = start_x + (player.x - start_x) * distance / gone, start_y + (player.y - start_y) * distance / gone
        then = _posed(game, "dash", distance / whole, released=True)
        frame.sprite(
            sprite,
            x,
            y + 3 - then.frame.hop,
            tag,
            then.time or 0,
            layer=Layer.MARKS,
            flip=handedness(hero.aim) < 0,
            color=_TEAL[3],
            alpha=0.55 - (gone - distance) / 130,
            flash=True,
        )
