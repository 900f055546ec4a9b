"""The `people` kind. A `speakers` record of the same id gives one a portrait and a voice."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from threehearts import Color, Content, Flaw, Record, Ref, Text
from threehearts_art import SpriteRef
from threehearts_edengo.state import Phase
from threehearts_story import Condition, DialogueRef, Topic

_SOUNDS = {"eum": "음", "om": "옴", "ti": "티", "ta": "타"}
WrittenPhase = Annotated[
    Phase, BeforeValidator(lambda given: _SOUNDS.get(given, given) if isinstance(given, str) else given)
]
PersonRef = Annotated[str, Ref("people")]
LionRef = Annotated[str, Ref("lions")]
GoodRef = Annotated[str, Ref("goods")]


class Gift(Topic):
    """What a person says on being given one particular good."""

    good: GoodRef
    """The good that this answers."""


class Person(Record):
    """A record of the kind `people`: someone who can join the gardener."""

    serves_as = "entity"

    name: Text
    """The name that the player sees."""
    role: Literal["virtue", "forgotten", "guest"]
    """The album sorts by it. Only a virtue can be awake from the start."""
    phase: WrittenPhase
    """It is 음 (night), 옴 (dawn), 티 (noon) or 타 (rest), which may be written "eum", "om", "ti" and "ta"."""
    about: Text
    """One line about them for the album."""
    sprite: SpriteRef
    """The sprite that they are drawn with."""
    color: Color
    """The colour of their light."""
    warms: float = Field(default=0, ge=0)
    """Their light spreads to dim people within this many pixels."""
    pace: float = Field(default=1, ge=0.5, le=2)
    """How fast they walk, where 1 is the usual speed."""
    lion: LionRef | None = None
    """The lion that rises beside them when they wake."""
    pairs: Mapping[PersonRef, Text] = {}
    """Whom they work best beside, and what that pairing is called."""
    topics: tuple[Topic, ...] = ()
    """What they say when they are talked to, once they have joined."""
    remarks: tuple[Topic, ...] = ()
    """What they say in passing, unasked."""
    gifts: tuple[Gift, ...] = ()
    """Their answers to particular gifts."""
    thanks: DialogueRef
    """What they say for any other gift."""
    plays: DialogueRef
    """What they say after a game of catch."""
    dim: bool = False
    """Whether they must be woken although they are a virtue."""
    invitable: tuple[Condition, ...] | None = None
    """They can be invited as a guest once all of these hold."""
    arrives: DialogueRef | None = None
    """What a guest says on being welcomed."""

    def check(self, content: Content) -> Iterator[Flaw]:
        """Find the flaws that no single field shows."""
        if self.invitable is not None and not self.arrives:
            yield Flaw("invitable", 'a guest needs "arrives", the dialogue of their welcome.')
