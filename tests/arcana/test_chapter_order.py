"""A mod's chapter before, between or after the kingdom's."""

import pytest

from support import NOT_THE_KINGDOM, Play, write_mod
from threehearts_arcana import ArcanaState
from threehearts_arcana.rules.progress import begin_again, chapter_ahead, current_chapter, open_chapters
from threehearts_arcana.rules.rooms import _room_won
from threehearts_arcana.rules.run_outcomes import end_run
from threehearts_arcana.rules.waves import draw_monster
from threehearts_story import StoryState
from threehearts_world import current_grid

OURS = [f"arcana:chapter_{number}" for number in range(1, 7)]


def copy(id, number, of=1, **fields):
    return {"id": id, "extends": f"arcana:chapter_{of}", "number": number, "name": id, **fields}


@pytest.fixture
def play(mods):
    own = {"id": "own", "extends": "arcana:flame_spirit", "chapter": None}
    chapters = [copy("first", 0.5), copy("a", 1.5, of=2, monsters=["own"]), copy("late", 5.5, of=6), copy("last", 6.5)]
    write_mod(mods, "one", {"chapters": chapters, "monsters": [own]})
    write_mod(mods, "two", {"chapters": [copy("b", 1.5)]})
    return Play(None, mods, without=NOT_THE_KINGDOM)


def opened(game):
    return [chapter.id.partition(":")[2].removeprefix("chapter_") for chapter in open_chapters(game)]


def enter(play, id):
    play.game.panels.clear()
    play.game.go(id)
    return play.step(2).game


def win(play, id=None):
    game = enter(play, id) if id else play.game
    run = game.state(ArcanaState).run
    _room_won(game, current_grid(game), run, game.content["chapters"][run.chapter].rooms[-1])
    end_run(game, "cleared")
    return enter(play, "hub:room")


def test_the_way_leads_through_each_in_turn_and_only_ours_tell_the_story(play):
    game, way = play.game, []
    state = game.state(ArcanaState)
    while game.scene == "hub:room":
        ahead = chapter_ahead(game)
        if ahead.number == 1.5:
            assert (opened(game), current_chapter(game)) == (["first", "1", "a", "b"], 2)
        win(play, ahead.id)
        way.append((ahead.name if ahead.id not in OURS else ahead.number, len(state.hearts)))
    assert way[:5] == [("first", 0), (1, 0), ("a", 0), ("b", 0), (2, 1)]
    assert ([step for step, _ in way[5:]], game.scene) == ([3, 4, 5, "late", 6], "endings:ending")
    assert chapter_ahead(game).id == "one:last"
    begin_again(game)
    assert opened(game) == ["first"]


def test_one_that_is_added_behind_the_player_shuts_nothing(play):
    game = play.game
    game.state(ArcanaState).cleared = OURS[:3]
    assert (opened(game), chapter_ahead(game).id) == (["first", "1", "a", "b", "2", "3", "4"], OURS[3])
    game.state(ArcanaState).cleared = list(OURS)
    game.state(StoryState).flags.append("arcana:first_night_unlocked")
    assert (opened(game)[-3:], current_chapter(game)) == (["6", "last", "first_night"], 6)


def test_a_door_to_one_far_ahead_opens_nothing(play):
    game = win(play, "one:late")
    assert (opened(game), current_chapter(game), game.state(StoryState).flags) == (["first"], 1, [])


def test_a_save_keeps_its_progress_as_the_mods_come_and_go(play, mods):
    play.game.state(ArcanaState).cleared = [OURS[0], "one:a"]
    assert "2" not in opened(play.game)
    without = Play(snapshot=play.game.snapshot(), without=NOT_THE_KINGDOM)
    assert opened(without.game) == ["1", "2"]
    back = Play(None, mods, snapshot=enter(without, OURS[1]).snapshot(), without=NOT_THE_KINGDOM)
    assert back.game.scene == OURS[1]
    state = win(back).state(ArcanaState)
    assert (state.cleared, state.hearts, chapter_ahead(back.game).id) == ([*OURS[:2], "one:a"], [1], OURS[2])


def test_each_has_its_heading_and_its_monsters(play):
    expected = {"one:first": ("Prologue", {1}), "one:a": ("Interlude", {None}), "one:last": ("Epilogue", {6})}
    for id, (heading, chapters) in expected.items():
        game = enter(play, id)
        assert heading in play.step(25).texts()
        drawn = [draw_monster(game, game.state(ArcanaState).run, "normal") for _ in range(9)]
        assert {game.content["monsters"][id].chapter for id in drawn} == chapters
    assert repr(game.content["chapters"][OURS[0]].model_dump(mode="json")["number"]) == "1"
