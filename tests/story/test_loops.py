"""No data may keep the controls from the player."""

import pytest

from support import CHAPTER, NOT_THE_KINGDOM, ONLY_THE_HUB, Play, build, status, write_mod
from threehearts_story import StoryState
from threehearts_world import tile_middle

HUB = '[requires]\nhub = "*"'
FLAG = [{"type": "flag", "name": "x"}]


def says(id, next=None, *choices):
    line = {"text": "Well?", "choices": [{"text": "This", **choice} for choice in choices]}
    return {"id": id, "lines": [line], "next": next}


def errors(mods, *dialogues, **data):
    write_mod(mods, "maze", {"dialogues": dialogues, **data}, manifest=HUB)
    return status(build(mods, without=ONLY_THE_HUB), "maze").errors


@pytest.mark.parametrize(
    ("dialogues", "chain"),
    [
        ([says("a", "a")], "maze:a -> maze:a"),
        ([says("way_in", "a"), says("a", "b"), says("b", "a")], "maze:b -> maze:a -> maze:b"),
        ([says("a", "b"), says("b", None, {"next": "a"}, {"next": "b"})], "maze:b -> maze:b"),
        ([says("a", "a", {}, {"next": "a", "when": FLAG})], "maze:a -> maze:a"),
        ([says("a", None, {}, {"next": "b"}), says("b", "b")], "maze:b -> maze:b"),
    ],
)
def test_a_loop_with_no_way_out_is_refused(mods, dialogues, chain):
    (error,) = errors(mods, *dialogues)
    line = (mods / "maze" / error.file).read_text().splitlines()[error.line - 1]
    assert (error.mod, '"next"' in line, chain in error.message, "Remove" in error.message) == ("maze", *[True] * 3)


@pytest.mark.parametrize(
    "dialogues",
    [
        [says("a", "b"), says("b", None, {"next": "a"}, {})],
        [says("a", "a", {}, {"next": "b", "when": FLAG}), says("b")],
        [says("a", None, {"next": "a", "when": FLAG})],
    ],
)
def test_a_loop_with_a_way_out_loads(mods, dialogues):
    assert not errors(mods, *dialogues)


def test_travel_is_a_way_out(mods):
    leave = {"actions": [{"type": "edengo:go_to", "region": "edengo:act_0"}]}
    write_mod(mods, "maze", {"dialogues": [says("a", "a", {}, leave)]}, manifest='[requires]\nedengo = "*"')
    assert status(build(mods, without=("arcana", "alchemy")), "maze").loaded


def test_a_patch_that_closes_a_loop_is_blamed(mods):
    patches = [{"kind": "dialogues", "id": "hub:clock", "set": {"next": "hub:bookcase"}}]
    patches += [{"kind": "dialogues", "id": "hub:bookcase", "set": {"next": "hub:clock"}}]
    assert ["never ends" in error.message for error in errors(mods, patches=patches)] == [True]


def test_a_resident_whose_news_never_runs_out_calls_once_a_visit(mods):
    topics = [{"dialogue": id, "recurs": True} for id in "ab"]
    bore = {"id": "bore", "map": "hub:room", "position": [12, 12], "calls_within": 900, "topics": topics}
    write_mod(mods, "maze", {"dialogues": [says("a"), says("b")], "residents": [bore]}, manifest=HUB)
    play = Play(None, mods, without=ONLY_THE_HUB, strict=True)
    for visit in (1, 2):
        for _ in range(4):
            play.step().read_on(20)
        assert (play.step(5).game.paused, play.game.state(StoryState).heard) == (
            False,
            {"maze:a": visit, "maze:b": visit},
        )
        play.game.go()


def test_a_find_whose_dialogue_takes_it_away_speaks_once(mods):
    take = {"type": "arcana:take_item", "item": "arcana:promise_ring"}
    map = build(without=NOT_THE_KINGDOM).content["chapters"][CHAPTER].map
    x, y = Play(CHAPTER, without=NOT_THE_KINGDOM).game.player.position
    at = [int(x // 16), int(y // 16)]
    hidden = {"item_id": "arcana:promise_ring", "position": at, "dialogue": "mine"}
    data = {
        "dialogues": [{"id": "mine", "lines": [{"text": "Mine.", "actions": [take]}]}],
        "patches": [{"kind": "maps", "id": map, "append": {"hidden_items": [hidden]}}],
    }
    write_mod(mods, "maze", data)
    play = Play(CHAPTER, mods, without=NOT_THE_KINGDOM, strict=True)
    play.game.player.position = tile_middle(*at)
    assert not play.step().read_on(20).step(5).game.paused
    assert play.game.state(StoryState).heard == {"maze:mine": 1}
