from collections.abc import Iterable
from functools import partial

from threehearts import (
    Bot,
    Button,
    Command,
    Content,
    DamageEvent,
    Entity,
    Game,
    Kind,
    Overlay,
    Panel,
    Problem,
    Scene,
    Verb,
    hookimpl,
)
from threehearts_arcana import bots
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.kinds.chapters import Chapter, unlisted_rooms
from threehearts_arcana.kinds.dead_letters import dead_letters
from threehearts_arcana.kinds.families import Family
from threehearts_arcana.kinds.grounds import Device, Ground
from threehearts_arcana.kinds.groups import Group
from threehearts_arcana.kinds.items import Item, Quest, Recipe
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.pools import Pool
from threehearts_arcana.kinds.poses import Pose
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.kinds.statuses import Status
from threehearts_arcana.kinds.tuning import Tuning
from threehearts_arcana.kinds.vows import Omen, Vow
from threehearts_arcana.kinds.ways import Way
from threehearts_arcana.kinds.yards import Yard
from threehearts_arcana.rules import (
    arena_verbs,
    attack_patterns,
    boss_patterns,
    boss_rules,
    commands,
    events,
    measures,
    memory_techniques,
    monster_decisions,
    rule_verbs,
    story_verbs,
    techniques,
    way_verbs,
)
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.inflicting import Inflict
from threehearts_arcana.rules.loadout import fit_hit_points
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.new_game_plus import full_hp
from threehearts_arcana.rules.objective import current_aim
from threehearts_arcana.rules.rooms import enter_chapter, fit_the_route, return_to_the_fight
from threehearts_arcana.rules.run_outcomes import go_home, settle
from threehearts_arcana.rules.seeds import reseed
from threehearts_arcana.rules.spills import Spill
from threehearts_arcana.rules.tally import count_damage
from threehearts_arcana.rules.yard import clear_fallen_barricade, raise_barricade
from threehearts_arcana.state import ArcanaState, Mind, Result, run_of
from threehearts_arcana.tick import tick
from threehearts_arcana.view import deals, inventory, offer, panels, seed_entry, shop, stage, summary, vows
from threehearts_arcana.view.overlays import OVERLAYS
from threehearts_hub import SCENE as HUB
from threehearts_ui import Entry, menu_panel, open_menu, tabbed_panel


@hookimpl
def add_hooks() -> list[object]:
    return [events]


@hookimpl
def add_kinds() -> list[Kind]:
    return [
        Kind("monsters", Monster),
        Kind("affixes", Affix),
        Kind("groups", Group),
        Kind("skills", Skill),
        Kind("families", Family),
        Kind("chapters", Chapter),
        Kind("ways", Way),
        Kind("omens", Omen),
        Kind("vows", Vow),
        Kind("statuses", Status),
        Kind("pools", Pool),
        Kind("grounds", Ground),
        Kind("devices", Device),
        Kind("items", Item),
        Kind("poses", Pose),
        Kind("yards", Yard),
        Kind("recipes", Recipe),
        Kind("quests", Quest),
        Kind("arcana_tuning", Tuning),
    ]


@hookimpl
def add_commands() -> Iterable[Command]:
    return commands.COMMANDS


@hookimpl
def add_overlays() -> Iterable[Overlay]:
    return OVERLAYS


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return (
        *attack_patterns.VERBS,
        *boss_patterns.VERBS,
        *arena_verbs.VERBS,
        *monster_decisions.VERBS,
        *techniques.VERBS,
        Inflict,
        *memory_techniques.VERBS,
        Spill,
        *story_verbs.VERBS,
        *rule_verbs.VERBS,
        *way_verbs.VERBS,
        *measures.VERBS,
    )


@hookimpl
def add_scenes(content: Content) -> list[Scene]:
    return [Scene(id, partial(enter_chapter, id=id), tick, stage.draw) for id in content.of(Chapter)]


@hookimpl
def add_problems(content: Content) -> Iterable[Problem]:
    return [*unlisted_rooms(content), *dead_letters(content)]


@hookimpl
def add_panels() -> list[Panel]:
    return [
        Panel("offer", offer.tick_offer, offer.draw_offer),
        tabbed_panel("replace", offer.replace_list),
        Panel("way", deals.tick_deals, deals.draw_deals),
        tabbed_panel("vows", vows.vow_ladder),
        tabbed_panel("terms", vows.run_terms),
        Panel("seed", seed_entry.tick_seed_entry, seed_entry.draw_seed_entry),
        Panel("summary", summary.tick_summary, summary.draw_summary),
        Panel("chapters", panels.tick_chapters, panels.draw_chapters),
        menu_panel("begin_again", panels.begin_again_menu),
        tabbed_panel("inventory", inventory.inventory),
        tabbed_panel("shop", shop.shop),
        Panel("shop_question", shop.tick_question, shop.draw_question),
        menu_panel("flee", panels.flee_menu),
    ]


