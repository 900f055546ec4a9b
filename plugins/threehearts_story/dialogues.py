"""The `speakers` and `dialogues` kinds, and how a person picks what to say."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Color, Content, Data, Flaw, Game, Record, Ref, Text
from threehearts_art import SoundRef, SpriteRef
from threehearts_story.script import Action, Condition, holds
from threehearts_story.state import StoryState

DialogueRef = Annotated[str, Ref("dialogues")]
"""The type of a field that holds the id of a dialogue."""


class Speaker(Record):
    """Someone who says lines of dialogue."""

    serves_as = "art"

    name: Text
    """The name above their lines."""
    portrait: SpriteRef | None = None
    """A sprite of up to 64 by 64 pixels, which is shown beside their lines."""
    color: Color = "#ffd700"
    """The colour of their name."""
    voice: SoundRef | None = None
    """A short sound that repeats while their lines appear."""


class Choice(Data):
    """An answer that the player can give to a line."""

    text: Text
    """What the player reads."""
    when: tuple[Condition, ...] = ()
    """It is offered only while all of these hold."""
    actions: tuple[Action, ...] = ()
    """They run when it is chosen."""
    next: DialogueRef | None = None
    """The dialogue that it leads to. Without it, the dialogue goes on to its next line."""


class Line(Data):
    """One box of a dialogue."""

    speaker: Annotated[str, Ref("speakers")] | None = None
    """Who says it. A line with no speaker is narration."""
    text: Text
    """What is said."""
    mood: str = "idle"
    """An animation of the portrait."""
    voice: SoundRef | None = None
    """It plays when the line appears, in place of the speaker's blips."""
    actions: tuple[Action, ...] = ()
    """They run when the line appears."""
    choices: tuple[Choice, ...] = Field(default=(), max_length=6)
    """The answers that are offered once all of it is showing."""


class Dialogue(Record):
    """Lines that are played one after another."""

    lines: tuple[Line, ...] = Field(min_length=1)
    """Its lines, in order."""
    next: DialogueRef | None = None
    """The dialogue that follows its last line."""

    def actions(self) -> Iterator[Action]:
        """Every action of its lines and of their choices."""
        for line in self.lines:
            yield from line.actions
            yield from (action for choice in line.choices for action in choice.actions)

    def links(self) -> Iterator[tuple[str, str | None]]:
        """Each field by which it can go on, with the dialogue that follows, or None where it ends."""
        for at, line in enumerate(self.lines):
            for index, choice in enumerate(line.choices):
                if choice.next:
                    yield f"lines.{at}.choices.{index}.next", choice.next
            # If conditions hide every choice, the line is read on like any other.
            if all(choice.next for choice in line.choices) and not all(choice.when for choice in line.choices):
                return
        yield "next", self.next

    def check(self, content: Content) -> Iterator[Flaw]:
        """Refuse dialogues that lead round in a circle with no way out."""
        came_by: dict[str, tuple[str, str]] = {}
        pending = [self]
        for dialogue in pending:
            if any(action.leaves_scene for action in dialogue.actions()):
                return
            for field, id in dialogue.links():
                if id is None or id > self.id:  # The greatest id of a loop speaks for all of it.
                    return
                if id not in came_by:
                    came_by[id] = dialogue.id, field
                    pending.append(content.of(Dialogue)[id])
        chain = [self.id]
        while self.id in came_by:
            before, field = came_by[chain[-1]]
            chain.append(before)
            if before == self.id:
                loop = " -> ".join(reversed(chain))
                yield Flaw(field, f'this talk never ends: {loop}. Remove a "next", or add a choice that leads out.')
                return


def actions_from(content: Content, ids: Iterable[str]) -> Iterator[Action]:
    """Those of these dialogues, and of all that they can lead to."""
    pending = list(ids)
    seen = set(pending)
    for id in pending:
        dialogue = content.of(Dialogue)[id]
        yield from dialogue.actions()
        for _, following in dialogue.links():
            if following and following not in seen:
                seen.add(following)
                pending.append(following)


class Topic(Data):
    """Something that a person may talk about. `next_topic` chooses among them."""

    dialogue: DialogueRef
    """The dialogue to play."""
    when: tuple[Condition, ...] = ()
    """It comes up only while all of these hold."""
    repeat: bool = False
    """Whether it can be heard again, when there is nothing new to say."""
    recurs: bool = False
    """It is news whenever `when` holds, so its dialogue should make that false."""


def next_topic(game: Game, topics: Iterable[Topic]) -> str | None:
    """The first fitting dialogue that is new; after that, the least heard that recurs, then that repeats."""
    heard = game.state(StoryState).heard
    unspent = (topic for topic in topics if topic.repeat or topic.recurs or topic.dialogue not in heard)
    fitting = [topic for topic in unspent if holds(game, topic.when)]
    best = min(fitting, key=lambda topic: (topic.repeat, heard.get(topic.dialogue, 0)), default=None)
    return best.dialogue if best else None


def has_news(game: Game, topics: Iterable[Topic]) -> bool:
    """Whether one of the topics that do not merely repeat is ready to be heard."""
    return next_topic(game, (topic for topic in topics if not topic.repeat)) is not None
