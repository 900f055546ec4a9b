"""Which monsters make up a wave, and where each arrives."""

import math
from functools import partial

from threehearts import Game, Point, maths
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.groups import Group, Member, Station
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.monster_ai import spawn_monster
from threehearts_arcana.rules.new_game_plus import mingled_chapters
from threehearts_arcana.state import Run
from threehearts_world import TILE

# For each place in a group: how far from the player it is, and the turn between those who share it.
_STATIONS: dict[Station, tuple[float, float]] = {"front": (112, 0.32), "back": (172, 0.26), "flank": (128, 1.5)}
_GROUP_DISTANCE = 150
_APART, _APART_IN_A_GROUP = 3 * TILE, 1.5 * TILE


def spawn_normals(game: Game, run: Run, count: int, places: list[Point]) -> list[Point]:
    """Bring `count` normal monsters to some of the places. It returns the places that are still free."""
    left = count
    while left and (id := draw_monster(game, run, "normal")):
        if left == count and (group := _group_with(game, id, count)):
            run.drawn[id] -= 1  # It is counted with the group.
            places, left = _spawn_group(game, run, group, places), left - len(group.members)
        else:
            spawn_monster(game, id, place := game.random("arcana:waves").choice(places))
            places, left = _clear_of(place, places, _APART), left - 1
    return places


def draw_monster(game: Game, run: Run, type: str) -> str | None:
    """By weight, favouring whichever is behind its share, so that one run meets every kind."""
    pool = _pool(game, type)
    if not pool:
        return None
    total, drawn = sum(one.spawn_weight for one in pool), sum(run.drawn.get(one.id, 0) for one in pool)
    owed = [max(0, one.spawn_weight / total * (drawn + 1.5) - run.drawn.get(one.id, 0)) for one in pool]
    id = game.random("arcana:monsters").choices(pool, owed)[0].id
    run.drawn[id] = run.drawn.get(id, 0) + 1
    return id


def _pool(game: Game, type: str) -> list[Monster]:
    chapter, mingled = chapter_of(game), mingled_chapters(game)
    met = (one for one in game.content.of(Monster).values() if chapter.is_home_of(one) or one.chapter in mingled)
    return [one for one in met if one.type == type and one.spawn_weight and not one.fixture]


def _group_with(game: Game, id: str, room: int) -> Group | None:
    """A larger group is likelier, since few waves have room for it."""
    met, chance = {one.id for one in _pool(game, "normal")}, game.random("arcana:groups")
    fitting = [
        group
        for group in game.content.of(Group).values()
        if group.weight and len(group.members) <= room and id in (ids := {one.monster for one in group.members})
        if ids <= met
    ]
    if not fitting or chance.random() >= tuning(game).group_chance:
        return None
    return chance.choices(fitting, [group.weight * (len(group.members) - 1) for group in fitting])[0]


def _spawn_group(game: Game, run: Run, group: Group, places: list[Point]) -> list[Point]:
    player = game.player.position
    roomy = [place for place in places if math.dist(place, player) > _GROUP_DISTANCE] or places
    x, y = game.random("arcana:waves").choice(roomy)
    bearing = maths.atan2(y - player.y, x - player.x)
    for index, member in enumerate(group.members):
        place = min(places, key=partial(math.dist, _station(player, bearing, member, group.members[:index])))
        spawn_monster(game, member.monster, place)
        run.drawn[member.monster] = run.drawn.get(member.monster, 0) + 1
        places = _clear_of(place, places, _APART_IN_A_GROUP)
    return places


def _station(player: Point, bearing: float, member: Member, placed: tuple[Member, ...]) -> tuple[float, float]:
    """Those who share a place go to its left and right by turns. Nobody on the flank goes to its middle."""
    (distance, turn), rank = _STATIONS[member.place], sum(one.place == member.place for one in placed)
    rank += member.place == "flank"
    angle = bearing + turn * ((rank + 1) // 2) * (1 if rank % 2 else -1)
    return player.x + maths.cos(angle) * distance, player.y + maths.sin(angle) * distance


def _clear_of(taken: Point, places: list[Point], distance: float) -> list[Point]:
    return [place for place in places if math.dist(place, taken) > distance] or places
