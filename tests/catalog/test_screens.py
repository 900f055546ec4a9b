"""The same in the window, by keys, mouse and pad."""

import io
import threading

import pytest
from PIL import Image

from layout import text_problems
from person import Person
from shelf import files_in, write_tiny_game
from support import TALLY, Play, wait_until
from threehearts import Button, Frame, Profiles
from threehearts.runtime.saves import Profile
from threehearts_tools.catalog.trial import Trial
from threehearts_ui import Assists


@pytest.fixture
def game(tmp_path):
    return write_tiny_game(tmp_path, 'ui = "*"')


@pytest.fixture
def sit(game, player):
    people = []

    def start(**options):
        people.append(person := Person(profile="p", game=game, **options))
        person._show_title()
        return person

    yield start
    for person in people:
        person.close()


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(Trial, "run_apart", lambda trial, progress: [])


def see(person, words):
    """Frames go on meanwhile."""
    wait_until(lambda: any(words in text for text in person.wait().texts()), words, 120)
    assert text_problems(person.wait(20).game.draw(), allow_cut=True) == []
    return person


def png():
    Image.new("RGB", (64, 36), "teal").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.long
def test_a_mod_is_found_shown_and_installed_with_consent(player, shelf, sit, home):
    top = 'name = "Tally"\ndescription = "Counts ticks."\nauthor = "Ann"'
    shelf.add("tally", requires={"base": "*"}, top=top, code=TALLY, files={"picture.png": png()})
    person = see(sit().choose("Mods"), "Find mods")
    assert shelf.requests == []
    see(person.choose("Find mods"), "2 found").choose("Search").step(typed="tick\r")
    see(person, "1 found").keys("arrow_up")
    wait_until(lambda: any(type(item) is Frame.Picture for item in person.game.draw().layers[-1]))
    assert {"Counts ticks.", "By Ann", "Runs code, which is not sandboxed"} <= set(person.texts())
    before = files_in(home)
    see(see(person.keys("enter"), "Requires base").keys("enter"), 'Install "base" 1.0').keys("enter")
    see(see(person, "Run this mod's code?").keys("enter"), "You did not agree")
    assert files_in(home) == before
    see(see(person.keys("escape", "enter"), "Go ahead").keys("enter"), "Run this").choose("I trust it")
    see(person, "Done").keys("escape", "escape")
    assert (list(person.build.versions)[-2:], person.shell.question) == (["base", "tally"], None)
    assert player.loaded("--profile", "other") == []


def test_a_download_shows_progress_and_can_be_cancelled(player, shelf, sit, home):
    player.mod("install", "base")
    shelf.add("base", "2.0", files={"big.txt": "x" * 200_000})
    go_on, data = threading.Event(), (shelf.folder / "base-2.0.zip").read_bytes()

    def stall(request):
        request.reply(200, data[:102_400], Content_Length=len(data))
        go_on.wait(60)

    shelf.tricks["base-2.0.zip"] = stall
    person = see(see(sit().choose("Mods"), "Check").choose("Check for updates"), "from 1.0 to 2.0")
    before = files_in(home)
    assert see(person.choose("Go ahead"), "100 kB of 196 kB").keys("escape").shell.question is None
    go_on.set()
    wait_until(lambda: files_in(home) == before)


@pytest.mark.long
def test_a_pad_alone_adds_a_source(player, shelf, sit):
    player.mod("source", "remove", shelf.url)
    person = see(sit().choose("Mods"), "Find mods")
    person.plug_in()
    see(person.push("face_a"), "Add a source to find more").push("dpad_down", "face_a", "face_a")
    keys, at = [*"1234567890-_abcdefghijklmnopqrstuvwxyz./:%~+", "Aa", " ", "Erase", "Done"], 0
    for key in ("x", "Erase", *shelf.url, "Done"):
        down, right = divmod((keys.index(key) - at) % len(keys), 12)
        person.push(*["dpad_down"] * down, *["dpad_right"] * right, "face_a")
        at = keys.index(key)
    see(person, "Added the source").push("face_b")
    assert "base" in person.texts()


