import pytest
from panda3d.core import InputDevice

from person import Person, SimulatedPad
from support import CHAPTER, Play, write_mod
from threehearts import ACTIONS, Button, Layer
from threehearts.sim.settings import load_settings
from threehearts_display.bindings import clashes, table_of
from threehearts_display.options import DisplayOptions
from threehearts_display.sizes import size_for
from threehearts_story import StoryState, talk
from threehearts_ui import assists, control_name, cursor_of, key_name, open_menu
from threehearts_world import hurt, shake


def assisted(play, **choices):
    for name, value in choices.items():
        play.shell.settings.change("ui", type(assists(play.game)), name, value)
    return play


def on_row(action):
    person = Person()
    open_menu(person.game, "ui:controls")
    return person.keys(*["arrow_down"] * list(table_of(person.game)).index(action))


def test_the_presets_bind_every_action_on_keys_and_pad_without_a_clash():
    game = Person().game
    for preset in ("display.keys.wasd", "display.keys.arrows"):
        game.shell.settings.change("display", DisplayOptions, "keys", preset)
        table = table_of(game)
        assert (set(table) <= set(ACTIONS), len(table), clashes(game, table)) == (True, 23, {})
        assert all(keys[0] and keys[2] for keys in list(table.values())[4:])


def test_rebinding_shows_a_clash_is_remembered_and_resets():
    person = on_row("DASH").keys("enter")
    assert "Press..." in person.texts()
    person.keys("e")
    assert {"! E", '! E is also bound to "Third skill". One press will do both.'} <= set(person.texts())
    again = Person().wait()
    again.controller.press("e")
    assert (again.wait().game.input.buttons, key_name(again.game, "DASH")) == (Button.DASH | Button.SKILL_3, "E")
    person.keys(*["arrow_up"] * (list(table_of(person.game)).index("DASH") + 2), "enter", "arrow_down", "enter")
    assert (key_name(person.game, "DASH"), load_settings()[0].plugins["display"]["rebound"]) == ("Space", {})


def test_escape_cancels_delete_clears_and_menus_still_work():
    person = on_row("INTERACT").keys("enter", "escape")
    assert (person.game.panels, control_name(person.game, "INTERACT")) == (["ui:controls"], "C or Enter")
    person.keys("enter", "delete", "arrow_right", "enter", "delete")
    assert "! No key does this now." in person.texts()
    assert control_name(person.keys("enter", "mouse2").game, "INTERACT") == "Middle click"


def test_a_pad_button_is_rebound_with_the_pad_alone():
    person = on_row("DASH")
    person.plug_in()
    person.push("face_a", "face_x")  # A key's cell does not take it.
    person.push("dpad_left", "face_a", "lstick", "face_b")
    assert load_settings()[0].plugins["display"]["rebound"] == {"DASH": [None, None, "pad:lstick"]}
    assert (person.game.panels, key_name(person.game, "DASH")) == ([], "LS")


def test_a_pad_comes_and_goes_and_the_prompts_follow():
    person = Person().wait()
    assert ("WASD" in person.texts(), control_name(person.game, "ATTACK")) == (True, "Left click or J")
    pad = person.plug_in(vendor_id=0x054C)
    assert "Gamepad connected: Test pad" in person.texts()
    pad.tilt(right_trigger=1)
    assert ("L stick" in person.wait().texts(), control_name(person.game, "ATTACK")) == (True, "R2")
    pad.connected = False
    assert (person.wait().game.panels, person.game.held(Button.ATTACK)) == (["ui:pause"], False)
    assert key_name(person.game, Button.PAUSE) == "Esc"


def test_sticks_have_a_dead_zone_and_the_right_one_aims():
    person = Person(CHAPTER)
    pad = person.plug_in()
    pad.tilt(left_x=0.15, left_y=-0.15, right_x=0.2)
    assert person.wait().game.input[:4] == (0, 0, 0, None)
    pad.tilt(left_x=0, left_y=0.6, right_x=-1)
    assert person.wait().game.input[:4] == (0, -50, 0, (216, 180))
    held = []
    for pull in (0.4, 0.5, 0.4, 0.2):
        pad.tilt(right_trigger=pull)
        held.append(person.wait().game.held(Button.ATTACK))
    assert held == [False, True, True, False]


