import pytest

from support import SPIRIT, TALLY, Play, patch, write_mod
from threehearts import Button
from threehearts.sim.settings import load_settings

SETTINGS = """
from typing import Literal
from pydantic import BaseModel, Field
from threehearts import hookimpl

class Options(BaseModel):
    rate: float = Field(1.0, ge=0, le=20)
    loud: bool = False
    mood: Literal["calm", "wild"] = "calm"

@hookimpl
def add_settings():
    return Options

@hookimpl
def on_draw(game, frame):
    frame.text(repr(game.settings(Options)), 0, 0)
"""


def on_page(mod, *folders, **options):
    return Play(None, *folders, interactive=True, **options).tap(Button.PAUSE).choose("Mods").choose(mod)


def test_keys_move_through_a_menu_and_escape_steps_back():
    play = Play(without=["arcana"]).tap(Button.PAUSE).step(3, y=1).tap()
    assert play.game.panels == ["ui:pause", "ui:controls"]
    assert play.tap(Button.PAUSE).game.panels == ["ui:pause"]
    assert play.tap(Button.PAUSE).game.panels == []


def test_losing_focus_pauses_and_never_unpauses():
    assert Play().tap(Button.SUSPEND).tap(Button.SUSPEND).game.panels == ["ui:pause"]


def test_the_language_changes_live_and_is_remembered():
    play = Play(interactive=True).tap(Button.PAUSE).choose("Options").step(1, x=1)
    assert ("언어" in play.texts(), load_settings()[0].lang) == (True, "ko")


def test_a_mod_is_switched_on_from_the_mod_screen():
    play = on_page("Frost Hound").choose("Switch it on")
    assert "frost_hound:hound" in play.game.content["monsters"]
    assert load_settings()[0].mod_enabled == {"frost_hound": True}
    assert "frost_hound:hound" not in play.choose("Switch it off").game.content["monsters"]


@pytest.mark.long
def test_the_order_is_changed_there_and_conflicts_and_errors_show(mods):
    for id, gold in (("other", 10), ("twin", 20)):
        write_mod(mods, id, patch(set={"gold": gold}))
    write_mod(mods, "bad", patch(set={"gld": 1}))
    assert any('Did you mean "gold"?' in text for text in on_page("bad", mods, strict=False).texts()[:-1])
    play = on_page("other", mods, strict=False)
    assert any('"twin" wins' in text for text in play.texts())
    play.step(1, x=1)
    assert play.game.content["monsters"][SPIRIT].gold == 10
    assert load_settings()[0].mod_order.index("twin") == load_settings()[0].mod_order.index("other") - 1


@pytest.mark.parametrize(
    ("typed", "rate", "hint"),
    [
        ("1,5", 1.5, None),
        (" 2x\b.25", 2.25, None),
        ("1,500", 1.0, "two things"),
        ("lots", 1.0, "not a number"),
        ("99", 1.0, "20"),
    ],
)
@pytest.mark.long
def test_typing_a_number_setting(mods, typed, rate, hint):
    write_mod(mods, "tuned", code=SETTINGS)
    play = on_page("tuned", mods).choose("Settings").choose("Rate").step(typed=typed + "\r")
    assert any(f"rate={rate}," in text for text in play.texts())
    assert hint is None or any(hint in text for text in play.texts())


def test_switches_and_choices_are_remembered(mods):
    write_mod(mods, "tuned", code=SETTINGS)
    on_page("tuned", mods).choose("Settings").choose("Loud").choose("Mood")
    assert "Options(rate=1.0, loud=True, mood='wild')" in Play(None, mods, settings=load_settings()[0]).texts()


def test_consent_is_asked_in_the_game(home):
    write_mod(home / "mods", "tally", code=TALLY)
    play = Play(interactive=True).step(2)
    assert any("not sandboxed" in text for text in play.texts())
    assert "tally" not in play.tap().step(5).game.snapshot().plugins  # The first row declines.
    play.tap(Button.PAUSE).choose("Mods").choose("tally").choose("Decide").choose("I trust it").step()
    assert "tally" in play.game.snapshot().plugins
    assert "tally" in load_settings()[0].trusted_code


def test_a_bot_or_a_recording_cannot_consent(home):
    write_mod(home / "mods", "tally", code=TALLY)
    play = Play().tap(Button.PAUSE).choose("Mods").choose("tally").choose("Decide").step(y=1).tap()
    assert ("tally" in play.game.snapshot().plugins, play.shell.settings.trusted_code) == (False, {})


def test_the_arrows_of_a_stepper_take_clicks():
    play = Play().tap(Button.PAUSE).choose("Options").choose("Sound")
    value = next(item for item in play.game.draw().layers[-1] if getattr(item, "text", "") == "80")
    for offset, shown in ((-58, "70"), (58, "80")):
        at = (round(value.x) + offset, round(value.y) + 4)
        assert shown in play.step(1, Button.CLICK, pointer=at).step().texts()


def test_the_mod_screen_finds_a_mod_that_was_just_put_in_the_folder(home):
    play = Play(interactive=True)
    write_mod(home / "mods", "late")
    assert "late 1.0.0" in play.tap(Button.PAUSE).choose("Mods").texts()
