"""A chain of giving: whoever receives has something to pass on, and the player works out to whom, and what for."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

from pydantic import Field, NonNegativeInt, model_validator

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Data, Frame, Game, Layer, Point, Text, maths
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.state import Progress
from threehearts_story import Action, DialogueRef, talk
from threehearts_ui import Rect, assists, box, confirmed, fit_text, hovered, key_name, nudged, page_areas, prompt, theme
from threehearts_world import Spot, tile_middle

_GLOW = "#ffd98a"
_MENU_WIDTH = 280
_ROW = 15
_REACH = 32


class Doorstep(Data):
    at: At
    clue: DialogueRef
    """What is lacking here."""


class Saying(Data):
    text: Text
    reply: DialogueRef


class Link(Data):
    sprite: SpriteRef
    take: Text
    offer: Text
    hint: Text
    to: str
    sayings: tuple[Saying, ...] = Field(min_length=2)
    right: NonNegativeInt
    """The saying with which it is received."""
    elsewhere: Mapping[str, DialogueRef] = {}
    """What the other doorsteps make of it."""
    then: tuple[Action, ...] = ()


def _rows(link: Link) -> dict[int, Rect]:
    """Where each saying is on the screen, and last "not yet"."""
    count, left = len(link.sayings) + 1, (VIEW_WIDTH - _MENU_WIDTH) / 2
    return page_areas(Rect(left + 6, VIEW_HEIGHT - 35 - count * _ROW, _MENU_WIDTH - 12, _ROW), count, rows=count)


@dataclass(slots=True)
class Errand:
    carrying: bool = False
    row: int | None = None  # The saying under the cursor, while words are being chosen.
    opened: int = 0  # When the choice of words opened.


class GivingChain(Activity):
    """`amount` counts the links that are made."""

    doorsteps: Mapping[str, Doorstep]
    first: str
    links: tuple[Link, ...] = Field(min_length=1)
    listen: Text
    question: Text
    not_yet: Text
    choose: Text
    say: Text

    @model_validator(mode="after")
    def _joins_up(self) -> Self:
        for name in (self.first, *(name for link in self.links for name in (link.to, *link.elsewhere))):
            if name not in self.doorsteps:
                raise ValueError(f'"{name}" is not one of the "doorsteps": {", ".join(self.doorsteps)}.')
        if any(link.right >= len(link.sayings) for link in self.links):
            raise ValueError('a link\'s "right" is the place of one of its "sayings", counted from 0.')
        return self

    def link(self, progress: Progress) -> Link:
        return self.links[min(int(progress.amount), len(self.links) - 1)]

    def giver(self, progress: Progress) -> str:
        return [self.first, *(link.to for link in self.links)][int(progress.amount)]

    def place(self, name: str) -> Point:
        return tile_middle(*self.doorsteps[name].at)

    def _lacking(self, progress: Progress) -> list[str]:
        return [link.to for link in self.links[int(progress.amount) :]]

    def fits(self, progress: Progress) -> bool:
        return progress.amount <= len(self.links)

    def spots(self, game: Game, progress: Progress) -> Iterator[Spot]:
        link, giver, carrying = self.link(progress), self.giver(progress), progress.own(Errand).carrying
        if not carrying:
            yield Spot(*self.place(giver), link.take, partial(self._take, game, progress), _REACH, 54)
        for name in self._lacking(progress):
            if name != giver:
                label = link.offer if carrying else self.listen
                yield Spot(*self.place(name), label, partial(self._call_on, game, progress, name), _REACH, 54)

    def _take(self, game: Game, progress: Progress) -> None:
        progress.own(Errand).carrying = True
        sparkle(game, "edengo:gathered", game.player.x, game.player.y - 28)

    def _call_on(self, game: Game, progress: Progress, name: str) -> None:
        errand = progress.own(Errand)
        link, carrying = self.link(progress), errand.carrying
        if carrying and name == link.to:
            # It opens on "not yet", so that pressing alone gives nothing away.
            errand.row, errand.opened = len(link.sayings), progress.clock
            game.shell.play("edengo:page")
            return
        if carrying and name in link.elsewhere:
            talk(game, link.elsewhere[name], dims=False)
        talk(game, self.doorsteps[name].clue, dims=False)

    def tick(self, game: Game, progress: Progress) -> bool:
        errand = progress.own(Errand)
        link = self.link(progress)
        if errand.row is None or progress.clock <= errand.opened + 1:
            return progress.amount >= len(self.links)
        if math.dist(game.player.position, self.place(link.to)) > 2 * _REACH:  # Back from somewhere else.
            errand.row = None
            return False
        areas = _rows(link)
        pointing = game.input.pointer != game.previous_input.pointer or game.pressed(Button.CLICK)
        under = hovered(game, areas) if pointing else None
        chosen = (errand.row + nudged(game)[1]) % len(areas) if under is None else under
        if chosen != errand.row:
            errand.row = chosen
            game.shell.play("ui:move")
        if confirmed(game, areas):
            errand.row = None
            if chosen < len(link.sayings):
                talk(game, link.sayings[chosen].reply, dims=False)
            if chosen == link.right:
                self._hand_over(game, progress)
        return False

    def _hand_over(self, game: Game, progress: Progress) -> None:
        errand = progress.own(Errand)
        link = self.link(progress)
        x, y = self.place(link.to)
        sparkle(game, "edengo:alley_received", x, y - 14)
        progress.amount += 1
        errand.carrying, errand.row = False, None
        for action in link.then:
            action.run(game)

    def skip(self, game: Game, progress: Progress) -> None:
        while progress.amount < len(self.links):
            self._hand_over(game, progress)

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return progress.own(Errand).row is not None

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "carry" if progress.own(Errand).carrying else None

    def target(self, game: Game, progress: Progress) -> Point | None:
        return None if progress.own(Errand).carrying else self.place(self.giver(progress))

    def status(self, game: Game, progress: Progress) -> str:
        hint = f"\n{self.link(progress).hint}" if progress.own(Errand).carrying else ""
        return f"{progress.amount:.0f}/{len(self.links)}{hint}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        errand = progress.own(Errand)
        if progress.stage != "doing" or progress.amount >= len(self.links):
            return
        link, giver, bob = self.link(progress), self.giver(progress), maths.sin(game.tick / 14) * 1.5
        for name in self._lacking(progress):
            if name != giver:
                x, y = self.place(name)
                frame.sprite("edengo:emote", x, y - 29 + bob, "ask", layer=Layer.EFFECTS)
                frame.light(x, y - 10, 52, "#d8d0ff", 1.15)
        if errand.carrying:
            x, y = game.player.x, game.player.y - 20
        else:
            x, y = self.place(giver)
            x, y = x + 16, y - 12 + bob
        frame.sprite(link.sprite, x, y, time=game.tick / 60, layer=Layer.EFFECTS)
        frame.light(x, y, 50, _GLOW, 1.4)
        if errand.row is not None and not game.paused:
            self._draw_sayings(game, frame, link, errand.row)

    def _draw_sayings(self, game: Game, frame: Frame, link: Link, chosen: int) -> None:
        rows = [*(saying.text for saying in link.sayings), self.not_yet]
        left, top = (VIEW_WIDTH - _MENU_WIDTH) / 2, VIEW_HEIGHT - 60 - len(rows) * _ROW
        box(frame, left, top, _MENU_WIDTH, len(rows) * _ROW + 50, edge=_GLOW, alpha=0.95)
        frame.sprite(link.sprite, left + 16, top + 21, layer=Layer.SCREEN)
        size, room = 9 * assists(game).text_scale, _MENU_WIDTH - 38
        fit_text(frame, self.question, left + 30, top + 14 - size * 2 / 3, size, _GLOW, width=room)
        for (index, area), text in zip(_rows(link).items(), rows, strict=True):
            y = area[1] + 1
            if index == chosen:
                frame.rect(*area, _GLOW, 0.18)
                frame.sprite("edengo:ui_aim", left + 16, y + 12, layer=Layer.SCREEN)
            color = theme.TEXT if index == chosen else theme.MUTED
            fit_text(frame, text, left + 30, y + 6 - size * 2 / 3, size, color, width=room)
        prompt(frame, key_name(game, "MOVE"), self.choose, VIEW_WIDTH / 2 - 50, VIEW_HEIGHT - 29, widest=96)
        prompt(frame, key_name(game, Button.INTERACT), self.say, VIEW_WIDTH / 2 + 50, VIEW_HEIGHT - 29, widest=96)


ACTIVITIES = (GivingChain,)
