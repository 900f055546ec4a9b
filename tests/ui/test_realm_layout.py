"""The realms' HUDs, screens and set pieces, late in the game, in each language and at each text size."""

import copy
import gc
import re

import pytest

from bench import gallery
from garden import Garden
from layout import text_problems
from support import Play, write_mod
from threehearts import Frame, Layer
from threehearts_art import use_fonts
from threehearts_edengo.rules.activities.act_3.supper import Table
from threehearts_edengo.rules.readings import name_and_reading
from threehearts_edengo.state import Bubble
from threehearts_ui import assists
from threehearts_world import WorldState

SIZES = (100, 115, 130)
SHORT = [{"kind": "depth_bands", "id": f"alchemy:{band}", "set": {"forks": 1}} for band in ("upper", "lower")]


def as_seen_by(reader, game):
    """The same state, with another game's words and settings. Staging it twice would double the cost."""
    twin = copy.copy(game)
    vars(twin).update({name: getattr(reader.game, name) for name in ("_rules", "_guards", "shell", "content", "hook")})
    return twin


def out_of_reach(text):
    """Whether a text of the pseudo-language has a word or a unit outside its brackets, and names no letter's key."""
    while (shorter := re.sub(r"\[[^][]*\]", "", text)) != text:
        text = shorter
    return re.search("[A-Za-z가-힣]", text) and not re.fullmatch("[A-Z]|WASD", text)


@pytest.mark.long
def test_all_text_can_be_read(mods, request):
    gc.disable()  # Collecting among two games' content is a good part of the cost.
    request.addfinalizer(gc.enable)
    write_mod(mods, "short", {"patches": SHORT}, manifest='[requires]\nalchemy = "*"')
    play, korean, longer = (Play(None, mods, lang=lang, without=["endings"]) for lang in ("en", "ko", "en-XA"))
    problems, seen = {}, []
    for stager in (gallery.set_pieces, gallery.garden_screens, gallery.kingdom, gallery.depths):
        for name in stager(play):
            seen.append(name)
            for reader in (play, korean, longer):
                use_fonts(reader.game)
                labels = {}
                for size in SIZES[::2] if reader is longer else SIZES:
                    reader.shell.settings.change("ui", type(assists(reader.game)), "text_percent", size)
                    frame = as_seen_by(reader, play.game).draw()
                    for problem in text_problems(frame, allow_cut=reader is korean):  # Korean may trail off.
                        problems.setdefault(problem, f"{name} at {size}%")
                    labels[size] = {
                        one.text: one.size for one in frame.layers[Layer.SCREEN] if type(one) is Frame.Label
                    }
                for text in labels[100] if reader is longer else ():
                    if out_of_reach(text):
                        problems.setdefault(f'no translator can reach all of "{text}"', name)
                grown = [labels[130].get(text, 0) > size for text, size in labels[100].items() if text]
                if reader is play and sum(grown) < 0.75 * len(grown):  # A few fill their place already.
                    problems[f"{name} does not follow the text size"] = f"{sum(grown)} of {len(grown)} texts grow"
    assert not problems, "\n".join(f"{where}: {problem}" for problem, where in problems.items())
    assert {"edengo:ferry_reckoning", "edengo:album", "arcana:shop", "alchemy:wand"} <= set(seen)
    assert play.build._rules.guards.incidents == korean.build._rules.guards.incidents == []


def test_a_card_finds_the_reading_of_a_name_in_either_kind_of_brackets():
    names = ("여명 (Yeomyeong)", "여명（ヨミョン）", "여명")
    assert [*map(name_and_reading, names)] == [("여명", "Yeomyeong"), ("여명", "ヨミョン"), ("여명", "")]


def test_a_bubble_keeps_clear_of_the_supper_gauge():
    play = Garden("edengo:act_3")
    supper = next(task for task in play.game.content["tasks"].values() if type(task.activity).__name__ == "LayTable")
    next(name for name in gallery.set_pieces(play) if name == supper.id)
    play.state.tasks[supper.id].own(Table).diner = 0
    line = play.game.content["dialogues"][supper.intro].lines[0]
    play.game.entities[max(play.game.entities)].position = play.game.player.position
    speaker = play.game.entities[max(play.game.entities)].id
    play.state.bubbles = [Bubble(speaker, supper.intro, 0, play.state.clock - 30)]
    frame = play.game.draw()
    words = {item.text: item for item in frame.layers[Layer.SCREEN] if type(item) is Frame.Label}
    assert words[line.text].y > words[supper.activity.let_go].y + 20
    assert text_problems(frame) == []


def test_the_hud_fades_in_with_the_place():
    play = Garden().at_leisure().read_on().step(30).read_on()
    play.game.state(WorldState).clock = 0
    last = play.game.draw().layers[Layer.SCREEN][-1]
    assert (last.corners[4:6], last.color[3]) == ((640, 360), 1)
