"""What is hidden along the path can all be found by input, and only in the way that it asks for."""

import pytest

from garden import Garden
from threehearts import Snapshot
from threehearts.sim.resuming import resume
from threehearts_edengo.bots.exploring import seek, walk_out
from threehearts_edengo.kinds.discoveries import discoveries_in, is_found
from threehearts_edengo.rules.lion_riding import RIDE
from threehearts_world import tile_middle, walk_to

ACTS = range(8)


@pytest.fixture(scope="module")
def path():
    play = Garden("edengo:act_7").step().at_leisure()
    play.game.panels.clear()
    play.with_company()
    return play, play.game.snapshot().model_dump_json()


@pytest.fixture
def visit(path):
    """A region whose story is told, with every lion awake and none out."""
    play, stored = path

    def again(act):
        play.game = resume(play.build._rules, play.shell, Snapshot.model_validate_json(stored))
        play.game.go(f"edengo:act_{act}")
        play.step().at_leisure().game.panels.clear()
        play.state.lion, play.state.days = None, 0.3
        play.events.clear()
        return play

    return again


def thing(play, name):
    return play.game.content["discoveries"][f"edengo:{name}"]


def needs(one, condition):
    return any(type(part).__name__ == condition for part in one.when)


def play_out(play, one):
    game = play.game
    if needs(one, "Night"):
        play.state.days = 0.7
    if needs(one, "Riding"):
        play.drive(
            lambda: walk_out(game) or walk_to(game, tile_middle(*one.start)),
            lambda: not walk_to(game, tile_middle(*one.start)),
        )
        play.with_lion("galbi", 7).step().tap(RIDE)
    play.drive(lambda: seek(game, one), lambda: is_found(game, one), most=4000)
    return play.read_on()


@pytest.mark.long
@pytest.mark.parametrize("act", ACTS)
def test_every_discovery_is_reached_from_the_gate_by_input(visit, act):
    play = visit(act)
    things = discoveries_in(play.game, play.game.scene)
    for one in things:
        play_out(play, one)
    assert [event.discovery for event in play.heard("on_discovery")] == [one.id for one in things]
