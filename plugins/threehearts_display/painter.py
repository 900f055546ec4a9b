"""Turns the items of a frame's layer into textured quads."""

import functools
import math
from collections.abc import Hashable, Iterable
from typing import Any

from threehearts import Frame, Game, suggest
from threehearts_art import Zoom, fonts_in_use
from threehearts_display.atlas import WHITE_UV, Atlas, Region, own_texture, upload
from threehearts_display.batch import OPAQUE, Quads
from threehearts_display.cels import Cels, Pose
from threehearts_display.lettering import Lettering
from threehearts_display.swarms import add_swarm

_PAGE, _MAX_PAGES = 1024, 8
_MAX_PICTURES = 512
_FAR = 1e7
_Quad, _Sprite = Frame.Quad, Frame.Sprite


class Painter:
    def __init__(self, view: tuple[int, int], largest_page: int = _PAGE) -> None:
        self._width, self._height = self._view = view
        self._game: Game | None = None
        self._largest, self._scale, self._scene = largest_page, 0.0, ""
        self._fonts: object = None
        self._crowded: set[str] = set()  # Scenes that a small page cannot hold.
        self._atlas: Atlas  # The first `begin` makes it.
        self._pictures: dict[Hashable, tuple[Hashable, Region]] = {}
        self._complained: set[str] = set()

    def begin(self, game: Game, scale: float = 1) -> None:
        """An addition uploads its whole page, and a change of page costs a call: so one page, as small as will do."""
        pages, old_side = (len(self._atlas.pages), self._atlas.side) if self._scale else (0, 0)
        if pages > 1 and game.scene == self._scene:
            self._crowded.add(game.scene)
        if game.scene != self._scene:
            self._pictures.clear()
        side = self._largest if game.scene in self._crowded else _PAGE
        fonts = fonts_in_use()
        if (game.scene, scale, side, fonts) != (self._scene, self._scale, old_side, self._fonts) or pages > _MAX_PAGES:
            self._scene, self._scale, self._fonts, self._atlas = game.scene, scale, fonts, Atlas(side)
            self._lettering = Lettering(self._atlas, scale, Zoom(self._view).factor)
            self._cels = Cels(self._atlas)
            self._game = None
        if game is not self._game:
            self._game = game
            self._poses: dict[tuple[str, str, bool], Pose] = {}

    def paint(self, items: Iterable[Any], left: float = 0, top: float = 0, *, plain: bool = False) -> Quads:
        """What of the items can be seen in the view that has this corner. `plain` is neither lit nor scaled."""
        quads, poses = Quads(), self._poses
        right, bottom = left + self._width, top + self._height
        for item in items:
            sort = type(item)
            if sort is _Quad:
                (quads.plain or self._plain(quads)).extend(item[0] + WHITE_UV + item[1])
            elif sort is _Sprite:
                id, animation, time, x, y, scale_x, scale_y, angle, color, flash, _ = item
                pose = poses.get((id, animation, flash)) or self._pose(id, animation, flash)
                if pose is None or not (-_FAR < x < _FAR and -_FAR < y < _FAR):
                    continue
                texture, uv, x0, y0, wide, tall = pose.still or pose.at(time)
                x, y = (x + 0.5) // 1, (y + 0.5) // 1
                x0, y0, x1, y1 = x0 * scale_x, y0 * scale_y, (x0 + wide) * scale_x, (y0 + tall) * scale_y
                if angle and math.isfinite(angle):
                    quads.on(texture).extend(_turned(x, y, (x0, y0, x1, y1), angle) + uv + color)
                    continue
                x0, y0, x1, y1 = x + x0, y + y0, x + x1, y + y1
                if not (x0 < left > x1 or x0 > right < x1 or y0 < top > y1 or y0 > bottom < y1):
                    quads.on(texture).extend((x0, y0, x1, y0, x1, y1, x0, y1, *uv, *color))
            elif sort is Frame.Arc:
                if item.x + item.outer > left and item.x - item.outer < right:
                    _arc(item, quads.plain or self._plain(quads))
            elif sort is Frame.Swarm:
                if item.points and (pose := self._pose(item.id, item.animation, False)):
                    add_swarm(item, pose.at(item.time), (left, top, *self._view) if plain else None, quads)
            elif sort is Frame.Label:
                self._lettering.add(item, quads)
            else:
                self._picture(item, quads, left, top)
        return quads

    def _plain(self, quads: Quads) -> list[float]:
        pages = self._atlas.pages
        last = quads.runs[-1][0] if quads.runs else None
        quads.plain = quads.on(next((page for page in pages if page is last), pages[0]))
        return quads.plain

    def _pose(self, id: str, tag: str, flash: bool) -> Pose | None:
        assert self._game
        sprites = self._game.content["sprites"]
        if id not in sprites:
            self._complain(f'There is no sprite "{id}" to draw. {suggest(id, sprites)}')
            return None
        if (id, tag, flash) not in self._poses:
            self._poses[id, tag, flash] = self._cels.pose(sprites[id], tag, flash)
        return self._poses[id, tag, flash]

    def _picture(self, item: Frame.Picture, quads: Quads, left: float, top: float) -> None:
        try:
            version, region = self._pictures.pop(item.key, (None, None))
            if region is None or version != item.version:
                if (pixels := self._game and self._game.guarded(item.paint)) is None:
                    return
                region = _picture_texture(pixels, region)
        except Exception as error:  # What a plugin painted may be no picture.
            self._complain(f"A picture by {item.paint.__module__} could not be painted: {error!r}")
            return
        self._pictures[item.key] = item.version, region
        if len(self._pictures) > _MAX_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        x0, y0, x1, y1 = item.x, item.y, item.x + region.width * item.scale, item.y + region.height * item.scale
        if x1 > left and x0 < left + self._width and y1 > top and y0 < top + self._height:
            quads.on(region.texture).extend((x0, y0, x1, y0, x1, y1, x0, y1, *region.uv, 1, 1, 1, 1))

    def _complain(self, text: str) -> None:
        if self._game and text not in self._complained:
            self._complained.add(text)
            self._game.shell.notify(text, warning=True)


