"""The nightly reckoning."""

import pytest

from garden import Garden
from threehearts_edengo.rules import bonds
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.state import Bond
from threehearts_story import StoryState
from threehearts_world import on_screen

KEEPERS = ("edengo:godeum", "edengo:jeomul")
DUSK = 0.63


def at_camp(*people, scene="edengo:act_1", **options):
    play = Garden(scene, **options).at_leisure().stand_at(12, 30).with_company()
    play.state.companions = {id: Bond(level=3) for id in people}
    return play.step()


def reckonings(play):
    return {id: times for id, times in play.game.state(StoryState).heard.items() if ":reckoning_" in id}


@pytest.mark.parametrize(
    ("lang", "line"),
    [("en", "Gathered light, {}. Soil, 41. I counted twice."), ("ko", "누적빛 {}, 토양 41. 두 번 세었습니다.")],
)
def test_at_dusk_the_two_come_over_and_read_out_the_true_totals(lang, line):
    play = at_camp(*KEEPERS, lang=lang)
    play.state.soil = 41.7
    assert reckonings(play.step(30)) == {}
    play.state.days = DUSK
    play.until(lambda: [bubble.speaker for bubble in play.state.bubbles] == [KEEPERS[0]], 900).step(10)
    assert line.format(bonds.gathered_light(play.game)) in play.texts()
    assert all(on_screen(play.game, *body_of(play.game, id).position) for id in KEEPERS)
    assert (play.game.paused, play.state.escort, play.state.soil) == (False, [], 41.7)


def test_each_night_has_one_reckoning_in_new_words_and_then_the_two_go_back():
    play = at_camp(*KEEPERS)
    for night in range(3):
        play.state.days = night + DUSK
        play.until(lambda: any(bubble.idle for bubble in play.state.bubbles), 600).state.bubbles = []
        assert (list(reckonings(play.step(30)).values()), play.state.reckoners) == ([1] * (night + 1), [])


@pytest.mark.parametrize(("people", "scene"), [(KEEPERS[1:], "edengo:act_1"), (KEEPERS, "edengo:act_6")])
def test_there_is_none_without_godeum_or_at_the_ferry_which_has_its_own(people, scene):
    play = at_camp(*people, scene=scene)
    play.state.days = DUSK
    assert (reckonings(play.step(30)), play.state.reckoners) == ({}, [])