@pytest.mark.usefixtures("in_this_process")
def test_the_question_about_absent_mods_offers_to_get_them(player, sit):
    player.mod("install", "base")
    player.run("sim", "--bot", "idle", "--ticks", 2, "--profile", "p")
    player.mod("remove", "base")
    person = see(sit().keys("enter"), "base 1.0 is not installed").choose("Get the mods")
    see(see(person, 'Install "base"').choose("Go ahead"), "Done").keys("escape", "enter").wait(3)
    assert (person.shell.question, "base" in person.build.versions, person.save()) == (None, True, True)


@pytest.mark.usefixtures("in_this_process")
@pytest.mark.long
def test_in_korean_with_large_text_a_set_is_written_and_matched_and_a_mod_removed(player, shelf, sit):
    player.mod("install", "base")
    person = sit(lang="ko")
    person.shell.settings.change("ui", Assists, "text_percent", 130)
    see(see(see(person.choose("모드"), "base").choose("모드 구성"), "내 구성").choose("내 구성"), "p.json")
    see(person.keys("escape", "escape"), "base").choose("base").wait(20).choose("삭제").wait(2).choose("삭제하기")
    assert "base" not in see(person, "완료").build.versions
    see(see(person.keys("escape", "escape"), "모드 구성").choose("모드 구성"), "p.json").choose("p.json")
    assert "base" in see(see(person, "진행하기").choose("진행하기"), "완료").build.versions
    (shelf.folder / "index.json").write_text("[")
    see(see(person.keys("escape", "escape"), "업데이트").choose("업데이트 확인"), "목록이 올바르지 않습니다")


def test_taking_up_a_profile_loads_its_own_mods_and_no_others_touch_its_save(player, shelf, sit):
    shelf.add("tally", code=TALLY.replace("on_tick", "on_load"))
    player.mod("install", "tally", "--profile", "p", "--yes")
    player.mod("install", "base", "--profile", "q")
    player.run("sim", "--bot", "idle", "--ticks", 2, "--profile", "q")
    person = sit()
    for name, own in (("q", ["base"]), ("new", []), ("p", ["tally"])):
        person.shell.find(Profiles).switch(name)
        assert person.wait(2).save() and not person.shell.notices
        assert [id for id in person.build.versions if id in ("base", "tally")] == own
        assert ("tally" in Profile(name).read(pytest.fail).plugins) == (name == "p")
    person.shell.find(Profiles).delete("q")
    assert list(person.shell.settings.mod_enabled_of) == ["p"]


def test_a_bot_or_a_recording_opens_none_of_these_pages(player, shelf, game):
    play = Play(game=game).tap(Button.PAUSE).choose("Mods").choose("Find mods").choose("Check for updates")
    assert (play.shell.question, shelf.requests) == (None, [])


@pytest.mark.usefixtures("in_this_process")
def test_a_running_game_follows_what_commands_have_installed_meanwhile(player, shelf, sit):
    shelf.add("tally", code=TALLY)
    shelf.add("theirs")
    person = see(see(sit().choose("Mods"), "Find mods").choose("Find mods"), "3 found")
    shelf.add("base", "2.0")
    player.mod("install", "base", "tally", "--yes")
    player.mod("install", "theirs", "--profile", "q")
    see(see(person.choose("base"), "Install 1.0").keys("enter"), 'Downgrade "base" from 2.0')
    person.reload(edited=False)
    assert [id for id in person.build.versions if id in ("base", "tally", "theirs")] == ["base", "tally"]


def test_a_profile_that_a_command_has_given_mods_meanwhile_is_taken_up_with_them(player, sit):
    person = sit()
    player.mod("install", "base", "--profile", "q")
    person.shell.find(Profiles).switch("q")
    assert "base" in person.wait(2).build.versions
