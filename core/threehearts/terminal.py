"""Talking to the person at the command line. A name within a line cannot forge another line."""

import json
import sys
from collections.abc import Sequence
from typing import Any

from threehearts.problems import Refusal, one_line


def say(*lines: str) -> None:
    """Print each argument as one line of standard output."""
    print(*map(one_line, lines), sep="\n")


def complain(*lines: str) -> None:
    """Print each argument as one line of standard error."""
    print(*map(one_line, lines), sep="\n", file=sys.stderr)


def say_json(value: Any) -> None:
    """Print a value as JSON, for `--json`."""
    say(*json.dumps(value, ensure_ascii=False, indent=2, default=str).split("\n"))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    """Print rows of text in even columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def ask(question: str) -> None:
    """Ask for a yes. Raises `Refusal` on any other answer, or on none."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        agreed = input().strip().lower() in ("y", "yes")
    except (EOFError, OSError):
        agreed = False
        complain("")
    if not agreed:
        raise Refusal("Nothing was changed. Answer yes, or add --yes, to agree.")
