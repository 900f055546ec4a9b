"""A run's seed, and the code by which a friend gets the same run."""

import zlib
from typing import NamedTuple

from threehearts import Game
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.state import Run

LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # It lacks I, L, O and U, which are taken for others.
CODE_LENGTH = 10
_LOOKALIKES = str.maketrans("ILOU", "110V")
_SEED_BITS, _CHAPTER_BITS, _RUNG_BITS, _CHECK_BITS = 24, 12, 6, 8


class Ticket(NamedTuple):
    """What a code stands for."""

    chapter: str
    seed: int
    rung: int


def new_seed(game: Game) -> int:
    return game.random("seeds:arcana").getrandbits(_SEED_BITS)  # A name that `reseed` leaves alone.


def reseed(game: Game, run: Run, moment: object) -> None:
    """Each moment of each room has chance of its own, so that how one wave was fought changes nothing in the next."""
    game.reseed("arcana:", zlib.crc32(f"{run.route.seed}/{run.room}/{moment}".encode()))


def _hash(text: object, bits: int) -> int:
    return zlib.crc32(str(text).encode()) % (1 << bits)


def code_of(ticket: Ticket) -> str:
    body = (ticket.seed << _CHAPTER_BITS | _hash(ticket.chapter, _CHAPTER_BITS)) << _RUNG_BITS | ticket.rung
    number = body << _CHECK_BITS | _hash(body, _CHECK_BITS)
    return "".join(LETTERS[number >> 5 * place & 31] for place in reversed(range(CODE_LENGTH)))


def letters_in(typed: str) -> str:
    return "".join(letter for letter in typed.upper().translate(_LOOKALIKES) if letter in LETTERS)


def spaced(code: str) -> str:
    return f"{code[: CODE_LENGTH // 2]}-{code[CODE_LENGTH // 2 :]}"


def read_code(game: Game, code: str) -> Ticket | None:
    """None if it was mistyped, or is of a chapter that this game lacks."""
    number = sum(LETTERS.index(letter) << 5 * place for place, letter in enumerate(reversed(letters_in(code))))
    seed, rung = number >> (_CHAPTER_BITS + _RUNG_BITS + _CHECK_BITS), (number >> _CHECK_BITS) % (1 << _RUNG_BITS)
    tickets = (Ticket(id, seed, rung) for id in game.content.of(Chapter))
    return next((ticket for ticket in tickets if code_of(ticket) == code), None)
