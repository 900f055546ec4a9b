import re
import sys

import pytest

from support import ROOT, Play, build, write_mod
from threehearts import Button
from threehearts.sim.snapshot import Snapshot
from threehearts_arcana.state import ArcanaState
from threehearts_endings import SCENE
from threehearts_story import StoryState

HOME = "hub:room"
RING, CRYSTAL = "arcana:promise_ring", "arcana:first_memory_crystal"
THAW = re.search(r"```json\n(.*?)```", (ROOT / "docs/endings.md").read_text(encoding="utf-8"), re.DOTALL)[1]


def come_home(play, flag="arcana:throne_reached", items=()):
    play.game.state(StoryState).flags.append(flag)
    for item in items:
        play.game.state(ArcanaState).bag[item] = 1
    play.game.go()
    return play.step(2)


def read_until(play, condition):
    """Presses on through lines and credits, and takes whichever choice the cursor is on."""
    for _ in range(20_000):
        if condition():
            return play
        play.step(1, Button.INTERACT if play.game.tick % 2 else 0)
    raise AssertionError("the ending did not get there")


def finish(play):
    outcome = read_until(play, lambda: play.game.outcome).game.outcome
    assert (play.step(5).game.scene, play.faults) == (HOME, {})
    return outcome


def flags(play):
    return set(play.game.state(StoryState).flags)


def endings(play):
    """Looked up afresh: the plugin is imported again whenever arcana comes or goes."""
    return play.game.state(sys.modules["threehearts_endings"].EndingsState)


def showing(play):
    return endings(play).showing


def saved(play):
    return Snapshot.model_validate_json(play.game.snapshot().model_dump_json())


def write_thaw(mods, data=THAW):
    write_mod(mods, "frost", data, manifest='[requires]\nendings = "*"')


@pytest.mark.parametrize("items", [(), (RING,), (CRYSTAL,)])
def test_without_both_keepsakes_it_is_the_normal_ending(items):
    play = come_home(Play(), items=items)
    assert (play.game.scene, flags(play)) == (SCENE, {"arcana:chose_oblivion"})
    notes = " ".join(read_until(play, lambda: showing(play).phase == "card").texts())
    assert ("New Game+" in notes, "ring" in notes, "Mirrors" in notes) == (
        True,
        RING not in items,
        CRYSTAL not in items,
    )
    assert finish(play) == "ending:normal"
    assert (play.game.state(ArcanaState).may_begin_again, flags(play)) == (True, {"arcana:chose_oblivion"})
    assert endings(play).seen == {"endings:normal": 1}


def test_a_bot_with_both_forgives_her():
    play = come_home(Play(), items=(RING, CRYSTAL))
    play.use_bot("arcana:story")
    assert (play.until(lambda: play.game.outcome).game.outcome, play.faults) == ("ending:true", {})
    assert flags(play) == {"arcana:forgave_liliana", "arcana:first_night_unlocked"}
    assert play.game.state(ArcanaState).may_begin_again
    assert endings(play).seen == {"endings:true": 1}


def test_oblivion_can_be_chosen_while_holding_both_and_the_other_way_taken_later():
    play = come_home(Play(), items=(RING, CRYSTAL))
    read_until(play, lambda: "Go to Liliana, and forgive her." in play.texts()).step().choose("Take the throne")
    assert (finish(play), flags(play)) == ("ending:normal", {"arcana:chose_oblivion"})
    assert not {"endings:empty_throne", "endings:forgiving"} & set(play.game.state(StoryState).heard)
    assert finish(come_home(play)) == "ending:true"
    assert endings(play).seen == {"endings:normal": 1, "endings:true": 1}


def test_the_manuals_ending_works_in_a_mod_with_no_arcana_and_plays_once(mods):
    write_thaw(mods)
    play = come_home(Play(None, mods, without=("arcana",)), "frost:ice_broken")
    assert (finish(play), "frost:spring" in flags(play)) == ("ending:thaw", True)
    assert come_home(play).game.scene == HOME


