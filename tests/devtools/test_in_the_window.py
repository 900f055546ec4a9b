import json
import shutil

import pytest

from desktop import Desktop
from support import CHAPTER


@pytest.mark.long
def test_real_keys_reach_the_console_and_not_the_game(need, tmp_path):
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
    small = [word for id in ("edengo", "alchemy", "endings", "music") for word in ("--without", id)]
    with Desktop(tmp_path) as desktop:
        desktop.start("--dev", "--scene", CHAPTER, "--record", tmp_path / "r.json", *small)
        start = desktop.seen()
        desktop.xdotool("key", "F1", "type", "spawn flame_sp")
        desktop.xdotool("key", "Tab", "Return", "Escape")
        desktop.wait(lambda seen: seen["foes"])
        assert [desktop.seen()[name] for name in ("x", "y", "panels")] == [start["x"], start["y"], []]
        desktop.tap("Escape", "Up", "Return")
        assert desktop.game.wait(30) == 0
    assert list(json.loads((tmp_path / "r.json").read_text())["commands"].values()) == [["spawn arcana:flame_spirit"]]
