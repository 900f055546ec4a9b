"""Trying something never rewrites a profile."""

import pytest

from support import CHAPTER, write_mod
from threehearts.runtime.saves import Profile

# In place of the window, this plays what a test gives it.
STAND_IN = """
import os
from threehearts import Button, Display, Input, Profiles, hookimpl
from threehearts_devtools.timeline import Timeline

def run(session):
    def play(ticks, buttons=0):
        for _ in range(ticks):
            session.advance(Input(buttons=buttons))

    def go_on():
        play(1), play(1, Button.INTERACT), play(1)

    def show():
        print([item.text for item in session.game.draw().layers[-1] if hasattr(item, "shown")])

    exec(os.environ["SCRIPT"])

@hookimpl
def add_display():
    return Display(run, None, None)
"""
LEAN = [word for id in ("edengo", "alchemy", "music") for word in ("--without", id)]
TRIALS = {
    "scene": ("play(50)", "--scene", "arcana:chapter_6"),
    "seed": ("go_on(); play(50)", "--seed", "5"),
    "command": ("go_on(); play(50); session.console.run('go chapter_6'); play(1900)", "--dev"),
    "rewind": ("go_on(); play(50); session.shell.find(Timeline).seek(10)", "--dev"),
}


@pytest.fixture
def window(cli, mods, monkeypatch):
    write_mod(mods, "stand_in", code=STAND_IN, manifest='[requires]\ndisplay = "*"\ndevtools = "*"')

    def run(script, *arguments):
        monkeypatch.setenv("SCRIPT", script)
        done = cli("play", "--mods", mods, *LEAN, *arguments)
        assert done.status == 0, done.err
        return done

    cli("sim", "--bot", "idle", "--ticks", 100, "--scene", CHAPTER, "--profile", "default", "--mods", mods, *LEAN)
    return run


def saved():
    return Profile("default").read(pytest.fail)


@pytest.mark.parametrize("trial", TRIALS)
@pytest.mark.long
def test_without_a_named_profile_it_goes_on_in_a_copy_and_says_so(window, trial):
    before, (script, *arguments) = saved(), TRIALS[trial]
    shown = window(f"{script}; show()", *arguments).out
    after = saved()
    assert "nothing is saved" in shown
    assert (after.scene, after.seed, after.plugins["arcana"].fields["cleared"]) == (CHAPTER, before.seed, [])
    assert after.tick == before.tick + 51 * ("--dev" in arguments)  # What was really played until then is kept.


@pytest.mark.parametrize("trial", TRIALS)
@pytest.mark.long
def test_with_a_named_profile_a_restore_point_comes_first(window, cli, trial):
    before, (script, *arguments) = saved(), TRIALS[trial]
    assert "nothing is saved" not in window(f"{script}; show()", *arguments, "--profile", "default").out
    tried, point = saved(), cli("profile", "history", "default", "--json").json[0]
    cli("profile", "restore", "default", point["point"])
    assert (point["reason"], saved().scene, saved().tick) == (
        "trial",
        CHAPTER,
        before.tick + 51 * ("--dev" in arguments),
    )
    assert tried.digest() != saved().digest()


def test_looking_is_no_trial(window):
    shown = window("go_on(); session.console.run('flags'); play(9); show()", "--dev").out
    assert ("nothing is saved" in shown, saved().tick) == (False, 110)


def test_the_title_screen_leads_from_the_copy_back_to_the_real_save(window):
    script = "play(9); session._show_title(); session.shell.find(Profiles).switch('default'); go_on(); play(9); show()"
    assert "nothing is saved" not in window(script, "--scene", "arcana:chapter_6").out
    assert (saved().scene, saved().tick) == (CHAPTER, 110)
