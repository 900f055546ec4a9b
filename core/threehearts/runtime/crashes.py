"""What is left behind by an error that no guard could undo."""

from pathlib import Path

from threehearts.paths import game_in_use, user_folder


def log_path() -> Path:
    """The file that `play` reports to."""
    return user_folder("logs") / f"{game_in_use()}.log"


class Crash(Exception):
    """An unexpected error that has been logged, with whatever could be saved saved."""

    def __init__(self, cause: str, saved: bool) -> None:
        self.cause = cause
        """The error, on one line."""
        self.saved = saved
        """Whether the last whole tick was saved."""
        self.log = log_path()
        """Where its traceback is."""
        progress = "Your progress was saved." if saved else "The last save stands."
        super().__init__(f"The game stopped on an unexpected error ({cause}). {progress} See {self.log}.")
