"""The `speakers` and `dialogues` kinds, and how a person picks what to say."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from threehearts import Color, Content, Data, Flaw, Game, Record, Ref, Text
from threehearts_art import SoundRef, SpriteRef
from threehearts_story.script import Action, Condition, holds
from threehearts_story.state import StoryState

DialogueRef = Annotated[str, Ref("dialogues")]


class Speaker(Record):
    name: Text
    portrait: SpriteRef | None = None
    color: Color = "#ffd700"
    voice: SoundRef | None = None


class Choice(Data):
    text: Text
    when: tuple[Condition, ...] = ()
    actions: tuple[Action, ...] = ()
    next: DialogueRef | None = None
    """Without it, the dialogue goes on to its next line."""


class Line(Data):
    speaker: Annotated[str, Ref("speakers")] | None = None
    """None is narration."""
    text: Text
    mood: str = "idle"
    """An animation of the portrait."""
    voice: SoundRef | None = None
    """It plays when the line appears, in place of the speaker's blips."""
    actions: tuple[Action, ...] = ()
    """They run when the line appears."""
    choices: tuple[Choice, ...] = Field(default=(), max_length=6)


class Dialogue(Record):
    lines: tuple[Line, ...] = Field(min_length=1)
    next: DialogueRef | None = None

    def actions(self) -> Iterator[Action]:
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
    dialogue: DialogueRef
    when: tuple[Condition, ...] = ()
    repeat: bool = False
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
    return next_topic(game, (topic for topic in topics if not topic.repeat)) is not None
