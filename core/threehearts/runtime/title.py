"""The title screen runs in a game of its own, so that none of its ticks reaches the player's state or recording."""

from threehearts.runtime.live import LiveGame
from threehearts.runtime.profiles import Profiles
from threehearts.sim.game import Game
from threehearts.sim.inputs import Input
from threehearts.sim.resuming import arrive
from threehearts.sim.shell import Wish
from threehearts.sim.snapshot import FIRST_UID, Snapshot, StoredPlayer
from threehearts.sim.state import Spoilt


class TitleScreen:
    def __init__(self, live: LiveGame) -> None:
        self._live, self._shell = live, live._shell
        self._arrived_with = self._choices()
        self._shell.provide(Profiles, Profiles(live))
        self._start(live.game.input)

    def tick(self, given: Input) -> None:
        """This game is thrown away, so a fault in it is not undone: it starts again without the call."""
        guards = self._live.build._rules.guards
        if not guards.incidents:
            try:
                self.game.step(given)
            except Spoilt:
                self._shell.wish(Wish.LEAVE_TITLE)
        if guards.incidents:
            guards.news += [incident.fault for incident in guards.incidents]
            guards.incidents = []
            self._live._announce()
            self._start(given)
            if any(call.hook == f"{self._live.build._registry.title}.tick" for call in guards.hidden):
                self._shell.wish(Wish.LEAVE_TITLE)

    def carry_over(self) -> None:
        """After a reload, which may have changed the language or the mods."""
        self._shell.provide(Profiles, Profiles(self._live))
        try:
            self._show(self.game.snapshot())
        except Spoilt:
            self._start(self.game.input)

    def leave(self) -> bool:
        """Returns whether the game or the settings are others than it was entered with."""
        self._shell.provide(Profiles, None)
        self._live.build._rules.guards.set_hidden(set())  # What failed here has no recording, so it must fail in play.
        return self._choices() != self._arrived_with

    def _choices(self) -> object:
        return self._live.game, self._shell.settings.model_dump()["plugins"]

    def _start(self, held: Input) -> None:
        self._show(Snapshot(seed=0, players=[StoredPlayer.of(FIRST_UID, held)]))

    def _show(self, snapshot: Snapshot) -> None:
        build = self._live.build
        self.game = Game(build._rules, self._shell, snapshot)
        with self._shell.muted():
            arrive(self.game, snapshot)
        if build._registry.title is None:
            self._shell.wish(Wish.LEAVE_TITLE)
        elif build._registry.title not in self.game.panels:
            self.game.panels = [build._registry.title]
