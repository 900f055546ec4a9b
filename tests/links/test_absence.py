"""State that names an absent mod's records raises nothing, and is as it was when the mod is back."""

import json

import numpy as np
import pytest

from alchemy.lab import NEEDS_ALCHEMY, OTHER_REALMS, Lab, shorten
from support import CHAPTER, Play, write_mod
from threehearts import Frame
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import AlchemyState, Candidate, Missile, Sample, Thing
from threehearts_alchemy.view import wand_editor
from threehearts_arcana import ArcanaState
from threehearts_arcana.state import Ailment, Result
from threehearts_edengo.kinds.tasks import tasks_of
from threehearts_edengo.rules.chores import guests
from threehearts_edengo.state import Bond, Bubble, Chore, Guest, Mote, News, Plot, Progress, garden
from threehearts_hub.state import HubState
from threehearts_story import StoryState, talk
from threehearts_ui import Rect
from threehearts_world import WorldState, current_grid, show_effect

PANELS = {
    CHAPTER: ("arcana:inventory", "arcana:shop", "arcana:chapters", "arcana:offer", "arcana:summary"),
    "edengo:act_1": ("edengo:heart", "edengo:bag", "edengo:album", "edengo:wardrobe", "edengo:path", "edengo:gift"),
    "alchemy:expedition": tuple(
        f"alchemy:{name}" for name in ["wand", "choice", "set_out", "satchel", "finds", "summary", "lesson"]
    ),
}
COPIED = "sprites effects statuses items quests monsters goods sites spells materials cave_fixtures cave_creatures"
LINES = [{"text": "One."}, {"text": "Two.", "actions": [{"type": "arcana:give_gold", "amount": 5}]}, {"text": "Three."}]


@pytest.fixture(scope="module")
def sittings(tmp_path_factory):
    """The game with and without a mod that has one of each, where the record of a kind is named like that kind."""
    mods = tmp_path_factory.mktemp("mods")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREEHEARTS_HOME", str(tmp_path_factory.mktemp("home")))
        shorten(mods)
        absent = Play(None, mods, strict=True)
        content = absent.game.content
        data = {kind: [{"id": kind, "extends": next(iter(content[kind]))}] for kind in COPIED.split()}
        for type in ("passive", "active", "ultimate"):
            like = next(id for id, skill in content["skills"].items() if skill.type == type)
            data.setdefault("skills", []).append({"id": type, "extends": like})
        visitor = next(id for id, one in content["residents"].items() if one.visits_by)
        data |= {
            "maps": [{"id": "maps", "extends": content["chapters"][CHAPTER].rooms[0].interiors[0]}],
            "lions": [{"id": "lions", "extends": "edengo:galbi"}],
            "people": [{"id": id, "extends": "edengo:pum"} for id in ("friend", "guest")],
            "regions": [{"id": "regions", "extends": "edengo:act_1", "act": 9}],
            "tasks": [{"id": "tasks", "region": "edengo:act_1", "optional": True}],
            "reactions": [{"id": "reactions", "a": "materials", "b": "alchemy:oil", "change": "alchemy:water"}],
            "furnishings": [{"id": id} for id in ("seen", "unseen")],
            "residents": [{"id": "residents", "extends": visitor, "when": []}],
            "dialogues": [{"id": id, "lines": LINES} for id in ("first", "second")],
        }
        needs = "".join(f'{id} = "*"\n' for id in ("arcana", "edengo", "alchemy", "hub", "endings"))
        write_mod(mods, "each", data, manifest=f"[requires]\n{needs}")
        return Play(None, mods, strict=True), absent


def sit(play, snapshot=None, scene=None):
    stored = Snapshot.model_validate_json(snapshot.model_dump_json()) if snapshot else Snapshot(seed=1)
    play.driver = None
    play.game = resume(play.build._rules, play.shell, stored, scene)
    return play


