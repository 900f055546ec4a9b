"""Plays the sounds that the rules ask for, and fades to the loops that are wanted. Rendering is in the background."""

import hashlib
import math
import os
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from panda3d.core import AudioManager, Filename

from threehearts import Game, suggest, user_folder, write_atomically
from threehearts_art import Sound

VOICES_A_SOUND = 3
MOST_VOICES = 16
CACHE_BYTES = 500 * 2**20
FADE_SECONDS = 1.5
DUCKED = 0.45  # What is left of all else under a warning.
_DUCK_SECONDS, _DUCK_FALL, _DUCK_RISE = 0.35, 0.04, 0.9
HEADROOM = 1.5  # Effects are turned down together once their volumes add up to more.
LATEST_SECONDS = 2.0  # An effect that is not ready this long after it was asked for has missed its moment.
_LONGEST_STEP = 0.1  # A stall does not cut a fade short.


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
    path = user_folder("cache") / "sounds" / f"{hashlib.blake2b(sound.recipe.encode(), digest_size=12).hexdigest()}.wav"
    if path.exists():
        with suppress(OSError):
            path.touch()
        return path
    data, _ = sound.audio()
    if len(data) > CACHE_BYTES // 1000:
        _make_room(path.parent)
    write_atomically(path, data)
    return path


def _make_room(folder: Path) -> None:
    """Every edit to a score leaves a file of megabytes. Those that were last used longest ago go."""
    with suppress(OSError):
        kept = 0
        for path in sorted(folder.glob("[!.]*"), key=lambda path: -path.stat().st_mtime):
            if (kept := kept + path.stat().st_size) > CACHE_BYTES:
                path.unlink()


def _effects_volume(game: Game) -> float:
    """The slider is on the music plugin's page, beside the two for loops."""
    page = game.shell.load.settings_pages.get("music")
    return getattr(game.shell.settings.of_plugin("music", page), "effects", 100) / 100 if page else 1.0


def _toward(value: float, goal: float, step: float) -> float:
    return min(goal, value + step) if value < goal else max(goal, value - step)


@dataclass(eq=False)
class _Voice:
    sound: Sound
    source: Any
    length: float
    age: float = 0.0


@dataclass
class _Loop:
    sound: Sound
    source: Any
    volume: float
    fade: float = 0.0


