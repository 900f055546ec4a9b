import pytest

from person import Person
from support import CHAPTER, Play
from threehearts import Button, Profiles, Refusal
from threehearts.runtime.saves import Profile, profile_names
from threehearts.sim.settings import load_settings
from threehearts_arcana import ArcanaState


def pick(person, label):
    """Move the cursor to a row with the keys, and choose it."""
    for _ in range(12):
        labels = [item for item in person.game.draw().layers[-1] if hasattr(item, "shown") and item.align == "left"]
        if any(item.text.startswith(label) and item.color[:3] == (1, 215 / 255, 0) for item in labels):
            return person.keys("enter")
        person.keys("arrow_down")
    raise AssertionError(f"no row {label!r} among {person.texts()}")


@pytest.fixture
def person():
    person = Person(profile="first")
    person.game.state(ArcanaState).cleared = [CHAPTER]
    person.wait(5)._show_title()
    yield person
    person.close()


def saved(name):
    return Profile(name).read(print)


def test_the_title_changes_neither_the_game_nor_its_save(person):
    before = person.live.game.digest()
    pick(person, "Credits").keys("escape", "escape").step(40, Button.SUSPEND).save()
    assert (person.game.panels, saved("first").digest()) == (["ui:title"], before)
    pick(person, "Continue")
    assert (person.game.panels, person.game.tick) == ([], 6)


def test_only_a_person_with_a_profile_gets_the_title():
    play = Play().tap(Button.PAUSE).choose("Save and go to the title")
    assert (play.game.panels, play.shell.find(Profiles)) == ([], None)


def test_the_press_on_continue_does_not_reach_the_game(person):
    person.controller.press("enter")
    assert (person.wait(5).shell.find(Profiles), person.game.input.buttons) == (None, 0)


def test_the_language_changes_on_the_title_and_the_game_goes_on_in_it(person):
    assert any("Kingdom 1/6" in text for text in person.texts())
    pick(person, "Options").keys("arrow_right", "escape")
    assert any("왕국 1/6" in text for text in person.texts())
    game = pick(person, "이어 하기").game
    assert (game.text("ui.back"), game.state(ArcanaState).cleared) == ("뒤로", [CHAPTER])


def test_a_profile_is_made_switched_and_remembered(person):
    pick(pick(pick(pick(person, "Profiles"), "New profile"), "Offer another"), "Take this name")
    assert (person.game.panels, person._saving.profile.name, "Begin" in person.texts()) == (
        ["ui:title"],
        "Sparrow",
        True,
    )
    assert (profile_names(), load_settings()[0].profile) == (["Sparrow", "first"], "Sparrow")
    pick(pick(pick(pick(person, "Profiles"), "first"), "Play as"), "Continue")
    assert (person.game.state(ArcanaState).cleared, person._saving.profile.name) == ([CHAPTER], "first")


@pytest.mark.parametrize(("name", "words"), [("FIRST", "already"), ("../x", "letters"), ("nul", "letters")])
def test_a_typed_name_that_will_not_do_is_explained(person, name, words):
    pick(pick(pick(person, "Profiles"), "New profile"), "Type a name").step(typed=name + "\r")
    assert (any(words in text for text in person.texts()), person._saving.profile.name) == (True, "first")
    assert person.step(typed="\b" * 9 + "새 이름\r")._saving.profile.name == "새 이름"


def test_deleting_asks_first_and_keeps_the_files(person, home):
    pick(pick(pick(person, "Profiles"), "New profile"), "Take this name")
    whole = (home / "saves/first.json").read_bytes()
    pick(pick(pick(person, "Profiles"), "first"), "Delete...").keys("enter")
    assert "first" in profile_names()
    pick(pick(person, "Delete..."), "Delete it")
    assert (profile_names(), person.game.panels[-1]) == (["Ember"], "ui:profiles")
    assert [path.read_bytes() for path in home.glob("saves/deleted/*/first.json")] == [whole]
    with pytest.raises(Refusal, match="is open"):
        person.shell.find(Profiles).delete("Ember")


def test_a_damaged_or_open_profile_is_refused_and_left_alone(person, home):
    (home / "saves/broken.json").write_text("{")
    other = Profile("open")
    other.claim()
    other.write(person.live.game.snapshot()).result()
    assert "Cannot be read" in pick(person, "Profiles").texts()
    for name, words in (("broken", "no good backup"), ("open", "another copy")):
        pick(pick(person, name), "Play as")
        assert (person._saving.profile.name, words in person.shell.notices[-1].text) == ("first", True)
        person.keys("escape")
    other.release()
    assert (home / "saves/broken.json").read_text() == "{"


def test_play_through_the_title_the_options_and_rebinding_replays_exactly(cli, tmp_path):
    person = Person(CHAPTER, profile="recorded")
    person.record()
    person._show_title()
    pick(pick(person, "Options"), "Assists").keys(*["arrow_down"] * 4, "arrow_right", "escape", "escape")
    pick(person, "Begin").wait(2).keys("escape", "w", "space").wait(300).keys("escape")
    pick(pick(person, "Save and go"), "Continue").wait(2).keys("escape")
    pick(pick(person, "Options"), "Assists").keys("arrow_down", "arrow_left", "escape", "escape")
    pick(person, "Controls").keys("enter", "i", "escape", "escape", "i").wait(300)
    person.recording.checkpoints[person.ticks] = person.game.digest()
    person.recording.write(tmp_path / "played.json")
    person.close()
    replayed = cli("replay", tmp_path / "played.json")
    assert (replayed.status, replayed.summary["digest"], person.ticks > 600) == (0, person.game.digest(), True)
    assert person.recording.settings == {"ui": {"text_percent": 115}}
    assert load_settings()[0].plugins["display"]["rebound"] == {"UP": ["i", None, None]}


def test_an_unexpected_error_saves_the_last_whole_tick(home, monkeypatch):
    person = Person(profile="p").wait(7)
    crash = person.rescue(OSError("the driver is gone"))
    person.close()
    assert (crash.saved, saved("p").tick, str(home / "logs/threehearts.log") in str(crash)) == (True, 7, True)
    person = Person(profile="p").wait(3)
    before = person.game.digest()
    monkeypatch.setattr(person.game, "_change_scene", lambda: person.game.tick == 10 and 1 / 0)
    with pytest.raises(ZeroDivisionError) as raised:
        person.step(x=1)
    assert person.rescue(raised.value).saved
    person.close()
    assert saved("p").digest() == before
