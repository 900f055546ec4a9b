"""The `sounds` kind."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from threehearts import Asset, Data, Record, Ref

SoundRef = Annotated[str, Ref("sounds")]


class Voice(Data):
    wave: Literal["sine", "reed", "bell", "pluck", "noise"]
    pitch: float = Field(ge=20, le=16000)  # Hz; for noise, the middle of its band
    glide_to: float | None = Field(default=None, ge=20, le=16000)
    duration: float = Field(gt=0, le=10)
    delay: float = Field(default=0, ge=0, le=10)
    attack: float = Field(default=0.003, gt=0, le=10)
    gain: float = Field(default=1, gt=0, le=10)


class Sound(Record):
    """Give `voices` or `file`. With both, the file wins."""

    voices: tuple[Voice, ...] = Field(default=(), max_length=16)
    reverb: float = Field(default=0.1, ge=0, le=1)
    file: Asset | None = None
    volume: float = Field(default=0.5, ge=0, le=1)

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if self.file and not self.file.data.startswith((b"OggS", b"RIFF")):
            raise self.file.fault("this is not an Ogg Vorbis or WAV file. Export it as one.")
        if not self.file and not self.voices:
            raise ValueError('needs "voices", or "file" (an .ogg or .wav).')
        return self

    def audio(self) -> tuple[bytes, str]:
        """The bytes of a sound file, and its suffix."""
        from threehearts_art.synth import render

        if self.file:
            return self.file.data, ".ogg" if self.file.data.startswith(b"OggS") else ".wav"
        return render(self), ".wav"
