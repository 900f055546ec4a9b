"""What a lion does when it is asked: by its phase it shows a trail, grows a bridge, stills water or digs."""

import math
from collections.abc import Iterator
from functools import partial

from threehearts import Game, Point, ticks
from threehearts_edengo.exploring_state import Effort, Knack, Scent
from threehearts_edengo.kinds.discoveries import (
    KNACKS,
    PHASE_FOR,
    Discovery,
    Interior,
    discoveries_in,
    is_found,
    room_here,
)
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules import discovering, lion_riding
from threehearts_edengo.rules.discovering import REACH, distance_to, is_free_to_explore, unfound
from threehearts_edengo.rules.feedback import refuse, sparkle, tell
from threehearts_edengo.rules.lion_companions import summon
from threehearts_edengo.rules.lion_help import summoned
from threehearts_edengo.rules.map_and_camera import dress
from threehearts_edengo.state import garden
from threehearts_story import holds
from threehearts_world import Body, Spot, tile_middle

ASK = "edengo:ask"
WORK_TICKS, TICKS_A_TILE = 54, 18
_ASKED_WITHIN, _LEFT_BEYOND = 52, 110
_DIGS_UP_WITHIN, _WARM_WITHIN, _SMELLS_WITHIN = 19, 56, 260
_MOST_HOLES = 6


def knack_now(game: Game) -> Knack | None:
    lion = summoned(game)
    return KNACKS[lion.phase] if lion and not room_here(game) else None


def _untried(game: Game) -> list[Discovery]:
    opened = garden(game).exploring.opened
    return [one for one in unfound(game) if one.by in PHASE_FOR and one.id not in opened and holds(game, one.when)]


def ask(game: Game) -> None:
    exploring, knack = garden(game).exploring, knack_now(game)
    if knack is None:
        refuse(game, "edengo.news.no_lion_out")
    elif not is_free_to_explore(game):
        refuse(game, "edengo.news.not_now")
    elif exploring.effort is None and lion_riding.get_down(game):
        places = ((one.at if knack == "dig" else one.start or one.at, one) for one in _untried(game) if one.by == knack)
        reach = _DIGS_UP_WITHIN if knack == "dig" else _ASKED_WITHIN
        at, subject = next(((at, one.id) for at, one in places if distance_to(game, at) <= reach), (None, None))
        exploring.effort = Effort(knack, *(tile_middle(*at) if at else game.player.position), subject)
        exploring.reading = exploring.scent = None
        game.shell.play(f"edengo:knack_{knack}")


def spots(game: Game) -> Iterator[Spot]:
    """At a sign one looks first, and can then call a lion that suits it without opening the heart."""
    state = garden(game)
    for one in unfound(game):
        if one.by not in PHASE_FOR or not one.start or distance_to(game, one.start) > REACH:
            continue
        if state.exploring.effort or one not in _untried(game) or not is_free_to_explore(game):
            continue
        at, lion = tile_middle(*one.start), best_for(game, one)
        if one.id not in state.exploring.noticed or lion is None:
            yield Spot(*at, game.text("edengo.look_closer"), partial(discovering.read_hint, game, one), REACH, 34)
        elif knack_now(game) == one.by:
            yield Spot(*at, game.text(f"edengo.knack.{one.by}"), partial(ask, game), REACH, 34)
        else:
            yield Spot(*at, game.text("edengo.call", name=lion.name), partial(summon, game, lion.id), REACH, 34)


def best_for(game: Game, discovery: Discovery) -> Lion | None:
    """The closest of the woken lions that can help with it."""
    bonds = garden(game).lions
    able = (one for one in game.content.of(Lion).values() if one.id in bonds and KNACKS[one.phase] == discovery.by)
    return max(able, key=lambda lion: bonds[lion.id].points, default=None)


def ticks_needed(game: Game, effort: Effort) -> float:
    subject = game.content.of(Discovery).get(effort.subject or "")
    if subject and effort.knack == "still":
        return max(1, ticks(tuning(game).exploring.wait_seconds))
    return WORK_TICKS + (TICKS_A_TILE * len(subject.opens) if subject and effort.knack == "bridge" else 0)


