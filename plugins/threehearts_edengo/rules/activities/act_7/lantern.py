"""The lantern is handed on."""

import math

from pydantic import PositiveFloat

from threehearts import Button, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.sprites import LANTERN
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Progress
from threehearts_ui import key_name, prompt
from threehearts_world import Body, to_view

_REACH = 48
_SPARKS = 7


class TakeLantern(Activity):
    """It crosses over while the gardener stands near with both hands out."""

    person: PersonRef
    prompt: Text
    seconds: PositiveFloat = 4

    def is_near(self, game: Game) -> bool:
        return math.dist(game.player.position, position_of(game, self.person)) <= _REACH

    def holds_player(self, game: Game, progress: Progress) -> bool:
        return self.is_near(game) and bool(game.input.buttons & Button.INTERACT.value)

    def tick(self, game: Game, progress: Progress) -> bool:
        if self.is_near(game) and game.held(Button.INTERACT):
            giver_is_left = position_of(game, self.person).x < game.player.x
            game.component(game.player, Body).facing = math.pi * giver_is_left
            if game.pressed(Button.INTERACT):
                game.shell.play("edengo:sky_warmed")
            progress.amount = min(1.0, progress.amount + 1 / ticks(self.seconds))
        if progress.amount >= 1:
            sparkle(game, "edengo:person_woke", game.player.x, game.player.y - 12)
        return progress.amount >= 1

    def pose(self, game: Game, progress: Progress) -> str | None:
        return "offer" if self.holds_player(game, progress) else None

    def is_hushed(self, game: Game, progress: Progress) -> bool:
        return self.is_near(game)

    def target(self, game: Game, progress: Progress) -> Point:
        return position_of(game, self.person)

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (x, y), share = game.player.position, progress.amount
        if progress.stage == "doing":
            giver = position_of(game, self.person)
            if self.is_near(game) and not game.paused:
                prompt(frame, key_name(game, Button.INTERACT), self.prompt, *to_view(frame, x, y + 14))
            x, y = (
                giver.x + (x - giver.x) * share,
                giver.y + (y - giver.y) * share - 18 - maths.sin(share * math.pi) * 16,
            )
            frame.circle(x, y - 15, 11 + share * 8, LANTERN, 0.3)
            frame.sprite("edengo:sky_lantern", x, y - 8, time=game.tick / 60, layer=Layer.EFFECTS)
            y -= 8
        for spark in range(math.ceil(share * _SPARKS)):
            turn = game.tick / 45 + spark * math.tau / _SPARKS
            at = x + maths.cos(turn) * 17, y - 5 + maths.sin(turn) * 7
            frame.sprite("edengo:sparkle", *at, color=LANTERN, depth=at[1] + 5)


ACTIVITIES = (TakeLantern,)
