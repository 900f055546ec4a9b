"""Draws what there is to discover: its scenery, a lion's trails, bridges and holes, and the thing when it is found."""

import math
from collections.abc import Iterator

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, ticks
from threehearts_art import text_height, text_width
from threehearts_edengo.exploring_state import Effort
from threehearts_edengo.kinds.discoveries import PHASE_FOR, Discovery, discoveries_here, is_found
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.pieces import Piece
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import lion_knacks, lion_riding
from threehearts_edengo.rules.discovering import PRINTS_AHEAD, WAITS_WITHIN, distance_to, is_laid_bare, prints_of
from threehearts_edengo.rules.exploring_verbs import Discovered
from threehearts_edengo.state import PHASES, garden
from threehearts_edengo.view.hud import LEAF, draw_key_row
from threehearts_edengo.view.scenery import draw_fixtures
from threehearts_story import StoryState, holds
from threehearts_ui import Rect, assists, box, fit_text, theme
from threehearts_world import noise, tile_middle, to_view

FINDS = "edengo:finds"
_GLOW, _FOAM = "#ffe9a8", "#eafcff"
_HINT_TICKS, _SCENT_TICKS = ticks(8), ticks(5)
_SIGNS = {"trail": "prints", "bridge": "tendril", "dig": "mound"}
_IN_SIGHT = 460


def draw_finds(game: Game, frame: Frame) -> None:
    exploring, seconds = garden(game).exploring, game.tick / TICKS_PER_SECOND
    for x, y in exploring.holes:
        frame.sprite("edengo:find_sign", x, y + 5, "hole", layer=Layer.GROUND)
    for one in discoveries_here(game):
        found, opened = is_found(game, one), one.id in exploring.opened
        effort = exploring.effort if exploring.effort and exploring.effort.subject == one.id else None
        if one.by == "trail" and opened and not found:
            _draw_trail(game, frame, one)
        if min(distance_to(game, one.at), distance_to(game, one.start or one.at)) > _IN_SIGHT:
            continue
        draw_fixtures(game, frame, (*one.scenery, *(one.afterwards if found else ())), seconds)
        if one.by == "bridge":
            _draw_bridge(frame, one, len(one.opens) if opened else lion_knacks.tiles_grown(effort) if effort else 0)
        elif one.by == "still":
            _draw_water(frame, one, 1 if found else _share(game, effort), seconds)
        if one.lift is not None and (found or is_laid_bare(game, one)):
            x, y = tile_middle(*one.at)
            frame.sprite(one.icon, x, y + 6 - one.lift, depth=y + 12 if one.lift else y)
        if not found:
            _draw_hidden(game, frame, one, seconds)
    _draw_scent(game, frame)


def _share(game: Game, effort: Effort | None) -> float:
    return min(1, effort.clock / lion_knacks.ticks_needed(game, effort)) if effort else 0


def _draw_hidden(game: Game, frame: Frame, one: Discovery, seconds: float) -> None:
    exploring, (x, y) = garden(game).exploring, tile_middle(*one.at)
    if one.start and one.by in _SIGNS and one.id not in exploring.opened:
        left, top = tile_middle(*one.start)
        layer = Layer.ACTORS if one.by == "bridge" else Layer.GROUND
        frame.sprite("edengo:find_sign", left, top + 6, _SIGNS[one.by], seconds, layer=layer)
    if is_laid_bare(game, one):
        lift = one.lift or 0
        if one.lift is None and one.by != "look":
            frame.sprite(one.icon, x, y + 6, depth=y + 12)
        if (glint := math.sin(seconds * 1.7 + x) * 4 - 3) > 0 and (one.lift is not None or holds(game, one.when)):
            frame.sprite("edengo:sparkle", x + 5, y - 6 - lift, layer=Layer.EFFECTS, color=_GLOW, alpha=glint)
    elif one.by == "wait" and distance_to(game, one.at) <= WAITS_WITHIN:
        share = min(1, exploring.stood / max(1, ticks(tuning(game).exploring.wait_seconds)))
        for index in range(int(share * 10)):  # They gather, so that one sees that keeping still does something.
            angle, far = index * 2.4 + seconds * 0.8, 30 - 18 * share
            at = game.player.x + math.cos(angle) * far, game.player.y - 8 + math.sin(angle) * far * 0.6
            frame.sprite("edengo:sparkle", *at, layer=Layer.EFFECTS, color=_GLOW, alpha=share)
    elif one.by == "walk" and (done := exploring.steps.get(one.id, 0)) > 1:
        for index, place in enumerate(one.way[: done + 1]):
            alpha = 0.8 if index < done else 0.35 + 0.25 * math.sin(seconds * 6)
            frame.circle(*tile_middle(*place), 8, _GLOW, alpha, Layer.MARKS, inner=7, squash=0.6)


