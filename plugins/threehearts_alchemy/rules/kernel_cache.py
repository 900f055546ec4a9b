"""Where the compiled kernel is kept. Asking does not import numba."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from threehearts import user_folder

if TYPE_CHECKING:
    pass


def kernel_cache() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_folder("cache") / "numba")
