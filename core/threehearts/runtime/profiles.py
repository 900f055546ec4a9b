"""What the title screen can do with profiles and their restore points."""

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from threehearts.paths import folded
from threehearts.problems import Refusal, WrongCall, suggest
from threehearts.runtime.live import LiveGame
from threehearts.runtime.points import RestorePoint
from threehearts.runtime.saves import Profile, is_profile_name, profile_names
from threehearts.runtime.saving import Held
from threehearts.sim.game import Game
from threehearts.sim.renaming import renamed
from threehearts.sim.settings import Settings
from threehearts.sim.shell import Wish
from threehearts.sim.snapshot import Snapshot


@dataclass(frozen=True)
class ProfileCard:
    """A profile or one of its restore points, to be shown."""

    name: str
    """The profile's name."""
    game: Game | None
    """Its game, which is only to be looked at. None if the save cannot be read."""
    problem: str = ""
    """Why it cannot be read."""


class Profiles:
    """`shell.find(Profiles)` gives it while the title screen shows, and None at any other time.

    A method that fails raises `Refusal`, and leaves the profile in use as it was.
    """

    def __init__(self, live: LiveGame) -> None:
        self._live, self._saving, self._shell = live, live._saving, live._shell
        self._cards: dict[tuple[str, int | None], ProfileCard] = {}
        self._points: dict[str, list[RestorePoint]] = {}
        self._others: list[str] | None = None

    @property
    def waiting(self) -> Game:
        """The game that "Continue" goes on with."""
        return self._live.game

    @property
    def current(self) -> str:
        """The name of the profile in use."""
        assert self._saving.profile
        return self._saving.profile.name

    def names(self) -> list[str]:
        """The profile in use, then the others."""
        if self._others is None:
            self._others = [name for name in profile_names() if not _same(name, self.current)]
        return [self.current, *self._others]

    def card(self, name: str) -> ProfileCard:
        """A profile as it was last saved, or as it is now if it is in use."""
        return self._card(name, None, self._live.snapshot if name == self.current else lambda: _peek(name))

    def points(self, name: str) -> list[RestorePoint]:
        """A profile's restore points, newest first."""
        if name not in self._points:
            self._points[name] = Profile(name).points.all()
        return self._points[name]

    def point_card(self, name: str, point: RestorePoint) -> ProfileCard:
        """A profile as it was at a point."""
        return self._card(name, point.number, lambda: Profile(name).point(point.number).snapshot)

    def is_valid(self, name: str) -> bool:
        """Whether a profile can have that name."""
        return is_profile_name(name)

    def is_taken(self, name: str) -> bool:
        """Whether one has it, in any spelling that a disk would take for the same."""
        return any(_same(name, other) for other in self.names())

    def switch(self, name: str) -> None:
        """Save the profile in use and take up another, which is made if it does not exist."""
        if not _same(name, self.current) or self._shell.in_a_copy:
            self._open(name, lambda profile: None)

    def restore(self, name: str, point: RestorePoint) -> None:
        """Make a point that profile's save, and take the profile up."""
        self._open(name, lambda profile: profile.restore(point))

    def delete(self, name: str) -> Path:
        """Returns the folder that now holds its files. The profile in use is locked, so it is refused."""
        profile = Profile(name)
        profile.claim()
        try:
            folder = profile.discard()
        finally:
            profile.release()
            self._forget()
        self._shell.settings.mod_enabled_of.pop(folded(name), None)
        self._shell.settings.mod_order_of.pop(folded(name), None)
        self._shell.wish(Wish.STORE_SETTINGS)
        return folder

    def _open(self, name: str, prepare: Callable[[Profile], None]) -> None:
        live, saving, shell = self._live, self._saving, self._shell
        live._save()
        loaded = _set_of(shell.settings, self.current)
        shell.settings.follow_stored_mods()
        other_mods = _set_of(shell.settings, name) != loaded
        with self._claimed(name) as profile:
            prepare(profile)
            saved = profile.read(lambda text: shell.notify(text, warning=True))
            snapshot = saved or Snapshot(seed=random.SystemRandom().getrandbits(32))
            if saved is None:
                profile.write(snapshot, {} if other_mods else live.build.versions).result()
        if saving.profile and saving.profile is not profile:
            saving.profile.release()
        saving.use(profile, named=saving.named and saving.profile is profile)
        shell.settings.use_mods_of(profile.name)
        with shell.muted() if other_mods else nullcontext():
            live._install(live.build, snapshot, profile.mods)
        if other_mods:  # The save stays as it is until its own mods have loaded.
            saving.held = Held(snapshot, profile.mods, None)
            shell.wish(Wish.RELOAD)
        self._forget()
        shell.settings.profile = profile.name
        shell.wish(Wish.STORE_SETTINGS)

    @contextmanager
    def _claimed(self, name: str) -> Iterator[Profile]:
        if self._saving.profile and _same(name, self.current):
            yield self._saving.profile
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

    def _card(self, name: str, point: int | None, read: Callable[[], Snapshot]) -> ProfileCard:
        if (name, point) not in self._cards:
            try:
                rules = self._live.build._rules
                card = ProfileCard(name, Game(rules, self._shell, renamed(read(), rules)))
            except Refusal as refusal:
                card = ProfileCard(name, None, str(refusal))
            self._cards[name, point] = card
        return self._cards[name, point]


def mods_saved_with(name: str) -> Mapping[str, str]:
    """The version of each mod in a profile's save, in load order. A version is empty if the save is too old to say."""
    profile = Profile(name)
    if profile.read(lambda text: None) is None:
        raise WrongCall(f'There is no profile "{name}". {suggest(name, profile_names())}')
    return profile.mods


def _set_of(settings: Settings, name: str) -> object:
    key = folded(name)
    return settings.mod_enabled_of.get(key, settings.mod_enabled), settings.mod_order_of.get(key, settings.mod_order)


def _peek(name: str) -> Snapshot:
    return Profile(name).read(lambda text: None) or Snapshot(seed=0)


def _same(one: str, other: str) -> bool:
    return folded(one) == folded(other)
