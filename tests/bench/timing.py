"""How the benchmarks take their times."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

FRAME_MS = 1000 / 60


def milliseconds(work):
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def processor_milliseconds(work):
    """Other programs' load does not count."""
    started = time.thread_time()
    work()
    return (time.thread_time() - started) * 1000


def apart(work, *arguments):
    """Call it in a new process, which has no earlier window to draw, no warm cache and no garbage to collect."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()
