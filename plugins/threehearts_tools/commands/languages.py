"""locale export and locale status."""

import re
from collections import Counter
from pathlib import Path

from threehearts import Refusal, suggest, write_atomically
from threehearts.tooling import (
    Build,
    GameText,
    Invocation,
    PoFile,
    WrongCall,
    complain,
    describe,
    language_code,
    own_name,
    read_po,
    say,
    say_json,
    say_table,
)
from threehearts_tools.advice import command
from threehearts_tools.translating.po_writing import po_text
from threehearts_tools.translating.story_order import in_story_order

_STATES = ("translated", "changed", "unfinished", "missing")


def export(call: Invocation) -> int:
    lang, build = _open(call)
    out: Path = call.args.out or Path(f"{lang}.po")
    out = out / f"{lang}.po" if out.is_dir() else out
    earlier = _read_earlier(out, lang)
    survey = build.texts(lang, earlier.wordings)
    # With --of, what the file already holds of other plugins stays in it.
    held = {one.name for one in earlier.wordings}
    texts = [
        text
        for text in in_story_order(build, survey.texts)
        if _is_of(text, call.args.of) or text.context in held or (text.translation and not text.translation.mod)
    ]
    unused = [one for one in survey.unused if not (call.args.of and one.mod)]
    unused.sort(key=lambda one: bool(one.mod))
    try:
        write_atomically(out, po_text(build, lang, texts, unused, earlier).encode())
    except OSError as error:
        raise Refusal(f"{out} cannot be written: {describe(error)}. Choose another place with --out.") from error
    say(f"Wrote {len(texts):,} text(s) to {out}: {_tally(texts)}.", f"In a mod, it loads as locale/{lang}.po.")
    return 0


def status(call: Invocation) -> int:
    lang, build = _open(call)
    texts = [text for text in in_story_order(build, build.texts(lang).texts) if _is_of(text, call.args.of)]
    left = [text for text in texts if text.state != "translated"]
    if call.args.json:
        listed = {"left": [_described(text) for text in left]} if call.args.list else {}
        say_json({"translated": len(texts) - len(left), "total": len(texts), **listed})
        return 0
    for text in left if call.args.list else (text for text in left if text.state == "changed"):
        say(f"{text.state}: {text.context}: {' '.join(text.original.form().split())}")
    counts: dict[str, Counter[str]] = {}
    for text in texts:
        counts.setdefault(text.original.mod, Counter())[text.state] += 1
    say_table([("", *_STATES), *((mod, *(f"{one[state]:,}" for state in _STATES)) for mod, one in counts.items())])
    say(f"{own_name(lang) or lang}: {len(texts) - len(left):,} of {len(texts):,} text(s) are translated.")
    return 0


def _open(call: Invocation) -> tuple[str, Build]:
    lang = language_code(call.args.language)
    if not re.fullmatch(r"\w{2,8}(-\w{1,8})*", lang, re.ASCII):
        raise WrongCall(f'"{call.args.language}" is no language code. Write one like es, pt-BR or zh-Hant.')
    if own_name(lang) is None:
        complain(f'No known language has the code "{lang}". Codes are like es, ja or pt-BR. It is used all the same.')
    build = call.load(lang="en")
    if (of := call.args.of) and of not in build.versions:
        is_off = any(mod.id == of and mod.status == "off" for mod in build.mods)
        fix = f'Run "{command(call, f"mod enable {of}")}" first.' if is_off else suggest(of, build.versions)
        raise WrongCall(f'--of: "{of}" is not loaded. {fix} A folder of mods is given with --mods.')
    return lang, build


def _read_earlier(out: Path, lang: str) -> PoFile:
    """A file that is written over may hold a translator's work."""
    if not out.is_file():
        return PoFile()
    if out.suffix.lower() not in (".po", ".pot"):
        raise WrongCall(f"--out: {out} exists and is no PO file. Name a file that ends in .po.")
    try:
        earlier = read_po("", out.name, out.read_bytes(), lang)
    except OSError as error:
        raise Refusal(f"{out} cannot be read: {describe(error)}. Choose another place with --out.") from error
    if earlier.problems:
        causes = (f"{out}:{problem.line}: {problem.message}" for problem in earlier.problems)
        raise Refusal(f"{out} was left as it is, because its translations cannot be carried over:", *causes)
    if (stated := language_code(earlier.header.get("Language", ""))) and stated.split("-")[0] != lang.split("-")[0]:
        raise WrongCall(f'--out: {out} is a translation into "{stated}". Name another file.')
    return earlier


def _is_of(text: GameText, id: str | None) -> bool:
    return id is None or id == text.original.mod or bool(text.record and text.record[1].startswith(f"{id}:"))


def _tally(texts: list[GameText]) -> str:
    counts = Counter[str](text.state for text in texts)
    return ", ".join(f"{counts[state]:,} {state}" for state in _STATES if counts[state] or state == "translated")


def _described(text: GameText) -> dict[str, object]:
    original = text.original
    place = {"mod": original.mod, "file": original.file, "line": original.line}
    return {"state": text.state, "context": text.context, "english": original.form(), **place}
