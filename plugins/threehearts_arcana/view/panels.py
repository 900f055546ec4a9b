"""The list of chapters, New Game+ and fleeing."""

from functools import partial

from threehearts import Frame, Game, round_half_up
from threehearts_arcana.rules.progress import begin_again, open_chapters
from threehearts_arcana.rules.run_outcomes import end_run, share_lost
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_arcana.view.seed_entry import ask_for_seed
from threehearts_ui import (
    Entry,
    Menu,
    draw_menu,
    open_menu,
    theme,
    tick_menu,
)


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
    if len(entries) > 1:
        entries.append(Entry(game.text("arcana.seed"), partial(ask_for_seed, game)))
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
    lost = round_half_up(run_of(game).gold * share_lost(game))
    entries = [
        Entry(game.text("arcana.flee.stay"), game.close),
        Entry(game.text("arcana.flee.go"), partial(end_run, game, "fled")),
    ]
    return Menu(
        game.text("arcana.flee"),
        entries,
        game.text("arcana.flee.cost" if share_lost(game) else "arcana.flee.memories", gold=lost),
        width=280,
        body_lines=2,
    )
