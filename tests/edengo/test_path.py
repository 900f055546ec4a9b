"""The whole garden, from the hub to the circle."""

import random
from collections import Counter

import pytest

from garden import Garden, rearrange, totals, wander
from honesty import by_input_alone
from pursuits import own_share, time_spent
from support import build, status, write_mod
from threehearts_edengo.kinds.regions import Region, Site
from threehearts_edengo.rules import bonds, light
from threehearts_edengo.rules.waking import must_wake
from threehearts_edengo.state import PHASES
from threehearts_story import StoryState
from threehearts_world import TILE, current_grid, tile_middle

HOUR = 60 * 60 * 60
ACTS = [f"edengo:act_{act}" for act in range(8)]


@pytest.fixture(scope="module")
def journey():
    """It also keeps who had joined, and the gathered light, on first reaching each act, and where the time went."""
    play, arrivals = Garden(None), {}
    play.use_bot("edengo:story")

    def is_over():
        if play.game.scene not in arrivals:
            arrivals[play.game.scene] = (set(play.state.companions), bonds.gathered_light(play.game))
        return (play.game.outcome or "").startswith("ending:")

    with by_input_alone(play, ticks=HOUR // 3):  # To replay it all would take two minutes more.
        spent = time_spent(play, is_over)
    assert is_over(), f"the story bot is stuck at {play.state.active}"
    play.driver = None
    return play, arrivals, spent


@pytest.mark.long
def test_the_story_bot_closes_the_circle_and_wakes_everyone_once(journey):
    play, content = journey[0], journey[0].game.content
    assert (play.game.outcome, play.faults) == ("ending:circle", {})
    assert Counter(play.woken("lion")) == dict.fromkeys(content["lions"], 1)
    assert Counter(play.woken("person")) == {id: 1 for id, person in content["people"].items() if must_wake(person)}
    assert play.heard("on_damage") + play.heard("on_death") == []


@pytest.mark.long
def test_a_quarter_of_the_time_goes_on_gardening_building_and_bond_scenes(journey):
    assert (own_share(journey[2]) >= 0.25, journey[2].total() < 3 * HOUR) == (True, True)


@pytest.mark.long
def test_phases_change_one_step_at_a_time_and_only_onward(journey):
    steps = {}
    for event in journey[0].heard("on_phase_change"):
        steps.setdefault(event.subject, [event.old]).append(event.new)
    assert all(tuple(phases) == PHASES[: len(phases)] for phases in steps.values())
    assert [steps[id] for id in (*ACTS[1:7], "edengo:on", "edengo:oneul")] == [list(PHASES)] * 8


@pytest.mark.long
def test_jeomul_joins_by_the_first_night_and_godeum_by_the_end_of_act_2(journey):
    arrivals = journey[1]
    assert {f"edengo:{id}" for id in ("deulkkot", "pum", "dodum", "jeomul", "on", "meari")} <= arrivals[ACTS[2]][0]
    assert "edengo:godeum" in arrivals[ACTS[3]][0]


@pytest.mark.long
def test_the_garden_stays_open_after_the_circle_and_a_newcomer_is_brought_up_the_path(journey):
    play = journey[0]
    with by_input_alone(play):
        play.bring_one_home()
    assert (play.game.scene, play.faults) == (ACTS[7], {})
    play.game.panels.clear()
    play.game.go(ACTS[1])
    assert (play.step(120).game.scene, play.game.outcome, len(play.state.plots)) == (ACTS[1], None, 8)


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.long
def test_all_that_can_be_used_can_be_walked_to(act):
    play = Garden(act)
    region, start = play.game.content.of(Region)[act], play.game.player.position
    play.at_leisure()  # So that every bridge stands.
    grid = current_grid(play.step(10).game)
    places = [
        *region.beds,
        *region.hooks,
        *region.camps,
        *(thing.at for thing in (*region.sources, region.mailbox, region.night_garden) if thing),
        *(at for at in (region.gate_back, region.gate_on, region.signpost) if at),
        *(site.at for site in play.game.content.of(Site).values() if site.region == act),
    ]

    def is_reached(at):
        x, y = tile_middle(*at)
        beside = [(x + dx * TILE, y + dy * TILE) for dx, dy in ((0, 0), (0, 1), (1, 0), (-1, 0), (0, -1))]
        return any(not grid.block_at(*point) and grid.walk_between(start, point) for point in beside)

    assert [at for at in places if not is_reached(at)] == []


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.long
def test_no_order_of_play_lowers_a_total_or_leaves_the_story_stuck(act):
    """The story bot is broken off at random by aimless play and placing, by leaving, and by loading a save."""
    play, chance = Garden(act, seed=3), random.Random(act)
    before = {}

    def is_over():
        if act == ACTS[-1]:
            return "edengo:circle_closed" in play.game.state(StoryState).flags
        return ACTS[ACTS.index(act) + 1] in play.state.plots

    for _ in range(150):
        play.use_bot("edengo:story")
        play.step(chance.randrange(300, 1500))
        play.driver = None
        wander(play, chance, chance.randrange(200))
        if chance.random() < 0.3:
            rearrange(play, chance, 4)
        if chance.random() < 0.15 and not play.game.paused:
            play.game.go(chance.choice([None, *play.state.plots]))
            play.step()
        elif chance.random() < 0.1:
            assert play.reload(edited=False)
        now = totals(play)
        assert [name for name, value in before.items() if now.get(name, 0) < value] == []
        assert [light.cooperation(play.game, workers) for workers in (1, 2, 3, 4, 9)] == [1, 1.025, 1.025, 1.5, 1.5]
        before = now
        if is_over():
            break
    assert (is_over(), play.faults, play.heard("on_damage")) == (True, {}, [])


@pytest.mark.long
@pytest.mark.parametrize("act", ACTS[2:5])
def test_walking_up_to_things_and_pressing_the_key_does_not_finish_the_act(act):
    play = Garden(act)
    play.use_bot("edengo:presser")
    with by_input_alone(play):
        play.step(HOUR // 10)
    assert (light.has_bloomed(play.game, act), play.woken("person"), play.faults) == (False, [], {})
    assert any(
        progress.stage == "done"
        for id, progress in play.state.tasks.items()
        if play.game.content["tasks"][id].region == act
    )


def test_a_mods_lion_does_not_stand_in_for_one_of_the_27(mods):
    write_mod(mods, "extra", {"lions": [{"id": "cub", "extends": "edengo:galbi"}]}, manifest='[requires]\nedengo = "*"')
    play = Garden(ACTS[6], mods).step(16)
    goal = play.game.content["tasks"]["edengo:ferry_muster"].activity.goals[1]
    assert ("extra:cub" in play.state.lions, goal.measure(play.game)) == (True, (len(play.state.lions) - 1, 27))


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"sites": [{"id": "hut", "extends": "edengo:swing", "at": [640, 480]}]}, "at"),
        (
            {"tasks": [{"id": "far", "region": "edengo:act_1", "activity": {"type": "reach", "at": [900, 9]}}]},
            "activity.at",
        ),
        ({"patches": [{"kind": "regions", "id": "edengo:act_1", "append": {"beds": [[300, 2]]}}]}, "beds"),
        ({"doors": [{"id": "gate", "name": "Gate", "scene": "edengo:act_1", "position": [400, 272]}]}, "position"),
    ],
)
@pytest.mark.long
def test_a_place_given_in_pixels_is_named(mods, data, field):
    write_mod(mods, "lost", data, manifest='[requires]\nedengo = "*"')
    reason = status(build(mods), "lost").reason
    assert (field in reason, "Give it in tiles" in reason) == (True, True)
