"""Warns of data that loads but cannot do what it says. None is an error, since a patch elsewhere may be the cause."""

from collections.abc import Iterator

from threehearts import Content, Problem, suggest
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.kinds.groups import Group
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.vows import Vow
from threehearts_arcana.kinds.ways import Way

_MANY_PURSES = 20  # More than a run gathers, so it was meant as gold.


def dead_letters(content: Content) -> Iterator[Problem]:
    for find in (_missing_attacks, _groups_that_never_come, _ways_to_nowhere, _vows_out_of_reach, _gold_for_purses):
        yield from find(content)


def _warning(content: Content, kind: str, id: str, path: str, message: str, code: str = "ignored") -> Problem:
    """Whoever changed the record last is told, at the field if they wrote it."""
    last = content.why(kind, id)[-1]
    own = [one for one in content.why(kind, id, path) if one["mod"] == last["mod"]]
    write = own[-1] if own else last
    return Problem(write["mod"], write["file"], write["line"], code, message, "warning")


def _missing_attacks(content: Content) -> Iterator[Problem]:
    for monster in content.of(Monster).values():
        ids = [attack.id for attack in monster.attacks]
        for path, id in monster.rule.named_attacks() if monster.rule else ():
            if id not in ids:
                message = f'{monster.id} has no attack "{id}", so this does nothing. {suggest(id, ids)}'
                yield _warning(content, "monsters", monster.id, f"rule.{path}", message, "reference")


def _groups_that_never_come(content: Content) -> Iterator[Problem]:
    for group in content.of(Group).values():
        for index, member in enumerate(group.members):
            monster = content.of(Monster)[member.monster]
            if monster.type == "normal" and not monster.fixture:
                continue
            message = f'"{monster.id}" comes in no wave, so the group {group.id} never does. It needs normal monsters.'
            writes = content.why("monsters", monster.id, "fixture" if monster.fixture else "type")
            if len({one["mod"] for one in writes} | {monster.id.partition(":")[0]}) > 1:  # A patch has made it so.
                yield _warning(content, "monsters", monster.id, "type", message)
            else:
                yield _warning(content, "groups", group.id, f"members.{index}.monster", message)


def _ways_to_nowhere(content: Content) -> Iterator[Problem]:
    for chapter in content.of(Chapter).values():
        if (room := chapter.rooms[-1]).ways:
            message = f'the "ways" of the room "{room.id}" stay shut, since this is the last. Set them to [].'
            yield _warning(content, "chapters", chapter.id, f"rooms.{len(chapter.rooms) - 1}.ways", message)


def _vows_out_of_reach(content: Content) -> Iterator[Problem]:
    last = max((one.tier for one in content.of(Chapter).values() if not one.when), default=0)
    for vow in content.of(Vow).values():
        if vow.chapter > last and not vow.id.startswith("arcana:"):
            message = f'{vow.id} cannot be kept, since the last chapter is {last}. Lower its "chapter".'
            yield _warning(content, "vows", vow.id, "chapter", message)


def _gold_for_purses(content: Content) -> Iterator[Problem]:
    for way in content.of(Way).values():
        for index, option in enumerate(way.options):
            if option.price >= _MANY_PURSES:
                message = f'"price" is counted in purses, and {option.price:g} is more than a run gathers. Try 1 or 2.'
                yield _warning(content, "ways", way.id, f"options.{index}.price", message)
