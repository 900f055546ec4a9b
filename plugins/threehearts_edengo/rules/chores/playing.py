"""A game of catch, with a companion or a lion. A missed ball only bounces."""

import math

from threehearts import Game, maths
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.caring import care_for
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.waking import position_of
from threehearts_edengo.state import Chore, Mote, garden
from threehearts_world import current_grid, popup

OUT, BACK = 0, 1  # A ball's state. It flies from `x`, `y` by `dx`, `dy`.
FLIGHT_TICKS = {OUT: 78, BACK: 34}
CATCH_RADIUS = 15
_LEAVES_AT = 170
_STANDS_OFF = 46
_THROW = (34, 74)


def begin(game: Game, partner: str, *, in_playground: bool = False) -> None:
    x, y = position_of(game, partner)
    angle = maths.atan2(y - game.player.y, x - game.player.x)
    away = current_grid(game).reach(*game.player.position, angle, _STANDS_OFF, 5, over_gaps=False)
    at = game.player.x + maths.cos(angle) * away, game.player.y + maths.sin(angle) * away
    garden(game).chore = Chore("play", partner, *at)
    if in_playground:
        bag.note_deed(game, "playground")


def tick(game: Game, chore: Chore) -> bool:
    if math.dist(game.player.position, (chore.x, chore.y)) > _LEAVES_AT:
        return False
    ball = chore.ball
    if ball is None:
        if chore.clock > 30:
            _throw(game, chore)
    elif chore.clock - ball.since >= FLIGHT_TICKS[ball.state]:
        x, y = ball.x + ball.dx, ball.y + ball.dy
        if ball.state == OUT:
            _land(game, chore, x, y)
        elif chore.amount < tuning(game).catches:
            _throw(game, chore)
        else:
            care_for(game, chore.subject, "play")
            if person := game.content.of(Person).get(chore.subject):
                murmur(game, person.plays)
            return False
    return True


def _throw(game: Game, chore: Chore) -> None:
    """To somewhere that the gardener can run to in a straight line, and never far from the partner."""
    chance, (x, y) = game.random("edengo:play"), game.player.position
    throws = []
    for _ in range(5):
        angle = chance.uniform(0, math.tau)
        far = current_grid(game).reach(x, y, angle, chance.uniform(*_THROW), 6, over_gaps=False)
        lands = x + maths.cos(angle) * far, y + maths.sin(angle) * far
        throws.append((abs(math.dist(lands, (chore.x, chore.y)) - 60) - far / 2, lands))
    x, y = min(throws)[1]
    chore.ball = Mote(chore.x, chore.y, "", OUT, chore.clock, x - chore.x, y - chore.y)
    game.shell.play("edengo:bounced")


def _land(game: Game, chore: Chore, x: float, y: float) -> None:
    caught = math.dist(game.player.position, (x, y)) <= CATCH_RADIUS
    sparkle(game, "edengo:caught" if caught else "edengo:bounced", x, y - 8 * caught)
    if caught:
        chore.amount += 1
        popup(game, f"{chore.amount:.0f}/{tuning(game).catches}", x, y - 28)
    chore.ball = Mote(x, y, "", BACK, chore.clock, chore.x - x, chore.y - y)
