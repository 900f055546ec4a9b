import shutil
import subprocess

import pytest

from desktop import Desktop, running
from small_game import write_game
from support import CHAPTER, command, patch, wait_until, write_mod
from threehearts.runtime.saves import Profile


@pytest.fixture
def desktop(need, tmp_path):
    need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
    with Desktop(tmp_path) as opened:
        yield opened


@pytest.mark.long
def test_hub_door_dialogue_fight_dash_live_edit_pause_and_quit(desktop, cli, mods):
    write_mod(mods, "live", "{}")
    desktop.start("--seed", 1, "--dev", "--mods", mods)
    assert desktop.seen()["panels"] == ["ui:title"]
    desktop.xdotool("key", "Return")
    desktop.wait(lambda seen: seen["panels"] == [])

    desktop.hold("d", lambda seen: seen["x"] > 345)  # round the reliquary
    desktop.hold("w", lambda seen: seen["y"] < 170)
    while abs((x := desktop.seen()["x"]) - 320) > 24:
        desktop.tap("a" if x > 320 else "d")
    desktop.hold("Up", lambda seen: seen["y"] < 104)
    desktop.tap("c")
    desktop.wait(lambda seen: seen["scene"] == CHAPTER)

    desktop.hold("w", lambda seen: seen["panels"] == ["story:dialogue"])
    while desktop.seen()["panels"]:
        desktop.tap("Return")
    desktop.hold("w", lambda seen: seen["y"] < 1900)  # up to the barricade
    swung = desktop.seen()["tick"]
    desktop.hold("j", lambda seen: seen["tick"] > swung + 100)
    desktop.hold("w", lambda seen: seen["foes"])

    before = desktop.seen()["y"]
    desktop.tap("space")
    desktop.wait(lambda seen: "DASH" in seen["learnt"] and seen["y"] < before - 30)

    write_mod(mods, "live", patch("*", where={"chapter": 1}, set={"base_stats.hp": 7}))
    desktop.wait(lambda seen: {most for _, _, most in seen["foes"]} == {7})

    def strike(seen):
        if seen["foes"]:
            desktop.point(*seen["foes"][0][:2])
            desktop.xdotool("click", "1", "sleep", "0.3", "click", "3", "sleep", "0.3", "key", "q")
        return seen["kills"] and {"ATTACK", "SKILL_1", "SKILL_2"} <= set(seen["learnt"])

    desktop.wait(strike)

    desktop.tap("Escape")
    desktop.wait(lambda seen: seen["panels"] == ["ui:pause"])
    desktop.tap("Up", "Return")
    assert desktop.game.wait(30) == 0
    saved = cli("profile", "show", "default", "--json").json
    assert (saved["story"]["flags"], saved["arcana"]["run"]["kills"] > 0) == (["arcana:met_liliana"], True)

    desktop.start("--mods", mods)
    desktop.xdotool("key", "Return")
    desktop.wait(lambda seen: (seen["scene"], seen["panels"]) == (CHAPTER, ["ui:pause"]))


@pytest.mark.long
def test_after_a_crash_at_start_up_it_offers_to_run_without_mods(desktop, cli, mods):
    cli("mod", "install", write_mod(mods, "fatal", code="import os\nif 'PROBE' in os.environ: os._exit(9)"), "--yes")
    desktop.start()
    assert desktop.game.poll() == 9
    desktop.start(asked=True)
    desktop.answer("Return")
    desktop.wait(lambda seen: seen["panels"] == ["ui:title"] and seen["tick"] > 70)


@pytest.mark.long
def test_after_a_freeze_on_continue_it_offers_to_run_without_mods(desktop, cli, mods, home):
    code = """
    import os, signal
    from threehearts import hookimpl

    @hookimpl
    def on_tick(game):
        if not game.panels and game.tick > 70:
            os.kill(os.getpid(), signal.SIGKILL)  # As the player would, in front of a frozen window.
    """
    cli("mod", "install", write_mod(mods, "frozen", code=code), "--yes")
    desktop.start()
    desktop.wait(lambda seen: seen["tick"] > 70)
    assert list(home.glob("cache/starting-*")) == []
    desktop.xdotool("key", "Return")
    assert desktop.game.wait(60) == -9
    desktop.start(asked=True)
    desktop.answer("Return")
    desktop.xdotool("key", "Return")
    desktop.wait(lambda seen: not seen["panels"] and seen["tick"] > 90)


@pytest.mark.long
def test_a_hang_in_the_window_is_undone_and_a_signal_then_saves(desktop, mods, home):
    code = """
    from threehearts import hookimpl

    @hookimpl
    def on_tick(game):
        while game.tick == 30:
            game.player.x = 1
    """
    write_mod(mods, "endless", code=code)
    desktop.start("--scene", "hub:room", "--mods", mods, "--profile", "p")
    desktop.wait(lambda seen: seen["tick"] > 40)
    desktop.game.terminate()
    assert (desktop.game.wait(60), desktop.seen()["x"] > 1) == (143, True)
    assert Profile("p").read(print).tick == desktop.seen()["tick"] + 1
    assert list(home.glob("logs/fault-endless-on_tick.json")) != []


@pytest.mark.long
def test_an_unexpected_error_is_shown_in_the_window_and_the_game_is_saved(desktop, mods, home, capfd):
    code = """
    from threehearts import hookimpl

    @hookimpl
    def on_draw(game, frame):
        if game.tick > 5:
            frame.lights.append(None)  # This breaks the renderer, where no hook's guard can catch it.
    """
    write_mod(mods, "spanner", code=code)
    desktop.start("--scene", "hub:room", "--mods", mods, "--profile", "default")
    wait_until(lambda: "Traceback" in (home / "logs/threehearts.log").read_text(encoding="utf-8"), "the log")
    assert desktop.game.poll() is None
    wait_until(lambda: desktop.xdotool("key", "Escape", "sleep", "0.1") or desktop.game.poll() is not None, "the exit")
    told = capfd.readouterr().err
    assert (desktop.game.poll(), "Traceback" in told, "progress was saved" in told) == (1, False, True)
    assert Profile("default").read(print).tick == desktop.seen()["tick"] + 1


def test_another_games_window_has_its_title_and_icon_and_fits_a_small_screen(desktop, need, tmp_path):
    need(shutil.which("xprop"), "xprop")
    game = write_game(tmp_path, 'view = [480, 270]\nicon = "tiles"')
    desktop.enter_context(running(command("play", "--game", game), env=desktop.environment))
    window = desktop.xdotool("search", "--sync", "--name", "Night Shift").split()[-1]
    wait_until(lambda: "960x540" in desktop.xdotool("getwindowgeometry", window), "the window to shrink")
    assert "Position: 160,90" in desktop.xdotool("getwindowgeometry", window)
    asking = ["xprop", "-id", window, "-len", "24", "-f", "_NET_WM_ICON", "32x", "=$0+", "_NET_WM_ICON"]
    assert "=0x100, 0x100, 0xff44664a" in subprocess.check_output(asking, env=desktop.environment, text=True)
