"""A sample's line in the cave, and the note that says how it is faring."""

import math
from itertools import pairwise

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, ticks
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import METRE, Place
from threehearts_alchemy.rules.pencil_line import count_of, stations_of
from threehearts_alchemy.rules.samples import MOST_CONFIDENCE
from threehearts_alchemy.state import AlchemyState, Line, run_of
from threehearts_art import text_height, text_width
from threehearts_ui import box, fit_text, theme
from threehearts_world import WorldState, noise

COLORS = {"vent": "#e8f4fd", "vein": "#f6e5a4", "damp": "#a5e0fa"}
_VERDICTS = {1: theme.GOOD, -1: theme.DANGER, 0: theme.MUTED}
_FADES_OVER = 22  # metres
_BESIDE = 9 * METRE
_NOTE_WIDTH, _TELLS_FOR = 168, ticks(12)
# What the pencil adds along each kind of line: a gust, a crystal, a drop. Along the line, then across it.
_DOODLES: dict[str, tuple[tuple[Place, ...], ...]] = {
    "vent": (((-9, -7), (3, -7), (6, -9), (5, -12), (2, -12)), ((-6, 7), (6, 7), (9, 9), (7, 12))),
    "vein": (((0, -15), (4, -10), (0, -4), (-4, -10), (0, -15), (0, -4)), ((-5, 5), (-2, 10)), ((0, 5), (3, 10))),
    "damp": (((0, -16), (4, -8), (2, -5), (-2, -5), (-4, -8), (0, -16)), ((-7, 8), (-3, 6), (1, 9), (5, 6), (8, 8))),
}


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def _heading(points: list[Place], index: int, over: int) -> tuple[float, float]:
    (ax, ay), (bx, by) = points[max(0, index - over)], points[min(len(points) - 1, index + over)]
    far = math.hypot(bx - ax, by - ay) or 1
    return (bx - ax) / far, (by - ay) / far


def draw_line(game: Game, frame: Frame, line: Line) -> None:
    color, points, (left, top) = COLORS[line.kind], line.points, frame.camera
    for metre, ((ax, ay), (bx, by)) in enumerate(pairwise(points)):
        if not (-160 < ax - left < VIEW_WIDTH + 160 and -160 < ay - top < VIEW_HEIGHT + 160):
            continue
        alpha = round(min(1, (len(points) - 1 - metre) / _FADES_OVER), 1)
        for stroke, weight in ((0.0, 0.85), (0.5, 0.35)):  # A pencil goes over a line twice, and never quite the same.
            wobble = [(noise(at + stroke) - 0.5) * (3 + 5 * stroke) for at in (metre, metre + 1)]
            start, end = (ax + wobble[0] / 2, ay + wobble[0]), (bx + wobble[1] / 2, by + wobble[1])
            frame.line(start, end, 1.2, color, alpha * weight, Layer.MARKS)
        cos, sin = _heading(points, metre, 30)
        for side in (-1, 1):  # Hatching marks the corridor's edges.
            x, y = ax - sin * side * line.width / 2 * METRE, ay + cos * side * line.width / 2 * METRE
            frame.line((x - 3, y + 2 + noise(metre) * 2), (x + 3, y - 3), 1, color, alpha * 0.5, Layer.MARKS)
        if metre % 8 == 0:
            for doodle in _DOODLES[line.kind]:
                for (px, py), (qx, qy) in pairwise(doodle):
                    frame.line((ax + px, ay + py), (ax + qx, ay + qy), 1, color, alpha * 0.8, Layer.MARKS)
        elif metre % 8 == 2:
            cos, sin = _heading(points, metre, 1)
            for side in (-5, 5):
                barb = (ax - cos * 7 - sin * side, ay - sin * 7 + cos * side)
                frame.line(barb, (ax, ay), 1.2, color, alpha * 0.8, Layer.MARKS)
    verdicts = {observation.station: observation.verdict for observation in line.observations}
    for station, (x, y) in enumerate(stations_of(tuning(game).sampling, points)):
        if station in verdicts:
            frame.sprite("alchemy:verdict", x, y, f"v{verdicts[station] + 1}", layer=Layer.MARKS)
        elif not line.result:
            frame.circle(x, y, 4, color, 0.6, Layer.MARKS, inner=3, start=station, sweep=5.6)


