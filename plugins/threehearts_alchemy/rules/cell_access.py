"""Counting, reading, setting and throwing the cave's cells, for mods."""

from typing import TYPE_CHECKING

from threehearts import Game, suggest
from threehearts_alchemy.kinds.materials import Material
from threehearts_alchemy.kinds.units import SCENE
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import AlchemyState, Expedition

if TYPE_CHECKING:
    from threehearts_alchemy.rules.matter import Matter


def underway(game: Game) -> Expedition | None:
    run = game.state(AlchemyState).run if game.scene == SCENE else None
    return run if run and run.grid else None


def in_cave(game: Game) -> bool:
    """Whether there is a cave whose cells can be counted, read and set. It forms on an expedition's first tick."""
    return underway(game) is not None


def _cells(game: Game, material: str | None = None) -> "Matter":
    if material is not None and material not in (materials := game.content.of(Material)):
        raise KeyError(f'there is no material "{material}". {suggest(material, materials)}')
    if not in_cave(game):
        why = "it forms on the expedition's first tick" if game.scene == SCENE else f'the scene is "{game.scene}"'
        raise ValueError(f"there is no cave now: {why}. Ask threehearts_alchemy.in_cave(game) first.")
    return matter_of(game)


def count_material(game: Game, id: str) -> int:
    """How many cells of the cave hold a material, in flight too. It looks at millions, so do not ask on every tick.

    It raises `KeyError` for an unknown material, and `ValueError` unless `in_cave(game)`.
    """
    id = game.content.present_id("materials", id)
    return _cells(game, id).count(id)


def material_at(game: Game, x: float, y: float) -> str | None:
    """The id of the material in the cell at a place in pixels. It is None for air, and at or beyond the cave's rim.

    It raises `ValueError` unless `in_cave(game)`.
    """
    material = _cells(game).material_at(x, y)
    return material.id if material else None


def set_material(game: Game, x: float, y: float, id: str | None) -> None:
    """Put a material, or air for None, in the cell at a place in pixels. It falls, flows and reacts from then on.

    The cave's rim, which is one cell thick, cannot be changed, and a place on it or beyond it is passed over. It raises
    `KeyError` for an unknown material, and `ValueError` unless `in_cave(game)`.
    """
    id = id and game.content.present_id("materials", id)
    _cells(game, id).put(x, y, id)


def throw_material(
    game: Game, x: float, y: float, id: str, cells: int, velocity: tuple[float, float], spread: float = 60
) -> None:
    """Make cells of a material in flight at a place in pixels. They land, and then fall, flow and react.

    `velocity` is in pixels a second, and each cell's differs from it by up to `spread` each way. At most 8,192 cells
    fly at once, and no more than that are made. It raises as `set_material` does.
    """
    id = game.content.present_id("materials", id)
    _cells(game, id).throw(x, y, id, cells, *velocity, spread)
