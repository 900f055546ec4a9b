"""The slow work, done in the background: compiling the kernel, and making or unpacking a cave."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from threehearts import Content, Game
from threehearts_alchemy.rules.kernel_cache import is_compiled, load_kernel
from threehearts_alchemy.state import Grid, Packed, run_of

if TYPE_CHECKING:
    from threehearts_alchemy.rules.cave_cells import Cave
    from threehearts_alchemy.rules.matter import Matter


T = TypeVar("T")
WarmUp = Callable[[Content, "Matter"], object]
_USUAL_SECONDS, _COMPILING_SECONDS = 1.5, 20


def _make(content: Content, seed: int, warm_up: WarmUp | None) -> Cave:
    load_kernel()
    from threehearts_alchemy.rules.cave_cells import make_cave
    from threehearts_alchemy.rules.kernel_tables import Laws

    cave = make_cave(content, Laws(content), seed)
    cave.matter.overgrow()
    if warm_up:  # Spare the first frame and the first autosave their work too.
        cave.matter.pack()
        warm_up(content, cave.matter)
    return cave


def _unpack(content: Content, packed: Packed) -> Matter:
    load_kernel()
    from threehearts_alchemy.rules.kernel_tables import Laws
    from threehearts_alchemy.rules.matter import Matter

    matter = Matter.unpack(Laws(content), packed)
    matter.pack()  # The first autosave need not compress what new laws or new growth have changed.
    return matter


def _last_used(game: Game) -> list[tuple[weakref.ref[Grid], Matter]]:
    """The living cells that this sitting has used last, if any, with the grid that they belong to."""
    return game.cached(("alchemy:last_used", id(game.shell)), list)


def keep_cave(game: Game) -> None:
    grid = run_of(game).grid
    assert grid
    _last_used(game)[:] = [(weakref.ref(grid), cast("Matter", grid.matter))]


def forget_cave(game: Game) -> None:
    _last_used(game).clear()


def _take_over(game: Game, grid: Grid) -> bool:
    """After an undo or a rewind, the cells that were living differ from the restored ones in a few chunks only."""
    owner, matter = next(iter(_last_used(game)), (None, None))
    if not (owner and matter and matter.can_go_back_to(packed := grid.pack())):
        return False
    if earlier := owner():
        earlier.give_up_matter()
    matter.go_back_to(packed)
    grid.matter = matter
    keep_cave(game)
    return True


def _jobs(game: Game) -> dict[object, Future[Any]]:
    return game.cached("alchemy:jobs", dict)


def _result(game: Game, key: object, work: Callable[[], T]) -> T:
    """A job is only a head start: if it has been forgotten, the same work is done here."""
    job = _jobs(game).pop(key, None)
    result: T = job.result() if job else work()
    return result


def start_loading(game: Game, warm_up: WarmUp) -> None:
    """`warm_up` is the view's own slow work, done after the cave's if a person is watching."""
    run = run_of(game)
    _jobs(game).clear()
    if run.grid and _take_over(game, run.grid):
        return
    forget_cave(game)
    compiled = is_compiled()
    worker = ThreadPoolExecutor(1, "depths")
    if run.grid:
        job: Future[Any] = worker.submit(_unpack, game.content, run.grid.pack())
    else:
        job = worker.submit(_make, game.content, run.seed, warm_up if game.shell.interactive else None)
    worker.shutdown(wait=False)
    _jobs(game)[run.grid or run.seed] = job
    label, seconds = ("alchemy.loading", _USUAL_SECONDS) if compiled else ("alchemy.compiling", _COMPILING_SECONDS)
    game.shell.wait_for(job, game.text(label), seconds)


def is_loading(game: Game) -> bool:
    return not all(job.done() for job in _jobs(game).values())


def take_cave(game: Game) -> Cave:
    seed = run_of(game).seed
    return _result(game, seed, partial(_make, game.content, seed, None))


def matter_of(game: Game) -> Matter:
    """The cells of the expedition that is under way."""
    grid = run_of(game).grid
    assert grid, "the cave has not formed yet"
    if grid.matter is None and not _take_over(game, grid):
        grid.matter = _result(game, grid, partial(_unpack, game.content, grid.pack()))
        keep_cave(game)
    return cast("Matter", grid.matter)
