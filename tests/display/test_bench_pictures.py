"""The benchmarks' check that a timed picture is the game's picture. Nothing here is timed."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from bench.window import SIZE, compare, xvfb
from support import ROOT

# A window needs a process of its own. It shows one frame, and is checked against the screenshot of another.
SHOW_AND_CHECK = """
import json

from bench.sprites import one_by_one, points_at
from bench.window import Window, check_window
from support import CHAPTER, Play
from threehearts import Frame

game, points, verdicts = Play(CHAPTER).step(30).game, points_at(0)[:50], {}
lit, unlit, sprites, flat = game.draw(), game.draw(), one_by_one(points), Frame()
unlit.ambient, unlit.lights = (1, 1, 1), []
for x, y in points.tolist():
    flat.rect(x - 8, y - 16, 16, 16, "#f08cab")
cases = {"lit": (lit, lit), "unlit": (unlit, lit), "sprites": (sprites, sprites), "flat": (flat, sprites)}
with Window() as window:
    for name, (shown, meant) in cases.items():
        window.draw(game, shown)
        try:
            check_window(name, window.renderer, game, meant)
            verdicts[name] = "same"
        except AssertionError as error:
            verdicts[name] = "differs" if "differs" in str(error) else str(error)
print(json.dumps(verdicts))
"""


@pytest.mark.long
def test_the_right_picture_passes_and_an_unlit_or_flat_one_fails(need, opengl):
    need(shutil.which("Xvfb"), "Xvfb")
    paths = os.pathsep.join(filter(None, (str(ROOT / "tests"), os.environ.get("PYTHONPATH"))))
    with xvfb() as display:
        environment = os.environ | {"DISPLAY": display, "PYTHONPATH": paths}
        printed = subprocess.check_output([sys.executable, "-c", SHOW_AND_CHECK], env=environment, timeout=120)
    assert json.loads(printed) == {"lit": "same", "unlit": "differs", "sprites": "same", "flat": "differs"}


def test_two_blank_pictures_do_not_pass_for_alike():
    with pytest.raises(AssertionError, match="blank"):
        compare("nothing", Image.new("RGB", SIZE), Image.new("RGB", SIZE))
