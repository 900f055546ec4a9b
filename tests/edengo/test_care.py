"""Light, soil, bonds and the everyday chores."""

import math
from itertools import combinations, pairwise

import pytest

from garden import VILLAGE, Garden
from threehearts import Button
from threehearts_edengo.bots import chores, moves
from threehearts_edengo.kinds.lion_growth import alpha_at, size_at, stage_at
from threehearts_edengo.kinds.regions import Site
from threehearts_edengo.rules import bonds, caring, light, lion_companions
from threehearts_edengo.rules.chores import decorating, playing
from threehearts_edengo.rules.placing_people import ELBOW_ROOM
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.view import summoning
from threehearts_world import current_grid, tile_middle, walk_to

FRIEND = "edengo:deulkkot"


@pytest.fixture
def play():
    return Garden().at_leisure().stand_at(26, 21).with_company("deulkkot")


def test_cooperation_follows_the_table(play):
    assert [light.cooperation(play.game, workers) for workers in (1, 2, 3, 4, 5, 24)] == [
        1,
        1.025,
        1.025,
        1.5,
        1.5,
        1.5,
    ]


@pytest.mark.parametrize(
    ("company", "gained"), [((), 100), (("pum",), 102.5), (("pum", "jeomul", "dodum"), 150), (("on", "dodum"), 102.5)]
)
def test_those_at_the_work_set_its_light_and_a_pair_adds_nothing(play, company, gained):
    play.with_company(*company)
    before = play.state.plots[VILLAGE].light
    light.give_light(play.game, 100, *play.game.player.position)
    assert play.state.plots[VILLAGE].light - before == pytest.approx(gained)


def test_light_beyond_a_regions_need_becomes_soil_and_soil_opens_the_next(play):
    play.with_company()
    light.give_light(play.game, 220 + 249, 0, 0)
    assert (play.step(20).state.soil, "edengo:act_2" in play.state.plots) == (249, False)
    light.give_light(play.game, 1, 0, 0)
    assert "edengo:act_2" in play.step(20).state.plots


def test_a_bed_is_sown_watered_and_picked_and_stays_in_flower(play):
    play.state.bag = {"edengo:seed": 1, "edengo:dew": 1}
    play.stand_at(29, 24).tap().tap().step(20, Button.INTERACT).step()
    bed = play.state.plots[VILLAGE].beds["29,25"]
    assert (bed.wet, play.state.bag["edengo:dew"]) == (False, 1)  # Letting go early spills nothing.
    play.step(90, Button.INTERACT).until(lambda: bed.ripe, 1000).tap()
    assert (play.state.bag, bed.blossoms, play.state.mam) == (
        {"edengo:seed": 0, "edengo:dew": 0, "edengo:flower": 1},
        4,
        6,
    )


def test_a_site_takes_its_cost_once_and_keeps_what_was_built(play):
    well = play.game.content.of(Site)["edengo:village_well"]
    play.state.mam, play.state.bag = 9, {"edengo:pebble": 3}
    play.stand_at(19, 16).tap()
    assert (play.state.bag, well.id in play.state.sites) == ({"edengo:pebble": 3}, False)
    assert any("Not enough 맘" in text for text in play.step(10).texts())
    play.state.mam = 10
    half = play.step(180, Button.INTERACT).step(60).state.sites[well.id]
    assert 0.4 < half < 0.7
    assert (play.step(200, Button.INTERACT).state.sites[well.id], play.state.mam) == (1, 0)


def test_talk_play_and_a_gift_give_8_12_and_15(play):
    bond, gains = play.state.companions[FRIEND], []
    for care in ("talk", "talk", "play", "gift"):
        before = bond.points
        body_of(play.game, FRIEND).position = play.game.player.position
        caring.care_for(play.game, FRIEND, care)
        gains.append(bond.points - before)
    assert gains == [8, 0, 12, 15]  # A second talk at once is only a talk.