def test_one_that_repeats_and_keeps_its_flag_still_lets_the_player_go(mods):
    write_thaw(mods, THAW.replace('"outcome"', '"repeat": true, "outcome"'))
    assert finish(come_home(Play(None, mods), "frost:ice_broken")) == "ending:thaw"


def test_credits_end_by_themselves_and_sooner_when_hurried():
    play = come_home(Play())
    read_until(play, lambda: showing(play).phase == "credits")
    hurried = Play(snapshot=saved(play))
    start = play.game.tick
    play.until(lambda: play.game.outcome)
    read_until(hurried, lambda: hurried.game.outcome)
    assert (hurried.game.tick - start) * 4 < play.game.tick - start


@pytest.mark.parametrize("phase", ["opening", "talking", "closing", "credits", "card"])
@pytest.mark.long
def test_a_save_resumes_exactly(phase):
    play = come_home(Play(), items=(RING, CRYSTAL))
    read_until(play, lambda: showing(play).scene > 0 and showing(play).phase == phase).step(10)
    loaded = Play(snapshot=saved(play))
    assert loaded.texts() == play.texts()
    assert (finish(loaded), loaded.game.digest()) == (finish(play), play.game.digest())


def test_a_save_made_on_arriving_home_does_not_lose_the_ending():
    play = Play()
    play.game.state(StoryState).flags.append("arcana:throne_reached")
    play.game.go()
    assert play.step().game.scene == HOME
    assert finish(Play(snapshot=saved(play))) == "ending:normal"


@pytest.mark.parametrize("phase", ["opening", "talking", "credits"])
def test_the_pause_menu_stops_it(phase):
    play = come_home(Play())
    read_until(play, lambda: showing(play).phase == phase).tap(Button.PAUSE)
    before = showing(play).model_copy(deep=True)
    assert (play.step(60).game.panels[-1], showing(play)) == ("ui:pause", before)
    assert finish(play.choose(play.game.text("ui.resume"))) == "ending:normal"


def test_a_reload_that_removes_the_ending_sends_the_player_home_and_it_waits(mods):
    write_thaw(mods)
    play = come_home(Play(None, mods), "frost:ice_broken")
    play.until(lambda: play.game.paused)
    write_thaw(mods, {})
    assert play.reload(edited=True)
    play.texts()
    assert (play.step(5).game.scene, play.game.panels, play.faults) == (HOME, [], {})
    write_thaw(mods)
    assert play.reload(edited=True)
    play.game.go()
    assert finish(play) == "ending:thaw"


def test_a_reload_that_removes_the_playing_scene_goes_on_to_the_credits(mods):
    scene = '{"picture": "river", "dialogue": "river"}'
    write_thaw(mods, THAW.replace(scene, f"{scene}, {scene}"))
    play = come_home(Play(None, mods), "frost:ice_broken")
    read_until(play, lambda: showing(play).scene == 1)
    write_thaw(mods)
    assert play.reload(edited=True)
    play.texts()
    assert finish(play) == "ending:thaw"


@pytest.mark.parametrize("absent", ["endings", "arcana"])
def test_the_game_runs_with_either_left_out(absent):
    play = come_home(Play(without=(absent,))).step(60)
    play.texts()
    assert (play.game.scene, play.faults) == (HOME, {})
    assert [mod.id for mod in play.build.mods if mod.origin == "builtin" and mod.loaded and mod.problems] == []
    assert ("endings" in play.game.content) == (absent != "endings")


def test_the_scene_with_nothing_to_show_leads_home():
    assert Play(SCENE).step(2).game.scene == HOME


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("items", [(), (RING, CRYSTAL)])
def test_all_of_it_draws_and_only_the_true_ending_says_the_name(items, lang):
    play, said = come_home(Play(lang=lang), items=items), set()
    read_until(play, lambda: said.update(play.texts() if play.game.tick % 5 == 0 else ()) or play.game.outcome)
    assert (any("Aren" in text or "아렌" in text for text in said), play.faults) == (bool(items), {})


