"""A conversation, tick by tick."""

from threehearts import TICKS_PER_SECOND, Button, Game
from threehearts_art import Zoom
from threehearts_story.dialogues import Choice, Dialogue, Line, Speaker
from threehearts_story.script import holds
from threehearts_story.state import Said, StoryState
from threehearts_ui import Rect, assists, confirmed, move_cursor, nudged, page_areas, reset_cursor

DIALOGUE_PANEL = "story:dialogue"
"""The id of the panel that is open while a dialogue plays."""
REREAD = "story:reread"
BACKLOG_LINES = 60
_BOX_WIDTH, _BOX_HEIGHT = 500, 76
_CHOICE_WIDTH, _CHOICE_HEIGHT = 280, 20


def talk(game: Game, dialogue: str, *, dims: bool = True) -> None:
    """Play a dialogue now, or after the one that is playing. `dims` darkens what is behind it."""
    if (dialogue := game.content.present_id("dialogues", dialogue)) not in game.content["dialogues"]:
        raise KeyError(f'no dialogue "{dialogue}"')
    if DIALOGUE_PANEL in game.panels:
        game.state(StoryState).waiting.append(dialogue)
    else:
        game.open(DIALOGUE_PANEL)
        game.state(StoryState).dims = dims
        _begin(game, dialogue)


def line_of(game: Game, said: Said | None) -> Line | None:
    """None if an edit has removed it."""
    dialogue = game.content.of(Dialogue).get(said.dialogue) if said else None
    return dialogue.lines[said.line] if said and dialogue and said.line < len(dialogue.lines) else None


def open_choices(game: Game, line: Line) -> list[Choice]:
    return [choice for choice in line.choices if holds(game, choice.when)]


def box_area(game: Game) -> Rect:
    scale, zoom = assists(game).text_scale, Zoom(game.about.view)
    width, height = min(zoom.width - 32, round(_BOX_WIDTH * scale)), round(_BOX_HEIGHT * scale)
    return Rect((zoom.width - width) // 2, zoom.height - 12 - height, width, height)


def choice_areas(game: Game, count: int) -> dict[int, Rect]:
    scale, (left, top, across, _) = assists(game).text_scale, box_area(game)
    width, height = round(_CHOICE_WIDTH * scale), round(_CHOICE_HEIGHT * scale)
    return page_areas(
        Rect(left + across - width, top - 4 - count * height, width, height - 3), count, rows=count, gap=3
    )


def is_revealed(game: Game) -> bool:
    """Whether all of the current line is showing."""
    story = game.state(StoryState)
    return line_of(game, story.current) is None or story.shown >= _length(game)


def letters_shown(game: Game, line: Line) -> int:
    """How much of the current line is showing, in the player's language."""
    return len(line.text) if is_revealed(game) else int(game.state(StoryState).shown * len(line.text) / _length(game))


def _length(game: Game) -> int:
    """Of the current line as its author wrote it, so that it takes as long to appear in every language."""
    said = game.state(StoryState).current
    assert said
    return len(game.content.original("dialogues", said.dialogue, f"lines.{said.line}.text"))


def tick(game: Game) -> None:
    story = game.state(StoryState)
    line = line_of(game, story.current)
    advance = game.pressed(Button.INTERACT) or game.pressed(Button.CLICK)
    if line is None:
        if story.current and not _is_here(game, story.current):
            story.waiting.insert(0, story.current)
        _end(game)
    elif game.pressed(REREAD):
        open_backlog(game)
    elif story.shown < _length(game):
        _reveal(game, line, all_at_once=advance)
    elif choices := open_choices(game, line):
        areas = Zoom(game.about.view).to_view(choice_areas(game, len(choices)))
        chosen = choices[move_cursor(game, len(choices), nudged(game)[1], areas)]
        if confirmed(game, areas):
            _choose(game, line, chosen)
    elif advance:
        _go_on(game)


def open_backlog(game: Game) -> None:
    game.state(StoryState).scroll = 0
    game.open("story:backlog")


def _reveal(game: Game, line: Line, *, all_at_once: bool) -> None:
    story = game.state(StoryState)
    before, length = story.shown, _length(game)
    more = length if all_at_once else assists(game).characters_a_second / TICKS_PER_SECOND
    story.shown = min(length, before + more)
    voice = game.content.of(Speaker)[line.speaker].voice if line.speaker and not line.voice else None
    if voice and int(before / 4) != int(story.shown / 4):
        game.shell.play(voice)


def _begin(game: Game, dialogue: str) -> None:
    heard = game.state(StoryState).heard
    heard[dialogue] = heard.get(dialogue, 0) + 1
    _show(game, Said(dialogue=dialogue, line=0))


def _show(game: Game, said: Said) -> None:
    story = game.state(StoryState)
    story.current, story.shown = said, 0
    story.backlog = [*story.backlog[1 - BACKLOG_LINES :], said]
    reset_cursor(game, DIALOGUE_PANEL)
    line = line_of(game, said)
    if line and line.voice:
        game.shell.play(line.voice)
    for action in line.actions if line else ():
        game.guarded(action.run, game)


def _choose(game: Game, line: Line, choice: Choice) -> None:
    story = game.state(StoryState)
    game.shell.play("ui:confirm")
    story.backlog.append(story.backlog[-1].model_copy(update={"choice": line.choices.index(choice)}))
    for action in choice.actions:
        game.guarded(action.run, game)
    if choice.next:
        _begin(game, choice.next)
    else:
        _go_on(game)


def _go_on(game: Game) -> None:
    said = game.state(StoryState).current
    assert said
    dialogue = game.content.of(Dialogue)[said.dialogue]
    if said.line + 1 < len(dialogue.lines):
        _show(game, Said(dialogue=said.dialogue, line=said.line + 1))
    elif dialogue.next:
        _begin(game, dialogue.next)
    else:
        _end(game)


def _end(game: Game) -> None:
    story = game.state(StoryState)
    story.current = None
    following = next((one for one in story.waiting if _is_here(game, one)), None)
    if following is None:
        game.close(DIALOGUE_PANEL)
        return
    story.waiting.remove(following)
    if isinstance(following, Said):  # Its line's actions have run already.
        story.current, story.shown = following, 0
        reset_cursor(game, DIALOGUE_PANEL)
    else:
        _begin(game, following)


def _is_here(game: Game, waiting: str | Said) -> bool:
    return (waiting.dialogue if isinstance(waiting, Said) else waiting) in game.content["dialogues"]


def fall_silent(game: Game) -> None:
    """End the dialogue and those that wait for it. One whose mod is absent still waits for that."""
    story = game.state(StoryState)
    story.current, story.waiting = None, [one for one in story.waiting if not _is_here(game, one)]


def take_up_again(game: Game) -> None:
    """Go on with a dialogue whose mod is back."""
    if DIALOGUE_PANEL in game.panels or not game.has_state(StoryState):
        return
    if any(isinstance(one, Said) and _is_here(game, one) for one in game.state(StoryState).waiting):
        game.panels.insert(0, DIALOGUE_PANEL)
        _end(game)
