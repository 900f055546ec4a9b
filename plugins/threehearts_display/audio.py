"""Plays the sounds that the rules ask for. They are rendered into the cache in the background."""

import hashlib
import os
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from panda3d.core import AudioManager, Filename

from threehearts import Game, suggest, user_folder, write_atomically
from threehearts_art import Sound

VOICES_A_SOUND = 3


def open_audio() -> AudioManager | None:
    # With no sound card, ALSA writes pages of complaints straight to the terminal.
    terminal = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            manager = AudioManager.create_AudioManager()
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
    return manager if manager.is_valid() else None


def _cached_file(sound: Sound) -> Path:
    recipe = sound.file.hash if sound.file else repr((sound.voices, sound.reverb))
    stem = user_folder("cache") / "sounds" / hashlib.blake2b(recipe.encode(), digest_size=12).hexdigest()
    for path in (stem.with_suffix(".wav"), stem.with_suffix(".ogg")):
        if path.exists():
            return path
    data, suffix = sound.audio()
    write_atomically(stem.with_suffix(suffix), data)
    return stem.with_suffix(suffix)


class Audio:
    def __init__(self) -> None:
        self._manager = open_audio()
        self._worker = ThreadPoolExecutor(1, "sounds")
        self._sounds: Mapping[str, Sound] = {}
        self._files: dict[str, Future[Path]] = {}
        self._voices: dict[str, list[Any]] = {}
        self._unknown: set[str] = set()

    @property
    def silent(self) -> bool:
        return self._manager is None

    def update(self, game: Game, volume: float) -> None:
        wanted = dict.fromkeys(game.shell.sounds)
        game.shell.sounds.clear()
        sounds = game.content["sounds"]
        for id in wanted.keys() - sounds.keys() - self._unknown:
            self._unknown.add(id)
            game.shell.notify(f'There is no sound "{id}" to play. {suggest(id, sounds)}', warning=True)
        if self._manager is None:
            return
        if sounds is not self._sounds:
            self._sounds, self._voices = sounds, {}
            self._files = {id: self._worker.submit(_cached_file, sound) for id, sound in sounds.items()}
        self._manager.set_volume(volume)
        for id in wanted:
            file = self._files.get(id)
            if file and file.done() and not file.exception():
                voices = self._voices.setdefault(id, [])
                if len(voices) < VOICES_A_SOUND:
                    voices.append(self._manager.get_sound(Filename.from_os_specific(str(file.result()))))
                else:
                    voices.append(voices.pop(0))
                voices[-1].set_volume(sounds[id].volume)
                voices[-1].play()
        self._manager.update()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        if self._manager:
            self._manager.shutdown()
