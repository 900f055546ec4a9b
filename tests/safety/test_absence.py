"""A mod that is missing, broken or older costs nothing."""

import shutil

import pytest

from person import Person
from support import CHAPTER, LEAN, NOT_THE_KINGDOM, TALLY, Play, write_mod
from threehearts import Button
from threehearts.runtime.saves import Profile
from threehearts_arcana import ArcanaState

FAR = {"chapters": [{"id": "mine", "extends": CHAPTER}]}
REMAPPED = {
    "maps": [{"id": "m", "extends": "arcana:ashen_gate"}],
    "patches": [{"kind": "chapters", "id": CHAPTER, "set": {"map": "m"}}],
}
SIM = ("sim", "--profile", "p", "--bot")


def saved():
    return Profile("p").read(pytest.fail)


def run_in(save, owner="arcana"):
    return save.scene, save.entities, save.plugins["world"], save.plugins[owner].fields.get("run")


def files(home):
    return {path: path.read_bytes() for path in home.glob("saves/**/*") if path.is_file()}


@pytest.mark.parametrize(("data", "scene"), [(FAR, "far:mine"), (REMAPPED, CHAPTER)])
@pytest.mark.long
def test_a_run_in_an_absent_mods_place_waits_through_other_runs(cli, mods, data, scene):
    write_mod(mods, "far", data)
    person = Person(scene, mods, profile="p", without=NOT_THE_KINGDOM).read_on()
    person.spawn("arcana:flame_spirit")
    person.step(50, x=1).close()
    before = saved()
    away = cli(*SIM, "idle", "--ticks", 5, *LEAN)
    assert (away.status, '"far" 1.0.0 is missing' in away.err, saved().scene) == (0, True, "hub:room")
    cli(*SIM, "idle", "--ticks", 50, "--scene", "arcana:chapter_2", *LEAN)
    cli(*SIM, "idle", "--ticks", 5, "--scene", "hub:room", *LEAN)
    assert cli(*SIM, "idle", "--ticks", 0, "--mods", mods, *LEAN).status == 0
    assert run_in(saved())[::2] == run_in(before)[::2] and run_in(saved())[3] == run_in(before)[3]
    assert saved().entities[1:] == before.entities[1:] != []
    assert (saved().plugins["arcana"].fields["cleared"], saved().waiting) == ([CHAPTER], [])


@pytest.mark.parametrize(
    ("scene", "bot"),
    [(CHAPTER, "arcana:story"), ("edengo:act_1", "edengo:story"), ("alchemy:expedition", "alchemy:explorer")],
)
@pytest.mark.long
def test_a_run_in_a_realm_that_is_left_out_waits(cli, scene, bot):
    realm = scene.partition(":")[0]
    cli(*SIM, bot, "--scene", scene, "--ticks", 500)
    before = saved()
    cli(*SIM, "idle", "--ticks", 30, "--without", realm)
    assert saved().scene == "hub:room"
    assert cli(*SIM, "idle", "--ticks", 0).status == 0
    assert (run_in(saved(), realm), saved().plugins[realm]) == (run_in(before, realm), before.plugins[realm])


def test_a_run_waits_for_the_version_that_it_was_made_with(cli, mods):
    write_mod(mods, "far", FAR, version="2.0")
    cli(*SIM, "idle", "--scene", "far:mine", "--ticks", 5, "--mods", mods, *LEAN)
    for version, scene in (("1.0", "hub:room"), ("1.0", "hub:room"), ("2.1", "far:mine")):
        write_mod(mods, "far", FAR, version=version)
        cli(*SIM, "idle", "--ticks", 5, "--mods", mods, *LEAN)
        assert saved().scene == scene


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda mods: shutil.rmtree(mods / "far"), "far 1.0.0 is not installed"),
        (lambda mods: write_mod(mods, "far", "{"), "far 1.0.0 has an error"),
        (lambda mods: write_mod(mods, "far", FAR, version="0.9"), "now the older version 0.9"),
    ],
)
@pytest.mark.long
def test_the_player_is_asked_before_anything_is_written(cli, mods, home, spoil, words):
    write_mod(mods, "far", FAR)
    cli(*SIM, "idle", "--scene", "far:mine", "--ticks", 5, "--mods", mods, *LEAN)
    spoil(mods)
    before = files(home)
    person = Person(None, mods, profile="p", without=NOT_THE_KINGDOM, strict=False)
    person._show_title()
    assert any(words in text for text in person.choose("Continue").wait(1900).texts())
    person.keys("enter").save()  # The first row goes back.
    assert (person.game.panels, files(home)) == (["ui:title"], before)
    person.choose("Continue").wait(2).choose("Go on without").wait(3).close()
    assert (saved().scene, len(saved().waiting)) == ("hub:room", 1)
    assert Profile("p").point(1).data == before[home / "saves/p.json"]


