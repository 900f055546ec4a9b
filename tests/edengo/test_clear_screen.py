"""What is on the garden's screen can be read, is explained, and hides nobody."""

import itertools
import math

import pytest

from garden import Garden
from threehearts import Frame, Layer
from threehearts_art import INK
from threehearts_edengo.rules import bag, caring, counters, light
from threehearts_edengo.rules.activities.captions import clear_prompt, figure_areas
from threehearts_edengo.rules.feedback import announce
from threehearts_edengo.rules.placing_people import move_everyone
from threehearts_edengo.state import Bond
from threehearts_story import StoryState
from threehearts_ui import open_menu
from threehearts_world import WorldState, current_grid


def labels(play):
    return [one for one in play.game.draw().layers[Layer.SCREEN] if type(one) is Frame.Label and one.text]


def icons(play):
    return {getattr(one, "id", "") for one in play.game.draw().layers[Layer.SCREEN]}


@pytest.fixture(scope="module")
def sky():
    return Garden("edengo:act_7").at_leisure().step(20)


def test_a_counter_comes_with_its_explanation_one_at_a_time():
    play = Garden("edengo:act_0").at_leisure()
    play.game.panels.clear()
    assert not {"edengo:ui_mam", "edengo:ui_soil", "edengo:ui_light"} & icons(play.step(30))
    play.state.mam, play.state.soil, play.state.news = 5, 9, []
    assert ({"edengo:ui_mam", "edengo:ui_soil"} & icons(play.step(15))) == {"edengo:ui_mam"}
    assert any(one.text.startswith("This is 맘") for one in labels(play))
    play.state.mam = 0
    play.until(lambda: counters.being_explained(play.game) == "soil", 1500)
    assert {"edengo:ui_mam", "edengo:ui_soil"} <= icons(play)
    assert "edengo:ui_light" not in icons(play)


def test_one_who_is_far_along_has_every_counter_and_no_lesson(sky):
    assert (
        {"edengo:ui_mam", "edengo:ui_soil", "edengo:ui_light"} <= icons(sky),
        counters.being_explained(sky.game),
    ) == (True, None)


def test_a_prompt_covers_nobody_wherever_they_stand(sky):
    game, (x, y) = sky.game, sky.game.player.position
    bystander = game.spawn("edengo:on", (x, y))
    for bystander.x, bystander.y in itertools.product(
        range(int(x) - 40, int(x) + 41, 20), range(int(y) - 60, int(y) + 40, 8)
    ):
        frame = game.draw()
        area = clear_prompt(game, frame, "Hold to water", x + 16, y, 42)
        assert not any(map(area.overlap, figure_areas(game, frame)[-1:]))
    game.despawn(bystander)


def test_no_more_than_two_pieces_of_news_show_at_once(sky):
    for person in ("on", "pum", "dodum", "meari"):
        announce(sky.game, "edengo.news.joined", "people", f"edengo:{person}")
    assert sum("walks with you" in one.text for one in labels(sky)) == 2
    sky.state.news = []


def test_the_rewards_of_one_piece_of_work_do_not_overlap(sky):
    world = sky.game.state(WorldState)
    world.popups = []
    light.give_light(sky.game, 45, *sky.game.player.position, 12)
    first, second = world.popups
    assert abs(first.y - second.y) >= 11 or abs(first.x - second.x) >= 44


def test_a_regions_name_and_subtitle_have_a_dark_ground(sky):
    sky.game.state(WorldState).clock = 80
    shapes = sky.game.draw().layers[Layer.SCREEN]
    index = next(index for index, one in enumerate(shapes) if getattr(one, "text", "").startswith("Act 7"))
    frame = Frame()
    frame.rect(0, 0, 1, 1, INK, 0.16)
    veils = [one for one in shapes[:index] if one.color == frame.layers[Layer.SCREEN][0].color]
    assert 0.84 ** len(veils) < 0.3


@pytest.mark.parametrize(("panel", "reading"), [("edengo:album", "Jeong Jilseo"), ("edengo:heart", "Ppyojogi")])
def test_english_cards_give_the_reading_under_the_name(sky, panel, reading):
    open_menu(sky.game, panel)
    assert reading in [one.text for one in labels(sky)]
    sky.game.close()


def test_those_who_rest_in_the_sky_village_do_not_crowd_one_another(sky):
    move_everyone(sky.game, current_grid(sky.game), at_once=True)
    resting = [
        one.position for one in sky.game.entities.values() if one.id in sky.state.companions.keys() - sky.state.escort
    ]
    assert len(resting) > 12
    assert min(itertools.starmap(math.dist, itertools.combinations(resting, 2))) >= 24


def test_every_answer_to_a_gift_can_be_heard_and_a_plain_material_is_a_gift_once(sky):
    game, heard = sky.game, sky.game.state(StoryState).heard
    for good in game.content["goods"]:
        bag.give_good(game, good, 9)
    for id, person in game.content["people"].items():
        offered = {good.id for good in caring.giftable(game, id)}
        assert [gift.dialogue for gift in person.gifts if not gift.when and gift.good not in offered] == []
    sky.state.companions.setdefault("edengo:on", Bond())
    caring.give(game, "edengo:on", "edengo:seed")
    assert "edengo:on_gift_seed" in heard
    assert not {"edengo:seed", "edengo:twig"} & {good.id for good in caring.giftable(game, "edengo:on")}
