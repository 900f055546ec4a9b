"""The gardener, people and lions."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_WIDTH, Entity, Frame, Game, Layer
from threehearts_art import INK, text_width
from threehearts_edengo.kinds.lion_growth import size_at
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import here, region_here
from threehearts_edengo.kinds.sprites import DIM, Gait, blend, draw_lion, draw_look, shadow
from threehearts_edengo.kinds.tasks import activities
from threehearts_edengo.rules.lion_companions import WARY_TICKS, gait_of, seen_from_the_side, size_now
from threehearts_edengo.rules.lion_help import boon, summoned
from threehearts_edengo.rules.task_flow import in_set_piece
from threehearts_edengo.rules.waking import clearness
from threehearts_edengo.state import Mote, Walker, garden
from threehearts_edengo.view.summoning import Unfolding, draw_seeds, unfolding
from threehearts_hub import SCENE as HUB
from threehearts_hub import Door, door_position, perch, since_arrival
from threehearts_story import cast_places, has_news, is_staged
from threehearts_ui import assists
from threehearts_world import Body, Role, WorldState, facing_tag, tile_middle, to_view

_WARY_FADE = 0.3
_UNBLEACHED = "#c8c8c8"  # The ground's layer takes more light than a sprite was drawn for.
_GARDEN_DOOR = "hub:garden"
_FLIGHT_TICKS, _NAMED_TICKS, _NAMED_WITHIN = 90, 70, 44
_CHORE_POSES = {"sit": "sit", "rest": "sit", "perch": "sit", "water": "water", "build": "work", "decorate": "raise"}


def animation_of(body: Body, pose: str | None) -> tuple[str, bool]:
    side = facing_tag(body.facing)
    flip = math.cos(body.facing) < -0.01 and (side == "side" or pose is not None)
    return f"{pose or ('walk' if body.moving else 'idle')}_{side}", flip


def draw_gardener(game: Game, frame: Frame) -> None:
    state, player, body = garden(game), game.player, game.component(game.player, Body)
    poses = (game.guarded(activity.pose, game, progress) for activity, progress in activities(game))
    pose = next(filter(None, poses), _CHORE_POSES.get(state.chore.kind) if state.chore else None)
    time = 0 if pose == "carry" and not body.moving else game.tick / TICKS_PER_SECOND
    if role := game.state(WorldState).roles.get(player.uid):
        pose, time = role.pose, role.seconds if role.pose else time
    animation, flip = animation_of(body, pose)
    shadow(frame, player.x, player.y, 7)
    draw_look(frame, state.look, player.x, player.y + 3, animation, time, flip=flip)
    if not role:  # Once more, faintly and on top, so as to show through trees and roofs.
        at = player.x, player.y + 3
        draw_look(frame, state.look, *at, animation, time, flip=flip, layer=Layer.EFFECTS, faint=True)
    reach = 105 * (1 + boon(game, "brightness") + boon(game, "keep_light")) + 3 * math.sin(game.tick / 11)
    frame.light(player.x, player.y - 8, reach, "#ffe9bc", 1.3)


def draw_people(game: Game, frame: Frame) -> None:
    people = game.content.of(Person)
    at_ease = not game.paused and not in_set_piece(game)
    for entity in game.entities.values():
        if entity.id in people and _in_view(frame, entity.x, entity.y):
            _draw_person(game, frame, entity, people[entity.id], at_ease)


def _in_view(frame: Frame, x: float, y: float) -> bool:
    return -50 < x - frame.camera[0] < 690 and -30 < y - frame.camera[1] < 420


def _lent_light(game: Game, entity: Entity) -> tuple[float, str]:
    """How much light reaches a dim person from one who warms, from 0 to 1, and its colour."""
    people = game.content.of(Person)
    lent = (
        (round(min(1, 2 - 2 * math.dist(other.position, entity.position) / giver.warms), 1), giver.color)
        for other in game.entities.values()
        if other is not entity and (giver := people.get(other.id)) and giver.warms
    )
    return max([(0, DIM), *lent])


def _draw_person(game: Game, frame: Frame, entity: Entity, person: Person, at_ease: bool) -> None:
    walker, body, clear = game.component(entity, Walker), game.component(entity, Body), clearness(game, person.id)
    world = game.state(WorldState)
    role = world.roles.get(entity.uid)
    if not (present := 1 if role else world.bystanders):
        return
    directed = role if role and entity.id in cast_places(game) else Role(walker.pose)
    solid = walker.alpha if directed.alpha is None else directed.alpha
    if solid is not None:
        clear = min(clear, solid) if directed.alpha is None else max(0, 2 * solid - 1)
    alpha = (0.55 + 0.45 * clear if solid is None else solid) * present
    animation, flip = animation_of(body, directed.pose)
    time = (game.tick + entity.uid * 17) / TICKS_PER_SECOND if walker.time is None else walker.time
    time = directed.seconds if directed is role and role.pose else time
    shadow(frame, entity.x, entity.y, 7, alpha)
    lent, warmth = _lent_light(game, entity) if clear < 1 else (0, DIM)
    dim = blend(DIM, warmth, lent)  # It goes into their own glow, so that each still has only one.
    tint = blend(dim, "#ffffff", round(clear, 1))
    feet = entity.y + 3 - directed.lift
    frame.sprite(person.sprite, entity.x, feet, animation, time, flip=flip, color=tint, alpha=alpha, depth=entity.y)
    reach = (44 + 26 * max(clear, lent * 0.7)) * present
    frame.light(entity.x, entity.y - 8, reach, blend(dim, person.color, round(clear, 1)), 0.95)
    lion = game.content.of(Lion).get(person.lion or "")
    if lion and walker.with_lion and clear >= 1 and lion is not summoned(game) and not world.roles:
        x = entity.x + (13 if flip else -13)
        gait: Gait = "walk" if body.moving else "still"
        draw_lion(frame, lion, 1, x, entity.y - 3, time, lift=14, flip=flip, gait=gait, glow=False)
    if at_ease and not body.moving and has_news(game, here(game).topics.get(person.id, ())):
        bob = math.sin(game.tick / 12) * 1.5
        frame.sprite("edengo:emote", entity.x, entity.y - 30 + bob, "idea", layer=Layer.EFFECTS)


def draw_summoned(game: Game, frame: Frame) -> None:
    """And, in the hub, the lions that are not."""
    state, lion = garden(game), summoned(game)
    if game.scene == HUB:
        _draw_perched(game, frame)
    draw_seeds(game, frame)
    if lion and (at := state.lion) and not (is_staged(game) and game.state(WorldState).roles):
        size = size_now(game, at)
        if shown := unfolding(game, at, size, 0 if seen_from_the_side(game) else 7 * size):
            _draw_follower(game, frame, lion, at, shown)


def _draw_follower(game: Game, frame: Frame, lion: Lion, at: Mote, shown: Unfolding) -> None:
    """Outside the garden, every warning, shot and body is drawn over it. Its light does not shrink."""
    level, gait, (x, y, lift, size, clear) = garden(game).lions[lion.id].level, gait_of(game, at), shown
    at_home = region_here(game) is not None
    among_actors = at_home or game.scene == HUB  # The hub has no warnings, and it has rugs.
    if not seen_from_the_side(game):
        shadow(frame, x, y, 7 * size, 0.5)
    draw_lion(
        frame,
        lion,
        level,
        x,
        y,
        game.tick / TICKS_PER_SECOND,
        lift=lift,
        flip=at.x > game.player.x if gait == "still" else at.dx < 0,
        gait=gait,
        unfolded=size / size_at(level),
        glow=False,
        fade=max(1 - clear, 0 if at_home else _WARY_FADE * at.state / WARY_TICKS),
        layer=Layer.ACTORS if among_actors else Layer.GROUND,
        tint="#ffffff" if among_actors else _UNBLEACHED,
        depth=None if at_home else -1,
    )
    frame.light(x, y - lift - 10 * size, 50 + 26 * size_at(level), blend(lion.color, "#ffffff", 0.5), 1.35)


def _draw_perched(game: Game, frame: Frame) -> None:
    """As cubs, whatever their bond, so that all of them fit. A new one flies in from the garden's door."""
    awake, away, player = garden(game).lions, summoned(game), game.player
    door = door_position(game, _GARDEN_DOOR) if _GARDEN_DOOR in game.content.of(Door) else player.position
    named: list[tuple[float, str, float, float]] = []
    for index, lion in enumerate(game.content.of(Lion).values()):
        if lion.id not in awake or lion is away or (age := since_arrival(game, lion.id)) < 0:
            continue
        (x, y), seconds = perch(game, index), game.tick / TICKS_PER_SECOND + index * 0.37
        if age < _FLIGHT_TICKS:
            share = (1 - math.cos(math.pi * age / _FLIGHT_TICKS)) / 2
            flip, x, y = x < door.x, door.x + (x - door.x) * share, door.y + (y - door.y) * share
            y -= 26 * math.sin(math.pi * share)
            frame.sprite(lion.sprite, x, y, "cub_walk", seconds, layer=Layer.EFFECTS, flip=flip, alpha=min(1, age / 12))
            continue
        frame.sprite(lion.sprite, round(x), round(y), "cub", seconds, flip=player.x < x, alpha=0.9)
        if age < _FLIGHT_TICKS + _NAMED_TICKS:
            named.append((-age, lion.name, x, y))
        elif (distance := math.dist((x, y), player.position)) < _NAMED_WITHIN:
            named.append((distance, lion.name, x, y))
    if named and not game.paused:
        _, name, x, y = min(named)
        left, top = to_view(frame, x, y - 28)
        size = 7 * assists(game).text_scale
        edge = max(60, text_width(name, size) / 2 + 2)
        frame.text(name, min(max(left, edge), VIEW_WIDTH - edge), top + 7 - size, size, align="center", outline=True)


def draw_dens(game: Game, frame: Frame) -> None:
    """A lion that sleeps is a shape in the ground. One that is awake floats over its old place."""
    state, seconds = garden(game), game.tick / TICKS_PER_SECOND
    for index, den in enumerate(here(game).lions):
        lion, (x, y) = game.content.of(Lion)[den.lion], tile_middle(*den.at)
        if not _in_view(frame, x, y) or lion.id in cast_places(game):
            continue
        if lion.id not in state.lions or lion.id in state.exploring.to_wake:
            met = lion.id in state.lions_met
            color = blend(INK, lion.color, 0.45 if met else 0.25)
            frame.sprite(lion.sprite, x, y + 3, "asleep", seconds, color=color, alpha=0.75, flash=True)
            frame.light(x, y, 36, lion.color, 1.1)
            frame.sprite("edengo:emote", x + 8, y - 11 - seconds % 2 * 3, "sleep", layer=Layer.EFFECTS, alpha=0.6)
        elif lion is not summoned(game):
            level = state.lions[lion.id].level
            draw_lion(frame, lion, level, x, y, seconds + index, flip=game.player.x < x)
