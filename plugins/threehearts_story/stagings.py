"""The `stagings` kind: how a scene is directed, beat by beat."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from threehearts import Content, Data, Flaw, Game, Record, Ref, Text, suggest
from threehearts_art import SoundRef, SpriteRef
from threehearts_story.dialogues import DialogueRef
from threehearts_story.script import Action

StagingRef = Annotated[str, Ref("stagings")]
"""The type of a field that holds the id of a staging."""
PLAYER = "player"
_ActorId = Annotated[str, Ref()]
_Far = Annotated[float, Field(ge=-4096, le=4096)]
Tiles = tuple[_Far, _Far]


class Blocking(Data):
    """Where an actor goes, and what they do there. All but `pose`, `pace` and `snap` last until they are given anew."""

    at: Tiles | None = None
    """Their mark, in tiles from the staging's origin. They walk there in a straight line."""
    face: Literal["up", "down", "left", "right"] | None = None
    """The way that they face on their mark."""
    pose: str | None = None
    """The animation that they take up on their mark. Without it, they stand."""
    alpha: float | None = Field(default=None, ge=0, le=1)
    """How solid they come to look."""
    lift: float | None = Field(default=None, ge=0, le=400)
    """How many pixels above the ground they come to float."""
    pace: float = Field(default=1, ge=0.2, le=5)
    """How fast they walk, where 1 is three tiles a second."""
    snap: bool = False
    """They are there at once."""
    sprite: SpriteRef | None = None
    """It makes them an extra, which needs no entity: the staging draws this sprite for as long as it plays."""


class Shot(Data):
    """What the camera shows."""

    at: Tiles = (0, 0)
    """The point that it looks at, in tiles from the staging's origin."""
    zoom: int = Field(default=1, ge=1, le=4)
    """How many times larger the world looks."""
    seconds: float = Field(default=1.5, ge=0, le=60)
    """How long it takes to get there."""


class Beat(Data):
    """One step of a staging. Its directions are given together; then come its `seconds`, `prompt` and `lines`."""

    cut: bool | None = None
    """The picture dips to black, and everyone is in place when it returns. Unless given, only the first beat cuts."""
    camera: Shot | None = None
    """Where the camera goes."""
    player: Blocking | None = None
    """What the player does."""
    marks: Mapping[_ActorId, Blocking] = Field(default={}, max_length=64)
    """What the others do, by the ids of their entities."""
    shade: float | None = Field(default=None, ge=0, le=1)
    """How much of the ambient light is taken away from here on. Lamps and glows lose less."""
    music: SoundRef | None = None
    """It plays in place of the scene's own music from here on."""
    silence: bool = False
    """The music stops, until a later beat gives some."""
    sound: SoundRef | None = None
    """It plays once."""
    actions: tuple[Action, ...] = ()
    """They run as the beat begins. A skip runs those that leave something behind."""
    seconds: float | None = Field(default=None, ge=0, le=60)
    """How long nothing is said. Unless given, a beat with no lines lasts until everyone is on their mark."""
    prompt: Text | None = None
    """The scene waits for the player to press the key that is shown with these words."""
    lines: Annotated[int, Field(ge=0)] | Literal["rest"] = 0
    """How many lines of the dialogue are read before the next beat, or "rest" for all that are left."""


class Staging(Record):
    """The direction of a scene: camera, marks, poses, silence and music, with the interface out of the way."""

    dialogue: DialogueRef | None = None
    """Whenever this dialogue plays, it is staged so. Of two stagings for one, the last loaded is used."""
    at: Tiles | None = None
    """The tile that is the origin of its marks and shots."""
    around: _ActorId | None = None
    """Without `at`, the origin is where this entity stands as it begins, or else where the player does."""
    bystanders: Literal["leave", "stay"] = "leave"
    """Whether those who have neither a mark nor a line are out of the picture."""
    interface: bool = False
    """Whether what the scene draws on the screen layer stays in the picture."""
    beats: tuple[Beat, ...] = Field(min_length=1, max_length=64)
    """Its beats, in order. Lines that no beat has called for are read after the last."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuse an actor who is nobody, lines with no dialogue, and an action that leaves the scene."""
        known: set[str] = set()
        for index, beat in enumerate(self.beats):
            for id, blocking in beat.marks.items():
                if id not in known and not blocking.sprite and not any(id in records for records in content.values()):
                    fix = f'{suggest(id, content["speakers"])} An extra needs a "sprite".'
                    yield Flaw(f"beats.{index}.marks", f'"{id}" is the id of no record. {fix}')
                known.add(id)
            if beat.lines and not self.dialogue:
                yield Flaw(f"beats.{index}.lines", 'there are no lines to read. Give the staging a "dialogue".')
            if any(action.leaves_scene for action in beat.actions):
                yield Flaw(f"beats.{index}.actions", "a beat cannot leave the scene. Do that once the staging is over.")


class Directions(NamedTuple):
    """All that the beats so far add up to."""

    marks: dict[str, Blocking]
    shot: Shot | None
    shade: float
    music: str | None  # "" is silence, and None the scene's own.


def directions(game: Game, staging: Staging, beat: int) -> Directions:
    """They follow from the content, so an edit shows in a scene that is playing."""
    known: dict[tuple[str, int], Directions] = game.cached(Directions, dict)
    if (staging.id, beat) not in known:
        marks: dict[str, Blocking] = {}
        shot, shade, music = None, 0.0, None
        for one in staging.beats[: beat + 1]:
            for id, given in blockings(one).items():
                lasting = (name for name in ("at", "face", "alpha", "lift", "sprite") if getattr(given, name) is None)
                marks[id] = given.model_copy(update={name: getattr(marks.get(id, given), name) for name in lasting})
            shot, shade = one.camera or shot, shade if one.shade is None else one.shade
            music = one.music or ("" if one.silence else music)
        known[staging.id, beat] = Directions(marks, shot, shade, music)
    return known[staging.id, beat]


def blockings(beat: Beat) -> dict[str, Blocking]:
    return {**beat.marks, **({PLAYER: beat.player} if beat.player else {})}


def staging_of(game: Game, dialogue: str) -> Staging | None:
    by_dialogue = game.cached(Staging, lambda: {one.dialogue: one for one in game.content.of(Staging).values()})
    return by_dialogue.get(dialogue)
