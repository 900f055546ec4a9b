import re

import pytest

from support import ONLY_THE_HUB, ROOT, Play, build, status, write_mod
from threehearts import Button, Frame, Layer
from threehearts_story import StoryState, is_staged, stage, talk
from threehearts_world import TILE, WorldState, current_grid

HUB = '[requires]\nhub = "*"\nmusic = "*"'
EXAMPLE = re.search(r"```json\n(.*?)```", (ROOT / "docs/staging.md").read_text(encoding="utf-8"), re.DOTALL)[1]
WITHOUT = tuple(id for id in ONLY_THE_HUB if id != "music")


def flag(name):
    return [{"type": "set_flag", "name": name}]


LINES = ({"text": "One."}, {"text": "Two.", "actions": flag("two")})


def scene(*beats, lines=LINES, **fields):
    return {
        "dialogues": [{"id": "d", "lines": list(lines)}],
        "stagings": [{"id": "s", "dialogue": "d", "beats": list(beats), **fields}],
    }


def begun(mods, data, dialogue="play:d", **options):
    write_mod(mods, "play", data, manifest=HUB)
    play = Play("hub:room", mods, without=WITHOUT, **options).step(30)
    talk(play.game, dialogue)
    return play


def story(play):
    return play.game.state(StoryState)


def music(play):
    play.game.draw()
    return {id for id, volume in play.shell.loops.items() if volume}


def test_the_example_in_the_docs_plays_beat_by_beat_and_goes_on_the_same_from_a_save(mods):
    play = begun(mods, EXAMPLE, "play:reunion")
    start = play.game.player.position
    for _ in range(20):
        play.tap()
    assert story(play).current is None, "presses do not cut a silence short"
    play.until(lambda: story(play).current, 200)
    frame = play.game.draw()
    assert (frame.zoom, music(play)) == (2, {"music:still_room"})
    assert play.game.state(WorldState).camera_x == pytest.approx(start.x + TILE)
    assert [shape.x for shape in frame.layers[Layer.ACTORS] if getattr(shape, "animation", "") == "idle_side"] == [
        round(start.x),
        start.x + 4 * TILE,
    ]
    assert play.tap().tap().step(200).texts()[-1] == "Go to them"
    saved = Play(None, mods, without=WITHOUT, snapshot=play.tap().step(30).game.snapshot())
    assert start.x < play.game.player.x < start.x + 3 * TILE
    assert saved.read_on().game.digest() == play.read_on().game.digest()
    assert (play.game.player.x, story(play).flags) == (start.x + 3 * TILE, ["play:reunited"])
    assert (play.game.draw().zoom, "music:hub" in music(play), play.game.state(WorldState).roles) == (1, True, {})


def test_bystanders_and_the_interface_leave_and_a_cue_takes_the_music(mods):
    play = begun(mods, scene({"music": "music:title", "seconds": 5}))
    world, drawn = play.game.state(WorldState), Frame()
    play.step(40)
    assert (world.bystanders, music(play)) == (0, {"music:title", "music:still_room"})
    drawn.text("Gold: 5", 0, 0)
    play.game.hook.on_draw(game=play.game, frame=drawn)
    assert Frame.Label not in map(type, drawn.layers[Layer.SCREEN])
    assert (play.read_on().game.state(WorldState).bystanders, story(play).flags) == (1, ["play:two"])


def test_a_skip_leaves_behind_all_that_the_scene_would_and_stops_at_a_choice(mods):
    lines = [
        {"text": "One.", "actions": flag("one")},
        {"text": "Well?", "choices": [{"text": "Yes"}]},
        {"text": "End."},
    ]
    beats = {"seconds": 9, "lines": "rest"}, {"seconds": 9, "player": {"at": [1, 0]}, "actions": flag("last")}
    play = begun(mods, scene(*beats, lines=lines))
    start = play.game.player.x
    play.step(5).tap(Button.PAUSE).choose("Skip this scene")
    assert (story(play).current.line, story(play).flags) == (1, ["play:one"])
    play.tap().tap().tap(Button.PAUSE).choose("Skip this scene")
    assert (play.game.panels, story(play).flags, play.game.player.x) == ([], ["play:last", "play:one"], start + TILE)


def test_an_edit_shows_at_once_and_a_removed_staging_leaves_its_dialogue(mods):
    play = begun(mods, scene({"camera": {"zoom": 2}, "seconds": 60})).step(40)
    write_mod(mods, "play", scene({"camera": {"zoom": 3}, "seconds": 60}), manifest=HUB)
    play.reload(edited=True)
    assert play.step().game.draw().zoom == 3
    write_mod(mods, "play", scene() | {"stagings": []}, manifest=HUB)
    play.reload(edited=True)
    assert (play.step(2).game.draw().zoom, story(play).current.line, is_staged(play.game)) == (1, 0, False)
    assert (story(play.read_on()).flags, play.game.state(WorldState).bystanders) == (["play:two"], 1)


def test_a_mark_in_a_wall_does_not_keep_the_player_and_at_home_the_way_out_ends_it(mods):
    play = begun(mods, scene({"player": {"at": [900, 0]}, "seconds": 1}))
    start = play.game.player.position
    assert play.read_on().game.player.position == start
    assert (stage(play.game, "play:s"), stage(play.game, "play:s")) == (True, False)
    play.step(40).game.return_home()
    assert (play.step(2).game.panels, story(play).put_off, story(play).performance) == ([], {}, None)
    assert current_grid(play.game).fits(*play.game.player.position, 4)


def test_mistakes_are_told_at_load(mods):
    mistakes = {
        "a": (scene({"marks": {"nobody": {}}}), '"a:nobody" is the id of no record'),
        "b": (scene({"lines": 1}, dialogue=None), "there are no lines to read"),
        "c": (scene({"music": "music:hubb"}), 'Did you mean "music:hub"?'),
    }
    for id, (data, _) in mistakes.items():
        write_mod(mods, id, data, manifest=HUB)
    built = build(mods, without=WITHOUT)
    assert [id for id, (_, words) in mistakes.items() if words not in status(built, id).reason] == []
