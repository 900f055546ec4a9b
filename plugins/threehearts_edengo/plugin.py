"""The garden's hooks."""

from collections.abc import Iterable
from functools import partial

from threehearts import Bot, Command, Content, Finding, Frame, Game, Kind, Overlay, Panel, Scene, Verb, hookimpl
from threehearts_edengo import tick
from threehearts_edengo.bots.gardener import Gardener
from threehearts_edengo.kinds.bond_scenes import BondScene
from threehearts_edengo.kinds.discoveries import Discovery, Interior
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.goods import Good
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.map_places import MapPlace
from threehearts_edengo.kinds.newcomers import CircleTuning, Newcomer
from threehearts_edengo.kinds.pairs import PairWork
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.regions import Region, Site, region_here
from threehearts_edengo.kinds.tasks import Task, is_done
from threehearts_edengo.kinds.tuning import Tuning
from threehearts_edengo.rules import (
    actions,
    arranging,
    arriving,
    commands,
    events,
    exploring_verbs,
    friendship_verbs,
    goals,
    lion_companions,
    measures,
    old_saves,
    rule_verbs,
    task_flow,
)
from threehearts_edengo.rules.activities import ACTIVITIES
from threehearts_edengo.rules.activities.pastimes.pastime import is_at_a_pastime
from threehearts_edengo.rules.making import conditions
from threehearts_edengo.rules.unlocking import frontier
from threehearts_edengo.state import garden
from threehearts_edengo.view import (
    album,
    arranging_tray,
    bag,
    book,
    finds_book,
    flower_book,
    heart,
    likenesses,
    menus,
    newcomers,
    overlays,
    path_map,
    scene,
    wardrobe,
)
from threehearts_edengo.view.figures import draw_summoned
from threehearts_edengo.view.rider import ridden
from threehearts_story import DIALOGUE_PANEL
from threehearts_ui import Entry, menu_panel, open_menu
from threehearts_world import Body, WorldState


@hookimpl
def add_hooks() -> list[object]:
    return [events]


@hookimpl
def add_kinds() -> list[Kind]:
    return [
        Kind("people", Person),
        Kind("lions", Lion),
        Kind("discoveries", Discovery),
        Kind("interiors", Interior),
        Kind("map_places", MapPlace),
        Kind("goods", Good),
        Kind("flowers", Flower),
        Kind("garden_pieces", Piece),
        Kind("regions", Region),
        Kind("sites", Site),
        Kind("tasks", Task),
        Kind("bond_scenes", BondScene),
        Kind("pair_works", PairWork),
        Kind("garden_tuning", Tuning),
        Kind("newcomers", Newcomer),
        Kind("circle_tuning", CircleTuning),
    ]


@hookimpl
def add_commands() -> Iterable[Command]:
    return commands.COMMANDS


@hookimpl
def add_overlays() -> Iterable[Overlay]:
    return overlays.OVERLAYS


@hookimpl
def on_inspect(game: Game, x: float, y: float) -> Finding | None:
    return overlays.find_lion(game, x, y)


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return (
        *goals.CONDITIONS,
        *conditions.CONDITIONS,
        *actions.ACTIONS,
        *rule_verbs.VERBS,
        *exploring_verbs.VERBS,
        *measures.VERBS,
        *friendship_verbs.VERBS,
        *likenesses.VERBS,
        *ACTIVITIES,
    )


@hookimpl
def add_scenes(content: Content) -> list[Scene]:
    return [Scene(id, arriving.enter, tick.tick, scene.draw) for id in content.of(Region)]


@hookimpl
def add_panels() -> list[Panel]:
    return [
        Panel("heart", heart.tick, heart.draw),
        Panel("bag", bag.tick, bag.draw),
        Panel("album", album.tick, album.draw),
        Panel("arrange", arranging_tray.tick, arranging_tray.draw),
        Panel("flowers", flower_book.tick, flower_book.draw),
        Panel("wardrobe", wardrobe.tick, wardrobe.draw),
        menu_panel("companion", menus.companion_menu),
        menu_panel("lion", menus.lion_menu),
        menu_panel("gift", menus.gift_menu),
        menu_panel("friends", newcomers.friends_menu),
        menu_panel("register", newcomers.register_menu),
        Panel("path", path_map.tick, path_map.draw),
        Panel("finds", finds_book.tick, finds_book.draw),
        menu_panel("missing", menus.missing_menu),
    ]


@hookimpl
def add_bots() -> list[Bot]:
    return [
        Bot("story", lambda seed: Gardener().answer),
        Bot("presser", lambda seed: Gardener(only_presses=True).answer),
        Bot("follower", lambda seed: Gardener(only_presses=True, holds_key=True).answer),
    ]


@hookimpl
def peaceful_scenes(content: Content) -> Iterable[str]:
    return content.of(Region)


@hookimpl
def pause_entries(game: Game) -> list[Entry]:
    return [Entry(game.text("edengo.path"), partial(open_menu, game, "edengo:path"))] if region_here(game) else []


@hookimpl
def profile_progress(game: Game) -> str | None:
    state = garden(game)
    return game.text("edengo.progress", act=frontier(game).act, lions=len(state.lions)) if state.plots else None


@hookimpl
def on_load(game: Game) -> None:
    old_saves.finish_migration(game)
    task_flow.fit_to_content(game)


@hookimpl
def on_enter(game: Game) -> None:
    if lion := garden(game).lion:
        lion.x, lion.y = game.player.position


@hookimpl
def on_tick(game: Game) -> None:
    if game.panels == [DIALOGUE_PANEL] and region_here(game):
        game.component(game.player, Body).moving = False
        tick.go_on_living(game)
    lion_companions.follow_player(game)
    book.open_on_key(game)
    arranging.open_on_key(game)


@hookimpl
def on_draw(game: Game, frame: Frame) -> None:
    # Not in an ending, where the player has no place. The Depths enter no map, so the world names no scene there.
    if game.state(WorldState).scene in (game.scene, "") and not (ridden(game) or is_at_a_pastime(game)):
        draw_summoned(game, frame)


@hookimpl
def on_take_up(game: Game, left: Game) -> None:
    if region_here(game):
        state, then = garden(game), garden(left)
        state.active = [id for id in then.active if not is_done(game, id)]
        state.chore, state.trail, state.bubbles = then.chore, then.trail, then.bubbles
        state.friendship.playing = then.friendship.playing
        state.exploring.ashore = then.exploring.ashore
