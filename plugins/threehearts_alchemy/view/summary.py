"""The page that ends an expedition: how it ended, how deep it got, and its score beside the best."""

from functools import partial

from threehearts import Button, Frame, Game, Layer
from threehearts_alchemy.kinds.caves import Band
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.rules.cell_access import underway
from threehearts_alchemy.rules.finds import Prize, finds_of
from threehearts_alchemy.rules.samples import offer_samples
from threehearts_alchemy.rules.score import depth_of, score_of, tallies
from threehearts_alchemy.state import Expedition
from threehearts_alchemy.view.cards import MIDDLE, draw_heading
from threehearts_ui import Rect, assists, box, dim, fit_text, key_name, prompt, theme
from threehearts_world import Body, avatar

_PAGE = Rect(90, 62, 460, 256)
_SHAFT = Rect(112, 82, 26, 216)
_ROWS_AT, _ROW, _COLUMN = 78, 20, 246
_MOST_ICONS = 14


def tick_summary(game: Game) -> None:
    run = underway(game)
    if run is None or run.stage == "afoot":  # A door in the hub may name any panel.
        game.close()
    elif game.pressed(Button.INTERACT) or game.pressed(Button.CLICK):
        game.shell.play("ui:confirm")
        game.close()
        if run.stage == "bottom":
            game.finish("cleared")
        else:
            offer_samples(game)


def _cause(game: Game, run: Expedition) -> str:
    if run.stage == "bottom":
        return game.text("alchemy.summary.bottom_reached")
    cause = game.component(game.player, Body).struck_with or ""
    for kind, key in (("materials", "material"), ("cave_creatures", "creature"), ("spells", "spell")):
        if record := game.content[kind].get(cause):
            return game.text(f"alchemy.cause.{key}", name=record.name)
    return game.text("alchemy.cause.none")


def draw_summary(game: Game, frame: Frame) -> None:
    if (run := underway(game)) is None:
        return
    scale, score, best = assists(game).text_scale, score_of(game, run, run.hero), run.to_beat.score
    left = depth_of(run, run.goal[1]) - run.hero.haul.deepest
    dim(frame, 1 if run.stage == "bottom" else 0.8)
    below = "" if run.stage == "bottom" or left <= 0 else game.text("alchemy.summary.short", depth=left)
    draw_heading(game, frame, _cause(game, run), below)
    box(frame, *_PAGE, ornate=True)
    _draw_shaft(game, frame, run)
    right, y = _PAGE.right - 20, _ROWS_AT
    number = partial(fit_text, frame, width=56, align="right")
    for name, amount, points in tallies(game, run, run.hero):
        color = theme.TEXT if amount else theme.MUTED
        fit_text(frame, game.text(f"alchemy.score.{name}"), _COLUMN, y, 9 * scale, color, width=165)
        number(
            game.text("alchemy.depth", depth=amount) if name == "metre" else str(amount),
            right - 62,
            y,
            9 * scale,
            color,
        )
        number(str(points), right, y, 9 * scale, "#f6e5a4" if amount else theme.MUTED)
        y += _ROW
    frame.rect(_COLUMN, y + 2, right - _COLUMN, 1, theme.TRIM)
    fit_text(frame, game.text("alchemy.score"), _COLUMN, y + 12, 12 * scale, width=160, bold=True)
    number(str(score), right, y + 7, 18 * scale, theme.ACCENT, width=110, bold=True)
    key = "first" if not best else "new_best" if score > best else "best"
    told, color = game.text(f"alchemy.summary.{key}", best=best), theme.GOOD if score > best else theme.MUTED
    number(told, right, y + 40, 8 * scale, color, width=right - _COLUMN)
    spells = game.content.of(Spell)
    held: list[Prize] = [*(spells[id] for id in run.hero.haul.spells if id in spells), *finds_of(game, run.hero)]
    for index, prize in enumerate(held[:_MOST_ICONS]):
        frame.sprite(prize.icon, _COLUMN + 9 + index * 20, y + 78, layer=Layer.SCREEN)
    if held:
        fit_text(
            frame, game.text("alchemy.summary.left"), _COLUMN, y + 92, 7 * scale, theme.MUTED, width=right - _COLUMN
        )
    prompt(frame, key_name(game, Button.INTERACT), game.text("alchemy.continue"), MIDDLE, 332)


def _draw_shaft(game: Game, frame: Frame, run: Expedition) -> None:
    """The bands as a core of rock, which is bored as far as the player got. It shows no way, so it is no map."""
    whole, scale = max(1, depth_of(run, run.goal[1])), assists(game).text_scale

    def height_at(depth: int) -> int:
        return round(_SHAFT.top + _SHAFT.height * min(1, depth / whole))

    x, middle, reached = _SHAFT.left, _SHAFT.middle.x, height_at(run.hero.haul.deepest)
    for id, top in run.band_tops:
        if band := game.content.of(Band).get(id):
            y, colors = height_at(depth_of(run, top)), band.stone_colors
            frame.rect(x, y, _SHAFT.width, _SHAFT.bottom - y, colors[len(colors) // 2])
            for stratum in range(y + 3, round(_SHAFT.bottom) - 1, 7):
                frame.rect(x + stratum * 5 % 14, stratum, 12, 1, colors[1])
            name = band.name if y <= reached else "?"
            fit_text(frame, name, _SHAFT.right + 8, y + 2, 7 * scale, theme.MUTED, width=_COLUMN - _SHAFT.right - 16)
    frame.rect(middle - 5, _SHAFT.top, 10, reached - _SHAFT.top, theme.INK)
    frame.circle(middle, _SHAFT.bottom + 6, 7, "#ffc84a", 0.3, Layer.SCREEN)
    frame.circle(middle, _SHAFT.bottom + 6, 3, "#fff3b8", 1, Layer.SCREEN)
    if run.to_beat.depth:
        y = height_at(run.to_beat.depth)
        frame.rect(x - 4, y, _SHAFT.width + 8, 1, theme.GOOD)
        tops = [height_at(depth_of(run, top)) for _, top in run.band_tops]
        clear = next((top + 14 for top in tops if -10 < y - 5 - top < 14), y - 5)  # of the bands' names
        told = game.text("alchemy.summary.deepest", depth=run.to_beat.depth)
        fit_text(frame, told, _SHAFT.right + 8, clear, 7 * scale, theme.GOOD, width=_COLUMN - _SHAFT.right - 16)
        frame.quad(((x - 10, y - 3.5), (x - 4, y + 0.5), (x - 10, y + 4.5), (x - 10, y)), theme.GOOD, 1, Layer.SCREEN)
    frame.sprite(avatar(game).sprite, middle, max(reached, _SHAFT.top + 10), "idle_down", layer=Layer.SCREEN)
