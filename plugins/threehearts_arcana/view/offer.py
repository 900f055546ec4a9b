"""The screen that offers memories, and the one that asks which to let go."""

from dataclasses import replace
from functools import partial

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_arcana.kinds.families import Family
from threehearts_arcana.kinds.skills import Skill, passives
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules import offers
from threehearts_arcana.rules.combining import build_of, duos_opened_by, partners, thread_between, unheld
from threehearts_arcana.rules.ranks import rank_of
from threehearts_arcana.rules.rewards import close_offer
from threehearts_arcana.state import ArcanaState, run_of
from threehearts_arcana.view import memory_cards as cards
from threehearts_arcana.view.rarities import readable
from threehearts_art import text_height, text_width
from threehearts_ui import (
    Rect,
    Row,
    Tab,
    TabbedList,
    assists,
    box,
    confirmed,
    cursor_of,
    dim,
    fit_text,
    key_name,
    move_cursor,
    nudged,
    open_menu,
    page_areas,
    prompt_row,
    theme,
)
from threehearts_world import show_effect

PANEL = "arcana:offer"
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP, _CARD_TOP = 194, 232, 10, 54
_FOOT, _BUTTON_WIDTH = 298, 150  # The row of the build and the two buttons.
_MOST_LINKS, _MOST_FIGURES = 3, 3


