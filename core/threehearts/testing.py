"""The test kit: start a game with chosen mods, give it input, and look at what happened. This module is public."""

import operator
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from threehearts.content.context import snake_case
from threehearts.loading.discover import Selection
from threehearts.mods.code import package_of, package_of_module
from threehearts.problems import suggest
from threehearts.runtime.session import Session
from threehearts.sim.entity import Entity
from threehearts.sim.events import Event
from threehearts.sim.frame import Frame
from threehearts.sim.inputs import FULL_TILT, Button, Input
from threehearts.sim.shell import Shell
from threehearts.sim.snapshot import Snapshot

__all__ = ["Play"]

pytest_plugins = ["pytest_threehearts"]  # So that `pytest -p threehearts.testing` brings the fixtures.


_size = operator.attrgetter("size")


class _Keeper(NamedTuple):
    events: list[tuple[int, Event]]

    def hear(self, tick: int, event: Event) -> None:
        self.events.append((tick, event))

    def forget(self, count: int) -> None:
        del self.events[-count:]


class Play(Session):
    """A game with no window that keeps every event. `mods` are mods, or folders of them, and `game` is a game's folder.

    While `strict`, a mod that does not load or a hook that faults fails the test at once.
    """

    def __init__(
        self,
        scene: str | None = None,
        *mods: Path | str,
        seed: int = 0,
        without: Iterable[str] = (),
        lang: str = "en",
        snapshot: Snapshot | None = None,
        strict: bool = True,
        game: Path | str | None = None,
        **shell: Any,
    ) -> None:
        __tracebackhide__ = True
        self.strict = strict
        """Whether a fault fails the test."""
        self.events: list[tuple[int, Event]] = []
        """Every event so far, with its tick."""
        around = Shell(lang=lang, listeners=[_Keeper(self.events)], **shell)
        selection = Selection(
            tuple(Path(mod).resolve() for mod in mods), tuple(without), game=Path(game).resolve() if game else None
        )
        super().__init__(selection, around, snapshot or Snapshot(seed=seed), scene)
        errors = [error for mod in self.build.mods if mod.status == "failed" for error in mod.errors]
        errors = [error for error in errors if not (selection.without and error.code == "dependency")]
        if strict and errors:
            raise AssertionError("\n".join(("A mod did not load:", *map(str, errors))))
        self._fail_on_fault()

    # Input.

    def step(
        self,
        ticks: int = 1,
        buttons: int | str = 0,
        x: float = 0,
        y: float = 0,
        pointer: tuple[int, int] | None = None,
        typed: str = "",
    ) -> Self:
        """Play some ticks with the buttons held and the stick at `x` and `y`, each from -1 to 1."""
        __tracebackhide__ = True
        self._keep_the_stage()
        held = self.game.button(buttons) if isinstance(buttons, str) else buttons
        given = Input(round(x * FULL_TILT), round(y * FULL_TILT), int(held), pointer, typed)
        for _ in range(ticks):
            self.advance(given)
            self._fail_on_fault()
        return self

    def tap(self, button: Button | str = Button.INTERACT) -> Self:
        """Press a `Button`, or the control with an id, for one tick, and let go for one."""
        __tracebackhide__ = True
        return self.step(1, button).step()

    def until(self, condition: Callable[[], object], most: int = 30_000, **held: Any) -> Self:
        """Step, with the input that `step` takes, until the condition holds."""
        __tracebackhide__ = True
        for _ in range(most):
            if condition():
                return self
            self.step(**held)
        waiting = f", and {self.game.panels[-1]} is open" if self.game.panels else ""
        raise AssertionError(f"it did not happen within {most} ticks{waiting}")

    def read_on(self, most: int = 1000) -> Self:
        """Press Interact until no dialogue or other panel is open, which takes the first of any choices."""
        __tracebackhide__ = True
        for _ in range(most):
            if not self.game.panels:
                return self
            self.tap()
        raise AssertionError(f"{self.game.panels[-1]} is still open after {most} presses")

    def choose(self, label: str) -> Self:
        """Click the row of the open menu that starts with `label`."""
        __tracebackhide__ = True
        rows = [item for item in self._shown() if item.align == "left"]
        # A note under the rows may start alike, in smaller letters.
        row = max((item for item in reversed(rows) if item.text.startswith(label)), key=_size, default=None)
        if row is None:
            raise AssertionError(f'No row starts with "{label}". {suggest(label, [item.text for item in rows])}')
        at = (round(row.x) + 4, round(row.y) + 4)
        return self.step(1, Button.CLICK, pointer=at).step(pointer=at)

    # Setting the stage.

    def spawn(self, id: str, dx: float = 24, dy: float = 0) -> Entity:
        """Put an enemy, or the like, that far from the player."""
        __tracebackhide__ = True
        player = self.game.player
        entity: Entity = self._helper("spawn", id)(self.game, id, (player.x + dx, player.y + dy))
        return entity

    def give(self, id: str, count: int = 1) -> Self:
        """Give the player an item, or the like."""
        __tracebackhide__ = True
        self._helper("give", id)(self.game, id, count)
        return self

    # Looking.

    def heard(self, hook: str) -> list[Any]:
        """The events of one hook so far, oldest first."""
        __tracebackhide__ = True
        if self.strict and not hasattr(self.game.hook, hook):
            raise AssertionError(f'There is no hook "{hook}". {suggest(hook, vars(self.game.hook))}')
        return [event for _, event in self.events if event.hook == hook]

    def texts(self) -> list[str]:
        """Every text on the screen."""
        __tracebackhide__ = True
        return [item.text for item in self._shown()]

    def plugin(self, id: str) -> ModuleType:
        """A mod's `plugin.py`, as this game imported it: `play.game.state(play.plugin("frost").Tally)`."""
        __tracebackhide__ = True
        mods = {mod.id: mod for mod in self.build.mods if mod.loaded and mod.has_code}
        if id not in mods:
            raise AssertionError(f'No loaded mod "{id}" has code. {suggest(id, mods)}')
        return sys.modules[mods[id].module or f"{package_of(mods[id])}.plugin"]

    def _shown(self) -> list[Any]:
        __tracebackhide__ = True
        self._keep_the_stage()
        layers, sprites = self.game.draw().layers, self.game.content.get("sprites", {})
        self._fail_on_fault()
        for item in (item for layer in layers for item in layer if self.strict):
            if isinstance(item, Frame.Sprite | Frame.Swarm) and item.id not in sprites:
                owner, colon, _ = item.id.partition(":")
                if not colon or owner in self.build.versions:  # A save may name the sprite of an absent mod.
                    raise AssertionError(f'There is no sprite "{item.id}" to draw. {suggest(item.id, sprites)}')
        return [item for item in layers[-1] if isinstance(item, Frame.Label)]

    def _helper(self, verb: str, id: str) -> Callable[..., Any]:
        """The core knows no kind of enemy, so a `Beetle` is spawned by its plugin's `spawn_beetle`."""
        __tracebackhide__ = True
        able: list[str] = []
        for records in self.game.content.values():
            for model in {type(record) for record in records.values()}:
                name = f"{verb}_{snake_case(model.__name__)}"
                for module in (package_of_module(model.__module__), model.__module__):
                    helper: Callable[..., Any] | None = getattr(sys.modules.get(module), name, None)
                    if helper and id in records:
                        return helper
                    able += records if helper else ()
        raise AssertionError(f'There is no "{id}" to {verb}. {suggest(id, set(able))}')

    def _keep_the_stage(self) -> None:
        """A test may have changed the game by hand, which undoing a fault must not take back."""
        if not self.strict:
            self.live.snapshot()

    def _fail_on_fault(self) -> None:
        __tracebackhide__ = True
        if self.strict and self.build._rules.guards.incidents:
            self.live.snapshot()
        if self.strict and self.live.faults:
            fault = next(iter(self.faults.values()))
            raise AssertionError(f"{fault}\n{fault.trace}")
