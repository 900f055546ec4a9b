"""What stands and grows in a region, apart from its map."""

import math
from collections.abc import Iterable

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer
from threehearts_edengo.kinds.goods import Good
from threehearts_edengo.kinds.regions import At, Fixture, here, key_of, sites_here
from threehearts_edengo.kinds.sprites import LANTERN, shadow
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.chores import building, gathering
from threehearts_edengo.rules.light import STREAM_TICKS, plot_here
from threehearts_edengo.rules.unlocking import neighbour
from threehearts_edengo.state import garden
from threehearts_edengo.view.made import draw_layout
from threehearts_story import holds
from threehearts_world import Effect, draw_effect, shine, tile_middle

_MARGIN = 110
_FOOT = 6  # From the middle of a tile to the foot of what stands on it.


def _seen(frame: Frame, at: At) -> tuple[float, float] | None:
    (x, y), (left, top) = tile_middle(*at), frame.camera
    near = -_MARGIN < x - left < VIEW_WIDTH + _MARGIN and -_MARGIN < y - top < VIEW_HEIGHT + _MARGIN
    return (x, y + _FOOT) if near else None


def draw_grounds(game: Game, frame: Frame) -> None:
    region, seconds = here(game), game.tick / TICKS_PER_SECOND
    draw_layout(game, frame)
    for source in region.sources:
        if place := _seen(frame, source.at):
            since = garden(game).clock - plot_here(game).emptied.get(key_of(source.at), -1000)
            sway = math.sin(since * 0.9) * 0.14 * max(0, 1 - since / 26)
            shadow(frame, place[0], place[1] - 3, 9)
            state = "full" if gathering.is_full(game, source.at) else "empty"
            frame.sprite(source.sprite, *place, state, seconds, angle=sway, depth=place[1] - 4)
    _draw_sites(game, frame, seconds)
    draw_fixtures(game, frame, region.fixtures, seconds)
    _draw_furniture(game, frame)
    _draw_hooks(game, frame, seconds)
    _draw_loose_things(game, frame, seconds)


def _draw_sites(game: Game, frame: Frame, seconds: float) -> None:
    for site in sites_here(game):
        share, place = garden(game).sites.get(site.id), _seen(frame, site.at)
        if place is None or (share is None and not holds(game, site.when)):
            continue
        x, y = place
        if building.is_built(game, site.id):
            shadow(frame, x, y - 4, 18)
            frame.sprite(site.sprite, x, y, time=seconds, depth=y - 8)
            if site.light:
                shine(game, frame, site.light, x, y)
            continue
        frame.sprite("edengo:site", x, y + 6, layer=Layer.GROUND)
        frame.sprite(site.sprite, x, y, color="#cfe8ff", alpha=0.2, flash=True, depth=y - 10)
        if share is not None:
            frame.sprite(site.sprite, x, y, scale=(1, math.ceil(share * 8 + 0.01) / 9), depth=y - 9)
            frame.sprite("edengo:scaffold", x, y + 1, depth=y - 8)


def draw_fixtures(game: Game, frame: Frame, fixtures: Iterable[Fixture], seconds: float) -> None:
    for index, fixture in enumerate(fixtures):
        place = _seen(frame, fixture.at)
        if place is None or not holds(game, fixture.when):
            continue
        x, y = place
        if fixture.sprite:
            frame.sprite(
                fixture.sprite,
                x,
                y,
                fixture.animation,
                seconds + index * 0.37,
                layer=Layer.GROUND if fixture.flat else Layer.ACTORS,
                flip=fixture.flip,
                color=fixture.tint,
                alpha=fixture.alpha,
                depth=y - 3,
            )
        if fixture.light:
            shine(game, frame, fixture.light, x, y, index)
        if fixture.effect:
            effect = game.content.of(Effect)[fixture.effect]
            dx, dy = fixture.light.offset if fixture.light else (0, 0)
            draw_effect(frame, effect, x + dx, y + dy, seconds / effect.duration, -math.pi / 2, 1, index, repeat=True)


def _draw_furniture(game: Game, frame: Frame) -> None:
    state, region = garden(game), here(game)
    following = neighbour(game, region, 1)
    things = (
        (region.gate_back, "path_gate", "open"),
        (region.gate_on, "path_gate", "open" if following and following.id in state.plots else "shut"),
        (region.signpost, "signpost", "idle"),
        (region.soil_jar, "soil_jar", "idle"),
        (region.mailbox and region.mailbox.at, "mailbox", "flag" if state.guest else "idle"),
        (region.night_garden and region.night_garden.at, "basket", "idle"),
    )
    for at, sprite, animation in things:
        if at and (place := _seen(frame, at)):
            shadow(frame, place[0], place[1] - 4, 9)
            frame.sprite(f"edengo:{sprite}", *place, animation, game.tick / TICKS_PER_SECOND, depth=place[1] - 6)
            frame.light(place[0], place[1] - 12, 70 if animation == "open" else 42, "#ffe6b8", 1.15)


def _draw_hooks(game: Game, frame: Frame, seconds: float) -> None:
    rules = tuning(game).decorating
    for at in here(game).hooks:
        if place := _seen(frame, at):
            x, y = place
            frame.sprite("edengo:hook", x, y)
            if hung := plot_here(game).decorations.get(key_of(at)):
                shape, color = (
                    rules.shapes[hung.shape % len(rules.shapes)],
                    rules.colors[hung.color % len(rules.colors)],
                )
                frame.sprite("edengo:decor", x + 6, y - 10, shape, seconds + x, color=color, depth=y + 1)
                frame.light(x + 5, y - 14, 54, color, 1.45)


def _draw_loose_things(game: Game, frame: Frame, seconds: float) -> None:
    state, plot, goods = garden(game), plot_here(game), game.content.of(Good)
    for drop in plot.drops:
        age = min(1, (state.clock - drop.since) / gathering.FALL_TICKS)
        height = (
            9 + math.sin(seconds * 3 + drop.dx * 9) * 3 if drop.state else abs(math.cos(age * 4.7)) * 18 * (1 - age)
        )
        if drop.name in goods:
            shadow(frame, drop.x, drop.y - 2, 4)
            frame.sprite(goods[drop.name].icon, drop.x, drop.y + 2 - height, layer=Layer.EFFECTS)
    for leaf in plot.leaves:
        frame.sprite("edengo:fallen_leaf", leaf.x, leaf.y + 3 - 9 * leaf.state, time=seconds, layer=Layer.EFFECTS)
        frame.light(leaf.x, leaf.y, 26, "#aeb8e0", 1.5)
    jar = here(game).soil_jar
    for stream in state.streams if jar else ():
        assert jar
        end_x, end_y = tile_middle(*jar)
        for index in range(6):
            share = (state.clock - stream.since - index * 5) / STREAM_TICKS
            if 0 < share < 1:
                x, y = stream.x + (end_x - stream.x) * share**2, stream.y + (end_y - stream.y) * share**2
                lift = 14 + math.sin(share * math.pi) * (22 + index * 4)
                frame.sprite("edengo:sparkle", x, y - lift, layer=Layer.EFFECTS, color=LANTERN)
