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
    """One part of an ending: a dialogue over a picture."""

    picture: PictureRef
    """The picture that is shown."""
    dialogue: DialogueRef
    """The dialogue that plays over it."""
    when: tuple[Condition, ...] = ()
    """The scene is skipped unless all of these hold."""
    sound: SoundRef | None = None
    """A sound that plays as it comes up."""
    fade_to: Color = INK
    """The next scene comes up out of the same colour."""


class Note(Data):
    """A sentence on the last card of an ending."""

    text: Text
    """What it says."""
    when: tuple[Condition, ...] = ()
    """It is shown only if all of these hold."""


class Ending(Record):
    """Scenes, credits and a last card, which play when the player has earned them."""

    name: Text
    """Its name on the last card."""
    outcome: str = Field(pattern=r"^[a-z0-9_]+$")
    """The run ends as "ending:" and this."""
    when: tuple[Condition, ...] | None = None
    """It begins when all of these hold. Without the field, only `turn_to_ending` leads here."""
    place: str | None = None
    """The scene on entering which `when` is asked. It is the home scene unless given."""
    priority: int = 0
    """Of the endings that could begin, the one with the highest plays."""
    repeat: bool = False
    """Whether it can play again after it has been seen."""
    begins: tuple[Action, ...] = ()
    """They run as it starts."""
    scenes: tuple[EndingScene, ...] = Field(min_length=1)
    """Its scenes, in order."""
    credits: tuple[Annotated[str, Ref("credits")], ...] = ()
    """The rolls of credits that follow its scenes."""
    backdrop: PictureRef | None = None
    """The picture behind the credits and the last card. It is the last scene's unless given."""
    theme: SoundRef | None = None
    """A sound that plays as the credits start."""
    unlocks: tuple[Action, ...] = ()
    """They run when the credits are over."""
    notes: tuple[Note, ...] = ()
    """The last card's account of what was unlocked."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuse a dialogue with an action that leaves the ending."""
        for index, scene in enumerate(self.scenes):
            if any(action.leaves_scene for action in actions_from(content, [scene.dialogue])):
                yield Flaw(
                    f"scenes.{index}.dialogue",
                    f'an action of "{scene.dialogue}" leaves the ending, which would then start over. Remove it.',
                )