def test_every_cue_that_a_picture_waits_for_is_given():
    content = build().content
    for scene in (scene for ending in content["endings"].values() for scene in ending.scenes):
        lines, elements, part = [], content["pictures"][scene.picture].elements, scene.dialogue
        while part:
            lines += content["dialogues"][part].lines
            part = content["dialogues"][part].next
        steps = [step for line in lines for step in (line, *line.choices)]
        given = {action.name for step in steps for action in step.actions if action.type == "endings:cue"}
        assert {cue for element in elements for cue in (element.after, element.until) if cue} == given, scene.dialogue


def write_endings(mods, *endings, id="loop"):
    """Each is its fields, with `does` for the actions of its one line."""
    data = {"pictures": [{"id": "dark", "sky": ["#000000", "#000000"]}], "endings": [], "dialogues": []}
    for fields in map(dict, endings):
        name, line = fields["id"], {"text": "So.", "actions": fields.pop("does", [])}
        data["dialogues"].append({"id": name, "lines": [line]})
        scenes = [{"picture": "dark", "dialogue": name}]
        data["endings"].append({"name": name, "outcome": name, "scenes": scenes, **fields})
    write_mod(mods, id, data, manifest='[requires]\nendings = "*"\n[optional]\nedengo = "*"')


def turn(ending):
    return [{"type": "endings:turn_to_ending", "ending": ending}]


ALONE = ("arcana", "edengo", "alchemy")
HOLDS = {"when": [{"type": "flag", "name": "on"}]}


@pytest.mark.parametrize(
    ("records", "outcome"),
    [
        ([{"id": "a", "repeat": True, **HOLDS}, {"id": "b", "repeat": True, **HOLDS}], "a"),
        ([{"id": "a", "does": turn("a"), **HOLDS}], "a"),
        ([{"id": "a", "does": turn("b"), **HOLDS}, {"id": "b"}], "b"),
        (
            [{"id": "a", "does": turn("b"), **HOLDS}, {"id": "b", "does": turn("c")}, {"id": "c", "does": turn("b")}],
            "c",
        ),
    ],
)
def test_the_player_gets_the_controls_back_at_home(mods, records, outcome):
    write_endings(mods, *records)
    play = come_home(Play(None, mods, without=ALONE, strict=True), "loop:on")
    for _ in range(2):  # Starting again in the middle forgets nothing.
        play = Play(None, mods, without=ALONE, strict=True, snapshot=saved(play))
        read_until(play, lambda: showing(play).phase != "opening")  # noqa: B023
    assert finish(play) == f"ending:{outcome}"
    assert Play(None, mods, without=ALONE, strict=True, snapshot=saved(play)).step(5).game.scene == HOME


def test_an_ending_whose_dialogue_leaves_it_is_refused(mods):
    write_endings(mods, {"id": "a", "does": [{"type": "edengo:go_to", "region": "edengo:act_0"}], **HOLDS})
    (mod,) = [mod for mod in build(mods, without=("arcana", "alchemy")).mods if mod.id == "loop"]
    assert ["leaves the ending" in error.message for error in mod.errors] == [True]


def test_an_absent_ending_still_waits_after_another_has_played(mods):
    write_endings(mods, {"id": "a", **HOLDS})
    write_endings(mods, {"id": "b", **HOLDS}, id="other")
    play = come_home(Play(None, mods, without=ALONE, strict=True), "loop:on")
    before = showing(play).model_dump()
    play = come_home(Play(None, mods, without=(*ALONE, "loop"), strict=True, snapshot=saved(play)), "other:on")
    play = Play(None, mods, without=(*ALONE, "loop"), strict=True, snapshot=saved(play))
    assert (finish(play), showing(play) and showing(play).model_dump()) == ("ending:b", before)
