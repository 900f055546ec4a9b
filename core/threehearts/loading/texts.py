"""Every text of a load, with what a language has for it."""

import ast
import enum
import re
import typing
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Literal

from threehearts.content.library import ContentBuild
from threehearts.content.locale import (
    KEY,
    LANGUAGE_NAME,
    PHRASE,
    PLACE,
    Choices,
    Locale,
    record_of,
    source_code,
    source_of,
)
from threehearts.content.places import Places
from threehearts.content.wordings import (
    COUNT,
    Wording,
    counted_by,
    fault_of,
    is_outdated,
    is_po,
    lacking_forms,
    placeholders_of,
)
from threehearts.languages import ENGLISH, language_code, serving
from threehearts.loading import games
from threehearts.loading.registry import Registry
from threehearts.mods.code import package_of_module
from threehearts.mods.files import MANIFEST
from threehearts.mods.mod import Mod


@dataclass(frozen=True)
class GameText:
    """One text that a player can read, and what one language has for it."""

    context: str
    """What tells it from others with the same English: its key, or `kind/id/path` for one in a record."""
    original: Wording
    """Its English, with the mod, file and line that have it."""
    counted_by: str | None = None
    """For a text with plural forms, the placeholder whose number chooses among them."""
    record: tuple[str, str, str] | None = None
    """For a text in a record: the kind, the id and the dotted path."""
    state: Literal["translated", "changed", "unfinished", "missing"] = "missing"
    """`changed` means that its English has, since it was translated. `unfinished` is marked so, or has a fault."""
    translation: Wording | None = None
    """The best that the language has for it, even if that is not fit to show."""


@dataclass(frozen=True)
class Survey:
    """How far one language covers a load."""

    texts: list[GameText]
    """Every text: those that code asks for, and then those of records, each in the order of its files."""
    unused: list[Wording]
    """The language's entries in PO files that are for no text."""


class Texts:
    def __init__(self, mods: list[Mod], registry: Registry, built: ContentBuild) -> None:
        self._mods, self._registry, self._built = [mod for mod in mods if mod.loaded], registry, built

    def survey(self, lang: str, more: Iterable[Wording]) -> Survey:
        lang, locale = language_code(lang), self._built.locale.with_more(more)
        found = list(self.with_choices(locale))
        # The same entry can stand at one text's place and have the English of another, which has moved.
        placed = {one for _, choices in found for one in choices.offers if not is_outdated(one, choices.originals)}
        texts = [_counted(_in_language(text, choices, lang, placed), choices) for text, choices in found]
        used = placed | {text.translation for text in texts}
        entries = (one for named in locale.wordings.values() for one in named if is_po(one.file))
        return Survey(texts, [one for one in entries if one.lang == lang and one not in used])

    def with_choices(self, locale: Locale, touched_by: str | None = None) -> Iterator[tuple[GameText, Choices]]:
        """With `touched_by`, it spares itself the records for which that mod has written no text."""
        seen: set[tuple[str, str]] = set()
        for text, choices in (*self._keys(locale), *self._phrases(locale), *self._in_records(locale, touched_by)):
            if (english := text.original.form()) and (text.context, english) not in seen:
                seen.add((text.context, english))
                yield text, choices

    def sources(self) -> set[str]:
        """The English of every record's texts."""
        return {source_of(versions) for _, asked in self._built.texts for versions, _, _ in asked.texts}

    def _keys(self, locale: Locale) -> Iterator[tuple[GameText, Choices]]:
        own = {"core", *(mod.id for mod in self._mods if mod.is_part_of_game)}
        for key in locale.wordings:
            if choices := locale.keyed(key):
                first = choices.originals[0]
                # A player's mod that rewords it is not what to translate, and the game's own wording is.
                original = next((one for one in reversed(choices.originals) if one.mod in own), first)
                yield GameText(key, first if key == LANGUAGE_NAME else original), choices

    def _phrases(self, locale: Locale) -> Iterator[tuple[GameText, Choices]]:
        """What code asks for by its English wording."""
        for mod in self._mods:
            for phrase, file, line in self._phrases_of(mod):
                if any(map(str.isalpha, phrase)) and not (KEY.fullmatch(phrase) and phrase in locale.wordings):
                    original = Wording(ENGLISH, phrase, {"other": phrase}, mod.id, file, line)
                    yield GameText(f"{PHRASE}{mod.id}", original), locale.choices_for_key(phrase)

    def _phrases_of(self, mod: Mod) -> Iterator[tuple[str, str, int]]:
        manifest, page = mod.manifest, self._registry.settings_pages.get(mod.id)
        if not mod.is_part_of_game or (page and mod.origin != "builtin"):
            yield manifest.name, MANIFEST, manifest.line_of("name")
        if not mod.is_part_of_game:
            yield manifest.description, MANIFEST, manifest.line_of("description")
        yield from ((text, MANIFEST, manifest.line_of("game")) for text in games.texts_of(mod))
        for name, field in page.model_fields.items() if page else ():
            if field.title or not re.search(r"dict|Mapping", str(field.annotation)):
                yield field.title or name.replace("_", " ").capitalize(), "", 1
            yield field.description or "", "", 1
            yield from ((word, "", 1) for word in _words_of(field.annotation))
        for command in self._registry.commands:
            owners = self._registry.host.guards.owners
            if owners.get(package_of_module(getattr(command.run, "__module__", ""))) == mod.id:
                yield command.help, "", 1
        for file, source in mod.sources.items() if mod.origin != "builtin" else ():  # Those have only keys.
            if not file.startswith("tests/"):
                yield from ((text, PurePath(file).name if mod.module else file, line) for text, line in _asked(source))

    def _in_records(self, locale: Locale, touched_by: str | None) -> Iterator[tuple[GameText, Choices]]:
        order = {mod.id: index for index, mod in enumerate(self._mods)}
        names = {name for name, named in locale.wordings.items() if any(one.mod == touched_by for one in named)}
        everything = touched_by is None or any(map(PLACE.fullmatch, names))

        def position(places: Places) -> tuple[int, str, int]:
            document = places.draft.document
            return order.get(document.mod, 0), document.file, document.line(places.draft.at)

        inherited = []  # They come last, since a child may be written before its ancestor.
        for places, lookups in sorted(self._built.texts, key=lambda pair: position(pair[0])):
            for versions, field, _ in lookups.texts:
                touched = (text in names or getattr(text, "mod", "") == touched_by for text in versions.values())
                if (everything or any(touched)) and not locale.keyed(source_of(versions)):
                    text, choices = _of_record(locale, places, versions, field)
                    if text.record and text.record[1] == places.draft.id:
                        yield text, choices
                    else:
                        inherited.append((text, choices))
        yield from inherited