class Audio:
    def __init__(self) -> None:
        self._manager = open_audio()
        # No effect waits behind a loop, which takes far longer to render, and neither waits behind the backlog.
        self._effect_worker, self._loop_worker = ThreadPoolExecutor(2, "sounds"), ThreadPoolExecutor(1, "loops")
        self._backlog_worker = ThreadPoolExecutor(1, "backlog")
        self._backlog: set[str] = set()  # The recipes that were queued before anything asked for them.
        self._due: dict[str, float] = {}  # Effects that were asked for, and how long each has waited.
        self._sounds: Mapping[str, Sound] = {}
        self._recipes: dict[str, str] = {}
        self._files: dict[str, Future[Path]] = {}  # by recipe, as are the loops: a reload restarts only what changed
        self._loops: dict[str, _Loop] = {}
        self._asked: list[str] = []
        self._voices: list[_Voice] = []
        self._duck, self._duck_for = 1.0, 0.0
        self._reported: set[str] = set()
        self._then = time.monotonic()

    @property
    def silent(self) -> bool:
        return self._manager is None

    def update(self, game: Game, volume: float) -> None:
        sounds = game.content["sounds"]
        effects = self._existing(game, game.shell.sounds)
        loops = {id: game.shell.loops[id] for id in self._existing(game, game.shell.loops)}
        game.shell.sounds.clear()
        if self._manager is None:
            return
        now = time.monotonic()
        passed, self._then = min(now - self._then, _LONGEST_STEP), now
        if sounds is not self._sounds:
            self._take_up(sounds)
        self._manager.set_volume(volume)
        self._age(passed)
        started = self._start_due(game, effects, passed)
        self._balance(_effects_volume(game))
        for voice in started:
            if voice in self._voices:
                voice.source.play()
        self._follow(game, loops, passed)
        self._manager.update()

    def close(self) -> None:
        for worker in (self._backlog_worker, self._effect_worker, self._loop_worker):
            worker.shutdown(cancel_futures=True)
        if self._manager:
            self._manager.shutdown()

    def _existing(self, game: Game, ids: Iterable[str]) -> list[str]:
        sounds, asked = game.content["sounds"], dict.fromkeys(ids)
        for id in asked.keys() - sounds.keys() - self._reported:
            self._report(game, id, f'There is no sound "{id}" to play. {suggest(id, sounds)}')
        return [id for id in asked if id in sounds]

    def _report(self, game: Game, subject: str, message: str) -> None:
        if subject not in self._reported:
            self._reported.add(subject)
            game.shell.notify(message, warning=True)

    def _take_up(self, sounds: Mapping[str, Sound]) -> None:
        self._sounds, self._recipes = sounds, {id: sound.recipe for id, sound in sounds.items()}
        kept = set(self._recipes.values())
        self._files = {recipe: file for recipe, file in self._files.items() if recipe in kept}
        self._backlog &= kept
        for id, sound in sounds.items():
            if sound.is_short and (recipe := self._recipes[id]) not in self._files:
                self._files[recipe] = self._backlog_worker.submit(_cached_file, sound)
                self._backlog.add(recipe)

    def _prepare(self, id: str, worker: ThreadPoolExecutor) -> Future[Path]:
        """What is asked for leaves the backlog, unless its turn there has come."""
        recipe = self._recipes[id]
        if recipe not in self._files or (recipe in self._backlog and self._files[recipe].cancel()):
            self._files[recipe] = worker.submit(_cached_file, self._sounds[id])
        self._backlog.discard(recipe)
        return self._files[recipe]

    def _open(self, game: Game, id: str, worker: ThreadPoolExecutor, mode: Any) -> Any:
        """A source for the sound, or None until its file is ready."""
        file = self._prepare(id, worker)
        if self._manager is None or not file.done():
            return None
        if error := file.exception():
            subject = "cache" if isinstance(error, OSError) else id
            self._report(game, subject, f'The sound "{id}" could not be prepared: {error}')
            return None
        if not file.result().exists():  # The cache has dropped it since.
            self._files[self._recipes[id]] = worker.submit(_cached_file, self._sounds[id])
            return None
        return self._manager.get_sound(Filename.from_os_specific(str(file.result())), False, mode)

    # Effects.

    def _age(self, passed: float) -> None:
        for voice in self._voices:
            voice.age += passed
        self._voices = [voice for voice in self._voices if voice.age < voice.length + _LONGEST_STEP]
        self._duck_for -= passed
        goal, seconds = (DUCKED, _DUCK_FALL) if self._duck_for > 0 else (1.0, _DUCK_RISE)
        self._duck = _toward(self._duck, goal, (1 - DUCKED) * passed / seconds)

    def _start_due(self, game: Game, asked: list[str], passed: float) -> list[_Voice]:
        waiting = {id: age + passed for id, age in self._due.items() if age < LATEST_SECONDS and id in self._sounds}
        self._due = waiting | dict.fromkeys(asked, 0.0)
        started = [voice for id in self._due if (voice := self._start(game, id))]
        for voice in started:
            del self._due[voice.sound.id]
        return started

    def _start(self, game: Game, id: str) -> _Voice | None:
        sound = self._sounds[id]
        if (source := self._open(game, id, self._effect_worker, AudioManager.SM_heuristic)) is None:
            return None
        rivals = [voice for voice in self._voices if voice.sound.id == id]
        if len(rivals) < VOICES_A_SOUND:
            full = len(self._voices) >= MOST_VOICES
            rivals = [voice for voice in self._voices if full and voice.sound.priority != "warning"]
        if rivals:
            spent = max(rivals, key=lambda voice: voice.age / voice.length)
            spent.source.stop()
            self._voices.remove(spent)
        if sound.priority == "warning":
            self._duck_for = _DUCK_SECONDS
        self._voices.append(_Voice(sound, source, max(source.length(), 0.01)))
        return self._voices[-1]

    def _balance(self, volume: float) -> None:
        def level(voice: _Voice) -> float:
            return voice.sound.volume * (1 if voice.sound.priority == "warning" else self._duck)

        # An effect has spent most of its force in the first third of its length.
        load = sum(level(voice) * math.exp(-5 * voice.age / voice.length) for voice in self._voices)
        for voice in self._voices:
            voice.source.set_volume(level(voice) * volume * HEADROOM / max(load * volume, HEADROOM))

    # Loops.

    def _follow(self, game: Game, loops: Mapping[str, float], passed: float) -> None:
        self._queue(sorted(loops, key=lambda id: -loops[id]))
        wanted = {self._recipes[id]: id for id, volume in loops.items() if volume > 0}
        for recipe, id in wanted.items():
            if recipe in self._loops:
                continue
            if (source := self._open(game, id, self._loop_worker, AudioManager.SM_stream)) is not None:
                self._loops[recipe] = self._begin(self._sounds[id], source)
        # What is leaving holds on until what replaces it has been rendered.
        waiting = any(not self._files[recipe].done() for recipe in wanted)
        for recipe, loop in list(self._loops.items()):
            if recipe in wanted:
                loop.sound, goal = self._sounds[wanted[recipe]], min(1.0, loops[wanted[recipe]])
                loop.volume = _toward(loop.volume, goal, passed) if loop.fade else goal
                loop.fade = min(1.0, loop.fade + passed / FADE_SECONDS)
            elif not waiting:
                loop.fade = max(0.0, loop.fade - passed / FADE_SECONDS)
            loop.source.set_volume(loop.sound.volume * loop.volume * math.sin(loop.fade * math.pi / 2) * self._duck)
            if not loop.fade and recipe not in wanted:
                self._loops.pop(recipe).source.stop()

    def _queue(self, ids: list[str]) -> None:
        """Render in this order, and drop what was asked for earlier and has not been started."""
        if ids != self._asked:
            for recipe in filter(None, map(self._recipes.get, self._asked)):
                if recipe in self._files and self._files[recipe].cancel():
                    del self._files[recipe]
            self._asked = ids
        for id in ids:
            self._prepare(id, self._loop_worker)

    def _begin(self, sound: Sound, source: Any) -> _Loop:
        source.set_loop(True)
        source.set_volume(0)
        for other in self._loops.values():
            if sound.score and other.sound.score == sound.score:  # Another arrangement of it: come in on the same beat.
                source.set_time(other.source.get_time() % max(source.length(), 0.01))
        source.play()
        return _Loop(sound, source, 0.0)
