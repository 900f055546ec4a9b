"""The controls that a game and its mods declare, pressed on simulated devices."""

import pytest

from person import Person
from small_game import write_game
from support import write_mod
from threehearts_ui import Assists, control_name, key_name

GRAPPLE = "rope:grapple"


def start(folder):
    own = [
        {"id": "lamp", "name": "Lamp", "keys": ["l"], "where": ["yard"]},
        {"id": "crouch", "name": "Crouch", "keys": ["g"], "where": ["cellar"], "toggles": True},
    ]
    rope = [{"id": "grapple", "name": "Grapple", "keys": ["g"], "pad": "face_x", "where": ["night:yard"]}]
    write_mod(folder / "mods", "rope", {"controls": rope}, manifest='[requires]\nnight = "*"')
    return Person(None, folder / "mods", game=write_game(folder, data={"controls": own}))


@pytest.fixture
def person(tmp_path):
    return start(tmp_path)


def reaches(person, key, control):
    person.controller.press(key)
    held = person.wait().game.held(control)
    person.controller.release(key)
    person.wait()
    return held


def rebind(person, name, key):
    return person.keys("escape").choose("Controls").choose(name).keys(key)


def test_they_are_listed_and_prompted_on_the_device_in_use(person):
    assert {"Lamp", "Crouch", "Grapple", "L", "G", "X"} <= set(person.keys("escape").choose("Controls").texts())
    assert (key_name(person.game, GRAPPLE), control_name(person.game, "night:lamp")) == ("G", "L")
    person.plug_in()
    assert key_name(person.push("lstick").game, GRAPPLE) == "X"


def test_a_new_key_works_is_prompted_and_is_remembered(person, tmp_path):
    rebind(person, "Grapple", "h").keys("escape", "escape")
    for one in (person, start(tmp_path)):
        assert [reaches(one, key, GRAPPLE) for key in "gh"] == [False, True]
        assert key_name(one.game, GRAPPLE) == "H"


def test_a_shared_key_clashes_only_where_both_apply(person):
    assert (person.wait().shell.devices.clashes, reaches(person, "g", "night:crouch")) == ({}, False)
    rebind(person, "Lamp", "g")
    assert person.shell.devices.clashes == {("night:lamp", 0): GRAPPLE, (GRAPPLE, 0): "night:lamp"}
    assert '! G is also bound to "Grapple". One press will do both.' in person.texts()


def test_the_toggle_assist_latches_them(person):
    person.shell.settings.change("ui", Assists, "holding", "ui.assist.toggle")
    person.game.go("night:cellar")
    person.wait(2)
    assert [person.keys("g").game.held("night:crouch") for _ in range(2)] == [True, False]
