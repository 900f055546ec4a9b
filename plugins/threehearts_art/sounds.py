"""The `sounds` kind."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from threehearts import Asset, Flaw, Problem, Record, Ref, suggest
from threehearts_art.notation import ScoreError, parse
from threehearts_art.voices import Voice

SoundRef = Annotated[str, Ref("sounds")]
"""The type of a field that holds the id of a sound."""
_SYNTH_VERSION = 1  # Raise it when the same data would sound different, or players keep the old sound in their cache.
_SHORT_SECONDS = 5


class Sound(Record):
    """Give `voices`, a `score` or a `file`. A file wins over the others, and a score over voices."""

    serves_as = "art"

    voices: tuple[Voice, ...] = Field(default=(), max_length=16)
    """The tones and noises that are mixed to make it."""
    reverb: float = Field(default=0.1, ge=0, le=1)
    """How much echo the voices get."""
    score: Asset | None = None
    """A .score file, which the game's own instruments play."""
    layers: tuple[str, ...] = ()
    """The score's optional parts that join in."""
    file: Asset | None = None
    """An Ogg (Vorbis or Opus), MP3, FLAC, WAV or AIFF file."""
    volume: float = Field(default=0.5, ge=0, le=1)
    """How loud it is, before the player's own volumes."""
    priority: Literal["normal", "warning"] = "normal"
    """All else steps back while a warning sounds."""

    _seconds: float = 0

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if self.file:
            from threehearts_art.sound_files import seconds  # Only a game with such a file pays for the import.

            self._seconds = seconds(self.file)
        if not (self.file or self.score or self.voices):
            raise ValueError('needs "voices", "score" (a .score file) or "file" (an .ogg, .mp3, .flac or .wav).')
        if self.score:
            try:
                parts = parse(self.score.text).parts.values()
                known = {layer for part in parts for layer in (part.layer, part.unless) if layer}
            except ScoreError as error:
                raise self.score.fault(str(error), error.line) from None
            for layer in self.layers:
                if layer not in known:
                    raise Flaw("layers", f'no part of the score is in a layer "{layer}". {suggest(layer, known)}')
        return self

    @property
    def is_short(self) -> bool:
        """Whether it is an effect or a line, which is quick to prepare, and not a piece of music."""
        return self._seconds <= _SHORT_SECONDS if self.file else not self.score

    @property
    def recipe(self) -> str:
        """Equal for two sounds that give the same `audio()`."""
        if self.file:
            return repr((_SYNTH_VERSION, self.file.hash))
        return repr((_SYNTH_VERSION, (self.score.hash, self.layers) if self.score else (self.voices, self.reverb)))

    def file_problem(self) -> Problem | None:
        """What is wrong further inside its `file` than a load looks. It is slow, since it decodes all of the file."""
        if not self.file:
            return None
        from threehearts_art.sound_files import shortfall

        try:
            cause = shortfall(self.file)
        except ValueError as fault:
            return Problem(self.file.mod, self.file.path, 1, "syntax", str(fault))
        return Problem(self.file.mod, self.file.path, 1, "ignored", cause, "warning") if cause else None

    def audio(self) -> tuple[bytes, str]:
        """The bytes of a 16-bit WAV file in mono or stereo, and its suffix."""
        from threehearts_art.synth import render_score, render_voices  # numpy is slow to import.

        if self.file:
            from threehearts_art.sound_files import decoded

            return decoded(self.file), ".wav"
        if self.score:
            return render_score(self.score.text, self.layers), ".wav"
        return render_voices(self.voices, self.reverb), ".wav"
