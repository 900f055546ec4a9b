"""The wand editor: choose a slot, then a spell for it."""

from functools import partial
from itertools import groupby

from threehearts import VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.rules.finds import hero_now, known_spells, wand_of
from threehearts_alchemy.rules.learnt_controls import learn
from threehearts_alchemy.rules.wand import BUTTONS, cost_of, held_ids, slots_of
from threehearts_alchemy.state import AlchemyState
from threehearts_alchemy.view.hud import MANA
from threehearts_ui import (
    Rect,
    assists,
    box,
    confirmed,
    cursor_of,
    dim,
    enlarged,
    fit_text,
    hovered,
    key_name,
    keycap,
    move_cursor,
    nudged,
    page_areas,
    prompt_row,
    theme,
)

_LEFT, _TOP, _WIDTH, _HEIGHT = 100, 30, 440, 284
_SLOT, _SLOT_STEP, _SLOTS_AT, _LONGEST_ROW = 36, 64, 96, 384
_CHOICE, _CHOICE_STEP, _CHOICES_AT, _A_PAGE = 30, 41, 208, 10
_MIDDLE = VIEW_WIDTH / 2


def choices_of(game: Game) -> list[Spell | None]:
    known = {spell.id for spell in (*known_spells(game, hero_now(game)), *slots_of(game)) if spell}
    return [*(spell for spell in game.content.of(Spell).values() if spell.id in known), None]


