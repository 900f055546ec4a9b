"""Holding the garbage collector off."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that makes many objects and frees few, during which the garbage collector would only cost time."""
    if not gc.isenabled():  # Whoever switched it off, perhaps in another thread, switches it on again.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
