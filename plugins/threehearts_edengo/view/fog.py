"""Fog: one drifting picture, thinned round the gardener and tinted by the lights inside it."""

from functools import cache, partial
from typing import Any

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer
from threehearts_edengo.kinds.fog import Fog, Patch, ShapesFog
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tasks import tasks_of
from threehearts_edengo.rules.light import has_bloomed, sight
from threehearts_edengo.state import Walker, garden
from threehearts_story import cast_places

_CELL = 2  # pixels
_COLUMNS, _ROWS = VIEW_WIDTH // _CELL + 1, VIEW_HEIGHT // _CELL + 1
_PERIOD = 384  # cells, after which the clouds repeat
_SQUASH = 0.8


def fog_here(game: Game) -> Fog:
    state, people, fog = garden(game), game.content.of(Person), Fog(sight(game))
    for entity in game.entities.values():
        if entity.id in people and entity.id in state.companions:
            alpha = game.component(entity, Walker).alpha
            fog.glows.append(Patch(entity.x, entity.y - 9, 26, 0.5 * (alpha or 1), people[entity.id].color))
    for task in tasks_of(game, game.scene):
        progress = state.tasks.get(task.id)
        if isinstance(task.activity, ShapesFog) and progress and progress.stage != "new":
            game.guarded(task.activity.shape_fog, game, progress, fog)
    fog.clearings += [Patch(x, y - 9, 34) for x, y in cast_places(game).values()]  # No actor plays unseen.
    fog.clearings.append(Patch(game.player.x, game.player.y - 8, fog.sight))
    fog.glows.append(Patch(game.player.x, game.player.y - 8, min(150, fog.sight * 1.5), 0.4, "#ffe9bc"))
    return fog


def draw_fog(game: Game, frame: Frame) -> None:
    region = here(game)
    if region.fog and not has_bloomed(game, region.id):
        left, top = (int(edge // _CELL) for edge in frame.camera)
        paint = partial(_paint, fog_here(game), region.fog, frame.ambient, left, top, game.tick)
        frame.picture("edengo:fog", paint, left * _CELL, top * _CELL, Layer.EFFECTS, version=game.tick, scale=_CELL)


@cache
def _clouds() -> Any:
    """Noise from about -1 to 1, in long level wisps, repeated far enough that any view is one slice of it."""
    import numpy as np  # Slow to import, and the rules never need it.

    waves = np.fft.fftfreq(_PERIOD) * _PERIOD
    pitch = np.hypot(waves[None, :] * 2.2, waves[:, None])
    spectrum = np.fft.fft2(np.random.default_rng(4).normal(size=pitch.shape)) * np.exp(-pitch / 16) / (pitch + 5)
    spectrum[0, 0] = 0
    clouds = np.fft.ifft2(spectrum).real
    return np.tile((clouds / clouds.std() / 2.5).astype(np.float32), (2, 2))


def _drifted(column: int, row: int) -> Any:
    column, row = column % _PERIOD, row % _PERIOD
    return _clouds()[row : row + _ROWS, column : column + _COLUMNS]


def _window(patch: Patch, reach: float, left: int, top: int) -> tuple[tuple[slice, slice], Any]:
    """The cells within `reach` radii of a patch, and how many radii away each is."""
    import numpy as np

    x, y, wide = patch.x / _CELL - left, patch.y / _CELL - top, max(1, patch.radius / _CELL)
    spans, squares = [], []
    for middle, radius, count in ((y, wide * _SQUASH, _ROWS), (x, wide, _COLUMNS)):
        start, end = (min(count, max(0, round(middle + side * radius * reach))) for side in (-1, 1))
        spans.append(slice(start, end))
        squares.append(((np.arange(start, end, dtype=np.float32) - middle) / radius) ** 2)
    return (spans[0], spans[1]), np.sqrt(squares[0][:, None] + squares[1])


def _eased(share: Any) -> Any:
    share = share.clip(0, 1)
    return share * share * (3 - 2 * share)


def _paint(fog: Fog, color: str, ambient: tuple[float, float, float], left: int, top: int, tick: int) -> Any:
    import numpy as np

    wisps = (_drifted(left - tick // 9, top) + _drifted(left + 150 + tick // 14, top + 190 - tick // 50)) * 0.7
    cover = (wisps * (1 - fog.opacity) * 1.3 + fog.opacity).clip(0, 0.99)
    for patch in fog.clearings:
        cells, away = _window(patch, 1.7, left, top)
        cover[cells] *= 1 - patch.strength * _eased((1.35 - away - wisps[cells] * 0.28) / 0.85)
    for patch in fog.banks:
        cells, away = _window(patch, 1.4, left, top)
        thick = _eased((1.1 - away + wisps[cells] * 0.3) / 0.6) * patch.strength
        cover[cells] += (0.97 - cover[cells]) * thick
        wisps[cells] += thick * 0.8
    shade = wisps * 0.15 + 1
    planes = np.empty((4, _ROWS, _COLUMNS), np.float32)
    for plane, own, light in zip(planes, bytes.fromhex(color[1:]), ambient, strict=False):
        np.multiply(shade, own * (0.45 + 0.55 * light), out=plane)
    for patch in fog.glows:
        (rows, columns), away = _window(patch, 1, left, top)
        if away.size:
            lit, tint = planes[:3, rows, columns], np.array(list(bytes.fromhex(patch.color[1:])), np.float32)
            lit += (tint[:, None, None] - lit) * (_eased(1 - away) * patch.strength)
    np.multiply(cover, 255, out=planes[3])
    return np.stack(list(planes.clip(0, 255).astype(np.uint8)), axis=-1)
