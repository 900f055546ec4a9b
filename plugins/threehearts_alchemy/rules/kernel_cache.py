"""Where the compiled kernel is kept. Asking does not import numba."""

import os
from pathlib import Path

from threehearts import user_folder


def kernel_cache() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_folder("cache") / "numba")
