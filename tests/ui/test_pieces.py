"""The rectangles, tabbed lists and plates that mods draw with."""

import pytest

from support import ONLY_THE_HUB, Play, write_mod
from threehearts import Button, Frame, Layer
from threehearts_art import text_height, text_width
from threehearts_ui import (
    Assists,
    Rect,
    clipped,
    draw_toast,
    enlarged,
    enlarged_area,
    fitted,
    hint_plate,
    open_menu,
    page_areas,
    toast_size,
)

LARDER = """
from functools import partial
from pydantic import BaseModel
from threehearts import hookimpl
from threehearts_ui import Row, Tab, TabbedList, tabbed_panel

class Larder(BaseModel):
    tab: int = 0
    eaten: list[str] = []

def describe(game):
    larder = game.state(Larder)
    jars = [Row(f"jar{n}", f"Jar {n}", choose=partial(larder.eaten.append, f"jar{n}"), verb="Eat") for n in range(30)]
    tabs = [Tab("Jars", lambda: jars), Tab("Sacks", list)]
    return TabbedList("Larder", tabs, larder.tab, partial(setattr, larder, "tab"), empty="Only dust")

@hookimpl
def add_panels():
    return [tabbed_panel("larder", describe)]
"""


@pytest.fixture
def larder(mods):
    write_mod(mods, "lab", {}, LARDER, manifest='[requires]\nui = "*"')
    play = Play(None, mods, without=ONLY_THE_HUB).read_on()
    open_menu(play.game, "lab:larder")
    return play.step(), play.game.state(play.plugin("lab").Larder)


def test_a_rectangle_is_a_tuple_whose_far_edges_are_outside():
    rect = Rect.from_edges(10, 20, 40, 30)
    assert (rect, rect.middle) == ((10, 20, 30, 10), (25, 25))
    assert [rect.contains(*at) for at in ((10, 20), (40, 25), (20, 30))] == [True, False, False]
    assert [rect.overlap(Rect(left, 25, 99, 99)) for left in (30, 40, 90)] == [50, 0, 0]


def test_the_page_is_the_cursors_even_when_the_list_has_shrunk():
    first = Rect(0, 0, 10, 5)
    last_page = {4: first, 5: (12, 0, 10, 5), 6: (0, 7, 10, 5)}
    assert [page_areas(first, 7, columns=2, rows=2, gap=2, cursor=at) for at in (4, 99)] == [last_page] * 2
    assert page_areas(first, 0, columns=0) == {}


def test_a_tabbed_list_answers_to_keys(larder):
    play, state = larder
    assert "Jar 29" in play.step(y=-1).step().texts()
    assert "Only dust" in play.tap().step(x=1).step().texts()
    play.tap().step(x=1).step().tap()
    assert (state.eaten, play.tap(Button.PAUSE).game.panels) == (["jar29", "jar0"], [])


def test_a_tabbed_list_answers_to_the_mouse(larder):
    play, state = larder
    for pointer in ((100, 128), (450, 60)):
        play.step(buttons=Button.CLICK, pointer=pointer).step(pointer=pointer)
    assert (state.eaten, state.tab) == (["jar2"], 1)


@pytest.mark.parametrize("button", [None, Button.INTERACT])
def test_a_hint_stays_on_a_small_screen(button):
    frame = Frame((320, 180))
    plate = hint_plate(Play(without=ONLY_THE_HUB).game, frame, "Lift the latch", button, (900, 900))
    assert plate.overlap(Rect(0, 0, 320, 180)) == pytest.approx(plate.width * plate.height)
    labels = [item for item in frame.layers[Layer.SCREEN] if isinstance(item, Frame.Label)]
    assert [plate.contains(label.x, label.y) for label in labels] == [True] * (2 if button else 1)


def test_a_long_text_wraps_in_a_toast_or_is_cut_to_fit():
    text, frame = "The ferry leaves at dawn. " * 8, Frame()
    area = Rect(5, 5, *toast_size(text, widest=100, indent=24))
    draw_toast(frame, text, area, indent=24)
    label = frame.layers[Layer.SCREEN][-1]
    assert (label.x, label.width) == (35, 100)
    assert area.top < label.y < area.bottom - text_height(text, 7, 100)
    line, block = fitted(text, 7, 100), clipped(text, 7, 100, 30)
    assert (line[-1], block[-1], text_width(line, 7) <= 100, text_height(block, 7, 100) <= 30) == ("…", "…", True, True)


def test_a_part_of_a_hud_grows_away_from_its_corner():
    play, frame = Play(without=ONLY_THE_HUB), Frame()
    play.shell.settings.change("ui", Assists, "text_percent", 130)
    frame.rect(0, 0, 5, 5, "#ffffff")
    with enlarged(play.game, frame, 640, 0):
        frame.rect(540, 10, 90, 20, "#ffffff")
        frame.text("9", 540, 10, 10)
        frame.picture("map", tuple, 540, 10, Layer.SCREEN, scale=2)
    before, plate, label, picture = frame.layers[Layer.SCREEN]
    assert (before.corners[4:6], plate.corners[:2], plate.corners[4:6]) == ((5, 5), (510, 13), (627, 39))
    assert (label.x, label.y, label.size, picture.x, picture.scale) == (510, 13, 13, 510, 2.6)
    assert enlarged_area(play.game, Rect(540, 10, 90, 20), 640, 0) == (510, 13, 117, 26)
