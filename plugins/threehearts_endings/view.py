"""Draws an ending: its picture and fades, then the credits and the last card."""

from threehearts import TICKS_PER_SECOND, Button, Frame, Game, Layer
from threehearts_art import INK, Zoom, text_height
from threehearts_endings.credits import MIDDLE, WIDTH, draw_credits
from threehearts_endings.endings import Ending
from threehearts_endings.flow import CARD_TICKS, CLOSING_TICKS, FADE_TICKS, current
from threehearts_endings.pictures import Picture, draw_picture, eased
from threehearts_endings.state import EndingsState
from threehearts_story import holds
from threehearts_ui import assists, dim, key_name, prompt, shrunk, theme

_SHADE_STEPS = 16


def draw(game: Game, frame: Frame) -> None:
    playing = current(game)
    if playing is None:
        return
    ending, showing = playing
    scene = ending.scenes[min(showing.scene, len(ending.scenes) - 1)]
    over, age = showing.phase in ("credits", "card"), showing.clock - showing.since
    picture = game.content.of(Picture)[ending.backdrop if over and ending.backdrop else scene.picture]
    cues = {name: (showing.clock - given) / TICKS_PER_SECOND for name, given in showing.cues.items()}
    draw_picture(game, frame, picture, showing.clock / TICKS_PER_SECOND, cues)
    if over:
        _shade_column(frame)
    if showing.clock < FADE_TICKS:
        before = ending.scenes[: showing.scene]
        _veil(frame, before[-1].fade_to if before else INK, FADE_TICKS - showing.clock)
    if showing.phase == "closing":
        _veil(frame, scene.fade_to, age - CLOSING_TICKS + FADE_TICKS)
    elif showing.phase == "credits":
        with Zoom.page(frame) as page:
            draw_credits(game, page, ending, showing)
            key = key_name(game, Button.INTERACT)
            prompt(page, key, game.text("endings.hurry"), page.width - 50, page.height - 22, 0.7)
    elif showing.phase == "card":
        with Zoom.page(frame) as page:
            _draw_card(game, page, ending, eased(age / FADE_TICKS))
        dim(frame, eased((age - CARD_TICKS) / FADE_TICKS + 1))


def draw_overlay(game: Game, frame: Frame) -> None:
    if game.state(EndingsState).due:  # Home must not flash by on the way.
        dim(frame, 1)


def _veil(frame: Frame, color: str, ticks: float) -> None:
    frame.rect(*frame.camera, frame.width, frame.height, color, eased(ticks / FADE_TICKS), Layer.EFFECTS)


def _shade_column(frame: Frame) -> None:
    factor = Zoom((frame.width, frame.height)).factor
    for step in range(_SHADE_STEPS):
        frame.rect(*frame.camera, (MIDDLE + WIDTH / 2 + step * 6) * factor, frame.height, INK, 0.095, Layer.EFFECTS)


def _draw_card(game: Game, frame: Frame, ending: Ending, alpha: float) -> None:
    notes = [note.text for note in ending.notes if holds(game, note.when)]

    def height_at(size: float) -> float:
        return (
            sum(text_height(note, size, WIDTH) + 12 for note in notes)
            + text_height(ending.name, size * 1.8, WIDTH)
            + 80
        )

    size = shrunk(10 * assists(game).text_scale, lambda size: height_at(size) <= frame.height - 8)
    y = (frame.height - height_at(size)) / 2
    frame.text(game.text("endings.the_end"), MIDDLE, y + 10 - size, size, theme.MUTED, alpha, align="center")
    frame.text(ending.name, MIDDLE, y + 18, size * 1.8, theme.ACCENT, alpha, align="center", width=WIDTH, bold=True)
    y += text_height(ending.name, size * 1.8, WIDTH) + 28
    frame.rect(MIDDLE - 40, y, 80, 1, theme.EDGE, alpha)
    y += 14
    for note in notes:
        frame.text(note, MIDDLE, y, size, theme.TEXT, alpha, align="center", width=WIDTH)
        y += text_height(note, size, WIDTH) + 12
    prompt(frame, key_name(game, Button.INTERACT), game.text("endings.go_on"), MIDDLE, y + 14, alpha)