def _turned(x: float, y: float, box: tuple[float, float, float, float], angle: float) -> tuple[float, ...]:
    (x0, y0, x1, y1), cos, sin = box, math.cos(angle), math.sin(angle)
    corners = ((x0, y0), (x1, y0), (x1, y1), (x0, y1))
    return tuple([number for a, b in corners for number in (x + a * cos - b * sin, y + a * sin + b * cos)])


def _picture_texture(pixels: Any, old: Region | None) -> Region:
    name = OPAQUE if pixels[..., 3].min() == 255 else ""
    if old and (old.height, old.width) == pixels.shape[:2] and old.texture.get_name() == name:
        upload(old.texture, pixels)
        return old
    region = own_texture(pixels)
    region.texture.set_name(name)
    return region


@functools.lru_cache(maxsize=512)
def _directions(start: float, sweep: float, count: int) -> list[tuple[float, float]]:
    return [
        (math.cos(start + sweep * step / count), math.sin(start + sweep * step / count)) for step in range(count + 1)
    ]


def _arc(item: Frame.Arc, numbers: list[float]) -> None:
    x, y, inner, outer, start, sweep, squash, color, _ = item
    if not math.isfinite(outer + start + sweep) or outer <= 0:
        return
    # Enough sides to stay within a third of a pixel of the true curve.
    count = min(96, max(2, math.ceil(abs(sweep) * math.sqrt(outer) * 0.65)))
    tail = (*WHITE_UV, *color)
    if inner <= 0 and sweep == math.tau:  # A disc is a stack of slabs, which takes half as many as wedges would.
        side = _directions(-math.pi / 2, math.pi, math.ceil(count / 2))
        (wide, y0), *rest = [(outer * cos, y + outer * squash * sin) for cos, sin in side]
        for wider, y1 in rest:
            numbers += (x - wide, y0, x + wide, y0, x + wider, y1, x - wider, y1, *tail)
            wide, y0 = wider, y1
        return
    directions = _directions(start, sweep, count)
    inner = max(0.0, inner)
    tall_inner, tall_outer = inner * squash, outer * squash
    cos, sin = directions[0]
    edge = (x + inner * cos, y + tall_inner * sin, x + outer * cos, y + tall_outer * sin)
    for cos, sin in directions[1:]:
        ix, iy, ox, oy = x + inner * cos, y + tall_inner * sin, x + outer * cos, y + tall_outer * sin
        numbers += (*edge, ox, oy, ix, iy, *tail)
        edge = (ix, iy, ox, oy)