def _of_record(locale: Locale, places: Places, versions: Mapping[str, str], field: str) -> tuple[GameText, Choices]:
    code, draft = source_code(versions), places.draft
    place = places(source := versions[code], field)
    choices = locale.choices_for_record(versions, place)
    at_record = draft.document.mod, draft.document.file, draft.document.line(draft.at)

    def located(one: Wording) -> Wording:
        """One that stands in the record does not know its line."""
        if one.file:
            return one
        spelt = next(other for other, text in versions.items() if text is one.forms["other"])
        mod, file, line = places.write_of(source, *filter(None, [spelt])) or at_record
        return one._replace(mod=mod, file=file, line=line)

    original = located(choices.originals[0])
    offers = [original if one is choices.originals[0] else located(one) for one in choices.offers]
    kind, id = record_of(place).split("/")
    return GameText(place, original, None, (kind, id, place.split("/", 2)[2])), Choices([original], offers)


def _words_of(annotation: object) -> Iterator[str]:
    """The values of a setting that are words to choose from."""
    values = typing.get_args(annotation)
    if isinstance(annotation, type) and issubclass(annotation, enum.Enum):
        values = tuple(one.value for one in annotation)
    return (value for value in values if isinstance(value, str))


def _asked(source: bytes) -> Iterator[tuple[str, int]]:
    """Each text that is written out in a call of `game.text`, with its line."""
    with suppress(SyntaxError, ValueError):  # Nothing imports that file, or the mod would not have loaded.
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Call(ast.Attribute(owner, "text"), [ast.Constant(str(text))]):
                    if ast.unparse(owner).endswith("game") and not KEY.fullmatch(text):
                        yield text, node.lineno


def _counted(text: GameText, choices: Choices) -> GameText:
    """A text has plural fields if its English or its translation has forms, or if a placeholder may be a number."""
    names = placeholders_of(text.original)
    english = (one for one in choices.offers if one.lang == ENGLISH)
    wordings = [*filter(None, [text.translation]), *choices.originals, *english]
    has_forms = text.original.by is not None or (names and any(one.by is not None for one in wordings))
    if has_forms or COUNT in names or (text.record and len(names) == 1 and names != {"name"}):
        return replace(text, counted_by=counted_by(*choices.originals))
    return text


def _in_language(text: GameText, choices: Choices, lang: str, placed: set[Wording]) -> GameText:
    langs = serving(lang, {one.lang for one in choices.offers if one.lang}, siblings=False)
    if lang != ENGLISH:
        langs = [code for code in langs if code != ENGLISH]
    if text.context == LANGUAGE_NAME:
        langs, choices = [lang], choices._replace(originals=choices.originals[:1])
    if usable := choices.usable(langs) or (choices.originals if lang == ENGLISH else []):
        return replace(text, state="unfinished" if lacking_forms(usable[0]) else "translated", translation=usable[0])
    for one in (one for code in langs for one in choices.offers if one.lang == code):
        fault = fault_of(one, choices.originals)
        if fault and fault.code != "empty" and not (fault.code == "changed" and one in placed):
            changed = fault.code == "changed" or (one.fuzzy and one.previous is not None)
            return replace(text, state="changed" if changed else "unfinished", translation=one)
    noted = (one for one in choices.offers if one.lang == lang and one.note and not is_outdated(one, choices.originals))
    return replace(text, translation=next(noted, None))
