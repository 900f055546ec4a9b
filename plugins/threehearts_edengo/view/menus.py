"""The short menus: a companion, a lion, a gift, the path, and who is still missing."""

import math
from collections.abc import Callable
from functools import partial

from threehearts import Game
from threehearts_edengo.kinds.bond_scenes import region_of
from threehearts_edengo.kinds.discoveries import room_here
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import region_here
from threehearts_edengo.rules import bag, caring, lion_companions, lion_knacks, lion_riding, pairing, visits
from threehearts_edengo.rules.bonds import bond_with, points_for, wants_to_talk
from threehearts_edengo.rules.chores import playing
from threehearts_edengo.rules.lion_help import boon
from threehearts_edengo.rules.readings import name_and_reading, with_readings
from threehearts_edengo.rules.task_flow import holds_player, in_set_piece
from threehearts_edengo.rules.waking import position_of, walk_with
from threehearts_edengo.state import CARES, garden
from threehearts_edengo.view.friendship import describe_closeness
from threehearts_edengo.view.heart import describe_bond
from threehearts_ui import Entry, Menu, open_menu, theme

_EARSHOT = 90


def _back(game: Game) -> Entry:
    return Entry(game.text("ui.back"), game.close)


def _then(game: Game, act: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """Close every menu first."""

    def choose() -> None:
        while game.panels:
            game.close()
        act(game, *arguments)

    return choose


def _with_them(game: Game, act: Callable[..., object], *arguments: object) -> None:
    subject = garden(game).subject
    if subject in garden(game).lions:
        lion_companions.summon(game, subject)  # A lion comes out to be cared for.
    act(game, subject, *arguments)


def _cares(game: Game, id: str) -> list[Entry]:
    bond = bond_with(game, id)
    if bond is None or region_here(game) is None or holds_player(game) or room_here(game):
        return []
    worth = {care: f"+{points_for(game, care):.0f}" for care in CARES}
    fresh, has_gift = wants_to_talk(game, bond), bool(caring.giftable(game, id))
    return [
        Entry(game.text("edengo.care.talk"), _then(game, _with_them, caring.talk_with), worth["talk"] * fresh),
        Entry(game.text("edengo.care.play"), _then(game, _with_them, playing.begin), worth["play"]),
        Entry(game.text("edengo.care.gift"), partial(open_menu, game, "edengo:gift"), worth["gift"] * has_gift),
    ]


def _let_rest(game: Game, id: str) -> None:
    garden(game).escort.remove(id)


def companion_menu(game: Game) -> Menu:
    state = garden(game)
    person, bond = game.content.of(Person).get(state.subject), state.companions.get(state.subject)
    if person is None or bond is None:
        return Menu("", [_back(game)])
    key, act = ("edengo.care.rest", _let_rest) if person.id in state.escort else ("edengo.care.walk", walk_with)
    is_near = person.id in state.escort or math.dist(position_of(game, person.id), game.player.position) < _EARSHOT
    entries = [*_visit(game, person.id), *(_cares(game, person.id) if is_near else ()), *_pairs(game, person.id)]
    entries += [Entry(game.text(key), _then(game, act, person.id)), _back(game)]
    return Menu(person.name, entries, describe_closeness(game, person.id), width=300, body_lines=2)


def _visit(game: Game, person: str) -> list[Entry]:
    scene = visits.offer_of(game, person)
    if scene is None or visits.in_play(game) or holds_player(game):
        return []
    go, place = _then(game, visits.go_and_see, scene), region_of(game, scene).name
    note = game.text("edengo.album.scene_offered", title=scene.title, place=place)
    return [Entry(game.text("edengo.care.visit"), go, note=with_readings(game, note), color=theme.ACCENT)]


def _pairs(game: Game, person: str) -> list[Entry]:
    entries = []
    can_ask = person in garden(game).escort and not (in_set_piece(game) or room_here(game))
    for work in pairing.works_of(game, person) if can_ask else ():
        other, rest = pairing.partner(game, work, person), pairing.seconds_of_rest(game, work)
        value = game.text("edengo.pair.resting", seconds=rest) if rest else ""
        note = with_readings(game, game.text("edengo.album.pair", name=other.name, pair=work.about))
        color = theme.TEXT if other.id in garden(game).escort and not rest else theme.MUTED
        entries.append(Entry(work.name(game.content), _then(game, pairing.ask, work), value, note=note, color=color))
    return entries


def lion_menu(game: Game) -> Menu:
    state = garden(game)
    lion, bond = game.content.of(Lion).get(state.subject), state.lions.get(state.subject)
    if lion is None or bond is None:
        return Menu("", [_back(game)])
    out = state.lion is not None and state.lion.name == lion.id
    call = Entry(
        game.text("edengo.care.recall" if out else "edengo.care.summon"),
        _then(game, lion_companions.summon, None if out else lion.id),
    )
    entries = [call, *_cares(game, lion.id)]
    if out and (knack := lion_knacks.knack_now(game)):
        entries.append(Entry(game.text(f"edengo.knack.{knack}"), _then(game, lion_knacks.ask)))
    if out and lion_riding.great_lion(game):
        label = game.text("edengo.get_down" if lion_riding.mount(game) else "edengo.ride")
        entries.append(Entry(label, _then(game, lion_riding.climb_on_or_off)))
    if out and boon(game, "wardrobe"):
        entries.append(Entry(game.text("edengo.look.change"), _then(game, open_menu, "edengo:wardrobe")))
    return Menu(lion.name, [*entries, _back(game)], describe_bond(game, bond), width=240, body_lines=2)


def gift_menu(game: Game) -> Menu:
    entries = [
        Entry(good.name, _then(game, _with_them, caring.give, good.id), f"×{bag.count_good(game, good.id)}")
        for good in caring.giftable(game, garden(game).subject)
    ]
    body = "" if entries else game.text("edengo.care.no_gift")
    return Menu(game.text("edengo.care.gift"), [*entries, _back(game)], body, width=240, body_lines=2 * bool(body))


def missing_menu(game: Game) -> Menu:
    entries = []
    for lion in lion_companions.sleeping(game):
        home = lion_companions.home_of(game, lion.id)
        place, reading = name_and_reading(home.name if home else "")
        entries.append(Entry(lion.name, value=reading or place, note=with_readings(game, lion.hint)))
    return Menu(game.text("edengo.missing"), [*entries, _back(game)], width=320)
