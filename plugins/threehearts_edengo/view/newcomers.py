"""The newcomer, those who have come home, and the menus that go with them."""

import math
from functools import partial

from threehearts import TICKS_PER_SECOND, Frame, Game
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.newcomers import NEWCOMER, Newcomer, circle_tuning
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.sprites import DIM, blend, shadow
from threehearts_edengo.rules import seating
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.callers import Caller, at_home, host_of, is_closed, present
from threehearts_edengo.rules.circle import welcoming
from threehearts_edengo.rules.readings import with_readings
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.state import Walker, garden
from threehearts_edengo.view.album_wall import draw_faces
from threehearts_edengo.view.figures import animation_of
from threehearts_ui import Entry, Menu
from threehearts_world import Body, WorldState, tile_middle

_CLEARNESS = {"growing": 0.0, "asking": 0.3, "joining": 0.3, "sitting": 0.5}
_WAVES_WITHIN = 48


def draw_circle(game: Game, frame: Frame) -> None:
    rules, state = circle_tuning(game), garden(game)
    if game.scene == rules.school and is_closed(game):
        draw_faces(game, frame, rules.wall)
    elif game.scene == rules.village and is_closed(game):
        _draw_village(game, frame)
    if one := present(game):
        _draw_caller(game, frame, one)
        if not one.is_awake and (host := host_of(game, one)):
            _draw_figure(game, frame, host, one.place.x + seating.BESIDE, one.place.y, "sit")
        if welcoming.tending(game):
            welcoming.growing(game, one).draw(game, frame, state.tending)


def _draw_figure(
    game: Game, frame: Frame, who: Newcomer, x: float, y: float, pose: str, clear: float = 1, flip: bool = False
) -> None:
    alpha, time = 0.65 + 0.35 * clear, game.tick / TICKS_PER_SECOND + who.at[0]
    shadow(frame, x, y, 7, alpha)
    frame.sprite(who.sprite, x, y + 3, pose, time, flip=flip, color=blend(DIM, "#ffffff", clear), alpha=alpha, depth=y)
    frame.light(x, y - 8, 34 + 22 * clear, blend(DIM, who.color, clear), 1.25)


def _draw_caller(game: Game, frame: Frame, one: Caller) -> None:
    if (entity := body_of(game, NEWCOMER)) is None:
        return
    role, arrival = game.state(WorldState).roles.get(entity.uid), one.arrival
    sat = 0.2 * arrival.stayed / circle_tuning(game).sit_seconds
    clear = role.alpha if role and role.alpha is not None else min(1, _CLEARNESS.get(arrival.leg, 1) + sat)
    pose = role.pose if role else game.component(entity, Walker).pose
    animation, flip = animation_of(game.component(entity, Body), pose)
    _draw_figure(game, frame, one.who, entity.x, entity.y, animation, round(clear, 1), flip)


def _draw_village(game: Game, frame: Frame) -> None:
    rules, flowers = circle_tuning(game), game.content.of(Flower)
    x, y = tile_middle(*rules.register_at)
    shadow(frame, x, y, 7)
    frame.sprite("edengo:register", x, y + 4)
    for who, at in welcoming.residents(game):
        is_near = math.dist(at, game.player.position) < _WAVES_WITHIN and not game.paused
        sits = (garden(game).clock // 900 + round(at.x / 16)) % 3 == 0
        _draw_figure(game, frame, who, *at, "wave" if is_near else "sit" if sits else "idle_down")
    x, y = tile_middle(*rules.meadow)
    for index, id in enumerate(garden(game).circle.meadow):
        if flower := flowers.get(id):  # They spiral outwards, as the seeds of a sunflower do.
            far, turn = 6 * math.sqrt(index), index * 2.4
            place = round(x + math.cos(turn) * far), round(y + math.sin(turn) * far * 0.6)
            frame.sprite(flower.sprite, *place, flower.animation, game.tick / TICKS_PER_SECOND + index)


def friends_menu(game: Game) -> Menu:
    one, people, back = present(game), game.content.of(Person), Entry(game.text("ui.back"), game.close)
    if one is None or (friend := one.who.friend) is None:
        return Menu("", [back])

    def choose(id: str) -> None:
        game.close()
        welcoming.ask(game, id)

    body = friend.riddle
    if one.arrival.guesses >= circle_tuning(game).guesses:
        body += " " + game.text("edengo.circle.perhaps", name=people[friend.person].name)
    entries = [Entry(people[id].name, partial(choose, id), note=people[id].about) for id in company(game)]
    return Menu(game.text("edengo.circle.ask"), [*entries, back], with_readings(game, body), width=400, body_lines=3)


def register_menu(game: Game) -> Menu:
    entries = [Entry(who.name, note=who.about) for who in at_home(game)]
    if count := garden(game).circle.quiet_at_home:
        note = game.text("edengo.circle.quiet_ones.about")
        entries.append(Entry(game.text("edengo.circle.quiet_ones"), value=str(count), note=note))
    body = "" if entries else game.text("edengo.circle.blank")
    entries.append(Entry(game.text("ui.back"), game.close))
    return Menu(game.text("edengo.circle.register"), entries, body, width=360, body_lines=2 * bool(body))
