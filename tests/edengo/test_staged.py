"""The garden's directed scenes, and the poses that they call for."""

import pytest

from garden import Garden
from threehearts import Frame, Layer
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.rules.activities.act_5.line_up import holding
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Look
from threehearts_endings.pictures import Picture, draw_picture
from threehearts_story import Staging, StoryState, is_staged, talk
from threehearts_world import WorldState, tile_middle

POSES = {
    "hands",
    "hands_up",
    "hand",
    "embrace",
    "offer",
    "receive",
    "weep",
    "wave",
    "look",
    "kneel",
    "sit_side",
    "sit_up",
}
GREAT_SCENES = """
    village_first_sit village_on_stays fields_woke alley_kim_wakes alley_bloomed forest_lost forest_together
    forest_dochi_soft hill_sentry_joins ferry_missed ferry_received ferry_aboard ferry_fear ferry_thaw sky_photograph
    sky_told sky_answer school_again
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def content():
    return Garden().game.content


def test_everyone_who_walks_the_path_and_every_layer_of_the_gardener_has_every_pose(content):
    people = {person.sprite for person in content.of(Person).values()}
    layers = {id for id in content["sprites"] if id.startswith(("edengo:gardener", "edengo:wear_"))}
    lacking = {id: POSES - content["sprites"][id].animations.keys() for id in people | layers}
    assert {id: poses for id, poses in lacking.items() if poses} == {}


def test_the_great_scenes_are_staged_and_no_beat_calls_for_a_line_or_a_pose_that_is_not_there(content):
    stagings, wrong = content.of(Staging).values(), []
    assert {f"edengo:{name}" for name in GREAT_SCENES} <= {staging.dialogue for staging in stagings}
    for staging in stagings:
        dialogue = content["dialogues"].get(staging.dialogue)
        called = sum(1 if beat.lines == "rest" else beat.lines for beat in staging.beats)
        if dialogue and not any(following for _, following in dialogue.links()) and called > len(dialogue.lines):
            wrong.append((staging.id, "lines"))
        for beat in staging.beats:
            sprites = {id: content["people"][id].sprite for id in beat.marks if id in content["people"]}
            marks = [(sprites[id], beat.marks[id]) for id in sprites] + [("edengo:gardener", beat.player)]
            poses = ((sprite, mark.pose.partition("_")[0]) for sprite, mark in marks if mark and mark.pose)
            drawn = {
                sprite: {name.partition("_")[0] for name in content["sprites"][sprite].animations}
                for sprite, _ in marks
            }
            wrong += [(staging.id, pose) for sprite, pose in poses if pose not in drawn[sprite]]
    assert wrong == []


def test_a_staged_scene_brings_in_its_cast_hides_the_rest_and_waits_for_one_who_took_the_way_out():
    play = Garden("edengo:act_1").at_leisure().with_company("yeomyeong", "deulkkot", "dodum")
    talk(play.game, "edengo:village_on_stays")
    story = play.game.state(StoryState)
    play.until(lambda: story.current, 300).tap().tap()

    def people():
        shapes = play.game.draw().layers[Layer.ACTORS]
        return {
            one.id: one.animation
            for one in shapes
            if type(one) is Frame.Sprite and one.id in play.game.content["people"]
        }

    seen = people()
    assert (set(seen), seen["edengo:on"]) == ({"edengo:on", "edengo:meari", "edengo:deulkkot"}, "bowed_down")
    play.game.return_home()
    assert (play.step(2).game.panels, play.game.state(WorldState).roles) == ([], {})
    play.game.go("edengo:act_1")
    assert (is_staged(play.step(3).game), story.current.line, people()) == (True, 1, seen)
    assert position_of(play.game, "edengo:on") == tile_middle(18, 31)
    assert (play.read_on().game.panels, story.put_off, story.heard["edengo:village_on_stays"]) == ([], {}, 1)


def test_in_the_line_a_hand_goes_to_each_side_that_has_a_neighbour():
    cells = [(0, 0), (1, 0), (2, 1), (5, 0)]
    assert [holding(cell, cells) for cell in cells] == [
        ("hand", "right"),
        ("hands", "down"),
        ("hand", "left"),
        (None, "down"),
    ]


def test_the_ending_shows_the_players_own_gardener_and_the_corner_where_they_made_most():
    play = Garden("edengo:act_2")
    play.state.look = Look(hair="#ff0000", accessory="edengo:wear_glasses")
    play.state.plots["edengo:act_1"].layout.pieces |= {"18,27": "edengo:beehive", "20,27": "edengo:beehive"}
    pictures = {id: one for id, one in play.game.content.of(Picture).items() if id.startswith("endings:circle_")}
    shown = {}
    for id, picture in pictures.items():
        draw_picture(play.game, frame := Frame(), picture, 20, {})
        shown[id] = [one for one in frame.layers[Layer.GROUND] if type(one) is Frame.Sprite]
        assert "edengo:wear_glasses" in {one.id for one in shown[id]}, id
        assert {one.color[:3] for one in shown[id] if one.id == "edengo:gardener_hair"} == {(1, 0, 0)}
    left, right = (one for one in shown["endings:circle_garden"] if one.id == "edengo:beehive")
    assert (right.x - left.x, right.y - left.y, 0 < left.x < 576, 0 < left.y < 272) == (64, 0, True, True)
