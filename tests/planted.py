"""Shows that the tests can fail: `python tests/planted.py [PLUGIN ...]`.

In a copy of the checkout, it makes each plugin's tick and each plugin's drawing raise after it has done all its work.
That plugin's tests must then fail.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support import ROOT

# plugin -> its tests, its tick, and its drawing. `art` has neither, and `music` has no tick.
PLACES = {
    "arcana": ("arcana", "tick.tick", "view/stage.draw"),
    "edengo": ("edengo", "tick.tick", "view/scene.draw"),
    "alchemy": ("alchemy", "tick.tick", "view/stage.draw"),
    "hub": ("hub", "tick.tick_room", "view/room.draw_room"),
    "endings": ("endings", "flow.tick", "view.draw"),
    "story": ("story", "talking.tick", "textbox.draw_dialogue"),
    "ui": ("ui", "plugin.on_tick", "plugin.on_draw_overlay"),
    "world": ("hub", "state.advance_clock", "plugin.on_draw"),
    "music": ("music/test_soundtracks.py", "plugin.on_draw"),
    "devtools": ("devtools/test_workbench.py", "workbench.advance", "workbench.draw"),
    "display": ("display", "controller.take", "renderer.draw"),
}
MESSAGE = "a planted fault"


def planted(source, name):
    tree = ast.parse(source)
    (function,) = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef) and node.name == name)
    function.body = [ast.Try(function.body, [], [], ast.parse(f"raise RuntimeError({MESSAGE!r})").body)]
    return ast.unparse(ast.fix_missing_locations(tree))


def is_noticed(copy, plugin, tests, place):
    file, _, name = place.partition(".")
    path = copy / f"plugins/threehearts_{plugin}/{file}.py"
    source = path.read_text(encoding="utf-8")
    path.write_text(planted(source, name), encoding="utf-8")
    paths = {"PYTHONPATH": os.pathsep.join(str(copy / folder) for folder in ("core", "plugins"))}
    paths["NUMBA_CACHE_DIR"] = str(ROOT / ".pytest_cache/numba")
    command = [sys.executable, "-m", "pytest", "-xq", "-n0", f"tests/{tests}"]
    done = subprocess.run(command, cwd=copy, env=os.environ | paths, capture_output=True, encoding="utf-8")
    path.write_text(source, encoding="utf-8")
    return done.returncode == 1 and MESSAGE in done.stdout


if __name__ == "__main__":
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(ROOT, Path(folder) / "copy", ignore=shutil.ignore_patterns(".*")))
        for plugin in sys.argv[1:] or PLACES:
            tests, *places = PLACES[plugin]
            for place in places:
                noticed = is_noticed(copy, plugin, tests, place)
                missed += not noticed
                print(f"{plugin} {place}: {'noticed' if noticed else 'MISSED'}", flush=True)
    sys.exit(bool(missed))
