"""Where everyone in a region should be, and how they walk there."""

import math
from collections.abc import Iterator
from itertools import pairwise

from threehearts import TICKS_PER_SECOND, Entity, Game, Point, maths
from threehearts_edengo.kinds.newcomers import NEWCOMER
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Facing, Mark, here
from threehearts_edengo.kinds.tasks import Ring, open_tasks
from threehearts_edengo.rules import pairing, seating, visits, welcomers
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.chores import guests, tidying
from threehearts_edengo.rules.making import spending, visiting
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.state import Chore, Walker, garden
from threehearts_story import Dialogue, StoryState, cast_places, holds
from threehearts_world import TILE, Body, Grid, WorldState, noise, on_screen, steer, tile_middle

ANGLES: dict[Facing, float] = {"right": 0, "down": math.pi / 2, "left": math.pi, "up": -math.pi / 2}
_SPEED = 96  # pixels a second
_CRUMB = 11  # pixels between the points of the gardener's trail
ELBOW_ROOM = 24
_WAITS_WITHIN = 60
_THINK_EVERY = 6
_LOOKS_UP_EVERY = 20  # ticks, for one who sits at a camp
_CAMP_TICKS = 11 * TICKS_PER_SECOND
_CAMP_POSES = (None, "sit", "work", None, "sit")
_SEATS_APART, _SHIFTS = 41, 8
_FETCHES_WITHIN = 70
_AROUND = sorted(
    ((across * 21, down * 18) for across in range(-5, 6) for down in range(-4, 5) if (across + down) % 2 == 0),
    key=lambda step: math.hypot(*step),
)


def _followers(game: Game) -> list[str]:
    state = garden(game)
    if state.friendship.playing:  # The others go off, and leave the two of them to it.
        return []
    return [*state.escort, *(id for id in state.reckoners if id not in state.escort)]


def lay_trail(game: Game) -> None:
    state, at = garden(game), game.player.position
    if not state.trail or math.dist(state.trail[0], at) >= _CRUMB:
        state.trail = [(at.x, at.y), *state.trail[: 3 * len(_followers(game)) + 4]]


def wanted_marks(game: Game, grid: Grid) -> dict[str, Mark]:
    """From the weakest claim on a person to the strongest. One with none escorts the gardener, or is at a camp."""
    state, region = garden(game), here(game)
    marks = visiting.marks(game, grid) | welcomers.marks(game) | _fetching(game) | _coming_to_speak(game, grid)
    for part in region.cast:
        if part.person not in state.companions and holds(game, part.when):
            marks[part.person] = part.mark
    marks |= tidying.marks(game) | guests.marks(game)
    marks |= visits.marks(game) | spending.marks(game) | pairing.marks(game, grid)
    if state.chore and not state.friendship.playing:
        marks |= _chore_marks(game, grid, state.chore)
    marks |= seating.marks(game, grid)
    for task, progress in open_tasks(game):
        if task.ring:
            marks |= ring_marks([id for id in company(game) if id not in task.stage], task.ring)
        marks |= {id: place.mark for id, place in task.stage.items()}
        if task.activity and progress.stage != "new":
            marks |= game.guarded(task.activity.marks, game, progress) or {}
    if state.chore and state.chore.kind == "play" and state.chore.subject in state.companions:
        marks[state.chore.subject] = Mark(state.chore.x, state.chore.y)
    return marks


def ring_marks(people: list[str], ring: Ring) -> dict[str, Mark]:
    x, y = tile_middle(*ring.at)
    marks = {}
    for index, id in enumerate(people):
        angle = math.pi / 2 + math.tau * (index + 1) / (len(people) + 1)  # The near side is left for the gardener.
        dx, dy = maths.cos(angle) * ring.radius * TILE, maths.sin(angle) * ring.radius * TILE * 0.75
        marks[id] = Mark(x + dx, y + dy, ring.pose, facing(-dx, -dy))
    return marks


def facing(dx: float, dy: float) -> Facing:
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"


