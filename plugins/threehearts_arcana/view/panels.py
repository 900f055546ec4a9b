"""The choice of a memory, the list of chapters, fleeing, and the summary of a run."""

from functools import partial

from threehearts import TICKS_PER_SECOND, VIEW_WIDTH, Button, Frame, Game, Layer, round_half_up
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.progress import begin_again, open_chapters
from threehearts_arcana.rules.rewards import offered, take_offer
from threehearts_arcana.rules.run_outcomes import end_run, go_home
from threehearts_arcana.state import ArcanaState, Result, run_of
from threehearts_ui import (
    Entry,
    Menu,
    Rect,
    assists,
    box,
    confirmed,
    cursor_of,
    dim,
    draw_menu,
    fit_text,
    key_name,
    move_cursor,
    nudged,
    open_menu,
    page_areas,
    prompt,
    theme,
    tick_menu,
)
from threehearts_world import WorldState

_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP, _CARD_TOP = 150, 138, 14, 112


def _cards(game: Game, count: int) -> dict[int, Rect]:
    scale = assists(game).text_scale
    width = min(round(_CARD_WIDTH * scale), VIEW_WIDTH // max(1, count) - _CARD_GAP)
    left = (VIEW_WIDTH - count * (width + _CARD_GAP) + _CARD_GAP) // 2
    return page_areas(Rect(left, _CARD_TOP, width, round(_CARD_HEIGHT * scale)), count, columns=count, gap=_CARD_GAP)


def tick_offer(game: Game) -> None:
    options = offered(game)
    if not options:
        take_offer(game, None)
    elif game.pressed(Button.PAUSE):
        game.close()
    else:
        areas = _cards(game, len(options))
        chosen = options[move_cursor(game, len(options), nudged(game)[0], areas)]
        if confirmed(game, areas):
            take_offer(game, chosen.id)


def draw_offer(game: Game, frame: Frame) -> None:
    options, middle, scale = offered(game), VIEW_WIDTH / 2, assists(game).text_scale
    centred = partial(fit_text, frame, width=VIEW_WIDTH - 16, align="center")
    dim(frame, 0.7)
    centred(game.text("arcana.offer.title"), middle, 82 - 24 * scale, 16 * scale, theme.ACCENT, bold=True, outline=True)
    owed = run_of(game).picks_owed
    about = game.text("arcana.offer.owed", count=owed) if owed else game.text("arcana.offer.about")
    centred(about, middle, 82, 8 * scale, theme.MUTED)
    for index, (x, y, width, height) in _cards(game, len(options)).items():
        chosen, option = index == cursor_of(game), options[index]
        y -= 5 * chosen
        box(frame, x, y, width, height, edge=theme.ACCENT if chosen else theme.EDGE, ornate=chosen)
        frame.circle(x + width / 2, y + 36, 26, theme.PRIMARY, 1, Layer.SCREEN)
        frame.sprite(option.icon, x + width / 2, y + 52, layer=Layer.SCREEN, scale=(2, 2))
        color, under = theme.ACCENT if chosen else theme.TEXT, 68 + 22 * scale
        centred(option.name, x + width / 2, y + 68, 11 * scale, color, width=width - 10, bold=True)
        centred(option.description, x + width / 2, y + under, 8 * scale, width=width - 22, height=height - under - 1)
    bottom = _CARD_TOP + round(_CARD_HEIGHT * scale)
    prompt(frame, key_name(game, Button.INTERACT), game.text("ui.choose"), middle, bottom + 14)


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
