"""The panels about samples: keeping one after a death, and taking one along."""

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
    box,
    confirmed,
    cursor_of,
    dim,
    fitted,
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


def _areas(count: int) -> dict[int, Rect]:
    """A card for each candidate, and last the button that keeps none."""
    left = _MIDDLE - (count * (_CARD_WIDTH + _GAP) - _GAP) / 2
    cards = page_areas(Rect(left, _CARDS_AT, _CARD_WIDTH, _CARD_HEIGHT), count, columns=count, gap=_GAP)
    return cards | {count: Rect(_MIDDLE - 80, _CARDS_AT + _CARD_HEIGHT + 10 if count else 200, 160, 20)}


def tick_choice(game: Game) -> None:
    state, (sideways, down) = game.state(AlchemyState), nudged(game)
    if state.run is None and game.pressed(Button.PAUSE):  # At home it can wait until the next return.
        game.close()
        return
    areas, none = _areas(len(state.offer)), len(state.offer)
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
    areas, cursor = _areas(len(state.offer)), min(cursor_of(game), len(state.offer))
    dim(frame, 0.78)
    frame.text(_cause(game), _MIDDLE, 16, 15, theme.TEXT, align="center", bold=True, outline=True)
    seconds = f"{tuning(game).sampling.memory:g}"
    asking = game.text("alchemy.choose" if state.offer else "alchemy.saw_nothing", seconds=seconds)
    frame.text(asking, _MIDDLE, 41 if state.offer else 150, 9, theme.MUTED, align="center", width=480)
    for index, candidate in enumerate(state.offer):
        _draw_card(game, frame, candidate, areas[index][0], index == cursor)
    x, y, width, height = areas[len(state.offer)]
    chosen = cursor == len(state.offer)
    box(frame, x, y, width, height, edge=theme.ACCENT if chosen else theme.EDGE)
    label = "alchemy.go_home" if not state.offer else "alchemy.keep_old" if state.sample else "alchemy.keep_none"
    frame.text(game.text(label), _MIDDLE, y + 4, 9, theme.ACCENT if chosen else theme.TEXT, align="center")
    if state.run and state.run.line:
        told = f"{game.text(f'alchemy.line.{state.run.line.kind}')}: {outcome_text(game, state.run.line)}"
        frame.text(told, _MIDDLE, 302, 8, theme.MUTED, align="center", width=520)
    prompt(frame, key_name(game, Button.INTERACT), game.text("ui.choose"), _MIDDLE, 332)


def _draw_card(game: Game, frame: Frame, candidate: Candidate, x: float, chosen: bool) -> None:
    sample, y, middle = candidate.sample, _CARDS_AT - 4 * chosen, x + _CARD_WIDTH / 2
    box(frame, x, y, _CARD_WIDTH, _CARD_HEIGHT, edge=theme.ACCENT if chosen else theme.EDGE, ornate=chosen)
    if candidate.lethal:
        box(frame, middle - 42, y - 7, 84, 14, edge=theme.DANGER, fill="#4a1c3c")
        frame.text(game.text("alchemy.lethal"), middle, y - 5, 8, theme.DANGER, align="center", bold=True)
    for offset, id in ((-54, sample.a), (0, sample.b), (54, sample.change)):
        material = game.content.of(Material).get(id)
        color = material.colors[len(material.colors) * 2 // 3] if material else theme.MUTED
        at, state = (middle + offset, y + 36), material.state if material else "gas"
        frame.sprite("alchemy:vial", *at, state, game.tick / 60, layer=Layer.SCREEN, scale=(2, 2), color=color)
        frame.sprite("alchemy:vial", *at, layer=Layer.SCREEN, scale=(2, 2))
        frame.text(name_of(game, id)[:40], at[0], y + 58, 7, align="center", width=52)
    for offset, sign in ((-27, "+"), (27, "→")):
        frame.text(sign, middle + offset, y + 32, 11, theme.MUTED, align="center", bold=True)
    from_elsewhere = game.state(AlchemyState).run is None
    frame.text(
        fitted(_where(game, sample, "alchemy.seen_for" if from_elsewhere else "alchemy.seen_at"), 8, _CARD_WIDTH - 16),
        middle,
        y + 82,
        8,
        theme.MUTED,
        align="center",
    )
    frame.rect(x + 12, y + 98, _CARD_WIDTH - 24, 1, theme.TRIM)
    if reaction := reaction_between(game, sample.a, sample.b):
        kind = line_of(game, reaction)
        frame.text(game.text(f"alchemy.line.{kind}"), middle, y + 104, 10, COLORS[kind], align="center", bold=True)
        frame.text(game.text(f"alchemy.predicts.{kind}"), middle, y + 120, 7, align="center", width=_CARD_WIDTH - 20)
    trust = _trust(game, belief_if_kept(game, sample))
    frame.text(trust, middle, y + 144, 7, theme.MUTED, align="center", width=_CARD_WIDTH - 20)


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
