"""A person at the game, with a profile, pressing the keys and gamepad buttons of simulated devices."""

from types import SimpleNamespace

from panda3d.core import GamepadButton, InputDevice

from support import Play
from threehearts import LoadReport, Session, Shell
from threehearts.loading.discover import Selection
from threehearts.runtime.saves import Profile
from threehearts.sim.settings import load_settings
from threehearts.sim.snapshot import Snapshot
from threehearts_display.controller import Controller
from threehearts_display.gamepads import Gamepads


class SimulatedPad:
    """As much of Panda3D's InputDevice as the game reads, with Panda3D's own names for buttons and axes."""

    def __init__(self, vendor_id=0x045E):
        self.name, self.vendor_id, self.connected = "Test pad", vendor_id, True
        self.down, self.axes = set(), {}

    @property
    def buttons(self):
        return [SimpleNamespace(handle=getattr(GamepadButton, name)(), pressed=True) for name in self.down]

    def find_axis(self, axis):
        return SimpleNamespace(value=self.axes.get(axis, 0.0))

    def tilt(self, **axes):
        self.axes |= {getattr(InputDevice.Axis, name): value for name, value in axes.items()}

    def poll(self):
        pass

    def has_button_event(self):
        return False


class Person(Play):
    def __init__(
        self, scene=None, *folders, profile=None, safe_mode=False, without=(), strict=True, lang="en", game=None
    ):
        """It starts as `play` does, and gives its input as the test kit does."""
        self.strict, self.events = strict, []
        shell = Shell(load_settings()[0], lang, interactive=True, load=LoadReport(safe_mode=safe_mode))
        profile, saved = profile and Profile(profile), None
        if profile:
            profile.claim()
            saved = profile.read(print)
        selection = Selection(folders, tuple(without), safe_mode=safe_mode, game=game)
        Session.__init__(self, selection, shell, saved or Snapshot(seed=0), scene, profile)
        self.controller, self.pads = Controller(), []
        manager = SimpleNamespace(update=lambda: None, get_devices=lambda kind: self.pads)
        self.gamepads = Gamepads(self.controller, manager)

    def wait(self, ticks=1):
        for _ in range(ticks):
            self.gamepads.poll(self.game)
            self.advance(self.controller.take(self.game))
        return self

    def keys(self, *keys):
        for key in keys:
            self.controller.press(key)
            self.controller.release(key)
            self.wait(2)
        return self

    def choose(self, label):
        """The title's rows are larger than a menu's, so the cursor walks to them."""
        if self.shell.question or self.game.panels != ["ui:title"]:
            return super().choose(label)
        for _ in range(12):
            if any(item.text.startswith(label) and item.bold for item in self._shown()):
                return self.keys("enter")
            self.keys("arrow_down")
        raise AssertionError(f"no row {label!r} among {self.texts()}")

    def plug_in(self, **kind):
        self.pads.append(SimulatedPad(**kind))
        self.wait()
        return self.pads[-1]

    def push(self, *buttons):
        for button in buttons:
            self.pads[-1].down.add(button)
            self.wait().pads[-1].down.clear()
            self.wait()
        return self