def _slot_step(size: int) -> int:
    return min(_SLOT_STEP, _LONGEST_ROW // size)


def slot_areas(size: int) -> dict[int, Rect]:
    left = _MIDDLE - ((size - 1) * _slot_step(size) + _SLOT) / 2
    return page_areas(Rect(left, _SLOTS_AT, _SLOT, _SLOT), size, columns=size, gap=_slot_step(size) - _SLOT)


def choice_areas(size: int, count: int, cursor: int) -> dict[int, Rect]:
    """Those on the cursor's page. The cursor counts the slots first."""
    left = _MIDDLE - ((_A_PAGE - 1) * _CHOICE_STEP + _CHOICE) / 2
    first = Rect(left, _CHOICES_AT, _CHOICE, _CHOICE)
    page = page_areas(first, count, columns=_A_PAGE, gap=_CHOICE_STEP - _CHOICE, cursor=cursor - size)
    return {size + index: area for index, area in page.items()}


def tick_editor(game: Game) -> None:
    state, choices, slots = game.state(AlchemyState), choices_of(game), slots_of(game)
    if game.pressed(Button.PAUSE) or game.pressed(Button.INVENTORY):
        learn(game, "wand")
        state.dragged = None
        game.shell.play("ui:back")
        game.close()
        return
    size = len(slots)
    state.slot = min(state.slot, size - 1)
    count, (sideways, down) = size + len(choices), nudged(game)
    cursor = min(cursor_of(game), count - 1)
    in_slot = size + choices.index(slots[state.slot])
    if game.pressed(Button.SCROLL_UP) or game.pressed(Button.SCROLL_DOWN):
        goal = size + (max(0, cursor - size) + down * _A_PAGE) % (-(-len(choices) // _A_PAGE) * _A_PAGE)
        goal = min(goal, count - 1)
    elif down:
        goal = in_slot if cursor < size else state.slot
    else:
        goal = (cursor + sideways) % size if cursor < size else size + (cursor - size + sideways) % len(choices)
    areas = slot_areas(size) | choice_areas(size, len(choices), cursor)
    cursor = move_cursor(game, count, goal - cursor, areas)
    if cursor < size and (sideways or confirmed(game, areas)):
        state.slot = cursor
    if state.dragged is not None and not game.held(Button.CLICK):
        _drop(game, state.dragged, hovered(game, areas))
    if not confirmed(game, areas):
        return
    if cursor < size:
        game.shell.play("ui:confirm")
    elif game.pressed(Button.CLICK):
        state.dragged = cursor - size
    else:
        _fill(game, cursor - size)
    if game.pressed(Button.INTERACT):
        goal = size + choices.index(slots[cursor]) if cursor < size else state.slot
        move_cursor(game, count, goal - cursor, {})


def _drop(game: Game, choice: int, under: int | None) -> None:
    """Onto a slot, or where it was picked up, which is a click and fills the chosen slot."""
    state, size = game.state(AlchemyState), len(slots_of(game))
    state.dragged = None
    if under is not None and under < size:
        state.slot = under
    if under is not None and (under < size or under - size == choice):
        _fill(game, choice)


def _fill(game: Game, choice: int) -> None:
    state, choices = game.state(AlchemyState), choices_of(game)
    spell = choices[min(choice, len(choices) - 1)]
    state.wand = held_ids(game)  # By id, so that an absent mod's spell keeps its slot.
    state.wand[state.slot] = spell.id if spell else None
    game.shell.play("alchemy:socket")


def draw_editor(game: Game, frame: Frame) -> None:
    slots, choices, rules = slots_of(game), choices_of(game), wand_of(game, hero_now(game))
    size = len(slots)
    cursor, filling = min(cursor_of(game), size + len(choices) - 1), min(game.state(AlchemyState).slot, size - 1)
    dim(frame)
    scale = assists(game).text_scale
    width = round(_WIDTH * scale)  # The sockets keep their places, and the page grows round them.
    left, centred = _MIDDLE - width / 2, partial(fit_text, frame, width=width - 24, align="center")
    box(frame, left, _TOP, width, _HEIGHT, ornate=True)
    centred(game.text("alchemy.wand"), _MIDDLE, _TOP + 20 - 12 * scale, 12 * scale, theme.ACCENT, bold=True)
    about = game.text("alchemy.wand_stats", mana=rules.mana, seconds=f"{rules.recharge:g}")
    centred(f"{about}  ·  {game.text('alchemy.wand_how')}", _MIDDLE, _TOP + 34 - 8 * scale, 8 * scale, theme.MUTED)
    for row, color in ((-3, "#b18563"), (-2, "#7a443b"), (2, "#542e30")):  # The wand itself runs behind its slots.
        frame.rect(_LEFT + 20, _SLOTS_AT + _SLOT / 2 + row, _WIDTH - 52, 4 if row == -2 else 1, color)
    frame.sprite("alchemy:wand_head", _LEFT + _WIDTH - 26, _SLOTS_AT + _SLOT / 2, layer=Layer.SCREEN)
    _draw_chains(game, frame, slots)
    for slot, area in slot_areas(size).items():
        _draw_socket(
            frame, slots[slot], area, 2, theme.ACCENT if slot == filling else theme.TEXT if slot == cursor else None
        )
    x, y, _, _ = slot_areas(size)[filling]
    frame.sprite("ui:pointer", x + _SLOT / 2 - 4, y - 7, angle=1.5708, layer=Layer.SCREEN)
    centred(
        game.text("alchemy.wand_rule"), _MIDDLE, 181 - 7 * scale, 7 * scale, theme.MUTED, width=width - 40, height=27
    )
    frame.rect(left + 14, _CHOICES_AT - 9, width - 28, 1, theme.TRIM)
    for index, area in choice_areas(size, len(choices), cursor).items():
        spell = choices[index - size]
        _draw_socket(frame, spell, area, 1, theme.ACCENT if index == cursor else None)
        label = str(spell.mana) if spell else game.text("alchemy.gap")
        color = MANA if spell else theme.MUTED
        centred(label, area.middle.x, area.bottom + 2, 7 * scale, color, width=_CHOICE_STEP - 2)
    unfound = choice_areas(size, len(game.content.of(Spell)) + 1, cursor)
    for area in (area for index, area in unfound.items() if index >= size + len(choices)):
        box(frame, *area, edge=theme.PRIMARY, fill=theme.INK)
        frame.text("?", area.middle.x, area.top + 7, 11, theme.EDGE, align="center", bold=True)
    if len(choices) > _A_PAGE:
        page = f"{max(0, cursor - size) // _A_PAGE + 1} / {(len(choices) - 1) // _A_PAGE + 1}"
        frame.text(page, left + width - 18, 262, 7 * scale, theme.MUTED, align="right")
    shown = slots[cursor] if cursor < size else choices[cursor - size]
    name, color = (shown.name, shown.color) if shown else (game.text("alchemy.gap"), theme.MUTED)
    fit_text(frame, name, left + 20, 275 - 15 * scale, 10 * scale, color, width=width - 90, bold=True)
    about = shown.about if shown else game.text("alchemy.gap_about")
    fit_text(frame, about, left + 20, 276, 8 * scale, width=width - 40, height=36)
    dragged = game.state(AlchemyState).dragged
    if dragged is not None and game.input.pointer and (held := choices[min(dragged, len(choices) - 1)]):
        frame.sprite(held.icon, *game.input.pointer, scale=(2, 2), layer=Layer.SCREEN, alpha=0.85)
    keys = ((Button.INTERACT, "ui.choose"), (Button.INVENTORY, "ui.back"))
    prompt_row(frame, [(key_name(game, key), game.text(label)) for key, label in keys], _MIDDLE, _TOP + _HEIGHT + 8)


def _draw_socket(frame: Frame, spell: Spell | None, area: Rect, scale: int, edge: str | None) -> None:
    x, y, size, _ = area
    box(frame, x, y, size, size, edge=edge or theme.EDGE, fill=theme.PRIMARY if spell else theme.INK)
    if spell:
        frame.sprite(spell.icon, x + size / 2, y + size / 2, scale=(scale, scale), layer=Layer.SCREEN)


def _draw_chains(game: Game, frame: Frame, slots: list[Spell | None]) -> None:
    """Each chain's button above it, and below it the sum of its cost and what that leaves."""
    size = len(slots)
    areas, most, scale = slot_areas(size), wand_of(game, hero_now(game)).mana, assists(game).text_scale
    runs = [list(run) for filled, run in groupby(range(size), lambda slot: bool(slots[slot])) if filled]
    for button, run in zip(BUTTONS, runs, strict=False):
        chain = [spell for slot in run if (spell := slots[slot])]
        left, right, cost = areas[run[0]][0], areas[run[-1]][0] + _SLOT, cost_of(chain)
        middle, color, y = (left + right) / 2, MANA if cost <= most else theme.DANGER, _SLOTS_AT + _SLOT + 5
        with enlarged(game, frame, middle, _SLOTS_AT - 18):
            keycap(frame, key_name(game, button), middle, _SLOTS_AT - 24)
        frame.rect(left, y, right - left, 1, color)
        for end in (left, right - 1):
            frame.rect(end, y - 3, 1, 3, color)
        terms = " + ".join(str(spell.mana) for spell in chain) + " = " if len(chain) > 1 else ""
        centred = partial(fit_text, frame, width=right - left + _slot_step(size), align="center")
        centred(f"{terms}{cost}", middle, y + 3, 9 * scale, color, bold=True)
        note = game.text("alchemy.leaves", mana=most - cost) if cost <= most else game.text("alchemy.too_costly")
        centred(note, middle, y + 3 + 13 * scale, 7 * scale, theme.MUTED if cost <= most else theme.DANGER)
