"""How the garden answers: effects, news and speech bubbles. All are silent while progress is being granted."""

from threehearts import Event, Game, ticks
from threehearts_edengo.state import Bubble, News, garden
from threehearts_story import Dialogue, StoryState
from threehearts_world import show_effect

NEWS_TICKS = ticks(3.4)
BUBBLE_TICKS = ticks(3.6)  # The same for every line, since the rules may not depend on the language.
NEWS_AT_ONCE = 2
_MOST_NEWS = 12
_BOND_NEWS = "edengo.news.bond"


def sparkle(game: Game, effect: str, x: float, y: float) -> None:
    if not garden(game).quiet:
        show_effect(game, effect, x, y)


def emit(game: Game, event: Event) -> None:
    if not garden(game).quiet:
        game.emit(event)


def announce(game: Game, key: str, kind: str = "", subject: str = "") -> None:
    """A line at the edge of the screen. Its `{name}` is that of the record."""
    state = garden(game)
    if key == _BOND_NEWS:  # Only the latest matters.
        state.news = [news for news in state.news if news.key != key]
    if not state.quiet and all((news.key, news.subject) != (key, subject) for news in state.news):
        state.news = [*state.news[1 - _MOST_NEWS :], News(key, kind, subject)]


def refuse(game: Game, key: str, kind: str = "", subject: str = "") -> None:
    """Say why not, ahead of other news."""
    game.shell.play("edengo:not_yet")
    tell(game, key, kind, subject)


def tell(game: Game, key: str, kind: str = "", subject: str = "") -> None:
    """Answer what the player has just done, ahead of other news."""
    state = garden(game)
    state.news = [News(key, kind, subject), *(news for news in state.news if news.key != key)]


def murmur(game: Game, dialogue: str, *, idle: bool = False) -> None:
    """Play a dialogue in bubbles over its speakers, while the player goes on."""
    heard = game.state(StoryState).heard
    heard[dialogue] = heard.get(dialogue, 0) + 1
    _show_line(game, dialogue, 0, idle)


def say(game: Game, bubble: Bubble) -> None:
    garden(game).bubbles = [bubble]


def _show_line(game: Game, dialogue: str, line: int, idle: bool) -> None:
    state, record = garden(game), game.content.of(Dialogue).get(dialogue)
    state.bubbles = []
    if record and line < len(record.lines) and not state.quiet:
        say(game, Bubble(record.lines[line].speaker or "", dialogue, line, state.clock, idle))


def hush(game: Game) -> None:
    state = garden(game)
    state.bubbles = [bubble for bubble in state.bubbles if not bubble.idle]


def age_news_and_bubbles(game: Game) -> None:
    state = garden(game)
    for news in state.news[:NEWS_AT_ONCE]:
        news.age += 1
    if state.news:
        state.news = [news for news in state.news if news.age < NEWS_TICKS]
    for bubble in state.bubbles:
        if state.clock - bubble.since >= BUBBLE_TICKS:
            _show_line(game, bubble.dialogue or "", bubble.line + 1, bubble.idle)
