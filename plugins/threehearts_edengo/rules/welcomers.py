"""Graduates keep their posts, and welcome whoever comes: wayfarers, guests and newcomers."""

import math
from typing import NamedTuple

from threehearts import TICKS_PER_SECOND, Game, Point, ticks
from threehearts_edengo.kinds.bond_scenes import BondScene, is_played, scenes_in
from threehearts_edengo.kinds.graduations import Graduation
from threehearts_edengo.kinds.newcomers import NEWCOMER
from threehearts_edengo.kinds.regions import Fixture, Mark
from threehearts_edengo.rules import visits
from threehearts_edengo.rules.callers import present
from threehearts_edengo.rules.chores import guests
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.waking import body_of, position_of
from threehearts_edengo.state import garden
from threehearts_world import tile_middle

# The seconds of a wayfarer's visit.
ARRIVES, SITS, RISES, LEAVES, IS_GONE = 5, 8, 16, 18, 24
_BETWEEN_VISITS, _MORE_FOR_EACH_POST = 6, 7
_HEARD_WITHIN, _GREETS_WITHIN = 130, 70
_GREETS_AGAIN_AFTER = ticks(90)
_BESIDE_A_GUEST = 19


class Post(NamedTuple):
    scene: BondScene
    graduation: Graduation
    rank: int  # Among the region's posts.

    @property
    def place(self) -> Point:
        return tile_middle(*self.graduation.at)


def posts(game: Game) -> list[Post]:
    """Those of this region that have been taken up."""

    def planned() -> list[Post]:
        pairs = ((scene, scene.graduation) for scene in scenes_in(game, game.scene).values() if scene.graduation)
        return [Post(*pair, rank) for rank, pair in enumerate(pairs)]

    return [post for post in game.cached(("edengo:posts", game.scene), planned) if is_played(game, post.scene)]


def kept(game: Game) -> list[Post]:
    """Their keepers are free to stand at them."""
    state = garden(game)
    free = [one for one in posts(game) if one.scene.person in state.companions and one.scene.person not in state.escort]
    return free if free and visits.is_calm(game) else []


def fixtures(game: Game) -> list[Fixture]:
    return [fixture for post in posts(game) for fixture in post.graduation.fixtures]


def _with_a_guest(game: Game, post: Post) -> str | None:
    """The nearest keeper goes out to them."""
    if (guest := guests.waiting_guest(game)) is None:
        return None
    nearest = min(kept(game), key=lambda one: math.dist(one.place, position_of(game, guest)), default=None)
    return guest if nearest is post else None


def visit(game: Game, post: Post) -> tuple[int, float] | None:
    """Which wayfarer has come, and how many seconds ago. The first sets out when the gardener is there to see it."""
    state = garden(game)
    since = (state.clock - max(state.arrived_at, state.friendship.played_at)) / TICKS_PER_SECOND
    turn, seconds = divmod(since, IS_GONE + _BETWEEN_VISITS + _MORE_FOR_EACH_POST * post.rank)
    return (int(turn), seconds) if seconds < IS_GONE and not _with_a_guest(game, post) else None


def _newcomer_is_near(game: Game, post: Post) -> bool:
    one, body = present(game), body_of(game, NEWCOMER)
    return bool(one and one.is_awake and body and math.dist(body.position, post.place) < _GREETS_WITHIN)


def _mark(game: Game, post: Post) -> Mark:
    if guest := _with_a_guest(game, post):
        x, y = position_of(game, guest)
        return Mark(x - _BESIDE_A_GUEST, y - 10, "sit", "right", with_lion=False)
    _, seconds = visit(game, post) or (0, 0)
    if ARRIVES <= seconds < RISES:
        is_left = post.graduation.way[1][0] < post.graduation.at[0]
        return Mark(*post.place, post.graduation.pose, "left" if is_left else "right")
    if RISES <= seconds < LEAVES + 2 or _newcomer_is_near(game, post):
        return Mark(*post.place, "wave", "down")
    return Mark(*post.place)


def marks(game: Game) -> dict[str, Mark]:
    return {post.scene.person: _mark(game, post) for post in kept(game)}


def speak(game: Game, passed: int) -> None:
    """Called every so many ticks, while small talk is in nobody's way. The nearest keeper has the first word."""
    state, player = garden(game), game.player.position
    for post in sorted(kept(game), key=lambda one: math.dist(one.place, player), reverse=True):
        body, graduation = body_of(game, post.scene.person), post.graduation
        is_busy = any(not bubble.idle for bubble in state.bubbles)
        if is_busy or body is None or math.dist(body.position, player) > _HEARD_WITHIN:
            continue
        guest, greeted_at = _with_a_guest(game, post), state.friendship.greeted.get(post.scene.id)
        has_met = math.dist(body.position, _mark(game, post)[:2]) < 2 and (guest or _newcomer_is_near(game, post))
        turn, seconds = visit(game, post) or (0, 0)
        if has_met and (greeted_at is None or state.clock - greeted_at >= _GREETS_AGAIN_AFTER):
            state.friendship.greeted[post.scene.id] = state.clock
            murmur(game, graduation.to_guest if guest else graduation.to_newcomer)
        elif 0 <= round((seconds - ARRIVES) * TICKS_PER_SECOND) < passed:
            murmur(game, graduation.welcomes[(turn + state.arrived_at) % len(graduation.welcomes)], idle=True)
        elif 0 <= round((seconds - RISES) * TICKS_PER_SECOND) < passed:
            sparkle(game, "edengo:cared", *tile_middle(*graduation.way[1]))
