"""The heart: a card for each lion. Locked until met, a silhouette until woken."""

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.discoveries import KNACKS
from threehearts_edengo.kinds.lion_growth import stage_at
from threehearts_edengo.kinds.lions import Boon, Lion
from threehearts_edengo.kinds.sprites import draw_lion
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.bonds import gathered_light, next_level
from threehearts_edengo.rules.lion_companions import home_of, sleeping
from threehearts_edengo.rules.lion_help import boon, strength, summoned
from threehearts_edengo.state import PHASES, Bond, garden
from threehearts_edengo.view import book
from threehearts_edengo.view.hud import LEAF
from threehearts_ui import Rect, assists, bar, cursor_of, fit_text, open_menu, theme

_COUNTED: tuple[Boon, ...] = (
    *("lion_map", "night_guide", "wardrobe", "reveal", "hints", "color_slots"),
    *("exact_guide", "keepsakes", "guest_bond"),
)


def lions(game: Game) -> list[Lion]:
    return list(game.content.of(Lion).values())


def _cards(game: Game) -> book.Cards:
    return book.Cards(max(1, len(lions(game))), 7, 4, 57.5, 66)


def tick(game: Game) -> None:
    chosen = book.turn(game, _cards(game), cursor_of(game))
    if chosen is not None:
        lion = next(iter(lions(game)[chosen:]), None)
        if lion and lion.id in garden(game).lions:
            garden(game).subject = lion.id
            game.shell.play("ui:confirm")
            open_menu(game, "edengo:lion")
        else:
            game.shell.play("edengo:not_yet")


def draw(game: Game, frame: Frame) -> None:
    state, everyone = garden(game), lions(game)
    cursor = min(cursor_of(game), len(everyone) - 1)
    book.draw_page(game, frame, game.text("ui.choose") if everyone and everyone[cursor].id in state.lions else "")
    counts = {"awake": len(state.lions), "met": len(state.lions_met), "all": len(everyone)}
    summary = game.text("edengo.heart.counts", **counts, light=gathered_light(game))
    fit_text(frame, summary, 32, 314, 8 * assists(game).text_scale, theme.MUTED, width=book.SIDE.left - 38)
    for index, area in _cards(game).areas(cursor).items() if everyone else ():
        _draw_card(game, frame, everyone[index], area, index == cursor)
        if index == cursor:
            _draw_side(game, frame, everyone[index])


def _draw_card(game: Game, frame: Frame, lion: Lion, area: Rect, chosen: bool) -> None:
    state, (left, top, width, _) = garden(game), area
    middle, bond = left + width / 2, state.lions.get(lion.id)
    book.draw_card(frame, area, chosen)
    if lion.id not in state.lions_met:
        frame.sprite("edengo:ui_lock", middle, top + 36, layer=Layer.SCREEN, alpha=0.6)
        return
    color = "#ffffff" if bond else "#524a8c"
    time = game.tick / 60 * chosen
    frame.sprite(lion.sprite, middle, top + 42, "grown", time, layer=Layer.SCREEN, color=color, flash=not bond)
    book.draw_name(game, frame, lion.name, area, top + 47, theme.TEXT if bond else theme.MUTED)
    if bond:
        size = 7 * assists(game).text_scale
        frame.text(str(bond.level), left + width - 3, top + 2, size, theme.ACCENT, align="right", outline=True)
    if lion is summoned(game):
        frame.sprite("edengo:ui_paw", left + 8, top + 13, layer=Layer.SCREEN)


def hinted(game: Game) -> list[Lion]:
    """The sleeping lions whose triggers the summoned one can tell."""
    return sleeping(game)[: int(boon(game, "hints"))]


def describe_boon(game: Game, lion: Lion, name: Boon, level: int) -> str:
    value = strength(lion, name, level)
    percent = game.text("ui.percent", number=round(value * 100))
    shown = f"{int(value)}" if name in _COUNTED else f"{value:.1f}" if name == "rest_soil" else percent
    return game.text(f"edengo.boon.{name}", value=shown)


def describe_bond(game: Game, bond: Bond) -> str:
    """What the next level is waiting for."""
    level = next_level(game, bond)
    if level is None:
        return game.text("edengo.bond.full", level=bond.level)
    sorts = sum(times >= level.each for times in bond.cares.values())
    wanted = "points" if bond.points < level.points else "cares" if sorts < level.cares else "regions"
    values = {"level": bond.level, "points": int(bond.points), "needed": level.points, "cares": level.cares}
    wanted = "each" if wanted == "cares" and level.each > 1 else wanted
    return game.text(f"edengo.bond.{wanted}", **values, each=level.each)


def _draw_side(game: Game, frame: Frame, lion: Lion) -> None:
    state, middle = garden(game), book.SIDE.middle.x
    bond, met, home = state.lions.get(lion.id), lion.id in state.lions_met, home_of(game, lion.id)
    column = book.Column(game, frame, 130)
    if bond:
        frame.circle(middle, 88, 38, lion.color, 0.16, Layer.SCREEN)
        draw_lion(
            frame,
            lion,
            bond.level,
            middle,
            104 + bond.level * 2,
            game.tick / 60,
            lift=4,
            glow=False,
            layer=Layer.SCREEN,
        )
    elif met:
        frame.sprite(lion.sprite, middle, 112, "guardian", layer=Layer.SCREEN, color="#524a8c", flash=True)
    else:
        frame.sprite("edengo:ui_lock", middle, 100, layer=Layer.SCREEN, scale=(2, 2))
    column.add(lion.name if met else game.text("edengo.heart.unmet"), 10, theme.ACCENT, bold=True)
    if bond:
        stage = game.text(f"edengo.stage.{stage_at(bond.level)}")
        phase = game.text(f"edengo.phase.{PHASES.index(lion.phase)}")
        column.add(f"{phase} · {lion.virtue} · {stage}", 7, theme.MUTED)
        level = next_level(game, bond)
        share = bond.points / max(1, level.points) if level else 1
        column.add_picture(
            9, lambda y: bar(frame, book.TEXT_LEFT + 2, y + 1, book.TEXT_WIDTH - 4, 3, share, lion.color)
        )
        column.add(describe_bond(game, bond), 7, theme.MUTED)
        rides = bond.level >= (least := tuning(game).exploring.ride_from_bond)
        carries = game.text("edengo.heart.rides" if rides else "edengo.heart.will_carry", level=least)
        column.add(f"{game.text(f'edengo.heart.{KNACKS[lion.phase]}')} {carries}", 7, LEAF)
        for name in lion.boons:
            column.add(describe_boon(game, lion, name, bond.level), 7, LEAF)
    elif home:
        known = home.id in state.plots
        column.add(
            game.text("edengo.heart.lives_in" if known else "edengo.heart.further_on", name=home.name), 7, theme.MUTED
        )
    if met:
        column.add(lion.lore)
    if not bond and lion in hinted(game):
        column.add(game.text("edengo.heart.hint", hint=lion.hint), 7, LEAF)
    column.draw()
