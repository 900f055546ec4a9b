import pytest

from person import Person
from support import CHAPTER, NOT_THE_KINGDOM, ONLY_THE_HUB, Play, write_mod
from threehearts import Button
from threehearts_arcana import ArcanaState
from threehearts_story import talk

PLACE = """
from threehearts import Panel, Scene, hookimpl
from threehearts_ui import Entry

def fine(*arguments):
    pass

def fails(*arguments):
    1 / 0

def opens(game):
    game.open("trap:box")

@hookimpl
def add_scenes():
    return [Scene("pit", {enter}, {tick}, {draw})]

@hookimpl
def add_panels():
    return [Panel("box", {panel_tick}, {panel_draw})]
"""
ROWS = "from threehearts import hookimpl\nfrom threehearts_ui import Entry\n@hookimpl\ndef pause_entries(game):\n    "


def go_home(play):
    return play.tap(Button.PAUSE).choose("Return to the Room").choose("Return now")


def trap(mods, **parts):
    parts = dict.fromkeys(("enter", "tick", "draw", "panel_tick", "panel_draw"), "fine") | parts
    write_mod(mods, "trap", code=PLACE.format(**parts), manifest="")
    return Play("trap:pit", mods, without=ONLY_THE_HUB, strict=False).step(3)


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"tick": "fails"},
        {"draw": "fails"},
        {"tick": "opens"},
        {"tick": "opens", "panel_tick": "fails"},
        {"tick": "opens", "panel_draw": "fails"},
    ],
    ids=str,
)
def test_the_pause_menu_leads_home_from_any_scene_or_panel_also_after_a_restart(mods, parts):
    stuck = trap(mods, **parts).live.snapshot()
    play = go_home(Play(None, mods, snapshot=stuck, without=ONLY_THE_HUB, strict=False).step(3))
    again = Play(None, mods, snapshot=play.live.snapshot(), without=ONLY_THE_HUB, strict=False).step(3)
    assert (stuck.scene, again.game.scene, again.game.panels) == ("trap:pit", "hub:room", [])


def test_pause_gets_past_a_menu_that_opens_again_whenever_it_is_closed(mods):
    play = trap(mods, tick="lambda game: game.open('ui:credits')")
    assert play.step(3, Button.PAUSE).game.panels == ["ui:credits", "ui:pause"]


def test_a_stopped_scene_says_so_and_its_run_can_go_on_once_it_is_mended(mods):
    play = trap(mods, tick="fails")
    assert any("A fault has stopped this place" in text for text in play.texts())
    left = go_home(play).live.snapshot()
    trap(mods)
    play = Play(None, mods, snapshot=left, without=ONLY_THE_HUB)
    assert play.tap(Button.PAUSE).choose("Go on with the run").game.scene == "trap:pit"


def test_a_scene_that_cannot_be_entered_is_not(mods):
    play = trap(mods, enter="fails")
    assert (play.game.scene, list(play.faults)) == ("hub:room", [("trap", "trap:pit.enter")])


def test_the_way_home_costs_a_chapter_what_fleeing_does():
    play = Play(CHAPTER, without=NOT_THE_KINGDOM).read_on()
    state = play.game.state(ArcanaState)
    state.gold, state.run.gold = 100, 60
    assert (go_home(play).game.scene, state.gold, state.last.outcome) == ("hub:room", 70, "fled")


@pytest.mark.parametrize("scene", ["edengo:act_1", "alchemy:expedition"])
def test_the_way_home_leads_out_of_the_other_realms(scene):
    play = go_home(Play(scene).step(30)).step(5)
    assert (play.game.scene, play.game.player.hp) == ("hub:room", play.game.player.max_hp)


def test_the_way_home_ends_a_dialogue_at_home(mods):
    loop = {"id": "loop", "lines": [{"text": "Again?", "choices": [{"text": "Yes", "next": "loop"}, {"text": "No"}]}]}
    write_mod(mods, "talker", {"dialogues": [loop]}, manifest='[requires]\nstory = "*"')
    play = Play(None, mods, without=ONLY_THE_HUB)
    talk(play.game, "talker:loop")
    talk(play.game, "talker:loop")
    assert go_home(play.step(5)).step(5).game.panels == []


@pytest.mark.parametrize(
    "body",
    [
        "1 / 0",
        "return 5",
        "return Entry('One')",
        "yield 1 / 0",
        "return [Entry(5)]",
        "return [Entry('A', color='red')]",
    ],
)
def test_one_mods_bad_pause_entry_hides_no_others(mods, body):
    write_mod(mods, "bad", code=ROWS + body, manifest="")
    write_mod(mods, "good", code=ROWS + "return [Entry('Good row', game.close)]", manifest="")
    play = Play(None, mods, without=ONLY_THE_HUB, strict=False).tap(Button.PAUSE)
    assert {"Good row", "Resume", "Save and quit"} <= set(play.texts())
    assert (list(play.faults), play.choose("Good row").game.panels) == ([("bad", "pause_entries")], [])


def test_the_way_home_puts_an_ending_off_and_does_not_lose_it(mods):
    scenes = [{"picture": next(iter(Play(without=NOT_THE_KINGDOM).game.content["pictures"])), "dialogue": "words"}]
    data = {
        "dialogues": [{"id": "words", "lines": [{"text": "The end."}]}],
        "endings": [{"id": "mine", "name": "Mine", "outcome": "mine", "when": [], "scenes": scenes}],
    }
    write_mod(mods, "ender", data, manifest='[requires]\nendings = "*"\narcana = "*"')
    play = Play(None, mods, without=NOT_THE_KINGDOM).step(5)
    assert (play.game.scene, go_home(play).step(30).game.scene) == ("endings:ending", "hub:room")
    play.game.go()
    assert play.step(3).game.scene == "endings:ending"


def test_a_scene_that_cannot_be_drawn_does_not_go_on_round_a_blind_player(mods):
    trap(mods, draw="fails")
    person = Person("trap:pit", mods, without=ONLY_THE_HUB, strict=False).wait()
    assert not person.game.is_stuck
    person.game.draw()
    assert any("A fault has stopped this place" in text for text in person.wait(2).texts())


def test_the_way_home_is_not_led_straight_back(mods):
    bounce = "@hookimpl\ndef on_enter(game):\n    if game.is_home:\n        game.go('trap:pit')"
    parts = dict.fromkeys(("enter", "tick", "draw", "panel_tick", "panel_draw"), "fine")
    write_mod(mods, "trap", code=PLACE.format(**parts) + bounce, manifest="")
    play = Play(None, mods, without=ONLY_THE_HUB).step(3)
    assert (play.game.scene, go_home(play).step(30).game.scene) == ("trap:pit", "hub:room")


def test_a_mod_that_walls_in_the_hub_is_refused(cli, mods):
    cell = ["#" * 30] * 8 + ["#" * 14 + "S." + "#" * 14] + ["#" * 30] * 8
    patch = {"kind": "maps", "id": "hub:room", "set": {"layout": cell}}
    write_mod(mods, "walls", {"patches": [patch]}, manifest='[requires]\nhub = "*"')
    result = cli("mod", "check", mods / "walls")
    assert (result.status, "no door can be reached" in result.out + result.err) == (1, True)
