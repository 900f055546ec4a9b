import gc
import importlib
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from pytest_threehearts import start_game  # noqa: F401 (for a checkout that is not installed)
from threehearts.paths import DEFAULT_GAME, restoring_folders, use_folders_of

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each of the many new processes would compile the whole game.
# Every test has a home of its own, and the material kernel would be compiled into each.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).resolve().parent.parent / ".pytest_cache" / "numba"))


@pytest.fixture(autouse=True, scope="session")
def built_in_content_is_built_once():
    """Content is frozen, so the many tests with no mod of their own can share it."""
    loading, known = importlib.import_module("threehearts.loading.build"), {}
    build_content = loading.build_content

    def shared(mods, kinds, verbs, lang, *settings):
        if any(mod.origin != "builtin" for mod in mods):
            return build_content(mods, kinds, verbs, lang, *settings)
        key = (tuple(mod.place for mod in mods), tuple(kinds.values()), lang)
        if key not in known:
            known[key] = build_content(mods, kinds, verbs, lang, *settings), [mod.files.checksums for mod in mods]
            gc.freeze()  # Or every full collection would walk through it.
        for mod, checksums in zip(mods, known[key][1], strict=True):
            mod.files.checksums |= checksums
        return known[key][0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "build_content", shared)
        yield


@pytest.fixture(autouse=True, scope="session")
def home_of_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREEHEARTS_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches a real player's folders."""
    folder = tmp_path / "집 [home]"
    monkeypatch.setenv("THREEHEARTS_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_MESSAGES", raising=False)
    use_folders_of(DEFAULT_GAME)  # A module's fixture may have loaded another game.
    with restoring_folders():
        yield folder


@pytest.fixture(autouse=True)
def no_fault_goes_unnoticed(monkeypatch):
    """A strict game fails at its next step. A test that ends on drawing takes none, so they are asked once more."""
    from threehearts.testing import Play

    started, start = [], Play.__init__
    monkeypatch.setattr(Play, "__init__", lambda play, *a, **k: (start(play, *a, **k), started.append(play))[0])
    yield
    assert [one.fault for play in started if play.strict for one in play.build._rules.guards.incidents] == []


@pytest.fixture
def mods(tmp_path):
    """A folder for --mods."""
    folder = tmp_path / "모드 (extra)"
    folder.mkdir()
    return folder


@pytest.fixture
def cli(capsys):
    """Runs the command in this process."""
    from support import Outcome
    from threehearts.cli import main

    def run(*arguments):
        capsys.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert "unexpected error" not in err
        return Outcome(status, out, err)

    return run


@pytest.fixture
def need():
    """Skips a test that this machine cannot run. In CI, which installs everything, it fails."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture
def opengl(need):
    from threehearts import Refusal
    from threehearts_display.offscreen import offscreen_renderer

    try:
        offscreen_renderer()
    except Refusal:
        need(False, "OpenGL (libegl1, libgl1 and libgl1-mesa-dri)")
