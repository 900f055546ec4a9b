"""Draws the dialogue box and the backlog."""

from threehearts import TICKS_PER_SECOND, Button, Frame, Game, Layer
from threehearts_art import Zoom, text_height, text_width
from threehearts_story.dialogues import Speaker
from threehearts_story.state import StoryState
from threehearts_story.talking import REREAD, box_area, choice_areas, is_revealed, letters_shown, line_of, open_choices
from threehearts_ui import assists, box, cursor_of, dim, key_name, keycap, nudged, prompt_row, theme

_PORTRAIT = 64
_NARRATION = "#cfc8ea"
_BACKLOG_WIDTH, _BACKLOG_TOP, _UNDER_BACKLOG, _NAMES = 460, 24, 40, 104


def draw_dialogue(game: Game, frame: Frame) -> None:
    with Zoom.page(frame) as page:
        _draw_dialogue(game, page)


def _draw_dialogue(game: Game, frame: Frame) -> None:
    story = game.state(StoryState)
    line = line_of(game, story.current)
    if line is None:
        return
    (left, top, width, height), scale = box_area(game), assists(game).text_scale
    speaker = game.content.of(Speaker)[line.speaker] if line.speaker else None
    if story.dims:
        dim(frame, 0.35)
    box(frame, left, top, width, height, ornate=True)
    x = left + 16
    if speaker and speaker.portrait:
        inset = (height - _PORTRAIT) // 2
        box(frame, left + 6, top + inset, _PORTRAIT, _PORTRAIT, fill=theme.PRIMARY)
        seconds = game.tick / TICKS_PER_SECOND
        frame.sprite(
            speaker.portrait,
            left + 6 + _PORTRAIT / 2,
            top + inset - 2 + _PORTRAIT,
            line.mood,
            seconds,
            layer=Layer.SCREEN,
        )
        x += _PORTRAIT
    if speaker:
        box(
            frame, x - 4, top + 8 - 17 * scale, text_width(speaker.name, 9 * scale) + 16, 17 * scale, fill=theme.PRIMARY
        )
        frame.text(speaker.name, x + 4, top + 8 - 14 * scale, 9 * scale, speaker.color, bold=True)
    key = key_name(game, Button.INTERACT)
    corner = max(12, text_width(key, 7) + 7)
    room = left + width - 14 - corner - x
    sizes = (10 * scale, 9 * scale, 8 * scale, 8)
    size = next((size for size in sizes if text_height(line.text, size, room) <= height - 16), 7)
    shown = letters_shown(game, line)
    frame.text(line.text, x, top + 14, size, theme.TEXT if speaker else _NARRATION, width=room, shown=shown)
    if not is_revealed(game):
        return
    choices = open_choices(game, line)
    for index, area in choice_areas(game, len(choices)).items():
        chosen = index == cursor_of(game)
        box(frame, *area, edge=theme.ACCENT if chosen else theme.EDGE, fill=theme.PRIMARY if chosen else theme.PANEL)
        text = choices[index].text
        size = min(9 * scale, max(6, int((area[2] - 22) / max(1, text_width(text, 1)))))
        frame.text(text, area[0] + 17, area[1] + 3 * scale, size, theme.ACCENT if chosen else theme.TEXT)
        if chosen:
            frame.sprite("ui:pointer", area[0] + 9, area[1] + area[3] // 2 + 4, layer=Layer.SCREEN)
    keycap(frame, key, left + width - 9 - corner / 2, top + height - 20 + game.tick // 30 % 2)


def tick_backlog(game: Game) -> None:
    story = game.state(StoryState)
    story.scroll = min(max(0, story.scroll - nudged(game)[1]), max(0, len(story.backlog) - 1))
    if game.pressed(REREAD) or game.pressed(Button.PAUSE | Button.INTERACT | Button.CLICK):
        game.close()


def draw_backlog(game: Game, frame: Frame) -> None:
    with Zoom.page(frame) as page:
        _draw_backlog(game, page)


def _draw_backlog(game: Game, frame: Frame) -> None:
    story, scale = game.state(StoryState), assists(game).text_scale
    width, top, height = round(_BACKLOG_WIDTH * scale), _BACKLOG_TOP, frame.height - _BACKLOG_TOP - _UNDER_BACKLOG
    left, names, size = (frame.width - width) // 2, _NAMES * scale, 8 * scale
    dim(frame)
    box(frame, left, top, width, height, ornate=True)
    frame.text(
        game.text("story.backlog"), frame.width / 2, top + 8, 12 * scale, theme.ACCENT, align="center", bold=True
    )
    y: float = top + height - 6
    for said in reversed(story.backlog[: len(story.backlog) - story.scroll]):
        line = line_of(game, said)
        if line is None or (said.choice or 0) >= max(1, len(line.choices)):
            continue
        text = line.text if said.choice is None or not line.choices else line.choices[said.choice].text
        y -= text_height(text, size, width - names - 24) + 6
        if y < top + 28 * scale:
            break
        speaker = game.content.of(Speaker)[line.speaker] if line.speaker and said.choice is None else None
        name = speaker.name if speaker else "" if said.choice is None else game.text("story.you")
        frame.text(name, left + names, y, size, speaker.color if speaker else theme.MUTED, align="right", bold=True)
        frame.text(text, left + names + 10, y, size, theme.TEXT if name else _NARRATION, width=width - names - 24)
    hints = [(key_name(game, "MOVE"), game.text("story.scroll")), (key_name(game, Button.PAUSE), game.text("ui.back"))]
    prompt_row(frame, hints, frame.width / 2, top + height + 8)
