from collections.abc import Collection, Iterable
from dataclasses import fields

from threehearts import Command, Content, Finding, Frame, Game, Kind, Overlay, Problem, hookimpl
from threehearts_world import dev_tools, events
from threehearts_world.actors import Avatar, Body
from threehearts_world.current_map import current_grid
from threehearts_world.effects import Effect
from threehearts_world.maps import Map, Prop, Tileset
from threehearts_world.scenery import draw_fade_in
from threehearts_world.stages import problems_of_maps
from threehearts_world.state import WorldState


@hookimpl
def add_hooks() -> list[object]:
    return [events]


@hookimpl
def add_kinds() -> list[Kind]:
    return [
        Kind("tilesets", Tileset),
        Kind("props", Prop),
        Kind("maps", Map),
        Kind("effects", Effect),
        Kind("avatars", Avatar),
    ]


@hookimpl
def add_commands() -> Iterable[Command]:
    return dev_tools.COMMANDS


@hookimpl
def add_overlays() -> Iterable[Overlay]:
    return dev_tools.OVERLAYS


@hookimpl
def add_problems(content: Content, scenes: Collection[str], start: str) -> Iterable[Problem]:
    return problems_of_maps(content, scenes, start)


@hookimpl
def on_inspect(game: Game, x: float, y: float) -> Finding | None:
    return dev_tools.find_tile(game, x, y)


@hookimpl(trylast=True)
def on_draw(game: Game, frame: Frame) -> None:
    draw_fade_in(game, frame)


@hookimpl(tryfirst=True)
def on_load(game: Game) -> None:
    """Maps may have changed or gone since the state was stored."""
    world, maps = game.state(WorldState), game.content["maps"]
    if world.scene != game.scene or not game.has_scene(game.scene):
        return
    if world.map not in maps:
        game.set_run_aside("maps", world.map)
        return
    grid = current_grid(game)
    for entity in game.entities.values():
        if grid.is_wall(entity.x, entity.y):
            entity.position = grid.nearest_free(entity.x, entity.y)


@hookimpl
def on_take_up(game: Game, left: Game) -> None:
    for now, then in (
        (game.state(WorldState), left.state(WorldState)),
        (game.component(game.player, Body), left.component(left.player, Body)),
    ):
        for field in fields(now):
            setattr(now, field.name, getattr(then, field.name))
