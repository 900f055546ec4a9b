"""Runs console lines between two ticks."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from threehearts import Command, Profiles, Refusal, Session
from threehearts_devtools.parsing import Call, completions, parse


class Console:
    """`own` are a caller's further commands, which work on the session itself and are not recorded."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def run(self, line: str, own: Sequence[Command] = ()) -> str:
        session = self._session
        call = parse(session.game, [*own, *session.build.commands], line)
        if any(call.command is command for command in own):
            return self._answer(call)
        if not call.command.changes:
            with session.game.reading():
                return self._answer(call)
        if session.shell.find(Profiles):
            raise Refusal("Leave the title screen first.")
        session.live.begin_trial()
        return session.live.command(line, partial(self._answer, call))

    def run_again(self, line: str) -> None:
        session = self._session
        with suppress(Refusal):  # As it was the first time, or its mod has been left out.
            session.live.command(line, partial(self._answer, parse(session.game, session.build.commands, line)))

    def complete(self, line: str, own: Sequence[Command] = ()) -> list[str]:
        """What the last word could be."""
        return completions(self._session.game, [*own, *self._session.build.commands], line)

    def _answer(self, call: Call) -> str:
        answer = call.command.run(self._session.game, *call.values)
        return "" if answer is None else str(answer)
