"""The title screen's side of a session: it sets the game aside, and manages profiles and their restore points."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from threehearts.carry import arrive
from threehearts.game import Game
from threehearts.inputs import Input
from threehearts.parts import Spoilt
from threehearts.paths import folded
from threehearts.points import Point
from threehearts.problems import Refusal
from threehearts.saves import Profile, is_profile_name, profile_names
from threehearts.snapshot import Snapshot

if TYPE_CHECKING:
    from threehearts.session import Session


@dataclass(frozen=True)
class Card:
    name: str
    game: Game | None  # Only to be looked at. None if the save cannot be read.
    problem: str = ""


class Lobby:
    """A method that fails raises `Refusal`, and leaves the profile in use as it was."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.game = session.played  # Until it is entered.
        self._arrived_with = (session.played, self._choices())
        self._cards: dict[tuple[str, int | None], Card] = {}
        self._points: dict[str, list[Point]] = {}
        self._others: list[str] | None = None

    @property
    def waiting(self) -> Game:
        """The game that "Continue" goes on with."""
        return self._session.played

    @property
    def current(self) -> str:
        assert self._session.profile
        return self._session.profile.name

    def names(self) -> list[str]:
        """The profile in use, then the others."""
        if self._others is None:
            self._others = [name for name in profile_names() if not _same(name, self.current)]
        return [self.current, *self._others]

    def card(self, name: str) -> Card:
        return self._card(name, None, self._session.snapshot if name == self.current else lambda: _peek(name))

    def points(self, name: str) -> list[Point]:
        """Newest first."""
        if name not in self._points:
            self._points[name] = Profile(name).points.all()
        return self._points[name]

    def point_card(self, name: str, point: Point) -> Card:
        return self._card(name, point.number, lambda: Profile(name).point(point.number).snapshot)

    def is_valid(self, name: str) -> bool:
        return is_profile_name(name)

    def is_taken(self, name: str) -> bool:
        return any(_same(name, other) for other in self.names())

    def switch(self, name: str) -> None:
        """Save the profile in use and take up another, which is made if it does not exist."""
        if not _same(name, self.current) or self._session.shell.in_a_copy:
            self._open(name, lambda profile: None)

    def restore(self, name: str, point: Point) -> None:
        """Make a point that profile's save, and take the profile up."""
        self._open(name, lambda profile: profile.restore(point))

    def delete(self, name: str) -> Path:
        """Returns the folder that now holds its files. The profile in use is locked, so it is refused."""
        profile = Profile(name)
        profile.claim()
        try:
            return profile.discard()
        finally:
            profile.release()
            self._forget()

    # For the session.

    def enter(self) -> None:
        self._session.shell.lobby = self
        self._show(Snapshot(seed=0, input=self.waiting.input))

    def tick(self, given: Input) -> None:
        """This game is thrown away, so a fault in it is not undone: it starts again without the call."""
        session, guards = self._session, self._session.build.guards
        if not guards.incidents:
            try:
                self.game.step(session._without_stale(given))
            except Spoilt:
                session.shell.leave_title()
        if guards.incidents:
            guards.news += [incident.fault for incident in guards.incidents]
            guards.incidents = []
            self._show(Snapshot(seed=0, input=given))
            if any(call.hook == f"{session.shell.title_panel}.tick" for call in guards.hidden):
                session.shell.leave_title()

    def carry_over(self) -> None:
        """After a reload, which may have changed the language or the mods."""
        self._forget()
        try:
            self._show(self.game.snapshot())
        except Spoilt:
            self.enter()

    def leave(self) -> None:
        session, game = self._session, self.waiting
        session._stale, session._suspend = self.game.input.buttons, not game.is_home
        session.shell.lobby = None
        session.build.guards.set_hidden(set())  # What failed here has no recording yet, so it must fail in play too.
        changed = (game, self._choices()) != self._arrived_with
        if changed or (session.recording and not session.recording.inputs):
            session._start_afresh()

    def _show(self, snapshot: Snapshot) -> None:
        session, shell = self._session, self._session.shell
        game = self.game = Game(session.build, shell, snapshot)
        with shell.muted():
            arrive(game, snapshot)
        if shell.title_panel not in game.panels:
            game.panels = [str(shell.title_panel)]

    def _open(self, name: str, prepare: Callable[[Profile], None]) -> None:
        session, shell = self._session, self._session.shell
        session.save()
        with self._claimed(name) as profile:
            prepare(profile)
            saved = profile.read(lambda text: shell.notify(text, warning=True))
            snapshot = saved or Snapshot(seed=random.SystemRandom().getrandbits(32))
            if saved is None:
                profile.write(snapshot, session.build.versions).result()
        if session.profile and session.profile is not profile:
            session.profile.release()
        session.saving.use(profile, named=session.saving.named and session.profile is profile)
        session._install(session.build, snapshot, profile.mods)
        self._forget()
        shell.settings.profile = profile.name
        shell.apply_settings()

    @contextmanager
    def _claimed(self, name: str) -> Iterator[Profile]:
        if self._session.profile and _same(name, self.current):
            yield self._session.profile
            return
        profile = Profile(name)
        profile.claim()
        try:
            yield profile
        except Refusal:
            profile.release()
            raise

    def _forget(self) -> None:
        self._cards, self._points, self._others = {}, {}, None

    def _choices(self) -> object:
        return self._session.shell.settings.model_dump()["plugins"]

    def _card(self, name: str, point: int | None, read: Callable[[], Snapshot]) -> Card:
        if (name, point) not in self._cards:
            try:
                card = Card(name, Game(self._session.build, self._session.shell, read()))
            except Refusal as refusal:
                card = Card(name, None, str(refusal))
            self._cards[name, point] = card
        return self._cards[name, point]


def _peek(name: str) -> Snapshot:
    return Profile(name).read(lambda text: None) or Snapshot(seed=0)


def _same(one: str, other: str) -> bool:
    return folded(one) == folded(other)
