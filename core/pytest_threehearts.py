"""The fixtures of the Three Hearts test kit.

Pytest imports this in every project of the environment. So it lies outside the `threehearts` package, imports the game
only when a test asks for one, and has no hook, option or automatic fixture.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from threehearts.testing import Play


@pytest.fixture
def start_game(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[Callable[..., Play]]:
    """Starts a `Play` with the game and the mod that hold the test, away from the player's saves and mods."""
    from threehearts.paths import restoring_folders
    from threehearts.testing import Play
    from threehearts.tooling import open_mod

    around = [folder for folder in request.path.parents if (folder / "mod.toml").is_file()]
    game = next((folder for folder in around if open_mod(folder, "extra").manifest.game), None)
    own = [folder for folder in around[:1] if folder != game]
    started: list[Play] = []

    def start(scene: str | None = None, *mods: Path | str, **options: Any) -> Play:
        __tracebackhide__ = True
        options.setdefault("game", game)
        started.append(Play(scene, *own, *mods, **options))
        return started[-1]

    with pytest.MonkeyPatch.context() as patch, restoring_folders():
        if not Path(os.environ.get("THREEHEARTS_HOME", "")).is_relative_to(tmp_path):
            patch.setenv("THREEHEARTS_HOME", str(tmp_path / "threehearts"))
        if "NUMBA_CACHE_DIR" not in os.environ and (cache := getattr(request.config, "cache", None)):
            patch.setenv("NUMBA_CACHE_DIR", str(cache.mkdir("numba")))  # Or each run would compile its kernels anew.
        yield start
        for play in started:
            play.close()
