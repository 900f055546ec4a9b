"""Bond scenes are offered, gone to, played and remembered."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from threehearts import Game, Point
from threehearts_edengo.friendship_state import Bookmark
from threehearts_edengo.kinds.bond_scenes import (
    BondScene,
    is_played,
    next_scene,
    next_step,
    region_of,
    scenes_in,
    scenes_of,
)
from threehearts_edengo.kinds.discoveries import room_here
from threehearts_edengo.kinds.regions import At, Mark, here
from threehearts_edengo.kinds.tasks import is_told, open_tasks
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.rules.events import BondSceneEvent
from threehearts_edengo.rules.feedback import announce, emit, sparkle
from threehearts_edengo.rules.travel import travel
from threehearts_edengo.state import Progress, garden
from threehearts_story import Topic, holds
from threehearts_world import TILE, Grid, Spot, tile_middle

REACH = 26
_ROOM = 11  # tiles
_GOES_AHEAD_WITHIN = 150  # One who walks with the gardener stays with them until their place is this near.


def in_play(game: Game) -> BondScene | None:
    id = garden(game).friendship.playing
    return game.content.of(BondScene).get(id) if id else None


def step_in_play(game: Game) -> str | None:
    scene = in_play(game)
    return next_step(game, scene) if scene and region_of(game, scene).id == game.scene else None


def on_offer(game: Game) -> list[BondScene]:
    scenes = game.content.of(BondScene)
    return [scenes[id] for id in garden(game).friendship.offered if id in scenes]


def offer_of(game: Game, person: str) -> BondScene | None:
    return next((scene for scene in on_offer(game) if scene.person == person), None)


def is_calm(game: Game) -> bool:
    """No scene is played, and the region's own story has nothing to stage."""
    return not in_play(game) and all(
        task.activity and task.activity.chatty and not task.stage for task, _ in open_tasks(game)
    )


def waiting_here(game: Game) -> list[BondScene]:
    local = scenes_in(game, game.scene)
    offered = [local[id] for id in garden(game).friendship.offered if id in local]
    return offered if offered and is_calm(game) else []


def is_open(game: Game, scene: BondScene) -> bool:
    """Whether its region has been passed."""
    region = region_of(game, scene)
    return region.id in garden(game).plots and is_told(game, region)


def take_stock(game: Game) -> None:
    state = garden(game)
    coming = (next_scene(game, id) for id in (state.companions if holds(game, tuning(game).bonds.scenes_when) else ()))
    state.friendship.offered = [one.id for one in coming if one and holds(game, one.when) and is_open(game, one)]
    if not step_in_play(game):  # An edit or an absent mod has taken it away.
        state.friendship.playing = None


def announce_one(game: Game) -> None:
    """Only into a quiet corner, so that a crowd of them never comes at once."""
    state = garden(game)
    fresh = next((scene for scene in on_offer(game) if scene.id not in state.friendship.announced), None)
    if fresh and not state.news and not in_play(game):
        announce(game, "edengo.news.scene", "people", fresh.person)
        if not state.friendship.announced:
            announce(game, "edengo.news.first_scene")
        state.friendship.announced.append(fresh.id)
        game.shell.play("edengo:scene_offered")


def invitations(game: Game, person: str) -> list[Topic]:
    scene = offer_of(game, person)
    return [Topic.model_construct(dialogue=scene.invites)] if scene and scene.invites else []


def topics_at_post(game: Game, person: str) -> list[Topic]:
    played = (one for one in scenes_of(game, person) if is_played(game, one) and region_of(game, one).id == game.scene)
    return [topic for scene in played if scene.graduation for topic in scene.graduation.topics]


def place_of(scene: BondScene) -> Point:
    return tile_middle(*scene.at)


def marks(game: Game) -> dict[str, Mark]:
    if scene := in_play(game):
        return {scene.person: Mark(*place_of(scene))}
    return {
        scene.person: Mark(*place_of(scene))
        for scene in waiting_here(game)
        if scene.person not in garden(game).escort
        or math.dist(place_of(scene), game.player.position) < _GOES_AHEAD_WITHIN
    }


def camps_aside(game: Game) -> Sequence[At]:
    """The region's camps, less any that would crowd the scene in play."""
    camps, scene = here(game).camps, in_play(game)
    return (scene and [at for at in camps if math.dist(at, scene.at) > _ROOM]) or camps


def spots(game: Game) -> Iterator[Spot]:
    for scene in waiting_here(game):
        label = game.text("edengo.scene.begin", title=scene.title)
        yield Spot(*place_of(scene), label, partial(begin, game, scene), REACH, 54)


def begin(game: Game, scene: BondScene) -> None:
    state = garden(game)
    if step := next_step(game, scene):
        state.friendship.playing, state.subject, state.reckoners = scene.id, "", []
        state.active.append(step)
        state.tasks.setdefault(step, Progress())
        game.shell.play("edengo:scene_begun")


def close_if_over(game: Game) -> None:
    """The story goes round the camp, so every other bond gains a little too."""
    state, scene, rules = garden(game), in_play(game), tuning(game).bonds
    if scene is None or next_step(game, scene):
        return
    state.friendship.playing, state.friendship.played_at = None, state.clock
    announce(game, "edengo.news.graduated" if scene.graduation else "edengo.news.scene_kept", "people", scene.person)
    if scene.graduation:  # They stay at their post until they are asked along.
        state.escort = [id for id in state.escort if id != scene.person]
    sparkle(game, "edengo:scene_kept", game.player.x, game.player.y - 12)
    worth = rules.scene_points[min(scenes_of(game, scene.person).index(scene), len(rules.scene_points) - 1)]
    for id in (*state.companions, *state.lions):
        deepen(game, id, worth if id == scene.person else rules.retold_points, shown=id == scene.person)
    take_stock(game)
    emit(game, BondSceneEvent(scene.id, scene.person))


def go_and_see(game: Game, scene: BondScene) -> None:
    friendship, region = garden(game).friendship, region_of(game, scene).id
    if friendship.bookmark is None and region != game.scene and not room_here(game):
        friendship.bookmark = Bookmark(game.scene, *game.player.position)
    friendship.going_to = scene.id
    travel(game, region)


def arrive(game: Game, grid: Grid) -> None:
    """Beside the one who was gone to see, or back where that journey began. A scene that was left waits."""
    friendship = garden(game).friendship
    scene, bookmark = game.content.of(BondScene).get(friendship.going_to or ""), friendship.bookmark
    friendship.playing = friendship.going_to = None
    if bookmark and bookmark.region == game.scene:
        friendship.bookmark = None
        game.player.position = grid.nearest_free(bookmark.x, bookmark.y)
    if scene and region_of(game, scene).id == game.scene:
        x, y = place_of(scene)
        beside = ((x + across * TILE, y + down * TILE) for across, down in ((-2, 0), (2, 0), (0, 2), (-1, 0), (1, 0)))
        walkable = (at for at in beside if grid.fits(*at, 6) and grid.walk_between(at, (x, y)))
        game.player.position = next(walkable, grid.nearest_free(x, y))
    take_stock(game)
