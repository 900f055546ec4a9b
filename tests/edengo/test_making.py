"""Placing, seeds and crosses, and those who use what was made."""

import math
import random

import pytest

from garden import VILLAGE, Garden, belongings, rearrange
from support import build, status, write_mod
from threehearts import Button
from threehearts_edengo.bots import chores
from threehearts_edengo.kinds.regions import key_of
from threehearts_edengo.making_state import Bed, Stored
from threehearts_edengo.rules import aims, arranging
from threehearts_edengo.rules.chores import guests
from threehearts_edengo.rules.making import crossing, layout, seeds, shed, spending, visiting
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.view import arranging_tray
from threehearts_world import current_grid, enter_map, tile_middle, to_view

NEEDS_THE_GARDEN = '[requires]\nedengo = "*"'


def in_the_square(*mods, **options):
    return Garden(VILLAGE, *mods, **options).at_leisure().stand_at(26, 21).step(40)


@pytest.fixture
def play():
    return in_the_square()


def put(play, name, column, row, flower=None):
    id = name if ":" in name else f"edengo:{name}"
    place = layout.set_on((column, row), play.game.content["garden_pieces"][id])
    shed.set_down(play.game, VILLAGE, place, Stored(id, flower and Bed(blossoms=4, flower=f"edengo:{flower}")))
    return place


def click(play, at, button=Button.CLICK):
    at = tuple(map(round, at))
    play.step(1, button, pointer=at).step(pointer=at)


def on_tile(play, column, row):
    return to_view(play.game, *tile_middle(column, row))


def take(play, id):
    slot = [getattr(tool, "id", None) for tool in arranging.shelf(play.game)].index(id)
    click(play, arranging_tray.tray(play.game).slots[slot].middle)


def test_a_bench_is_bought_once_and_moved_by_the_keys_for_nothing(play):
    play.state.mam = 10
    play.tap(arranging.KEY)
    while getattr(arranging.tool(play.game), "id", "") != "edengo:bench":
        play.tap(Button.ITEM_2)
    placed = play.tap().state.plots[VILLAGE].layout.pieces
    assert (placed, play.state.mam) == ({"26.5,22": "edengo:bench"}, 0)
    while arranging.tool(play.game):
        play.tap(Button.ITEM_1)
    play.tap().step(x=1).step().step(y=-1).step().tap()
    assert (placed, play.state.mam, play.state.making.shed) == ({"27.5,21": "edengo:bench"}, 0, [])


def test_a_regions_own_bed_is_moved_by_the_mouse_with_its_flowers_even_through_a_save(play):
    bed = play.state.plots[VILLAGE].beds["25,25"] = Bed(blossoms=4, ripe=True, flower="edengo:daisy")
    click(play.tap(arranging.KEY), on_tile(play, 25, 25))
    assert play.reload(edited=False)
    click(play, on_tile(play, 23, 19))
    beds = layout.all_beds(play.game)
    assert (play.state.plots[VILLAGE].beds, (25, 25) in beds, (23.5, 19) in beds) == ({"23.5,19": bed}, False, True)


def test_a_dragged_path_has_no_gaps_and_is_quicker_to_walk(play):
    def stride():
        start = play.stand_at(23, 20).game.player.x
        return play.step(20, x=1).game.player.x - start

    before = stride()
    take(play.step().tap(arranging.KEY), "edengo:earth_path")
    for column in (22, 30):
        play.step(2, Button.CLICK, pointer=on_tile(play, column, 20))
    assert list(play.state.plots[VILLAGE].layout.paths) == [f"{column},20" for column in range(22, 31)]
    play.tap(Button.PAUSE)
    assert stride() == pytest.approx(before * 1.15)


@pytest.mark.parametrize(
    ("tile", "why"), [((25, 31), "ground"), ((60, 19), "kept"), ((25, 25), "taken"), ((27, 20), None)]
)
def test_where_a_bed_cannot_go(play, tile, why):
    assert shed.refusal(play.game, layout.set_on(tile, layout.plain_bed(play.game))) == why