def mentions(value, path=""):
    """All that names the mod, or is kept under such a name."""
    if isinstance(value, dict):
        return [
            found
            for key, inner in value.items()
            for found in ([(path, key, json.dumps(inner))] if "each:" in key else mentions(inner, f"{path}.{key}"))
        ]
    if isinstance(value, list | tuple):
        return [found for inner in value for found in mentions(inner, path)]
    return [(path, value)] if isinstance(value, str) and "each:" in value else []


def in_the_hub(game):
    hub = game.state(HubState)
    hub.furnished, hub.lions_due, hub.visitors = ["each:seen"], ["each:lions"], ["each:residents"]
    hub.arriving = dict.fromkeys(("each:unseen", "each:lions", "each:residents"), 20)
    garden(game).lions["each:lions"] = Bond()
    game.state(StoryState).set_flag("each:flag", True)


def in_the_kingdom(game):
    state = game.state(ArcanaState)
    state.passives, state.skills, state.ultimate = ["each:passive"], ["each:active"], "each:ultimate"
    state.slots, state.quick_items, state.run.offer = ["each:active"], ["each:items", None], ["each:passive"]
    state.bag, state.equipped, state.quests = {"each:items": 1}, {"weapons": "each:items"}, {"each:quests": "active"}
    state.last, state.run.drawn = Result("defeated", CHAPTER, "each:monsters"), {"each:monsters": 1}
    state.run.hero.statuses["each:statuses"] = Ailment(100)
    game.state(WorldState).stamps.append(("each:maps", 2, 40))
    game.spawn("each:monsters", game.player.position, 5)


def in_the_garden(game):
    state, (x, y) = garden(game), game.player.position
    state.companions["each:friend"], state.lions["each:lions"] = Bond(), Bond()
    state.escort, state.lions_met = ["each:friend"], ["each:lions"]
    state.lion, state.guest = Mote(x, y, "each:lions"), Guest("each:guest", -10_000, 1)
    state.bag["each:goods"], state.sites["each:sites"], state.plots["each:regions"] = 2, 0.5, Plot()
    state.tasks["each:tasks"], state.look.accessory = Progress("doing"), "each:sprites"
    state.plots[game.scene].drops.append(Mote(x + 150, y, "each:goods"))


def in_the_depths(game):
    state, (x, y) = game.state(AlchemyState), game.player.position
    state.wand = ["each:spells", *[None] * 5]
    state.sample = Sample("each:materials", "alchemy:oil", "alchemy:water", "alchemy:upper", 3)
    state.offer = [Candidate(state.sample)]
    state.run.lairs.append(Thing("each:cave_creatures", x, y))
    state.run.fixtures = [Thing("each:cave_fixtures", x, y)]
    matter_of(game).fill(Rect.from_edges(x + 90, y + 90, x + 99, y + 99), "each:materials")
    game.spawn("each:cave_creatures", (x, y), 5)


STAGES = {"hub:room": in_the_hub, CHAPTER: in_the_kingdom, "edengo:act_1": in_the_garden}
STAGES["alchemy:expedition"] = in_the_depths


def kept(snapshot):
    whole = snapshot.model_dump()
    # Which tasks are open, and when each arrival has its turn, are worked out anew.
    derived = (".edengo.fields.active", ".hub.fields.arriving")
    named = [found for found in mentions(whole["plugins"]) if found[0] not in derived]
    return sorted(named), sorted(mentions([*whole["entities"], *whole["shelved"]]))


def staged(present, scene):
    STAGES[scene](sit(present, scene=scene).step(2).game)
    present.game.state(StoryState)
    return present.game.snapshot()


@pytest.mark.parametrize("scene", STAGES)
@pytest.mark.long
def test_one_of_each_waits_for_its_mod(sittings, scene):
    present, absent = sittings
    before = after = staged(present, scene)
    for _ in range(2):
        sit(absent, after)
        for _ in range(12):
            assert not any("lion" in text.lower() and scene == "hub:room" for text in absent.texts())
            absent.read_on().step(60)
        for panel in PANELS.get(scene, ()):
            absent.game.open(panel)
            absent.texts()
            absent.game.close()
        after = absent.game.snapshot()
        assert kept(after) == kept(before)
    game = sit(present, after).game
    assert (game.scene, game._shelved, kept(game.snapshot())) == (scene, {}, kept(before))
    present.read_on().step(600 if scene == "hub:room" else 30).texts()
    assert game.state(HubState).lions_due == [] or scene != "hub:room"
    assert scene != CHAPTER or ("each:maps", 2, 40) in current_grid(game).key[1]


