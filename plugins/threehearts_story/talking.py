"""A conversation, tick by tick."""

from bisect import bisect_left
from typing import NamedTuple

from threehearts import TICKS_PER_SECOND, Button, Game
from threehearts_art import Zoom
from threehearts_story import beats
from threehearts_story.dialogues import Choice, Dialogue, Line, Speaker
from threehearts_story.pages import page_ends
from threehearts_story.script import holds
from threehearts_story.stagings import Staging, staging_of
from threehearts_story.state import DIALOGUE_PANEL, Said, StoryState
from threehearts_ui import Rect, assists, confirmed, move_cursor, nudged, page_areas, reset_cursor

REREAD = "story:reread"
BACKLOG_LINES = 60
PORTRAIT, TEXT_SIZE = 64, 10
_BOX_WIDTH, _BOX_HEIGHT, _BESIDE_TEXT = 500, 76, 42
_CHOICE_WIDTH, _CHOICE_HEIGHT = 280, 20


def talk(game: Game, dialogue: str, *, dims: bool = True) -> None:
    """Play a dialogue now, or after the one that is playing. `dims` darkens what is behind it."""
    if (dialogue := game.content.present_id("dialogues", dialogue)) not in game.content["dialogues"]:
        raise KeyError(f'no dialogue "{dialogue}"')
    if DIALOGUE_PANEL in game.panels:
        game.state(StoryState).waiting.append(dialogue)
    else:
        _open(game, dims)
        _begin(game, dialogue)


def stage(game: Game, staging: str) -> bool:
    """Play a staging, with its dialogue if it has one. While another dialogue plays it does not, and returns False."""
    record = game.content.of(Staging)[game.content.present_id("stagings", staging)]
    if DIALOGUE_PANEL in game.panels:
        return False
    _open(game, False)
    beats.begin(game, record)
    if record.dialogue:
        _begin(game, record.dialogue)
    return True


def _open(game: Game, dims: bool) -> None:
    beats.strike(game)
    game.open(DIALOGUE_PANEL)
    story = game.state(StoryState)
    story.current, story.dims = None, dims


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


class Pages(NamedTuple):
    ends: tuple[int, ...]  # In the line's text.
    stops: tuple[float, ...]  # How much is `shown` at each of them.

    def at(self, shown: float) -> tuple[int, int | None]:
        """The page, and how many of the line's characters have appeared, or None once the page is whole."""
        page = min(len(self.stops) - 1, bisect_left(self.stops, shown))
        return page, int(shown * self.ends[-1] / self.stops[-1]) if shown < self.stops[page] else None


