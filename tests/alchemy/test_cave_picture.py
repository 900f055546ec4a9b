import colorsys

import numpy as np
import pytest

from alchemy.lab import OTHER_REALMS, Lab, sample
from alchemy.tank import settle, world
from support import build
from threehearts import Button, Frame, Layer
from threehearts_alchemy.kinds.caves import bands_of
from threehearts_alchemy.state import Thing
from threehearts_alchemy.view.canvas import Canvas
from threehearts_ui import Rect


@pytest.fixture(scope="module")
def canvas():
    return Canvas(world().laws, bands_of(build(without=OTHER_REALMS).content))


def painted(canvas, matter, frame=None):
    canvas.look(matter, 0, 0)
    return canvas.paint(frame or Frame(), [0], 0, 0, (0, 0))[..., :3].astype(float)


@pytest.mark.parametrize(
    "bare",
    [
        lambda matter: [matter.dig(x, 130, 30) for x in range(20, 620, 20)],
        lambda matter: matter.fill(Rect.from_edges(0, 100, 640, 150), None),
        lambda matter: matter.fill(Rect.from_edges(0, 150, 640, 200), "alchemy:rock"),
    ],
    ids=["dug", "cleared", "made"],
)
def test_nothing_grows_on_a_fresh_face(canvas, bare):
    def green(matter):
        picture = painted(canvas, matter)
        return (picture[..., 1] > picture[..., 0] + 20).sum()

    matter = world(("rock", 1, 1, 319, 319), (None, 1, 60, 319, 70), side=320)
    matter.overgrow()
    assert green(matter) > 100
    bare(matter)
    matter.fill(Rect.from_edges(0, 110, 640, 146), None)
    matter.fill(Rect.from_edges(0, 80, 640, 112), "alchemy:rock")
    assert green(settle(matter)) == 0


@pytest.mark.parametrize("material", ["ore", "stone_dust"])
def test_ground_keeps_its_hue_under_any_light(canvas, material):
    matter, hues = world((material, 1, 60, 127, 127)), []
    for ambient, color in (
        ("#6c7096", "#000000"),
        ("#6c7096", "#df95ff"),
        ("#6c7096", "#80f0e0"),
        ("#827a92", "#ffc880"),
    ):
        frame = Frame()
        frame.look(0, 0, ambient)
        frame.light(128, 130, 2000, color, 1.8)
        light = np.maximum(frame.ambient, frame.lights[0].color)
        seen = (painted(canvas, matter, frame)[62:70, 40:90] * light).clip(0, 255).mean(axis=(0, 1))
        hues.append(colorsys.rgb_to_hsv(*seen)[0] * 360)
    assert max(hues) - min(hues) < 4


def test_no_scenery_covers_the_pencil_line(mods):
    lab = Lab(mods, holding=sample(), bare=False).step(1, Button.INTERACT).step(2)
    fixtures = lab.game.content["cave_fixtures"].values()
    lab.run.fixtures = [Thing(fixture.id, *lab.player.position) for fixture in fixtures]
    lab.run.timbers[0].x, lab.run.timbers[0].y = lab.player.position
    layers = [{item.id for item in layer if isinstance(item, Frame.Sprite)} for layer in lab.game.draw().layers]
    scenery = {fixture.sprite for fixture in fixtures}
    assert (scenery <= layers[Layer.GROUND], scenery & layers[Layer.ACTORS]) == (True, set())