@pytest.mark.parametrize(
    ("scene", "bot"), [(CHAPTER, "arcana:story"), ("edengo:act_1", "edengo:story"), ("alchemy:expedition", "random")]
)
@pytest.mark.long
def test_play_goes_on_among_what_an_absent_mod_had_in_the_air(sittings, scene, bot):
    present, absent = sittings
    staged(present, scene)
    game, (x, y) = present.game, present.game.player.position
    show_effect(game, "each:effects", x, y)
    if scene == CHAPTER:
        game.state(ArcanaState).run.hero.mode, game.state(ArcanaState).run.hero.skill = "acting", "each:active"
    elif run := game.state(AlchemyState).run:
        run.missiles = [Missile(x, y, 9, 0, 9, game.player.uid, "each:spells", "#ffffff", load=["each:spells"])]
    else:
        state = garden(game)
        state.chore, state.subject = Chore("play", "each:friend", x, y), "each:friend"
        state.news = [News("edengo.news.got", "goods", "each:goods")]
        state.bubbles = [Bubble("each:friend", "each:first", 0, state.clock)]
    sit(absent, game.snapshot()).use_bot(bot)
    for _ in range(40):
        absent.step(20).texts()
    assert absent.game.player.position != (x, y)


def test_a_dialogue_goes_on_from_its_line_and_the_next_follows(sittings):
    present, absent = sittings
    for id in ("each:first", "each:second"):
        talk((present if id == "each:second" else sit(present)).game, id)
    present.tap().tap()
    assert not sit(absent, present.game.snapshot()).step(3).game.paused
    talk(absent.game, "hub:clock")
    sit(absent, absent.read_on().game.snapshot()).step(3)
    story, state = sit(present, absent.game.snapshot()).game.state(StoryState), present.game.state(ArcanaState)
    assert ("Two." in present.texts(), state.gold, story.heard) == (True, 5, {"each:first": 1, "hub:clock": 1})
    present.read_on()
    assert (state.gold, story.heard["each:second"], story.waiting) == (10, 1, [])


def test_filling_one_slot_keeps_the_absent_spell_in_another(sittings):
    game = sit(sittings[1], staged(sittings[0], "alchemy:expedition")).game
    game.state(AlchemyState).slot = 1
    wand_editor._fill(game, 0)
    assert game.state(AlchemyState).wand[:2] == ["each:spells", next(iter(game.content["spells"]))]


def test_an_absent_sample_is_not_spent_on_the_next_expedition(sittings):
    play = sit(sittings[1], staged(sittings[0], "alchemy:expedition"))
    play.game.go("alchemy:expedition")
    state = play.step(3).read_on().game.state(AlchemyState)
    assert (state.sample and state.sample.a, state.run.line) == ("each:materials", None)


def test_an_absent_guest_does_not_stop_the_next_invitation(sittings):
    game = sit(sittings[1], staged(sittings[0], "edengo:act_1")).game
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(guests, "next_guest", lambda game: game.content["people"]["edengo:pum"])
        guests._invite(game)
    assert garden(game).guest.person == "edengo:pum"