def _draw_print(frame: Frame, x: float, y: float, angle: float, index: int, alpha: float) -> None:
    side = 3 if index % 2 else -3
    x, y = x - math.sin(angle) * side, y + math.cos(angle) * side
    quarter = round(angle / (math.pi / 2) + 1) * math.pi / 2  # Any other turn would blur its few pixels.
    frame.sprite("edengo:find_print", x, y, layer=Layer.EFFECTS, angle=quarter, alpha=alpha)
    frame.light(x, y, 26, _GLOW, 1 + 0.4 * alpha)


def _draw_trail(game: Game, frame: Frame, trail: Discovery) -> None:
    done = garden(game).exploring.steps.get(trail.id, 0)
    for index, ((x, y), angle) in enumerate(prints_of(game, trail)[done : done + PRINTS_AHEAD], done):
        _draw_print(frame, x, y, angle, index, 1 - (index - done) * 0.13 + 0.12 * math.sin(game.tick / 8 - index))


def _draw_scent(game: Game, frame: Frame) -> None:
    scent = garden(game).exploring.scent
    if scent and (age := garden(game).clock - scent.since) < _SCENT_TICKS:
        (x, y), (to_x, to_y) = scent.start, scent.towards
        angle, count = (
            math.atan2(to_y - y, to_x - x),
            min(4, 1 + age // 8, max(1, int(math.dist((x, y), (to_x, to_y)) / 26))),
        )
        for index in range(count):
            far = 16 + index * 13
            at = x + math.cos(angle) * far, y + math.sin(angle) * far
            _draw_print(frame, *at, angle, index, min(1, (_SCENT_TICKS - age) / 40))


def _draw_bridge(frame: Frame, bridge: Discovery, grown: float) -> None:
    before = bridge.start or bridge.at
    for index, tile in enumerate(bridge.opens[: math.ceil(grown)]):
        (x, y), share = tile_middle(*tile), min(1, grown - index)
        lie = "across" if abs(tile[0] - before[0]) > abs(tile[1] - before[1]) else "along"
        if math.dist(tile, bridge.at) > 0.5:  # The last tile is the far side itself.
            frame.sprite("edengo:vine_bridge", x, y + 12, lie, index + 0.5, layer=Layer.GROUND, alpha=share)
            frame.light(x, y, 30, "#e8ffd0", 1.05)
        before = tile


def _draw_water(frame: Frame, water: Discovery, calm: float, seconds: float) -> None:
    x, y = tile_middle(*water.at)
    for index in range(4):
        spread = (seconds * 0.9 + index / 4) % 1
        at = x + (noise(index + 0.3) - 0.5) * 7, y + (noise(index + 7.1) - 0.5) * 3
        radius, alpha = 3 + 11 * spread, (1 - spread) * (1 - calm)
        frame.circle(*at, radius, _FOAM, alpha, Layer.MARKS, inner=radius - 1, squash=0.5)
    frame.circle(x, y, 14, _FOAM, 0.3 * calm, Layer.MARKS, squash=0.62)
    waver = math.sin(seconds * 9) * 3 * (1 - calm)
    frame.sprite(water.icon, x + waver, y + 7, layer=Layer.MARKS, color="#d8ecff", alpha=0.12 + 0.6 * calm)


def draw_found(game: Game, frame: Frame) -> None:
    """The thing is held up for as long as its dialogue plays."""
    said = game.state(StoryState).current if game.paused else None
    shown = (one for one in discoveries_here(game) if said and one.dialogue == said.dialogue)
    if one := next(shown, None):
        middle, size = VIEW_WIDTH // 2, 10 * assists(game).text_scale
        gain = what_it_brings(game, one)
        box(frame, middle - 110, 14, 220, 84 + size * (1.6 + 2.4 * bool(gain)), ornate=True)
        frame.circle(middle, 56, 34, _GLOW, 0.14 + 0.04 * math.sin(game.tick / 14), Layer.SCREEN)
        frame.sprite(one.icon, middle, 84, layer=Layer.SCREEN, scale=(4, 4))
        fit_text(frame, one.name, middle, 92, size, theme.ACCENT, width=208, align="center", bold=True)
        fit_text(frame, gain, middle, 92 + size * 1.6, size * 0.7, LEAF, width=204, height=size * 2.2, align="center")


def what_it_brings(game: Game, discovery: Discovery) -> str:
    """Whose keepsake it is, and the piece for the garden that it puts on sale."""
    told = []
    if lion := game.content.of(Lion).get(discovery.lion or ""):
        met = lion.id in garden(game).lions_met
        told.append(game.text("edengo.finds.keepsake" if met else "edengo.finds.keepsake_unmet", name=lion.name))
    for piece in game.content.of(Piece).values():
        if any(isinstance(one, Discovered) and one.discovery == discovery.id for one in piece.when):
            told.append(game.text("edengo.finds.piece", name=piece.name))
    return " ".join(told)


def who_can_help(game: Game, discovery: Discovery) -> str:
    if discovery.by not in PHASE_FOR:
        return ""
    phase = game.text(f"edengo.phase.{PHASES.index(PHASE_FOR[discovery.by])}")
    return game.text(f"edengo.needs.{discovery.by}", phase=phase)


def draw_hint(game: Game, frame: Frame) -> list[Rect]:
    """Returns the room that it takes."""
    state = garden(game)
    one, age = game.content.of(Discovery).get(state.exploring.reading or ""), state.clock - state.exploring.read_at
    effort, size = state.exploring.effort, 8 * assists(game).text_scale
    if effort and effort.subject and effort.knack == "still":
        lines = [(game.text("edengo.keep_still"), theme.TEXT)]
    elif one and age < _HINT_TICKS:
        lines = [(text, color) for text, color in ((one.hint, theme.TEXT), (who_can_help(game, one), LEAF)) if text]
    else:
        return []
    width = min(VIEW_WIDTH - 40, 42 * size, max(text_width(text, size) for text, _ in lines) + 1)
    heights = [min(60, text_height(text, size, width)) + 2 for text, _ in lines]
    is_low = to_view(frame, *game.player.position)[1] > VIEW_HEIGHT * 0.56  # It keeps off what is being looked at.
    top = 84.0 if is_low else VIEW_HEIGHT - 58 - sum(heights)
    plate = Rect((VIEW_WIDTH - width) // 2 - 8, top, width + 16, sum(heights) + 9)
    box(frame, *plate, alpha=0.95)
    top += 5
    for (text, color), height in zip(lines, heights, strict=True):
        fit_text(frame, text, plate.left + 8, top, size, color, width=width, height=height)
        top += height
    return [plate]


def _keys(game: Game) -> Iterator[tuple[str, str]]:
    exploring = garden(game).exploring
    if exploring.found or exploring.noticed:
        yield FINDS, "edengo.finds"
    if (knack := lion_knacks.knack_now(game)) and (exploring.noticed or exploring.found or len(garden(game).lions) > 1):
        yield lion_knacks.ASK, f"edengo.knack.{knack}"
    if lion_riding.great_lion(game):
        yield lion_riding.RIDE, "edengo.get_down" if exploring.ashore else "edengo.ride"


def draw_keys(game: Game, frame: Frame) -> Rect:
    """A row above the book's keys. Each appears once the player has a use for it."""
    row = 1 if assists(game).text_scale == 1 else 3  # In larger text, an activity's hint fills the rows between.
    return draw_key_row(game, frame, _keys(game), row)
