"""Draws the arches with their signs, the places behind them, a prize and the stone of vows."""

import math
from typing import NamedTuple

from threehearts import TICKS_PER_SECOND, VIEW_WIDTH, Frame, Game, Layer, Point
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.families import Family
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.ways import ARCH, Way
from threehearts_arcana.route_state import Turn
from threehearts_arcana.rules.byways import centrepiece
from threehearts_arcana.rules.deals import is_spent, visit_of
from threehearts_arcana.rules.floors import plot_of
from threehearts_arcana.rules.forks import arches_of
from threehearts_arcana.rules.outcomes import gold_in
from threehearts_arcana.rules.way_spots import open_arches, vow_stone
from threehearts_arcana.state import Run
from threehearts_art import INK
from threehearts_ui import Rect, assists, box, dim, fit_text, theme
from threehearts_world import Grid, WorldState, on_screen, to_view

_FOOT = 8  # From the floor before an arch up to its sill.
_PLATE_WIDTH, _PLATE_HEIGHT, _PLATE_BELOW = 150, 44, 16
_FADE_TICKS = 18
_ONWARD = "#fff0c8"


class Sign(NamedTuple):
    title: str
    about: str
    icon: str
    color: str


def sign_of(game: Game, turn: Turn) -> Sign:
    way = game.content.of(Way)[turn.way]
    if family := game.content.of(Family).get(turn.family or ""):
        title = game.text("arcana.way.of_family", sign=way.sign, family=family.name)
        return Sign(title, family.plan, family.icon, family.color)
    if turn.elite in game.content.of(Monster):
        affix = game.content.of(Affix).get(turn.affix or "")
        return Sign(way.sign, challenger_name(game, turn), affix.icon if affix else way.icon, way.color)
    if len(way.options) == 1 and (gold := gold_in(game, way.options[0].gold)):
        return Sign(way.name, game.text("arcana.way.gold", gold=gold), way.icon, way.color)
    return Sign(way.name, way.sign, way.icon, way.color)


def challenger_name(game: Game, turn: Turn) -> str:
    elite, affix = game.content.of(Monster).get(turn.elite or ""), game.content.of(Affix).get(turn.affix or "")
    name = elite.name if elite else ""
    return game.text("arcana.way.challenger", name=name, affix=affix.name) if affix else name


def draw_ways(game: Game, frame: Frame, grid: Grid, run: Run) -> None:
    seconds = game.tick / TICKS_PER_SECOND
    if run.stage == "way":
        _draw_open_arch(game, frame, grid.start(ARCH), _ONWARD, math.inf, "onward")
        _draw_centrepiece(game, frame, grid, seconds)
        return
    opened = dict(open_arches(game, grid, run))
    view = Rect(*frame.camera, frame.width, frame.height)
    for room in chapter_of(game).rooms:
        for at in arches_of(game, grid, room) if room.ways and plot_of(game, room).overlap(view) else ():
            if at not in opened:
                frame.sprite(chapter_of(game).arch, at.x, at.y - _FOOT, "shut", depth=at.y - 16)
    for at, turn in opened.items():
        sign, since = sign_of(game, turn), (game.state(WorldState).clock - run.route.opened_at) / TICKS_PER_SECOND
        _draw_open_arch(game, frame, at, sign.color, since)
        y = at.y - _FOOT - 7 + round(math.sin(seconds * 2.5 + at.x) * 1.5)
        frame.sprite(sign.icon, at.x, y, time=seconds, layer=Layer.EFFECTS, alpha=since * 3 - 1)
    if run.stage == "prize":
        _draw_standing(frame, "arcana:way_prize", Point(*run.reward_at), "idle", seconds, 8)
        frame.light(*run.reward_at, 110, "#ffe2a0", 1.8)
    if run.room == 0 and (stone := vow_stone(game, grid)) and on_screen(game, *stone):
        _draw_standing(frame, "arcana:vow_stone", stone, "idle", seconds, 10)
        frame.light(stone.x, stone.y - 10, 56, "#ffd8c8", 1.7 if run.route.vows else 1.3)


def _draw_open_arch(game: Game, frame: Frame, at: Point, color: str, since: float, glow: str = "idle") -> None:
    x, y, lit = at.x, at.y - _FOOT, min(1, since * 2)
    frame.sprite(chapter_of(game).arch, x, y, "open", min(since, 60), depth=at.y - 16)
    seconds = game.tick / TICKS_PER_SECOND
    frame.sprite("arcana:way_glow", x, y - 1, glow, seconds, color=color, alpha=0.7 * lit, depth=at.y - 15)
    frame.light(x, y, 96 * lit + 1, color, 1.9)
    frame.light(x, y - 14, 44, "#ffffff", 1.3)


def _draw_standing(frame: Frame, sprite: str, at: Point, animation: str, seconds: float, shadow: float) -> None:
    frame.circle(at.x, at.y + 4, shadow, INK, 0.4, Layer.GROUND, squash=0.35)
    frame.sprite(sprite, at.x, at.y + 6, animation, seconds, depth=at.y)


def _draw_centrepiece(game: Game, frame: Frame, grid: Grid, seconds: float) -> None:
    if found := visit_of(game):
        at, spent = centrepiece(grid), is_spent(*found)
        _draw_standing(frame, found[1].sprite, at, "spent" if spent else "idle", seconds, 17)
        frame.light(at.x, at.y - 8, 90 if spent else 150, found[1].color, 1.5)
        frame.light(at.x, at.y - 8, 96, "#fff4e0", 1.15 if spent else 1.5)


def draw_signs(game: Game, frame: Frame, grid: Grid, run: Run) -> None:
    """A plate lies before each open arch, and thins while the player walks beneath it."""
    clock, scale = game.state(WorldState).clock, assists(game).text_scale
    shown = min(1, (clock - run.route.opened_at) / _FADE_TICKS - 1)
    arches = open_arches(game, grid, run) if shown > 0 and not game.paused else []
    width, height = round(_PLATE_WIDTH * scale), round(_PLATE_HEIGHT * scale)
    edge = 4
    for index, (at, turn) in enumerate(arches):
        sign, (x, y) = sign_of(game, turn), to_view(frame, at.x, at.y + _PLATE_BELOW)
        if index + 1 < len(arches):  # Two that are close push each other apart.
            x -= max(0, round(width + 4 - (arches[index + 1][0].x - at.x)) // 2)
        left = min(max(edge, x - width // 2), VIEW_WIDTH - 4 - width)
        plate, edge = Rect(left, min(max(60, y), 250), width, height), left + width + 4
        hero = to_view(frame, game.player.x, game.player.y - 24)
        solid = 0.35 if plate.overlap(Rect(hero[0] - 8, hero[1] + 8, 16, 16)) else 0.92
        box(frame, *plate, edge=sign.color, alpha=round(solid * shown, 2))
        middle, room = plate.middle.x, width - 8
        fit_text(
            frame,
            sign.title,
            middle,
            plate.top + 2,
            9 * scale,
            sign.color,
            shown,
            width=room,
            align="center",
            outline=True,
        )
        top = plate.top + 17 * scale
        about = (sign.about, middle, top, 7.5 * scale, theme.TEXT, shown)
        fit_text(frame, *about, width=room, height=plate.bottom - top - 2, align="center", outline=True)


def draw_passage(game: Game, frame: Frame, run: Run) -> None:
    """The dark of an arch, lifting."""
    if (age := game.state(WorldState).clock - run.route.moved_at) < _FADE_TICKS and not game.paused:
        dim(frame, 1 - age / _FADE_TICKS)
