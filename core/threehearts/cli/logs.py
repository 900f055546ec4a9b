"""Where messages go: warnings to the terminal, and everything to a file for bug reports."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from typing import TextIO

from threehearts.problems import clean_text, describe, one_line
from threehearts.runtime.crashes import log_path

log = logging.getLogger("threehearts")


class _Cleaned(logging.Formatter):
    """A message is one line. Further ones come as the record's `lines`."""

    def format(self, record: logging.LogRecord) -> str:
        return clean_text(super().format(record))

    def formatMessage(self, record: logging.LogRecord) -> str:
        return "\n".join(map(one_line, (super().formatMessage(record), *getattr(record, "lines", ()))))


@contextmanager
def _attached(handler: logging.Handler, layout: str) -> Iterator[None]:
    handler.setFormatter(_Cleaned(layout))
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        handler.close()


@contextmanager
def logging_to_terminal() -> Iterator[None]:
    handler = logging.StreamHandler(sys.stderr)
    handler.addFilter(lambda record: getattr(record, "show", record.levelno >= logging.WARNING))
    with _attached(handler, "%(message)s"):
        yield


@contextmanager
def logging_to_file() -> Iterator[TextIO | None]:
    """Yields the log's file. The game goes on without one."""
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), maxBytes=2**20, backupCount=2, encoding="utf-8")
    except OSError as error:
        log.warning("%s cannot be written (%s), so there is no log.", log_path(), describe(error))
        yield None
        return
    logging.raiseExceptions = False  # A full disk must not print a traceback for each message.
    with _attached(handler, "%(asctime)s %(levelname)s %(message)s"):
        yield handler.stream


def log_crash(error: BaseException) -> str:
    with logging_to_file() as written:
        log.error("Unexpected error", exc_info=error, extra={"show": False})
    return f"The details are in {log_path()}." if written else ""
