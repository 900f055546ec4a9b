"""The posts of graduates, and the wayfarers who come to them dim and go on clear."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Point
from threehearts_edengo.kinds.graduations import Graduation
from threehearts_edengo.kinds.sprites import DIM, blend, shadow
from threehearts_edengo.rules import welcomers
from threehearts_edengo.rules.activities.pastimes import ground
from threehearts_edengo.rules.welcomers import ARRIVES, IS_GONE, LEAVES, RISES, SITS
from threehearts_edengo.view.scenery import draw_fixtures
from threehearts_world import WorldState, facing_tag, tile_middle


def draw_posts(game: Game, frame: Frame) -> None:
    draw_fixtures(game, frame, welcomers.fixtures(game), game.tick / TICKS_PER_SECOND)
    for post in welcomers.kept(game):
        if visit := welcomers.visit(game, post):
            _draw_wayfarer(game, frame, post.graduation, *visit)


def _on_the_way(graduation: Graduation, seconds: float) -> tuple[Point, float]:
    """Where they are, and their heading."""
    legs = len(graduation.way) - 1
    gone = min(1, seconds / ARRIVES) + max(0, seconds - LEAVES) / (IS_GONE - LEAVES) * (legs - 1)
    leg = min(int(gone), legs - 1)
    start, end = ground.leg(graduation.way, leg)
    return ground.towards(start, end, math.dist(start, end) * (gone - leg)), ground.bearing(start, end)


def _draw_wayfarer(game: Game, frame: Frame, graduation: Graduation, turn: int, seconds: float) -> None:
    (x, y), heading = _on_the_way(graduation, seconds)
    clear = round(min(1, max(0, (seconds - SITS) / (RISES - SITS))), 1)
    alpha = min(1, seconds, IS_GONE - seconds) * (0.65 + 0.35 * clear) * game.state(WorldState).bystanders
    if ARRIVES <= seconds < LEAVES:
        heading = ground.bearing((x, y), tile_middle(*graduation.at))
        pose = "bowed" if seconds < SITS else "sit" if seconds < RISES else "wave"
    else:
        pose = f"walk_{facing_tag(heading)}"
    sprite, flip = graduation.wayfarers[turn % len(graduation.wayfarers)], math.cos(heading) < 0
    shadow(frame, x, y, 7, alpha)
    frame.sprite(sprite, x, y + 3, pose, seconds, flip=flip, color=blend(DIM, "#ffffff", clear), alpha=alpha, depth=y)
    frame.light(x, y - 8, (34 + 22 * clear) * alpha, blend(DIM, "#ffe9bc", clear), 1.25)
