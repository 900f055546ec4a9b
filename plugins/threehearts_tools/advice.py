"""Spells the commands that a message tells someone to run, so that they reach the same game."""

import sys

from threehearts import Mod, bundled
from threehearts.tooling import Invocation, program_name


def is_built() -> bool:
    """Whether this is a stand-alone folder's program."""
    return getattr(sys, "frozen", False)


def game_option(game: Mod, path: object) -> str:
    """It is empty for the game that this program came with."""
    if game.origin == "builtin" or game.place == bundled("game"):
        return ""
    return f' --game "{path}"' if " " in str(path) else f" --game {path}"


def command(call: Invocation, words: str) -> str:
    return f"{program_name()} {words}{game_option(call.game, call.args.game)}"
