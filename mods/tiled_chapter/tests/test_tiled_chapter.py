import pytest

from threehearts_arcana import ArcanaState

CHAPTER = "tiled_chapter:observatory"


@pytest.mark.long
def test_a_bot_wins_it_with_what_the_first_chapter_gives(start_game):
    play = start_game(CHAPTER)
    play.use_bot("arcana:story")
    play.until(lambda: play.game.outcome)

    state = play.game.state(ArcanaState)
    assert (play.game.outcome, state.cleared) == ("cleared", ["arcana:chapter_1", CHAPTER])
    assert "tiled_chapter:one_more_minute" in state.skills
    beaten = {event.entity.id.partition(":")[2] for event in play.heard("on_death")}
    assert beaten == {"stray_star", "loose_cog", "name_moth", "overdue_comet", "orrery"}