def test_the_back_button_closes_menus_and_does_nothing_behind_them():
    person = Person()
    pad = person.plug_in()
    assert person.push("start", "dpad_down", "face_a").game.panels[-1] == "arcana:inventory"
    assert (key_name(person.game, Button.PAUSE), key_name(person.game, Button.ITEM_1)) == ("B", "LT")
    person.push("face_b")
    pad.down.add("face_b")
    assert (person.wait(5).game.panels, person.game.held(Button.ULTIMATE)) == ([], False)


def test_a_held_direction_repeats_unless_the_player_walked_in_with_it():
    play = Play().step(y=1).step(1, Button.PAUSE, y=1)
    assert cursor_of(play.step(40, y=1).game) == 0
    assert [cursor_of(play.step(ticks, y=y).game) for ticks, y in ((1, 0), (24, 1), (1, 1), (6, 1))] == [0, 1, 2, 3]


def test_toggling_holds_the_attack_and_speed_spares_the_menus():
    person = assisted(Person(CHAPTER), holding="ui.assist.toggle", speed_percent=60).wait()
    assert [person.keys("j").wait(9).game.held(Button.ATTACK) for _ in range(3)] == [True, False, True]
    speeds = [person.keys("escape").shell.devices.speed for _ in range(2)]
    assert (speeds, person.game.held(Button.ATTACK)) == ([1, 0.6], False)


def test_a_button_toggles_only_where_the_rules_ask_whether_it_is_held(mods):
    code = """
    from threehearts import Button, hookimpl

    @hookimpl
    def on_tick(game):
        if game.tick < 30 and game.held(Button.HEART):
            game.player.x += 1
    """
    write_mod(mods, "winch", code=code)
    person = assisted(Person(None, mods), holding="ui.assist.toggle").wait()
    start = person.game.player.x
    assert (person.keys("h").wait(40).game.player.x - start, person.keys("h").game.input.buttons) == (29, 0)


@pytest.mark.parametrize(("percent", "lost"), [(100, 30), (30, 9), (0, 0)])
def test_the_damage_assist_eases_small_hits_as_much_as_large(percent, lost):
    game = assisted(Play(CHAPTER), damage_percent=percent).game
    foe = game.spawn("arcana:flame_spirit", (0, 0), 50)
    assert sum(hurt(game, game.player, amount) for amount in (20, *[1] * 10)) == lost
    assert hurt(game, foe, 20) == 20


@pytest.mark.parametrize("percent", [100, 0])
def test_shake_and_flashes_can_be_turned_off(percent):
    game = assisted(Play(CHAPTER), shake_percent=percent, flash_percent=percent).step(3).game
    still = game.draw().camera
    hurt(game, game.player, 1)
    shake(game, 9)
    frame = game.draw()
    flashing = any(getattr(item, "flash", False) for item in frame.layers[Layer.ACTORS])
    assert (frame.camera != still, flashing) == (bool(percent), bool(percent))


@pytest.mark.parametrize(("speed", "shown"), [("slow", 5), ("normal", 10), ("instant", 41)])
@pytest.mark.long
def test_text_speed(mods, speed, shown):
    write_mod(mods, "said", {"dialogues": [{"id": "line", "lines": [{"text": "x" * 41}]}]})
    play = assisted(Play(None, mods), text_speed=f"ui.assist.{speed}")
    talk(play.game, "said:line")
    assert round(play.step(12).game.state(StoryState).shown) == shown


def test_all_volumes_share_one_page():
    play = Play().tap(Button.PAUSE).choose("Options")
    assert "Music" not in play.texts()
    assert len([text for text in play.choose("Sound").texts() if text.endswith("volume")]) == 4


def test_a_window_is_a_whole_multiple_of_the_view_that_fits_the_screen():
    choices = ("display.size.auto", "640\N{MULTIPLICATION SIGN}360", "3840\N{MULTIPLICATION SIGN}2160")
    sizes = [size_for(choice, (2560, 1600), (640, 360)) for choice in choices]
    assert sizes == [(1920, 1080), (640, 360), (2560, 1440)]


def test_the_simulated_pad_has_only_what_a_real_one_has():
    pad = SimulatedPad()
    pad.down.add("face_a")
    pairs = ((pad, InputDevice), (pad.buttons[0], InputDevice.ButtonState), (pad.find_axis(0), InputDevice.AxisState))
    unreal = [name for fake, real in pairs for name in dir(fake) if name[0] != "_" and not hasattr(real, name)]
    assert unreal == ["down", "tilt"]  # The test's own handles on it.