def test_the_tray_stays_shut_indoors(play):
    room = next(one for one in play.game.content["interiors"].values() if one.region == VILLAGE)
    enter_map(play.game, room.map)
    assert play.step().tap(arranging.KEY).game.panels == []


def test_no_arranging_loses_anything_or_closes_a_way(play):
    play.state.mam, play.state.bag = 3000, dict.fromkeys(("edengo:seed", "edengo:twig", "edengo:pebble"), 40)
    chance, blocks, before = random.Random(5), bytes(current_grid(play.game).blocks), belongings(play)
    for _ in range(12):
        rearrange(play, chance, 6)
        now = belongings(play)
        assert [name for name, count in before.items() if now.get(name, 0) < count] == []
        before = now
    standing = layout.pieces_of(play.game, VILLAGE)
    assert {id: now[id] for id in play.state.making.bought} == play.state.making.bought
    assert (len(standing) > 15, bool(play.state.making.shed), current_grid(play.game).blocks) == (True, True, blocks)
    assert all(one is other or one.gap(other) >= 0 for one in standing for other in standing)


def test_what_is_too_dear_becomes_an_aim_and_the_next_one_costs_more(play):
    jar = layout.set_on((27, 20), play.game.content["garden_pieces"]["edengo:rain_jar"])
    play.state.mam = 89
    assert (shed.place(play.game, jar), aims.aims(play.game)[-1][:2]) == (False, ("Saving for: Rain jar", "89/90"))
    play.state.mam = 90
    assert any("saved enough" in text for text in play.step(30).texts())
    assert (shed.place(play.game, jar), shed.price(play.game, jar.piece).mam) == (True, 113)
    bed = play.state.plots[VILLAGE].beds["25,25"] = Bed()
    near = play.state.plots[VILLAGE].beds[key_of(put(play, "bed", 28, 21).at)] = Bed()
    play.step(15)
    assert (near.wet, bed.wet) == (True, False)


def test_the_player_chooses_the_seed_among_those_that_are_known(play):
    play.state.bag = {"edengo:seed": 1}
    play.stand_at(29, 24).tap()
    for _ in range(3):
        play.step(x=1).step()
    assert play.tap().game.panels == [crossing.BOOK]  # The bellflower grows wild in act 2.
    play.step(x=-1).step().tap()
    assert (play.state.plots[VILLAGE].beds["29,25"].flower, play.state.bag) == ("edengo:sunflower", {"edengo:seed": 0})


def test_touching_beds_cross_and_the_seed_is_taken_between_them(play):
    egg = play.game.content["flowers"]["edengo:egg_flower"]
    put(play, "bed", 22, 20, "daisy")
    put(play, "bed", 26, 20, "sunflower")
    assert (crossing.crossings(play.game), seeds.is_known(play.game, egg)) == ([], False)
    put(play, "bed", 25, 19, "sunflower")
    play.stand_at(24, 19.5).tap()
    assert (seeds.is_known(play.game, egg), crossing.crossings(play.game), egg.about in play.texts()) == (
        True,
        [],
        True,
    )


@pytest.mark.parametrize(
    ("parents", "helper"),
    [(("tulip", "bellflower"), "lamp"), (("lavender", "bellflower"), "lotus_pond"), (("daisy", "bellflower"), None)],
)
def test_some_crosses_wait_for_a_lamp_or_water_or_the_night(play, parents, helper):
    play.state.days = 0.2
    for column, parent in zip((23, 25), parents, strict=True):
        put(play, "bed", column, 20, parent)
    assert [one.ready for one in crossing.crossings(play.game)] == [False]
    if helper:
        put(play, helper, 27, 20)
    else:
        play.state.days = 0.7
    assert [one.ready for one in crossing.crossings(play.game)] == [True]


