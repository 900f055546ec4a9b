"""The small pictures that explain a sample: what reacted, where its line leads, and how a line is tested."""

from threehearts import Frame, Game, Layer
from threehearts_alchemy.kinds.materials import LineKind, Material, name_of
from threehearts_alchemy.view.pencil_line import COLORS
from threehearts_ui import Rect, assists, fit_text, theme
from threehearts_world import avatar

_ROCK, _SEAM, _AIR, _WATER = "#6c4a3a", "#3e2626", "#2a1e26", "#2f7ccc"


def draw_reaction(game: Game, frame: Frame, materials: tuple[str, str, str], area: Rect) -> None:
    """Two vials and a third for what they made, in an area 56 high."""
    scale, middle, apart = assists(game).text_scale, area.middle.x, area.width // 3
    for offset, id in zip((-apart, 0, apart), materials, strict=True):
        material = game.content.of(Material).get(id)
        color = material.colors[len(material.colors) * 2 // 3] if material else theme.MUTED
        at, state = (middle + offset, area.top + 16), material.state if material else "gas"
        frame.sprite("alchemy:vial", *at, state, game.tick / 60, layer=Layer.SCREEN, scale=(2, 2), color=color)
        frame.sprite("alchemy:vial", *at, layer=Layer.SCREEN, scale=(2, 2))
        fit_text(frame, name_of(game, id), at[0], area.top + 35, 7 * scale, width=apart - 2, height=21, align="center")
    for offset, sign in ((-apart / 2, "+"), (apart / 2, "→")):
        frame.text(sign, middle + offset, area.top + 12, 11 * scale, theme.MUTED, align="center", bold=True)


def _draw_tunnel(game: Game, frame: Frame, area: Rect, stands: float, ends: float, color: str) -> float:
    """Rock with a tunnel through it, the player, and a pencil line from them. Returns the floor."""
    left, top, width, height = area
    floor = area.bottom - 10
    frame.rect(*area, _ROCK)
    for index in range(int(width) // 9):
        frame.rect(left + index * 9, top + index * 7 % (height - 1), 7, 1, _SEAM)
    frame.rect(left, floor - 27, width, 27, _AIR)
    frame.rect(stands - 9, top, 18, floor - top, _AIR)
    frame.sprite(avatar(game).sprite, stands, floor, "idle_side", layer=Layer.SCREEN)
    for x in range(int(stands) + 12, int(ends) - 4, 6):
        frame.rect(x, floor - 12 + x // 6 % 2, 5, 1, color)
    for barb in (-4, 4):
        frame.line((ends - 5, floor - 11.5 + barb), (ends, floor - 11.5), 1.2, color, 1, Layer.SCREEN)
    return floor


def draw_guess(game: Game, frame: Frame, kind: LineKind, area: Rect) -> None:
    """A fork, and what the line hopes for down one branch of it."""
    x, color = area.right - 24, COLORS[kind]
    floor = _draw_tunnel(game, frame, area, area.left + area.width * 0.24, x - 30, color)
    if kind == "damp":
        frame.rect(x - 20, floor, 40, 8, _AIR)
        frame.sprite("alchemy:cache_sunken", x, floor + 7, layer=Layer.SCREEN)
        frame.rect(x - 20, floor, 40, 8, _WATER, 0.6)
        frame.rect(x - 20, floor, 40, 1, "#a5e0fa")
    elif kind == "vein":
        for dx, dy in ((-17, 5), (-7, 6), (5, 5), (16, 5), (-10, -31), (2, -32), (14, -31)):
            frame.sprite("alchemy:ore", x + dx, floor + dy, layer=Layer.SCREEN, flip=dx % 2 == 0)
        frame.sprite("alchemy:cache_crusted", x, floor, layer=Layer.SCREEN)
    else:
        frame.rect(x + 4, floor, 18, 10, _AIR)
        frame.sprite("alchemy:sign_ribbons", x - 6, floor, time=game.tick / 60, layer=Layer.SCREEN)
    frame.text("?", x - 24, floor - 27, 11, color, align="center", bold=True, outline=True)


def draw_test(game: Game, frame: Frame, area: Rect) -> None:
    """A line whose rings have been passed: two for it, one against, and one to come."""
    floor = _draw_tunnel(game, frame, area, area.left + 16, area.right - 6, COLORS["damp"])
    for index, verdict in enumerate(("v2", "v0", "v2", "blank")):
        x = area.left + 44 + index * (area.width - 66) / 3
        if verdict == "v2":
            frame.rect(x - 10, floor, 20, 7, _WATER)
        frame.circle(x, floor - 12, 6, _AIR, 1, Layer.SCREEN)
        frame.sprite("alchemy:verdict", x, floor - 12, verdict, layer=Layer.SCREEN)
