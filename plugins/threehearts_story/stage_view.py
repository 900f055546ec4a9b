"""Draws what a staging adds to its scene: the extras, the close-up, the bars and the prompt."""

from threehearts import TICKS_PER_SECOND, Button, Frame, Game, Layer, maths
from threehearts_art import INK, Zoom
from threehearts_story.beats import performance
from threehearts_story.stagings import Directions, directions
from threehearts_story.state import Performance
from threehearts_ui import assists, dim, key_name, prompt

_BAR = 26
_ON_LIGHTS = 0.45  # The share of a shade that also falls on lamps and glows.


def draw(game: Game, frame: Frame) -> None:
    if (found := performance(game)) is None or "ui:title" in game.panels:
        return
    playing, staging = found
    _draw_extras(frame, playing, directions(game, staging, playing.beat))
    frame.zoom = playing.zoom
    if playing.shade:
        frame.ambient = _shaded(frame.ambient, playing.shade)
        frame.lights[:] = [one._replace(color=_shaded(one.color, playing.shade * _ON_LIGHTS)) for one in frame.lights]
    if not staging.interface and playing.beat >= 0:  # Until the first cut, it goes dark with the rest.
        frame.layers[Layer.SCREEN].clear()
    with Zoom.page(frame) as page:
        height = round(_BAR * playing.bars * (2 - playing.bars))
        for edge in () if staging.interface else (0, page.height - height):
            page.rect(0, edge, page.width, height, INK)
        if playing.dark:
            dim(page, playing.dark)
        asking = playing.phase == "asking" and playing.beat < len(staging.beats)
        if asking and (words := staging.beats[playing.beat].prompt):
            middle, top = page.width / 2, page.height - 7 - 12 * assists(game).text_scale
            prompt(page, key_name(game, Button.INTERACT), words, middle, top, min(1, playing.clock / 20))


def _shaded(color: tuple[float, float, float], shade: float) -> tuple[float, float, float]:
    red, green, blue = color
    return red * (1 - shade), green * (1 - shade), blue * (1 - shade)


def _draw_extras(frame: Frame, playing: Performance, given: Directions) -> None:
    leaving = playing.bars if playing.phase == "closing" else 1
    for id, blocking in given.marks.items():
        if blocking.sprite and (actor := playing.actors.get(id)):
            seconds = (playing.shot_clock if actor.moving else actor.posed) / TICKS_PER_SECOND
            frame.sprite(
                blocking.sprite,
                actor.x,
                actor.y + 3 - actor.lift,
                blocking.pose or ("walk" if actor.moving else "idle"),
                seconds,
                flip=maths.cos(actor.facing or 0) < -0.01,
                alpha=(actor.alpha or 0) * leaving,
                depth=actor.y,
            )