def outcome_text(game: Game, line: Line) -> str:
    """Why confidence has moved, or has not."""
    if not line.points:
        return game.text("alchemy.faint")
    why = "open" if not line.result else "frozen" if line.frozen else "moved" if line.moved else "limit"
    return game.text(
        f"alchemy.outcome.{why}",
        agreed=count_of(line, 1),
        disagreed=count_of(line, -1),
        needed=tuning(game).sampling.observations,
        change=signed(line.moved),
        confidence=signed(game.state(AlchemyState).belief.confidence),
    )


def _news(game: Game, line: Line) -> list[tuple[str, str]]:
    clock = game.state(WorldState).clock
    if not line.points:
        return [(outcome_text(game, line), theme.TEXT)]
    if not line.observations:
        band, forks = game.content.of(Band).get(line.band), run_of(game).forks
        number, side = sum(fork.band == line.band for fork in forks[: line.fork + 1]), ("left", "right")[line.branch]
        where = game.text(f"alchemy.line_goes.{side}", band=band.name if band else "", number=number)
        told = game.text("alchemy.line_how") if _is_beside(game, line) else where
        return [(game.text(f"alchemy.predicts.{line.kind}"), theme.TEXT), (told, theme.MUTED)]
    last = line.observations[-1]
    if clock - last.at > _TELLS_FOR:
        return []
    verdict = {1: f"{line.kind}.for", -1: f"{line.kind}.against", 0: "neither"}[last.verdict]
    news = [(game.text(f"alchemy.ring.{verdict}"), _VERDICTS[last.verdict])]
    return [*news, (outcome_text(game, line), theme.ACCENT)] if line.result else news


def _is_beside(game: Game, line: Line) -> bool:
    return any(math.dist(at, game.player.position) < _BESIDE for at in line.points[::4])


def _matters(game: Game, line: Line) -> bool:
    """The note shows as the expedition or the line's band begins, beside an open line, and just after news."""
    clock, run = game.state(WorldState).clock, run_of(game)
    begins = clock < _TELLS_FOR or (run.band == line.band and clock - run.band_began < _TELLS_FOR)
    has_news = any(clock - observation.at < _TELLS_FOR for observation in line.observations[-1:])
    return begins or has_news or (not line.result and _is_beside(game, line))


def draw_note(game: Game, frame: Frame, line: Line) -> None:
    if not _matters(game, line):
        return
    news, inner = _news(game, line), _NOTE_WIDTH - 12
    heights = [text_height(text, 7, inner) + 2 for text, _ in news]
    height = 19 + 13 * bool(line.points) + sum(heights)
    left, top = VIEW_WIDTH - _NOTE_WIDTH - 6, VIEW_HEIGHT - height - 6
    box(frame, left, top, _NOTE_WIDTH, height, alpha=0.85)
    y = top + 4
    kind, confidence = game.text(f"alchemy.line.{line.kind}"), game.text("alchemy.confidence")
    beside = min(44, text_width(confidence, 7) + 1)
    fit_text(frame, kind, left + 6, y, 8, COLORS[line.kind], width=inner - (beside + 47) * bool(line.points), bold=True)
    y += 13
    if line.points:
        draw_confidence(frame, left + _NOTE_WIDTH - 46, y - 11, game.state(AlchemyState).belief.confidence)
        fit_text(frame, confidence, left + _NOTE_WIDTH - 50, y - 12, 7, theme.MUTED, width=beside, align="right")
        for verdict, x, label in ((1, left + 6, "alchemy.agree"), (-1, left + 86, "alchemy.disagree")):
            fit_text(frame, game.text(label), x, y, 7, theme.MUTED, width=40)
            for index in range(tuning(game).sampling.observations):
                pose = f"v{verdict + 1}" if index < count_of(line, verdict) else "blank"
                frame.sprite("alchemy:verdict", x + 46 + index * 11, y + 5, pose, layer=Layer.SCREEN)
        y += 13
    for (text, color), tall in zip(news, heights, strict=True):
        frame.text(text, left + 6, y, 7, color, width=inner)
        y += round(tall)


def draw_confidence(frame: Frame, x: float, y: float, confidence: int) -> None:
    for index, step in enumerate(range(-MOST_CONFIDENCE, MOST_CONFIDENCE + 1)):
        color = _VERDICTS[(step > 0) - (step < 0)] if step == confidence else "#3c2f6b"
        frame.rect(x + index * 8, y + 6 - index * 1.5, 6, 2 + index * 1.5, color)
