"""The panels about samples: keeping one after a death, and taking one along."""

from functools import partial

from threehearts import VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.materials import Material, line_of, name_of, reaction_between
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules.expedition import give_up
from threehearts_alchemy.rules.pencil_line import take_sample, width_at
from threehearts_alchemy.rules.samples import belief_if_kept, is_frozen, keep, usable_sample
from threehearts_alchemy.state import AlchemyState, Belief, Candidate, Sample
from threehearts_alchemy.view.pencil_line import COLORS, outcome_text, signed
from threehearts_ui import (
    Entry,
    Menu,
    Rect,
    assists,
    box,
    confirmed,
    cursor_of,
    dim,
    fit_text,
    key_name,
    move_cursor,
    nudged,
    page_areas,
    prompt,
    theme,
)
from threehearts_world import Body

_CARD_WIDTH, _CARD_HEIGHT, _CARDS_AT, _GAP = 170, 176, 84, 12
_MIDDLE = VIEW_WIDTH / 2


def _areas(game: Game, count: int) -> dict[int, Rect]:
    """A card for each candidate, and last the button that keeps none."""
    scale = assists(game).text_scale
    width = min(round(_CARD_WIDTH * scale), VIEW_WIDTH // max(1, count) - _GAP)
    left, half = _MIDDLE - (count * (width + _GAP) - _GAP) / 2, round(80 * scale)
    cards = page_areas(Rect(left, _CARDS_AT, width, _CARD_HEIGHT), count, columns=count, gap=_GAP)
    return cards | {count: Rect(_MIDDLE - half, _CARDS_AT + _CARD_HEIGHT + 10 if count else 200, 2 * half, 20)}


def tick_choice(game: Game) -> None:
    state, (sideways, down) = game.state(AlchemyState), nudged(game)
    if state.run is None and game.pressed(Button.PAUSE):  # At home it can wait until the next return.
        game.close()
        return
    areas, none = _areas(game, len(state.offer)), len(state.offer)
    step = (1 if cursor_of(game) >= none else none - cursor_of(game)) if down else sideways
    cursor = move_cursor(game, len(areas), step, areas)
    if confirmed(game, areas):
        game.shell.play("alchemy:cork" if cursor < none else "ui:back")
        keep(game, state.offer[cursor].sample if cursor < none else None)
        game.close()
        if state.run:
            game.finish("defeated")


def _cause(game: Game) -> str:
    cause = game.component(game.player, Body).struck_with or ""
    if game.state(AlchemyState).run is None:
        return game.text("alchemy.cause.elsewhere")
    for kind, key in (("materials", "material"), ("cave_creatures", "creature"), ("spells", "spell")):
        if record := game.content[kind].get(cause):
            return game.text(f"alchemy.cause.{key}", name=record.name)
    return game.text("alchemy.cause.none")


def draw_choice(game: Game, frame: Frame) -> None:
    state = game.state(AlchemyState)
    areas, cursor = _areas(game, len(state.offer)), min(cursor_of(game), len(state.offer))
    scale, centred = assists(game).text_scale, partial(fit_text, frame, width=VIEW_WIDTH - 16, align="center")
    dim(frame, 0.78)
    centred(_cause(game), _MIDDLE, 40 - 24 * scale, 15 * scale, bold=True, outline=True)
    seconds = f"{tuning(game).sampling.memory:g}"
    asking = game.text("alchemy.choose" if state.offer else "alchemy.saw_nothing", seconds=seconds)
    centred(asking, _MIDDLE, 41 if state.offer else 150, 9 * scale, theme.MUTED, width=480 * scale, height=34)
    for index, candidate in enumerate(state.offer):
        _draw_card(game, frame, candidate, areas[index], index == cursor)
    x, y, width, height = areas[len(state.offer)]
    chosen = cursor == len(state.offer)
    box(frame, x, y, width, height, edge=theme.ACCENT if chosen else theme.EDGE)
    label = "alchemy.go_home" if not state.offer else "alchemy.keep_old" if state.sample else "alchemy.keep_none"
    color = theme.ACCENT if chosen else theme.TEXT
    centred(game.text(label), _MIDDLE, y + 10 - 6 * scale, 9 * scale, color, width=width - 8)
    if state.run and state.run.line:
        told = f"{game.text(f'alchemy.line.{state.run.line.kind}')}: {outcome_text(game, state.run.line)}"
        centred(told, _MIDDLE, 310 - 8 * scale, 8 * scale, theme.MUTED, width=520, height=31)
    prompt(frame, key_name(game, Button.INTERACT), game.text("ui.choose"), _MIDDLE, 332)


def _draw_card(game: Game, frame: Frame, candidate: Candidate, area: Rect, chosen: bool) -> None:
    sample, (x, y, width, height), middle = candidate.sample, area, area.middle.x
    scale, centred = assists(game).text_scale, partial(fit_text, frame, width=width - 20, align="center")
    y, apart = y - 4 * chosen, (width - 8) // 3
    box(frame, x, y, width, height, edge=theme.ACCENT if chosen else theme.EDGE, ornate=chosen)
    if candidate.lethal:
        box(frame, middle - 42 * scale, y - 7 * scale, 84 * scale, 14 * scale, edge=theme.DANGER, fill="#4a1c3c")
        centred(
            game.text("alchemy.lethal"), middle, y - 5 * scale, 8 * scale, theme.DANGER, width=80 * scale, bold=True
        )
    for offset, id in ((-apart, sample.a), (0, sample.b), (apart, sample.change)):
        material = game.content.of(Material).get(id)
        color = material.colors[len(material.colors) * 2 // 3] if material else theme.MUTED
        at, state = (middle + offset, y + 36), material.state if material else "gas"
        frame.sprite("alchemy:vial", *at, state, game.tick / 60, layer=Layer.SCREEN, scale=(2, 2), color=color)
        frame.sprite("alchemy:vial", *at, layer=Layer.SCREEN, scale=(2, 2))
        centred(name_of(game, id), at[0], y + 58, 7 * scale, width=apart - 2, height=24)
    for offset, sign in ((-apart / 2, "+"), (apart / 2, "→")):
        frame.text(sign, middle + offset, y + 32, 11 * scale, theme.MUTED, align="center", bold=True)
    where = _where(game, sample, "alchemy.seen_at" if game.state(AlchemyState).run else "alchemy.seen_for")
    centred(where, middle, y + 82, 8 * scale, theme.MUTED, width=width - 16)
    frame.rect(x + 12, y + 98, width - 24, 1, theme.TRIM)
    if reaction := reaction_between(game, sample.a, sample.b):
        kind = line_of(game, reaction)
        centred(game.text(f"alchemy.line.{kind}"), middle, y + 119 - 15 * scale, 10 * scale, COLORS[kind], bold=True)
        centred(game.text(f"alchemy.predicts.{kind}"), middle, y + 120, 7 * scale, height=25)
    centred(_trust(game, belief_if_kept(game, sample)), middle, y + 144, 7 * scale, theme.MUTED, height=31)


def _where(game: Game, sample: Sample, key: str = "alchemy.seen_at") -> str:
    band = game.content.of(Band).get(sample.depth_band)
    return game.text(key, band=band.name if band else sample.depth_band, distance=sample.distance)


def _trust(game: Game, belief: Belief) -> str:
    text = game.text(
        "alchemy.trust", confidence=signed(belief.confidence), width=f"{width_at(game, belief.confidence):g}"
    )
    return f"{text}\n{game.text('alchemy.overused')}" if is_frozen(game, belief) else text


def set_out_menu(game: Game) -> Menu:
    state = game.state(AlchemyState)
    leave = Entry(game.text("alchemy.leave_it"), game.close, note=game.text("alchemy.leave_it_note"))
    if (sample := usable_sample(game)) is None:
        return Menu(game.text("alchemy.set_out"), [leave])

    def take() -> None:
        take_sample(game)
        game.close()

    a, b, change = (name_of(game, id) for id in (sample.a, sample.b, sample.change))
    body = [f"{a} + {b} → {change}", _where(game, sample), _trust(game, state.belief)]
    if reaction := reaction_between(game, sample.a, sample.b):
        kind = line_of(game, reaction)
        body.insert(2, f"{game.text(f'alchemy.line.{kind}')}: {game.text(f'alchemy.predicts.{kind}')}")
    entries = [Entry(game.text("alchemy.take_it"), take, note=game.text("alchemy.take_it_note")), leave]
    return Menu(game.text("alchemy.set_out"), entries, "\n".join(body), width=320, body_lines=5)


def give_up_menu(game: Game) -> Menu:
    entries = [
        Entry(game.text("alchemy.go_on"), game.close),
        Entry(game.text("alchemy.give_up"), lambda: give_up(game)),
    ]
    return Menu(game.text("alchemy.give_up"), entries, game.text("alchemy.give_up_note"), width=280, body_lines=3)
