"""The gardener on a great lion's back."""

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer
from threehearts_art import Sprite
from threehearts_edengo.kinds.lion_growth import alpha_at, size_at, stage_at
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.sprites import blend, draw_look, lion_scale, shadow
from threehearts_edengo.rules.lion_riding import mount
from threehearts_edengo.state import garden
from threehearts_story import is_staged
from threehearts_world import Body

_SEATS = {"cub": (-3, 7), "grown": (-7, 15), "guardian": (-12, 22), "bloom": (-14, 26)}  # in the lion's own pixels
_STRIDES = 10  # Frames a second, in the lion's gallop and in the rider's.
_BOUND = (0, 3, 5, 2)  # How high each of the gallop's frames is.


def ridden(game: Game) -> Lion | None:
    """A staged scene shows the gardener on foot."""
    return None if is_staged(game) else mount(game)


def draw_rider(game: Game, frame: Frame, lion: Lion) -> None:
    state, (x, y), moving = garden(game), game.player.position, game.component(game.player, Body).moving
    level, flip, seconds = state.lions[lion.id].level, state.exploring.heads_left, game.tick / TICKS_PER_SECOND
    stage, scale = stage_at(level), lion_scale(level)
    tag = f"{stage}_{'gallop' if moving else 'ride'}"
    if tag not in game.content.of(Sprite)[lion.sprite].animations:  # A mod's lion need not have them.
        tag = f"{stage}_walk" if moving else stage
    feet = y - (_BOUND[int(seconds * _STRIDES) % len(_BOUND)] if moving else 0)
    shadow(frame, x, y, 7 * size_at(level), 0.6)
    frame.sprite(
        lion.sprite, x, feet, tag, seconds, flip=flip, scale=(scale, scale), alpha=alpha_at(level), depth=y - 4
    )
    back, up = _SEATS[stage]
    seat = round(x + back * scale * (-1 if flip else 1)), round(feet - up * scale) + 4
    pose = "gallop_side" if moving else "ride_side"
    draw_look(frame, state.look, *seat, pose, seconds, flip=flip, depth=y - 3)
    draw_look(frame, state.look, *seat, pose, seconds, flip=flip, layer=Layer.EFFECTS, faint=True)
    frame.light(x, y - 20, 125, blend(lion.color, "#ffe9bc", 0.7), 1.3)
