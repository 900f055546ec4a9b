"""The `soundtracks` kind, and the choice among them."""

from typing import Annotated, Literal

from pydantic import Field

from threehearts import Game, Record, Ref
from threehearts_art import SoundRef
from threehearts_story import Condition, holds

Channel = Literal["music", "ambience"]


class Soundtrack(Record):
    """Where and when a sound loops. On each channel the highest priority plays, and of equals the last loaded."""

    sound: SoundRef | None
    """Null keeps the channel silent."""
    channel: Channel = "music"
    scenes: tuple[Annotated[str, Ref(follows="scenes")], ...] = ()
    """Or panels; with none, anywhere."""
    when: tuple[Condition, ...] = ()
    priority: int = 0
    volume: float = Field(default=1, ge=0, le=1)


def candidates(game: Game, channel: Channel) -> list[Soundtrack]:
    """What could play in this place, the strongest claim first."""
    places = {game.scene, *game.panels}

    def gather() -> list[Soundtrack]:
        here = [
            track
            for track in game.content.of(Soundtrack).values()
            if track.channel == channel and (not track.scenes or places.intersection(track.scenes))
        ]
        return sorted(here, key=lambda track: track.priority)[::-1]

    return game.cached(("music:candidates", channel, *sorted(places)), gather)


def playing(game: Game, channel: Channel) -> Soundtrack | None:
    return next((track for track in candidates(game, channel) if holds(game, track.when)), None)
