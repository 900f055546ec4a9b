"""The real window under Xvfb, driven by real key and mouse events."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager

from support import command, wait_until, write_mod

# A mod through which the test sees what the game has made of its input.
PROBE = """
import json, os
from threehearts import hookimpl
from threehearts_arcana import ArcanaState
from threehearts_world import to_view

@hookimpl
def on_tick(game):
    state = game.state(ArcanaState)
    seen = dict(
        tick=game.tick, scene=game.scene, panels=game.panels, x=game.player.x, y=game.player.y, hp=game.player.hp,
        learnt=state.learnt, kills=state.run.kills, stage=state.run.stage, pointer=game.input.pointer,
        foes=[(*to_view(game, e.x, e.y - 10), e.max_hp) for e in game.entities.values() if e is not game.player],
    )
    with open(os.environ["PROBE"] + ".new", "w") as file:
        json.dump(seen, file)
    os.replace(os.environ["PROBE"] + ".new", os.environ["PROBE"])

@hookimpl
def on_damage(game, event):
    if event.target is game.player:
        event.cancel()  # However slow the machine, the test must not lose the fight.
"""


@contextmanager
def running(arguments, **options):
    with subprocess.Popen(arguments, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop(ExitStack):
    def __init__(self, folder, screen="1280x720"):
        super().__init__()
        self.folder, self.probe = folder, folder / "probe.json"
        server = self.enter_context(
            running(
                ["Xvfb", "-displayfd", "1", "-screen", "0", f"{screen}x24"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        self.environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}", "PROBE": str(self.probe)}
        write_mod(folder / "probe mods", "probe", code=PROBE)

    def start(self, *arguments, asked=False):
        """With `asked`, a question is expected, behind which no tick runs."""
        self.probe.unlink(missing_ok=True)
        self.game = self.enter_context(
            running(command("play", "--mods", self.folder / "probe mods", *arguments), env=self.environment)
        )
        wait_until(lambda: asked or self.probe.exists() or self.game.poll() is not None, "the game to start")
        if self.game.poll() is None:
            self.window = self.xdotool("search", "--sync", "--name", "Three Hearts").split()[-1]
            self.xdotool("windowfocus", "--sync", self.window)

    def xdotool(self, *arguments):
        return subprocess.check_output(["xdotool", *map(str, arguments)], env=self.environment, text=True, timeout=30)

    def seen(self):
        return json.loads(self.probe.read_text())

    def wait(self, condition):
        wait_until(lambda: condition(self.seen()), "the game to answer", 60)

    def answer(self, key):
        assert not self.probe.exists()
        while not self.probe.exists():
            assert self.game.poll() is None
            self.xdotool("sleep", "1", "key", key, "sleep", "1")

    def hold(self, key, condition):
        self.xdotool("keydown", key)
        self.wait(condition)
        self.xdotool("keyup", key)

    def tap(self, *keys):
        for key in keys:
            tick = self.seen()["tick"]
            self.xdotool("key", key)
            self.wait(lambda seen, tick=tick: seen["tick"] > tick + 6 or self.game.poll() is not None)

    def point(self, x, y, scale=2):
        self.xdotool("mousemove", "--window", self.window, x * scale, y * scale)
