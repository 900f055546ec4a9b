"""The page of a place behind an arch: its scene, and what each choice gives and costs."""

from functools import partial

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.kinds.items import Item
from threehearts_arcana.kinds.vows import Omen
from threehearts_arcana.kinds.ways import Option, Outcome, Trial, Way
from threehearts_arcana.route_state import Turn, Visit
from threehearts_arcana.rules.deals import Deal, conclude, deals, make_deal, outcome_of, visit_of
from threehearts_arcana.rules.outcomes import gold_in, healing_in, wound_in
from threehearts_arcana.state import ArcanaState
from threehearts_arcana.view.arches import challenger_name
from threehearts_arcana.view.item_cards import sort_line, stat_lines
from threehearts_ui import (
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
    prompt_row,
    theme,
)

_WIDTH, _HEAD, _ROW, _LAST_ROW, _LABEL, _PICTURE = 580, 104, 32, 20, 176, 108
_JOIN = "  ·  "


def _layout(count: int) -> tuple[Rect, dict[int, Rect]]:
    """The page, and a row for each deal and one for going on."""
    height = _HEAD + count * _ROW + _LAST_ROW + 8
    page = Rect((VIEW_WIDTH - _WIDTH) // 2, (VIEW_HEIGHT - 22 - height) // 2, _WIDTH, height)
    return page, {
        index: Rect(page.left + 8, page.top + _HEAD + index * _ROW, _WIDTH - 16, _ROW if index < count else _LAST_ROW)
        for index in range(count + 1)
    }


def _shown(game: Game, visit: Visit, way: Way) -> list[Deal]:
    return deals(game, visit, way) if visit.telling is None else []


def tick_deals(game: Game) -> None:
    if (found := visit_of(game)) is None:
        game.close()
        return
    offered = _shown(game, *found)
    rows = _layout(len(offered))[1]
    cursor = move_cursor(game, len(rows), nudged(game)[1], rows)
    if game.pressed(Button.PAUSE) or (confirmed(game, rows) and cursor == len(offered)):
        game.shell.play("ui:back" if offered else "ui:confirm")
        conclude(game, *found)
    elif confirmed(game, rows) and offered[cursor].refusal:
        game.shell.play("arcana:not_ready")
    elif confirmed(game, rows):
        make_deal(game, *found, offered[cursor])


def _omens(game: Game, outcome: Outcome, *, ill: bool) -> list[str]:
    omens = (game.content.of(Omen)[id] for id in outcome.omens)
    return [omen.description for omen in omens if omen.ill == ill]


def gains_of(game: Game, outcome: Outcome) -> list[str]:
    gold, health = gold_in(game, outcome.gold), healing_in(game, outcome.heal)
    gains = [outcome.gain, game.text("arcana.way.gold", gold=gold) * bool(gold)]
    gains += [game.text("arcana.way.heal", hp=health) * bool(health), *_omens(game, outcome, ill=False)]
    return list(filter(None, gains))


def losses_of(game: Game, outcome: Outcome) -> list[str]:
    wound = wound_in(game, outcome.wound)
    losses = [outcome.loss, game.text("arcana.way.wound", hp=wound) * bool(wound), *_omens(game, outcome, ill=True)]
    return list(filter(None, losses))


def _conditions(game: Game, trial: Trial, turn: Turn) -> list[str]:
    found = [game.text("arcana.trial.elite", name=challenger_name(game, turn))] * trial.elite
    if trial.hits is not None:
        found.append(game.text("arcana.trial.hits" if trial.hits else "arcana.trial.unhurt", count=trial.hits))
    if trial.seconds_a_wave:
        found.append(game.text("arcana.trial.seconds", seconds=f"{trial.seconds_a_wave:g}"))
    return found


def _terms_of(game: Game, option: Option, turn: Turn) -> tuple[list[str], list[str]]:
    gains, losses = gains_of(game, option), losses_of(game, option)
    if trial := option.trial:
        gains.append(game.text("arcana.trial.prize", prize=", ".join(gains_of(game, trial.prize))))
        losses += _conditions(game, trial, turn)
    if risk := option.risk:
        instead = ", ".join((*losses_of(game, risk), *gains_of(game, risk)))
        losses.append(game.text("arcana.way.risk", percent=round(risk.chance * 100), instead=instead))
    return gains, losses


def draw_deals(game: Game, frame: Frame) -> None:
    if (found := visit_of(game)) is None:
        return
    (visit, way), scale = found, assists(game).text_scale
    offered, outcome = _shown(game, visit, way), outcome_of(visit, way)
    page, rows = _layout(len(offered))
    dim(frame)
    box(frame, *page, ornate=True)
    _draw_scene(game, frame, page, way, outcome)
    affix = game.content.of(Affix).get(visit.turn.affix or "")
    text = outcome.after if outcome else " ".join((way.text, affix.description if affix else ""))
    left = page.left + _PICTURE + 22
    fit_text(frame, text, left, page.top + 32, 9 * scale, width=page.right - 14 - left, height=50)
    if outcome:
        came = [(losses_of(game, outcome), theme.DANGER), (gains_of(game, outcome), theme.GOOD)]
        for index, (words, color) in enumerate(one for one in came if one[0]):
            room = (page.right - 14 - left) / (1 + all(words for words, _ in came))
            fit_text(frame, _JOIN.join(words), left + index * room, page.top + 85, 8 * scale, color, width=room - 6)
    cursor = min(cursor_of(game), len(offered))
    if cursor < len(offered):
        what = offered[cursor].what
        lasts = game.text("arcana.way.lasts")
        note = what.description * what.is_equipment if isinstance(what, Item) else lasts * bool(what.omens)
        fit_text(frame, note, left, page.top + 87, 7 * scale, theme.MUTED, width=page.right - 14 - left)
    frame.rect(*rows[cursor]._replace(height=rows[cursor].height - 2), theme.PRIMARY)
    frame.sprite("ui:pointer", rows[cursor].left + 7, rows[cursor].middle.y + 3, layer=Layer.SCREEN)
    for index, deal in enumerate(offered):
        _draw_deal(game, frame, rows[index], deal, visit.turn, chosen=index == cursor)
    last, color = rows[len(offered)], theme.ACCENT if cursor == len(offered) else theme.MUTED
    label = game.text("arcana.way.step_back" if offered else "arcana.way.go_on")
    fit_text(frame, label, last.left + 16, last.top + 9 - 6 * scale, 9 * scale, color, width=_LABEL)
    hints = [(key_name(game, Button.INTERACT), game.text("ui.choose"))]
    hints += [(key_name(game, Button.PAUSE), game.text("ui.back"))] * bool(offered)
    prompt_row(frame, hints, page.middle.x, page.bottom + 5)


def _draw_scene(game: Game, frame: Frame, page: Rect, way: Way, outcome: Outcome | None) -> None:
    scale, picture = assists(game).text_scale, Rect(page.left + 10, page.top + 10, _PICTURE, _HEAD - 18)
    box(frame, *picture, edge=way.color, fill="#29253d")
    frame.rect(picture.left + 1, picture.bottom - 20, _PICTURE - 2, 19, "#3a3a54")
    at, seconds = (picture.middle.x, picture.bottom - 10), game.tick / TICKS_PER_SECOND
    frame.sprite(way.sprite, *at, "spent" if outcome else "idle", seconds, layer=Layer.SCREEN, scale=(2, 2))
    fit_text(
        frame, way.name, picture.right + 12, page.top + 18 - 8 * scale, 12 * scale, way.color, width=250, bold=True
    )
    player, gold = game.player, game.state(ArcanaState).gold
    write = partial(fit_text, frame, y=page.top + 17 - 5 * scale, size=8 * scale, align="right")
    write(text=str(gold), x=page.right - 26, color=theme.ACCENT, width=50)
    frame.sprite("arcana:icon_gold", page.right - 18, page.top + 22, layer=Layer.SCREEN)
    write(text=f"{player.hp} / {player.max_hp}", x=page.right - 98, width=70)
    frame.sprite("arcana:icon_life", page.right - 90, page.top + 22, layer=Layer.SCREEN)


def _draw_deal(game: Game, frame: Frame, row: Rect, deal: Deal, turn: Turn, *, chosen: bool) -> None:
    scale, alpha, left = assists(game).text_scale, 0.5 if deal.refusal else 1, row.left + 16
    price = [game.text("arcana.way.price", gold=deal.price)] * bool(deal.price)
    if isinstance(deal.what, Item):
        label, losses, stats = deal.what.name, price, [text for text, _ in stat_lines(game, deal.what)]
        gains = [sort_line(game, deal.what), *stats[:2]] if deal.what.is_equipment else [deal.what.description]
        frame.sprite(deal.what.icon, left + 8, row.top + 22, layer=Layer.SCREEN, alpha=alpha)
        left += 20
    else:
        label, (gains, losses) = deal.what.text, _terms_of(game, deal.what, turn)
        losses = [*price, *losses]
    refusal = game.text(f"arcana.refusal.{deal.refusal}") if deal.refusal else ""
    columns = (
        (
            left,
            row.left + _LABEL - left + 10,
            ((label, 9, theme.ACCENT if chosen else theme.TEXT), (refusal, 7, theme.MUTED)),
        ),
        (
            row.left + _LABEL + 18,
            row.width - _LABEL - 24,
            ((_JOIN.join(gains), 8, theme.GOOD), (_JOIN.join(losses), 8, theme.DANGER)),
        ),
    )
    for x, width, texts in columns:
        lines = [line for line in texts if line[0]]
        for index, (text, size, color) in enumerate(lines):
            middle = row.top + 15 + (index * 14 - 7) * (len(lines) - 1)
            fit_text(
                frame,
                text,
                x,
                middle - 0.68 * size * scale,
                size * scale,
                color,
                1 if text is refusal else alpha,
                width=width,
            )
