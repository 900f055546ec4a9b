"""What mods cost: an event through their hooks, loading many, and taking in an edit."""

import gc
import json
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pluggy

from bench.timing import milliseconds
from bench.window import Window, until_first_picture
from support import CHAPTER, ROOT, SPIRIT, TALLY, build, patch, wait_until, write_mod
from threehearts import DeathEvent, hookimpl, hookspec
from threehearts.testing import Play

EDITS = 9
LISTENERS, BATCHES, EVENTS = 20, 135, 1000
LISTENER = """
from threehearts import hookimpl

heard = 0

@hookimpl
def on_death(game, event):
    global heard
    heard += 1
"""


def _through_the_game(folder):
    for number in range(LISTENERS):
        write_mod(folder, f"mod{number}", code=LISTENER, manifest="")
    play = Play(None, folder, without=("arcana", "edengo", "alchemy", "endings"))
    play.shell.listeners.clear()
    game, event = play.game, DeathEvent(play.game.player, None)
    assert len(game.hook.on_death.get_hookimpls()) == LISTENERS
    modules = [play.plugin(f"mod{number}") for number in range(LISTENERS)]
    return lambda: [game.emit(event) for _ in range(EVENTS)], modules


def _through_bare_pluggy():
    manager = pluggy.PluginManager(hookimpl.project_name)
    manager.add_hookspecs(SimpleNamespace(on_death=hookspec(lambda game, event: None)))
    for number in range(LISTENERS):
        module = type(sys)(f"mod{number}")
        exec(LISTENER, vars(module))
        manager.register(module)
    hook = manager.hook.on_death
    return lambda: [hook(game=None, event=None) for _ in range(EVENTS)], manager.get_plugins()


def hooks(folder):
    """One event through 20 mods whose hooks do next to nothing."""
    sides = _through_the_game(folder), _through_bare_pluggy()
    ours, bare = zip(*[[milliseconds(emit) for emit, _ in sides] for _ in range(BATCHES)], strict=True)
    for _, modules in sides:
        assert [module.heard for module in modules] == [BATCHES * EVENTS] * LISTENERS, "a listener missed an event"
    return statistics.median(ours) / EVENTS, statistics.median(bare) / EVENTS, {}


def _write_mods(folder, count):
    """Each has a monster and a patch, and builds on the one before. One in five has code."""
    for number in range(count):
        data = {"monsters": [{"id": "own", "extends": SPIRIT, "name": f"No. {number}"}]}
        data |= patch(f"mod{number - 1}:own" if number else SPIRIT, add={"gold": 1})
        needs = f'[requires]\narcana = "*"\nmod{number - 1} = "*"' if number else '[requires]\narcana = "*"'
        write_mod(folder, f"mod{number}", data, None if number % 5 else LISTENER, needs)
    return folder


def _load_in_a_new_process(folder):
    """The time that the mods add to a start: the built-in plugins are loaded first, and again afterwards."""
    script = "import sys; from bench.modding import _time_load; print(_time_load(sys.argv[1]))"
    paths = os.pathsep.join(filter(None, (str(ROOT / "tests"), os.environ.get("PYTHONPATH"))))
    return float(
        subprocess.check_output([sys.executable, "-c", script, folder], env=os.environ | {"PYTHONPATH": paths})
    )


def _time_load(folder):
    build()
    gc.collect()
    gc.freeze()  # Or one collection of the built-ins would outweigh 50 mods.
    without_mods, built = statistics.median(milliseconds(build) for _ in range(5)), []
    spent = milliseconds(lambda: built.append(build(Path(folder))))
    count, monsters = len(list(Path(folder).iterdir())), built[0].content["monsters"]
    assert sum(mod.loaded for mod in built[0].mods if mod.origin == "extra") == count, "a mod did not load"
    gold = [monsters[f"mod{number}:own"].gold - monsters[SPIRIT].gold for number in range(count)]
    assert gold == [1] * (count - 1) + [0], "a patch was not applied"
    return spent - without_mods


def mods(folder):
    """Loading 500 mods, against loading 50."""
    folders = [_write_mods(folder / str(count), count) for count in (500, 50)]
    many, few = zip(*[[_load_in_a_new_process(one) for one in folders] for _ in range(3)], strict=True)
    return statistics.median(many), statistics.median(few), {}


def _edits(name, folder, edit, in_effect, restart=None):
    """The median time from each save to its frame on the screen, and that of a restart to its first frame."""
    write_mod(folder, "live", "{}", TALLY)
    play, ours, restarts = Play(CHAPTER, folder).step(30), [], []
    play.watch()

    def show():
        play.freeze_heap()
        window.draw(play.game, play.step().game.draw())
        window.finish()

    def save_and_see(number):
        before = play.live.loads
        edit(number)
        wait_until(lambda: play.poll() or play.live.loads > before)
        show()

    with Window() as window:
        show()
        for number in range(1000, 1000 + EDITS):
            if restart and number % 2 == 0:
                restarts.append(restart())
            ours.append(milliseconds(lambda number=number: save_and_see(number)))
            assert in_effect(play) == number, "the edit is not in the game"
        # A restart's window has covered ours, but the last edit's picture came after it.
        window.check(name)
    play.close()
    return statistics.median(ours), statistics.median(restarts) if restart else None, {"worst": max(ours)}


def reload(folder):
    """Saving a mod's data file."""
    mods, arguments = folder / "mods", ("--scene", CHAPTER, "--mods", folder / "mods", "--bot", "idle")

    def edit(number):
        (mods / "live/data/main.json").write_text(json.dumps(patch(SPIRIT, set={"gold": number})))

    def restart():
        return until_first_picture("restart", folder, f"game.scene == {CHAPTER!r}", *arguments)

    return _edits("reload", mods, edit, lambda play: play.game.content["monsters"][SPIRIT].gold, restart)


def reload_code(folder):
    """Saving a mod's plugin.py."""

    def edit(number):
        (folder / "live/plugin.py").write_text(f"{TALLY}EDIT = {number}")

    return _edits("reload_code", folder, edit, lambda play: play.plugin("live").EDIT)


def reload_builtin(folder):
    """Saving a file of Arcana's code, in a copy of the checkout."""
    if "COPIED_CHECKOUT" in os.environ:
        path = Path(os.environ["COPIED_CHECKOUT"]) / "plugins/threehearts_arcana/rules/damage.py"

        def edit(number):
            path.write_text(f"{path.read_text()}EDIT = {number}\n")

        return _edits("reload_builtin", folder, edit, lambda play: sys.modules["threehearts_arcana.rules.damage"].EDIT)
    for name in ("core", "plugins", "assets", "mods"):
        shutil.copytree(ROOT / name, folder / name)
    paths = {"COPIED_CHECKOUT": str(folder), "PYTHONPATH": f"{folder / 'core'}{os.pathsep}{folder / 'plugins'}"}
    printed = subprocess.check_output(
        [sys.executable, str(ROOT / "tests/bench/run.py"), "reload_builtin", "--json"], env=os.environ | paths
    )
    result = json.loads(printed)["reload_builtin"]
    return result["ours"], None, result["details"]
