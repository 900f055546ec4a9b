"""The summoned lion outside the garden: light and company, and nothing more."""

import math

import pytest

from support import CHAPTER
from threehearts import Frame, Layer
from threehearts_edengo import EdengoState, Mote
from threehearts_edengo.state import Bond

HUB, DEPTHS, LION = "hub:room", "alchemy:expedition", "edengo:galbi"
BOTS = {CHAPTER: "arcana:masher", DEPTHS: "alchemy:reckless"}


@pytest.fixture
def start(begin):
    def with_lion(scene, level, lion=LION):
        play = begin()
        if level:
            garden = play.game.state(EdengoState)
            garden.lions[lion], garden.lion = Bond(level=level), Mote(0, 0, lion, since=-100)
        play.game.jump(scene)
        return play.step(2)

    return with_lion


def find(frame, id):
    return [
        (Layer(layer), item)
        for layer, items in enumerate(frame.layers)
        for item in items
        if isinstance(item, Frame.Sprite) and item.id == id
    ]


@pytest.mark.parametrize("scene", [HUB, CHAPTER, DEPTHS])
def test_it_follows_and_shines_and_is_drawn_under_the_player(start, scene):
    play = start(scene, 1)
    for level in (1, 10):
        play.game.state(EdengoState).lions[LION].level = level
        assert_in_company(play.step(30, x=1).step(60).game)


def assert_in_company(game):
    frame, at = game.draw(), game.state(EdengoState).lion
    ((layer, lion),) = find(frame, "edengo:lion_galbi")
    assert 10 < math.dist((at.x, at.y), game.player.position) < 60
    assert any(light.x == at.x and light.radius > 60 for light in frame.lights)
    bodies = [item for item in frame.layers[Layer.ACTORS] if abs(getattr(item, "x", 0) - game.player.x) < 1]
    assert bodies and (layer is Layer.GROUND or lion.depth < max(body.depth for body in bodies))


def test_in_a_fight_it_is_small_faint_and_under_every_warning(start):
    play = start(CHAPTER, 10).step(30)
    ((_, calm),) = find(play.game.draw(), "edengo:lion_galbi")
    play.use_bot("arcana:story")
    play.until(lambda: play.heard("on_telegraph")).step(20)
    frame = play.until(lambda: play.game.draw().layers[Layer.MARKS], 300).game.draw()
    ((layer, wary),) = find(frame, "edengo:lion_galbi")
    assert frame.layers[Layer.MARKS] and layer is Layer.GROUND
    assert wary.scale_y < calm.scale_y / 2 and wary.color[3] < calm.color[3]


def test_from_the_side_it_floats_at_the_shoulder_behind_the_player(start):
    play = start(DEPTHS, 10).step(60)
    player, lion = play.game.player, play.game.state(EdengoState).lion
    for direction in (1, -1):
        play.step(45, x=direction)
        assert (player.x - lion.x) * direction > 0
    play.step(60)
    assert 8 < player.y - lion.y < 20


@pytest.mark.parametrize("scene", BOTS)
@pytest.mark.long
def test_the_same_recording_gives_the_same_damage_with_it_and_without(start, scene):
    def blows(play):
        hits = [(tick, event) for tick, event in play.events if event.hook == "on_damage"]
        return [(tick, event.target.id, event.amount) for tick, event in hits], play.game.player.position

    play = start(scene, 0)
    play.use_bot(BOTS[scene])
    play.record()
    play.until(lambda: sum(event.target.id == "player" for event in play.heard("on_damage")) >= 2, 6000)
    alone, inputs = blows(play), [given for (given,) in play.recording._each_tick()]
    play.stop_recording()
    start(scene, 10, "edengo:seupideu")  # In the garden, this one quickens the gardener.
    for given in inputs:
        play.advance(given)
    assert blows(play) == alone and play.game.state(EdengoState).lion
