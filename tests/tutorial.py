"""Follows a page of the docs as its reader would."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
NAMED_BLOCK = re.compile(r"^`([\w/.]+)`\n\n```\w+\n(.*?)```", re.DOTALL | re.MULTILINE)


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


def follow(page, folder):
    """Put each block under a file's name into that file, after what it holds."""
    for name, block in NAMED_BLOCK.findall(read(page)):
        path = folder / name
        old = path.read_text(encoding="utf-8") if path.exists() else ""
        if old and name.endswith(".json"):
            old, block = old.rstrip().removesuffix("}"), block.removeprefix("{")
        path.write_text(f"{old}\n\n{block}", encoding="utf-8")
    for name, old, new in re.findall(r"In `([\w/.]+)`, change `(\"[^`]+)` to `([^`]+)`", read(page)):
        text = (folder / name).read_text(encoding="utf-8")
        assert old in text
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder


def commands(page):
    return [shlex.split(line) for line in "".join(re.findall(r"```sh\n(.*?)```", read(page), re.DOTALL)).splitlines()]
