"""Meeting, waking and summoning lions, and how the summoned one follows."""

import math

from threehearts import AwakenEvent, Game, maths
from threehearts_edengo.exploring_state import Effort
from threehearts_edengo.kinds.discoveries import all_discoveries, is_found, room_here
from threehearts_edengo.kinds.lion_growth import growth, size_at
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.regions import Region, here, region_here, the_path
from threehearts_edengo.kinds.sprites import Gait
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.bonds import deepen
from threehearts_edengo.rules.feedback import announce, emit, say, sparkle
from threehearts_edengo.state import RETURNING, RISING, Bond, Bubble, Mote, garden
from threehearts_story import holds
from threehearts_world import Body, WorldState, tile_middle

MEETS_WITHIN = 46
FOLLOW_SHARE = 0.1  # of the way to its place, each tick
METRE = 16
WARY_TICKS = 20  # How long it takes to make itself small.
_WALKS_AT, _BRISK, _RUNS_AT = 0.2, 1.35, 2.2  # pixels a tick. The gardener's full pace is 1.57.
_BREAKS_INTO_RUN_TICKS = 60
_FAR = 400
_WARY_WITHIN = 360
_SMALL = 0.6, 0.85  # Its size while it is wary, at the first bond and at the last.
_SHOULDER = 13


def meet(game: Game, id: str) -> None:
    state = garden(game)
    if id not in state.lions_met:
        state.lions_met.append(id)
        announce(game, "edengo.news.lion_met", "lions", id)


def meet_those_near(game: Game) -> None:
    for den in here(game).lions:
        place = tile_middle(*den.at)
        if den.lion not in garden(game).lions_met and math.dist(place, game.player.position) < MEETS_WITHIN:
            meet(game, den.lion)
            sparkle(game, "edengo:lion_met", *place)


def sleeping(game: Game) -> list[Lion]:
    awake = garden(game).lions
    return [lion for id, lion in game.content.of(Lion).items() if id not in awake]


def home_of(game: Game, lion: str) -> Region | None:
    return next((region for region in the_path(game) if any(den.lion == lion for den in region.lions)), None)


def wake_those_due(game: Game) -> None:
    state = garden(game)
    for lion in sleeping(game):
        if holds(game, lion.trigger) if lion.trigger else lion.id in state.lions_met:
            if lion.id not in state.lions_met:
                state.lions_met.append(lion.id)
            state.lions[lion.id] = Bond()
            emit(game, AwakenEvent(lion.id, "lion"))
            if keepsakes := sum(one.lion == lion.id and is_found(game, one) for one in all_discoveries(game)):
                deepen(game, lion.id, keepsakes * tuning(game).exploring.keepsake_points)
            if lion.wakes and not state.quiet:
                state.exploring.to_wake = [*(id for id in state.exploring.to_wake if id != lion.id), lion.id]
            else:
                sparkle(game, "edengo:lion_woke", game.player.x, game.player.y - 12)
                greet(game, lion)


def greet(game: Game, lion: Lion) -> None:
    """Tell of a lion that has woken. The first one comes out by itself."""
    state = garden(game)
    if state.lions.keys() <= {lion.id, *state.exploring.to_wake}:
        summon(game, lion.id)
        let_speak(game, lion)
        announce(game, "edengo.news.first_lion")
    else:
        announce(game, "edengo.news.lion_woke", "lions", lion.id)


def summon(game: Game, id: str | None) -> None:
    """None puts the summoned one back to rest. Neither costs anything."""
    state = garden(game)
    if id != (state.lion.name if state.lion else None):
        old, player = state.lion, game.player
        seeds = [Mote(old.x - player.x, old.y - player.y, old.name, RETURNING, game.tick)] if old else []
        seeds += [Mote(0, 0, id, RISING, game.tick)] if id else []
        state.seeds = [] if state.quiet else seeds
        state.lion = Mote(*game.player.position, id, since=game.tick) if id else None
        sparkle(game, "edengo:summoned", game.player.x, game.player.y - 12)


def let_speak(game: Game, lion: Lion) -> None:
    state = garden(game)
    if lion.sayings and not state.quiet:
        line = state.lions[lion.id].cares.get("talk", 0) % len(lion.sayings)
        say(game, Bubble(lion.id, None, line, state.clock))


def seen_from_the_side(game: Game) -> bool:
    """A scene with no tile map, as the Depths are."""
    return not game.state(WorldState).map


def size_now(game: Game, lion: Mote) -> float:
    """Its `state` counts up to `WARY_TICKS` while it has reason to keep out of the way."""
    level = garden(game).lions[lion.name].level
    small = _SMALL[0] + (_SMALL[1] - _SMALL[0]) * growth(level)
    wary = 1 if seen_from_the_side(game) else bool(room_here(game)) if region_here(game) else lion.state / WARY_TICKS
    return size_at(level) + (small - size_at(level)) * wary


def _has_company(game: Game) -> bool:
    player = game.player
    return game.state(WorldState).doors_shut or any(
        other is not player and math.dist(other.position, player.position) < _WARY_WITHIN
        for other in game.entities.values()
    )


def follow_player(game: Game) -> None:
    """In every realm. Its place is behind and to the right, a metre off, and further for a large one."""
    state, player = garden(game), game.player
    lion = state.lion
    if lion is None:
        return
    lion.state = min(WARY_TICKS, max(0, lion.state + (1 if not region_here(game) and _has_company(game) else -1)))
    playing = state.chore and state.chore.kind == "play" and state.chore.subject == lion.name
    if state.chore and playing:
        x, y = state.chore.x, state.chore.y
    elif (effort := state.exploring.effort) and region_here(game):
        x, y = _working_place(game, effort)
    elif seen_from_the_side(game):  # It floats at the shoulder, behind a player who moves.
        side = -game.input.move_x if game.input.move_x and not game.paused else lion.x - player.x
        x, y = player.x + math.copysign(METRE * 1.3, side), player.y - _SHOULDER
    else:
        angle = game.component(player, Body).facing + math.pi * 0.75
        away = METRE * (0.7 + size_now(game, lion))
        x, y = player.x + maths.cos(angle) * away, player.y + maths.sin(angle) * away * 0.7
    if math.hypot(x - lion.x, y - lion.y) > _FAR:
        lion.x, lion.y = x, y
    lion.dx, lion.dy = (x - lion.x) * FOLLOW_SHARE, (y - lion.y) * FOLLOW_SHARE
    lion.x += lion.dx
    lion.y += lion.dy
    state.brisk_ticks = state.brisk_ticks + 1 if math.hypot(lion.dx, lion.dy) >= _BRISK else 0


def _working_place(game: Game, effort: Effort) -> tuple[float, float]:
    """Beside its work. One that digs scrabbles to and fro."""
    side = -1 if effort.x >= game.player.x else 1
    scrabble = (9 if effort.clock // 5 % 2 else -9) * (effort.knack == "dig")
    return effort.x + side * METRE + scrabble, effort.y - 2


def gait_of(game: Game, lion: Mote) -> Gait:
    """It runs to catch up, and once the player has held full pace for a second."""
    speed = math.hypot(lion.dx, lion.dy)
    if speed >= _RUNS_AT or garden(game).brisk_ticks >= _BREAKS_INTO_RUN_TICKS:
        return "run"
    return "walk" if speed > _WALKS_AT else "still"