def test_every_cross_has_parents_of_its_own_and_can_be_bred_by_the_forest():
    game = Garden("edengo:act_4").game
    crosses = [flower for flower in game.content["flowers"].values() if flower.parents]
    assert len({frozenset(flower.parents) for flower in crosses}) == len({one.riddle for one in crosses}) == 12
    assert seeds.within_reach(game) == list(game.content["flowers"].values())


def test_a_resting_companion_sits_on_a_bench_and_remarks_on_it(play):
    play.with_company("on").state.escort = []
    put(play, "bench", 28, 21)
    body = body_of(play.step(200).game, "edengo:on")
    assert body.position in visiting.seats(play.game)
    play.state.next_remark = 0
    assert [bubble.dialogue for bubble in play.step(15).state.bubbles] == ["edengo:bench_remark_on"]


def test_a_resting_companion_waters_a_placed_bed(play):
    play.with_company("jeomul").state.escort = []
    play.state.days = 0.2
    bed = play.state.plots[VILLAGE].beds[key_of(put(play, "bed", 28, 21).at)] = Bed()
    play.until(lambda: bed.wet, 300)


def test_the_gardener_sits_down_and_the_escort_takes_the_other_seat(play):
    put(play.with_company("pum"), "bench", 26, 21)
    for other in play.game.entities.values():
        other.x += 40 * (other is not play.game.player)
    play.tap().step(240)
    sitters = {play.game.player.position, body_of(play.game, "edengo:pum").position}
    assert (sitters, play.step(x=1).state.chore) == (set(visiting.seats(play.game)), None)


def test_a_guest_spends_the_whole_gift_by_the_mailbox_and_the_inviter_gains_no_mam(play):
    guests.welcome(play.stand_at(10, 20).game, "edengo:meari")
    play.drive(lambda: None, lambda: not spending.left_in_purse(play.game, "edengo:meari"), 2500)
    placed = layout.placed_here(play.game)
    assert ([one.piece.id for one in placed], play.state.mam) == (["edengo:tea_table", "edengo:bench"], 0)
    assert all(math.dist(one.at, (9, 23)) <= 8 for one in placed)


def test_every_guest_has_plans_for_exactly_the_gift(play):
    content = play.game.content
    plans = [one for piece in content["garden_pieces"].values() for one in piece.bought_by]
    invited = [id for id, person in content["people"].items() if person.invitable is not None]
    assert {sum(one.mam for one in plans if one.guest == id) for id in invited} == {120}


def test_a_goal_that_names_a_bed_takes_another_once_that_is_gone(play):
    goal = play.game.content["tasks"]["edengo:village_playground"].activity.goals[2]
    shed.take_up(play.game, VILLAGE, layout.piece_on(play.game, (46, 31)))
    play.state.bag = {"edengo:seed": 1, "edengo:dew": 1}
    assert (goal.holds(play.game), bool(chores.pursue(play.game, goal)[0])) == (False, True)
    put(play, "bed", 28, 21, "daisy")
    assert goal.holds(play.game)


def test_an_absent_mods_piece_waits_and_is_not_lost_under_another(mods):
    data = {"garden_pieces": [{"id": "stool", "extends": "edengo:bench", "bought_by": []}]}
    write_mod(mods, "joiner", data, manifest=NEEDS_THE_GARDEN)
    play = in_the_square(mods)
    put(play, "joiner:stool", 28, 21)
    without = Garden(None, snapshot=play.game.snapshot())
    assert layout.placed_here(without.step().game) == []
    put(without, "bed", 28, 21)
    assert Garden(None, mods, snapshot=without.game.snapshot()).state.making.shed == [Stored("joiner:stool")]


def test_a_flower_that_descends_from_itself_is_explained(mods):
    patch = {"kind": "flowers", "id": "edengo:daisy", "set": {"parents": ["edengo:dawnblush", "edengo:tulip"]}}
    write_mod(mods, "loop", {"patches": [patch]}, manifest=NEEDS_THE_GARDEN)
    assert "descends from itself" in status(build(mods, without=("arcana", "alchemy")), "loop").reason
