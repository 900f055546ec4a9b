"""Draws the waking: the room comes out of the dark a piece at a time."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Button, Frame, Game, Layer, Point, ticks
from threehearts_hub.kinds.doors import Door, door_position
from threehearts_hub.kinds.tuning import Beat, tuning
from threehearts_hub.rules.waking import DEAF_TICKS, beat_at, door_turns
from threehearts_ui import assists, dim, fit_text, key_name, prompt_row, theme
from threehearts_world import avatar, draw_actor, tile_middle, to_view

_FADE_TICKS, _EYES_OPEN_TICKS = 20, 90
_LIT_WITHIN = 40  # of what has been shown
_DOOR_COLUMN, _OVER_THE_DOOR = 132, 98


def draw_waking(game: Game, frame: Frame, age: int) -> None:
    """Call it in place of the player, once the room is drawn."""
    if (now := beat_at(game, age)) is None:
        return
    index, beat, since = now
    beats = tuning(game).waking
    draw_actor(game, frame, game.player, avatar(game).sprite, pose=beat.animation, time=since / TICKS_PER_SECOND)
    begun = [(one, since if number == index else math.inf) for number, one in enumerate(beats[: index + 1])]
    doors = {door.id: (door, _faded(gone - turn)) for one, gone in begun for door, turn in door_turns(game, one)}
    shown = [(game.player.position, min(1, 0.55 + age / 2000))]
    shown += [(tile_middle(*one.shows), _faded(gone / 2)) for one, gone in begun if one.shows]
    shown += [(door_position(game, id), share) for id, (_, share) in doors.items()]
    before = beats[index - 1].light if index else 0
    _darken(frame, before + (beat.light - before) * since / ticks(beat.seconds), shown)
    if age < _EYES_OPEN_TICKS:
        dim(frame, 1 - age / _EYES_OPEN_TICKS)
    if game.paused:
        return
    for door, share in doors.values():
        _introduce(game, frame, door, share)
    _draw_words(game, frame, beat, since)
    if age >= DEAF_TICKS:
        prompt_row(frame, [(key_name(game, Button.INTERACT), game.text("hub.skip"))], VIEW_WIDTH - 44, 8)


def _faded(since: float) -> float:
    return min(1, max(0, since / _FADE_TICKS))


def _darken(frame: Frame, light: float, shown: list[tuple[Point, float]]) -> None:
    def share_at(x: float, y: float) -> float:
        return max([light, *(share for at, share in shown if math.dist(at, (x, y)) < _LIT_WITHIN)])

    red, green, blue = frame.ambient
    frame.ambient = red * light, green * light, blue * light
    for number, one in enumerate(frame.lights):
        (red, green, blue), share = one.color, share_at(one.x, one.y)
        frame.lights[number] = one._replace(
            radius=one.radius * share**0.5, color=(red * share, green * share, blue * share)
        )
    for layer in (frame.layers[Layer.MARKS], frame.layers[Layer.EFFECTS]):  # No light reaches these, nor any dark.
        for number, item in enumerate(layer):
            if isinstance(item, Frame.Quad | Frame.Sprite):
                share = share_at(*item.corners[:2]) if isinstance(item, Frame.Quad) else light**3
                layer[number] = item._replace(color=(*item.color[:3], item.color[3] * share))


def _introduce(game: Game, frame: Frame, door: Door, alpha: float) -> None:
    if alpha and door.promise:
        (x, y), scale = to_view(frame, *door_position(game, door.id)), assists(game).text_scale
        y = max(4, y - _OVER_THE_DOOR)
        fit_text(
            frame,
            door.name,
            x,
            y - 2,
            9 * scale,
            door.color,
            alpha,
            width=_DOOR_COLUMN,
            align="center",
            outline=True,
            bold=True,
        )
        fit_text(
            frame,
            door.promise,
            x,
            y + 12 * scale,
            8 * scale,
            alpha=alpha,
            width=_DOOR_COLUMN,
            height=26,
            align="center",
            outline=True,
        )


def _draw_words(game: Game, frame: Frame, beat: Beat, since: int) -> None:
    alpha, size = min(_faded(since), _faded(ticks(beat.seconds) - since)), 11 * assists(game).text_scale
    fit_text(
        frame,
        beat.words,
        VIEW_WIDTH / 2,
        VIEW_HEIGHT - 16 - size,
        size,
        theme.TEXT,
        alpha,
        width=VIEW_WIDTH - 16,
        align="center",
        outline=True,
    )
