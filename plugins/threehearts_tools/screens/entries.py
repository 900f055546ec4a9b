"""The rows that lead from the mod screen to these pages. Only a person can follow them."""

from collections.abc import Callable

from threehearts import Game, Mod, Wish
from threehearts_tools.screens import changing, finding, matching
from threehearts_tools.screens.desk import Desk
from threehearts_ui import Entry


def entries(game: Game, mod: Mod | None) -> list[Entry]:
    def entry(key: str, page: Callable[[Desk], None]) -> Entry:
        return Entry(game.text(f"tools.{key}"), lambda: _open(game, page), note=game.text(f"tools.{key}.about"))

    if mod is None:
        return [entry("find", finding.find), entry("update", changing.update), entry("sets", matching.sets)]
    own = [
        entry("versions", lambda desk: finding.versions(desk, mod.id)),
        entry("remove", lambda desk: changing.remove(desk, mod.id)),
    ]
    return own if mod.origin == "player" else []


def match_save(game: Game, profile: str) -> None:
    _open(game, lambda desk: matching.match_save(desk, profile))


def _open(game: Game, page: Callable[[Desk], None]) -> None:
    if game.shell.interactive:
        game.shell.wish(Wish.STORE_SETTINGS)  # No fault is undone across a wish, so this row is never chosen twice.
        page(Desk(game))