@pytest.mark.long
def test_cells_wait_in_sight_through_saves_and_other_palettes(mods):
    for id, state in (("ash", "powder"), ("brine", "liquid"), ("clay", "solid")):
        write_mod(mods, id, {"materials": [{"id": id, "name": id, "state": state}]}, manifest=NEEDS_ALCHEMY)
    play = Lab(mods, without=(*OTHER_REALMS, "ash"))
    for id, left in (("brine:brine", 40), ("clay:clay", -80)):
        play.matter.fill(Rect.from_edges(play.x + left, play.floor - 90, play.x + left + 40, play.floor - 50), id)
    middle = (play.x + 60, play.floor - 70)

    def cells():
        matter = matter_of(play.game)
        return [
            np.argwhere(matter.cells & 0xFF == matter.laws.index.get(id, -1)).tolist()
            for id in ("brine:brine", "clay:clay")
        ]

    before = cells()
    for without in (("brine", "ash"), ("brine", "clay"), ("brine", "clay"), ("brine", "clay", "ash")):
        play = Play(None, mods, without=(*OTHER_REALMS, *without), snapshot=play.game.snapshot(), strict=True)
        play.step(30).texts()
        assert (cells(), len(before[0]) > 400) == (before, True)
    matter = matter_of(play.game)
    assert (matter.is_ground(*middle), matter.laws.ramps[matter.laws.index["brine:brine"]].any()) == (True, True)
    play = Play(None, mods, without=OTHER_REALMS, snapshot=play.game.snapshot(), strict=True)
    assert (cells(), matter_of(play.game).is_liquid(*middle)) == (before, True)
    assert not matter_of(play.step(120).game).is_liquid(*middle)


@pytest.mark.parametrize("act", range(2, 8))
def test_no_activity_waits_for_or_draws_someone_absent(sittings, act):
    def shown(*strangers):
        game = sit(sittings[1], scene=f"edengo:act_{act}").game
        for id, bonds in zip(strangers, (garden(game).companions, garden(game).lions), strict=False):
            bonds[id] = Bond()
        seen = []
        for task in tasks_of(game, game.scene):
            if activity := task.activity:
                progress = Progress("doing")
                activity.begin(game, progress)
                activity.draw(game, Frame(), progress)
                seen.append((task.id, activity.marks(game, progress)))
        return seen

    assert shown("each:friend", "each:lions") == shown()


def test_a_task_that_an_absent_mod_had_reshaped_goes_on_where_it_was(mods):
    lean, play = ("arcana", "alchemy"), Play("edengo:act_1", without=("arcana", "alchemy"))
    task = next(one for one in tasks_of(play.game, "edengo:act_1") if hasattr(one.activity, "lights"))
    patch = {"kind": "tasks", "id": task.id, "set": {"after": [], "when": [], "intro": None}}
    write_mod(mods, "early", {"patches": [patch]}, manifest='[requires]\nedengo = "*"')
    lights = task.activity.model_dump(mode="json")["lights"]
    patch = {"kind": "tasks", "id": task.id, "set": {"activity.lights": lights + lights[:1]}}
    write_mod(mods, "more", {"patches": [patch]}, manifest='[requires]\nedengo = "*"')
    play = Play("edengo:act_1", mods, without=lean).read_on().step(200)
    played = garden(play.game).tasks[task.id]
    played.motes[0].state = played.motes[1].state = 1
    assert (played.stage, len(played.motes)) == ("doing", len(lights) + 1)
    play = Play(None, mods, without=(*lean, "more"), snapshot=play.game.snapshot()).step(5)
    assert len(garden(play.game).tasks[task.id].motes) == len(lights)
    play = Play(None, mods, without=lean, snapshot=play.game.snapshot())
    assert garden(play.game).tasks[task.id] == played


def test_a_cave_with_no_room_for_stand_ins_waits_whole(mods):
    for id in ("these", "those"):
        many = [{"id": f"no_{n}", "name": "Stone", "state": "solid"} for n in range(200)]
        write_mod(mods, id, {"materials": many}, manifest=NEEDS_ALCHEMY)
    play = Lab(mods, without=(*OTHER_REALMS, "those"))
    for n in range(200):
        play.matter.fill(Rect(play.x - 200 + 2 * n, play.floor - 90, 2, 2), f"these:no_{n}")
    before = matter_of(play.game).cells & 0xFF
    play = Play(None, mods, without=(*OTHER_REALMS, "these"), snapshot=play.game.snapshot()).step(3)
    play = Play(None, mods, without=(*OTHER_REALMS, "those"), snapshot=play.game.snapshot())
    assert (matter_of(play.game).cells & 0xFF == before).all()