def pages_of(game: Game, said: Said, line: Line) -> Pages:
    """They follow from the language and the text size, which a recording holds."""
    known: dict[tuple[str, int, int], Pages] = game.cached(Pages, dict)
    percent = assists(game).text_percent
    if (key := (said.dialogue, said.line, percent)) not in known:
        portrait = line.speaker and game.content.of(Speaker)[line.speaker].portrait
        room = int(box_area(game).width) - _BESIDE_TEXT - (PORTRAIT if portrait else 0)
        ends = page_ends(line.text, room * 100 * 100 // (TEXT_SIZE * percent))
        # The line as its author wrote it sets the pace, so that it takes as long to appear in every language.
        length = len(game.content.original("dialogues", said.dialogue, f"lines.{said.line}.text"))
        known[key] = Pages(ends, (*(end * length / ends[-1] for end in ends[:-1]), length))
    return known[key]


def is_revealed(game: Game) -> bool:
    """Whether all of the current line is showing, or all of the current page of a long one.

    Between the lines of a staging, it is whether a prompt waits for the key.
    """
    story = game.state(StoryState)
    if story.performance and story.current is None:
        return story.performance.phase == "asking"
    line = line_of(game, story.current)
    return not (story.current and line) or pages_of(game, story.current, line).at(story.shown)[1] is None


def tick(game: Game) -> None:
    story = game.state(StoryState)
    if story.performance:
        between_lines = story.current is None
        calls_for_line = beats.play_on(game)
        if between_lines:
            if calls_for_line:
                _after_beats(game)
            return
    line = line_of(game, story.current)
    advance = game.pressed(Button.INTERACT) or game.pressed(Button.CLICK)
    if story.current is None or line is None:
        if story.current and not _is_here(game, story.current):
            story.waiting.insert(0, story.current)
        _end(game)
    elif game.pressed(REREAD):
        open_backlog(game)
    elif story.shown < (stops := pages_of(game, story.current, line).stops)[-1]:
        _reveal(game, line, stops, pressed=advance)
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


def _reveal(game: Game, line: Line, stops: tuple[float, ...], *, pressed: bool) -> None:
    """A press shows the rest of the page at once, and on a whole page begins the next."""
    story = game.state(StoryState)
    before, page = story.shown, bisect_left(stops, story.shown)
    turns = pressed and before == stops[page]
    more = stops[-1] if pressed and not turns else assists(game).characters_a_second / TICKS_PER_SECOND
    story.shown = min(stops[page + turns], before + more)
    voice = game.content.of(Speaker)[line.speaker].voice if line.speaker and not line.voice else None
    if voice and int(before / 4) != int(story.shown / 4):
        game.shell.play(voice)


def _begin(game: Game, dialogue: str) -> None:
    heard = game.state(StoryState).heard
    heard[dialogue] = heard.get(dialogue, 0) + 1
    if not game.state(StoryState).performance and (staging := staging_of(game, dialogue)):
        beats.begin(game, staging)
    _show(game, Said(dialogue=dialogue, line=0))


def _after_beats(game: Game) -> None:
    """The beats have called for a line, or they are over."""
    story = game.state(StoryState)
    assert story.performance
    said, story.performance.next_line = story.performance.next_line, None
    if said is None or story.performance.staging not in game.content["stagings"]:
        beats.strike(game)
    if said and _is_here(game, said):
        _show(game, said)
        return
    if said:  # Its mod is absent. Its actions have not run, so the talk goes on from just before it.
        story.waiting.insert(0, Said(dialogue=said.dialogue, line=said.line - 1) if said.line else said.dialogue)
    _end(game)


def skip(game: Game) -> None:
    """Go to the end of a staging, or to its next choice. All that it would leave behind, it does."""
    story = game.state(StoryState)
    playing, begun = story.performance, set[tuple[str, int]]()
    while playing and story.performance is playing:
        said, line = story.current, line_of(game, story.current)
        if said is None:
            beats.skip_to_line(game)
            _after_beats(game)
        elif line is None or open_choices(game, line) or _leaves(line) or (said.dialogue, said.line) in begun:
            return
        else:
            begun.add((said.dialogue, said.line))
            _go_on(game)


def _leaves(line: Line) -> bool:
    return any(action.leaves_scene for action in line.actions)


def _show(game: Game, said: Said) -> None:
    story = game.state(StoryState)
    if story.performance and not beats.take_line(game):
        story.current, story.performance.next_line = None, said
        return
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
    if story.performance:  # Its last beats are still to play.
        return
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
    beats.put_off(game)
    story.current, story.waiting = None, [one for one in story.waiting if not _is_here(game, one)]


def come_back(game: Game) -> None:
    """On entering a scene, go on with a staging that was left there."""
    if game.has_state(StoryState) and DIALOGUE_PANEL not in game.panels:
        story = game.state(StoryState)
        beats.strike(game)
        if (left := story.put_off.pop(game.scene, None)) and not game.jumped:
            _open(game, False)
            story.current, story.shown, left.left_at = left.left_at, 0, None
            beats.take_up(game, left)


def take_up_again(game: Game) -> None:
    """Go on with a dialogue whose mod is back."""
    if DIALOGUE_PANEL in game.panels or not game.has_state(StoryState):
        return
    if any(isinstance(one, Said) and _is_here(game, one) for one in game.state(StoryState).waiting):
        game.panels.insert(0, DIALOGUE_PANEL)
        _end(game)
