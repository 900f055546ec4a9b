"""After the ending: the school's morning, and the newcomers.

`ended_0.1.0.json.xz` is the save that release 0.1.0's story bot left in the hub after the credits.
"""

import lzma
import math
import random
import re
from pathlib import Path

import pytest

from garden import Garden, totals, wander
from honesty import by_input_alone
from support import ROOT, build, status, write_mod
from threehearts import Frame, Layer, Snapshot
from threehearts_edengo.circle_state import Arrival
from threehearts_edengo.kinds.newcomers import NEWCOMER, Newcomer, circle_tuning
from threehearts_edengo.kinds.wants import Wish
from threehearts_edengo.rules import callers
from threehearts_edengo.rules.aims import aims
from threehearts_edengo.rules.circle import welcoming
from threehearts_edengo.rules.daylight import is_night
from threehearts_edengo.rules.making import planning, wishes
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.view.newcomers import friends_menu, register_menu
from threehearts_story import StoryState
from threehearts_world import current_grid, tile_middle

SCHOOL, SKY, DANBI = "edengo:act_0", "edengo:act_7", "edengo:danbi"
ENDED = lzma.decompress((Path(__file__).parent / "ended_0.1.0.json.xz").read_bytes())
NEEDS_THE_GARDEN = '[requires]\nedengo = "*"'


def ended(*mods):
    return Garden(None, *mods, snapshot=Snapshot.model_validate_json(ENDED))


def visit(play, scene):
    play.game.panels.clear()
    play.game.go(scene)
    return play.step(16)


def with_nothing_else_to_do(play):
    """Or the bot would stop on its way for the tasks that an old save has yet to play."""
    for act in range(1, 8):
        visit(play, f"edengo:act_{act}").at_leisure().game.panels.clear()
    return play


def all_home(play):
    play.state.circle.named = {id: Arrival("home") for id in play.game.content["newcomers"] if id.startswith("edengo:")}
    return play


@pytest.fixture(scope="module")
def morning():
    return visit(ended(), SCHOOL)


def test_a_save_that_ended_in_0_1_0_wakes_to_morning_lifted_heads_and_faces_on_the_wall(morning):
    drawn = morning.stand_at(28, 20).step(90).game.draw().layers[Layer.ACTORS]
    pupils = [one.animation for one in drawn if "nameless" in getattr(one, "id", "")]
    faces = [one.paint().tobytes() for one in drawn if type(one) is Frame.Picture]
    assert (is_night(morning.game), pupils, len(set(faces))) == (False, ["idle"] * 6, 16)
    assert callers.caller(morning.game).who.id == DANBI


def test_before_the_ending_it_is_night_and_nobody_comes():
    play = Garden(SCHOOL).at_leisure()
    play.game.panels.clear()
    assert (is_night(play.step(40).game), callers.caller(play.game)) == (True, None)


def test_no_aim_sends_the_player_to_the_village_for_nothing():
    play = ended()
    play.state.circle.bell_at = 10**9
    assert [
        aim.text for act in range(8) for aim in aims(visit(play, f"edengo:act_{act}").game) if not aim.optional
    ] == []


def test_every_clue_can_be_met_where_they_stand_and_every_place_can_be_walked_to():
    play = visit(ended(), SCHOOL)
    game, rules, named = play.game, circle_tuning(play.game), list(play.game.content.of(Newcomer).values())
    quiet_steps = (*rules.quiet.flowers, *rules.quiet.comforts)
    asked = [(who.at, step) for who in named for step in who.steps]
    asked += [(rules.quiet.places[index % len(rules.quiet.places)], step) for index, step in enumerate(quiet_steps)]
    for at, step in asked:
        wish = Wish(at, rules.radius, step.wants)
        planning.grant(game, SCHOOL, wish)
        assert wishes.is_met(game, wish), step.clue
    places = [(who.wish.region, who.wish.at, welcoming.SEES_WITHIN - 8) for who in named]
    places += [(SCHOOL, who.at, 1) for who in named] + [(SKY, who.home, 1) for who in named]
    for region, at, within in sorted(places):
        grid = current_grid(game if game.scene == region else visit(play, region).game)
        spot = grid.nearest_free(*tile_middle(*at))
        assert math.dist(spot, tile_middle(*at)) <= within and grid.walk_between(game.player.position, spot), (
            region,
            at,
        )
    assert len({who.friend.person for who in named}) == len({who.sprite for who in named}) == len(named) >= 12


