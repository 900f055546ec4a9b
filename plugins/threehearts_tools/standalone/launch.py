"""What the folder's program runs."""

import multiprocessing
import runpy

if __name__ == "__main__":
    multiprocessing.freeze_support()  # A spawned worker is this same program, and must not open the game.
    runpy.run_module("threehearts", run_name="__main__")
