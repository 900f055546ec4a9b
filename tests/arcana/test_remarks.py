"""What the people of the hub say after a defeat."""

import pytest

from support import NOT_THE_KINGDOM, Play
from threehearts_arcana.rules.run_outcomes import settle
from threehearts_arcana.state import Result
from threehearts_hub import present
from threehearts_story import StoryState, has_news, next_topic, talk

EVERYONE = ("met_liliana", "met_elias", "met_volkan")


def hub_with(*flags):
    play = Play(without=NOT_THE_KINGDOM)
    play.game.state(StoryState).flags = [f"arcana:{flag}" for flag in flags]
    hear_the_news(play)
    return play


def hear_the_news(play):
    game, said = play.game, []
    for resident in present(game):
        while has_news(game, resident.topics):
            said.append(next_topic(game, resident.topics))
            assert said.count(said[-1]) == 1
            talk(game, said[-1])
            game.panels.clear()
    return said


def after(play, outcome="defeated", killer=None):
    settle(play.game, Result(outcome, "arcana:chapter_1", killer))
    return hear_the_news(play)


def test_each_of_fifteen_defeats_has_its_own_remark_and_later_ones_take_turns():
    play = hub_with(*EVERYONE)
    said = [after(play) for _ in range(15 + 16)]
    assert [len(remarks) for remarks in said[1:]] == [1] * 30
    assert len({remarks[0] for remarks in said[:23]}) == 23
    assert said[23:] == said[15:23]


@pytest.mark.parametrize("flags", [EVERYONE[:1], EVERYONE[:2], (*EVERYONE, "chose_oblivion")])
def test_every_defeat_gets_a_remark_whoever_is_missing(flags):
    play = hub_with(*flags)
    assert [count for count in range(1, 30) if not after(play)] == []


def test_a_fall_is_not_spoken_of_after_a_run_that_ended_otherwise():
    play = hub_with(*EVERYONE)
    for _ in range(16):
        after(play)
    settle(play.game, Result("defeated", "arcana:chapter_1"))
    assert set(after(play, "fled")) == {"arcana:after_fleeing", "arcana:elias_on_fleeing", "arcana:volkan_on_fleeing"}


def test_each_trap_has_a_hint_of_its_own():
    play = hub_with("met_liliana")
    traps = [id for id, monster in play.game.content["monsters"].items() if monster.fixture]
    hints = {id for trap in traps for id in after(play, killer=trap) if id.startswith("arcana:fell_to_")}
    assert len(hints - {"arcana:fell_to_a_trap"}) == len(traps) > 0
