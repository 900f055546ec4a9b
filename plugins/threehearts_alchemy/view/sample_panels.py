"""The panels about samples: what they are, keeping one after a death, and taking one along."""

from functools import partial

from threehearts import Button, Frame, Game
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.materials import name_of
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules.expedition import give_up
from threehearts_alchemy.rules.learnt_controls import learn
from threehearts_alchemy.rules.pencil_line import take_sample
from threehearts_alchemy.rules.samples import LESSON, belief_if_kept, is_frozen, keep, line_kind, usable_sample
from threehearts_alchemy.state import AlchemyState, Belief, Candidate, Sample
from threehearts_alchemy.view.cards import MIDDLE, card_areas, choose_card, draw_cards, draw_heading
from threehearts_alchemy.view.pencil_line import COLORS, outcome_text
from threehearts_alchemy.view.sample_pictures import draw_guess, draw_reaction, draw_test
from threehearts_ui import Entry, Menu, Rect, assists, box, dim, fit_text, key_name, prompt, theme


def tick_lesson(game: Game) -> None:
    if any(game.pressed(button) for button in (Button.INTERACT, Button.CLICK, Button.PAUSE)):
        learn(game, LESSON)
        game.shell.play("ui:confirm")
        game.close()


def draw_lesson(game: Game, frame: Frame) -> None:
    """It uses the player's own sample as its example."""
    state, scale = game.state(AlchemyState), assists(game).text_scale
    sample = state.offer[0].sample if state.offer else state.sample
    dim(frame, 1)
    draw_heading(game, frame, game.text("alchemy.lesson"), game.text("alchemy.lesson.about"))
    areas = [card_areas(game, 3)[index]._replace(top=96, height=round(160 * scale)) for index in range(3)]
    pictures = [Rect(area.left + 10, area.top + 36, area.width - 20, 56) for area in areas]
    for index, (step, area) in enumerate(zip(("keep", "draw", "test"), areas, strict=True)):
        centred = partial(fit_text, frame, width=area.width - 20, align="center")
        box(frame, *area)
        title = f"{index + 1}. {game.text(f'alchemy.lesson.{step}')}"
        centred(title, area.middle.x, area.top + 26 - 15 * scale, 10 * scale, theme.ACCENT, bold=True)
        centred(
            game.text(f"alchemy.lesson.{step}_about"),
            area.middle.x,
            area.top + 102,
            8 * scale,
            height=area.height - 108,
        )
    if sample:
        draw_reaction(game, frame, (sample.a, sample.b, sample.change), pictures[0])
    draw_guess(game, frame, (sample and line_kind(game, sample)) or "damp", pictures[1])
    draw_test(game, frame, pictures[2])
    prompt(frame, key_name(game, Button.INTERACT), game.text("alchemy.continue"), MIDDLE, 332)


def tick_choice(game: Game) -> None:
    state = game.state(AlchemyState)
    if state.run is None and game.pressed(Button.PAUSE):  # At home it can wait until the next return.
        game.close()
    elif (chosen := choose_card(game, len(state.offer))) is not None:
        sample = state.offer[chosen].sample if chosen < len(state.offer) else None
        game.shell.play("alchemy:cork" if sample else "ui:back")
        keep(game, sample)
        game.close()
        if state.run:
            game.finish("defeated")


def draw_choice(game: Game, frame: Frame) -> None:
    state, scale = game.state(AlchemyState), assists(game).text_scale
    dim(frame, 0.85)
    title = game.text("alchemy.keep_one" if state.run else "alchemy.cause.elsewhere")
    if state.offer:
        draw_heading(game, frame, title, game.text("alchemy.choose_here" if state.run else "alchemy.choose_at_home"))
    else:
        nothing = game.text("alchemy.saw_nothing", seconds=f"{tuning(game).sampling.memory:g}")
        draw_heading(game, frame, game.text("alchemy.empty_vial"), nothing, at=150)
    label = "alchemy.go_home" if not state.offer else "alchemy.keep_old" if state.sample else "alchemy.keep_none"
    for candidate, area in zip(state.offer, draw_cards(game, frame, len(state.offer), game.text(label)), strict=True):
        _draw_card(game, frame, candidate, area)
    if state.run and state.run.line:
        told = f"{game.text(f'alchemy.line.{state.run.line.kind}')}: {outcome_text(game, state.run.line)}"
        fit_text(frame, told, MIDDLE, 305, 8 * scale, theme.MUTED, width=600, height=24, align="center")


def _draw_card(game: Game, frame: Frame, candidate: Candidate, area: Rect) -> None:
    sample, (x, y, width, _), middle = candidate.sample, area, area.middle.x
    scale, centred = assists(game).text_scale, partial(fit_text, frame, width=width - 16, align="center")
    if candidate.lethal:
        box(frame, middle - 42 * scale, y - 7 * scale, 84 * scale, 14 * scale, edge=theme.DANGER, fill="#4a1c3c")
        centred(
            game.text("alchemy.lethal"), middle, y - 5 * scale, 8 * scale, theme.DANGER, width=80 * scale, bold=True
        )
    draw_reaction(game, frame, (sample.a, sample.b, sample.change), Rect(x + 4, y + 11, width - 8, 56))
    where = _where(game, sample, "alchemy.seen_at" if game.state(AlchemyState).run else "alchemy.seen_for")
    centred(where, middle, y + 66, 7 * scale, theme.MUTED)
    if kind := line_kind(game, sample):
        draw_guess(game, frame, kind, Rect(x + 10, y + 80, width - 20, 46))
        centred(game.text(f"alchemy.line.{kind}"), middle, y + 141 - 13 * scale, 9 * scale, COLORS[kind], bold=True)
        centred(game.text(f"alchemy.predicts.{kind}"), middle, y + 142, 7 * scale, height=23)
    if trust := _trust(game, belief_if_kept(game, sample)):
        centred(trust, middle, y + 165, 7 * scale, theme.MUTED, height=21)


def _where(game: Game, sample: Sample, key: str = "alchemy.seen_at") -> str:
    band = game.content.of(Band).get(sample.depth_band)
    return game.text(key, band=band.name if band else sample.depth_band, distance=sample.distance)


def _trust(game: Game, belief: Belief) -> str:
    """Nothing, for a pair that has no history."""
    if is_frozen(game, belief):
        return game.text("alchemy.overused")
    key = "alchemy.trusted" if belief.confidence > 0 else "alchemy.doubted"
    return game.text(key, confidence=f"{belief.confidence:+d}") if belief.confidence else ""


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
    if kind := line_kind(game, sample):
        body.insert(2, f"{game.text(f'alchemy.line.{kind}')}: {game.text(f'alchemy.predicts.{kind}')}")
    entries = [Entry(game.text("alchemy.take_it"), take, note=game.text("alchemy.take_it_note")), leave]
    return Menu(game.text("alchemy.set_out"), entries, "\n".join(filter(None, body)), width=320, body_lines=5)


def give_up_menu(game: Game) -> Menu:
    entries = [
        Entry(game.text("alchemy.go_on"), game.close),
        Entry(game.text("alchemy.give_up"), lambda: give_up(game)),
    ]
    return Menu(game.text("alchemy.give_up"), entries, game.text("alchemy.give_up_note"), width=280, body_lines=3)
