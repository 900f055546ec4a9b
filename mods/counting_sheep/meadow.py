"""The rules: walk about, and the sheep make way. One that reaches the straw falls asleep."""

import math
from collections.abc import Iterator

from threehearts import TICKS_PER_SECOND, Entity, Game, Point, maths, ticks
from threehearts_world import (
    Body,
    Spot,
    advance_clock,
    current_grid,
    enter_map,
    follow,
    move,
    popup,
    show_effect,
    tile_middle,
    use_spots,
    walk,
)

from .flock import Breed, Night, Sheep, SheepCounted

FOLD_RADIUS = 30  # The size of the straw's picture.
SHEEP_RADIUS, ELBOW_ROOM, GRAZING_PACE = 6, 18, 0.12
FAREWELL = ticks(4)


def flock(game: Game) -> list[Entity]:
    # Going by the content also passes over the sheep of a mod that has been removed since the save.
    return [entity for entity in game.entities.values() if entity.id in game.content.of(Breed)]


def awake(game: Game) -> list[Entity]:
    return [sheep for sheep in flock(game) if not game.component(sheep, Sheep).asleep]


def fold(game: Game) -> Point:
    return current_grid(game).middle_of("fold")


def spots(game: Game) -> Iterator[Spot]:
    yield Spot(*current_grid(game).middle_of("wicket"), game.text("counting_sheep.leave"), game.go)


def enter(game: Game) -> None:
    follow(game, enter_map(game, "counting_sheep:meadow").bounds, snap=True)
    night, chance = game.state(Night), game.random("counting_sheep:scatter")  # Never the module "random".
    night.ticks = night.ticks_since = 0
    for breed in game.content.of(Breed).values():
        for column, row in breed.homes:
            place = tile_middle(column + chance.uniform(-1, 1), row + chance.uniform(-1, 1))
            sheep = game.spawn(breed.id, current_grid(game).nearest_free(*place))
            game.component(sheep, Sheep).home = (sheep.x, sheep.y)


def tick(game: Game) -> None:
    night, grid = game.state(Night), current_grid(game)
    walk(game, grid, advance_clock(game))
    follow(game, grid.bounds)
    use_spots(game, spots(game))
    if not (left := awake(game)):
        night.best = min(night.best or night.ticks, night.ticks)
        night.ticks_since += 1
        if night.ticks_since == FAREWELL:
            game.finish("cleared")
        return
    night.ticks += 1
    for sheep in left:
        amble(game, sheep)
        if math.dist(sheep.position, fold(game)) < FOLD_RADIUS:
            count(game, sheep)


def amble(game: Game, sheep: Entity) -> None:
    breed, body = game.content.of(Breed)[sheep.id], game.component(sheep, Body)
    distance, home = math.dist(sheep.position, game.player.position), game.component(sheep, Sheep).home
    if distance >= breed.notices:
        (x, y), pace = home, GRAZING_PACE * (math.dist(sheep.position, home) > SHEEP_RADIUS)
    elif breed.follows:
        (x, y), pace = game.player.position, float(distance > ELBOW_ROOM)
    else:  # Straight away from the player, and the nearer the faster.
        (x, y), pace = (2 * sheep.x - game.player.x, 2 * sheep.y - game.player.y), 1.4 - distance / breed.notices
    body.moving = pace > 0
    if body.moving:
        body.facing, step = maths.atan2(y - sheep.y, x - sheep.x), breed.speed * pace / TICKS_PER_SECOND
        move(current_grid(game), sheep, maths.cos(body.facing) * step, maths.sin(body.facing) * step, SHEEP_RADIUS)


def count(game: Game, sheep: Entity) -> None:
    game.component(sheep, Sheep).asleep = True
    number, (x, y) = len(flock(game)) - len(awake(game)), fold(game)
    turn, out = number * 2.4, 9 * math.sqrt(number)  # A sunflower's spiral gives each its own bed.
    sheep.position = (x + maths.cos(turn) * out * 1.2, y + maths.sin(turn) * out * 0.8)
    show_effect(game, "counting_sheep:tucked_in", *sheep.position)
    popup(game, str(number), sheep.x, sheep.y - 20, "#f6e5a4", 1.5)
    game.emit(SheepCounted(sheep.id, number))
