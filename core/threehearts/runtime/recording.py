"""A game as its starting state and its inputs, with digests along the way to show where a replay parts from it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, PositiveInt

from threehearts.paths import write_atomically
from threehearts.problems import Refusal, WrongCall, describe
from threehearts.runtime.formats import FORMAT, upgraded
from threehearts.sim.guards import Call
from threehearts.sim.inputs import Button, Input, buttons_named
from threehearts.sim.snapshot import Snapshot

CHECKPOINT_TICKS = 300
Inputs = tuple[Input, ...]
"""One tick's input of each player."""


class SwitchedOff(BaseModel):
    """A fault that a replay cannot be left to find: one from before the start, or a hang, which depends on speed."""

    tick: int  # ticks played
    call: Call
    mod: str
    message: str
    code: str  # The hash of the mod's code. Once that has changed, the call gets its chance.


class Recording(BaseModel):
    """What `--record` writes. Its ticks count from its start."""

    format: int = FORMAT
    """The format that it was written in."""
    start: Snapshot
    """The state before its first tick."""
    lang: str
    """The language that it was played in."""
    settings: dict[str, dict[str, Any]] = {}
    """Each plugin's settings at the start, with the assists and those of `--set`. Later changes are in the inputs."""
    mods: dict[str, str] = {}
    """The version of each mod, in load order."""
    inputs: list[tuple[PositiveInt, Inputs]] = []
    """How many ticks each input was held."""
    buttons: Annotated[list[str], Field(max_length=4096)] | None = None
    """In a file, the name of each bit of the inputs. Format 1 has none."""
    commands: dict[int, list[str]] = {}
    """The console lines that were run after so many ticks."""
    checkpoints: dict[int, str] = {}
    """The digest after so many ticks."""
    off: list[SwitchedOff] = []
    """The calls that were switched off from the start, or for hanging."""
    outcome: str = "ticks"
    """How it ended."""
    mid_run: bool = False
    """`start` was taken between two ticks, and not just after a load."""

    def add(self, inputs: Inputs) -> None:
        """Add one tick."""
        if self.inputs and self.inputs[-1][1] == inputs:
            self.inputs[-1] = (self.inputs[-1][0] + 1, inputs)
        else:
            self.inputs.append((1, inputs))

    def write(self, path: Path) -> None:
        """Raises `Refusal` if the disk does."""
        stored = self.model_dump() | {"buttons": [button.name for button in Button]}
        try:
            write_atomically(path, json.dumps(stored, separators=(",", ":")).encode())
        except OSError as error:
            raise Refusal(f"The recording could not be written to {path}: {describe(error)}.") from error

    def _cut(self, ticks: int, commands: int) -> None:
        """Keep only so many ticks, and so many of the commands that followed the last."""
        extra = sum(count for count, _ in self.inputs) - ticks
        while extra > 0:
            count, given = self.inputs.pop()
            if count > extra:
                self.inputs.append((count - extra, given))
            extra -= count
        kept = self.commands.get(ticks, [])[:commands]
        self.commands = {at: lines for at, lines in self.commands.items() if at < ticks}
        self.commands |= {ticks: kept} if kept else {}
        self.off = [one for one in self.off if one.tick < ticks or not one.tick]
        self.checkpoints = {at: digest for at, digest in self.checkpoints.items() if at < ticks}

    def _each_tick(self, old_buttons: Sequence[str] = ()) -> Iterator[Inputs]:
        """With the bits that the buttons have in this process."""
        names = old_buttons if self.format == 1 else self.buttons

        def here(given: Input) -> Input:
            held = (name for at, name in enumerate(names or ()) if given.buttons >> at & 1)
            return given if names is None else given._replace(buttons=int(buttons_named(held)))

        for count, inputs in self.inputs:
            translated = tuple(map(here, inputs))
            for _ in range(count):
                yield translated


def read_recording(path: Path) -> Recording:
    """A recording of any format up to ours. Raises `Refusal` if it is not whole."""
    try:
        stored = json.loads(path.read_bytes())
        if not isinstance(stored, dict):
            raise ValueError("it holds no object")
        stored["start"] = upgraded(stored.get("start"), stored.get("format"), str(path))
        if stored["format"] == 1:  # It has one player, and its digests are of a state of another shape.
            stored |= {"inputs": [(count, [given]) for count, given in stored.get("inputs", ())], "checkpoints": {}}
        return Recording.model_validate(stored)
    except OSError as error:
        raise WrongCall(f"{path} cannot be read: {describe(error)}.") from error
    except (TypeError, ValueError, RecursionError) as error:
        raise Refusal(f'{path} is not a whole recording ({describe(error)}). Make one with "sim --record".') from error
