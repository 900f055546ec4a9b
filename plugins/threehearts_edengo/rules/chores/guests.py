"""An invitation brings a guest, who is stayed beside and welcomed. The guest gets a gift, and the inviter none."""

from collections.abc import Iterator
from functools import partial

from threehearts import Game, ticks
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Mark, here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import bag
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.rules.chores.sitting import seat_spot, stand_up, stayed
from threehearts_edengo.rules.feedback import announce, refuse, sparkle
from threehearts_edengo.rules.light import give_light
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.rules.waking import body_of, grow_clear, join, position_of
from threehearts_edengo.state import Guest, Walker, garden
from threehearts_story import holds, talk
from threehearts_world import Spot, popup, tile_middle

_AT_THE_EDGE_TICKS = 40


def next_guest(game: Game) -> Person | None:
    state = garden(game)
    waiting = (one for one in game.content.of(Person).values() if one.invitable is not None)
    return next((one for one in waiting if one.id not in state.companions and holds(game, one.invitable or ())), None)


def expected(game: Game) -> Guest | None:
    """None also while the guest's mod is absent."""
    guest = garden(game).guest
    return guest if guest and guest.person in game.content.of(Person) else None


def _since_arrival(game: Game, guest: Guest) -> float:
    return garden(game).clock - guest.invited_at - ticks(tuning(game).guests.travel_seconds)


def marks(game: Game) -> dict[str, Mark]:
    """A guest finds the gardener in any region that has a mailbox."""
    guest, mailbox = expected(game), here(game).mailbox
    if guest is None or mailbox is None or (since := _since_arrival(game, guest)) < 0:
        return {}
    at = mailbox.guests_from if since < _AT_THE_EDGE_TICKS else mailbox.guests_wait
    return {guest.person: Mark(*tile_middle(*at), "bowed")}


def waiting_guest(game: Game) -> str | None:
    guest = expected(game)
    body = body_of(game, guest.person) if guest and _since_arrival(game, guest) > _AT_THE_EDGE_TICKS else None
    return body.id if body and game.component(body, Walker).arrived else None


def spots(game: Game) -> Iterator[Spot]:
    if mailbox := here(game).mailbox:
        yield Spot(*tile_middle(*mailbox.at), game.text("edengo.invite"), partial(_invite, game), 26, 36)
        if guest := waiting_guest(game):
            yield seat_spot(game, guest, *position_of(game, guest))


def _invite(game: Game) -> None:
    state, person = garden(game), next_guest(game)
    if expected(game):
        refuse(game, "edengo.news.guest_coming")
    elif person is None:
        refuse(game, "edengo.news.no_guest")
    elif state.guest or bag.pay(game, bag.one(tuning(game).guests.letter)):  # An absent guest's letter serves again.
        state.guest = Guest(person.id, state.clock)
        sparkle(game, "edengo:memory_found", game.player.x, game.player.y - 16)
        announce(game, "edengo.news.invited")


def tick(game: Game) -> None:
    guest = expected(game)
    if guest is None:
        return
    if round(_since_arrival(game, guest)) == 0:
        announce(game, "edengo.news.guest_here")
    guest.stayed += stayed(game, guest.person)
    grow_clear(game, guest.person, guest.stayed / tuning(game).guests.stay_seconds)
    if guest.stayed >= tuning(game).guests.stay_seconds:
        rules, (x, y) = tuning(game).guests, position_of(game, guest.person)
        stand_up(game, guest.person)
        popup(game, f"+{rules.welcome_mam}", x, y - 34, "#fec3e5", 1.3, "edengo:ui_mam")
        give_light(game, rules.light, x, y)
        welcome(game, guest.person)
        if words := game.content.of(Person)[guest.person].arrives:
            talk(game, words, dims=False)


def welcome(game: Game, person: str) -> None:
    state, rules = garden(game), tuning(game).guests
    state.guest = None
    state.purses[person] = rules.welcome_mam
    join(game, person)
    bag.note_deed(game, "welcome")
    announce(game, "edengo.news.welcome_gift", "people", person)
    keepsakes = int(boon(game, "keepsakes"))
    if keepsakes:
        state.keepsakes[person] = keepsakes
        bag.give_good(game, rules.keepsake, keepsakes)  # They are pressed in pairs: one for each of the two.
        announce(game, "edengo.news.keepsake", "goods", rules.keepsake)
    deepen(game, person, boon(game, "guest_bond"))
