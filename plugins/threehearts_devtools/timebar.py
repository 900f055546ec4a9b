"""The timeline on screen."""

from threehearts import TICKS_PER_SECOND, Frame, Game, Input, Layer
from threehearts_art import Zoom
from threehearts_devtools.style import SIZE, SMALL, TEAL, legend
from threehearts_devtools.time_controls import Transport
from threehearts_ui import Rect, box, theme

_WIDTH, _HEIGHT, _MARGIN = 376, 44, 2
_SHORTEST_SPAN = 5 * TICKS_PER_SECOND
_LOOP_MARGIN = 0.15
_MOVING, _PRESSING = "#524a8c", "#b3aecb"


def area(zoom: Zoom, *, high: bool) -> Rect:
    return Rect((zoom.width - _WIDTH) // 2, _MARGIN if high else zoom.height - _HEIGHT - _MARGIN, _WIDTH, _HEIGHT)


def track(bar: Rect) -> Rect:
    return Rect(bar.left + 10, bar.top + 15, _WIDTH - 20, 8)


def span(transport: Transport) -> tuple[int, int]:
    """The moments at the two ends of the track. A loop fills most of it."""
    timeline = transport.timeline
    if timeline.loop:
        margin = round((timeline.loop[1] - timeline.loop[0]) * _LOOP_MARGIN)
        return timeline.loop[0] - margin, timeline.loop[1] + margin
    return min(timeline.start, timeline.end - _SHORTEST_SPAN), timeline.end


def moment_at(transport: Transport, bar: Rect, x: float) -> int:
    (first, last), (left, _, width, _) = span(transport), track(bar)
    return round(first + (x - left) / width * (last - first))


def draw_timebar(game: Game, frame: Frame, transport: Transport, bar: Rect) -> None:
    timeline, top = transport.timeline, bar.top
    box(frame, *bar, edge=TEAL if timeline.loop else theme.EDGE)
    _draw_status(game, frame, transport, bar)
    _draw_track(frame, transport, track(bar))
    marking = "stop_loop" if timeline.loop else "mark" if timeline.mark is None else "loop"
    keys = (
        ("F7", "play" if transport.paused else "pause"),
        ("F8", marking),
        ("F9", "back"),
        ("F10", "step"),
        ("PgDn", "slower"),
        ("PgUp", "faster"),
    )
    legend(frame, [(key, game.text(f"devtools.key.{name}"), False) for key, name in keys], frame.width / 2, top + 29)
    if transport.paused or timeline.loop:  # The controls are not live, which should be plain from any corner.
        color = TEAL if timeline.loop else theme.ACCENT
        for edge in (
            (0, 0, frame.width, 1),
            (0, frame.height - 1, frame.width, 1),
            (0, 0, 1, frame.height),
            (frame.width - 1, 0, 1, frame.height),
        ):
            frame.rect(*edge, color, 0.8)


def _seconds(ticks: int) -> str:
    return f"{ticks / TICKS_PER_SECOND:.2f}"


def _draw_status(game: Game, frame: Frame, transport: Transport, bar: Rect) -> None:
    timeline, (x, _, width, _), y = transport.timeline, track(bar), bar.top + 1
    color = TEAL if timeline.loop else theme.ACCENT
    if transport.paused:
        frame.rect(x, y + 2, 2, 7, color)
        frame.rect(x + 4, y + 2, 2, 7, color)
    else:
        frame.quad(((x, y + 1.5), (x + 7, y + 5.5), (x + 7, y + 5.5), (x, y + 9.5)), color, layer=Layer.SCREEN)
    if timeline.loop:
        first, last = timeline.loop
        title = game.text("devtools.looping", passes=timeline.passes)
        detail = game.text("devtools.within", at=_seconds(timeline.now - first), length=_seconds(last - first))
    else:
        title = game.text("devtools.paused" if transport.paused else "devtools.playing")
        behind, marked = timeline.end - timeline.now, timeline.mark
        detail = game.text("devtools.behind", seconds=_seconds(behind)) if behind else ""
        if marked is not None:
            detail = game.text("devtools.marked", seconds=_seconds(abs(timeline.now - marked)))
    frame.text(title, x + 11, y, SIZE + 1, color, bold=True)
    frame.text(detail, x + width / 2, y + 1, SIZE, theme.TEXT, align="center")
    pace = game.text("devtools.pace", speed=f"{transport.speed:g}", tick=game.tick)
    frame.text(pace, x + width, y + 1, SMALL, theme.MUTED if transport.speed == 1 else theme.ACCENT, align="right")


def _draw_track(frame: Frame, transport: Transport, place: Rect) -> None:
    timeline, (left, top, width, height), (first, last) = transport.timeline, place, span(transport)

    def x_of(tick: float) -> int:
        return round(left + min(max(0, (tick - first) / (last - first)), 1) * width)

    def band(start: int, end: int, color: str, alpha: float) -> None:
        frame.rect(x_of(start), top, x_of(end) - x_of(start), height, color, alpha)

    frame.rect(left - 1, top - 1, width + 2, height + 2, theme.INK)
    band(timeline.start, timeline.end, theme.PRIMARY, 1)
    known = range(max(first, timeline.start), min(last, timeline.end), max(1, int((last - first) / width)))
    for color, rise, is_on in ((_MOVING, 3, _moves), (_PRESSING, height - 2, _presses)):
        began = None
        for tick in (*known, known.stop):
            on = any(is_on(timeline.inputs_at(at)[0]) for at in range(tick, min(tick + known.step, known.stop)))
            if began is not None and not on:
                frame.rect(x_of(began), top + height - rise, max(1, x_of(tick) - x_of(began)), rise, color)
            began = (tick if began is None else began) if on else None
    band(timeline.now, timeline.end, theme.INK, 0.5)
    origin = timeline.loop[0] if timeline.loop else last
    for tick in range(first + (origin - first) % TICKS_PER_SECOND, last + 1, TICKS_PER_SECOND):
        frame.rect(x_of(tick), top + height + 1, 1, 2 if (tick - origin) % (5 * TICKS_PER_SECOND) else 3, theme.EDGE)
    for tick in timeline.commands:
        if first <= tick <= last:
            frame.rect(x_of(tick) - 1, top, 3, 3, "#df95da")
    if ends := timeline.loop or (() if timeline.mark is None else (timeline.mark,)):
        band(min(*ends, timeline.now), max(*ends, timeline.now), TEAL, 0.25)
        for tick in ends:
            frame.rect(x_of(tick) - 1, top - 2, 2, height + 4, TEAL)
    x = x_of(timeline.now)
    frame.rect(x - 2, top - 2, 4, height + 4, theme.INK)
    frame.rect(x - 1, top - 2, 2, height + 4, theme.ACCENT)


def _moves(given: Input) -> bool:
    return bool(given.move_x or given.move_y)


def _presses(given: Input) -> bool:
    return bool(given.buttons)
