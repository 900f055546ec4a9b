"""Translations from every mod's `locale/` folder."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import PurePosixPath

from threehearts.content.document import Document
from threehearts.problems import Problem, clean_text, nearest

FALLBACK = "en"
LANGUAGE_NAME = "core.language"  # A locale file that gives this key adds its language to the options.
LANGUAGE_CODE = re.compile(r"[a-z]{2}(_[A-Z]{2})?")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# The core has no locale folder, and must be able to speak with every plugin left out.
_CORE_TEXTS = {
    ("en", LANGUAGE_NAME): "English",
    ("ko", LANGUAGE_NAME): "한국어",
    ("en", "core.reloaded"): "Changes loaded.",
    ("ko", "core.reloaded"): "바뀐 내용을 불러왔습니다.",
    ("en", "core.restart_needed"): "{file} is part of the core. Restart the game to use the change.",
    ("ko", "core.restart_needed"): "{file}은(는) 코어 파일입니다. 게임을 다시 시작해야 적용됩니다.",
    ("en", "core.place_gone"): "You were in {place}, which is no longer installed. Your run waits for it.",
    ("ko", "core.place_gone"): "머물던 곳({place})이 설치되어 있지 않습니다. 다시 설치하면 그 자리에서 이어집니다.",
    ("en", "core.set_aside"): "No longer in the game, and set aside in your save until a mod brings it back: {things}",
    ("ko", "core.set_aside"): "게임에서 사라져 저장 파일에 따로 보관합니다. 모드에 다시 생기면 돌아옵니다: {things}",
    ("en", "core.place_back"): "The run that was waiting goes on.",
    ("ko", "core.place_back"): "기다리던 여정을 이어 갑니다.",
    ("en", "core.place_broken"): "{place} has failed, and is closed until the game is loaded again.",
    ("ko", "core.place_broken"): "오류가 난 곳({place})은 게임을 다시 불러올 때까지 들어갈 수 없습니다.",
    ("en", "core.setting_refused"): "A mod does not load with that value, so the setting stays as it was. See {log}",
    ("ko", "core.setting_refused"): "그 값으로는 모드를 불러올 수 없어 설정을 그대로 둡니다. 자세한 내용: {log}",
    ("en", "core.undone"): 'A fault of "{mod}" was undone, and the game goes on without that part. See {log}',
    ("ko", "core.undone"): '"{mod}" 모드의 오류를 되돌렸습니다. 그 부분만 끄고 계속합니다. 자세한 내용: {log}',
}


def is_translated_text(value: object) -> bool:
    """Whether a value is a text in several languages, like {"en": "Bell", "ko": "종"}."""
    return isinstance(value, dict) and ("en" in value or "ko" in value) and all(map(LANGUAGE_CODE.fullmatch, value))


def source_of(versions: Mapping[str, str]) -> str:
    return versions.get(FALLBACK) or next(iter(versions.values()))


class Locale:
    def __init__(
        self, lang: str, builds_on: Mapping[str, set[str]], offered: Collection[str] | None, modders: Collection[str]
    ) -> None:
        """The options list the `offered` languages, and any that one of the `modders` names."""
        self._offered, self._modders = offered, modders
        self.lang = lang
        self._builds_on = builds_on
        self._documents: list[Document] = []
        self.sources: set[str] = set()  # Every content text that was met.
        self._entries = {key: [("", text)] for key, text in _CORE_TEXTS.items()}  # (language, key) -> [(mod, text)]

    def add(self, document: Document) -> list[Problem]:
        if document.value is None:
            return []
        if not isinstance(document.value, dict):
            return [document.problem((), "invalid", 'a locale file is one object: {"text": "its translation"}.')]
        self._documents.append(document)
        lang, problems = PurePosixPath(document.file).stem.lower(), []
        for key, text in document.value.items():
            if isinstance(text, str):
                self._entries.setdefault((lang, key), []).append((document.mod, clean_text(text)))
            else:
                problems.append(document.problem((key,), "invalid", f'"{key}" must be text. Put it in quotes.'))
        return problems

    @property
    def inputs(self) -> object:
        """Equal for two locales that translate alike."""
        return self.lang, self._builds_on, self._documents

    def languages(self) -> dict[str, str]:
        """Code -> the language's own name for itself."""
        named = {lang: texts[-1] for (lang, key), texts in self._entries.items() if key == LANGUAGE_NAME}
        return {
            lang: name
            for lang, (mod, name) in named.items()
            if self._offered is None or lang in self._offered or mod in self._modders
        }

    def unchoosable(self, mod: str) -> Iterator[Problem]:
        """A mod's files in a language that the options do not list."""
        known = self.languages()
        fix = f'The languages are {", ".join(known)}. To add one, name it in this file: "{LANGUAGE_NAME}": "Español".'
        for document in self._documents:
            if document.mod == mod and PurePosixPath(document.file).stem.lower() not in known:
                yield Problem(mod, document.file, 1, "unread", f"this file has no effect. {fix}", "warning")

    def unmatched(self, mod: str, own_texts: tuple[str, ...]) -> Iterator[Problem]:
        """For a mod with no code: its entries that translate nothing."""
        known = self.sources | {key for (_, key), texts in self._entries.items() if texts[0][0] != mod} | set(own_texts)
        for document in (document for document in self._documents if document.mod == mod):
            for key in (key for key in document.value if key not in known):
                close = nearest(key, known)
                message = f'no loaded text reads "{key}".' + (f' Did you mean "{close}"?' if close else "")
                yield document.problem((key,), "unmatched", message, warning=True)

    def text(self, key: str, values: Mapping[str, object]) -> str:
        entries = self._entries.get((self.lang, key)) or self._entries.get((FALLBACK, key))
        text = entries[-1][1] if entries else key
        return _PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), text) if values else text

    def translate(self, versions: Mapping[str, str]) -> str:
        """A content text. A mod that names dependencies translates only its own texts and theirs."""
        source = source_of(versions)
        self.sources.add(source)
        writer = getattr(source, "mod", "")
        for lang in (self.lang, FALLBACK):
            for mod, text in reversed(self._entries.get((lang, source), ())):
                if mod == writer or not self._builds_on.get(mod) or writer in self._builds_on[mod]:
                    return text
            if lang in versions:
                return clean_text(versions[lang])
        return clean_text(source)
