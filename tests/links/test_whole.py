"""Any choice of realms makes a game, and one profile serves them all."""

import itertools

import pytest

from endurance import wander
from support import Play
from threehearts.runtime.saves import Profile
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot

FIRST_SCENES = {"arcana": "arcana:chapter_1", "edengo": "edengo:act_0", "alchemy": "alchemy:expedition"}
PLUGINS = (*FIRST_SCENES, "endings")
LEFT_OUT = [without for count in range(5) for without in itertools.combinations(PLUGINS, count)]
_MADE = []


def sitting(without, snapshot):
    return Play(without=without, snapshot=through_a_save(snapshot))


def through_a_save(snapshot):
    profile = Profile("p")
    profile.claim()
    profile.write(snapshot).result()
    profile.release()
    return Profile("p").read(pytest.fail)


def play_in(play, scene, ticks):
    play.game.go(scene)
    play.step()
    assert play.game.scene == scene
    play.step(ticks).texts()


def progress(snapshot, plugin):
    """Less what goes on changing outside the realm, or is dropped on leaving it."""
    passing = {"edengo": ("lion", "seeds", "brisk_ticks")}.get(plugin, ())
    return {name: value for name, value in snapshot.plugins[plugin].fields.items() if name not in passing}


@pytest.fixture
def veteran(begin):
    """A profile with progress in every realm, saved in the middle of a fight."""
    if not _MADE:
        play = begin("edengo:act_3", "alchemy:expedition", "hub:room").step(200)
        play_in(play, "arcana:chapter_3", 0)
        play.use_bot("arcana:story")
        _MADE.append(play.until(lambda: play.heard("on_damage")).game.snapshot())
    return _MADE[0].model_copy(deep=True)


@pytest.mark.parametrize("without", LEFT_OUT, ids=lambda without: "+".join(without) or "none")
@pytest.mark.long
def test_each_combination_plays_and_keeps_what_it_has_no_plugin_for(without, veteran):
    play = sitting(without, veteran)
    assert {mod.id for mod in play.build.mods if mod.loaded} & set(PLUGINS) == set(PLUGINS) - set(without)
    assert play.game.scene == ("hub:room" if "arcana" in without else "arcana:chapter_3")
    after = through_a_save(play.step().game.snapshot())
    assert all(progress(after, id) == progress(veteran, id) for id in ("edengo", "alchemy"))

    play.use_bot("random")
    for scene in ("hub:room", *(scene for id, scene in FIRST_SCENES.items() if id not in without)):
        play_in(play, scene, 20)
    after = through_a_save(play.game.snapshot())
    assert all(after.plugins.get(id) == veteran.plugins.get(id) for id in without)
    assert set(after.plugins["story"].fields["flags"]) >= set(veteran.plugins["story"].fields["flags"])

    play.game = resume(play.build._rules, play.shell, Snapshot(seed=0))
    assert play.step(40).game.scene == "hub:room" and play.texts()


def test_a_fight_goes_on_unchanged_after_a_sitting_with_no_other_realm(begin, veteran):
    def fight_on(snapshot):
        play = begin(snapshot=snapshot)
        play.use_bot("arcana:story")
        after = play.step(150).game.snapshot()
        return after.entities, *(progress(after, id) for id in FIRST_SCENES)

    alone = sitting(("edengo", "alchemy", "endings"), veteran)
    assert fight_on(through_a_save(alone.game.snapshot())) == fight_on(veteran)


@pytest.mark.parametrize("realm", FIRST_SCENES)
def test_a_run_that_loses_its_realm_comes_home_and_keeps_its_progress(begin, realm, veteran):
    play = begin(snapshot=veteran)
    if realm != "arcana":
        play_in(play, "hub:room", 5)
        play_in(play, "edengo:act_3" if realm == "edengo" else FIRST_SCENES[realm], 60)
    before = play.game.snapshot()
    away = sitting((realm,), before).step(100)
    assert away.game.scene == "hub:room"
    back = begin(snapshot=through_a_save(away.game.snapshot())).step(100)
    lasting = {
        "arcana": ("hearts", "cleared", "gold"),
        "edengo": ("lions", "companions", "plots", "tasks", "mam"),
        "alchemy": ("expeditions", "bottoms", "sample"),
    }
    after = back.game.snapshot()
    for id, names in lasting.items():
        assert all(after.plugins[id].fields[name] == before.plugins[id].fields[name] for name in names)


@pytest.mark.parametrize("realm", FIRST_SCENES)
@pytest.mark.long
def test_random_input_with_saves_and_loads_raises_no_fault(begin, realm):
    result = wander(realm, 0.15, laps=1, saves_a_minute=20, scenes=[FIRST_SCENES[realm]], play=begin("edengo:act_2"))
    assert (result["faults"], result["changed_by_a_load"]) == ([], 0) and result["loads"] > 0