@hookimpl
def add_bots() -> list[Bot]:
    return bots.BOTS


def _open_list(game: Game, name: str, tab: int = 0) -> None:
    game.state(ArcanaState).tab = tab
    open_menu(game, f"arcana:{name}")


def _is_afoot(game: Game) -> bool:
    return in_a_chapter(game) and run_of(game).hero.mode != "down" and "arcana:summary" not in game.panels


@hookimpl
def on_tick(game: Game) -> None:
    if game.pressed(Button.INVENTORY) and not game.paused and (game.scene == HUB or _is_afoot(game)):
        game.shell.play("ui:confirm")
        _open_list(game, "inventory")


@hookimpl
def on_damage(game: Game, event: DamageEvent) -> None:
    if event.target.id in game.content.of(Monster):
        boss_rules.ward_off(game, event)


@hookimpl(specname="on_damage", trylast=True)
def tally_damage(game: Game, event: DamageEvent) -> None:
    """After every mod has had its say."""
    if in_a_chapter(game):
        count_damage(game, event)


@hookimpl
def is_out_of_reach(game: Game, entity: Entity) -> bool:
    return rule_verbs.is_out_of_reach(game, entity)


@hookimpl
def pause_entries(game: Game) -> list[Entry]:
    if any(panel.startswith("arcana:") for panel in game.panels) or not (game.scene == HUB or _is_afoot(game)):
        return []
    entries = [Entry(game.text("arcana.inventory"), partial(_open_list, game, "inventory"))]
    if game.scene != HUB:
        entries.append(Entry(game.text("arcana.flee"), partial(open_menu, game, "arcana:flee")))
    elif game.state(ArcanaState).shop_unlocked:
        entries.append(Entry(game.text("arcana.shop"), partial(_open_list, game, "shop")))
    if game.scene == HUB:
        entries.append(Entry(game.text("arcana.seed"), partial(seed_entry.ask_for_seed, game)))
    else:
        entries.append(Entry(game.text("arcana.terms"), partial(open_menu, game, "arcana:terms")))
    if aim := current_aim(game):
        entries.append(Entry(aim[0], partial(_open_list, game, "inventory", inventory.QUESTS_TAB), note=aim[1]))
    return entries


@hookimpl
def profile_progress(game: Game) -> str | None:
    cleared = game.state(ArcanaState).cleared
    chapters = [chapter.id for chapter in game.content.of(Chapter).values() if not chapter.when]
    done = sum(chapter in cleared for chapter in chapters)
    return game.text("arcana.progress", cleared=done, chapters=len(chapters)) if done else None


@hookimpl
def on_enter(game: Game) -> None:
    if in_a_chapter(game):
        raise_barricade(game)


@hookimpl
def on_load(game: Game) -> None:
    """Living monsters take their new numbers, and keep the share of their hit points that they had."""
    if not in_a_chapter(game):
        return
    monsters = game.content.of(Monster)
    game.shelve(lambda entity: entity.id not in monsters and game.has_component(entity, Mind))
    for entity, monster, _ in foes_of(game):
        if entity.max_hp != (most := full_hp(game, monster)):
            entity.hp, entity.max_hp = max(1, entity.hp * most / entity.max_hp), most
            run_of(game).boss_shown_hp = 0  # Or its bar would show the change as damage.
    run = run_of(game)
    run.blows = [blow for blow in run.blows if blow.source in game.entities]
    if run.hero.mode != "down":
        fit_hit_points(game)
    boss_rules.fit_to_content(game, run)
    clear_fallen_barricade(game, run)
    fit_the_route(game, run)
    return_to_the_fight(game, run)


@hookimpl
def on_abandon(game: Game) -> None:
    if in_a_chapter(game):
        if _is_afoot(game):
            settle(game, Result("fled", game.scene))
        go_home(game)


@hookimpl
def on_take_up(game: Game, left: Game) -> None:
    if game.scene in game.content.of(Chapter):
        game.state(ArcanaState).run = run_of(left)
        reseed(game, run_of(game), "taken up")
