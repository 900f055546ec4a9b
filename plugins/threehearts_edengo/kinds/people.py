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
    good: GoodRef


class Person(Record):
    name: Text
    role: Literal["virtue", "forgotten", "guest"]
    phase: WrittenPhase
    """음 (night), 옴 (dawn), 티 (noon) or 타 (rest); or "eum", "om", "ti", "ta"."""
    about: Text
    """One line for the album."""
    sprite: SpriteRef
    color: Color
    """Their light."""
    warms: float = Field(default=0, ge=0)
    """Their light spreads to dim people within this many pixels."""
    pace: float = Field(default=1, ge=0.5, le=2)
    lion: LionRef | None = None
    """Rises beside them when they wake."""
    pairs: Mapping[PersonRef, Text] = {}
    """Whom they work best beside, and what that pairing is called."""
    topics: tuple[Topic, ...] = ()
    remarks: tuple[Topic, ...] = ()
    """Said in passing, unasked."""
    gifts: tuple[Gift, ...] = ()
    thanks: DialogueRef
    """For any other gift."""
    plays: DialogueRef
    """After a game."""
    dim: bool = False
    """A virtue who must be woken, as all others must."""
    invitable: tuple[Condition, ...] | None = None
    """When an invitation can be sent to them."""
    arrives: DialogueRef | None = None
    """A guest's words on being welcomed."""

    def check(self, content: Content) -> Iterator[Flaw]:
        if self.invitable is not None and not self.arrives:
            yield Flaw("invitable", 'a guest needs "arrives", the dialogue of their welcome.')
