"""The mods here shorten the limit once they hang, so that nothing else has to be quick."""

import gc
import sys

import pytest

from support import LEAN, ONLY_THE_HUB, TALLY, Play, build, in_new_process, status, write_mod
from threehearts import hangs

HUB = [word for id in ONLY_THE_HUB for word in ("--without", id)]
HANGER = """
import os, re, threading, time
from threehearts import DeathEvent, hangs, hookimpl, long_work

def hurry():
    hangs.SECONDS = 0.2

@hookimpl
def {hook}({game}):
    if {when}:
        hurry()
        {body}
"""


def hanger(body, hook="on_tick", game="game", when="game.tick == 5"):
    return HANGER.format(hook=hook, game=game, when=when, body=body.replace("\n", "\n        "))


@pytest.fixture(autouse=True)
def usual_limit(monkeypatch):
    monkeypatch.setattr(hangs, "SECONDS", hangs.SECONDS)


@pytest.mark.long
def test_a_hook_that_hangs_for_five_seconds_is_named_with_its_line_and_the_game_goes_on(mods):
    code = "from threehearts import hookimpl\n@hookimpl\ndef on_tick(game):\n    while game.tick >= 9: pass"
    write_mod(mods, "endless", code=code, manifest="")
    result = in_new_process("sim", "--bot", "idle", "--ticks", 20, "--mods", mods, *HUB)
    message = "it ran for 5 seconds without returning, and was stopped in plugin.py, line 4"
    assert (result.status, result.summary["ticks"]) == (1, 20)
    assert result.summary["faults"] == [{"mod": "endless", "hook": "on_tick", "message": message}]


@pytest.mark.parametrize(
    "body",
    [
        "time.sleep(600)",
        "threading.Event().wait()",
        "time.sleep(0.3) or re.match('(a*)*b', 'a' * 60)",
        "while True: game.emit(DeathEvent(game.player, None))",
        "while True:\n    try: time.sleep(1)\n    except Exception: pass",
        "while True:\n    try: time.sleep(1)\n    except: pass",
    ],
)
def test_each_way_to_hang_is_stopped_and_undone(mods, body):
    write_mod(mods, "bad", code=hanger(f"game.player.x += 50\n{body}"), manifest="")
    write_mod(mods, "tally", code=TALLY + "@hookimpl\ndef on_death(game):\n    sum(range(9999))", manifest="")
    play = Play(None, mods, without=ONLY_THE_HUB, strict=False)
    x = play.game.player.x
    assert (list(play.step(9).faults), play.game.player.x, sys.gettrace()) == ([("bad", "on_tick")], x, None)
    assert play.live.snapshot().plugins["tally"].fields == {"ticks": 9}


def test_a_hang_while_loading_skips_the_mod(mods):
    write_mod(mods, "bad", code=hanger("while True: pass", "add_bots", "", "True"), manifest="")
    assert status(build(mods, without=ONLY_THE_HUB), "bad").reason.startswith("bad/plugin.py:11: add_bots failed")
    write_mod(mods, "bad", code="from threehearts import hangs\nhangs.SECONDS = 0.1\nwhile True: pass", manifest="")
    hangs.SECONDS = 5
    assert status(build(mods, without=ONLY_THE_HUB), "bad").reason.startswith("bad/plugin.py:3: importing failed")


@pytest.mark.parametrize("excuse", ["debugger", "long_work"])
@pytest.mark.long
def test_a_slow_hook_is_no_fault_under_a_debugger_or_in_long_work(mods, excuse):
    body = "time.sleep(1)" if excuse == "debugger" else "with long_work(): time.sleep(1)"
    write_mod(mods, "slow", code=hanger(f"{body}\nhangs.SECONDS = 5"), manifest="")
    play = Play(None, mods, without=ONLY_THE_HUB, strict=False)
    sys.settrace((lambda *event: None) if excuse == "debugger" else None)
    try:
        assert play.step(9).faults == {}
    finally:
        sys.settrace(None)


@pytest.mark.long
def test_a_faster_machine_replays_a_hang_as_it_was_recorded(cli, mods, tmp_path, monkeypatch):
    code = hanger("game.player.x += 9\nwhile 'SLOW' in os.environ: time.sleep(0.01)\nhangs.SECONDS = 5")
    write_mod(mods, "slow", code=code, manifest="")
    recorded = in_new_process(
        "sim", "--bot", "idle", "--ticks", 9, "--mods", mods, "--record", tmp_path / "r.json", *LEAN, SLOW="1"
    )
    assert cli("replay", tmp_path / "r.json", "--mods", mods).summary == recorded.summary
    assert len(recorded.summary["faults"]) == 1


@pytest.mark.parametrize(
    "body",
    [
        "while 1:\n  try:\n    while 1:\n      try: time.sleep(1)\n      except: pass\n  except: pass",
        "hangs.SECONDS, hangs._FATAL_CPU_SECONDS = 5, 0.5\ntime.sleep(0.3)\nsum(range(10**12))",
    ],
)
@pytest.mark.long
def test_what_cannot_be_stopped_ends_the_process_with_its_line(mods, body):
    write_mod(mods, "bad", code=hanger(body), manifest="")
    result = in_new_process("sim", "--bot", "idle", "--ticks", 20, "--mods", mods, *HUB)
    assert (result.status != 0, result.out, 'plugin.py", line 1' in result.err) == (True, "", True)


def test_nothing_is_collected_while_the_main_threads_stack_is_read(monkeypatch):
    seen = []
    monkeypatch.setattr(hangs, "_stack", lambda frame: seen.append(gc.isenabled()) or [])
    hangs._main_stack()
    assert (seen[0], gc.isenabled()) == (False, True)
