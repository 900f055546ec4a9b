import json

import pytest

from road import road
from support import CHAPTER, Play, in_new_process, write_mod
from threehearts.runtime.recording import Recording
from threehearts.sim.snapshot import Snapshot
from threehearts.sim.streams import Stream
from threehearts_arcana.state import run_of

SIM = ("sim", "--bot", "arcana:story", "--scene", CHAPTER, "--seed", 3)


@pytest.mark.long
def test_the_digest_is_the_same_in_every_process_and_a_recording_replays_to_it(tmp_path):
    first = in_new_process(*SIM, "--record", tmp_path / "run.json", PYTHONHASHSEED="1").summary
    assert (first["outcome"], first["faults"]) == ("cleared", [])
    assert in_new_process(*SIM, PYTHONHASHSEED="2").summary == first
    replayed = in_new_process("replay", tmp_path / "run.json", PYTHONHASHSEED="3")
    assert (replayed.status, replayed.summary) == (0, first)


@pytest.mark.long
def test_a_snapshot_taken_mid_fight_goes_on_to_the_same_digest_in_a_new_process(tmp_path):
    play = Play(CHAPTER, seed=4)
    play.use_bot("arcana:story")
    play.until(lambda: run_of(play.game).room == 3 and run_of(play.game).blows and run_of(play.game).cuts)
    play.record()
    play.step(3000).recording.write(tmp_path / "rest.json")
    assert len(Recording.model_validate_json((tmp_path / "rest.json").read_text()).start.entities) > 1
    assert in_new_process("replay", tmp_path / "rest.json").summary["digest"] == play.game.digest()


@pytest.mark.parametrize("scene", [CHAPTER, "arcana:chapter_6"])
@pytest.mark.long
def test_restoring_again_and_again_changes_nothing(scene):
    steady, restored = Play(scene, seed=6), Play(scene, seed=6)
    steady.use_bot("arcana:story")
    while not steady.game.outcome:
        restored.advance(steady.step().game.input)
        if steady.game.tick % 397 == 0:
            restored = Play(
                snapshot=Snapshot.model_validate(json.loads(json.dumps(restored.game.snapshot().model_dump())))
            )
    assert restored.game.digest() == steady.game.digest()


@pytest.mark.long
def test_drawing_leaves_the_digest_alone():
    plain, drawn = Play(seed=1), Play(seed=1)
    plain.use_bot("arcana:story")
    for _ in range(1500):
        drawn.advance(plain.step().game.input)
        drawn.game.draw()
    assert drawn.game.digest() == plain.game.digest()


def test_a_replay_names_the_first_checkpoint_that_differs(cli, mods, tmp_path):
    code = "from threehearts import hookimpl\n@hookimpl\ndef on_tick(game):\n    game.player.x += game.tick == {}"
    write_mod(mods, "nudge", code=code.format(-1))
    cli("sim", "--bot", "idle", "--ticks", 1000, "--mods", mods, "--record", tmp_path / "run.json")
    write_mod(mods, "nudge", code=code.format(450))
    result = cli("replay", tmp_path / "run.json", "--mods", mods)
    assert result.status == 1
    assert "checkpoint of tick 600" in result.err


def test_streams_are_independent_and_resume_from_their_count():
    draws = {}
    loot = Stream(7, "loot", draws)
    first = [loot.random() for _ in range(3)]
    Stream(7, "other", draws).random()
    assert Stream(7, "loot", dict(draws)).random() == loot.random()
    assert Stream(7, "loot", {}).random() == first[0] != Stream(8, "loot", {}).random()
    assert 0.47 < sum(loot.random() for _ in range(2000)) / 2000 < 0.53


def test_reseeded_streams_draw_alike_in_any_game_and_through_a_save():
    drawn = []
    for seed in (1, 2):
        play = road().afresh(None, seed)
        for _ in range(seed):
            play.game.random("daily:loot").random()
        play.game.reseed("daily:", 7)
        first = play.game.random("daily:loot").random()
        game = play.reopened().game
        drawn.append((first, game.random("daily:loot").random(), game.random("other").random()))
    assert [one == other for one, other in zip(*drawn, strict=True)] == [True, True, False]
    assert drawn[0][0] != drawn[0][1]
