"""Finds the damage in a mod's sound files that a load has no time to look for."""

from collections.abc import Iterator

from threehearts import Mod, Problem
from threehearts.tooling import Build
from threehearts_art import Sound


def damaged_sounds(built: Build, mod: Mod) -> Iterator[Problem]:
    sounds = built.content.of(Sound).values() if "art" in built.versions else ()
    by_file = {sound.file: sound for sound in sounds if sound.file and sound.file.mod == mod.id}
    return filter(None, (sound.file_problem() for sound in by_file.values()))
