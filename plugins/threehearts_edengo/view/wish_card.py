"""Shows a wish: the ground that counts, and a card with its clue."""

import math

from threehearts import Frame, Game, Layer
from threehearts_art import INK, text_height
from threehearts_edengo.kinds.wants import Want, Wish
from threehearts_edengo.rules import arranging
from threehearts_edengo.rules.circle.welcoming import wishes_here
from threehearts_edengo.rules.making import wishes
from threehearts_edengo.rules.readings import with_readings
from threehearts_ui import Rect, assists, box, fit_text, key_name, theme
from threehearts_world import TILE, tile_middle

_WIDTH, _MOST_HEIGHT, _PAD = 176, 150, 6
_SHOWS_WITHIN = 14  # tiles beyond its ring
_ANGLES = {"right": 0, "down": math.pi / 2, "left": math.pi, "up": -math.pi / 2}


def nearest_wish(game: Game) -> Wish | None:
    def beyond(wish: Wish) -> float:
        rings = [(wish.at, wish.radius), *map(wish.ring, wish.wants)]
        return min(math.dist(tile_middle(*at), game.player.position) / TILE - radius for at, radius in rings)

    return min((wish for wish in wishes_here(game) if beyond(wish) < _SHOWS_WITHIN), key=beyond, default=None)


def draw_rings(game: Game, frame: Frame) -> None:
    if game.paused and game.panels != [arranging.PANEL]:
        return
    for wish in wishes_here(game):
        for want in wish.wants:
            _draw_ring(game, frame, wish, want)
            for one in wishes.counted(game, wish, want):
                (x, y), is_path = one.middle, want.sort == "path"
                glint = 0.7 + 0.3 * math.sin(game.tick / 12 + x)
                sprite, animation, up = ("sparkle", "idle", -2) if is_path else ("emote", "heart", 17)
                frame.sprite(f"edengo:{sprite}", x, y - up, animation, layer=Layer.EFFECTS, alpha=glint)


def _draw_ring(game: Game, frame: Frame, wish: Wish, want: Want) -> None:
    """A side is part of the riddle, so the ring shows it only once that has been put plainly."""
    at, radius = (want.leads_to, wishes.WAY_ENDS - 0.5) if want.leads_to else wish.ring(want)
    (x, y), far, dots = tile_middle(*at), radius * TILE, round(radius * 9)
    for dot in range(dots):
        angle = (dot + game.tick / 90 % 1) / dots * math.tau
        if not (want.side and wish.plainly) or math.cos(angle - _ANGLES[want.side]) > 0.7:
            left, top = round(x + math.cos(angle) * far), round(y + math.sin(angle) * far)
            frame.rect(left - 2, top - 2, 4, 4, INK, 0.45, Layer.MARKS)
            frame.rect(left - 1, top - 1, 2, 2, wish.color, 1, Layer.MARKS)
    if want.leads_to or want.around:
        frame.sprite("edengo:wish_ribbon", x, y + 6, time=game.tick / 60)


def draw(game: Game, frame: Frame, top: float) -> list[Rect]:
    """At the left edge. Returns the room that it took."""
    wish, scale = nearest_wish(game), assists(game).text_scale
    if wish is None or not wish.riddle:
        return []
    have, need = wishes.tally(game, wish)
    parts = [
        (with_readings(game, wish.riddle), theme.TEXT),
        (wish.plainly or game.text("edengo.wish.ask_again"), theme.MUTED),
    ]
    if wish.plainly:
        parts[1] = f"{wish.plainly}  {have}/{need}" if need > 1 else wish.plainly, "#c8e89a"
    if not game.paused:
        parts.append((game.text("edengo.wish.arrange", key=key_name(game, arranging.KEY)), theme.MUTED))
    width, size = _WIDTH * scale, 7 * scale
    heights = [min(_MOST_HEIGHT / 2, text_height(text, size, width - 2 * _PAD)) + 3 for text, _ in parts]
    area = Rect(5, top, width, sum(heights) + _PAD)
    box(frame, *area, edge=wish.color, alpha=0.9)
    y = top + _PAD - 2
    for (text, color), height in zip(parts, heights, strict=True):
        fit_text(frame, text, area.left + _PAD, y, size, color, width=width - 2 * _PAD, height=height)
        y += height
    return [area]
