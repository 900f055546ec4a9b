"""Runs console lines between two ticks, and records those that change the game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from threehearts.commands import Call, completions, parse
from threehearts.extensions import Command
from threehearts.problems import Refusal

if TYPE_CHECKING:
    from threehearts.session import Session


class Console:
    """`own` are a caller's further commands, which work on the session itself and are not recorded."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.cues: Mapping[int, list[str]] = {}

    def run(self, line: str, own: Sequence[Command] = ()) -> str:
        """Returns the command's answer. Raises `Refusal` if it cannot be done."""
        session = self._session
        call = parse(session.game, [*own, *session.build.commands], line)
        if any(call.command is command for command in own):
            return self._answer(call)
        if not call.command.changes:
            with session.game._read_only():
                return self._answer(call)
        if session.shell.lobby:
            raise Refusal("Leave the title screen first.")
        session.begin_trial()
        if session.timeline:
            session.timeline.add_command(line)
        try:
            return self._change(call, line)
        finally:
            session._news.announce()

    def complete(self, line: str, own: Sequence[Command] = ()) -> list[str]:
        """What the last word could be."""
        return completions(self._session.game, [*own, *self._session.build.commands], line)

    def cue(self, commands: Mapping[int, list[str]]) -> None:
        """Run a recording's commands, each when its tick comes."""
        self.cues = commands
        self.run_again(commands.get(self._session.ticks, ()))

    def run_again(self, lines: Iterable[str]) -> None:
        for line in lines:
            with suppress(Refusal):  # As it was the first time, or its mod has been left out.
                self._change(parse(self._session.game, self._session.build.commands, line), line)

    def _answer(self, call: Call) -> str:
        answer = call.command.run(self._session.game, *call.values)
        return "" if answer is None else str(answer)

    def _change(self, call: Call, line: str) -> str:
        """One that is refused halfway may have changed something, so it is recorded all the same."""
        session = self._session
        if session.recording:
            session.recording.commands.setdefault(session.ticks, []).append(line)
        answers: list[str | Refusal] = []

        def move() -> None:
            try:
                answers.append(self._answer(call))
            except Refusal as refusal:
                answers.append(refusal)
            session.game._change_scene()

        session.undo.do(move)
        session._checkpoint()
        if isinstance(answer := answers[-1], Refusal):
            raise answer
        return answer
