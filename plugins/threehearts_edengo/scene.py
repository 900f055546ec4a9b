"""A region as a scene. `tick` has the order of things."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Game
from threehearts_edengo import bonds, caring, daylight, party, path, pride, reckoning, signs, story
from threehearts_edengo.boons import boon
from threehearts_edengo.chores import (
    amenities,
    beds,
    building,
    decorating,
    gathering,
    guests,
    playing,
    sitting,
    tidying,
)
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tasks import activities, open_tasks
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.light import has_bloomed
from threehearts_edengo.state import Chore, garden
from threehearts_story import has_news, holds, next_topic, talk
from threehearts_ui import open_menu
from threehearts_world import (
    TILE,
    Body,
    Grid,
    Spot,
    WorldState,
    advance_clock,
    current_grid,
    enter_map,
    follow,
    nearest_spot,
    tile_middle,
    walk,
)

BLOOM_TICKS = 50  # The map changes halfway through, under the light.
_LOOK_EVERY = 15
_FIRST_REMARK_TICKS = 600
_STEP_TICKS = 20
_CHORES: dict[str, Callable[[Game, Chore], bool]] = {
    "sit": sitting.tick_sitting,
    "rest": sitting.tick_rest,
    "water": beds.tick_watering,
    "build": building.tick_building,
    "play": playing.tick,
    "decorate": decorating.tick,
}


def enter(game: Game) -> None:
    state, region = garden(game), here(game)
    if not path.open_on_entry(game, region):
        return
    if not state.plots[region.id].visited:
        guides = [id for id in region.escort if id in state.companions]
        state.escort = list(dict.fromkeys([*guides, *state.escort]))[: tuning(game).escort]
    state.plots[region.id].visited = True
    state.chore, state.trail, state.bubbles, state.streams, state.bloomed_at = None, [], [], [], -1000
    state.reckoners = []
    state.arrived_at, state.next_remark = state.clock, state.clock + _FIRST_REMARK_TICKS
    enter_map(game, region.map)
    grid = _dress(game)
    if state.came_back and region.gate_on:
        game.player.position = grid.nearest_free(*tile_middle(region.gate_on[0], region.gate_on[1] + 1))
    state.came_back = False
    body = game.component(game.player, Body)
    body.moving, body.facing, body.struck_at = False, Body().facing, Body().struck_at
    story.open_what_is_due(game)
    follow(game, _bounds(grid), snap=True)
    party.lay_trail(game)
    party.move_everyone(game, grid, at_once=True)


def tick(game: Game) -> None:
    state = garden(game)
    if game.scene not in state.plots:  # The player was turned away on entering.
        game.go()
        return
    grid = current_grid(game)
    state.clock += 1
    _move_gardener(game, grid)
    story.tick(game)
    gathering.tick(game, grid)
    beds.grow(game)
    building.carry_on(game)
    tidying.tick(game, grid)
    guests.tick(game)
    bonds.grow_with_time(game)
    signs.tick_signs(game)
    if state.clock % _LOOK_EVERY == 0:
        pride.meet_those_near(game)
        pride.wake_those_due(game)
        story.open_what_is_due(game)
        path.lead_on(game)
        if story.holds_player(game) or story.in_set_piece(game):
            signs.hush(game)
            state.reckoners = []
        else:
            reckoning.hold_when_due(game)
            if not state.chore:
                caring.let_someone_remark(game)
    go_on_living(game)


def go_on_living(game: Game) -> None:
    """What also goes on behind a dialogue."""
    advance_clock(game)
    if game.paused:
        signs.hush(game)
    daylight.pass_time(game)
    grid = _dress(game) if game.state(WorldState).clock % 5 == 0 else current_grid(game)
    party.lay_trail(game)
    party.move_everyone(game, grid)
    _aim_camera(game, grid)


def _move_gardener(game: Game, grid: Grid) -> None:
    state, body = garden(game), game.component(game.player, Body)
    body.moving = False
    if story.holds_player(game):
        state.chore = None
        return
    if chore := state.chore:
        chore.clock += 1
        if not _CHORES[chore.kind](game, chore) and state.chore is chore:
            state.chore = None
        if chore.kind != "play":
            body.facing = 0 if chore.x > game.player.x else math.pi
            return
    walk(game, grid, 1, tuning(game).pace * (1 + boon(game, "pace")))
    if body.moving and state.clock % _STEP_TICKS == 0:
        game.shell.play("edengo:footstep")
    if game.pressed(Button.INTERACT) and (spot := offered(game)):
        game.guarded(spot.use)


def offered(game: Game) -> Spot | None:
    """The story comes before the garden, and that before people, who would otherwise always be in the way."""
    if garden(game).chore or story.holds_player(game):
        return None
    return next(filter(None, (nearest_spot(game, tier(game)) for tier in (_task_spots, _garden_spots, _people))), None)


def _task_spots(game: Game) -> Iterator[Spot]:
    for activity, progress in activities(game):
        yield from game.guarded(activity.listed_spots, game, progress) or ()


def _garden_spots(game: Game) -> Iterator[Spot]:
    for part in (gathering, beds, building, amenities, decorating, guests, path):
        yield from part.spots(game)
    for fixture in here(game).fixtures:
        if fixture.dialogue and holds(game, fixture.when):
            label = fixture.prompt or game.text("edengo.look")
            yield Spot(*tile_middle(*fixture.at), label, partial(talk, game, fixture.dialogue, dims=False), 26, 34)


def _people(game: Game) -> Iterator[Spot]:
    people, companions = game.content.of(Person), garden(game).companions
    for entity in () if story.in_set_piece(game) else game.entities.values():
        person = people.get(entity.id)
        if person and not game.component(entity, Body).moving and math.dist(entity.position, game.player.position) < 20:
            topics = caring.topics_of(game, person)
            if person.id in companions and not has_news(game, topics):
                yield Spot(entity.x, entity.y, person.name, partial(_open_person, game, person.id), 20, 42)
            elif next_topic(game, topics):
                label = game.text("edengo.talk_to", name=person.name)
                yield Spot(entity.x, entity.y, label, partial(caring.talk_with, game, person.id), 20, 42)


def _open_person(game: Game, id: str) -> None:
    garden(game).subject = id
    open_menu(game, "edengo:companion")


def _dress(game: Game) -> Grid:
    """Put on the map that the story has come to."""
    state, world, region = garden(game), game.state(WorldState), here(game)
    world.map = region.map
    if region.bloomed_map and has_bloomed(game, region.id) and state.clock - state.bloomed_at >= BLOOM_TICKS // 2:
        world.map = region.bloomed_map
    world.stamps = [(overlay.map, *overlay.at) for overlay in region.overlays if holds(game, overlay.when)]
    return current_grid(game)


def _bounds(grid: Grid) -> tuple[float, float, float, float]:
    return 0, 0, grid.width * TILE, grid.height * TILE


def _aim_camera(game: Game, grid: Grid) -> None:
    at = next((task.camera for task, _ in open_tasks(game) if task.camera), None)
    if at is None:
        follow(game, _bounds(grid))
        return
    world, (x, y) = game.state(WorldState), tile_middle(*at)
    world.camera_x += (min(max(x, VIEW_WIDTH / 2), grid.width * TILE - VIEW_WIDTH / 2) - world.camera_x) * 0.04
    world.camera_y += (min(max(y, VIEW_HEIGHT / 2), grid.height * TILE - VIEW_HEIGHT / 2) - world.camera_y) * 0.04
