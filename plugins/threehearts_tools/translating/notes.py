"""What a translator is told about a text: who says it, what it is, and where it appears."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from threehearts.tooling import Build, GameText
from threehearts_tools.reference.descriptions import field_description

# A key in code, or the start of one that code completes, as in f"ui.page.{page}".
_KEY_IN_CODE = re.compile(rb"""["']([\w-]+\.[\w.-]*)(\{|["'])""")
_USES_AT_MOST = 3


class Notes:
    def __init__(self, build: Build) -> None:
        """`build` is in English, so that the names in a note are."""
        self._content = build.content
        self._uses: dict[str, list[tuple[str, int]]] = {}
        for mod in (mod for mod in build.mods if mod.loaded and mod.id != "tools"):
            for name, source in mod.sources.items():
                file = Path(name).relative_to(mod.code_folder.parent) if mod.code_folder else Path(mod.id, name)
                for number, line in enumerate(source.split(b"\n"), 1):
                    for key, end in _KEY_IN_CODE.findall(line):
                        self._uses.setdefault(key.decode() + "*" * (end == b"{"), []).append((file.as_posix(), number))

    def places(self, text: GameText) -> list[tuple[str, int]]:
        """The file and line that have it, and those of the code that shows it."""
        original, key = text.original, text.context
        starts = (self._uses.get(f"{key[:length]}*") for length in range(len(key), key.rfind("."), -1))
        uses = [] if text.record else self._uses.get(key) or next(filter(None, starts), [])
        written = [(f"{original.mod}/{original.file}", original.line)] if original.file else []
        return [*written, *uses[:_USES_AT_MOST]]

    def about(self, text: GameText) -> Iterator[str]:
        if text.record:
            yield from self._about_record(*text.record)
        elif text.context == "core.language":
            yield "The name of your language in that language, for the options. Do not translate the word."
        elif text.context.startswith("phrase/"):
            yield f'A name, a setting or a message of "{text.original.mod}".'
        else:
            yield f'Interface text of "{text.original.mod}".'
        if text.counted_by:
            yield f"The plural form follows {{{text.counted_by}}}."

    def _about_record(self, kind: str, id: str, path: str) -> Iterator[str]:
        record = self._content[kind].get(id)
        *above, field = path.split(".")
        parts: list[Any] = [record]
        for step in above:
            parts.append(_inner(parts[-1], step))
        name = getattr(record, "name", None)
        yield f"In {kind} {id}" + (f' ("{name}").' if isinstance(name, str) and name and path != "name" else ".")
        if kind == "dialogues" and "choices" in above:
            yield f'Speaker: the player, who answers "{getattr(parts[2], "text", "")}"'
        elif hasattr(parts[-1], "speaker"):
            speaker = self._content.get("speakers", {}).get(parts[-1].speaker)
            yield f"Speaker: {speaker.name} ({speaker.id})" if speaker else "Speaker: the narrator"
        elif isinstance(parts[-1], BaseModel) and field in type(parts[-1]).model_fields:
            yield field_description(type(parts[-1]), field)


def _inner(value: Any, step: str) -> Any:
    """A step into a list is an element's id or its index."""
    if isinstance(value, tuple | list):
        named = (one for one in value if getattr(one, "id", None) == step)
        return value[int(step)] if step.isdecimal() and int(step) < len(value) else next(named, None)
    return value.get(step) if isinstance(value, Mapping) else getattr(value, step, None)
