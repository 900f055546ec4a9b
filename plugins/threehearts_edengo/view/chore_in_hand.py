"""Shows the chore in hand: the breath, the pouring, the ball."""

import math

from threehearts import Button, Frame, Game, Layer
from threehearts_edengo.kinds.sprites import LANTERN, shadow
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.chores import decorating, playing
from threehearts_edengo.rules.chores.sitting import breath, in_step
from threehearts_edengo.rules.light import cooperation, helpers_at, plot_here
from threehearts_edengo.state import Chore, garden
from threehearts_ui import Rect, assists, bar, box, hovered, key_name, prompt, theme
from threehearts_world import to_view

_WATER = "#a5e0fa"


def draw_chore(game: Game, frame: Frame) -> list[Rect]:
    """Returns the room that its words take."""
    chore = garden(game).chore
    if chore is None or game.paused:
        return []
    x, y = to_view(frame, chore.x, chore.y)
    match chore.kind:
        case "sit":
            _draw_breath(game, frame, chore)
        case "water":
            for drop in range(7):
                fall = (game.tick + drop * 5) % 18 / 18
                left = game.player.x + (chore.x - game.player.x) * (0.45 + fall * 0.5) + drop % 3 * 2
                frame.rect(round(left), round(game.player.y - 9 + fall**2 * 11), 1, 2, _WATER, 1, Layer.EFFECTS)
            _draw_work(game, frame, chore, chore.amount, _WATER, y + 16)
        case "build":
            _draw_work(game, frame, chore, garden(game).sites.get(chore.subject, 0), LANTERN, y + 24)
        case "play":
            _draw_ball(game, frame, chore)
            return [Rect(200, 316, 240, 16)]
        case "rest":
            frame.sprite("edengo:emote", game.player.x + 6, game.player.y - 24, "sleep", layer=Layer.EFFECTS)
            prompt(frame, key_name(game, "MOVE"), game.text("edengo.get_up"), x, y + 30)
        case "perch":
            prompt(frame, key_name(game, "MOVE"), game.text("edengo.get_up"), x, y + 30)
        case "decorate":
            _draw_tray(game, frame, chore)
            tray = decorating.tray(game, chore).whole
            return [tray, Rect(tray.middle.x - 90, tray.bottom, 180, 18)]
    return [Rect(x - 70, y + 14, 140, 34)]


def _draw_tray(game: Game, frame: Frame, chore: Chore) -> None:
    rules, laid, hung = (
        tuning(game).decorating,
        decorating.tray(game, chore),
        plot_here(game).decorations[chore.subject],
    )
    box(frame, *laid.whole)
    for areas, chosen in ((laid.shapes, hung.shape), (laid.colors, hung.color), ({0: laid.done}, None)):
        for index, area in areas.items():
            edge = theme.ACCENT if index == chosen else theme.TEXT if index == hovered(game, areas) else theme.EDGE
            box(frame, *area, edge=edge, fill=theme.PRIMARY if index == chosen else theme.PANEL)
    for index, (x, y, width, height) in laid.shapes.items():
        color = rules.colors[hung.color % len(rules.colors)]
        frame.sprite(
            "edengo:decor", x + width / 2, y + height - 6, rules.shapes[index], layer=Layer.SCREEN, color=color
        )
    for index, (x, y, width, height) in laid.colors.items():
        frame.rect(x + 3, y + 3, width - 6, height - 6, rules.colors[index])
    (x, y, width, height), top = laid.whole, laid.done.top + (laid.done.height - 12 * assists(game).text_scale) / 2
    prompt(frame, key_name(game, Button.INTERACT), game.text("edengo.hang"), x + width / 2, top, widest=laid.done.width)
    prompt(frame, key_name(game, "MOVE"), game.text("edengo.choose_decoration"), x + width / 2, y + height + 3)


def _draw_work(game: Game, frame: Frame, chore: Chore, share: float, color: str, top: float) -> None:
    x, workers = to_view(frame, chore.x, chore.y)[0], 1 + len(helpers_at(game, chore.x, chore.y))
    bar(frame, x - 20, top, 40, 3, share, color)
    if workers > 1:
        text = game.text("edengo.together", count=workers, factor=f"{cooperation(game, workers):g}")
        frame.text(text, x, top + 6, 7 * assists(game).text_scale, theme.TEXT, align="center", outline=True)


def _draw_breath(game: Game, frame: Frame, chore: Chore) -> None:
    phase, together = breath(game, chore), in_step(game, chore)
    x, radius = (chore.x + game.player.x) / 2, 22 + 20 * (1 - math.cos(phase * math.tau)) / 2
    color = LANTERN if together else "#cfc8ea"
    frame.circle(x, chore.y, radius, color, 0.2 if together else 0.06, Layer.MARKS, squash=0.6)
    frame.circle(x, chore.y, radius, color, 0.9, Layer.MARKS, inner=radius - 1 - together, squash=0.6)
    frame.light(x, chore.y - 6, radius * 2.6, LANTERN, 1.5 if together else 1.2)
    for mote in range(5 if together else 2):
        share = (game.tick / 70 + mote / 5) % 1
        at = (
            game.player.x + (chore.x - game.player.x) * share,
            chore.y - 12 - math.sin(share * math.pi) * (9 + mote * 2),
        )
        frame.sprite("edengo:sparkle", *at, layer=Layer.EFFECTS, color=LANTERN, alpha=math.sin(share * math.pi))
    label = game.text("edengo.breathe_in" if phase < 0.5 else "edengo.breathe_out")
    prompt(frame, key_name(game, Button.INTERACT), label, *to_view(frame, x, chore.y + 32))


def _draw_ball(game: Game, frame: Frame, chore: Chore) -> None:
    caught = f"{chore.amount:.0f}/{tuning(game).catches}"
    size = 9 * assists(game).text_scale
    frame.text(
        game.text("edengo.catch", caught=caught), 320, 327 - size, size, theme.TEXT, align="center", outline=True
    )
    ball = chore.ball
    if ball is None:
        return
    share = min(1, (chore.clock - ball.since) / playing.FLIGHT_TICKS[ball.state])
    x, y = ball.x + ball.dx * share, ball.y + ball.dy * share
    height = 10 + math.sin(share * math.pi) * (58 if ball.state == playing.OUT else 18)
    if ball.state == playing.OUT:
        lands = ball.x + ball.dx, ball.y + ball.dy
        for radius in (playing.CATCH_RADIUS, playing.CATCH_RADIUS * share):
            frame.circle(*lands, radius, LANTERN, 0.9, Layer.MARKS, inner=radius - 1.5, squash=0.7)
    shadow(frame, x, y, 4)
    frame.sprite("edengo:ball", x, y - height, time=game.tick / 60, layer=Layer.EFFECTS, color="#ffd2a0")
    frame.light(x, y - height, 40, LANTERN, 1.3)
