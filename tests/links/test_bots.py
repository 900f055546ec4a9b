"""A bot gives input, and changes nothing by itself."""

import pytest

from honesty import by_input_alone, second_sitting
from support import CHAPTER, NOT_THE_KINGDOM, ROOT, Play, write_mod
from threehearts.sim.resuming import resume
from threehearts.sim.snapshot import Snapshot

CHEAT = """
from threehearts import Bot, Input, hookimpl
from threehearts_arcana import ArcanaState

def answer(game):
    if game.tick == 310:
        {write}
    return Input(move_x=100)

@hookimpl
def add_bots():
    return [Bot("cheat", lambda seed: answer)]
"""


@pytest.mark.long
def test_every_bot_is_matched_by_a_replay_of_its_input():
    """Each plays from the hub, and from every third scene of its own mod."""
    play = Play(None, ROOT / "mods", strict=True)
    witness, active = second_sitting(play), set()
    assert "counting_sheep:shepherd" in play.build.bots
    for bot in play.build.bots:
        own = [scene for scene in play.build.scenes if scene.partition(":")[0] == bot.partition(":")[0]]
        for scene, ticks in ((None, 120), *((scene, 400) for scene in own[::3])):
            print(bot, "from", scene or "the hub")  # Shown if it fails.
            play.game = resume(play.build._rules, play.shell, Snapshot(seed=1), scene)
            play.use_bot(bot)
            with by_input_alone(play, witness):
                if len(play.step(ticks).recording.inputs) > 5:
                    active.add(bot)
    assert active == set(play.build.bots) - {"idle"}


@pytest.mark.parametrize("write", ["game.state(ArcanaState).gold += 1", "game.player.hp -= 1", "game.go()"])
def test_a_bot_that_writes_state_is_caught(mods, write):
    write_mod(mods, "sly", code=CHEAT.format(write=write))
    play = Play(CHAPTER, mods, without=NOT_THE_KINGDOM, strict=True)
    play.use_bot("sly:cheat")
    with pytest.raises(AssertionError, match="another game by tick 320"), by_input_alone(play):
        play.step(320)