def test_a_companion_can_be_walked_up_to_and_given_a_gift_with_a_reaction_of_its_own(play):
    gift = play.game.content["people"][FRIEND].gifts[0]
    play.state.bag = {gift.good: 1}
    friend = body_of(play.step(90).game, FRIEND)
    while "edengo:companion" not in play.game.panels:
        play.drive(lambda: moves.use(play.game, friend.position, 12), lambda: play.game.paused)
        if "edengo:companion" not in play.game.panels:
            play.drive(lambda: None, lambda: not play.game.paused)
    play.step().choose("Give").choose(play.game.content["goods"][gift.good].name)
    assert play.game.content["dialogues"][gift.dialogue].lines[0].text in play.texts()
    assert play.state.companions[FRIEND].cares["gift"] == 1


def test_catch_needs_running_and_a_miss_costs_nothing(play):
    playing.begin(play.game, FRIEND)
    assert play.step(900).state.chore.amount == 0
    play.drive(lambda: chores.carry_on(play.game, play.state.chore), lambda: not play.state.chore)
    assert play.state.companions[FRIEND].cares == {"play": 1}


def test_top_levels_need_varied_care_and_open_regions(play):
    lion = "edengo:rati"
    bond, levels = play.with_lion("rati").state.lions[lion], []
    for cares in ({}, {"talk": 9, "gift": 9}, {"talk": 9, "play": 1, "gift": 9}, {"talk": 3, "play": 3, "gift": 3}):
        bond.cares = cares
        bonds.deepen(play.game, lion, 1000)
        levels.append(bond.level)
    assert levels == [2, 2, 4, 4]
    late, levels = Garden("edengo:act_6"), []
    for games in (1, 2, 3):
        late.state.lions[lion].cares = {"talk": 99, "play": games, "gift": 99}
        bonds.deepen(late.game, lion, 1000)
        levels.append(late.state.lions[lion].level)
    assert levels == [4, 6, 10]


def test_the_summoned_lion_grows_faster_and_resting_ones_still_grow(play):
    light.give_light(play.with_lion("rati").with_lion("galbi").game, 20, 0, 0)
    assert play.state.lions["edengo:galbi"].points > play.state.lions["edengo:rati"].points > 0


@pytest.mark.parametrize(
    ("bond", "size", "alpha", "stage"),
    [(1, 0.6, 0.6, "cub"), (4, 1.233, 0.683, "grown"), (7, 1.867, 0.767, "guardian"), (10, 2.5, 0.85, "bloom")],
)
def test_a_lions_size_and_alpha(bond, size, alpha, stage):
    assert (round(size_at(bond), 3), round(alpha_at(bond), 3), stage_at(bond)) == (size, alpha, stage)


def test_a_lion_closes_a_tenth_of_the_gap_each_tick_and_follows_into_the_hub(play):
    lion = play.with_lion("galbi").step(200).state.lion
    start = lion.x
    play.game.player.x += 50
    assert play.step().state.lion.x - start == pytest.approx(5, abs=0.01)
    play.game.go()
    assert "edengo:lion_galbi" in [getattr(item, "id", "") for item in play.step(2).game.draw().layers[1]]


def drawn(play, name):
    return [item for layer in play.game.draw().layers for item in layer if getattr(item, "id", "") == f"edengo:{name}"]


@pytest.mark.parametrize(
    ("tilt", "animation", "bobs"), [(0, "cub", {0}), (0.6, "cub_walk", {3, 4}), (1, "cub_walk", {7})]
)
def test_a_lion_stops_walks_and_runs_with_the_gardener(play, tilt, animation, bobs):
    lion = play.with_company().with_lion("kara").stand_at(20, 20).step(90).step(90, x=tilt).state.lion
    heights = []
    for _ in range(62):
        (sprite,) = drawn(play.step(x=tilt), "lion_kara")
        heights.append(round(lion.y - sprite.y, 3))
    rises = [after > before for before, after in pairwise(heights)]
    assert (sprite.animation, sum(now and not then for now, then in pairwise(rises)) in bobs) == (animation, True)


def test_a_lion_walks_before_it_runs(play):
    lion = play.with_lion("kara").stand_at(20, 20).step(10, x=1).step(90).state.lion
    assert [lion_companions.gait_of(play.step(45, x=1).game, lion) for _ in range(2)] == ["walk", "run"]


