"""The list of chapters, fleeing, and the summary of a run."""

from functools import partial

from threehearts import TICKS_PER_SECOND, Frame, Game, round_half_up
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.progress import begin_again, open_chapters
from threehearts_arcana.rules.run_outcomes import end_run, go_home
from threehearts_arcana.state import ArcanaState, Result, run_of
from threehearts_ui import (
    Entry,
    Menu,
    draw_menu,
    open_menu,
    theme,
    tick_menu,
)
from threehearts_world import WorldState


def _set_out(game: Game, chapter: str) -> None:
    game.shell.play("hub:door")
    game.go(chapter)


def _chapters_menu(game: Game) -> Menu:
    state, entries = game.state(ArcanaState), []
    for chapter in reversed(open_chapters(game)):
        label = chapter.name if chapter.when or chapter.number != chapter.tier else f"{chapter.tier}. {chapter.name}"
        mark = game.text("arcana.chapters.cleared" if chapter.id in state.cleared else "arcana.chapters.new")
        color = theme.MUTED if chapter.id in state.cleared else theme.ACCENT
        entries.append(Entry(label, partial(_set_out, game, chapter.id), mark, note=chapter.epigraph, color=color))
    if state.may_begin_again:
        entries.append(Entry(game.text("arcana.again"), partial(open_menu, game, "arcana:begin_again")))
    title = game.text("arcana.chapters.cycle" if state.cycle else "arcana.chapters", cycle=state.cycle + 1)
    return Menu(title, entries or [Entry(game.text("ui.back"), game.close)], width=320)


def tick_chapters(game: Game) -> None:
    menu = _chapters_menu(game)
    if len(menu.entries) == 1 and menu.entries[0].choose:  # With nothing to choose, the door is only a door.
        menu.entries[0].choose()
    else:
        tick_menu(game, menu)


def draw_chapters(game: Game, frame: Frame) -> None:
    if len((menu := _chapters_menu(game)).entries) > 1:
        draw_menu(game, frame, menu)


def begin_again_menu(game: Game) -> Menu:
    def begin() -> None:
        begin_again(game)
        game.close()

    entries = [Entry(game.text("ui.back"), game.close), Entry(game.text("arcana.again.begin"), begin)]
    return Menu(game.text("arcana.again"), entries, game.text("arcana.again.about"), width=360, body_lines=6)


def flee_menu(game: Game) -> Menu:
    lost = round_half_up(run_of(game).gold * tuning(game).share_lost_on_defeat)
    entries = [
        Entry(game.text("arcana.flee.stay"), game.close),
        Entry(game.text("arcana.flee.go"), partial(end_run, game, "fled")),
    ]
    return Menu(game.text("arcana.flee"), entries, game.text("arcana.flee.cost", gold=lost), width=280, body_lines=2)


def summary_menu(game: Game) -> Menu:
    state = game.state(ArcanaState)
    run, result = state.run, state.last or Result("fled", "")
    minutes, seconds = divmod(game.state(WorldState).clock // TICKS_PER_SECOND, 60)
    lines = [
        _cause(game, result),
        _advice(game, result),
        game.text("arcana.summary.fight", time=f"{minutes}:{seconds:02}", kills=run.kills, dodges=run.perfect_dodges),
        game.text(
            "arcana.summary.gold_lost" if result.gold_lost else "arcana.summary.gold",
            gold=run.gold,
            lost=result.gold_lost,
            materials=result.materials_lost,
        ),
    ]
    entries = [Entry(game.text("arcana.summary.home"), partial(go_home, game))]
    return Menu(
        game.text(f"arcana.summary.{result.outcome}"), entries, "\n".join(lines), 320, closable=False, body_lines=5
    )


def _advice(game: Game, result: Result) -> str:
    monster = game.content.of(Monster).get(result.monster or "")
    return game.text("arcana.advice.trap") if monster and monster.fixture else ""


def _cause(game: Game, result: Result) -> str:
    monster = game.content.of(Monster).get(result.monster or "")
    if monster is None:
        chapter = game.content["chapters"].get(result.chapter)
        return game.text(f"arcana.cause.{result.outcome}", chapter=chapter.name if chapter else "")
    attack = monster.attack(result.attack)
    if attack and attack.name:
        return game.text("arcana.cause.attack", monster=monster.name, attack=attack.name)
    return game.text("arcana.cause.monster", monster=monster.name)