def _areas(count: int) -> dict[int, Rect]:
    """The cards, then Redraw, then Refuse."""
    width = min(_CARD_WIDTH, (VIEW_WIDTH - _CARD_GAP) // max(1, count) - _CARD_GAP)
    left = (VIEW_WIDTH - count * (width + _CARD_GAP) + _CARD_GAP) // 2
    areas = page_areas(Rect(left, _CARD_TOP, width, _CARD_HEIGHT), count, columns=count, gap=_CARD_GAP)
    first = VIEW_WIDTH - 19 - 2 * _BUTTON_WIDTH - 6
    return areas | {count + at: Rect(first + at * (_BUTTON_WIDTH + 6), _FOOT + 2, _BUTTON_WIDTH, 24) for at in (0, 1)}


def _step(game: Game, count: int) -> int:
    """Left and right stay in the row of the cards or of the buttons, and up and down change the row."""
    (sideways, down), cursor = nudged(game), min(cursor_of(game), count + 1)
    first, size = (0, count) if cursor < count else (count, 2)
    if down:
        return (count if cursor < count else count // 2) - cursor
    return first + (cursor - first + sideways) % size - cursor


def _go_on(game: Game) -> None:
    if offers.next_pick(game):
        game.close()
        open_menu(game, PANEL)
    else:
        close_offer(game)


def _take(game: Game, memory: Skill, in_place_of: str | None = None) -> None:
    effect = "arcana:memory_deepened" if offers.is_held(game, memory) else "arcana:reward"
    offers.accept(game, memory, in_place_of)
    show_effect(game, "arcana:duo_found" if memory.is_duo else effect, game.player.x, game.player.y - 12)
    if in_place_of:
        game.close()
    _go_on(game)


def tick_offer(game: Game) -> None:
    options = offers.offered(game)
    if not options:
        _go_on(game)
        return
    if game.pressed(Button.PAUSE):
        game.close()
        return
    count, areas = len(options), _areas(len(options))
    cursor = move_cursor(game, count + 2, _step(game, count), areas)
    if not confirmed(game, areas):
        return
    if cursor == count:
        game.shell.play("arcana:redraw" if offers.redraw(game) else "arcana:not_ready")
    elif cursor > count:
        game.shell.play("arcana:let_go")
        _go_on(game)
    elif offers.must_replace(game, options[cursor]):
        game.shell.play("ui:confirm")
        run_of(game).build.offering.taking = options[cursor].id
        open_menu(game, "arcana:replace")
    else:
        _take(game, options[cursor])


def replace_list(game: Game) -> TabbedList:
    taking = next((one for one in offers.offered(game) if one.id == run_of(game).build.offering.taking), None)

    def row(memory: Skill, taking: Skill) -> Row:
        plain, rank = cards.memory_row(game, memory), offers.rank_on_offer(game, taking, memory.id)
        notes = [(game.text("arcana.replace.rank", name=taking.name, rank=cards.numeral(rank)), theme.ACCENT)]
        feeds = thread_between(game, memory, taking)
        return replace(
            plain,
            value=f"{game.text('arcana.replace.feeds')}  {plain.value}" if feeds else plain.value,
            details=lambda: [*notes, *plain.details()],
            verb=game.text("arcana.replace.verb"),
            choose=partial(_take, game, taking, memory.id),
        )

    rows = [row(memory, taking) for memory in passives(game)] if taking else []
    label = game.text("arcana.replace.for", name=taking.name) if taking else ""
    return TabbedList(game.text("arcana.replace.title"), [Tab(label, lambda: rows)])


def _heading(game: Game) -> tuple[str, str, str]:
    """The title, the line under it, and the title's colour."""
    run = run_of(game)
    family = game.content.of(Family).get(run.build.offering.family or "")
    if run.picks_owed:
        return game.text("arcana.offer.title"), game.text("arcana.offer.owed", count=run.picks_owed), theme.ACCENT
    if family:
        return game.text("arcana.family", name=family.name), family.plan, family.color
    return game.text("arcana.offer.title"), game.text("arcana.offer.about"), theme.ACCENT


def draw_offer(game: Game, frame: Frame) -> None:
    if game.panels[-1] == "arcana:replace":
        return
    options, scale, cursor = offers.offered(game), assists(game).text_scale, cursor_of(game, PANEL)
    (title, about, color), areas = _heading(game), _areas(len(options))
    centred = partial(fit_text, frame, width=VIEW_WIDTH - 16, align="center")
    dim(frame, 0.88)
    centred(title, VIEW_WIDTH / 2, 17 - 9 * scale, 14 * scale, color, bold=True, outline=True)
    centred(about, VIEW_WIDTH / 2, 38 - 5 * scale, 8 * scale, theme.MUTED)
    for index, memory in enumerate(options):
        area = areas[index]
        _draw_card(game, frame, memory, area._replace(top=area.top - 4 * (index == cursor)), chosen=index == cursor)
    _draw_build(game, frame, options[cursor] if cursor < len(options) else None)
    redraw = game.text("arcana.offer.redraw", price=offers.redraw_price(game), gold=game.state(ArcanaState).gold)
    for index, label in enumerate((redraw, game.text("arcana.offer.refuse")), len(options)):
        area, chosen = areas[index], index == cursor
        box(frame, *area, edge=theme.ACCENT if chosen else theme.EDGE, fill=theme.PRIMARY if chosen else theme.PANEL)
        able = index > len(options) or offers.can_redraw(game)
        color = (theme.ACCENT if chosen else theme.TEXT) if able else "#8b86a3"
        inset = max(4, (area.width - text_width(label, 8 * scale)) / 2)
        fit_text(frame, label, area.left + inset, area.middle.y - 5 * scale, 8 * scale, color, width=area.width - 8)
    hints = (("MOVE", "ui.browse"), ("INTERACT", "ui.choose"), ("PAUSE", "ui.back"))
    prompt_row(
        frame, [(key_name(game, key), game.text(label)) for key, label in hints], VIEW_WIDTH / 2, VIEW_HEIGHT - 24
    )


def _draw_build(game: Game, frame: Frame, chosen: Skill | None) -> None:
    """What is held, with those that the chosen card feeds or deepens framed."""
    held, most = passives(game), tuning(game).memories.most
    step = min(23, 270 / max(most, len(held)))
    fit_text(
        frame,
        game.text("arcana.offer.held", count=len(held), most=most),
        19,
        _FOOT - 9,
        7 * assists(game).text_scale,
        theme.MUTED,
        width=270,
    )
    for index in range(max(most, len(held))):
        x, memory = round(20 + index * step), held[index] if index < len(held) else None
        linked = memory and chosen and thread_between(game, memory, chosen)
        edge = theme.ACCENT if memory and memory is chosen else theme.GOOD if linked else "#3a3a54"
        box(frame, x - 1, _FOOT + 4, 20, 22, edge=edge)
        if memory:
            cards.draw_memory(game, frame, memory, x, _FOOT + 5)


def _standing(game: Game, memory: Skill) -> tuple[str, str]:
    rank = offers.rank_on_offer(game, memory)
    if offers.is_held(game, memory):
        was = cards.numeral(rank_of(game, memory.id))
        return game.text("arcana.offer.deepens", was=was, rank=cards.numeral(rank)), theme.ACCENT
    if offers.must_replace(game, memory):
        return game.text("arcana.offer.replaces"), theme.DANGER
    return game.text("arcana.offer.new", rank=cards.numeral(rank)), theme.MUTED


def _links(game: Game, memory: Skill) -> tuple[str, list[tuple[str, str, str]]]:
    """A heading, and rows of an icon, words and a colour."""
    duos = [
        (one.icon, game.text("arcana.offer.opens", name=one.name), readable("legendary"))
        for one in duos_opened_by(game, memory)
    ]
    if found := partners(game, memory, build_of(game)):
        heading, color = "arcana.offer.combines", theme.GOOD
    else:
        kin = sorted((one for one in unheld(game) if not one.is_duo), key=lambda one: one.family not in memory.families)
        heading, color, found = "arcana.offer.would_combine", theme.MUTED, partners(game, memory, kin)[:2]
    rows = [(one.icon, f"{one.name} · {cards.thread_name(game, thread)}", color) for one, thread in found]
    rows = [*rows[: max(1, _MOST_LINKS - len(duos))], *duos][:_MOST_LINKS]
    return game.text(heading if rows else "arcana.offer.alone"), rows


def _draw_card(game: Game, frame: Frame, memory: Skill, area: Rect, *, chosen: bool) -> None:
    (x, y, width, height), scale = area, assists(game).text_scale
    left, inner, colors = x + 9, width - 18, cards.colors_of(game, memory)
    box(frame, *area, edge=theme.ACCENT if chosen else theme.EDGE, ornate=chosen)
    for half, color in enumerate(colors):
        frame.rect(x + 3 + half * (width - 6) / 2, y + 3, (width - 6) / 2, 19, color, 0.2)
        frame.rect(x + 3 + half * (width - 6) / 2, y + 22, (width - 6) / 2, 1, color)
    families = cards.families_of(game, memory)
    for index, family in enumerate(families):
        frame.sprite(family.icon, left + 6 + index * 16, y + 20, layer=Layer.SCREEN)
    names, taken = " + ".join(family.name for family in families), 16 * len(families)
    fit_text(
        frame, names, left + taken + 1, y + 12 - 5 * scale, 8 * scale, colors[0], width=inner * 0.68 - taken, bold=True
    )
    rarity = readable("legendary" if memory.is_duo else memory.rarity)
    fit_text(
        frame,
        cards.rarity_of(game, memory),
        left + inner,
        y + 12 - 5 * scale,
        8 * scale,
        rarity,
        width=inner * 0.3,
        align="right",
    )

    frame.circle(left + 18, y + 47, 20, theme.PRIMARY, 1, Layer.SCREEN)
    frame.sprite(memory.icon, left + 18, y + 61, layer=Layer.SCREEN, scale=(2, 2))
    color = theme.ACCENT if chosen else theme.TEXT
    two_lines = text_height(memory.name, 10 * scale, inner - 48) > 16 * scale
    top, room = (y + 25, 32) if two_lines else (y + 40 - 7 * scale, None)
    fit_text(frame, memory.name, left + 44, top, 10 * scale, color, width=inner - 44, height=room, bold=True)
    standing, color = _standing(game, memory)
    fit_text(frame, standing, left + 44, y + 50 + 7 * two_lines, 7 * scale, color, width=inner - 44)

    was = rank_of(game, memory.id) if offers.is_held(game, memory) else None
    figures = cards.figure_lines(game, memory, offers.rank_on_offer(game, memory), was)[:_MOST_FIGURES]
    heading, links = _links(game, memory)
    line = 0 if scale > 1 else 29  # Larger text takes the room of the remembered line.
    links_top, pitch = y + height - line - 62, round(10 * scale)
    figures_top = links_top - 4 - pitch * len(figures)
    fit_text(frame, memory.description, left, y + 72, 8 * scale, width=inner, height=figures_top - y - 73)
    for index, figure in enumerate(figures):
        fit_text(frame, figure, left, figures_top + index * pitch, 7.5 * scale, cards.FIGURE_COLOR, width=inner)
    frame.rect(left, links_top, inner, 1, theme.PRIMARY)
    fit_text(frame, heading, left, links_top + 1, 7 * scale, theme.MUTED, width=inner)
    for index, (icon, words, color) in enumerate(links):
        frame.sprite(icon, left + 7, links_top + 27 + index * 16, layer=Layer.SCREEN)
        fit_text(frame, words, left + 18, links_top + 20 + index * 16 - 5 * scale, 7.5 * scale, color, width=inner - 18)
    if line:
        frame.rect(left, y + height - line, inner, 1, theme.PRIMARY)
        fit_text(
            frame,
            memory.line,
            x + width / 2,
            y + height - line + 3,
            7,
            "#c2b6a8",
            width=inner,
            height=22,
            align="center",
        )