def test_only_the_right_companion_will_do_and_wrong_guesses_bring_a_hint(morning):
    game, arrival = morning.game, morning.state.circle.named[DANBI]
    arrival.leg, before = "asking", totals(morning)
    for person in ("edengo:on", "edengo:pum"):
        assert "Yeomyeong" not in friends_menu(game).body
        welcoming.ask(game, person)
    assert (arrival.leg, "Yeomyeong" in friends_menu(game).body, totals(morning)) == ("asking", True, before)
    welcoming.ask(game, "edengo:yeomyeong")
    assert arrival.leg == "joining"
    arrival.leg = "growing"


def test_the_village_does_not_take_one_in_before_their_wish():
    play = ended()
    play.state.circle.named[DANBI] = Arrival("wishing")
    visit(play, SKY).stand_at(*circle_tuning(play.game).door).step(120)
    assert play.state.circle.named[DANBI].leg == "wishing"
    assert math.dist(body_of(play.game, NEWCOMER).position, play.game.player.position) < 30
    assert "새벽마을" in aims(play.game)[0].text


@pytest.mark.long
def test_the_story_bot_brings_a_newcomer_up_the_path_from_an_old_save():
    play = with_nothing_else_to_do(ended())
    with by_input_alone(play):
        play.bring_one_home()
    heard = play.game.state(StoryState).heard
    assert [
        part for part in ("clue", "memory", "understood", "wakes", "sees", "arrives") if f"{DANBI}_{part}" not in heard
    ] == []
    assert (register_menu(play.game).entries[0].label, play.faults) == ("단비 (Danbi)", {})
    play.until(lambda: callers.caller(play.game), 3000)
    assert callers.caller(play.game).who.id == "edengo:nuri"


@pytest.mark.long
def test_a_quiet_one_comes_after_the_twelve_and_no_interruption_loses_them():
    play, chance = visit(all_home(with_nothing_else_to_do(ended())), SCHOOL), random.Random(4)
    first = callers.caller(play.game).who
    for _ in range(40):
        before = totals(play)
        play.use_bot("edengo:story")
        play.step(700).driver = None
        if play.state.circle.quiet_at_home:
            break
        wander(play, chance, 40)
        assert chance.random() > 0.15 or play.reload(edited=False)
        assert [name for name, value in before.items() if totals(play)[name] < value] == []
    assert (play.state.circle.meadow, play.faults) == ([first.steps[0].wants[0].flower], {})
    assert any(id.endswith("_welcomes") for id in play.game.state(StoryState).heard)
    second = play.until(lambda: callers.caller(play.game), 3000) and callers.caller(play.game).who
    assert (second.sprite != first.sprite, second.steps[0] != first.steps[0]) == (True, True)


@pytest.mark.long
def test_the_manuals_newcomer_comes_next_and_waits_in_the_save_while_his_mod_is_away(mods):
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/newcomers.md").read_text("utf-8"), re.DOTALL)[1]
    write_mod(mods, "post", {}, manifest=NEEDS_THE_GARDEN)
    (mods / "post/data").mkdir(exist_ok=True)
    (mods / "post/data/postman.json").write_text(example, "utf-8")
    play = visit(all_home(ended(mods)), SCHOOL)
    assert callers.caller(play.game).who.id == "post:postman"
    play.state.circle.named["post:postman"].leg = "climbing"
    without = visit(Garden(None, snapshot=play.game.snapshot()), SCHOOL)
    assert callers.caller(without.game).is_quiet
    again = Garden(None, mods, snapshot=without.game.snapshot())
    assert (again.state.circle.named["post:postman"].leg, without.faults) == ("climbing", {})


@pytest.mark.long
def test_a_newcomer_placed_in_pixels_is_named(mods):
    write_mod(
        mods, "lost", {"newcomers": [{"id": "far", "extends": DANBI, "home": [640, 200]}]}, manifest=NEEDS_THE_GARDEN
    )
    assert re.search("home.*Give it in tiles", status(build(mods), "lost").reason)
