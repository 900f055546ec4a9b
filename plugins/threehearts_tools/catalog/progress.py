"""How far some work has come, and the way to stop it."""

from threehearts_tools.catalog.words import Line


class Cancelled(Exception):
    pass


class Progress:
    """One thread works and tells it. Another may read it, and cancel."""

    def __init__(self) -> None:
        self.doing: Line | None = None
        self.done = self.total = 0  # bytes; a total of 0 is unknown
        self.cancelled = False

    def begin(self, doing: Line, total: int = 0) -> None:
        self.doing, self.done, self.total = doing, 0, total
        self.advance(0)

    def advance(self, count: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.done += count