def _escort_marks(game: Game, grid: Grid) -> dict[str, Mark]:
    """Beside the gardener's own trail, which is known to be walkable, and never on top of one another."""
    followers, player = _followers(game), game.player.position
    marks: dict[str, Mark] = {}
    newcomer = body_of(game, NEWCOMER) if garden(game).circle.named else None
    taken: list[tuple[float, float]] = [player, *([newcomer.position] if newcomer else ())]

    def is_roomy(at: tuple[float, float]) -> bool:
        return all(math.dist(at, other) >= ELBOW_ROOM for other in taken)

    places = _places_on_trail(game, grid)
    for id in followers:
        body = body_of(game, id)
        # One who has stopped stays put while the gardener is near, and so can be walked up to.
        waits = body and game.component(body, Walker).arrived and 6 < math.dist(body.position, player) < _WAITS_WITHIN
        if body and waits and all(math.dist(body.position, other) >= ELBOW_ROOM for other in taken[1:]):
            marks[id] = Mark(body.x, body.y)
            taken.append(body.position)
    for id in followers:
        if id not in marks:
            taken.append(next(filter(is_roomy, places), player))
            marks[id] = Mark(*taken[-1])
    return marks


def _places_on_trail(game: Game, grid: Grid) -> Iterator[tuple[float, float]]:
    trail = garden(game).trail
    for ahead, (x, y) in pairwise(trail[2:]):
        side = 7 / max(1, math.dist(ahead, (x, y)))
        dx, dy = (y - ahead[1]) * side, (ahead[0] - x) * side
        beside = [at for at in ((x + dx, y + dy), (x - dx, y - dy)) if grid.fits(*at, 4)]
        yield from beside or [(x, y)]
    x, y = trail[-1] if trail else game.player.position
    yield from free_spots(grid, x, y)


def free_spots(grid: Grid, x: float, y: float) -> Iterator[Point]:
    """Places to stand round a point and in sight of it, nearest first, with room between them."""
    for dx, dy in _AROUND:
        spot, far = Point(x + dx, y + dy), math.hypot(dx, dy)
        if grid.fits(*spot, 6) and grid.reach(x, y, maths.atan2(dy, dx), far) >= far:
            yield spot


def _seats(grid: Grid, camp: Point) -> list[Point]:
    """Far enough apart for each to be seen whole, with their lion. In a narrow place the rest fill the gaps."""
    free, apart = [*free_spots(grid, *camp)] or [camp], list[Point]()
    for spot in free:
        if all(math.dist(spot, other) >= _SEATS_APART for other in apart):
            apart.append(spot)
    return apart + [spot for spot in free if spot not in apart]


