"""The `endings` and `credits` kinds."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Color, Content, Data, Flaw, Record, Ref, Text
from threehearts_art import INK, SoundRef, SpriteRef
from threehearts_endings.pictures import PictureRef
from threehearts_story import Action, Condition, DialogueRef, actions_from

EndingRef = Annotated[str, Ref("endings")]


class Credit(Data):
    heading: Text | None = None
    text: Text | None = None
    sprite: SpriteRef | None = None


class Roll(Record):
    title: Text | None = None
    entries: tuple[Credit, ...] = Field(min_length=1)


class EndingScene(Data):
    picture: PictureRef
    dialogue: DialogueRef
    when: tuple[Condition, ...] = ()
    sound: SoundRef | None = None
    fade_to: Color = INK
    """The next scene comes up out of the same colour."""


class Note(Data):
    text: Text
    when: tuple[Condition, ...] = ()


class Ending(Record):
    name: Text
    outcome: str = Field(pattern=r"^[a-z0-9_]+$")
    """The run ends as "ending:" and this."""
    when: tuple[Condition, ...] | None = None
    """Without it, only `turn_to_ending` leads here."""
    place: str | None = None
    """The scene on entering which `when` is asked. It is the home scene unless given."""
    priority: int = 0
    repeat: bool = False
    begins: tuple[Action, ...] = ()
    scenes: tuple[EndingScene, ...] = Field(min_length=1)
    credits: tuple[Annotated[str, Ref("credits")], ...] = ()
    backdrop: PictureRef | None = None
    """Behind the credits and the last card; the last scene's unless given."""
    theme: SoundRef | None = None
    """Played as the credits start."""
    unlocks: tuple[Action, ...] = ()
    notes: tuple[Note, ...] = ()
    """The last card's account of what was unlocked."""

    def check(self, content: Content) -> Iterator[Flaw]:
        for index, scene in enumerate(self.scenes):
            if any(action.leaves_scene for action in actions_from(content, [scene.dialogue])):
                yield Flaw(
                    f"scenes.{index}.dialogue",
                    f'an action of "{scene.dialogue}" leaves the ending, which would then start over. Remove it.',
                )