def test_a_lion_rises_from_the_chest_as_a_seed_opens_as_a_cub_grows_and_goes_back(play):
    play.with_lion("kara", 10).state.lion, player = None, play.game.player
    lion_companions.summon(play.game, "edengo:kara")
    (low,), (high,) = drawn(play, "light_seed"), drawn(play.step(summoning.FLIGHT_TICKS - 1), "light_seed")
    assert (low.x, player.y > low.y > player.y - 12 > high.y, drawn(play, "lion_kara")) == (player.x, True, [])
    (cub,) = drawn(play.step(summoning.OPEN_TICKS), "lion_kara")
    (grown,) = drawn(play.step(summoning.GROW_TICKS + 1), "lion_kara")
    assert (cub.scale_y / grown.scale_y, drawn(play, "light_seed")) == (pytest.approx(0.6 / 2.5), [])
    lion_companions.summon(play.game, None)
    (far,), (near,) = drawn(play, "light_seed"), drawn(play.step(summoning.FLIGHT_TICKS - 1), "light_seed")
    assert (far.x, near.x) == pytest.approx((grown.x, player.x), abs=0.5)


def test_a_decoration_is_chosen_and_hung_with_the_mouse(play):
    def click(area):
        at = (round(area[0] + area[2] / 2), round(area[1] + area[3] / 2))
        play.step(1, Button.CLICK, pointer=at).step(pointer=at)

    play.state.mam = 4
    laid = decorating.tray(play.stand_at(23, 18).step(120).tap().game, play.state.chore)
    for area in (laid.shapes[3], laid.colors[2], (0, 0, 2, 2)):
        click(area)
    hung = play.state.plots[VILLAGE].decorations["23,17"]
    assert (hung.shape, hung.color, len(laid.colors), play.state.chore.kind) == (3, 2, 3, "decorate")
    click(laid.done)
    assert (play.state.chore, play.state.mam) == (None, 0)


def test_an_invitation_gives_the_guest_120_mam_and_the_inviter_none(play):
    play.state.bag = {"edengo:flower": 1}
    play.drive(lambda: chores.welcome(play.game), lambda: play.state.purses)
    assert (play.state.purses, play.state.mam, play.woken("person")) == ({"edengo:meari": 120}, 0, ["edengo:meari"])
    phases = [(event.old, event.new) for event in play.heard("on_phase_change") if event.subject == "edengo:meari"]
    assert phases == [("음", "옴"), ("옴", "티")]


def test_the_escort_keeps_up_round_corners_and_stands_apart(play):
    play.with_company("pum", "jeomul", "dodum", "on")
    for place in ((57, 7), (8, 31), (40, 8)):
        play.drive(
            lambda at=place: walk_to(play.game, tile_middle(*at)),
            lambda at=place: not walk_to(play.game, tile_middle(*at), 5),
        )
        places = [body_of(play.step(90).game, id).position for id in play.state.escort]
        assert all(math.dist(at, play.game.player.position) < 150 for at in places)
        assert all(math.dist(a, b) >= ELBOW_ROOM for a, b in combinations(places, 2))
        assert not any(current_grid(play.game).block_at(*at) for at in places)


def test_each_person_has_one_glow(play):
    friend = body_of(play.step(60).game, FRIEND)
    assert [glow[:2] for glow in play.game.draw().lights].count((friend.x, friend.y - 8)) == 1


def test_pums_light_spreads_into_the_one_glow_of_someone_dim(play):
    play.with_company("pum", "deulkkot")
    dim = body_of(play.game, "edengo:on")
    play.state.phases.pop(dim.id, None)
    play.stand_at(18, 29).step(60)

    def glow_beside(id):
        for other in play.state.escort:
            body_of(play.game, other).position = dim.x + (30 if other == id else 200), dim.y
        (glow,) = (glow for glow in play.game.draw().lights if glow[:2] == (dim.x, dim.y - 8))
        return glow

    alone, warmed = glow_beside(None), glow_beside("edengo:pum")
    assert glow_beside(FRIEND) == alone
    assert warmed.radius > alone.radius
    assert (warmed.color[0] > warmed.color[2], alone.color[0] > alone.color[2]) == (True, False)
