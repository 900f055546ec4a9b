"""A game as its starting state and its inputs, with digests along the way to show where a replay parts from it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, PositiveInt

from threehearts.guards import Call
from threehearts.inputs import Input
from threehearts.paths import write_atomically
from threehearts.problems import Refusal, WrongCall, describe
from threehearts.saves import FORMAT, upgraded
from threehearts.snapshot import Snapshot

CHECKPOINT_TICKS = 300


class SwitchedOff(BaseModel):
    """A fault that a replay cannot be left to find: one from before the start, or a hang, which depends on speed."""

    tick: int  # ticks played
    call: Call
    mod: str
    message: str
    code: str  # The hash of the mod's code. Once that has changed, the call gets its chance.


class Recording(BaseModel):
    format: int = FORMAT
    start: Snapshot
    lang: str
    settings: dict[str, dict[str, Any]] = {}  # Plugins' settings, assists among them.
    mods: dict[str, str] = {}  # id -> version, in load order
    inputs: list[tuple[PositiveInt, Input]] = []  # (ticks held, input)
    commands: dict[int, list[str]] = {}  # ticks played -> the console lines that were run then
    checkpoints: dict[int, str] = {}  # ticks played -> digest
    off: list[SwitchedOff] = []
    outcome: str = "ticks"
    mid_run: bool = False  # `start` was taken between two ticks, and not just after a load.

    def add(self, given: Input) -> None:
        if self.inputs and self.inputs[-1][1] == given:
            self.inputs[-1] = (self.inputs[-1][0] + 1, given)
        else:
            self.inputs.append((1, given))

    def cut(self, ticks: int, commands: int) -> None:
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

    def each_input(self) -> Iterator[Input]:
        for count, given in self.inputs:
            for _ in range(count):
                yield given

    def write(self, path: Path) -> None:
        try:
            write_atomically(path, json.dumps(self.model_dump(), separators=(",", ":")).encode())
        except OSError as error:
            raise Refusal(f"The recording could not be written to {path}: {describe(error)}.") from error


def read_recording(path: Path) -> Recording:
    try:
        stored = json.loads(path.read_bytes())
        if not isinstance(stored, dict):
            raise ValueError("it holds no object")
        return Recording.model_validate(
            {**stored, "start": upgraded(stored.get("start"), stored.get("format"), str(path))}
        )
    except OSError as error:
        raise WrongCall(f"{path} cannot be read: {describe(error)}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f'{path} is not a whole recording ({describe(error)}). Make one with "sim --record".') from error
