"""Translations from every mod's `locale/` folder, and the choice of the one that a player sees."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from threehearts.content.counted import CountedText, form_for
from threehearts.content.document import Document
from threehearts.content.placeholders import filled
from threehearts.content.po import PoFile, cached_po, stated_language
from threehearts.content.pseudo import pseudo
from threehearts.content.wordings import Wording, counted_by, fault_of, is_po, language_of, placeholders_of, wordings_in
from threehearts.languages import (
    BUILT_IN,
    ENGLISH,
    LANGUAGE_CODE,
    PSEUDO,
    is_built_in,
    language_code,
    own_name,
    serving,
)
from threehearts.mods.mod import Mod
from threehearts.problems import FileFault, Problem, clean_text

LANGUAGE_NAME = "core.language"  # A locale file that gives this key adds its language to the options.
KEY = re.compile(r"[\w-]+(\.[\w-]+)+")
PHRASE = "phrase/"  # How the context of a text starts that code asks for by its wording.
PLACE = re.compile(r"[\w:-]+/[\w-]+:[\w-]+/.+")
_BOTH = set(BUILT_IN)
_USUAL = {"", *BUILT_IN}
# The core has no locale folder, and must be able to speak with every plugin left out.
_CORE_TEXTS = {
    LANGUAGE_NAME: ("English", "한국어"),
    "core.reloaded": ("Changes loaded.", "바뀐 내용을 불러왔습니다."),
    "core.restart_needed": (
        "{file} is part of the core. Restart the game to use the change.",
        "{file} 파일은 코어에 속합니다. 게임을 다시 시작해야 적용됩니다.",
    ),
    "core.place_gone": (
        "You were in {place}, which is no longer installed. Your run waits for it.",
        "머물던 곳({place})이 설치되어 있지 않습니다. 다시 설치하면 그 자리에서 이어집니다.",
    ),
    "core.place_back": ("The run that was waiting goes on.", "기다리던 여정을 이어 갑니다."),
    "core.place_broken": (
        "{place} has failed, and is closed until the game is loaded again.",
        "오류가 난 곳({place})은 게임을 다시 불러올 때까지 들어갈 수 없습니다.",
    ),
    "core.setting_refused": (
        "A mod does not load with that value, so the setting stays as it was. See {log}",
        "그 값으로는 모드를 불러올 수 없어 설정을 그대로 둡니다. 자세한 내용: {log}",
    ),
    "core.undone": (
        'A fault of "{mod}" was undone, and the game goes on without that part. See {log}',
        '"{mod}" 모드의 오류를 되돌렸습니다. 그 부분만 끄고 계속합니다. 자세한 내용: {log}',
    ),
    "core.set_aside": (
        "No longer in the game, and set aside in your save until a mod brings it back: {things}",
        "게임에서 사라져 저장 파일에 따로 보관합니다. 모드에 다시 생기면 돌아옵니다: {things}",
    ),
}


def is_translated_text(value: object) -> bool:
    """Whether a value is a text in several languages, like {"en": "Bell", "ko": "종"}."""
    return isinstance(value, dict) and (
        value.keys() == _BOTH
        or (all(map(LANGUAGE_CODE.fullmatch, value)) and any(is_built_in(language_code(code)) for code in value))
    )


def source_code(versions: Mapping[str, str]) -> str:
    """Which version of a record's text the others translate: the English, or else the first."""
    if versions.get(ENGLISH) or len(versions) == 1:
        return ENGLISH if ENGLISH in versions else next(iter(versions))
    return min(versions, key=lambda code: (not versions[code], not language_code(code).startswith(ENGLISH)))


def source_of(versions: Mapping[str, str]) -> str:
    return versions.get(ENGLISH) or versions[source_code(versions)]


class Choices(NamedTuple):
    """All that was written for one text."""

    originals: list[Wording]  # What a translation must fit.
    offers: list[Wording]  # In every language. Of two in one language, the earlier is preferred.

    def usable(self, langs: Iterable[str]) -> list[Wording]:
        offers = (one for lang in langs for one in self.offers if one.lang == lang)
        return [one for one in offers if one in self.originals or not fault_of(one, self.originals)]

    def with_counters(self, wordings: Iterable[Wording]) -> list[Wording]:
        """Each with the name of the placeholder that chooses its form, where that went without saying."""
        return [one._replace(by=counted_by(one, *self.originals)) if one.by == "" else one for one in wordings]