def _camp_mark(game: Game, grid: Grid, id: str, index: int) -> Mark:
    camps = visits.camps_aside(game)
    camp = tile_middle(*camps[index % len(camps)])
    spots = game.cached(("edengo:camp", grid.key, camp), lambda: _seats(grid, camp))
    turn = (garden(game).clock + index * 97) // _CAMP_TICKS
    x, y = spots[index // len(camps) % len(spots)]
    x += _SHIFTS * (noise(turn + index * 7.7) < 0.5 and grid.fits(x + _SHIFTS, y, 6))
    person = game.content.of(Person).get(id)
    lion_is_home = person is not None and any(den.lion == person.lion for den in here(game).lions)
    return Mark(x, y, _CAMP_POSES[int(noise(turn * 3.3 + index) * len(_CAMP_POSES))], with_lion=not lion_is_home)


def _coming_to_speak(game: Game, grid: Grid) -> dict[str, Mark]:
    """A companion who has a line in the dialogue comes over from the camp to say it."""
    state, said = garden(game), game.state(StoryState).current
    dialogue = game.content.of(Dialogue).get(said.dialogue) if said else None
    if dialogue is None:
        return {}
    speakers = dict.fromkeys(line.speaker or "" for line in dialogue.lines)
    away = [id for id in speakers if id in state.companions and id not in state.escort and id != state.subject]
    if not away:
        return {}
    player = game.player.position
    taken = [player, *(body.position for id in state.escort if (body := body_of(game, id)))]
    spots = game.cached(("edengo:round", grid.key, player), lambda: [*free_spots(grid, *player)])
    roomy = (spot for spot in spots if all(math.dist(spot, other) > 30 for other in taken))
    return {id: Mark(*spot) for id, spot in zip(away, roomy, strict=False)}


def _fetching(game: Game) -> dict[str, Mark]:
    """The escort runs for drops that the gardener has left lying."""
    state = garden(game)
    if not (drops := state.plots[game.scene].drops):
        return {}
    left = [
        drop
        for drop in drops
        if state.clock - drop.since > 100 and math.dist((drop.x, drop.y), game.player.position) < _FETCHES_WITHIN * 2
    ]
    return {id: Mark(drop.x, drop.y) for id, drop in zip(state.escort, left, strict=False)}


def _chore_marks(game: Game, grid: Grid, chore: Chore) -> dict[str, Mark]:
    pose = {"build": "work", "water": "work", "sit": "sit", "rest": "sit"}.get(chore.kind)
    if pose is None:
        return {}
    away = 44 if chore.kind == "sit" else 27
    places = [(chore.x + maths.cos(turn) * away, chore.y + maths.sin(turn) * away * 0.7) for turn in range(0, 14, 2)]
    free = [at for at in places if grid.fits(*at, 4) and math.dist(at, game.player.position) > 14]
    return {
        id: Mark(x, y, pose, "left" if x > chore.x else "right")
        for id, (x, y) in zip(garden(game).escort, free, strict=False)
    }


def move_everyone(game: Game, grid: Grid, *, at_once: bool = False) -> None:
    people, marks = game.content.of(Person), wanted_marks(game, grid)
    bodies = {entity.id: entity for entity in game.entities.values() if entity.id in people}
    state, clock = garden(game), game.state(WorldState).clock
    if any(id not in marks for id in _followers(game)):
        marks = _escort_marks(game, grid) | marks
    for index, id in enumerate(state.companions):
        if id not in marks:
            looks_up = at_once or (clock + index) % _LOOKS_UP_EVERY == 0
            if looks_up or id not in bodies or not game.component(bodies[id], Walker).arrived:
                marks[id] = _camp_mark(game, grid, id, index)
    cast = cast_places(game)  # The staging moves them.
    for id, entity in bodies.items():
        if id not in marks and id not in state.companions and id not in cast:
            game.despawn(entity)
    for id, at in cast.items():
        if id in people and id not in bodies:
            game.spawn(id, at)
    for id, mark in marks.items():
        if id in people and id not in cast:
            walk_to_mark(game, grid, bodies.get(id) or game.spawn(id, mark[:2]), mark, people[id].pace, at_once)


def walk_to_mark(game: Game, grid: Grid, entity: Entity, mark: Mark, pace: float, at_once: bool) -> None:
    """People steer round walls but never collide, so that none can stick or block the way."""
    walker, body = game.component(entity, Walker), game.component(entity, Body)
    gap = away = math.hypot(mark.x - entity.x, mark.y - entity.y)
    seen = not away or on_screen(game, entity.x, entity.y)
    if at_once or mark.snap or (away > 1 and not seen and not on_screen(game, mark.x, mark.y)):
        away = 0
    step = _SPEED / TICKS_PER_SECOND * (min(2.2, pace * (0.75 + away / 60)) if seen else 5)
    walker.arrived, walker.alpha, walker.with_lion = away <= max(step, 2), mark.alpha, mark.with_lion
    body.moving = not walker.arrived
    if walker.arrived:
        if gap:
            entity.x, entity.y = mark.x, mark.y
        walker.pose, walker.time = mark.pose, mark.time
        if mark.face:
            body.facing = ANGLES[mark.face]
        elif not mark.pose and math.hypot(dx := game.player.x - entity.x, dy := game.player.y - entity.y) < 60:
            body.facing = maths.atan2(dy, dx)
        return
    walker.pose = walker.time = None
    if away < TILE * 1.5:
        walker.heading = maths.atan2(mark.y - entity.y, mark.x - entity.x)
    elif not seen or (game.state(WorldState).clock + entity.uid) % _THINK_EVERY == 0 or body.facing != walker.heading:
        walker.heading = steer(grid, entity, mark.x, mark.y, 3)
    body.facing = walker.heading
    entity.x += maths.cos(walker.heading) * step
    entity.y += maths.sin(walker.heading) * step
