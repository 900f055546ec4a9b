"""Draws the dialogue box and the backlog."""

from threehearts import TICKS_PER_SECOND, Button, Frame, Game, Layer
from threehearts_art import Zoom, text_height, text_width
from threehearts_story.dialogues import Line, Speaker
from threehearts_story.pages import drawn_pages
from threehearts_story.state import Said, StoryState
from threehearts_story.talking import (
    PORTRAIT,
    REREAD,
    TEXT_SIZE,
    box_area,
    choice_areas,
    line_of,
    open_choices,
    pages_of,
)
from threehearts_ui import (
    assists,
    box,
    cursor_of,
    dim,
    enlarged,
    fit_text,
    fitting_size,
    key_name,
    keycap,
    nudged,
    prompt_row,
    theme,
)

_NARRATION = "#cfc8ea"
_BACKLOG_WIDTH, _BACKLOG_TOP, _UNDER_BACKLOG, _NAMES = 460, 24, 40, 104


def draw_dialogue(game: Game, frame: Frame) -> None:
    with Zoom.page(frame) as page:
        _draw_dialogue(game, page)


def _draw_dialogue(game: Game, frame: Frame) -> None:
    story = game.state(StoryState)
    line = line_of(game, story.current)
    if story.current is None or line is None:
        return
    (left, top, width, height), scale = box_area(game), assists(game).text_scale
    speaker = game.content.of(Speaker)[line.speaker] if line.speaker else None
    if story.dims and not story.performance:
        dim(frame, 0.35)
    box(frame, left, top, width, height, ornate=True)
    x = left + 16
    if speaker and speaker.portrait:
        inset = (height - PORTRAIT) // 2
        box(frame, left + 6, top + inset, PORTRAIT, PORTRAIT, fill=theme.PRIMARY)
        seconds = game.tick / TICKS_PER_SECOND
        frame.sprite(
            speaker.portrait,
            left + 6 + PORTRAIT / 2,
            top + inset - 2 + PORTRAIT,
            line.mood,
            seconds,
            layer=Layer.SCREEN,
        )
        x += PORTRAIT
    if speaker:
        name = min(text_width(speaker.name, 9 * scale) + 16, width - (x - left) - 8)
        box(frame, x - 4, top + 8 - 17 * scale, name, 17 * scale, fill=theme.PRIMARY)
        fit_text(frame, speaker.name, x + 4, top + 8 - 14 * scale, 9 * scale, speaker.color, width=name - 8, bold=True)
    key, pages = key_name(game, Button.INTERACT), pages_of(game, story.current, line)
    corner, ends, (page, shown) = max(12, text_width(key, 7) + 7) * scale, pages.ends, pages.at(story.shown)
    room, (start, text) = left + width - 14 - corner - x, drawn_pages(line.text, ends)[page]
    size, color = fitting_size(text, TEXT_SIZE * scale, room, height - 16), theme.TEXT if speaker else _NARRATION
    frame.text(text, x, top + 14, size, color, width=room, shown=None if shown is None else shown - start)
    middle, bottom = left + width - 9 - corner / 2, top + height - 8
    if len(ends) > 1:
        place = f"{page + 1}/{len(ends)}"
        fit_text(frame, place, middle, top + 7, 6 * scale, theme.MUTED, width=corner + 10, align="center")
    if shown is not None:
        return
    if line.choices and page == len(ends) - 1:
        _draw_choices(game, frame, line, scale)
    with enlarged(game, frame, middle, bottom):
        keycap(frame, key, middle, bottom - 12 + game.tick // 30 % 2)


def _draw_choices(game: Game, frame: Frame, line: Line, scale: float) -> None:
    choices = open_choices(game, line)
    for index, area in choice_areas(game, len(choices)).items():
        chosen = index == cursor_of(game)
        box(frame, *area, edge=theme.ACCENT if chosen else theme.EDGE, fill=theme.PRIMARY if chosen else theme.PANEL)
        at, color = (area.left + 17, area.top + 3 * scale), theme.ACCENT if chosen else theme.TEXT
        fit_text(frame, choices[index].text, *at, 9 * scale, color, width=area.width - 22)
        if chosen:
            frame.sprite("ui:pointer", area[0] + 9, area[1] + area[3] // 2 + 4, layer=Layer.SCREEN)


def _backlog(game: Game) -> list[tuple[Said, Line, int]]:
    """Each page that can be read again, oldest first. An answer is one page."""
    pages = []
    for said in game.state(StoryState).backlog:
        line = line_of(game, said)
        if line and (said.choice or 0) < max(1, len(line.choices)):
            count = len(pages_of(game, said, line).ends) if said.choice is None else 1
            pages += [(said, line, page) for page in range(count)]
    return pages


def tick_backlog(game: Game) -> None:
    story = game.state(StoryState)
    if step := nudged(game)[1]:
        story.scroll = max(0, min(story.scroll - step, len(_backlog(game)) - 1))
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
    pages = _backlog(game)
    for said, line, page in reversed(pages[: max(1, len(pages) - story.scroll)]):
        if said.choice is None or not line.choices:
            text = drawn_pages(line.text, pages_of(game, said, line).ends)[page][1]
        else:
            text = line.choices[said.choice].text
        y -= text_height(text, size, width - names - 24) + 6
        if y < top + 28 * scale:
            break
        speaker = game.content.of(Speaker)[line.speaker] if line.speaker and said.choice is None else None
        name = speaker.name if speaker else "" if said.choice is None else game.text("story.you")
        color = speaker.color if speaker else theme.MUTED
        fit_text(frame, name, left + names, y, size, color, width=names - 8, align="right", bold=True)
        frame.text(text, left + names + 10, y, size, theme.TEXT if name else _NARRATION, width=width - names - 24)
    hints = [(key_name(game, "MOVE"), game.text("story.scroll")), (key_name(game, Button.PAUSE), game.text("ui.back"))]
    prompt_row(frame, hints, frame.width / 2, top + height + 8)