def tick(game: Game) -> None:
    exploring = garden(game).exploring
    if game.pressed(ASK):
        ask(game)
    if (effort := exploring.effort) is None:
        return
    subject = game.content.of(Discovery).get(effort.subject or "")
    has_left = math.dist((effort.x, effort.y), game.player.position) > _LEFT_BEYOND
    if knack_now(game) != effort.knack or has_left or lion_riding.mount(game) or not is_free_to_explore(game):
        exploring.effort = None
        return
    effort.clock += 1
    if effort.knack == "still" and subject and game.component(game.player, Body).moving:
        effort.clock = max(0, effort.clock - 7)  # A footstep stirs the water again.
    elif effort.knack == "dig" and effort.clock % 12 == 0:
        sparkle(game, "edengo:dug", effort.x, effort.y)
    elif effort.knack == "bridge" and subject and effort.clock >= WORK_TICKS and effort.clock % TICKS_A_TILE == 0:
        sparkle(game, "edengo:twined", *_growing_tip(effort, subject))
    if effort.clock >= ticks_needed(game, effort):
        exploring.effort = None
        if effort.knack == "dig":
            exploring.holes = [*exploring.holes[1 - _MOST_HOLES :], (effort.x, effort.y)]
        if subject:
            _succeed(game, subject)
        else:
            _find_nothing(game, effort)


def tiles_grown(effort: Effort) -> float:
    return max(0, effort.clock - WORK_TICKS) / TICKS_A_TILE


def _growing_tip(effort: Effort, bridge: Discovery) -> tuple[float, float]:
    tiles: tuple[At, ...] = (bridge.start or bridge.at, *bridge.opens)
    return tile_middle(*tiles[min(len(tiles) - 1, int(tiles_grown(effort)))])


def _succeed(game: Game, subject: Discovery) -> None:
    opened = garden(game).exploring.opened
    if subject.by in ("still", "dig"):
        discovering.find(game, subject)
    elif subject.id not in opened:
        opened.append(subject.id)
        dress(game)
        sparkle(game, "edengo:way_opened", *tile_middle(*(subject.start or subject.at)))
        tell(game, f"edengo.news.opened_{subject.by}")


def _find_nothing(game: Game, effort: Effort) -> None:
    """A lion that digs or sniffs in vain still tells which way to try."""
    exploring, start = garden(game).exploring, (effort.x, effort.y)
    buried = (tile_middle(*one.at) for one in _untried(game) if one.by == "dig")
    nearest = min(_scents(game) if effort.knack == "trail" else buried, key=partial(math.dist, start), default=None)
    away = math.dist(start, nearest) if nearest else math.inf
    if effort.knack in ("bridge", "still"):
        sparkle(game, "edengo:twined" if effort.knack == "bridge" else "edengo:trodden", *start)
    elif nearest and (effort.knack == "trail" or away <= _SMELLS_WITHIN):
        exploring.scent = Scent(start, (nearest.x, nearest.y), garden(game).clock)
        tell(
            game, "edengo.news.scent" + ("" if effort.knack == "trail" else "_warm" if away <= _WARM_WITHIN else "_far")
        )
        return
    tell(game, f"edengo.news.nothing_{effort.knack}")


def _scents(game: Game) -> Iterator[Point]:
    """Where the search goes on, for each thing that is still hidden here."""
    exploring, rooms = garden(game).exploring, game.content.of(Interior)
    for one in discoveries_in(game, game.scene):
        if is_found(game, one):
            continue
        if one.room:
            yield from [tile_middle(*rooms[one.room].door)] * holds(game, rooms[one.room].when)
        elif one.by == "trail" and one.id in exploring.opened:
            ahead = discovering.prints_of(game, one)[exploring.steps.get(one.id, 0) :]
            yield ahead[0][0] if ahead else tile_middle(*one.at)
        else:
            yield tile_middle(*(one.start or one.at))
