"""Arcana's console commands."""

import math
from functools import partial

from threehearts import Command, Game, Refusal, maths, suggest
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.rules.bag import count_of, gain_gold, give_item, in_a_chapter
from threehearts_arcana.rules.byways import leave_byway
from threehearts_arcana.rules.floors import bounds_of, floor_of
from threehearts_arcana.rules.loadout import teach
from threehearts_arcana.rules.monster_ai import foes_of, spawn_monster
from threehearts_arcana.rules.rooms import current_room
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_world import TILE, Body, WorldState, current_grid

_MOST_SPAWNED, _MOST_GIVEN = 200, 1_000_000
_SPAWN_DISTANCE, _GOLDEN_ANGLE = 72, 2.4


def _need_a_chapter(game: Game) -> None:
    if not in_a_chapter(game):
        raise Refusal('That needs a chapter of the kingdom. Try "go chapter_1".')


def _within(count: int, most: int) -> int:
    if not 1 <= count <= most:
        raise Refusal(f"The count is from 1 to {most}.")
    return count


def _spawn(game: Game, monster: str, count: int = 1) -> str:
    _need_a_chapter(game)
    grid, (x, y), uids = current_grid(game), game.player.position, []
    for _ in range(_within(count, _MOST_SPAWNED)):
        angle = game.component(game.player, Body).facing + (len(game.entities) - 1) * _GOLDEN_ANGLE
        turns = [angle + quarter * math.pi / 2 for quarter in range(4)]
        reach, angle = max(
            ((grid.reach(x, y, turn, _SPAWN_DISTANCE, 7, over_gaps=False), turn) for turn in turns),
            key=lambda way: way[0],
        )
        uids.append(spawn_monster(game, monster, (x + maths.cos(angle) * reach, y + maths.sin(angle) * reach)).uid)
    return f"{monster} " + " ".join(f"#{uid}" for uid in uids)


def _give(game: Game, item: str, count: int = 1) -> str:
    give_item(game, item, _within(count, _MOST_GIVEN), quietly=True)
    return f"{item} ×{count_of(game, item)}"


def _gold(game: Game, amount: int) -> str:
    gain_gold(game, _within(amount, _MOST_GIVEN))
    return str(game.state(ArcanaState).gold)


def _active_skills(game: Game) -> list[str]:
    return [id for id, skill in game.content.of(Skill).items() if skill.type == "active"]


def _teach(game: Game, skill: str) -> str:
    teach(game, skill, quietly=True)
    return skill


def _kill(game: Game) -> str:
    _need_a_chapter(game)
    doomed = [foe.entity for foe in foes_of(game) if not foe.monster.fixture]
    for entity in doomed:
        entity.hp = 0
    return " ".join(f"#{entity.uid}" for entity in doomed)


def _rooms(game: Game) -> dict[str, int]:
    """Their numbers, by id and by type."""
    rooms = game.content.of(Chapter)[game.scene].rooms if in_a_chapter(game) else ()
    typed = {str(room.type): number for number, room in enumerate(rooms) if room.type != "normal"}
    return typed | {room.id: number for number, room in enumerate(rooms)}


def _room(game: Game, room: str) -> None:
    _need_a_chapter(game)
    run, world, rooms = run_of(game), game.state(WorldState), _rooms(game)
    if room not in rooms:
        raise Refusal(f'There is no room "{room}". {suggest(room, rooms)}')
    for foe in foes_of(game):
        game.despawn(foe.entity)
    leave_byway(game, run)
    run.room, run.stage, run.blows, world.doors_shut = rooms[room], "approach", [], False
    grid, (left, top, width, height) = current_grid(game), bounds_of(game, current_room(game, run))
    entrance = (left + width / 2, top + height - 3 * TILE)
    floor = (tile for tile in floor_of(game, grid, current_room(game, run)) if grid.fits(*tile, TILE / 2))
    game.player.position = min(floor, key=partial(math.dist, entrance), default=entrance)
    world.camera_x, world.camera_y = left + width / 2, top + height / 2


COMMANDS = (
    Command("spawn", _spawn, "arcana.console.spawn", {"monster": "monsters"}),
    Command("give", _give, "arcana.console.give", {"item": "items"}),
    Command("gold", _gold, "arcana.console.gold"),
    Command("teach", _teach, "arcana.console.teach", {"skill": _active_skills}),
    Command("kill", _kill, "arcana.console.kill"),
    Command("room", _room, "arcana.console.room", {"room": _rooms}, free=("room",)),
)
