"""The path as a map. Its road is as long as the player has made it, and each place lights the land round it."""

import math
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from threehearts import Button, Frame, Game, Layer
from threehearts_art import Sprite, text_width
from threehearts_edengo.kinds.discoveries import discoveries_in, is_found
from threehearts_edengo.kinds.map_places import CHART_HEIGHT, CHART_WIDTH, map_place_of
from threehearts_edengo.kinds.regions import Region, region_here, the_path
from threehearts_edengo.kinds.sprites import blend, draw_look
from threehearts_edengo.rules.light import has_bloomed
from threehearts_edengo.rules.readings import name_and_reading
from threehearts_edengo.rules.travel import travel
from threehearts_edengo.rules.unlocking import frontier, neighbour
from threehearts_edengo.state import PHASES, garden
from threehearts_edengo.view.directions import LEAF_SETTING, shows_leaf
from threehearts_edengo.view.hud import LEAF
from threehearts_ui import (
    Entry,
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
from threehearts_world import along_route

_LAND = "edengo:chart_land"
_SHEET = Rect(20, 12, CHART_WIDTH * 2, CHART_HEIGHT * 2)
_CARD = Rect(18, 268, 414, 68)
_DOT = 1.5  # The distance between the road's stones, on the map.
_NIGHT, _UNLIT, _LIT = (0.2, 0.2, 0.42), "#7470a8", "#ffe08a"
_VERGE = "#2c2850", "#b18563"
_GLOW_RADIUS, _SHADES = 62, 7


class Stone(NamedTuple):
    x: float
    y: float
    bright: float


def _at(game: Game, region: Region) -> tuple[float, float]:
    if place := map_place_of(game, region.id):
        return place.at
    others = [one for one in the_path(game) if not map_place_of(game, one.id)]
    return CHART_WIDTH - 14 - others.index(region) * min(26, 180 / len(others)), CHART_HEIGHT - 12


def _on_screen(x: float, y: float) -> tuple[int, int]:
    return int(_SHEET.left + round(x) * 2), int(_SHEET.top + round(y) * 2)


def brightness(game: Game, region: Region) -> float:
    """From 0 for a region that is not open to 1 for one in bloom."""
    plot = garden(game).plots.get(region.id)
    if plot is None or has_bloomed(game, region.id):
        return float(plot is not None)
    return 0.3 + 0.4 * min(1, plot.light / max(1, region.light_needed))


def _laid(game: Game, before: Region, region: Region) -> float:
    """How much of the road to a region there is. The stretch ahead grows with the light here, and with the soil."""
    state = garden(game)
    if region.id in state.plots:
        return float(before.id in state.plots)
    if before is not frontier(game):
        return 0
    wanted = region.soil_needed - before.soil_needed
    soil = min(1, max(0, state.soil - before.soil_needed) / wanted) if wanted > 0 else 1
    return 0.8 * soil * brightness(game, before)


def _bends(game: Game, before: Region, region: Region) -> list[tuple[float, float]]:
    place = map_place_of(game, region.id)
    points = [_at(game, before), *(place.via if place else ()), _at(game, region)]
    for _ in range(2):  # Each pass cuts the corners.
        cuts = [
            (ax + (bx - ax) * cut, ay + (by - ay) * cut)
            for (ax, ay), (bx, by) in pairwise(points)
            for cut in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return points


def road(game: Game) -> list[Stone]:
    stones = []
    for before, region in pairwise(one for one in the_path(game) if map_place_of(game, one.id)):
        route = _bends(game, before, region)
        length = sum(math.dist(*ends) for ends in pairwise(route))
        start, end = brightness(game, before), brightness(game, region)
        for index in range(int(length * _laid(game, before, region) / _DOT)):
            if step := along_route(route, index * _DOT):
                stones.append(Stone(*step[0], start + (end - start) * index * _DOT / length))
    return stones


def _open_regions(game: Game) -> list[Region]:
    """The furthest comes first."""
    return [region for region in reversed(the_path(game)) if region.id in garden(game).plots]


def _leave_by(game: Game, region: str | None) -> None:
    while game.panels:
        game.close()
    if region:
        travel(game, region)
    else:
        game.go()


def leaf_switch(game: Game) -> list[Entry]:
    if LEAF_SETTING not in game.content["settings"]:
        return []
    shown = shows_leaf(game)
    label = game.text("edengo.leaf.hide" if shown else "edengo.leaf.show")
    return [Entry(label, partial(game.change_setting, LEAF_SETTING, not shown))]


def _choices(game: Game) -> list[tuple[Entry, Rect]]:
    choices = []
    for region in _open_regions(game):
        x, y = _on_screen(*_at(game, region))
        choices.append((Entry(region.name, partial(_leave_by, game, region.id)), Rect(x - 34, y - 38, 68, 58)))
    buttons = [Entry(game.text("edengo.leave"), partial(_leave_by, game, None))] * bool(region_here(game))
    buttons += [*leaf_switch(game), Entry(game.text("ui.back"), game.close)]
    return choices + [(entry, Rect(438, _CARD.top + row * 23, 184, 22)) for row, entry in enumerate(buttons)]


def tick(game: Game) -> None:
    if the_path(game)[0].id not in garden(game).plots:  # The first time, there is nothing to choose.
        game.go(the_path(game)[0].id)
    elif game.pressed(Button.PAUSE):
        game.shell.play("ui:back")
        game.close()
    else:
        choices, (sideways, down) = _choices(game), nudged(game)
        areas = dict(enumerate(area for _, area in choices))
        entry, _ = choices[move_cursor(game, len(choices), down or -sideways, areas)]
        if confirmed(game, areas) and entry.choose:
            game.shell.play("ui:confirm")
            entry.choose()


def draw(game: Game, frame: Frame) -> None:
    dim(frame, 0.85)
    regions, choices, stones = _open_regions(game), _choices(game), road(game)
    cursor = min(cursor_of(game), len(choices) - 1)
    box(frame, _SHEET.left - 3, _SHEET.top - 3, _SHEET.width + 6, _SHEET.height + 6, ornate=True)
    _draw_land(game, frame, regions, stones)
    _draw_road(game, frame, stones)
    for index, region in reversed(list(enumerate(regions))):
        _draw_place(game, frame, region, index == cursor)
    if regions:
        _draw_card(game, frame, regions[cursor] if cursor < len(regions) else region_here(game) or regions[0])
    for index, (entry, area) in list(enumerate(choices))[len(regions) :]:
        chosen, size = index == cursor, min(11, 8 * assists(game).text_scale)
        box(frame, *area, edge=theme.ACCENT if chosen else theme.EDGE, fill=theme.PRIMARY if chosen else theme.PANEL)
        fit_text(frame, entry.label, area.left + 8, area.middle.y - size * 0.7, size, width=area.width - 16)
    keys = ((Button.INTERACT, "ui.choose"), (Button.PAUSE, "ui.back"))
    prompt_row(frame, [(key_name(game, key), game.text(label)) for key, label in keys], frame.width / 2, 341)


def _draw_road(game: Game, frame: Frame, stones: list[Stone]) -> None:
    for x, y, bright in stones:
        left, top = _on_screen(x, y)
        frame.rect(left - 4, top - 2, 8, 8, blend(*_VERGE, round(bright, 1)))
    for index, (x, y, bright) in enumerate(stones):
        (left, top), gleams = _on_screen(x, y), (index - game.tick // 5) % 14 == 0  # Light runs up the road.
        frame.rect(left - 2, top - 2, 4, 6, blend(_UNLIT, "#ffffff" if gleams else _LIT, round(bright, 1)))


def _draw_land(game: Game, frame: Frame, regions: list[Region], stones: list[Stone]) -> None:
    if land := game.content.of(Sprite).get(_LAND):
        lamps = [(*_at(game, one), round(brightness(game, one), 2), _GLOW_RADIUS) for one in regions]
        lamps += [(round(x), round(y), round(0.25 + bright * 0.6, 2), 22) for x, y, bright in stones[::6]]
        dawn = round(sum(has_bloomed(game, one.id) for one in regions) / len(the_path(game)), 2)
        paint, version = partial(_paint, land, lamps, dawn), (land.art_key, tuple(lamps), dawn)
        frame.picture(_LAND, paint, _SHEET.left, _SHEET.top, Layer.SCREEN, version=version, scale=2)


def _paint(land: Sprite, lamps: list[tuple[float, float, float, int]], dawn: float) -> Any:
    import numpy as np  # Slow to import, and the rules never need it.

    pixels = land.cel(0).pixels[:CHART_HEIGHT, :CHART_WIDTH].copy()
    rows, columns = np.indices(pixels.shape[:2])
    light = np.full(pixels.shape[:2], dawn * dawn * dawn * 0.9)
    for x, y, bright, radius in lamps:
        away = np.hypot(columns - x, (rows - y + 4) * 1.15) / (radius * (0.45 + 0.55 * bright))
        light = np.maximum(light, bright * ((1 - away) * 2).clip(0, 1))
    shades = np.floor(light * _SHADES + (rows + columns) % 2 * 0.5).clip(0, _SHADES) / _SHADES  # in dithered bands
    pixels[..., :3] = pixels[..., :3] * (np.array(_NIGHT) + (1 - np.array(_NIGHT)) * shades[..., None])
    return pixels


def _draw_place(game: Game, frame: Frame, region: Region, chosen: bool) -> None:
    (x, y), place = _on_screen(*_at(game, region)), map_place_of(game, region.id)
    sprite, animation = (place.sprite, place.animation) if place else ("edengo:signpost", "idle")
    tint, scale = blend("#6a68a8", "#ffffff", round(brightness(game, region), 1)), 2 if place else 1
    if chosen:
        frame.circle(x, y - 2, 38 + math.sin(game.tick / 10), theme.ACCENT, 1, Layer.SCREEN, inner=35.5, squash=0.3)
    frame.sprite(sprite, x, y, animation, game.tick / 60, layer=Layer.SCREEN, scale=(scale, scale), color=tint)
    if region.id == game.scene:
        draw_look(frame, garden(game).look, x - 26, y + 6, "idle_down", game.tick / 60, layer=Layer.SCREEN)
    size, color = min(10, 8 * assists(game).text_scale), theme.ACCENT if chosen else theme.TEXT
    rows = [(text, size * share) for text, share in zip(name_and_reading(region.name), (1, 0.8), strict=True) if text]
    width, top = min(92, max((text_width(*row) for row in rows), default=0)) + 6, y + 8.0
    middle = min(max(x, _SHEET.left + width / 2 + 2), _SHEET.right - width / 2 - 2)
    frame.rect(middle - width / 2, top, width, sum(own * 1.3 for _, own in rows) + 1, theme.INK, 0.7)
    for text, own in rows:
        room = own * 2.6 if text_width(text, 5) > 92 else None  # A name that no size fits on one row takes two.
        fit_text(frame, text, middle, top, own, color, width=92, height=room, align="center")
        top += own * 1.3


def _draw_card(game: Game, frame: Frame, region: Region) -> None:
    state, scale, things = garden(game), min(1.25, assists(game).text_scale), discoveries_in(game, region.id)
    box(frame, *_CARD)
    left, width = _CARD.left + 9, _CARD.width - 18
    fit_text(frame, region.name, left, _CARD.top + 4, 11 * scale, theme.ACCENT, width=width, bold=True)
    fit_text(frame, region.subtitle, left, _CARD.top + 22, 8 * scale, width=width)
    plot, asleep = state.plots.get(region.id), sum(den.lion not in state.lions for den in region.lions)
    facts = [game.text(f"edengo.phase.{PHASES.index(plot.phase)}")] if plot else []
    facts += [game.text("edengo.path.finds", found=sum(is_found(game, one) for one in things), all=len(things))] * bool(
        things
    )
    facts += [game.text("edengo.path.asleep", count=asleep)] * bool(asleep)
    fit_text(frame, "   ·   ".join(facts), left, _CARD.top + 37, 7 * scale, LEAF, width=width)
    following = neighbour(game, region, 1)
    if following and following.id not in state.plots and region is frontier(game):
        ahead = game.text(
            "edengo.path.ahead" if state.soil < following.soil_needed else "edengo.news.someone_waits",
            soil=int(state.soil),
            needed=int(following.soil_needed),
        )
        fit_text(frame, ahead, left, _CARD.top + 51, 7 * scale, theme.MUTED, width=width)