class Locale:
    def __init__(
        self, lang: str, builds_on: Mapping[str, set[str]], offered: Sequence[str] | None, modders: Collection[str]
    ) -> None:
        """The options list the `offered` languages, and any that one of the `modders` names."""
        self._wanted, self._offered, self.modders = language_code(lang), offered, modders
        self._builds_on = builds_on
        self._order = {mod: index for index, mod in enumerate(builds_on)}
        self._read: list[Document | PoFile] = []
        self.files: dict[tuple[str, str], str] = {}  # (mod, file) -> language
        self.po_files: dict[tuple[str, str], PoFile] = {}
        self.wordings: dict[str, list[Wording]] = {}  # by name, in load order
        # (record or PHRASE, English) -> (mod, PO file) -> its entries
        self._by_english: dict[tuple[str, str], dict[tuple[str, str], list[Wording]]] = {}
        self._with_places: set[str] = set()  # The languages in which some entry names a place in a record.
        self._shown: dict[str, tuple[list[Wording], str | None]] = {}
        self.take(
            Wording(lang, key, {"other": text}, "core")
            for key, texts in _CORE_TEXTS.items()
            for lang, text in zip(BUILT_IN, texts, strict=True)
        )

    # Reading. Every file is in before any text is asked for.

    def add(self, document: Document) -> list[Problem]:
        problems: list[Problem] = []
        self._read.append(document)
        self.files[document.mod, document.file] = language_of(document.file)
        self.take(wordings_in(document, problems))
        return problems

    def add_po_files(self, mod: Mod) -> list[Problem]:
        problems: list[Problem] = []
        names = {name: language_of(name) for name in mod.files.under("locale/", ".po")} if mod.files else {}
        for name, lang in names.items():
            assert mod.files
            try:
                data = mod.files.read(name)
                # Weblate and gettext name a file after its project. Beside one with the language's name, it is a spare.
                if not LANGUAGE_CODE.fullmatch(lang) and (stated := stated_language(data)) not in ("", *names.values()):
                    lang = stated
                po = cached_po(mod.id, name, data, lang)
            except FileFault as fault:
                po = PoFile(problems=[fault.problem(mod.id, name)])
            self._read.append(po)
            self.files[mod.id, name], self.po_files[mod.id, name] = lang, po
            self.take(po.wordings)
            problems += po.problems
        return problems

    def take(self, wordings: Iterable[Wording]) -> None:
        for wording in wordings:
            self.wordings.setdefault(name := wording.name, []).append(wording)
            if "/" not in name:
                continue
            if PLACE.fullmatch(name):
                self._with_places.add(wording.lang)
            if wording.english is not None:
                group = PHRASE if name.startswith(PHRASE) else record_of(name)
                files = self._by_english.setdefault((group, clean_text(wording.english)), {})
                files.setdefault((wording.mod, wording.file), []).append(wording)

    def with_more(self, wordings: Iterable[Wording]) -> "Locale":
        """A copy, to ask for choices, in which these are preferred to all that the mods have."""
        other = Locale(self._wanted, self._builds_on, self._offered, self.modders)
        other.wordings.clear()
        other.take(one for named in self.wordings.values() for one in named)
        other.take(wordings)
        return other

    @property
    def inputs(self) -> object:
        """Equal for two locales that translate alike."""
        return self.lang, self._offered, list(self._builds_on.items()), self._read

    # Languages.

    @property
    def first_language(self) -> str:
        return self._offered[0] if self._offered else ENGLISH

    @cached_property
    def lang(self) -> str:
        """The language in use: the nearest to the wanted one that there is, or else the game's first."""
        if self._wanted in (*BUILT_IN, PSEUDO):
            return self._wanted
        brought = {lang for (mod, _), lang in self.files.items() if mod in self.modders or self._offered is None}
        # Many a mod has a file in a built-in language, which a game may still not offer.
        named = {one.lang for one in self.wordings[LANGUAGE_NAME] if one.mod in self.modders}
        there = {*(self._offered or BUILT_IN), *brought.difference(BUILT_IN), *named}
        return next(iter(serving(self._wanted, there)), self.first_language)

    def languages(self) -> dict[str, str]:
        """Code -> the language's own name for itself."""
        named = {one.lang: (one.mod, one.form()) for one in self.wordings[LANGUAGE_NAME] if not fault_of(one, ())}
        for mod, file in self.po_files:  # Translators' tools make these, and know nothing of the key.
            named.setdefault(self.files[mod, file], (mod, ""))
        found = {
            lang: name or own_name(lang)
            for lang, (mod, name) in named.items()
            if self._offered is None or lang in self._offered or mod in self.modders
        }
        if self.lang == PSEUDO:
            found[PSEUDO] = pseudo("English")
        return {lang: name for lang, name in found.items() if name}

    def _langs(self, wordings: Iterable[Wording]) -> list[str]:
        """The languages to try in turn. English is the last for its own readers, whatever regions' forms there are."""
        near = serving(self.lang, {ENGLISH, *(one.lang for one in wordings if one.lang)})
        return near[: near.index(ENGLISH) + 1] if ENGLISH in near else [*near, ENGLISH]

    # Texts that code asks for.

    def choices_for_key(self, key: str) -> Choices:
        named = self.wordings.get(key, [])
        if not KEY.fullmatch(key):  # It is its own English.
            offers = [*named, *(one for file in self._by_english.get((PHRASE, key), {}).values() for one in file)]
            return Choices([Wording("", key, {"other": key})], self._latest_first(offers))
        written = [one for one in named if one.lang == ENGLISH and one.english is None]
        written = written or [one for one in named if one.lang == self.first_language and one.english is None]
        originals = [*written[:1], *(one for one in written[1:] if not fault_of(one, written[:1]))]
        # In a PO file that was written by hand, an entry has only its English to go by.
        bare = [
            entry
            for one in originals
            for entry in self.wordings.get(next(iter(one.forms.values()), ""), ())
            if is_po(entry.file) and entry.english is None
        ]
        return Choices(originals, [*reversed(named), *reversed(bare)])

    def _latest_first(self, wordings: list[Wording]) -> list[Wording]:
        return sorted(wordings, key=lambda one: self._order.get(one.mod, len(self._order)))[::-1]

    def text(self, key: str, values: Mapping[str, object]) -> str:
        if (shown := self._shown.get(key)) is None:
            if key not in self.wordings and (PHRASE, key) not in self._by_english:
                return filled(pseudo(key) if self.lang == PSEUDO and not KEY.fullmatch(key) else key, values)
            shown = self._shown[key] = self._choose(key)
        wordings, text = shown
        if text is None:
            text = self._finished(form_for(wordings, values))
        return filled(text, values) if values else text

    def _choose(self, key: str) -> tuple[list[Wording], str | None]:
        """The wordings to try for each number, or the text itself if no number changes it."""
        choices = self.choices_for_key(key)
        found = [*choices.usable(self._langs(choices.offers)), *choices.originals[::-1]]
        if found and found[0].by is not None:
            return choices.with_counters(found), None
        return [], self._finished(found[0].form()) if found else key

    def _finished(self, text: str) -> str:
        return pseudo(text) if self.lang == PSEUDO else text

    # Texts in records.

    def choices_for_record(self, versions: Mapping[str, str], place: str) -> Choices:
        """Another mod's wording is preferred to the writer's own, and then one that is for this text alone."""
        code = source_code(versions)
        source, writer = versions[code], getattr(versions[code], "mod", "")
        original = Wording(language_code(code), place, {"other": source}, writer)
        beside = [
            Wording(language_code(other), place, {"other": text}, getattr(text, "mod", ""))
            for other, text in versions.items()
            if other != code
        ]
        here, english = self.wordings.get(place, []), clean_text(source)
        # A new line in a dialogue moves those after it, and their translations go along.
        settled = {(one.mod, one.file) for one in here if clean_text(one.english or "") == english}
        files = self._by_english.get((record_of(place), english), {})
        moved = [min(found, key=partial(_gap, place)) for file, found in files.items() if file not in settled]
        if (keyed := self.keyed(source)) is not None:
            return Choices(keyed.originals, [*self._latest_first([*beside, *here]), *keyed.offers])
        # A mod that names dependencies translates, by their wording, only its own texts and theirs.
        alike = [
            one
            for one in self.wordings.get(source, ())
            if one.mod == writer or not self._builds_on.get(one.mod) or writer in self._builds_on[one.mod]
        ]
        offers = [*self._latest_first([*beside, *moved, *here]), *reversed(alike)]
        return Choices([original], [*sorted(offers, key=lambda one: one.mod == writer), original])

    def keyed(self, source: str) -> Choices | None:
        """A record may hold a key in place of its English, and then the two are one text."""
        choices = self.choices_for_key(source) if source in self.wordings and KEY.fullmatch(source) else None
        return choices if choices and choices.originals else None

    @cached_property
    def _needs_places(self) -> bool:
        return bool(serving(self.lang, self._with_places)) or ENGLISH in self._with_places

    def translate(self, versions: Mapping[str, str], field: str, place_of: Callable[[str, str], str]) -> str:
        """A record's text. `place_of` says where a string is written, which is slow and seldom needed."""
        source = source_of(versions)
        if self.lang in BUILT_IN and not self._needs_places and source not in self.wordings:
            text = versions.get(self.lang, source)
            if versions.keys() <= _USUAL and text.strip() and "{" not in text + source:
                return clean_text(text)  # Nearly every text goes this way.
        choices = self.choices_for_record(versions, place_of(source, field) if self._needs_places else "")
        found = [*choices.usable(self._langs(choices.offers)), *choices.originals]
        if found[0].by is not None and any(map(placeholders_of, choices.originals)):
            return CountedText.of(choices.with_counters(found), self._finished)
        return self._finished(form_for(found, {}) or clean_text(source))


def record_of(place: str) -> str:
    """`kind/id` of a place, which is `kind/id/path`."""
    return "/".join(place.split("/", 2)[:2])


def _gap(place: str, entry: Wording) -> tuple[bool, list[int]]:
    """How far a text would have moved, if this entry is its own."""
    ours, theirs = (re.split(r"(?<=\.)(\d{1,9})(?=\.|$)", name) for name in (place, entry.name))
    return ours[::2] != theirs[::2], [abs(int(a) - int(b)) for a, b in zip(ours[1::2], theirs[1::2], strict=False)]