def test_switching_a_mod_off_and_on_at_the_title_changes_nothing(cli, home):
    write_mod(home / "mods", "far", FAR)
    before = cli(*SIM, "idle", "--scene", "far:mine", "--ticks", 5, *LEAN).summary["digest"]
    person = Person(profile="p", without=NOT_THE_KINGDOM)
    person._show_title()
    person.choose("Mods").choose("far").choose("Switch it off").choose("Switch it on").close()
    assert saved().digest() == before


@pytest.mark.parametrize("answer", ["Play without mods", "Load my mods"])
@pytest.mark.long
def test_safe_mode_keeps_the_run(cli, home, answer):
    write_mod(home / "mods", "far", FAR)
    before = cli(*SIM, "idle", "--scene", "far:mine", "--ticks", 5, *LEAN).summary["digest"]
    person = Person(profile="p", without=NOT_THE_KINGDOM, safe_mode=True)
    person._show_title()
    person.wait(3).save()
    assert saved().digest() == before
    person.choose(answer).close()
    cli(*SIM, "idle", "--ticks", 0, *LEAN)
    assert (saved().scene, saved().digest() == before) == ("far:mine", answer == "Load my mods")


def test_a_run_whose_mod_is_back_in_the_middle_of_another_is_offered_at_home(cli, mods):
    write_mod(mods, "far", FAR, TALLY)
    cli(*SIM, "idle", "--scene", "far:mine", "--ticks", 5, "--mods", mods, *LEAN)
    cli(*SIM, "idle", "--ticks", 5, "--scene", CHAPTER, *LEAN)
    person = Person(None, mods, profile="p", without=NOT_THE_KINGDOM).step(5)
    assert person.game.scene == CHAPTER
    person.tap(Button.PAUSE).choose("Return to the Room").choose("Return now").read_on()
    person.tap(Button.PAUSE).choose("Go on with the run").step(5).close()
    assert (saved().scene, person.game.state(ArcanaState).run.chapter) == ("far:mine", "far:mine")


NESTED = """
import dataclasses
from pydantic import BaseModel, Field
from threehearts import hookimpl

@dataclasses.dataclass
class Pet:
    name: str = "Bori"
    fed: int = dataclasses.field(default=0, init=False)
    {trick}

class Home(BaseModel):
    pets: list[Pet] = []
    days: int = Field(default=0, serialization_alias="age")

@hookimpl
def on_load(game):
    home = game.state(Home)
    home.pets = home.pets or [Pet(trick="sit")]
    home.pets[0].fed += 1
    home.days += 1
"""


def test_fields_that_pydantic_would_not_read_back_are_kept(cli, mods):
    for trick in ('trick: str = ""', "", 'trick: str = ""'):
        write_mod(mods, "pets", code=NESTED.format(trick=trick))
        assert cli(*SIM, "idle", "--ticks", 2, "--mods", mods, *LEAN).status == 0
    assert saved().plugins["pets"].fields == {"pets": [{"name": "Bori", "fed": 3, "trick": "sit"}], "age": 3}


def test_walking_into_the_scene_of_a_run_that_waits_takes_it_up(cli, mods):
    write_mod(mods, "far", FAR)
    cli(*SIM, "arcana:story", "--scene", "far:mine", "--ticks", 400, "--mods", mods, *LEAN)
    before = saved()
    cli(*SIM, "idle", "--ticks", 5, *LEAN)
    cli(*SIM, "idle", "--ticks", 5, "--scene", CHAPTER, *LEAN)
    play = Play(None, mods, snapshot=saved(), without=NOT_THE_KINGDOM)
    play.game.go("far:mine")
    assert run_in(play.step().game.snapshot())[::3] == run_in(before)[::3]
