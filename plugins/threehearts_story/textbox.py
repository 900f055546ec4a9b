"""Draws the dialogue box and the backlog."""

from threehearts import TICKS_PER_SECOND, VIEW_WIDTH, Button, Frame, Game, Layer
from threehearts_art import text_height, text_width
from threehearts_story.dialogues import Speaker
from threehearts_story.state import StoryState
from threehearts_story.talking import BOX, choice_areas, line_of, open_choices
from threehearts_ui import box, cursor_of, dim, key_name, keycap, nudged, prompt, theme

_PORTRAIT = 64
_NARRATION = "#cfc8ea"
_BACKLOG = (90, 24, VIEW_WIDTH - 180, 296)


def draw_dialogue(game: Game, frame: Frame) -> None:
    story = game.state(StoryState)
    line = line_of(game, story.current)
    if line is None:
        return
    left, top, width, height = BOX
    speaker = game.content.of(Speaker)[line.speaker] if line.speaker else None
    if story.dims:
        dim(frame, 0.35)
    box(frame, *BOX, ornate=True)
    x = left + 16
    if speaker and speaker.portrait:
        box(frame, left + 6, top + 6, _PORTRAIT, _PORTRAIT, fill=theme.PRIMARY)
        seconds = game.tick / TICKS_PER_SECOND
        frame.sprite(
            speaker.portrait, left + 6 + _PORTRAIT / 2, top + 4 + _PORTRAIT, line.mood, seconds, layer=Layer.SCREEN
        )
        x += _PORTRAIT
    if speaker:
        box(frame, x - 4, top - 9, text_width(speaker.name, 9) + 16, 17, fill=theme.PRIMARY)
        frame.text(speaker.name, x + 4, top - 6, 9, speaker.color, bold=True)
    room = left + width - 26 - x
    size = next((size for size in (10, 9, 8) if text_height(line.text, size, room) <= height - 16), 7)
    frame.text(line.text, x, top + 14, size, theme.TEXT if speaker else _NARRATION, width=room, shown=int(story.shown))
    if story.shown < len(line.text):
        return
    choices = open_choices(game, line)
    for index, area in choice_areas(len(choices)).items():
        chosen = index == cursor_of(game)
        box(frame, *area, edge=theme.ACCENT if chosen else theme.EDGE, fill=theme.PRIMARY if chosen else theme.PANEL)
        frame.text(choices[index].text, area[0] + 17, area[1] + 3, 9, theme.ACCENT if chosen else theme.TEXT)
        if chosen:
            frame.sprite("ui:pointer", area[0] + 9, area[1] + 12, layer=Layer.SCREEN)
    keycap(frame, key_name(game, Button.INTERACT), left + width - 15, top + height - 20 + game.tick // 30 % 2)


def tick_backlog(game: Game) -> None:
    story = game.state(StoryState)
    story.scroll = min(max(0, story.scroll - nudged(game)[1]), max(0, len(story.backlog) - 1))
    if any(map(game.pressed, (Button.PAUSE, Button.INVENTORY, Button.INTERACT, Button.CLICK))):
        game.close()


def draw_backlog(game: Game, frame: Frame) -> None:
    story, (left, top, width, height) = game.state(StoryState), _BACKLOG
    dim(frame)
    box(frame, *_BACKLOG, ornate=True)
    frame.text(game.text("story.backlog"), VIEW_WIDTH / 2, top + 8, 12, theme.ACCENT, align="center", bold=True)
    y: float = top + height - 6
    for said in reversed(story.backlog[: len(story.backlog) - story.scroll]):
        line = line_of(game, said)
        if line is None or (said.choice or 0) >= max(1, len(line.choices)):
            continue
        text = line.text if said.choice is None or not line.choices else line.choices[said.choice].text
        y -= text_height(text, 8, width - 110) + 6
        if y < top + 28:
            break
        speaker = game.content.of(Speaker)[line.speaker] if line.speaker and said.choice is None else None
        name = speaker.name if speaker else "" if said.choice is None else game.text("story.you")
        frame.text(name, left + 86, y, 8, speaker.color if speaker else theme.MUTED, align="right", bold=True)
        frame.text(text, left + 96, y, 8, theme.TEXT if name else _NARRATION, width=width - 110)
    prompt(frame, key_name(game, "MOVE"), game.text("story.scroll"), VIEW_WIDTH / 2 - 50, top + height + 8)
    prompt(frame, key_name(game, Button.PAUSE), game.text("ui.back"), VIEW_WIDTH / 2 + 50, top + height + 8)
