from collections.abc import Iterable
from functools import partial

from threehearts import (
    Bot,
    Command,
    DamageEvent,
    DeathEvent,
    Entity,
    Finding,
    Game,
    Kind,
    Overlay,
    Panel,
    Point,
    ReactionEvent,
    Scene,
    Verb,
    hookimpl,
)
from threehearts_alchemy import bots, events
from threehearts_alchemy.kinds.caves import Band, Fixture
from threehearts_alchemy.kinds.creatures import Creature
from threehearts_alchemy.kinds.finds import Coffer, Find
from threehearts_alchemy.kinds.materials import MOST_MATERIALS, Material, Reaction
from threehearts_alchemy.kinds.rooms import Chamber, Puzzle, Room
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.kinds.tuning import Tuning
from threehearts_alchemy.kinds.units import SCENE
from threehearts_alchemy.rules import (
    attacks,
    commands,
    expedition,
    guardians,
    habits,
    magic,
    measures,
    rule_verbs,
    samples,
    story_verbs,
)
from threehearts_alchemy.rules.loading import forget_cave, start_loading
from threehearts_alchemy.state import AlchemyState, Flesh
from threehearts_alchemy.tick import tick
from threehearts_alchemy.view import find_panels, overlays, sample_panels, stage, summary, wand_editor
from threehearts_hub import SCENE as HUB
from threehearts_ui import Entry, menu_panel, open_menu


@hookimpl
def add_hooks() -> list[object]:
    return [events]


@hookimpl
def add_kinds() -> list[Kind]:
    return [
        Kind("materials", Material),
        Kind("reactions", Reaction),
        Kind("spells", Spell),
        Kind("depth_bands", Band),
        Kind("cave_rooms", Room),
        Kind("cave_puzzles", Puzzle),
        Kind("cave_chambers", Chamber),
        Kind("cave_caches", Coffer),
        Kind("cave_finds", Find),
        Kind("cave_fixtures", Fixture),
        Kind("cave_creatures", Creature),
        Kind("alchemy_tuning", Tuning),
    ]


@hookimpl
def add_commands() -> Iterable[Command]:
    return commands.COMMANDS


@hookimpl
def add_overlays() -> Iterable[Overlay]:
    return overlays.OVERLAYS


@hookimpl
def on_inspect(game: Game, x: float, y: float) -> Finding | None:
    return overlays.find_material(game, x, y)


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return (*magic.VERBS, *habits.VERBS, *attacks.VERBS, *story_verbs.VERBS, *rule_verbs.VERBS, *measures.VERBS)


def _set_out(game: Game) -> None:
    expedition.enter(game)
    start_loading(game, stage.make_canvas)


@hookimpl
def add_scenes() -> list[Scene]:
    return [Scene("expedition", _set_out, tick, stage.draw)]


@hookimpl
def add_panels() -> list[Panel]:
    return [
        Panel("wand", wand_editor.tick_editor, wand_editor.draw_editor),
        Panel("choice", sample_panels.tick_choice, sample_panels.draw_choice),
        Panel("lesson", sample_panels.tick_lesson, sample_panels.draw_lesson),
        Panel("finds", find_panels.tick_finds, find_panels.draw_finds),
        Panel("summary", summary.tick_summary, summary.draw_summary),
        menu_panel("satchel", find_panels.satchel_menu),
        menu_panel("set_out", sample_panels.set_out_menu),
        menu_panel("give_up", sample_panels.give_up_menu),
    ]


@hookimpl
def add_bots() -> list[Bot]:
    return bots.BOTS


@hookimpl
def on_reaction(game: Game, event: ReactionEvent) -> None:
    samples.witness(game, event)


@hookimpl(tryfirst=True)
def on_damage(game: Game, event: DamageEvent) -> None:
    if game.scene == SCENE:
        guardians.shrug_off(game, event)


@hookimpl
def on_death(game: Game, event: DeathEvent) -> None:
    if event.entity is game.player:
        samples.fix_candidates(game, event)


@hookimpl
def on_enter(game: Game, scene: str) -> None:
    state = game.state(AlchemyState)
    state.sightings = []
    if scene != SCENE:
        forget_cave(game)
        expedition.pack_up(game, restore_health=scene == HUB)
    if scene == HUB and state.offer and state.expeditions:
        samples.offer_samples(game)


@hookimpl
def is_out_of_reach(game: Game, entity: Entity) -> bool:
    return rule_verbs.is_out_of_reach(game, entity)


@hookimpl
def landing_place(game: Game, place: Point) -> Point | None:
    return rule_verbs.landing_place(game, place)


@hookimpl
def pause_entries(game: Game) -> list[Entry]:
    run = game.state(AlchemyState).run
    if run is None or run.stage != "afoot" or any(panel.startswith("alchemy:") for panel in game.panels):
        return []
    return [
        Entry(game.text("alchemy.arrange"), partial(expedition.open_editor, game)),
        Entry(game.text("alchemy.satchel"), partial(expedition.open_satchel, game)),
        Entry(game.text("alchemy.give_up"), partial(open_menu, game, "alchemy:give_up")),
    ]


@hookimpl
def profile_progress(game: Game) -> str | None:
    state = game.state(AlchemyState)
    return game.text("alchemy.progress", bottoms=state.bottoms, tries=state.expeditions) if state.expeditions else None


@hookimpl
def on_load(game: Game) -> None:
    if game.scene != SCENE:
        return
    if (run := game.state(AlchemyState).run) is None:
        game.go()
        return
    materials = game.content.of(Material)
    absent = [id for id in run.grid.pack().palette if id not in materials] if run.grid else []
    if len(materials) + len(absent) > MOST_MATERIALS:  # There is no room for their stand-ins.
        game.set_run_aside("materials", absent[0])
        return
    creatures = game.content.of(Creature)
    game.shelve(lambda entity: entity.id not in creatures and game.has_component(entity, Flesh))
    start_loading(game, stage.make_canvas)


@hookimpl
def on_take_up(game: Game, left: Game) -> None:
    if game.scene == SCENE:
        game.state(AlchemyState).run = left.state(AlchemyState).run
