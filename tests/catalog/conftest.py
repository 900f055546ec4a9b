import io

import pytest

from shelf import Shelf, files_in, write_tiny_game
from threehearts.loading.discover import Selection, open_game
from threehearts_tools.catalog.sources import Sources


@pytest.fixture
def shelf(tmp_path):
    with Shelf(tmp_path / "ours").served() as served:
        served.add("base")
        yield served


@pytest.fixture
def game(tmp_path):
    return write_tiny_game(tmp_path)


class Player:
    def __init__(self, cli, game, home):
        self.run, self.home = lambda *words: cli(*words, "--game", game), home

    def mod(self, *words):
        done = self.run("mod", *words)
        assert done.status == 0, done.err
        return done

    def refused(self, *words, status=1):
        """Returns the message, having seen that nothing changed."""
        before = files_in(self.home)
        done = self.run("mod", *words)
        assert (done.status, files_in(self.home)) == (status, before), done.err
        return done.err

    def loaded(self, *options):
        mods = self.mod("list", "--json", *options).json
        own = ("tiny", "art", "display", "devtools", "tools", "ui")
        return [f"{mod['id']} {mod['version']}" for mod in mods if mod["loaded"] and mod["id"] not in own]


@pytest.fixture
def player(cli, game, home, shelf, monkeypatch):
    """One who has added the shelf, and answers no question."""
    monkeypatch.setattr("sys.stdin", io.StringIO())
    open_game(Selection(game=game))
    Sources(places=[shelf.url]).save()
    return Player(cli, game, home)
