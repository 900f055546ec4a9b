"""Holds a bot to its input: one that writes state plays a game that its recording does not."""

from contextlib import contextmanager
from itertools import islice

from threehearts.runtime.session import Session
from threehearts.sim.game import Game
from threehearts.sim.shell import Shell


def second_sitting(play):
    """The same mods loaded anew, so that nothing which a bot has cached or changed is shared."""
    shell = Shell(lang=play.shell.lang, settings=play.shell.settings.model_copy(deep=True))
    return Session(play._selection, shell, play.game.snapshot())


@contextmanager
def by_input_alone(play, witness=None, ticks=None):
    """Record what is played inside, replay it with no bot, and fail where the two games part. `ticks` cuts it short."""
    witness = witness or second_sitting(play)
    play.record()
    yield
    recording = play.recording
    play.stop_recording()
    digests = recording.checkpoints
    witness.game = Game(witness.build._rules, witness.shell, recording.start)
    for played, inputs in enumerate(islice(recording._each_tick(), ticks), 1):
        witness.advance(*inputs)
        if played in digests:
            assert witness.game.digest() == digests[played], f"input alone makes another game by tick {played}"
