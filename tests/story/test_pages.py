"""A line that is too long for the dialogue box goes on to another page."""

import json

import pytest

from layout import text_problems
from support import ONLY_THE_HUB, Play, write_mod
from threehearts import Frame, Layer
from threehearts_art import font, letters, words
from threehearts_story import StoryState, is_revealed, pages, talk, talking, textbox
from threehearts_ui import Assists

SENTENCE = "The oil is nearly gone and the way is far, so sit down for a moment. "
LINES = {
    "prose": SENTENCE * 14,
    "capitals": "WAKE UP NOW, " * 60,
    "verse": "One short row\n" * 11,
    "unbroken": "W" * 400,
    "kana": "ちょっとまって、「ショー」をみよう" * 30,
    "marks": "g\u0303o\u0330" * 300,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    lines = {id: {"text": text, "choices": [{"text": "Yes"}]} for id, text in LINES.items()}
    lines["short"] = {"text": {"en": "Rest.", "pl": "Odpocznij chwilę, bo droga jest długa. " * 20}}
    data = {"dialogues": [{"id": id, "lines": [line]} for id, line in lines.items()]}
    files = {"locale/pl.json": json.dumps({"core.language": "Polski"})}
    return write_mod(tmp_path_factory.mktemp("mods"), "long", data, manifest='[requires]\nhub = "*"', files=files)


@pytest.fixture(scope="module")
def play(folder):
    return Play(None, folder, without=ONLY_THE_HUB).step(200)


def read(play, dialogue):
    """Each page's label, as a player who lets it appear and then presses sees it."""
    play.game.panels.clear()
    talk(play.game, f"long:{dialogue}")
    seen = []
    while play.game.paused:
        play.until(lambda: is_revealed(play.game), 2000).step(3)
        frame = Frame()
        textbox.draw_dialogue(play.game, frame)
        assert text_problems(frame) == []
        label, *others = (item for item in frame.layers[Layer.SCREEN] if type(item) is Frame.Label)
        seen.append(label)
        play.tap()
        assert not play.game.paused or "Yes" not in [other.text for other in others]
    return seen


@pytest.mark.parametrize("percent", [130, 100])
@pytest.mark.parametrize("dialogue", LINES)
def test_every_letter_is_shown_once_inside_the_box_and_large(play, dialogue, percent):
    play.shell.settings.change("ui", Assists, "text_percent", percent)
    seen = read(play, dialogue)
    assert len(seen) > 1 and min(label.size for label in seen) >= 0.085 * percent
    assert "".join("".join(label.text for label in seen).split()) == "".join(LINES[dialogue].split())
    assert [label.text for label in seen if label.text[0] in "、」ょっョー\u0303\u0330"] == []
    assert dialogue != "prose" or all(label.text.endswith("moment.") for label in seen)


def test_a_press_completes_a_page_and_the_next_turns_it_and_the_backlog_has_them_all(play):
    play.game.panels.clear()
    talk(play.game, "long:verse")
    play.step(2).tap()
    assert (is_revealed(play.game), "1/3" in play.texts()) == (True, True)
    play.tap()
    assert (is_revealed(play.game), "2/3" in play.texts()) == (False, True)
    play.game.state(StoryState).backlog[:-1] = []
    play.tap("story:reread")
    assert "".join(play.texts()).count("One short row") == 11
    assert "".join(play.step(1, y=-1).texts()).count("One short row") == 8


def test_a_translation_gets_the_pages_that_it_needs(folder):
    assert len(read(Play(None, folder, lang="pl", without=ONLY_THE_HUB).step(200), "short")) == 3


def test_no_font_or_text_library_has_a_say_in_the_game(play, monkeypatch):
    def forbidden(*arguments):
        raise AssertionError("the rules measured text")

    play.game.cached(talking.Pages, dict).clear()
    for owner, name in ((font, "stack_in_use"), (pages, words.__name__), (pages, letters.__name__)):
        monkeypatch.setattr(owner, name, forbidden)
    play.shell.settings.change("ui", Assists, "text_percent", 100)
    presses = dict.fromkeys(LINES, 0)
    for dialogue in LINES:
        play.game.panels.clear()
        talk(play.game, f"long:{dialogue}")
        while play.step().game.paused:
            play.tap()
            presses[dialogue] += 1
    assert presses == {"prose": 6, "capitals": 6, "verse": 6, "unbroken": 6, "kana": 6, "marks": 4}
