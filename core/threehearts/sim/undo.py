"""Undoes a fault: the game goes back to its last whole state, and the same moves are played without the faulty call.

The call is left out from the move in which it failed, and no earlier. So the result does not depend on when a snapshot
happened to be taken, and every machine comes to the same one.
"""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from threehearts.hangs import long_work
from threehearts.problems import one_line
from threehearts.sim.game import Game
from threehearts.sim.guards import Call, Fault, Function, Incident, Torn
from threehearts.sim.shell import Wish
from threehearts.sim.snapshot import Snapshot
from threehearts.sim.state import Spoilt

Move = Callable[[], object]  # A tick, a console command or a load.
_CORE = Call("core", "state")


class _Played(NamedTuple):
    move: Move
    heard: int  # How many events had been told before it.


class Undo:
    """Every change to `game` is made through `do`."""

    _off: dict[Call, Fault]

    def __init__(self, game: Game, start: Snapshot) -> None:
        self.game = game
        self._guards = game._rules.guards
        self._crash: BaseException | None = None
        self._mark(start)

    def do(self, move: Move) -> None:
        if self._guards.incidents:
            self.settle()
        if torn := self._play(move):
            self._mend(torn)

    def whole(self) -> Snapshot:
        """The present state, which is mended first if it has to be."""
        self.settle()
        while (snapshot := self._snapshot()) is None:
            self._mend(None)
        self._mark(snapshot)
        return snapshot

    def settle(self) -> None:
        """Look into what has failed between two moves, as drawing may."""
        guards = self._guards
        incidents, guards.incidents = guards.incidents, []
        if not incidents:
            return
        spoilt, off = self._snapshot() is None, self._off
        if spoilt or any(incident.while_reading for incident in incidents):
            self._mend(None, explained=True)  # Playing the moves again leaves out all that came between them.
        if spoilt:  # Those that only tripped over another's value get another chance.
            by_a_mod = next((one for one in incidents if one.fault.mod not in guards.built_in), incidents[0])
            cleared = {one.call for one in incidents if one is not by_a_mod or self._off is not off}
            guards.set_hidden(guards.hidden - cleared)
            incidents = [one for one in incidents if one.call not in cleared]
        guards.news += [incident.fault for incident in incidents]

    def switch_off(self, call: Call, fault: Fault) -> None:
        """Leave a call out from now on, as a recording says that it was."""
        self.whole()
        self._switch_off(call, fault)

    def _switch_off(self, call: Call, fault: Fault) -> None:
        self._off = {**self._off, call: fault}
        self._guards.set_off(self._off)
        self._guards.news.append(fault)

    def _mark(self, snapshot: Snapshot) -> None:
        game, shell = self.game, self.game.shell
        self._base, self._off, self._entities = snapshot, self._guards.off, game.entities | game._shelved
        self._choices = shell.lang, shell.settings.model_dump()
        self._moves: list[_Played] = []

    def _restore(self) -> None:
        self._take_back_choices()
        self._guards.set_off(self._off)
        self.game._restore(self._base, self._entities)

    def _snapshot(self) -> Snapshot | None:
        try:
            return self.game.snapshot()
        except Spoilt:
            return None

    def _play(self, move: Move) -> Incident | None:
        self._moves.append(_Played(move, self.game.shell._heard))
        return self._attempt(move)

    def _attempt(self, move: Move) -> Incident | None:
        guards = self._guards
        guards.moving = True
        try:
            move()
        except Torn:
            pass
        except (Exception, KeyboardInterrupt) as error:  # From the core itself, perhaps over a value that a mod spoilt.
            self._crash = error
            guards.incidents.append(Incident(_CORE, guards.fault_of(_CORE, error)))
        finally:
            guards.moving = False
        if not guards.incidents:
            return None
        first, guards.incidents = guards.incidents[0], []
        return first

    def _mend(self, torn: Incident | None, *, explained: bool = False) -> None:
        """`torn` is what cut the last move short. Without it, the state is in doubt."""
        shell, ahead, patient = self.game.shell, deque[Move](), True
        while True:
            spoilt, moves = self._snapshot() is None, self._moves
            if torn or spoilt:
                self._take_back_choices()
            with shell.muted():
                first, found = self._go_to_first_bad(moves, torn)
                culprit = found
                if first < len(moves) and (found is not torn or spoilt):
                    culprit = self._find_culprit(moves[first].move, found, patient=patient)
                painter = self._find_painter() if spoilt and not (culprit or explained) else None
                self._restore()
            self._moves = []
            if first < len(moves):
                shell._take_back_events(moves[first].heard)
            if culprit and culprit.call == _CORE:
                raise self._crash or Spoilt(culprit.fault.message)
            if culprit:
                self._switch_off(culprit.call, culprit.fault)
            elif painter:
                self._guards.set_hidden(self._guards.hidden | {painter.call})
                self._guards.news.append(painter.fault)
            patient, torn = culprit is not None, None
            ahead.extendleft(played.move for played in reversed(moves[first:]))
            while ahead and not torn:
                shell._finish_waits()
                torn = self._play(ahead.popleft())
            if not torn and self._snapshot():
                return

    def _go_to_first_bad(self, moves: list[_Played], torn: Incident | None) -> tuple[int, Incident | None]:
        """Move the base on to just before the first move that fails or leaves the state spoilt."""
        good, bad = 0, len(moves) - (torn is not None)
        goal = bad
        while good < bad:
            self._restore()
            for index in range(good, goal):
                self.game.shell._finish_waits()
                if failed := self._attempt(moves[index].move):  # A mod that keeps a global may now fail sooner.
                    goal, bad, torn = index, index, failed
                    break
            else:
                if snapshot := self._snapshot():
                    self._base, self._entities, good = snapshot, self.game.entities | self.game._shelved, goal
                else:
                    bad, torn = goal - 1, None
                goal = (good + bad + 1) // 2
        return good, torn

    def _find_culprit(self, move: Move, torn: Incident | None, *, patient: bool) -> Incident | None:
        """Play one move with the state checked round every call. Whoever spoilt a value comes before who met it."""
        guards, audit = self._guards, _Audit(self.game)
        by_a_mod = torn is not None and torn.fault.mod not in guards.built_in
        if torn and torn.fault.elusive and by_a_mod:
            return torn
        self._restore()
        guards.audit(audit.around)
        try:
            failed = self._attempt(move)
        finally:
            guards.audit(None)
        if (suspect := audit.check()) is None:
            return failed or (torn if by_a_mod or not patient else None)
        # Built-in code may be halfway through a change when a mod that it calls fails.
        halfway = failed and suspect.call.mod in guards.built_in and failed.fault.mod not in guards.built_in
        return failed if failed and (halfway or failed.call == suspect.call) else suspect

    def _find_painter(self) -> Incident:
        """No move spoils the state when it is played again, so drawing is the suspect."""
        guards, audit, hidden = self._guards, _Audit(self.game), self._guards.hidden
        self._restore()
        guards.audit(audit.around)
        try:
            self.game.draw()
        finally:
            guards.audit(None)
        guards.incidents = []
        guards.set_hidden(hidden)
        message = "a value that cannot be saved was written between two ticks, and has been undone"
        return audit.check() or Incident(_CORE, Fault(*_CORE[:2], message))

    def _take_back_choices(self) -> None:
        """A menu's tick changes settings, which are no state. Played twice, it would switch one back again."""
        shell = self.game.shell
        if Wish.STORE_SETTINGS in shell._wishes:
            shell.lang = self._choices[0]
            shell.settings._go_back_to(self._choices[1])
        shell._wishes &= Wish.SAVE


class _Audit:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._running = [_CORE]
        self._suspect: Incident | None = None

    def check(self) -> Incident | None:
        """Who last turned a whole state into a spoilt one, if it still is."""
        try:
            with long_work():
                self._game.snapshot()
        except Spoilt as spoilt:
            call = self._running[-1]
            self._suspect = self._suspect or Incident(call, Fault(call.mod, call.hook, one_line(str(spoilt))))
        else:
            self._suspect = None
        return self._suspect

    def around(self, call: Call, function: Function) -> Function:
        def audited(*args: Any) -> Any:
            self.check()
            self._running.append(call)
            try:
                return function(*args)
            finally:
                self.check()
                self._running.pop()

        return audited
