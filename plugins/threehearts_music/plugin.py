from pydantic import BaseModel, Field

from threehearts import Game, Kind, hookimpl
from threehearts_music.soundtracks import Channel, Soundtrack, candidates, playing
from threehearts_story import staged_music


class Volumes(BaseModel):
    music: int = Field(default=80, ge=0, le=100, multiple_of=10, title="music.music")
    ambience: int = Field(default=80, ge=0, le=100, multiple_of=10, title="music.ambience")
    effects: int = Field(default=100, ge=0, le=100, multiple_of=10, title="music.effects")


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("soundtracks", Soundtrack)]


@hookimpl
def add_settings() -> type[Volumes]:
    return Volumes


@hookimpl(tryfirst=True)
def on_draw(game: Game) -> None:
    """Starts `loops` afresh each frame, before other plugins add theirs. `sim` never draws, so it pays nothing."""
    volumes, loops = game.settings(Volumes), game.shell.loops
    loops.clear()
    sliders: dict[Channel, int] = {"music": volumes.music, "ambience": volumes.ambience}
    for channel, slider in sliders.items():
        if slider and channel == "music" and (cued := staged_music(game)) is not None:
            loops.update({sound: volume * slider / 100 for sound, volume in cued.items()})
        elif slider:
            for track in candidates(game, channel):
                if track.sound and track.scenes:
                    loops.setdefault(track.sound, 0.0)  # It is rendered now, and is ready when its turn comes.
            if (chosen := playing(game, channel)) and chosen.sound:
                loops[chosen.sound] = chosen.volume * slider / 100
