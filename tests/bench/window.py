"""The real window that the benchmarks draw in, and the check that it shows the game's picture."""

import os
import subprocess
import time
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from desktop import running
from support import ROOT, command, write_mod

SIZE = (1280, 720)
# Two pictures are the same if at most this share of their pixels is off by more than this many levels of 255.
SHARE, LEVELS = 0.001, 8
# The end of a mod that reports from inside `threehearts play`. The benchmark's modules come in after the measurement.
GAUGE = """
import os, sys, traceback
from threehearts_display.renderer import Renderer

draw, pictures, figure = Renderer.draw, 0, None

def report(renderer, game, frame):
    global pictures, figure
    pictures += 1
    figure = figure or measure(game, pictures)
    if figure and pictures >= 30:  # The curtain is open by then.
        Renderer.draw = draw
        sys.path.insert(0, TESTS)
        from bench.window import check_window

        check_window(NAME, renderer, game, frame)
        print(figure, flush=True)
        os._exit(0)

def draw_and_report(*arguments):
    draw(*arguments)
    try:
        report(*arguments)
    except Exception:  # The game would apologise, and wait for a key.
        traceback.print_exc()
        os._exit(1)

Renderer.draw = draw_and_report
"""
# When the third picture has been handed over, the first is on the screen.
FIRST_PICTURE = """
import time

def measure(game, pictures):
    if pictures == 3:
        assert {condition}, (game.scene, game.panels)
        return time.time()
"""


@contextmanager
def xvfb():
    """Yields the name of a new display."""
    arguments = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*SIZE)]
    with running(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"


def on_screen(corner, size=SIZE):
    """What the display server shows there. No library that is being timed has a say in it."""
    from PIL import ImageGrab

    (left, top), (width, height) = corner, size
    return ImageGrab.grab((left, top, left + width, top + height)).convert("RGB")


def compare(name, shown, screenshot):
    import numpy as np

    if folder := os.environ.get("BENCH_PICTURES"):
        shown.save(Path(folder) / f"{name}.png")
        screenshot.save(Path(folder) / f"{name}.screenshot.png")
    assert screenshot.getcolors(1) is None, f"{name}: the screenshot is blank, so it shows nothing to compare"
    share = (abs(np.asarray(shown, int) - np.asarray(screenshot, int)).max(axis=2) > LEVELS).mean()
    assert share <= SHARE, f"{name}: {share:.1%} of the window differs from the screenshot. --pictures keeps both."


def finish(renderer):
    """Put the last picture on the screen, and wait until it is there."""
    engine = renderer.output.get_engine()
    engine.flip_frame()
    engine.render_frame()  # Panda3D has no other call that waits for its thread to flip.


def shown_by(renderer):
    finish(renderer)
    properties = renderer.output.get_properties()
    return on_screen(properties.get_origin(), properties.get_size())


def check_window(name, renderer, game, frame):
    """Call it when the timing is over: from then on, the screenshot's buffer is drawn along with the window."""
    from threehearts_display.offscreen import capture

    shown = shown_by(renderer)
    compare(name, shown, capture(game, frame, shown.size))


class Window(AbstractContextManager):
    """Opened as the game opens its own. A process can have one."""

    def __init__(self):
        from panda3d.core import WindowProperties

        from threehearts_display.graphics import open_output
        from threehearts_display.renderer import Renderer

        output = open_output(WindowProperties(size=SIZE), window=True)
        assert output, "no window could be opened"
        self.renderer = Renderer(output)

    def draw(self, game, frame):
        self._last = game, frame
        self.renderer.draw(game, frame)

    def finish(self):
        finish(self.renderer)

    def check(self, name):
        check_window(name, self.renderer, *self._last)

    def __exit__(self, *error):
        self.renderer.output.get_engine().remove_all_windows()


def launch(name, folder, code, *arguments):
    """Run `threehearts play` until `measure(game, pictures)` in the code returns a figure, and check its picture."""
    names = f"NAME, TESTS = {name!r}, {str(ROOT / 'tests')!r}"
    gauge = folder / "gauge"
    if not gauge.exists():  # Written again, it would be compiled again.
        write_mod(folder, "gauge", code="\n".join((names, code, GAUGE)), manifest="")
    environment = os.environ | {"ALSOFT_DRIVERS": "null"}
    done = subprocess.run(
        command("play", "--mods", gauge, *arguments), env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return float(done.stdout)


def until_first_picture(name, folder, condition, *arguments):
    """The milliseconds from a launch to its first picture, of which the condition must hold."""
    began = time.time()
    return (launch(name, folder, FIRST_PICTURE.format(condition=condition), *arguments) - began) * 1000
