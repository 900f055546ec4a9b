"""Puts texts in the order in which a player meets them, as far as the data tells it."""

import re
from collections.abc import Iterable, Iterator

from threehearts.tooling import Build, GameText

_Record = tuple[str, str]


def in_story_order(build: Build, texts: Iterable[GameText]) -> list[GameText]:
    """The interface, then each plugin with its scenes' folders first. A dialogue is followed by its sequels."""
    named = [*build.game.manifest.requires, *build.game.manifest.optional, build.game.id] if build.game else []
    mods = {id: index for index, id in enumerate(dict.fromkeys(("core", *named, *build.versions)))}
    interface, records = list[GameText](), dict[_Record, list[GameText]]()
    for text in texts:
        (records.setdefault(text.record[:2], []) if text.record else interface).append(text)
    of_scenes = {_folder(found[0]) for (_, id), found in records.items() if id in build.scenes}

    def turn(record: _Record) -> tuple[int, bool, str]:
        first = records[record][0]
        name = re.sub(r"\d+", lambda number: number[0].zfill(9), first.original.file)  # So that 10 comes after 9.
        return mods.get(record[1].partition(":")[0], 0), _folder(first) not in of_scenes, name

    ordered = _with_sequels(build, sorted(records, key=turn))
    interface.sort(key=lambda text: mods.get(text.original.mod, 0))
    return [*interface, *(text for record in ordered for text in records[record])]


def _folder(text: GameText) -> tuple[str, str]:
    return text.original.mod, text.original.file.rpartition("/")[0]


def _with_sequels(build: Build, records: list[_Record]) -> Iterator[_Record]:
    waiting = set(records)
    sequels = {record: [one for one in _sequels(build, record) if one in waiting] for record in records}
    led_to = {one for found in sequels.values() for one in found}
    # Those that nothing leads to begin a talk. What is left after them leads round in a circle.
    for start in (*(record for record in records if record not in led_to), *records):
        pending = [start]
        while pending:
            if (record := pending.pop()) in waiting:
                waiting.remove(record)
                yield record
                pending += reversed(sequels[record])


def _sequels(build: Build, record: _Record) -> list[_Record]:
    kind, id = record
    links = getattr(build.content[kind].get(id), "links", None) if kind == "dialogues" else None
    return [(kind, following) for _, following in links() if following] if links else []
