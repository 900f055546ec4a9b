"""The page that writes a mod set, and matches one, a recording or the save."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from threehearts import user_folder
from threehearts_tools.catalog.fetching import path_named
from threehearts_tools.catalog.sets import ModSet, export_set, plan_match, set_in_file, set_of_profile
from threehearts_tools.catalog.words import Line, plain
from threehearts_tools.screens.changing import propose
from threehearts_tools.screens.desk import Desk
from threehearts_ui import CardList, CardRow


def sets(desk: Desk) -> None:
    folder, name = user_folder("mods").with_name("sets"), desk.shell.settings.mods_of
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)

    def exported(lines: list[Line]) -> None:
        desk.back()
        sets(desk)  # It has one more file to list.
        desk.tell("done", lines)

    def export() -> None:
        paths = (folder / f"{name}{f' {number}' * (number > 1)}.json" for number in itertools.count(1))
        path = next(path for path in paths if not path.exists())
        desk.work(lambda progress: export_set(desk.look(), path), exported)

    def match_file(text: str) -> None:
        _match(desk, lambda: set_in_file(path_named(text, folder)))

    rows = [
        desk.row("sets.save", partial(match_save, desk, name), name=name),
        desk.row("sets.export", export),
        desk.row("sets.file", partial(desk.ask_for, "sets.file", "", match_file)),
    ]
    for path in sorted(folder.glob("[!.]*.json")):
        rows.append(CardRow.plain(plain(path.name), desk.text("sets.one"), partial(match_file, str(path))))
    desk.show(lambda: CardList(desk.text("sets"), rows, desk.text("sets.folder", folder=folder)))


def match_save(desk: Desk, profile: str) -> None:
    _match(desk, partial(set_of_profile, profile))


def _match(desk: Desk, read: Callable[[], ModSet]) -> None:
    propose(desk, lambda progress: plan_match(desk.look(), read(), progress), "sets.none")
