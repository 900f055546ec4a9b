"""Actions that the player sees, hears or reads."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from threehearts import Color, Entity, Game, Text, fill_in, ticks
from threehearts_art import SoundRef
from threehearts_rules.aiming import Placed
from threehearts_rules.fields import AnyPath, ByShape
from threehearts_rules.numbers import Amount, Within, number
from threehearts_rules.occasions import current_rule, look_up
from threehearts_story import DIALOGUE_PANEL, Action, DialogueRef, StoryState, talk
from threehearts_world import EffectRef, popup, shake, show_effect, slow_motion

Values = Annotated[dict[str, Annotated[AnyPath | Amount, ByShape()]], Field(max_length=16)]
_LONGEST_VALUE, _LONGEST_POPUP, _LONGEST_NOTICE = 80, 60, 400


def filled(game: Game, text: str, values: Mapping[str, str | Amount]) -> str:
    return fill_in(text, **{name: _shown(game, source) for name, source in values.items()})


def _shown(game: Game, source: str | Amount) -> str:
    value = number(game, source) if isinstance(source, Amount) else look_up(game, source)
    if isinstance(value, float):
        return f"{value + 0:.2f}".rstrip("0").rstrip(".")
    return "" if value is None else value.id if isinstance(value, Entity) else str(value)[:_LONGEST_VALUE]


class _Fleeting(Action):
    fleeting: ClassVar[bool] = True


class ShowEffect(_Fleeting, Placed):
    """Show an effect, with its sound and its shake."""

    effect: EffectRef
    """The id of the effect."""
    scale: Annotated[float | Amount, Within(0.1, 8)] = 1
    """How many times its usual size it is."""

    def run(self, game: Game) -> None:
        if place := self.place(game):
            show_effect(game, self.effect, *place, scale=float(number(game, self.scale, 0.1, 8)))


class PlaySound(_Fleeting):
    """Play a sound once."""

    sound: SoundRef
    """The id of the sound."""

    def run(self, game: Game) -> None:
        game.shell.play(self.sound)


class Shake(_Fleeting):
    """Shake the view, or less if the player has asked for less."""

    pixels: Annotated[float | Amount, Within(0, 16)] = 4
    """How far it moves at first."""

    def run(self, game: Game) -> None:
        shake(game, float(number(game, self.pixels, 0, 16)))


class SlowMotion(_Fleeting):
    """Let the world's time pass more slowly for a while."""

    speed: Annotated[float | Amount, Within(0.05, 1)] = 0.25
    """The share of its usual pace."""
    seconds: Annotated[float | Amount, Within(0, 60)] = 0.8
    """How long it lasts, in real time."""

    def run(self, game: Game) -> None:
        slow_motion(game, float(number(game, self.speed, 0.05, 1)), ticks(number(game, self.seconds, 0, 60)))


class Notice(_Fleeting):
    """Show a short message at the edge of the screen."""

    text: Text
    """What it says. Each `{name}` is filled in from `values`."""
    values: Values = Field(default_factory=dict)
    """For each name, a path or a number."""

    def run(self, game: Game) -> None:
        game.shell.notify(filled(game, self.text, self.values)[:_LONGEST_NOTICE])


class Popup(_Fleeting, Placed):
    """Let a word or two rise from a place and fade."""

    text: Text
    """What it says. Each `{name}` is filled in from `values`."""
    values: Values = Field(default_factory=dict)
    """For each name, a path or a number."""
    color: Color = "#ffffff"
    """The colour of its letters."""

    def run(self, game: Game) -> None:
        if place := self.place(game):
            popup(game, filled(game, self.text, self.values)[:_LONGEST_POPUP], place.x, place.y - 30, self.color)


class Talk(_Fleeting):
    """Play a dialogue, unless it is playing or waiting already. Within a dialogue, use `next` instead."""

    dialogue: DialogueRef
    """The id of the dialogue."""

    def run(self, game: Game) -> None:
        story = game.state(StoryState)
        if DIALOGUE_PANEL in game.panels:  # A dialogue that queued another could go round for ever, unchecked.
            playing = story.current and story.current.dialogue
            if not current_rule() or self.dialogue in (playing, *story.waiting):
                return
        talk(game, self.dialogue)


VERBS = (ShowEffect, PlaySound, Shake, SlowMotion, Notice, Popup, Talk)
