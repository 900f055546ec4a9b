"""Where the compiled kernel is kept, and how it first gets there. Asking does not import numba."""

import importlib
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from threehearts import user_folder

# Each takes about as long to compile.
_SHARES = (("step", "sweep", "growth"), ("flight", "pressure"), ("slabs", "picture"))


def kernel_cache() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_folder("cache") / "numba")


def is_compiled() -> bool:
    """Only a guess: what is there may be out of date."""
    return any(kernel_cache().glob("*/*/kernel_picture.paint-*.nbi"))


def load_kernel() -> None:
    """All of it, so that no frame has to. A first compile is shared with other processes, where there are cores."""
    alone = is_compiled() or (os.cpu_count() or 1) < len(_SHARES) or getattr(sys, "frozen", False)
    with ExitStack() as helpers:
        for share in () if alone else _SHARES[1:]:
            with suppress(OSError):  # Whatever a helper fails to do is done below.
                helpers.enter_context(compile_apart(share))
        for name in _modules(_SHARES[0]):
            importlib.import_module(name)
    for name in _modules([job for share in _SHARES[1:] for job in share]):
        importlib.import_module(name)


def compile_apart(jobs: Sequence[str]) -> "subprocess.Popen[bytes]":
    """Start a process that puts those parts in the cache."""
    places = {"NUMBA_CACHE_DIR": str(kernel_cache()), "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-c", f"import {', '.join(_modules(jobs))}"]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, env=os.environ | places, stdin=quiet, stdout=quiet, stderr=quiet)


def _modules(jobs: Sequence[str]) -> list[str]:
    return [f"{__package__}.kernel_{job}" for job in jobs]
