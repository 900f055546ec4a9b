"""Where a bot goes between fights."""

import math
from collections.abc import Iterator

from threehearts import Button, Game, Input, Point
from threehearts_arcana.bots.drinking import hoard
from threehearts_arcana.bots.fighting import Fighter
from threehearts_arcana.bots.menus import answer_panel, wanted_change
from threehearts_arcana.bots.tastes import Tastes
from threehearts_arcana.bots.ways import way_goal
from threehearts_arcana.bots.yard import in_the_yard
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.floors import heart_of, is_on_floor
from threehearts_arcana.rules.hidden_rooms import leads_to, unfound
from threehearts_arcana.rules.progress import chapter_ahead
from threehearts_arcana.rules.rewards import closed_chests
from threehearts_arcana.rules.rooms import current_room
from threehearts_arcana.state import ArcanaState, Run
from threehearts_hub import SCENE, Door, door_position, place_of, present
from threehearts_story import has_news
from threehearts_world import Grid, WorldState, current_grid, tap, walk_to

_THINK_EVERY = 3
_DETOUR_TILES = 22
_PATIENCE_TICKS = 1200  # It gives up on an errand after this long.


class Traveller:
    def __init__(
        self,
        seed: int,
        *,
        seeks: bool = False,
        mashes: bool = False,
        heedless: bool = False,
        tastes: Tastes | None = None,
    ) -> None:
        self._tastes = tastes or Tastes()
        self._fighter, self._seeks = Fighter(seed, mashes, heeds_rules=not heedless), seeks
        self._held = Input()
        self._errand: tuple[Point, float] | None = None
        self._errand_since = 0
        self._given_up: set[Point] = set()
        self._shopped_at = -1

    def answer(self, game: Game) -> Input | None:
        state = game.state(ArcanaState)
        if game.paused:
            self._held, self._errand = Input(), None
            if "arcana:shop" in game.panels:
                self._shopped_at = state.runs
            return answer_panel(game, self._tastes, wants_shop=self._wants_shop(game))
        if game.scene != SCENE and not in_a_chapter(game):  # An ending, or another mod's scene.
            return tap(game, every=90)
        if game.tick % _THINK_EVERY:
            return self._held._replace(buttons=self._held.buttons & Button.ATTACK.value)
        grid = current_grid(game)
        if game.scene != SCENE and state.run.stage == "fight":
            self._held = self._fighter.answer(game, grid, state.run)
            if self._tastes.hoards:
                self._held = hoard(game, self._held)
        elif wanted_change(game, self._tastes):
            self._held = Input(buttons=Button.INVENTORY.value)
        elif self._wants_shop(game):
            self._held = Input(buttons=Button.PAUSE.value)
        elif game.scene != SCENE and (given := in_the_yard(game, grid, state.run, self._tastes, every=_THINK_EVERY)):
            self._held = given
        elif goal := self._current_errand(game, grid) or self._main_goal(game, grid, state.run):
            self._held = walk_to(game, *goal, clearance=0) or tap(game, every=_THINK_EVERY)
        else:
            return None if game.state(WorldState).clock > _PATIENCE_TICKS else Input()
        return self._held

    def _wants_shop(self, game: Game) -> bool:
        state = game.state(ArcanaState)
        return game.scene == SCENE and state.shop_unlocked and self._shopped_at != state.runs

    def _main_goal(self, game: Game, grid: Grid, run: Run) -> tuple[Point, float] | None:
        if game.scene == SCENE:
            door = next((door for door in game.content.of(Door).values() if door.panel == "arcana:chapters"), None)
            return (door_position(game, door.id), 22) if door and chapter_ahead(game) else None
        if run.stage == "reward":
            return Point(*run.reward_at), 14
        if goal := way_goal(game, grid, run, self._tastes):
            return goal
        if run.stage == "done":
            return grid.middle_of("exit"), 22
        room = current_room(game, run)
        return game.cached(("arcana:bot goal", grid.key, run.chapter, run.room), lambda: heart_of(game, grid, room)), 0

    def _current_errand(self, game: Game, grid: Grid) -> tuple[Point, float] | None:
        if self._errand and game.tick - self._errand_since > _PATIENCE_TICKS:
            self._given_up.add(self._errand[0])
        if game.tick % 15 == 0 or (self._errand and game.pressed(Button.INTERACT)):
            wanted = [errand for errand in self._errands(game) if errand[0] not in self._given_up]
            if self._errand not in [errand[:2] for errand in wanted]:
                fitting = (errand[:2] for errand in wanted if _is_on_the_way(game, grid, errand[0], far=errand[2]))
                self._errand, self._errand_since = next(fitting, None), game.tick
        return self._errand

    def _errands(self, game: Game) -> Iterator[tuple[Point, float, bool]]:
        """Each is a place, how near to come, and whether it is worth any distance."""
        state, grid = game.state(ArcanaState), current_grid(game)
        for resident in present(game):
            if has_news(game, resident.topics):
                yield place_of(game, resident), min(resident.reach - 4, 24), self._seeks or game.scene == SCENE
        if game.scene != SCENE:
            yield from ((Point(*chest), 20, self._seeks) for chest in closed_chests(grid, state.run))
            for room in unfound(game, chapter_of(game)) if self._seeks else ():
                yield from ((at, 0, True) for at in grid.places.get("hidden_path", ()) if leads_to(game, room, *at))
            for hidden in grid.map.hidden_items if self._seeks else ():
                place = grid.map.middle(*hidden.position)
                if hidden.item_id not in state.bag and grid.tile_at(*place).type != "wall":
                    yield place, 0, True


def _is_on_the_way(game: Game, grid: Grid, place: Point, *, far: bool) -> bool:
    here, run = game.player.position, game.state(ArcanaState).run
    if not far and math.dist(here, place) > _DETOUR_TILES * 16:
        return False
    path = grid.walk_between(here, place)
    if path is None or game.scene == SCENE:
        return path is not None
    if run.stage == "approach" and any(is_on_floor(game, grid, current_room(game, run), *step) for step in path):
        return False
    return far or (len(path) <= _DETOUR_TILES and all(grid.tile_at(*step).type != "hidden_path" for step in path))
