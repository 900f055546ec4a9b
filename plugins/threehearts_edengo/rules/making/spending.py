"""A guest spends their welcome gift on things of their own choosing, and puts them up by the mailbox."""

import math

from threehearts import Game, ticks
from threehearts_edengo.kinds.pieces import Piece, Purchase
from threehearts_edengo.kinds.regions import Mark, here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.making_state import Outing, Stored
from threehearts_edengo.rules.feedback import announce, murmur, sparkle
from threehearts_edengo.rules.making import layout, planning, shed
from threehearts_edengo.rules.making.layout import Standing
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.state import garden
from threehearts_world import popup, tile_middle

_LOOKS_WITHIN = 8  # tiles


def left_in_purse(game: Game, guest: str) -> int:
    state = garden(game)
    return state.purses.get(guest, 0) - sum(state.making.spent.get(guest, {}).values())


def _wanted_by(game: Game, guest: str) -> tuple[Piece, Purchase] | None:
    """The dearest thing that they have yet to buy."""
    if left_in_purse(game, guest) <= 0:
        return None
    had, pieces = garden(game).making.spent.get(guest, {}), game.content.of(Piece).values()
    wanted = [(piece, one) for piece in pieces for one in piece.bought_by if one.guest == guest and piece.id not in had]
    return max(wanted, key=lambda pair: pair[1].mam, default=None)


def _pay(game: Game, piece: Piece, purchase: Purchase) -> int:
    mam = min(purchase.mam, left_in_purse(game, purchase.guest))
    garden(game).making.spent.setdefault(purchase.guest, {})[piece.id] = mam
    return mam


def spend_at_once(game: Game, guest: str) -> None:
    """What they buy is left in the shed."""
    while wanted := _wanted_by(game, guest):
        _pay(game, *wanted)
        garden(game).making.shed.append(Stored(wanted[0].id))


def _place_for(game: Game, piece: Piece) -> Standing | None:
    """Off the road if it can be, and with a tile to spare all round."""
    mailbox, standing = here(game).mailbox, layout.pieces_of(game, game.scene)
    assert mailbox
    ground = planning.Ground(game, game.scene, mailbox.guests_wait)
    places = [one for one in ground.places(piece, mailbox.at, _LOOKS_WITHIN) if math.dist(one.at, mailbox.at) > 2.5]
    free = [one for one in places if all(other.gap(one) >= 1 for other in standing)]
    kept = layout.kept_tiles(game, game.scene)

    def is_awkward(one: Standing) -> bool:
        crowds = any(tile in kept or ground.grid.block_at(*tile_middle(*tile)) for tile in one.tiles(1))
        return crowds or ground.is_road(one)

    return min(free, key=is_awkward, default=None)


def marks(game: Game) -> dict[str, Mark]:
    outing = garden(game).making.outing
    if outing is None or outing.region != game.scene:
        return {}
    x, y = tile_middle(*outing.at)
    return {outing.guest: Mark(x, y + 16, "work", "up")}


def carry_on(game: Game, passed: int) -> None:
    """Called while nothing in the story is going on."""
    state = garden(game)
    outing = state.making.outing
    wanted = _wanted_by(game, outing.guest) if outing and outing.region == game.scene else None
    if outing is None or wanted is None or wanted[0].id != outing.piece:
        state.making.outing = _set_out(game)
        return
    body, (x, y) = body_of(game, outing.guest), tile_middle(*outing.at)
    if body is None or math.dist(body.position, marks(game)[outing.guest][:2]) > 2:
        return
    outing.worked += passed
    if outing.worked < ticks(tuning(game).making.guest_seconds):
        if math.dist((x, y), game.player.position) < 200:
            sparkle(game, "edengo:hammered", x, y - 4)
    elif not state.bubbles:
        state.making.outing = None
        if not layout.in_the_way(game, game.scene, place := Standing(outing.at, wanted[0])):
            shed.set_down(game, game.scene, place, Stored(outing.piece))
            popup(game, f"-{_pay(game, *wanted)}", body.x, body.y - 34, "#fec3e5", 1.3, "edengo:ui_mam")
            sparkle(game, "edengo:set_down", x, y)
            announce(game, "edengo.news.guest_spent", "people", outing.guest)
            murmur(game, wanted[1].says)


def _set_out(game: Game) -> Outing | None:
    for guest in garden(game).purses if here(game).mailbox else ():
        if body_of(game, guest) and (wanted := _wanted_by(game, guest)):
            if place := _place_for(game, wanted[0]):
                return Outing(guest, wanted[0].id, game.scene, place.at)
            spend_at_once(game, guest)
    return None
