import pytest

from alchemy.lab import Lab


@pytest.fixture
def lab(mods):
    return Lab(mods)


@pytest.fixture(scope="session")
def _one_lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("mods"))
    return lab, lab.game.snapshot().model_dump_json()


@pytest.fixture
def den(_one_lab):
    """A lab for tests that change no data. It is loaded once, and put back as it was."""
    lab, saved = _one_lab
    return lab.restore(saved)
