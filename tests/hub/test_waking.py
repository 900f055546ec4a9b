import pytest

from layout import text_problems
from person import Person
from support import ONLY_THE_HUB, Play
from threehearts import VIEW_WIDTH, Button
from threehearts_hub import Door, door_position
from threehearts_hub.state import HubState
from threehearts_world import TILE, current_grid
from threehearts_world.terrain import CHUNK, Terrain

QUIET = ("endings", "music", "devtools")


def is_waking(play):
    return play.game.state(HubState).waking is not None


def test_begin_starts_the_waking_and_continue_does_not():
    person = Person(profile="new", without=ONLY_THE_HUB)
    person._show_title()
    assert is_waking(person.choose("Begin").keys("enter"))  # A double press does not skip it.
    assert not is_waking(person.wait(30).keys("enter"))
    person._show_title()
    assert not is_waking(person.choose("Continue").wait(2))
    person.close()


@pytest.mark.parametrize("lang", ["en", pytest.param("ko", marks=pytest.mark.long)])
def test_it_lasts_twenty_seconds_and_says_what_lies_behind_each_door_as_the_doors_then_do(lang):
    play = Play(lang=lang, without=QUIET).step(1, Button.BEGIN)
    doors, said = play.game.content.of(Door).values(), set()
    for _ in range(20):
        assert is_waking(play)
        said.update(play.step(60).texts())
        assert text_problems(play.game.draw()) == []
    beats = play.game.content["hub_tuning"]["hub:room"].waking
    assert not is_waking(play)
    assert {door.promise for door in doors} | {beat.words for beat in beats if beat.words} <= said
    assert play.game.text("hub.first_aim") in play.texts()
    for door in doors:
        play.game.player.position = door_position(play.game, door.id)
        assert door.promise in play.step(30).texts()
        assert text_problems(play.game.draw()) == []


def test_nobody_else_is_held_up_and_a_step_ends_it():
    play = Play(without=ONLY_THE_HUB)
    start = play.game.player.x
    assert play.step(1, x=1).game.player.x > start
    assert is_waking(play.step(1, Button.BEGIN).step(30).tap(Button.PAUSE).tap(Button.PAUSE))
    assert not is_waking(play.step(1, x=1))


def test_the_wall_reaches_both_edges_of_the_view_and_runs_on_past_them():
    play = Play(without=ONLY_THE_HUB)
    grid = current_grid(play.game)
    for x in (4 * TILE, 36 * TILE):
        play.game.player.position = x, 10 * TILE
        assert play.step(90).game.draw().camera[0] == grid.width * TILE - VIEW_WIDTH
    terrain, wall = Terrain(play.game.content, grid), slice(4 * TILE, 6 * TILE)
    for beyond in (-1, grid.width // CHUNK):
        assert (terrain.paint(beyond, 0)[wall] == terrain.paint(0, 0)[wall]).all()
