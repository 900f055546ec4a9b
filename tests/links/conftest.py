import functools

import pytest

from support import Play
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot


@functools.cache
def _loaded(lang):
    return Play(lang=lang)


@pytest.fixture
def begin():
    """Starts the whole game, anew or from a snapshot, and jumps to each scene in turn. It is loaded only once."""

    def start(*scenes, lang="en", snapshot=None):
        play = _loaded(lang)
        play.driver = None
        play.stop_recording()
        play.faults.clear()
        play.game = resume(play.build._rules, play.shell, snapshot or Snapshot(seed=1))
        play.events.clear()
        for scene in scenes:
            play.game.jump(scene)
            play.step()
        return play

    return start
