"""When a sitting writes its profile, and when it must not."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import NamedTuple

from threehearts.runtime.saves import Profile
from threehearts.sim.shell import Shell
from threehearts.sim.snapshot import Snapshot
from threehearts.units import TICKS_PER_SECOND

_TICKS_BETWEEN_TRIAL_POINTS = 10 * TICKS_PER_SECOND


class Held(NamedTuple):
    """A save as it was before it met a load that lacks some of its mods."""

    snapshot: Snapshot
    mods: Mapping[str, str]
    scene: str | None


class Saving:
    def __init__(self, shell: Shell, profile: Profile | None, *, named: bool, trial: bool) -> None:
        self._shell = shell
        self.held: Held | None = None  # Nothing is written until the player agrees to go on.
        self._work: Future[None] | None
        self.use(profile, named=named)
        if trial and profile and named:
            profile.keep_point_first("trial")
        shell.in_a_copy = trial and profile is not None and not named

    def use(self, profile: Profile | None, *, named: bool) -> None:
        """`named` is whether the player gave this profile with `--profile`."""
        self.profile, self.named, self._tried_at = profile, named, -_TICKS_BETWEEN_TRIAL_POINTS
        self._shell.in_a_copy, self._work = False, None

    @property
    def writes(self) -> bool:
        return self.profile is not None and not self._shell.in_a_copy and not self.held

    def write(self, snapshot: Snapshot, mods: Mapping[str, str], *, wait: bool = False) -> bool:
        """Returns whether there is anywhere to write it. With `wait`, it raises `Refusal` if the disk does."""
        if self.profile is None or not self.writes:
            return False
        if self._work:
            self._work.cancel()  # If it has not begun, this one does its job.
        work = self.profile.write(snapshot, mods)
        self._work = None if wait else work
        if wait:
            work.result()
        return True

    def before_a_trial(self, tick: int, save: Callable[[], object]) -> None:
        """Something is about to change the game that is not play. What was played until now is saved."""
        if self.profile is None or self._shell.in_a_copy:
            return
        if not self.named:
            save()
            self._shell.in_a_copy = True
        elif tick - self._tried_at >= _TICKS_BETWEEN_TRIAL_POINTS:
            save()
            self.profile.keep_point("trial")
            self._tried_at = tick

    def after_a_fault(self) -> None:
        if self.profile and self.profile.is_claimed:
            self.profile.keep_point_first("fault")

    def release(self) -> None:
        if self.profile:
            self.profile.release()

    def failure(self) -> str | None:
        """Why the last write in the background failed, once."""
        if self._work and self._work.done():
            error, self._work = self._work.exception(), None
            return str(error) if error else None
        return None
