from collections.abc import Iterable
from functools import partial

from threehearts import Bot, Content, Game, Kind, Panel, Scene, Verb, hookimpl
from threehearts_arcana import bots, conditions, decisions, fight, patterns, techniques
from threehearts_arcana.chapters import Chapter
from threehearts_arcana.hero import fit_hit_points
from threehearts_arcana.minds import foes_of
from threehearts_arcana.monsters import Monster
from threehearts_arcana.rooms import enter_chapter
from threehearts_arcana.skills import Skill
from threehearts_arcana.state import Mind, run_of
from threehearts_arcana.tuning import Tuning
from threehearts_arcana.view import panels, stage
from threehearts_ui import Entry, menu_panel, open_menu


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("monsters", Monster), Kind("skills", Skill), Kind("chapters", Chapter), Kind("arcana_tuning", Tuning)]


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return (*patterns.VERBS, *decisions.VERBS, *techniques.VERBS, *conditions.VERBS)


@hookimpl
def add_scenes(content: Content) -> list[Scene]:
    return [Scene(id, partial(enter_chapter, id=id), fight.tick, stage.draw) for id in content.of(Chapter)]


@hookimpl
def add_panels() -> list[Panel]:
    return [
        Panel("offer", panels.tick_offer, panels.draw_offer),
        menu_panel("summary", panels.summary_menu),
        menu_panel("memories", panels.memories_menu),
        menu_panel("flee", panels.flee_menu),
    ]


@hookimpl
def add_bots() -> list[Bot]:
    return [Bot("story", bots.story)]


def _in_a_chapter(game: Game) -> bool:
    return game.scene in game.content.of(Chapter)


@hookimpl
def pause_entries(game: Game) -> list[Entry]:
    if not _in_a_chapter(game) or run_of(game).hero.mode == "down" or "arcana:summary" in game.panels:
        return []
    return [
        Entry(game.text(f"arcana.{page}"), partial(open_menu, game, f"arcana:{page}")) for page in ("memories", "flee")
    ]


@hookimpl
def on_load(game: Game) -> None:
    """Living monsters take their new numbers, and keep the share of their hit points that they had."""
    if not _in_a_chapter(game):
        return
    monsters = game.content.of(Monster)
    game.shelve(lambda entity: entity.id not in monsters and game.has_component(entity, Mind))
    for entity, monster, _ in foes_of(game):
        if entity.max_hp != monster.base_stats.hp:
            entity.hp = max(1, entity.hp * monster.base_stats.hp / entity.max_hp)
            entity.max_hp = monster.base_stats.hp
    run = run_of(game)
    run.blows = [blow for blow in run.blows if blow.source in game.entities]
    if run.hero.mode != "down":
        fit_hit_points(game)
